"""Everything that one file keeps."""

from dataclasses import dataclass, field

from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.model import Model
from boostviz.engine.run import Run, Stop
from boostviz.engine.settings import Settings
from boostviz.engine.training import restore
from boostviz.task import Task


@dataclass(frozen=True, eq=False)
class Page:
    """One tab's work. It has no model if training had not ended."""

    document: Document
    view: View = field(default_factory=View)
    round: int = 0
    phase: int = REWEIGHT
    trained: tuple[Model, Stop] | None = None

    @classmethod
    def finished(cls, document: Document, run: Run) -> "Page":
        return cls(document, round=run.rounds, trained=(run.model, run.stopped or Stop.CANCELLED))

    def run(self, task: Task | None = None) -> Run:
        if self.trained is None:
            return self.document.train(task)
        return restore(self.document.problem(task), *self.trained, task)


@dataclass(frozen=True, eq=False)
class Work:
    pages: dict[str, Page]  # under "points" and "digits"
    tab: str = "points"
    compared: tuple[Settings, ...] = ()
    compared_round: int = 0

    @classmethod
    def of(cls, page: Page) -> "Work":
        tab = "digits" if page.document.dataset.image_shape else "points"
        return cls({tab: page}, tab)

    @property
    def front(self) -> Page:
        return self.pages.get(self.tab) or next(iter(self.pages.values()))
