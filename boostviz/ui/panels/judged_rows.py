"""The switch between test and training rows that the panels under How good share."""

from boostviz.explain.frame import Frame
from boostviz.explain.gallery import shows_test
from boostviz.ui.intents import Intents
from boostviz.ui.widgets import Choice, tool


class JudgedRows(Choice):
    def __init__(self, intents: Intents) -> None:
        options = {
            True: tool("Test", tip="Judge the rows that were kept out of training"),
            False: tool("Training", tip="Judge the rows that were learned from, which flatter the model"),
        }
        super().__init__(options, lambda test: intents.see(judge_test=test))

    def show_frame(self, frame: Frame) -> None:
        # The gallery has a switch of its own, which these panels follow.
        self.setVisible(frame.dataset.test is not None and frame.dataset.image_shape is None)
        self.select(shows_test(frame))
