import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from boostviz._jit import portable

ROOT = Path(__file__).parents[1]
PROGRAM = """
import sys
sys.modules["scipy"] = None  # numba would spend a third of each launch on it.
import numpy as np
from boostviz.engine.kernels.binning import interleave

group = np.zeros((2, 1), np.uint16)
interleave(np.array([[3, 5]], np.uint16), np.array([0, 6]), group)
print(group.ravel().tolist(), "loaded" if interleave.compiled.stats.cache_hits else "compiled")
"""


def launch(cache, prelude="", copy=ROOT, **variables):
    result = subprocess.run(
        [sys.executable, "-B", "-c", prelude + PROGRAM],
        cwd=copy,
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)} | variables,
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


def copied(folder):
    """With new times on its files, as an archive may leave them."""
    ignore = shutil.ignore_patterns("__pycache__", "ui")
    shutil.copytree(ROOT / "boostviz", folder / "boostviz", ignore=ignore, copy_function=shutil.copyfile)
    return folder


def test_copies_share_a_cache_until_their_engines_differ(sound_cache, tmp_path):
    cache, copy = shutil.copytree(sound_cache, tmp_path / "cache"), copied(tmp_path)
    assert launch(cache, copy=copy) == "loaded"
    with (copy / "boostviz/engine/losses.py").open("a") as source:
        source.write("# changed")
    assert launch(cache, copy=copy) == "compiled"


def test_only_our_own_long_unused_folders_are_removed(sound_cache, tmp_path):
    (current,) = shutil.copytree(sound_cache, tmp_path, dirs_exist_ok=True).iterdir()
    old, recent, foreign = (shutil.copytree(current, tmp_path / name) for name in ("a" * 16, "b" * 16, "c"))
    lookalike = tmp_path / ("d" * 16)
    (lookalike / "download").mkdir(parents=True)
    (lookalike / "download/checksum").write_text("another program's")
    for folder in (current, old, foreign, lookalike):
        os.utime(folder, (1e9, 1e9))
    assert launch(tmp_path) == "loaded"
    assert set(tmp_path.iterdir()) == {current, recent, foreign, lookalike}


@pytest.fixture
def chosen_folder(tmp_path, monkeypatch):
    """A call that gives the folder which a launch would load a kernel from. NUMBA_CACHE_DIR is “named”."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "named"))
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda _: tmp_path / "own")

    def choose():
        fresh = runpy.run_module("boostviz._jit.cache", run_name="fresh")
        folder = fresh["folder_of"]("binning", "interleave")
        assert fresh["make_safe"](folder)
        return folder

    return choose


@pytest.mark.skipif(sys.platform == "win32", reason="it sets permissions the POSIX way")
@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("fault", ["open folder", "open parent", "another owner"])
def test_no_code_is_loaded_from_where_others_can_write(chosen_folder, tmp_path, monkeypatch, fault):
    named = tmp_path / "named"
    named.mkdir()
    named.chmod(0o1777)  # like /tmp
    root = chosen_folder().parent
    assert root.parent == named and root.stat().st_mode & 0o777 == 0o700
    if fault == "another owner":
        monkeypatch.setattr(os, "geteuid", lambda: root.stat().st_uid + 1)
    else:
        (root if fault == "open folder" else named).chmod(0o777)
    assert chosen_folder().is_relative_to(tmp_path / "own")


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    if not portable.runs_here():
        pytest.skip("this processor is below the bundle's level")
    folder = tmp_path_factory.mktemp("shipped")
    launch(folder, NUMBA_CPU_NAME=portable.LEVEL, NUMBA_CPU_FEATURES="")
    return folder


@pytest.fixture
def bundle(shipped, tmp_path):
    shutil.copytree(shipped, copied(tmp_path) / "boostviz/_jit/shipped")
    return tmp_path


def test_shipped_code_needs_no_cache_of_the_users(bundle):
    assert launch(bundle / "cache", copy=bundle) == "loaded"
    assert not (bundle / "cache").exists()


def test_damaged_shipped_code_is_left_alone_and_compiled_anew(bundle):
    (file,) = bundle.rglob("*.nbc")
    file.write_bytes(b"torn")
    assert [launch(bundle / "cache", copy=bundle) for _ in range(2)] == ["compiled", "loaded"]
    assert file.read_bytes() == b"torn"


@pytest.mark.skipif(portable.LEVEL == "generic", reason="every processor has this level")
def test_a_processor_without_avx2_compiles_for_itself(bundle):
    older = """
import llvmlite.binding as llvm
features = llvm.get_host_cpu_features()
features.update({name: False for name in features if name.startswith("avx")})
llvm.get_host_cpu_features = lambda: features
"""
    assert launch(bundle / "cache", older, bundle) == "compiled"
    (index,) = (bundle / "cache").rglob("*.nbi")
    assert b"-avx2" in index.read_bytes()
