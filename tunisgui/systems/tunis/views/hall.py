"""The hall as one audience sees it, and the proposals that staff get for it."""

import math
from contextlib import suppress
from itertools import permutations

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.hall import roster
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language.commands import Merge, SeatBattle, Send
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State
from tunisgui.systems.tunis.model.view import HallView, TunisView
from tunisgui.systems.tunis.rules import chain, hall
from tunisgui.systems.tunis.rules.draw import quota

_BEFORE_TABLES = ("reorganise", "draw", "orders", "movement")
_COMPASS = (
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
)


def hall_view(compiled: CompiledScenario, state: State, audience: str) -> HallView:
    """Who has which unit is secret. So, in hidden play, is a seat that the room cannot yet see."""
    order = hall.ranked(compiled, state) if state.step == "battles" else []
    seated = [box for box in order if box in state.seats]
    seats = _with_units(state, hall.seating(compiled, state, seated, audience), audience)
    names: dict[str, str] = {side: compiled.side(side).name for side in SIDES}
    staff = audience == STAFF
    early = hall.ranked(compiled, state) if staff and state.step in _BEFORE_TABLES else []
    busy = set(state.players.values())
    return HallView(
        tables=state.tables,
        table_of={box: state.seats.get(box) for box in order},
        # The rest of a person's record would say when a unit was lost or merged.
        people=tuple(
            roster.Person(p.name, p.role, p.side, plays=p.plays) for p in state.people if p.present
        ),
        seats=tuple(seats),
        players={
            unit.id: state.players[unit.id]
            for unit in state.units.values()
            if unit.id in state.players and audience in (STAFF, unit.side)
        },
        free={s: n for s in SIDES if staff and (n := hall.free_players(state, s)) is not None},
        warnings=tuple(roster.warnings(state.people, seats, seated, names)) if staff else (),
        terrain={box: state.terrain[box] for box in order or early if box in state.terrain},
        early_tables={box: state.seats.get(box) or state.early_tables.get(box) for box in early},
        next_to_draw={
            side: tuple(person.name for person in roster.free(state.people, side, busy))
            for side in SIDES
            if audience in (STAFF, side)
        },
    )


def _with_units(state: State, seats: list[roster.Placing], audience: str) -> list[roster.Placing]:
    """Each seat of the audience's own side, with the unit that it commands or shares."""
    named: dict[str, roster.Placing] = {}
    for box, present in state.in_boxes({s.battle for s in seats if s.battle}).items():
        present.sort(key=lambda unit: -chain.SIZES.index(unit.size))
        for side in (side for side in SIDES if audience in (STAFF, side)):
            here = [seat for seat in seats if (seat.battle, seat.side) == (box, side)]
            units = [unit.id for unit in present if unit.side == side]
            named |= {seat.name: seat for seat in roster.share_units(here, units, state.players)}
    return [named.get(seat.name, seat) for seat in seats]


def mergers(compiled: CompiledScenario, view: TunisView) -> list[Merge]:
    """Before a draw: the weakest pairs whose merging would free enough players for it."""
    day = view.day + (view.step != "draw")
    found = []
    for side, free in view.hall.free.items():
        pool = view.reinforcements[side].pool or 0
        drawn = view.reinforcements[side].drawn_today * (view.step == "draw")
        short = min(quota(compiled, day, side) - drawn, pool) - free
        short += sum(
            view.units[name].side == side and view.units[name].status == "pool"
            for name, arrives in compiled.arrivals.items()
            if arrives <= day and name in view.units
        )
        units = [u for u in view.units.values() if u.side == side and u.box and not u.entering]
        pairs = []
        for unit, into in permutations(units, 2) if short > 0 else ():
            if unit.box == into.box and (unit.id in view.hall.players or not view.hall.players):
                with suppress(IllegalError):
                    chain.check_merge(compiled, view.units, unit, into)
                    strength = sum(n for u in (unit, into) for n in (u.stands or {}).values())
                    pairs.append((unit.mobility != into.mobility, strength, unit.id, into.id))
        used: set[str] = set()
        for _, _, name, into_name in sorted(pairs):
            if len(used) < 2 * short and not used & {name, into_name}:
                used |= {name, into_name}
                found.append(Merge((name,), into_name))
    return found


def reseating(then: TunisView, now: TunisView) -> list[SeatBattle | Send]:
    """What keeps the tables and people of `then` for the battles that are, or may yet be, `now`."""
    tables = {
        box: table
        for box, table in then.hall.table_of.items()
        if table and (now.step in ("orders", "movement") or box in now.hall.table_of)
    }
    commands: list[SeatBattle | Send] = [
        SeatBattle(box, table)
        for box, table in tables.items()
        if now.hall.table_of.get(box) != table
    ]
    following = {
        name
        for unit, name in now.hall.players.items()
        if now.hall.table_of.get(now.units[unit].box or "")
    }
    sitting = {seat.name: seat.battle for seat in now.hall.seats}
    return commands + [
        Send(seat.name, seat.battle)
        for seat in then.hall.seats
        if seat.battle and seat.battle in tables and sitting.get(seat.name) != seat.battle
        if seat.name not in following
    ]


def bearing(compiled: CompiledScenario, box: str, other: str) -> float:
    a, b = compiled.boxes[box], compiled.boxes[other]
    return math.atan2(b.y - a.y, b.x - a.x)


def compass(compiled: CompiledScenario, box: str, other: str) -> str:
    return _COMPASS[round(bearing(compiled, box, other) / math.tau * 8) % 8]
