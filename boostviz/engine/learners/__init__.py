"""The families of weak learners."""

from boostviz.engine.learners.family import Family
from boostviz.engine.learners.pool import Pool
from boostviz.engine.learners.shapes.circles import Circles
from boostviz.engine.learners.shapes.lines import Lines
from boostviz.engine.learners.trees.families import Stumps, Trees

FAMILIES: list[Family] = [Stumps(), Trees(2), Trees(3), Trees(4), Lines(), Circles(), Pool()]


def next_deeper(family: Family) -> Family | None:
    """The family that asks the same questions, one level further."""
    deeper = (each for each in FAMILIES if each.question is family.question and each.depth > family.depth)
    return next(deeper, None)
