"""Runs of gradient boosting, each trained by boostviz and worked out by trying every cut."""

import itertools
import re
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.settings import Settings
from boostviz.explain.frame import Frame
from tests.engine import gradient_oracle as oracle
from tests.shown.cases import CATEGORIES, CLASSES, Data, each_of, messy, noisy
from tests.shown.expressions import evaluate
from tests.shown.reading import rounding

ROUNDS = 3
NUMBER = r"[+−]?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?"


def _plain(text):
    return text.replace("−", "-").replace(",", "")


def shows(text, value):
    """Whether a text is the value to its last digit, and has at least two that tell something."""
    assert re.fullmatch(NUMBER, text), f"Not a number: {text}"
    return (
        abs(float(_plain(text)) - value) <= max(min(rounding(_plain(text)), 0.05 * abs(value)), 1e-13) * 1.001
    )


def works_out(text, symbols, value):
    """Whether an expression has the value, give or take the rounding of all but small whole numbers."""
    rounded = re.compile(r"\d[\d,]*\.\d+(?:e−?\d+)?|\d[\d,]{2,}")
    ends = [[float(n) + side * rounding(n) for side in (-1, 1)] for n in map(_plain, rounded.findall(text))]
    template = rounded.sub("({:.30f})", text.replace("|r|", "a"))
    values = np.array([evaluate(template.format(*corner), symbols) for corner in itertools.product(*ends)])
    slack = 1e-9 * np.abs(value) + 1e-20
    return bool(np.all((values.min(axis=0) - slack <= value) & (value <= values.max(axis=0) + slack)))


@dataclass
class Round:
    F: np.ndarray  # before it
    r: np.ndarray
    h: np.ndarray
    delta: float
    leaves: list  # of masks
    f: np.ndarray  # what it adds to each row


@dataclass(eq=False)
class GradientCase:
    data: Data
    settings: dict = field(default_factory=dict)
    weights: np.ndarray | None = None
    booster: int = 0

    def __post_init__(self):
        self.numbers = self.data.labels.dtype == float
        usual = {"algorithm": "gradient", "loss": "squared" if self.numbers else "logistic", "depth": 1}
        self.settings = usual | {"learning_rate": 1.0, "rounds": ROUNDS} | self.settings
        self.X, self.loss, self.rate = self.data.X, self.settings["loss"], self.settings["learning_rate"]
        self.newton = self.settings["algorithm"] == "newton"
        self.l2 = self.settings.get("l2", 1.0) if self.newton else 0
        self.w = np.ones(len(self.X)) if self.weights is None else self.weights
        self.classes = () if self.numbers else CLASSES[: self.data.labels.max() + 1]
        self.positive = self.booster if len(self.classes) > 2 else 1
        self.target = self.data.labels if self.numbers else (self.data.labels == self.positive) * 1.0
        self.y = self.target if self.numbers else 2 * self.target - 1

    @cached_property
    def scores(self):
        """After each round from 0."""
        settings = self.settings | {"l2": self.l2}
        return oracle.boost_by_gradient(self.X, self.target, self.w, self.data.categorical, **settings)

    def round(self, t):
        """After the last round there is one more, which has residuals but adds nothing."""
        F = self.scores[t - 1]
        r, h, delta = oracle.derivatives(self.loss, self.target, F, self.w)
        cover = self.w * h if self.newton else self.w
        everyone = np.ones(len(F), bool)
        leaves = oracle.leaves(
            self.X, everyone, self.w * r, cover, self.l2, self.data.categorical, self.settings["depth"]
        )
        return Round(F, r, h, delta, leaves, self.scores[min(t, ROUNDS)] - F)

    def squares(self, round, leaves):
        means = [np.average(round.r[rows], weights=self.w[rows]) for rows in leaves]
        return sum(
            self.w[rows] @ (round.r[rows] - mean) ** 2 for rows, mean in zip(leaves, means, strict=True)
        )

    def similarity(self, round, rows):
        return (self.w * round.r)[rows].sum() ** 2 / ((self.w * round.h)[rows].sum() + self.l2)

    def merit(self, round, leaves):
        """What the search rates these leaves by."""
        leaves = [rows for rows in leaves if rows.any()]
        if not self.newton:
            return self.squares(round, leaves)
        return sum(self.similarity(round, rows) for rows in leaves) - self.similarity(round, slice(None))

    def mean_loss(self, t):
        """For numbers, the mean squared error under any loss."""
        F, y = self.scores[t], self.y
        if self.numbers:
            return np.average((y - F) ** 2, weights=self.w)
        return np.average(
            np.log1p(np.exp(-y * F)) if self.loss == "logistic" else np.exp(-y * F), weights=self.w
        )

    @cached_property
    def document(self):
        data = self.data
        features = tuple(
            Feature(name, CATEGORIES if f in data.categorical else None)
            for f, name in enumerate(data.features)
        )
        train = Samples.of(data.X.T, data.labels, weights=self.weights, as_numbers=self.numbers)
        return Document(Dataset("Pets", features, "price", self.classes, train), Settings(**self.settings))

    @cached_property
    def run(self):
        return self.document.train()

    def frame(self, round, phase=REWEIGHT, **view):
        return Frame(self.document, self.run, round, phase, View(booster=self.booster, **view))


def priced(data, scale=1.0):
    """The same rows with a number for a label, and one outlier."""
    X = np.nan_to_num(data.X, nan=1.3)
    y = 3 + 2 * X[:, 0] + np.sin(5 * X[:, 1]) * X[:, 2] + np.random.RandomState(0).normal(0, 0.2, len(X))
    y[4] += 3
    return replace(data, labels=scale * y)


PETS = noisy(31, 2, seed=2)
PRICES = priced(PETS)
WEIGHTS = np.random.RandomState(1).uniform(0.5, 3, 31)
NEWTON = {"algorithm": "newton"}
GRADIENT_CASES = {
    "squared": GradientCase(PRICES),
    "from zero, rate": GradientCase(PRICES, {"start": "zero", "learning_rate": 0.3}),
    "tiny": GradientCase(priced(PETS, 1e-3)),
    "huge": GradientCase(priced(PETS, 250_000), NEWTON),
    "trees": GradientCase(PRICES, {"depth": 2, "learning_rate": 0.5}),
    "weighted": GradientCase(PRICES, weights=WEIGHTS),
    "categories and gaps": GradientCase(priced(messy())),
    "absolute": GradientCase(PRICES, {"loss": "absolute"}, WEIGHTS),
    "huber": GradientCase(PRICES, {"loss": "huber", "learning_rate": 0.5}),
    "newton, weighted trees": GradientCase(PRICES, NEWTON | {"l2": 2.5, "depth": 2}, WEIGHTS),
    "logistic": GradientCase(PETS, {"learning_rate": 0.5}, WEIGHTS),
    "exponential": GradientCase(PETS, {"loss": "exponential"}),
    "newton, logistic": GradientCase(PETS, NEWTON | {"l2": 0.5}),
    "newton, exponential, rest": GradientCase(
        noisy(31, 3, seed=3), NEWTON | {"loss": "exponential"}, booster=2
    ),
}


def each_gradient(*names):
    return each_of(*names, among=GRADIENT_CASES)
