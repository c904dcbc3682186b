"""What macOS does differently, played on any system."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QFileOpenEvent

from boostviz.ui.application import FinderOpens

ROOT = Path(__file__).parents[2]
MEASURE = r"""
import json, re, sys
from pathlib import Path
from PySide6.QtGui import QFontInfo
from boostviz.cli.main import main
from boostviz.ui import preferences, theme
from boostviz.ui.application import application
from boostviz.ui.shell import recovery
from tests.ui.driver import User

preferences.state_folder = recovery.state_folder = Path.cwd
app = application()
main(["export", "ten-line", "--what", "worksheet", "-o", "sheet.pdf"])
main(["export", "ten-line", "-o", "plot.pdf"])
theme.apply("light")
user = User()
user.window.set_presenting(True)
user.settle()
pdf = {name: Path(f"{name}.pdf").read_bytes().decode("latin-1") for name in ("sheet", "sheet-key", "plot")}
print(json.dumps({
    "resolution": app.primaryScreen().logicalDotsPerInchY(),
    "type": QFontInfo(app.font()).pixelSize(),
    "presented type": QFontInfo(user.points.caption.font()).pixelSize(),
    "pages": {name: re.findall(r"/MediaBox \[(.*?)\]", text) for name, text in pdf.items()},
}))
user.leave()
"""


def measured(folder, resolution):
    folder.mkdir()
    screen = {
        "name": "a",
        "width": 1440,
        "height": 900,
        "logicalDpi": resolution,
        "logicalBaseDpi": resolution,
    }
    (folder / "screens.json").write_text(json.dumps({"screens": [screen]}), "utf-8")
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(ROOT),
    }
    done = subprocess.run(
        [sys.executable, "-c", MEASURE], cwd=folder, env=environment, stdout=subprocess.PIPE, check=True
    )
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' default type is larger than the least")
def test_type_and_paper_keep_their_sizes_at_72_dots_per_inch(tmp_path):
    assert measured(tmp_path / "mac", 72) == measured(tmp_path / "usual", 96) | {"resolution": 72}


@pytest.mark.parametrize("arguments", [["bin/boostviz"], ["-P", "-c", "import runpy\n" * 50, "module", "."]])
def test_arguments_that_come_back_as_events_are_not_opened(app, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "orig_argv", ["python", *arguments, "a.csv"])
    opened = []
    finder = FinderOpens(None, opened.append)
    for name in (*arguments, "a.csv", "b.csv"):
        finder.eventFilter(app, QFileOpenEvent(str(tmp_path / name)))
    assert opened == [tmp_path / "b.csv"]
    finder.eventFilter(app, QFileOpenEvent(str(tmp_path / "a.csv")))
    assert opened == [tmp_path / "b.csv", tmp_path / "a.csv"]
