import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import numpy as np
from boostviz.engine.kernels.binning import interleave

group = np.zeros((2, 1), np.uint16)
interleave(np.array([[3, 5]], np.uint16), np.array([0, 6]), group)
print(group.ravel().tolist(), "loaded" if interleave.compiled.stats.cache_hits else "compiled")
"""


def launch(cache, prelude=""):
    result = subprocess.run(
        [sys.executable, "-B", "-c", prelude + PROGRAM],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )
    assert result.stdout.startswith("[3, 5] ") and not result.stderr
    return result.stdout.split()[-1]


@pytest.fixture(scope="module")
def sound_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    assert [launch(folder), launch(folder)] == ["compiled", "loaded"]
    return folder


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbi", lambda data: data[:40]),
        ("nbc", lambda data: data[: len(data) // 2]),
        ("nbc", lambda data: data[:200] + bytes(1000) + data[1200:]),
    ],
    ids=["index cut short", "code cut short", "code zeroed"],
)
def test_a_damaged_cache_is_rebuilt_unseen(sound_cache, tmp_path, suffix, damage):
    shutil.copytree(sound_cache, tmp_path, dirs_exist_ok=True)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [launch(tmp_path), launch(tmp_path)] == ["compiled", "loaded"]


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files the POSIX way")
def test_a_disk_that_fills_up_is_done_without(tmp_path):
    assert (
        launch(tmp_path, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))")
        == "compiled"
    )
    assert [launch(tmp_path), launch(tmp_path)] == ["compiled", "loaded"]


def test_with_no_place_for_it_nothing_is_kept_elsewhere(write):
    nowhere = write("a file, not a folder")
    assert [launch(nowhere), launch(nowhere)] == ["compiled", "compiled"]
