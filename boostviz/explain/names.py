"""What a row is called, the same in the plot, in every table and in the worksheet."""

from boostviz.explain.frame import Frame


def row_name(frame: Frame, row: int, test: bool = False) -> str:
    """Its name, or else its number from 1."""
    return frame.dataset.row_name(row, test)
