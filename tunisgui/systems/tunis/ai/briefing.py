"""A side's view, cut down to what a computer player uses so that the lab can afford many."""

from collections.abc import Mapping
from typing import NamedTuple

from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import IN_PLAY, Assault, Result, State, Unit
from tunisgui.systems.tunis.model.view import ContestView, Exit
from tunisgui.systems.tunis.model.words import Size, Step, rides
from tunisgui.systems.tunis.rules import draw, entry, hall, odds, weather
from tunisgui.systems.tunis.views.secrets import Viewer

_CONTINUES = Result()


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
    free_players: int | None
    squadrons: tuple[str, ...]  # those that have a base
    enemy: tuple[Sighted, ...]  # left out while reorganising, which has no use for it
    enemy_drawn: int  # today
    control: Mapping[str, SideId]
    closed_entries: tuple[str, ...]
    contested: tuple[str, ...]
    defenders: Mapping[str, SideId | None]
    contests: tuple[ContestView, ...]
    continuing: Mapping[str, tuple[Exit, ...]]  # the battles that it may withdraw from


def brief(compiled: CompiledScenario, state: State, side: SideId) -> Briefing:
    """The `Viewer` decides what the side knows here, just as it does for the full view."""
    viewer = Viewer(compiled, state, side)
    known = viewer.known(viewer.battles() if compiled.hidden else {})
    units = tuple(unit for unit in known if unit.side == side and unit.status in IN_PLAY)
    ids = {unit.id for unit in known}
    contested = tuple(box for box in compiled.boxes if box in state.battles)
    ordering = state.step == "orders"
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
        ordered=frozenset(unit.id for unit in units if unit.id in state.orders),
        assaults={unit.id: state.assaults[unit.id] for unit in units if unit.id in state.assaults},
        may_commandeer=tuple(
            unit.id
            for unit in units
            if ordering and state.entering(unit) and not entry.commandeer_bar(compiled, state, unit)
        ),
        free_players=hall.free_players(state, side),
        squadrons=tuple(
            s.id for s in compiled.squadrons.values() if s.side == side and state.bases[s.id]
        ),
        enemy=tuple(
            Sighted(
                unit.id,
                unit.box,
                unit.size,
                rides(unit.mobility),
                odds.usual_strength(compiled, unit.size, state.fought.get(unit.id)),
            )
            for unit in known
            if unit.side != side and unit.box and state.step != "reorganise"
        ),
        enemy_drawn=draw.drawn_today(state, ENEMY[side]) if ordering else 0,
        control=viewer.control(),
        closed_entries=viewer.closed_entries() if ordering else (),
        contested=contested,
        defenders={box: state.battles[box].defender for box in contested},
        contests=tuple(viewer.contests(ids)),
        continuing={
            box: viewer.exits(box, side)
            for box in contested
            if state.battles[box].result == _CONTINUES
        },
    )
