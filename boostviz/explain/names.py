"""What a row is called, the same in the plot, in every table and in the worksheet."""

from boostviz.document.words import DocumentWords
from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.explain.frame import Frame


def row_name(frame: Frame, row: int, test: bool = False) -> str:
    """Its name, or else its number from 1."""
    return frame.dataset.row_name(row, test)


def defining_rows(frame: Frame, learner: Learner | None) -> list[int]:
    """The training rows that a line or a circle is named after."""
    shape = learner.question() if learner else None
    if not isinstance(shape, Shape):
        return []
    rows = (DocumentWords(frame.document).row_at(x, y) for x, y in shape.points.T.tolist())
    return [row for row in rows if row is not None]
