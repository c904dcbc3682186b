"""Check loaded work. The compiled loops trust their indices, so nothing unchecked may reach them."""

import math

import numpy as np

from boostviz import limits
from boostviz.datasets import pools
from boostviz.datasets.dataset import UNSEEN, Dataset
from boostviz.datasets.generators import SHAPES
from boostviz.datasets.weights import has_finite_sum
from boostviz.document.document import Document
from boostviz.document.view import PHASES
from boostviz.document.work import Lesson, Page, Work
from boostviz.engine.learners.family import Chosen, Pair
from boostviz.engine.learners.shapes.family import is_drawable

_MOST_COMPARED = 4


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"its {what} do not fit together")


def _within(values: np.ndarray, low: float, end: float) -> bool:
    return not ((values < low) | (values >= end)).any()


def _check_dataset(dataset: Dataset) -> None:
    _require(dataset.features, "columns")
    _require(dataset.has_numbers or 2 <= len(dataset.classes) <= limits.CLASSES, "classes")
    _require(0 <= dataset.holdout < 1, "test rows")
    for rows in (dataset.train, dataset.test or dataset.train):
        _require(rows.labels.ndim == 1 and rows.lines.shape == rows.labels.shape, "rows")
        _require(rows.columns.shape == (len(dataset.features), len(rows)), "rows and columns")
        if rows.names is not None:
            _require(rows.names.dtype.kind == "S" and rows.names.shape == rows.labels.shape, "rows and names")
        if dataset.has_numbers:
            _require((np.abs(rows.labels) <= limits.NUMBER).all(), "labels")
        else:
            _require(_within(rows.labels, 0, len(dataset.classes)), "labels and classes")
        for feature, values in zip(dataset.features, rows.columns, strict=True):
            _require(not np.isinf(values).any(), "values")
            if feature.categories is not None:
                _require(len(feature.categories) <= limits.CATEGORIES, "categories")
                _require(
                    _within(values, UNSEEN, len(feature.categories)) and not (values % 1 > 0).any(),
                    "categories",
                )
    _check_weights(dataset)
    if dataset.is_pool:
        _check_pool(dataset)
    if shape := dataset.image_shape:
        _require(min(shape) > 0 and math.prod(shape) == len(dataset.features) and dataset.trainable, "images")
        _require(not dataset.has_numbers, "images and classes")
    if coding := dataset.image_coding:
        _require(-limits.NUMBER <= coding.black < coding.white <= limits.NUMBER, "black and white")
        _require(coding.width is None or coding.width > 0, "images")


def _check_pool(dataset: Dataset) -> None:
    rows = dataset.train
    sound = pools.pool("", pools.classifier_names(dataset), pools.point_names(dataset), rows.columns)
    _require(np.isin(rows.columns, (0, 1)).all(), "classifiers and points")
    _require(
        dataset.classes == sound.classes and (rows.labels == sound.train.labels).all(), "pool and classes"
    )
    _require(dataset.test is None and dataset.image_shape is None and rows.weights is None, "pool and rows")


def _check_weights(dataset: Dataset) -> None:
    _require(dataset.weight_column is None or dataset.train.weights is not None, "weights and their column")
    for rows in (dataset.train, dataset.test or dataset.train):
        if rows.weights is not None:
            _require(rows.weights.shape == rows.labels.shape, "rows and weights")
            _require(_within(rows.weights, 0, np.inf) and has_finite_sum(rows.weights), "weights")
    # Edits can leave the training rows without any weight, but they never touch the test rows.
    _require(not dataset.test or dataset.test.weights_or_ones.any(), "test rows and weights")


def _fits(chosen: Chosen, document: Document) -> bool:
    of_shapes = document.settings.family.has_pairs
    if isinstance(chosen, Pair):
        return of_shapes and is_drawable(np.array([chosen.first, chosen.second]))
    return not of_shapes and 0 <= chosen.feature < len(document.features)


def _check_page(page: Page) -> None:
    document, dataset = page.document, page.document.dataset
    _require(document.is_suited_by(document.settings), "settings and labels")
    _require(all(_fits(chosen, document) for chosen in document.choices.values()), "own stumps")
    if document.draws:
        target = document.target_of(dataset.train)
        _require(
            dataset.train.weights_or_ones.any()
            and all(each.suit(target) for each in document.draws.values()),
            "typed draws and rows",
        )
    _require(document.generator is None or document.generator.shape in SHAPES, "data and generator")
    _require(page.round >= 0 and 0 <= page.phase < len(PHASES), "round and phase")
    for answer in document.answers:
        _require(1 <= answer.cell.round <= limits.CHECKED_ROUNDS, "answers and rounds")
        limits.enforce(len(answer.text), limits.ANSWER_LETTERS, "letters in an answer")
    if page.trained:
        _require(dataset.trainable, "model and rows")


def _check_lesson(lesson: Lesson) -> None:
    limits.enforce(len(lesson.title), limits.TITLE_LETTERS, "letters in the lesson's title")
    for step in lesson.steps:
        limits.enforce(len(step.text), limits.STEP_LETTERS, "letters in a step")
        if step.compared:
            _require(
                2 <= len(step.compared) <= _MOST_COMPARED and step.page.tab == "points", "steps and tabs"
            )
            _require(all(map(step.page.document.is_suited_by, step.compared)), "steps and settings")


def check_work(work: Work) -> None:
    _require(work.pages and work.tab in (*work.pages, "points", "compare"), "tabs")
    _require(len(work.compared) <= _MOST_COMPARED, "tabs")
    _require(all(tab == page.tab for tab, page in work.pages.items()), "tabs and data")
    pages = list(work.pages.values())
    if work.lesson:
        _check_lesson(work.lesson)
        pages += [step.page for step in work.lesson.steps]
    for dataset in dict.fromkeys(page.document.dataset for page in pages):
        _check_dataset(dataset)
    for page in pages:
        _check_page(page)
