"""A review on paper, or as a PDF."""

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer

from credjournal.documents import svg
from credjournal.documents.content import Document
from credjournal.documents.html import html
from credjournal.explain.shapes import Chart
from credjournal.gui.headless import start_without_window

_SHARPNESS = 3
_PAGE_WIDTH = 680
"""Pages are laid out this wide, whatever the paper."""


def to_pdf(document: Document) -> bytes:
    start_without_window()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator("credjournal")
    print_on(writer, document)
    return bytes(buffer.data().data())


def print_on(paper: QPagedPaintDevice, document: Document) -> None:
    QEventLoop()  # Qt lays text out on timers, which a worker's thread has only once it has had an event loop.
    paper.setPageMargins(QMarginsF(18, 18, 18, 18), QPageLayout.Unit.Millimeter)
    text, font = QTextDocument(), QGuiApplication.font()
    font.setPointSizeF(9.5)
    text.setDefaultFont(font)
    pictures: list[QImage] = []

    def picture(chart: Chart) -> str:
        pictures.append(_image(chart))
        return f'<img src="chart:{len(pictures) - 1}" width="{svg.WIDTH * 0.9:.0f}" height="{svg.HEIGHT * 0.9:.0f}">'

    text.setHtml(html(document, picture, "review_print.css"))
    for number, image in enumerate(pictures):
        text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"chart:{number}"), image)
    text.setPageSize(QSizeF(_PAGE_WIDTH, _PAGE_WIDTH * paper.height() / paper.width()))
    _keep_headings_with_what_follows(text)
    text.print_(paper)


def _keep_headings_with_what_follows(text: QTextDocument) -> None:
    """Qt has no such rule. A heading moves to the next page if its chart, or the fourth line after it, is there."""

    def page_of(block: QTextBlock) -> int:
        return int(text.documentLayout().blockBoundingRect(block).bottom() // text.pageSize().height())

    for heading in map(text.findBlockByNumber, range(text.blockCount())):
        if heading.blockFormat().headingLevel() > 1:
            last = heading
            for _ in range(4):
                if last.next().isValid() and last.text() != "\N{OBJECT REPLACEMENT CHARACTER}":
                    last = last.next()
            if page_of(last) > page_of(heading):
                style = heading.blockFormat()
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(heading).setBlockFormat(style)
    # After such changes, Qt's partial layout leaves out lines that follow a table.
    text.markContentsDirty(0, text.characterCount())


def _image(chart: Chart) -> QImage:
    image = QImage(svg.WIDTH * _SHARPNESS, svg.HEIGHT * _SHARPNESS, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        QSvgRenderer(svg.svg(chart).encode()).render(painter)
    return image
