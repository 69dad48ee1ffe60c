"""A side's view, cut down to what a computer player uses so that the lab can afford many."""

from collections.abc import Mapping
from typing import NamedTuple

from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import IN_PLAY, Assault, State, Unit
from tunisgui.systems.tunis.model.view import ContestView, Exit
from tunisgui.systems.tunis.model.words import Size, Step, rides
from tunisgui.systems.tunis.rules import draw, entry, hall, odds, weather
from tunisgui.systems.tunis.views.secrets import Viewer


class Sighted(NamedTuple):
    """An enemy on the map. Its strength is a guess."""

    id: str
    box: str
    size: Size
    rides: bool
    strength: float


class Briefing(NamedTuple):
    side: SideId
    day: int
    days: int
    step: Step
    phase: str | None
    poor_days: int
    last_day: bool
    drops_possible: bool
    units: tuple[Unit, ...]  # its own, waiting or on the map
    ordered: frozenset[str]
    assaults: Mapping[str, Assault]
    may_commandeer: tuple[str, ...]
    free_players: int | None  # left out during the battles
    tables: int  # where commanders are counted too; a battle with no table is then held over
    squadrons: tuple[str, ...]  # those that have a base
    enemy_drawn: int  # today
    enemy: tuple[Sighted, ...]
    control: Mapping[str, SideId]  # left out while reorganising, which has no use for it
    closed_entries: tuple[str, ...]
    contested: tuple[str, ...]
    defenders: Mapping[str, SideId | None]
    contests: tuple[ContestView, ...]
    continuing: Mapping[str, tuple[Exit, ...]]  # the battles that it may withdraw from


def brief(compiled: CompiledScenario, state: State, side: SideId) -> Briefing:
    """The `Viewer` decides what the side knows here, just as it does for the full view."""
    viewer = Viewer(compiled, state, side)
    known = viewer.known(viewer.battles() if compiled.hidden else {})
    units = tuple([unit for unit in known if unit.side == side and unit.status in IN_PLAY])
    battles = state.battles
    contested = tuple([box for box in compiled.boxes if box in battles])
    ordering, fighting = state.step == "orders", state.step == "battles"
    seen = _sighted(compiled, state, [unit for unit in known if unit.side != side and unit.box])
    return Briefing(
        side=side,
        day=state.day,
        days=state.days,
        step=state.step,
        phase=state.phase,
        poor_days=state.poor_days,
        last_day=weather.is_last_day(compiled, state),
        drops_possible=weather.assaults_possible(compiled, state),
        units=units,
        ordered=frozenset([u.id for u in units if u.id in state.orders] if ordering else ()),
        assaults={n: a for n, a in state.assaults.items() if state.units[n].side == side},
        may_commandeer=tuple(
            [
                unit.id
                for unit in units
                if unit.entered_on == state.day and not entry.commandeer_bar(compiled, state, unit)
            ]
            if ordering
            else ()
        ),
        free_players=None if fighting else hall.free_players(state, side),
        tables=state.tables if hall.counts_commanders(state) else 0,
        squadrons=tuple(
            [s.id for s in compiled.squadrons.values() if s.side == side and state.bases[s.id]]
        ),
        enemy=seen,
        enemy_drawn=draw.drawn_today(state, ENEMY[side]) if ordering else 0,
        control={} if state.step == "reorganise" else viewer.control(),
        closed_entries=viewer.closed_entries() if ordering else (),
        contested=contested,
        defenders={box: battles[box].defender for box in contested},
        contests=tuple(viewer.contests({unit.id for unit in known}) if state.contests else ()),
        continuing={
            box: viewer.exits(box, side)
            for box in contested
            if (result := battles[box].result) and not result.winner
        },
    )


def _sighted(compiled: CompiledScenario, state: State, units: list[Unit]) -> tuple[Sighted, ...]:
    """A part beside the unit that it came from counts with it, or splitting would be a bluff."""
    found: dict[str, Sighted] = {}
    last_fought = {} if state.step == "reorganise" else state.fought  # it only counts them then
    for unit in units:
        box, fought = unit.box or "", last_fought.get(unit.id)
        strength = odds.usual_strength(compiled, unit.size, fought)
        if unit.split_from and (whole := found.get(unit.split_from)) and whole.box == box:
            if fought:
                found[whole.id] = whole._replace(strength=whole.strength + strength)
        else:
            found[unit.id] = Sighted(unit.id, box, unit.size, rides(unit.mobility), strength)
    return tuple(found.values())
