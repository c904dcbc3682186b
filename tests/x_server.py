"""A real X server, for tests of the app as a process."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

needs_x = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@contextmanager
def x_server(state):
    """Gives the environment for programs on it, and xdotool."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        display = f":{int(server.stdout.readline())}"
        environment = os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "XDG_STATE_HOME": str(state),
        }
        try:
            yield (
                environment,
                lambda *words: subprocess.run(["xdotool", *words], env=environment, check=True, timeout=60),
            )
        finally:
            server.terminate()
