"""Gentle AdaBoost in words."""

from boostviz.engine.methods.gentle import Gentle
from boostviz.explain.formula import Formula, Over
from boostviz.explain.methods.voice import Voice


class GentleVoice(Voice):
    method = Gentle
    leaf_sentence = "Each leaf adds the weighted mean of its labels to the score."
    leaf_formula = (Over("W₊ − W₋", "W₊ + W₋"),)

    def goal(self) -> tuple[str, Formula]:
        return "weighted squared error", ("least Σ w (y − f(x))²",)
