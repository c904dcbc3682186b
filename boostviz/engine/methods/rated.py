"""Methods whose leaves each say how sure they are, with a number of their own in place of ±α."""

from abc import abstractmethod
from typing import NamedTuple

from boostviz.engine.focus import Focus
from boostviz.engine.methods.method import Method
from boostviz.engine.rounding import SCORE_TIE
from boostviz.engine.rounds import Step, WeakLearner


class Leaf(NamedTuple):
    """Sums over one leaf's rows, under weights that sum to 1 over all rows."""

    plus: float  # W₊
    minus: float  # W₋
    response: float  # Σ w·z


class ConfidenceRated(Method):
    @abstractmethod
    def value(self, leaf: Leaf, rows: float) -> float:
        """What a leaf that holds some weight adds to the score, before the learning rate."""

    def step(self, learner: WeakLearner, focus: Focus, earlier: float) -> Step:
        weights, pulls, total, _ = learner.tally
        votes, values = [], []
        helps = False
        for (minus, plus), (down, up) in zip(weights, pulls, strict=True):
            leaf = Leaf(plus / total, minus / total, (up - down) / total)
            value = self.rate * self.value(leaf, focus.size) if plus + minus else 0.0
            values.append(value)
            votes.append(int(value > SCORE_TIE))
            helps |= abs(leaf.response) > focus.tolerance * self.largest_response
        _, wrong = learner.right_and_wrong(votes)
        # Later on, a learner with every sign right may still be too weak to turn the vote.
        perfect = wrong == 0 and earlier == 0
        return Step(votes, values, wrong / total, max(map(abs, values)), helps, perfect)
