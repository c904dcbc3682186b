"""A formula as pieces of text and stacked fractions, ready to be typeset."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple


@dataclass(frozen=True)
class Over:
    """A stacked fraction."""

    top: str
    bottom: str
    bracketed: bool = False  # when written on one line, as after “ln”


Formula = tuple[str | Over, ...]


class Told(NamedTuple):
    sentence: str
    formulas: tuple[Formula, ...] = ()


def stacked(value: Fraction, bracketed: bool = False) -> str | Over:
    if value.denominator == 1:
        return str(value)
    return Over(str(value.numerator), str(value.denominator), bracketed)


def formula_text(formula: Formula) -> str:
    return "".join(part if isinstance(part, str) else _on_one_line(part) for part in formula)


def _on_one_line(fraction: Over) -> str:
    ratio = "/".join(f"({side})" if " " in side else side for side in (fraction.top, fraction.bottom))
    return f"({ratio})" if fraction.bracketed else ratio
