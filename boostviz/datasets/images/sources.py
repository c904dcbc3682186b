"""Recognise an image set, find its labels, and load it."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images import formats
from boostviz.datasets.images.pixels import SIDE, image_dataset, resample, with_test_images
from boostviz.datasets.tables.cells import parse_number
from boostviz.errors import InputError
from boostviz.paths import bundled
from boostviz.task import Task

_LARGEST_STRIP = 300_000_000


@dataclass(frozen=True)
class ImageSource:
    path: Path
    labels: Path | None = None  # None looks for a label file beside the images
    kind: str | None = None  # None recognises it
    shape: tuple[int, int] | None = None  # resample to this
    width: int | None = None  # of images that are not square
    label_column: str | None = None


def recognise(path: Path) -> str | None:
    """The kind of image set, if it cannot be a table. A file with one image a row is a table too."""
    if path.is_dir():
        return "folder"
    if not path.is_file():
        return None
    with path.open("rb") as file:
        head = file.read(4096)
    if head.startswith(formats.IDX) or (head.startswith(formats.GZIP) and re.search("idx|ubyte", path.name)):
        return "idx"
    return "strip" if _is_strip(path) else None


def _is_strip(path: Path) -> bool:
    """A few long lines, mostly of grey values. A fault in one is for the strip reader to name."""
    with path.open("rb") as file:
        line_ends = accumulate(
            block.count(b"\n") + block.count(b"\r") for block in iter(lambda: file.read(1 << 20), b"")
        )
        if path.stat().st_size > _LARGEST_STRIP or any(count > 4 * limits.IMAGE_SIDE for count in line_ends):
            return False
    try:
        lines = formats.strip_lines(path)
    except InputError:  # It is no text, so it may be a workbook.
        return False
    cells = formats.strip_cells(lines[0][1])
    greys = [(value := parse_number(cell, ".")) is not None and 0 <= value <= 255 for cell in cells[:200]]
    long = (
        len(lines) >= 8
        and len(cells) >= 10 * len(lines)
        and (len(lines) == SIDE or len(cells) % len(lines) == 0)
    )
    return (
        len(lines) <= limits.IMAGE_SIDE
        and sum(greys) > 0.9 * len(greys)
        and (long or label_file(path) is not None)
    )


def _beside(path: Path, names: list[str]) -> Path | None:
    return next(
        (path.parent / name for name in names if name != path.name and (path.parent / name).exists()), None
    )


def label_file(path: Path) -> Path | None:
    renamed = path.name.replace("images", "labels").replace("Images", "Labels").replace("idx3", "idx1")
    named = [f"{path.stem}{joint}labels{path.suffix}" for joint in "_-."]
    return _beside(path, [renamed, renamed.removesuffix(".gz"), renamed + ".gz", *named])


def matching_test_set(path: Path) -> Path | None:
    return _beside(path, [path.name.replace("train", "test"), path.name.replace("train", "t10k")])


def image_files(path: Path, task: Task) -> tuple[Path, ...]:
    """The files that hold the pixels."""
    path = path.absolute()
    return tuple(formats.folder_pictures(path, task)[0]) if path.is_dir() else (path,)


def read_images(source: ImageSource, task: Task) -> tuple[np.ndarray, list[str] | None]:
    """Grey from 0 to 1, and the labels if the source itself holds them."""
    kind, labels = source.kind or recognise(source.path) or "rows", None
    if kind == "folder":
        return formats.read_folder(source.path, source.shape, task)
    if kind == "idx":
        images = formats.read_idx(source.path, 3, task)
    elif kind == "strip":
        images = formats.read_strip(source.path, source.width, task)
    else:
        images, labels = formats.read_rows(source.path, source.label_column, source.width, task)
    darkest, brightest = images.min(), images.max()
    if not 0 <= darkest <= brightest <= 255:
        raise InputError(
            f"Grey values must run from 0 to 1 or 255, but these run from {darkest:g} to {brightest:g}."
        )
    white = 255 if brightest > 1.01 or kind == "idx" else 1
    return (resample(images, source.shape) if source.shape else images) / white, labels


def load_images(source: ImageSource, test: ImageSource | None = None, task: Task | None = None) -> Dataset:
    dataset = labelled_images(source, task)
    if len(dataset.classes) < 2:
        raise InputError(
            f"All images have the class “{dataset.classes[0]}”. Boosting needs at least two classes."
        )
    return with_test_images(dataset, labelled_images(test, task)) if test else dataset


def labelled_images(source: ImageSource, task: Task | None = None) -> Dataset:
    task = task or Task()
    source = replace(source, kind=source.kind or recognise(source.path))
    images, labels = read_images(source, task)
    notes: tuple[str, ...] = ()
    files = image_files(source.path, task)
    if file := source.labels or (label_file(source.path) if labels is None else None):
        labels = formats.read_labels(file, task)
        files += (file.absolute(),)
        if len(labels) != len(images):
            raise InputError(
                f"“{source.path.name}” has {len(images):,} images but “{file.name}” "
                f"has {len(labels):,} labels."
            )
    elif labels is None:
        if source.kind != "strip":
            raise InputError(f"“{source.path.name}” has no labels. Choose its label file.")
        if len(images) % 10:
            raise InputError(
                f"With no label file, the {len(images):,} images must make 10 equal blocks, 0 to 9."
            )
        labels = [str(10 * i // len(images)) for i in range(len(images))]
        notes = ("No label file: the images are taken as ten equal blocks, 0 to 9.",)
    return replace(image_dataset(source.path.name, images, labels), notes=notes, files=files)


def handwriting() -> Dataset:
    """The bundled digits."""
    with np.load(bundled("data", "digits.npz")) as arrays:
        train, test = (
            image_dataset(
                "Handwritten digits",
                arrays[f"{part}_images"] / 255,
                arrays[f"{part}_labels"].astype(str).tolist(),
            )
            for part in ("train", "test")
        )
    return with_test_images(train, test)
