"""What to say about a file's labels, and about the predictions for it."""

from boostviz.datasets.dataset import Dataset
from boostviz.explain.wording import count_of, percent


def labels_text(dataset: Dataset, most: int | None = None) -> str:
    """The first classes with their counts, or the range of the numbers."""
    if dataset.has_numbers:
        labels = dataset.source_labels
        return f"numbers from {labels.min():.10g} to {labels.max():.10g}" if len(labels) else "numbers"
    counts = [f"{name} ({count:,})" for name, count in dataset.class_counts().items()]
    listed = ", ".join(counts[:most])
    return listed if most is None or len(counts) <= most else f"{listed} …"


def prediction_notes(dataset: Dataset, error: float, labelled: int) -> list[str]:
    """`labelled` counts the rows that came with a label of their own."""
    if not labelled:
        return []
    rows = f"the {count_of(labelled, 'row')} with a known label"
    if dataset.has_numbers:
        return [f"The mean squared error is {error:.6g} on {rows}."]
    return [f"The error is {percent(error)} on {rows}."]
