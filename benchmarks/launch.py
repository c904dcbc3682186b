"""Start the app as a user does. Print when it painted, when it had its rounds, and its longest stall."""

import time

import numpy as np

from boostviz._jit import ready
from boostviz.cli.main import main


def watch() -> None:
    from PySide6.QtCore import QTimer

    from boostviz.ui.shell import window

    class Watched(window.Window):
        def show(self) -> None:
            super().show()
            self._painted, self._timer = 0.0, QTimer(self, interval=5)
            self._ticks: list[float] = []
            self._timer.timeout.connect(self._look)
            self._timer.start()

        def paintEvent(self, _event: object) -> None:
            self._painted = self._painted or -1.0

        def _look(self) -> None:
            self._painted = time.time() if self._painted < 0 else self._painted
            self._ticks += [time.time()] * bool(self._painted)
            if self._painted and self.workspace.points.session.run:
                print(self._painted, time.time(), np.diff(self._ticks).max(initial=0), flush=True)
                self._timer.stop()
                self.close()

    window.Window = Watched


if __name__ == "__main__":
    begin = ready.begin
    ready.begin = lambda: (begin(), watch())  # The app, too, imports Qt only after this.
    main([])
