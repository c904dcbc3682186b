"""Spread independent jobs over the cores. Results never depend on how many there are."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Below this many array elements, starting threads costs more than they save.
WORTH_THREADS = 100_000
MOST_THREADS = 8


def core_count() -> int:
    return min(os.cpu_count() or 1, MOST_THREADS)


def spread(job: Callable[[Item], Result], items: Sequence[Item], elements: int) -> list[Result]:
    workers = min(core_count(), len(items)) if elements >= WORTH_THREADS else 1
    if workers < 2:
        return [job(item) for item in items]
    with ThreadPoolExecutor(workers, "boostviz-core") as pool:
        return list(pool.map(job, items))
