"""Drawing costs what the cuts cost, however many categories or classes there are."""

import numpy as np
import pytest

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.learners.family import Stump
from boostviz.engine.learners.grid import TILE, every_cell
from boostviz.engine.settings import Settings
from boostviz.engine.target import winners
from boostviz.explain import winning
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, fitted_window, plane_of
from boostviz.explain.regions import learner_regions, vote_regions

CATEGORIES, CLASSES = 300, 64


def last_frame(document):
    run = document.train()
    return Frame(document, run, run.rounds, REWEIGHT, View())


def regions_of(frame):
    return vote_regions(frame.model, plane_of(frame), anchor(frame), fitted_window(frame, 1), (900, 900))


def categories():
    random = np.random.default_rng(0)
    columns = random.integers(CATEGORIES, size=(2, 2400)).astype(float)
    labels = columns.sum(axis=0) % 7 < 3
    labels |= (columns[0] == 0) | (columns[1] == CATEGORIES - 1)
    columns[0, :40] = np.nan
    features = tuple(Feature(name, tuple(map(str, range(CATEGORIES)))) for name in "xy")
    return Dataset("", features, "class", ("a", "b"), Samples.of(columns, labels))


@pytest.mark.parametrize("depth", [1, 3])
def test_categories_that_no_cut_tells_apart_share_a_cell(depth):
    cuts = [Stump(0, 0), Stump(1, CATEGORIES - 1), Stump(0, 1), Stump(0, -np.inf)]
    choices = {(t, 0): stump for t, stump in enumerate(cuts, 1)}
    frame = last_frame(Document(categories(), Settings(10, depth=depth), choices))
    regions, plane = regions_of(frame), plane_of(frame)
    forks = sum(len(frame.model.learner(t).forks) for t in range(1, frame.round + 1))
    assert sum(regions.winner.shape) <= 2 * forks + 3
    grid = np.meshgrid(np.append(np.nan, np.arange(CATEGORIES)), np.arange(CATEGORIES))
    rows = np.array([part.ravel() for part in grid])
    x, y = plane.places(rows, jitter=False)
    drawn = regions.scores[:, regions.up.edges.searchsorted(y) - 1, regions.across.edges.searchsorted(x) - 1]
    np.testing.assert_allclose(drawn, frame.model.scores(rows), atol=1e-9)


def test_a_stump_on_a_category_is_drawn_in_three_strips():
    frame = last_frame(Document(categories(), Settings(1), {(1, 0): Stump(1, 100)}))
    window = fitted_window(frame, 1)
    regions, cuts = learner_regions(frame, frame.learner, plane_of(frame), anchor(frame), window)
    assert regions.winner.tolist() == [[0, 0], [1, 1], [0, 0]]  # The first column is for missing values.
    assert [cut.at for cut in cuts] == [99.5, 100.5]


@pytest.mark.parametrize(
    "settings",
    [Settings(20), Settings(8, algorithm="gentle", depth=2), Settings(150, multiclass="samme", depth=4)],
)
def test_many_classes_are_drawn_exactly_from_a_part_of_their_scores(settings, monkeypatch):
    random = np.random.default_rng(0)
    labels = np.arange(20 * CLASSES) % CLASSES
    columns = random.uniform(0, 20, (2, CLASSES))[:, labels] + random.normal(size=(2, len(labels)))
    columns[0, :9] = np.nan
    names = tuple(map(str, range(CLASSES)))
    dataset = Dataset("", (Feature("x"), Feature("y")), "class", names, Samples.of(columns, labels))
    frame = last_frame(Document(dataset, settings))
    sizes, decide = [], winning.decide
    monkeypatch.setattr(winning, "decide", lambda scores: sizes.append(scores.size) or decide(scores))
    regions = regions_of(frame)
    scores = frame.model.scores(every_cell(anchor(frame), regions.across.line, regions.up.line))
    assert (regions.winner.ravel() == winners(scores)).all()
    second, first = np.sort(scores, axis=0)[-2:]
    lead = (first - second) / 2
    np.testing.assert_allclose(regions.confidence.ravel(), lead / (lead + 1.5), atol=1e-9)
    assert max(sizes) <= CLASSES * TILE**2 and sum(sizes) < scores.size / 2
