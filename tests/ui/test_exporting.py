"""The export dialog's sizes, and its web page."""

import pytest
from PySide6.QtGui import QGuiApplication
from shiboken6 import isValid

from boostviz.document.assignment import Assignment
from boostviz.document.catalogue import built_in
from boostviz.ui.plots.chart import Chart


def test_the_size_is_the_natural_one_until_another_is_typed(user):
    user.press("Right", "Right", "Right")
    user.window.export("stumps")
    user.settle()
    user.press("Shift")
    assert user.find("What").hasFocus()
    width, height = (user.find(name).value() for name in ("Width", "Height"))
    assert width > 2 * height
    user.type("Height", "900", enter=False)
    user.click("Copy to clipboard")
    assert QGuiApplication.clipboard().image().size().toTuple() == (width, 900)


def test_a_key_that_cannot_be_written_does_not_hide_that_its_worksheet_was(user, tmp_path):
    user.click("Five points")
    user.window.export("worksheet")
    worksheet, key = Assignment().paths(tmp_path / "sheet.pdf")
    key.mkdir()
    user.dialog.write(worksheet)
    user.settle()
    assert worksheet.exists() and "Nothing was changed" not in user.dialog.problem.text()
    assert "Wrote only “sheet.pdf”" in user.dialog.problem.text()


@pytest.fixture
def staged_charts(monkeypatch):
    """A call that lists the charts which exports have made, and have not yet deleted."""
    charts = []
    show_frame = Chart.show_frame

    def noting(chart, frame):
        if chart.exporting:
            charts.append(chart)
        show_frame(chart, frame)

    monkeypatch.setattr(Chart, "show_frame", noting)
    return lambda: list(filter(isValid, charts))


def begin_export(user, staged_charts, what, path):
    """Return in mid-export, with a chart on its stage."""
    user.click("Ten points in the plane")
    user.window.export(what)
    user.settle()
    user.dialog.write(path)
    user.until(staged_charts)


def test_the_page_can_be_cancelled_and_saved(user, staged_charts, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    begin_export(user, staged_charts, "page", folder / "run.html")
    assert user.find("Exporting") and not user.find("What").isEnabled()
    user.click("Cancel")
    assert "Cancelled" in user.dialog.problem.text() and not list(folder.iterdir())
    assert not staged_charts()
    user.click("Save…")
    user.choose_file(folder / "run")
    assert "Round 3 of 3" in (folder / "run.html").read_text("utf-8") and user.dialog is None


def test_an_export_keeps_its_run_when_the_window_changes(user, staged_charts, tmp_path):
    begin_export(user, staged_charts, "page", tmp_path / "run.html")
    user.points.start(built_in("hill"))
    user.settle()
    assert "Round 3 of 3" in (tmp_path / "run.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["animation.gif", "sheet.pdf", "sheet.svg"])
def test_closing_the_window_in_mid_export_writes_nothing(user, staged_charts, tmp_path, name):
    path = tmp_path / name
    begin_export(user, staged_charts, path.stem, path)
    user.window.close()
    user.until(lambda: not staged_charts())
    assert not user.window.isVisible() and not path.exists()


def test_the_dialog_can_be_closed_before_its_preview_is_drawn(user, staged_charts):
    user.window.export("sheet")
    user.until(staged_charts)
    user.click("Cancel")
    user.until(lambda: not staged_charts())
    assert user.dialog is None
