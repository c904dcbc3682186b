"""Numbers and learners in words. All of it is plain text."""

from dataclasses import dataclass, replace

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.document.document import Document
from boostviz.document.exercises import credit_line
from boostviz.document.words import DocumentWords
from boostviz.engine.learners.learner import ROOT, Learner
from boostviz.engine.learners.question import Words
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.rounding import SCORE_TIE
from boostviz.engine.settings import Settings
from boostviz.explain.frame import Frame

CRITERIA = {"error": "Least error", "gini": "Gini"}
PICK_TITLES = {"least": "least error", "furthest": "furthest from ½"}
NO_ROUNDS = "No rounds yet"


def number(value: float, places: int = 3) -> str:
    """Fixed places where they tell something, else significant digits."""
    ordinary = value == 0 or 10.0 ** (1 - places) <= abs(value) < 1e6
    return (f"{value + 0.0:.{places}f}" if ordinary else f"{value:.{max(places - 1, 2)}g}").replace(
        "-", "−", int(value < 0)
    )


def in_decimals(size: float) -> str:
    """Four places, or as many as show two digits. An exponent would be misread inside a formula."""
    places = 1 - int(np.floor(np.log10(size))) if size > SCORE_TIE else 0
    return f"{size:.{max(places, 4)}f}"


def signed(value: float, places: int = 3) -> str:
    """A score, without the rounding that is left where votes cancel."""
    value *= abs(value) > SCORE_TIE
    return ("+" if value > 0 else "") + number(value, places)


def percent(share: float) -> str:
    return f"{100 * share:.{2 if 0 < share < 0.001 else 1}f}%".replace(".0%", "%")


def count_of(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"


def threshold_text(threshold: float, column: np.ndarray | None = None) -> str:
    """As few digits as still part the rows as the real threshold does, and at least four."""
    for digits in range(4, 18):
        rounded = float(f"{threshold:.{digits}g}")
        if column is not None and len(column) <= 50_000:
            enough = np.count_nonzero(column <= rounded) == np.count_nonzero(column <= threshold)
        else:
            enough = rounded == threshold or (digits >= 7 and abs(threshold) < 1e6)
        if enough:
            break
    return repr(rounded + 0.0).removesuffix(".0").replace("-", "−", int(threshold < 0))


@dataclass(frozen=True)
class _ShortWords(DocumentWords):
    columns: np.ndarray

    def value(self, feature: int, value: float) -> str:
        return (
            super().value(feature, value)
            if self.categories(feature)
            else threshold_text(value, self.columns[feature])
        )


def words_of(frame: Frame) -> Words:
    return _ShortWords(frame.document, frame.rows(test=False).columns)


def fork_text(frame: Frame, learner: Learner, node: int = ROOT, yes: bool = True) -> str:
    question = learner.question(node)
    assert question
    return question.text(words_of(frame), yes)


def error_name(frame: Frame) -> str:
    """The rounds' errors do not follow a decision threshold, and say so once there is one."""
    if frame.dataset.has_numbers:
        return "MSE"
    return "error (at ½)" if frame.document.has_own_threshold else "error"


def margin_name(frame: Frame) -> str:
    """A margin is measured from the score 0, whatever the decision threshold."""
    return "margin (about ½)" if frame.document.has_own_threshold else "margin"


def training_name(frame: Frame) -> str:
    """What goes before the name of the training rows' error."""
    return "balanced training" if frame.document.settings.balance else "training"


def error_text(frame: Frame, error: float) -> str:
    """A share of the rows, or a mean squared error."""
    return frame.unit.squared(error) if frame.dataset.has_numbers else percent(error)


def _names_classes(frame: Frame, learner: Learner) -> bool:
    """Whether its leaves are told by their votes, and not by their values."""
    return frame.method.casts_votes or (learner.on_trial and not frame.has_residuals)


def leaf_text(frame: Frame, learner: Learner, leaf: int) -> str:
    if _names_classes(frame, learner):
        return frame.vote_name(learner.vote(leaf))
    return frame.unit.signed(learner.value(leaf)) if frame.has_residuals else signed(learner.value(leaf))


def rule(frame: Frame, learner: Learner) -> str:
    """A learner in one line, such as “+1 where x ≤ 2.5”."""
    if frame.family.is_pool and learner.feature is not None:
        return frame.dataset.features[learner.feature].name
    if learner.feature is None:
        return f"{leaf_text(frame, learner, learner.leaves[-1])} everywhere"
    if len(learner.forks) > 1:
        return f"{len(learner.leaves)} leaves, first cut {fork_text(frame, learner)}"
    no, yes = learner.sides()
    said = learner.vote if _names_classes(frame, learner) else learner.value
    question = learner.question()
    if said(no) == said(yes):
        cut = question.name(words_of(frame)) if isinstance(question, Shape) else fork_text(frame, learner)
        return f"{leaf_text(frame, learner, yes)} on both sides of {cut}"
    where = "" if isinstance(question, Shape) else "where "  # A shape's text is a place already.
    if frame.method.casts_votes and frame.method.sides == 2:
        return f"{frame.vote_name(1)} {where}{fork_text(frame, learner, yes=learner.sign > 0)}"
    if_yes, if_no = leaf_text(frame, learner, yes), leaf_text(frame, learner, no)
    return f"{if_yes} {where}{fork_text(frame, learner)}, else {if_no}"


def pool_summary(dataset: Dataset) -> str:
    return f"{count_of(len(dataset.features), 'classifier')}, {count_of(len(dataset.train), 'point')}"


def _table_summary(dataset: Dataset, copies: int) -> str:
    rows = f"{len(dataset.train):,} to train"
    if copies:
        rows += f" with {copies} {'copy' if copies == 1 else 'copies'} each"
    if dataset.test:
        rows += f", {len(dataset.test):,} to test"
    width = (
        "×".join(map(str, dataset.image_shape)) + " pixels"
        if dataset.image_shape
        else count_of(len(dataset.features), "feature")
    )
    labels = "a number to predict" if dataset.has_numbers else f"{len(dataset.classes)} classes"
    return f"{rows}; {width}, {labels}"


def data_summary(document: Document) -> str:
    dataset = document.dataset
    summary = (
        pool_summary(dataset) if dataset.is_pool else _table_summary(dataset, document.preparation.copies)
    )
    credit = credit_line(document.origin)
    return f"{summary}. {credit}" if credit else summary


def settings_summary(settings: Settings, classes: int) -> str:
    """The algorithm, and whatever differs from the defaults."""
    learners = PICK_TITLES[settings.pick] if settings.family.is_pool else settings.family.title
    method = settings.method(classes)
    parts = [method.title, learners]
    if isinstance(method, Gradient):
        parts.insert(1, method.objective.title)
        if method.has_l2:
            parts.append(f"λ = {method.l2:g}")
        if method.starts_at_zero:
            parts.append("from 0")
    if settings.split_by != replace(settings, criterion=None).split_by:
        parts.append(CRITERIA[settings.split_by])
    if settings.learning_rate != 1:
        parts.append(f"rate {settings.learning_rate:g}")
    if settings.balance:
        parts.append("balanced")
    has_thresholds = not settings.family.has_pairs
    if has_thresholds and settings.thresholds != Settings.thresholds:
        parts.append(settings.thresholds)
    if settings.bootstrap:
        parts.append(f"resampling, seed {settings.seed}")
    if has_thresholds and settings.trim:
        parts.append(f"trim {settings.trim:g}")
    return ", ".join(parts)


def caption(frame: Frame, brief: bool) -> str:
    """A round in one line, for a picture that stands alone."""
    if frame.run and not frame.round and frame.has_residuals:
        return f"Round 0: F₀ = {frame.unit.text(frame.model.start[frame.booster])}"
    if not frame.run or not frame.round:
        are_equal = not frame.has_residuals and frame.document.start_rows.weights is None
        return "Round 0: equal weights" if are_equal else "Round 0"
    error = f"{error_name(frame)} {error_text(frame, frame.run.train.errors[frame.voted])}"
    if brief or not frame.learner:
        return f"Round {frame.round:,}: {error}"
    return (
        f"Round {frame.round:,}: {rule(frame, frame.learner)}.  {training_name(frame).capitalize()} {error}"
    )
