"""Previews a print pack, and prints it, saves it or shows one sheet large."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QComboBox, QLabel, QListWidget, QListWidgetItem, QScrollArea, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import count
from tunisgui.presentation.paper import Paper
from tunisgui.ui.paper.pages import SIZES, Pack, PrintedPage
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.saving import files
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, button, column, holder, label, row

_NEEDED = "needed-now"
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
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
    def __init__(
        self,
        session: Session,
        preferences: Preferences,
        parent: QWidget,
        papers: Sequence[Paper] = (),
    ) -> None:
        """With `papers`, it offers those alone."""
        super().__init__("Paper", parent, (1060, 700))
        self._session, self._preferences = session, preferences
        self._pages: list[PrintedPage] = []
        self.audience, self.paper_size = QComboBox(), QComboBox()
        self.audience.setAccessibleName("Whose pack")
        for who, name in session.system.audience_names.items():
            if session.is_staff or who == session.audience:
                self.audience.addItem(name, who)
        self.audience.addItem("Needed now", _NEEDED)
        self.audience.setHidden(bool(papers))
        self._papers = papers
        self.paper_size.setAccessibleName("Paper size")
        self.paper_size.addItems(list(SIZES))
        self.paper_size.setCurrentText(preferences.get("paper", "A4"))
        self.sheets = QListWidget()
        self.sheets.setAccessibleName("Sheets")
        self.sheets.setWordWrap(True)
        self.sheets.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.ticked = label("", "muted")
        self.outcome = label("", "muted")
        self._print_button = button("Print…", self._print, "primary")
        self._save_button = button("PDF…", self._save)
        self._large_button = button("Show this sheet large", self._show_large)
        self._side = holder(
            column(
                row(self.audience, self.paper_size),
                self.sheets,
                row(
                    button("Tick all", partial(self._tick_all, True)),
                    button("Tick none", partial(self._tick_all, False)),
                ),
                self.ticked,
                self._large_button,
                row(self._print_button, self._save_button),
                self.outcome,
            )
        )
        self._side.setFixedWidth(310)
        self._scroll = QScrollArea()
        self._scroll.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._scroll.setAccessibleName("Preview")
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(row(self._side, self._scroll, margin=8))
        self.audience.currentIndexChanged.connect(lambda: self._gather())
        self.paper_size.currentIndexChanged.connect(self._refresh)
        self.sheets.itemChanged.connect(self._count)
        self.sheets.currentRowChanged.connect(self._turn)
        session.changed.connect(self._refresh)
        self._gather()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def reject(self) -> None:
        if self._side.isVisible() or not self.isVisible():
            super().reject()
        else:
            self._side.show()
            self.showNormal()

    def print_needed(self) -> None:
        """One job. The dialog stays only if that did not go to the printer."""
        self.audience.setCurrentIndex(self.audience.findData(_NEEDED))
        self.show()
        if self.pack.sheets and self._print():
            self.close()

    def _refresh(self) -> None:
        self._gather(keep_ticks=True)

    def _gather(self, keep_ticks: bool = False) -> None:
        size, was = self.paper_size.currentText(), self.sheets.currentRow()
        self._preferences.set("paper", size)
        before = {item.text(): item.checkState() for item in self._items() if keep_ticks}
        needed = self.audience.currentData() == _NEEDED
        who = self._session.audience if needed else self.audience.currentData()
        self.pack = Pack(self._session.host, who, size, needed, self._papers)
        names = self._session.system.audience_names
        self.sheets.clear()
        # Once some are unticked, a sheet that turns up must not slip into the job.
        usual = _UNTICKED if _UNTICKED in before.values() else _TICKED
        for reader, paper in self.pack.sheets:
            item = QListWidgetItem(f"{paper.title} ({names[reader]})" if needed else paper.title)
            item.setCheckState(before.get(item.text(), usual))
            self.sheets.addItem(item)
        self.sheets.setCurrentRow(max(0, min(was, self.sheets.count() - 1)))
        self._count()

    def _items(self) -> list[QListWidgetItem]:
        return [self.sheets.item(index) for index in range(self.sheets.count())]

    def _tick_all(self, ticked: bool) -> None:
        for item in self._items():
            item.setCheckState(_TICKED if ticked else _UNTICKED)

    def _count(self) -> None:
        chosen, total = len(self._chosen()), self.sheets.count()
        nothing = "No sheet is needed at this step. Choose a pack above to print any other."
        self.ticked.setText(f"{chosen} of {count(total, 'sheet')} ticked" if total else nothing)
        self._print_button.setEnabled(chosen > 0)
        self._save_button.setEnabled(chosen > 0)
        self._large_button.setEnabled(total > 0)

    def _turn(self, index: int) -> None:
        self._pages = self.pack.pages(index) if 0 <= index < len(self.pack.sheets) else []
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

    def _chosen(self) -> list[int]:
        return [index for index, item in enumerate(self._items()) if item.checkState() == _TICKED]

    def _print(self) -> bool:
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
            return False
        printer.setFullPage(True)  # the dialog may have chosen another printer
        if not (wanted := _asked_for(printer, pages)):
            self.outcome.setText(f"Nothing was printed: the last page is {len(pages)}.")
        elif pack.print_on(printer, wanted) and printer.printerState() not in _FAILED:
            self.outcome.setText("Sent to the printer.")
            return True
        else:
            self.outcome.setText("The printer did not take the pages. Check it, or save a PDF.")
        return False

    def _save(self) -> None:
        if path := files.ask_export(self, f"{self.audience.currentData()}-pack", "pdf"):
            try:
                self.pack.save_pdf(path, self._chosen())
                self.outcome.setText(f"Saved as {path.name}.")
            except FileError as error:
                self.outcome.setText(str(error))
