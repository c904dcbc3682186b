"""Each format is written by its own library from the bundled digits, and must read back upright."""

import gzip
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from PIL import Image

from boostviz import InputError, limits
from boostviz.datasets.images.formats.rows import plain_side
from boostviz.datasets.images.pictures import shades, stored_picture
from boostviz.datasets.images.pixels import as_images
from boostviz.datasets.images.recognition import matching_test_set, recognise
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images, new_images
from boostviz.datasets.tables.loading import open_table
from boostviz.document import storage
from boostviz.document.document import Document
from boostviz.document.work import Page, Work
from boostviz.task import Task

_SAMPLE = handwriting().train
_SAMPLE = _SAMPLE.take(np.concatenate([np.flatnonzero(_SAMPLE.labels == k)[:3] for k in range(10)]))
DIGITS = as_images(_SAMPLE.columns, (13, 13))
DIGITS = np.round(16 * DIGITS / DIGITS.max()) / 16
LABELS = _SAMPLE.labels.astype(int)
FLAT = DIGITS.reshape(30, -1)
BITS = DIGITS > 0.4
ONE_HOT = np.eye(10)[LABELS]
IDX_TYPES = {"u1": 8, "i1": 9, ">i2": 11, ">i4": 12, ">f4": 13, ">f8": 14}


def check(dataset, images=DIGITS, labels=LABELS, test=False):
    rows = dataset.test if test else dataset.train
    np.testing.assert_allclose(as_images(rows.columns, dataset.image_shape), images, atol=0.004)
    assert [dataset.classes[k] for k in rows.labels] == list(map(str, labels))


def load(path, **options):
    return load_images(ImageSource(path, **options))


def table(path, *blocks, **options):
    np.savetxt(path, np.column_stack(blocks), "%.4f", **options)
    return path


def idx(array, kind):
    head = bytes([0, 0, IDX_TYPES[kind], array.ndim]) + np.array(array.shape, ">u4").tobytes()
    return head + array.astype(kind).tobytes()


def bitmaps(folder, step=1, newline="\r\n"):
    folder.mkdir(parents=True)
    for i in range(0, 30, step):
        np.savetxt(folder / f"{LABELS[i]}_{i:02}.txt", BITS[i], "%d", delimiter="", newline=newline)
    return folder


def zipped(folder):
    return Path(shutil.make_archive(folder, "zip", folder.parent, folder.name))


@pytest.mark.parametrize(("black", "white"), [(-1, 1), (0, 16), (0, 255), (0, 4095), (-0.5, 2.8)])
def test_grey_of_any_range_and_test_images_on_the_same_scale(tmp_path, black, white):
    train = table(tmp_path / "zip.train", LABELS, black + (white - black) * FLAT)
    test = table(tmp_path / "zip.test", LABELS, black + (white - black) * FLAT / 20)
    dataset = load_images(ImageSource(train), ImageSource(matching_test_set(train)))
    check(dataset)
    check(dataset, DIGITS / 20, test=True)
    storage.save(tmp_path / "saved", Work({"digits": Page(Document(dataset))}, "digits"))
    reopened = storage.load(tmp_path / "saved").front.document.dataset
    np.testing.assert_allclose(new_images(reopened, test, Task()).images, DIGITS / 20, atol=0.001)


@pytest.mark.parametrize(("trained", "tested"), [(255, 1), (1, 255), (16, 255)])
def test_test_images_plainly_on_another_scale_keep_their_own(tmp_path, trained, tested):
    train = table(tmp_path / "a", LABELS, trained * FLAT)
    dataset = load_images(ImageSource(train), ImageSource(table(tmp_path / "b", LABELS, tested * FLAT)))
    check(dataset, test=True)
    assert f"In “b”, took 0 as black and {tested} as white." in dataset.notes


def test_one_mistyped_value_does_not_set_the_scale(tmp_path):
    values = 255 * FLAT
    values[4, 80] = 2550
    with pytest.raises(InputError, match="image 5 has the value 2550"):
        load(table(tmp_path / "a", LABELS, values))


@pytest.mark.parametrize("labels", [LABELS, (LABELS == 0).astype(int)])
@pytest.mark.parametrize("first", [True, False])
def test_the_label_is_told_from_a_blank_corner(tmp_path, labels, first):
    blocks = (labels, 16 * FLAT) if first else (16 * FLAT, labels)
    check(load(table(tmp_path / "a", *blocks)), labels=labels)


def test_an_empty_column_is_no_pixel_and_a_stray_word_is_no_class(tmp_path):
    path = table(tmp_path / "a.csv", LABELS, FLAT, delimiter=",")
    text = path.read_text("utf-8")
    path.write_text("".join(line.replace(",", ",,", 1) for line in text.splitlines(True)))
    check(load(path))
    path.write_text(text.replace("\n9.0000", "\noops", 1))
    with pytest.raises(InputError, match="Line 28 has the label “oops”"):
        load(path)


def test_a_gzipped_table_and_an_array_with_its_label_first(tmp_path):
    check(load(table(tmp_path / "zip.train.gz", LABELS, 2 * FLAT - 1)))
    np.save(tmp_path / "rows.npy", np.c_[LABELS, FLAT])
    check(load(tmp_path / "rows.npy"))


@pytest.mark.parametrize("order", ["ph", "phd", "pdh", "dph"])
def test_one_hot_labels(tmp_path, order):
    blocks = {"p": BITS.reshape(30, -1), "h": ONE_HOT, "d": LABELS + 1}
    path = table(tmp_path / "semeion.data", *(blocks[letter] for letter in order))
    check(load(path), BITS, LABELS + ("d" in order))
    assert plain_side(open_table(path)) == 13


@pytest.mark.parametrize("count", [4, 9, 64, 100])
def test_measurements_are_not_images(tmp_path, count):
    path = table(tmp_path / "a", np.random.default_rng(0).random((30, count)), LABELS)
    assert plain_side(open_table(path)) is None
    if count < 10:
        with pytest.raises(InputError, match="too few for an image"):
            load(path)


def test_text_bitmaps_in_a_folder_or_zip(tmp_path):
    train = bitmaps(tmp_path / "digits/trainingDigits")
    test = bitmaps(tmp_path / "digits/testDigits", step=3, newline="\n")
    (train / "README.txt").write_text("Digits")
    (train / "._0_1.txt").write_bytes(b"\0\5")
    assert matching_test_set(train) == test
    for path in (train.parent, zipped(train.parent)):
        assert recognise(path) == "folder"
        check(load(path), BITS)
        check(load(path), BITS[::3], LABELS[::3], test=True)
    check(load(zipped(train)), BITS)
    assert new_images(load(train), test, Task()).names[:2] == ["0_00.txt", "1_03.txt"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("3_99.txt", "010\n01\n", "Line 2 of “3_99.txt” has 2 pixels"),
        ("3_99.txt", "010\n020\n", "Line 2 of “3_99.txt” has “2”"),
        ("three3.txt", "010\n010\n", "“three3.txt” is not named"),
    ],
)
def test_a_faulty_bitmap_is_named(tmp_path, name, text, message):
    (bitmaps(tmp_path / "digits") / name).write_text(text)
    with pytest.raises(InputError, match=message):
        load(tmp_path / "digits")


def test_a_zip_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    path = zipped(bitmaps(tmp_path / "digits"))
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(InputError, match="Too many unpacked bytes"):
        load(path, kind="folder")


def test_a_zip_of_numbered_tables_is_no_image_set(tmp_path):
    (tmp_path / "parts").mkdir()
    for name in ("part_1.txt", "part_2.txt"):
        table(tmp_path / "parts" / name, FLAT[:, 80:83], LABELS)
    assert recognise(zipped(tmp_path / "parts")) is None


@pytest.mark.parametrize("kind", IDX_TYPES)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_idx_of_every_type(write, kind, pack):
    write(pack(idx(LABELS, kind)), "labels")
    check(load(write(pack(idx(DIGITS if "f" in kind else 16 * DIGITS, kind)), "images")))


@pytest.mark.parametrize(
    ("suffix", "kind", "black", "white"),
    [
        ("tif", "f4", 0, 1),
        ("tif", "f4", 0, 255),
        ("tif", "f4", -1, 1),
        ("tif", "i4", 0, 255),
        ("tif", "i4", 0, 2**30),
        ("tif", ">u2", 0, 65535),
        ("png", "u2", 0, 65535),
        ("png", "u2", 0, 4095),
        ("png", "u2", 0, 255),
    ],
)
def test_deep_pictures(tmp_path, suffix, kind, black, white):
    images = DIGITS.copy()
    images[1] /= 4
    for i, image in enumerate(images):
        file = tmp_path / f"{LABELS[i]}/{i:02}.{suffix}"
        file.parent.mkdir(exist_ok=True)
        Image.fromarray((black + (white - black) * image).astype(kind)).save(file)
    check(load(tmp_path), images)
    alone = shades(stored_picture(file.read_bytes(), file.name))
    assert alone.max() > 0.5 and np.corrcoef(alone.ravel(), images[-1].ravel())[0, 1] > 0.999


def test_a_deep_tiff_may_say_that_zero_is_white(tmp_path):
    Image.fromarray(BITS[0].astype("f4")).save(tmp_path / "a.tif", tiffinfo={262: 0})
    np.testing.assert_array_equal(
        shades(stored_picture((tmp_path / "a.tif").read_bytes(), "a.tif")), ~BITS[0]
    )


LAYOUTS = {
    "n×h×w": DIGITS,
    "h×w×n": DIGITS.transpose(1, 2, 0),
    "n×h×w×1": DIGITS[..., None],
    "n×1×h×w": DIGITS[:, None],
    "n×h×w×3": DIGITS[..., None].repeat(3, 3),
    "h×w×3×n": DIGITS.transpose(1, 2, 0)[:, :, None].repeat(3, 2),
    "n×pixels": FLAT,
    "pixels×n": FLAT.T,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_arrays(tmp_path, layout):
    array = LAYOUTS[layout]
    scipy.io.savemat(tmp_path / "a.mat", {"X": array, "y": LABELS[:, None].astype(float)})
    np.savez_compressed(tmp_path / "a.npz", x_test=array / 4, y_test=LABELS, x_train=array, y_train=ONE_HOT)
    np.save(tmp_path / "X_train.npy", np.asfortranarray(array))
    np.save(tmp_path / "y_train.npy", LABELS)
    for name in ("a.mat", "a.npz", "X_train.npy"):
        check(load(tmp_path / name))
        assert recognise(tmp_path / name) == ("arrays" if array.ndim > 2 else None)
    check(load(tmp_path / "a.npz"), DIGITS / 4, test=True)


def test_matlab_s_column_order_is_found_and_kept_for_new_images(tmp_path):
    path = tmp_path / "a.mat"
    scipy.io.savemat(path, {"X": DIGITS.reshape(30, -1, order="F"), "y": LABELS})
    dataset = load(path)
    check(dataset)
    check(load(path, by_columns=False), DIGITS.swapaxes(1, 2))
    lying = DIGITS.swapaxes(1, 2)
    scipy.io.savemat(path, {"X": lying.reshape(30, -1, order="F")})
    np.testing.assert_allclose(new_images(dataset, path, Task()).images, lying)
    narrow = DIGITS[:, :, 2:11]
    scipy.io.savemat(path, {"X": narrow.reshape(30, -1, order="F"), "y": LABELS})
    check(load(path, width=9, by_columns=True), narrow)


def test_a_document_with_no_range_of_grey_is_refused(tmp_path):
    dataset = load(table(tmp_path / "a", LABELS, FLAT))
    dataset = replace(dataset, image_coding=replace(dataset.image_coding, white=0.0))
    storage.save(tmp_path / "saved", Work({"digits": Page(Document(dataset))}, "digits"))
    with pytest.raises(InputError, match="black and white"):
        storage.load(tmp_path / "saved")
