"""The manual's Python examples run, and print what their comments say."""

import re
from pathlib import Path

import pytest

from boostviz.api import run

ROOT = Path(__file__).parents[2]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
SAID = re.compile(r"^print\(.*\)  # (.*)", re.MULTILINE)


@pytest.mark.parametrize("page", ["api.md", "scikit-learn.md"])
def test_the_examples(page, tmp_path, monkeypatch, capsys):
    code = "\n".join(EXAMPLE.findall((ROOT / "docs" / page).read_text("utf-8")))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "open_window", lambda work, block: None)  # It has tests of its own.
    exec(compile(code, page, "exec"), {})
    printed = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert printed == [line.split() for line in SAID.findall(code)] != []
