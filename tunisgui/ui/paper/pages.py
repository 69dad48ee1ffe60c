"""Lays papers out on pages, each marked with its audience and turn."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.engine.roles import Role
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.presentation.paper import Paper
from tunisgui.reports.html import paper_html
from tunisgui.reports.packs import Sheet, needed_now, print_pack
from tunisgui.storage.textfile import write_file
from tunisgui.ui.map.canvas import LEFT, RIGHT, write
from tunisgui.ui.paper.breaks import Strip, strips
from tunisgui.ui.paper.figures import paint_figure
from tunisgui.ui.theme import font

SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_DPI, _MARGIN, _HEADER = 96, 46, 26


class PrintedPage(NamedTuple):
    document: QTextDocument
    strips: tuple[Strip, ...]
    size: QSizeF  # the whole sheet, at 96 dots an inch
    marks: tuple[str, str]

    def paint(self, painter: QPainter) -> None:
        top = QRectF(_MARGIN, _MARGIN - 8, self.size.width() - 2 * _MARGIN, _HEADER - 6)
        write(painter, top, self.marks[0], 13, QColor("black"), True, LEFT)
        write(painter, top, self.marks[1], 12, QColor("black"), align=RIGHT)
        painter.drawLine(top.bottomLeft(), top.bottomRight())
        width = self.document.textWidth()
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(_MARGIN, _MARGIN + _HEADER - 6)
        painter.scale(top.width() / width, top.width() / width)
        for start, end in self.strips:
            context.clip = QRectF(0, start, width, end - start)
            painter.translate(0, -start)
            painter.setClipRect(context.clip)
            self.document.documentLayout().draw(painter, context)
            painter.translate(0, end)
        painter.restore()

    def picture(self, width: int) -> QImage:
        """Painted large and then shrunk, since a painter drops the thin lines of a big image."""
        scale = max(2, width / self.size.width())
        image = QImage((self.size * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            self.paint(painter)
        return image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)


class Pack:
    """One audience's sheets as they stand now, or all those that are needed now."""

    def __init__(
        self,
        host: Host,
        audience: str,
        size: str,
        only_needed: bool = False,
        papers: Sequence[Paper] = (),
    ) -> None:
        """`papers` stand in for the audience's own."""
        system, snapshot = host.system, Seat(host, Role.of(audience)).snapshot()
        if only_needed:
            # Staff print for everyone.
            readers = system.audience_names if audience == STAFF else (audience,)
            views = (Seat(host, Role.of(reader)).snapshot().view for reader in readers)
            self.sheets = needed_now(system, views)
        else:
            self.sheets = [
                Sheet(audience, paper) for paper in papers or print_pack(system, snapshot.view)
            ]
        self.size = QPageSize(SIZES[size])
        self._paint, self._names = partial(paint_figure, system, True), system.audience_names
        self._turn, self._title = snapshot.turn, system.scenario.title
        self._laid_out: dict[int, list[PrintedPage]] = {}

    def pages(self, index: int) -> list[PrintedPage]:
        """Those of one sheet."""
        if index not in self._laid_out:
            self._laid_out[index] = self._lay_out(*self.sheets[index])
        return self._laid_out[index]

    def _lay_out(self, audience: str, paper: Paper) -> list[PrintedPage]:
        sheet = QSizeF(self.size.sizePixels(_DPI))
        sheet = sheet.transposed() if paper.landscape else sheet
        inside = sheet - QSizeF(2 * _MARGIN, 2 * _MARGIN + _HEADER)
        document = QTextDocument()
        document.setDefaultFont(font(13))
        document.setDocumentMargin(1)
        document.setUseDesignMetrics(True)
        document.setHtml(paper_html(paper, self._paint, int(inside.width()) - 4))
        # Shrunk to fit, but never below about 7 point.
        for larger in (1, 1.06, 1.12, 1.2, 1.3, 1.4) if paper.one_page else (1,):
            document.setTextWidth(inside.width() * larger)
            if document.size().height() <= inside.height() * larger:
                break
        parts = list(strips(document, inside.height() * larger))
        reader = "PUBLIC" if audience == PUBLIC else f"{self._names[audience].upper()} ONLY"
        mark = f"{reader} · {self._turn}"
        return [
            PrintedPage(document, part, sheet, (mark, f"{self._title} · page {n} of {len(parts)}"))
            for n, part in enumerate(parts, 1)
        ]

    def all_pages(self, chosen: Sequence[int] | None = None) -> list[PrintedPage]:
        indexes = range(len(self.sheets)) if chosen is None else chosen
        return [page for index in indexes for page in self.pages(index)]

    def print_on(self, device: QPagedPaintDevice, pages: Sequence[PrintedPage]) -> bool:
        """Whether the device took them all."""
        painter = QPainter()
        for page in pages:
            # Only a PDF may change its layout between pages. A printer's sheets stay as they are.
            if isinstance(device, QPdfWriter):
                sides = QPageLayout.Orientation
                turn = sides.Landscape if _wide(page.size) else sides.Portrait
                device.setPageLayout(QPageLayout(self.size, turn, QMarginsF()))
            if not (device.newPage() if painter.isActive() else painter.begin(device)):
                if painter.isActive():
                    painter.end()
                return False
            _fit(painter, device, page.size)
            page.paint(painter)
        return painter.isActive() and painter.end()

    def save_pdf(self, path: Path, chosen: Sequence[int] | None = None) -> None:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(300)
        writer.setTitle(f"{self._title}, {self._turn}")
        self.print_on(writer, self.all_pages(chosen))
        write_file(path, bytes(buffer.data().data()), b"%PDF")


def _wide(size: QSizeF) -> bool:
    return size.width() > size.height()


def _fit(painter: QPainter, device: QPagedPaintDevice, page: QSizeF) -> None:
    """Centres the page on the device's sheet, turned to lie along it and shrunk if it must be."""
    across, down = device.logicalDpiX() / _DPI, device.logicalDpiY() / _DPI
    sheet = QSizeF(device.width() / across, device.height() / down)
    painter.resetTransform()
    painter.scale(across, down)
    painter.translate(sheet.width() / 2, sheet.height() / 2)
    if _wide(sheet) != _wide(page):
        painter.rotate(-90)
        sheet.transpose()
    shrink = min(1, sheet.width() / page.width(), sheet.height() / page.height())
    painter.scale(shrink, shrink)
    painter.translate(-page.width() / 2, -page.height() / 2)
