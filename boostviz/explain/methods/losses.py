"""Each loss of gradient boosting in words: its start, its residuals and its leaves."""

from typing import ClassVar, NamedTuple

import numpy as np

from boostviz.explain.amounts import Unit, amount
from boostviz.explain.fit import Standing, Sums
from boostviz.explain.formula import Formula, Over


class Leaf(NamedTuple):
    standing: Standing
    rows: np.ndarray  # a mask
    sums: Sums
    value: float  # before the learning rate


class LossWords:
    """Squared loss. `w` is “w ” where rows have starting weights, and else empty."""

    start: ClassVar[str] = "mean"  # what F₀ is, of the labels
    leaf_sentence: ClassVar[str] = "Each leaf takes the mean of its residuals."
    residual_sentence: ClassVar[str] = "What is still missed is the next {noun}'s target."

    def residual(self, standing: Standing, unit: Unit) -> Formula:
        return ("r = y − F",)

    def leaf(self, leaf: Leaf, w: str, unit: Unit) -> Formula:
        """Up to its value."""
        return (
            Over(f"Σ {w}r", "Σ w" if w else "n"),
            " = ",
            Over(unit.text(leaf.sums.residual), count(leaf.sums.weight)),
        )


def count(weight: float) -> str:
    """Rows, or their starting weight."""
    return f"{weight:,.0f}" if weight.is_integer() and weight < 1e12 else amount(weight)


class AbsoluteWords(LossWords):
    start = "median"
    leaf_sentence = "Each leaf takes the median of its y − F; of two in the middle, the lower."
    residual_sentence = "The next {noun} sees only the sign of each miss, so an outlier pulls no harder."

    def residual(self, standing: Standing, unit: Unit) -> Formula:
        return ("r = sign(y − F)",)

    def leaf(self, leaf: Leaf, w: str, unit: Unit) -> Formula:
        return ("median of y − F",)


class HuberWords(AbsoluteWords):
    leaf_sentence = "Each leaf takes the median of its y − F, plus their mean offset from it, held within ±δ."
    residual_sentence = "The next {noun} sees each miss held within ±δ, which covers 90% of them."

    def residual(self, standing: Standing, unit: Unit) -> Formula:
        return (f"r = y − F, held within ±δ,  δ = {unit.text(standing.delta)}",)

    def leaf(self, leaf: Leaf, w: str, unit: Unit) -> Formula:
        median = leaf.standing.median(leaf.rows)
        offset = leaf.value - median
        return (
            f"median + offset = {unit.text(median)} {'−' if offset < 0 else '+'} {unit.text(abs(offset))}",
        )


class LogisticWords(LossWords):
    start = "the log-odds"
    leaf_sentence = "Each leaf takes one Newton step: its residuals over their curvature."
    residual_sentence = (
        "The next {noun} fits the new residuals, which are largest where the score is most wrong."
    )
    curvature: ClassVar[str] = "|r| (1 − |r|)"
    loss: ClassVar[str] = "ln(1 + exp(−y F))"
    log: ClassVar[str] = "ln "

    def residual(self, standing: Standing, unit: Unit) -> Formula:
        return "r = ", Over("y", "1 + exp(y F)"), ",  y = ±1"

    def leaf(self, leaf: Leaf, w: str, unit: Unit) -> Formula:
        step = Over(f"Σ {w}r", f"Σ {w}{self.curvature}")
        return step, " = ", Over(unit.text(leaf.sums.residual), amount(leaf.sums.curvature))


class ExponentialWords(LogisticWords):
    start = "half the log-odds"
    residual_sentence = (
        "The next {noun} fits the new residuals, whose sizes are AdaBoost's weights, unscaled."
    )
    curvature = "|r|"
    loss = "exp(−y F)"
    log = "½ ln "

    def residual(self, standing: Standing, unit: Unit) -> Formula:
        return ("r = y exp(−y F),  y = ±1",)


LOSS_WORDS = {
    "squared": LossWords(),
    "absolute": AbsoluteWords(),
    "huber": HuberWords(),
    "logistic": LogisticWords(),
    "exponential": ExponentialWords(),
}
