"""The ways open to a unit that retreats or advances after combat."""

import math
from typing import Literal, NamedTuple

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.geometry.grid import Way
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.state import Aftermath, State, Unit
from tunisgui.systems.kasserine.model.words import SLACK, figure
from tunisgui.systems.kasserine.rules import supply
from tunisgui.systems.kasserine.rules.costs import MovementCosts, enemy_hexes, enemy_zones, has_room

STAGES = {"loss": "taking losses", "retreat": "retreating", "advance": "advancing"}


def stage(state: State) -> Literal["", "loss", "retreat", "advance"]:
    if (after := state.aftermath) is None:
        return ""
    return "loss" if after.losses else "retreat" if after.retreating else "advance"


def check_done(state: State) -> None:
    if after := state.aftermath:
        stay = ', or give "stay"' * (stage(state) == "advance")
        why = f"First finish {STAGES[stage(state)]} after attack {after.attack}{stay}."
        raise IllegalError(why, "K2")


def losers(state: State, after: Aftermath) -> list[Unit]:
    """Those that could take the next loss."""
    return [u for u in state.named(after.fighters) if u.hex and u.side == after.losses[0]]


def combat_allowance(compiled: CompiledScenario, state: State, unit: Unit) -> float:
    """Whatever it spent in moving, it has all of this after combat."""
    fed = supply.in_supply(compiled, state, unit)
    return compiled.spec(unit).movement * (1 if fed else compiled.stand_in.unsupplied_movement)


class Retreats(NamedTuple):
    length: int
    paths: dict[str, tuple[str, ...]]  # by where they end, the safest first
    off_map: bool


def retreats(compiled: CompiledScenario, state: State, after: Aftermath, unit: Unit) -> Retreats:
    """K2: each hex is further from the start, and there are no more than its allowance."""
    grid, ground, spec = compiled.grid, MovementCosts.of(compiled, state), compiled.spec(unit)
    length = min(after.distance, math.floor(combat_allowance(compiled, state, unit) + SLACK))
    enemies = enemy_hexes(state, unit.side)
    shut = set(enemies)
    if not compiled.stand_in.retreat_through_zones:
        shut |= enemy_zones(compiled, state, unit.side).keys() - {
            friend.hex for friend in state.on_map(unit.side)
        }
    paths: dict[str, tuple[str, ...]] = {unit.at: (unit.at,)}
    off_map = False
    for far in range(1, length + 1):
        off_map |= any(map(grid.on_edge, paths))
        paths = {
            b: (*path, b)
            for a, path in paths.items()
            for b in grid.near[a]
            if grid.distance(unit.at, b) == far and b not in shut and ground.charge(spec, a, b)
        }
    fed = supply.lines(compiled, state, unit.side)

    def danger(cell: str) -> tuple[bool, int, float, str]:
        gap = min((grid.distance(cell, enemy) for enemy in enemies), default=0)
        return cell not in fed, -gap, fed[cell].cost if cell in fed else 0, cell

    ends = sorted((cell for cell in paths if has_room(compiled, state, [unit], cell)), key=danger)
    return Retreats(length, {cell: paths[cell] for cell in ends}, off_map)


def _advances(
    compiled: CompiledScenario, state: State, after: Aftermath, unit: Unit
) -> dict[str, Way]:
    """HR3: the cheapest way to each hex within one less than the result. Zones are ignored."""
    ground, spec = MovementCosts.of(compiled, state), compiled.spec(unit)
    enemies = enemy_hexes(state, unit.side)
    ways = {unit.at: Way(0, (unit.at,))}
    for _ in range(after.distance - 1):
        for a, way in list(ways.items()):
            for b in compiled.grid.near[a]:
                if b in enemies or (a == unit.at and b not in after.vacated):
                    continue
                charge = ground.charge(spec, a, b)
                if charge and (b not in ways or way.cost + charge.points < ways[b].cost):
                    ways[b] = Way(way.cost + charge.points, (*way.path, b))
    del ways[unit.at]
    return ways


def advances(
    compiled: CompiledScenario, state: State, after: Aftermath, unit: Unit
) -> dict[str, Way]:
    most = combat_allowance(compiled, state, unit) + SLACK
    ways = _advances(compiled, state, after, unit).items()
    return {c: w for c, w in ways if w.cost <= most and has_room(compiled, state, [unit], c)}


def advance(
    compiled: CompiledScenario, state: State, after: Aftermath, unit: Unit, cell: str
) -> Way:
    if why := too_dear(compiled, state, after, unit, cell):
        raise IllegalError(why, "HR7")
    if (way := _advances(compiled, state, after, unit).get(cell)) is None:
        raise IllegalError(
            f"{unit.id} may advance {count(after.distance - 1, 'hex', 'hexes')}, one less than the "
            f"result, by way of {listing(after.vacated, 'or')} and over open ground.",
            "HR3",
        )
    return way


def too_dear(
    compiled: CompiledScenario, state: State, after: Aftermath, unit: Unit, cell: str
) -> str:
    """HR7: why its allowance would not pay for this advance, if it would not."""
    most = combat_allowance(compiled, state, unit)
    if way := _advances(compiled, state, after, unit).get(cell):
        return (
            f"{unit.id} would spend {figure(way.cost)} MP to advance into {compiled.name(cell)}, "
            f"and its allowance is {figure(most)}."
        ) * (way.cost > most + SLACK)
    empty = cell in after.vacated and cell in compiled.grid.near[unit.at] and not state.stack(cell)
    barred = empty and not MovementCosts.of(compiled, state).charge(
        compiled.spec(unit), unit.at, cell
    )
    return f"No allowance would pay for {unit.id} to enter {cell}." * barred
