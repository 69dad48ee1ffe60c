"""Where a long sheet is cut into pages. Qt's own paging cuts through rows and cards."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QAbstractTextDocumentLayout, QTextDocument, QTextTable

Strip = tuple[float, float]  # of the document, from top to bottom
_RULE = 1  # a table's line belongs to the pages on both sides of a cut


class _Break(NamedTuple):
    at: float
    head: Strip | None = None  # of the table that it is in


def strips(document: QTextDocument, high: float) -> Iterator[tuple[Strip, ...]]:
    """What each page shows. One that starts inside a table repeats that table's head."""
    end, breaks, start = document.size().height(), list(_breaks(document)), _Break(0)
    while True:
        head = (start.head,) if start.head else ()
        limit = start.at + high - sum(bottom - top for top, bottom in head)
        if end <= limit:
            yield (*head, (start.at, end))
            return
        # Only something taller than a page is cut through.
        cut = next((b for b in reversed(breaks) if start.at < b.at <= limit), _Break(limit))
        yield (*head, (start.at, cut.at + _RULE))
        start = cut


def _breaks(document: QTextDocument) -> Iterator[_Break]:
    """Before each paragraph, table and row, but never straight after a heading."""
    layout, item, after_heading = document.documentLayout(), document.rootFrame().begin(), True
    while not item.atEnd():
        if isinstance(table := item.currentFrame(), QTextTable):
            tops = [_row_top(layout, table, row) for row in range(table.rows())]
            if not after_heading:
                edge = layout.frameBoundingRect(table).top() + table.format().topMargin()
                yield _Break(min(edge, tops[0]) - _RULE)
            heads = table.format().headerRowCount()
            head = (tops[0], tops[heads]) if 0 < heads < len(tops) else None
            yield from (_Break(top, head) for top in tops[heads + 1 :])
            after_heading = False
        elif (block := item.currentBlock()).text():
            if not after_heading:
                yield _Break(layout.blockBoundingRect(block).top() - _RULE)
            after_heading = block.blockFormat().headingLevel() > 0
        item += 1


def _row_top(layout: QAbstractTextDocumentLayout, table: QTextTable, row: int) -> float:
    """Qt does not say, but the tallest cell's contents start just under it."""
    tops = []
    for column in range(table.columns()):
        cell = table.cellAt(row, column)
        padding = cell.format().toTableCellFormat().topPadding() or table.format().cellPadding()
        tops.append(layout.blockBoundingRect(cell.firstCursorPosition().block()).top() - padding)
    return min(tops) - _RULE
