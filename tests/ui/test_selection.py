import numpy as np
import pytest
from PySide6.QtGui import QColor

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.document import Document
from boostviz.engine.settings import Settings
from boostviz.engine.target import winners
from boostviz.explain.plane import plane_of
from boostviz.explain.wording import percent
from boostviz.ui import theme


def show_table(user, features):
    """The first feature is a category, so points are jittered. The last decides the class."""
    random = np.random.default_rng(0)
    columns = random.normal(size=(features, 40))
    columns = columns.clip(-1.2, 1.2)  # The plot fits the training rows, and must show the test rows too.
    columns[0] = np.arange(40) % 8
    labels = columns[-1] > np.median(columns[-1])
    labels[::9] ^= True
    named = (Feature("port", tuple("ABCDEFGH")), *(Feature(f"x{f}") for f in range(1, features)))
    dataset = Dataset("table", named, "y", ("no", "yes"), Samples.of(columns, labels, np.arange(2, 42)))
    user.points.start(Document(dataset.with_holdout(0.25), Settings(10)), (0, 1), 10)
    user.settle()
    user.choose("View", "Test points")
    return user.points.session.frame


@pytest.mark.parametrize("features", [1, 2, 5])
def test_a_click_on_a_test_point_names_that_row_and_gives_its_prediction(user, features):
    frame = show_table(user, features)
    rows = frame.dataset.test
    scores = frame.model.scores(rows.columns)
    chances = frame.model.probabilities(scores).max(axis=0)
    for row, place in enumerate(zip(*plane_of(frame).test_places, strict=True)):
        user.drag(place)
        truth, said = (frame.dataset.classes[k[row]] for k in (rows.labels, winners(scores)))
        verdict = user.detail.verdict.text()
        label = user.points.session.document.dataset.label
        assert verdict.startswith(f"Test row {rows.lines[row] - 1} has {label} = {truth}. Vote: {said},")
        assert verdict.endswith(f"probability {percent(chances[row])}")


def test_the_ring_is_where_the_test_point_is_drawn_and_goes_with_the_selection(user):
    def ring_centre():
        picture = user.picture()
        pixels = np.frombuffer(picture.constBits(), np.uint32).reshape(picture.height(), -1)
        down, across = np.nonzero(pixels == QColor(theme.current().accent).rgb())
        return ((across.min() + across.max()) / 2, (down.min() + down.max()) / 2) if len(down) else None

    plane = plane_of(show_table(user, 5))
    for across, up in (plane.test_places, plane.train_places, plane.test_places):
        user.drag((across[3], up[3]))
        assert ring_centre() == pytest.approx(user.pixel(across[3], up[3]).toTuple(), abs=2)
    user.press("Esc")
    assert ring_centre() is None


@pytest.mark.parametrize("part", ["train_places", "test_places"])
def test_another_split_ends_the_selection(user, part):
    across, up = getattr(plane_of(show_table(user, 5)), part)
    user.drag((across[3], up[3]))
    user.type("Seed", "5")
    assert user.detail.verdict.text().startswith("Click a point")
