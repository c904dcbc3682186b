"""The points tab."""

from collections.abc import Callable
from dataclasses import replace

from boostviz.datasets.generators import Generator
from boostviz.document import catalogue
from boostviz.document.document import Document
from boostviz.document.view import View
from boostviz.document.work import Page
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.narration import narrate_turn
from boostviz.explain.plane import plane_of
from boostviz.ui.panel import Panel, PanelType
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.gestures import Gestures
from boostviz.ui.plots.strip import VoteStrip
from boostviz.ui.shell.controls.data import DataPanel
from boostviz.ui.shell.controls.plot_bar import PlotBar
from boostviz.ui.shell.tabs.tab import DocumentTab, Guard
from boostviz.ui.widgets import button


class PointsTab(DocumentTab):
    def __init__(self, guard: Guard, open_file: Callable[[], None], compare: Callable[[], None]) -> None:
        super().__init__(catalogue.built_in("circle"))
        self._guard = guard
        self.plot = FieldPlot(self.intents)
        self.strip = VoteStrip(self.intents)
        self.strip.setFixedHeight(4 * self.fontMetrics().height() + 4)
        self.gestures = Gestures(self.plot, self.intents, self.session.frame)
        self.session.shown.connect(self.gestures.show_frame)
        self.bar = PlotBar(self.intents, self.gestures, self._train_on_shown)
        self.data = DataPanel(self._pick, self._regenerate, self._split, open_file)
        self.compare = button("Compare with…", compare, "Put these settings beside others, on the same data")
        self.intents.preview_asked.connect(self.plot.set_preview)
        self.lay_out(self.data, [self.compare], self.bar, self.plot, self.strip)
        self.gestures.changed.connect(self.show_caption)
        self._beside_name: str | None = None
        self._built: dict[PanelType, Panel] = {}
        self.beside: Panel | None = None
        self.session.shown.connect(self._update_beside)

    def show_beside(self, name: str | None) -> None:
        """Put the panel that a lesson is about next to the plot, or with None take it away."""
        self._beside_name = name
        self._update_beside(self.session.frame)

    def _update_beside(self, frame: Frame) -> None:
        wanted = panels_for(frame).get(self._beside_name) if self._beside_name else None
        if wanted and wanted not in self._built:
            self._built[wanted] = wanted.build(self.intents)
            self.stage.addWidget(self._built[wanted].as_widget(), 2)
        panel = self._built[wanted] if wanted else None
        if self.beside and self.beside is not panel:
            self.beside.as_widget().hide()
            self.beside.let_go(replace(frame, run=None, round=0))
        self.beside = panel
        if panel:
            panel.as_widget().setFont(self.plot.font())
            panel.as_widget().show()
            panel.show_frame(frame)

    def show_caption(self) -> None:
        """While presenting, the bar that would judge the user's cut is out of sight."""
        if not self.caption.isHidden():
            self.caption.show_narration(narrate_turn(self.session.frame, self.gestures.trial))

    def show_document(self, document: Document) -> None:
        super().show_document(document)
        self.data.show_document(document)

    def start(self, document: Document, axes: tuple[int, int] | None = None, round: int = 0) -> None:
        """Show new data, keeping the way in which the user likes to look."""
        old = self.session.view
        (x, y) = axes or document.dataset.telling_features()
        self.session.open(
            Page(document, View(x, y, phases=old.phases, half_alpha=old.half_alpha, detail=old.detail), round)
        )
        self.gestures.set_tool("inspect" if len(document.dataset.train) else "add")

    def _pick(self, name: str) -> None:
        def load() -> None:
            document = catalogue.built_in(name)
            old = self.session.document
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
