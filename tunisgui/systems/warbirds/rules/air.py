"""The air results: captures (W1), closures and vehicles (W4), and losses (W9)."""

from collections.abc import Sequence

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ENEMY, SIDES, SideId
from tunisgui.core.text import count, listing
from tunisgui.core.vocabulary import Amount
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds import squads, supply
from tunisgui.systems.warbirds.rules.play import RULES, Play
from tunisgui.systems.warbirds.state import LAUNCHES, LOSSES, Flight, State
from tunisgui.systems.warbirds.theatre import Theatre


def takeable(theatre: Theatre, state: State, side: str) -> list[str]:
    return [
        field
        for field in theatre.capacity
        if (state.owners[field] is None and state.frame == 1)
        or (state.owners[field] == ENEMY[side] and field in state.closed)
    ]


def can_fly(theatre: Theatre, state: State, flight: Flight) -> bool:
    """Each transport drops once a launch, and one lost at T+0 misses the second."""
    flights, fleet = (*state.flights, flight), theatre.tables.transports
    for launch in LAUNCHES:
        drops, lost = (flights.count(Flight(flight.side, launch, f)) for f in (False, True))
        if max(drops, lost) > fleet:
            return False
        fleet -= lost
    return state.frame == 1


def transports_left(theatre: Theatre, state: State, side: str) -> int:
    return theatre.tables.transports - sum(f.lost and f.side == side for f in state.flights)


def by_name(amounts: Sequence[Amount]) -> dict[str, int]:
    names = [amount.name for amount in amounts]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise IllegalError(f"{twice} is given twice. Give one figure for each.")
    return {name: number for number, name in amounts}


@RULES.rule(c.Capture, "air")
def capture(play: Play, command: c.Capture) -> None:
    _take(play, command.field, command.side, "troops")


@RULES.rule(c.Drop, "air")
def drop(play: Play, command: c.Drop) -> None:
    _fly(play, Flight(command.side, command.launch, lost=False))
    _take(play, command.field, command.side, f"paratroops of the {command.launch} launch")


@RULES.rule(c.LoseTransport, "air")
def lose_transport(play: Play, command: c.LoseTransport) -> None:
    _fly(play, Flight(command.side, command.launch, lost=True))
    left = transports_left(play.theatre, play.state, command.side)
    play.say(f"The {play.names[command.side]} lose a transport, and have {left} left.", "W1")


def _fly(play: Play, flight: Flight) -> None:
    if play.state.frame != 1:
        raise IllegalError("Transports fly only in frame 1.", "W1")
    if not can_fly(play.theatre, play.state, flight):
        raise IllegalError(
            f"The {play.names[flight.side]} have no transport for that. Each of their "
            f"{play.tables.transports} drops once a launch, and never flies again once lost.",
            "W1",
        )
    play.state.flights += (flight,)
    play.state.reported = True


def _take(play: Play, field: str, side: SideId, troops: str) -> None:
    state, title = play.state, play.theatre.title(field)
    if field not in takeable(play.theatre, state, side):
        if (owner := state.owners[field]) is None:
            raise IllegalError(f"{title} is neutral, and those are taken only in frame 1.", "W1")
        retake = " To retake it, first close it: all its structures must be destroyed."
        raise IllegalError(f"The {play.names[owner]} hold {title}.{retake * (owner != side)}", "W1")
    state.owners[field], state.reported = side, True
    state.closed = tuple(name for name in state.closed if name != field)
    play.say(f"The {play.names[side]} take {title} with {troops}.", "W1")


@RULES.rule(c.Close, "air")
def close(play: Play, command: c.Close) -> None:
    state = play.state
    for name in command.locations:
        title = play.theatre.title(name)
        if (owner := state.owners[name]) is None:
            raise IllegalError(f"{title} is neutral, and has no structures to destroy.", "W1")
        if name in state.closed:
            raise IllegalError(f"{title} is closed already.", "W4")
        state.closed, state.reported = (*state.closed, name), True
        play.credit(ENEMY[owner], "locations")
        points = count(play.theatre.scenario.points.locations, "point")
        play.say(f"{title} is closed: {points} to the {play.names[ENEMY[owner]]}.", "W9")
        for squad in state.squads.values():
            if squad.side == owner and name in dict(squad.bases):
                play.tell(owner, f"{squad.id} needs another base.", "W8", "warning")


@RULES.rule(c.Reopen, "air")
def reopen(play: Play, command: c.Reopen) -> None:
    state, name = play.state, command.location
    if name not in state.closed or (owner := state.owners[name]) is None:
        raise IllegalError(f"{play.theatre.title(name)} is not closed.", "W4")
    state.closed = tuple(other for other in state.closed if other != name)
    play.credit(ENEMY[owner], "locations", -1)
    play.say(f"{play.theatre.title(name)} was not closed after all, and scores nothing.", "W9")


@RULES.rule(c.Vehicles, "air")
def vehicles(play: Play, command: c.Vehicles) -> None:
    state, losses = play.state, by_name(command.losses)
    for name, number in losses.items():
        division = state.divisions[name]
        if number and division.square is None:
            raise IllegalError(f"{name} is not on the map, so it has no vehicles to lose.", "W4")
        play.credit(ENEMY[division.side], "vehicles", number - division.vehicles)
        play.alter(name, vehicles=number)
    state.reported = True
    lost = listing(f"{name} {number}" for name, number in losses.items())
    play.say(f"Vehicles lost this frame: {lost}.", "W4")


@RULES.rule(c.Losses, "air")
def losses(play: Play, command: c.Losses) -> None:
    state, side, figures = play.state, command.side, by_name(command.losses)
    if figures.get("drivers") and state.frame != 1:
        raise IllegalError("Pilots have a second life, for driving, only in frame 1.", "W3")
    play.record(ENEMY[side], **figures)
    state.reported, tally = True, state.tally(ENEMY[side])
    values = play.theatre.scenario.points
    points = sum(getattr(tally, item) * getattr(values, item) for item in LOSSES[:-1])
    play.say(
        f"The {play.names[side]} lost {tally.aircraft} aircraft, {count(tally.pilots, 'pilot')} "
        f"and {count(tally.veterans, 'veteran')}: {count(points, 'point')} to the "
        f"{play.names[ENEMY[side]]}." + " Drivers' deaths score nothing." * bool(tally.drivers),
        "W9",
    )
    lives = sum(squad.pilots for squad in play.theatre.squads.values() if squad.side == side)
    if 0 < lives < max(tally.pilots + tally.veterans, tally.drivers):
        warning = f"That is more deaths than the squads' {lives} pilots have lives."
        play.tell(side, warning, "W3", "warning")


def add_up(play: Play) -> None:
    """The results are all in, and take effect."""
    theatre, state = play.theatre, play.state
    for side in SIDES:
        if waiting := squads.to_rebase(theatre, state, side):
            names = listing(squad.id for squad in waiting)
            raise IllegalError(f'First find another base for {names}, or "rebase {side}".', "W8")
    for squad in state.squads.values():
        state.squads[squad.id] = squad.but(flown=squad.flown + squad.flying)
        if squads.homeless(state, squad):
            play.tell(squad.side, f"No open field has room for {squad.id}.", "W8", "warning")
    play.say(f"The air results of frame {state.frame} are in.", "W3", "headline")
    for name, line in supply.trace_all(theatre, state).items():
        play.alter(name, slowed=len(line.closed))
        if line.closed:
            closed = listing(map(theatre.title, line.closed))
            play.say(f"{name} loses {len(line.closed)} MP this frame, for {closed}.", "W4")
    for division in state.divisions.values():
        cp, carried = divmod(division.carried + division.vehicles, play.tables.vehicles_a_cp)
        play.alter(division.id, carried=carried)
        if cp:
            lost = count(division.carried + division.vehicles, "vehicle")
            fall = play.weaken(division.id, cp)
            play.say(f"{division.id} has lost {lost}, and {fall}; {carried} carried over.", "W4")
