"""One booster's search for stumps or trees. The histogram of its weights lasts from round to round."""

from collections.abc import Mapping

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.kernels import layout
from boostviz.engine.kernels.layout import Index, Recipe, Rows, Scratch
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
        self._recipe = Recipe(criterion, float(terms.trim), focus.tolerance, focus.penalty)
        self._rows = Rows(
            label=focus.labels,
            weight=focus.weights,
            pull=focus.pulls,
            lean=1 / focus.method.largest_response,
            start=np.empty(0) if focus.start is None else focus.start,
            pairs=np.zeros((2 * slots if by_direction else slots if len(focus.pulls) else 0, 2)),
            node=np.zeros(count + 63, np.uint8)[:count],
            picked=np.empty(layout.STRETCH, np.uint32),
            mass=np.empty(2 * layout.STRETCH),
        )
        cuts = max(int(np.diff(index.start).max()), count // bins_for(count)) + 2
        self._scratch = Scratch(
            total=np.empty(classes),
            left=np.zeros((classes, cuts)),
            rating=np.zeros((4, cuts)),
            inner_left=np.zeros((classes, cuts)),
            inner_rating=np.zeros((4, cuts)),
            position=np.empty(cuts, np.int64),
            reach=np.zeros(2 * features),
            corrections=np.zeros((nodes, classes)),
            magnified=np.zeros(classes),
        )
        self._histograms = np.empty((nodes // 2, classes, slots))
        self._cuts = no_questions(Cut, (nodes,))
        self._leaves = np.empty(nodes, np.int64)
        self._last_leaves = 0  # how many the last tree has, if the histogram is the one that it grew from

    def fit(self, focus: Focus, round: int) -> WeakLearner:
        if round in self._chosen:
            return self._take(self._chosen[round], focus)
        if self._rows.weight is not focus.weights:
            self._rows = self._rows._replace(weight=focus.weights, pull=focus.pulls)
            self._last_leaves = 0
        if self._recipe.penalty != focus.penalty:
            self._recipe = self._recipe._replace(penalty=focus.penalty)
        grow = self._grow.unchecked if self._last_leaves else self._grow
        self._last_leaves = grow(
            self._columns,
            self._terms.categorical,
            self._index,
            self._rows,
            self._recipe,
            focus.total,
            focus.factors,
            self._last_leaves,
            self._histograms,
            self._scratch,
            self._cuts,
            self._leaves,
        )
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
