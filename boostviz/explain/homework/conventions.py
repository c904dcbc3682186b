"""The ways in which courses differ. None of them is a mistake."""

import math
from dataclasses import dataclass
from enum import Enum

import numpy as np


class Convention(Enum):
    TIE = "You broke a tie in another way, which is just as good."
    OWN_DRAW = "Your learner comes from another draw of the rows."
    NO_HALF = "You write α without the ½."
    HALF = "You write α with a ½."
    BETA = "You write β = ε/(1 − ε) in place of α."
    LOG_2 = "You take logarithms to base 2."
    LOG_10 = "You take logarithms to base 10."
    UNNORMALISED = "Your weights are not normalised, so each ε has to be divided by their sum."
    ERROR_OVER_N = "You divide ε by the number of points, as Tan, Steinbach and Kumar do."


_BASES = {math.e: (), 2.0: (Convention.LOG_2,), 10.0: (Convention.LOG_10,)}


@dataclass(frozen=True)
class Logarithm:
    """A way to write a learner's vote.

    Every way stands for the same gap: ln of how much more a round multiplies a miss by than a hit.
    """

    half: bool
    base: float = math.e

    def written(self, gap: float) -> float:
        return gap / math.log(self.base) / (2 if self.half else 1)

    def gaps(self, written: float) -> list[float]:
        """Some courses change the base of the logarithm and still reweight by powers of e."""
        in_base = written * (2 if self.half else 1)
        return [in_base * math.log(base) for base in dict.fromkeys((self.base, math.e))]

    def conventions(self, usual_half: bool) -> tuple[Convention, ...]:
        if self.half == usual_half:
            return _BASES[self.base]
        return (Convention.HALF if self.half else Convention.NO_HALF, *_BASES[self.base])


@dataclass(frozen=True)
class Beta:
    """Freund and Schapire's factor for the rows that a learner gets right."""

    def written(self, gap: float) -> float:
        return float(np.exp(-gap))

    def gaps(self, written: float) -> list[float]:
        return [-float(np.log(written))]

    def conventions(self, usual_half: bool) -> tuple[Convention, ...]:
        return (Convention.BETA,)


VoteForm = Logarithm | Beta


def vote_forms(usual_half: bool) -> list[VoteForm]:
    """The usual one first."""
    return [*(Logarithm(half, base) for base in _BASES for half in (usual_half, not usual_half)), Beta()]


@dataclass(frozen=True)
class Course:
    """The conventions that must hold in every round alike."""

    vote: VoteForm
    error_over_n: bool

    def conventions(self, usual_half: bool) -> tuple[Convention, ...]:
        of_vote = self.vote.conventions(usual_half)
        return (Convention.ERROR_OVER_N, *of_vote) if self.error_over_n else of_vote
