import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from boostviz.document import storage


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
def test_the_real_app_opens_steps_saves_and_quits(tmp_path):
    root, document = Path(__file__).parents[2], tmp_path / "work.boostviz"
    subprocess.run([sys.executable, "app.py", "fit", "ten-plane", "--save", document], cwd=root, check=True)
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"], stdout=subprocess.PIPE
    ) as server:
        environment = os.environ | {
            "DISPLAY": f":{int(server.stdout.readline())}",
            "QT_QPA_PLATFORM": "xcb",
            "XDG_STATE_HOME": str(tmp_path),
        }
        app = subprocess.Popen(
            [sys.executable, "app.py", document], cwd=root, env=environment, stderr=subprocess.PIPE
        )

        def xdotool(*words):
            subprocess.run(["xdotool", *words], env=environment, check=True, timeout=60)

        try:
            xdotool("search", "--sync", "--onlyvisible", "--name", "^work.boostviz", "windowfocus", "--sync")
            for _ in range(100):
                xdotool("key", "Home", "Right", "ctrl+s")
                time.sleep(0.3)
                if storage.load(document).front.round == 1:
                    break
            xdotool("key", "ctrl+q")
            assert b"Traceback" not in app.communicate(timeout=60)[1]
            assert (app.returncode, storage.load(document).front.round) == (0, 1)
        finally:
            app.kill()
            server.terminate()
