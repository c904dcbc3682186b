import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from boostviz._jit import ready
from boostviz.task import Task
from boostviz.ui import preferences, theme
from boostviz.ui.application import application
from boostviz.ui.shell import recovery
from tests.ui.driver import User


@pytest.fixture(scope="session")
def app(qapp):
    application()
    ready.get_ready(Task())
    return qapp


@pytest.fixture
def launch(app, qtbot, tmp_path, monkeypatch):
    """Open windows that keep their own files under the test's folder.

    An exception in a slot fails the test.
    """
    for module in (preferences, recovery):
        monkeypatch.setattr(module, "state_folder", lambda: tmp_path / "state")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    users = []

    def open_window():
        theme.apply(preferences.recall("theme", "light"))
        users.append(User())
        return users[-1]

    yield open_window
    for user in users:
        user.leave()
        delete(user.window)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(launch):
    return launch()
