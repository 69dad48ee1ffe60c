"""One key prints what the step needs, as one job, and each sheet keeps to its page."""

import re

import pytest
from PySide6.QtPrintSupport import QPrintDialog

from tests.helpers import play, tunis, unit
from tests.positions import crowded
from tunisgui import Campaign
from tunisgui.campaign import host_of
from tunisgui.ui.paper.dialog import PaperDialog
from tunisgui.ui.paper.pages import Pack, PrintedPage
from tunisgui.ui.theme import apply_theme

TWO_BATTLES = [unit(f"{s}{n}", box) for n, box in enumerate(("Beja", "Sfax"), 1) for s in "AX"]


@pytest.fixture
def spool(monkeypatch, tmp_path):
    """The jobs that reach the printer, each as its pages' marks."""
    jobs, paint = [], PrintedPage.paint

    def answer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
        jobs.append([])
        monkeypatch.setattr(PrintedPage, "paint", note)
        return True

    def note(page, painter):
        jobs[-1].append(page.marks[0].partition(" ·")[0])
        paint(page, painter)

    monkeypatch.setattr(QPrintDialog, "exec", answer)
    return jobs


def test_one_key_prints_every_tables_briefs_as_one_job(seat, spool, tmp_path):
    seat(tunis(*TWO_BATTLES, script="weather 1 | move")).keys("Ctrl+Shift+P")
    assert spool == [["STAFF ONLY", "ALLIES ONLY", "AXIS ONLY"] * 2]
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "spool.pdf").read_bytes())) == 6


def test_with_nothing_needed_the_dialog_says_so_and_prints_nothing(seat, spool):
    user = seat(tunis(unit("A1", "Bone")))
    user.keys("Ctrl+Shift+P")
    assert user.opened(PaperDialog).ticked.text().startswith("No sheet is needed") and not spool


def test_a_side_prints_only_its_own(qapp):
    game = tunis(*TWO_BATTLES, script="weather 1 | move")
    assert {sheet.audience for sheet in Pack(host_of(game), "axis", "A4", True).sheets} == {"axis"}


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_each_sheet_for_a_table_is_one_page_at_nearly_full_size(qapp, size):
    game = Campaign.new("race-for-tunis", 1)
    play(game, "override place A1 A12 X3 at Beja | override place A2 A6 A13 X1 X7 X9 at Mateur")
    play(game, "weather 6 | move")
    apply_theme("light")
    pack = Pack(host_of(game), "staff", size, True)
    assert len(pack.all_pages()) == len(pack.sheets) == 7
    for page in pack.all_pages():
        assert page.document.textWidth() < page.size.width() * 1.1


@pytest.mark.parametrize("size", ["A4", "Letter"])
@pytest.mark.parametrize(("who", "title"), [("axis", "order sheet"), ("staff", "Allied unit")])
def test_no_row_or_card_is_cut_between_pages(qapp, size, who, title):
    apply_theme("light")
    pack = Pack(host_of(crowded()), who, size)
    pages = pack.pages(next(n for n, s in enumerate(pack.sheets) if title in s.paper.title))
    document, cuts = pages[0].document, [page.strips[-1][0] for page in pages[1:]]
    layout = document.documentLayout()
    assert cuts and [len(page.strips) for page in pages[1:]] == [1 + (who == "axis")] * len(cuts)
    for table in document.rootFrame().childFrames():
        for row in range(table.rows()):
            cells = [table.cellAt(row, column) for column in range(table.columns())]
            ends = [
                c for cell in cells for c in (cell.firstCursorPosition(), cell.lastCursorPosition())
            ]
            rects = [layout.blockBoundingRect(cursor.block()) for cursor in ends]
            top, bottom = min(r.top() for r in rects), max(r.bottom() for r in rects)
            assert not any(top < cut < bottom for cut in cuts)
