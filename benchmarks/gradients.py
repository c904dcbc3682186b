"""Gradient boosting and Newton's rule beside the peers, each on two threads where it can use them."""

from functools import partial
from typing import NamedTuple

import lightgbm
import numpy as np
import xgboost
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

import boostviz
from benchmarks.common import fastest, header, line, shown, spheres

SHAPES = ((1000, 2, 200), (12_000, 10, 100), (100_000, 10, 50))
METHODS = (
    *(("gradient", loss, 1) for loss in ("squared", "absolute", "huber", "logistic")),
    ("newton", "squared", 1),
    ("newton", "logistic", 1),
    ("gradient", "squared", 3),
    ("newton", "logistic", 3),
)
RATE = 0.3
_MANY_VALUES = 500_000
timed = partial(fastest, budget=0.25)


class Names(NamedTuple):
    """What the peers call a loss. LightGBM's Huber loss has a fixed δ, and XGBoost's is a smooth relative."""

    scikit_learn: str
    lightgbm: str
    xgboost: str


NAMES = {
    "squared": Names("squared_error", "l2", "reg:squarederror"),
    "absolute": Names("absolute_error", "l1", "reg:absoluteerror"),
    "huber": Names("huber", "huber", "reg:pseudohubererror"),
    "logistic": Names("log_loss", "binary", "binary:logistic"),
}


class Case(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    algorithm: str
    loss: str
    depth: int

    @property
    def l2(self) -> float:
        return 1.0 if self.algorithm == "newton" else 0.0

    def boostviz(self, rounds: int) -> None:
        options = {"algorithm": self.algorithm, "loss": self.loss, "depth": self.depth}
        boostviz.fit(self.X, self.y, rounds=rounds, learning_rate=RATE, **options)

    def scikit_learn(self, rounds: int) -> None:
        kind = GradientBoostingClassifier if self.loss == "logistic" else GradientBoostingRegressor
        loss = NAMES[self.loss].scikit_learn
        kind(loss=loss, n_estimators=rounds, max_depth=self.depth, learning_rate=RATE).fit(self.X, self.y)

    def lightgbm(self, rounds: int) -> None:
        options = {"objective": NAMES[self.loss].lightgbm, "learning_rate": RATE, "lambda_l2": self.l2}
        tree = {"max_depth": self.depth, "num_leaves": 2**self.depth, "num_threads": 2, "verbose": -1}
        lightgbm.train(options | tree, lightgbm.Dataset(self.X, self.y), rounds)

    def xgboost(self, rounds: int, search: str) -> None:
        options = {"objective": NAMES[self.loss].xgboost, "eta": RATE, "lambda": self.l2}
        tree = {"tree_method": search, "max_depth": self.depth, "min_child_weight": 0, "nthread": 2}
        matrix = xgboost.QuantileDMatrix if search == "hist" else xgboost.DMatrix
        xgboost.train(options | tree, matrix(self.X, self.y, nthread=2), rounds)


def compare(case: Case, rounds: int) -> None:
    own = timed(partial(case.boostviz, rounds))
    binned = [timed(partial(case.lightgbm, rounds)), timed(partial(case.xgboost, rounds, "hist"))]
    exact = timed(partial(case.xgboost, rounds, "exact"))
    # scikit-learn would take minutes. Its rounds all cost alike, so a few are timed.
    few = 2 if case.X.size > _MANY_VALUES else 5
    learn = rounds / few * timed(partial(case.scikit_learn, few))
    line(
        f"{case.algorithm}, {case.loss}, depth {case.depth}",
        shown(own),
        *map(shown, binned),
        f"{min(binned) / own:.1f}×",
        shown(exact),
        f"{exact / own:.1f}×",
        f"{shown(learn)}*",
        f"{learn / own:.0f}×",
    )


if __name__ == "__main__":
    boostviz.fit([0, 1], [0, 1], task="numbers")
    for rows, features, rounds in SHAPES:
        X, classes = spheres(rows, features)
        numbers = (X[:, :10] ** 2).sum(axis=1) + np.random.default_rng(2).normal(size=rows)
        peers = "LightGBM", "XGBoost", "Gain", "XGBoost, exact", "Gain", "scikit-learn", "Gain"
        header(f"{rows:,} × {features}, {rounds} rounds", "boostviz", *peers)
        for algorithm, loss, depth in METHODS:
            compare(Case(X, classes if loss == "logistic" else numbers, algorithm, loss, depth), rounds)
