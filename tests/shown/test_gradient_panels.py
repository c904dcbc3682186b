"""The tables, the written sum and the charts of gradient boosting, set against the textbook."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from boostviz.cli.main import main
from boostviz.document.catalogue import built_in
from boostviz.document.view import REWEIGHT, View
from boostviz.explain.analysis import step_function
from boostviz.explain.candidate_table import candidates_sheet
from boostviz.explain.candidates import search
from boostviz.explain.contributions import breakdown
from boostviz.explain.curves import vote_curves
from boostviz.explain.frame import Frame
from boostviz.explain.notation import LATEX, PLAIN
from boostviz.explain.plane import axis_of
from boostviz.explain.probe import probe_sheet
from boostviz.explain.quality import margin_steps
from boostviz.explain.residual_sheets import all_residuals_sheet, largest_misses_sheet, residuals_sheet
from boostviz.explain.sheets import rounds_sheet
from boostviz.explain.verdict import Specimen, verdict_on
from boostviz.explain.written_vote import vote_text
from tests.shown.gradient_cases import GRADIENT_CASES, NUMBER, ROUNDS, each_gradient, shows
from tests.shown.reading import holds, reads
from tests.shown.test_written_vote import learner_values

STUMPS = [name for name, case in GRADIENT_CASES.items() if case.settings["depth"] == 1]
NUMBERS = [name for name, case in GRADIENT_CASES.items() if case.numbers]


def columns(sheet):
    return {field.title: [field.text(row) for row in range(sheet.count)] for field in sheet.fields}


def all_show(texts, values):
    return all(shows(text, value) for text, value in zip(texts, values, strict=True))


def test_the_ten_numbers_are_the_books():
    document = built_in("ten-numbers")
    table = columns(rounds_sheet(Frame(document, document.train(), 6, REWEIGHT, View())))
    assert [cut.split()[-1] for cut in table["Cut"][:6]] == ["6.5", "3.5", "6.5", "4.5", "6.5", "2.5"]
    assert table["Below"][:6] == ["+6.2367", "−0.5133", "+0.1467", "−0.1608", "+0.0715", "−0.1506"]
    assert table["Above"][:6] == ["+8.9125", "+0.2200", "−0.2200", "+0.1072", "−0.1072", "+0.0377"]
    assert table["Squares"][:6] == ["1.9300", "0.8007", "0.4780", "0.3056", "0.2289", "0.1722"]


@each_gradient(*STUMPS)
def test_the_rounds(case):
    table = columns(rounds_sheet(case.frame(1)))
    no, yes = ("If not", "If so") if case.data.categorical else ("Below", "Above")
    for k in range(ROUNDS):
        assert all_show(
            np.where(holds(table["Cut"][k], case.X), table[yes][k], table[no][k]), case.round(k + 1).f
        )
        if case.numbers:
            assert shows(table["Train"][k], case.mean_loss(k + 1))
            assert shows(table["Squares"][k], case.w @ (case.y - case.scores[k + 1]) ** 2)
        elif len(case.classes) == 2:
            assert reads(table["Train"][k], np.average(case.y * case.scores[k + 1] < 0, weights=case.w))


@each_gradient()
def test_the_residuals(case):
    round, table = case.round(2), columns(residuals_sheet(case.frame(2)))
    leaf = "Leaf" if case.rate == 1 else f"{case.rate} · leaf"
    due = {"y": case.y, "F before": round.F, "Residual": round.r, leaf: round.f, "F after": case.scores[2]}
    if case.loss in ("absolute", "huber"):
        due["y − F"] = case.y - round.F
    assert set(table) == {"Row", *due}
    assert all(all_show(table[title], values) for title, values in due.items())
    _, *every = columns(all_residuals_sheet(case.frame(2))).values()
    assert len(every) == ROUNDS + 1
    assert all(all_show(texts, case.round(t).r) for t, texts in enumerate(every, 1))


@each_gradient(*STUMPS)
def test_every_candidate(case):
    frame, round = case.frame(2), case.round(2)
    sheet, _, used = candidates_sheet(frame, search(frame, [0]))
    table = columns(sheet)
    merits = table["Gain" if case.newton else "Sum of squares"]
    for text, merit in zip(table["Candidate"], merits, strict=True):
        above = np.ones(len(case.X), bool) if text == "no cut" else holds(text, case.X)
        assert shows(merit, case.merit(round, [above, ~above])), text
    assert shows(merits[used], case.merit(round, round.leaves))
    assert {row for row, word in enumerate(table[""]) if word} == {used} and table[""][used] == "best, chosen"


@each_gradient("squared", "tiny", "huge")
def test_the_search_chart(case, paint):
    round, seen = case.round(2), paint("search", case.frame(2))
    (curve,), (ring,) = seen.all("curve"), seen.all("ring")
    column = case.X[:, int(seen.titles["bottom"][-1])]
    assert_allclose(curve.y, [case.merit(round, [column > x, column <= x]) for x in curve.x], 1e-7)
    assert_allclose(ring.y, case.merit(round, round.leaves))
    assert seen.titles["left"] == ("Gain" if case.newton else "Sum of squares")
    assert seen.in_sight(curve.x, curve.y) and np.ptp(seen.surface.y(curve.y)) > 0.7 * seen.surface.height


@each_gradient("squared", "tiny", "huge")
def test_the_errors_are_mean_squares(case, paint):
    seen = paint("errors", case.frame(2))
    (curve,) = seen.named("training MSE")
    assert_allclose([curve.x, curve.y], [range(ROUNDS + 1), [case.mean_loss(t) for t in range(ROUNDS + 1)]])
    assert shows(seen.entry("training MSE").split()[-1], case.mean_loss(2))
    assert seen.titles["left"] == "mean squared error" and not any("%" in each.text for each in seen.texts)
    assert seen.surface.y(curve.y.max()) < 0.2 * seen.surface.height


@each_gradient("weighted")
def test_predicted_against_true(case, paint):
    seen = paint("predicted", case.frame(2))
    (dots,) = seen.all("dots")
    assert_allclose([dots.x, dots.y], [case.y, case.scores[2]])
    assert seen.titles == {"bottom": "true price", "left": "predicted"} and seen.in_sight(dots.x, dots.y)
    assert reads(seen.entry("training R²").split()[-1], 1 - case.mean_loss(2) / case.mean_loss(0))


@each_gradient("huber")
def test_the_largest_misses(case):
    sheet, rows = largest_misses_sheet(case.frame(2))
    misses, table = case.y - case.scores[2], columns(sheet)
    assert rows.tolist() == np.argsort(-abs(misses)).tolist() and table["Row"][0] == "5"
    assert all_show(table["y − F"], misses[rows]) and all_show(table["Predicted"], case.scores[2, rows])


def shapley(case, row):
    """By the definition. An unknown answer follows the training rows at that fork."""

    def expected(round, rows, known):
        inside = [leaf for leaf in round.leaves if rows[leaf].all()]
        if len(inside) == 1:
            return round.f[rows][0]
        f, above = fork_of(round, rows)
        sides = rows & above, rows & ~above
        if f in known:
            return expected(round, sides[0 if above[row] else 1], known)
        return sum(case.w[side].sum() * expected(round, side, known) for side in sides) / case.w[rows].sum()

    def fork_of(round, rows):
        cuts = [
            (f, column > (low + high) / 2)
            for f, column in enumerate(case.X.T)
            for low, high in itertools.pairwise(np.unique(column[rows]))
        ]
        return min(cuts, key=lambda cut: case.squares(round, [rows & cut[1], rows & ~cut[1]]))

    def worth(known):
        return sum(expected(round, np.ones(len(case.X), bool), known) for round in rounds)

    rounds = [case.round(t) for t in (1, 2)]
    orders = list(itertools.permutations(range(3)))
    return [
        sum(worth(order[: order.index(f) + 1]) - worth(order[: order.index(f)]) for order in orders)
        / math.factorial(3)
        for f in range(3)
    ]


@each_gradient("weighted", "trees", "from zero, rate")
def test_contributions_are_the_shapley_values(case, paint):
    heading, *texts = (each.text for each in paint("contributions", case.frame(2, selected=7)).texts)
    assert heading.startswith(f"Row 8 has {case.frame(1).dataset.label} = ")
    shown = dict(zip(texts[::2], texts[1::2], strict=True))
    assert shows(shown.pop("mean prediction"), np.average(case.scores[2], weights=case.w))
    assert shows(shown.pop("prediction"), case.scores[2, 7])
    due = {
        f"x{f} = {case.X[7, f]:g}": value for f, value in enumerate(shapley(case, 7)) if abs(value) > 1e-12
    }
    assert shown.keys() == due.keys() and all(shows(shown[name], due[name]) for name in due)


@each_gradient(*NUMBERS)
def test_contributions_sum_to_the_prediction_anywhere(case):
    for place in ((9.0, 2.0, -9.0), (np.nan, 0.0, 0.5)):
        found = breakdown(case.frame(ROUNDS, probe=place))
        for most in (1, 9):
            assert found.mean + sum(part.value for part in found.leading(most)) == pytest.approx(
                found.prediction
            )


@each_gradient("tiny")
def test_step_functions_are_in_the_labels_unit(case, paint):
    frame, total = case.frame(ROUNDS), 0
    for f, column in enumerate(case.X.T):
        cells, heights = step_function(frame, axis_of(frame.dataset, f), case.X[0])
        total += heights[np.searchsorted(cells.edges, column) - 1]
    assert_allclose(total, case.scores[ROUNDS] - case.scores[ROUNDS].mean())
    seen = paint("steps", frame)
    assert seen.titles["left"] == "price"
    assert np.ptp(seen.surface.y(seen.all("curve")[0].y)) > 0.4 * seen.surface.height


@each_gradient("huge", "logistic", "exponential")
def test_a_probe_starts_from_f0(case):
    sheet, verdict = probe_sheet(case.frame(ROUNDS), case.X[3])
    table, running = columns(sheet), case.scores[:, 3]
    assert table["Round"] == ["0", "1", "2", "3"] and all_show(table["Adds"][1:], np.diff(running))
    assert all_show(table["Prediction" if case.numbers else "Score"], running)
    if not case.numbers:
        odds = abs(running[-1]) * (2 if case.loss == "exponential" else 1)
        assert verdict.startswith(case.classes[int(running[-1] > 0)])
        assert reads(verdict.split()[-1], 1 / (1 + np.exp(-odds)))


@each_gradient("logistic", "exponential")
def test_weights_and_margins_of_classes_count_f0(case):
    for t in (0, 2):
        pulls = case.w * abs(case.round(t + 1).r)
        assert_allclose(case.frame(t).weights_after, pulls / pulls.sum())
        assert case.run.history(3)[0][t] == pytest.approx(pulls[3] / pulls.mean())
    round = case.round(2)
    error, largest = vote_curves(case.frame(2))
    pulls = case.w * abs(round.r)
    assert error.at(2) == pytest.approx(pulls[round.r * round.f < 0].sum() / pulls.sum())
    assert largest.at(2) == pytest.approx(abs(round.f).max())
    reach = abs(case.scores[0, 0]) + sum(abs(case.round(t).f).max() for t in (1, 2))
    assert margin_steps(case.frame(2)).smallest == pytest.approx((case.y * case.scores[2]).min() / reach)


@each_gradient("newton, exponential, rest")
def test_an_images_scores_count_f0(case):
    verdict = verdict_on(case.frame(2), Specimen(case.X[3], None))
    due = [replace(case, booster=k).scores[2, 3] for k in range(3)]
    assert_allclose([each.score for each in verdict.scores], due)


@each_gradient()
def test_the_written_sum(case):
    text = vote_text(case.frame(ROUNDS), PLAIN)
    sides = {left: right.strip() for left, right in re.findall(r"^(\S+) =(.*(?:\n .*)*)", text, re.M)}
    if case.numbers:
        terms = sides["F(x)"]
    else:
        terms = (
            sides["F[eel](x)"] if len(case.classes) > 2 else re.fullmatch(r"sign\((.+)\)", sides["H(x)"])[1]
        )
    first, *learners = terms.split(" + ")
    assert first.startswith("F₀") and shows(sides[first], case.scores[0, 0]) and len(learners) == ROUNDS
    for t, name in enumerate(learners, 1):
        assert all_show(learner_values(sides[name], case.X), case.round(t).f)


def test_the_sum_in_latex():
    case = GRADIENT_CASES["huge"]
    latex, plain = (vote_text(case.frame(2), notation) for notation in (LATEX, PLAIN))
    assert (
        "$F(x) = F_{0} + f_{1}(x) + f_{2}(x)$" in latex and latex.replace("“", "").replace("”", "").isascii()
    )
    for number in re.findall(NUMBER, plain):
        assert number.replace("−", "-").replace(",", "{,}") in latex
    case = replace(case, data=replace(case.data, labels=case.data.labels * 1e10))
    assert r" \cdot 10^{16}$" in vote_text(case.frame(1), LATEX)


@pytest.mark.parametrize(
    ("data", "what", "reason"),
    [
        ("wave", "roc", "classes, not numbers"),
        ("wave", "weights", "fits residuals"),
        ("moons", "predicted", "numbers"),
    ],
)
def test_an_export_that_does_not_apply_says_why(data, what, reason, tmp_path, capsys):
    assert (
        main(
            [
                "export",
                data,
                "--what",
                what,
                "-o",
                str(tmp_path / ("t.csv" if what == "weights" else "t.png")),
            ]
        )
        != 0
    )
    assert reason in capsys.readouterr().err and not list(tmp_path.iterdir())
