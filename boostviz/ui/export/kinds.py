"""Everything that can be exported, for the dialog and the command line alike."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from boostviz import limits
from boostviz.document.atomic import write_bytes
from boostviz.errors import InputError
from boostviz.explain import reports
from boostviz.explain.frame import Frame
from boostviz.explain.markup import TABLE_FORMATS
from boostviz.explain.sheets import rounds_sheet, weights_sheet
from boostviz.explain.worksheet import MOST_ROWS, suits_worksheet
from boostviz.task import Task
from boostviz.ui.export.pictures import (
    Picture,
    Plot,
    Size,
    at_round,
    encoded,
    layout_size,
    plot_picture,
    sheet_picture,
)
from boostviz.ui.export.worksheet import worksheet
from boostviz.ui.intents import Intents
from boostviz.ui.plots import boosters, curves, features, learners, quality
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.gallery import Gallery
from boostviz.ui.plots.sweep import SweepChart

FORMATS = {
    ".png": "PNG",
    ".svg": "SVG (vector)",
    ".pdf": "PDF",
    ".gif": "Animated GIF",
    ".csv": "CSV",
    ".md": "Markdown",
    ".tex": "LaTeX",
    ".json": "JSON",
}
_PICTURES = (".png", ".svg", ".pdf")
_MOST_SHEET_ROUNDS, _MOST_GIF_PIXELS = 24, 2560 * 1440


@dataclass(frozen=True)
class Request:
    frame: Frame
    size: Size
    rounds: list[int]


@dataclass(frozen=True)
class Kind:
    title: str
    suffixes: tuple[str, ...]
    picture: Callable[[Request], Picture] | None = None  # also the preview
    fits: Callable[[Frame], bool] = lambda _: True
    about: str = ""  # in place of a preview, and the reason if it does not fit


def _has_images(frame: Frame) -> bool:
    return frame.dataset.image_shape is not None


def _has_points(frame: Frame) -> bool:
    return not _has_images(frame)


def _plot(plot: type[Chart | Canvas], fits: Callable[[Frame], bool] = lambda _: True) -> Kind:
    about = "It needs images." if fits is _has_images else "It needs a table."
    return Kind(
        plot.title, _PICTURES, lambda r: plot_picture(plot, r.frame, layout_size(r.size)), fits, about
    )


def _main_plot(frame: Frame) -> Plot:
    return boosters.AttentionMaps if _has_images(frame) else FieldPlot


def telling_rounds(frame: Frame) -> list[int]:
    last = frame.run.rounds if frame.run else 0
    return (
        list(range(last + 1)) if last < 6 else sorted({1, 2, 3, max(last // 5, 4), max(last // 2, 5), last})
    )


def _sheet(request: Request) -> Picture:
    frame = request.frame
    rounds, last = request.rounds or telling_rounds(frame), frame.run.rounds if frame.run else 0
    limits.enforce(len(rounds), _MOST_SHEET_ROUNDS, "rounds on one sheet")
    if max(rounds) > last:
        raise InputError(f"There is no round {max(rounds)}: the run has {last}.")
    plot = _main_plot(frame) if _has_images(frame) else lambda intents: FieldPlot(intents, brief=True)
    size = layout_size(request.size, round(420 * len(rounds) ** 0.5))
    return sheet_picture(plot, [at_round(frame, round) for round in rounds], size)


def comparison_kind(frames: list[Frame]) -> Kind:
    def chart(intents: Intents) -> curves.ComparisonChart:
        plot = curves.ComparisonChart(intents)
        plot.show_frames(frames)
        return plot

    return Kind(
        curves.ComparisonChart.title, _PICTURES, lambda r: plot_picture(chart, r.frame, layout_size(r.size))
    )


KINDS = {
    "plot": _plot(FieldPlot, _has_points),
    "gallery": _plot(Gallery, _has_images),
    "maps": _plot(boosters.AttentionMaps, _has_images),
    "sheet": Kind("Several rounds side by side", _PICTURES, _sheet),
    "animation": Kind(
        "The run as an animation",
        (".gif",),
        lambda r: plot_picture(_main_plot(r.frame), r.frame, layout_size(r.size)),
    ),
    "errors": _plot(curves.ErrorChart),
    "votes": _plot(curves.VoteChart),
    "search": _plot(SweepChart, _has_points),
    "tree": _plot(learners.TreeDiagram),
    "stumps": _plot(learners.VoteStrip, _has_points),
    "margins": _plot(quality.MarginChart),
    "roc": _plot(quality.RocChart),
    "confusion": _plot(quality.ConfusionGrid),
    "importance": _plot(features.ImportanceBars),
    "steps": _plot(features.StepChart, _has_points),
    "point-weight": _plot(curves.HistoryChart, _has_points),
    "point-margin": _plot(curves.MarginHistoryChart, _has_points),
    "class-errors": _plot(curves.ClassErrorChart),
    "image": _plot(boosters.ImageVerdict, _has_images),
    "histogram": _plot(boosters.CutHistogram, _has_images),
    "rounds": Kind("Table of the rounds", tuple(TABLE_FORMATS), about="Every round's learner and numbers."),
    "weights": Kind(
        "Table of this round's weights", tuple(TABLE_FORMATS), about="Each row's weights, vote and score."
    ),
    "worksheet": Kind(
        "Worksheet with answer key",
        (".pdf",),
        fits=suits_worksheet,
        about=(
            "An exercise with blank tables, and its key in exact fractions.\nFor up to "
            f"{MOST_ROWS} rows and 8 features of two classes,\nunder Discrete AdaBoost "
            "with least-error stumps and rate 1."
        ),
    ),
    "model": Kind("The model", (".json",), about="Every learner, in a form that any program can apply."),
}


def _contents(what: str, kind: Kind, request: Request, suffix: str, task: Task) -> bytes:
    frame = request.frame
    if what == "animation":
        from boostviz.ui.export.animation import animation

        limits.enforce(
            request.size[0] * request.size[1], _MOST_GIF_PIXELS, "pixels in each picture of an animation"
        )
        return animation(_main_plot(frame), frame, request.size, task)
    if kind.picture:
        return encoded(kind.picture(request), request.size, suffix)
    if what == "worksheet":
        return worksheet(frame)
    if what == "model":
        return reports.to_json(reports.model_report(frame.document, frame.model)).encode()
    sheet = rounds_sheet(frame) if what == "rounds" else weights_sheet(frame)
    return TABLE_FORMATS[suffix](sheet, task).encode("utf-8-sig" if suffix == ".csv" else "utf-8")


def write(what: str, kind: Kind, request: Request, path: Path, task: Task) -> None:
    if not kind.fits(request.frame):
        raise InputError(
            f"“{what}” does not suit this data or these settings. {' '.join(kind.about.split())}"
        )
    write_bytes(path, _contents(what, kind, request, path.suffix.lower(), task))
