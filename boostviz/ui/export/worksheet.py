"""Set worksheets and their keys as PDFs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QUrl
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument

from boostviz.document import storage
from boostviz.document.assignment import Assignment
from boostviz.document.atomic import write_bytes
from boostviz.document.work import Work
from boostviz.explain.frame import Frame
from boostviz.explain.worksheet import key_html, student_page, worksheet_frames, worksheet_html
from boostviz.task import Task
from boostviz.ui import theme
from boostviz.ui.export.pictures import as_image, plot_picture
from boostviz.ui.plots.field import FieldPlot

_LAYOUT = (520, 300)
_PIXELS = (1560, 900)


def _pdf(html: str, title: str, pictured: list[Frame]) -> bytes:
    text = QTextDocument()
    with theme.using(theme.LIGHT):
        for each in pictured:
            if not each.dataset.is_pool:
                picture = plot_picture(partial(FieldPlot, brief=not each.round), each, _LAYOUT, _PIXELS)
                name = QUrl(f"round:{each.round}")
                text.addResource(QTextDocument.ResourceType.ImageResource, name, as_image(picture))
    html = html.replace("<img ", '<img width="{}" height="{}" '.format(*_LAYOUT))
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
        unsolved = replace(frames[0], run=None)
        pdfs[files.worksheet] = _pdf(worksheet_html(frames, title), title, [unsolved])
        pdfs[files.key] = _pdf(key_html(frames, title), f"{title}: answer key", frames[1:])
        if files.document:
            documents[files.document] = Work.of(student_page(frames, title))
    for target, pdf in pdfs.items():
        write_bytes(target, pdf)
    for target, work in documents.items():
        storage.save(target, work)
