"""What `boostviz.fit` and `boostviz.load` return."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from boostviz.api.drawing import DrawingError, Subject
from boostviz.api.learner import NamedLearner
from boostviz.api.messages import Order
from boostviz.api.plot import Plot, checked_plane, checked_rounds, checked_size, position
from boostviz.api.predictor import Predictor
from boostviz.api.table import Table, rounds_table
from boostviz.api.window import is_interactive, open_window
from boostviz.datasets.python.labels import class_values
from boostviz.datasets.python.schema import Schema
from boostviz.document import storage
from boostviz.document.document import Document
from boostviz.document.validation import check_work
from boostviz.document.view import REWEIGHT, View
from boostviz.document.work import Page, Work
from boostviz.engine.importance import contributions_of_rows, has_contributions, importance
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.run import Run
from boostviz.engine.validation import Validation
from boostviz.errors import InputError
from boostviz.explain.frame import Folds, Frame
from boostviz.explain.markup import printable
from boostviz.explain.wording import count_of, error_name, error_text, rule, settings_summary, training_name


class Fit:
    """A finished run. Rounds count from 1; round 0 is the start, and None is the last round."""

    def __init__(
        self, document: Document, run: Run, schema: Schema, classes: np.ndarray, validation: Validation | None
    ) -> None:
        self._document = document
        self._run = run
        self._predictor = Predictor(run.model, schema, classes, document.threshold)
        self.cross_validation = validation  # with `folds`

    @property
    def classes(self) -> np.ndarray:
        """Of two, the second is +1. Empty where the labels are numbers."""
        return self._predictor.classes

    @property
    def features(self) -> list[str]:
        return [feature.name for feature in self._document.features]

    @property
    def threshold(self) -> float:
        """`predict` follows it; the errors are at ½."""
        return self._document.threshold

    @property
    def rounds(self) -> int:
        return self._run.rounds

    @property
    def stopped(self) -> str:
        return str(self._run.stopped)

    @property
    def train_error(self) -> np.ndarray:
        """One entry per round: `train_error[0]` is the error after round 1."""
        return self._run.train.errors[1:]

    @property
    def test_error(self) -> np.ndarray | None:
        return self._run.test.errors[1:] if self._run.test else None

    def start(self, booster: int = 0) -> float:
        """F₀, the score before any round."""
        return float(self._run.model.start[self._booster(booster)])

    def residuals(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        """The training rows' negative gradients after a round, to which the next learner is fitted."""
        method = self._run.model.method
        rows = self._run.train
        if not isinstance(method, Gradient):
            raise InputError(f"{method.title} has weights, not residuals. Use the algorithm gradient.")
        found = method.residuals(rows.scores(self._round(round)), rows.target, self._booster(booster))
        return found[: rows.counted]

    def learner(self, round: int, booster: int = 0) -> NamedLearner | None:
        """The round's stump or tree with its ε, α and Z; None if that booster had stopped."""
        booster = self._booster(booster)
        learner = self._run.model.learner(self._round(round), booster)
        if learner is None:
            return None
        own = {field.name: getattr(learner, field.name) for field in fields(learner)}
        return NamedLearner(
            **own, rule=rule(self._frame(round, booster), learner), _features=self._document.features
        )

    def weights(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        """The training rows' weights after a round, which are those going into the next."""
        return self._run.weights(self._round(round), self._booster(booster))[: self._run.train.counted]

    def margins(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        self._need_classes("margins")
        return self._run.margins(self._round(round), self._booster(booster))[: self._run.train.counted]

    def votes(self, round: int, booster: int = 0) -> np.ndarray:
        """The round's vote on each training row: ±1, a class under SAMME, 0 with no learner."""
        self._need_classes("votes")
        model = self._run.model
        rows = self._run.train
        learner = model.learner(self._round(round), self._booster(booster))
        if learner is None:
            return np.zeros(rows.counted, int)
        vote = learner.predict(rows.columns)[: rows.counted].astype(int)
        return self.classes[vote] if model.method.joint else 2 * vote - 1

    def scores(self, X: Any = None, round: int | None = None) -> np.ndarray:
        """F of each row of X, or of the training rows; with more than two classes, rows × classes."""
        return self._predictor.by_row(self._scores(X, round))

    def predict(self, X: Any = None, round: int | None = None) -> np.ndarray:
        return self._predictor.predictions(self._scores(X, round))

    def predict_proba(self, X: Any = None, round: int | None = None) -> np.ndarray:
        """Rows × classes."""
        self._need_classes("probabilities")
        return self._predictor.probabilities(self._scores(X, round))

    def table(self, booster: int = 0) -> Table:
        """A line a round, as columns by name. `pandas.DataFrame(run.table())` makes a frame of it."""
        booster = self._booster(booster)
        return rounds_table(self._frame(None, booster), booster)

    @cached_property
    def importance(self) -> dict[str, float]:
        """Each feature's share of the mean absolute contribution, the largest first."""
        shares = importance(self._run.model, self._run.population)
        return dict(sorted(zip(self.features, shares.tolist(), strict=True), key=lambda item: -item[1]))

    def mean_score(self, round: int | None = None) -> Any:
        """Of the training rows: a number, or with more than two classes one a class."""
        mean = self._scores(None, round) @ self._run.population.shares
        return float(mean[0]) if len(mean) == 1 else mean

    def contributions(self, X: Any = None, round: int | None = None) -> np.ndarray:
        """Rows × features, and past two classes × classes. With `mean_score` they sum to the score."""
        model = self._run.model.window(0, self._round(round))
        if not has_contributions(model.family):
            raise InputError(f"A {model.family.noun} mixes its features, so they have no contributions.")
        population = self._run.population
        columns = population.counted_columns if X is None else self._columns(X)
        each = [contributions_of_rows(model, population, columns, output) for output in range(model.outputs)]
        return each[0].T if len(each) == 1 else np.array(each).T

    def plot(
        self,
        what: str = "plot",
        round: int | Iterable[int] | None = None,
        *,
        size: tuple[int, int] | None = None,
        dark: bool = False,
        booster: int | None = None,
        row: int | None = None,
        plane: bool | tuple[str | int, str | int] = False,
    ) -> Plot:
        """A picture of `boostviz export --what`, the "animation" or the "page". Several rounds make a sheet.

        `size` is in pixels, and a notebook shows it at half of that. `booster` is the position of the class
        to follow, past two classes, and `row` that of a training row to select.
        `plane` draws two features in place of the scores: those given, or if True the most important.
        """
        classes = len(self.classes)
        order = Order(
            what=str(what),
            rounds=checked_rounds(round, self.rounds),
            size=checked_size(size),
            dark=bool(dark),
            booster=None if booster is None else position(booster, classes if classes > 2 else 1, "booster"),
            row=None if row is None else position(row, len(self._document.dataset.train), "row"),
            plane=checked_plane(plane, self.features),
        )
        return Plot(self._subject, order)

    def save(self, path: str | PathLike[str]) -> None:
        """As a document that the window opens. It holds the training and test rows too."""
        path = Path(path).expanduser()
        storage.check_name(path)
        storage.save(path, self._work)

    def show(self, block: bool | None = None) -> None:
        """Open the window on this run. A script waits until it is closed; a notebook or a prompt goes on."""
        open_window(self._work, not is_interactive() if block is None else block)

    def __repr__(self) -> str:
        frame = self._frame(None)
        dataset = frame.dataset
        errors = [
            f"{training_name(frame)} {error_name(frame)} {error_text(frame, self._run.train.errors[-1])}"
        ]
        if self._run.test:
            errors.append(f"test {error_text(frame, self._run.test.errors[-1])}")
        method = settings_summary(self._document.settings, len(self.classes))
        shape = f"{count_of(len(dataset.train), 'row')} × {count_of(len(self.features), 'feature')}"
        return printable(f"<{method}: {count_of(self.rounds, 'round')} on {shape}; {', '.join(errors)}>")

    def _repr_html_(self) -> str:
        """Not a MIME bundle, which IPython would ask for in a terminal too."""
        try:
            return self._page_html
        except (InputError, DrawingError) as error:
            cause = str(error).partition("\n")[0]
            return f"<pre>{escape(repr(self))}\nNo picture. {escape(cause)}</pre>"

    @cached_property
    def _page_html(self) -> str:
        return self.plot("page")._repr_mimebundle_()[0]["text/html"]

    @cached_property
    def _subject(self) -> Subject:
        return Subject(self._work, self.cross_validation)

    @cached_property
    def _work(self) -> Work:
        x, y = self._document.dataset.telling_features()
        work = Work.of(replace(Page.finished(self._document, self._run), view=View(x, y)))
        try:
            check_work(work)
        except ValueError as error:  # Python allows a pool to be larger, and to have weights.
            raise InputError(f"The window could not open this run: {error}") from None
        return work

    def _frame(self, round: int | None, booster: int = View.booster) -> Frame:
        folds = Folds(self.cross_validation)
        return Frame(
            self._document, self._run, self._round(round), REWEIGHT, View(booster=booster), folds=folds
        )

    def _need_classes(self, what: str) -> None:
        if not len(self.classes):
            raise InputError(f"The labels were taken for numbers, which have no {what}. See task='classes'.")

    def _columns(self, X: Any) -> np.ndarray:
        return self._document.columns(self._predictor.schema.columns(X))

    def _scores(self, X: Any, round: int | None) -> np.ndarray:
        if X is None:
            return self._run.train.scores(self._round(round))[:, : self._run.train.counted]
        return self._run.model.window(0, self._round(round)).scores(self._columns(X))

    def _round(self, round: int | None) -> int:
        if round is not None and not 0 <= round <= self.rounds:
            raise InputError(f"There is no round {round}: the run has {self.rounds} ({self.stopped}).")
        return self.rounds if round is None else round

    def _booster(self, booster: int) -> int:
        return position(booster, self._run.model.boosters, "booster")


def load(path: str | PathLike[str], *, tab: str | None = None) -> Fit:
    """The run in a document. `tab` is "points" or "digits", if not the one that was in front."""
    page = storage.load_page(Path(path).expanduser(), tab)
    dataset = page.document.dataset
    return Fit(page.document, page.run(), Schema.of(dataset), class_values(dataset.classes), None)
