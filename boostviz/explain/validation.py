"""What cross-validation says: the round to stop at, and what doing nothing would achieve."""

from dataclasses import replace

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.explain.frame import Folds, Frame
from boostviz.explain.wording import error_name, error_text
from boostviz.task import Task

FOLDS = 5  # in the window
_LEAST_ROWS = 20
_NOTICEABLE = 0.05  # of the baseline
# Up to these, the folds take about a second.
_CHEAP_VALUES_READ = 200_000_000
_CHEAP_LEARNERS = 2000


def suits_folds(dataset: Dataset) -> bool:
    """Whether it has enough rows for folds to mean something."""
    return not dataset.is_pool and len(dataset.train) >= _LEAST_ROWS


def can_validate(frame: Frame) -> bool:
    finished = bool(frame.run and frame.run.stopped and frame.run.rounds)
    return finished and suits_folds(frame.dataset)


def is_cheap(frame: Frame) -> bool:
    """Whether the folds may start unasked."""
    assert frame.run
    settings = frame.document.settings
    if frame.family.has_pairs or settings.bootstrap:
        return False
    learners = frame.run.rounds * frame.boosters * frame.family.nodes // 3
    return learners <= _CHEAP_LEARNERS and learners * frame.run.train.columns.size <= _CHEAP_VALUES_READ


def with_cheap_folds(frame: Frame, task: Task | None = None) -> Frame:
    """The frame as the Errors panel would come to show it, unasked."""
    if frame.folds.result or not (frame.run and can_validate(frame) and is_cheap(frame)):
        return frame
    return replace(frame, folds=Folds(frame.document.cross_validate(frame.run.rounds, FOLDS, task)))


def suggested_round(frame: Frame) -> int | None:
    """Among the rounds so far, while those to come are hidden."""
    validation = frame.folds.result
    if not validation or not frame.run:
        return None
    last = frame.run.rounds if frame.view.future else frame.voted
    return validation.suggested_round(last) if last else None


def baseline_name(frame: Frame) -> str:
    return "mean" if frame.dataset.has_numbers else "commonest class"


def distinct_test_baseline(frame: Frame) -> float | None:
    """The test rows' own baseline, where the training rows' would mislead beside the test error."""
    validation = frame.folds.result
    if not validation or validation.test_baseline is None:
        return None
    gap = abs(validation.test_baseline - validation.baseline)
    return validation.test_baseline if gap > _NOTICEABLE * validation.baseline else None


def advice(frame: Frame, brief: bool = False) -> str:
    """The brief form leaves the round to the button beside it, and has at most one caveat."""
    validation = frame.folds.result
    round = suggested_round(frame)
    if not validation or not round:
        return ""
    error = validation.error[round - 1]
    measured = f"{error_text(frame, error)} ± {error_text(frame, validation.spread[round - 1])}"
    caveats = []
    if error >= validation.baseline or np.isclose(error, validation.baseline, atol=0):
        useless = f"That is no better than always giving the {baseline_name(frame)}."
        caveats.append("No better than a guess." if brief else useless)
    elif round == frame.document.settings.rounds:
        caveats.append("More rounds may help." if brief else "More rounds may do better.")
    if frame.document.choices or frame.document.draws:
        caveats.append("Without your choices." if brief else "The folds leave out your own choices.")
    if brief:
        return " ".join([f"Least: {measured}.", *caveats[:1]])
    finding = f"{validation.folds} folds suggest round {round:,}: {error_name(frame)} {measured}."
    return " ".join([finding, *caveats])
