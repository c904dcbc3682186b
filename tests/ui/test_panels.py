"""A panel from outside the package reaches the window, lessons and exports by one line in the registry."""

import threading
from dataclasses import fields
from typing import get_type_hints

import pytest
from PIL import Image
from PySide6.QtGui import QColor

from boostviz.cli.main import main
from boostviz.document.lessons import Script
from boostviz.document.view import View
from boostviz.ui.export.kinds import export_kinds
from boostviz.ui.intents import ViewChanges
from boostviz.ui.panel import Need, PanelType, PictureExport
from boostviz.ui.panels.registry import PANELS
from boostviz.ui.plots.chart import Canvas

TWO_CLASSES = Need(lambda frame: len(frame.dataset.classes) == 2, "It needs two classes.")


class Swatch(Canvas):
    """Its green is the round."""

    title = "Toy swatch"
    prepared_on = None

    def is_slow(self, frame):
        return True

    def prepare(self, frame):
        self.prepared_on = threading.current_thread()

    def draw(self, painter, frame):
        painter.fillRect(self.rect(), QColor(200, frame.round, 0))


@pytest.fixture(autouse=True)
def toy():
    exports = (PictureExport("swatch", Swatch, Swatch.title, TWO_CLASSES),)
    PANELS.append(PanelType("toy", "Toy", "A toy panel", Swatch, TWO_CLASSES, exports))
    yield
    PANELS.pop()


def seen(user):
    return user.find("Toy swatch").grab().toImage().pixelColor(5, 5).getRgb()[:3]


def exported(path):
    with Image.open(path) as picture:
        return picture.convert("RGB").getpixel((50, 50))


def test_it_follows_the_rounds_in_the_window_wherever_it_applies(user):
    user.click("Toy")
    user.press("Right", "Right")
    assert seen(user) == (200, 2, 0) and "A toy panel" in user.find("Toy").toolTip()
    assert user.detail.prepared_on not in (None, threading.main_thread())
    user.click("Iris")
    assert "Toy" not in user.detail_titles and user.detail.accessibleName() == "Rounds"
    user.click("Moons")
    user.press("Right")
    assert seen(user) == (200, 1, 0) and user.find("Toy").isChecked()


def test_a_lesson_keeps_it_beside_the_plot(user):
    step = {"data": {"name": "ten-plane"}, "round": 2, "text": "Look.", "beside": "toy"}
    user.window.lecture.begin((Script("Toys", [step]),), 0)
    user.press("F5")
    assert seen(user) == (200, 2, 0) and user.points.plot.isVisible()
    user.press("Shift+Left")
    assert seen(user) == (200, 1, 0)


def test_the_dialog_and_the_command_line_export_it(user, tmp_path, capsys):
    user.press("Right", "Ctrl+E")
    user.pick("What", "Toy swatch")
    user.click("Save…")
    user.choose_file(tmp_path / "window.png")
    assert exported(tmp_path / "window.png") == (200, 1, 0)
    options = ["--what", "swatch", "--round", "3", "-o", str(tmp_path / "command.png")]
    assert main(["export", "ten-plane", *options]) == 0
    assert exported(tmp_path / "command.png") == (200, 3, 0)
    assert main(["export", "iris", *options]) == 2
    assert "It needs two classes." in capsys.readouterr().err


def test_the_names_in_saved_documents_and_documented_commands_are_known():
    details = """rounds search weights point heaviest votes margins features confusion roc
        image draw classes cut tree"""
    assert set(details.split()) <= {panel.name for panel in PANELS if panel.group}
    exports = """plot sheet errors votes search tree stumps margins roc confusion importance steps
        class-errors gallery maps histogram point-weight point-margin image animation rounds weights
        worksheet model"""
    assert set(exports.split()) <= set(export_kinds())


def test_an_intent_can_change_every_part_of_the_view():
    assert get_type_hints(ViewChanges) == {field.name: field.type for field in fields(View)}
