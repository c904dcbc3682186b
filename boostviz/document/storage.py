"""The .boostviz file: a zip of one JSON manifest and plain arrays. docs/formats.md describes it."""

import hashlib
import os
import zipfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import IO, Any

import msgspec
import numpy as np
from msgspec.structs import asdict

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Samples
from boostviz.document.atomic import replacing
from boostviz.document.document import Document
from boostviz.document.manifest import (
    Choice,
    DatasetEntry,
    DocumentEntry,
    DrawsEntry,
    Header,
    LessonEntry,
    Manifest,
    PageEntry,
    StepEntry,
    from_json,
    to_json,
)
from boostviz.document.migrations import FORMAT, Arrays, migrate
from boostviz.document.validation import check_work
from boostviz.document.work import Lesson, Page, Step, Work
from boostviz.engine.model import Model
from boostviz.engine.packing import model_arrays, model_from
from boostviz.errors import Cancelled, InputError
from boostviz.task import Task

SUFFIX = ".boostviz"
_MANIFEST = "boostviz.json"
_COMPRESS_BELOW = 20_000_000  # bytes; beyond it, waiting costs the user more than space does


def _into(folder: str, arrays: Arrays) -> Arrays:
    return {f"{folder}/{name}": array for name, array in arrays.items()}


def _out_of(folder: str, arrays: Arrays) -> Arrays:
    prefix = f"{folder}/"
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}


def _named(arrays: Arrays, name: str) -> np.ndarray:
    if name not in arrays:
        raise ValueError(f"it lacks the array `{name}`")
    return arrays[name]


def _array(arrays: Arrays, name: str, kind: type) -> np.ndarray:
    return np.require(_named(arrays, name).astype(kind, casting="safe", copy=False), requirements=["C", "W"])


def _read_model(arrays: Arrays, document: Document) -> Model:
    return model_from(
        partial(_named, arrays), document.settings, len(document.dataset.classes), document.categorical
    )


def _sample_arrays(rows: Samples) -> Arrays:
    arrays = {"columns": rows.columns, "labels": rows.labels, "lines": rows.lines}
    if rows.weights is not None:
        arrays["weights"] = rows.weights
    if rows.names is not None:
        arrays["names"] = rows.names
    return arrays


def _read_samples(arrays: Arrays, as_numbers: bool) -> Samples:
    return Samples(
        _array(arrays, "columns", float),
        _array(arrays, "labels", float if as_numbers else np.uint8),
        _array(arrays, "lines", np.int32),
        _array(arrays, "weights", float) if "weights" in arrays else None,
        arrays.get("names"),
    )


def _saved_fields(owner: object, entry: type[msgspec.Struct]) -> dict[str, Any]:
    return {name: getattr(owner, name) for name in entry.__struct_fields__}


def _page_entry(page: Page) -> PageEntry:
    document = page.document
    return PageEntry(
        dataset=DatasetEntry(**_saved_fields(document.dataset, DatasetEntry)),
        document=DocumentEntry(**_saved_fields(document, DocumentEntry)),
        has_test=bool(document.dataset.test),
        choices=[Choice.of(round, booster, stump) for (round, booster), stump in document.choices.items()],
        stopped=page.trained[1] if page.trained else None,
        view=page.view,
        round=page.round,
        phase=page.phase,
        draws=tuple(DrawsEntry(*at, typed) for at, typed in document.draws.items()),
    )


def _row_arrays(dataset: Dataset) -> Arrays:
    arrays = _into("train", _sample_arrays(dataset.train))
    if dataset.test:
        arrays |= _into("test", _sample_arrays(dataset.test))
    return arrays


def _fingerprint(dataset: Dataset) -> bytes:
    """Equal for equal rows, even if they were read or generated twice."""
    digest = hashlib.sha256()
    for name, array in _row_arrays(dataset).items():
        digest.update(f"{name}{array.shape}{array.dtype}".encode())
        digest.update(np.ascontiguousarray(array).data)
    return digest.digest()


def _lesson_entry(lesson: Lesson, folders: dict[str, Dataset]) -> LessonEntry:
    """Adds to `folders` the rows that none of them holds yet."""
    fingerprint = cache(_fingerprint)
    known = {fingerprint(dataset): folder for folder, dataset in folders.items()}
    steps = []
    for number, step in enumerate(lesson.steps, 1):
        dataset = step.page.document.dataset
        folder = known.setdefault(fingerprint(dataset), f"step-{number}")
        folders.setdefault(folder, dataset)
        page = _page_entry(step.page)
        steps.append(StepEntry(step.text, page, folder, step.compared, step.beside, step.question))
    return LessonEntry(lesson.title, steps)


def _source_beside(document: Path, name: str) -> tuple[Path, ...]:
    """Documents are shared, so they keep their source's name and not its folder."""
    source = document.absolute().parent / Path(name).name
    # Unlike `Path.is_file`, this takes a name that is too long for a file.
    return (source,) if os.path.isfile(source) else ()


class _PageReader:
    """Pages that were saved alike share one dataset and one document, so that steps can keep their run."""

    def __init__(self, arrays: Arrays, path: Path) -> None:
        self._arrays = arrays
        self._path = path
        self._samples = cache(lambda folder, as_numbers: _read_samples(_out_of(folder, arrays), as_numbers))
        self._datasets: dict[str, Dataset] = {}
        self._documents: dict[tuple[Dataset, str], Document] = {}

    def _dataset(self, entry: PageEntry, folder: str) -> Dataset:
        as_numbers = not entry.dataset.classes
        train = self._samples(f"{folder}/train", as_numbers)
        test = self._samples(f"{folder}/test", as_numbers) if entry.has_test else None
        files = _source_beside(self._path, entry.dataset.name)
        dataset = Dataset(train=train, test=test, files=files, **asdict(entry.dataset))
        return self._datasets.setdefault(repr((folder, entry.has_test, entry.dataset)), dataset)

    def untrained(self, entry: PageEntry, folder: str) -> Page:
        dataset = self._dataset(entry, folder)
        choices = {(choice.round, choice.booster): choice.chosen for choice in entry.choices}
        draws = {(each.round, each.booster): each.typed for each in entry.draws}
        document = Document(dataset, choices=choices, draws=draws, **asdict(entry.document))
        document = self._documents.setdefault(
            (dataset, repr((entry.document, entry.choices, entry.draws))), document
        )
        return Page(document, entry.view, entry.round, entry.phase)

    def page(self, entry: PageEntry, tab: str) -> Page:
        page = self.untrained(entry, tab)
        if entry.stopped is None:
            return page
        model = _read_model(_out_of(f"{tab}/model", self._arrays), page.document)
        return replace(page, trained=(model, entry.stopped))

    def lesson(self, entry: LessonEntry) -> Lesson:
        steps = (
            Step(step.text, self.untrained(step.page, step.rows), step.compared, step.beside, step.question)
            for step in entry.steps
        )
        return Lesson(entry.title, tuple(steps))


def _contents(work: Work) -> tuple[Manifest, Arrays]:
    entries = {tab: _page_entry(page) for tab, page in work.pages.items()}
    folders = {tab: page.document.dataset for tab, page in work.pages.items()}
    lesson = _lesson_entry(work.lesson, folders) if work.lesson else None
    arrays: Arrays = {}
    for folder, dataset in folders.items():
        arrays |= _into(folder, _row_arrays(dataset))
    for tab, page in work.pages.items():
        if page.trained:
            arrays |= _into(f"{tab}/model", model_arrays(page.trained[0]))
    return Manifest(FORMAT, work.tab, entries, work.compared, work.compared_round, lesson), arrays


def save(path: Path, work: Work) -> None:
    with replacing(path) as file:
        write(file, work)


def write(file: IO[bytes], work: Work) -> None:
    manifest, arrays = _contents(work)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, to_json(manifest))
        for name, array in arrays.items():
            archive.compression = (
                zipfile.ZIP_DEFLATED if array.nbytes < _COMPRESS_BELOW else zipfile.ZIP_STORED
            )
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def _read_arrays(archive: zipfile.ZipFile, task: Task) -> Arrays:
    arrays = {}
    for name in archive.namelist():
        if name.endswith(".npy"):
            task.check()
            with archive.open(name) as member:
                arrays[name.removesuffix(".npy")] = np.lib.format.read_array(member, allow_pickle=False)
                if member.read(1):  # Reading to the end is also what checks the checksum.
                    raise ValueError(f"{name} is longer than it says")
    return arrays


def _read_work(manifest: Manifest, arrays: Arrays, path: Path) -> Work:
    reader = _PageReader(arrays, path)
    pages = {tab: reader.page(entry, tab) for tab, entry in manifest.pages.items()}
    lesson = reader.lesson(manifest.lesson) if manifest.lesson else None
    work = Work(pages, manifest.tab, manifest.compared, manifest.compared_round, lesson)
    check_work(work)
    return work


def is_document(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def check_name(path: Path) -> None:
    if not is_document(path):
        raise InputError(f"The name of a document must end in {SUFFIX}, unlike “{path}”.")


def load_page(path: Path, tab: str | None) -> Page:
    """Of one tab, or of that in front."""
    work = load(path)
    if tab and tab not in work.pages:
        raise InputError(f"“{path.name}” holds no work of the {tab} tab.")
    return work.pages[tab] if tab else work.front


def load(path: Path, task: Task | None = None) -> Work:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read “{path}”: {error.strerror}.") from None
    with file:
        return read(file, path, task)


def read(file: IO[bytes], path: Path, task: Task | None = None) -> Work:
    """`path` is where it is from."""
    try:
        with zipfile.ZipFile(file) as archive:
            limits.enforce(sum(entry.file_size for entry in archive.infolist()), 20 * limits.CELLS, "bytes")
            plain = from_json(archive.read(_MANIFEST))
            version = msgspec.convert(plain, Header).format
            if version <= FORMAT:
                arrays = _read_arrays(archive, task or Task())
                migrate(plain, arrays)
                return _read_work(msgspec.convert(plain, Manifest), arrays, path)
    except Cancelled:
        raise
    except Exception as error:
        raise InputError(f"“{path.name}” is damaged, or is not a boostviz document ({error}).") from None
    raise InputError(
        f"“{path.name}” comes from a newer boostviz: it has format {version}, and "
        f"this one reads up to {FORMAT}. "
        "Update boostviz to open it."
    )
