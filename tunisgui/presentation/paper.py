"""Printed sheets, described without any format. All text in them is plain."""

from typing import NamedTuple

from tunisgui.presentation.picture import Card, Picture


class Heading(NamedTuple):
    text: str


class Field(NamedTuple):
    """A box with a caption. With nothing else in it, it is for handwriting."""

    label: str
    value: str = ""
    share: int = 0  # per cent of its row; those with none divide the rest
    options: tuple[str, ...] = ()  # each with a tick box
    ticks: int = 0  # bare tick boxes, to cross off
    shaded: bool = False
    most: int | None = None  # of a number to be written in


class Form(NamedTuple):
    rows: tuple[tuple[Field, ...], ...]


class FormCard(NamedTuple):
    title: str
    subtitle: str
    heading: tuple[Field, ...]  # side by side
    lines: tuple[Field, ...]
    symbol: str  # SVG
    notes: tuple[str, ...] = ()


class Note(NamedTuple):
    """Small print."""

    text: str


class Verbatim(NamedTuple):
    """Lines to be copied just as they are."""

    lines: tuple[str, ...]


class Tabular(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str | Field, ...], ...]
    widths: tuple[int, ...] = ()  # per cent
    roomy: bool = False  # for handwriting


class Cards(NamedTuple):
    """To be cut apart."""

    cards: tuple[Card | FormCard, ...]
    across: int
    large: bool = False


class MapFigure(NamedTuple):
    picture: Picture
    part: tuple[float, float, float, float] | None = None  # left, top, right, bottom; or it all
    caption: str = ""  # painted in, for a picture that travels alone


class Drawing(NamedTuple):
    svg: str
    description: str
    share: float = 1.0  # of the page's width


Block = str | Heading | Note | Verbatim | Form | Tabular | Cards | MapFigure | Drawing


class Paper(NamedTuple):
    """A sheet starts a new page, and may run on to more."""

    title: str
    blocks: tuple[Block, ...]
    landscape: bool = False
    one_page: bool = False  # shrink it rather than run on
    subtitle: str = ""
    needed: bool = False  # at this step of the turn
    posted: bool = False  # it goes in the turn pack too
    with_map: bool = False  # whoever needs it needs the map too
    table: int = 0  # the one that it goes to: it is stamped so, and a job comes out in piles
