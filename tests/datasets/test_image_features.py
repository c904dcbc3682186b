"""Rectangles, edges and copies, against their definitions."""

import math
from dataclasses import replace

import numpy as np
import pytest

from boostviz import InputError, threads
from boostviz.datasets.dataset import Samples
from boostviz.datasets.images.copies import COPYINGS
from boostviz.datasets.images.features import Edges, Rectangles
from boostviz.datasets.images.features.edges import BRIGHTER, edges, upright
from boostviz.datasets.images.features.rectangles import boxes, rectangles
from boostviz.datasets.images.pixels import as_columns, image_dataset
from boostviz.datasets.images.preparation import Preparation
from boostviz.document.document import Document
from boostviz.engine.settings import Settings
from boostviz.errors import Cancelled
from boostviz.task import Task

IMAGES = np.random.default_rng(0).integers(0, 256, (300, 8, 9)) / 255
DOWN, ACROSS = np.mgrid[-6:7, -6:7]


def bar(slant=0.0, right=0.0, length=4.0):
    return np.exp(-((ACROSS - right - slant * DOWN) ** 2) / 2 - (DOWN / length) ** 6)[None]


def test_rectangles_are_differences_of_box_means():
    exact, rounded = (Rectangles((8, 9), rounded).of(IMAGES) for rounded in (False, True))
    for rectangle, values in zip(rectangles((8, 9)), exact, strict=True):
        first, second = (IMAGES[:, r : r + h, c : c + w].mean(axis=(1, 2)) for r, c, h, w in boxes(rectangle))
        np.testing.assert_allclose(values, first - second, atol=1e-12)
    np.testing.assert_allclose(rounded / 127 - 1, exact, atol=0.5001 / 127)


def test_an_edge_is_the_blurred_share_of_its_direction():
    image = upright(IMAGES[:1])[0]
    shares = []
    for r in range(20):
        for c in range(20):
            block = image[r : r + 2, c : c + 2]
            across, down = np.diff(block.sum(axis=0))[0], np.diff(block.sum(axis=1))[0]
            place = (r - 9.5) * 0.6 / 13, (c - 9.5) * 0.6 / 13
            shares.append((*place, math.degrees(math.atan2(down, across)), math.hypot(down, across)))
    downs, acrosses, angles, sizes = np.array(shares).T
    for edge, value in zip(edges(), Edges((8, 9)).of(IMAGES[:1])[:, 0], strict=True):
        turn = np.abs((angles - 45 * edge.direction + 180) % 360 - 180)
        near = np.exp(-((downs - edge.down) ** 2 + (acrosses - edge.across) ** 2) / (2 * edge.reach**2))
        share = (near * np.maximum(1 - turn / 45, 0) * sizes).sum() / sizes.sum()
        assert value == round(31 * math.sqrt(share / (0.78 * edge.reach)))


def test_an_edges_name_tells_its_bright_side():
    for side, image in (("right", ACROSS > 0), ("top", DOWN < 0), ("lower left", DOWN > ACROSS)):
        strongest = edges()[Edges((13, 13)).of(image[None] * 1.0).argmax()]
        assert BRIGHTER[strongest.direction] == side and f" {side.replace(' ', '-')}-lit" in strongest.name


def test_slant_place_size_and_contrast_hardly_matter():
    kind = Edges((13, 13))
    plain = kind.of(bar())
    for other in (bar(slant=0.4), bar(right=2.5), bar(length=3), 0.2 + bar() / 2):
        assert (
            np.abs(kind.of(other) - plain).mean()
            < np.abs(kind.of(bar().transpose(0, 2, 1)) - plain).mean() / 3
        )


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (2, 2), (40, 100)])
def test_blank_and_odd_images_have_edges_that_are_bytes(shape):
    images = np.zeros((3, *shape))
    images[1, 0, 0] = images[2, shape[0] // 2, shape[1] // 2] = 1
    values = Edges(shape).of(images)
    assert not values[:, 0].any() and values.min() >= 0 and values.max() <= 255


@pytest.mark.parametrize("copying", ["shifts", "warps"])
def test_copies_follow_their_images_and_do_not_depend_on_the_cores(copying, monkeypatch):
    images = np.concatenate([bar(right=k % 7 - 3) for k in range(300)])
    preparation = Preparation("pixels", copying, COPYINGS[copying].most)
    columns = preparation.columns(as_columns(images), (13, 13), Task(), with_copies=True)
    own, *copies = columns.reshape(169, -1, 300).swapaxes(0, 1)
    assert (
        own.tolist() == as_columns(images).tolist()
        and len({copy.tobytes() for copy in copies}) == preparation.copies
    )
    for copy in copies:
        moved = ACROSS.ravel() @ copy / copy.sum(axis=0) - (np.arange(300) % 7 - 3)
        assert np.abs(moved).max() < 2 and np.abs(copy - own).max() > 0.1
    monkeypatch.setattr(threads, "core_count", lambda: 1)
    assert np.array_equal(
        preparation.columns(as_columns(images), (13, 13), Task(), with_copies=True), columns
    )


def many(count, side):
    few = image_dataset("many", np.zeros((2, side, side)), "ab")
    columns = np.broadcast_to(0.0, (side * side, count))
    return replace(few, train=Samples(columns, np.zeros(count, np.uint8), np.zeros(count, np.int32)))


def test_a_large_set_gets_what_fits_in_memory_and_is_told():
    assert Preparation.fitting(many(60_000, 13), "edges", "warps") == Preparation("edges", "warps", 8)
    assert Preparation.fitting(many(4000, 13), "rectangles", "shifts").notes == []
    rounded, fewer = Preparation.fitting(many(60_000, 13), "rectangles", "shifts").notes
    assert "rounded" in rounded and "1 of its 4 copies" in fewer
    with pytest.raises(InputError, match="too much memory"):
        Preparation.fitting(many(60_000, 28), "pixels", "shifts")


def test_preparing_reports_progress_and_can_be_cancelled():
    shares = []
    task = Task(lambda share: (shares.append(share), share > 0 and task.cancel()))
    with pytest.raises(Cancelled):
        Preparation("edges").columns(np.zeros((169, 5000)), (13, 13), task, with_copies=True)
    assert 0 < max(shares) < 0.5


def test_other_settings_share_the_edges_but_other_copies_do_not():
    document = Document(image_dataset("noise", IMAGES, "ab" * 150)).prepared("edges")
    columns = document.problem().columns
    assert document.with_settings(Settings(3, depth=2)).problem().columns is columns
    assert document.prepared(copying="shifts").problem().columns.shape == (592, 1500)
    assert np.array_equal(document.problem().columns, columns)
