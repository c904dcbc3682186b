"""The digits tab."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel, QWidget

from boostviz.datasets.images.copies import COPYINGS
from boostviz.datasets.images.features import KINDS
from boostviz.document import catalogue
from boostviz.document.catalogue import PRESETS
from boostviz.document.document import Document
from boostviz.document.view import View
from boostviz.document.work import Page
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import (
    FILTERS,
    ORDERS,
    shows_extremes,
    shows_test,
    shows_weights,
    weight_note,
)
from boostviz.explain.wording import count_of
from boostviz.ui.dialogs.messages import show_problem
from boostviz.ui.intents import Intents
from boostviz.ui.openers import FormOpener
from boostviz.ui.panel import Panel
from boostviz.ui.panels.drawing import DrawingPanel
from boostviz.ui.plots.boosters import AttentionMaps
from boostviz.ui.plots.gallery import Gallery
from boostviz.ui.shell.controls.heading import Heading
from boostviz.ui.shell.playhead import END
from boostviz.ui.shell.tabs.tab import DocumentTab, Guard
from boostviz.ui.widgets import Choice, Combo, Remark, button, column, form, holder, label, row


def first_page(document: Document) -> Page:
    return Page(document, View(test=True, selected=0, detail="image"), END)


def _line_up_forms(controls: QWidget) -> None:
    """Forms above one another read as one if their fields start at the same place."""
    names = [each for each in controls.findChildren(QLabel) if each.buddy()]
    width = max(name.sizeHint().width() for name in names)
    for name in names:
        name.setMinimumWidth(width)


class GalleryBar(QWidget, Panel):
    def __init__(self, heading: QWidget, intents: Intents, gallery: Gallery) -> None:
        super().__init__()
        self._gallery = gallery
        self._see = see = intents.see
        self.part = Choice({False: "Training", True: "Test"}, lambda test: see(test=test, selected=None))
        self.only = Combo("Filter", FILTERS, self._filter, "Which images to show", letters=12)
        self.order = Combo("Order", ORDERS, self._sort, letters=12)
        self.focus = Combo(
            "Class in focus", {}, lambda k: see(booster=k), "Whose booster the panels explain", 7
        )
        self.count = Remark()
        self._form = form(self.order, self.focus)
        self.view = FormOpener("View", holder(self._form), "The order of the images, and the class in focus")
        self.view.setObjectName("quiet")
        self.setLayout(
            column(heading, row(self.part, self.only, self.count, self.view, grow=self.count), spacing=4)
        )

    def _filter(self, only: str) -> None:
        if only in FILTERS:
            self._see(only=only, cell=None, **self._to_training(only == "extremes"))

    def _sort(self, order: str) -> None:
        self._see(order=order, **self._to_training(order == "weight"))

    def _to_training(self, needs_weights: bool) -> dict[str, Any]:
        """Test images have no weights."""
        is_on_test = self.part.buttons[True].isChecked()
        return {"test": False, "selected": None} if needs_weights and is_on_test else {}

    def show_frame(self, frame: Frame) -> None:
        view = frame.view
        test = shows_test(frame)
        names = frame.dataset.classes
        self.part.select(test)
        self.part.buttons[True].setEnabled(frame.dataset.test is not None)
        cell = (
            {"cell": "{} read as {}".format(*(names[k % len(names)] for k in view.cell))} if view.cell else {}
        )
        # Under SAMME there is one booster, so none can say yes for itself.
        self.only.offer(
            {
                key: text
                for key, text in FILTERS.items()
                if not frame.method.joint or key in ("all", "extremes", "mistakes", view.only)
            }
            | cell
        )
        only = "all" if test and view.only == "extremes" else view.only
        self.only.select("cell" if cell else only)
        self.order.setEnabled(not shows_extremes(frame))
        self.order.select("margin" if test and view.order == "weight" else view.order)
        self.focus.offer({k: f"Class {name}" for k, name in enumerate(names)})
        self.focus.select(frame.focus)
        self._form.setRowVisible(self.focus, len(names) > 2)
        if shows_weights(frame):
            unit = "(×1 is the average image. With a booster for each class, their weights are averaged.)"
            self.count.say(weight_note(frame), unit)
        else:
            images = count_of(self._gallery.count, "image")
            self.count.say(f"{images}. Red: predicted ≠ true" if frame.voted else images)


class DigitsTab(DocumentTab):
    labelling_asked = Signal()

    def __init__(self, page: Page | None, guard: Guard, open_images: Callable[[], None]) -> None:
        page = page or first_page(catalogue.built_in("digits"))
        super().__init__(page.document)
        self.gallery = Gallery(self.intents)
        self.maps = AttentionMaps(self.intents)
        self.open_button = button("Open images…", open_images, "A strip, a table, IDX files or a folder")
        self.label_button = button(
            "Label pictures…", self.labelling_asked.emit, "See what the model makes of your own pictures"
        )
        self.bundled = button(
            "Handwriting",
            lambda: guard(lambda: self.start(catalogue.built_in("digits"))),
            "The bundled MNIST digits",
        )
        self.presets = Choice({name: preset.title for name, preset in PRESETS.items()}, self._use_preset)
        self.about = label(kind="muted", wrap=True)
        kinds = {name: kind.title for name, kind in KINDS.items()}
        self.features = Combo(
            "Features", kinds, lambda kind: self._prepare(kind, None), "What a learner asks about"
        )
        copyings = {name: copying.title for name, copying in COPYINGS.items()}
        self.copying = Combo(
            "Copies", copyings, lambda copying: self._prepare(None, copying), "More to train on"
        )
        method = holder(column(self.presets, self.about, form(self.features, self.copying), self.settings))
        _line_up_forms(method)
        self.heading = Heading(holder(column(self.bundled, self.open_button, self.label_button)), method)
        self.bundled.clicked.connect(self.heading.data.popup.close)
        self.bar = GalleryBar(self.heading, self.intents, self.gallery)
        self.lay_out(self.bar, self.gallery, self.maps)
        self.playhead.set_speed(10)
        self.changed.connect(self._offer_labelling)
        self.session.open(page)

    def _offer_labelling(self) -> None:
        self.label_button.setEnabled(self.session.frame.run is not None and not self.session.worker.busy)

    def under_height(self, line: int) -> int:
        return min(max(self.height() // 6, 4 * line), 8 * line)

    def show_document(self, document: Document) -> None:
        super().show_document(document)
        name = next((name for name, preset in PRESETS.items() if preset.matches(document)), None)
        self.heading.show_document(document, PRESETS[name].title if name else None)
        self.presets.select(name)
        about = PRESETS[name].about if name else "Your own settings."
        self.about.setText(" ".join([about, *document.preparation.notes]))
        self.features.select(document.preparation.features)
        self.copying.select(document.preparation.copying)

    def start(self, document: Document) -> None:
        self.session.open(first_page(document))

    def read_picture(self, picture: Path | QImage) -> None:
        self.intents.see(detail="draw")
        if isinstance(self.details.page, DrawingPanel):
            self.details.page.take(picture)

    def _use_preset(self, name: str) -> None:
        self._change(PRESETS[name].applied, "change of preset")

    def _prepare(self, features: str | None, copying: str | None) -> None:
        self._change(lambda document: document.prepared(features, copying), "change of features")

    def _change(self, change: Callable[[Document], Document], text: str) -> None:
        try:
            self.session.edit(change(self.session.document), text, to_end=True)
        except InputError as error:
            self.show_document(self.session.document)
            show_problem(self, str(error))
