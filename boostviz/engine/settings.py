"""What to train, and which combinations make sense."""

from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

from boostviz import limits
from boostviz.engine.thresholds import parse_thresholds
from boostviz.errors import InputError

ALGORITHMS = {
    "discrete": "Discrete AdaBoost",
    "real": "Real AdaBoost",
    "gentle": "Gentle AdaBoost",
    "logit": "LogitBoost",
}
MAX_DEPTH = 4


@dataclass(frozen=True)
class Settings:
    rounds: int = 50
    thresholds: str = "midpoints"
    stop_at_zero: bool = False
    algorithm: str = "discrete"
    criterion: str | None = None
    depth: int = 1
    learning_rate: float = 1.0
    multiclass: str = "ovr"
    trim: float = 0.0

    def __post_init__(self) -> None:
        for name, top in (("rounds", limits.ROUNDS), ("depth", MAX_DEPTH)):
            value = getattr(self, name)
            if not isinstance(value, Integral) or not 1 <= int(value) <= top:
                raise InputError(f"The {name} must be a whole number from 1 to {top:,}, not {value}.")
        if not isinstance(self.learning_rate, Real) or not 0 < self.learning_rate <= 1:
            raise InputError(f"The learning rate must be above 0 and at most 1, not {self.learning_rate}.")
        if not isinstance(self.trim, Real) or not 0 <= self.trim < 1:
            raise InputError(f"The trim must be at least 0 and below 1, not {self.trim}.")
        _one_of("algorithm", self.algorithm, tuple(ALGORITHMS))
        _one_of("criterion", self.criterion or "error", ("error", "gini"))
        _one_of("multiclass scheme", self.multiclass, ("ovr", "samme"))
        parse_thresholds(str(self.thresholds))
        if not self.discrete and self.multiclass == "samme":
            raise InputError(f"SAMME needs class votes, which {self.title} does not cast. Use ovr.")
        if not self.discrete and self.criterion == "error":
            raise InputError(
                f"{self.title} fits real values, so counting errors cannot choose its cuts. "
                "It uses weighted least squares (gini)."
            )

    @property
    def discrete(self) -> bool:
        return self.algorithm == "discrete"

    @property
    def title(self) -> str:
        return ALGORITHMS[self.algorithm]

    @property
    def split_by(self) -> str:
        """The criterion in force: unless one is named, error for discrete stumps and Gini otherwise."""
        return self.criterion or ("error" if self.discrete and self.depth == 1 else "gini")

    def changed(self, **changes: Any) -> "Settings":
        """These settings with `changes`, dropping old choices that a new algorithm rules out."""
        if changes.get("algorithm", "discrete") != "discrete":
            changes = {"criterion": None, "multiclass": "ovr"} | changes
        return replace(self, **changes)


def _one_of(name: str, value: object, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise InputError(f"Unknown {name} “{value}”. Choose from {', '.join(allowed)}.")
