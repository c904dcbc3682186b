"""What a command writes, and what it must leave alone."""

import csv
import json

import numpy as np
import pytest
from PIL import Image

from boostviz.cli.main import main

TABLE = "x,kind\n1,a\n2,b\n3,a\n4,b\n"
PIXELS = "".join(",".join(str((7 * r + c * c) % 10 / 10) for c in range(64)) + "\n" for r in range(8))
LABELS = "a\nb\n" * 4


@pytest.fixture(autouse=True)
def inputs(qapp, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("table.csv", "test.csv"):
        write(TABLE, name)
    for name in ("img.csv", "more.csv"):
        write(PIXELS, name)
    for name in ("lab.csv", "img_labels.csv", "more_labels.csv", "lab.boostviz"):
        write(LABELS, name)
    for k in range(4):
        folder = tmp_path / "pictures" / "ab"[k % 2]
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.full((3, 3), 60 * k, np.uint8)).save(folder / f"{k}.png")


def run(command):
    return main(command.split())


@pytest.mark.parametrize(
    "command",
    [
        "export table.csv -o table.csv",
        "export table.csv --test test.csv -o test.csv",
        "export img.csv --labels lab.csv -o lab.csv",
        "export img.csv --preset pixels -o img_labels.csv",
        "export img.csv --preset pixels --test more.csv -o more_labels.csv",
        "export img.csv --preset pixels --test more.csv --test-labels lab.csv -o lab.csv",
        "export pictures -o pictures/a/0.png",
        "fit img.csv --labels lab.boostviz --save lab.boostviz",
        "predict model.boostviz pictures -o pictures/b/1.png",
        "predict model.boostviz img.csv -o model.boostviz",
    ],
)
def test_no_output_replaces_a_file_that_was_read(command, tmp_path, capsys):
    assert run("fit pictures --save model.boostviz") == 0
    target = tmp_path / command.split()[-1]
    before = target.read_bytes()
    assert run(command) == 2
    assert "also an input" in capsys.readouterr().err
    assert target.read_bytes() == before


def test_a_link_to_an_input_is_that_input(tmp_path):
    (tmp_path / "link.boostviz").hardlink_to(tmp_path / "table.csv")
    assert run("fit table.csv --save link.boostviz") == 2


def test_an_earlier_output_beside_the_pictures_may_be_replaced():
    for _ in range(2):
        assert run("export pictures -o pictures/model.json") == 0


def learners(tmp_path, options):
    assert run(f"export moons --what model {options} -o model.json") == 0
    return json.loads((tmp_path / "model.json").read_text("utf-8"))["boosters"][0]["learners"]


def test_the_model_ends_at_the_round_asked_for(tmp_path):
    whole = learners(tmp_path, "")
    assert len(whole) == 50
    assert learners(tmp_path, "--round 3") == whole[:3]
    assert learners(tmp_path, "--round 0") == []


def test_so_do_the_table_of_rounds_and_the_animation(tmp_path):
    assert run("export moons --round 3 -o rounds.csv") == 0
    rows = csv.DictReader((tmp_path / "rounds.csv").read_text("utf-8-sig").splitlines())
    assert [row["Round"] for row in rows] == ["1", "2", "3"]
    assert run("export moons --round 3 --size 300x200 -o run.gif") == 0
    with Image.open(tmp_path / "run.gif") as animation:
        assert animation.n_frames == 4


def test_several_rounds_need_a_sheet(capsys):
    assert run("export moons --round 2 3 -o model.json") == 2
    assert "one round" in capsys.readouterr().err
