"""What the training rows fix for all later ones."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature
from boostviz.datasets.python.features import matched_columns
from boostviz.datasets.python.frames import column_keys, given_columns
from boostviz.datasets.python.given import Given, given_array
from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.roles import listing
from boostviz.errors import InputError

_MADE_UP_NAME = re.compile(r"(x|column )\d+")


@dataclass(frozen=True)
class Schema:
    features: tuple[Feature, ...]
    named: bool  # whether the names are the user's, so that a data frame must have them
    idle: frozenset[int]  # the features that no training row has a value for

    @classmethod
    def of(cls, dataset: Dataset, named: bool | None = None) -> "Schema":
        if named is None:
            made_up = all(_MADE_UP_NAME.fullmatch(feature.name) for feature in dataset.features)
            named = not made_up and not dataset.image_shape
        columns = dataset.train.columns
        suspects = np.flatnonzero(np.isnan(columns[:, :1]).any(axis=1)).tolist()
        return cls(dataset.features, named, frozenset(f for f in suspects if np.isnan(columns[f]).all()))

    def columns(self, X: Any) -> np.ndarray:
        """Features × rows."""
        given = self._given(X)
        if len(given.columns) != len(self.features):
            raise InputError(
                f"X has {len(given.columns)} features, but the training rows have {len(self.features)}."
            )
        return matched_columns(given, self.features, self.idle)

    def _given(self, X: Any) -> Given:
        if (keys := column_keys(X)) is not None:
            return given_columns(X, [keys[c] for c in self._places(map(str, keys)) or range(len(keys))])
        # One row may come as a mapping or a series. A series of one feature's values has other keys.
        if hasattr(X, "keys") and not hasattr(X, "toarray"):
            row = dict(zip(map(str, X.keys()), X.values() if isinstance(X, Mapping) else X, strict=True))
            if isinstance(X, Mapping) or all(feature.name in row for feature in self.features):
                values = list(row.values())
                X = [[values[c] for c in self._places(row) or range(len(values))]]
        return given_array(X, len(self.features))

    def _places(self, names: Iterable[str]) -> list[int] | None:
        """Where each feature stands among the names. None if the columns go by position."""
        exact = {name: c for c, name in enumerate(names)}
        lacking = [feature.name for feature in self.features if feature.name not in exact]
        # The window tidies a file's header, and pandas does not.
        spare = exact.keys() - {feature.name for feature in self.features}
        loose = {name_key(name): exact[name] for name in spare} if lacking else {}
        lacking = [name for name in lacking if name_key(name) not in loose]
        if not lacking:
            return [exact[f.name] if f.name in exact else loose[name_key(f.name)] for f in self.features]
        if not self.named:
            return None
        noun = "column" if len(lacking) == 1 else "columns"
        raise InputError(f"X lacks the {noun} {listing(lacking)}, which the training rows have.")
