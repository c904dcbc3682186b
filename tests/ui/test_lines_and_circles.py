"""Lines and circles in the window, in its files and in its pictures."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from boostviz.cli.main import main
from boostviz.engine.target import winners
from boostviz.explain.plane import plane_of
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.plots.shapes import ShapeScene
from boostviz.ui.plots.surface import Surface

TEN = "Ten points in the plane"
both = pytest.mark.parametrize("learner", ["Lines", "Circles"])


def numbers_in(text):
    return re.findall(r"[\d.]+", text)


def start(user, learner, data=TEN):
    user.click(data)
    user.type("Rounds", "8")
    user.pick("Learner", learner)
    user.press("Right")


@both
@pytest.mark.parametrize(("data", "x"), [(TEN, 0), (TEN, 1), ("Iris", 0)])
def test_pixels_areas_and_the_boundary_are_the_models(user, learner, data, x):
    start(user, learner, data)
    if data == "Iris":
        assert "exactly two numeric features, and this data has 4" in user.sentence
        user.click("Train on these two")
    user.points.intents.see(x=x, y=1 - x)
    user.press("End")
    frame = user.points.session.frame
    plane = plane_of(frame)
    left, right, bottom, top = window = plane.x.extent + plane.y.extent
    scene = ShapeScene(frame, None, True, window)

    def scores(places):
        return frame.model.scores(np.array([places.real, places.imag])[[x, 1 - x]])

    across, down = np.meshgrid((np.arange(301) + 0.5) / 301, (np.arange(211) + 0.5) / 211)
    due = scene.colours(scores((left + across * (right - left) + 1j * (top - down * (top - bottom))).ravel()))
    assert (scene.pixels(301, 211).ravel() != due).mean() < 1e-3

    image = QImage(301, 211, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        scene.draw_regions(Surface(painter, 301, 211, window))
    assert (np.frombuffer(image.bits(), np.uint32) != due).mean() < 0.12  # along the outlines

    curves = scene.boundary.curves @ [1, 1j]
    middles = curves @ ([0.5, 0.5] if learner == "Lines" else np.array([1, 3, 3, 1]) / 8)
    chords = curves[:, -1] - curves[:, 0]
    aside = 1e-5j * chords / abs(chords)
    assert len(curves) > 2
    assert (winners(scores(middles + aside)) == scene.boundary.left).all()
    assert (winners(scores(middles - aside)) == scene.boundary.right).all()


@pytest.mark.parametrize("learner", ["Stumps", "Lines", "Circles"])
def test_search_names_the_misses_and_marks_the_dominated(user, learner):
    start(user, learner)
    user.click("Search")
    if learner == "Stumps":
        user.click("Table")
    table = user.detail.table
    assert not table.pager.isVisible() and not table.horizontalScrollBar().isVisible()
    misses = [set(re.findall(r"\d+", text)) for text in user.column(table, "Misses")]
    assert [Fraction(len(each), 10) for each in misses] == [
        Fraction(text) for text in user.column(table, "ε")
    ]
    verdicts = user.column(table, "")
    assert [text == "dominated" for text in verdicts] == [
        any(own > other for other in misses) for own in misses
    ]
    (chosen,) = (row for row, text in enumerate(verdicts) if "chosen" in text)
    assert numbers_in(user.sentence.split("”")[0]) == numbers_in(user.column(table, "Candidate")[chosen])
    before = user.picture()
    user.hover(table.viewport(), user.cell(table, 9))
    assert user.picture() != before
    rule = user.column(table, "Candidate")[9]
    user.click_cell(table, 9, double=True)
    assert numbers_in(user.sentence.split("”")[0]) == numbers_in(rule)


@pytest.mark.parametrize(
    ("learner", "rule", "error"),
    [
        ("Lines", "+1 on or left of the line from 2 to 5", "0.2000"),
        ("Circles", "+1 in the circle around 2 through 5", "0.4000"),
    ],
)
def test_your_turn_is_judged_undone_and_saved(launch, tmp_path, capsys, learner, rule, error):
    user = launch()
    start(user, learner)
    best = user.sentence
    user.click("Your turn")
    user.drag((2, 2))
    hint = user.points.bar.editing.hint
    assert "from 2, click a second point" in hint.text()
    user.hover(user.points.plot.viewport(), user.pixel(8, 7))
    assert hint.text().startswith(f"“{rule}” has ε = {error}.") and "best" in hint.text()
    user.drag((8, 7))
    assert f"“{rule}”" in user.sentence and user.sentence.startswith("Your")
    user.press("Ctrl+Z")
    assert user.sentence == best
    user.press("Ctrl+Shift+Z", "Ctrl+S")
    user.choose_file(tmp_path / "own")
    second = launch()
    second.open(tmp_path / "own.boostviz")
    assert second.sentence == user.sentence

    saved = str(tmp_path / "own.boostviz")
    assert main(["fit", saved, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rounds"][0]["learners"][0]["tree"]["points"] == [
        [2, 2],
        [8, 7],
    ]
    (tmp_path / "new.csv").write_text("x,y\n1,5\n10,2\n")
    assert main(["predict", saved, str(tmp_path / "new.csv")]) == 0
    assert [line.split(",")[2] for line in capsys.readouterr().out.splitlines()[1:]] == ["1", "-1"]


@both
def test_every_panel_that_is_offered_shows_them(user, learner):
    start(user, learner)
    user.press("F")
    user.points.intents.see(selected=1)
    panels = panels_for(user.points.session.frame)
    assert "features" not in panels
    told = set()
    for name in panels:
        user.press("Right")
        told.add(user.sentence)
        user.points.intents.see(detail=name)
        user.settle()
        user.window.grab()
    assert any(sentence.startswith(f"Of all candidate {learner.lower()}") for sentence in told)
