"""Cross-validation: each training row is judged by a model that was trained without it."""

from dataclasses import dataclass, replace

import numpy as np

from boostviz import limits
from boostviz.engine.repeats import originals
from boostviz.engine.run import Run
from boostviz.engine.settings import Settings
from boostviz.engine.target import Target
from boostviz.engine.training import Problem, train
from boostviz.errors import InputError
from boostviz.task import Task

_ABSENT = -1  # the fold of a row of weight 0
_NOISE_IN_STANDARD_ERRORS = 2


@dataclass(frozen=True, eq=False)
class Validation:
    fold_errors: np.ndarray  # folds × rounds, from round 1
    shares: np.ndarray  # of the rows, or of their starting weight, in each fold
    baseline: float  # the error of always giving the commonest class, or the mean
    test_baseline: float | None  # the error of that same answer on the test rows

    @property
    def folds(self) -> int:
        return len(self.fold_errors)

    @property
    def error(self) -> np.ndarray:
        """After each round, over all the rows."""
        return self.shares @ self.fold_errors

    @property
    def spread(self) -> np.ndarray:
        """After each round, the standard deviation of the folds' errors."""
        return _deviation(self.fold_errors)

    def suggested_round(self, until: int | None = None) -> int:
        """The first with the least error, up to rounding."""
        error = self.error[:until]
        return int(np.isclose(error, error.min(), rtol=1e-9, atol=0).argmax()) + 1


def _deviation(values: np.ndarray) -> np.ndarray:
    """The standard deviation over the folds, by `hypot`: squaring a squared error could overflow."""
    return np.hypot.reduce(values - values.mean(axis=0)) / np.sqrt(len(values) - 1)


def noise(errors: np.ndarray, rival_errors: np.ndarray) -> float:
    """How far chance could move the difference of two settings' errors on the same folds."""
    folds = len(errors)
    # The folds share training rows, so 1/folds alone would be too sure (Nadeau and Bengio, 2003).
    standard_error = _deviation(errors - rival_errors) * np.sqrt(1 / folds + 1 / (folds - 1))
    return float(_NOISE_IN_STANDARD_ERRORS * standard_error)


def deal(columns: np.ndarray, target: Target, folds: int, seed: int) -> np.ndarray:
    """Each row's fold. Rows are dealt in turn by label, so each fold gets its part of each class or range.

    A repeated row follows its original.
    """
    present = np.flatnonzero(_weights(target))
    if not isinstance(folds, int | np.integer) or not 2 <= folds <= limits.FOLDS:
        raise InputError(f"The number of folds must be a whole number from 2 to {limits.FOLDS}.")
    if folds > len(present):
        raise InputError(f"{folds} folds need as many training rows, and there are {len(present)}.")
    random = np.random.default_rng(seed)
    original = originals(columns, target.labels, present, folds)
    rows = random.permutation(present[original == present])
    rows = rows[np.argsort(target.labels[rows], kind="stable")]
    turns = np.tile(np.arange(folds), (len(rows) // folds + 1, 1))
    if not target.classes:  # Numbers seldom tie, so the seed would otherwise change nothing.
        turns = random.permuted(turns, axis=1)
    fold_of_row = np.full(target.counted, _ABSENT)
    fold_of_row[rows] = turns.ravel()[: len(rows)]
    fold_of_row[present] = fold_of_row[original]
    return fold_of_row


def split(problem: Problem, held_out: np.ndarray, kept: np.ndarray) -> Problem:
    """Train on the kept rows and their copies, and test on those held out, whose copies go unused."""
    target = problem.target
    versions = len(target.labels) // target.counted
    training = np.flatnonzero(np.tile(kept, versions))
    test = _rows(problem, np.flatnonzero(held_out), copies=0)
    copies = len(training) - int(kept.sum())
    return Problem(*_rows(problem, training, copies), problem.categorical, test)


def cross_validate(
    problem: Problem, settings: Settings, rounds: int, folds: int, seed: int, task: Task | None = None
) -> Validation:
    """The test rows are in no fold. Typed draws play no part either: they name rows of the whole."""
    task = task or Task()
    if settings.family.is_pool:
        raise InputError("A pool of classifiers cannot be cross-validated: they were made for its points.")
    target = problem.target
    fold_of_row = deal(problem.columns, target, folds, seed)
    present = fold_of_row != _ABSENT
    settings = replace(settings, rounds=max(rounds, 1))
    errors = np.empty((folds, rounds))
    for fold in range(folds):
        task.report(fold / folds)
        held_out = fold_of_row == fold
        part = split(problem, held_out, present & ~held_out)
        errors[fold] = _held_out_errors(part, settings, task, fold, folds)[:rounds]
    sizes = np.bincount(fold_of_row[present], _weights(target)[present])
    test_baseline = _constant_error(target, problem.test[1]) if problem.test else None
    return Validation(errors, sizes / sizes.sum(), _constant_error(target, target), test_baseline)


def _held_out_errors(part: Problem, settings: Settings, task: Task, fold: int, folds: int) -> np.ndarray:
    """After each round. A run that stops early keeps its last error."""
    assert part.test
    if part.target.classes and np.count_nonzero(part.target.class_sizes) < 2:
        return np.full(settings.rounds, _constant_error(part.target, part.test[1]))

    def report(run: Run) -> None:
        task.report((fold + run.rounds / settings.rounds) / folds)

    run = train(part, settings, task=task.quiet(), on_rounds=report)
    task.check()
    assert run.test
    return np.pad(run.test.errors, (0, settings.rounds - run.rounds), mode="edge")[1:]


def _constant_error(known: Target, judged: Target) -> float:
    """On the judged rows, of always giving the known rows' commonest class or mean."""
    if known.classes:
        return float(1 - judged.class_sizes[known.class_sizes.argmax()] / judged.class_sizes.sum())
    mean = np.average(known.labels, weights=known.shares)
    return float(np.average((judged.labels - mean) ** 2, weights=judged.shares))


def _weights(target: Target) -> np.ndarray:
    return np.ones(target.counted) if target.shares is None else target.shares[: target.counted]


def _rows(problem: Problem, rows: np.ndarray, copies: int) -> tuple[np.ndarray, Target]:
    target = problem.target
    weights = None if target.weights is None else target.weights[rows]
    taken = replace(target, labels=target.labels[rows], weights=weights, copies=copies)
    return problem.columns.take(rows, axis=1), taken
