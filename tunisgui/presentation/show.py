"""The projector's pages, described without any widget."""

from typing import NamedTuple

from tunisgui.presentation.picture import Listing
from tunisgui.presentation.running_order import CLOCK, MAP, NOTICE, REPLAY, Showing


class Team(NamedTuple):
    """One side's part of a page."""

    side: str
    text: str = ""
    names: tuple[str, ...] = ()


class Sky(NamedTuple):
    """One day's weather. Until it is rolled, it has no die."""

    day: str
    die: int | None = None
    glyph: str = ""


class Dawn(NamedTuple):
    title: str
    day: str
    date: str
    today: Sky
    headline: str
    effects: tuple[str, ...]
    days: tuple[Sky, ...]


class Muster(NamedTuple):
    """People whom staff call forward."""

    title: str
    text: str
    teams: tuple[Team, ...]


class Throw(NamedTuple):
    side: str
    place: str
    units: str
    die: int | None
    bonus: int
    won: bool


class RollOff(NamedTuple):
    title: str
    heading: str
    text: str = ""
    throws: tuple[Throw, ...] = ()
    outcome: str = ""


class Table(NamedTuple):
    """A battle, or with no place, the people who are at none."""

    number: int | None
    place: str
    text: str = ""
    teams: tuple[Team, ...] = ()
    winner: str = ""
    decided: bool = False


class Seating(NamedTuple):
    title: str
    tables: tuple[Table, ...]
    empty: str


class Points(NamedTuple):
    side: str
    points: int
    swing: int | None = None


class Results(NamedTuple):
    title: str
    heading: str
    tables: tuple[Table, ...]
    empty: str
    points: tuple[Points, ...]
    text: str  # what the points are counted from


class Tally(NamedTuple):
    day: str
    points: tuple[Points, ...]
    verdict: str


class Chart(NamedTuple):
    """The score by day. At the end it is the finale, and its heading is the verdict."""

    title: str
    heading: str
    text: str
    days: tuple[Tally, ...]
    final: bool = False
    winner: str = ""


Slide = Listing | Dawn | Muster | RollOff | Seating | Results | Chart


class Grade(NamedTuple):
    """One of the possible verdicts."""

    name: str
    side: str
    strong: bool
    reached: bool


class Masthead(NamedTuple):
    """What heads every page."""

    day: str
    date: str
    points: tuple[Points, Points]
    grades: tuple[Grade, ...]
    note: str = ""


class Programme(NamedTuple):
    """All that the projector can show of one view. The titles must not change in play."""

    slides: tuple[Slide, ...]
    moment: str  # when it changes, the running order starts again
    order: tuple[Showing, ...] = (Showing(MAP),)  # it repeats, unless one of them stays
    masthead: Masthead | None = None  # with none, the strip's badges serve
    battles: tuple[Table, ...] = ()
    caption: str = ""
    linger: bool = False  # whether the hall must have time to see it, however fast staff go on

    @property
    def pages(self) -> list[str]:
        return [MAP, *(slide.title for slide in self.slides), CLOCK, REPLAY, NOTICE]
