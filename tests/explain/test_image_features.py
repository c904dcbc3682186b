from dataclasses import replace

import numpy as np
import pytest

from boostviz.datasets.images.features import KINDS, Edges, Rectangles
from boostviz.datasets.images.features.edges import edges
from boostviz.datasets.images.sampling import pixel_places, sampled
from boostviz.document.catalogue import built_in
from boostviz.engine.settings import Settings
from boostviz.explain.images import DEPICTIONS
from boostviz.explain.images.maps import class_map, evidence, mean_image
from boostviz.explain.images.question import answer_of, weighted_histograms
from boostviz.explain.narration import narrate
from tests.explain.test_frames import last_frame


@pytest.fixture(scope="module", params=list(KINDS))
def frame(request):
    document = built_in("digits")
    train = document.dataset.train
    rows = np.concatenate([np.flatnonzero(train.labels == k)[:50] for k in range(10)])
    dataset = replace(document.dataset, train=train.take(rows), test=None)
    settings = Settings(8, "steps:8", algorithm="gentle")
    return last_frame(replace(document, dataset=dataset, settings=settings).prepared(request.param, "none"))


def grey_at(image, place):
    return sampled(image[None], *np.reshape(place, (2, 1, 1, 1))).item()


def test_evidence_adds_up_to_the_score(frame):
    start = sum(frame.model.learner(t).value(leaf) / 2 for t in range(1, 9) for leaf in (1, 2))
    image = frame.dataset.train.columns[:, 3].reshape(13, 13)
    found = evidence(frame, image, frame.run.train.columns[:, 3], 0)
    assert start + found.amounts.sum() == pytest.approx(frame.scores()[0, 3])


def test_a_zero_is_hollow_and_its_map_favours_what_zeros_have(frame):
    mean = mean_image(frame, 0)
    assert grey_at(mean, (0, 0)) < 0.2 < 0.4 < mean.max()
    field = class_map(frame, 0)
    if field.strokes is None:
        assert field.amounts[6:8, 6:8].sum() < 0
    else:
        best = field.amounts.argmax()
        values = frame.run.train.columns[best]
        assert values[:50].mean() > values[50:].mean()


def test_the_answer_is_the_learners(frame):
    learner, columns = frame.learner, frame.run.train.columns
    answers = [answer_of(frame, row) for row in columns.T]
    leaves = learner.route(columns)
    assert [answer.yes for answer in answers] == (leaves == 2).tolist() and len(set(leaves)) == 2
    for answer, leaf in zip(answers, leaves, strict=True):
        assert (answer.value > answer.threshold) == answer.yes
        assert float(answer.outcome.split()[0].replace("−", "-")) == pytest.approx(
            learner.value(leaf), abs=1e-3
        )


def test_the_histograms_hold_all_the_weight(frame):
    places, own, rest = weighted_histograms(frame)
    values = frame.run.train.columns[frame.learner.feature]
    assert own + rest == pytest.approx(
        np.histogram(values, places, weights=frame.weights_before)[0], abs=0.02
    )
    assert own.sum() == pytest.approx(frame.weights_before[frame.dataset.train.labels == 0].sum())


def test_only_an_edge_is_told_in_words(frame):
    told = narrate(frame).sentence.startswith("Class 0 looks for an edge ")
    assert told == (frame.document.image_features.kind == "edges")


@pytest.mark.parametrize("shape", [(28, 28), (40, 24)])
@pytest.mark.parametrize("lean", [-0.5, 0, 0.5])
@pytest.mark.parametrize("is_inverted", [False, True])
def test_strokes_lie_along_the_sides_of_a_leaning_bar_off_centre(shape, lean, is_inverted):
    down, across = pixel_places(shape[0])[:, None], pixel_places(shape[1])
    from_axis = across - 0.1 - lean * down
    image = np.clip((0.12 - np.abs(from_axis)) * shape[1] + 0.5, 0, 1) * (np.abs(down) < 0.3)
    image = 1 - image if is_inverted else image
    values = Edges(shape).of(image[None])[:, 0]
    depiction = DEPICTIONS["edges"](shape)
    strokes = depiction.evidence(values, image).strokes
    for direction in (0, 4):  # bright to the right, and to the left
        fine = [f for f, edge in enumerate(edges()) if edge.direction == direction and edge.reach < 0.1]
        feature = max(fine, key=values.__getitem__)
        bright, dark = depiction.mark(feature, image).sides
        side = 0.12 if (direction == 4) != is_inverted else -0.12
        for ends in (strokes[feature], bright[:2]):
            assert ends[:, 1] - 0.1 - lean * ends[:, 0] == pytest.approx([side, side], abs=0.045)
            step = ends[1] - ends[0]
            assert step[1] / step[0] == pytest.approx(lean, abs=0.05)
        assert grey_at(image, bright[2:].mean(axis=0)) > grey_at(image, dark[2:].mean(axis=0)) + 0.2


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_a_stroke_has_the_angle_and_the_bright_side_of_its_edge(degrees):
    to_bright = np.array([np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    places = pixel_places(21)
    image = 0.5 + 0.5 * np.tanh(20 * (to_bright[0] * places[:, None] + to_bright[1] * places))
    feature = int(Edges((21, 21)).of(image[None])[:, 0].argmax())
    bright, dark = DEPICTIONS["edges"]((21, 21)).mark(feature, image).sides
    assert bright[:2] @ to_bright == pytest.approx([0, 0], abs=0.02)
    assert bright.mean(axis=0) @ to_bright > 0 > dark.mean(axis=0) @ to_bright


@pytest.mark.parametrize("feature", [0, 333, -1])
def test_a_box_pair_is_marked_where_it_reads(feature):
    shape = (9, 14)
    mark = DEPICTIONS["rectangles"](shape).mark(feature)
    image = np.full(shape, 0.5)
    for outline, grey in zip(mark.outlines, (1, 0), strict=True):
        (top, left), _, (bottom, right), _ = np.rint((outline + 0.5) * shape).astype(int)
        image[top:bottom, left:right] = grey
    assert Rectangles(shape).of(image[None])[feature, 0] == 1
    assert grey_at(image, mark.sides[0].mean(axis=0)) > 0.5 > grey_at(image, mark.sides[1].mean(axis=0))
