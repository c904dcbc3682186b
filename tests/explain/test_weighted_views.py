"""Every view of weighted rows must equal that of the same rows repeated."""

from dataclasses import replace

import numpy as np
import pytest

from boostviz.document.document import Document
from boostviz.engine.settings import Settings
from boostviz.explain import analysis, quality
from boostviz.explain.candidates import search
from boostviz.explain.curves import class_error_curves
from boostviz.explain.exact import exact_round
from boostviz.explain.narration import narrate
from boostviz.explain.plane import anchor, axis_of
from boostviz.explain.sheets import weights_sheet
from boostviz.explain.worksheet import worksheet_frames, worksheet_html
from tests.explain.test_frames import last_frame, messy_frame


def twins(settings, rows=120):
    dataset = messy_frame(Settings(1), 2).dataset
    train = dataset.train.take(np.arange(rows))
    counts = np.random.default_rng(0).integers(0, 4, rows)
    weighted = replace(dataset, train=replace(train, weights=counts.astype(float)))
    repeated = replace(dataset, train=train.take(np.repeat(np.arange(rows), counts)))
    return *(last_frame(Document(each, settings)) for each in (weighted, repeated)), counts


def views(frame):
    (roc,), margins = quality.rocs(frame), quality.margin_steps(frame)
    probe = np.zeros(len(anchor(frame)))
    return np.concatenate(
        [
            analysis.importances(frame),
            analysis.step_function(frame, axis_of(frame.dataset, 3), probe)[1],
            [roc.area, margins.smallest, margins.median],
            quality.confusion_of(frame).counts.ravel(),
            *(curve.values for curve in class_error_curves(frame)),
        ]
    )


@pytest.mark.parametrize("settings", [Settings(15), Settings(5, algorithm="logit", depth=2)])
def test_summaries(settings):
    weighted, repeated, counts = twins(settings)
    np.testing.assert_allclose(views(weighted), views(repeated), atol=1e-9)
    row = int(counts.argmax())
    history, _ = weighted.run.history(row)
    assert history == pytest.approx([len(counts) * weighted.run.weights(t)[row] for t in range(len(history))])


def test_the_search_lists_no_cut_of_an_absent_row():
    weighted, repeated, _ = twins(Settings(3))
    for ours, theirs in zip(search(weighted, [0]).sweeps, search(repeated, [0]).sweeps, strict=True):
        np.testing.assert_allclose(
            [ours.thresholds, ours.losses], [theirs.thresholds, theirs.losses], atol=1e-12
        )


def test_fractions_and_the_worksheet_start_from_the_weights():
    weighted, repeated, counts = twins(Settings(2), rows=16)
    assert [exact_round(weighted, t).error for t in (1, 2)] == [
        exact_round(repeated, t).error for t in (1, 2)
    ]
    start = replace(weighted, round=0)
    row = int(np.argmax(counts == 1))
    assert weights_sheet(start).cells(row)[-1] == f"1/{counts.sum()}"
    assert "its own weight" in narrate(start).sentence
    exercise = worksheet_html(worksheet_frames(weighted), "Homework")
    assert f">1/{counts.sum()}<" in exercise and "1/16" not in exercise
