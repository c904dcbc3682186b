"""Everything that views show at one moment. Each part is computed when first asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.document.document import Document
from boostviz.document.view import MISTAKES, REWEIGHT, VOTE, View
from boostviz.engine.decision import decide, score_at
from boostviz.engine.learners import Family
from boostviz.engine.learners.learner import Learner
from boostviz.engine.methods import Method
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.model import Model
from boostviz.engine.replay import Replay
from boostviz.engine.run import Run
from boostviz.engine.validation import Validation
from boostviz.explain.amounts import Unit, unit_of

Result = TypeVar("Result")
Rest = TypeVarTuple("Rest")
_recent_weights: WeakKeyDictionary[Run, dict[tuple[int, int], np.ndarray]] = WeakKeyDictionary()
_known_sizes: WeakKeyDictionary[Dataset, np.ndarray] = WeakKeyDictionary()


def _class_sizes(dataset: Dataset) -> np.ndarray:
    """The training rows of each class, counted once and not at every step."""
    if dataset not in _known_sizes:
        _known_sizes[dataset] = np.bincount(dataset.train.labels, minlength=len(dataset.classes))
    return _known_sizes[dataset]


def shared_weights(run: Run, round: int, booster: int) -> np.ndarray:
    """`run.weights`, read-only. Those after one step are needed again as those before the next."""
    recent = _recent_weights.get(run, {})
    found = recent[round, booster] if (round, booster) in recent else run.weights(round, booster)
    found.flags.writeable = False
    others = [entry for entry in recent.items() if entry[1] is not found]
    _recent_weights[run] = dict([*others[-2:], ((round, booster), found)])
    return found


@dataclass(frozen=True)
class Folds:
    """How far the cross-validation of a run has got."""

    result: Validation | None = None
    busy: bool = False
    problem: str = ""  # why the last try gave no result


@dataclass(frozen=True, eq=False)
class Frame:
    """Round t shows the t-th learner and, once its phases are through, the vote and weights after it."""

    document: Document
    run: Run | None  # None until there are rounds to show
    round: int
    phase: int
    view: View
    untried: "Frame | None" = None  # while another α is tried: the same moment of the trained run
    folds: Folds = Folds()

    @property
    def planned_rounds(self) -> int:
        """As many as were asked for, until the run has ended."""
        return self.run.rounds if self.run and self.run.stopped else self.document.settings.rounds

    def as_trained(self) -> "Frame":
        return self.untried or self

    @property
    def dataset(self) -> Dataset:
        return self.document.dataset

    @property
    def model(self) -> Model:
        assert self.run
        return self.run.model

    @property
    def method(self) -> Method:
        return self.document.method

    @property
    def has_residuals(self) -> bool:
        """Whether learners are fitted to a loss's gradient, and not to weighted labels."""
        return isinstance(self.method, Gradient)

    @property
    def unit(self) -> Unit:
        return unit_of(self.dataset)

    @cached_property
    def family(self) -> Family:
        return self.document.settings.family

    @property
    def boosters(self) -> int:
        return self.method.boosters

    @cached_property
    def booster(self) -> int:
        """The one chosen, or else that of the commonest class among those that run longest.

        While a run grows, the default changes only if its own booster stops.
        """
        if self.boosters == 1:
            return 0
        if 0 <= self.view.booster < self.boosters:
            return self.view.booster
        sizes = _class_sizes(self.dataset)
        if self.run:
            lengths = self.run.model.lengths
            sizes = np.where(lengths == lengths.max(), sizes, -1)
        return int(sizes.argmax())

    @property
    def focus(self) -> int:
        """The class that views of a single class are about. Two classes share the second one's score."""
        if len(self.dataset.classes) == 2:
            return 1
        if 0 <= self.view.booster < len(self.dataset.classes):
            return self.view.booster
        return int(_class_sizes(self.dataset).argmax()) if self.method.joint else self.booster

    @property
    def noun(self) -> str:
        return self.family.noun

    @property
    def thing(self) -> str:
        """What a row is called."""
        return "image" if self.dataset.image_shape else "point"

    @property
    def scale(self) -> float:
        """What α and scores are multiplied by for display: 2 for courses that leave out the ½."""
        return 2.0 if self.method.has_half and not self.view.half_alpha else 1.0

    @property
    def voted(self) -> int:
        """The rounds that have joined the vote."""
        return self.round if self.phase >= VOTE else max(self.round - 1, 0)

    @property
    def alone(self) -> bool:
        """Whether the regions are this round's learner's and not the vote's."""
        return self.learner is not None and (self.view.alone or (self.view.phases and self.phase == MISTAKES))

    @property
    def selected(self) -> int | None:
        row = self.view.selected
        return row if row is not None and 0 <= row < len(self.dataset.train) else None

    @property
    def selected_test(self) -> int | None:
        row = self.view.selected_test
        drawn = len(self.dataset.test) if self.view.test and self.dataset.test else 0
        return row if row is not None and 0 <= row < drawn else None

    @property
    def selected_values(self) -> np.ndarray | None:
        """Every feature of the selected row, be it a training row or a test row."""
        if self.selected is not None:
            return self.dataset.train.columns[:, self.selected].copy()
        if self.selected_test is not None and self.dataset.test:
            return self.dataset.test.columns[:, self.selected_test].copy()
        return None

    @property
    def chosen_by_user(self) -> bool:
        return (self.round, self.booster) in self.document.choices

    @cached_property
    def learner(self) -> Learner | None:
        return self.run.model.learner(self.round, self.booster) if self.run else None

    @cached_property
    def targets(self) -> np.ndarray:
        return self.method.targets(self.dataset.train.labels, self.booster)

    @cached_property
    def weights_before(self) -> np.ndarray:
        return self._weights(max(self.round - 1, 0))

    @cached_property
    def weights_after(self) -> np.ndarray:
        return self._weights(self.round)

    @property
    def weights(self) -> np.ndarray:
        return self.weights_after if self.phase == REWEIGHT else self.weights_before

    @cached_property
    def overall_weights(self) -> np.ndarray:
        """The mean of all boosters' weights after this round. Each sees only its own class's wrong labels."""
        if self.boosters == 1 or not self.run:
            return self.weights_after
        total = np.zeros(len(self.dataset.train))
        for booster in range(self.boosters):
            total += self.run.weights(self.round, booster)[: len(total)]
        return total / total.sum()

    def _weights(self, round: int) -> np.ndarray:
        count = len(self.dataset.train)
        if not self.run or not (round or self.has_residuals):
            start = self.document.start_rows.weights_or_ones
            return start / (start.sum() or 1)
        every = shared_weights(self.run, round, self.booster)
        return every if len(every) == count else every[:count] / every[:count].sum()

    @cached_property
    def residuals_before(self) -> np.ndarray:
        """The negative gradients that this round's learner is fitted to. Under squared loss, y − F."""
        return self.residuals_at(max(self.round - 1, 0))

    @cached_property
    def residuals_after(self) -> np.ndarray:
        return self.residuals_at(self.round)

    @property
    def residuals(self) -> np.ndarray:
        return self.residuals_after if self.phase == REWEIGHT else self.residuals_before

    def residuals_at(self, round: int) -> np.ndarray:
        assert isinstance(self.method, Gradient)
        rows = self.rows(test=False)
        return self.method.residuals(rows.scores(round), rows.target, self.booster)[: rows.counted]

    def scores_at(self, round: int) -> np.ndarray:
        """This booster's, of the training rows."""
        rows = self.rows(test=False)
        return self.method.own_scores(rows.scores(round), rows.labels, self.booster)[: rows.counted]

    def leaves(self, rows: Replay, learner: Learner) -> np.ndarray:
        return learner.route(rows.columns)[: rows.counted]

    def votes_on(self, rows: Replay, learner: Learner) -> np.ndarray:
        return learner.votes_at(self.leaves(rows, learner))

    @cached_property
    def missed(self) -> np.ndarray:
        """Which training rows this round's learner gets wrong, in its booster's own terms. No number is."""
        if self.learner is None or self.dataset.has_numbers:
            return np.zeros(len(self.dataset.train), bool)
        return self.votes_on(self.rows(test=False), self.learner) != self.targets

    def rows(self, test: bool) -> Replay:
        assert self.run
        return self.run.test if test and self.run.test else self.run.train

    def scores(self, test: bool = False) -> np.ndarray:
        rows = self.rows(test)
        return rows.scores(self.voted)[:, : rows.counted]

    @cached_property
    def predicted(self) -> np.ndarray:
        return self.rows(test=False).target.predict(self.scores())

    @cached_property
    def predicted_test(self) -> np.ndarray:
        return self.rows(test=True).target.predict(self.scores(test=True))

    @cached_property
    def _decided(self) -> dict[bool, np.ndarray]:
        return {}

    def decided(self, test: bool = False) -> np.ndarray:
        """The rows' classes as `predict` gives them, at the decision threshold."""
        if not self.document.has_own_threshold:
            return self.predicted_test if test else self.predicted
        if test not in self._decided:
            self._decided[test] = decide(self.method, self.scores(test), self.document.threshold)
        return self._decided[test]

    @property
    def boundary(self) -> float:
        """Of two classes: the score, as displayed, above which the second is predicted."""
        return self.scale * score_at(self.method, self.document.threshold)

    def vote_class(self, vote: int) -> int | None:
        """The class that a learner's vote stands for; None for "the rest"."""
        return vote if self.boosters == 1 else self.booster if vote else None

    def vote_name(self, vote: int) -> str:
        k = self.vote_class(vote)
        return f"not {self.class_name(self.booster)}" if k is None else self.class_name(k)

    def label_text(self, label: float) -> str:
        """A class's name, or a number."""
        return self.unit.text(label) if self.dataset.has_numbers else self.class_name(int(label))

    def class_name(self, k: int) -> str:
        classes = self.dataset.classes
        return ("−1", "+1")[k] if classes == ("-1", "1") else classes[k]


def per_frame(work: Callable[[Frame, *Rest], Result]) -> Callable[[Frame, *Rest], Result]:
    """Remember a frame's last result while it lives, so that a worker can have it ready for the window."""
    known: WeakKeyDictionary[Frame, tuple[object, Result]] = WeakKeyDictionary()

    @wraps(work)
    def remembered(frame: Frame, *rest: *Rest) -> Result:
        if frame not in known or known[frame][0] != rest:
            known[frame] = rest, work(frame, *rest)
        return known[frame][1]

    return remembered
