"""How a round is told. What stands here is true of any method; each method's own voice says more."""

from dataclasses import dataclass
from typing import ClassVar

from boostviz.engine.learners.learner import Learner
from boostviz.engine.methods import Method
from boostviz.explain.formula import Formula, Over, Told
from boostviz.explain.frame import Frame
from boostviz.explain.notation import Notation
from boostviz.explain.wording import in_decimals, number, signed


@dataclass(frozen=True)
class Voice:
    frame: Frame
    learner: Learner

    method: ClassVar[type[Method]] = Method  # type: ignore[type-abstract]
    leaf_sentence: ClassVar[str] = "Each leaf adds its value to the score."
    leaf_formula: ClassVar[Formula] = ()  # of that value, before the learning rate
    letter: ClassVar[str] = "f"  # of a learner in the written vote

    @property
    def rate(self) -> str:
        """As a factor at the start of a formula."""
        return "" if self.frame.method.rate == 1 else f"{self.frame.method.rate:g} · "

    def weight(self) -> float | None:
        """The learner's factor in the written vote; None if its leaves' values are added as they are."""
        return None

    def counted(self, name: str) -> str:
        """What that factor multiplies, given the learner's name."""
        return name

    def says(self, leaf: int, notation: Notation) -> str:
        value = self.frame.scale * self.learner.value(leaf)
        return ("−" if value < 0 else "+") + in_decimals(abs(value))

    def goal(self) -> tuple[str, Formula]:
        """What the search makes least."""
        if self.frame.document.settings.split_by == "error":
            return "weighted error", ("least ε = Σ w over the missed points",)
        return "weighted Gini impurity", ("least Σ W (1 − Σ p²) over both sides",)

    def vote(self) -> Told:
        values = sorted(self.learner.value(leaf) for leaf in self.learner.leaves)
        if len(values) == 1:
            found = signed(values[0])
        elif len(values) == 2:
            found = f"{signed(values[0])} or {signed(values[1])}"
        else:
            found = f"{signed(values[0])} to {signed(values[-1])}"
        if not self.leaf_formula:
            return Told(self.leaf_sentence, ((f"f = {found}",),))
        formula = f"f = {self.rate}", *self.leaf_formula, f" = {found}"
        if self.rate:
            return Told(
                f"{self.leaf_sentence} The rate scales that by {self.frame.method.rate:g}.", (formula,)
            )
        return Told(self.leaf_sentence, (formula,))

    def reweight(self) -> Told:
        if not self.frame.method.has_z:
            return Told(f"The {self.frame.thing}s get their new weights from their new scores.")
        if self.learner.error:
            sentence = f"Weight moves to the {self.frame.thing}s that this {self.frame.noun} got wrong."
        else:
            sentence = f"This {self.frame.noun} misses nothing, so weight moves only to its less sure leaves."
        return Told(sentence, (self.update("exp(−y f(x))"),))

    def update(self, factor: str) -> Formula:
        return "w ← ", Over(f"w · {factor}", "Z"), f",  Z = {number(self.learner.z, 4)}"
