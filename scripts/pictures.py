"""Take the manual's pictures from the real window.

xvfb-run -s "-screen 0 1366x768x24" python -m scripts.pictures
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from boostviz.cli.main import main
from boostviz.document import catalogue
from boostviz.engine.settings import Settings
from boostviz.ui import theme
from boostviz.ui.application import application
from boostviz.ui.motion import MOTION
from boostviz.ui.shell.window import Window
from boostviz.ui.worker import Worker

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def wait(milliseconds: int) -> None:
    """Under `QTest.qWait` the workers hardly get to run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def take(window: Window, name: str) -> None:
    wait(300)
    while any(worker.busy for worker in window.findChildren(Worker)):
        wait(100)
    window.resize(1366, 768)
    wait(300)
    window.grab().save(str(IMAGES / f"{name}.png"))


def take_all(window: Window) -> None:
    space = window.workspace
    take(window, "points")  # Loading the engine would count as training time.
    space.points.start(catalogue.built_in("hill"), round=5)
    take(window, "points")
    space.switch("digits")
    take(window, "digits")
    space.switch("points")
    space.points.start(catalogue.built_in("breast-cancer"), round=12)
    space.points.intents.see(detail="features")
    take(window, "table")
    space.points.start(catalogue.built_in("ten-plane"), round=2)
    space.points.intents.see(fractions=True)
    window.set_presenting(True)
    space.points.show_beside("weights")
    take(window, "presenting")
    window.set_presenting(False)
    window.set_theme("dark")
    space.points.start(catalogue.built_in("moons"))
    space.compare((Settings(), Settings(algorithm="real"), Settings(depth=2)), 20)
    take(window, "compare")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as state:
        os.environ["XDG_STATE_HOME"] = state
        app = application()
        theme.apply("light")
        shown = Window()
        MOTION.enabled = False
        shown.show()
        take_all(shown)
        shown.close()
    main(["export", "hill", "--rounds", "15", "--size", "800x440", "-o", str(IMAGES / "run.gif")])
