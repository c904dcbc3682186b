import subprocess
import sys
import time
from pathlib import Path

from boostviz.document import storage
from tests.x_server import needs_x, x_server


@needs_x
def test_the_real_app_opens_steps_saves_and_quits(tmp_path):
    root, document = Path(__file__).parents[2], tmp_path / "work.boostviz"
    subprocess.run([sys.executable, "app.py", "fit", "ten-plane", "--save", document], cwd=root, check=True)
    with x_server(tmp_path) as (environment, xdotool):
        app = subprocess.Popen(
            [sys.executable, "app.py", document], cwd=root, env=environment, stderr=subprocess.PIPE
        )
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
