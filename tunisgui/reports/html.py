"""Papers as HTML that both a browser and Qt's rich text can lay out."""

import base64
from collections.abc import Callable, Iterable
from html import escape

from tunisgui.presentation.paper import Block, Cards, Drawing, Heading, MapFigure, Paper, Tabular
from tunisgui.presentation.picture import Card

Paint = Callable[[MapFigure | Drawing], bytes]  # to PNG
_RULED = (
    'border="1" cellspacing="0" width="100%" style="border-collapse:collapse; border-color:#000"'
)
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title><style>
body {{ font: 15px/1.35 "Fira Sans Condensed", sans-serif; max-width: 1000px; margin: 2em auto; }}
img {{ max-width: 100%; height: auto; }} th {{ text-align: left; }} tr {{ break-inside: avoid; }}
section + section {{ break-before: page; margin-top: 3em; }}
</style></head><body>{body}</body></html>
"""


def paper_html(paper: Paper, paint: Paint, width: int) -> str:
    """`width` is the page's, in pixels."""
    title = (
        f'<p style="font-size:21px; font-weight:600; margin:0 0 4px 0">{escape(paper.title)}</p>'
    )
    return title + "".join(_block(block, paint, width) for block in paper.blocks)


def document(title: str, papers: Iterable[Paper], paint: Paint) -> str:
    """One file that needs nothing else."""
    body = "".join(f"<section>{paper_html(paper, paint, 1000)}</section>" for paper in papers)
    return _PAGE.format(title=escape(title), body=body)


def _block(block: Block, paint: Paint, width: int) -> str:
    if isinstance(block, str):
        return f'<p style="margin:3px 0">{escape(block)}</p>'
    if isinstance(block, Heading):
        return (
            '<p style="font-size:15px; font-weight:600; margin:8px 0 2px '
            f'0">{escape(block.text)}</p>'
        )
    if isinstance(block, Tabular):
        return _grid(block)
    if isinstance(block, Cards):
        return _cards(block)
    share, words = (
        (block.share, block.description) if isinstance(block, Drawing) else (1, "The map")
    )
    source = f"data:image/png;base64,{base64.b64encode(paint(block)).decode()}"
    picture = f'<img src="{source}" width="{int(width * share)}" alt="{escape(words)}">'
    return f'<p align="center" style="margin:3px 0">{picture}</p>'


def _grid(grid: Tabular) -> str:
    widths = [f' width="{share}%"' for share in grid.widths] or [""] * len(grid.head)
    head = "".join(
        f'<th align="left" bgcolor="#e4e4e4"{width}>{escape(text)}</th>'
        for text, width in zip(grid.head, widths, strict=True)
    )
    rows = "".join(f"<tr>{''.join(f'<td>{escape(c)}</td>' for c in row)}</tr>" for row in grid.rows)
    padding = 6 if grid.roomy else 2
    return f'<table {_RULED} cellpadding="{padding}"><thead><tr>{head}</tr></thead>{rows}</table>'


def _cards(cards: Cards) -> str:
    def cell(card: Card) -> str:
        size, align = (40, "center") if cards.large else (15, "left")
        lines = [f"<b>{escape(key)}:</b> {escape(value)}" for key, value in card.rows]
        title = f'<span style="font-size:{size}px; font-weight:600">{escape(card.title)}</span>'
        words = "<br>".join([title, escape(card.subtitle), *lines])
        return f'<td width="{100 // cards.across}%" align="{align}" valign="top">{words}</td>'

    # A table for each row, which lets the printer keep every card on one page.
    rows = (cards.cards[n : n + cards.across] for n in range(0, len(cards.cards), cards.across))
    blank = f'<td width="{100 // cards.across}%"></td>'
    return "".join(
        f'<table {_RULED} cellpadding="9"><tr>{"".join(map(cell, row))}'
        f"{blank * (cards.across - len(row))}</tr></table>"
        for row in rows
    )
