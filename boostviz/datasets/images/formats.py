"""The readers of image sets. Each gives count × height × width grey values, as stored."""

import gzip
import io
import math
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.files import read_bytes, read_text
from boostviz.datasets.images.pictures import SUFFIXES, read_picture
from boostviz.datasets.images.pixels import resample
from boostviz.datasets.tables.cells import name_key, parse_number
from boostviz.datasets.tables.levels import levels
from boostviz.datasets.tables.loading import open_table
from boostviz.datasets.tables.roles import Role, distinct_count, find_column, guess_roles
from boostviz.datasets.tables.table import Column, Table
from boostviz.datasets.tables.values import Reading, column_numbers
from boostviz.errors import InputError
from boostviz.task import Task

GZIP, IDX = b"\x1f\x8b", b"\x00\x00\x08"


def read_idx(path: Path, dimensions: int, task: Task) -> np.ndarray:
    data = read_bytes(path)
    stream = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(GZIP) else io.BytesIO(data)
    try:
        head = stream.read(4 + 4 * dimensions)
        if head[:4] != IDX + bytes([dimensions]) or len(head) < 4 + 4 * dimensions:
            raise InputError(
                f"“{path.name}” is not an IDX file of {'images' if dimensions == 3 else 'labels'}."
            )
        shape = np.frombuffer(head[4:], ">u4").tolist()
        size = math.prod(shape)
        limits.enforce(size, limits.CELLS, f"values in “{path.name}”")
        values = bytearray()
        while len(values) <= size and (chunk := stream.read(1 << 20)):
            values += chunk
            task.report(len(values) / max(size, 1))
    except (OSError, EOFError, zlib.error):
        raise InputError(f"“{path.name}” is a damaged gzip file.") from None
    if len(values) != size or not size:
        raise InputError(f"“{path.name}” announces {size:,} values but holds {len(values):,}.")
    return np.frombuffer(values, np.uint8).reshape(shape)


def read_labels(path: Path, task: Task) -> list[str]:
    if read_bytes(path).startswith((GZIP, IDX)):
        return [str(label) for label in read_idx(path, 1, task).tolist()]
    lines = [line.strip(' \t,;"') for line in read_text(path).strip().splitlines()]
    labels = [line for line in lines if line]
    if len(labels) == 1:
        return labels[0].replace(",", " ").replace(";", " ").split()
    return labels[1:] if labels and name_key(labels[0]) in ("label", "labels", "class", "digit") else labels


def strip_cells(line: str) -> list[str]:
    line = line.replace('"', "").strip(" \r\n").rstrip(" \t,;")
    if ";" in line or "\t" in line:
        line = line.replace(",", ".").replace(";", ",").replace("\t", ",")
    return line.split("," if "," in line else None)


def strip_lines(path: Path) -> list[tuple[int, str]]:
    """The numbered lines of pixels. Short lines that start with no number are titles or remarks."""
    lines = [
        (number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip(" \t,;")
    ]
    longest = max((len(line) for _, line in lines), default=0)
    lines = [
        (number, line)
        for number, line in lines
        if 4 * len(line.strip(" \t,;")) > longest or line.lstrip(' "')[:1].isdigit()
    ]
    if not lines:
        raise InputError(f"“{path.name}” is empty.")
    return lines


def read_strip(path: Path, width: int | None, task: Task) -> np.ndarray:
    """The images stand side by side, and each line of the file is one row of pixels of all of them."""
    lines = strip_lines(path)
    limits.enforce(len(lines), limits.IMAGE_SIDE, f"lines for a strip in “{path.name}”")
    rows: list[np.ndarray] = []
    for number, line in lines:
        task.report(len(rows) / len(lines))
        cells = strip_cells(line)
        try:
            rows.append(np.asarray_chkfinite(np.array(cells, float)))
        except ValueError:
            c = next((c for c, cell in enumerate(cells) if parse_number(cell, ".") is None), 0)
            raise InputError(f"Line {number}, value {c + 1}: “{cells[c][:40]}” is not a number.") from None
        if len(rows[-1]) != len(rows[0]):
            raise InputError(
                f"Line {number} has {len(rows[-1]):,} values but line {lines[0][0]} has {len(rows[0]):,}."
            )
    width = width or len(rows)
    if len(rows[0]) % width:
        raise InputError(
            f"The strip is {len(rows[0]):,} values wide, which is no multiple of the image width {width}."
        )
    return np.array(rows).reshape(len(rows), -1, width).transpose(1, 0, 2)


def _label_position(table: Table) -> int:
    """First or last: a named column, else the one with few values of which none is nearly everywhere."""
    named = [
        c
        for c, column in enumerate(table.columns)
        if name_key(column.written) in ("label", "class", "target")
    ]

    def unlikeliness(column: Column) -> float:
        if column.strays:
            return 0
        values = column.numbers[~np.isnan(column.numbers)]
        if (
            not len(values)
            or (values % 1).any()
            or np.unique(values, return_counts=True)[1].max() > 0.8 * len(values)
        ):
            return np.inf
        return distinct_count(column, limits.CLASSES)

    first = int(table.layout.header and guess_roles(table, 1)[0].reason == "an id")
    return (
        named[0]
        if named
        else min((first, len(table.columns) - 1), key=lambda c: unlikeliness(table.columns[c]))
    )


def read_rows(
    path: Path, label: str | None, width: int | None, task: Task
) -> tuple[np.ndarray, list[str] | None]:
    """A table with one image a row. If the columns make a square with none to spare, there are no labels."""
    table = open_table(path, task=task)
    count = len(table.columns)
    if count < 4:
        raise InputError(f"“{path.name}” has only {count} columns, too few for an image a row.")
    at = None
    if label is not None:
        at = (
            {"first": 0, "last": count - 1}[label]
            if label in ("first", "last")
            else find_column(table, label)
        )
    elif count % (width or math.isqrt(count)) or not (width or math.isqrt(count) ** 2 == count):
        at = _label_position(table)
    has_id = table.layout.header and guess_roles(table, 1)[0].role in (Role.IGNORED, Role.NAME)
    pixels = [column for c, column in enumerate(table.columns) if c != at and not (c == 0 and has_id)]
    side = width or math.isqrt(len(pixels))
    if len(pixels) % side or (not width and side * side != len(pixels)):
        raise InputError(
            f"Each row has {len(pixels):,} pixels, but an image {side} wide would have {side * side:,}. "
            "If the images are not square, give their width."
        )
    values = np.array([column_numbers(table, column, Reading(), []) for column in pixels])
    if (gaps := np.isnan(values).any(axis=0)).any():
        raise InputError(f"Line {table.lines[gaps.argmax()]} lacks a pixel's value.")
    images = values.T.reshape(len(table.lines), -1, side)
    if at is None:
        return images, None
    found = levels(table.columns[at], match_case=True)
    if (found.codes < 0).any():
        raise InputError(f"Line {table.lines[found.codes.argmin()]} has no label.")
    return images, [found.names[code] for code in found.codes.tolist()]


def folder_pictures(path: Path, task: Task) -> tuple[list[Path], list[str]]:
    """The files and their labels. There is one subfolder per class."""
    files: list[Path] = []
    labels: list[str] = []
    for folder in sorted(each for each in path.glob("[!._]*") if each.is_dir()):
        task.check()
        pictures = sorted(file for file in folder.rglob("[!.]*") if file.suffix.lower() in SUFFIXES)
        if not pictures:
            raise InputError(f"The class folder “{folder.name}” holds no picture ({', '.join(SUFFIXES)}).")
        files += pictures
        labels += [folder.name] * len(pictures)
    if not files:
        raise InputError(f"“{path.name}” has no subfolders with pictures. It needs one subfolder per class.")
    return files, labels


def read_folder(path: Path, shape: tuple[int, int] | None, task: Task) -> tuple[np.ndarray, list[str]]:
    files, labels = folder_pictures(path, task)
    images: list[np.ndarray] = []
    for file in files:
        task.report(len(images) / len(files))
        grey = read_picture(read_bytes(file), f"{file.parent.name}/{file.name}")
        images.append(resample(grey[None], shape)[0] if shape else grey)
        limits.enforce(
            max(images[-1].shape), limits.IMAGE_SIDE, "pixels along one side (resample the images)"
        )
    usual = Counter(image.shape for image in images).most_common(1)[0][0]
    for file, image in zip(files, images, strict=True):
        if image.shape != usual:
            raise InputError(
                f"“{file.parent.name}/{file.name}” is "
                f"{image.shape[0]}×{image.shape[1]} but most pictures are "
                f"{usual[0]}×{usual[1]}. Resample them."
            )
    return np.array(images), labels
