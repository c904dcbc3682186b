"""Trees, and stumps, which are trees of depth 1 and allow some short cuts."""

from functools import partial

import numpy as np

from boostviz.engine.kernels.layout import for_kernels
from boostviz.engine.learners.distribution import Population
from boostviz.engine.learners.family import Family, NewSearch, Terms
from boostviz.engine.learners.forest import Forest
from boostviz.engine.learners.grid import Grid, Line
from boostviz.engine.learners.question import LEAF
from boostviz.engine.learners.trees.cut import Cut, cut_edges, route
from boostviz.engine.learners.trees.grids import StumpGrid, TreeGrid
from boostviz.engine.learners.trees.growing import TreeSearch
from boostviz.engine.learners.trees.index import build_index
from boostviz.engine.learners.trees.shapley import tree_contributions
from boostviz.engine.target import Classes, Numbers, Target
from boostviz.engine.thresholds import parse_thresholds
from boostviz.task import Task
from boostviz.threads import MOST_THREADS, core_count, spread


class Trees(Family):
    learner = "stump"
    question = Cut
    noun = "tree"
    usual_criterion = "gini"

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.title = f"depth {depth} trees"

    def prepare(self, terms: Terms, task: Task) -> NewSearch:
        index = build_index(terms.columns, terms.categorical, parse_thresholds(terms.thresholds), task)
        return partial(TreeSearch, terms, index, self.nodes)

    def route(self, questions: np.ndarray, columns: np.ndarray) -> np.ndarray:
        return route(questions, columns)

    def add_scores(
        self, forest: Forest, columns: np.ndarray, scores: np.ndarray, target: Target | None = None
    ) -> np.ndarray:
        from boostviz.engine.kernels.scoring import BLOCK, add_rounds

        rows = columns.shape[1]
        labels = target.labels[: target.counted] if isinstance(target, Classes) else np.empty(0, np.uint8)
        numbers = target.labels if isinstance(target, Numbers) else np.empty(0)
        shares = target.shares if target and target.shares is not None else np.empty(0)
        # A sum of floats depends on its order, which must not depend on the number of cores.
        part = max(-(-rows // (MOST_THREADS if len(shares) or len(numbers) else core_count())), BLOCK)

        def add_part(first: int) -> np.ndarray:
            mistakes = np.zeros((len(forest.values), len(target.class_sizes) if target else 0))
            add_rounds(
                for_kernels(columns), forest.questions, forest.votes, forest.values,
                first, min(first + part, rows),
                scores, labels, numbers, shares, mistakes, np.empty(BLOCK, np.uint8), np.empty(BLOCK),
            )  # fmt: skip
            return mistakes

        first, *rest = spread(add_part, range(0, max(rows, 1), part), rows * forest.values.size // 50)
        return sum(rest, first)

    def trace(self, forest: Forest, row: np.ndarray) -> np.ndarray:
        from boostviz.engine.kernels.tracing import trace

        leaf = np.empty((*forest.values.shape[:2], 1), np.uint8)
        trace(for_kernels(np.array(row, float).reshape(-1, 1)), forest.questions, leaf)
        return leaf[:, :, 0]

    def edges(self, questions: np.ndarray, feature: int) -> np.ndarray:
        return cut_edges(questions, feature)

    def grid(self, forest: Forest, anchor: np.ndarray, across: Line, up: Line) -> Grid:
        return TreeGrid(forest, anchor, across, up)

    def importance(self, forest: Forest, population: Population, task: Task) -> np.ndarray:
        sizes = np.zeros(len(population.columns))
        for output in range(forest.outputs):
            used, contributions = tree_contributions(forest.of_output(output), population, task)
            sizes[used] += np.abs(contributions, out=contributions) @ population.shares
        return sizes

    def importance_work(self, learners: int, features: int, rows: int) -> float:
        return learners * 2**self.depth * (rows + 8**self.depth)

    def is_sound(self, questions: np.ndarray, categorical: np.ndarray) -> bool:
        forks = questions[questions["feature"] != LEAF]
        known = (forks["feature"] >= 0) & (forks["feature"] < len(categorical))
        return bool(known.all() and (forks["categorical"] == categorical[forks["feature"]]).all())


class Stumps(Trees):
    """Their vote is a sum of one step function per feature."""

    noun = "stump"
    usual_criterion = "error"
    additive = True
    has_candidates = True

    def __init__(self) -> None:
        self.title = "stumps"

    def grid(self, forest: Forest, anchor: np.ndarray, across: Line, up: Line) -> Grid:
        return StumpGrid(partial(self.scores, forest), anchor, across, up)

    def along(self, forest: Forest, anchor: np.ndarray, line: Line) -> np.ndarray:
        """Only the stumps that ask about the feature matter, and they need no other column."""
        asks = forest.features[:, :, 0] == line.feature
        rounds = asks.any(axis=1)
        own = forest.rounds(rounds)
        own.values[~asks[rounds]] = 0
        own.features[:, :, 0] = np.where(asks[rounds], 0, LEAF)
        return self.scores(own, line.values[None, :])

    def importance(self, forest: Forest, population: Population, task: Task) -> np.ndarray:
        sizes = np.zeros(len(population.columns))
        for f in forest.used_features():
            task.check()
            values, shares = population.along(f).cells(self.edges(forest.questions, f))
            sums = self.along(forest, population.columns[:, 0], Line(f, values))
            sizes[f] = (np.abs(sums - (sums @ shares)[:, None]) @ shares).sum()
        return sizes

    def importance_work(self, learners: int, features: int, rows: int) -> float:
        return min(learners, features) * (5 * rows + 100_000) + learners * min(learners, rows)
