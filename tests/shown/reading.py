"""Read displayed numbers and rules back, as a student would."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np

from tests.shown.cases import CATEGORIES
from tests.shown.textbook import Fork, Leaf


def reads(text, value):
    """Whether a text is the value: exactly if it is a fraction, else to its last digit."""
    text = text.replace("−", "-").replace(",", "")
    if text.endswith("%"):
        return abs(float(text[:-1]) - 100 * value) <= 0.05 + 1e-9
    if re.fullmatch(r"[+-]?\d+(/\d+)?", text) and not isinstance(value, Rounded):
        return abs(Fraction(text) - value) < 1e-11
    return abs(float(text) - value) <= rounding(text) + 1e-11


class Rounded(float):
    """A value that may be shown as a whole number without being one."""


def rounding(text):
    return 10.0 ** Decimal(text).as_tuple().exponent / 2


def holds(condition, X):
    """The rows for which a condition such as “x0 ≤ 2.5 or missing” is true."""
    match = re.fullmatch(r"x(\d+) (>|≤|is not|is) (\S+)( or missing)?", condition)
    assert match, f"Not a condition: {condition}"
    feature, relation, operand, or_missing = match.groups()
    column = X[:, int(feature)]
    gaps = np.isnan(column)
    if operand in ("missing", "present"):
        return gaps == (operand == "missing")
    if relation in (">", "≤"):
        passes = (column > float(operand.replace("−", "-"))) == (relation == ">")
    else:
        passes = (column == CATEGORIES.index(operand)) == (relation == "is")
    return np.where(gaps, bool(or_missing), passes)


def names_leaf(case, text, says):
    return text == case.vote_name(says) if case.book.discrete else reads(text, says)


def said_by(case, rule):
    """What a stump's rule says of each training row, as text."""
    X = case.data.X
    if match := re.fullmatch(r"(.+) (everywhere|on both sides of .+)", rule):
        return np.full(len(X), match[1])
    match = re.fullmatch(r"(.+) where (.+?)(?:, else (.+))?", rule)
    assert match, f"Not a rule: {rule}"
    if match[3]:
        return np.where(holds(match[2], X), match[1], match[3])
    (other,) = {case.vote_name(1), case.vote_name(-1)} - {match[1]}
    return np.where(holds(match[2], X), match[1], other)


def is_cut(case, condition, cut):
    """On the training rows, and on either side of the threshold itself."""
    near = np.tile(case.data.X[:1], (2, 1))
    if np.isfinite(cut.threshold) and not cut.category:
        near[:, cut.feature] = cut.threshold - 1e-4, cut.threshold + 1e-4
    X = np.vstack([case.data.X, near])
    return np.array_equal(holds(condition, X), cut.above(X))


def leaves(case, round):
    return round.tree.leaves(case.data.X, case.book.everyone)


def describes(case, rule, round):
    if match := re.fullmatch(r"(\d+) leaves, first cut (.+)", rule):
        return int(match[1]) == len(leaves(case, round)) and is_cut(case, match[2], round.tree.cut)
    if isinstance(round.tree, Fork):
        assert isinstance(round.tree.below, Leaf) and isinstance(round.tree.above, Leaf)
    return all(
        names_leaf(case, text, says) for text, says in zip(said_by(case, rule), round.says, strict=True)
    )
