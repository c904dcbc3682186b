"""From command-line options to a page of work."""

from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.formats.rows import with_image_hint
from boostviz.datasets.images.pixels import SIDE
from boostviz.datasets.images.recognition import Kind, recognise
from boostviz.datasets.images.sources import ImageSource, load_images, tested_on
from boostviz.datasets.label_kind import said_kind
from boostviz.datasets.recipe import Recipe, nearest_points
from boostviz.datasets.tables.label_file import found_labels, found_test_pair, with_labels, with_test_pair
from boostviz.datasets.tables.labels import with_positive
from boostviz.datasets.tables.layout import Overrides, guess_layout
from boostviz.datasets.tables.loading import open_test_table, table_dataset
from boostviz.datasets.tables.pool_file import read_pool
from boostviz.datasets.tables.roles import Role, find_column
from boostviz.datasets.tables.source import open_source
from boostviz.datasets.tables.split import with_split
from boostviz.datasets.tables.table import Table, read_table
from boostviz.datasets.tables.values import Reading
from boostviz.document import catalogue, storage
from boostviz.document.document import Document
from boostviz.document.own_draws import draws_carried_over
from boostviz.document.work import Page
from boostviz.engine.needs import needs_numbers
from boostviz.engine.settings import Settings
from boostviz.errors import InputError
from boostviz.task import Task


def overrides(options: Namespace) -> Overrides:
    missing = None if options.missing is None else tuple(options.missing)
    return Overrides(
        options.encoding, options.separator, options.decimal, options.header, options.skip, missing
    )


def reading(options: Namespace) -> Reading:
    return Reading(options.strays_missing, options.match_case)


def _given_settings(options: Namespace) -> dict[str, Any]:
    names = (field.name for field in fields(Settings))
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _images(path: Path, labels: Path | None, options: Namespace) -> ImageSource:
    shape = (SIDE, SIDE) if options.resample else None
    by_columns = options.pixel_order == "columns" if options.pixel_order else None
    return ImageSource(path, labels, None, shape, options.image_width, options.label, by_columns)


def _refuse_columns(options: Namespace, source: str) -> None:
    for option, column in (
        ("--weights", options.weights),
        ("--names", options.names),
        ("--split", options.split),
    ):
        if column is not None:
            raise InputError(f"{option} names a column of a table file, so it does not apply to {source}.")
    if options.test_part is not None:
        raise InputError(f"--test-part names a part of a table file, so it does not apply to {source}.")
    if options.positive is not None:
        raise InputError(f"--positive names a class of a table file, so it does not apply to {source}.")


def _dataset(path: Path, options: Namespace) -> Dataset:
    about_images = (
        options.preset or options.features or options.resample or options.image_width or options.pixel_order
    )
    about_table = (options.label, options.weights, options.names, options.split, options.positive)
    names_columns = any(option is not None for option in about_table)
    kind = None if about_images else recognise(path)
    # Only a strip could be a table as well.
    if about_images or (kind and not (kind == Kind.STRIP and names_columns)):
        _refuse_columns(options, "images")
        return load_images(_images(path, options.labels, options))
    given = {Role.NUMBER: options.number, Role.CATEGORY: options.category, Role.IGNORED: options.ignore}
    roles = {name: role for role, names in given.items() for name in names}
    source = open_source(path, options.sheet, options.encoding)
    if not names_columns and not roles and not options.labels and (pool := read_pool(source)):
        return pool
    return _from_table(read_table(source, guess_layout(source, overrides(options)), Task()), roles, options)


def _tested_on_table(dataset: Dataset, path: Path, options: Namespace, part: str | None = None) -> Dataset:
    table = open_test_table(path, overrides(options), part, Task())
    return with_test_pair(dataset, table, options.test_labels, reading(options), Task())


def _from_table(table: Table, roles: dict[str, Role], options: Namespace) -> Dataset:
    label = options.label
    label_file = options.labels or (found_labels(table) if label is None else None)
    if label_file:
        table = with_labels(table, label_file, Task(), label)
        label = table.columns[-1].name
    if options.split is not None:
        roles = roles | {options.split: Role.IGNORED}
    said = said_kind(options.task, needs_numbers(_given_settings(options)))
    how = replace(reading(options), labels=said)
    dataset = table_dataset(table, label, roles, how, options.weights, options.names)
    dataset = with_image_hint(dataset, table)
    if options.positive is not None:
        dataset = with_positive(dataset, options.positive)
    if options.split is not None:
        return with_split(dataset, table, table.columns[find_column(table, options.split)])
    chose_test_rows = options.test or options.holdout is not None
    if options.test_part and not table.source.parts:
        raise InputError(f"--test-part does not apply to “{table.name}”, which holds one table.")
    part = options.test_part or table.source.test_part
    beside = found_test_pair(table.files[0]) if label_file else None
    if not chose_test_rows and (test := table.files[0] if part else beside):
        try:
            return _tested_on_table(dataset, test, options, part)
        except InputError as error:
            raise InputError(f"{error} To leave “{part or test.name}” out, give --holdout 0.") from None
    return dataset


def _recipe(options: Namespace) -> Recipe:
    usual = Recipe()
    rounds = usual.rounds if options.rounds is None else options.rounds
    points = nearest_points(rounds, usual.points) if options.points is None else options.points
    return Recipe(options.seed or 0, rounds, points)


def _opened(options: Namespace) -> Page:
    path = Path(options.source)
    if options.source == catalogue.MADE_UP and not path.is_file():
        _refuse_columns(options, "built-in data")
        return Page(catalogue.new_exercise(_recipe(options)))
    if options.points is not None:
        raise InputError(f"--points applies only to the source “{catalogue.MADE_UP}”.")
    if options.source in catalogue.NAMES and not path.is_file():
        _refuse_columns(options, "built-in data")
        document = catalogue.built_in(options.source)
        if document.generator and options.seed is not None:
            document = catalogue.generated(replace(document.generator, seed=options.seed), document.settings)
        return Page(document)
    if not path.exists():
        raise InputError(
            f"There is no file “{path}”, and the built-in names are {', '.join(catalogue.NAMES)}."
        )
    if storage.is_document(path):
        _refuse_columns(options, "a document")
        return storage.load(path).front
    return Page(Document.of(_dataset(path, options)))


def _with_test_rows(document: Document, options: Namespace) -> Document:
    dataset = document.dataset
    if options.test_labels and not options.test:
        raise InputError("--test-labels needs the test rows too: give them with --test.")
    if dataset.is_pool and (options.holdout is not None or options.test):
        raise InputError("A pool of classifiers knows only its own points, so it has no test rows.")
    if options.holdout is not None:
        dataset = dataset.with_holdout(options.holdout, options.seed or 0)
    elif options.test and dataset.image_shape:
        dataset = tested_on(dataset, _images(options.test, options.test_labels, options), Task())
    elif options.test:
        dataset = _tested_on_table(dataset, options.test, options)
    else:
        return document
    return replace(document, dataset=dataset, seed=options.seed or 0)


def _check_task(dataset: Dataset, task: str | None) -> None:
    if task not in (None, dataset.task):
        raise InputError(
            f"The labels of “{dataset.name}” are {dataset.task}. Only a table file's can be changed."
        )


def page_from(options: Namespace) -> Page:
    """A saved document keeps its model unless an option changes what is trained."""
    page = _opened(options)
    _check_task(page.document.dataset, options.task)
    document = _with_test_rows(page.document, options)
    if options.preset:
        document = catalogue.PRESETS[options.preset].applied(document)
    if options.features or options.copying:
        document = document.prepared(options.features, options.copying)
    changes = _given_settings(options)
    if not changes.get("bootstrap", document.settings.bootstrap):
        changes.pop("seed", None)  # With nothing to draw, it is the data's seed alone.
    if changes:
        document = document.with_settings(document.settings.changed(**changes))
    if len(draws_carried_over(page.document, document)) < len(page.document.draws):
        raise InputError(
            "These options change the rows or boosters that the document's draws were typed for."
        )
    return with_threshold(page if document is page.document else Page(document, page.view), options)


def with_threshold(page: Page, options: Namespace) -> Page:
    if options.threshold is None:
        return page
    return replace(page, document=replace(page.document, threshold=options.threshold))
