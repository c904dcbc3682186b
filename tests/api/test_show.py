"""`show` from a script and from a prompt, on a real X server."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.x_server import needs_x, x_server

ROOT = Path(__file__).parents[2]
WINDOW = "search", "--sync", "--onlyvisible", "--name", "^Data from Python", "windowfocus", "--sync"
SHOW = """
import sys, boostviz
boostviz.show([[1, "a"], [2, "b"], [3, "a"], [4, "a"]], ["no", "yes", "no", "yes"], rounds=3)
print("went on", "PySide6" in sys.modules, flush=True)
"""


def python(code, environment, folder):
    """As a script with no `__main__` guard, beside a file that must not be imported by the window."""
    (folder / "work").mkdir()
    (folder / "work" / "pyqtgraph.py").write_text("raise SystemExit('shadowed')")
    (folder / "script.py").write_text(code)
    environment = environment | {"PYTHONPATH": str(ROOT), "TMPDIR": str(folder / "work")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, folder / "script.py"], cwd=folder / "work", env=environment, **pipes
    )


@needs_x
def test_a_script_waits_for_the_window(tmp_path):
    with x_server(tmp_path) as (environment, xdotool), python(SHOW, environment, tmp_path) as script:
        xdotool(*WINDOW)
        assert script.poll() is None
        xdotool("key", "ctrl+q")
        assert script.communicate(timeout=60) == ("went on False\n", "")
    assert os.listdir(tmp_path / "work") == ["pyqtgraph.py"]


@needs_x
def test_a_prompt_goes_on_and_the_window_outlives_it_and_asks_where_to_save(tmp_path):
    with x_server(tmp_path) as (environment, xdotool):
        with python("import sys; sys.ps1 = '>>> '" + SHOW, environment, tmp_path) as prompt:
            assert prompt.communicate(timeout=60) == ("went on False\n", "")
        xdotool(*WINDOW, "key", "ctrl+s")
        assert xdotool("search", "--sync", "--onlyvisible", "--name", "^Save").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_cause_is_raised(tmp_path):
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    with python(SHOW, {name: os.environ[name] for name in os.environ.keys() - hidden}, tmp_path) as script:
        assert "InputError: There is no display" in script.communicate(timeout=60)[1]
