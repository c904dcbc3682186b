"""The main window: it puts the parts together and passes commands to them."""

from PySide6.QtCore import QByteArray, QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QUndoStack
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMainWindow, QMessageBox

from boostviz.datasets.recipe import Recipe
from boostviz.desktop import install_launcher
from boostviz.document import catalogue
from boostviz.document.work import Page
from boostviz.errors import InputError
from boostviz.ui import preferences, theme
from boostviz.ui.dialogs import small
from boostviz.ui.dialogs.apply_model import apply_model
from boostviz.ui.dialogs.messages import Role, ask, present, show_problem
from boostviz.ui.dialogs.new_exercise import NewExercise
from boostviz.ui.dialogs.point_table import PointTable
from boostviz.ui.icons import recolour_icons
from boostviz.ui.motion import MOTION
from boostviz.ui.resolution import local_points
from boostviz.ui.shell.actions import build_menus
from boostviz.ui.shell.files import Files
from boostviz.ui.shell.lecture.lecture import Lecture
from boostviz.ui.shell.presenter import PresenterControls
from boostviz.ui.shell.tabs.tab import PANEL_SHARE, DocumentTab
from boostviz.ui.shell.transport import Transport
from boostviz.ui.shell.workspace import TABS, Workspace
from boostviz.ui.widgets import Choice, button, column, holder, row, scaled_font
from boostviz.ui.worker import Worker
from boostviz.version import __version__

_ABOUT = f"""boostviz {__version__} shows AdaBoost at work. MIT licence.

The handwriting is derived from MNIST, by Yann LeCun and Corinna Cortes (CC BY-SA 3.0). \
The iris, wine and breast cancer tables come from the UCI Machine Learning Repository through scikit-learn. \
The diabetes table is from Efron, Hastie, Johnstone and Tibshirani (2004), also through scikit-learn."""
_CORNER_PIXELS = 10


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.presenting = False
        self._may_close = False
        self._geometry = QByteArray()  # from before presenting
        space = self.workspace = Workspace()
        self.files = Files(self, space)
        space.replacement_asked.connect(self.files.replace_data)
        space.table_asked.connect(self.files.choose)
        space.images_asked.connect(self.files.importer.open_images)
        space.labelling_asked.connect(self.apply_model)
        space.points.intents.point_table_asked.connect(self.edit_points)
        self.lecture = Lecture(self, space, self.files)
        self.transport = Transport(lambda: space.tab, self._retrain)
        self.course = button("Start the course", self.lecture.begin_course, "Boosting, step by step")
        self.course.setObjectName("invitation")
        self.tabs = Choice(TABS, space.switch)
        self.tabs.setFont(scaled_font(self.font(), 1.05, bold=True))
        self._shortcuts = build_menus(self)
        body = column(self.lecture.bar, space, self.transport, grow=space, spacing=5)
        body.setContentsMargins(5, 2, 5, 5)
        self._corner = holder(row(self.course, self.tabs, margin=1, spacing=18))
        if self.menuBar().isNativeMenuBar():
            body.insertWidget(0, self._corner)
        else:
            self.menuBar().setCornerWidget(self._corner)
        self.setCentralWidget(holder(body))
        self.presenter = PresenterControls(self, lambda: space.tab, lambda: self.set_presenting(False))
        theme.dress(self)
        self.setAcceptDrops(True)
        MOTION.enabled = preferences.recall("motion", "on") == "on"
        for signal in (space.changed, self.files.reader.changed, self.files.saver.writer.changed):
            signal.connect(self._show_work)
        space.moved.connect(self.transport.show_position)
        space.currentChanged.connect(self._fit_tab)
        self.files.changed.connect(self._show_title)
        self.lecture.changed.connect(self._follow_lesson)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        room = self.screen().availableSize()
        self.resize(
            QSize(max(1366, room.width() * 5 // 6), max(768, room.height() * 5 // 6)).boundedTo(
                room - QSize(2, 32)
            )
        )
        self.restoreGeometry(preferences.recall("geometry", QByteArray()))
        space.points.panel_share = float(preferences.recall("panel_share", str(PANEL_SHARE)))
        space.points.session.open(Page(space.points.session.document))
        space.points.plot.setFocus()

    def _show_title(self) -> None:
        name = (
            self.files.state.path.name
            if self.files.state.path
            else self.workspace.tab.session.document.dataset.name
        )
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – boostviz")
        self.setWindowModified(self.files.state.unsaved)

    def _show_work(self) -> None:
        sessions = self.workspace.tab.sessions
        if not sessions:
            return
        workers = [self.files.reader, self.files.saver.writer, *(session.worker for session in sessions)]
        workers += [session.validator for session in sessions]
        outcome = sessions[0].outcome if len(sessions) == 1 else ""
        self.transport.show_work(
            [worker for worker in workers if worker.busy], outcome, any(each.interrupted for each in sessions)
        )
        self.transport.setVisible(not self.presenting and not sessions[0].view.checking)
        self.tabs.select(self.workspace.name)
        self._show_title()

    def _retrain(self) -> None:
        for session in self.workspace.tab.sessions:
            if session.interrupted:
                session.retrain()

    def history(self) -> QUndoStack:
        """Of the tab in front; among compared settings, of those changed last."""
        return max(self.workspace.tab.sessions, key=lambda session: session.last_edit).history

    def press_space(self) -> None:
        """A control has the focus only if the user went there by keyboard, and then Space is its key."""
        focus = QApplication.focusWidget()
        if isinstance(focus, QAbstractButton):
            focus.click()
        elif isinstance(focus, QComboBox):
            focus.showPopup()
        else:
            self.workspace.tab.playhead.toggle()

    def click_through(self, by: int) -> None:
        if self.lecture.is_open:
            self.lecture.step(by)
        else:
            self.workspace.tab.playhead.nudge(by)

    def press_arrow(self, by: int) -> None:
        """Some clickers send arrows, so on a projector these give the lesson."""
        if self.presenting:
            self.click_through(by)
        else:
            self.workspace.tab.playhead.nudge(by)

    def escape(self) -> None:
        if self.workspace.tab.session.frame.untried:
            self.workspace.tab.intents.see(tried_alpha=None)
        elif self.presenting:
            self.set_presenting(False)
        elif self.transport.cancel.isVisible():
            self.transport.cancel_work()
        else:
            self.workspace.points.gestures.set_tool("inspect")
            self.workspace.tab.intents.see(selected=None, cell=None)
            self.workspace.tab.setFocus()

    def set_presenting(self, on: bool) -> None:
        self.presenting = on
        for part in (self.menuBar(), self._corner):
            part.setVisible(not on)
        self._fit_tab()
        self._show_work()
        if on:
            self._geometry = self.saveGeometry()
            self.showFullScreen()
        else:
            self.showNormal()
            self.restoreGeometry(self._geometry)

    def _fit_tab(self) -> None:
        usual = self.font().pointSizeF()
        size = max(local_points(self.screen().size().height() / 46), 1.4 * usual) if self.presenting else None
        self.workspace.tab.set_presenting(size)
        self.lecture.set_presenting(size)
        self.presenter.setVisible(self.presenting)
        self.presenter.place(_CORNER_PIXELS)
        self._follow_lesson()

    def _follow_lesson(self) -> None:
        self.course.setVisible(not self.lecture.is_open)
        if not self.menuBar().isNativeMenuBar():
            self.menuBar().setCornerWidget(self._corner)  # Only this makes the bar measure it again.
        if isinstance(tab := self.workspace.tab, DocumentTab):
            tab.caption.sentence.setVisible(not self.lecture.is_open)  # The step's text stands for it.
        if self.presenting:
            self.presenter.follow(self.lecture.beside)

    def set_motion(self, on: bool) -> None:
        MOTION.enabled = on
        preferences.remember(motion="on" if on else "off")

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.presenter.place(_CORNER_PIXELS)

    def set_theme(self, name: str) -> None:
        preferences.remember(theme=name)
        self._apply_theme()

    def _apply_theme(self) -> None:
        theme.apply(preferences.recall("theme", "system"))
        recolour_icons(self)

    def apply_model(self) -> None:
        frame = self.workspace.tab.session.frame.as_trained()
        apply_model(self, self.files.reader, self.files.saver.writer, frame, self.files.state.inputs)

    def export(self, what: str | None = None) -> None:
        from boostviz.ui.dialogs.export import ExportDialog

        self.workspace.tab.playhead.pause()
        frames = [session.frame.as_trained() for session in self.workspace.tab.sessions]
        present(ExportDialog(self, frames, what, self.files.state.inputs))

    def edit_points(self) -> None:
        points = self.workspace.points
        dialog = PointTable(self, points.intents, points.session.frame)
        points.session.shown.connect(dialog.show_frame)
        present(dialog)

    def new_exercise(self) -> None:
        space = self.workspace

        def start(recipe: Recipe) -> None:
            space.points.start(catalogue.new_exercise(recipe))
            space.switch("points")

        def type_own() -> None:
            space.switch("points")
            space.points.pick(catalogue.TYPED)

        last = space.points.session.document.recipe
        present(
            NewExercise(self, last, lambda recipe: self.files.replace_data(lambda: start(recipe)), type_own)
        )

    def set_ranges(self) -> None:
        points = self.workspace.points
        points.gestures.open_plane()
        present(
            small.RangeDialog(
                self, points.plot.window_range, lambda zoom: points.intents.see(zoom=zoom, follow=False)
            )
        )

    def show_shortcuts(self) -> None:
        small.show_shortcuts(self, self._shortcuts)

    def _tell(self, text: str) -> None:
        ask(self, text, [("OK", Role.RejectRole, None)], icon=QMessageBox.Icon.Information)

    def about(self) -> None:
        self._tell(_ABOUT)

    def install(self) -> None:
        try:
            self._tell(install_launcher())
        except InputError as error:
            show_problem(self, str(error))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if event.source() is None and (data.hasUrls() or data.hasImage() or data.hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take(event.mimeData())

    def _close_for_good(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.files.saver.finish()
        if self.files.state.unsaved and not self._may_close:
            event.ignore()
            self.files.guard(self._close_for_good)
            return
        self._may_close = True
        geometry = self._geometry if self.presenting else self.saveGeometry()
        self.workspace.tab.playhead.pause()
        workers = self.findChildren(Worker)
        for worker in workers:
            worker.abandon()
        self.hide()  # A compilation cannot be cancelled, so the window goes before the wait.
        preferences.remember(geometry=geometry, panel_share=str(self.workspace.points.panel_share))
        self.files.recovery.close()
        for worker in workers:
            worker.join()
        self.closed.emit()
