"""A folder or zip with one file for each image."""

import zipfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.images import grey
from boostviz.datasets.images.formats import members
from boostviz.datasets.images.formats.bitmap import read_bitmap
from boostviz.datasets.images.formats.members import Member, Read
from boostviz.datasets.images.formats.stack import Stack
from boostviz.datasets.images.pictures import SUFFIXES, Picture, stored_picture
from boostviz.datasets.images.pixels import resample
from boostviz.errors import InputError
from boostviz.task import Task

_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def is_zip_of_images(path: Path) -> bool:
    """A workbook may hold pictures too, and tables may be named data_1.txt and data_2.txt."""
    try:
        with members.opened(path, Task()) as (files, read):
            images = members.image_members(files)
            if len(images) < 2 or _WORKBOOK_PARTS & set(map(str, files)):
                return False
            if members.is_bitmap(images[0]):
                return not read(images[0])[:8].strip(b"01 \t,;\r\n\0\xef\xbb\xbf\xff\xfe")
            return 2 * len(images) > len(files)
    except InputError:  # The reader of tables names the fault.
        return False


def is_zip_with_pictures(path: Path) -> bool:
    """However few, and whatever else it holds."""
    if not zipfile.is_zipfile(path):
        return False
    with members.opened(path, Task()) as (files, _):
        is_workbook = _WORKBOOK_PARTS & set(map(str, files))
        return not is_workbook and any(file.suffix.lower() in SUFFIXES for file in files)


def read_folder(path: Path, shape: tuple[int, int] | None, task: Task) -> Stack:
    with members.opened(path, task) as (files, read):
        images = members.image_members(files)
        if not images:
            raise InputError(
                f"“{path.name}” holds no pictures ({', '.join(SUFFIXES)}) and no text bitmaps. "
                "It needs one subfolder per class, or files named CLASS_NUMBER."
            )
        limits.enforce(len(images), limits.IMAGE_FILES, f"files in “{path.name}”")
        training, test = members.split(images)
        stack = _read_part(training, read, shape, task)
        if test:
            stack = replace(stack, test=_read_part(test, read, shape, task))
    used = {*(stack.names or ()), *((stack.test and stack.test.names) or ())}
    if unused := [image for image in images if str(image) not in used]:
        note = f"Left out {len(unused):,} of the images, such as “{unused[0]}”."
        stack = replace(stack, notes=(note,))
    return stack


def member_picture(file: Member, read: Read) -> Picture:
    if members.is_bitmap(file):
        return Picture(read_bitmap(read(file), str(file)))
    return stored_picture(read(file), str(file))


def _read_part(files: list[Member], read: Read, shape: tuple[int, int] | None, task: Task) -> Stack:
    classes = members.classes(files)
    files = list(classes or files)
    pictures: list[Picture] = []
    for file in files:
        task.report(len(pictures) / len(files))
        picture = member_picture(file, read)
        if shape:
            picture = replace(picture, values=resample(picture.values[None], shape)[0])
        limits.enforce(
            max(picture.values.shape), limits.IMAGE_SIDE, "pixels along one side (resample the images)"
        )
        limits.enforce_shape(len(files), picture.values.size)
        pictures.append(picture)
    _check_sizes(files, pictures)
    labels = list(classes.values()) if classes else None
    return replace(_stacked(pictures), labels=labels, names=list(map(str, files)))


def _check_sizes(files: list[Member], pictures: list[Picture]) -> None:
    sizes = ["×".join(map(str, picture.values.shape)) for picture in pictures]
    usual = Counter(sizes).most_common(1)[0][0]
    for file, size in zip(files, sizes, strict=True):
        if size != usual:
            raise InputError(f"“{file}” is {size} but most pictures are {usual}. Resample them.")


def _stacked(pictures: list[Picture]) -> Stack:
    """Pictures of one depth share one scale, so that a faint one stays faint."""
    images = np.array([picture.values for picture in pictures])
    depths = {picture.bit_depth for picture in pictures}
    for depth in depths - {None}:
        alike = [i for i, picture in enumerate(pictures) if picture.bit_depth == depth]
        extremes = grey.extremes(np.array([pictures[i].extremes for i in alike]))
        if len(depths) == 1:
            return Stack(images, extremes=extremes)
        images[alike] = grey.scaled(images[alike], grey.likely_range(extremes))
    return Stack(images, is_scaled=True)
