"""One booster's rows in parts, and the threads that share each pass over them.

The parts follow from the data's shape alone, and their sums are added in order. So a run is the same
whichever thread takes which part, and however many there are.
"""

from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, Self

from boostviz import threads

_LEAST_ROWS = 50_000  # in a part
_ROWS_A_HISTOGRAM = 1000
_CACHE_LINE = 64  # Two threads that write to one would slow each other down.
# Waking a thread takes as long as a simple pass over about this many values.
_WORTH_WAKING = 400_000


class Part(NamedTuple):
    number: int
    first: int
    end: int


_Pass = tuple[deque[Part], Callable[..., Any], tuple[Any, ...], SimpleQueue[tuple[int, Any]]]


class Team:
    def __init__(self, rows: int, shared: bool = False, histograms: int = 0) -> None:
        """One that is `shared` must be closed. Each part has its own `histograms`, which it must be worth."""
        least = max(_LEAST_ROWS, _ROWS_A_HISTOGRAM * histograms)
        count = 1
        while shared and count < threads.MOST_THREADS and rows >= 2 * count * least:
            count *= 2
        size = -(-rows // (count * _CACHE_LINE)) * _CACHE_LINE
        self.parts = [Part(k, k * size, min((k + 1) * size, rows)) for k in range(count)]
        self._rows = rows
        self._passes: SimpleQueue[_Pass | None] = SimpleQueue()
        helpers = min(threads.core_count(), count) - 1 if count > 1 else 0
        self._helpers = [Thread(target=self._help, name="boostviz-core", daemon=True) for _ in range(helpers)]

    def __enter__(self) -> Self:
        for helper in self._helpers:
            helper.start()
        return self

    def __exit__(self, *_: object) -> None:
        for _helper in self._helpers:
            self._passes.put(None)
        for helper in self._helpers:
            helper.join()

    def run(self, work: float, kernel: Callable[..., Any], *arguments: Any) -> list[Any]:
        """`kernel(number, first, end, *arguments)` of each part. `work` is a row's cost, in simple passes."""
        if len(self.parts) == 1:
            return [kernel(0, 0, self._rows, *arguments)]
        waiting = deque(self.parts)
        answers: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        for _ in self._helpers if work * self._rows >= _WORTH_WAKING else ():
            self._passes.put((waiting, kernel, arguments, answers))
        # This thread takes parts too, so it never waits for a helper that has no core to run on.
        _take(waiting.popleft, kernel, arguments, answers)
        results = dict(answers.get() for _ in self.parts)
        for result in results.values():
            if isinstance(result, Exception):
                raise result
        return [results[part.number] for part in self.parts]

    def _help(self) -> None:
        while job := self._passes.get():
            _take(job[0].pop, *job[1:])
            del job  # It holds a booster's arrays.


def _take(
    next_part: Callable[[], Part],
    kernel: Callable[..., Any],
    arguments: tuple[Any, ...],
    answers: SimpleQueue[tuple[int, Any]],
) -> None:
    while True:
        try:
            part = next_part()
        except IndexError:
            return
        try:
            answers.put((part.number, kernel(*part, *arguments)))
        except Exception as error:
            answers.put((part.number, error))
