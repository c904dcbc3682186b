"""SAMME in words."""

from boostviz.engine.methods.samme import Samme
from boostviz.explain.formula import Formula
from boostviz.explain.methods.discrete import ODDS, DiscreteVoice
from boostviz.explain.notation import Notation


class SammeVoice(DiscreteVoice):
    method = Samme

    def counted(self, name: str) -> str:
        return f"[{name} = k]"

    def says(self, leaf: int, notation: Notation) -> str:
        return notation.words(self.frame.class_name(self.learner.vote(leaf)))

    def alpha(self) -> Formula:
        others = self.frame.method.classes - 1
        if self.rate:
            return f"α = {self.rate}(ln ", ODDS, f" + ln {others})"
        return "α = ln ", ODDS, f" + ln {others}"

    def factor(self) -> str:
        return "exp(α) if missed"
