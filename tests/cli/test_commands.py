import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from boostviz.cli.main import main
from boostviz.datasets.recipe import Recipe
from boostviz.document import storage
from boostviz.ui.export.kinds import export_kinds
from boostviz.ui.panel import IMAGES, NUMBERS, POOL

ROOT = Path(__file__).parents[2]
TABLE = "age<limit,colour,kind\n" + "".join(
    f"{'' if i == 3 else i * 7 % 12},{['red', 'blue'][i % 3 == 0]},{['<=50K', '=big'][i % 5 < 2]}\n"
    for i in range(12)
)


@pytest.fixture
def run(capsys, qapp):
    def command(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        captured = capsys.readouterr()
        return captured.err if code else captured.out

    return command


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )


def test_json_of_the_five_points(run):
    text = run("fit", "five-points", "--json")
    report = json.loads(text)
    assert (report["rows"], report["label"], report["classes"], report["features"]) == (
        5,
        "y",
        {"-1": 2, "1": 3},
        ["x1", "x2"],
    )
    first = report["rounds"][0]
    assert (first["train_error"], first["test_error"], first["learners"][0]["threshold"]) == (0.2, None, 1.3)
    assert run("fit", "five-points", "--json") == text
    constant = json.loads(run("fit", "five-points", "--json", "--thresholds", "midpoints"))["rounds"][2][
        "learners"
    ][0]
    assert constant["threshold"] is None


def test_the_table_of_rounds(run):
    assert "3  +1 where x > 5.5  2/11  0.752039     0%" in run("fit", "ten-line")


def test_rows_count_the_source_and_there_is_a_learner_per_booster(run):
    report = json.loads(run("fit", "iris", "--holdout", 0.2, "--rounds", 3, "--json"))
    assert (report["rows"], report["test_rows"], len(report["rounds"][2]["learners"])) == (150, 30, 3)


def test_retraining_a_document_keeps_its_other_tabs(run, write):
    path = write((ROOT / "tests/fixtures/format-1.boostviz").read_bytes(), "a.boostviz")
    run("fit", path, "--rounds", 3, "--save", path)
    work = storage.load(path)
    assert (work.front.trained[0].rounds, set(work.pages), len(work.compared)) == (3, {"points", "digits"}, 2)


def test_fit_imports_no_qt_and_the_window_no_numba():
    fit = (
        "import sys; from boostviz.cli.main import main; main(['fit', 'xor']); "
        "sys.exit('PySide6' in sys.modules)"
    )
    assert python("-c", fit).returncode == 0
    assert (
        python("-c", "import sys, boostviz.ui.shell.window; sys.exit('numba' in sys.modules)").returncode == 0
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fit", "nowhere.csv"], "There is no file"),
        (["fit", "circle", "--rounds", "many"], "invalid int value"),
        (["fit", "circle", "--holdout", "2"], "below 1"),
        (["fit", "circle", "--features", "rectangles"], "need images"),
        (["fit", "blobs", "--algorithm", "real", "--multiclass", "samme"], "SAMME needs class votes"),
        (["export", "circle", "-o", "a.bmp"], "must end in one of"),
        (["export", "circle", "--what", "worksheet", "-o", "a.pdf"], "up to 20 rows"),
        (["export", "ten-line", "--variants", "2", "-o", "a.pdf"], "Variants need"),
        (["export", "exercise", "--variants", "201", "-o", "a.pdf"], "limit is 200"),
        (["fit", "exercise", "--rounds", "2"], "3 to 5 rounds"),
    ],
)
def test_bad_input_gives_one_message(run, arguments, cause):
    message = run(*arguments, code=2)
    assert cause in message.splitlines()[-1] and "Traceback" not in message


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_named():
    result = python("app.py", DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert result.returncode == 2 and "no display" in result.stderr


@pytest.mark.parametrize("options", [[], ["--algorithm", "gentle", "--depth", 3]])
def test_predict_agrees_with_the_exported_model_applied_by_hand(run, write, tmp_path, options):
    run("fit", write(TABLE), "--rounds", 7, *options, "--save", tmp_path / "a.boostviz")
    run("export", tmp_path / "a.boostviz", "-o", tmp_path / "model.json")
    new = write("colour;age<limit\nred;3\ngreen;9\nblue;\n;5\n", "new.csv")
    rows = list(csv.DictReader(io.StringIO(run("predict", tmp_path / "a.boostviz", new)), delimiter=";"))

    def value(node, row):
        if "value" in node:
            return node["value"]
        cell, threshold = row[node["feature"]], node.get("threshold")
        above = (
            cell == node["category"]
            if "category" in node
            else cell and (threshold is None or float(cell) > threshold)
        )
        return value(node[node["missing"] if not cell else "above" if above else "below"], row)

    learners = json.loads((tmp_path / "model.json").read_text("utf-8"))["boosters"][0]["learners"]
    assert len(rows) == 4
    for row in rows:
        score = sum(value(learner, row) for learner in learners)
        assert row["predicted kind"] == ("'=big" if score > 0 else "<=50K")
        assert float(row["probability"]) == pytest.approx(1 / (1 + np.exp(-2 * abs(score))), abs=1e-6)
        assert float(row["probability of =big"]) == pytest.approx(1 / (1 + np.exp(-2 * score)), abs=1e-6)
    assert "also an input" in run("predict", tmp_path / "a.boostviz", new, "-o", new, code=2)


@pytest.mark.parametrize("what", [name for name, kind in export_kinds().items() if ".png" in kind.suffixes])
def test_every_plot_exports(run, tmp_path, what):
    sources = {IMAGES: ["digits", "--preset", "classic"], POOL: ["pool-five"], NUMBERS: ["surface"]}
    source = sources.get(export_kinds()[what].needs, ["moons"])
    run("export", *source, "--what", what, "--size", "600x400", "-o", tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (600, 400) and len(picture.getcolors(10**6)) > 20


def viewer(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
def test_other_viewers_draw_the_vector_files_like_the_png(run, write, tmp_path, suffix):
    for name in ("a.png", f"a.{suffix}"):
        run("export", write(TABLE), "--round", 3, "--size", "600x400", "-o", tmp_path / name)
    file = tmp_path / f"a.{suffix}"
    if suffix == "svg":
        assert "<image" not in file.read_text("utf-8") and "age&lt;limit" in file.read_text("utf-8")
        drawn = viewer("rsvg-convert", "-w", 600, "-h", 400, file)
    else:
        assert (
            b"age<limit" in viewer("pdftotext", file, "-")
            and len(viewer("pdfimages", "-list", file).splitlines()) == 2
        )
        drawn = viewer("pdftoppm", "-png", "-scale-to-x", 600, "-scale-to-y", 400, file)
    ours, theirs = (
        np.asarray(Image.open(each).convert("RGB").reduce(4), float)
        for each in (tmp_path / "a.png", io.BytesIO(drawn))
    )
    assert np.abs(ours - theirs).mean() < 2
    assert np.abs(ours - theirs)[-6:].mean() < 0.4 * (255 - ours[-6:]).mean()  # The legend is there too.


@pytest.mark.parametrize("source", ["wave", "surface"])
def test_an_svg_of_numbers_keeps_the_captions_outside_its_panes(run, tmp_path, source):
    for name in ("a.png", "a.svg"):
        run("export", source, "--rounds", 3, "--size", "900x600", "-o", tmp_path / name)
    drawn = viewer("rsvg-convert", "-w", 900, "-h", 600, tmp_path / "a.svg")
    ours, theirs = (Image.open(each).convert("L") for each in (tmp_path / "a.png", io.BytesIO(drawn)))
    blank = np.asarray(theirs.filter(ImageFilter.MinFilter(9))) > 235
    assert np.count_nonzero(blank & (np.asarray(ours) < 130)) < 100


def test_the_animation_has_a_picture_per_round(run, tmp_path):
    run("export", "ten-plane", "--size", "450x300", "-o", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as animation:
        assert (animation.n_frames, animation.size) == (4, (450, 300))


def test_the_worksheet_keeps_its_answers_in_the_key(run, tmp_path):
    run("export", "ten-line", "--what", "worksheet", "-o", tmp_path / "a.pdf")
    exercise, key = (viewer("pdftotext", tmp_path / name, "-").decode() for name in ("a.pdf", "a-key.pdf"))
    assert "3/14" not in exercise and all(fraction in key for fraction in ("3/14", "7/66", "11/108"))


def test_variants_have_their_own_points_key_and_document(run, tmp_path):
    title = "<b>R&D</b> 1"
    run("export", "exercise", "--seed", "7", "--variants", "2", "--title", title, "-o", tmp_path / "hw.pdf")
    assert len(list(tmp_path.glob("hw*"))) == 6
    for number in (1, 2):
        page = storage.load(tmp_path / f"hw-{number}.boostviz").front
        assert page.trained is None and page.document.recipe is None
        points = page.document.dataset.train.columns
        assert points.tolist() == Recipe(6 + number).dataset().train.columns.tolist()
        for name, solved in ((f"hw-{number}.pdf", False), (f"hw-{number}-key.pdf", True)):
            text = viewer("pdftotext", "-layout", tmp_path / name, "-").decode()
            assert f"{title}, variant {number}" in " ".join(text.split()) and (" where " in text) == solved


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_install_adds_an_entry_for_the_user(tmp_path):
    assert (
        python("app.py", "install", XDG_DATA_HOME=str(tmp_path), XDG_CONFIG_HOME=str(tmp_path)).returncode
        == 0
    )
    entry = (tmp_path / "applications/boostviz.desktop").read_text("utf-8")
    assert (
        f'Exec="{sys.executable}" "{ROOT / "app.py"}" %f' in entry
        and (tmp_path / "mime/packages/boostviz.xml").exists()
    )
