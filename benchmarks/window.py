"""The real window on an X server. Each time covers every visible panel and the paint."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.common import header, line, shown
from benchmarks.reading import write_mixed, write_numbers
from boostviz._jit import ready
from boostviz.datasets import edits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.generators import Generator
from boostviz.document.catalogue import built_in, generated
from boostviz.document.document import Document
from boostviz.engine.settings import Settings
from boostviz.ui import theme
from boostviz.ui.application import SWITCH_SECONDS, application
from boostviz.ui.intents import RowEdit
from boostviz.ui.shell.window import Window
from boostviz.ui.worker import Worker


def painted(action: Callable[[int], object], times: int = 25, waiting: Sequence[Worker] = ()) -> float:
    """The median seconds from an action to the end of its paint."""
    taken = []
    for k in range(times):
        began = time.perf_counter()
        action(k)
        for _ in range(3):
            QApplication.processEvents()
        for worker in waiting:
            if worker.busy:
                worker.wait()
                for _ in range(3):
                    QApplication.processEvents()
        taken.append(time.perf_counter() - began)
    return median(taken)


def longest_stall(done: Callable[[], object]) -> float:
    """Run the event loop until something is done."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [time.perf_counter()]
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), done() and loop.quit()))
    timer.start()
    loop.exec()
    timer.stop()
    return float(np.diff(ticks).max())


def settle(window: Window) -> float:
    return longest_stall(lambda: not any(worker.busy for worker in window.findChildren(Worker)))


def show_shape(window: Window, points: int, rounds: int = 1000, shape: str = "circle") -> None:
    window.workspace.points.start(generated(Generator(shape, points, 0.02), Settings(rounds)), round=100)
    settle(window)


def plain_scatter(points: int) -> float:
    plot, scatter, random = pg.PlotWidget(), pg.ScatterPlotItem(), np.random.default_rng(0)
    plot.addItem(scatter)
    plot.show()
    x, y = random.normal(size=(2, points))
    took = painted(lambda _: scatter.setData(x, y, size=random.uniform(2, 9, points)), 5)
    plot.close()
    return took


def stepping(window: Window) -> None:
    tab = window.workspace.points

    def moved(move: Callable[[int], object]) -> float:
        """The frames in which the markers then ease to their sizes come later, and are timed apart."""
        return painted(
            lambda k: (move(k), tab.plot.easing.stop()), waiting=(tab.picture.worker, tab.details.worker)
        )

    header("Points, 1,000 rounds", "Step", "Jump", "Pan or zoom", "Markers alone")
    for points in (1000, 10_000, 100_000, 1_000_000):
        show_shape(window, points)
        step = moved(lambda _: tab.playhead.nudge(1))
        jump = moved(lambda k: tab.playhead.jump(k * 377 % 1000 + 1))
        markers = painted(lambda _: tab.plot.back.update())
        zoom = painted(lambda k: tab.intents.see(zoom=(k / 20 - 4, 4, -3, 3 - k / 20)))
        line(f"{points:,}", shown(step), shown(jump), shown(zoom), shown(markers))
    header("Step with a panel open", *(chip.text() for chip in tab.details.chooser.switch.buttons.values()))
    for shape, points in product(("circle", "spheres"), (10_000, 1_000_000)):
        show_shape(window, points, 200, shape)
        times = []
        for name in tab.details.chooser.switch.buttons:
            tab.intents.see(detail=name, selected=0)
            times.append(moved(lambda k: tab.playhead.jump(101 + k)))
        line(f"{points:,} × {len(tab.session.document.features)}", *map(shown, times))
    tab.intents.see(detail="rounds")


def many_categories(count: int) -> Dataset:
    random = np.random.default_rng(0)
    columns = random.integers(count, size=(2, 8 * count))
    leanings = random.normal(size=(2, count))
    labels = leanings[0, columns[0]] + leanings[1, columns[1]] > 0
    features = tuple(Feature(name, tuple(f"{name}{k}" for k in range(count))) for name in ("city", "item"))
    return Dataset(
        f"{count:,} × {count:,} categories", features, "y", ("no", "yes"), Samples.of(columns, labels)
    )


def many_classes(count: int) -> Dataset:
    random = np.random.default_rng(0)
    labels = np.arange(20 * count) % count
    columns = random.uniform(0, 30, (2, count))[:, labels] + random.normal(size=(2, len(labels)))
    classes = tuple(f"class {k}" for k in range(count))
    return Dataset(
        f"{count} classes", (Feature("x"), Feature("y")), "class", classes, Samples.of(columns, labels)
    )


def crowded(window: Window) -> None:
    tab = window.workspace.points

    def step(k: int) -> None:
        tab.playhead.jump(42 + k)
        tab.plot.easing.stop()

    header("Step near round 50", *(chip.text() for chip in tab.details.chooser.switch.buttons.values()))
    datasets = [*map(many_categories, (300, 1000, 10_000)), many_classes(256)]
    for dataset, depth in product(datasets, (1, 3)):
        tab.start(Document(dataset, Settings(depth=depth)), round=41)
        settle(window)
        times = []
        for name in tab.details.chooser.switch.buttons:
            tab.intents.see(detail=name, selected=0)
            times.append(painted(step, 9, [tab.details.worker]))
        line(f"{dataset.name}, depth {depth}", *map(shown, times))
    tab.intents.see(detail="rounds")


def dragging(window: Window) -> float:
    session = window.workspace.points.session
    show_shape(window, 1000, 200)

    def drag(k: int) -> None:
        session.edit_rows(RowEdit(edits.move(session.document.dataset, 0, {0: k / 10}), "move", None, "drag"))
        session.worker.wait()

    took = painted(drag)
    session.saved = session.document
    return took


def gallery(window: Window) -> tuple[float, float]:
    small = built_in("digits")
    many = replace(small.dataset, train=small.dataset.train.take(np.arange(70_000) % 4000), test=None)
    tab = window.workspace.digits()
    tab.start(replace(small, dataset=many, settings=Settings(30)))
    window.workspace.switch("digits")
    settle(window)
    times = painted(lambda k: tab.playhead.jump(k + 1)), painted(lambda k: tab.gallery.bar.setValue(977 * k))
    window.workspace.switch("points")
    return times


def stall_of(window: Window, action: Callable[[], object]) -> float:
    """From an action until its work is done and a tenth of a second has passed in peace."""
    busy_at = [time.perf_counter()]

    def at_peace() -> bool:
        if any(worker.busy for worker in window.findChildren(Worker)):
            busy_at[0] = time.perf_counter()
        return time.perf_counter() - busy_at[0] > 0.1

    QTimer.singleShot(0, action)
    return longest_stall(at_peace)


def opening(window: Window, name: str, path: Path) -> None:
    reading = stall_of(window, lambda: window.files.open(path))
    training = stall_of(window, QApplication.activeModalWidget().accept)
    line(f"Longest stall: reading {name}; showing and training it", f"{shown(reading)}; {shown(training)}")


def exploring(window: Window) -> None:
    tab = window.workspace.points

    def then_a_step(name: str, action: Callable[[], object]) -> None:
        stalls = stall_of(window, action), stall_of(window, lambda: tab.playhead.nudge(-1))
        line(f"Longest stall: {name}; then a step", "; ".join(map(shown, stalls)))

    then_a_step("opening Search", lambda: tab.intents.see(detail="search"))
    tab.intents.see(detail="weights")
    settle(window)
    table = tab.details.page.table
    last = table.rows.columnCount() - 1
    then_a_step("sorting its weights", lambda: table.sortByColumn(last, Qt.SortOrder.DescendingOrder))
    table.unsort()
    tab.intents.see(detail="rounds")


def exporting(window: Window, path: Path) -> None:
    """The file's stem says what is exported."""
    preview = stall_of(window, lambda: window.export(path.stem))
    writing = stall_of(window, lambda: QApplication.activeModalWidget().write(path))
    line(f"Longest stall: the dialog for {path.name}; writing it", f"{shown(preview)}; {shown(writing)}")


def million_rows(window: Window, path: Path) -> None:
    write_numbers(path)
    opening(window, "1,000,000 × 11", path)
    session = window.workspace.points.session
    session.playhead.jump(50)
    settle(window)
    following = stall_of(window, lambda: session.set_settings(Settings(1000), "rounds"))
    line("Longest stall in training 1,000 rounds of it, with the newest on show", shown(following))
    peak = next(
        row.split()[1] for row in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in row
    )
    line("Peak memory with 1,000 rounds of it", f"{int(peak) / 1000:.0f} MB")
    session.set_settings(Settings(), "rounds")
    settle(window)
    exploring(window)
    for name in ("plot.png", "errors.pdf", "animation.gif", "page.html", "weights.csv"):
        exporting(window, path.with_name(name))
    session.set_settings(Settings(1000), "rounds")
    for name, stop in (
        ("Cancel", lambda: (window.transport.cancel_work(), settle(window))),
        ("Close", window.close),
    ):
        session.retrain()
        longest_stall(lambda: session.run)
        line(f"{name} in mid-run", shown(painted(lambda _, stop=stop: stop(), 1)))


def launch(**environment: str) -> str:
    began = time.time()
    result = subprocess.run(
        [sys.executable, "-m", "benchmarks.launch"],
        capture_output=True,
        check=True,
        env=os.environ | environment,
    )
    painted_at, trained_at, stall = map(float, result.stdout.split())
    return "; ".join(map(shown, (painted_at - began, trained_at - began, stall)))


def opened() -> Window:
    window = Window()
    window.resize(1366, 768)
    window.show()
    longest_stall(ready.is_ready)
    return window


if __name__ == "__main__":
    sys.setswitchinterval(SWITCH_SECONDS)
    app = application()
    app.setQuitOnLastWindowClosed(False)
    theme.apply("light")
    header("What", "Measured")
    with tempfile.TemporaryDirectory() as folder:
        line("Very first launch: painted; trained; longest stall between", launch(NUMBA_CACHE_DIR=folder))
        line("Launch: painted; trained; longest stall between", launch(NUMBA_CACHE_DIR=folder))
        million_rows(opened(), Path(folder, "numbers.csv"))
        write_mixed(Path(folder, "mixed.csv"))
        opening(text_window := opened(), "1,000,000 × 8 with text", Path(folder, "mixed.csv"))
        text_window.close()
    shown_window = opened()
    idle = time.process_time()
    QTimer.singleShot(3000, (pause := QEventLoop()).quit)
    pause.exec()
    line("Processor time in three idle seconds", shown(time.process_time() - idle))
    line("Dragging one of 1,000 points, 200 rounds: refit and redraw", shown(dragging(shown_window)))
    line("Gallery of 70,000 images: step; scroll", "; ".join(map(shown, gallery(shown_window))))
    line("A plain pyqtgraph scatter of 10,000 points with their own sizes", shown(plain_scatter(10_000)))
    stepping(shown_window)
    crowded(shown_window)
    shown_window.close()
