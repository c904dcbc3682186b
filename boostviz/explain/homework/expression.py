"""Read a number the way students write one: 3/14, 0,21, 21%, ½ ln(7/3). Nothing is run as Python."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from boostviz import limits
from boostviz.errors import InputError

_DEEPEST = 20
_LARGEST_EXPONENT = 300
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "log10": math.log10,
    "log2": math.log2,
    "log": math.log,
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
}
_CONSTANTS = {"infinity": math.inf, "inf": math.inf, "e": math.e}
_PRODUCTS = {"*": operator.mul, "/": operator.truediv}
_SUMS = {"+": operator.add, "-": operator.sub}
_SPELLINGS = {
    **dict.fromkeys("−–", "-"),
    **dict.fromkeys("×·⋅", "*"),
    **dict.fromkeys("÷⁄", "/"),
    **dict.fromkeys("[{", "("),
    **dict.fromkeys("]}", ")"),
    **{sign: f"({unicodedata.normalize('NFKC', sign).replace('⁄', '/')})" for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"},
    "√": "sqrt",
    "∞": "inf",
    "²": "^2",
    "³": "^3",
    "_": "",
}
_NUMERAL = re.compile(r"(?=[.,]?[0-9])[0-9]*(?:[.,]([0-9]*))?(?:e([+-]?[0-9]{1,3}))?(\s*%)?")
_TOKEN = re.compile("|".join([_NUMERAL.pattern, *_FUNCTIONS, *_CONSTANTS, r"\S"]))
# “ln 7/3” is ln(7/3), while “ln 4 / 2” and “ln4/2” halve the logarithm.
_BARE_FRACTION = re.compile(rf"({'|'.join(_FUNCTIONS)})\s+([0-9.,]+/[0-9.,]+)")


@dataclass(frozen=True)
class Number:
    value: float
    places: int | None  # the most decimals in it; None if it is exact, as a fraction is


def read_number(text: str) -> Number:
    """Of a chain such as “3/14 = 0.214”, the end counts."""
    limits.enforce(len(text), limits.ANSWER_LETTERS, "letters")
    last = re.split("[=≈]", text)[-1].translate(str.maketrans(_SPELLINGS))
    plain = unicodedata.normalize("NFKC", last).lower().replace("**", "^")
    parser = _Parser([match[0] for match in _TOKEN.finditer(_BARE_FRACTION.sub(r"\1(\2)", plain))])
    try:
        value = parser.whole()
    except ZeroDivisionError:
        raise InputError("This divides by zero.") from None
    except OverflowError:
        raise InputError("This number is too large.") from None
    except InputError:
        raise
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise InputError("This has no value. Is there a root or logarithm of a number that is not above 0?")
    return Number(value, max(parser.places, default=None))


class _Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens
        self._depth = 0
        self.places: list[int] = []

    @property
    def _next(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _take(self) -> str:
        if not self._tokens:
            raise InputError("This ends too early.")
        return self._tokens.pop(0)

    def whole(self) -> float:
        value = self._sum()
        if self._tokens:
            raise _unexpected(self._next)
        return value

    def _sum(self) -> float:
        value = self._product()
        while self._next in _SUMS:
            value = _SUMS[self._take()](value, self._product())
        return value

    def _product(self) -> float:
        value = self._power()
        while True:
            if self._next in _PRODUCTS:
                value = _PRODUCTS[self._take()](value, self._power())
            elif self._next in ("(", *_FUNCTIONS, *_CONSTANTS):
                value *= self._power()
            else:
                return value

    def _power(self) -> float:
        """All nesting passes through here."""
        self._depth += 1
        limits.enforce(self._depth, _DEEPEST, "levels of brackets")
        if self._next in _SUMS:
            value = _SUMS[self._take()](0.0, self._power())
        else:
            value = self._atom()
            if self._next == "^":
                self._take()
                exponent = self._power()
                if abs(exponent) > _LARGEST_EXPONENT:
                    raise InputError(f"An exponent can be {_LARGEST_EXPONENT} at most.")
                value = math.pow(value, exponent)
        self._depth -= 1
        return value

    def _atom(self) -> float:
        token = self._take()
        if token == "(":
            value = self._sum()
            if self._next != ")":
                raise _unexpected(self._next) if self._tokens else InputError("A bracket is not closed.")
            self._take()
            return value
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self._atom() if self._next == "(" else self._power())
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if numeral := _NUMERAL.fullmatch(token):
            return self._numeral(numeral)
        raise _unexpected(token)

    def _numeral(self, numeral: re.Match[str]) -> float:
        decimals, exponent, percent = numeral.groups()
        shift = 2 if percent else 0
        value = float(numeral[0].rstrip("%").replace(",", ".")) / 10**shift
        if math.isinf(value):
            raise OverflowError
        places = len(decimals or "") - int(exponent or 0) + shift
        if places > 0:
            self.places.append(places)
        return value


def _unexpected(token: str) -> InputError:
    return InputError(f"“{token}” makes no sense here. Write a number such as 3/14, 0.214 or ½ ln(7/3).")
