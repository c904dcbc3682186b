"""A learner as a small picture, at rest or on its way from the plot into the vote."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from boostviz.engine.learners.learner import Learner
from boostviz.explain.arrangement import learner_arrangement, leaves_of
from boostviz.explain.cells import Cells
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, fitted_window, plane_of
from boostviz.explain.regions import Bounds, leaf_cells, leaf_confidence, leaf_sides, learner_regions
from boostviz.explain.scores import shows_scores, stretches_of
from boostviz.explain.uneven_axis import legible_axis
from boostviz.explain.wording import leaf_text, rule
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import pen, type_scale
from boostviz.ui.plots.paths import filled
from boostviz.ui.plots.ramps import Ramp
from boostviz.ui.widgets import scaled_font

_NAME_SHARE = 0.5  # of the height, above a step


@dataclass(frozen=True, eq=False)
class Thumbnail:
    across: np.ndarray  # the cells' edges, as shares of the width
    down: np.ndarray
    colours: list[list[QColor]]  # down × across
    words: list[str]  # for what the picture cannot show
    areas: tuple[tuple[QPainterPath, QColor], ...] = ()  # over the cells, in shares of the width and height
    words_share: float = 1.0  # of the height, from the top


def _of_shape(frame: Frame, learner: Learner, window: Bounds) -> Thumbnail:
    colours = theme.current()
    sides = leaf_sides(frame, learner).tolist()
    strength = _strength(leaf_confidence(frame, learner, np.arange(len(sides))))
    no, yes = learner.sides()
    outside, inside = (colours.tint(colours.colour(sides[leaf]), strength[leaf]) for leaf in (no, yes))
    own = learner_arrangement(learner, plane_of(frame))
    paths = filled([own.borders(leaves_of, window), own.rim(leaves_of, window)], window, 1, 1)
    whole = np.array([0.0, 1.0])
    return Thumbnail(whole, whole, [[outside]], [], ((paths.get(yes, QPainterPath()), inside),))


def _strength(confidence: np.ndarray) -> np.ndarray:
    return 0.2 + 0.75 * confidence


def _of_classifier(frame: Frame, learner: Learner) -> Thumbnail:
    """Its name, over its row of the grid."""
    colours = theme.current()
    clear = colours.tint(colours.muted, 0.12)
    misses = frame.dataset.train.columns[learner.feature].tolist()
    row = [QColor(colours.alarm) if missed else colours.tint(colours.muted, 0.3) for missed in misses]
    across = np.linspace(0, 1, len(row) + 1)
    return Thumbnail(across, np.array([0, 0.8, 1]), [[clear] * len(row), row], [rule(frame, learner)])


def _of_numbers(frame: Frame, learner: Learner, window: Bounds) -> Thumbnail:
    """Scaled so that its largest leaf is 1. The strip writes that leaf's size before it."""
    plane = plane_of(frame)
    across, up, leaves = leaf_cells(learner, plane, anchor(frame), window)
    values = learner.values_at(leaves) / (learner.alpha or 1)
    x, y = _shares(across, up)
    if plane.y:
        shades = Ramp.diverging(1).colours(0.8 * values[::-1]).tolist()
        return Thumbnail(
            x, y, [list(map(QColor.fromRgb, line)) for line in shades], _hidden_cut(frame, learner)
        )
    return _steps(x, values[0], [int(value > 0) for value in values[0]], top=0)


def _steps(edges: np.ndarray, heights: np.ndarray, sides: list[int], top: float) -> Thumbnail:
    """Heights from −1 to 1 in the colours of classes, drawn below `top`."""
    colours = theme.current()
    zero = (top + 1) / 2
    areas = []
    for left, right, height, k in zip(edges[:-1], edges[1:], heights, sides, strict=True):
        level = zero - 0.42 * (1 - top) * height
        side = colours.colour(k)
        for start, depth, colour in (
            (zero, level - zero, colours.tint(side, 0.45)),
            (level - 0.025, 0.05, side),
        ):
            path = QPainterPath()
            path.addRect(QRectF(left, start, right - left, depth).normalized())
            areas.append((path, colour))
    whole = np.array([0.0, 1.0])
    return Thumbnail(whole, whole, [[colours.tint(colours.muted, 0.09)]], [], tuple(areas))


def _under_scores(frame: Frame, learner: Learner) -> Thumbnail:
    """A stump's step along its own feature. No one axis holds a tree, so its leaves stand side by side."""
    leaves = learner.leaves
    edges = np.linspace(0, 1, len(leaves) + 1)
    if learner.feature is None:
        words = ["no cut"]
        leaves = learner.route(frame.dataset.train.columns[:, :1].copy()).tolist()
        edges = np.array([0.0, 1.0])
    elif len(learner.forks) > 1:
        *start, last = _name_words(frame, learner.feature) or [""]
        words = [*start, f"{last}, …"]
    else:
        words = _name_words(frame, learner.feature)
        axis = legible_axis(frame.dataset, learner.feature)
        stretches = stretches_of(frame, axis, learner)
        leaves = [stretch.node for stretch in stretches]
        left, right = axis.extent
        edges = (np.array([left, *(stretch.end for stretch in stretches)]) - left) / (right - left)
    heights = learner.values_at(np.array(leaves)) / (learner.alpha or 1)
    if frame.has_residuals and len(frame.dataset.classes) <= 2:
        sides = [int(height > 0) for height in heights]
    else:
        sides = leaf_sides(frame, learner)[leaves].tolist()
    return replace(_steps(edges, heights, sides, _NAME_SHARE), words=words, words_share=_NAME_SHARE)


def _name_words(frame: Frame, feature: int) -> list[str]:
    return frame.document.features[feature].name.replace("_", " ").split()


def _shares(across: Cells, up: Cells) -> tuple[np.ndarray, np.ndarray]:
    x, y = across.edges, up.edges
    return (x - x[0]) / (x[-1] - x[0]), (y[-1] - y[::-1]) / (y[-1] - y[0])


def _hidden_cut(frame: Frame, learner: Learner) -> list[str]:
    """The name of a first cut's feature that is on neither axis."""
    if learner.feature is None or learner.feature in plane_of(frame).features:
        return []
    return _name_words(frame, learner.feature)


def thumbnail_of(frame: Frame, round: int) -> Thumbnail:
    learner = frame.model.learner(round, frame.booster)
    assert learner
    if frame.dataset.is_pool:
        return _of_classifier(frame, learner)
    if shows_scores(frame):
        return _under_scores(frame, learner)
    theme_now = theme.current()
    plane = plane_of(frame)
    window = plane.x.extent + (plane.y.extent if plane.y else (0.0, 1.0))
    if frame.dataset.has_numbers:
        return _of_numbers(frame, learner, window)
    if frame.family.has_pairs:
        return _of_shape(frame, learner, fitted_window(frame, aspect=1))
    regions, _ = learner_regions(frame, learner, plane, anchor(frame), window)
    strength = _strength(regions.confidence)
    colours = [
        [theme_now.tint(theme_now.colour(k), strength[r, c]) for c, k in enumerate(line)]
        for r, line in enumerate(regions.winner.tolist())
    ]
    if learner.feature is None:
        words = ["all", leaf_text(frame, learner, learner.leaves[-1])]
    else:
        words = _hidden_cut(frame, learner)
    return Thumbnail(*_shares(regions.across, regions.up), colours[::-1], words)


def _draw_words(painter: QPainter, room: QRectF, words: list[str]) -> None:
    """In as many lines as fit, each cut short where it must be."""
    painter.save()
    painter.setFont(scaled_font(painter.font(), 0.85))
    painter.setPen(pen(theme.current().ink))
    metrics = painter.fontMetrics()
    width = int(room.width()) - 2
    most = max(round(room.height() / metrics.height()), 1)
    lines = words[:1]
    for word in words[1:]:
        if len(lines) < most and metrics.horizontalAdvance(f"{lines[-1]} {word}") > width:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    text = "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)
    painter.drawText(room, Qt.TextFlag.TextDontClip | Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def draw_thumbnail(painter: QPainter, box: QRectF, thumbnail: Thumbnail, current: bool) -> None:
    colours = theme.current()
    scale = type_scale(painter.font())
    # In whole pixels, so that no seam shows between the cells.
    x = np.rint(box.left() + box.width() * thumbnail.across).tolist()
    y = np.rint(box.top() + box.height() * thumbnail.down).tolist()
    for r, line in enumerate(thumbnail.colours):
        for c, colour in enumerate(line):
            painter.fillRect(QRectF(x[c], y[r], x[c + 1] - x[c], y[r + 1] - y[r]), colour)
    onto_box = QTransform(x[-1] - x[0], 0, 0, y[-1] - y[0], x[0], y[0])
    for path, colour in thumbnail.areas:
        painter.fillPath(onto_box.map(path), colour)
    if thumbnail.words:
        room = QRectF(box.left(), box.top(), box.width(), thumbnail.words_share * box.height())
        _draw_words(painter, room, thumbnail.words)
    if current:
        painter.setPen(pen(colours.ink, 2 * scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)


class Flyer(QWidget):
    """It lies over the whole window, since it must cross from one widget to another."""

    def __init__(self, window: QWidget, thumbnail: Thumbnail) -> None:
        super().__init__(window)
        self._window = window
        self._thumbnail = thumbnail
        self._progress = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def fly(self, start: QRectF, end: QRectF, progress: float) -> None:
        """Between two places on the screen."""
        self._progress = progress

        def between(first: QPointF, last: QPointF) -> QPointF:
            return self._window.mapFromGlobal(first + (last - first) * progress)

        box = QRectF(between(start.topLeft(), end.topLeft()), between(start.bottomRight(), end.bottomRight()))
        self.setGeometry(box.toRect())
        self.show()
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # While it is large, the points must show through.
            painter.setOpacity(0.15 + 0.85 * self._progress**4)
            draw_thumbnail(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), self._thumbnail, current=True)
