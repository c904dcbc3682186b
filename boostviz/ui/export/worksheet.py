"""Set a worksheet as a PDF."""

from functools import partial

from PySide6.QtCore import QBuffer, QMarginsF, QUrl
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument

from boostviz.explain.frame import Frame
from boostviz.explain.worksheet import worksheet_frames, worksheet_html
from boostviz.ui import theme
from boostviz.ui.export.pictures import as_image, plot_picture
from boostviz.ui.plots.field import FieldPlot

_LAYOUT = (520, 330)
_PIXELS = (1560, 990)


def worksheet(frame: Frame) -> bytes:
    frames = worksheet_frames(frame)
    text = QTextDocument()
    with theme.using(theme.LIGHT):
        for each in frames:
            image = as_image(plot_picture(partial(FieldPlot, brief=not each.round), each, _LAYOUT, _PIXELS))
            text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"round:{each.round}"), image)
    html = worksheet_html(frames).replace("<img ", '<img width="{}" height="{}" '.format(*_LAYOUT))
    text.setHtml(f'<body style="color: black; font-size: 9.5pt">{html}</body>')
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle("AdaBoost by hand")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(), QPageLayout.Unit.Millimeter)
    text.print_(writer)
    return bytes(buffer.data().data())
