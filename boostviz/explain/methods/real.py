"""Real AdaBoost in words."""

from boostviz.engine.methods.real import Real
from boostviz.explain.formula import Over
from boostviz.explain.methods.voice import Voice


class RealVoice(Voice):
    method = Real
    leaf_sentence = "Each leaf adds half the log-odds of the weight in it to the score."
    leaf_formula = "½ ln ", Over("W₊ + s", "W₋ + s", bracketed=True)
