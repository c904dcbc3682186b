"""Tables so long that a worker sorts them."""

import numpy as np
from PySide6.QtCore import Qt

from boostviz.datasets.generators import Generator
from boostviz.document.catalogue import generated
from boostviz.engine.settings import Settings


def test_the_order_follows_a_step_and_the_highlight_follows_its_row(user):
    user.points.start(generated(Generator("circle", 40_000, 0.02), Settings(3)), round=1)
    user.settle()
    user.points.intents.see(detail="weights", selected=7)
    table = user.detail.table

    def order():
        return [table.rows.source_row(position) for position in range(table.rows.rowCount())]

    def heaviest_first():
        return np.argsort(-user.points.session.frame.weights_after, kind="stable").tolist()

    table.sortByColumn(table.rows.columnCount() - 1, Qt.SortOrder.DescendingOrder)
    assert order() == sorted(order())
    user.settle()
    old = order()
    assert old == heaviest_first()
    user.points.playhead.nudge(1)
    assert order() == old
    user.settle()
    assert order() == heaviest_first() != old
    assert order()[table.currentIndex().row()] == 7
