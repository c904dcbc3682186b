"""A worksheet on gradient boosting, and its key. Their numbers are those that “Check my work” shows."""

from boostviz.document.answers import PREDICTION, RESIDUAL, Cell
from boostviz.engine.losses import Huber
from boostviz.engine.methods.gradient import Gradient
from boostviz.explain.frame import Frame
from boostviz.explain.homework.gradient.exercise import CUT, GradientExercise, residual_rule
from boostviz.explain.homework.gradient.steps import LEAF, START, TOTAL
from boostviz.explain.markup import as_html
from boostviz.explain.sheets import Sheet
from boostviz.explain.wording import count_of
from boostviz.explain.worksheet_parts import (
    GAP,
    NEW_PAGE,
    heading,
    key_heading,
    paragraph,
    picture,
    points_table,
    round_page,
    text_field,
    thresholds_text,
)

_BLANK = "\N{NO-BREAK SPACE}" * 12  # Empty columns would be as narrow as their titles.
_POINTS_ON_A_PAGE = 10  # that leave room for the table of rounds


def suits(frame: Frame) -> bool:
    return frame.boosters == 1 and has_round(frame, 1)


def has_round(frame: Frame, round: int) -> bool:
    return frame.run is not None and round <= frame.run.rounds


def _method(frame: Frame) -> Gradient:
    assert isinstance(frame.method, Gradient)
    return frame.method


def _fitting(method: Gradient) -> str:
    """How a round finds its cut and leaves."""
    curvature = "" if not method.classes else " The curvature h is the second derivative of the loss in F."
    if method.has_l2:
        curvature = curvature or " The curvature h is 1."
        return (
            f"A leaf is Σr/(Σh + λ) with λ = {method.l2:g}, and the best cut has the largest sum of "
            f"(Σr)²/(Σh + λ) over its sides.{curvature}"
        )
    if method.classes:
        leaf = "Σr/Σh"
    elif method.objective.is_curved:
        leaf = "the mean of its residuals"
    else:
        leaf = "the median of its y − F (of two middle values, the lower)"
    if isinstance(method.objective, Huber):
        leaf += ", plus the mean difference from that median, each clipped to ±δ"
    return f"The best cut fits the residuals by least squares, and a leaf is {leaf}.{curvature}"


def _task(start: Frame, rounds: int) -> str:
    method = _method(start)
    sentences = [f"{method.title}: run {count_of(rounds, 'round')} with stumps and {method.objective.title}."]
    if method.classes:
        sentences.append(f"“{start.class_name(1)}” is the positive class.")
    if start.document.start_rows.weights is not None:
        sentences.append("Every sum, mean and median is weighted as in the table.")
    first = "0" if method.starts_at_zero else "the constant with the least loss"
    rate = "" if method.rate == 1 else f", times the learning rate of {method.rate:g},"
    sentences += [
        f"Start from F₀ = {first}. A round's residual r is {residual_rule(method)}.",
        _fitting(method),
        f"Each leaf{rate} is then added to F.",
        f"The thresholds are {thresholds_text(start, 'value')}.",
        "In a tie, take the first feature, then the lowest threshold. Give two decimals or more.",
    ]
    return " ".join(sentences)


def _tables(frames: list[Frame], is_key: bool) -> str:
    start, *rounds = frames
    exercise = GradientExercise(start, _method(start))
    key = exercise.mark({}, len(rounds)).key
    if not is_key:
        key = dict.fromkeys(key, _BLANK)
    rows = range(len(start.dataset.train))
    numbers = [frame.round for frame in rounds]
    by_point = [
        *(text_field(f"r, round {t}", [key[Cell(t, RESIDUAL, row)] for row in rows]) for t in numbers),
        text_field("Last F", [key[Cell(len(rounds), PREDICTION, row)] for row in rows]),
    ]
    by_round = [
        text_field(line.title, [key[line.cell(t)] for t in numbers])
        for line in exercise.lines
        if line.quantity in (CUT, LEAF, TOTAL)
    ]
    return "".join(
        [
            paragraph(f"F₀ = {key[Cell(1, START)] if is_key else '_' * 12}"),
            points_table(start, by_point),
            f"<div {NEW_PAGE}>&nbsp;</div>" if len(rows) > _POINTS_ON_A_PAGE and not is_key else GAP,
            as_html(Sheet(len(rounds), [text_field("Round", list(map(str, numbers))), *by_round])),
        ]
    )


def worksheet_html(frames: list[Frame], title: str) -> str:
    start, *rounds = frames
    return (
        heading(title) + paragraph(_task(start, len(rounds))) + picture(start) + _tables(frames, is_key=False)
    )


def key_html(frames: list[Frame], title: str) -> str:
    """First the worksheet's tables filled in, to mark by. Then a page on each round."""
    start, *rounds = frames
    key = GradientExercise(start, _method(start)).mark({}, len(rounds)).key
    parts = [key_heading(start, title), _tables(frames, is_key=True)]
    if _method(start).rate < 1:
        parts.append(paragraph("The leaves are given before the learning rate."))
    for frame in rounds:
        fields = [
            text_field(
                name, [key[Cell(frame.round, quantity, row)] for row in range(len(start.dataset.train))]
            )
            for name, quantity in (("r going into the round", RESIDUAL), ("F after the round", PREDICTION))
        ]
        parts += [round_page(frame, title), points_table(start, fields)]
    return "".join(parts)
