"""Standard streams that are full or closed."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from boostviz.cli.main import main

needs_dev_full = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
APP = Path(__file__).parents[2] / "app.py"
COMMANDS = ["fit five-points", "predict a.boostviz table.csv", "--help", "--version"]


@pytest.fixture
def shell(tmp_path, write):
    main(["fit", str(write("x,kind\n1,a\n2,b\n")), "--save", str(tmp_path / "a.boostviz")])

    def run(command, stdout=subprocess.PIPE):
        line = f'"{sys.executable}" "{APP}" {command}'
        return subprocess.run(
            line, shell=True, cwd=tmp_path, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8"
        )

    return run


def complaints(result):
    return [line for line in result.stderr.splitlines() if not line.startswith("Trained in")]


@pytest.mark.parametrize("command", COMMANDS)
@needs_dev_full
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_results_that_cannot_be_written_give_one_message(shell, command, redirection):
    result = shell(f"{command} {redirection}")
    (message,) = complaints(result)
    assert message.startswith("boostviz: Cannot write to standard output")
    assert result.returncode == 2


@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_pipe_gives_silence(shell, command):
    reader, writer = os.pipe()
    os.close(reader)
    result = shell(command, writer)
    os.close(writer)
    assert (result.returncode, complaints(result)) == (1, [])


@needs_dev_full
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_lost_notes_change_neither_results_nor_status(shell, redirection):
    result = shell(f"fit five-points --json {redirection}")
    assert (result.returncode, json.loads(result.stdout)["rows"]) == (0, 5)
    result = shell(f"fit nowhere.csv {redirection}")
    assert (result.returncode, result.stdout) == (2, "")
