"""The points tab."""

from collections.abc import Callable
from dataclasses import replace

from boostviz.datasets.generators import Generator
from boostviz.document import catalogue
from boostviz.document.document import Document
from boostviz.document.view import View
from boostviz.document.work import Page
from boostviz.errors import InputError
from boostviz.explain.narration import narrate_turn
from boostviz.explain.plane import plane_of
from boostviz.ui.panels.details import Detail
from boostviz.ui.panels.features import FeaturePanel
from boostviz.ui.panels.point import PointPanel
from boostviz.ui.panels.rivals import SearchPanel
from boostviz.ui.panels.tables import HeaviestRows, RoundsTable, WeightsTable
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.curves import ErrorChart, HistoryChart, VoteChart
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.gestures import Gestures
from boostviz.ui.plots.learners import VoteStrip
from boostviz.ui.plots.quality import ConfusionGrid, MarginChart, RocChart
from boostviz.ui.shell.controls.data import DataPanel
from boostviz.ui.shell.controls.plot_bar import PlotBar
from boostviz.ui.shell.tabs.tab import DocumentTab, Guard
from boostviz.ui.widgets import button

DETAILS = {
    "rounds": Detail("Rounds", "Every round's stump and numbers", RoundsTable),
    "search": Detail("Search", "Why this stump was chosen, or this round's tree", SearchPanel),
    "weights": Detail("Weights", "Each row's weight, vote and score", WeightsTable),
    "point": Detail("Point", "Follow one point, or probe any place", PointPanel),
    "heaviest": Detail("Heaviest", "The hardest rows, which are the likely label errors", HeaviestRows),
    "votes": Detail("ε and α", "Each round's error and vote", VoteChart),
    "margins": Detail("Margins", "How sure the vote is of the training points", MarginChart),
    "features": Detail("Features", "Importance and step functions", FeaturePanel),
    "confusion": Detail(
        "Confusion", "Of the training set, or of the test set while test points are shown", ConfusionGrid
    ),
    "roc": Detail("ROC", "True against false positives, with the area under the curve", RocChart),
}
BESIDE: dict[str, type[Chart]] = {"errors": ErrorChart, "margins": MarginChart, "weight": HistoryChart}


class PointsTab(DocumentTab):
    def __init__(self, guard: Guard, open_file: Callable[[], None], compare: Callable[[], None]) -> None:
        super().__init__(catalogue.built_in("circle"), DETAILS, 5)
        self._guard = guard
        self.plot, self.strip = FieldPlot(self.intents), VoteStrip(self.intents)
        self.strip.setFixedHeight(4 * self.fontMetrics().height() + 4)
        self.gestures = Gestures(self.plot, self.intents, self.session.frame)
        self.session.shown.connect(self.gestures.show_frame)
        self.bar = PlotBar(self.intents, self.gestures, self._train_on_shown)
        self.data = DataPanel(self._pick, self._regenerate, self._split, open_file)
        self.compare = button("Compare with…", compare, "Put these settings beside others, on the same data")
        self.intents.preview_asked.connect(self.plot.set_preview)
        self.lay_out(self.data, [self.compare], self.bar, self.plot, self.strip)
        self.gestures.changed.connect(self.show_caption)
        self._charts: dict[str, Chart] = {}
        self.beside: Chart | None = None
        self.session.shown.connect(lambda frame: self.beside.show_frame(frame) if self.beside else None)

    def show_beside(self, name: str) -> None:
        """Put one of a lesson's charts next to the plot, or with no name take it away."""
        if name and name not in self._charts:
            self._charts[name] = BESIDE[name](self.intents)
            self.stage.addWidget(self._charts[name], 2)
        self.beside = self._charts.get(name)
        for chart in self._charts.values():
            chart.setVisible(chart is self.beside)
        if self.beside:
            self.beside.setFont(self.plot.font())
            self.beside.show_frame(self.session.frame)

    def show_caption(self) -> None:
        """While presenting, the bar that would judge the user's cut is out of sight."""
        if not self.caption.isHidden():
            self.caption.show_narration(narrate_turn(self.session.frame, self.gestures.trial))

    def show_document(self, document: Document) -> None:
        super().show_document(document)
        self.data.show_document(document)

    def start(self, document: Document, axes: tuple[int, int] | None = None, round: int = 0) -> None:
        """Show new data, keeping the way in which the user likes to look."""
        old, (x, y) = self.session.view, axes or document.dataset.telling_features()
        self.session.open(
            Page(document, View(x, y, phases=old.phases, half_alpha=old.half_alpha, detail=old.detail), round)
        )
        self.gestures.set_tool("inspect" if len(document.dataset.train) else "add")

    def _pick(self, name: str) -> None:
        def load() -> None:
            document, old = catalogue.built_in(name), self.session.document
            if not catalogue.has_own_settings(name) and not catalogue.has_own_settings(old.origin):
                document = document.with_settings(old.settings)
            self.start(document, round=0 if len(document.dataset.train) else document.settings.rounds)

        self.restore_controls()
        self._guard(load)

    def _regenerate(self, generator: Generator, what: str) -> None:
        def change() -> None:
            self.session.place_zoom(None)
            self.session.edit(
                catalogue.generated(generator, self.session.document.settings), f"change of {what}", what
            )

        if self.session.document.edited:
            self.restore_controls()
            self._guard(change)
        else:
            change()

    def _split(self, fraction: float, seed: int) -> None:
        document = self.session.document
        try:
            dataset = document.dataset.with_holdout(fraction, seed)
        except InputError as error:
            self.data.summary.size_text.setText(str(error))
        else:
            self.session.edit(
                replace(document, dataset=dataset, seed=seed), "change of test rows", "hold-out"
            )

    def _train_on_shown(self) -> None:
        document = self.session.document
        dataset = document.dataset.with_features(plane_of(self.session.frame).features)
        dataset = replace(dataset, name=f"{dataset.name} (2 of {len(document.features)} features)")
        self.session.edit(replace(document, dataset=dataset, generator=None), "training on two features")
