"""The choice between the whole model and its rounds so far."""

from PySide6.QtWidgets import QCheckBox

from boostviz.explain.frame import Frame


class SoFarBox(QCheckBox):
    def __init__(self, frame: Frame) -> None:
        super().__init__(f"Stop at round {frame.voted:,}, as on screen")
        self.applies = frame.run is not None and 0 < frame.voted < frame.run.rounds
