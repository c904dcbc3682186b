"""Gentle AdaBoost (Friedman, Hastie and Tibshirani, 2000): a Newton step on the exponential loss."""

from boostviz.engine.methods.exponential import Exponential
from boostviz.engine.methods.rated import ConfidenceRated, Leaf


class Gentle(Exponential, ConfidenceRated):
    algorithm = "gentle"
    title = "Gentle AdaBoost"

    def value(self, leaf: Leaf, rows: float) -> float:
        return (leaf.plus - leaf.minus) / (leaf.plus + leaf.minus)
