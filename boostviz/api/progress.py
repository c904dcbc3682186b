"""Tell a Python user how far a long fit has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from boostviz.task import Task

Progress = bool | Callable[[float], object]
_SECONDS_BETWEEN_LINES = 0.1


class _Line:
    """One line that writes over itself, in a terminal and in a notebook."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = -_SECONDS_BETWEEN_LINES

    def __call__(self, share: float) -> None:
        seconds = time.monotonic() - self._began
        if share == 1 or seconds - self._shown >= _SECONDS_BETWEEN_LINES:
            self._shown = seconds
            end = "\n" if share == 1 else ""
            print(
                f"\rBoosting: {int(100 * share):3d}% after {seconds:.1f} s",
                end=end,
                file=sys.stderr,
                flush=True,
            )


@contextmanager
def stages(progress: Progress, folds: int) -> Iterator[tuple[Task, Task]]:
    """A task for the fit and one for its folds, which report as one rising share. It is 1 only at the end."""
    if not progress:
        yield Task(), Task()
        return
    show = progress if callable(progress) else _Line()

    def report(fits_done: float) -> None:
        if fits_done < 1 + folds:
            show(fits_done / (1 + folds))

    show(0.0)
    yield Task(report), Task(lambda share: report(1 + folds * share))
    show(1.0)
