"""The ways open to a unit that retreats or advances after combat."""

import math
from typing import Literal, NamedTuple

from tunisgui.core.errors import IllegalError
from tunisgui.core.grid import Way
from tunisgui.core.text import count, listing
from tunisgui.systems.kasserine import supply
from tunisgui.systems.kasserine.costs import Ground, enemy_hexes, enemy_zones, has_room
from tunisgui.systems.kasserine.state import Aftermath, State, Unit
from tunisgui.systems.kasserine.theatre import Theatre
from tunisgui.systems.kasserine.words import SLACK, figure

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


def combat_allowance(theatre: Theatre, state: State, unit: Unit) -> float:
    """Whatever it spent in moving, it has all of this after combat."""
    fed = supply.in_supply(theatre, state, unit)
    return theatre.spec(unit).movement * (1 if fed else theatre.stand_in.unsupplied_movement)


class Retreats(NamedTuple):
    length: int
    paths: dict[str, tuple[str, ...]]  # by where they end, the safest first
    off_map: bool


def retreats(theatre: Theatre, state: State, after: Aftermath, unit: Unit) -> Retreats:
    """K2: each hex is further from the start, and there are no more than its allowance."""
    grid, ground, spec = theatre.grid, Ground.of(theatre, state), theatre.spec(unit)
    length = min(after.distance, math.floor(combat_allowance(theatre, state, unit) + SLACK))
    enemies = enemy_hexes(state, unit.side)
    shut = set(enemies)
    if not theatre.stand_in.retreat_through_zones:
        shut |= enemy_zones(theatre, state, unit.side).keys() - {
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
    fed = supply.lines(theatre, state, unit.side)

    def danger(cell: str) -> tuple[bool, int, float, str]:
        gap = min((grid.distance(cell, enemy) for enemy in enemies), default=0)
        return cell not in fed, -gap, fed[cell].cost if cell in fed else 0, cell

    ends = sorted((cell for cell in paths if has_room(theatre, state, [unit], cell)), key=danger)
    return Retreats(length, {cell: paths[cell] for cell in ends}, off_map)


def _advances(theatre: Theatre, state: State, after: Aftermath, unit: Unit) -> dict[str, Way]:
    """HR3: the cheapest way to each hex within one less than the result. Zones are ignored."""
    ground, spec = Ground.of(theatre, state), theatre.spec(unit)
    enemies = enemy_hexes(state, unit.side)
    ways = {unit.at: Way(0, (unit.at,))}
    for _ in range(after.distance - 1):
        for a, way in list(ways.items()):
            for b in theatre.grid.near[a]:
                if b in enemies or (a == unit.at and b not in after.vacated):
                    continue
                charge = ground.charge(spec, a, b)
                if charge and (b not in ways or way.cost + charge.points < ways[b].cost):
                    ways[b] = Way(way.cost + charge.points, (*way.path, b))
    del ways[unit.at]
    return ways


def advances(theatre: Theatre, state: State, after: Aftermath, unit: Unit) -> dict[str, Way]:
    most = combat_allowance(theatre, state, unit) + SLACK
    ways = _advances(theatre, state, after, unit).items()
    return {c: w for c, w in ways if w.cost <= most and has_room(theatre, state, [unit], c)}


def advance(theatre: Theatre, state: State, after: Aftermath, unit: Unit, cell: str) -> Way:
    if why := too_dear(theatre, state, after, unit, cell):
        raise IllegalError(why, "HR7")
    if (way := _advances(theatre, state, after, unit).get(cell)) is None:
        raise IllegalError(
            f"{unit.id} may advance {count(after.distance - 1, 'hex', 'hexes')}, one less than the "
            f"result, by way of {listing(after.vacated, 'or')} and over open ground.",
            "HR3",
        )
    return way


def too_dear(theatre: Theatre, state: State, after: Aftermath, unit: Unit, cell: str) -> str:
    """HR7: why its allowance would not pay for this advance, if it would not."""
    most = combat_allowance(theatre, state, unit)
    if way := _advances(theatre, state, after, unit).get(cell):
        return (
            f"{unit.id} would spend {figure(way.cost)} MP to advance into {theatre.name(cell)}, "
            f"and its allowance is {figure(most)}."
        ) * (way.cost > most + SLACK)
    empty = cell in after.vacated and cell in theatre.grid.near[unit.at] and not state.stack(cell)
    barred = empty and not Ground.of(theatre, state).charge(theatre.spec(unit), unit.at, cell)
    return f"No allowance would pay for {unit.id} to enter {cell}." * barred
