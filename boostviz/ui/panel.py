"""What a panel must do, and what the registry knows about it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from boostviz.engine.importance import has_contributions
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import Sheet
from boostviz.task import Task
from boostviz.ui.intents import Intents
from boostviz.ui.worker import MANY_ROWS


class Panel:
    """A view of a frame. Mix it into a widget."""

    def show_frame(self, frame: Frame) -> None:
        raise NotImplementedError

    def is_slow(self, frame: Frame) -> bool:
        """Whether `prepare` must run before this frame, which has a run, is shown."""
        return False

    def prepare(self, frame: Frame) -> None:
        """Work out what `show_frame` will need. This runs on a worker, so it must touch no widget."""

    def let_go(self, blank: Frame) -> None:
        """Drop all that refers to the old run or data, even in parts that are out of sight.

        `blank` has the new data and no run. The panel need not apply to it.
        """
        self.show_frame(blank)

    def as_widget(self) -> QWidget:
        """Python's types cannot say "a Panel that is also a QWidget"."""
        assert isinstance(self, QWidget)
        return self


class Plot(Panel):
    """A panel that is one picture, and so can be painted into a file."""

    title = ""
    exporting = False

    def paint_to(self, painter: QPainter) -> None:
        raise NotImplementedError


def has_many_rows(frame: Frame) -> bool:
    """Whether a pass over the rows is too slow for the window's thread."""
    return len(frame.dataset.train) > MANY_ROWS


@dataclass(frozen=True)
class Need:
    """What must be true of a frame."""

    met_by: Callable[[Frame], bool]
    reason: str  # told to the user when it is not


NOTHING = Need(lambda _: True, "")
POINTS = Need(lambda frame: frame.dataset.image_shape is None, "It needs a table or a pool of classifiers.")
FEATURED = Need(lambda frame: not frame.dataset.is_pool, "A pool of classifiers has no features or classes.")
TABLE = Need(lambda frame: POINTS.met_by(frame) and FEATURED.met_by(frame), "It needs a table.")
POOL = Need(lambda frame: frame.dataset.is_pool, "It needs a pool of classifiers.")
IMAGES = Need(lambda frame: frame.dataset.image_shape is not None, "It needs images.")
SINGLE_FEATURES = Need(
    lambda frame: FEATURED.met_by(frame) and not frame.family.has_pairs, "It needs stumps or trees."
)
AXIS_CUTS = Need(
    lambda frame: TABLE.met_by(frame) and SINGLE_FEATURES.met_by(frame),
    "It needs a table, and stumps or trees.",
)
CONTRIBUTIONS = Need(lambda frame: TABLE.met_by(frame) and has_contributions(frame.family), AXIS_CUTS.reason)
NUMBERS = Need(lambda frame: frame.dataset.has_numbers, "It needs labels that are numbers.")
CLASSES = Need(lambda frame: not frame.dataset.has_numbers, "It needs classes, and the labels are numbers.")
RESIDUALS = Need(
    lambda frame: TABLE.met_by(frame) and frame.has_residuals,
    "It needs a table, and gradient or Newton boosting.",
)


def with_classes(need: Need) -> Need:
    return Need(
        lambda frame: need.met_by(frame) and CLASSES.met_by(frame),
        f"{need.reason} The labels must be classes, not numbers.",
    )


@dataclass(frozen=True)
class PictureExport:
    name: str  # for `export --what`
    plot: Callable[[Intents], Plot]
    title: str
    needs: Need = NOTHING


@dataclass(frozen=True)
class TableExport:
    name: str  # for `export --what`
    sheet: Callable[[Frame], Sheet]
    title: str
    about: str  # in place of a preview
    needs: Need = NOTHING


class Group(Enum):
    """The question that a panel answers. Each is one tab."""

    ROUND = "This round"
    VOTE = "The vote"
    QUALITY = "How good"

    def title(self, frame: Frame) -> str:
        return "The sum" if self is Group.VOTE and frame.dataset.has_numbers else str(self.value)


@dataclass(frozen=True)
class TextExport:
    name: str  # for `export --what`
    text: Callable[[Frame, str, Task], str]  # in the format of a suffix
    suffixes: tuple[str, ...]
    title: str
    about: str  # in place of a preview
    needs: Need = NOTHING


@dataclass(frozen=True)
class PanelType:
    """An export has its own need, since a chart may be worth a file where the window has no room for it."""

    name: str  # in a saved `view.detail` and in a lesson's `beside`
    title: str
    tooltip: str
    build: Callable[[Intents], Panel]
    needs: Need = NOTHING
    exports: tuple[PictureExport | TableExport | TextExport, ...] = ()
    group: Group | None = Group.VOTE  # None for one that is under no tab, such as the plot itself
