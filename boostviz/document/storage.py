"""The .boostviz file: a zip of one JSON manifest and plain arrays. docs/formats.md describes it."""

import json
import types
import typing
import zipfile
from dataclasses import asdict, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.generators import Generator
from boostviz.document.atomic import replacing
from boostviz.document.document import Document
from boostviz.document.validation import check_page
from boostviz.document.view import View
from boostviz.document.work import Page, Work
from boostviz.engine.layout import Trees
from boostviz.engine.model import Model, Stump
from boostviz.engine.run import Stop
from boostviz.engine.settings import Settings
from boostviz.errors import Cancelled, InputError
from boostviz.task import Task

FORMAT = 1
SUFFIX = ".boostviz"
_MANIFEST = "boostviz.json"
_DATASET_KEYS = ("name", "features", "label", "classes", "holdout", "image_shape", "notes")
_DOCUMENT_KEYS = ("settings", "origin", "generator", "seed", "edited", "rectangles", "shifts")
_PAGE_KEYS = ("view", "round", "phase")
_SAMPLE_ARRAYS = ("columns", "labels", "lines")
_COMPRESS_BELOW = 20_000_000  # bytes; beyond it, waiting costs the user more than space does


def _plain(value: Any) -> Any:
    """For JSON, which has no NaN or infinity: those become the strings that `float` reads."""
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    return str(value) if isinstance(value, float) and not np.isfinite(value) else value


def _typed(kind: Any, value: Any) -> Any:
    """The reverse of `_plain`, checked against a type annotation."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is types.UnionType:
        return None if value is None else _typed(arguments[0], value)
    if origin is tuple:
        kinds = [arguments[0]] * len(value) if arguments[-1] is ... else arguments
        return tuple(_typed(part, item) for part, item in zip(kinds, value, strict=True))
    if kind is View:  # A view that was saved before a field existed takes that field's default.
        return View(**_picked(View, value, [field.name for field in fields(View) if field.name in value]))
    if kind in (Feature, Generator, Settings, Stump):
        return kind(**_picked(kind, value, [field.name for field in fields(kind)]))
    if kind is not float and type(value) is not kind:
        raise TypeError(f"{value!r} is no {kind.__name__}")
    return kind(value)


def _picked(owner: type, entry: dict[str, Any], keys: typing.Iterable[str]) -> dict[str, Any]:
    kinds = typing.get_type_hints(owner)
    return {key: _typed(kinds[key], entry[key]) for key in keys}


def _page_parts(page: Page) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    document, dataset = page.document, page.document.dataset
    owners = ((dataset, _DATASET_KEYS), (document, _DOCUMENT_KEYS), (page, _PAGE_KEYS))
    entry = {key: getattr(owner, key) for owner, keys in owners for key in keys}
    entry["choices"] = [
        {"round": t, "booster": b, "stump": stump} for (t, b), stump in document.choices.items()
    ]
    entry["stopped"] = str(page.trained[1]) if page.trained else None
    parts = {"train": dataset.train} | ({"test": dataset.test} if dataset.test else {})
    entry["has_test"] = "test" in parts
    arrays = {
        f"{part}/{name}": getattr(rows, name) for part, rows in parts.items() for name in _SAMPLE_ARRAYS
    }
    if page.trained:
        model = page.trained[0]
        learned = model.trees._asdict() | {"numbers": model.numbers, "lengths": model.lengths}
        arrays |= {f"model/{name}": array for name, array in learned.items()}
    return _plain(entry), arrays


def save(path: Path, work: Work) -> None:
    parts = {tab: _page_parts(page) for tab, page in work.pages.items()}
    manifest = {"format": FORMAT, "tab": work.tab, "pages": {tab: entry for tab, (entry, _) in parts.items()}}
    manifest |= {"compared": _plain(work.compared), "compared_round": work.compared_round}
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1, allow_nan=False))
        for tab, (_, arrays) in parts.items():
            for name, array in arrays.items():
                archive.compression = (
                    zipfile.ZIP_DEFLATED if array.nbytes < _COMPRESS_BELOW else zipfile.ZIP_STORED
                )
                with archive.open(f"{tab}/{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)


def _read_page(archive: zipfile.ZipFile, tab: str, entry: dict[str, Any], task: Task) -> Page:
    def array(name: str, kind: type) -> np.ndarray:
        task.check()
        with archive.open(f"{tab}/{name}.npy") as member:
            values = np.lib.format.read_array(member, allow_pickle=False)
            if member.read(1):  # Reading to the end is also what checks the checksum.
                raise ValueError(f"{name} is longer than it says")
        return np.require(values.astype(kind, casting="safe", copy=False), requirements=["C", "W"])

    def samples(part: str) -> Samples:
        return Samples(
            array(f"{part}/columns", float),
            array(f"{part}/labels", np.uint8),
            array(f"{part}/lines", np.int32),
        )

    test = samples("test") if entry["has_test"] else None
    dataset = Dataset(train=samples("train"), test=test, **_picked(Dataset, entry, _DATASET_KEYS))
    choices = {
        (_typed(int, choice["round"]), _typed(int, choice["booster"])): _typed(Stump, choice["stump"])
        for choice in entry["choices"]
    }
    document = Document(dataset, choices=choices, **_picked(Document, entry, _DOCUMENT_KEYS))
    page = Page(document, **_picked(Page, entry, _PAGE_KEYS))
    if entry["stopped"] is not None:
        kinds = (np.int32, float, np.uint8, np.uint8, float)
        trees = Trees(
            *(array(f"model/{name}", kind) for name, kind in zip(Trees._fields, kinds, strict=True))
        )
        numbers, lengths = array("model/numbers", float), array("model/lengths", np.int64)
        model = Model(document.settings, len(dataset.classes), document.categorical, trees, numbers, lengths)
        page = replace(page, trained=(model, Stop(entry["stopped"])))
    check_page(tab, page)
    return page


def is_document(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def load(path: Path, task: Task | None = None) -> Work:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read “{path}”: {error.strerror}.") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            limits.enforce(sum(entry.file_size for entry in archive.infolist()), 20 * limits.CELLS, "bytes")
            manifest = json.loads(archive.read(_MANIFEST))
            version = _typed(int, manifest["format"])
            if version <= FORMAT:
                pages = {
                    tab: _read_page(archive, tab, entry, task or Task())
                    for tab, entry in manifest["pages"].items()
                }
                work = Work(pages, **_picked(Work, manifest, ("tab", "compared", "compared_round")))
                if not pages or work.tab not in (*pages, "points", "compare") or len(work.compared) > 4:
                    raise ValueError("its tabs do not fit")
                return work
    except Cancelled:
        raise
    except Exception as error:
        raise InputError(f"“{path.name}” is damaged, or is not a boostviz document ({error}).") from None
    raise InputError(
        f"“{path.name}” comes from a newer boostviz: it has format {version}, and "
        f"this one reads up to {FORMAT}. "
        "Update boostviz to open it."
    )
