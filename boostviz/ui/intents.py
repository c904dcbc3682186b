"""What views ask for. They do not know who answers."""

from dataclasses import dataclass
from typing import TypedDict, Unpack

from PySide6.QtCore import QObject, QRectF, Signal

from boostviz.datasets.dataset import Dataset
from boostviz.document.view import ErrorGuides, ScoreZoom, TriedAlpha, WeightsForm
from boostviz.engine.learners.family import Chosen
from boostviz.engine.learners.learner import Learner
from boostviz.engine.resampling import TypedDraws
from boostviz.engine.settings import Settings
from boostviz.explain.regions import Bounds


class ViewChanges(TypedDict, total=False):
    """Any of the fields of a `View`."""

    x: int
    y: int
    follow: bool
    plane: bool
    own_axes: bool
    booster: int
    alone: bool
    predicted: bool
    test: bool
    judge_test: bool
    error_guides: ErrorGuides
    selected: int | None
    selected_test: int | None
    probe: tuple[float, ...] | None
    phases: bool
    half_alpha: bool
    detail: str
    only: str
    cell: tuple[int, int] | None
    order: str
    zoom: Bounds | None
    score_zoom: ScoreZoom | None
    fractions: bool
    future: bool
    weights_form: WeightsForm
    checking: bool
    tried_alpha: TriedAlpha | None


@dataclass(frozen=True, eq=False)
class RowEdit:
    dataset: Dataset
    name: str  # of the undo step
    zoom: Bounds | None  # what the plot shows afterwards; None fits the data
    gesture: object = None  # edits in a row with the same one are one undo step
    settings: Settings | None = None  # to train with from now on


@dataclass(frozen=True)
class Drop:
    """This round's learner on its way from the plot into the vote."""

    start: QRectF  # the plot's place on the screen
    progress: float  # 0 until it leaves, 1 as it lands


class Intents(QObject):
    """Views call the methods, whose types are checked. A tab answers the signals."""

    round_asked = Signal(int)
    pause_asked = Signal()
    view_asked = Signal(object)
    preview_asked = Signal(object)
    drop_asked = Signal(object)
    stump_asked = Signal(object)
    draws_asked = Signal(object)
    threshold_asked = Signal(float, object)
    rows_asked = Signal(object)
    point_table_asked = Signal()
    checking_asked = Signal(bool)
    folds_asked = Signal()
    undo_asked = Signal()
    redo_asked = Signal()

    def go(self, round: int) -> None:
        self.round_asked.emit(round)

    def pause(self) -> None:
        self.pause_asked.emit()

    def see(self, **changes: Unpack[ViewChanges]) -> None:
        self.view_asked.emit(changes)

    def preview(self, learner: Learner | None) -> None:
        """Show a learner in the plot for a moment, or with None stop showing it."""
        self.preview_asked.emit(learner)

    def drop(self, drop: Drop | None) -> None:
        """Show the newest learner on its way into the vote, or with None in its place."""
        self.drop_asked.emit(drop)

    def choose(self, stump: Chosen | None) -> None:
        """Make a stump this round's, or with None go back to the best one."""
        self.stump_asked.emit(stump)

    def set_draws(self, typed: TypedDraws | None) -> None:
        """Make these draws this round's, or with None go back to random ones."""
        self.draws_asked.emit(typed)

    def set_threshold(self, probability: float, gesture: object) -> None:
        """Changes in a row with the same `gesture`, unless it is None, are one undo step."""
        self.threshold_asked.emit(probability, gesture)

    def edit_rows(self, edit: RowEdit) -> None:
        self.rows_asked.emit(edit)

    def open_point_table(self) -> None:
        self.point_table_asked.emit()

    def check_work(self, on: bool) -> None:
        self.checking_asked.emit(on)

    def cross_validate(self) -> None:
        self.folds_asked.emit()

    def undo(self) -> None:
        self.undo_asked.emit()

    def redo(self) -> None:
        self.redo_asked.emit()
