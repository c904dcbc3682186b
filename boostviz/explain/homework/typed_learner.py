"""What reading any typed learner takes: plain text, and the names of the classes."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "→": "->", "⇒": "=>", "_": ""})
_LINKS = r"->|=>|[\s,;:=()\[\]?]"
_LINKING_WORDS = (
    "if|where|when|for|then|else|otherwise|predict|class|everywhere|always|all|constant|on both sides of"
)
_POSITIVE = ("+1", "+", "1", "positive")
_NEGATIVE = ("-1", "-", "negative")


@dataclass(frozen=True, eq=False)
class TypedLearner:
    """It is known by its split of the rows, so any threshold between the same two rows will do."""

    splits: list[np.ndarray]  # where its condition holds; several, if the text leaves that open
    classes: tuple[int, ...]  # as far as they are named: where it holds, and elsewhere
    feature: int | None = None  # that a stump asks about
    condition: str = ""  # of a stump, in words


def plain(text: str) -> str:
    """Without what differs between two ways to type the same thing."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_SIGNS)).casefold().split())


def any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))


class ClassNames:
    def __init__(self, classes: tuple[str, ...]) -> None:
        self._classes = {plain(name): k for k, name in enumerate(classes)}
        if len(classes) == 2:
            self._classes = dict.fromkeys(_POSITIVE, 1) | dict.fromkeys(_NEGATIVE, 0) | self._classes
        self._token = re.compile(rf"{_LINKS}|({any_of(self._classes)})(?!\w)|(?:{_LINKING_WORDS})(?!\w)")

    def named_in(self, text: str) -> tuple[int, ...] | None:
        """None if there is more in it than two classes and linking words."""
        named = tuple(self._classes[match[1]] for match in self._token.finditer(text) if match[1])
        if self._token.sub("", text) or len(named) > 2:
            return None
        return named * 2 if "on both sides of" in text else named
