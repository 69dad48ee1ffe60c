"""T7 and T10 to T12: coming on to the map by road, air or sea, and commandeering."""

from collections.abc import Collection
from itertools import cycle
from typing import Literal

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import AXIS, ENEMY, SIDES, SideId
from tunisgui.core.text import listing
from tunisgui.systems.tunis.commands import Commandeer, Drop, Enter, EnterAll, Land, Wait
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.rules.weather import assaults_possible
from tunisgui.systems.tunis.state import Assault, State, Unit
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.words import DROP_PHASE, LANDING_PHASE, Mobility

ASSAULT_KIND: dict[Mobility, Literal["drop", "landing"]] = {
    "airborne": "drop",
    "amphibious": "landing",
}
_BEACHES = ("C", "CH")


def closed_entries(theatre: Theatre, state: State) -> list[str]:
    here = {side: state.boxes_of(side) for side in SIDES}
    return [
        box
        for box, entry in theatre.entries.items()
        if box in here[ENEMY[entry.side]] and box not in here[entry.side]
    ]


def check_entry(theatre: Theatre, side: SideId, box: str, closed: Collection[str]) -> None:
    if box in theatre.entries_of[side] and box not in closed:
        return
    others = [entry for entry in theatre.entries_of[side] if entry not in closed]
    way = f"Use {listing(others, 'or', most=8)}." if others else "No entry is open: it must wait."
    if box in theatre.entries_of[side]:
        raise IllegalError(f"The entry at {box} is closed: only the enemy is there. {way}", "T7")
    raise IllegalError(f"{box} is not an entry for the {theatre.side(side).name}. {way}", "T7")


def check_assault(theatre: Theatre, side: SideId, assault: Assault, possible: bool) -> None:
    box = theatre.boxes[assault.box]
    if not possible:
        raise IllegalError(
            f"Poor weather rules out any {assault.kind}. Enter by road, semi-motorised.", "T8"
        )
    if assault.kind == "drop" and side in box.no_drop:
        name = theatre.side(side).name
        raise IllegalError(f"The {name} may not drop on {box.name}. Choose another box.", "T11")
    if assault.kind == "landing" and box.terrain not in _BEACHES:
        raise IllegalError(f"{box.name} has no beach. Land at a C or CH box.", "T11")
    if assault.kind == "landing" and box.no_landing:
        raise IllegalError(f"Landings at {box.name} are barred. Choose another beach.", "T11")


def assault_boxes(theatre: Theatre, side: SideId, kind: Literal["drop", "landing"]) -> list[str]:
    """Where a drop or a landing may come down, weather permitting."""
    if kind == "drop":
        return [box.name for box in theatre.boxes.values() if side not in box.no_drop]
    return [b.name for b in theatre.boxes.values() if b.terrain in _BEACHES and not b.no_landing]


def entering_mobility(theatre: Theatre, nation: str, listed: Mobility, day: int) -> Mobility:
    """T10, T11: how a unit moves on the day it comes on by road."""
    rides_in = listed == "foot" and day > 1 and theatre.scenario.nations[nation].foot_rides_in
    return "semi-motorised" if rides_in or listed in ASSAULT_KIND else listed


def enter(play: Play, command: Enter) -> None:
    closed = closed_entries(play.theatre, play.state)
    for unit in play.all_own(command.units):
        _check_new(play.state, unit)
        check_entry(play.theatre, unit.side, command.box, closed)
        _enter(play, unit, command.box)


def enter_all(play: Play, _: EnterAll) -> None:
    """Units that can still drop or land are left for their commanders to place."""
    theatre, state = play.theatre, play.state
    closed = closed_entries(theatre, state)
    keep = ASSAULT_KIND if assaults_possible(theatre, state) else ()
    entered = False
    for side in SIDES:
        entries = [box for box in theatre.entries_of[side] if box not in closed]
        waiting = [
            unit
            for unit in state.units.values()
            if unit.side == side and unit.status == "waiting" and unit.listed not in keep
        ]
        if play.may_sweep(side):
            for unit, box in zip(waiting, cycle(entries), strict=False):
                _enter(play, unit, box)
                entered = True
    if not entered:
        raise IllegalError("No unit is waiting to come on by an open entry.", "T7")


def drop(play: Play, command: Drop) -> None:
    _order_assault(play, command.units, Assault("drop", command.box), "airborne", DROP_PHASE)


def land(play: Play, command: Land) -> None:
    assault = Assault("landing", command.box)
    _order_assault(play, command.units, assault, "amphibious", LANDING_PHASE)


def wait(play: Play, command: Wait) -> None:
    for unit in play.all_own(command.units):
        _check_new(play.state, unit)
        _back_to_tray(play, unit)
        play.tell(unit.side, f"{unit.id} waits off the map.", "T7")


def commandeer_bar(theatre: Theatre, state: State, unit: Unit) -> str:
    """Why the unit may not roll, or nothing if it may."""
    if unit.side != AXIS or unit.listed != "foot":
        return f"only {theatre.side(AXIS).adjective} units listed as foot may roll"
    if unit.commandeer_die is not None:
        return "it has had its one roll"
    if state.day > len(theatre.tables.commandeer_at_most):
        return f"no vehicles are left after day {len(theatre.tables.commandeer_at_most)}"
    if not (state.entering(unit) and unit.box and theatre.boxes[unit.box].vehicles):
        depots = listing((box.name for box in theatre.boxes.values() if box.vehicles), "or", 6)
        return f"it must be entering today at {depots}" if depots else "no entry has vehicles"
    return ""


def commandeer_needs(theatre: Theatre, day: int, nation: str) -> int:
    """The highest die that finds vehicles."""
    modifier = theatre.scenario.nations[nation].commandeer_modifier
    return theatre.tables.commandeer_at_most[day - 1] - modifier


def commandeer(play: Play, command: Commandeer) -> None:
    theatre, state, unit = play.theatre, play.state, play.own(command.unit)
    if bar := commandeer_bar(theatre, state, unit):
        raise IllegalError(f"{unit.id} cannot commandeer: {bar}.", "T12")
    die = play.roll("commandeer", unit.id, typed=command.die)
    found = die <= commandeer_needs(theatre, state.day, unit.nation)
    play.alter(unit, commandeer_die=die, mobility="motorised" if found else unit.mobility)
    modifier = theatre.scenario.nations[unit.nation].commandeer_modifier
    rolled = f"{die}{modifier:+} ({unit.nation.title()})" if modifier else str(die)
    outcome = "it is motorised for good" if found else "it finds no vehicles"
    most = theatre.tables.commandeer_at_most[state.day - 1]
    play.tell(unit.side, f"{unit.id} rolls {rolled}, needing {most} or less: {outcome}.", "T12")


def _check_new(state: State, unit: Unit) -> None:
    if unit.status == "pool":
        raise IllegalError(f'{unit.id} has not been drawn. First "draw {unit.id}".', "T6")
    if unit.status != "waiting" and not state.entering(unit):
        where = f"is already on the map, at {unit.box}" if unit.box else "is out of the campaign"
        raise IllegalError(f"{unit.id} {where}. Only a drawn unit comes on, and only once.", "T7")
    if unit.commandeer_die is not None:
        raise IllegalError(f"{unit.id} has rolled for vehicles, so its entry is fixed.", "T12")


def _back_to_tray(play: Play, unit: Unit) -> Unit:
    play.state.assaults.pop(unit.id, None)
    if play.state.orders.pop(unit.id, None):
        play.tell(unit.side, f"The order for {unit.id} is cancelled.", "T7")
    return play.alter(unit, status="waiting", box=None, entered_on=None, mobility=unit.listed)


def _enter(play: Play, unit: Unit, box: str) -> None:
    state = play.state
    mobility = entering_mobility(play.theatre, unit.nation, unit.listed, state.day)
    unit = _back_to_tray(play, unit)
    play.alter(unit, status="on-map", box=box, entered_on=state.day, mobility=mobility)
    play.tell(unit.side, f"{unit.id} enters at {box} ({play.theatre.entries[box].label}).", "T7")
    if mobility != unit.listed:
        rule = "T10" if unit.listed == "foot" else "T11"
        play.tell(unit.side, f"{unit.id} is semi-motorised: it rides today, then walks.", rule)
    if box in state.battles:
        play.tell(unit.side, f"{unit.id} joins the battle at {box} from its start.", "T7")


def _order_assault(
    play: Play, units: tuple[str, ...], assault: Assault, needs: Mobility, phase: str
) -> None:
    for unit in play.all_own(units):
        _check_new(play.state, unit)
        if unit.listed != needs:
            raise IllegalError(f"{unit.id} is not {needs}. Bring it on at an entry.", "T11")
        check_assault(play.theatre, unit.side, assault, assaults_possible(play.theatre, play.state))
        _back_to_tray(play, unit)
        play.state.assaults[unit.id] = assault
        verb = "drop on" if assault.kind == "drop" else "land at"
        play.tell(unit.side, f"{unit.id} will {verb} {assault.box} in phase {phase}.", "T11")
