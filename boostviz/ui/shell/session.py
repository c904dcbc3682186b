"""One document being worked on: its undo history, its run, and the frame that views draw."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from boostviz._jit import ready
from boostviz.datasets.images.preparation import Preparation
from boostviz.document.answers import Cell, rewritten
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.document.work import Page
from boostviz.engine.learners.family import Chosen
from boostviz.engine.resampling import TypedDraws
from boostviz.engine.run import Run, Stop
from boostviz.engine.settings import Settings
from boostviz.explain.alpha import with_tried_alpha
from boostviz.explain.frame import Folds, Frame
from boostviz.explain.regions import Bounds
from boostviz.explain.validation import FOLDS, can_validate
from boostviz.explain.wording import count_of, duration
from boostviz.task import Task
from boostviz.ui.intents import RowEdit, ViewChanges
from boostviz.ui.shell.playhead import END, Playhead
from boostviz.ui.worker import MANY_ROWS, Tell, Worker

# Most runs end within this time. Waiting for them spares a flash of the plot without its regions.
_PATIENCE_SECONDS = 0.025
# With many rows, the window gets to paint the new points before sorting takes every core.
_HEAD_START_SECONDS = 0.08
_UNDO_STEPS = 500


class _Edit(QUndoCommand):
    def __init__(self, session: "Session", after: Document, text: str, gesture: object) -> None:
        super().__init__(text)
        self._session = session
        self._before = session.document
        self._after = after
        self._gesture = gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._session.adopt(self._after)

    def undo(self) -> None:
        self._session.adopt(self._before)


def _same_rows(before: Document, after: Document) -> bool:
    """Whether a position among the rows still means the same row. Another seed deals them anew."""
    if len(before.dataset.train) != len(after.dataset.train):
        return False
    if after.generator and after.generator != before.generator:
        return False
    return before.dataset.holdout == after.dataset.holdout and before.seed == after.seed


def _first_stage(document: Document) -> str:
    """What the worker is busy with until the first rounds arrive."""
    if not ready.is_ready():
        return "Getting ready"
    return "Training" if document.preparation == Preparation() else "Preparing images"


class Session(QObject):
    shown = Signal(object)  # a new Frame
    edited = Signal()  # the document changed
    would_drop = Signal(str, object)  # the own stumps and draws that a change costs, and a call to go on

    def __init__(self, parent: QObject, playhead: Playhead, document: Document) -> None:
        super().__init__(parent)
        self.playhead = playhead
        self.worker = Worker(self)
        self.validator = Worker(self)
        self._folds = Folds()
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_STEPS)
        self.document = document
        self.view = View()
        self.saved: Document | None = document  # the state that needs no saving
        self.run: Run | None = None
        self.last_edit = 0.0
        self.outcome = ""  # how training ended, in words
        self.frame = Frame(document, None, 0, REWEIGHT, self.view)
        playhead.moved.connect(self._follow_playhead)

    @property
    def interrupted(self) -> bool:
        unfinished = self.run is None or self.run.stopped in (None, Stop.CANCELLED)
        return unfinished and not self.worker.busy and self.document.dataset.trainable

    def page(self) -> Page:
        trained = (self.run.model, self.run.stopped) if self.run and self.run.stopped else None
        round = self.frame.round if trained else min(self.playhead.wanted, self.document.settings.rounds)
        return Page(self.document, self.view, round, self.frame.phase, trained)

    def open(self, page: Page) -> None:
        """Start afresh with other work."""
        self.history.clear()
        self.playhead.pause()
        self.playhead.phases = page.view.phases
        self.playhead.place(page.round, page.phase)
        self.document = page.document
        self.saved = page.document
        self.view = page.view
        self._train(page)
        self.edited.emit()

    def edit(self, document: Document, text: str, gesture: object = None, to_end: bool = False) -> None:
        """An undoable change of data or settings, which takes the user's own stumps and draws along.

        Those in a row with the same `gesture` are one step. With `to_end`, the new run's last round is shown.
        """
        before = self.document
        document = before.changed_to(document)

        def change() -> None:
            if to_end:
                self.playhead.place(END)
            self.history.push(_Edit(self, document, text, gesture))

        self._ask_first(
            len(before.choices) - len(document.choices), len(before.draws) - len(document.draws), change
        )

    def edit_rows(self, edit: RowEdit) -> None:
        self.place_zoom(edit.zoom)
        document = replace(self.document, settings=edit.settings or self.document.settings)
        self.edit(document.with_rows(edit.dataset), edit.name, edit.gesture)

    def place_zoom(self, zoom: Bounds | None) -> None:
        """Set the zoom without showing it, ahead of an edit that will."""
        self.view = replace(self.view, zoom=zoom)

    def _ask_first(self, stumps: int, draws: int, change: Callable[[], None]) -> None:
        lost = []
        if stumps:
            noun = "choice" if self.document.dataset.is_pool else "stump"
            lost.append(f"{count_of(stumps, noun)} of your own")
        if draws:
            lost.append(f"the draws that you typed for {count_of(draws, 'round')}")
        if lost:
            self.would_drop.emit(" and ".join(lost), change)
        else:
            change()

    def adopt(self, document: Document) -> None:
        before, after = self.document.dataset, document.dataset
        self.view = replace(self.view, tried_alpha=None)
        if not _same_rows(self.document, document):
            self.view = replace(self.view, selected=None, selected_test=None)
        if before.features != after.features:
            self.view = replace(self.view, x=0, y=1, probe=None, zoom=None, score_zoom=None)
        keeps_run = document.trains_as(self.document)
        self.document = document
        self.last_edit = time.monotonic()
        if keeps_run:
            self._show()
            self.playhead.changed.emit()
        else:
            self.retrain()
        self.edited.emit()

    def set_settings(self, settings: Settings, name: str) -> None:
        if settings != self.document.settings:
            at_end = self.playhead.at_end and self.playhead.round > 0
            self.edit(self.document.with_settings(settings), f"change of {name}", name, to_end=at_end)

    def choose(self, stump: Chosen | None) -> None:
        """Make a stump this round's, or with None go back to the best one."""
        at = self._own_round()
        document = self.document.with_choice(*at, stump)
        stumps = self.document.choices.keys() - document.choices.keys() - {at}
        draws = self.document.draws.keys() - document.draws.keys()
        text = f"own {self.frame.noun}" if stump else f"best {self.frame.noun}"
        self._ask_first(len(stumps), len(draws), lambda: self.history.push(_Edit(self, document, text, None)))

    def set_draws(self, typed: TypedDraws | None) -> None:
        """Make these draws this round's, or with None go back to random ones."""
        at = self._own_round()
        if typed == self.document.draws.get(at):
            return
        document = self.document.with_draws(*at, typed)
        stumps = self.document.choices.keys() - document.choices.keys()
        draws = self.document.draws.keys() - document.draws.keys() - {at}
        text = "typed draws" if typed else "random draws"
        self._ask_first(len(stumps), len(draws), lambda: self.history.push(_Edit(self, document, text, None)))

    def _own_round(self) -> tuple[int, int]:
        """The round and booster that the user takes over."""
        frame = self.frame
        if frame.boosters > 1:  # That may shorten the booster's run, and the view must stay with it.
            self.view = replace(self.view, booster=frame.booster)
        return frame.round, frame.booster

    def answer(self, texts: Mapping[Cell, str]) -> None:
        answers = rewritten(self.document.answers, texts)
        if answers != self.document.answers:
            self.history.push(_Edit(self, replace(self.document, answers=answers), "answer", None))

    def look(self, changes: ViewChanges) -> None:
        self.view = self.view.changed(**changes)
        self.playhead.phases = self.view.phases
        self._show()
        self.playhead.changed.emit()

    def clear(self) -> None:
        """Drop the run, and any that is coming."""
        self.worker.abandon()
        self._drop_folds()
        self.run = None
        self.outcome = ""
        self.playhead.forget(self)
        self.frame = Frame(self.document, None, 0, REWEIGHT, self.view)

    def cross_validate(self) -> None:
        """A view may ask while it is being drawn, so nothing is shown until the folds end."""
        if self._folds.result or self._folds.busy or not can_validate(self.frame):
            return
        document = self.document
        rounds = self.frame.as_trained().model.rounds
        self._folds = Folds(busy=True)
        self.validator.start(
            "Cross-validating",
            lambda task, _: document.cross_validate(rounds, FOLDS, task),
            lambda result: self._take_folds(Folds(result)),
            lambda message: self._take_folds(Folds(problem=message or "Cross-validation was cancelled.")),
        )

    def _take_folds(self, folds: Folds) -> None:
        self._folds = folds
        self._show()

    def _drop_folds(self) -> None:
        self._folds = Folds()
        self.validator.abandon()

    def retrain(self) -> None:
        self._train(Page(self.document))

    def _train(self, page: Page) -> None:
        document = page.document
        self._drop_folds()
        self.run = None
        self.outcome = ""
        if not document.dataset.trainable:
            self.worker.abandon()
            self._take(None, growing=False)
            return

        def work(task: Task, tell: Tell) -> tuple[Run, str]:
            ready.get_ready(task)
            if len(document.dataset.train) > MANY_ROWS:
                time.sleep(_HEAD_START_SECONDS)
            began = time.perf_counter()
            run = page.run(task) if page.trained else document.train(task, tell)
            took = f"Trained in {duration(time.perf_counter() - began)}"
            if run.stopped == Stop.CANCELLED:
                return run, f"Cancelled after {count_of(run.rounds, 'round')}"
            return run, "Saved model" if page.trained else took

        self.worker.start(_first_stage(document), work, self._finished, self._failed, self._arrived)
        if ready.is_ready() and document.dataset.train.columns.size < 500_000:
            self.worker.wait(_PATIENCE_SECONDS)
        if self.worker.busy and self.run is None:
            self._take(None, growing=True)

    def _arrived(self, run: Run) -> None:
        self.worker.title = "Training"
        self.worker.set_progress(run.rounds / self.document.settings.rounds)
        self._take(run, growing=True)

    def _finished(self, result: tuple[Run, str]) -> None:
        self.outcome = result[1]
        self._take(result[0], growing=False)

    def _failed(self, message: str) -> None:
        self.outcome = message or "Cancelled"
        self._take(None, growing=False)

    def _take(self, run: Run | None, growing: bool) -> None:
        self.run = run
        self.playhead.set_reach(self, run.rounds if run else 0, growing)
        self._show()
        self.playhead.changed.emit()

    def _follow_playhead(self) -> None:
        tried = self.view.tried_alpha
        playhead = self.playhead
        # A lesson's step may ask for a round that training has not reached yet.
        if tried and (tried.round not in (playhead.round, playhead.wanted) or playhead.phase != REWEIGHT):
            self.view = replace(self.view, tried_alpha=None)
        self._show()

    def _show(self) -> None:
        run = self.run
        view = self.view
        if view.checking:  # No view can give away what it is not given.
            run = None
            view = replace(view, future=False)
        round = min(self.playhead.round, run.rounds if run else 0)
        phase = self.playhead.phase if round == self.playhead.round else REWEIGHT
        self.frame = with_tried_alpha(
            Frame(self.document, run, round, phase, view, folds=self._folds if run else Folds())
        )
        self.shown.emit(self.frame)
