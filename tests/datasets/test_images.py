import gzip

import numpy as np
import pytest
from PIL import Image

from boostviz import InputError
from boostviz.datasets.images.pixels import resample
from boostviz.datasets.images.recognition import recognise
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images

IMAGES = np.random.default_rng(0).integers(0, 256, (20, 8, 8)).astype(np.uint8)
LABELS = np.arange(20) // 2


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def idx(array):
    return (
        bytes([0, 0, 8, array.ndim])
        + np.array(array.shape, ">u4").tobytes()
        + array.astype(np.uint8).tobytes()
    )


def assert_read(dataset):
    np.testing.assert_allclose(dataset.train.columns, IMAGES.reshape(20, -1).T / 255)
    assert dataset.train.labels.tolist() == LABELS.tolist() and dataset.image_shape == (8, 8)


@pytest.mark.parametrize(
    ("scale", "separator", "encoding"), [(1, ",", "utf-8"), (255, " ", "utf-8-sig"), (255, "\t", "utf-16")]
)
def test_a_strip_without_labels_is_ten_blocks(write, scale, separator, encoding):
    path = write(lines(np.hstack(IMAGES) / scale, separator), "strip.txt", encoding)
    assert recognise(path) == "strip"
    assert_read(load_images(ImageSource(path)))


def test_a_strip_may_have_a_title_and_a_fault_in_it_is_named(write):
    strip = lines(np.hstack(IMAGES))
    assert_read(load_images(ImageSource(write("My digits\n\n" + strip, "strip.txt"))))
    with pytest.raises(InputError, match="Line 1, value 1: “NaN” is not a number"):
        load_images(ImageSource(write("NaN," + strip.split(",", 1)[1], "strip.txt")))


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("header", [True, False])
def test_one_image_a_row(write, first, header):
    rows = [[f"p{c}" for c in range(65)]] * header
    rows += [
        [k, *image.ravel()] if first else [*image.ravel() / 255, k]
        for image, k in zip(IMAGES, LABELS, strict=True)
    ]
    assert_read(load_images(ImageSource(write(lines(rows)))))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_idx(write, pack):
    write(pack(idx(LABELS)), "train-labels-idx1-ubyte")
    assert_read(load_images(ImageSource(write(pack(idx(IMAGES)), "train-images-idx3-ubyte"))))


def test_a_folder_per_class(tmp_path):
    for i, image in enumerate(IMAGES):
        (tmp_path / f"kind {LABELS[i]}").mkdir(exist_ok=True)
        Image.fromarray(image).save(tmp_path / f"kind {LABELS[i]}/{i:02}.png")
    assert_read(load_images(ImageSource(tmp_path)))
    Image.new("L", (30, 20)).save(tmp_path / "kind 0/odd.jpg")
    with pytest.raises(InputError, match="is 20×30 but most pictures are 8×8"):
        load_images(ImageSource(tmp_path))
    assert load_images(ImageSource(tmp_path, shape=(13, 13))).train.columns.shape == (169, 21)


def test_mismatches_give_both_numbers(write):
    strip = write(lines(np.hstack(IMAGES)), "strip.txt")
    with pytest.raises(InputError, match=r"20 images but .* has 3 labels"):
        load_images(ImageSource(strip, write("a\nb\nc\n", "names.txt")))
    with pytest.raises(InputError, match=r"159 values wide, .* width 8"):
        load_images(ImageSource(write(lines(np.hstack(IMAGES)[:, 1:]), "short.txt"), kind="strip"))
    with pytest.raises(InputError, match="announces 1,280 values but holds 1,275"):
        load_images(ImageSource(write(idx(IMAGES)[:-5], "cut")))


def test_resampling_averages_areas():
    np.testing.assert_allclose(resample(IMAGES, (4, 4)), IMAGES.reshape(20, 4, 2, 4, 2).mean(axis=(2, 4)))
    assert resample(IMAGES, (13, 13)).mean() == pytest.approx(IMAGES.mean())


def test_the_bundled_handwriting():
    digits = handwriting()
    assert (set(digits.class_counts().values()), len(digits.test), digits.image_shape) == (
        {400},
        1000,
        (13, 13),
    )
