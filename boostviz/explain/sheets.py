"""The tables of rounds, weights and votes, for the window and for export alike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial

import numpy as np

from boostviz.engine.learners.learner import Learner
from boostviz.explain.analysis import by_importance
from boostviz.explain.exact import MOST_ROWS, exact_round, exact_start
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.names import row_name
from boostviz.explain.wording import (
    error_name,
    error_text,
    fork_text,
    leaf_text,
    number,
    rule,
    signed,
    training_name,
)

PLACES = 4
MOST_LISTED = 100
_MOST_FEATURES = 20
# Where a table is too narrow, the columns step aside from the last of these to the second.
ESSENTIAL, USEFUL, EXTRA, RARE = range(4)


def places_of(frame: Frame) -> int:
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


def _rule_field(frame: Frame, title: str, tell: Callable[[Frame, Learner], str]) -> Field:
    model, booster = frame.model, frame.booster

    def described(row: int) -> str:
        learner = model.learner(row + 1, booster)
        if learner is None:
            return "stopped"
        return (
            f"✎ {tell(frame, learner)}"
            if (row + 1, booster) in frame.document.choices
            else tell(frame, learner)
        )

    return Field(title, described, lambda: model.first_features(booster), numeric=False, wraps=True)


def _learned(frame: Frame, numbers: np.ndarray, scale: float = 1.0) -> Callable[[], np.ndarray]:
    """The booster's own, of rounds × boosters."""
    alive = np.arange(frame.model.rounds) < frame.model.lengths[frame.booster]
    return lambda: np.where(alive, scale * numbers[:, frame.booster], np.nan)


def _vote_fields(frame: Frame) -> list[Field]:
    model = frame.model
    in_full = partial(number, places=places_of(frame))

    def exact_error(row: int) -> Fraction | None:
        return exact.error if (exact := exact_round(frame, row + 1)) else None

    error = number_field("ε", _learned(frame, model.error), in_full, "The weight of the missed rows")
    fields = [_rule_field(frame, frame.noun.title(), rule), with_fractions(error, exact_error)]
    if frame.method.casts_votes:
        fields.append(
            number_field("α", _learned(frame, model.alpha, frame.scale), in_full, "The size of the vote")
        )
    return fields


def _cut(frame: Frame, learner: Learner) -> str:
    return "none" if learner.feature is None else fork_text(frame, learner)


def _leaf_fields(frame: Frame) -> list[Field]:
    """Of learners that are fitted to residuals."""
    if frame.family.is_grown:
        return [_rule_field(frame, frame.noun.title(), rule)]

    def side(title: str, answer: int) -> Field:
        def value(round: int) -> float:
            learner = frame.model.learner(round, frame.booster)
            if learner is None:
                return np.nan
            return learner.value(learner.leaves[-1 if learner.feature is None else answer])

        def values() -> np.ndarray:
            return np.array([value(round) for round in range(1, frame.model.rounds + 1)])

        def text(row: int) -> str:
            return "" if np.isnan(said := value(row + 1)) else frame.unit.signed(said)

        return Field(title, text, values, about="What that side adds, with the learning rate in it")

    is_ordered = not (frame.dataset.categorical.any() or any(frame.dataset.has_missing))
    titles = ("Below", "Above") if is_ordered else ("If not", "If so")
    return [_rule_field(frame, "Cut", _cut), *(side(title, answer) for answer, title in enumerate(titles))]


def rounds_sheet(frame: Frame, by_hand: bool = False) -> Sheet:
    """`by_hand` leaves out the test error and the bound, which no exercise asks for."""
    run, rows = frame.run, frame.dataset.train
    if run is None:
        return Sheet(0, [])
    fields = [
        number_field("Round", lambda: np.arange(1, run.rounds + 1), whole),
        *(_leaf_fields(frame) if frame.has_residuals else _vote_fields(frame)),
    ]
    shown = partial(error_text, frame)
    if frame.dataset.has_numbers and len(rows) <= MOST_ROWS:
        about = "The sum of squares, Σ (y − F)², after this round"
        fields.append(number_field("Squares", lambda: run.train.errors[1:] * rows.total_weight, shown, about))
    about = (
        "The mean squared error on the {} rows"
        if frame.dataset.has_numbers
        else f"The vote's {{}} {error_name(frame)}"
    )
    fields.append(
        number_field("Train", lambda: run.train.errors[1:], shown, about.format(training_name(frame)), USEFUL)
    )
    if (test := run.test) and not by_hand:
        fields.append(number_field("Test", lambda: test.errors[1:], shown, about.format("test"), USEFUL))
    if frame.method.has_z:
        about = "What the new weights were divided by"
        fields.append(number_field("Z", _learned(frame, run.model.z), about=about, priority=EXTRA))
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
    """Which row is selected, and its true label. Empty if none is."""
    test = frame.selected is None
    row = frame.selected_test if test else frame.selected
    if row is None:
        return ""
    truth = frame.label_text(frame.dataset.rows(test).labels[row])
    return (
        f"{'Test row' if test else 'Row'} {row_name(frame, row, test)} has {frame.dataset.label} = {truth}."
    )


def feature_fields(frame: Frame, digits: int = 6, test: bool = False) -> list[Field]:
    def field(f: int) -> Field:
        feature, column = frame.dataset.features[f], frame.dataset.rows(test).columns[f]
        return Field(
            feature.name,
            lambda row: feature.text(column[row], digits),
            lambda: column,
            feature.categories is None,
            priority=RARE,
        )

    return [field(f) for f in range(len(frame.dataset.features))]


def leading_feature_fields(frame: Frame, test: bool = False) -> list[Field]:
    fields = feature_fields(frame, test=test)
    return [fields[f] for f in by_importance(frame)[:_MOST_FEATURES]]


def picked(field: Field, rows: np.ndarray) -> Field:
    """A column for some of its rows, in their order."""
    return replace(field, text=lambda row: field.text(rows[row]), keys=lambda: field.values[rows])


def _starting_fractions(frame: Frame) -> Callable[[int], Fraction | None]:
    rows = frame.document.start_rows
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
            partial(signed, places=places_of(frame)),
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


def ranks_by_lead(frame: Frame) -> bool:
    """Against the rest, a rare class's few rows hold half of its booster's weight, whatever their labels."""
    return frame.boosters > 1 and frame.run is not None and frame.voted > 0


def _rival_leads(frame: Frame, round: int) -> np.ndarray:
    rows = frame.rows(test=False)
    scores = rows.scores(round)[:, : rows.counted]
    own = np.arange(len(scores))[:, None] == frame.dataset.train.labels
    return scores.max(axis=0, where=~own, initial=-np.inf) - scores.sum(axis=0, where=own)


@per_frame
def hardness(frame: Frame) -> np.ndarray:
    """Of each training row: its best rival's mean lead over its label, or else its weight over the mean."""
    if not ranks_by_lead(frame):
        return frame.weights_after * len(frame.dataset.train)
    # Late rounds can learn a wrong label by heart, so earlier ones count too.
    rounds = [math.ceil(frame.voted * quarter / 4) for quarter in (1, 2, 3, 4)]
    return frame.scale * np.mean([_rival_leads(frame, round) for round in rounds], axis=0)


def heaviest_heading(frame: Frame) -> str:
    if not ranks_by_lead(frame):
        return "The heaviest rows. Check their labels first."
    if np.array_equal(frame.predicted, frame.dataset.train.labels):
        return "The vote agrees with every label. These rows were the hardest to learn."
    return "The rows where another class has led the most. Check their labels first."


def heaviest_sheet(frame: Frame, most: int = MOST_LISTED) -> tuple[Sheet, np.ndarray]:
    """The rows that boosting has found hardest, and their numbers among the training rows."""
    sizes = hardness(frame)
    if ranks_by_lead(frame):
        about = "The best other class's score less the label's: the mean after each quarter of the rounds"
        size = number_field("Mean lead", lambda: sizes, signed, about)
    else:
        size = number_field("× mean", lambda: sizes, lambda value: number(value, 1))
    fields = [*row_fields(frame), size]
    if frame.run and frame.voted:
        fields.append(
            Field(
                "Predicted",
                lambda row: frame.class_name(frame.decided()[row]),
                frame.decided,
                False,
                priority=USEFUL,
            )
        )
    return first_rows(frame, sizes, fields, most)


def first_rows(
    frame: Frame, sizes: np.ndarray, fields: list[Field], most: int = MOST_LISTED
) -> tuple[Sheet, np.ndarray]:
    """Those with the largest sizes, with these columns and then what helps to find them in their file."""
    rows = np.argpartition(-sizes, most)[:most] if len(sizes) > most else np.arange(len(sizes))
    rows = rows[np.lexsort((rows, -sizes[rows]))]
    fields = fields.copy()
    if frame.document.origin is None and frame.document.generator is None:
        lines = frame.dataset.train.lines
        fields.append(
            number_field(
                "Line", lambda: lines, lambda line: whole(line) if line else "new", "In its file", USEFUL
            )
        )

    return Sheet(len(rows), [picked(field, rows) for field in fields + leading_feature_fields(frame)]), rows
