import os
import subprocess
import sys
from pathlib import Path

import pytest

from boostviz.threads import core_count

pytestmark = pytest.mark.skipif(core_count() < 2, reason="one core gives no head start")

PRELUDE = """
import boostviz
from boostviz.engine import head_start
from boostviz.task import Task
from boostviz.ui import warmup
head_start.begin()
"""


def first_launch(cache, program):
    return subprocess.run(
        [sys.executable, "-c", PRELUDE + program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )


def test_the_loop_comes_from_the_other_process_and_only_once(tmp_path):
    result = first_launch(
        tmp_path,
        """
print(head_start.cached(), head_start.running())
warmup.warm_engine(Task())
from boostviz.engine.kernels.boosting import boost
print(boostviz.fit([1, 2, 3], [0, 0, 1], algorithm="logit", depth=2).predict([0, 9]).tolist())
print(len(boost.compiled.stats.cache_hits), len(boost.compiled.stats.cache_misses))
head_start.begin()
print(head_start.cached(), head_start.running())
""",
    )
    assert result.stdout.splitlines() == ["False True", "[0, 1]", "1 0", "True False"], result.stderr


def test_cancelling_ends_the_wait_and_leaving_ends_the_process(tmp_path):
    result = first_launch(tmp_path, "task = Task(); task.cancel(); head_start.wait(task)")
    assert result.stderr.splitlines()[-1] == "boostviz.errors.Cancelled"
    assert not list(tmp_path.rglob("boosting.*.nbc"))


def test_no_process_starts_where_its_result_could_not_be_kept(write):
    assert first_launch(write("a file, not a folder"), "print(head_start.running())").stdout == "False\n"
