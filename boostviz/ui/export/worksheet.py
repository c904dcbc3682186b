"""Set worksheets and their keys as PDFs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QUrl
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument

from boostviz.datasets.dataset import Dataset
from boostviz.document import storage
from boostviz.document.assignment import Assignment
from boostviz.document.atomic import write_bytes
from boostviz.document.work import Work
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


def _pdf(html: str, title: str, pictured: list[Frame]) -> bytes:
    text = QTextDocument()
    text.setDefaultFont(scaled_font(text.defaultFont(), density()))  # Headings are sized from it.
    layout = _layout(pictured[0].dataset)
    pixels = _SHARPNESS * layout[0], _SHARPNESS * layout[1]
    with theme.using(theme.LIGHT):
        for each in pictured:
            plot = partial(picture_for(each), brief=not (each.round or each.dataset.is_pool))
            image = as_image(plot_picture(plot, each, layout, pixels))
            text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"round:{each.round}"), image)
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
        pdfs[files.worksheet] = in_window(partial(_pdf, worksheet_html(frames, title), title, [unsolved]))
        pdfs[files.key] = in_window(
            partial(_pdf, key_html(frames, title), f"{title}: answer key", frames[1:])
        )
        if files.document:
            documents[files.document] = Work.of(student_page(frames, title))
    task.check()
    for target, pdf in pdfs.items():
        write_bytes(target, pdf)
    for target, work in documents.items():
        storage.save(target, work)
