"""Read a stump as students write it: x < 2.5, + if x1>1.3, x ≤ 2.5 → +1, sign(2 − x), Chest Pain = Yes."""

import operator
import re
from typing import NamedTuple

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.errors import InputError
from boostviz.explain.homework.expression import read_number
from boostviz.explain.homework.typed_learner import ClassNames, TypedLearner, any_of, plain

_COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_COMPARISON = "|".join(_COMPARISONS)
_THRESHOLD = r"[-+]?(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]+|/[0-9]+)?"
_ITS_NAME = re.compile(r"^[hg][0-9]*(\([\w, ]*\))?\s*[=:]")  # as in “h1(x) = …”
_SIGN = re.compile(r"\s*([-+]?)\s*(?:sign|sgn)\s*\((.*)\)")


class _Condition(NamedTuple):
    holds: np.ndarray
    words: str  # that follow the feature's name
    rest: str  # of the text


class StumpReader:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        names = [plain(feature.name) for feature in dataset.features]
        words = [(word, f) for f, name in enumerate(names) for word in name.split()]
        self._features = {word: f for word, f in words if sum(word == other for other, _ in words) == 1}
        if len(names) <= 2:
            self._features |= dict(zip("xy", range(len(names)), strict=False))
        self._features |= {f"x{f + 1}": f for f in range(len(names))}
        self._features |= {name: f for f, name in enumerate(names)}
        self._feature = rf"(?<!\w)(?P<feature>{any_of(self._features)})(?!\w)"
        self._classes = ClassNames(dataset.classes)

    def read(self, typed: str) -> TypedLearner:
        text = _ITS_NAME.sub("", plain(typed))
        if len(self._dataset.features) == 1 and re.fullmatch(_THRESHOLD, text) and not self._is_sign(text):
            text = f"x > {text}"
        if (sign := _SIGN.fullmatch(text)) and (stump := self._sign_of(sign[2], negated=sign[1] == "-")):
            return stump
        for match in re.finditer(self._feature, text):
            if stump := self._about(self._features[match[0]], text[: match.start()], text[match.end() :]):
                return stump
        if classes := self._classes.named_in(text):
            return TypedLearner([np.ones(len(self._dataset.train), bool)], classes[:1])
        raise InputError(f"This is not readable as a stump. {self.hint}")

    def _sign_of(self, text: str, negated: bool) -> TypedLearner | None:
        """Of a feature and a number that are added or subtracted, in either order."""
        term = re.search(rf"(?P<sign>[-+]?)\s*{self._feature}", text)
        if not term:
            return None
        before, after = (part.replace(" ", "") for part in (text[: term.start()], text[term.end() :]))
        is_joined = bool(term["sign"]) and not after if before else after[:1] in ("", "+", "-")
        number = before + after or "0"
        f = self._features[term["feature"]]
        if not (is_joined and re.fullmatch(_THRESHOLD, number)) or self._dataset.features[f].categories:
            return None
        column = self._dataset.train.columns[f]
        inside = (-column if term["sign"] == "-" else column) + read_number(number).value
        if negated:
            inside = -inside
        # Courses differ on the sign of 0.
        return TypedLearner([inside > 0, inside >= 0], (1, 0) if len(self._dataset.classes) == 2 else (), f)

    def _is_sign(self, text: str) -> bool:
        return text in ("+1", "-1") and not self._dataset.has_numbers

    @property
    def hint(self) -> str:
        feature = self._dataset.features[0]
        condition = (
            f"{feature.name} is {feature.categories[0]}" if feature.categories else f"{feature.name} < 7"
        )
        if self._dataset.has_numbers:
            return f"Write a cut such as “{condition}”."
        return f"Write a cut such as “{condition}”, or with its class: “{condition} → {self._example_class}”."

    @property
    def _example_class(self) -> str:
        name = self._dataset.classes[-1]
        return "+1" if name == "1" else name

    def _about(self, f: int, before: str, after: str) -> TypedLearner | None:
        """From the text on either side of a feature's name."""
        column = self._dataset.train.columns[f]
        missing = np.isnan(column)
        found: _Condition | None
        if match := re.match(r" is (present|missing)", after):
            found = _Condition(
                missing == (match[1] == "missing"), match[0].strip(), f"{before} {after[match.end() :]}"
            )
        elif (categories := self._dataset.features[f].categories) is not None:
            found = _category(column, categories, before, after)
        else:
            found = _comparison(column, before, after)
        if found is None:
            return None
        holds, words, rest = found
        condition = f"{self._dataset.features[f].name} {words}"
        classes = self._classes.named_in(rest.replace("or missing", ""))
        if classes is None:
            return None
        if "or missing" in rest:
            return TypedLearner([holds | missing], classes, f, condition)
        return TypedLearner(
            [holds & ~missing, holds | missing] if missing.any() else [holds], classes, f, condition
        )


def _comparison(column: np.ndarray, before: str, after: str) -> _Condition | None:
    if match := re.match(rf"\s*({_COMPARISON}|=|at)\s*({_THRESHOLD})", after):
        sign = match[1] if match[1] in _COMPARISONS else ">"  # “x = 2.5” only says where the cut is.
        threshold = match[2]
        rest = f"{before} {after[match.end() :]}"
    elif match := re.search(rf"({_THRESHOLD})\s*({_COMPARISON})\s*$", before):
        sign = match[2].translate(str.maketrans("<>", "><"))
        threshold = match[1]
        rest = f"{before[: match.start()]} {after}"
    else:
        return None
    return _Condition(_COMPARISONS[sign](column, read_number(threshold).value), f"{sign} {threshold}", rest)


def _category(column: np.ndarray, categories: tuple[str, ...], before: str, after: str) -> _Condition | None:
    names = [plain(each) for each in categories]
    if match := re.match(rf"\s*(?:(is not|!=)|is|==?)\s*({any_of(names)})(?!\w)", after):
        k = names.index(match[2])
        words = f"is not {categories[k]}" if match[1] else f"is {categories[k]}"
        return _Condition((column == k) != bool(match[1]), words, f"{before} {after[match.end() :]}")
    if len(categories) == 2:  # Its name alone says what the split is.
        return _Condition(column == 1, f"is {categories[1]}", f"{before} {after}")
    return None
