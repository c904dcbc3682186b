"""Documents whose labels are numbers, or whose method follows a gradient."""

from dataclasses import replace

import numpy as np
import pytest

from boostviz import InputError, Stump
from boostviz.document import storage
from boostviz.document.catalogue import built_in
from boostviz.document.work import Lesson, Page, Step, Work
from boostviz.engine.settings import Settings


@pytest.fixture
def reopen(tmp_path):
    def save_and_load(work):
        storage.save(tmp_path / "a.boostviz", work)
        return storage.load(tmp_path / "a.boostviz")

    return save_and_load


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("surface", Settings(8, algorithm="gradient", loss="huber", depth=2)),
        ("wave", Settings(8, algorithm="newton", l2=3, start="zero")),
        ("iris", Settings(8, algorithm="gradient", loss="exponential")),
    ],
)
def test_labels_and_scores_come_back(reopen, name, settings):
    document = built_in(name).with_settings(settings).with_choice(2, 0, Stump(0, 0.25, 1))
    document = replace(document, dataset=document.dataset.with_holdout(0.25))
    run = document.train()
    back = reopen(Work.of(Page.finished(document, run))).front
    assert (back.document.settings, back.document.choices) == (settings, document.choices)
    assert back.document.dataset.test.labels.tolist() == document.dataset.test.labels.tolist()
    assert back.run().test.errors.tolist() == run.test.errors.tolist()
    assert back.run().train.scores(8).tolist() == run.train.scores(8).tolist()


def test_a_lesson_mixes_numbers_and_classes(reopen):
    numbers, classes = Page(built_in("ten-numbers")), Page(built_in("ten-line"))
    compared = Settings(algorithm="gradient"), Settings(algorithm="newton")
    lesson = Lesson("Both", (Step("a", classes), Step("b", numbers, compared)))
    steps = reopen(replace(Work.of(classes), lesson=lesson)).lesson.steps
    assert [step.page.document.dataset.train.labels[0] for step in steps] == [1, 5.56]
    unsuited = Lesson("Both", (Step("b", numbers, (Settings(), *compared)),))
    with pytest.raises(InputError, match="steps and settings"):
        reopen(replace(Work.of(classes), lesson=unsuited))


@pytest.mark.parametrize("label", [np.nan, np.inf, 1e200])
def test_a_label_that_cannot_be_squared_is_refused(reopen, label):
    document = built_in("ten-numbers")
    rows = replace(document.dataset.train, labels=np.full(10, label))
    with pytest.raises(InputError, match=r"damaged.*labels"):
        reopen(Work.of(Page(replace(document, dataset=replace(document.dataset, train=rows)))))


@pytest.mark.parametrize(
    ("name", "settings"),
    [("wave", Settings()), ("ten-line", Settings(algorithm="gradient", loss="huber"))],
)
def test_settings_must_suit_the_labels(reopen, name, settings):
    with pytest.raises(InputError, match="settings and labels"):
        reopen(Work.of(Page(replace(built_in(name), settings=settings))))
