"""A run in which one learner has another α than the one that it earned."""

from dataclasses import replace

import numpy as np

from boostviz.engine.methods.discrete import Discrete
from boostviz.engine.model import Model
from boostviz.engine.replay import Replay
from boostviz.engine.run import Run


def with_alpha(run: Run, round: int, booster: int, alpha: float) -> Run:
    """It holds up to that round. The later ones are not trained again, and so must not be shown."""
    model = _model_with(run.model, round, booster, alpha)
    test = run.test and _replayed(run.test, model, round)
    return Run(_replayed(run.train, model, round), test, run.stopped)


def _model_with(model: Model, round: int, booster: int, alpha: float) -> Model:
    method = model.method
    learner = model.learner(round, booster)
    assert isinstance(method, Discrete) and learner
    at = round - 1, booster
    values = model.forest.values.copy()
    values[at][learner.leaves] = method.values([learner.vote(leaf) for leaf in learner.leaves], alpha)
    alphas = model.alpha.copy()
    alphas[at] = alpha
    z = model.z.copy()
    z[at] = sum(method.parts_of_z(learner.error, alpha))
    return replace(model, forest=replace(model.forest, values=values), alpha=alphas, z=z)


def _replayed(rows: Replay, model: Model, round: int) -> Replay:
    earlier = {t: scores for t, scores in rows.checkpoints.items() if t < round}
    earlier[round - 1] = rows.scores(round - 1)
    before = Replay(model.window(0, round - 1), rows.columns, rows.target, rows.mistakes[:round], earlier)
    after = before.extended(model.window(0, round))
    return replace(after, model=model, mistakes=np.vstack([after.mistakes, rows.mistakes[round + 1 :]]))
