"""Check one displayed formula against the textbook's round."""

import re

import numpy as np

from tests.shown.expressions import comes_to, evaluate
from tests.shown.reading import leaves, reads
from tests.shown.textbook import logit_responses


def _symbols(case, round):
    symbols = {
        "y": round.y,
        "w": round.before,
        "ε": round.error,
        "missed weight": round.error,
        "missed": round.missed,
        "Z": round.Z,
        "F": case.scale * round.F,
    }
    if case.book.discrete:
        return symbols | {"α": case.scale * round.alpha, "h(x)": round.says}
    return symbols | {"f(x)": round.says}


def _chain(text, symbols, expected):
    """Every side of a = b = c."""
    for side in text.split(" = "):
        assert comes_to(side, symbols, expected), f"“{side}” is not {expected}"


def _error(case, round, text):
    _chain(text, _symbols(case, round), round.error)


def _alpha(case, round, text):
    assert "ε" in text
    _chain(text, _symbols(case, round), case.scale * round.alpha)


def _held_alpha(case, round, text):
    assert round.error == 0 and reads(text, case.scale * round.alpha)


def _leaf_values(case, round, expression, span):
    found = leaves(case, round)
    values = np.array([leaf.says for leaf, _ in found])
    w = np.array([round.before * rows for _, rows in found])
    symbols = {
        "w": w,
        "z": round.z,
        "W₊": w @ (round.y > 0),
        "W₋": w @ (round.y < 0),
        "s": 0.5 / len(round.y),
    }
    assert comes_to(expression, symbols, values)
    ends = span.split(" or " if len(values) == 2 else " to ")
    assert reads(ends[0], values.min()) and reads(ends[-1], values.max())


def _update(case, round, expression, z):
    assert comes_to(expression, _symbols(case, round), round.after)
    assert reads(z, round.Z)


def _factors(case, round, missed, others):
    factors = round.after / round.before
    assert comes_to(missed, {}, factors[round.missed]) and comes_to(others, {}, factors[~round.missed])


def _logit_weights(case, round, weight, probability):
    p = 1 / (1 + np.exp(-2 * round.F))
    assert comes_to(probability, _symbols(case, round), p)
    w = evaluate(weight, {"p": p})
    np.testing.assert_allclose(w / w.sum(), round.after)


def _logit_responses(case, round, expression, limit):
    z = evaluate(expression, {"y": round.y, "p(y)": 1 / (1 + np.exp(-2 * round.y * round.F))})
    np.testing.assert_allclose(np.clip(z, -float(limit), float(limit)), logit_responses(round.y, round.F))
    assert float(limit) == logit_responses(np.ones(1), np.array([-5.0]))[0]


def _goal(case, round, expression, scope):
    """The expression is the loss of every candidate for the first cut."""
    y, z, w = round.y, round.z, round.before
    for cut, sign, loss in list(case.book.candidates(y, z, w, case.book.everyone))[::7]:
        above = cut.above(case.data.X)
        sides = [side for side in (above, ~above) if side.any()]
        masses = np.array([[w[side & (y == k)].sum() for k in np.unique(y)] for side in sides])
        if scope == "the missed points":
            votes = (
                np.unique(y)[masses.argmax(axis=1)] @ sides if sign is None else np.where(above, sign, -sign)
            )
            symbols = {"w": w[votes != y]}
        elif scope == "both sides":
            symbols = {"W": masses.sum(axis=1), "p": masses / masses.sum(axis=1, keepdims=True)}
        else:
            fitted = sum(side * np.average(z[side], weights=w[side]) for side in sides)
            symbols = {"w": w, "y": y, "z": z, "f(x)": fitted}
        assert comes_to(expression, symbols, loss), f"“{expression}” is not the loss of {cut}"


_FORMULAS = [
    ("error", r"(ε = .+)", _error),
    ("vote", r"(α = .+)", _alpha),
    ("vote", r"α would be infinite; it is held at (\S+)", _held_alpha),
    ("vote", r"f = (.+) = (.+)", _leaf_values),
    ("weights", r"w ← (.+),  Z = (\S+)", _update),
    ("factors", r"missed × (\S+),  others × (\S+)", _factors),
    ("weights", r"w = (.+),  p = (.+)", _logit_weights),
    ("responses", r"z = (.+), held within ±(\S+)", _logit_responses),
    ("goal", r"least (?:ε = )?(.+?)(?: over (the missed points|both sides))?", _goal),
]


def checked_formula(case, round, text):
    """What the formula is about, once it is found to be true."""
    for topic, pattern, check in _FORMULAS:
        if match := re.fullmatch(pattern, text):
            check(case, round, *match.groups())
            return topic
    raise AssertionError(f"No check for the formula “{text}”")
