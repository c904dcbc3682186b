"""What the tabs share: a playhead, sessions, and the layout around the main picture."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from boostviz.document.document import Document
from boostviz.document.view import ErrorGuides
from boostviz.explain.frame import Frame
from boostviz.explain.homework.kinds import is_small_exercise
from boostviz.ui.dialogs.messages import Answer, Role, ask
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Panel
from boostviz.ui.panels.details import Details
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.shell.controls.homework import Homework
from boostviz.ui.shell.controls.narration import Caption, NarrationCard
from boostviz.ui.shell.controls.settings import SettingsPanel
from boostviz.ui.shell.playhead import Playhead
from boostviz.ui.shell.session import Session
from boostviz.ui.widgets import button, column, holder, label, scaled_font

Guard = Callable[[Callable[[], None]], None]  # runs an action once unsaved work has been dealt with
# The panel's share of the width.
PANEL_SHARE = 0.29
_PRESENTED_SHARE = 0.42
_MOST_HOMEWORK_SHARE = 0.6
_LEAST_PANEL_LINES = 20.5


class Tab(QWidget):
    changed = Signal()  # a session's work or outcome
    edited = Signal()  # a session's document

    def __init__(self) -> None:
        super().__init__()
        self.playhead = Playhead(self)
        self.intents = Intents(self)
        self.sessions = list[Session]()
        self.intents.round_asked.connect(self.playhead.jump)
        self.intents.pause_asked.connect(self.playhead.pause)

    @property
    def session(self) -> Session:
        return self.sessions[0]

    @property
    def sole_frame(self) -> Frame | None:
        """None where several runs are on show."""
        return self.session.frame if len(self.sessions) == 1 else None

    def add_session(self, document: Document) -> Session:
        session = Session(self, self.playhead, document)
        session.worker.changed.connect(self.changed)
        session.validator.changed.connect(self.changed)
        self.intents.folds_asked.connect(session.cross_validate)
        session.edited.connect(self.edited)
        self.sessions.append(session)
        return session

    def show_all_guides(self) -> None:
        """Bring back the error curves that a lesson left out."""
        if any(session.view.error_guides is not ErrorGuides.ALL for session in self.sessions):
            self.intents.see(error_guides=ErrorGuides.ALL)

    def set_presenting(self, type_size: float | None) -> None:
        """Show only the main picture and its sentence, in type of this many points; or, with None,
        everything.
        """
        raise NotImplementedError


class DocumentTab(Tab):
    """The main picture under its bar and, on the right, the round in words and one panel."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        session = self.add_session(document)
        self.intents.view_asked.connect(session.look)
        self.intents.stump_asked.connect(session.choose)
        self.intents.draws_asked.connect(session.set_draws)
        self.intents.threshold_asked.connect(self._set_threshold)
        self.intents.rows_asked.connect(session.edit_rows)
        self.intents.undo_asked.connect(session.history.undo)
        self.intents.redo_asked.connect(session.history.redo)
        session.would_drop.connect(self._ask_to_drop)
        self.settings = SettingsPanel(session.set_settings)
        self.narration = NarrationCard()
        self.caption = Caption()
        self.details = Details(self.intents)
        self.homework = Homework(session.answer, partial(self.set_checking, False))
        self.homework.grown.connect(self._fit_parts)
        self.homework.solution_asked.connect(self._open_solution)
        self._tie_note = label(wrap=True)
        self._tie_note.setMargin(6)
        self._check = button(
            "Check my work",
            partial(self.set_checking, True),
            "Hide the rounds, and type in your own (Ctrl+G)",
        )
        self._check.setObjectName("invitation")
        self._shown_document: Document | None = None
        self.panel_share = PANEL_SHARE

    def lay_out(self, bar: Panel, picture: Panel, under: Panel) -> None:
        self._picture = picture
        self._under = under
        self._bar = bar
        parts = (bar.as_widget(), picture.as_widget(), under.as_widget())
        card = holder(column(*parts, grow=picture.as_widget(), margin=4, spacing=1), "card")
        self._right = holder(
            column(self._tie_note, self.narration, self.details, self._check, grow=self.details, spacing=5)
        )
        self._right.setMinimumWidth(round(_LEAST_PANEL_LINES * self.fontMetrics().height()))
        self.splitter = QSplitter()
        self.splitter.addWidget(card)
        self.splitter.addWidget(self._right)
        self.splitter.addWidget(self.homework)
        self.homework.hide()
        self._tie_note.hide()
        self.splitter.splitterMoved.connect(self._keep_share)
        self.splitter.setHandleWidth(5)
        self.splitter.setChildrenCollapsible(False)
        self.setLayout(column(self.splitter, self.caption, grow=self.splitter))
        self.caption.hide()
        self.session.shown.connect(self._show)

    def show_document(self, document: Document) -> None:
        self.settings.show_settings(document.settings, len(document.dataset.classes))

    def _show(self, frame: Frame) -> None:
        if frame.document is not self._shown_document:
            self._shown_document = frame.document
            self._tie_note.hide()
            self.show_document(frame.document)
        if frame.view.checking == self.homework.isHidden():
            self._switch_mode(frame.view.checking)
        self._check.setVisible(self.caption.isHidden() and is_small_exercise(frame.document))
        self._picture.show_frame(frame)
        self._under.show_frame(frame)
        if frame.view.checking:
            self._bar.show_frame(frame)
            self.show_caption()
            self._right.hide()
            self.homework.show_frame(replace(frame, run=self.session.run))
        elif self.caption.isHidden():
            for view in (self._bar, self.narration, self.details):
                view.show_frame(frame)
        else:
            self.show_caption()
            self._right.setVisible(self.details.pinned in panels_for(frame))
            if not self._right.isHidden():
                self.details.show_frame(frame)

    def _set_threshold(self, threshold: float, gesture: object) -> None:
        document = self.session.document
        if threshold != document.threshold:
            self.session.edit(replace(document, threshold=threshold), "change of threshold", gesture)

    def set_checking(self, on: bool) -> None:
        self.playhead.pause()
        self.intents.see(checking=on)
        (self.homework.table if on else self).setFocus()

    def _open_solution(self, round: int, tie_note: str) -> None:
        self.intents.go(round)
        self._tie_note.setText(tie_note)
        self._tie_note.setVisible(bool(tie_note))

    def _switch_mode(self, checking: bool) -> None:
        self.homework.let_go()
        self.homework.setVisible(checking)
        self._right.setVisible(not checking)
        self._under.as_widget().setVisible(not checking)
        self._fit_parts()
        self.changed.emit()

    def show_caption(self) -> None:
        self.caption.show_frame(self.session.frame)

    @property
    def beside(self) -> Panel | None:
        """The panel beside the picture while presenting."""
        return None if self.caption.isHidden() or self._right.isHidden() else self.details.page

    def show_beside(self, name: str | None) -> None:
        """While presenting, put a panel beside the picture, or with None take it away."""
        self.details.pin(name)
        self._show(self.session.frame)

    def _ask_to_drop(self, lost: str, change: Callable[[], None]) -> None:
        self.restore_controls()  # Going on sets them again.
        answers: list[Answer] = [("Cancel", Role.RejectRole, None), ("Drop", Role.DestructiveRole, change)]
        ask(self.window(), f"This change drops {lost}. Go on?", answers)

    def restore_controls(self) -> None:
        """After a change that was declined or refused."""
        self.show_document(self.session.document)

    def set_presenting(self, type_size: float | None) -> None:
        presenting = type_size is not None
        self._right.show()
        for part in (self.narration, self._bar.as_widget()):
            part.setVisible(not presenting)
        self.caption.setVisible(presenting)
        factor = (type_size or self.font().pointSizeF()) / self.font().pointSizeF()
        self.caption.setFont(scaled_font(self.font(), factor))
        for view in (self._picture.as_widget(), self._under.as_widget(), self.details):
            view.setFont(scaled_font(self.font(), max(0.72 * factor, 1)))
        self._fit_parts()
        self.show_beside(None)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_parts()

    def _keep_share(self) -> None:
        if self.caption.isHidden() and self.homework.isHidden():
            self.panel_share = self._right.width() / self.width()

    def _fit_parts(self) -> None:
        panel = round(self.width() * (self.panel_share if self.caption.isHidden() else _PRESENTED_SHARE))
        if self.homework.isHidden():
            self.splitter.setSizes([self.width() - panel, panel, 0])
        else:
            table = min(max(panel, self.homework.wanted_width), round(self.width() * _MOST_HOMEWORK_SHARE))
            self.splitter.setSizes([self.width() - table, 0, table])
        under = self._under.as_widget()
        under.setFixedHeight(self.under_height(under.fontMetrics().height()))

    def under_height(self, line: int) -> int:
        """Of the strip under the picture, whose lines of text are `line` high."""
        raise NotImplementedError
