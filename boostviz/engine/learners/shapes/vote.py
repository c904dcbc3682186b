"""A whole vote of lines or circles, in the form in which it is drawn."""

from typing import NamedTuple

import numpy as np

from boostviz.engine.learners.question import LEAF
from boostviz.engine.learners.shapes.family import defining_points
from boostviz.engine.model import Model


class VotingShapes(NamedTuple):
    points: np.ndarray  # the two that define each shape
    no: np.ndarray  # outputs × shapes: what each adds on its right, or outside
    yes: np.ndarray


def voting_shapes(model: Model) -> VotingShapes:
    forest = model.forest
    rounds, boosters = np.nonzero(forest.features[:, :, 0] != LEAF)
    said = np.zeros((2, forest.outputs, len(rounds)))
    for side, leaf in enumerate((1, 2)):
        output = forest.votes[rounds, boosters, leaf] if forest.joint else boosters
        said[side, output, np.arange(len(rounds))] = forest.values[rounds, boosters, leaf]
    return VotingShapes(defining_points(forest.questions[rounds, boosters, 0]), said[0], said[1])
