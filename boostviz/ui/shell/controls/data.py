"""Choose the points: a built-in set with its size, noise and seed, or a file with its hold-out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from boostviz import limits
from boostviz.datasets.generators import Generator
from boostviz.document.document import Document
from boostviz.ui.shell.controls.data_gallery import DataGallery
from boostviz.ui.widgets import Spin, column, form, holder, label, row


class DataPanel(QWidget):
    def __init__(
        self,
        pick: Callable[[str], None],
        regenerate: Callable[[Generator, str], None],
        split: Callable[[float, int], None],
        open_file: Callable[[], None],
    ) -> None:
        super().__init__()
        self._regenerate = regenerate
        self._split = split
        self._document: Document | None = None
        self.gallery = DataGallery(pick, open_file)
        self.size_box = Spin("Points", (4, 1_000_000), lambda size: self._generate(size=size), 100)
        self.noise = Spin(
            "Noise",
            (0, 50),
            lambda share: self._generate(noise=share / 100),
            suffix="%",
            tip="The share of training labels that are made wrong",
        )
        self.holdout = Spin(
            "Test share",
            (0, 90),
            lambda share: self._divide(share / 100, None),
            5,
            "%",
            "The share of each class held out for testing",
        )
        self.seed = Spin("Seed", (0, limits.SEED), self._reseed)
        fields = (self.size_box, self.noise, self.holdout, self.seed)
        self._captioned = {field: holder(form(field)) for field in fields}
        self.problem = label(kind="alarm", wrap=True)
        self.setLayout(column(self.gallery, row(*self._captioned.values(), None, spacing=14), self.problem))

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _generate(self, **change: Any) -> None:
        if self._document and self._document.generator:
            self._regenerate(replace(self._document.generator, **change), next(iter(change)))

    def _divide(self, fraction: float | None, seed: int | None) -> None:
        if document := self._document:
            self._split(
                document.dataset.holdout if fraction is None else fraction,
                document.seed if seed is None else seed,
            )

    def _reseed(self, seed: int) -> None:
        if self._document and self._document.generator:
            self._generate(seed=seed)
        else:
            self._divide(None, seed)

    def show_document(self, document: Document) -> None:
        self._document = document
        generator = document.generator
        dataset = document.dataset
        self.gallery.select(document.origin)
        self.show_problem("")
        splits = not generator and (dataset.holdout > 0 or (dataset.test is None and len(dataset.train) > 20))
        splits = splits and not dataset.is_pool
        for field, shown in (
            (self.size_box, generator),
            (self.noise, generator),
            (self.holdout, splits),
            (self.seed, generator or dataset.holdout),
        ):
            self._captioned[field].setVisible(bool(shown))
        self.holdout.select(round(100 * dataset.holdout))
        self.seed.select(generator.seed if generator else document.seed)
        if generator:
            self.size_box.select(generator.size)
            self.noise.select(round(100 * generator.noise))
