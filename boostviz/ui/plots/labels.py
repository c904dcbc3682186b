"""Put each point's label where it covers no marker, no other label and, if it can, no line."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from boostviz.explain.labels import Label
from boostviz.explain.markers import Markers
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_text, reach_of
from boostviz.ui.plots.surface import Surface

_ANGLES = np.radians([-90, 90, 0, 180, -45, -135, 45, 135])  # from the most liked: above
_GAPS = (0.1, 1.0, 2.2)  # from the marker's rim, in lines of type
_WAYS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))
_WIDEST_LINES = 7
_MOST_LINES_AVOIDED = 300


@dataclass(frozen=True)
class Placed:
    row: int
    label: Label
    box: QRectF
    way: QPointF  # from the marker's centre, of length 1
    leader: QLineF | None  # for one that had to go further away


def _overlaps(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each box, how many of the others it touches. Boxes are rows of left, top, right and bottom."""
    touching = (boxes[:, None, :2] < others[:, 2:]) & (boxes[:, None, 2:] > others[:, :2])
    return np.asarray(touching.all(axis=2).sum(axis=1))


def place_labels(
    surface: Surface, labels: list[Label], markers: Markers, radii: np.ndarray, lines: np.ndarray
) -> list[Placed]:
    """A label for which there is no room is left out. `lines` are upright or level, and given as boxes."""
    metrics = surface.painter.fontMetrics()
    line = metrics.height()
    centres = np.column_stack([surface.x(markers.x), surface.y(markers.y)])
    reach = radii * np.array([reach_of(kind) for kind in markers.kind.tolist()]) + surface.scale
    corner = np.array([surface.width, surface.height])
    gaps = line * np.repeat(_GAPS, len(_ANGLES))
    taken = np.zeros((0, 4))
    placed = []
    for row in np.flatnonzero(((centres >= 0) & (centres <= corner)).all(axis=1)).tolist():
        texts = [text for text in labels[row] if text]
        width = min(max(map(metrics.horizontalAdvance, texts), default=0), _WIDEST_LINES * line) + 4
        half = np.array([width, line * len(texts)]) / 2
        near = centres[row] + _WAYS * (reach[row] + gaps)[:, None]
        middles = near + _WAYS.round() * half
        boxes = np.hstack([middles - half, middles + half])
        to_markers = np.linalg.norm(np.maximum(np.abs(middles[:, None] - centres) - half, 0), axis=2) - reach
        outside = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, 2:] > corner).any(axis=1)
        blocked = (to_markers < 0).any(axis=1) | (_overlaps(boxes, taken) > 0) | outside
        if blocked.all():
            continue
        # Right beside another marker, it could be read as that one's.
        unclear = (to_markers < line / 3).sum(axis=1) > 1
        on_line = _overlaps(boxes, lines[:_MOST_LINES_AVOIDED]) > 0
        cost = np.arange(len(_WAYS)) / len(_ANGLES) + unclear + 2 * on_line
        best = int(np.where(blocked, np.inf, cost).argmin())
        taken = np.vstack([taken, boxes[best]])
        rim = QPointF(*(centres[row] + _WAYS[best] * reach[row]))
        leader = QLineF(rim, QPointF(*near[best])) if best >= len(_ANGLES) else None
        box = QRectF(QPointF(*boxes[best, :2]), QPointF(*boxes[best, 2:]))
        placed.append(Placed(row, labels[row], box, QPointF(*_WAYS[best]), leader))
    return placed


def draw_labels(surface: Surface, placed: list[Placed], pushes: np.ndarray) -> None:
    """`pushes` is how far each marker's rim is, for now, from where it will come to rest."""
    colours = theme.current()
    painter = surface.painter
    line = painter.fontMetrics().height()
    for each in placed:
        push = each.way * float(pushes[each.row])
        if each.leader:
            painter.setPen(surface.pen(colours.muted, 0.8))
            painter.drawLine(each.leader.translated(push))
        box = QRectF(each.box.left(), each.box.top(), each.box.width(), line).translated(push)
        name, weight = each.label
        if name:
            draw_text(painter, box, name, colours.muted if weight else colours.ink)
            box = box.translated(0, line)
        if weight:
            draw_text(painter, box, weight, colours.ink)
