"""A kind of image feature, and the plainest one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np


@dataclass(frozen=True)
class ImageFeatures(ABC):
    shape: tuple[int, int]
    rounded: bool = False  # to bytes, if the kind offers that

    kind: ClassVar[str]  # as options and files name it
    title: ClassVar[str]
    about: ClassVar[str]
    can_round: ClassVar[bool] = False
    is_raw: ClassVar[bool] = False  # whether they are the dataset's own columns, and keep its names

    @property
    def are_bytes(self) -> bool:
        return self.rounded

    @property
    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def name(self, feature: int) -> str: ...

    @abstractmethod
    def of(self, images: np.ndarray) -> np.ndarray:
        """Features × images, from a stack that is small enough to stay in cache."""

    def report(self, feature: int) -> dict[str, Any]:
        """What another program needs to work the feature out."""
        return {}


class Pixels(ImageFeatures):
    kind = "pixels"
    title = "Pixels"
    about = "The grey of one pixel"
    is_raw = True

    @property
    def count(self) -> int:
        return self.shape[0] * self.shape[1]

    def name(self, feature: int) -> str:
        return "pixel ({}, {})".format(*divmod(feature, self.shape[1]))

    def of(self, images: np.ndarray) -> np.ndarray:
        return images.reshape(len(images), -1).T
