"""Draw any number of markers: a few as shapes, many by stamping cached sprites in a compiled loop."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from boostviz.explain.markers import MISSED, Markers
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_marker, reach_of, stroke_width
from boostviz.ui.plots.surface import Surface

SMALLEST_RADIUS = 0.7
_LARGEST_RADIUS = 72.0
_STYLES = 32
_LEVELS = 144
# A float32's top bits are a logarithm: 16 levels to each doubling of the radius, here from ½ pixel.
_SHIFT = 19
_FIRST_LEVEL = int(np.float32(0.5).view(np.int32)) >> _SHIFT
# Below this many, small markers go on top so that all are seen; above it, the heavy ones do.
_CROWD = 20_000


def image_of(pixels: np.ndarray, opaque: bool = False) -> QImage:
    """A view of premultiplied ARGB pixels, which must outlive it. Opaque ones are copied, not blended."""
    height, width = pixels.shape
    kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(pixels.data, width, height, 4 * width, kind)


def radii(markers: Markers, mean_radius: float, scale: float) -> np.ndarray:
    result = markers.size * np.float32(mean_radius)
    return np.clip(
        result, max(SMALLEST_RADIUS, min(mean_radius / 3, 1.6 * scale)), _LARGEST_RADIUS * scale, out=result
    )


def draw_shapes(surface: Surface, markers: Markers, mean_radius: float, most: int) -> None:
    sizes = radii(markers, mean_radius, surface.scale)[:most]
    order = np.argsort(-sizes, kind="stable")
    parts = (
        surface.x(markers.x[order]),
        surface.y(markers.y[order]),
        sizes[order],
        markers.kind[order],
        markers.style[order],
    )
    for x, y, radius, kind, style in zip(*(part.tolist() for part in parts), strict=True):
        if -2 * radius < x < surface.width + 2 * radius and -2 * radius < y < surface.height + 2 * radius:
            draw_marker(surface.painter, x, y, radius, kind, style, markers.palette)


def draw_glow(surface: Surface, markers: Markers, mean_radius: float, strength: float) -> None:
    """A halo for each miss, to go under the markers."""
    missed = np.flatnonzero(markers.style & MISSED)
    sizes = radii(markers, mean_radius, surface.scale)[missed] * (1 + 0.45 * strength)
    sizes += 0.4 * mean_radius * strength
    colour = QColor(theme.current().alarm)
    colour.setAlphaF(0.42 * strength)
    surface.painter.setPen(Qt.PenStyle.NoPen)
    surface.painter.setBrush(colour)
    for x, y, radius in zip(
        surface.x(markers.x[missed]), surface.y(markers.y[missed]), sizes.tolist(), strict=True
    ):
        surface.painter.drawEllipse(QPointF(x, y), radius, radius)


class _Atlas:
    def __init__(self, density: float, palette: tuple[int, ...]) -> None:
        self.density = density
        self.palette = palette
        self.pixels = np.zeros(1 << 18, np.uint32)
        self.used = 0
        self.starts = np.full((len(palette) or 256) * _STYLES * _LEVELS, -1, np.int64)

    def find(self, sprites: np.ndarray) -> np.ndarray:
        starts = self.starts[sprites]
        if (starts < 0).any():
            for sprite in np.flatnonzero(np.bincount(sprites[starts < 0])).tolist():
                self._add(sprite)
            starts = self.starts[sprites]
        return starts

    def _add(self, sprite: int) -> None:
        (kind, style) = divmod(sprite // _LEVELS, _STYLES)
        level = sprite % _LEVELS
        radius = float(np.int32((level + _FIRST_LEVEL) << _SHIFT | 1 << _SHIFT - 1).view(np.float32))
        reach = 1 if self.palette else reach_of(kind)
        side = 2 * math.ceil((radius * reach + 0.7 * stroke_width(radius)) * self.density - 0.5) + 1
        while self.used + 1 + side * side > len(self.pixels):
            self.pixels = np.append(self.pixels, np.zeros_like(self.pixels))
        self.starts[sprite] = self.used
        self.pixels[self.used] = side
        image = image_of(self.pixels[self.used + 1 :][: side * side].reshape(side, side))
        self.used += 1 + side * side
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(side / 2, side / 2)
            painter.scale(self.density, self.density)
            draw_marker(painter, 0, 0, radius, kind, style, self.palette)


@lru_cache(maxsize=6)
def _atlas(_theme: theme.Theme, density: float, palette: tuple[int, ...]) -> _Atlas:
    return _Atlas(density, palette)


def stamp_markers(
    pixels: np.ndarray, density: float, surface: Surface, markers: Markers, mean_radius: float
) -> None:
    from boostviz.explain.raster import place, stamp

    level = ((radii(markers, mean_radius, surface.scale).view(np.int32) >> _SHIFT) - _FIRST_LEVEL).astype(
        np.uint8
    )
    left, right, bottom, top = surface.window
    across, down = density * surface.width / (right - left), density * surface.height / (bottom - top)
    margin = round(_LARGEST_RADIUS * surface.scale * density)
    crowd = len(level) > _CROWD
    owner = np.empty((pixels.shape[0] + 2 * margin, pixels.shape[1] + 2 * margin), np.int32)
    if crowd:
        owner.fill(-1)
    placed = np.empty((min(len(level), owner.size) if crowd else len(level), 4), np.int32)
    mapping = np.array([across, -left * across, down, -top * down])
    placed = placed[: place(markers.x, markers.y, mapping, level, margin, crowd, owner, placed)]
    order = placed[:, 3].astype(np.uint8)
    placed = placed.take(np.argsort(order if crowd else ~order, kind="stable"), axis=0)
    rows = placed[:, 0]
    sprites = (
        markers.kind.take(rows).astype(np.int32) * _STYLES + markers.style.take(rows)
    ) * _LEVELS + placed[:, 3]
    atlas = _atlas(theme.current(), density, markers.palette)
    starts = atlas.find(sprites)
    stamp(pixels, placed, starts, atlas.pixels)
