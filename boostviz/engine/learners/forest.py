"""Many learners as arrays of rounds × boosters × nodes.

Node m has the children 2m + 1 (no, or below) and 2m + 2 (yes, or above).
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boostviz.engine.learners.question import LEAF


@dataclass(frozen=True, eq=False)
class Forest:
    questions: np.ndarray  # records of the family's question
    votes: np.ndarray  # uint8: the class that a leaf favours; 1 is the positive one of two
    values: np.ndarray  # what a leaf adds to a score; 0 at every other node
    outputs: int

    @property
    def joint(self) -> bool:
        """Whether a leaf adds to the score of the class that it votes for, and not to its booster's."""
        return self.outputs > self.values.shape[1]

    @property
    def features(self) -> np.ndarray:
        return self.questions["feature"]

    def used_features(self) -> list[int]:
        return np.unique(self.features[self.features != LEAF]).tolist()

    def rounds(self, which: Any) -> "Forest":
        """Those at a slice, which share these arrays, or those at a list or mask, which are copies."""
        return Forest(self.questions[which], self.votes[which], self.values[which], self.outputs)

    def of_output(self, output: int) -> "Forest":
        """The learners that add to one score, as a forest with that score alone."""
        booster = [0 if self.joint else output]
        questions, votes, values = (
            part.take(booster, axis=1) for part in (self.questions, self.votes, self.values)
        )
        own = Forest(questions, votes, values, 1)
        if self.joint:
            own = replace(own, values=own.values * (own.votes == output))
        return own.rounds(own.values.any(axis=(1, 2)))
