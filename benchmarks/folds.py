"""Five folds beside one fit on all the rows, in processor time."""

import time

import numpy as np

from benchmarks.common import fastest, header, line, shown, spheres
from boostviz.engine.settings import Settings
from boostviz.engine.target import target_of
from boostviz.engine.training import Problem, train
from boostviz.engine.validation import cross_validate

FOLDS = 5
ROUNDS = 100


def compare(name: str, X: np.ndarray, y: np.ndarray, classes: int, categorical: bool = False) -> None:
    target = target_of(y.astype(np.uint8 if classes else float), classes)
    problem = Problem(X.T.copy(), target, np.full(X.shape[1], categorical, np.uint8))
    settings = Settings(rounds=ROUNDS).suited_to(classes)
    fit = fastest(lambda: train(problem, settings), clock=time.process_time)
    folds = fastest(lambda: cross_validate(problem, settings, ROUNDS, FOLDS, 0), clock=time.process_time)
    line(name, shown(fit), shown(folds), f"{folds / fit:.1f}")


if __name__ == "__main__":
    header(f"Rows × features, {ROUNDS} rounds", "One fit", "Five folds", "In fits")
    compare("10,000 × 10", *spheres(10_000, 10), classes=2)
    compare("200,000 × 20", *spheres(200_000, 20), classes=2)
    X, y = spheres(50_000, 20)
    compare("50,000 × 20 categories", (4 * (X + 6)).round(), y, classes=2, categorical=True)
    numbers = X[:, 0] + X[:, 1] ** 2
    compare("50,000 × 20, 6 classes", X, numbers.argsort().argsort() * 6 // len(X), classes=6)
    compare("50,000 × 20, numbers", X, numbers, classes=0)
