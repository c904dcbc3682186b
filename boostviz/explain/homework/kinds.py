"""Which kind of exercise a document is, or why it cannot be worked by hand."""

from boostviz import limits
from boostviz.document.document import Document
from boostviz.engine.methods.discrete import Discrete
from boostviz.engine.methods.gradient import Gradient
from boostviz.explain.frame import Frame
from boostviz.explain.homework.adaboost import AdaBoostExercise
from boostviz.explain.homework.exercise import Exercise
from boostviz.explain.homework.gradient.exercise import GradientExercise

_HAND_ROWS = 20


def obstacle(document: Document) -> str | None:
    """Why its answers cannot be checked, in a sentence."""
    dataset = document.dataset
    if dataset.has_numbers and not dataset.trainable:
        return "There is nothing to work out until there are points."
    if not dataset.trainable:
        return "There is nothing to work out until there are points of two classes."
    if len(dataset.train) > limits.CHECKED_ROWS or len(dataset.features) > limits.CHECKED_COLUMNS:
        return (
            f"Work by hand can be checked for up to {limits.CHECKED_ROWS} points and "
            f"{limits.CHECKED_COLUMNS} columns, so choose smaller data, such as a textbook exercise."
        )
    if not isinstance(document.method, Discrete | Gradient):
        return f"{document.method.title} has no single α for a round, so choose Discrete AdaBoost."
    if document.method.boosters > 1:
        return "One against the rest runs a booster for each class, so choose SAMME, which has just one."
    if document.settings.family.is_grown:
        return "A tree does not fit into a cell of the table, so choose a depth of 1."
    if document.settings.trim:
        return "Trimming is not done by hand, so set it to 0."
    return None


def is_small_exercise(document: Document) -> bool:
    """Whether someone is likely to work it by hand."""
    return len(document.dataset.train) <= _HAND_ROWS and not obstacle(document)


def exercise_of(frame: Frame) -> Exercise:
    """For a frame with the whole run, whose document has no obstacle."""
    if isinstance(frame.method, Gradient):
        return GradientExercise(frame, frame.method)
    assert isinstance(frame.method, Discrete)
    return AdaBoostExercise(frame, frame.method)
