"""T20 and T21: the roster, the tables and their terrain."""

import re
from collections.abc import Iterable, Iterator

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import SIDES, SideId
from tunisgui.core.text import count, fold, listing, quoted
from tunisgui.hall import roster
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis.rules.battles import minutes
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.rules.victory import worth
from tunisgui.systems.tunis.state import IN_PLAY, State, Terrain, Unit
from tunisgui.systems.tunis.theatre import Theatre

_LONGEST_NAME = 40


def stakes(theatre: Theatre, box: str) -> int:
    """The swing in points between one side holding the box and the other."""
    return sum(worth(theatre, box, side) for side in SIDES)


def ranked(theatre: Theatre, state: State) -> list[str]:
    return sorted(state.battles, key=lambda box: (-stakes(theatre, box), box))


def free_players(state: State, side: SideId) -> int | None:
    """None where commanders are neither named nor counted."""
    if any(person.role == "commander" for person in state.people):
        return len(roster.free(state.people, side, set(state.players.values())))
    if state.head_count is None:
        return None
    busy = sum(u.side == side and u.status in IN_PLAY for u in state.units.values())
    return max(0, state.head_count - busy)


def join(play: Play, command: c.Join) -> None:
    state, name = play.state, " ".join(command.name.split())
    if not fold(name) or len(name) > _LONGEST_NAME or re.search("[#,;]", name):
        raise IllegalError(
            f"{quoted(name)} cannot be a name: use up to {_LONGEST_NAME} letters, without # , or ;"
        )
    known = next((person for person in state.people if fold(person.name) == fold(name)), None)
    if known and known.present:
        raise IllegalError(f"{known.name} is already here. For a namesake, add an initial.", "T20")
    if not known and len(state.people) >= roster.MAX_PEOPLE:
        raise IllegalError(f"The roster is limited to {roster.MAX_PEOPLE} people.")
    others = tuple(person for person in state.people if person is not known)
    state.people = (*others, roster.Person(name, command.role, command.side, idle_since=state.day))
    side = f"{play.adjective(command.side)} " if command.side else ""
    play.say(f"{name} joins: {side}{command.role}.", "T20")


def leave(play: Play, command: c.Leave) -> None:
    state = play.state
    state.people = tuple(
        p.but(present=False) if p.name == command.name else p for p in state.people
    )
    theirs = [unit for unit, name in state.players.items() if name == command.name]
    state.players = {unit: name for unit, name in state.players.items() if unit not in theirs}
    state.sent.pop(command.name, None)
    play.say(f"{command.name} leaves.", "T20")
    if theirs:
        side = state.units[theirs[0]].side
        if all(p.name in state.players.values() for p in roster.commanders(state.people, side)):
            text = f"Nobody is free to command {listing(theirs)}. Assign or merge it."
            play.say(text, "T20", "warning", to=(STAFF, side))


def assign(play: Play, command: c.Assign) -> None:
    state = play.state
    for unit in play.all_own(command.units):
        if command.name not in [
            person.name for person in roster.commanders(state.people, unit.side)
        ]:
            raise IllegalError(
                f"{command.name} is not a commander on the side of {unit.id}.", "T20"
            )
        if unit.status not in IN_PLAY:
            raise IllegalError(f"{unit.id} is not in play.", "T20")
        _release(state, unit.id)
        state.players[unit.id] = command.name
        play.tell(unit.side, f"{command.name} commands {unit.id}.", "T20")


def set_tables(play: Play, command: c.SetTables) -> None:
    play.state.tables = command.number
    play.state.seats = {box: n for box, n in play.state.seats.items() if n <= command.number}
    play.say(f"The hall has {count(command.number, 'table')}.", "T20")
    if play.state.step == "battles":
        lay_tables(play)


def set_players(play: Play, command: c.SetPlayers) -> None:
    play.state.head_count = number = command.number
    limit = "as many commanders as it needs" if number is None else count(number, "commander")
    play.say(f"Each side has {limit}, unless a roster names them.", "T20")


def seat(play: Play, command: c.SeatBattle) -> None:
    """Whatever was on that table takes this battle's old place."""
    state, box, table = play.state, command.box, command.table
    if state.step == "battles" and box not in state.battles:
        raise IllegalError(f"There is no battle at {box}.", "T19")
    if table is not None and not 1 <= table <= state.tables:
        raise IllegalError(f'The hall has {count(state.tables, "table")}. First "tables {table}".')
    old = state.seats.pop(box, None)
    if state.step != "battles":
        state.seats = {other: number for other, number in state.seats.items() if number != table}
        state.seats |= {box: table} if table else {}
        kept = f"Table {table}" if table else "No table"
        play.say(f"{kept} is kept for a battle at {box}.", "T20", to=(STAFF,))
        return
    for other in [other for other, number in state.seats.items() if number == table]:
        del state.seats[other]
        state.seats |= {other: old} if old else {}
        play.say(f"{other} moves to table {old}." if old else f"{other} has no table.", "T20")
    state.seats |= {box: table} if table else {}
    play.say(f"{box} is on table {table}." if table else f"{box} has no table.", "T20")


def send(play: Play, command: c.Send) -> None:
    state, name = play.state, command.name
    if state.step != "battles":
        # A commander's unit may yet go to another battle, and then comes first.
        commander = any(p.name == name and p.role == "commander" for p in state.people)
        (state.sitting if commander else state.sent)[name] = command.box
        play.say(f"A seat is kept for {name} at a battle at {command.box}.", "T20", to=(STAFF,))
        return
    if command.box not in play.state.seats:
        raise IllegalError(
            f'{command.box} has no table. First "seat {command.box} at table 1".', "T20"
        )
    play.state.sent[command.name] = command.box
    play.say(f"{command.name} goes to table {play.state.seats[command.box]}.", "T20")


def lay_tables(play: Play) -> None:
    """When movement ends: a table for each battle as far as they go, and its terrain."""
    theatre, state = play.theatre, play.state
    order = ranked(theatre, state)
    state.seats = roster.allot_tables(order, state.seats, state.tables)
    for box in order:
        if box not in state.terrain:
            # Keyed by the box alone: the ground does not change between battles.
            town, *farms = (play.dice.roll("terrain", box, die) for die in range(3))
            state.terrain[box] = Terrain(town, (farms[0], farms[1]))
    if short := len(order) - len(state.seats):
        text = f"{count(short, 'battle')} more than tables. Seat, hold over or settle each."
        play.say(text, "T20", "warning", (STAFF,))


def seating(
    theatre: Theatre, state: State, battles: list[str], audience: str = STAFF
) -> list[roster.Seat]:
    """Staff's word comes first, then a player's unit, then where the person already sits."""
    if not battles or not state.people:
        return []
    with_units = _following(state, (u for u in state.units.values() if u.box in battles))
    if not theatre.hidden:
        placed = state.sitting | with_units | state.sent
        return roster.seat_people(state.people, battles, placed, SIDES)
    # T32: a seat would betray a late arrival, and so would the way that the rest even up the
    # sides. So each side is seated against only those enemies whom the room can see.
    on_show = _following(state, _at_tables(theatre, state, battles)) | state.sent
    placed = state.sitting | with_units | on_show
    seats: dict[str, roster.Seat] = {}
    for side in (None, *SIDES):
        people = [p for p in state.people if p.side == side or on_show.get(p.name) in battles]
        for seat in roster.seat_people(people, battles, placed, SIDES):
            known = side is None or audience in (STAFF, side) or on_show.get(seat.name) in battles
            if seat.side == side and (known or seat.role == "commander"):
                seats[seat.name] = seat if known else seat.but(battle=None)
    return [seats[person.name] for person in state.people if person.name in seats]


def _following(state: State, units: Iterable[Unit]) -> dict[str, str]:
    """The box of each of these units' commanders."""
    return {state.players[unit.id]: str(unit.box) for unit in units if unit.id in state.players}


def _at_tables(theatre: Theatre, state: State, battles: list[str]) -> Iterator[Unit]:
    for box, units in state.in_boxes(battles).items():
        due = minutes(theatre, state, units)
        yield from (unit for unit in units if not due[unit.id] or state.battles[box].result)


def tidy(play: Play) -> None:
    """Free the players whose units are gone, and give spare units to those idle longest."""
    state = play.state
    live = [unit for unit in state.units.values() if unit.status in IN_PLAY]
    for name in state.players.keys() - {unit.id for unit in live}:
        _release(state, name)
    for side in SIDES:
        spare = [unit for unit in live if unit.side == side and unit.id not in state.players]
        idle = roster.free(state.people, side, set(state.players.values()))
        for unit, person in zip(spare, idle, strict=False):
            state.players[unit.id] = person.name
            play.tell(side, f"{person.name} commands {unit.id} {unit.name}.", "T20")
    if state.step == "battles":
        seated = [box for box in ranked(play.theatre, state) if box in state.seats]
        state.sitting = roster.staying(seating(play.theatre, state, seated))


def _release(state: State, unit: str) -> None:
    name = state.players.pop(unit, None)
    state.people = tuple(p.but(idle_since=state.day) if p.name == name else p for p in state.people)
