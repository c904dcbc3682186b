"""New exercises from a seed: small sets of named points that are pleasant to boost by hand.

Random sets are boosted in whole numbers, many at once, and the first that passes every test is the exercise.
Nothing is rounded and the randomness is a standard hash, so a seed means the same on every machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import shake_128
from itertools import count
from string import ascii_uppercase

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.generators import SIGNS
from boostviz.errors import InputError

# The numbers of points on offer, by the number of rounds. One round leaves nothing to reweigh, and of two
# votes the larger always decides alone. Three stumps must miss at least 1, 2 and 3 different points.
POINTS = {3: range(6, 13), 4: range(9, 13), 5: range(6, 13)}
LARGEST_DENOMINATOR = 200
_SIDE = 8  # coordinates run from 1 to this
_BATCH = 1000


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    rounds: int = 3
    points: int = 8

    def __post_init__(self) -> None:
        if self.rounds not in POINTS:
            raise InputError(
                f"An exercise takes {min(POINTS)} to {max(POINTS)} rounds, not {self.rounds}. "
                "With fewer, one stump would do all the work."
            )
        offered = POINTS[self.rounds]
        if self.points not in offered:
            raise InputError(
                f"An exercise of {self.rounds} rounds has {offered[0]} to {offered[-1]} points, "
                f"not {self.points}."
            )

    def dataset(self) -> Dataset:
        places, labels = next(self._suitable_sets())
        order = np.lexsort(places[::-1])
        names = np.array(list(ascii_uppercase[: self.points]), np.bytes_)
        rows = Samples.of(places[:, order], labels[order], names=names)
        return Dataset(f"Exercise {self.seed}", (Feature("x"), Feature("y")), "class", SIGNS, rows)

    def _suitable_sets(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for batch in count():
            noise = shake_128(f"{self.seed} {self.rounds} {self.points} {batch}".encode())
            draws = np.frombuffer(noise.digest(_BATCH * 3 * self.points), np.uint8).reshape(_BATCH, 3, -1)
            places = 1 + draws[:, :2] % _SIDE
            labels = draws[:, 2] % 2 == 1
            cells = np.sort(places[:, 0] * _SIDE + places[:, 1])
            apart = np.flatnonzero(np.diff(cells).all(axis=1))
            for found in apart[_suitable(_misses(places[apart], labels[apart]), self.rounds)]:
                yield places[found], labels[found]

    def variants(self) -> Iterator[tuple["Recipe", Dataset]]:
        """This exercise and those of the following seeds, without any that came before."""
        seen = set()
        for seed in count(self.seed):
            recipe = replace(self, seed=seed)
            dataset = recipe.dataset()
            key = dataset.train.columns.tobytes(), dataset.train.labels.tobytes()
            if key not in seen:
                seen.add(key)
                yield recipe, dataset


def nearest_points(rounds: int, wanted: int) -> int:
    return min(POINTS.get(rounds, [wanted]), key=lambda points: abs(points - wanted))


def _misses(places: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Sets × stumps × points: whether the stump misses the point. The first two stumps are the constants."""
    sets, points = labels.shape
    above = (places[:, :, None, :] > np.arange(1, _SIDE)[:, None]).reshape(sets, -1, points)
    truth = labels[:, None, :]
    return np.concatenate([truth, ~truth, above != truth, above == truth], axis=1)


def _suitable(misses: np.ndarray, rounds: int) -> np.ndarray:
    """The positions of the sets that make good exercises. A set is dropped at its first fault."""
    alive = np.arange(len(misses))
    weights = np.ones(misses[:, 0].shape, np.int64)  # numerators over their sum
    # A score is ½ ln(backing / opposition) for the point's own class, so its sign needs no logarithm.
    backing = np.ones_like(weights)
    opposition = np.ones_like(weights)
    for round in range(1, rounds + 1):
        errors = np.einsum("skp,sp->sk", misses[alive], weights)
        best = errors.argmin(axis=1)
        missed = misses[alive, best]
        wrong = errors.min(axis=1, keepdims=True)
        right = weights.sum(axis=1, keepdims=True) - wrong
        good = _is_clear_winner(errors == wrong, misses[alive], missed) & (wrong[:, 0] > 0)
        good &= _is_friendly(wrong, wrong + right)

        weights = weights * np.where(missed, right, wrong)
        good &= _is_friendly(weights, 2 * wrong * right)
        backing = backing * np.where(missed, wrong, right)
        opposition = opposition * np.where(missed, right, wrong)
        good &= (backing != opposition).all(axis=1)
        good &= (backing > opposition).all(axis=1) == (round == rounds)

        alive, weights, backing, opposition = (each[good] for each in (alive, weights, backing, opposition))
        weights //= np.gcd.reduce(weights, axis=1, keepdims=True)
    return alive


def _is_clear_winner(tied: np.ndarray, misses: np.ndarray, missed: np.ndarray) -> np.ndarray:
    """Whether the least error belongs to one cut alone. Thresholds in the same gap are the same cut."""
    same_misses = (misses == missed[:, None, :]).all(axis=2)
    by_feature = tied[:, 2:].reshape(len(tied), 2, 2, _SIDE - 1)  # sets × directions × features × thresholds
    on_both = by_feature[:, :, 0].any(axis=(1, 2)) & by_feature[:, :, 1].any(axis=(1, 2))
    return (same_misses | ~tied).all(axis=1) & ~on_both & ~tied[:, :2].any(axis=1)


def _is_friendly(numerators: np.ndarray, total: np.ndarray) -> np.ndarray:
    return (total <= LARGEST_DENOMINATOR * np.gcd(numerators, total)).all(axis=1)
