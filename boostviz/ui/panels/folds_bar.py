"""A line that starts cross-validation, and then holds its finding and a button to act on it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from boostviz.explain.frame import Frame
from boostviz.explain.validation import FOLDS, can_validate, is_cheap
from boostviz.ui.intents import Intents
from boostviz.ui.widgets import button, label, row

_OFFER = f"Test on {FOLDS} folds of the training rows."
_HOW = f"Train {FOLDS} more times, each without a part of the training rows, and test on that part."


class FoldsBar(QWidget):
    def __init__(self, intents: Intents, act: Callable[[], None], tip: str) -> None:
        super().__init__()
        self._intents = intents
        self.text = label(wrap=True)
        self._start = button("Cross-validate", self._ask, _HOW)
        self._act = button("", act, tip)
        self.setLayout(row(self.text, self._start, self._act, grow=self.text, margin=4))
        self.hide()

    def show_frames(self, frames: list[Frame], finding: str, action: str) -> None:
        """The finding is empty while there is none."""
        possible = all(map(can_validate, frames))
        self.setVisible(possible)
        if not possible:
            return
        lacking = [frame for frame in frames if not frame.folds.result]
        idle = [frame for frame in lacking if not frame.folds.busy]
        problem = next((frame.folds.problem for frame in idle if frame.folds.problem), "")
        self._act.setText(action)
        self._act.setAccessibleName(action)
        self._act.setVisible(bool(finding))
        self._start.setVisible(bool(idle))
        if not lacking:
            self.text.setText(finding or "The folds are ready. Step on to see what they say.")
        elif not idle or (not problem and all(map(is_cheap, idle))):
            self._ask()
        else:
            self.text.setText(problem or _OFFER)

    def _ask(self) -> None:
        self._start.hide()
        self.text.setText(f"Cross-validating on {FOLDS} folds…")
        self._intents.cross_validate()
