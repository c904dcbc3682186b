import numpy as np
import pytest

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document import reports
from boostviz.document.document import Document
from boostviz.engine.settings import Settings
from boostviz.explain import analysis
from boostviz.explain.plane import anchor, axis_of
from tests.engine import oracle
from tests.engine.test_against_oracle import messy
from tests.explain.test_frames import last_frame


def frame_of(X, labels, categories, settings):
    features = tuple(Feature(f"f{f}", categories.get(f)) for f in range(X.shape[1]))
    classes = tuple("pqr"[: labels.max() + 1])
    return last_frame(Document(Dataset("", features, "y", classes, Samples.of(X.T, labels)), settings))


@pytest.mark.parametrize(
    "settings",
    [
        Settings(25),
        Settings(12, "steps:4", algorithm="real"),
        Settings(12, multiclass="samme"),
        Settings(4, depth=2),
        Settings(3, algorithm="gentle", depth=4),
        Settings(4, multiclass="samme", depth=3),
    ],
)
@pytest.mark.parametrize("classes", [2, 3])
def test_importance_is_the_mean_absolute_shapley_value(settings, classes):
    X, y = messy(0, rows=150, classes=classes)
    frame = frame_of(X, (y + 1) // 2, {3: tuple("0123")}, settings)
    report = reports.run_report(frame.document, frame.run)
    expected = oracle.importance(report, X)
    assert report["importance"] == pytest.approx(
        dict(zip(report["features"], expected, strict=True)), abs=1e-10
    )
    assert analysis.importances(frame) == pytest.approx(expected, abs=1e-10)


def test_stumps_that_cancel_give_noise_little_importance():
    random = np.random.default_rng(0)
    X = np.column_stack([random.random(800) < 0.35, random.normal(size=800)])
    frame = frame_of(X, (random.random(800) < 0.2 + 0.55 * X[:, 0]).astype(int), {}, Settings())
    assert sum(frame.model.learner(t).feature == 1 for t in range(1, 51)) > 25
    assert analysis.importances(frame)[1] < 0.2


def test_a_category_that_is_all_one_class_speaks_for_that_class():
    odour = np.repeat([0, 1, 2, 3, 4], [10, 10, 80, 50, 10])
    poisonous = (odour >= 3) | (np.arange(160) % 80 == 25)
    frame = frame_of(odour[:, None].astype(float), poisonous.astype(int), {0: tuple("abcde")}, Settings())
    cells, scores = analysis.step_function(frame, axis_of(frame.dataset, 0), anchor(frame))
    assert np.sign(scores[np.searchsorted(cells.edges, range(5)) - 1]).tolist() == [-1, -1, -1, 1, 1]
