"""Whatever a user does, the window stays right. BOOSTVIZ_ACTIONS sets for how long."""

import gc
import os
import random

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from boostviz.engine.run import Run
from boostviz.explain.narration import narrate
from tests.ui.monkey import Monkey

SCENES = (Monkey.table, Monkey.images, Monkey.numbers, Monkey.comparison)
ACTIONS_A_SCENE = 60
LARGE = (
    "panel.MANY_ROWS",
    "panels.details.MANY_ROWS",
    "plots.field.MANY_ROWS",
    "shell.session._PATIENCE_SECONDS",
)


def has_rows_of(columns, document):
    """Images are trained on features of their pixels, which are followed by those of their copies."""
    own = document.dataset.train.columns
    if not document.dataset.image_shape:
        return columns is own
    return (columns[:, :3] == document.columns(own[:, :3])).all()


def check(user):
    tab = user.space.tab
    for session in tab.sessions:
        frame, document = session.frame, session.document
        assert frame.document is document and (frame.untried or frame).run is (
            None if frame.view.checking else session.run
        )
        if frame.run:
            assert frame.model.settings == document.settings and has_rows_of(
                frame.run.train.columns, document
            )
            assert frame.round == min(tab.playhead.round, frame.run.rounds)
    assert user.window.transport.timeline.value() == tab.playhead.round
    if user.space.name != "compare" and tab.narration.isVisible():
        assert user.sentence == narrate(tab.session.frame).sentence


@pytest.mark.parametrize("as_if_large", [False, True])
def test_no_exception_leak_or_stale_frame(user, tmp_path, monkeypatch, as_if_large):
    for limit in LARGE * as_if_large:
        monkeypatch.setattr(f"boostviz.ui.{limit}", 0)
    seed = 2 * int(os.environ.get("BOOSTVIZ_SEED", 0)) + as_if_large
    monkey = Monkey(user, random.Random(seed), tmp_path)
    scenes = 0
    for action in range(int(os.environ.get("BOOSTVIZ_ACTIONS", 300))):
        if action // ACTIONS_A_SCENE > scenes and monkey.is_free:
            SCENES[scenes % len(SCENES)](monkey)
            user.settle()
            scenes += 1
        monkey.act()
        check(user)
    while popup := QApplication.activePopupWidget():
        popup.close()
    user.leave()
    gc.collect()
    # A hidden panel may keep the frame that it last drew, but nothing may pile up.
    assert sum(isinstance(each, Run) for each in gc.get_objects()) < 60
    assert len(user.window.findChildren(QWidget)) < 2500
