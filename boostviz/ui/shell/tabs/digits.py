"""The digits tab."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from boostviz.document import catalogue
from boostviz.document.catalogue import PRESETS
from boostviz.document.document import MOST_SHIFTED, Document
from boostviz.document.view import View
from boostviz.document.work import Page
from boostviz.explain.frame import Frame
from boostviz.explain.images import FILTERS, ORDERS, shows_test
from boostviz.explain.wording import count_of
from boostviz.ui.intents import Intents
from boostviz.ui.openers import FormOpener
from boostviz.ui.panel import Panel
from boostviz.ui.panels.drawing import DrawingPanel
from boostviz.ui.plots.boosters import AttentionMaps
from boostviz.ui.plots.gallery import Gallery
from boostviz.ui.shell.controls.heading import Heading
from boostviz.ui.shell.playhead import END
from boostviz.ui.shell.tabs.tab import DocumentTab, Guard
from boostviz.ui.widgets import Choice, Combo, button, check, column, form, holder, label, row


def first_page(document: Document) -> Page:
    return Page(document, View(test=True, selected=0, detail="image"), END)


class GalleryBar(QWidget, Panel):
    def __init__(self, heading: QWidget, intents: Intents, gallery: Gallery) -> None:
        super().__init__()
        self._gallery = gallery
        see = intents.see
        self.part = Choice({False: "Training", True: "Test"}, lambda test: see(test=test, selected=None))
        self.only = Combo(
            "Filter", FILTERS, lambda only: see(only=only, cell=None) if only in FILTERS else None, letters=12
        )
        self.order = Combo("Order", ORDERS, lambda order: see(order=order), letters=12)
        self.focus = Combo(
            "Class in focus", {}, lambda k: see(booster=k), "Whose booster the panels explain", 7
        )
        self.count = label(kind="muted")
        self._form = form(self.order, self.focus)
        self.view = FormOpener("View", holder(self._form), "The order of the images, and the class in focus")
        self.view.setObjectName("quiet")
        self.setLayout(column(heading, row(self.part, self.only, self.count, None, self.view), spacing=4))

    def show_frame(self, frame: Frame) -> None:
        view = frame.view
        test = shows_test(frame)
        names = frame.dataset.classes
        self.part.select(test)
        self.part.buttons[True].setEnabled(frame.dataset.test is not None)
        cell = (
            {"cell": "{} read as {}".format(*(names[k % len(names)] for k in view.cell))} if view.cell else {}
        )
        # Under SAMME there is one booster, so none can say yes for itself. Test images have no weights.
        self.only.offer(
            {
                key: text
                for key, text in FILTERS.items()
                if not frame.method.joint or key in ("all", "mistakes", view.only)
            }
            | cell
        )
        self.only.select("cell" if cell else view.only)
        self.order.offer({key: text for key, text in ORDERS.items() if key != "weight" or not test})
        self.order.select("margin" if test and view.order == "weight" else view.order)
        self.focus.offer({k: f"Class {name}" for k, name in enumerate(names)})
        self.focus.select(frame.focus)
        self._form.setRowVisible(self.focus, len(names) > 2)
        self.count.setText(count_of(len(self._gallery.rows), "image"))


class DigitsTab(DocumentTab):
    def __init__(self, page: Page | None, guard: Guard, open_images: Callable[[], None]) -> None:
        page = page or first_page(catalogue.built_in("digits"))
        super().__init__(page.document)
        self.gallery = Gallery(self.intents)
        self.maps = AttentionMaps(self.intents)
        self.open_button = button("Open images…", open_images, "A strip, a table, IDX files or a folder")
        self.bundled = button(
            "Handwriting",
            lambda: guard(lambda: self.start(catalogue.built_in("digits"))),
            "The bundled MNIST digits",
        )
        self.presets = Choice({name: preset.title for name, preset in PRESETS.items()}, self._use_preset)
        self.about = label(kind="muted", wrap=True)
        self.rectangles = check(
            "Rectangle features",
            lambda on: self._change(rectangles=on),
            "Differences of neighbouring boxes instead of single pixels",
        )
        self.shifts = check(
            "Shifted copies",
            lambda on: self._change(shifts=on),
            f"Also train on copies moved by half a pixel (for up to {MOST_SHIFTED:,} images)",
        )
        self.heading = Heading(
            holder(column(self.bundled, self.open_button)),
            holder(column(self.presets, self.about, self.settings, self.rectangles, self.shifts)),
        )
        self.bundled.clicked.connect(self.heading.data.popup.close)
        self.bar = GalleryBar(self.heading, self.intents, self.gallery)
        self.lay_out(self.bar, self.gallery, self.maps)
        self.playhead.set_speed(10)
        self.session.open(page)

    def under_height(self, line: int) -> int:
        return min(max(self.height() // 6, 4 * line), 8 * line)

    def show_document(self, document: Document) -> None:
        super().show_document(document)
        name = next((name for name, preset in PRESETS.items() if preset.matches(document)), None)
        self.heading.show_document(document, PRESETS[name].title if name else None)
        self.presets.select(name)
        self.about.setText(PRESETS[name].about if name else "Your own settings.")
        self.rectangles.setChecked(document.rectangles)
        self.shifts.setChecked(document.shifted)
        self.shifts.setEnabled(len(document.dataset.train) <= MOST_SHIFTED)

    def start(self, document: Document) -> None:
        self.session.open(first_page(document))

    def read_picture(self, picture: Path | QImage) -> None:
        self.intents.see(detail="draw")
        if isinstance(self.details.page, DrawingPanel):
            self.details.page.take(picture)

    def _use_preset(self, name: str) -> None:
        self.session.edit(PRESETS[name].applied(self.session.document), "change of preset", to_end=True)

    def _change(self, **change: bool) -> None:
        self.session.edit(replace(self.session.document, **change), "change of features")  # type: ignore[arg-type]
