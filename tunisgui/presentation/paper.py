"""Printed sheets, described without any format. All text in them is plain."""

from typing import NamedTuple

from tunisgui.presentation.picture import Card, Picture


class Heading(NamedTuple):
    text: str


class Tabular(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    widths: tuple[int, ...] = ()  # per cent
    roomy: bool = False  # for handwriting


class Cards(NamedTuple):
    """To be cut apart."""

    cards: tuple[Card, ...]
    across: int
    large: bool = False


class MapFigure(NamedTuple):
    picture: Picture


class Drawing(NamedTuple):
    svg: str
    description: str
    share: float = 1.0  # of the page's width


Block = str | Heading | Tabular | Cards | MapFigure | Drawing


class Paper(NamedTuple):
    """A sheet starts a new page, and may run on to more."""

    title: str
    blocks: tuple[Block, ...]
    landscape: bool = False
    one_page: bool = False  # shrink it rather than run on
