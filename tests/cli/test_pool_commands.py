import csv
import json
from dataclasses import replace
from fractions import Fraction

import pytest

from boostviz.cli.main import main
from boostviz.document import catalogue, storage
from boostviz.document.view import REWEIGHT, View
from boostviz.document.work import Page, Work
from boostviz.explain.frame import Frame
from boostviz.ui.export.kinds import export_kinds
from tests.pools import FIVE, FIVE_WEIGHTS, SOLVED


@pytest.fixture
def run(capsys, qapp):
    def command(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        captured = capsys.readouterr()
        return captured.err if code else captured.out

    return command


@pytest.mark.parametrize("solved", SOLVED, ids=lambda each: f"{each.built_in}-{each.pick}")
def test_the_courses_rounds_come_from_a_file_a_built_in_and_a_saved_document(run, write, tmp_path, solved):
    saved = tmp_path / "pool.boostviz"
    options = "--pick", solved.pick, "--stop-at-zero"
    for source in ([write(solved.text), *options, "--save", saved], [solved.built_in, *options], [saved]):
        report = json.loads(run("fit", *source, "--json"))
        learners = [round["learners"][0] for round in report["rounds"]]
        assert [each["name"] for each in learners] == solved.names
        assert [each["error"] for each in learners] == pytest.approx(solved.decimal_errors)
        assert [each["alpha"] for each in learners] == pytest.approx(solved.alphas, abs=1e-6)
        assert report["stopped"] == solved.stopped
        assert not {"label", "classes", "features", "importance"} & set(report)


def test_every_export_is_written_or_refused(run, tmp_path):
    document = catalogue.built_in("pool-five")
    frame = Frame(document, document.train(), 3, REWEIGHT, View())
    kinds = {name: kind for name, kind in export_kinds().items() if kind.needs.met_by(frame)}
    assert not {"confusion", "roc", "importance", "steps", "model", "tree", "class-errors"} & set(kinds)
    for name in (kinds.keys() - {"animation"}) | {"plot"}:
        target = tmp_path / f"{name}{export_kinds()[name].suffixes[0]}"
        run("export", "pool-five", "--pick", "furthest", "--what", name, "-o", target)
    assert (tmp_path / "plot.png").read_bytes() == (tmp_path / "grid.png").read_bytes()
    assert "− 0.8047 h₃(x))" in (tmp_path / "formula.txt").read_text("utf-8")
    with (tmp_path / "weights.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert "Label" not in rows[0]
    assert [float(row["w after"]) for row in rows] == pytest.approx(
        [float(Fraction(w)) for w in FIVE_WEIGHTS]
    )
    assert "no features or classes" in run(
        "export", "pool-five", "--what", "roc", "-o", tmp_path / "r.png", code=2
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pool-five", "--holdout", "0.3"], "no test rows"),
        (["pool-five", "--algorithm", "real"], "does not apply to a pool"),
        (["pool-five", "--learner", "stump"], "only learners"),
        (["moons", "--learner", "pool"], "no pool of classifiers"),
    ],
)
def test_options_that_do_not_apply_are_refused(run, arguments, message):
    assert message in run("fit", *arguments, code=2)


def test_a_pool_labels_no_other_rows(run, write, tmp_path):
    run("fit", "pool-five", "--save", tmp_path / "pool.boostviz")
    assert "only its own points" in run("predict", tmp_path / "pool.boostviz", write(FIVE), code=2)


def test_a_saved_pool_with_values_for_marks_is_refused(run, tmp_path):
    document = catalogue.built_in("pool-five")
    rows = replace(document.dataset.train, columns=3 * document.dataset.train.columns)
    page = Page(replace(document, dataset=replace(document.dataset, train=rows)))
    storage.save(tmp_path / "pool.boostviz", Work.of(page))
    assert "classifiers and points do not fit" in run("fit", tmp_path / "pool.boostviz", code=2)
