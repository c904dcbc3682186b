"""The question that stumps and trees ask: is x above a threshold, or is it a certain category?"""

import math
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from boostviz.engine.learners.family import Stump
from boostviz.engine.learners.question import Question, Words, no_questions


@dataclass(frozen=True)
class Cut(Question):
    categorical: bool
    missing_above: bool
    threshold: float  # for a category, the code that counts as above; −∞ asks whether there is a value

    @classmethod
    def of(cls, stump: Stump, categorical: np.ndarray) -> "Cut":
        return cls(stump.feature, bool(categorical[stump.feature]), stump.missing_above, stump.threshold)

    @property
    def is_constant(self) -> bool:
        return self.threshold == -math.inf and self.missing_above

    def as_tree(self, nodes: int) -> np.ndarray:
        questions = no_questions(Cut, (nodes,))
        questions[0] = astuple(self)
        return questions

    def answers(self, columns: np.ndarray) -> np.ndarray:
        return route(self.as_tree(3), columns) == 2

    def text(self, words: Words, yes: bool) -> str:
        name = words.name(self.feature)
        if self.threshold == -math.inf:
            return f"{name} is present" if yes else f"{name} is missing"
        value = words.value(self.feature, self.threshold)
        if not self.categorical:
            condition = f"{name} > {value}" if yes else f"{name} ≤ {value}"
        elif yes:
            condition = f"{name} is {value}"
        elif words.categories(self.feature) == 2:
            condition = f"{name} is {words.value(self.feature, 1 - self.threshold)}"
        else:
            condition = f"{name} is not {value}"
        if self.missing_above == yes and words.has_missing(self.feature):
            return f"{condition} or missing"
        return condition

    def report(self, words: Words) -> dict[str, Any]:
        test: dict[str, Any]
        if not math.isfinite(self.threshold):
            test = {"threshold": None}
        elif self.categorical:
            test = {"category": words.value(self.feature, self.threshold)}
        else:
            test = {"threshold": self.threshold}
        return {
            "feature": words.name(self.feature),
            **test,
            "missing": "above" if self.missing_above else "below",
        }


def route(cuts: np.ndarray, columns: np.ndarray) -> np.ndarray:
    from boostviz.engine.kernels.layout import for_kernels
    from boostviz.engine.kernels.scoring import find_leaves

    node = np.empty(columns.shape[1], np.uint8)
    find_leaves(for_kernels(columns), cuts, node)
    return node


def cut_edges(cuts: np.ndarray, feature: int) -> np.ndarray:
    """A category differs from the one before it and from the one after it."""
    own = cuts[cuts["feature"] == feature]
    edges = np.append(own["threshold"], own["threshold"][own["categorical"]] - 1)
    return np.unique(edges[np.isfinite(edges)])
