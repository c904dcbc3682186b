"""Why this stump: its rivals as curves or as a table. For a tree, its diagram."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QWidget

from boostviz.engine.learners.family import Chosen
from boostviz.engine.learners.shapes.pairs import ALL_PAIRS_UP_TO
from boostviz.explain.candidate_table import (
    CandidateTable,
    candidates_sheet,
    listed_candidates,
    pairs_sheet,
    search_summary,
)
from boostviz.explain.candidates import as_learner, can_choose, search, searchable
from boostviz.explain.frame import Frame
from boostviz.explain.pair_search import pair_search
from boostviz.explain.plane import plane_of
from boostviz.explain.sheets import Sheet
from boostviz.ui.intents import Intents
from boostviz.ui.panel import AXIS_CUTS, TABLE, Group, Panel, PanelType, PictureExport, has_many_rows
from boostviz.ui.panels.group import PlotGroup
from boostviz.ui.plots.learners import TreeDiagram
from boostviz.ui.plots.sweep import NO_SEARCH, SweepChart
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import Choice, Combo, column, holder, label, row
from boostviz.ui.worker import Worker


class SearchPanel(QStackedWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._intents = intents
        self._as_table = False
        self._frame: Frame | None = None
        self._rival: int | None = None
        self._candidate: Callable[[int], Chosen] | None = None
        self._worker = Worker(self)
        self.charts = [SweepChart(intents), SweepChart(intents)]
        self.table = SheetView("Candidates", hint=NO_SEARCH)
        self.tree = TreeDiagram(intents)
        self.table.hovered.connect(self._preview)
        self.table.picked.connect(self._preview)
        self.table.opened.connect(self._choose)
        self.form = Choice({False: "Curves", True: "Table"}, self._set_form)
        self.rival = Combo("Rival feature", {}, self._set_rival, "The feature shown beside the winner's")
        self.summary = label(kind="muted", wrap=True)
        self.summary.setIndent(8)
        self.setToolTip("Hover over a candidate to see it. Double-click to make it this round's.")
        self._curves = PlotGroup(*self.charts)
        self._body = QStackedWidget()
        for page in (self._curves, self.table):
            self._body.addWidget(page)
        top = row(self.form, None, self.rival, grow=self.rival)
        self._stumps: QWidget = holder(column(top, self._body, self.summary, grow=self._body, spacing=2))
        self.addWidget(self._stumps)
        self.addWidget(self.tree)

    def _set_form(self, as_table: bool) -> None:
        self._as_table = as_table
        self._show_again()

    def _set_rival(self, feature: int) -> None:
        self._rival = feature
        self._show_again()

    def _show_again(self) -> None:
        frame = self._frame
        if frame and frame.run and self.is_slow(frame):
            self._worker.start(
                "", lambda *_: self.prepare(frame), lambda _: self.show_frame(frame), self.summary.setText
            )
        elif frame:
            self.show_frame(frame)

    def _preview(self, row: int) -> None:
        self._intents.preview(
            as_learner(self._frame, self._candidate(row))
            if self._frame and self._candidate and row >= 0
            else None
        )

    def _choose(self, row: int) -> None:
        if self._frame and self._candidate and can_choose(self._frame):
            self._intents.choose(self._candidate(row))

    def _features(self, frame: Frame) -> list[int]:
        """With two features, both in order; with more, the winner's and a rival."""
        count = len(frame.dataset.features)
        plane = plane_of(frame)
        if count <= 2:
            return list(range(count))
        wanted = [
            frame.learner and frame.learner.feature,
            self._rival,
            plane.x.index,
            plane.y and plane.y.index,
        ]
        return list(dict.fromkeys(f for f in wanted if isinstance(f, int) and f < count))[:2]

    def is_slow(self, frame: Frame) -> bool:
        if frame.family.has_pairs:
            return len(frame.dataset.train) > ALL_PAIRS_UP_TO
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        if not can_choose(frame):
            return
        if frame.family.has_pairs:
            pair_search(frame)
        else:
            found = search(frame, self._features(frame))
            _ = found.ties, found.worst
            if self._as_table:
                listed_candidates(frame, found)

    def show_frame(self, frame: Frame) -> None:
        self._worker.abandon()
        self._frame = frame
        self._candidate = None
        self.form.setVisible(frame.family.has_candidates)
        if frame.family.has_pairs:
            self._show_pairs(frame)
            return
        if not frame.family.has_candidates:
            self.setCurrentWidget(self.tree)
            self.tree.show_frame(frame)
            return
        self.setCurrentWidget(self._stumps)
        self.form.select(self._as_table)
        self._body.setCurrentWidget(self.table if self._as_table else self._curves)
        features = self._features(frame)
        self.charts[1].setVisible(len(features) > 1 and searchable(frame))
        self.rival.setVisible(len(frame.dataset.features) > 2)
        self.rival.offer({f: feature.name for f, feature in enumerate(frame.dataset.features)})
        self.rival.select(features[-1])
        if not searchable(frame):
            self.summary.setText("")
            self.table.set_sheet(Sheet(0, []))
            self.charts[0].show_frame(frame)
            return
        found = search(frame, features)
        self.summary.setText(search_summary(found))
        if self._as_table:
            self._show_table(candidates_sheet(frame, found))
            return
        parts = ("lines", "marks") if len(features) > 1 else ("all",)
        for chart, feature, part in zip(self.charts, features, parts, strict=False):
            chart.show_search(frame, found, feature, part)

    def _show_pairs(self, frame: Frame) -> None:
        """Pairs of points lie along no axis, so there are no curves."""
        self.setCurrentWidget(self._stumps)
        self._body.setCurrentWidget(self.table)
        self.rival.hide()
        if searchable(frame):
            found = pair_search(frame)
            self.summary.setText(found.summary)
            self._show_table(pairs_sheet(frame, found))
        else:
            self.summary.setText("")
            self.table.set_sheet(Sheet(0, []))

    def _show_table(self, table: CandidateTable) -> None:
        self._candidate = table.candidate
        self.table.set_sheet(table.sheet)
        self.table.mark(table.used)

    def let_go(self, blank: Frame) -> None:
        self.show_frame(blank)
        self.table.set_sheet(Sheet(0, []))
        self._curves.let_go(blank)
        self.tree.let_go(blank)


SEARCH = PanelType(
    name="search",
    title="Search",
    tooltip="Why this learner was chosen, or this round's tree",
    build=SearchPanel,
    needs=TABLE,
    exports=(PictureExport("search", SweepChart, SweepChart.title, AXIS_CUTS),),
    group=Group.ROUND,
)
