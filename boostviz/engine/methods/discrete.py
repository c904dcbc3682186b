"""Discrete AdaBoost (Freund and Schapire, 1997): each learner says −1 or +1, and votes with one weight α."""

import math
from fractions import Fraction

from boostviz.engine.focus import Focus
from boostviz.engine.methods.exponential import Exponential, factor
from boostviz.engine.rounds import Step, WeakLearner

_PERFECT_ERROR = 1e-16  # stands in for an ε of 0, whose α would be infinite


class Discrete(Exponential):
    algorithm = "discrete"
    title = "Discrete AdaBoost"
    criteria = ("error", "gini")
    casts_votes = True
    has_half = True

    def alpha(self, odds: float) -> float:
        """α = ½ ln((1 − ε)/ε), from the odds (1 − ε)/ε."""
        return math.log(odds) / 2

    def values(self, votes: list[int], alpha: float) -> list[float]:
        """α·h(x)."""
        return [alpha if vote else -alpha for vote in votes]

    def step(self, learner: WeakLearner, focus: Focus, earlier: float) -> Step:
        right, wrong = learner.right_and_wrong(learner.votes)
        error = wrong / learner.tally.total
        perfect = wrong == 0 or (self.reverses and right == 0)
        if perfect:  # It outvotes all that came before it.
            alpha = math.copysign(self.rate * self.alpha(1 / _PERFECT_ERROR) + earlier, right - wrong)
        else:
            alpha = self.rate * self.alpha(right / wrong or _PERFECT_ERROR)
        chance = 1 - 1 / focus.classes
        edge = abs(chance - error) if self.reverses else chance - error
        helps = edge > focus.tolerance
        return Step(learner.votes, self.values(learner.votes, alpha), error, alpha, helps, perfect)

    def factors(self, alpha: float) -> tuple[float, float]:
        """What a round multiplies the missed rows' weights by, and the others', before it divides by Z."""
        gains = self.gains(Step([1], self.values([1], alpha), 0.0, alpha, True, False))
        return factor(gains[0]), factor(gains[1])

    def parts_of_z(self, error: float, alpha: float) -> tuple[float, float]:
        """What the missed rows weigh after a round, and the others, before it divides by their sum Z."""
        missed, others = self.factors(alpha)
        return error * missed, (1 - error) * others

    def exact_factors(self, error: Fraction) -> tuple[Fraction, Fraction] | None:
        """Under the new weights the learner is no better than chance: its error is exactly ½."""
        if self.rate != 1:
            return None
        if error in (0, 1):
            return Fraction(1), Fraction(1)
        chance = 1 - Fraction(1, self.sides)
        return chance / error, (1 - chance) / (1 - error)
