"""The tables of rounds, weights and votes, for the window and for export alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial

import numpy as np

from boostviz.engine.learners.learner import Learner
from boostviz.engine.target import winners
from boostviz.explain.exact import MOST_ROWS, exact_round, exact_start
from boostviz.explain.frame import Frame
from boostviz.explain.names import row_name
from boostviz.explain.wording import error_text, leaf_text, number, percent, rule, signed

PLACES = 4
# Where a table is too narrow, the columns step aside from the last of these to the second.
ESSENTIAL, USEFUL, EXTRA, RARE = range(4)


def _places(frame: Frame) -> int:
    """Small data is checked against books, which print six."""
    return 6 if len(frame.dataset.train) <= MOST_ROWS else PLACES


@dataclass(frozen=True, eq=False)
class Field:
    """A column. Its cells are made on demand, since a sheet can have millions of rows."""

    title: str
    text: Callable[[int], str]
    keys: Callable[[], np.ndarray]  # to sort by
    numeric: bool = True
    about: str = ""
    priority: int = ESSENTIAL
    wraps: bool = False  # its text may take two lines
    rare_text: str = ""  # a long one to leave room for, which the first rows may lack

    @cached_property
    def values(self) -> np.ndarray:
        return self.keys()


@dataclass(frozen=True, eq=False)
class Sheet:
    count: int
    fields: Sequence[Field]

    def cells(self, row: int) -> list[str]:
        return [field.text(row) for field in self.fields]


def _decimal(value: float) -> str:
    return number(value, PLACES)


def number_field(
    title: str,
    keys: Callable[[], np.ndarray],
    show: Callable[[float], str] = _decimal,
    about: str = "",
    priority: int = ESSENTIAL,
) -> Field:
    values = cache(keys)  # Not the field's own: that would be a cycle, which keeps an old run in memory.
    return Field(
        title,
        lambda row: "" if np.isnan(value := values()[row]) else show(float(value)),
        values,
        about=about,
        priority=priority,
    )


def with_fractions(field: Field, exact: Callable[[int], Fraction | None], both: bool = False) -> Field:
    def text(row: int) -> str:
        fraction = exact(row)
        if fraction is None:
            return field.text(row)
        return f"{fraction} = {field.text(row)}" if both and fraction.denominator > 1 else str(fraction)

    return replace(field, text=text, keys=lambda: field.values)


def whole(value: float) -> str:
    return str(int(value))


def rounds_sheet(frame: Frame, by_hand: bool = False) -> Sheet:
    """`by_hand` leaves out the test error and the bound, which no exercise asks for."""
    run = frame.run
    if run is None:
        return Sheet(0, [])
    model, booster = run.model, frame.booster
    in_full = partial(number, places=_places(frame))

    def learned(numbers: np.ndarray, scale: float = 1.0) -> Callable[[], np.ndarray]:
        alive = np.arange(run.rounds) < model.lengths[booster]
        return lambda: np.where(alive, scale * numbers[:, booster], np.nan)

    def described(row: int) -> str:
        learner = model.learner(row + 1, booster)
        if learner is None:
            return "stopped"
        return (
            f"✎ {rule(frame, learner)}"
            if (row + 1, booster) in frame.document.choices
            else rule(frame, learner)
        )

    def exact_error(row: int) -> Fraction | None:
        return exact.error if (exact := exact_round(frame, row + 1)) else None

    fields = [
        number_field("Round", lambda: np.arange(1, run.rounds + 1), whole),
        Field(
            frame.noun.title(), described, lambda: model.first_features(booster), numeric=False, wraps=True
        ),
        with_fractions(
            number_field("ε", learned(model.error), in_full, "The weight of the missed rows"), exact_error
        ),
    ]
    if frame.method.casts_votes:
        fields.append(number_field("α", learned(model.alpha, frame.scale), in_full, "The size of the vote"))
    fields.append(
        number_field(
            "Train",
            lambda: run.train.errors[1:],
            partial(error_text, frame),
            "The vote's training error",
            USEFUL,
        )
    )
    if (test := run.test) and not by_hand:
        fields.append(
            number_field(
                "Test", lambda: test.errors[1:], partial(error_text, frame), "The vote's test error", USEFUL
            )
        )
    if frame.method.has_z:
        fields.append(
            number_field("Z", learned(model.z), about="What the new weights were divided by", priority=EXTRA)
        )
    if (bound := run.bound) is not None and not by_hand:
        fields.append(
            number_field(
                "∏Z", lambda: bound[1:], about="The training error never exceeds this", priority=EXTRA
            )
        )
    return Sheet(run.rounds, fields)


def _name_field(frame: Frame) -> Field:
    names = frame.dataset.train.names
    if names is None:
        return Field("Row", partial(row_name, frame), frame.dataset.row_numbers)

    def ranks() -> np.ndarray:
        """Padded, whole numbers sort by value."""
        padded = np.where(np.char.isdigit(names), np.char.zfill(names, names.itemsize), names)
        return np.unique(padded, return_inverse=True)[1]

    return Field("Name", partial(row_name, frame), ranks, numeric=False)


def row_fields(frame: Frame) -> list[Field]:
    if frame.dataset.is_pool:
        return [_name_field(frame)]
    labels = frame.dataset.train.labels
    return [
        _name_field(frame),
        Field(
            "Label",
            lambda row: frame.label_text(labels[row]),
            lambda: labels,
            numeric=frame.dataset.has_numbers,
            priority=USEFUL,
        ),
    ]


def selection_text(frame: Frame) -> str:
    """Which row is selected, and its true class. Empty if none is."""
    test = frame.selected is None
    row = frame.selected_test if test else frame.selected
    if row is None:
        return ""
    truth = frame.label_text(frame.dataset.rows(test).labels[row])
    return f"{'Test row' if test else 'Row'} {row_name(frame, row, test)} is {truth}."


def feature_fields(frame: Frame, digits: int = 6) -> list[Field]:
    def field(f: int) -> Field:
        feature, column = frame.dataset.features[f], frame.dataset.train.columns[f]
        return Field(
            feature.name,
            lambda row: feature.text(column[row], digits),
            lambda: column,
            feature.categories is None,
            priority=RARE,
        )

    return [field(f) for f in range(len(frame.dataset.features))]


def picked(field: Field, rows: np.ndarray) -> Field:
    """A column for some of its rows, in their order."""
    return replace(field, text=lambda row: field.text(rows[row]), keys=lambda: field.values[rows])


def _starting_fractions(frame: Frame) -> Callable[[int], Fraction | None]:
    rows = frame.dataset.train
    if frame.round == 0 and rows.weights is None:
        return lambda _: Fraction(1, len(rows))
    start = exact_start(rows) if frame.round == 0 else None
    return lambda row: start[row] if start else None


def weights_sheet(frame: Frame) -> Sheet:
    if frame.learner:
        fields = weight_fields(frame, frame.learner)
    else:
        fields = [
            with_fractions(number_field("Weight", lambda: frame.weights_after), _starting_fractions(frame))
        ]
    return Sheet(len(frame.dataset.train), [*row_fields(frame), *fields])


def weight_fields(frame: Frame, learner: Learner) -> list[Field]:
    """The weight before this round, what its learner says, the score, and the weight after."""
    run = frame.run
    assert run
    count = len(frame.dataset.train)
    exact = exact_round(frame)
    before = number_field("w before", lambda: frame.weights_before, about="The weight going into this round")
    leaves = number_field("", lambda: frame.leaves(run.train, learner))

    def vote(row: int) -> str:
        said = leaf_text(frame, learner, int(leaves.values[row]))
        return f"{said} ✗" if frame.missed[row] else said

    def scores() -> np.ndarray:
        every = run.train.scores(frame.round)
        return frame.scale * frame.method.own_scores(every, run.train.labels, frame.booster)[:count]

    return [
        with_fractions(before, lambda row: exact.before[row] if exact else None),
        Field(
            frame.noun.title(),
            vote,
            lambda: frame.missed,
            numeric=False,
            about=f"What this round's {frame.noun} says",
            priority=USEFUL,
        ),
        number_field(
            "y·F" if frame.dataset.is_pool else "Score",
            scores,
            partial(signed, places=_places(frame)),
            "For its own class" if frame.method.joint or frame.dataset.is_pool else "F(x)",
            EXTRA,
        ),
        with_fractions(
            number_field(
                "w after", lambda: frame.weights_after, about="The weight going into the next round"
            ),
            lambda row: exact.after[row] if exact else None,
        ),
    ]


def heaviest_sheet(frame: Frame, most: int = 100) -> tuple[Sheet, np.ndarray]:
    """The rows that boosting has found hardest, and their numbers among the training rows."""
    weights = frame.overall_weights
    rows = np.argpartition(-weights, most)[:most] if len(weights) > most else np.arange(len(weights))
    rows = rows[np.lexsort((rows, -weights[rows]))]
    fields = [
        *row_fields(frame),
        number_field("× mean", lambda: weights * len(weights), lambda value: number(value, 1)),
    ]
    if frame.run and frame.voted:
        fields.append(
            Field(
                "Predicted",
                lambda row: frame.class_name(frame.predicted[row]),
                lambda: frame.predicted,
                False,
                priority=USEFUL,
            )
        )
    if frame.document.origin is None and frame.document.generator is None:
        lines = frame.dataset.train.lines
        fields.append(
            number_field(
                "Line", lambda: lines, lambda line: whole(line) if line else "new", "In its file", USEFUL
            )
        )

    return Sheet(len(rows), [picked(field, rows) for field in fields + feature_fields(frame)[:20]]), rows


def probe_sheet(frame: Frame, row: np.ndarray) -> tuple[Sheet, str]:
    """Each learner's say on one place so far, and the verdict in words.

    Of several boosters, the learners are those of the class that wins there.
    """
    model = frame.model.window(0, frame.voted)
    added, votes = model.says(row)
    running = np.vstack([np.zeros(model.outputs), np.cumsum(added, axis=0)])
    winner = int(winners(running[-1][:, None])[0])
    output = winner if model.outputs > 1 else 0
    booster = winner if model.boosters > 1 else 0
    as_winner = replace(frame, view=replace(frame.view, booster=booster))
    scale = frame.scale

    def said(t: int) -> str:
        return as_winner.vote_name(int(votes[t, booster])) if t < model.lengths[booster] else "stopped"

    fields = [
        number_field("Round", lambda: np.arange(1, model.rounds + 1), whole),
        Field(f"{frame.noun.title()} says", said, lambda: votes[:, booster], numeric=False),
        number_field("Adds", lambda: scale * added[:, output], partial(signed, places=_places(frame))),
        number_field("Score", lambda: scale * running[1:, output], partial(signed, places=_places(frame))),
    ]
    chance = percent(float(model.probabilities(running[-1][:, None])[winner, 0]))
    score = signed(scale * float(running[-1, output]), _places(frame))
    verdict = f"{frame.class_name(winner)}, with score {score} and probability {chance}"
    return Sheet(model.rounds, fields), verdict if model.rounds else "No vote yet"
