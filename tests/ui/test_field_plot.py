"""The points plot with its strip: motion, labels, legend, tags and scrolling."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget
from shiboken6 import delete

from boostviz.document import catalogue
from boostviz.document.view import MISTAKES, REWEIGHT, SEARCH, VOTE, View
from boostviz.explain.frame import Frame
from boostviz.explain.labels import point_labels
from boostviz.task import Task
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.motion import MOTION
from boostviz.ui.plots import labels, stamps, tags
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.strip import VoteStrip
from boostviz.ui.plots.thumbnail_drawing import Flyer
from boostviz.ui.widgets import scaled_font


@cache
def trained(name):
    document = catalogue.built_in(name)
    return document, document.train(Task(), lambda *_: None)


def frame_of(name, round, phase=REWEIGHT, **view):
    return Frame(*trained(name), round, phase, View(**view))


class Stage(QWidget):
    def __init__(self):
        super().__init__()
        self.intents = Intents(self)
        self.plot = FieldPlot(self.intents)
        self.strip = VoteStrip(self.intents)
        self.strip.setFixedHeight(58)
        self.intents.preview_asked.connect(self.plot.set_preview)
        layout = QVBoxLayout(self)
        layout.addWidget(self.plot)
        layout.addWidget(self.strip)
        self.resize(940, 600)
        self.show()

    def go(self, *where, **view):
        frame = frame_of(*where, **view)
        self.plot.show_frame(frame)
        self.strip.show_frame(frame)

    def rest(self, *where, **view):
        self.go(*where, **view)
        self.plot.easing.stop()
        self.picture()  # The axes find their widths.
        return self.picture()

    def picture(self):
        QApplication.processEvents()
        return self.grab().toImage()

    def hold(self, progress):
        story = self.plot.easing
        if story.state() == story.State.Running:
            story.pause()
        story.setCurrentTime(round(progress * story.duration()))

    def calls(self, module, name):
        """The arguments with which a drawing function is called in one painting."""
        seen = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(module, name, lambda _painter, *arguments: seen.append(arguments))
            self.plot.back.update()
            self.grab()
        return seen

    @property
    def flying(self):
        return [each.geometry() for each in self.findChildren(Flyer) if each.isVisible()]


@pytest.fixture
def stage(app, monkeypatch):
    monkeypatch.setattr(MOTION, "enabled", True)
    monkeypatch.setattr(MOTION, "step_seconds", None)
    theme.apply("light")
    stage = Stage()
    yield stage
    delete(stage)


def test_a_step_is_told_in_order_and_ends_on_the_still_picture(stage):
    def sizes():
        return sorted(radius for _, _, radius, *_ in stage.calls(stamps, "draw_marker"))

    def outlined():
        return sum(style & 1 for *_, style, _palette in stage.calls(stamps, "draw_marker"))

    def shade():
        return stage.picture().pixel(stage.plot.mapTo(stage, QPoint(110, 45)))

    end = stage.rest("ten-plane", 2)
    new_sizes, new_shade = sizes(), shade()
    stage.rest("ten-plane", 1)
    old_sizes, old_shade = sizes(), shade()
    assert old_sizes != new_sizes and old_shade != new_shade
    stage.go("ten-plane", 2)
    stage.hold(0.1)
    assert (outlined(), sizes(), shade(), stage.flying) == (0, old_sizes, old_shade, [])
    stage.hold(0.42)
    assert (outlined(), sizes(), shade(), stage.flying) == (3, old_sizes, old_shade, [])
    stage.hold(0.765)
    assert sizes() == old_sizes and shade() == new_shade
    slot = stage.strip.boxes[-1][0].translated(stage.strip.pos())
    assert (QRectF(*stage.flying).center() - slot.center()).manhattanLength() < 4
    stage.hold(0.9)
    assert sizes() not in (old_sizes, new_sizes) and not stage.flying
    stage.hold(1)
    assert stage.picture() == end


@pytest.mark.parametrize("phase", [SEARCH, MISTAKES, VOTE, REWEIGHT])
def test_each_phase_moves_and_only_the_vote_drops(stage, phase):
    end = stage.rest("hill", 2, phase, phases=True)
    stage.rest("hill", *((2, phase - 1) if phase else (1, REWEIGHT)), phases=True)
    stage.go("hill", 2, phase, phases=True)
    stage.hold(0.4)
    assert stage.picture() != end and bool(stage.flying) == (phase == VOTE)
    stage.plot.easing.stop()
    assert stage.picture() == end


def test_a_hover_or_a_new_frame_ends_the_motion(stage):
    for interrupt in (
        lambda: stage.intents.preview(frame_of("hill", 1).learner),
        lambda: stage.go("hill", 3, selected=4),
    ):
        stage.rest("hill", 2)
        stage.go("hill", 3)
        stage.hold(0.6)
        assert stage.flying
        interrupt()
        assert not stage.flying and not stage.plot.easing.under_way


@pytest.mark.parametrize(
    ("to", "seconds", "enabled", "parts"),
    [
        (3, 1, True, 4),
        (3, 0.2, True, 0),
        (1, None, True, 0),
        (9, None, True, 0),
        (3, 0.03, True, None),
        (3, None, False, None),
    ],
)
def test_motion_shrinks_to_fit(stage, to, seconds, enabled, parts):
    stage.rest("hill", 2)
    MOTION.step_seconds = seconds
    MOTION.enabled = enabled
    stage.go("hill", to)
    story = stage.plot.easing
    assert (len(story.parts) if story.under_way else None) == parts
    assert not (parts is not None and seconds) or story.duration() < 1000 * seconds


def test_the_legend_names_what_is_there_and_the_plot_holds_still(stage):
    stage.resize(420, 500)
    stage.rest("hill", 0)
    area = stage.plot.box.height()
    assert stage.plot.accessibleDescription() == "−1, +1, area = weight"
    stage.rest("hill", 3)
    assert stage.plot.accessibleDescription().endswith("stump, stump misses, vote, vote wrong, surer")
    assert stage.plot.box.height() == area


def test_weights_beside_points_follow_the_phase():
    def weights(*where):
        return sorted({each.weight for each in point_labels(frame_of(*where, fractions=True))})

    assert weights("ten-plane", 0) == weights("ten-plane", 1, VOTE) == ["1/10"]
    assert weights("ten-plane", 1) == weights("ten-plane", 2, SEARCH) == ["1/14", "1/6"]
    assert weights("hill", 1) == []
    document = catalogue.built_in("ten-plane")
    document = document.with_settings(replace(document.settings, algorithm="gentle"))
    frame = Frame(document, document.train(Task(), lambda *_: None), 1, REWEIGHT, View(fractions=True))
    assert [float(each.weight) for each in point_labels(frame)] == pytest.approx(frame.weights, abs=5e-4)


@pytest.mark.parametrize("name", ["five-points", "ten-line", "ten-plane"])
def test_labels_keep_off_markers_and_each_other(stage, name):
    stage.resize(480, 400)
    stage.rest(name, 2, fractions=True)
    boxes = [box for box, *_ in stage.calls(labels, "draw_text")]
    markers = stage.calls(stamps, "draw_marker")
    assert len(boxes) == 2 * len(markers)
    assert not any(one.adjusted(0, 0.1, 0, -0.1).intersects(other) for one, other in combinations(boxes, 2))
    for x, y, radius, *_ in markers:
        gaps = [(max(b.left() - x, x - b.right(), 0), max(b.top() - y, y - b.bottom(), 0)) for b in boxes]
        assert np.hypot(*np.transpose(gaps)).min() >= radius


def test_tags_are_outside_the_data_and_name_a_constant_stump(stage):
    texts = []
    for round in (1, 2, 4):
        stage.rest("circle", round)
        chips = stage.calls(tags, "draw_chip")
        assert chips and not any(stage.plot.box.rect().contains(centre) for centre, *_ in chips)
        texts += [text for _, text, *_ in chips]
    assert set(texts) == {"no cut: −1 everywhere", "−1", "+1"}


def test_the_data_fills_the_plot_but_the_circle_stays_round(stage):
    stage.rest("hill", 0)
    left, right, bottom, top = stage.plot.window_range
    spans = np.ptp(frame_of("hill", 0).dataset.train.columns, axis=1)
    assert spans[0] > 0.9 * (right - left) and spans[1] > 0.85 * (top - bottom)
    stage.rest("circle", 0)
    across, up = stage.plot.pixel_size()
    assert across == pytest.approx(up)


def test_lines_grow_with_the_type(stage):
    def boundary_width():
        picture = stage.rest("ten-plane", 3)
        at = stage.plot.mapTo(
            stage, stage.plot.mapFromScene(stage.plot.box.mapViewToScene(QPointF(2.5, 3.5)))
        )
        return sum(picture.pixelColor(at + QPoint(k, 0)).lightness() < 80 for k in range(-9, 10))

    usual = boundary_width()
    stage.plot.setFont(scaled_font(stage.font(), 2))
    assert boundary_width() >= 2 * usual > 0


def test_an_export_has_no_selection_ring(stage):
    stage.plot.exporting = True
    assert stage.rest("hill", 2, selected=3) == stage.rest("hill", 2)
    stage.plot.exporting = False
    assert stage.rest("hill", 2, selected=3) != stage.rest("hill", 2)


def scroll(widget, pixels=(0, 0), angle=(0, 0)):
    at = QPointF(widget.rect().center())
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    moved = QPoint(*pixels), QPoint(*angle)
    event = QWheelEvent(at, widget.mapToGlobal(at), *moved, *keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(widget, event)


def test_the_strip_follows_the_distance_scrolled(stage):
    def place(round):
        stage.picture()
        return next(box.left() for box, each in stage.strip.boxes if each == round)

    stage.rest("hill", 30)
    start, next_one = place(27), place(28)
    scroll(stage.strip, angle=(0, 120))
    assert place(27) == pytest.approx(next_one, abs=1)
    for _ in range(10):
        scroll(stage.strip, angle=(0, -12))
    scroll(stage.strip, pixels=(7, 1), angle=(14, 2))
    assert place(27) == pytest.approx(start + 7, abs=1)


def test_the_zoom_follows_the_distance_scrolled(stage):
    def zoomed(times, **moved):
        before = np.ptp(stage.plot.window_range[:2])
        for _ in range(times):
            scroll(stage.plot.viewport(), **moved)
        return np.ptp(stage.plot.window_range[:2]) / before

    stage.rest("hill", 1)
    notch = zoomed(1, angle=(0, 120))
    assert 0.7 < notch < 0.8
    assert [zoomed(10, angle=(0, 12)), zoomed(20, pixels=(6, 0))] == pytest.approx([notch, notch], rel=1e-3)
