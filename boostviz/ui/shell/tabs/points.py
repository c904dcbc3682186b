"""The points tab."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boostviz.datasets.generators import Generator
from boostviz.document import catalogue
from boostviz.document.document import Document
from boostviz.document.view import View
from boostviz.document.work import Page
from boostviz.errors import InputError
from boostviz.explain.narration import narrate_turn
from boostviz.explain.plane import plane_of
from boostviz.ui.intents import ViewChanges
from boostviz.ui.plots.gestures import Gestures
from boostviz.ui.plots.main_picture import MainPicture
from boostviz.ui.plots.point_plot import PointPlot
from boostviz.ui.plots.pool_gestures import PoolGestures
from boostviz.ui.plots.strip import VoteStrip
from boostviz.ui.shell.controls.data import DataPanel
from boostviz.ui.shell.controls.heading import Heading
from boostviz.ui.shell.controls.plot_bar import PlotBar
from boostviz.ui.shell.playhead import END
from boostviz.ui.shell.tabs.tab import DocumentTab, Guard
from boostviz.ui.widgets import button, column, holder

_HABITS = ("phases", "half_alpha", "detail", "fractions", "future")


def _is_blank(document: Document) -> bool:
    """Whether it is there to be filled in."""
    rows = document.dataset.train
    return not rows.columns.any() if document.dataset.is_pool else not len(rows)


class PointsTab(DocumentTab):
    def __init__(self, guard: Guard, open_file: Callable[[], None], compare: Callable[[], None]) -> None:
        super().__init__(catalogue.built_in(catalogue.FIRST))
        self._guard = guard
        self._habits: dict[str, Any] = {}  # the user's own choices; a lesson's do not outlast it
        self.intents.view_asked.connect(self._note_habits)
        self.picture = MainPicture(self.intents)
        self.grid = self.picture.grid
        self.strip = VoteStrip(self.intents)
        self.gestures = Gestures(self.plot, self.intents, self.session.frame)
        self.session.shown.connect(self.gestures.show_frame)
        self.picture.switched.connect(self.gestures.set_plot)
        pool_gestures = PoolGestures(self.grid, self.intents)
        self.gestures.changed.connect(lambda: pool_gestures.set_tool(self.gestures.tool))
        self.data = DataPanel(self.pick, self._regenerate, self._split, open_file)
        self.compare = button("Compare with…", compare, "Put these settings beside others, on the same data")
        self.heading = Heading(self.data, holder(column(self.settings, self.compare, spacing=10)))
        self.compare.clicked.connect(self.heading.method.popup.close)
        self.bar = PlotBar(self.heading, self.intents, self.gestures, pool_gestures, self._train_on_shown)
        self.intents.preview_asked.connect(self.picture.set_preview)
        self.lay_out(self.bar, self.picture, self.strip)
        self.intents.checking_asked.connect(self._check_or_solve)
        self.gestures.changed.connect(self.show_caption)
        self.playhead.set_speed(1)

    @property
    def plot(self) -> PointPlot:
        return self.picture.plot

    def under_height(self, line: int) -> int:
        return min(max(self.height() // 11, 3 * line), 5 * line)

    def show_caption(self) -> None:
        """While presenting, the bar that would judge the user's cut is out of sight."""
        if not self.caption.isHidden():
            self.caption.show_narration(narrate_turn(self.session.frame, self.gestures.trial))

    def show_document(self, document: Document) -> None:
        super().show_document(document)
        self.data.show_document(document)
        self.heading.show_document(document)

    def start(self, document: Document, axes: tuple[int, int] | None = None, round: int = 0) -> None:
        """Show new data, keeping the way in which the user likes to look."""
        x, y = axes or document.dataset.telling_features()
        chosen = axes is not None
        self.session.open(Page(document, View(x, y, plane=chosen, own_axes=chosen, **self._habits), round))
        self.gestures.set_tool("add" if _is_blank(document) else "inspect")

    def _check_or_solve(self, checking: bool) -> None:
        if self.session.view.checking and not checking:
            self.playhead.jump(END)  # for points that are still being trained on, or cannot be checked
            self.homework.show_solution()
        else:
            self.set_checking(checking)

    def _note_habits(self, changes: ViewChanges) -> None:
        self._habits |= {name: value for name, value in changes.items() if name in _HABITS}

    def pick(self, name: str) -> None:
        def load() -> None:
            document = catalogue.built_in(name)
            old = self.session.document
            own = catalogue.has_own_settings(name) or catalogue.has_own_settings(old.origin)
            # Settings belong to a kind of data: AdaBoost fits no numbers, and they need a lower rate.
            alike = not old.dataset.is_pool and old.dataset.has_numbers == document.dataset.has_numbers
            if alike and not own:
                document = document.with_settings(old.settings.suited_to(len(document.dataset.classes)))
            if name == catalogue.TYPED:
                self.start(document)
                self.gestures.set_tool("inspect")
                self.set_checking(True)  # or the answers would appear as the points are typed
                self.intents.open_point_table()
            else:
                self.start(document, round=document.settings.rounds if _is_blank(document) else 0)

        self.restore_controls()
        self.heading.data.popup.close()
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
            self.data.show_problem(str(error))
        else:
            self.session.edit(
                replace(document, dataset=dataset, seed=seed), "change of test rows", "hold-out"
            )

    def _train_on_shown(self) -> None:
        document = self.session.document
        dataset = document.dataset.with_features(plane_of(self.session.frame).features)
        dataset = replace(dataset, name=f"{dataset.name} (2 of {len(document.features)} features)")
        self.session.edit(replace(document, dataset=dataset, generator=None), "training on two features")
