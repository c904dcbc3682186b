"""One booster's search for stumps or trees. The histogram of its weights lasts from round to round."""

from collections.abc import Mapping

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.kernels import layout
from boostviz.engine.kernels.layout import Index, Recipe, Rows, Scratch, Sums
from boostviz.engine.learners.family import Chosen, Stump, Terms, heaviest_classes
from boostviz.engine.learners.question import no_questions
from boostviz.engine.learners.trees.cut import Cut, route
from boostviz.engine.learners.trees.index import bins_for
from boostviz.engine.methods.method import Method
from boostviz.engine.rounds import Tally, WeakLearner


def criterion_code(method: Method, criterion: str, nodes: int) -> int:
    if method.fits_residuals:
        return layout.NEWTON
    if criterion == "gini":
        return layout.GINI
    return layout.OPPOSED if method.sides == 2 and nodes == 3 else layout.MAJORITY


def _sums(nodes: int, classes: int, pairs: int) -> Sums:
    return Sums(
        pairs=np.zeros((pairs, 2)),
        picked=np.empty(layout.STRETCH, np.uint32),
        mass=np.empty(2 * layout.STRETCH),
        corrections=np.zeros((nodes, classes)),
        drift=np.zeros(classes),
    )


def _scratch(features: int, classes: int, cuts: int, slots: int) -> Scratch:
    return Scratch(
        total=np.empty(classes),
        left=np.zeros((classes, cuts)),
        rating=np.zeros((4, cuts)),
        inner_left=np.zeros((classes, cuts)),
        inner_rating=np.zeros((4, cuts)),
        position=np.empty(cuts, np.int64),
        reach=np.zeros(2 * features),
        merged=np.empty((classes, slots)),
    )


class TreeSearch:
    def __init__(
        self, terms: Terms, index: Index, nodes: int, focus: Focus, chosen: Mapping[int, Chosen]
    ) -> None:
        from boostviz.engine.kernels.growth import grow

        self._grow = grow
        self._terms = terms
        self._columns = layout.for_kernels(terms.columns)
        self._index = index
        self._chosen = chosen
        features, count = terms.columns.shape
        criterion = criterion_code(focus.method, terms.criterion, nodes)
        by_direction = criterion == layout.NEWTON
        classes = layout.WEIGHT + 1 if by_direction else focus.classes
        slots = index.start[-1] + layout.SPARE_SLOTS
        self._recipe = Recipe(criterion, float(terms.trim), focus.penalty)
        self._rows = Rows(
            label=focus.labels,
            weight=focus.weights,
            pull=focus.pulls,
            lean=1 / focus.method.largest_response,
            is_even=focus.is_even,
            start=np.empty(0) if focus.start is None else focus.start,
            zeros=np.zeros(count if by_direction else 0, np.uint8),
            node=np.zeros(count + 63, np.uint8)[:count],
        )
        parts = len(focus.team.parts)
        pairs = 2 * slots if by_direction else slots if len(focus.pulls) else 0
        cuts = max(int(np.diff(index.start).max()), count // bins_for(count)) + 2
        self._memory = [
            (_sums(nodes, classes, pairs), _scratch(features, classes, cuts, slots if parts > 1 else 0))
            for _ in range(parts)
        ]
        self._histograms = np.empty((parts, nodes // 2, classes, slots))
        self._cuts = no_questions(Cut, (nodes,))
        self._leaves = np.empty(nodes, np.int64)
        self._last_leaves = 0  # how many the last tree has, if the histogram is the one that it grew from
        self._stages = 2 * (nodes + 1).bit_length() - 3

    def _grow_tree(self, focus: Focus) -> int:
        """Returns the number of leaves."""
        grow = self._grow.unchecked if self._last_leaves else self._grow
        shared = (
            self._columns, self._terms.categorical, self._index, self._rows, self._recipe,
            focus.tolerance, focus.total, focus.most_gain, focus.changes,
            self._last_leaves, self._histograms, self._cuts, self._leaves,
        )  # fmt: skip
        if len(self._memory) == 1:
            return int(grow(*focus.team.parts[0], 0, self._stages, *shared, *self._memory[0]))

        def one_stage(part: int, first: int, end: int, stage: int) -> int:
            return int(grow(part, first, end, stage, stage + 1, *shared, *self._memory[part]))

        summing = len(self._terms.columns) + 3
        focus.team.run(summing, one_stage, 0)
        one_stage(*focus.team.parts[0], 1)  # The root is one node, so there is nothing to share.
        for stage in range(2, self._stages - 1):
            focus.team.run(summing, one_stage, stage)
        return int(focus.team.run(len(self._cuts) / 3, one_stage, self._stages - 1)[0])

    def fit(self, focus: Focus, round: int) -> WeakLearner:
        if round in self._chosen:
            return self._take(self._chosen[round], focus)
        if self._rows.weight is not focus.weights:
            self._rows = self._rows._replace(weight=focus.weights, pull=focus.pulls)
            self._last_leaves = 0
        self._last_leaves = self._grow_tree(focus)
        leaves = self._leaves[: self._last_leaves]
        tally = focus.tally(self._rows.node, leaves)
        if self._recipe.criterion == layout.OPPOSED and len(leaves) == 2:
            votes = _opposed_votes(tally, focus.tolerance)
        else:
            votes = heaviest_classes(tally, focus.tolerance)
        return WeakLearner(self._cuts, leaves, self._rows.node, tally, votes, False)

    def _take(self, stump: Chosen, focus: Focus) -> WeakLearner:
        assert isinstance(stump, Stump)
        self._last_leaves = 0
        cuts = Cut.of(stump, self._terms.categorical).as_tree(len(self._cuts))
        leaves, leaf_of_row = np.array([1, 2]), route(cuts, self._terms.columns)
        tally = focus.tally(leaf_of_row, leaves)
        if focus.classes == 2:
            votes = [int(stump.sign < 0), int(stump.sign > 0)]
        else:
            votes = heaviest_classes(tally, focus.tolerance)
        return WeakLearner(cuts, leaves, leaf_of_row, tally, votes, True)


def _opposed_votes(tally: Tally, tolerance: float) -> list[int]:
    """The textbook's stump says +1 on one side and −1 on the other. In a tie, +1 lies above."""
    (minus_below, plus_below), (minus_above, plus_above) = tally.weights
    if plus_below + minus_above <= minus_below + plus_above + tolerance * tally.total:
        return [0, 1]
    return [1, 0]
