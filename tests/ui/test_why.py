"""What drives the scores, why a row gets its own, and which rows are wrong."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.document import Document
from boostviz.engine.settings import Settings


@pytest.fixture
def table(user):
    """The port decides the class, except in every ninth row. The forty numbers say nothing."""
    columns = np.zeros((41, 72))
    columns[-1] = np.arange(72) % 2
    labels = columns[-1] == 1
    labels[::9] ^= True
    features = (*(Feature(f"x{f}") for f in range(40)), Feature("port", ("A", "B")))
    dataset = Dataset("table", features, "y", ("no", "yes"), Samples.of(columns, labels))
    user.points.start(Document(dataset, Settings(1)), (0, 40), 1)
    user.settle()
    return user


def test_from_a_cell_of_the_confusion_matrix_to_a_row_and_what_would_change_it(table):
    table.click("Confusion")
    grid = table.detail.matrix.grid
    table.stroke(table.detail.matrix, [grid.bottomLeft() + QPointF(5, -5)])
    assert table.detail.heading.text() == "4 training rows labelled yes and predicted no."
    assert table.column(table.detail.table, "Row") == ["1", "19", "37", "55"]
    table.click("All mistakes")
    assert table.column(table.detail.table, "Row") == [str(row) for row in range(1, 72, 9)]
    table.click_cell(table.detail.table, 2)
    table.click("Why?")
    assert table.detail.verdict.text().startswith("Row 19 has y = yes. Vote: no,")
    table.type("Value to try", "Z")
    assert table.detail.verdict.text() == "“Z” is not a category of “port”."
    table.type("Value to try", "B")
    assert table.detail.verdict.text().startswith("Row 19 has y = yes. Vote if edited: yes,")
    assert not table.points.session.history.canUndo()
    table.click("Reset")
    assert table.detail.verdict.text().startswith("Row 19 has y = yes. Vote: no,")
    assert table.detail.why.value.text() == "A"


def test_the_step_functions_start_with_the_most_important_and_scroll_to_the_last(table):
    table.click("Features")
    scroll = table.detail.all
    scroll.grab()
    assert scroll.grid.tiles[0][1] == 40
    scroll.verticalScrollBar().setValue(scroll.verticalScrollBar().maximum())
    scroll.grab()
    table.stroke(scroll.grid, [scroll.grid.tiles[-1][0].center()])
    assert table.detail.steps.isVisible() and table.detail.steps.across.labelText == "x39"


def test_a_rows_verdict_and_the_lists_follow_the_decision_threshold(table):
    """Port A's rows are yes with the probability 1/9."""
    table.points.start(replace(table.points.session.document, threshold=0.1), (0, 40), 1)
    table.click("Heaviest")
    assert set(table.column(table.detail.table, "Predicted")) == {"yes"}
    table.click("Mistakes")
    assert table.detail.heading.text().startswith("At the threshold 0.1, the vote is wrong on 36 training")
    assert min(map(float, table.column(table.detail.table, "Lead"))) > 0
    table.click_cell(table.detail.table, 4)
    table.click("Why?")
    verdict = "Row 3 has y = no. Vote: yes, as P(yes) = 11.1% is above the threshold 0.1"
    assert table.detail.verdict.text() == verdict
    table.click("Margins")
    assert table.detail.across.labelText == "margin (about ½)"


@pytest.mark.parametrize("typed", ["B", "missing"])
def test_an_edited_row_is_saved_and_reopened(table, tmp_path, typed):
    table.click("Mistakes")
    table.click_cell(table.detail.table, 2)
    table.click("Why?")
    table.type("Value to try", typed)
    verdict = table.detail.verdict.text()
    assert verdict.startswith("Row 19 has y = yes. Vote if edited:")
    table.press("Ctrl+S")
    table.choose_file(tmp_path / "edited.boostviz")
    table.click("Reset")
    table.open(tmp_path / "edited.boostviz")
    assert table.detail.verdict.text() == verdict
    assert table.detail.why.value.text() == typed
    table.click("Reset")
    assert table.detail.why.value.text() == "A"


def test_a_small_waterfall_pages_through_every_feature_and_keeps_its_total(user):
    columns = np.random.default_rng(0).normal(size=(12, 200))
    features = tuple(Feature(f"x{f}") for f in range(12))
    dataset = Dataset("table", features, "y", ("no", "yes"), Samples.of(columns, columns.sum(axis=0) > 0))
    user.window.resize(1024, 568)
    user.points.start(Document(dataset, Settings(60)), (0, 1), 60)
    user.click("Point")
    user.click("Scores")
    assert not user.detail.place.isVisible()
    user.click("Plane")
    user.type("Coordinates to probe", "1; 1")
    waterfall = user.detail.why.waterfall
    pages = []
    for _ in range(4):
        waterfall.grab()
        pages.append([part for _, part in waterfall.rows])
        user.stroke(waterfall, [waterfall.rows[-1][0].center()])
    assert len(pages[0]) >= 5 and pages[0][-1].name.endswith("other features")
    assert {part.feature for page in pages for part in page} == {None, *range(12)}
    assert np.ptp([sum(part.value for part in page) for page in pages]) < 1e-9
    assert user.detail.why.feature.currentText() == f"x{pages[-1][-1].feature}"


def test_how_good_judges_the_test_rows_until_the_switch_says_training(table):
    document = table.points.session.document
    rows = document.dataset.train
    dataset = replace(document.dataset, test=Samples.of(rows.columns[:, :20], rows.labels[:20]))
    table.points.start(Document(dataset, Settings(1)), (0, 40), 1)
    table.click("Mistakes")
    assert table.detail.heading.text().startswith("The vote is wrong on 3 test rows of 20.")
    table.click_cell(table.detail.table, 1)
    assert table.points.session.frame.selected_test == 9 and table.points.session.view.test
    table.click("Why?")
    assert table.detail.verdict.text().startswith("Test row") and table.detail.why.isVisible()
    table.click("Confusion")
    assert table.find("Test").isChecked()
    table.click("ROC")
    table.click("Training")
    table.click("Mistakes")
    assert table.detail.heading.text().startswith("The vote is wrong on 8 training rows of 72.")


def test_a_sort_is_shown_beside_the_title_and_ends_with_the_data(table):
    table.click("Mistakes")
    mistakes = table.detail
    header = mistakes.table.horizontalHeader()
    assert table.column(mistakes.table, "port")  # the last of 41 features, but the most important
    QTest.mouseClick(
        header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionViewportPosition(2) + 20, 8)
    )
    assert table.column(mistakes.table, "▴ Predicted") == ["no"] * 4 + ["yes"] * 4
    assert header.sectionSize(2) > header.fontMetrics().horizontalAdvance("▴ Predicted")
    assert "surest" not in mistakes.heading.text()
    other = replace(table.points.session.document.dataset, name="other")
    table.points.start(Document(other, Settings(1)), (0, 40), 1)
    table.click("Mistakes")
    assert table.column(mistakes.table, "Predicted")[:2] == ["no", "yes"]
    assert "surest" in mistakes.heading.text()


def test_a_whole_number_is_written_in_full():
    assert [Feature("x").text(value, 5) for value in (190525.0, 1484705.0, 1e20)] == [
        "190525",
        "1484705",
        "1e+20",
    ]
