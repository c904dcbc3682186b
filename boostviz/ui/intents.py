"""What views ask for. They do not know who answers."""

from PySide6.QtCore import QObject, Signal


class Intents(QObject):
    go = Signal(int)  # to a round
    look = Signal(object)  # a dict of changes to the View
    preview = Signal(object)  # a Learner to show in the plot for a moment, or None
    choose = Signal(object)  # a Stump for this round, or None for the best one

    def see(self, **changes: object) -> None:
        self.look.emit(changes)
