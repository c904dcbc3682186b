import os
import subprocess
import sys
from pathlib import Path

import pytest

from boostviz.threads import core_count

pytestmark = pytest.mark.skipif(core_count() < 2, reason="one core gives no head start")

PRELUDE = """
import multiprocessing
import boostviz
from boostviz._jit import ready
from boostviz.task import Task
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


def test_the_search_comes_from_the_other_process_and_only_once(tmp_path):
    result = first_launch(
        tmp_path,
        """
print(ready.is_ready(), len(multiprocessing.active_children()))
ready.get_ready(Task())
from boostviz.engine.kernels.growth import grow
print(boostviz.fit([1, 2, 3], [0, 0, 1], algorithm="logit", depth=2).predict([0, 9]).tolist())
print(len(grow.compiled.stats.cache_hits), len(grow.compiled.stats.cache_misses))
ready.begin()
print(ready.is_ready(), len(multiprocessing.active_children()))
""",
    )
    assert result.stdout.splitlines() == ["False 1", "[0, 1]", "1 0", "True 0"], result.stderr


def test_cancelling_ends_the_wait_and_leaving_ends_the_process(tmp_path):
    result = first_launch(tmp_path, "task = Task(); task.cancel(); ready.get_ready(task)")
    assert result.stderr.splitlines()[-1] == "boostviz.errors.Cancelled"
    assert not list(tmp_path.rglob("*.nbc"))


def test_no_process_starts_where_its_result_could_not_be_kept(write):
    assert (
        first_launch(write("a file, not a folder"), "print(multiprocessing.active_children())").stdout
        == "[]\n"
    )
