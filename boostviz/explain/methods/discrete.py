"""Discrete AdaBoost in words."""

from boostviz.engine.methods.discrete import Discrete
from boostviz.explain.exact import exact_round
from boostviz.explain.formula import Formula, Over, Told, stacked
from boostviz.explain.methods.voice import Voice
from boostviz.explain.notation import Notation
from boostviz.explain.wording import number, percent

ODDS = Over("1 − ε", "ε", bracketed=True)


class DiscreteVoice(Voice):
    method = Discrete
    letter = "h"

    def weight(self) -> float:
        return self.frame.scale * self.learner.alpha

    def says(self, leaf: int, notation: Notation) -> str:
        return "+1" if self.learner.vote(leaf) else "−1"

    def alpha(self) -> Formula:
        """Up to its value."""
        error, exact = self.learner.error, exact_round(self.frame)
        if exact:
            odds = stacked((1 - exact.error) / exact.error, bracketed=True)
        else:
            odds = Over(number(1 - error), number(error), bracketed=True)
        log = f"{self.rate}½ ln " if self.frame.view.half_alpha else f"{self.rate}ln "
        return f"α = {log}", ODDS, f" = {log}", odds

    def factor(self) -> str:
        return "exp(−α y h(x))" if self.frame.view.half_alpha else "exp(−½ α y h(x))"

    def vote(self) -> Told:
        noun, alpha = self.frame.noun, number(self.frame.scale * self.learner.alpha, 4)
        if self.learner.alpha < 0:
            sentence = f"This {noun} is worse than chance, so its vote counts against what it says."
        else:
            sentence = f"The {noun} joins the vote. The smaller its error, the more it counts."
        if self.learner.error in (0, 1):
            return Told(sentence, ((f"α would be infinite; it is held at {alpha}",),))
        return Told(sentence, ((*self.alpha(), f" = {alpha}"),))

    def reweight(self) -> Told:
        frame, learner, method = self.frame, self.learner, self.frame.method
        assert isinstance(method, Discrete)
        if learner.error in (0, 1):
            return Told(f"All {frame.thing}s fare alike, so their weights stay as they are.")
        factors = [factor / learner.z for factor in method.factors(learner.alpha)]
        exact = exact_round(frame)
        missed, others = map(stacked, exact.factors) if exact else map(number, factors)
        share = percent(min(learner.error * factors[0], 1))
        return Told(
            f"The missed {frame.thing}s are scaled until they hold {share} of the weight.",
            (self.update(self.factor()), ("missed × ", missed, ",  others × ", others)),
        )
