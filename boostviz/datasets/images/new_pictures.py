"""Pictures to label: one file, or a folder or zip of them, with or without classes."""

import re
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.files import read_bytes
from boostviz.datasets.images.drawing import from_picture
from boostviz.datasets.images.formats import members
from boostviz.datasets.images.formats.folder import member_picture
from boostviz.datasets.images.formats.members import Member, Read
from boostviz.datasets.images.formats.stack import Stack
from boostviz.datasets.images.pictures import SUFFIXES, stored_picture
from boostviz.datasets.tables.levels import positions
from boostviz.errors import InputError
from boostviz.task import Task

_MOST_NAMED = 10


def one_picture(dataset: Dataset, path: Path) -> Stack:
    return Stack(from_picture(stored_picture(read_bytes(path), path.name), dataset)[None], names=[path.name])


def folder_pictures(dataset: Dataset, path: Path, task: Task) -> Stack:
    notes = []
    with members.opened(path, task) as (files, read):
        pictures = members.image_members(files)
        if not pictures:
            raise InputError(f"“{path.name}” holds no pictures ({', '.join(SUFFIXES)}) and no text bitmaps.")
        if strays := sorted({*files, *members.hidden_files(path)} - set(pictures)):
            notes.append(f"Passed over what is not a picture: {_named(strays)}.")
        if test := members.split(pictures)[1]:
            pictures = test
            notes.append(f"“{path.name}” has training images too. These are its test images.")
        images = _readable(dataset, sorted(pictures, key=_natural_order), read, task, notes)
    labels = _classes(list(images), dataset)
    return Stack(np.array(list(images.values())), labels, names=list(map(str, images)), notes=tuple(notes))


def _readable(
    dataset: Dataset, files: list[Member], read: Read, task: Task, notes: list[str]
) -> dict[Member, np.ndarray]:
    """One damaged file does not keep the others from being labelled."""
    limits.enforce_shape(len(files), len(dataset.features))
    images = {}
    faults = {}
    for done, file in enumerate(files):
        task.report(done / len(files))
        try:
            images[file] = from_picture(member_picture(file, read), dataset)
        except InputError as error:
            faults[file] = str(error)
    if not images:
        raise InputError(faults[files[0]])
    if faults:
        notes.append(f"Left out what could not be read: {_named(list(faults))}.")
    return images


def _natural_order(file: Member) -> list[list[str | int]]:
    """“scan 2” comes before “scan 10”."""
    return [
        [int(piece) if i % 2 else piece for i, piece in enumerate(re.split(r"(\d{1,99})", part.casefold()))]
        for part in file.parts
    ]


def _named(files: list[Member]) -> str:
    names = ", ".join(f"“{file}”" for file in files[:_MOST_NAMED])
    return names if len(files) <= _MOST_NAMED else f"{names} and {len(files) - _MOST_NAMED:,} more"


def _classes(files: list[Member], dataset: Dataset) -> list[str] | None:
    """By subfolder, or by names such as 7_12.png if all name a class: IMG_12.jpg does not."""
    if folders := members.branches(files):
        folder_of = {file: name for name, inside in folders.items() for file in inside}
        return [folder_of.get(file, "") for file in files]
    for names in (
        [file.parent.name for file in files],
        [members.class_in_name(file) or "" for file in files],
    ):
        if -1 not in positions(list(set(names)), dataset.classes):
            return names
    return None
