"""Previews a print pack, and prints it, saves it or shows one sheet large."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QListWidget, QScrollArea, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.presentation.paper import Paper
from tunisgui.ui.paper.pages import SIZES, Pack, PrintedPage
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.saving import files
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, button, column, holder, label, row

_FAILED = (QPrinter.PrinterState.Error, QPrinter.PrinterState.Aborted)


def _asked_for(printer: QPrinter, pages: list[PrintedPage]) -> list[PrintedPage]:
    """Qt leaves the range, the order and, for some printers, the copies to the program."""
    ranges = printer.pageRanges()
    if printer.printRange() == QPrinter.PrintRange.PageRange and not ranges.isEmpty():
        pages = [page for number, page in enumerate(pages, 1) if ranges.contains(number)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages = pages[::-1]
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.collateCopies():
        return pages * copies
    return [page for page in pages for _ in range(copies)]


class PaperDialog(Sheetlike):
    def __init__(self, session: Session, preferences: Preferences, parent: QWidget) -> None:
        super().__init__("Paper", parent, (1000, 680))
        self._session, self._preferences = session, preferences
        self._pages: list[PrintedPage] = []
        self.audience, self.paper_size = QComboBox(), QComboBox()
        self.audience.setAccessibleName("Whose pack")
        for who, name in session.system.audience_names.items():
            if session.is_staff or who == session.audience:
                self.audience.addItem(name, who)
        self.paper_size.setAccessibleName("Paper size")
        self.paper_size.addItems(list(SIZES))
        self.paper_size.setCurrentText(preferences.get("paper", "A4"))
        self.sheets = QListWidget()
        self.sheets.setAccessibleName("Sheets")
        self.whole = QCheckBox("The whole pack")
        self.whole.setChecked(True)
        self.numbers = label("", "muted")
        self.outcome = label("", "muted")
        self._side = holder(
            column(
                row(self.audience, self.paper_size),
                self.sheets,
                self.numbers,
                button("Show this sheet large", self._show_large),
                self.whole,
                row(button("Print…", self._print, "primary"), button("PDF…", self._save)),
                self.outcome,
            )
        )
        self._side.setFixedWidth(250)
        self._scroll = QScrollArea()
        self._scroll.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._scroll.setAccessibleName("Preview")
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(row(self._side, self._scroll, margin=8))
        for box in (self.audience, self.paper_size):
            box.currentIndexChanged.connect(self._gather)
        self.sheets.currentRowChanged.connect(self._turn)
        session.changed.connect(self._gather)
        self._gather()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def reject(self) -> None:
        if self._side.isVisible() or not self.isVisible():
            super().reject()
        else:
            self._side.show()
            self.showNormal()

    def _gather(self) -> None:
        size, was = self.paper_size.currentText(), self.sheets.currentRow()
        self._preferences.set("paper", size)
        self.pack = Pack(self._session.host, self.audience.currentData(), size)
        self._laid_out: list[list[PrintedPage]] = []
        self.sheets.clear()
        self.sheets.addItems([paper.title for paper in self.pack.papers])
        self.sheets.setCurrentRow(max(0, min(was, len(self.pack.papers) - 1)))

    def _turn(self, index: int) -> None:
        self._laid_out += map(self.pack.pages, self.pack.papers[len(self._laid_out) : index + 1])
        self._pages = self._laid_out[index] if index >= 0 else []
        # A sheet numbers its own pages, but a range counts through the pack, and so across sides.
        last = sum(map(len, self._laid_out[: index + 1]))
        first = last - len(self._pages) + 1
        numbers = f"Pages {first} to {last}" if first < last else f"Page {last}"
        self.numbers.setText(f"{numbers} of the whole pack" if self._pages else "")
        self._draw()

    def _draw(self) -> None:
        ratio = self.devicePixelRatioF()
        width = max(200, self.width() - 60 - self._side.width() * (not self._side.isHidden()))
        shown = []
        if self._side.isHidden() and self._pages:
            sheet = self._pages[0].size
            width = min(width, int((self.height() - 24) * sheet.width() / sheet.height()))
        for page in self._pages:
            shown.append(QLabel())
            picture = QPixmap.fromImage(page.picture(round(width * ratio)))
            picture.setDevicePixelRatio(ratio)
            shown[-1].setPixmap(picture)
        self._scroll.setWidget(holder(column(*shown, spacing=8)))

    def _show_large(self) -> None:
        """A whole page on the screen, to photograph. Esc comes back."""
        self._side.hide()
        self.showFullScreen()
        self._scroll.setFocus()

    def _chosen(self) -> list[Paper]:
        return (
            self.pack.papers
            if self.whole.isChecked()
            else [self.pack.papers[self.sheets.currentRow()]]
        )

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setFullPage(True)
        printer.setPageSize(self.pack.size)
        pack = self.pack
        pages = pack.all_pages(self._chosen())
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pages))
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            return
        printer.setFullPage(True)  # the dialog may have chosen another printer
        if not (wanted := _asked_for(printer, pages)):
            self.outcome.setText(f"Nothing was printed: the last page is {len(pages)}.")
        elif pack.print_on(printer, wanted) and printer.printerState() not in _FAILED:
            self.outcome.setText("Sent to the printer.")
        else:
            self.outcome.setText("The printer did not take the pages. Check it, or save a PDF.")

    def _save(self) -> None:
        if path := files.ask_export(self, f"{self.audience.currentData()}-pack", "pdf"):
            try:
                self.pack.save_pdf(path, self._chosen())
                self.outcome.setText(f"Saved as {path.name}.")
            except FileError as error:
                self.outcome.setText(str(error))
