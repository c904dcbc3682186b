"""The runs that are looked at, each trained by boostviz and by the textbook."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pytest

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.learners.family import Stump
from boostviz.engine.settings import Settings
from boostviz.explain.frame import Frame
from tests.shown.textbook import Textbook

CLASSES = ("cat", "dog", "eel")
CATEGORIES = ("red", "green", "blue")


@dataclass(frozen=True, eq=False)
class Data:
    X: np.ndarray
    labels: np.ndarray
    test_X: np.ndarray | None = None
    test_labels: np.ndarray | None = None
    categorical: tuple[int, ...] = ()
    image_shape: tuple[int, int] | None = None

    @property
    def features(self):
        return [f"x{f}" for f in range(self.X.shape[1])]


def noisy(rows, classes, seed, features=3):
    """Classes of unequal size that overlap, so that no two of the numbers on show agree by accident."""
    random = np.random.RandomState(seed)
    X = random.uniform(0, 1, (rows + 23, features)).round(2)
    lean = X[:, :3] @ [1, -0.7, 0.4] + random.normal(0, 0.25, len(X))
    labels = np.digitize(lean, np.quantile(lean, [0.4] if classes == 2 else [0.25, 0.7]))
    return Data(X[:rows], labels[:rows], X[rows:], labels[rows:])


def messy():
    data = noisy(30, 2, seed=4)
    for X in (data.X, data.test_X):
        X[:, 1] = np.digitize(X[:, 1], [0.33, 0.66])
        X[::4, 0] = np.nan
    return replace(data, categorical=(1,))


def line(labels):
    return Data(np.arange(len(labels), dtype=float)[:, None], np.array([int(each) for each in labels]))


@dataclass(eq=False)
class Case:
    data: Data
    settings: dict = field(default_factory=dict)
    own: dict = field(default_factory=dict)
    half: bool = True
    booster: int = 0

    def __post_init__(self):
        self.settings = {"rounds": 5} | self.settings

    @cached_property
    def book(self):
        return Textbook(self.data.X, self.data.labels, self.data.categorical, self.own, **self.settings)

    @cached_property
    def document(self):
        data = self.data
        features = tuple(
            Feature(name, CATEGORIES if f in data.categorical else None)
            for f, name in enumerate(data.features)
        )
        train = Samples.of(data.X.T, data.labels)
        test = None if data.test_X is None else Samples.of(data.test_X.T, data.test_labels)
        classes = CLASSES[: self.book.classes]
        dataset = Dataset("Pets", features, "pet", classes, train, test, image_shape=data.image_shape)
        return Document(dataset, Settings(**self.settings), {at: Stump(*cut) for at, cut in self.own.items()})

    @cached_property
    def run(self):
        return self.document.train()

    @property
    def scale(self):
        """Courses that leave out the ½ have twice the α and twice the scores."""
        return 2 if self.book.discrete and not self.book.samme and not self.half else 1

    @property
    def focus(self):
        return 1 if self.book.classes == 2 else self.booster

    @property
    def rounds(self):
        """Those of the booster on show, numbered."""
        return list(enumerate(self.book.rounds_of(self.booster, self.book.rounds), 1))

    def frame(self, round, phase=REWEIGHT, **view):
        view = View(booster=self.booster, half_alpha=self.half, **view)
        return Frame(self.document, self.run, round, phase, view)

    def candidates(self, round):
        """For the first cut, with the losses that the search shows: errors, or Gini impurities."""
        found = list(self.book.candidates(round.y, round.z, round.before, self.book.everyone))
        if self.book.algorithm in ("discrete", "real"):
            return found
        # A response within ±limit is a row with (1 ± z/limit)/2 of its weight in each class.
        limit = 4 if self.book.algorithm == "logit" else 1
        squares = round.before @ round.z**2
        return [(cut, sign, (1 - (squares - loss) / limit**2) / 2) for cut, sign, loss in found]

    def vote_name(self, vote, booster=None):
        if self.book.samme:
            return CLASSES[vote]
        if self.book.against_rest:
            name = CLASSES[self.booster if booster is None else booster]
            return name if vote > 0 else f"not {name}"
        return CLASSES[int(vote > 0)]


FEW = noisy(14, 2, seed=1)
MANY = noisy(70, 2, seed=2)  # too many for fractions
FEW_OF_THREE = noisy(18, 3, seed=5)
MANY_OF_THREE = noisy(70, 3, seed=3)
WORSE_THAN_CHANCE = {(2, 0): (0, 0.655, -1)}

CASES = {
    "fractions": Case(FEW),
    "fractions, no half": Case(FEW, half=False),
    "decimals": Case(MANY),
    "rate, no half": Case(MANY, {"learning_rate": 0.3}, half=False),
    "rate": Case(FEW, {"learning_rate": 0.3}),
    "gini": Case(MANY, {"criterion": "gini"}),
    "trees": Case(MANY, {"depth": 2}),
    "own, fractions": Case(FEW, own=WORSE_THAN_CHANCE),
    "own, decimals": Case(MANY, own=WORSE_THAN_CHANCE, half=False),
    "categories and gaps": Case(messy()),
    "one feature": Case(line("1110001110")),
    "constant": Case(line("00100")),
    "tied vote": Case(line("00011011"), own={(1, 0): (0, 1.5, 1), (2, 0): (0, 2.5, 1)}),
    "perfect": Case(line("0011"), own={(1, 0): (0, 0.5, 1)}),
    "chance": Case(replace(line("001110"), X=np.repeat([[0.0], [1.0]], 3, axis=0))),
    "rest": Case(MANY_OF_THREE, booster=2),
    "rest, fractions": Case(FEW_OF_THREE, booster=1, half=False),
    "rest, one stops": Case(line("001212211"), booster=0),
    "rest, another stops": Case(line("001212211"), booster=1),
    "samme": Case(MANY_OF_THREE, {"multiclass": "samme"}, half=False),
    "samme, fractions": Case(FEW_OF_THREE, {"multiclass": "samme"}),
    "samme, rate, trees": Case(MANY_OF_THREE, {"multiclass": "samme", "learning_rate": 0.3, "depth": 2}),
}
for algorithm in ("real", "gentle", "logit"):
    CASES[algorithm] = Case(MANY, {"algorithm": algorithm}, half=False)
    CASES[f"{algorithm}, rate, trees"] = Case(
        MANY, {"algorithm": algorithm, "learning_rate": 0.3, "depth": 2}
    )
    CASES[f"{algorithm}, rest"] = Case(MANY_OF_THREE, {"algorithm": algorithm}, booster=2)
CASES["real, perfect"] = Case(line("00111"), {"algorithm": "real", "rounds": 1})
CASES["real, own"] = Case(FEW, {"algorithm": "real"}, own=WORSE_THAN_CHANCE)


def each_of(*names, among=CASES):
    return pytest.mark.parametrize("case", [pytest.param(among[name], id=name) for name in names or among])
