"""Why this α: what Z and the learner's next error would be with any other, and a frame that tries one."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from boostviz.document.view import LARGEST_TRIED_ALPHA, REWEIGHT
from boostviz.engine.methods.discrete import Discrete
from boostviz.engine.what_if import with_alpha
from boostviz.explain.formula import Formula, Over, Told
from boostviz.explain.frame import Frame
from boostviz.explain.wording import number, percent

_FRACTIONS = {Fraction(1, 2): "½", Fraction(2, 3): "⅔", Fraction(3, 4): "¾"}


@dataclass(frozen=True)
class AlphaChoice:
    """The choice of one learner's α. Every α here is the engine's, before `Frame.scale`."""

    method: Discrete
    error: float  # ε
    trained: float
    shown: float  # the one being tried, or else the trained one

    @property
    def chance(self) -> Fraction:
        """The error of a guess."""
        return 1 - Fraction(1, self.method.sides)

    @property
    def chance_text(self) -> str:
        return _FRACTIONS.get(self.chance, str(self.chance))

    @property
    def cost_name(self) -> str:
        return f"Z·exp(−{self.chance_text} α)" if self.method.joint else "Z"

    @property
    def best(self) -> float | None:
        """A learner that is always right, or always wrong, has none."""
        return self.method.alpha((1 - self.error) / self.error) if 0 < self.error < 1 else None

    @property
    def marks(self) -> list[float]:
        """Those that the handle snaps to."""
        return [alpha for alpha in (self.best, self.trained) if alpha is not None]

    def cost(self, alpha: float) -> float:
        """What the round multiplies the exponential loss by.

        That is Z, except under SAMME. Its Z only rises, since it leaves out a factor that all rows share.
        """
        z = sum(self.method.parts_of_z(self.error, alpha))
        return z * math.exp(-self.chance * alpha) if self.method.joint else z

    def new_error(self, alpha: float) -> float:
        """The same learner's, under the weights that this α leaves."""
        missed, others = self.method.parts_of_z(self.error, alpha)
        return missed / (missed + others)

    @property
    def span(self) -> tuple[float, float]:
        """The α worth trying: from 0 to as far beyond the best, and a little more."""
        ends = 0.0, 2 * (self.best or 0.0), self.trained
        room = min(max(0.2 * (max(ends) - min(ends)), 0.1), 0.5)
        low = min(min(ends) - room, self.shown)
        high = max(max(ends) + room, self.shown)
        return max(low, -LARGEST_TRIED_ALPHA), min(high, LARGEST_TRIED_ALPHA)


def has_one_alpha(frame: Frame) -> bool:
    return isinstance(frame.method, Discrete)


def alpha_choice(frame: Frame) -> AlphaChoice | None:
    trained = frame.as_trained().learner
    if not isinstance(frame.method, Discrete) or frame.learner is None or trained is None:
        return None
    return AlphaChoice(frame.method, trained.error, trained.alpha, frame.learner.alpha)


def with_tried_alpha(frame: Frame) -> Frame:
    """The frame under the α that its view asks for. Its run has that α, so all views follow."""
    tried = frame.view.tried_alpha
    if not (tried and frame.run and frame.learner and has_one_alpha(frame)):
        return frame
    if (tried.round, tried.booster, REWEIGHT) != (frame.round, frame.booster, frame.phase):
        return frame
    if math.isclose(tried.alpha, frame.learner.alpha):  # Its exact fractions still hold.
        return replace(frame, untried=frame)
    run = with_alpha(frame.run, tried.round, tried.booster, tried.alpha)
    return replace(frame, run=run, view=replace(frame.view, future=False), untried=frame)


def tell_tried_alpha(frame: Frame) -> Told:
    choice = alpha_choice(frame)
    assert choice
    return Told(_sentence(frame, choice), _formulas(frame, choice))


def _sentence(frame: Frame, choice: AlphaChoice) -> str:
    opening = f"With α = {number(frame.scale * choice.shown, 4)}"
    error = f"under the new weights this {frame.noun}'s error is"
    if choice.best is None:
        return f"{opening} all {frame.thing}s still fare alike. {choice.cost_name} has no minimum."
    if math.isclose(choice.shown, choice.best):
        return f"{opening}, {choice.cost_name} is least, and {error} exactly {choice.chance_text}."
    lower = "larger" if choice.shown < choice.best else "smaller"
    share = percent(choice.new_error(choice.shown))
    return f"{opening}, {error} {share}. A {lower} α would lower {choice.cost_name}."


def _formulas(frame: Frame, choice: AlphaChoice) -> tuple[Formula, ...]:
    parts = choice.method.parts_of_z(choice.error, choice.shown)
    missed, z = number(parts[0], 4), number(sum(parts), 4)
    exponent = "α" if frame.scale == 1 else "α/2"
    others = "(1 − ε)" if choice.method.joint else f"(1 − ε) exp(−{exponent})"
    new_error = number(choice.new_error(choice.shown), 4)
    return (
        (f"Z = ε exp({exponent}) + {others} = {z}",),
        ("new ε = ", Over(f"ε exp({exponent})", "Z"), " = ", Over(missed, z), f" = {new_error}"),
    )
