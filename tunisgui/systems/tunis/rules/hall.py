"""T20 and T21: the roster, the tables and their terrain."""

import re
from collections.abc import Iterable, Iterator

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, fold, listing, quoted
from tunisgui.hall import roster
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import IN_PLAY, State, Terrain, Unit
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.battles import minutes
from tunisgui.systems.tunis.rules.context import RULES, RuleContext

_LONGEST_NAME = 40


def stakes(compiled: CompiledScenario, box: str) -> int:
    """The swing in points between one side holding the box and the other."""
    return compiled.points[ALLIES][box] + compiled.points[AXIS][box]


def ranked(compiled: CompiledScenario, state: State) -> list[str]:
    return sorted(state.battles, key=lambda box: (-stakes(compiled, box), box))


def _names_commanders(state: State) -> bool:
    return any(person.commands for person in state.people)


def counts_commanders(state: State) -> bool:
    return state.head_count is not None or _names_commanders(state)


def free_players(state: State, side: SideId) -> int | None:
    """None where commanders are neither named nor counted."""
    if _names_commanders(state):
        return len(roster.free(state.people, side, set(state.players.values())))
    if state.head_count is None:
        return None
    units = state.units.values()
    busy = [u for u in units if u.side == side and u.status in IN_PLAY and u.needs_commander]
    return max(0, state.head_count - len(busy))


@RULES.rule(c.Join)
def join(ctx: RuleContext, command: c.Join) -> None:
    state, name = ctx.state, " ".join(command.name.split())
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
    person = roster.Person(
        name, command.role, command.side, idle_since=state.day, plays=command.plays
    )
    state.people = (*others, person)
    side = f"{ctx.adjective(command.side)} " if command.side else ""
    also = ", who also commands at a table" if command.plays else ""
    ctx.say(f"{name} joins: {side}{command.role}{also}.", "T20")


@RULES.rule(c.Leave)
def leave(ctx: RuleContext, command: c.Leave) -> None:
    state = ctx.state
    state.people = tuple(
        p.replace(present=False) if p.name == command.name else p for p in state.people
    )
    theirs = [unit for unit, name in state.players.items() if name == command.name]
    state.players = {unit: name for unit, name in state.players.items() if unit not in theirs}
    state.sent.pop(command.name, None)
    ctx.say(f"{command.name} leaves.", "T20")
    if theirs:
        side = state.units[theirs[0]].side
        if all(p.name in state.players.values() for p in roster.commanders(state.people, side)):
            text = f"Nobody is free to command {listing(theirs)}. Assign or merge it."
            ctx.say(text, "T20", "warning", to=(STAFF, side))


@RULES.rule(c.Assign)
def assign(ctx: RuleContext, command: c.Assign) -> None:
    state = ctx.state
    for unit in ctx.all_own(command.units):
        if not any(p.name == command.name and p.side == unit.side for p in state.people):
            raise IllegalError(
                f"{command.name} is not a commander on the side of {unit.id}.", "T20"
            )
        if unit.status not in IN_PLAY:
            raise IllegalError(f"{unit.id} is not in play.", "T20")
        if not unit.needs_commander:
            why = f"{unit.id} is led by the commander of {unit.attached_to}. First detach it."
            raise IllegalError(why, "T23")
        _release(state, unit.id)
        state.players[unit.id] = command.name
        ctx.tell(unit.side, f"{command.name} commands {unit.id}.", "T20")


@RULES.rule(c.SetTables)
def set_tables(ctx: RuleContext, command: c.SetTables) -> None:
    ctx.state.tables = command.number
    ctx.state.seats = {box: n for box, n in ctx.state.seats.items() if n <= command.number}
    ctx.say(f"The hall has {count(command.number, 'table')}.", "T20")
    if ctx.state.step == "battles":
        lay_tables(ctx)


@RULES.rule(c.SetPlayers)
def set_players(ctx: RuleContext, command: c.SetPlayers) -> None:
    ctx.state.head_count = number = command.number
    limit = "as many commanders as it needs" if number is None else count(number, "commander")
    ctx.say(f"Each side has {limit}, unless a roster names them.", "T20")


@RULES.rule(c.SeatBattle, when=when.SEATING)
def seat(ctx: RuleContext, command: c.SeatBattle) -> None:
    """Whatever was on that table takes this battle's old place."""
    state, box, table = ctx.state, command.box, command.table
    if state.step == "battles" and box not in state.battles:
        raise IllegalError(f"There is no battle at {box}.", "T19")
    if table is not None and not 1 <= table <= state.tables:
        raise IllegalError(f'The hall has {count(state.tables, "table")}. First "tables {table}".')
    old = state.seats.pop(box, None)
    if state.step != "battles":
        state.seats = {other: number for other, number in state.seats.items() if number != table}
        state.seats |= {box: table} if table else {}
        kept = f"Table {table}" if table else "No table"
        ctx.say(f"{kept} is kept for a battle at {box}.", "T20", to=(STAFF,))
        return
    for other in [other for other, number in state.seats.items() if number == table]:
        del state.seats[other]
        state.seats |= {other: old} if old else {}
        ctx.say(f"{other} moves to table {old}." if old else f"{other} has no table.", "T20")
    state.seats |= {box: table} if table else {}
    ctx.say(f"{box} is on table {table}." if table else f"{box} has no table.", "T20")


@RULES.rule(c.Send, when=when.SEATING)
def send(ctx: RuleContext, command: c.Send) -> None:
    state, name = ctx.state, command.name
    if any(person.name == name and person.role == "staff" for person in state.people):
        raise IllegalError(f"{name} is on the staff. To referee, leave and join as one.", "T20")
    if state.step != "battles":
        # A commander's unit may yet go to another battle, and then comes first.
        commander = any(p.name == name and p.side for p in state.people)
        (state.sitting if commander else state.sent)[name] = command.box
        ctx.say(f"A seat is kept for {name} at a battle at {command.box}.", "T20", to=(STAFF,))
        return
    if command.box not in ctx.state.seats:
        raise IllegalError(
            f'{command.box} has no table. First "seat {command.box} at table 1".', "T20"
        )
    ctx.state.sent[command.name] = command.box
    ctx.say(f"{command.name} goes to table {ctx.state.seats[command.box]}.", "T20")


def lay_tables(ctx: RuleContext) -> None:
    """When movement ends: a table for each battle as far as they go, and its terrain."""
    state = ctx.state
    order = ranked(ctx.compiled, state)
    state.seats = _allot(ctx, order)
    state.early_tables = {}
    if short := len(order) - len(state.seats):
        text = f"{count(short, 'battle')} more than tables. Seat, hold over or settle each."
        ctx.say(text, "T20", "warning", (STAFF,))


def lay_early(ctx: RuleContext) -> None:
    """A battle is certain from contact, so its terrain can go up while the rest still move."""
    state = ctx.state
    kept = [box for box in state.seats if box not in state.battles]
    tables = _allot(ctx, [*ranked(ctx.compiled, state), *kept])
    early = {box: table for box, table in tables.items() if box not in state.seats}
    for box, table in early.items():
        if state.early_tables.get(box) != table:
            ctx.say(f"Table {table} can be laid for {box}.", "T21", to=(STAFF,))
    state.early_tables = early


def _allot(ctx: RuleContext, order: list[str]) -> dict[str, int]:
    """A table laid early stays with its battle, unless more is at stake in one that has none."""
    state = ctx.state
    kept = {box: table for box, table in state.seats.items() if box in order}
    chosen = roster.allot_tables(order, kept, state.tables) if len(order) > state.tables else order
    early = {box: n for box, n in state.early_tables.items() if n not in kept.values()}
    tables = roster.allot_tables([b for b in order if b in chosen], early | kept, state.tables)
    for box, table in state.early_tables.items():
        if box in state.battles and box not in tables:
            text = f"{box} gives up table {table}, which another battle needs."
            ctx.say(text, "T20", "warning", (STAFF,))
    for box in () if ctx.quiet else order:  # only people lay out a table
        if box in state.battles and box not in state.terrain:
            # Keyed by the box alone: the ground does not change between battles.
            town, *farms = (ctx.dice.roll("terrain", box, die) for die in range(3))
            state.terrain[box] = Terrain(town, (farms[0], farms[1]))
    return tables


def seating(
    compiled: CompiledScenario, state: State, battles: list[str], audience: str = STAFF
) -> list[roster.Placing]:
    """Staff's word comes first, then a player's unit, then where the person already sits."""
    if not battles or not state.people:
        return []
    with_units = _following(state, (u for u in state.units.values() if u.box in battles))
    if not compiled.hidden:
        placed = state.sitting | with_units | state.sent
        return roster.seat_people(state.people, battles, placed, SIDES)
    # T32: a seat would betray a late arrival, and so would the way that the rest even up the
    # sides. So each side is seated against only those enemies whom the room can see.
    on_show = _following(state, _at_tables(compiled, state, battles)) | state.sent
    placed = state.sitting | with_units | on_show
    seats: dict[str, roster.Placing] = {}
    playing = {person.name for person in state.people if person.commands}
    for side in (None, *SIDES):
        people = [p for p in state.people if p.side == side or on_show.get(p.name) in battles]
        # The enemy may be more than the room can see, so there is no limit on being ahead.
        for seat in roster.seat_people(people, battles, placed, SIDES, roster.MOST_A_SIDE):
            known = side is None or audience in (STAFF, side) or on_show.get(seat.name) in battles
            if seat.side == side and (known or seat.name in playing):
                seats[seat.name] = seat if known else seat.replace(battle=None)
    return [seats[person.name] for person in state.people if person.name in seats]


def _following(state: State, units: Iterable[Unit]) -> dict[str, str]:
    """The box of each of these units' commanders."""
    return {state.players[unit.id]: str(unit.box) for unit in units if unit.id in state.players}


def _at_tables(compiled: CompiledScenario, state: State, battles: list[str]) -> Iterator[Unit]:
    for box, units in state.in_boxes(battles).items():
        due = minutes(compiled, state, units)
        yield from (unit for unit in units if not due[unit.id] or state.battles[box].result)


def tidy(ctx: RuleContext) -> None:
    """Free the players whose units are gone, and give spare units to those idle longest."""
    state = ctx.state
    live = [u for u in state.units.values() if u.status in IN_PLAY and u.needs_commander]
    for name in state.players.keys() - {unit.id for unit in live}:
        _release(state, name)
    deal(ctx, live)
    if state.step == "battles":
        seated = [box for box in ranked(ctx.compiled, state) if box in state.seats]
        state.sitting = roster.staying(seating(ctx.compiled, state, seated))


def deal(ctx: RuleContext, units: list[Unit]) -> None:
    """Those of the units that have no player go, in this order, to whoever is idle longest."""
    state = ctx.state
    for side in SIDES if state.people else ():
        spare = [unit for unit in units if unit.side == side and unit.id not in state.players]
        idle = roster.free(state.people, side, set(state.players.values()))
        for unit, person in zip(spare, idle, strict=False):
            state.players[unit.id] = person.name
            ctx.tell(side, f"{person.name} commands {unit.id} {unit.name}.", "T20")


def _release(state: State, unit: str) -> None:
    name = state.players.pop(unit, None)
    state.people = tuple(
        p.replace(idle_since=state.day) if p.name == name else p for p in state.people
    )
