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


def _touch(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The last axis of both is left, top, right and bottom."""
    across = (boxes[..., 0] < others[..., 2]) & (boxes[..., 2] > others[..., 0])
    return np.asarray(across & (boxes[..., 1] < others[..., 3]) & (boxes[..., 3] > others[..., 1]))


def _half_sizes(surface: Surface, labels: list[Label]) -> np.ndarray:
    metrics = surface.painter.fontMetrics()
    line = metrics.height()
    widths = np.minimum(
        [max(map(metrics.horizontalAdvance, label)) for label in labels], _WIDEST_LINES * line
    )
    return np.column_stack([widths + 4, [line * sum(map(bool, label)) for label in labels]]) / 2


def place_labels(
    surface: Surface, labels: list[Label], markers: Markers, radii: np.ndarray, lines: np.ndarray
) -> list[Placed]:
    """A label for which there is no room is left out. `lines` are upright or level, and given as boxes."""
    line = surface.painter.fontMetrics().height()
    centres = np.column_stack([surface.x(markers.x), surface.y(markers.y)])
    reach = radii * np.array([reach_of(kind) for kind in markers.kind.tolist()]) + surface.scale
    corner = np.array([surface.width, surface.height])
    # From here on, arrays are points × the places that each one's label could take.
    half = _half_sizes(surface, labels)[:, None]
    near = centres[:, None] + _WAYS * (reach[:, None] + line * np.repeat(_GAPS, len(_ANGLES)))[..., None]
    middles = near + _WAYS.round() * half
    boxes = np.concatenate([middles - half, middles + half], axis=2)
    across, down = (
        np.maximum(np.abs(middles[..., k, None] - centres[:, k]) - half[..., k, None], 0) for k in (0, 1)
    )
    to_markers = np.sqrt(across**2 + down**2) - reach
    # Right beside another marker, a label could be read as that one's.
    unclear = (to_markers < line / 3).sum(axis=2) > 1
    on_line = _touch(boxes[:, :, None], lines[:_MOST_LINES_AVOIDED]).any(axis=2)
    cost = np.arange(len(_WAYS)) / len(_ANGLES) + unclear + 2 * on_line
    outside = ((boxes[..., :2] < 0) | (boxes[..., 2:] > corner)).any(axis=2)
    cost[outside | (to_markers.min(axis=2) < 0)] = np.inf
    placed = []
    for row in np.flatnonzero(((centres >= 0) & (centres <= corner)).all(axis=1)).tolist():
        best = int(cost[row].argmin())
        if cost[row, best] == np.inf:
            continue
        cost[_touch(boxes, boxes[row, best])] = np.inf
        way = QPointF(*_WAYS[best].tolist())
        leader = None
        if best >= len(_ANGLES):
            leader = QLineF(QPointF(*centres[row]) + way * float(reach[row]), QPointF(*near[row, best]))
        left, top, right, bottom = boxes[row, best].tolist()
        placed.append(Placed(row, labels[row], QRectF(left, top, right - left, bottom - top), way, leader))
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
