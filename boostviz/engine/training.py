"""Train in batches of rounds, so that a run can be watched and cancelled as it grows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from boostviz.engine import layout
from boostviz.engine.booster import boost_batch
from boostviz.engine.index import build_index
from boostviz.engine.model import Model, Stump, empty_trees
from boostviz.engine.replay import Replay
from boostviz.engine.run import Run, Stop
from boostviz.engine.settings import Settings
from boostviz.engine.thresholds import parse_thresholds
from boostviz.errors import InputError
from boostviz.task import Task
from boostviz.threads import spread

Choices = Mapping[tuple[int, int], Stump]  # by (round from 1, booster)


@dataclass(frozen=True, eq=False)
class Problem:
    """Columns are C-ordered float64, features × rows, with NaN for missing. Labels are uint8 from 0."""

    columns: np.ndarray
    labels: np.ndarray
    classes: int
    categorical: np.ndarray  # uint8 per feature
    test: tuple[np.ndarray, np.ndarray] | None = None
    originals: int | None = None  # if set, later rows are derived copies that no error counts

    def start(self, model: Model) -> Run:
        test = Replay.start(model, *self.test) if self.test else None
        return Run(Replay.start(model, self.columns, self.labels, self.originals), test, None)


def _batch_rounds(problem: Problem, boosters: int) -> int:
    # From the shape alone, never from a clock: the same input must give the same run.
    return min(max(400_000_000 // (problem.columns.size * boosters), 4), 64)


def _extended(run: Run, model: Model) -> Run:
    return Run(run.train.extended(model), run.test and run.test.extended(model), None)


def _blank_model(problem: Problem, settings: Settings, choices: Choices) -> tuple[Model, np.ndarray]:
    """Room for every round, with the user's own stumps written in, and which those are."""
    model = Model.blank(settings, problem.classes, problem.categorical)
    trees, boosters = model.trees, model.boosters
    given = np.zeros((boosters, settings.rounds), np.uint8)
    for (round, booster), stump in choices.items():
        if not 0 <= stump.feature < len(problem.columns):
            raise InputError(f"The stump chosen for round {round} asks about a feature that the data lacks.")
        if 1 <= round <= settings.rounds and 0 <= booster < boosters:
            at = round - 1, booster
            given[booster, round - 1] = 1
            trees.feature[at][0], trees.threshold[at][0] = stump.feature, stump.threshold
            trees.missing_above[at][0] = stump.missing_above
            trees.vote[at][1:3] = stump.sign < 0, stump.sign > 0
    return model, given


def train(
    problem: Problem,
    settings: Settings,
    choices: Choices | None = None,
    task: Task | None = None,
    on_rounds: Callable[[Run], None] | None = None,
) -> Run:
    """Run the boosters.

    Cancelling keeps the finished rounds, or raises `Cancelled` before the first batch.
    """
    task = task or Task()
    model, given = _blank_model(problem, settings, choices or {})
    run = problem.start(model)
    if len(problem.labels) == 0 or problem.labels.min() == problem.labels.max():
        raise InputError("The training rows hold only one class, so there is nothing to tell apart.")
    index = build_index(problem.columns, problem.categorical, parse_thresholds(settings.thresholds), task)
    states = np.full(model.boosters, layout.RUNNING)

    while True:
        done = run.rounds
        end = min(done + _batch_rounds(problem, model.boosters), settings.rounds)
        active = np.flatnonzero(states == layout.RUNNING).tolist()
        job = partial(_advance, model.window(done, end), given[:, done:end], run.train, index, task)
        lengths = model.lengths.copy()
        outcomes = spread(job, active, problem.columns.size * len(active))
        for booster, (kept, state) in zip(active, outcomes, strict=True):
            lengths[booster], states[booster] = done + kept, state
        if task.cancelled:
            return replace(run, stopped=Stop.CANCELLED)

        model = replace(model, lengths=lengths)
        before, run = run, _extended(run, model.window(0, int(lengths.max())))
        if settings.stop_at_zero and (flawless := np.flatnonzero(run.train.errors[1:] == 0)).size:
            return replace(_extended(before, model.window(0, int(flawless[0]) + 1)), stopped=Stop.ZERO_ERROR)
        if not (states == layout.RUNNING).any():
            return replace(run, stopped=Stop.PERFECT if (states == layout.PERFECT).all() else Stop.CHANCE)
        if end == settings.rounds:
            return replace(run, stopped=Stop.ROUNDS)
        if on_rounds:
            on_rounds(run)


def _advance(
    batch: Model, given: np.ndarray, so_far: Replay, index: layout.Index, task: Task, booster: int
) -> tuple[int, int]:
    kept, state = boost_batch(batch, booster, given[booster], so_far, index, task)
    # A learner that was not kept must add nothing while the other boosters go on.
    if state != layout.RUNNING:
        batch.trees.feature[kept:, booster] = layout.LEAF
        batch.trees.value[kept:, booster] = 0
    return kept, state


def restore(problem: Problem, model: Model, stopped: Stop, task: Task | None = None) -> Run:
    """The run of a model that was trained before, without searching again."""
    task = task or Task()
    run = problem.start(model)
    while run.rounds < model.rounds:
        task.report(run.rounds / model.rounds)
        run = _extended(run, model.window(0, min(run.rounds + 64, model.rounds)))
    return replace(run, stopped=stopped)


def best_error(run: Run, round: int, booster: int) -> float:
    """The ε of the learner that the search finds in one round, whatever was chosen there instead."""
    rows, model, task = run.train, run.model, Task()
    before = replace(rows, model=model.window(0, round - 1))
    trees = empty_trees(1, model.boosters, model.settings.depth)
    trial = replace(model, trees=trees, numbers=np.zeros((1, model.boosters, 3)))
    index = build_index(rows.columns, model.categorical, parse_thresholds(model.settings.thresholds), task)
    kept, _ = boost_batch(trial, booster, np.zeros(1, np.uint8), before, index, task)
    return float(trial.numbers[0, booster, 0]) if kept else 1 - 1 / (model.classes if model.samme else 2)
