"""Papers as plain text, for a forum or a mail. Pictures are left out."""

from collections.abc import Iterable, Iterator

from tunisgui.presentation.paper import (
    Block,
    Cards,
    Field,
    Heading,
    Note,
    Paper,
    Tabular,
    Verbatim,
)
from tunisgui.presentation.picture import Card


def plain_text(papers: Iterable[Paper]) -> str:
    sheets = (
        [paper.title, "=" * len(paper.title), *(x for b in paper.blocks for x in _lines(b))]
        for paper in papers
    )
    return "\n\n".join("\n".join(sheet).strip() for sheet in sheets) + "\n"


def _lines(block: Block) -> Iterator[str]:
    match block:
        case str():
            yield block
        case Note(text):
            yield text
        case Heading(text):
            yield from ("", text)
        case Verbatim(lines):
            yield from ("", *lines, "")
        case Tabular(head, rows):
            # A forum's type is proportional, so columns would not line up.
            for row in (head, *rows):
                cells = (cell.value if isinstance(cell, Field) else cell for cell in row)
                yield " | ".join(cells).rstrip(" |")
        case Cards(cards):
            for card in (card for card in cards if isinstance(card, Card)):
                yield from (card.title, card.subtitle, *(f"{k}: {v}" for k, v in card.rows), "")
