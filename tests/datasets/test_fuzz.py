"""Damaged files give a result or a clear error. BOOSTVIZ_FUZZ sets the number of files per reader."""

import gzip
import io
import json
import os
import random
import zipfile
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image

from boostviz import InputError
from boostviz.datasets.images.copies import COPYINGS
from boostviz.datasets.images.features import KINDS
from boostviz.datasets.images.pictures import shades, stored_picture
from boostviz.datasets.images.pixels import image_dataset
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images, new_images
from boostviz.datasets.tables.loading import load_table
from boostviz.document import storage
from boostviz.document.document import Document
from boostviz.document.work import Page, Work
from boostviz.engine.settings import Settings
from boostviz.task import Task
from tests.datasets.test_formats import ARFF, ORANGE, SAME_TABLE, SPARSE_ARFF
from tests.datasets.test_images import IMAGES, LABELS, idx, lines
from tests.datasets.test_tables import FORMS, HEADER, ROWS

PIECES = [
    *(bytes([byte]) for byte in b'",;\t \n\r\0-.09e#\xff'),
    b"nan",
    b"1e999",
    b"null",
    b"[]",
    b"99999999999",
]
VALUES = [None, True, False, -1, 0, 1, 3, 10**12, 0.5, 1e308, "", [], [1, 64], {}, *KINDS, *COPYINGS]
DIGITS = handwriting()
DOCUMENT = Path(__file__).parents[1] / "fixtures/format-1.boostviz"


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = rng.randrange(min(len(data), rng.choice([40, 200, 10**9])) + 1)
        data[at : at + rng.choice([0, 0, 1, 1, 1, 5, 60, 10**9])] = rng.choice(
            [b"", rng.choice(PIECES), rng.randbytes(1)]
        )
    return bytes(data)


def damaged_inside(data, rng):
    """A valid zip with one damaged member."""
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    victim = rng.choice([*source.namelist(), *source.namelist()[:1] * 5])
    with zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(name, damaged(source.read(name), rng) if name == victim else source.read(name))
    return file.getvalue()


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def workbook():
    book = openpyxl.Workbook()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    return saved(book.save)


def bitmap_zip():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for i in range(4):
            archive.writestr(f"{i % 2}_{i}.txt", lines(IMAGES[i] // 128, ""))
    return file.getvalue()


def declared(*suffixes):
    return [content for name, content in SAME_TABLE.items() if name.endswith(suffixes)]


def table(path):
    return Document(load_table(path)).train()


def images(path):
    return Document(load_images(ImageSource(path))).train()


def picture_zip():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for i, kind in enumerate(("png", "jpeg", "gif", "tiff")):
            picture = Image.fromarray(IMAGES[i]).resize((8 + 9 * i, 20))
            archive.writestr(f"scan {i}.{kind}", saved(partial(picture.save, format=kind)))
    return file.getvalue()


def labelled_pictures(path):
    stack = new_images(DIGITS, path, Task())
    assert np.isfinite(stack.images).all()


def labelled_folder(path):
    folder = path.with_name("scans")
    folder.mkdir(exist_ok=True)
    path.replace(folder / "scan.png")
    labelled_pictures(folder)


def image_labels(path):
    path.with_name("pixels").write_bytes(idx(IMAGES))
    return load_images(ImageSource(path.with_name("pixels"), labels=path))


def image_documents():
    """Of the present format, with each kind of features and of copies."""
    dataset = image_dataset("Digits", IMAGES / 255, list(map(str, LABELS % 3))).with_holdout(0.2)
    for features, copying in zip(KINDS, cycle(COPYINGS)):
        document = Document(dataset, Settings(rounds=2)).prepared(features, copying)
        yield saved(partial(storage.write, work=Work.of(Page.finished(document, document.train()))))


def with_another_value(data, rng):
    """A valid document but for one value of its manifest. Damaged bytes seldom get past the parser."""
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    manifest = json.loads(source.read("boostviz.json"))
    holder, key = rng.choice(list(places(manifest)))
    holder[key] = rng.choice(VALUES)
    with zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(name, json.dumps(manifest) if name == "boostviz.json" else source.read(name))
    return file.getvalue()


def places(holder):
    """Of a list only the first two, or the pixels' names would crowd out all else."""
    for key in holder if isinstance(holder, dict) else range(len(holder))[:2]:
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def image_document(path):
    page = storage.load(path).front
    run, document = page.run(), page.document
    scores = run.model.scores(document.columns(document.dataset.train.columns))
    assert np.isfinite(scores).all()
    replace(document, settings=replace(document.settings, rounds=1)).train()


READERS = {
    "image document inside": (lambda: list(image_documents()), damaged_inside, image_document),
    "image document's values": (lambda: list(image_documents()), with_another_value, image_document),
    "image labels": (
        lambda: [
            lines(LABELS[:, None]).encode(),
            lines(LABELS[None]).encode(),
            b"id,label\n" + lines(np.c_[np.arange(20), LABELS], ",").encode(),
            lines(np.eye(10, dtype=int)[LABELS]).encode(),
            idx(LABELS),
        ],
        damaged,
        image_labels,
    ),
    "zip of pictures": (
        lambda: [picture_zip()],
        lambda data, rng: rng.choice([damaged, damaged_inside])(data, rng),
        labelled_pictures,
    ),
    "folder of pictures": (
        lambda: [
            saved(partial(Image.fromarray(IMAGES[0]).resize((30, 20)).save, format=kind))
            for kind in ("BMP", "TIFF")
        ],
        damaged,
        labelled_folder,
    ),
    "table": (
        lambda: [form if isinstance(form, bytes) else form.encode() for form in FORMS.values()],
        damaged,
        table,
    ),
    "arff": (lambda: [ARFF.encode(), SPARSE_ARFF.encode()], damaged, table),
    "orange": (lambda: [ORANGE.encode(), b"cD#a,C#b,mS#c\nx,1,p\ny,2,q\nx,3,r\n"], damaged, table),
    "libsvm": (lambda: declared(".svm", ".txt"), damaged, table),
    "matlab": (lambda: declared(".mat"), damaged, table),
    "numpy": (lambda: declared(".npy", ".npz"), damaged, table),
    "packed": (lambda: declared(".gz", ".xz", ".bz2", ".zip"), damaged, table),
    "packed inside": (lambda: declared(".npz", ".zip"), damaged_inside, table),
    "workbook": (lambda: [workbook()], damaged_inside, table),
    "images": (
        lambda: [
            lines(np.hstack(IMAGES)).encode(),
            lines(np.c_[LABELS, IMAGES.reshape(20, -1)]).encode(),
            idx(IMAGES),
            gzip.compress(idx(IMAGES), mtime=0),
        ],
        damaged,
        images,
    ),
    "image arrays": (
        lambda: [
            saved(lambda file: np.savez(file, x=IMAGES, y=LABELS)),
            saved(lambda file: np.save(file, IMAGES / 255)),
            b"\0\0\x0d" + idx(IMAGES)[3:16] + IMAGES.astype(">f4").tobytes(),
            bitmap_zip(),
        ],
        damaged,
        images,
    ),
    "bitmaps inside": (lambda: [bitmap_zip()], damaged_inside, images),
    "deep picture": (
        lambda: [
            saved(lambda file, kind=kind: Image.fromarray(IMAGES[0].astype(kind)).save(file, "TIFF"))
            for kind in ("f4", "i4", "u2")
        ],
        damaged,
        lambda path: shades(stored_picture(path.read_bytes(), path.name)),
    ),
    "picture": (
        lambda: [
            saved(lambda file, kind=kind: Image.fromarray(IMAGES[0]).save(file, kind))
            for kind in ("PNG", "JPEG")
        ],
        damaged,
        lambda path: shades(stored_picture(path.read_bytes(), path.name)),
    ),
    "document": (lambda: [DOCUMENT.read_bytes()], damaged, lambda path: storage.load(path).front.run()),
    "document inside": (
        lambda: [DOCUMENT.read_bytes()],
        damaged_inside,
        lambda path: storage.load(path).front.run(),
    ),
}


@pytest.mark.parametrize("reader", READERS)
def test_damage_gives_a_result_or_a_message(write, reader):
    samples, damage, read = READERS[reader]
    rng, samples, refused = random.Random(int(os.environ.get("BOOSTVIZ_SEED", 0))), samples(), 0
    write(idx(LABELS), "labels-idx1")
    for _ in range(int(os.environ.get("BOOSTVIZ_FUZZ", 60))):
        try:
            read(write(damage(rng.choice(samples), rng), "images-idx3"))
        except InputError as error:
            refused += 1
            assert str(error).endswith(".")
    assert refused
