"""Data, a stopwatch and table rows."""

import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np


def spheres(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    """Standard normal features; the class is the distance from the centre in up to ten of them."""
    X = np.random.default_rng(1).normal(size=(rows, features))
    radius = (X[:, :10] ** 2).sum(axis=1)
    return X, (radius > np.median(radius)).astype(np.int64)


def fastest(
    work: Callable[[], object],
    most: int = 7,
    budget: float = 3.0,
    clock: Callable[[], float] = time.perf_counter,
) -> float:
    """The least seconds of several runs. Slow work is run once."""
    times: list[float] = []
    while len(times) < most and sum(times) < budget:
        began = clock()
        work()
        times.append(clock() - began)
    return min(times)


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.{1 if seconds < 0.1 else 0}f} ms"


def line(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*titles: str) -> None:
    print()
    line(*titles)
    line(*["---"] * len(titles))


def peak_memory(program: str) -> str:
    """Of a fresh Python that runs the program. Linux only."""
    report = "\nprint(next(row.split()[1] for row in open('/proc/self/status') if 'VmHWM' in row))"
    result = subprocess.run(
        [sys.executable, "-c", program + report], capture_output=True, text=True, check=True
    )
    return f"{int(result.stdout.split()[-1]) / 1000:.0f} MB"
