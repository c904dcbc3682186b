"""Guided demonstrations, read from resources/lessons. docs/teaching.md describes their format."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from boostviz.datasets import edits
from boostviz.document.catalogue import built_in, generated
from boostviz.document.document import Document
from boostviz.document.view import PHASES, View
from boostviz.document.work import Page
from boostviz.engine.settings import Settings
from boostviz.paths import bundled


@dataclass(frozen=True, eq=False)
class Step:
    text: str
    page: Page
    compared: tuple[Settings, ...]  # if not empty, the step takes place on the Compare tab
    beside: str | None  # the panel that the text is about, which presentation mode shows too
    claims: list[dict[str, Any]]  # what the text asserts, in a form that a test can check


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    source: list[dict[str, Any]]

    def steps(self) -> list[Step]:
        """Each step keeps the data and settings of the one before, unless it names its own."""
        steps: list[Step] = []
        for entry in self.source:
            document = _document(entry["data"]) if "data" in entry else steps[-1].page.document
            if "settings" in entry:
                document = replace(document, settings=replace(document.settings, **entry["settings"]))
            view = View(**entry.get("view", {}), phases="phase" in entry)
            page = Page(document, view, entry["round"], PHASES.index(entry.get("phase", PHASES[-1])))
            compared = tuple(replace(document.settings, **changes) for changes in entry.get("compare", []))
            text = " ".join(entry["text"].split())
            steps.append(Step(text, page, compared, entry.get("beside"), entry.get("claims", [])))
        return steps


def _document(data: dict[str, Any]) -> Document:
    document = built_in(data["name"])
    if document.generator:
        changes = {key: data[key] for key in ("size", "noise", "seed") if key in data}
        document = generated(replace(document.generator, **changes), document.settings)
    if "flip" in data:
        label = 1 - int(document.dataset.train.labels[data["flip"]])
        document = replace(document, dataset=edits.relabel(document.dataset, data["flip"], label))
    return document


def _read(path: Path) -> Lesson:
    source = tomllib.loads(path.read_text("utf-8"))
    return Lesson(source["title"], source["step"])


def lessons() -> list[Lesson]:
    return [_read(path) for path in sorted(bundled("resources", "lessons").glob("*.toml"))]
