"""Made-up data. Every shape takes a random source and a size, and gives points and their labels."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from boostviz.datasets.dataset import Dataset, Feature, Samples

Points = tuple[np.ndarray, np.ndarray]
SIGNS = ("-1", "1")


def numbered_features(count: int) -> tuple[Feature, ...]:
    return tuple(Feature(f"x{f + 1}") for f in range(count))


def _hill(random: RandomState, size: int) -> Points:
    """Evenly scattered, by steps of the plastic number, so that each marker has room to grow."""
    steps = np.arange(size) * np.array([[0.7548776662466927], [0.5698402909980532]])
    spread = (steps + random.uniform(size=(2, 1)) + random.normal(0, 0.15 / np.sqrt(size), (2, size))) % 1
    x = (2 * spread - 1) * np.array([[3], [2]])
    return x, x[1] < 1.6 - 0.9 * np.abs(x[0] - 0.3)


def _circle(random: RandomState, size: int) -> Points:
    x = random.normal(size=(2, size))
    return x, (x**2).sum(axis=0) < 1


def _diagonal(random: RandomState, size: int) -> Points:
    x = random.normal(size=(2, size))
    return x, x[0] < x[1]


def _xor(random: RandomState, size: int) -> Points:
    x = random.uniform(-2, 2, (2, size))
    return x, x[0] * x[1] > 0


def _moons(random: RandomState, size: int) -> Points:
    y, angle = np.arange(size) % 2, random.uniform(0, np.pi, size)
    arc = np.array([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return 1.6 * arc * (1 - 2 * y) + random.normal(0, 0.16, (2, size)), y


def _spirals(random: RandomState, size: int) -> Points:
    y, reach = np.arange(size) % 2, np.sqrt(random.uniform(0.01, 1, size))
    angle = 2.75 * np.pi * reach + np.pi * y
    return 2.5 * reach * np.array([np.cos(angle), np.sin(angle)]) + random.normal(0, 0.08, (2, size)), y


def _gaussians(random: RandomState, size: int) -> Points:
    y = np.arange(size) % 2
    return random.normal(size=(2, size)) + np.array([[0.9], [0.6]]) * (2 * y - 1), y


def _checkerboard(random: RandomState, size: int) -> Points:
    x = random.uniform(-1.5, 1.5, (2, size))
    return x, np.round(x).sum(axis=0) % 2 == 0


def _blobs(random: RandomState, size: int) -> Points:
    y = np.arange(size) % 3
    return np.array([[-1.4, 1.4, 0], [-0.9, -0.7, 1.4]])[:, y] + random.normal(0, 0.75, (2, size)), y


def _spheres(random: RandomState, size: int) -> Points:
    x = random.normal(size=(10, size))
    return x, (x**2).sum(axis=0) > 9.34


def _along(random: RandomState, size: int) -> np.ndarray:
    """One feature from 0 to 10, with a point somewhere in each of as many equal parts."""
    return 10 * (np.arange(size) + random.uniform(0.1, 0.9, (1, size))) / size


def _wave(random: RandomState, size: int) -> Points:
    x = _along(random, size)
    return x, 5 + 2 * np.sin(0.8 * x[0]) + 0.25 * x[0] + random.normal(0, 0.25, size)


def _steps(random: RandomState, size: int) -> Points:
    x = _along(random, size)
    return x, np.array([2.0, 6, 4, 8])[np.digitize(x[0], [2.5, 5, 8])] + random.normal(0, 0.3, size)


def _outliers(random: RandomState, size: int) -> Points:
    """A slope, with every twentieth point far above it."""
    x = _along(random, size)
    far = np.arange(size) % 20 == 9
    return x, 1 + 0.5 * x[0] + random.normal(0, 0.25, size) + far * random.uniform(6, 9, size)


def _surface(random: RandomState, size: int) -> Points:
    x = random.uniform(-3, 3, (2, size))
    bump = 4 * np.exp(-((x[0] - 0.8) ** 2 + (x[1] - 0.5) ** 2) / 2.5)
    return x, 3 + bump + 0.5 * x[0] + random.normal(0, 0.2, size)


@dataclass(frozen=True)
class Shape:
    title: str
    draw: Callable[[RandomState, int], Points]
    size: int = 400
    classes: tuple[str, ...] = SIGNS
    test_size: int = 2000


SHAPES = {
    "hill": Shape("Hill", _hill, 80),
    "circle": Shape("Circle", _circle, 1000),
    "diagonal": Shape("Diagonal line", _diagonal),
    "xor": Shape("XOR", _xor),
    "moons": Shape("Moons", _moons),
    "spirals": Shape("Spirals", _spirals, 600),
    "gaussians": Shape("Overlapping Gaussians", _gaussians),
    "checkerboard": Shape("Checkerboard", _checkerboard, 600),
    "blobs": Shape("Three blobs", _blobs, 450, ("A", "B", "C")),
    "spheres": Shape("Nested spheres", _spheres, 2000, test_size=10_000),
    "wave": Shape("Wave", _wave, 60, ()),
    "steps": Shape("Steps", _steps, 60, ()),
    "outliers": Shape("Outliers", _outliers, 60, ()),
    "surface": Shape("Surface", _surface, 400, ()),
}


@dataclass(frozen=True)
class Generator:
    """`noise` is the share of training labels that are made wrong. Test labels stay right.

    A wrong number is drawn from the range of the right ones.
    """

    shape: str
    size: int
    noise: float = 0.0
    seed: int = 0

    def dataset(self) -> Dataset:
        shape = SHAPES[self.shape]
        # Separate streams, so that more noise changes labels and moves no point.
        points, flips, tests = (RandomState([self.seed, stream]) for stream in range(3))
        x, y = shape.draw(points, self.size)
        classes = len(shape.classes)
        wrong = flips.permutation(self.size)[: round(self.noise * self.size)]
        if classes:
            y = y.astype(int)
            y[wrong] = (y[wrong] + flips.randint(1, classes, len(wrong))) % classes
        else:
            y[wrong] = flips.uniform(y.min(), y.max(), len(wrong))
        train = Samples.of(x, y, as_numbers=not classes)
        test = Samples.of(*shape.draw(tests, shape.test_size), as_numbers=not classes)
        return Dataset(shape.title, numbered_features(len(x)), "y", shape.classes, train, test)
