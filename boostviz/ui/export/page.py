"""The run as one web page. Every picture is painted here, and the page only switches between them."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from PIL import Image

from boostviz.document.view import PHASES
from boostviz.explain.curves import error_curves
from boostviz.explain.frame import Frame
from boostviz.explain.narration import narrate
from boostviz.explain.wording import caption, count_of, error_text
from boostviz.task import Task
from boostviz.ui.export.animation import few_rounds, milliseconds_on, shown_rounds
from boostviz.ui.export.page_html import Figure, Step, page_html
from boostviz.ui.export.palette import paletted
from boostviz.ui.export.pictures import (
    MakePlot,
    Picture,
    Size,
    as_pillow,
    at_round,
    layout_size,
    line_height,
    plot_picture,
    staged,
)
from boostviz.ui.export.shapes import whole_gallery_rows
from boostviz.ui.panel import IMAGES
from boostviz.ui.plots.boosters import AttentionMaps
from boostviz.ui.plots.curves import ErrorChart
from boostviz.ui.plots.gallery import Gallery
from boostviz.ui.plots.main_picture import picture_for
from boostviz.ui.plots.strip import VoteStrip

_TABLE_SIZE = (1500, 920)  # about twice what a laptop gives the plot, for screens of high density
_IMAGES_SIZE = (1500, 750)
_LAYOUT_WIDTH = 620  # narrower than in other exports, so that the type can be read on a phone
_ERRORS_LAYOUT = (380, 220)
_ERRORS_SIZE = (760, 440)
_INLINE_WIDTH = 868  # of the plot in a notebook, where the page is made at every display
_MOST_PHASED_ROUNDS = 15
_FEW_ROWS = 2000
_MANY_CELLS = 2_000_000
_SLOWER = 2  # than the animation, since there is a sentence to read


def _frames(frame: Frame, rounds: list[int]) -> Iterator[Frame]:
    """One at a time, since each keeps its weights and predictions."""
    small = rounds[-1] <= _MOST_PHASED_ROUNDS and len(frame.dataset.train) <= _FEW_ROWS
    for round in rounds:
        if round and small and frame.view.phases:
            yield from (replace(frame, round=round, phase=phase) for phase in range(len(PHASES)))
        else:
            yield at_round(frame, round)


def _inline_rounds(frame: Frame) -> list[int]:
    """The more a step costs, the fewer there are."""
    rows = len(frame.dataset.train)
    cells = rows * max(len(frame.dataset.features), len(frame.dataset.classes))
    count = 5 if cells > _MANY_CELLS else 9 if rows > _FEW_ROWS else 14
    return few_rounds(frame.model.rounds, count)


def _narrowed(size: Size, width: int) -> Size:
    return width, size[1] * width // size[0]


def _skipped(rounds: list[int]) -> str:
    if len(rounds) > rounds[-1]:
        return ""
    unbroken = max(round for position, round in enumerate(rounds) if round == position)
    return f"Of {rounds[-1]:,} rounds, this page shows each up to round {unbroken}, and then growing steps."


def _describe_plot(frame: Frame) -> str:
    of_points = picture_for(frame).title
    title = AttentionMaps.title if IMAGES.met_by(frame) else of_points
    return f"{title}. {caption(at_round(frame, frame.voted), brief=False)}"


def _describe_strip(frame: Frame) -> str:
    if IMAGES.met_by(frame):
        return "Some of the images, with their predicted labels"
    return f"{VoteStrip.title}, after {count_of(frame.voted, 'round')}"


def _describe_errors(frame: Frame) -> str:
    values = [(curve.name, curve.at(frame.voted)) for curve in error_curves(frame)]
    now = [f"{name} {error_text(frame, value)}" for name, value in values if value is not None]
    return ", ".join(["The errors over the rounds", *now])


def _crisp(image: Image.Image) -> bytes:
    """For flat colours and thin lines, this is no larger than a lossy picture."""
    file = io.BytesIO()
    paletted(image).save(file, "WEBP", lossless=True, method=1, quality=20)  # Quality here is only effort.
    return file.getvalue()


def _lossy(image: Image.Image) -> bytes:
    """A crowd of points is more like a photograph, and half as large this way."""
    file = io.BytesIO()
    image.save(file, "WEBP", method=2, quality=50)
    return file.getvalue()


@contextmanager
def _figures(
    plot: MakePlot,
    layout: Size,
    size: Size,
    describe: Callable[[Frame], str],
    encode: Callable[[Image.Image], bytes] = _crisp,
) -> Iterator[Callable[[Frame], Figure]]:
    with staged(plot, layout) as paint_frame:

        def figure(frame: Frame) -> Figure:
            picture = Picture(layout, size, lambda painter: paint_frame(painter, frame))
            return Figure(encode(as_pillow(picture)), size, describe(frame))

        yield figure


def _plot_sizes(plot: MakePlot, size: Size | None) -> tuple[Size, Size]:
    """Of the layout and of the picture."""
    size = size or (_IMAGES_SIZE if plot is AttentionMaps else _TABLE_SIZE)
    return layout_size(size, _LAYOUT_WIDTH), size


def page_preview(plot: MakePlot, frame: Frame, size: Size | None) -> Picture:
    return plot_picture(plot, frame, *_plot_sizes(plot, size))


def page(plot: MakePlot, frame: Frame, size: Size | None, task: Task, inline: bool = False) -> bytes:
    rounds = _inline_rounds(frame) if inline else shown_rounds(frame)
    layout, size = _plot_sizes(plot, size)
    errors_size = _ERRORS_SIZE
    if inline:
        size = _narrowed(size, _INLINE_WIDTH)
        errors_size = _narrowed(errors_size, _INLINE_WIDTH * _ERRORS_LAYOUT[0] // _LAYOUT_WIDTH)
    strip: MakePlot = VoteStrip
    strip_layout = layout[0], 4 * line_height()
    if IMAGES.met_by(frame):
        strip = Gallery
        strip_layout = whole_gallery_rows(frame, (layout[0], 10 * line_height()))
    strip_size = _narrowed(strip_layout, size[0])
    crowded = len(frame.dataset.train) > _FEW_ROWS and not IMAGES.met_by(frame)
    steps = []
    with (
        _figures(plot, layout, size, _describe_plot, _lossy if crowded else _crisp) as plot_of,
        _figures(strip, strip_layout, strip_size, _describe_strip) as strip_of,
        _figures(ErrorChart, _ERRORS_LAYOUT, errors_size, _describe_errors) as errors_of,
    ):
        for each in _frames(frame, rounds):
            task.report(rounds.index(each.round) / len(rounds))
            rest = _SLOWER * milliseconds_on(each.round)
            steps.append(Step(narrate(each), plot_of(each), strip_of(each), errors_of(each), rest))
    return page_html(frame, steps, _skipped(rounds), inline).encode(errors="replace")
