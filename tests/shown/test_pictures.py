"""Pictures without curves are read by where their texts, boxes and markers stand."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from boostviz.document.view import MISTAKES, REWEIGHT, SEARCH, VOTE
from boostviz.ui import theme
from boostviz.ui.plots.surface import Surface
from tests.shown.cases import CLASSES, Case, each_of, noisy
from tests.shown.reading import Rounded, is_cut, names_leaf, reads
from tests.shown.textbook import Fork, Leaf

IMAGES = {
    name: Case(replace(noisy(60, classes, seed=6, features=4), image_shape=(2, 2)), settings, **view)
    for name, classes, settings, view in (
        ("two", 2, {}, {"half": False}),
        ("rest", 3, {"algorithm": "gentle"}, {"booster": 2}),
        ("samme", 3, {"multiclass": "samme"}, {"booster": 1}),
    )
}


def beside(patch, others):
    """Those on its line, from left to right."""
    level = [each for each in others if abs(each.box.center().y() - patch.box.center().y()) < 1]
    return sorted((each for each in level if each is not patch), key=lambda each: each.box.center().x())


@pytest.mark.parametrize("test", [False, True])
@each_of("decimals", "rest")
def test_the_confusion_matrix(case, test, paint):
    X, labels = (case.data.test_X, case.data.test_labels) if test else (case.data.X, case.data.labels)
    predicted = case.book.predict(X, 2)
    seen = paint("confusion", case.frame(2, judge_test=test))
    assert (
        seen.texts[0].text == f"{'Test' if test else 'Training'} set. Rows: true class. Columns: predicted."
    )
    cells = [each for each in seen.texts if each.text.isdigit()]
    names = [each for each in seen.texts if each.text in CLASSES]
    assert len(cells) == case.book.classes**2
    for cell in cells:
        (true,) = beside(cell, names)
        (said,) = (each for each in names if abs(each.box.center().x() - cell.box.center().x()) < 1)
        due = (labels == CLASSES.index(true.text)) & (predicted == CLASSES.index(said.text))
        assert int(cell.text) == due.sum()


@each_of("decimals", "categories and gaps", "logit, rest", "samme", "trees")
def test_importance_bars(case, paint):
    shares = case.book.importance(4)
    seen = paint("importance", case.frame(4))
    names = [each for each in seen.texts if each.text in case.data.features]
    order = [case.data.features.index(each.text) for each in sorted(names, key=lambda each: each.box.top())]
    assert order == np.argsort(-shares.round(10), kind="stable").tolist()
    lengths = []
    for name in names:
        (number,), (bar,) = beside(name, seen.texts), beside(name, seen.boxes)
        assert reads(number.text, shares[case.data.features.index(name.text)])
        lengths.append(bar.box.width())
    assert_allclose(np.array(lengths) / sum(lengths), shares[order], atol=1e-9)


@each_of("decimals", "own, decimals", "rest", "samme", "real")
def test_the_votes_in_the_strip(case, paint):
    seen = paint("stumps", case.frame(4))
    if case.book.discrete:
        assert seen.texts[0].text == "F ="
        terms = [each.text for each in seen.texts if re.fullmatch(r"[+−]?|\d+\.\d+", each.text)]
        alphas = np.array([round.alpha for _, round in case.rounds[:4]])
        for sign, size, alpha in zip(terms[::2], terms[1::2], alphas, strict=True):
            assert reads(size, case.scale * abs(alpha)) and (sign == "−") == (alpha < 0)
        bars = np.array([each.box.width() for each in seen.boxes if each.colour == theme.LIGHT.accent])
        assert_allclose(bars / bars.max(), np.abs(alphas) / np.abs(alphas).max())
    else:
        assert [each.text for each in seen.texts if each.text.isdigit()] == ["1", "2", "3", "4"]


@each_of("decimals", "categories and gaps", "rest", "trees", "samme, rate, trees", "real, rate, trees")
def test_the_tree_diagram(case, paint):
    tree = case.book.round(2, case.booster).tree
    seen = paint("tree", case.frame(2))
    legend, *chips = seen.texts
    assert legend.text == "Up, solid: yes. Down, dotted: no."

    def near(one, other):
        return (one - other).manhattanLength() < 1

    def check(node, at):
        (chip,) = (each for each in chips if near(each.box.center(), at))
        ends = {style: end for start, end, style in seen.paths if near(start, at)}
        if isinstance(node, Leaf):
            assert not ends and names_leaf(case, chip.text, node.says)
            return
        yes, no = ends[Qt.PenStyle.SolidLine], ends[Qt.PenStyle.DotLine]
        assert is_cut(case, chip.text, node.cut) and yes.y() < at.y() < no.y()
        check(node.above, yes)
        check(node.below, no)

    check(tree, min((each.box.center() for each in chips), key=QPointF.x))


def markers_at(seen, X):
    places = [seen.surface.point(*row[:2]) for row in X]
    return [min(seen.markers, key=lambda each: (each.at - at).manhattanLength()) for at in places], places


@pytest.mark.parametrize("phase", [SEARCH, MISTAKES, VOTE, REWEIGHT])
@each_of("decimals", "logit", "rest", "samme")
def test_the_points_areas_and_marks(case, phase, paint):
    data, round = case.data, case.book.round(2, case.booster)
    seen = paint("plot", case.frame(2, phase, phases=True, test=True, plane=True))
    assert seen.titles == {"bottom": "x0", "left": "x1"}
    every = np.vstack([data.X, data.test_X])
    labels = np.append(data.labels, data.test_labels)
    test = np.arange(len(every)) >= len(data.X)
    alone = (every[:, None, :2] == every[:, :2]).all(axis=2).sum(axis=1) == 1
    markers, places = markers_at(seen, every[alone])
    assert all((each.at - at).manhattanLength() < 0.01 for each, at in zip(markers, places, strict=True))

    def marked(name):
        """The legend names a mark just when it is in the plot."""
        style = seen.keys[name].style if name in seen.keys else 0
        assert not style or any(each.style & style for each in seen.markers if each is not seen.keys[name])
        return [bool(each.style & style) for each in markers]

    assert [each.kind for each in markers] == [seen.keys[CLASSES[k]].kind for k in labels[alone]]
    assert marked("test point") == test[alone].tolist()
    missed = np.append(round.missed, np.zeros(test.sum(), bool)) & (phase in (MISTAKES, REWEIGHT))
    assert marked("stump misses") == missed[alone].tolist()
    wrong = (case.book.predict(every, 2) != labels) & (phase == VOTE)
    assert marked("vote wrong") == wrong[alone].tolist()

    weights = (round.after if phase == REWEIGHT else round.before)[alone[~test]]
    areas = np.array([each.radius**2 for each in markers[: len(weights)]])
    assert_allclose(areas / areas.sum(), weights / weights.sum(), rtol=1e-5)


@each_of("decimals", "rest", "gentle")
def test_the_regions_and_the_names_beside_the_cut(case, paint):
    t, round = next((t, each) for t, each in case.rounds[1:] if each.tree.cut.feature < 2)
    row = 5
    seen = paint("plot", case.frame(t, selected=row, plane=True))
    X = np.tile(case.data.X[row], (150, 1))
    X[:, :2] = np.random.RandomState(0).uniform(0.05, 0.95, (len(X), 2))
    hues = [QColor(theme.LIGHT.colour(k)).hueF() for k in range(case.book.classes)]
    drawn = []
    for at in (seen.surface.point(*each[:2]) for each in X):
        hue = QColor([each for each in seen.boxes if each.box.contains(at)][-1].colour).hueF()
        drawn.append(np.abs(np.array(hues) - hue).argmin())
    # A cell reaches a pixel under its neighbour.
    assert np.mean(drawn == case.book.predict(X, t)) > 0.97

    def along(at):
        return -at.y() if round.tree.cut.feature else at.x()

    cut = seen.surface.point(*[round.tree.cut.threshold] * 2)
    low, high = sorted(seen.chips, key=lambda each: along(each.box.center()))
    assert along(low.box.center()) < along(cut) < along(high.box.center())
    assert names_leaf(case, low.text, round.tree.below.says) and names_leaf(
        case, high.text, round.tree.above.says
    )


@each_of("decimals", "samme")
def test_the_captions_of_a_sheet_of_rounds(case, paint):
    start, *captions = (
        each.text for each in paint("sheet", case.frame(1)).texts if each.text.startswith("Round")
    )
    assert start == "Round 0: equal weights"
    errors = case.book.errors(case.data.X, case.data.labels)
    for t, (caption, error) in enumerate(zip(captions, errors, strict=True), 1):
        assert reads(caption.removeprefix(f"Round {t}: error "), error)


@each_of("one feature")
def test_the_score_over_a_single_feature(case, paint):
    case = replace(case, half=False)
    seen = paint("plot", case.frame(3))
    (curve,) = seen.named("score")
    places = np.linspace(0.01, 8.99, 50)
    drawn = curve.y[np.searchsorted(curve.x, places) - 1]
    assert_allclose(drawn, 2 * case.book.score(places[:, None], 3))
    assert seen.titles == {"bottom": "x0", "left": "score F(x)"}


@each_of(among=IMAGES)
def test_the_histogram_of_the_chosen_pixel(case, paint):
    t, round = next((t, each) for t, each in case.rounds[1:] if isinstance(each.tree, Fork))
    cut, own = round.tree.cut, case.data.labels == case.focus
    values = case.data.X[:, cut.feature]
    seen = paint("histogram", case.frame(t))
    for name, rows in ((CLASSES[case.focus], own), ("the rest", ~own)):
        (bars,) = seen.named(name, "bars")
        # A value on an edge may go to either side.
        low, high = (
            [round.before[rows & (values <= edge + slack)].sum() for edge in bars.x[1:]]
            for slack in (-1e-9, 1e-9)
        )
        assert np.all((np.array(low) - 1e-9 <= bars.y.cumsum()) & (bars.y.cumsum() <= np.array(high) + 1e-9))
        assert bars.y.sum() == pytest.approx(round.before[rows].sum()) and seen.in_sight(bars.x, bars.y)
    assert_allclose([mark.x for mark in seen.all("upright")], [cut.threshold])
    assert seen.titles == {"bottom": f"x{cut.feature}", "left": "weight"}


@pytest.mark.parametrize("right", [False, True])
@each_of(among=IMAGES)
def test_an_images_scores(case, right, paint):
    book, labels = case.book, case.data.test_labels
    predicted = book.predict(case.data.test_X, 4)
    row = int(np.flatnonzero((predicted == labels) == right)[0])
    scores = case.scale * book.scores(case.data.test_X, 4)[:, row]
    seen = paint("image", case.frame(4, selected=row, test=True))
    truth = "" if right else f", but is {CLASSES[labels[row]]}"
    assert seen.entry("Read as") == f"Read as {CLASSES[predicted[row]]}{truth}"
    names = [each for each in seen.texts if each.text in CLASSES]
    shown = [CLASSES.index(each.text) for each in names]
    assert shown == ([1] if book.classes == 2 else [0, 1, 2])
    bars = []
    for k, name in zip(shown, names, strict=True):
        number, *answer = beside(name, seen.texts)[-1].text.split()
        assert reads(number, Rounded(scores[k]))
        assert answer == ([] if book.samme else ["yes" if scores[k] > 0 else "no"])
        bars.append(min(beside(name, seen.boxes), key=lambda each: each.box.height()).box)
    lengths = np.array([bar.width() for bar in bars])
    assert_allclose(lengths / lengths.max(), np.abs(scores[shown]) / np.abs(scores[shown]).max(), atol=1e-9)
    zeros = [bar.left() if scores[k] > 0 else bar.right() for k, bar in zip(shown, bars, strict=True)]
    assert np.ptp(zeros) < 0.01


def test_a_surface_puts_x_across_and_y_up(qapp):
    """The tests above listen to what a surface is given. This one looks at what it makes of it."""
    image = QImage(100, 100, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        surface = Surface(painter, 100, 100, (0, 10, 0, 1))
        surface.curve(np.array([1, 3]), np.array([0.9, 0.9]), "red", 4)
        surface.dot(8, 0.7, "blue")
        surface.bars(np.array([4, 5, 6]), np.array([0.2, 0.5]), QColor("lime"))
    due = {(20, 10): "red", (80, 30): "blue", (45, 85): "lime", (45, 75): "white", (55, 55): "lime"}
    assert {at: image.pixelColor(*at) for at in due} == {at: QColor(name) for at, name in due.items()}
