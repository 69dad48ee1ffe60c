"""T27: squadrons, bases and missions."""

from collections.abc import Iterable

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import SideId
from tunisgui.core.text import count, listing
from tunisgui.systems.tunis.commands import Base, Fly, Ground
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.scenario import Squadron
from tunisgui.systems.tunis.state import State
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.words import MUD, WINTER


def airfields(theatre: Theatre, state: State, side: SideId) -> dict[str, int]:
    """The squadrons that each of the side's fields can hold today; 0 where mud has closed it."""
    most, least = theatre.tables.airfield_capacity
    return {
        box.name: most if box.airfield == "all-weather" else least * (state.poor_days < MUD)
        for box in theatre.boxes.values()
        if box.airfield and state.control.get(box.name) == side
    }


def check_mission(squadron: str, base: str | None, poor_days: int) -> None:
    if poor_days >= WINTER:
        raise IllegalError("There is no air support from the third poor day.", "T8")
    if base is None:
        raise IllegalError(f"{squadron} has no base. Give it an airfield with room.", "T27")


def fly(play: Play, command: Fly) -> None:
    for squadron in _own(play, command.squadrons):
        check_mission(squadron.id, play.state.bases[squadron.id], play.state.poor_days)
        play.state.missions[squadron.id] = command.box
        play.tell(squadron.side, f"{squadron.id} {squadron.name} will fly to {command.box}.", "T27")


def ground(play: Play, command: Ground) -> None:
    for squadron in _own(play, command.squadrons):
        play.state.missions.pop(squadron.id, None)
        play.tell(squadron.side, f"{squadron.id} stays on the ground.", "T27")


def base(play: Play, command: Base) -> None:
    state = play.state
    for squadron in _own(play, command.squadrons):
        state.bases[squadron.id] = None
        state.reserve = tuple(sorted({*state.reserve} - {squadron.id}))
        if command.box is None:
            state.reserve = tuple(sorted((*state.reserve, squadron.id)))
            state.missions.pop(squadron.id, None)
            play.tell(squadron.side, f"{squadron.id} waits off the map, in reserve.", "T27")
        elif bar := _bar(play.theatre, state, squadron, command.box):
            raise IllegalError(f"{squadron.id} cannot be based at {command.box}: {bar}.", "T27")
        else:
            state.bases[squadron.id] = command.box
            play.tell(squadron.side, f"{squadron.id} is based at {command.box}.", "T27")


def rebase(play: Play) -> None:
    """Move squadrons off fields that are lost or closed, and find bases for those that wait."""
    theatre, state = play.theatre, play.state
    before = dict(state.bases)
    for name, box in before.items():
        if box and not airfields(theatre, state, theatre.squadrons[name].side).get(box):
            state.bases[name] = None
    settle_squadrons(theatre, state)
    for name, squadron in theatre.squadrons.items():
        old, new = before[name], state.bases[name]
        if old != new:
            left = f"loses its base at {old}, and " * bool(old)
            now = f"is based at {new}" if new else "waits off the map"
            play.tell(squadron.side, f"{name} {left}{now}.", "T27")
        if name in state.missions and (new is None or state.poor_days >= WINTER):
            lost = f"The mission of {name} to {state.missions.pop(name)} is cancelled."
            play.tell(squadron.side, lost, "T8" if new else "T27", "warning")


def settle_squadrons(theatre: Theatre, state: State) -> None:
    """Those that need an all-weather field choose first; the rest fill the grass strips first."""
    for squadron in sorted(theatre.squadrons.values(), key=lambda s: not s.all_weather):
        if state.bases[squadron.id] is None and squadron.id not in state.reserve:
            fields = airfields(theatre, state, squadron.side)
            free = (box for box in fields if not _bar(theatre, state, squadron, box))
            state.bases[squadron.id] = min(free, key=fields.__getitem__, default=None)


def report_missions(play: Play) -> None:
    """When movement ends, the aircraft over each battle are seen."""
    theatre, state = play.theatre, play.state
    flights: dict[tuple[str, SideId], list[str]] = {}
    for name, squadron in theatre.squadrons.items():
        if name in state.missions:
            flights.setdefault((state.missions[name], squadron.side), []).append(name)
    for (box, side), names in sorted(flights.items()):
        if box in state.battles:
            play.show_both(f"{play.adjective(side)} air over {box}: {listing(names)}.", "T27")
        else:
            play.tell(side, f"There is no battle at {box} for {listing(names)} to support.", "T27")


def _bar(theatre: Theatre, state: State, squadron: Squadron, box: str) -> str:
    kind, room = theatre.boxes[box].airfield, airfields(theatre, state, squadron.side).get(box)
    if kind is None:
        return "it has no airfield"
    if room is None:
        return f"the {theatre.side(squadron.side).name} do not control it"
    if squadron.all_weather and kind != "all-weather":
        return "the squadron needs an all-weather field"
    if not room:
        return "mud has closed the field"
    if sum(other == box for other in state.bases.values()) >= room:
        return f'it is full, with {count(room, "squadron")}. First "reserve" one of them'
    return ""


def _own(play: Play, names: Iterable[str]) -> list[Squadron]:
    squadrons = [play.theatre.squadrons[name] for name in dict.fromkeys(names)]
    if any(play.by not in (STAFF, squadron.side) for squadron in squadrons):
        raise IllegalError("A side commands only its own squadrons.", "T31")
    for squadron in squadrons:
        play.check_unlocked(squadron.side)
    return squadrons
