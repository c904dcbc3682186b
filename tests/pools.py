"""MIT 6.034's pools, and the rounds that must come out."""

from fractions import Fraction
from typing import NamedTuple

FIVE = "classifier,A,B,C,D,E\nx<2,,x,,,x\nx<4,,x,x,,x\nx<6,,,x,,\nx>2,x,,x,x,\nx>4,x,,,x,\nx>6,x,x,,x,x\n"
SEVEN = "classifier,A,B,C,D,E,F,G\nh1,x,x,x,,,,\nh2,x,x,,x,,,\nh3,x,x,,,x,,\n"
FIVE_WEIGHTS = ["1/4", "3/20", "1/5", "1/4", "3/20"]


class Solved(NamedTuple):
    built_in: str
    text: str
    pick: str
    names: list[str]
    errors: list[str]
    alphas: list[float]
    stopped: str

    @property
    def decimal_errors(self):
        return [float(Fraction(error)) for error in self.errors]


SOLVED = [
    Solved(
        "pool-five",
        FIVE,
        "least",
        ["x<6", "x<2", "x>4"],
        ["1/5", "1/4", "1/6"],
        [0.693147, 0.549306, 0.804719],
        "training error zero",
    ),
    Solved(
        "pool-five",
        FIVE,
        "furthest",
        ["x<6", "x<2", "x<4"],
        ["1/5", "1/4", "5/6"],
        [0.693147, 0.549306, -0.804719],
        "training error zero",
    ),
    Solved(
        "pool-seven",
        SEVEN,
        "least",
        ["h1", "h2", "h3"],
        ["3/7", "11/24", "137/286"],
        [0.143841, 0.083527, 0.041983],
        "nothing better than chance",
    ),
]
