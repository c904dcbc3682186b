"""Two to four settings on the points tab's data, under one playhead."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from boostviz.document.view import ErrorGuides, View
from boostviz.document.work import Page
from boostviz.engine.learners import next_deeper
from boostviz.engine.settings import PICKS, Settings, losses_for
from boostviz.explain.comparison import Verdict, verdict
from boostviz.explain.curves import LETTERS
from boostviz.explain.frame import Frame
from boostviz.explain.validation import suits_folds
from boostviz.explain.wording import count_of, error_name, error_text, settings_summary
from boostviz.ui.intents import Intents, ViewChanges
from boostviz.ui.openers import FormOpener
from boostviz.ui.panels.folds_bar import FoldsBar
from boostviz.ui.plots.curves import ComparedFoldsChart, ComparisonChart
from boostviz.ui.plots.main_picture import MainPicture
from boostviz.ui.shell.controls.settings import SettingsPanel
from boostviz.ui.shell.session import Session
from boostviz.ui.shell.tabs.tab import Tab
from boostviz.ui.widgets import button, check, column, holder, label, row, scaled_font, tool

MOST_SETTINGS = len(LETTERS)
_LOWER_RATES = (0.2, 0.1, 0.05)
_ADOPTING = "Train with these settings on the Points tab. Undo takes it back"


def _likely_gains(settings: Settings, classes: int) -> list[dict[str, Any]]:
    """The changes that most often help: for numbers a lower rate, and the next deeper trees."""
    rates = [rate for rate in _LOWER_RATES if rate < settings.learning_rate and not classes]
    changes: list[dict[str, Any]] = [{"learning_rate": rate} for rate in rates[:1]]
    if deeper := next_deeper(settings.family):
        changes.append({"learner": deeper.learner, "depth": deeper.depth})
    return changes


def rival_of(taken: list[Settings], classes: int) -> Settings:
    """A relative of the first settings that is not on show yet."""
    changes: list[dict[str, Any]] = [{"algorithm": name} for name in ("real", "logit", "gentle", "discrete")]
    if not classes:
        changes = [{"algorithm": "gradient", "loss": name} for name in losses_for("gradient", classes)]
        changes.append({"algorithm": "newton", "loss": None})
        # Settings differ if one leaves the usual loss unnamed, though their methods are the same.
        methods = [settings.method(classes) for settings in taken]
        changes = [each for each in changes if taken[0].changed(**each).method(classes) not in methods]
    changes = _likely_gains(taken[0], classes) + changes
    if taken[0].family.is_pool:
        changes = [{"pick": pick, "learning_rate": rate} for rate in (1.0, 0.5) for pick in PICKS]
    return next(rival for change in changes if (rival := taken[0].changed(**change)) not in taken)


class Contestant(QFrame):
    def __init__(
        self,
        intents: Intents,
        change: Callable[[Settings, str], None],
        remove: Callable[[], None],
        adopt: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self.letter = ""
        self.name = label()
        self.errors = label(kind="muted")
        self.picture = MainPicture(intents, brief=True)
        for text in (self.name, self.errors):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.settings = SettingsPanel(change)
        self.use = button("Use on the Points tab", adopt, _ADOPTING)
        self.edit = FormOpener("Settings", holder(column(self.settings, self.use, spacing=10)))
        self.use.clicked.connect(self.edit.popup.close)
        self.remove = tool("Remove these settings", remove, "close")
        self.setLayout(
            column(
                self.name,
                row(self.errors, self.edit, self.remove, grow=self.errors),
                self.picture,
                grow=self.picture,
                margin=7,
                spacing=2,
            )
        )

    def show_frame(self, frame: Frame, outcome: str) -> None:
        """`outcome` stands in for the error while there is no run."""
        settings = frame.document.settings
        classes = len(frame.dataset.classes)
        self.name.setText(f"{self.letter}: {settings_summary(settings, classes)}")
        text = outcome if not frame.run else count_of(frame.voted, "round")
        if frame.run and frame.voted:
            error = f"{error_name(frame)} {error_text(frame, frame.rows(test=True).errors[frame.voted])}"
            text = f"Test {error}" if frame.run.test else f"Training {error}"
        self.errors.setText(text)
        self.settings.show_settings(settings, classes)
        self.picture.show_frame(frame)


class CompareTab(Tab):
    adopted = Signal(object)  # the settings that the Points tab is to take

    def __init__(self, in_use: Callable[[], Settings]) -> None:
        """`in_use` gives the Points tab's settings."""
        super().__init__()
        self._in_use = in_use
        self.contestants: list[Contestant] = []
        self._retired: list[tuple[Contestant, Session]] = []
        self.chart = ComparisonChart(self.intents)
        self.folds_chart = ComparedFoldsChart(self.intents)
        for chart in (self.chart, self.folds_chart):
            # Under wrapped text, Qt would take a chart's preferred height for its least.
            chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._verdict: Verdict | None = None
        self.folds = FoldsBar(self.intents, self._adopt, _ADOPTING)
        self._folds_place = holder(column(self.folds))
        self._cards = row()
        self._name = label()
        self.add = button("Add settings", self._add)
        self.test = check("Test points", lambda on: self.intents.see(test=on))
        self._bar = holder(row(self._name, None, self.test, self.add))
        self._name.setIndent(8)
        self.intents.view_asked.connect(self._look)
        layout = column(self._bar)
        layout.addLayout(self._cards, 7)
        layout.addWidget(holder(row(self.chart, self.folds_chart, margin=4), "card"), 4)
        layout.addWidget(self._folds_place)
        self.setLayout(layout)
        self.playhead.set_speed(10)
        self._type_size: float | None = None
        self._has_folds = False

    @property
    def compared(self) -> tuple[Settings, ...]:
        return tuple(session.document.settings for session in self.sessions)

    def compare(self, page: Page, compared: tuple[Settings, ...]) -> None:
        """Show the page's data, on its axes and at its round, under each of the settings."""
        old = page.view
        view = View(
            old.x,
            old.y,
            plane=old.plane,
            booster=old.booster,
            test=old.test,
            half_alpha=old.half_alpha,
            zoom=old.zoom,
        )
        while len(self.contestants) != len(compared):
            self._resize(len(compared), page)
        self._has_folds = suits_folds(page.document.dataset)
        self.test.setChecked(view.test)
        self.test.setEnabled(page.document.dataset.test is not None)
        self._name.setText(f"{page.document.dataset.name}, as on the Points tab")
        for letter, contestant in zip(LETTERS, self.contestants, strict=False):
            contestant.letter = letter
            contestant.remove.setEnabled(len(compared) > 2)
        self.add.setEnabled(len(compared) < MOST_SETTINGS)
        for session in self.sessions:  # None may show, or reach as far as, the run of the old data.
            session.clear()
        for session, settings in zip(self.sessions, compared, strict=True):
            session.open(
                Page(replace(page.document, settings=settings, choices={}, draws={}), view, page.round)
            )
        self.set_presenting(self._type_size)

    def _resize(self, wanted: int, page: Page) -> None:
        """One card more or fewer. Cards are reused, since a worker may still be winding down in one."""
        if len(self.contestants) > wanted:
            contestant = self.contestants.pop()
            session = self.sessions.pop()
            session.clear()
            self.playhead.forget(session)
            contestant.hide()
            self._retired.append((contestant, session))
            return
        if self._retired:
            contestant, session = self._retired.pop()
            self.sessions.append(session)
        else:
            position = len(self.contestants)
            session = self.add_session(page.document)
            contestant = Contestant(
                self.intents,
                session.set_settings,
                lambda: self._remove(position),
                lambda: self.adopted.emit(session.document.settings),
            )
            session.shown.connect(lambda frame: self._show(contestant, frame, session.outcome))
            self._cards.addWidget(contestant, 1)
        self.contestants.append(contestant)
        contestant.show()

    def _show(self, contestant: Contestant, frame: Frame, outcome: str) -> None:
        if contestant in self.contestants:
            contestant.show_frame(frame, outcome)
            frames = [session.frame for session in self.sessions]
            self.chart.show_frames(frames)
            self.folds_chart.show_frames(frames)
            self._judge()
            self._place_folds()

    def _place_folds(self) -> None:
        """A lesson's step leaves them out, unless it speaks of them."""
        guided = all(session.view.error_guides is ErrorGuides.ALL for session in self.sessions)
        wanted = guided and self._type_size is None
        self._folds_place.setVisible(wanted)
        self.folds_chart.setVisible(wanted and self._has_folds)

    def _judge(self) -> None:
        frames = [session.frame for session in self.sessions]
        self._verdict = verdict(frames, self._in_use())
        finding, offer = (self._verdict.text, self._verdict.offer) if self._verdict else ("", "")
        self.folds.show_frames(frames, finding, offer)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._verdict:  # The Points tab may have other settings by now.
            self._judge()

    def _adopt(self) -> None:
        assert self._verdict
        self.adopted.emit(self._verdict.settings)

    def _page(self) -> Page:
        return Page(self.session.document, self.session.view, self.playhead.wanted)

    def _add(self) -> None:
        classes = len(self.session.document.dataset.classes)
        self.compare(self._page(), (*self.compared, rival_of(list(self.compared), classes)))

    def _remove(self, position: int) -> None:
        self.compare(self._page(), self.compared[:position] + self.compared[position + 1 :])

    def _look(self, changes: ViewChanges) -> None:
        for session in self.sessions:
            session.look(changes)

    def set_presenting(self, type_size: float | None) -> None:
        self._type_size = type_size
        factor = max(0.62 * (type_size or 0) / self.font().pointSizeF(), 1)
        self._bar.setVisible(type_size is None)
        self._place_folds()
        self.chart.setFont(scaled_font(self.font(), factor))
        for contestant in self.contestants:
            contestant.name.setFont(scaled_font(self.font(), factor, bold=True))
            for part in (contestant.errors, contestant.picture):
                part.setFont(scaled_font(self.font(), factor))
            for control in (contestant.edit, contestant.remove):
                control.setVisible(type_size is None)
