import math
import random
from contextlib import suppress

import pytest

from boostviz.document import catalogue
from boostviz.errors import InputError
from boostviz.explain.homework.expression import read_number
from boostviz.explain.homework.typed_stump import StumpReader


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (
            0.25,
            [
                "1/4",
                "0,25",
                ".25",
                "25 %",
                "¼",
                "2.5e-1",
                "2^-2",
                "2**-2",
                "1/√16",
                "ε = 2/8 ≈ 0.25",
                "1−3÷4",
            ],
        ),
        (
            math.log(2),
            ["ln(4)/2", "1/2 ln 4", "½ln4", "ln4/2", "ln 4 / 2", "0.5·LN(0.8/0.2)", "ln 6/3", "log 2"],
        ),
        (3, ["log2(8)", "log₂ 8", "log_10 1000", "exp(ln 3)", "e^(ln 3)", "sqrt(9)", "(1+2)(4-3)", "7-2²"]),
        (-4, ["-2^2", "2*-2"]),
        (512, ["2^3^2"]),
    ],
)
def test_numbers(value, texts):
    assert [read_number(text).value for text in texts] == pytest.approx([value] * len(texts))


def test_decimals_tell_their_rounding():
    assert [read_number(text).places for text in ("3/14", "0.210", "21.4%", "2.7e-4")] == [None, 3, 3, 5]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("__import__('os')", "makes no sense"),
        ("1 1/2", "makes no sense"),
        ("9^9^9", "exponent"),
        ("exp(9999)", "too large"),
        ("(" * 50 + "1" + ")" * 50, "levels"),
        ("-" * 150 + "1", "levels"),
        ("1+" * 200 + "1", "letters"),
        ("1/0", "zero"),
        ("ln(-1)", "no value"),
        ("(-8)^0.5", "no value"),
        ("(1", "not closed"),
        ("1+", "ends too early"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(InputError, match=reason):
        read_number(text)


def test_gibberish_is_read_or_refused():
    dice = random.Random(0)
    reader = StumpReader(catalogue.built_in("ten-line").dataset)
    pieces = [*"0123456789+-*/^().,% ex<>=½√∞٣", "ln", "exp", "if "]
    for _ in range(2000):
        text = "".join(dice.choices(pieces, k=dice.randint(1, 8)))
        with suppress(InputError):
            assert not math.isnan(read_number(text).value)
        with suppress(InputError):
            assert len(reader.read(text).splits[0]) == 10


@pytest.mark.parametrize(
    ("name", "holds", "classes", "texts"),
    [
        ("ten-line", "1110000000", (), ["x < 2.5", "X<3", "x ≤ 2", "x<=2,5", "2.5 > x", "h1(x) = x < 5/2"]),
        ("ten-line", "1110000000", (1,), ["x ≤ 2.5 → +1", "+ if x<2.5", "x<2.5: +", "x<2.5 -> 1"]),
        ("ten-line", "0001111111", (0, 1), ["−1 if x > 2.5, else +1", "x>2.5 ? -1 : 1"]),
        (
            "ten-line",
            "1110000000",
            (1, 0),
            ["sign(2.5-x)", "h(x) = sign(3 − x)", "-sgn(x-2.5)", "sign(-x+3)"],
        ),
        ("ten-line", "0111111111", (1, 0), ["sign(x)", "h_1(x, y) = sign(x - 1/2)", "sign(-0.5 + x)"]),
        ("ten-line", "0001111111", (), ["2.5", "x = 2.5"]),
        ("five-points", "01001", (1,), ["+ if x1>1.3", "+1 where x₁ > 1.65", "x_1 >= 2 => +"]),
        ("five-points", "11111", (1,), ["+1 everywhere", "always +", "+1"]),
        ("heart", "11100000", (1,), ["Yes if weight > 176", "Patient Weight > 176 → yes"]),
        ("heart", "10110011", (1,), ["Chest Pain = Yes → Yes", "yes where chest pain is not No"]),
    ],
)
def test_stumps(name, holds, classes, texts):
    reader = StumpReader(catalogue.built_in(name).dataset)
    for text in texts:
        stump = reader.read(text)
        assert ("".join(map(str, stump.splits[0].astype(int))), stump.classes) == (holds, classes), text


@pytest.mark.parametrize(
    "text", ["z < 2", "x <", "x < 2 or x > 5", "maybe if x < 2", "sign(2 x)", "sign(x 2)", "sign(1-x-2)"]
)
def test_a_stump_that_cannot_be_read_gets_an_example(text):
    with pytest.raises(InputError, match="such as"):
        StumpReader(catalogue.built_in("ten-line").dataset).read(text)
