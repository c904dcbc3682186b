"""What to say about a file's labels, and about the predictions for it."""

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.document.document import Document
from boostviz.engine.decision import HALF
from boostviz.explain.wording import count_of, percent


def labels_text(dataset: Dataset, most: int | None = None) -> str:
    """The first classes with their counts, or the range of the numbers."""
    if dataset.has_numbers:
        labels = dataset.source_labels
        return f"numbers from {labels.min():.10g} to {labels.max():.10g}" if len(labels) else "numbers"
    counts = [f"{name} ({count:,})" for name, count in dataset.class_counts().items()]
    listed = ", ".join(counts[:most])
    return listed if most is None or len(counts) <= most else f"{listed} …"


def prediction_notes(
    dataset: Dataset, errors: np.ndarray, trained_on: np.ndarray, threshold: float
) -> list[str]:
    """For each row with a known label: its error, and whether it equals a training row."""
    notes = threshold_notes(dataset, threshold)
    if not len(errors):
        return notes
    name = "mean squared error" if dataset.has_numbers else "error"
    rows = count_of(len(errors), "row")
    notes.append(f"The {name} is {_mean_text(dataset, errors)} on the {rows} with a known label.")
    others = errors[~trained_on]
    if not len(others):
        notes.append("Each equals a training row, so expect more error on new rows.")
    elif trained_on.any():
        notes.append(
            f"That includes {count_of(int(trained_on.sum()), 'row')} seen in training. "
            f"On the other {count_of(len(others), 'row')} it is {_mean_text(dataset, others)}."
        )
    return notes


def _mean_text(dataset: Dataset, errors: np.ndarray) -> str:
    mean = float(errors.mean())
    return f"{mean:.6g}" if dataset.has_numbers else percent(mean)


def threshold_notes(dataset: Dataset, threshold: float) -> list[str]:
    if threshold == HALF:
        return []
    return [_threshold_rule(dataset, threshold)]


def _threshold_rule(dataset: Dataset, threshold: float) -> str:
    return f"“{dataset.classes[1]}” is predicted where its probability is above {threshold:g}."


def plan_text(document: Document, rounds: int, trained: int) -> str:
    """What will label new rows."""
    used = f"Uses {rounds:,} of the model's {count_of(trained, 'round')}."
    if len(document.dataset.classes) != 2 or document.dataset.is_pool:
        return used
    return f"{used} {_threshold_rule(document.dataset, document.threshold)}"


def error_notes(document: Document) -> list[str]:
    """How the errors of the rounds are counted, where that is not the usual way."""
    notes = []
    if document.settings.balance:
        notes.append("The training error weighs the classes equally. A test error does not.")
    if document.has_own_threshold:
        notes.append(f"The rounds' errors are at the threshold ½. Predictions use {document.threshold:g}.")
    return notes
