"""Load an image set of any kind: its images upright and from 0 to 1, its labels and its test images."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, ImageCoding
from boostviz.datasets.images import grey, order
from boostviz.datasets.images.formats.arrays import read_arrays
from boostviz.datasets.images.formats.axes import as_stack
from boostviz.datasets.images.formats.folder import is_zip_with_pictures, read_folder
from boostviz.datasets.images.formats.idx import read_idx
from boostviz.datasets.images.formats.label_file import read_labels
from boostviz.datasets.images.formats.rows import read_rows
from boostviz.datasets.images.formats.stack import Stack
from boostviz.datasets.images.formats.strip import read_strip
from boostviz.datasets.images.new_pictures import folder_pictures, one_picture
from boostviz.datasets.images.pictures import SUFFIXES
from boostviz.datasets.images.pixels import image_dataset, resample, with_test_images
from boostviz.datasets.images.recognition import Kind, kind_of, label_file
from boostviz.errors import InputError
from boostviz.paths import bundled
from boostviz.task import Task


@dataclass(frozen=True)
class ImageSource:
    path: Path
    labels: Path | None = None  # None looks for a label file beside the images
    kind: Kind | None = None  # None recognises it
    shape: tuple[int, int] | None = None  # resample to this
    width: int | None = None  # of images that are not square
    label_column: str | None = None
    by_columns: bool | None = None  # whether the pixels are stored column by column; None guesses


def load_images(source: ImageSource, test: ImageSource | None = None, task: Task | None = None) -> Dataset:
    task = task or Task()
    source = _settled(source, None)
    stack = _labelled(source, task)
    dataset = _dataset(source, stack, None)
    if len(dataset.classes) < 2:
        raise InputError(
            f"All images have the class “{dataset.classes[0]}”. Boosting needs at least two classes."
        )
    if test:
        return tested_on(dataset, test, task)
    if stack.test and stack.test.labels:
        return with_test_images(dataset, _dataset(source, stack.test, dataset.image_coding))
    return dataset


def tested_on(dataset: Dataset, source: ImageSource, task: Task) -> Dataset:
    """Of a source with both training and test images, the test images."""
    source = _settled(source, dataset.image_coding)
    stack = _labelled(source, task)
    return with_test_images(
        dataset, _dataset(source, stack.test or replace(stack, notes=()), dataset.image_coding)
    )


def new_images(dataset: Dataset, path: Path, task: Task) -> Stack:
    """Images to predict, read as the dataset's own were."""
    if path.suffix.lower() in SUFFIXES and not path.is_dir():
        return one_picture(dataset, path)
    source = _settled(ImageSource(path, shape=dataset.image_shape), dataset.image_coding)
    if source.kind == Kind.FOLDER or is_zip_with_pictures(path):
        return folder_pictures(dataset, path, task)
    stack = _stored(source, None, task)
    if stack.test:
        stack = replace(
            stack.test, notes=(f"“{path.name}” has training images too. These are its test images.",)
        )
    return _decoded(source, stack, dataset.image_coding)[0]


def image_files(path: Path, stack: Stack) -> tuple[Path, ...]:
    """The files that hold the pixels."""
    path = path.absolute()
    return tuple(path / name for name in stack.names or ()) if path.is_dir() else (path,)


def _settled(source: ImageSource, trained: ImageCoding | None) -> ImageSource:
    """A file of the same kind as the training images has their width, unless one is given."""
    source = replace(source, kind=source.kind or kind_of(source.path))
    if trained and trained.kind == source.kind:
        return replace(source, width=source.width or trained.width)
    return source


def _stored(source: ImageSource, count: int | None, task: Task) -> Stack:
    """`count` is the number of labels in a file of their own."""
    path = source.path
    match source.kind:
        case Kind.FOLDER:
            return read_folder(path, source.shape, task)
        case Kind.IDX:
            array = read_idx(path, task)
            return Stack(as_stack(array, path.name, len(array), source.width), was_flat=array.ndim == 2)
        case Kind.ARRAYS:
            return read_arrays(path, source.label_column, source.width, count, task)
        case Kind.STRIP:
            return read_strip(path, source.width, task)
    return read_rows(path, source.label_column, source.width, task)


def _labelled(source: ImageSource, task: Task) -> Stack:
    name = source.path.name
    given = read_labels(source.labels, task) if source.labels else None
    stack = _stored(source, len(given.texts) if given else None, task)
    count = len(stack.images)
    if file := source.labels or (label_file(source.path) if stack.labels is None else None):
        labels = (given or read_labels(file, task)).of_files(stack.names)
        if len(labels) != count:
            raise InputError(f"“{name}” has {count:,} images but “{file.name}” has {len(labels):,} labels.")
        return replace(stack, labels=labels, label_files=(file.absolute(),))
    if stack.labels:
        return stack
    if source.kind == Kind.FOLDER:
        raise InputError(
            f"“{name}” needs one subfolder per class, or files named CLASS_NUMBER. "
            "To have its pictures labelled, apply a model to it."
        )
    if source.kind != Kind.STRIP:
        raise InputError(f"“{name}” has no labels. Choose its label file.")
    if count % 10:
        raise InputError(f"With no label file, the {count:,} images must make 10 equal blocks, 0 to 9.")
    note = "No label file: the images are taken as ten equal blocks, 0 to 9."
    return replace(stack, labels=[str(10 * i // count) for i in range(count)], notes=(note,))


def _dataset(source: ImageSource, stack: Stack, trained: ImageCoding | None) -> Dataset:
    assert stack.labels
    if gap := next((i for i, label in enumerate(stack.labels, 1) if label in ("", "nan")), None):
        raise InputError(f"Image {gap:,} of “{source.path.name}” has no label.")
    stack, coding = _decoded(source, stack, trained)
    dataset = image_dataset(source.path.name, stack.images, stack.labels or ())
    files = image_files(source.path, stack) + stack.label_files
    return replace(dataset, notes=stack.notes, files=files, image_coding=coding)


def _decoded(source: ImageSource, stack: Stack, trained: ImageCoding | None) -> tuple[Stack, ImageCoding]:
    """Upright, resampled and from 0 to 1."""
    notes = list(stack.notes)
    scale = _grey_range(source, stack, trained, notes)
    by_columns = _is_by_columns(source, stack, trained, notes)
    images = order.from_columns(stack, source.width) if by_columns else stack.images
    height, width = source.shape or images.shape[1:]
    limits.enforce_shape(len(images), height * width)
    images = grey.scaled(resample(images, (height, width)), scale)
    coding = ImageCoding(
        str(source.kind), float(scale[0]), float(scale[1]), by_columns, stack.was_flat, source.width
    )
    return replace(stack, images=images, notes=tuple(notes)), coding


def _is_by_columns(source: ImageSource, stack: Stack, trained: ImageCoding | None, notes: list[str]) -> bool:
    if source.by_columns is not None:
        return source.by_columns
    if trained and (trained.kind, trained.flat) == (source.kind, stack.was_flat):
        return trained.by_columns
    if by_columns := order.likely_by_columns(stack):
        notes.append(
            "Took the pixels column by column, as MATLAB does. "
            "If the images lie on their side, change the pixel order."
        )
    return by_columns


def _grey_range(
    source: ImageSource, stack: Stack, trained: ImageCoding | None, notes: list[str]
) -> grey.Range:
    if stack.is_scaled:
        return 0, 1
    found = stack.extremes or grey.extremes(stack.images)
    if trained and grey.suits((trained.black, trained.white), found):
        return trained.black, trained.white
    grey.refuse_strays(stack.images, found)
    black, white = grey.likely_range(found)
    if trained or (black, white) not in ((0, 1), (0, 255)):
        notes.append(f"In “{source.path.name}”, took {black:g} as black and {white:g} as white.")
    return black, white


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
