"""What a row is called, the same in the plot, in every table and in the worksheet."""

from boostviz.explain.frame import Frame


def row_name(frame: Frame, row: int) -> str:
    """Of a training row."""
    return str(row + 1)
