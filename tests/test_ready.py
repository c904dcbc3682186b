import importlib
import multiprocessing
import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from boostviz._jit import ready
from boostviz._jit.compiling import Kernel
from boostviz.engine import kernels
from boostviz.task import Task
from boostviz.threads import core_count

pytestmark = pytest.mark.skipif(core_count() < 2, reason="one core gives no head start")

PRELUDE = """
import multiprocessing
from boostviz._jit import ready
from boostviz.task import Task
# A small kernel stands in for the search, which takes ten seconds to compile.
ready._QUICK = ()
ready._SLOW, ready._SLOW_KERNEL = "boostviz.engine.kernels.binning", "interleave"
ready.begin()
"""


def first_launch(cache, program):
    return subprocess.run(
        [sys.executable, "-c", PRELUDE + program],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )


def test_the_slow_kernel_comes_from_the_other_process_and_only_once(tmp_path):
    result = first_launch(
        tmp_path,
        """
print(ready.is_ready(), len(multiprocessing.active_children()))
ready.get_ready(Task())
from boostviz.engine.kernels.binning import interleave
print(len(interleave.compiled.stats.cache_hits), len(interleave.compiled.stats.cache_misses))
ready.begin()
print(ready.is_ready(), len(multiprocessing.active_children()))
""",
    )
    assert result.stdout.splitlines() == ["False 1", "1 0", "True 0"], result.stderr


def test_getting_ready_leaves_no_kernel_to_compile():
    """One that it missed would be missing from the bundle too."""
    ready.get_ready(Task())
    for found in pkgutil.walk_packages(kernels.__path__, f"{kernels.__name__}."):
        members = vars(importlib.import_module(found.name)).values()
        if any(isinstance(member, Kernel) and member.compiled is None for member in members):
            pytest.fail(f"{found.name} is not listed in ready.py")
    before = set(multiprocessing.active_children())
    ready.begin()
    assert set(multiprocessing.active_children()) <= before


def test_cancelling_ends_the_wait_and_leaving_ends_the_process(tmp_path):
    result = first_launch(tmp_path, "task = Task(); task.cancel(); ready.get_ready(task)")
    assert result.stderr.splitlines()[-1] == "boostviz.errors.Cancelled"
    assert not list(tmp_path.rglob("*.nbc"))


def test_no_process_starts_where_its_result_could_not_be_kept(write):
    assert (
        first_launch(write("a file, not a folder"), "print(multiprocessing.active_children())").stdout
        == "[]\n"
    )
