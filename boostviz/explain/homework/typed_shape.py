"""Read a line or circle by its two points: A C, A→C, + left of the line from A to C."""

import re

from boostviz.datasets.dataset import Dataset
from boostviz.engine.learners.family import Pair
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.errors import InputError
from boostviz.explain.homework.typed_learner import ClassNames, TypedLearner, any_of, plain

_BETWEEN = r"(?:\s*(?:->|[-,;])\s*| (?:to|through|and) | )"
_NAMING_WORDS = r"\b(?:the|from|through|around|or missing)\b"


class ShapeReader:
    def __init__(self, dataset: Dataset, shape: type[Shape]) -> None:
        self._dataset = dataset
        self._shape = shape
        self._classes = ClassNames(dataset.classes)
        self._rows = {plain(dataset.row_name(row)): row for row in range(len(dataset.train))}
        self._sides = {
            words: bool(yes) for sides in (shape.sides, shape.brief_sides) for yes, words in enumerate(sides)
        }

    @property
    def hint(self) -> str:
        first, second = map(self._dataset.row_name, (0, 1))
        return f"Name its two points: “{first} {second}” is {self._shape.naming.format(first, second)}."

    def read(self, typed: str) -> TypedLearner:
        text = plain(typed)
        name = any_of(self._rows)
        points = re.search(rf"(?<![\w+-])({name}){_BETWEEN}({name})(?!\w)", text)
        if not points:
            raise InputError(self.hint)
        rest = re.sub(rf"{_NAMING_WORDS}|{self._shape.kind}", "", text.replace(points[0], " ", 1))
        side = re.search(rf"\b(?:{any_of(self._sides)})\b", rest)
        classes = self._classes.named_in(rest.replace(side[0], " ", 1) if side else rest)
        columns = self._dataset.train.columns
        first, second = (tuple(columns[:, self._rows[each]].tolist()) for each in points.groups())
        if classes is None or first == second:
            raise InputError(self.hint)
        holds = self._shape.of(Pair(first, second)).answers(columns)
        if side:
            return TypedLearner([holds == self._sides[side[0]]], classes)
        splits = [holds]
        if self._shape.kind == "line":  # With no side named, it may be meant in either direction.
            splits.append(self._shape.of(Pair(second, first)).answers(columns))
        return TypedLearner(splits, classes)
