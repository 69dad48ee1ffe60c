"""What reaches the printer: the pages asked for, each one whole, or word that it failed."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from tests.helpers import tunis, unit
from tunisgui.ui.paper.dialog import PaperDialog
from tunisgui.ui.paper.pages import PrintedPage


@pytest.fixture
def print_with(seat, monkeypatch, tmp_path):
    """Prints a pack of three pages. Gives the outcome, and the pages with where each one fell."""

    def print_with(choose):
        painted = []

        def answer(dialog):
            dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
            choose(dialog.printer())
            monkeypatch.setattr(PrintedPage, "paint", paint)
            return True

        def paint(page, painter):
            device, whole = painter.device(), QRectF(0, 0, *page.size.toTuple())
            fell = painter.transform().mapRect(whole)
            across, down = device.width(), device.height()
            shares = fell.left() / across, fell.top() / down
            shares += fell.right() / across, fell.bottom() / down
            painted.append((page, across > down, shares))

        monkeypatch.setattr(QPrintDialog, "exec", answer)
        user = seat(tunis(unit("A1", "Bone")))
        user.keys("Ctrl+P")
        dialog = user.opened(PaperDialog)
        texts = [page.document.toPlainText() for page in dialog.pack.all_pages()]
        user.press("Print", dialog)
        numbers = [texts.index(page.document.toPlainText()) + 1 for page, _, _ in painted]
        return dialog.outcome.text(), numbers, painted

    return print_with


def pages(text):
    def choose(printer):
        printer.setPrintRange(QPrinter.PrintRange.PageRange)
        printer.setPageRanges(QPageRanges.fromString(text))

    return choose


@pytest.mark.parametrize(("asked", "printed"), [("2", [2]), ("1,3", [1, 3]), ("2-9", [2, 3, 4])])
def test_only_the_pages_asked_for_are_printed(print_with, asked, printed):
    assert print_with(pages(asked))[:2] == ("Sent to the printer.", printed)


def test_a_range_past_the_end_prints_nothing(print_with):
    assert print_with(pages("7"))[:2] == ("Nothing was printed: the last page is 4.", [])


def test_order_and_copies_are_honoured(print_with):
    def choose(printer):
        printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
        printer.setCopyCount(2)
        printer.setCollateCopies(True)

    assert print_with(choose)[1] == [4, 3, 2, 1, 4, 3, 2, 1]


@pytest.mark.parametrize("size", ["A4", "A5", "Letter"])
@pytest.mark.parametrize("turn", ["Portrait", "Landscape"])
def test_every_page_comes_out_whole_on_sheets_that_never_turn(print_with, size, turn):
    def choose(printer):
        printer.setPageSize(QPageSize(QPageSize.PageSizeId[size]))
        printer.setPageOrientation(QPageLayout.Orientation[turn])

    _, _, painted = print_with(choose)
    assert {page.size.width() > page.size.height() for page, _, _ in painted} == {True, False}
    for _, wide, shares in painted:
        assert wide == (turn == "Landscape") and min(shares) > -0.001 and max(shares) < 1.001
        assert shares == pytest.approx((0, 0, 1, 1), abs=0.05)


@pytest.mark.qt_log_ignore("QPainter::begin")
def test_a_failed_start_is_reported_even_if_the_printer_calls_itself_idle(
    print_with, monkeypatch, tmp_path
):
    monkeypatch.setattr(QPrinter, "printerState", lambda _: QPrinter.PrinterState.Idle)
    outcome, numbers, _ = print_with(lambda p: p.setOutputFileName(str(tmp_path / "no/a.pdf")))
    assert outcome.startswith("The printer did not take") and not numbers
