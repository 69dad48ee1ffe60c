"""Panels and what they hold, described without any widget. All text in them is plain."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tunisgui.presentation.controls import Action, Open
from tunisgui.presentation.paper import Drawing
from tunisgui.presentation.picture import Card


class Row(NamedTuple):
    text: str
    detail: str = ""
    actions: Sequence[Action] = ()
    tone: Literal["", "strong", "muted", "warning", "danger", "title", "small", "heading"] = ""
    place: str = ""  # a click on the row shows it on the map
    form: Open | None = None  # filled in on the spot
    mark: str = ""  # its number on a track


class Days(NamedTuple):
    """A strip of days, each with a label, a glyph and a few words."""

    days: tuple[tuple[str, str, str], ...]
    today: int


class Phase(NamedTuple):
    mark: str
    name: str
    glyph: str
    when_done: str
    when_due: str


class Ladder(NamedTuple):
    phases: tuple[Phase, ...]
    done: int
    now: int  # -1 while nothing is to be run
    alert: str = ""  # what holds the present phase up


class Band(NamedTuple):
    words: tuple[str, ...]
    side: str | None
    weight: int  # how strong a win it is


class Gauge(NamedTuple):
    """Each side's points, over the verdicts. `needle` counts in bands from the left."""

    points: tuple[int, int]
    bands: tuple[Band, ...]
    needle: float


class Ledger(NamedTuple):
    """Rows of name, reason and figure, and whether each is a total."""

    rows: tuple[tuple[str, str, str, bool], ...]


class Branch(NamedTuple):
    counter: str
    text: str
    under: str = ""  # the counter whose branch holds it
    part: str = ""  # if it is only a part of its counter
    glyph: str = ""
    flagged: bool = False


class Tree(NamedTuple):
    """Counters and their parts, parents first. `Presenter.graft` says what dragging one does."""

    branches: tuple[Branch, ...]
    hint: str


class TableRow(NamedTuple):
    key: str  # none for a row that cannot be chosen
    cells: tuple[str, ...]
    actions: Sequence[Action] = ()  # offered while it is chosen
    muted: bool = False


class DataTable(NamedTuple):
    """With a `form`, lines are typed under it at speed, each for the chosen row."""

    name: str
    head: tuple[str, ...]
    widths: tuple[int, ...]
    rows: tuple[TableRow, ...]
    form: Open | None = None


Figure = Days | Ladder | Gauge | Ledger | Tree | DataTable | Card | Drawing


class Section(NamedTuple):
    title: str
    rows: Sequence[Row] = ()
    actions: Sequence[Action] = ()
    tray: tuple[str, str] | None = None  # a side, and the name of one of its trays
    figure: Figure | None = None  # above the rows
    boxed: bool = False
    across: int = 2  # buttons to a line
    pane: str = ""  # in a page's own window: its tab, or its column


class Page(NamedTuple):
    """A panel that any client builds from a presenter's sections."""

    key: str  # what prompts and badges call it
    title: str
    leads: bool = True  # whether it sits in the upper group, with the steps of a turn
    always: bool = False  # in view all the time, if only as its `summary`
    summary: str = ""
    window: Literal["", "tabs", "columns"] = ""  # not a dock: a window, with its panes so arranged
    follows: bool = False  # whether it changes with the `Focus`
    shows_motion: bool = False  # whether it comes forward while counters move
