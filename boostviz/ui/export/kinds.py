"""Everything that can be exported, for the dialog and the command line alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from boostviz import limits
from boostviz.document import reports
from boostviz.document.assignment import Assignment
from boostviz.document.atomic import write_bytes
from boostviz.errors import InputError
from boostviz.explain.alpha import with_tried_alpha
from boostviz.explain.frame import Frame
from boostviz.explain.markup import TABLE_FORMATS
from boostviz.explain.worksheet import MOST_ROWS, suits_worksheet
from boostviz.task import Task
from boostviz.ui.export.animation import animation
from boostviz.ui.export.page import page, page_preview
from boostviz.ui.export.pictures import (
    MakePlot,
    Picture,
    Size,
    at_round,
    encoded,
)
from boostviz.ui.export.shapes import natural_size, sheet, still
from boostviz.ui.export.worksheet import write_assignment
from boostviz.ui.intents import Intents
from boostviz.ui.panel import FEATURED, IMAGES, NOTHING, Need, PictureExport, TableExport, TextExport
from boostviz.ui.panels.registry import PANELS
from boostviz.ui.plots import boosters, curves
from boostviz.ui.plots.main_picture import picture_for

FORMATS = {
    ".png": "PNG",
    ".svg": "SVG (vector)",
    ".pdf": "PDF",
    ".gif": "Animated GIF",
    ".html": "Web page",
    ".csv": "CSV",
    ".md": "Markdown",
    ".tex": "LaTeX",
    ".json": "JSON",
    ".txt": "Plain text",
}
_PICTURES = (".png", ".svg", ".pdf")
_MOST_SHEET_ROUNDS = 24
_MOST_STEP_PIXELS = 2560 * 1440


@dataclass(frozen=True)
class Request:
    frame: Frame
    size: Size | None  # None leaves each picture its natural shape
    rounds: list[int]
    assignment: Assignment = field(default_factory=Assignment)
    so_far: bool = False  # whether the model ends at the frame's round
    inline: bool = False  # whether the web page is the light one, for a notebook


Save = Callable[[Request, Path, Task], None]


@dataclass(frozen=True)
class Kind:
    title: str
    suffixes: tuple[str, ...]
    save: Save
    preview: Callable[[Request], Picture] | None = None
    needs: Need = NOTHING
    about: str = ""  # in place of a preview
    paths: Callable[[Request, Path], list[Path]] = lambda _, path: [path]  # all that saving writes


@dataclass(frozen=True)
class OneFile:
    """A way to save whose `contents`, in the format of a suffix, can also be had without a file."""

    contents: Callable[[Request, str, Task], bytes]

    def __call__(self, request: Request, path: Path, task: Task) -> None:
        contents = self.contents(request, path.suffix.lower(), task)
        task.check()
        write_bytes(path, contents)


def _picture_kind(title: str, picture: Callable[[Request], Picture], needs: Need = NOTHING) -> Kind:
    def contents(request: Request, suffix: str, _task: Task) -> bytes:
        return encoded(picture(request), suffix)

    return Kind(title, _PICTURES, OneFile(contents), picture, needs)


def _still(plot: MakePlot, request: Request) -> Picture:
    return still(plot, with_tried_alpha(request.frame), request.size)


def _panel_kind(export: PictureExport | TableExport | TextExport) -> Kind:
    if isinstance(export, PictureExport):
        return _picture_kind(export.title, partial(_still, export.plot), export.needs)
    if isinstance(export, TextExport):
        return Kind(
            export.title,
            export.suffixes,
            OneFile(lambda request, suffix, task: export.text(request.frame, suffix, task).encode()),
            needs=export.needs,
            about=export.about,
        )

    def contents(request: Request, suffix: str, task: Task) -> bytes:
        text = TABLE_FORMATS[suffix](export.sheet(request.frame), task)
        return text.encode("utf-8-sig" if suffix == ".csv" else "utf-8")

    return Kind(export.title, tuple(TABLE_FORMATS), OneFile(contents), needs=export.needs, about=export.about)


def _main_plot(frame: Frame, brief: bool = False) -> MakePlot:
    return boosters.AttentionMaps if IMAGES.met_by(frame) else partial(picture_for(frame), brief=brief)


def telling_rounds(frame: Frame) -> list[int]:
    last = frame.run.rounds if frame.run else 0
    return (
        list(range(last + 1)) if last < 6 else sorted({1, 2, 3, max(last // 5, 4), max(last // 2, 5), last})
    )


def _sheet(request: Request) -> Picture:
    frame = request.frame
    rounds = request.rounds or telling_rounds(frame)
    last = frame.run.rounds if frame.run else 0
    limits.enforce(len(rounds), _MOST_SHEET_ROUNDS, "rounds on one sheet")
    if max(rounds) > last:
        raise InputError(f"There is no round {max(rounds)}: the run has {last}.")
    plot = _main_plot(frame, brief=True)
    return sheet(plot, [at_round(frame, round) for round in rounds], request.size)


def comparison_kinds(frames: list[Frame]) -> dict[str, Kind]:
    def kind_of(chart: type[curves.ComparisonChart]) -> Kind:
        def make(intents: Intents) -> curves.ComparisonChart:
            plot = chart(intents)
            plot.show_frames(frames)
            return plot

        return _picture_kind(chart.title, partial(_still, make))

    kinds = {"comparison": kind_of(curves.ComparisonChart)}
    if all(frame.folds.result for frame in frames):
        kinds["folds"] = kind_of(curves.ComparedFoldsChart)
    return kinds


def _animation_preview(request: Request) -> Picture:
    plot = _main_plot(request.frame)
    return still(plot, request.frame, request.size or natural_size(plot))


def _animation(request: Request, _suffix: str, task: Task) -> bytes:
    plot = _main_plot(request.frame)
    width, height = request.size or natural_size(plot)
    limits.enforce(width * height, _MOST_STEP_PIXELS, "pixels in each picture of an animation")
    return animation(plot, request.frame, (width, height), task)


def _page(request: Request, _suffix: str, task: Task) -> bytes:
    if request.size:
        limits.enforce(math.prod(request.size), _MOST_STEP_PIXELS, "pixels in each picture of a web page")
    return page(_main_plot(request.frame), request.frame, request.size, task, request.inline)


def _model(request: Request, _suffix: str, _task: Task) -> bytes:
    frame = request.frame
    document = frame.document
    model = frame.model
    if request.so_far:
        document = document.with_settings(document.settings.changed(rounds=frame.voted))
        model = model.window(0, frame.voted)
    return reports.to_json(reports.model_report(document, model)).encode()


_ABOUT_WORKSHEET = (
    "An exercise with blank tables, and its key in a second file.\n"
    f"For up to {MOST_ROWS} rows and 8 features of numbers or two classes,\nor a pool, under gradient "
    "boosting with stumps, or Discrete\nAdaBoost at rate 1 with learners of the least error."
)
# These are of the run as a whole, and belong to no panel.
_RUN_KINDS = {
    "sheet": _picture_kind("Several rounds side by side", _sheet),
    "animation": Kind(
        "The run as an animation",
        (".gif",),
        OneFile(_animation),
        preview=_animation_preview,
    ),
    "page": Kind(
        "The run as a web page",
        (".html",),
        OneFile(_page),
        preview=lambda request: page_preview(_main_plot(request.frame), request.frame, request.size),
    ),
    "worksheet": Kind(
        "Worksheet and answer key",
        (".pdf",),
        lambda request, path, task: write_assignment(request.frame, request.assignment, path, task),
        needs=Need(suits_worksheet, " ".join(_ABOUT_WORKSHEET.split())),
        about=_ABOUT_WORKSHEET,
        paths=lambda request, path: request.assignment.paths(path),
    ),
    "model": Kind(
        "The model",
        (".json",),
        OneFile(_model),
        needs=FEATURED,
        about="Every learner, in a form that any program can apply.",
    ),
}


def export_kinds() -> dict[str, Kind]:
    """By the name that `--what` takes."""
    return {export.name: _panel_kind(export) for panel in PANELS for export in panel.exports} | _RUN_KINDS


def write(what: str, kind: Kind, request: Request, path: Path, task: Task) -> None:
    if not kind.needs.met_by(request.frame):
        raise InputError(f"“{what}” does not suit this data or these settings. {kind.needs.reason}")
    kind.save(request, path, task)
