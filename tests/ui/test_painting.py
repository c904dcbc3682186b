"""What is on the screen, where the app paints by itself or in a later turn."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from boostviz._jit import ready
from boostviz.engine.training import restore
from boostviz.ui import theme
from boostviz.ui.plots import field, point_plot


def pixels(widget, area):
    image = widget.grab(area).toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).copy()


def commonest(found):
    values, counts = np.unique(found, return_counts=True)
    return QColor.fromRgb(int(values[counts.argmax()])).name()


def test_table_cells_show_their_own_text_and_the_marked_row(user):
    user.click("Ten points in the plane")
    user.press("Right")
    user.click("Weights")
    table = user.detail.table
    user.click_cell(table, 2)

    def cell(row, column):
        return pixels(table.viewport(), table.visualRect(table.model().index(row, column)))

    assert [commonest(cell(row, 1)) for row in (1, 2)] == [theme.LIGHT.paper, theme.LIGHT.soft]
    table.sortByColumn(0, table.horizontalHeader().sortIndicatorOrder().DescendingOrder)
    table.selectionModel().clear()
    for column, title in enumerate(("Row", "Label")):
        texts, looks = user.column(table, title)[:8], [cell(row, column).tobytes() for row in range(8)]
        assert [looks.index(look) for look in looks] == [texts.index(text) for text in texts]


def test_very_many_points_end_up_as_if_painted_at_once(user, monkeypatch):
    def after_changes():
        user.click("Five points")
        user.click("Circle")
        first = pixels(user.points.plot.viewport(), user.points.plot.viewport().rect())
        user.press("End")
        user.type("Rounds", "7")
        return first, pixels(user.points.plot.viewport(), user.points.plot.viewport().rect())

    monkeypatch.setattr(point_plot, "_MOST_EASED", 0)
    after_changes()  # The axes find their widths.
    user.type("Rounds", "50")
    at_once = after_changes()
    user.type("Rounds", "50")
    monkeypatch.setattr(field, "MANY_ROWS", 100)
    assert np.array_equal(after_changes(), at_once)


@pytest.mark.parametrize("panel", ["Search", "Weights", "Margins", "ROC"])
def test_a_panel_that_is_prepared_on_a_worker_ends_on_the_newest_round(user, monkeypatch, panel):
    def after_steps():
        user.press("Home")
        for _ in range(6):
            user.click("Forward", wait=False)
        user.settle()
        return pixels(user.detail, user.detail.rect())

    user.click(panel)
    after_steps()  # Columns and axes find their widths.
    at_once = after_steps()
    monkeypatch.setattr("boostviz.ui.panel.MANY_ROWS", 100)
    assert np.array_equal(after_steps(), at_once)
    user.press("Left")
    assert not np.array_equal(pixels(user.detail, user.detail.rect()), at_once)


def test_a_prepared_panel_never_stays_on_another_round_while_a_run_grows(user, monkeypatch):
    monkeypatch.setattr("boostviz.ui.panel.MANY_ROWS", 50)
    user.click("Margins")
    card, shown = user.points.details, user.points.session
    whole = shown.run

    def grow(rounds):
        shown._arrived(restore(shown.document.problem(), whole.model.window(0, rounds), None))

    grow(20)
    user.press("End")
    assert card.waiting.isVisible() and card.waiting.text() == "This follows when training ends."
    user.press("Left", wait=False)
    user.press("Left", wait=False)
    grow(30)
    user.settle()
    assert (user.title[:8], user.detail.isVisible(), user.detail.shown.round) == ("Round 18", True, 18)


def test_all_points_appear_once_they_can_be_stamped(user, monkeypatch):
    plot = user.points.plot.viewport()
    everything = pixels(plot, plot.rect())
    with monkeypatch.context() as compiling:
        compiling.setattr(ready, "is_ready", lambda: False)
        compiling.setattr(point_plot, "_SHAPES_WHILE_COMPILING", 10)
        user.type("Rounds", "7")
        assert not np.array_equal(pixels(plot, plot.rect()), everything)
    user.points.session.retrain()
    user.settle()
    assert np.array_equal(pixels(plot, plot.rect()), everything)


def test_every_column_of_a_wide_table_reaches_the_preview(user, write):
    rows = [
        [f"c{c}" for c in range(120)],
        *([str(r * c % 7) for c in range(119)] + ["ab"[r % 2]] for r in range(9)),
    ]
    user.open(write("".join(",".join(row) + "\n" for row in rows)))
    preview = user.dialog.preview
    assert (preview.columnCount(), preview.horizontalHeaderItem(99).text()) == (100, "c99")
    user.pick("Columns in the preview", "Columns 101 to 120")
    assert [preview.item(2, 19).text(), preview.cellWidget(0, 19).currentText()] == ["b", "label"]


def test_a_plot_of_many_rows_catches_up_with_the_newest_round(user, monkeypatch):
    user.press("Right", "Right", "Right")
    third = user.picture()
    user.press("Home")
    monkeypatch.setattr("boostviz.ui.panel.MANY_ROWS", 50)
    for _ in range(3):
        user.points.playhead.nudge(1)
    assert user.points.plot.shown.round == 0
    user.settle()
    assert user.picture() == third
