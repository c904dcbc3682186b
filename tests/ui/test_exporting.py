"""The export dialog's sizes, and its web page."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog


def test_the_size_is_the_natural_one_until_another_is_typed(user):
    user.press("Right", "Right", "Right")
    user.window.export("stumps")
    width, height = (user.find(name).value() for name in ("Width", "Height"))
    assert width > 2 * height
    user.type("Height", "900", enter=False)
    user.click("Copy to clipboard")
    assert QGuiApplication.clipboard().image().size().toTuple() == (width, 900)


def test_the_page_can_be_cancelled_and_saved(user, tmp_path, monkeypatch):
    user.click("Ten points in the plane")
    user.window.export("page")
    with monkeypatch.context() as patch:
        patch.setattr(QProgressDialog, "setValue", lambda dialog, done: done and dialog.canceled.emit())
        user.click("Save…")
        user.choose_file(tmp_path / "run")
    assert "Cancelled" in user.dialog.problem.text() and not (tmp_path / "run.html").exists()
    user.click("Save…")
    user.choose_file(tmp_path / "run")
    assert "Round 3 of 3" in (tmp_path / "run.html").read_text("utf-8") and user.dialog is None
