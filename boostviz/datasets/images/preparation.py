"""From images to the learners' columns: which features, and how many copies."""

from dataclasses import dataclass

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.copies import COPYINGS, NO_COPIES
from boostviz.datasets.images.features import KINDS, ImageFeatures, Pixels
from boostviz.errors import InputError
from boostviz.task import Task
from boostviz.threads import spread

_BLOCK = 128  # images. Warps are drawn block by block, so this belongs to the file format.
_MEMORY = 1_500_000_000  # bytes for the images, their columns and the search's index
_BYTES_A_FLOAT, _BYTES_A_BYTE = 17, 3  # with the index


def _versions_that_fit(features: ImageFeatures, dataset: Dataset) -> int:
    each = _BYTES_A_BYTE if features.are_bytes else _BYTES_A_FLOAT
    values = max(features.count * len(dataset.train), 1)
    return min((_MEMORY - dataset.train.columns.nbytes) // (each * values), limits.CELLS // values)


@dataclass(frozen=True)
class Preparation:
    features: str = Pixels.kind
    copying: str = NO_COPIES
    copies: int = 0  # of each image
    rounded: bool = False

    def __post_init__(self) -> None:
        if self.features not in KINDS or self.copying not in COPYINGS:
            raise InputError(f"There are no image features “{self.features}” with copies “{self.copying}”.")
        if (
            not 0 <= self.copies <= COPYINGS[self.copying].most
            or self.rounded > KINDS[self.features].can_round
        ):
            raise InputError("The images' features and copies do not fit together.")

    @classmethod
    def fitting(cls, dataset: Dataset, features: str, copying: str) -> "Preparation":
        """Where memory is short, it rounds the features if it can, and then makes fewer copies."""
        wanted = COPYINGS[copying].most
        if dataset.image_shape is None:
            return cls(features, copying, wanted)  # A document refuses that.
        kind = KINDS[features]
        rounded = kind.can_round and _versions_that_fit(kind(dataset.image_shape), dataset) <= wanted
        chosen = kind(dataset.image_shape, rounded)
        copies = max(min(_versions_that_fit(chosen, dataset) - 1, wanted), 0)
        if wanted and not copies:
            raise InputError(
                f"Copies of {len(dataset.train):,} images with {chosen.count:,} features would take too much "
                "memory. Train without copies, or on fewer or resampled images."
            )
        return cls(features, copying, copies, rounded)

    @property
    def notes(self) -> list[str]:
        """What was done to save memory."""
        notes = []
        if self.rounded:
            notes.append(f"To save memory, the {self.features} are rounded to whole numbers from 0 to 254.")
        if self.copies < (most := COPYINGS[self.copying].most):
            notes.append(f"To save memory, each image gets {self.copies} of its {most} copies.")
        return notes

    def features_for(self, shape: tuple[int, int]) -> ImageFeatures:
        return KINDS[self.features](shape, self.rounded)

    def columns(
        self, pixels: np.ndarray, shape: tuple[int, int], task: Task, with_copies: bool
    ) -> np.ndarray:
        """Of the images, and then of the first copy of each, the second, and so on."""
        versions = 1 + self.copies if with_copies else 1
        features = self.features_for(shape)
        if features.is_raw and versions == 1:
            return np.require(pixels, float, ["C", "W"])
        count = pixels.shape[1]
        limits.enforce_shape(versions * count, features.count)
        dtype = np.uint8 if features.are_bytes else float
        columns: np.ndarray = np.empty((features.count, versions, count), dtype)

        def fill(first: int) -> None:
            task.report(first / count)
            block = slice(first, first + _BLOCK)
            images = np.ascontiguousarray(pixels[:, block].T).reshape(-1, *shape)
            columns[:, 0, block] = features.of(images)
            for copy in range(versions - 1):
                columns[:, 1 + copy, block] = features.of(COPYINGS[self.copying].make(images, copy, first))

        spread(fill, range(0, count, _BLOCK), columns.size)
        return columns.reshape(features.count, -1)
