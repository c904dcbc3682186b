import subprocess
import sys
from pathlib import Path

import pytest

from boostviz.document.atomic import replacing, write_bytes

STALLED_SAVE = """
import pathlib, sys, time
from boostviz.document.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])):
    print(flush=True)
    time.sleep(60)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="there a draft must also be a minute old")
def test_the_next_save_clears_the_draft_of_a_killed_one(tmp_path, write):
    write("not ours", "film.part")
    command = [sys.executable, "-c", STALLED_SAVE, tmp_path / "a"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as saver:
        saver.stdout.readline()
        write_bytes(tmp_path / "b", b"while it lives")
        drafts = list(tmp_path.glob(".*.part"))
        saver.kill()
    assert len(drafts) == 1
    write_bytes(tmp_path / "b", b"after it died")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b", "film.part"]


def test_two_saves_in_one_process_leave_each_other_alone(tmp_path):
    with replacing(tmp_path / "a") as file:
        file.write(b"slow")
        write_bytes(tmp_path / "b", b"quick")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"slow", "b": b"quick"}
