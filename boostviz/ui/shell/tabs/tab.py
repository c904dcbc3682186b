"""What the tabs share: a playhead, sessions, and the three-column layout."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QWidget

from boostviz.document.document import Document
from boostviz.explain.frame import Frame
from boostviz.explain.wording import count_of
from boostviz.ui.dialogs.messages import Answer, Role, ask
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Panel
from boostviz.ui.panels.details import Details
from boostviz.ui.plots.curves import ErrorChart
from boostviz.ui.shell.controls.narration import NarrationCard
from boostviz.ui.shell.controls.settings import SettingsPanel
from boostviz.ui.shell.playhead import Playhead
from boostviz.ui.shell.session import Session
from boostviz.ui.widgets import column, holder, label, row, scaled_font

Guard = Callable[[Callable[[], None]], None]  # runs an action once unsaved work has been dealt with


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

    def add_session(self, document: Document) -> Session:
        session = Session(self, self.playhead, document)
        session.worker.changed.connect(self.changed)
        session.edited.connect(self.edited)
        self.sessions.append(session)
        return session

    def set_presenting(self, type_size: float | None) -> None:
        """Show only the main picture and its sentence, in type of this many points; or, with None,
        everything.
        """
        raise NotImplementedError


class DocumentTab(Tab):
    """Data and settings on the left, the main picture in the middle, explanations on the right."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        session = self.add_session(document)
        self.intents.view_asked.connect(session.look)
        self.intents.stump_asked.connect(session.choose)
        self.intents.rows_asked.connect(session.edit_rows)
        self.intents.undo_asked.connect(session.history.undo)
        self.intents.redo_asked.connect(session.history.redo)
        session.would_drop.connect(self._ask_to_drop)
        self.settings = SettingsPanel(session.set_settings)
        self.narration = NarrationCard()
        self.caption = NarrationCard(wide=True)
        self.details = Details(self.intents)
        self.errors = ErrorChart(self.intents)
        self._shown_document: Document | None = None

    def lay_out(self, data: QWidget, extras: list[QWidget], bar: Panel, picture: Panel, under: Panel) -> None:
        self._picture = picture
        self._under = under
        self._bar = bar
        line = self.fontMetrics().height()
        self._side = QScrollArea()
        self._side.setWidget(
            holder(
                column(
                    data,
                    label("Boosting", "heading"),
                    *extras[:-1],
                    self.settings,
                    extras[-1],
                    None,
                    margin=2,
                    spacing=8,
                )
            )
        )
        self._side.setWidgetResizable(True)
        self._side.setFrameShape(QFrame.Shape.NoFrame)
        self._side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._side.setMinimumWidth(max(14 * line, 218))
        self.stage = row(spacing=12)
        self.stage.addWidget(picture.as_widget(), 3)
        card = holder(
            column(bar.as_widget(), self.stage, under.as_widget(), grow=self.stage, margin=5, spacing=2),
            "card",
        )
        self._lower = QSplitter(Qt.Orientation.Vertical)
        self._lower.addWidget(self.details)
        self._lower.addWidget(holder(column(self.errors, margin=4), "card"))
        self._lower.setSizes([3100, 2000])
        self._right = holder(column(self.narration, self._lower, grow=self._lower))
        self.splitter = QSplitter()
        for position, part in enumerate(
            (self._side, holder(column(card, self.caption, grow=card)), self._right)
        ):
            self.splitter.addWidget(part)
            self.splitter.setStretchFactor(position, (0, 2, 1)[position])
        self.splitter.setSizes([14 * line, 40 * line, 28 * line])
        for splitter in (self.splitter, self._lower):
            splitter.setHandleWidth(6)
            splitter.setChildrenCollapsible(False)
        self.setLayout(column(self.splitter))
        self.caption.hide()
        self.session.shown.connect(self._show)

    def show_document(self, document: Document) -> None:
        self.settings.show_settings(document.settings, len(document.dataset.classes))

    def _show(self, frame: Frame) -> None:
        if frame.document is not self._shown_document:
            self._shown_document = frame.document
            self.show_document(frame.document)
        self._picture.show_frame(frame)
        if self.caption.isHidden():
            for view in (self._bar, self._under, self.narration, self.details, self.errors):
                view.show_frame(frame)
        else:
            self.show_caption()

    def show_caption(self) -> None:
        self.caption.show_frame(self.session.frame)

    def _ask_to_drop(self, stumps: int, change: Callable[[], None]) -> None:
        self.restore_controls()  # Going on sets them again.
        answers: list[Answer] = [("Cancel", Role.RejectRole, None), ("Drop", Role.DestructiveRole, change)]
        ask(self.window(), f"This change drops {count_of(stumps, 'stump')} of your own. Go on?", answers)

    def restore_controls(self) -> None:
        """After a change that was declined or refused."""
        self.show_document(self.session.document)

    def set_presenting(self, type_size: float | None) -> None:
        for part in (self._side, self._right, self._bar.as_widget(), self._under.as_widget()):
            part.setVisible(type_size is None)
        self.caption.setVisible(type_size is not None)
        factor = (type_size or self.font().pointSizeF()) / self.font().pointSizeF()
        self.caption.setFont(scaled_font(self.font(), factor))
        self._picture.as_widget().setFont(scaled_font(self.font(), max(0.72 * factor, 1)))
        self._show(self.session.frame)
