"""Papers as HTML that both a browser and Qt's rich text can lay out."""

import base64
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from tunisgui.presentation.paper import Drawing, Field, MapFigure, Paper
from tunisgui.presentation.templates import render

Paint = Callable[[MapFigure | Drawing], bytes]  # to PNG
_LETTER, _BOX = 6.1, 26  # pixels: a generous average, and a tick box with the gaps beside it


def paper_html(paper: Paper, paint: Paint, width: int) -> str:
    """`width` is the page's, in pixels."""
    return render("paper/sheet.html", paper=paper, **_tools(paint, width))


def document(title: str, papers: Iterable[Paper], paint: Paint) -> str:
    """One file that needs nothing else."""
    return render("paper/document.html", title=title, papers=papers, **_tools(paint, 1000))


def _tools(paint: Paint, width: int) -> dict[str, object]:
    def source(figure: MapFigure | Drawing) -> str:
        return f"data:image/png;base64,{base64.b64encode(paint(figure)).decode()}"

    @cache
    def small_drawing(svg: str) -> str:
        return source(Drawing(svg, ""))

    @cache
    def boxes(number: int) -> str:
        # Pictures, because our font has no tick box and a machine's own may have none.
        return small_drawing(render("paper/ticks.svg", number=number))

    return {
        "width": width,
        "source": source,
        "small_drawing": small_drawing,
        "boxes": boxes,
        "shares": _shares,
        "in_lines": _in_lines,
    }


def _shares(row: Sequence[Field]) -> list[float]:
    rest = 100 - sum(field.share for field in row)
    return [field.share or rest / sum(not other.share for other in row) for field in row]


def _in_lines(options: Sequence[str], width: float) -> list[list[str]]:
    """Qt would break a line between a tick box and its word, which then reads as another's."""
    lines: list[list[str]] = []
    left = 0.0
    for option in options:
        wide = _BOX + _LETTER * len(option)
        if wide > left:
            lines.append([])
            left = width
        lines[-1].append(option)
        left -= wide
    return lines
