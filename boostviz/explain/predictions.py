"""What to say about a file's labels, and about the predictions for it."""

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


def prediction_notes(dataset: Dataset, error: float, labelled: int, threshold: float) -> list[str]:
    """`labelled` counts the rows that came with a label of their own."""
    notes = threshold_notes(dataset, threshold)
    if not labelled:
        return notes
    rows = f"the {count_of(labelled, 'row')} with a known label"
    if dataset.has_numbers:
        return [f"The mean squared error is {error:.6g} on {rows}."]
    return [*notes, f"The error is {percent(error)} on {rows}."]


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
