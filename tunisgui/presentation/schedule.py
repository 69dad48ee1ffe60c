"""The hall's day by the clock on the wall, described without any widget."""

from typing import Literal, NamedTuple

from tunisgui.presentation.controls import Action


class Hours(NamedTuple):
    """When one turn is played, before any slip."""

    name: str
    start: int  # minutes after midnight
    minutes: int


class Chore(NamedTuple):
    """Something that staff do before play, and that is no command."""

    key: str  # differs from turn to turn
    kind: Literal["seating", "briefs", "clocks"]
    title: str
    text: str
    button: str
    others: tuple[Action, ...] = ()


class Schedule(NamedTuple):
    """The default is a game with no timetable."""

    hours: tuple[Hours, ...] = ()  # the turn being played or prepared, then the later ones
    awaiting: Literal["", "orders", "start", "results"] = ""
    attended: bool = False  # whether there is a roster, and so people who wait
    chores: tuple[Chore, ...] = ()
