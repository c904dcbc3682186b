"""The boosting loop. Every method and every family of learners runs through it."""

from boostviz.engine.focus import Focus
from boostviz.engine.learners.family import Search
from boostviz.engine.methods.method import Method
from boostviz.engine.model import Ensemble
from boostviz.engine.run import Stop
from boostviz.task import Task


def boost(
    method: Method, search: Search, focus: Focus, ensemble: Ensemble, rounds: range, task: Task
) -> Stop | None:
    """Add a learner to the ensemble in each round. Returns why it ended, if it ended early."""
    for round in rounds:
        # Fit a weak learner to the weighted rows.
        learner = search.fit(focus, round)

        # Weigh it: its error ε, its vote α, and what each of its leaves adds to the score.
        step = method.step(learner, focus, ensemble.total_alpha)
        if not step.helps and not learner.chosen:
            return Stop.CHANCE

        # Move the weight to the rows that it got wrong.
        z = focus.update(learner, step)

        # Add it to the vote.
        ensemble.add(learner, step, z)
        if step.perfect:
            return Stop.PERFECT
        if task.cancelled:
            return Stop.CANCELLED
    return None
