"""Run the loop for each booster in batches of rounds, so that a run can be watched and cancelled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import numpy as np

from boostviz import limits
from boostviz.engine.boosting import boost
from boostviz.engine.focus import Focus
from boostviz.engine.learners.family import Chosen, Search, Stump, Terms
from boostviz.engine.model import Ensemble, Model
from boostviz.engine.replay import Replay
from boostviz.engine.resampling import Draw, Resampling, TypedDraws
from boostviz.engine.run import Run, Stop
from boostviz.engine.settings import Settings
from boostviz.engine.target import Target
from boostviz.engine.team import Team
from boostviz.errors import InputError
from boostviz.task import Task
from boostviz.threads import spread

Choices = Mapping[tuple[int, int], Chosen]  # by (round from 1, booster)
Draws = Mapping[tuple[int, int], TypedDraws]  # likewise
Own = TypeVar("Own")
_LONGEST_BATCH = 64


@dataclass(frozen=True, eq=False)
class Problem:
    """Columns are C-ordered float64, features × rows, with NaN for missing; or uint8, and no categories."""

    columns: np.ndarray
    target: Target
    categorical: np.ndarray  # uint8 per feature
    test: tuple[np.ndarray, Target] | None = None
    draws: Draws = field(default_factory=dict)  # they count only with resampling

    def weighed_for(self, settings: Settings) -> "Problem":
        """Only the training rows are balanced, so that test errors with and without it can be compared."""
        return replace(self, target=self.target.balanced()) if settings.balance else self

    def start(self, model: Model) -> Run:
        test = Replay.start(model, *self.test) if self.test else None
        return Run(Replay.start(model, self.columns, self.target), test, None)


def train(
    problem: Problem,
    settings: Settings,
    choices: Choices | None = None,
    task: Task | None = None,
    on_rounds: Callable[[Run], None] | None = None,
) -> Run:
    """Cancelling keeps the finished batches, or raises `Cancelled` before the first."""
    task, choices = task or Task(), choices or {}
    _check(problem, settings, choices)
    if settings.bootstrap:
        _check_draws(problem)
    model = Model.blank(settings, problem.target.classes, problem.categorical, settings.rounds)
    problem = problem.weighed_for(settings)
    model = replace(model, start=model.method.first_scores(problem.target))
    run = problem.start(model)
    new_search = _prepare(run, choices, problem.draws, task)
    ensembles = [Ensemble() for _ in range(model.boosters)]
    stops: list[Stop | None] = [None] * model.boosters
    # From the shape alone, never from a clock: the same input must give the same run.
    batch = min(max(400_000_000 // (problem.columns.size * model.boosters), 4), _LONGEST_BATCH)

    rows = len(problem.target.labels[problem.target.present])

    def advance(so_far: Run, rounds: range, booster: int) -> None:
        # Several boosters keep the cores busy by themselves.
        with Team(rows, model.boosters == 1, model.family.nodes // 2 * model.method.sides) as team:
            focus = _focus(so_far, so_far.rounds, booster, team)
            stops[booster] = boost(
                model.method, new_search(focus, booster), focus, ensembles[booster], rounds, task
            )
        ensembles[booster].write_into(model, booster)

    while True:
        rounds = range(run.rounds + 1, min(run.rounds + batch, settings.rounds) + 1)
        active = [booster for booster, stop in enumerate(stops) if stop is None]
        spread(partial(advance, run, rounds), active, problem.columns.size * len(active))
        if task.cancelled:
            return replace(run, stopped=Stop.CANCELLED)

        grown = replace(model, lengths=np.array([ensemble.rounds for ensemble in ensembles]))
        before, run = run, run.extended(grown.window(0, int(grown.lengths.max())))
        if settings.stop_at_zero and (flawless := np.flatnonzero(run.train.errors[1:] == 0)).size:
            return replace(before.extended(grown.window(0, int(flawless[0]) + 1)), stopped=Stop.ZERO_ERROR)
        if None not in stops:
            return replace(run, stopped=Stop.CHANCE if Stop.CHANCE in stops else Stop.PERFECT)
        if run.rounds == settings.rounds:
            return replace(run, stopped=Stop.ROUNDS)
        if on_rounds:
            on_rounds(run)


def _check(problem: Problem, settings: Settings, choices: Choices) -> None:
    for (round, _), stump in choices.items():
        if isinstance(stump, Stump) and not 0 <= stump.feature < len(problem.columns):
            raise InputError(f"The stump chosen for round {round} asks about a feature that the data lacks.")
    if not problem.target.classes:
        for target in (problem.target, *(problem.test[1:] if problem.test else ())):
            if not np.abs(target.labels).max(initial=0) <= limits.NUMBER:
                raise InputError(f"Labels must be numbers between −{limits.NUMBER:g} and {limits.NUMBER:g}.")
    elif np.count_nonzero(problem.target.class_sizes) < 2 and not settings.family.is_pool:
        raise InputError("The training rows hold only one class, so there is nothing to tell apart.")


def _check_draws(problem: Problem) -> None:
    limits.enforce(problem.columns.size, limits.RESAMPLED_VALUES, "values (rows × features) to resample")
    for (round, _), typed in problem.draws.items():
        if not typed.suit(problem.target):
            raise InputError(f"The draws typed for round {round} do not fit the training rows.")


def _by_round(own: Mapping[tuple[int, int], Own], booster: int) -> dict[int, Own]:
    return {round: each for (round, whose), each in own.items() if whose == booster}


def _terms(run: Run) -> Terms:
    rows, model, settings = run.train, run.model, run.model.settings
    columns = np.ascontiguousarray(rows.columns[:, rows.target.present])
    return Terms(columns, model.categorical, settings.split_by, settings.thresholds, settings.trim)


def _resampling(run: Run, booster: int, choices: Choices, draws: Draws) -> Resampling:
    seed = run.model.settings.seed, booster
    typed, chosen = _by_round(draws, booster), _by_round(choices, booster)
    return Resampling(run.model.family, _terms(run), run.train.target, seed, typed, chosen)


def _prepare(run: Run, choices: Choices, draws: Draws, task: Task) -> Callable[[Focus, int], Search]:
    """What makes a booster's search."""
    if run.model.settings.bootstrap:
        return lambda _focus, booster: _resampling(run, booster, choices, draws)
    new_search = run.model.family.prepare(_terms(run), task)
    return lambda focus, booster: new_search(focus, _by_round(choices, booster))


def _focus(run: Run, round: int, booster: int, team: Team | None = None) -> Focus:
    """Weights start afresh from the scores, so rounding drift never outlives a batch."""
    method = run.model.method
    scores = run.train.scores(round)
    return method.focus(method, run.train.target, booster, scores, run.model.family.nodes, team)


def restore(problem: Problem, model: Model, stopped: Stop, task: Task | None = None) -> Run:
    """The run of a model that was trained before, without searching again."""
    task = task or Task()
    run = problem.weighed_for(model.settings).start(model)
    while run.rounds < model.rounds:
        task.report(run.rounds / model.rounds)
        run = run.extended(model.window(0, min(run.rounds + _LONGEST_BATCH, model.rounds)))
    return replace(run, stopped=stopped)


def best_error(run: Run, round: int, booster: int, draws: Draws) -> float:
    """The ε of the learner that the search finds in one round, whatever was chosen there instead."""
    focus = _focus(run, round - 1, booster)
    learner = _prepare(run, {}, draws, Task())(focus, booster).fit(focus, round)
    step = run.model.method.step(learner, focus, 0.0)
    return step.error if step.helps or learner.chosen else 1 - 1 / focus.classes


def best_leaves(run: Run, round: int, booster: int) -> np.ndarray:
    """Each present row's leaf in that learner."""
    focus = _focus(run, round - 1, booster)
    return _prepare(run, {}, {}, Task())(focus, booster).fit(focus, round).leaf_of_row.copy()


def replay_draw(run: Run, round: int, booster: int, draws: Draws) -> Draw:
    """The table that was drawn in one round. A run holds no rows × rounds, so it is drawn again."""
    return _resampling(run, booster, {}, draws).draw(_focus(run, round - 1, booster), round)[0]
