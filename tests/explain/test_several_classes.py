from dataclasses import replace

import numpy as np
import pytest

from boostviz.datasets import edits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.tables.loading import load_table
from boostviz.document.catalogue import built_in
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.importance import contributions
from boostviz.engine.settings import Settings
from boostviz.explain.analysis import focus_importances
from boostviz.explain.frame import Frame
from boostviz.explain.probe import probe_sheet
from boostviz.explain.sheets import heaviest_sheet


def last_frame(document, **view):
    run = document.train()
    return Frame(document, run, run.rounds, REWEIGHT, View(**view))


def clusters(sizes, gap):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    columns = np.random.default_rng(0).normal(size=(2, len(labels))) + gap * labels
    classes = tuple("abcdef"[: len(sizes)])
    return Dataset("", (Feature("x"), Feature("y")), "class", classes, Samples.of(columns, labels))


def heaviest_after_spoiling(dataset, rows, booster):
    for row in rows:
        dataset = edits.relabel(dataset, row, (int(dataset.train.labels[row]) + 1) % len(dataset.classes))
    return heaviest_sheet(last_frame(Document(dataset), booster=booster))[1].tolist()


@pytest.mark.parametrize("booster", [-1, 3])
def test_wrong_labels_of_every_class_are_the_heaviest(booster):
    planted = [5, 45, 85, 125, 165, 205]
    assert sorted(heaviest_after_spoiling(clusters([40] * 6, 8), planted, booster)[:6]) == planted


def test_wrong_labels_come_before_the_rows_of_rare_classes():
    dataset = clusters([300, 8, 300, 10, 200, 6], 3)
    planted = list(range(20, 260, 40))
    for row in planted:
        dataset = edits.relabel(dataset, row, 2)
    frame = last_frame(Document(dataset))
    by_weight = np.argsort(-frame.overall_weights)[:6]
    assert len(set(planted) & set(by_weight)) <= 3
    assert len(set(planted) & set(heaviest_sheet(frame)[1][:6])) >= 5


@pytest.mark.parametrize("settings", [Settings(8), Settings(8, depth=2), Settings(8, multiclass="samme")])
def test_a_features_share_is_of_the_class_in_view(settings):
    document = replace(built_in("wine"), settings=settings)
    for k in range(3):
        frame = last_frame(document, booster=k)
        model, population = frame.model, frame.run.population
        rows = frame.dataset.train.columns.T[: len(population.shares)]
        sizes = np.abs([contributions(model, population, row, k) for row in rows]).mean(axis=0)
        np.testing.assert_allclose(focus_importances(frame), sizes / sizes.sum(), atol=1e-9)


def test_wrong_labels_among_the_penguins_are_the_heaviest(reference):
    planted = [10, 100, 170, 230, 290, 330]
    penguins = load_table(reference / "tables/penguins.csv", "species")
    assert set(planted) <= set(heaviest_after_spoiling(penguins, planted, -1)[:8])


@pytest.mark.parametrize("row", [0, 50, 100])
def test_the_votes_on_a_point_add_up_to_the_score_that_is_named(row):
    frame = last_frame(built_in("iris"), booster=1)
    name = frame.class_name(frame.predicted[row])
    sheet, verdict = probe_sheet(frame, frame.dataset.train.columns[:, row])
    assert verdict.startswith(f"{name}, with score {sheet.cells(sheet.count - 1)[-1]} ")
    assert {sheet.cells(t)[1] for t in range(sheet.count)} <= {name, f"not {name}", "stopped"}


def test_the_default_booster_is_the_commonest_class_all_through_a_run():
    document = Document(clusters([8, 60, 90, 30], 1), Settings(200))
    runs = [None]
    runs.append(document.train(on_rounds=runs.append))
    assert len(runs) > 3
    assert {Frame(document, run, 0, REWEIGHT, View()).booster for run in runs} == {2}


def test_a_booster_that_stops_early_is_not_the_default():
    frame = last_frame(Document(clusters([90, 20, 40, 30], 20)))
    assert frame.model.lengths[0] == 1 and frame.booster == 2


def test_the_default_for_red_wine_is_quality_five(reference):
    document = Document(load_table(reference / "tables/winequality-red.csv", "quality"))
    for settings in (Settings(), Settings(multiclass="samme")):
        frame = last_frame(replace(document, settings=settings))
        assert frame.class_name(frame.focus) == "5"
