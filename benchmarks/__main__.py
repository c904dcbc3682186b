"""python -m benchmarks [training] [gradients] [growth] [images] [folds] [python] [reading] [window]"""

import os
import shutil
import subprocess
import sys
import tempfile

PARTS = ("training", "gradients", "growth", "images", "folds", "python", "reading", "window")

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        raise SystemExit(f"Choose from {', '.join(PARTS)}.")
    command = [sys.executable, "-m", f"benchmarks.{part}"]
    if part == "window" and shutil.which("xvfb-run"):
        command = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24", *command]
    print(f"\n## {part.title()}\n", flush=True)
    # A process each, so that no part inherits another's memory, threads or preferences.
    with tempfile.TemporaryDirectory() as state:
        as_users_have_it = {"XDG_STATE_HOME": state, "PYTHONDONTWRITEBYTECODE": ""}
        subprocess.run(command, check=True, env=os.environ | as_users_have_it)
