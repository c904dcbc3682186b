"""The families of weak learners."""

from boostviz.engine.learners.family import Family
from boostviz.engine.learners.pool import Pool
from boostviz.engine.learners.shapes.circles import Circles
from boostviz.engine.learners.shapes.lines import Lines
from boostviz.engine.learners.trees.families import Stumps, Trees

FAMILIES: list[Family] = [Stumps(), Trees(2), Trees(3), Trees(4), Lines(), Circles(), Pool()]
