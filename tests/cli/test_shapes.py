"""Exported pictures have no empty margins, no selection, and the colours of the app."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from boostviz.cli.main import main
from boostviz.document import storage
from boostviz.document.work import Work


@pytest.fixture
def export(qapp, tmp_path):
    def exported(*options, name="picture.png"):
        assert main(["export", *map(str, options), "-o", str(tmp_path / name)]) == 0
        with Image.open(tmp_path / name) as picture:
            picture.seek(picture.n_frames - 1)
            return np.asarray(picture.convert("RGB"))

    return exported


def filled(picture):
    """The shares of the height and of the width that lie between the first ink and the last."""
    ink = (picture != 255).any(axis=2)
    return [np.ptp(np.flatnonzero(used)) / len(used) for used in (ink.any(axis=1), ink.any(axis=0))]


@pytest.mark.parametrize("what", ["stumps", "tree", "importance", "confusion"])
def test_a_canvas_fills_its_picture(export, what):
    assert min(filled(export("ten-plane", "--what", what))) > 0.6
    sized = export("ten-plane", "--what", what, "--size", "500x700")
    assert sized.shape[:2] == (700, 500) and filled(sized)[1] > 0.85


def test_the_gallery_does_not_outline_the_selection(export, tmp_path):
    path = tmp_path / "work.boostviz"
    assert main(["fit", "digits", "--preset", "classic", "--rounds", "1", "--save", str(path)]) == 0
    plain = export(path)
    page = storage.load(path).front
    for row in range(0, 6, 2):
        storage.save(path, Work.of(replace(page, view=page.view.changed(selected=row))))
        assert np.array_equal(export(path), plain)


def test_the_animation_keeps_the_shades_of_the_regions(export):
    pixels = export("ten-plane", "--size", "600x400").reshape(-1, 3)
    colours, counts = np.unique(pixels, axis=0, return_counts=True)
    animated = export("ten-plane", "--size", "600x400", name="run.gif")
    assert all((animated == shade).all(axis=2).any() for shade in colours[np.argsort(-counts)[:5]])
