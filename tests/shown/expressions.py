"""Evaluate mathematics as it is displayed. Whatever it does not understand is an error."""

import itertools
import re

import numpy as np

from tests.shown.reading import rounding

_TOKEN = re.compile(r"\d+(?:\.\d+)?(?:e-?\d+)?|missed weight|if missed|ln|exp|[hf]\(x\)|p\(y\)|W[₊₋]|\S")
_ROUNDED = re.compile(r"\d+\.\d{3,}(?:e-?\d+)?|[\d.]+e-?\d+")
_FUNCTIONS = {"ln": np.log, "exp": np.exp}


class _Reader:
    """Neighbours multiply, and Σ sums the rest of its product over the last axis."""

    def __init__(self, text, symbols):
        self.tokens = _TOKEN.findall(text)
        self.symbols = symbols

    def take(self, token):
        found = self.tokens[:1] == [token]
        if found:
            self.tokens.pop(0)
        return found

    def sum(self):
        value = 0 if self.tokens[0] in "+−" else self.product()
        while True:
            if self.take("+"):
                value = value + self.product()
            elif self.take("−"):
                value = value - self.product()
            else:
                return value

    def product(self):
        value = self.factor()
        while self.tokens and self.tokens[0] not in "+−)":
            if self.take("/"):
                value = value / self.factor()
            else:
                self.take("·")
                value = value * self.factor()
        return value

    def factor(self):
        value = self.atom()
        if self.take("²"):
            return value**2
        if self.take("if missed"):
            return np.where(self.symbols["missed"], value, 1)
        return value

    def atom(self):
        token = self.tokens.pop(0)
        if token == "(":
            value = self.sum()
            assert self.take(")")
            return value
        if token == "Σ":
            return np.sum(self.product(), axis=-1)
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self.atom())
        if token == "½":
            return 0.5
        return float(token) if token[0].isdigit() else self.symbols[token]


def evaluate(text, symbols):
    reader = _Reader(text, symbols)
    value = reader.sum()
    assert not reader.tokens, f"Left over in “{text}”: {reader.tokens}"
    return value


def comes_to(text, symbols, expected):
    """Whether an expression has the value, give or take the rounding of the decimals in it."""
    ends = [(float(each) - rounding(each), float(each) + rounding(each)) for each in _ROUNDED.findall(text)]
    template = _ROUNDED.sub("({:.30f})", text)
    values = [
        evaluate(template.format(*corner).replace("-", "−"), symbols) for corner in itertools.product(*ends)
    ]
    low, high = np.min(values, axis=0), np.max(values, axis=0)
    return bool(np.all((low - 1e-10 <= expected) & (expected <= high + 1e-10)))
