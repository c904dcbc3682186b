"""The rows that the vote gets wrong, or those in one cell of the confusion matrix."""

import numpy as np

from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.gallery import shown_predictions, shown_rows, shows_test
from boostviz.explain.sheets import USEFUL, Field, Sheet, leading_feature_fields, number_field, picked
from boostviz.explain.wording import count_of, number


def chosen_cell(frame: Frame) -> tuple[int, int] | None:
    """The view's, unless it names a class that the data lacks."""
    cell = frame.view.cell
    return cell if cell and all(0 <= k < len(frame.dataset.classes) for k in cell) else None


@per_frame
def _leads(frame: Frame) -> np.ndarray:
    """How far the predicted class's score is above the true one's. Of two, past the boundary."""
    predicted = shown_predictions(frame)
    assert predicted is not None
    scores = frame.scale * frame.scores(shows_test(frame))
    if len(scores) == 1:
        return np.where(predicted, 1, -1) * (scores[0] - frame.boundary)
    rows = np.arange(len(predicted))
    return scores[predicted, rows] - scores[shown_rows(frame).labels, rows]


@per_frame
def listed_rows(frame: Frame) -> np.ndarray:
    """Among the rows on show, the surest first."""
    predicted = shown_predictions(frame)
    if predicted is None:
        return np.zeros(0, int)
    labels = shown_rows(frame).labels
    cell = chosen_cell(frame)
    rows = np.flatnonzero((labels == cell[0]) & (predicted == cell[1]) if cell else labels != predicted)
    return rows[np.argsort(-_leads(frame)[rows], kind="stable")]


def mistakes_heading(frame: Frame, sorted_by_user: bool) -> str:
    if shown_predictions(frame) is None:
        return ""
    rows = count_of(len(listed_rows(frame)), "test row" if shows_test(frame) else "training row")
    vote = "The vote"
    if frame.document.has_own_threshold:
        vote = f"At the threshold {frame.document.threshold:g}, the vote"
    if cell := chosen_cell(frame):
        return f"{rows} labelled {frame.class_name(cell[0])} and predicted {frame.class_name(cell[1])}."
    if not len(listed_rows(frame)):
        return f"{vote} is wrong on {rows}."
    count = f"{vote} is wrong on {rows} of {len(shown_rows(frame)):,}."
    return count if sorted_by_user else f"{count} Its surest mistakes come first."


def mistakes_sheet(frame: Frame) -> Sheet:
    predicted = shown_predictions(frame)
    if predicted is None:
        return Sheet(0, [])
    dataset = frame.dataset
    test = shows_test(frame)
    labels = shown_rows(frame).labels
    lead = number_field(
        "Lead",
        lambda: _leads(frame),
        number,
        "How far the score is past the boundary; with several classes, above the score for the label",
        USEFUL,
    )
    fields = [
        Field("Row", lambda row: dataset.row_name(row, test), lambda: dataset.row_numbers(test)),
        Field("Label", lambda row: frame.class_name(labels[row]), lambda: labels, numeric=False),
        Field("Predicted", lambda row: frame.class_name(predicted[row]), lambda: predicted, numeric=False),
        lead,
        *leading_feature_fields(frame, test),
    ]
    rows = listed_rows(frame)
    return Sheet(len(rows), [picked(field, rows) for field in fields])
