import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from boostviz._jit import ready
from boostviz.document.catalogue import PRESETS, USUAL_PRESET, built_in
from boostviz.document.document import Document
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


@pytest.fixture(scope="session")
def train_digits_once(app):
    """`Document.train`, but with one run for every window that opens the Digits tab."""
    train = Document.train
    shared = []

    def train_or_share(document, *task, **watchers):
        if document.origin != "digits" or document.handmade or not PRESETS[USUAL_PRESET].matches(document):
            return train(document, *task, **watchers)
        if not shared:
            usual = built_in("digits")
            shared.extend([usual.dataset.train.labels, train(usual)])
        labels, run = shared
        is_whole = np.array_equal(document.dataset.train.labels, labels)
        return replace(run) if is_whole else train(document, *task, **watchers)

    return train_or_share


@pytest.fixture
def launch(app, train_digits_once, qtbot, tmp_path, monkeypatch):
    """Open windows that keep their own files under the test's folder.

    An exception in a slot fails the test.
    """
    for module in (preferences, recovery):
        monkeypatch.setattr(module, "state_folder", lambda: tmp_path / "state")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(Document, "train", train_digits_once)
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
