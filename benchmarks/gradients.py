"""Gradient boosting and Newton's rule beside the peers, each on two threads where it can use them."""

from functools import partial
from typing import NamedTuple

import lightgbm
import numpy as np
import xgboost
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

import boostviz
from benchmarks.common import fastest, header, line, shown, spheres

SHAPES = ((1000, 2, 200), (12_000, 10, 100), (100_000, 10, 50), (300_000, 25, 60), (1_000_000, 2, 100))
IN_DETAIL = 100_000  # the rows of the shape on which the exact peers are timed too
METHODS = (
    *(("gradient", loss, 1) for loss in ("squared", "absolute", "huber", "logistic")),
    ("newton", "squared", 1),
    ("newton", "logistic", 1),
    ("gradient", "squared", 3),
    ("newton", "logistic", 3),
)
RATE = 0.3
timed = partial(fastest, most=5, budget=0.6)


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


def name_of(case: Case) -> str:
    return f"{case.algorithm}, {case.loss}, depth {case.depth}"


def cases(rows: int, features: int) -> list[Case]:
    X, classes = spheres(rows, features)
    numbers = (X[:, :10] ** 2).sum(axis=1) + np.random.default_rng(2).normal(size=rows)
    return [
        Case(X, classes if loss == "logistic" else numbers, algorithm, loss, depth)
        for algorithm, loss, depth in METHODS
    ]


def against_binned(case: Case, rounds: int) -> str:
    own = timed(partial(case.boostviz, rounds))
    peer = min(timed(partial(case.lightgbm, rounds)), timed(partial(case.xgboost, rounds, "hist")))
    return f"{shown(own)}, {peer / own:.1f}×"


def against_exact(case: Case, rounds: int) -> tuple[str, str]:
    own = timed(partial(case.boostviz, rounds))
    exact = timed(partial(case.xgboost, rounds, "exact"))
    # scikit-learn would take minutes. Its rounds all cost alike, so two are timed.
    learn = rounds / 2 * timed(partial(case.scikit_learn, 2), most=1)
    return f"{exact / own:.0f}×", f"{learn / own:.0f}×"


if __name__ == "__main__":
    boostviz.fit([0, 1], [0, 1], task="numbers")
    header("Time, and gain over the faster peer", *(f"{n:,} × {f}, {rounds}" for n, f, rounds in SHAPES))
    by_shape = [cases(rows, features) for rows, features, _ in SHAPES]
    for alike in zip(*by_shape, strict=True):
        line(
            name_of(alike[0]),
            *(against_binned(case, shape[2]) for case, shape in zip(alike, SHAPES, strict=True)),
        )
    rows, features, rounds = next(shape for shape in SHAPES if shape[0] == IN_DETAIL)
    header(f"Gain at {rows:,} × {features}", "XGBoost, exact", "scikit-learn")
    for case in cases(rows, features):
        line(name_of(case), *against_exact(case, rounds))
