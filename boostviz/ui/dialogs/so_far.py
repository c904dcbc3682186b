"""The choice between the whole model and its rounds so far."""

from PySide6.QtWidgets import QCheckBox

from boostviz.explain.frame import Frame


def is_midway(frame: Frame) -> bool:
    return frame.run is not None and 0 < frame.voted < frame.run.rounds


def is_tuned(frame: Frame) -> bool:
    """Whether the round on screen looks chosen: the folds suggest it, or a threshold was set."""
    validation = frame.folds.result
    suggested = validation is not None and validation.suggested_round() == frame.voted
    return is_midway(frame) and (suggested or frame.document.has_own_threshold)


def so_far_text(frame: Frame) -> str:
    return f"Stop at round {frame.voted:,}, as on screen"


class SoFarBox(QCheckBox):
    def __init__(self, frame: Frame) -> None:
        super().__init__(so_far_text(frame))
        self.applies = is_midway(frame)
