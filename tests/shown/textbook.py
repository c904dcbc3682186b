"""Boosting by brute force, keeping every quantity that a student is shown. It imports nothing of boostviz."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

TIE = 1e-11


@dataclass(frozen=True)
class Cut:
    feature: int
    threshold: float
    missing_above: bool = True
    category: bool = False

    def above(self, X):
        column = X[:, self.feature]
        passes = column == self.threshold if self.category else column > self.threshold
        return np.where(np.isnan(column), self.missing_above, passes)


NO_CUT = Cut(0, -np.inf)


@dataclass(frozen=True)
class Leaf:
    says: float  # ±1, a class under SAMME, or a real value

    def __call__(self, X):
        return np.full(len(X), self.says)

    def leaves(self, X, rows):
        return [(self, rows)]


@dataclass(frozen=True)
class Fork:
    cut: Cut
    below: "Fork | Leaf"
    above: "Fork | Leaf"

    def __call__(self, X):
        return np.where(self.cut.above(X), self.above(X), self.below(X))

    def leaves(self, X, rows):
        """Each leaf with its rows, from below to above."""
        side = self.cut.above(X)
        return self.below.leaves(X, rows & ~side) + self.above.leaves(X, rows & side)


@dataclass(frozen=True)
class Round:
    y: np.ndarray
    z: np.ndarray  # what the learner was fitted to
    before: np.ndarray
    tree: Fork | Leaf
    says: np.ndarray
    missed: np.ndarray
    error: float
    alpha: float  # for real-valued learners, the largest absolute leaf value
    Z: float
    F: np.ndarray
    after: np.ndarray
    own: bool


def first_least(losses):
    return int(np.argmax(np.array(losses) <= min(losses) + TIE))


def logit_responses(y, F):
    p = 1 / (1 + np.exp(-2 * F))
    return np.clip(((y > 0) - p) / (p * (1 - p)), -4, 4)


class Textbook:
    """`boosters[b][t - 1]` is round t of booster b. An own stump is (feature, threshold, sign)."""

    def __init__(self, X, labels, categorical=(), own=None, drawn=None, **settings):
        self.drawn = drawn  # with resampling: the rows drawn, given the round and the booster
        self.X, self.labels = X, labels
        self.categorical = categorical
        self.own = own or {}
        self.everyone = np.ones(len(X), bool)
        self.classes = int(labels.max()) + 1
        self.algorithm = settings.get("algorithm", "discrete")
        self.discrete = self.algorithm == "discrete"
        self.depth = settings.get("depth", 1)
        self.rate = settings.get("learning_rate", 1)
        self.samme = settings.get("multiclass") == "samme"
        self.by_error = self.discrete and self.depth == 1 and settings.get("criterion") != "gini"
        self.opposed = self.by_error and not self.samme
        self.against_rest = self.classes > 2 and not self.samme
        self.boosters = [
            list(self._boost(booster, settings["rounds"]))
            for booster in range(self.classes if self.against_rest else 1)
        ]
        self.rounds = max(map(len, self.boosters))

    def cuts(self, rows):
        yield NO_CUT
        for f, column in enumerate(self.X.T):
            values = np.unique(column[rows & ~np.isnan(column)])
            gaps = np.isnan(column).any()
            if gaps:
                yield Cut(f, -np.inf, missing_above=False)
            for threshold in values if f in self.categorical else (values[:-1] + values[1:]) / 2:
                for side in (True, False) if gaps else (True,):
                    yield Cut(f, threshold, side, f in self.categorical)

    def impurity(self, y, z, w, rows):
        """What one leaf adds to the loss that chooses a cut."""
        if not rows.any():
            return 0
        total = w[rows].sum()
        if self.algorithm in ("gentle", "logit"):
            return w[rows] @ (z[rows] - w[rows] @ z[rows] / total) ** 2
        masses = np.array([w[rows & (y == k)].sum() for k in set(y.tolist())])
        return total - masses.max() if self.by_error else total - (masses**2).sum() / total

    def candidates(self, y, z, w, rows):
        """(cut, vote above or None, loss), in the order that breaks ties."""
        for cut in self.cuts(rows):
            above = cut.above(self.X)
            if self.opposed:
                for sign in (1, -1):
                    yield cut, sign, w[np.where(above, sign, -sign) != y].sum()
            else:
                yield cut, None, sum(self.impurity(y, z, w, rows & side) for side in (above, ~above))

    def _leaf(self, y, z, w, rows):
        if self.discrete:
            votes = np.unique(y)
            return Leaf(votes[first_least([-w[rows & (y == k)].sum() for k in votes])])
        if self.algorithm == "real":
            plus, minus = (w[rows & (y == sign)].sum() + 1 / (2 * len(y)) for sign in (1, -1))
            return Leaf(self.rate * math.log(plus / minus) / 2)
        mean = np.average(z[rows], weights=w[rows])
        return Leaf(self.rate * (mean / 2 if self.algorithm == "logit" else mean))

    def _grow(self, y, z, w, rows, depth, own=None):
        if not depth:
            return self._leaf(y, z, w, rows)
        if own:
            cut, sign = Cut(*own[:2]), own[2]
        else:
            found = list(self.candidates(y, z, w, rows))
            cut, sign, _ = found[first_least([loss for *_, loss in found])]
        if self.opposed:
            return Leaf(sign) if cut == NO_CUT else Fork(cut, Leaf(-sign), Leaf(sign))
        if cut == NO_CUT:
            return self._leaf(y, z, w, rows)
        above = cut.above(self.X)
        return Fork(cut, *(self._grow(y, z, w, rows & side, depth - 1) for side in (~above, above)))

    def targets(self, booster):
        if self.samme:
            return self.labels
        return np.where(self.labels == (booster if self.against_rest else 1), 1, -1)

    def _boost(self, booster, rounds):
        y = self.targets(booster)
        w = np.full(len(y), 1 / len(y))
        F = np.zeros(len(y))
        total = 0
        for t in range(1, rounds + 1):
            own = self.own.get((t, booster))
            z = logit_responses(y, F) if self.algorithm == "logit" else y
            if self.drawn and not own:
                counts = np.bincount(self.drawn(t, booster), minlength=len(y))
                tree = self._grow(y, z, counts / len(y), counts > 0, self.depth)
            else:
                tree = self._grow(y, z, w, self.everyone, self.depth, own)
            says = tree(self.X)
            missed = says != y if self.discrete else (says > 0) != (y > 0)
            error = w[missed].sum()
            log_odds = math.log((1 - error) / (error or 1e-16))
            if self.samme:
                alpha = self.rate * (log_odds + math.log(self.classes - 1))
            elif self.discrete:
                alpha = self.rate * log_odds / 2 + (0 if error else total)
            else:
                alpha = np.abs(says).max()
            if alpha < TIE and not own:
                return
            total += abs(alpha)
            if self.samme:
                F = F + alpha * ~missed  # the votes for a row's own class
                raised = w * np.exp(alpha * missed)
            else:
                added = alpha * says if self.discrete else says
                F = F + added
                raised = 1 / np.cosh(F) ** 2 if self.algorithm == "logit" else w * np.exp(-y * added)
            after = raised / raised.sum()
            yield Round(y, z, w, tree, says, missed, error, alpha, raised.sum(), F, after, bool(own))
            if self.discrete and not error:
                return
            w = after

    def round(self, t, booster):
        rounds = self.boosters[booster]
        return rounds[t - 1] if 1 <= t <= len(rounds) else None

    def weights(self, t, booster):
        done = self.boosters[booster][:t]
        return done[-1].after if done else np.full(len(self.X), 1 / len(self.X))

    def rounds_of(self, k, t):
        """The rounds up to t that add to class k's score."""
        return self.boosters[k if self.against_rest else 0][:t]

    def adds(self, round, says, k):
        if self.samme:
            return round.alpha * (says == k)
        return round.alpha * says if self.discrete else says

    def score(self, X, t, k=1):
        return sum((self.adds(each, each.tree(X), k) for each in self.rounds_of(k, t)), np.zeros(len(X)))

    def scores(self, X, t):
        """Classes × rows. Of two classes, the first has minus the second's."""
        if self.classes == 2:
            return np.array([-self.score(X, t), self.score(X, t)])
        return np.array([self.score(X, t, k) for k in range(self.classes)])

    def predict(self, X, t):
        return self.scores(X, t).round(10).argmax(axis=0)

    def probabilities(self, X, t):
        scores = self.scores(X, t)
        raw = np.exp(scores) if self.samme else 1 / (1 + np.exp(-2 * scores))
        return raw / raw.sum(axis=0)

    def errors(self, X, labels):
        """After each round from 1."""
        return np.array([(self.predict(X, t) != labels).mean() for t in range(1, self.rounds + 1)])

    def bound(self):
        """After each round from 0, where it is one."""
        if self.classes > 2 or self.algorithm == "logit":
            return None
        return np.cumprod([1, *(each.Z for each in self.boosters[0])])

    def margins(self, t, booster):
        if self.samme:
            scores = self.scores(self.X, t)
            own = np.arange(self.classes)[:, None] == self.labels
            lead = (scores * own).sum(axis=0) - np.where(own, -np.inf, scores).max(axis=0)
        else:
            lead = self.targets(booster) * self.score(self.X, t, booster)
        return lead / (sum(abs(each.alpha) for each in self.boosters[booster][:t]) or 1)

    def _expected(self, round, node, k, known, rows):
        """What a node adds to each row's score on average, if only some of its features are known."""
        if isinstance(node, Leaf):
            return self.adds(round, node(self.X), k)
        side = node.cut.above(self.X)
        share = side if node.cut.feature in known else (rows & side).sum() / rows.sum()
        above = self._expected(round, node.above, k, known, rows & side)
        return share * above + (1 - share) * self._expected(round, node.below, k, known, rows & ~side)

    def importance(self, t):
        """Mean absolute Shapley values as shares, as the mean over all orders of learning the features."""
        count = self.X.shape[1]
        sizes = np.zeros(count)
        for k in range(self.classes) if self.classes > 2 else [1]:
            gains = np.zeros((count, len(self.X)))
            for order in itertools.permutations(range(count)):
                for each in self.rounds_of(k, t):
                    worth = [
                        self._expected(each, each.tree, k, order[:size], self.everyone)
                        for size in range(count + 1)
                    ]
                    gains[list(order)] += np.diff(worth, axis=0)
            sizes += np.abs(gains).mean(axis=1)
        return sizes / sizes.sum()
