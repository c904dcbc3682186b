"""Everything that one file keeps."""

from dataclasses import dataclass, field, replace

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

    @property
    def tab(self) -> str:
        return "digits" if self.document.dataset.image_shape else "points"

    @classmethod
    def finished(cls, document: Document, run: Run) -> "Page":
        return cls(document, round=run.rounds, trained=(run.model, run.stopped or Stop.CANCELLED))

    def run(self, task: Task | None = None) -> Run:
        if self.trained is None:
            return self.document.train(task)
        return restore(self.document.problem(task), *self.trained, task)


@dataclass(frozen=True, eq=False)
class Step:
    text: str
    page: Page  # without a model: it is trained when it is shown
    compared: tuple[Settings, ...] = ()  # if not empty, the step takes place on the Compare tab
    beside: str | None = None  # the panel that the text is about, which presentation mode shows too
    question: bool = False  # it asks for a prediction, which a later step answers


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]

    def shown(self, at: int) -> Step:
        """While a question is still to be answered, the rounds to come would give it away."""
        step = self.steps[at]
        if not any(later.question for later in self.steps[at:]):
            return step
        return replace(step, page=replace(step.page, view=replace(step.page.view, future=False)))

    def holds(self, document: Document) -> bool:
        return any(step.page.document is document for step in self.steps)

    def spliced(self, start: int, end: int, *steps: Step) -> "Lesson":
        """With `steps` in place of those from `start` up to `end`."""
        return replace(self, steps=(*self.steps[:start], *steps, *self.steps[end:]))


@dataclass(frozen=True, eq=False)
class Work:
    pages: dict[str, Page]  # under "points" and "digits"
    tab: str = "points"
    compared: tuple[Settings, ...] = ()
    compared_round: int = 0
    lesson: Lesson | None = None

    @classmethod
    def of(cls, page: Page) -> "Work":
        return cls({page.tab: page}, page.tab)

    @property
    def front(self) -> Page:
        return self.pages.get(self.tab) or next(iter(self.pages.values()))
