"""Set worksheets and their keys as PDFs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QUrl
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.tables.roles import listing
from boostviz.document import storage
from boostviz.document.assignment import Assignment
from boostviz.document.atomic import write_bytes
from boostviz.document.work import Work
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.worksheet import key_html, student_page, worksheet_frames, worksheet_html
from boostviz.task import Task
from boostviz.ui import theme
from boostviz.ui.errands import in_window
from boostviz.ui.export.pictures import Size, as_image, line_height, plot_picture
from boostviz.ui.plots.main_picture import picture_for
from boostviz.ui.resolution import density
from boostviz.ui.widgets import scaled_font

_LAYOUT = (520, 300)
_SHARPNESS = 3


def _layout(dataset: Dataset) -> Size:
    """A pool's grid must be tall enough to name every classifier."""
    if dataset.is_pool:
        return 620, round(line_height() * (9 + 1.3 * len(dataset.features)))
    return _LAYOUT


def _picture(frame: Frame, layout: Size) -> QImage:
    plot = partial(picture_for(frame), brief=not (frame.round or frame.dataset.is_pool))
    pixels = _SHARPNESS * layout[0], _SHARPNESS * layout[1]
    with theme.using(theme.LIGHT):
        return as_image(plot_picture(plot, frame, layout, pixels))


def _pdf(html: str, title: str, pictured: list[Frame]) -> bytes:
    """Each picture takes a whole turn of the window, since nothing else may be painted in its theme."""
    layout = _layout(pictured[0].dataset)
    images = {each.round: in_window(partial(_picture, each, layout)) for each in pictured}
    return in_window(partial(_printed, html, title, images, layout))


def _printed(html: str, title: str, images: dict[int, QImage], layout: Size) -> bytes:
    text = QTextDocument()
    text.setDefaultFont(scaled_font(text.defaultFont(), density()))  # Headings are sized from it.
    for number, image in images.items():
        text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"round:{number}"), image)
    width, height = (round(density() * side) for side in layout)
    html = html.replace("<img ", f'<img width="{width}" height="{height}" ')
    text.setHtml(f'<body style="color: black; font-size: 9.5pt">{html}</body>')
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(), QPageLayout.Unit.Millimeter)
    text.print_(writer)
    return bytes(buffer.data().data())


def write_assignment(frame: Frame, assignment: Assignment, path: Path, task: Task) -> None:
    """Every page is set before any file is written, so that cancelling leaves nothing behind."""
    pdfs = {}
    documents = {}
    handouts = zip(
        assignment.exercises(frame.document), assignment.titles(), assignment.files(path), strict=True
    )
    for done, (document, title, files) in enumerate(handouts):
        task.report(done / assignment.variants)
        frames = worksheet_frames(replace(frame, document=document))
        # Without the run, not even the range of an axis can give an answer away.
        unsolved = replace(frames[0], run=None, view=replace(frames[0].view, future=False))
        pdfs[files.worksheet] = _pdf(worksheet_html(frames, title), title, [unsolved])
        pdfs[files.key] = _pdf(key_html(frames, title), f"{title}: answer key", frames[1:])
        if files.document:
            documents[files.document] = Work.of(student_page(frames, title))
    task.check()
    _write_all(pdfs, documents)


def _write_all(pdfs: dict[Path, bytes], documents: dict[Path, Work]) -> None:
    written = []
    try:
        for target, pdf in pdfs.items():
            write_bytes(target, pdf)
            written.append(target.name)
        for target, work in documents.items():
            storage.save(target, work)
            written.append(target.name)
    except InputError as error:
        if not written:
            raise
        # A new worksheet may now lie beside an old key.
        problem = str(error).removesuffix(" Nothing was changed.")
        raise InputError(f"{problem} Wrote only {listing(written, most=6)}.") from None
