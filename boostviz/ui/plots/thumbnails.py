"""A learner as a small picture: its cells, areas and words."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainterPath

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
from boostviz.ui.plots.paths import filled
from boostviz.ui.plots.ramps import Ramp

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
    colours = theme.current()
    plane = plane_of(frame)
    window = plane.x.extent + (plane.y.extent if plane.y else (0.0, 1.0))
    if frame.dataset.has_numbers:
        return _of_numbers(frame, learner, window)
    if frame.family.has_pairs:
        return _of_shape(frame, learner, fitted_window(frame, aspect=1))
    regions, _ = learner_regions(frame, learner, plane, anchor(frame), window)
    strength = _strength(regions.confidence)
    cells = [
        [colours.tint(colours.colour(k), strength[r, c]) for c, k in enumerate(line)]
        for r, line in enumerate(regions.winner.tolist())
    ]
    if learner.feature is None:
        words = ["all", leaf_text(frame, learner, learner.leaves[-1])]
    else:
        words = _hidden_cut(frame, learner)
    return Thumbnail(*_shares(regions.across, regions.up), cells[::-1], words)
