"""The built-in course, read from resources/lessons. docs/teaching.md describes the files."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from boostviz.datasets import edits
from boostviz.document.catalogue import PRESETS, built_in, generated
from boostviz.document.document import Document
from boostviz.document.view import PHASES, ErrorGuides, TriedAlpha, View
from boostviz.document.work import Lesson, Page, Step
from boostviz.engine.settings import Settings
from boostviz.paths import bundled


@dataclass(frozen=True, eq=False)
class Script:
    """A lesson as its file has it. Its data is made only when the lesson is asked for."""

    title: str
    entries: list[dict[str, Any]]  # one for each step
    part: str | None = None  # the part of the course that begins with this lesson

    @property
    def texts(self) -> list[str]:
        return [" ".join(entry["text"].split()) for entry in self.entries]

    @cached_property
    def lesson(self) -> Lesson:
        """Each step keeps the data and settings of the one before, unless it names its own."""
        steps: list[Step] = []
        for entry, text in zip(self.entries, self.texts, strict=True):
            if "data" in entry:
                data = _data(**entry["data"])
                settings = data.settings
            settings = replace(settings, **entry.get("settings", {}))
            phase = PHASES.index(entry.get("phase", PHASES[-1]))
            page = Page(_document(data, settings), _view(entry), entry["round"], phase)
            compared = tuple(replace(settings, **changes) for changes in entry.get("compare", []))
            steps.append(Step(text, page, compared, entry.get("beside"), entry.get("question", False)))
        return Lesson(self.title, tuple(steps))


def _view(entry: dict[str, Any]) -> View:
    """Outside presentation mode, the panel that a step is about is the one in front."""
    view = View(detail=entry.get("beside", View.detail), phases="phase" in entry, plane=True, own_axes=True)
    if "alpha" in entry:
        booster = entry.get("view", {}).get("booster", 0)
        view = replace(view, tried_alpha=TriedAlpha(entry["round"], booster, entry["alpha"]))
    fields = dict(entry.get("view", {}))
    fields["error_guides"] = ErrorGuides(fields.get("error_guides", ErrorGuides.NONE))
    if "zoom" in fields:
        fields["zoom"] = tuple(fields["zoom"])
    return replace(view, **fields)


@cache
def _data(
    name: str,
    flip: int | None = None,
    preset: str | None = None,
    features: str | None = None,
    **generator: Any,
) -> Document:
    document = built_in(name)
    if preset:
        document = PRESETS[preset].applied(document)
    if features:
        document = document.prepared(features)
    if document.generator:
        document = generated(replace(document.generator, **generator), document.settings)
    if flip is not None:
        label = 1 - int(document.dataset.train.labels[flip])
        document = replace(document, dataset=edits.relabel(document.dataset, flip, label))
    return document


@cache
def _document(data: Document, settings: Settings) -> Document:
    """Steps that train the same thing share one document, so that the window can keep its run."""
    return replace(data, settings=settings)


def _read(path: Path) -> Script:
    source = tomllib.loads(path.read_text("utf-8"))
    return Script(source["title"], source["step"], source.get("part"))


def course() -> list[Script]:
    return [_read(path) for path in sorted(bundled("resources", "lessons").glob("*.toml"))]
