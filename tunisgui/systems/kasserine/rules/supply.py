"""Supply lines: along a road from a source, and then a few movement points across country."""

from collections.abc import Set
from functools import lru_cache

from tunisgui.geometry.grid import Way
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.scenario import Weather
from tunisgui.systems.kasserine.model.state import State, Unit
from tunisgui.systems.kasserine.model.words import SLACK, figure
from tunisgui.systems.kasserine.rules.costs import MovementCosts, enemy_hexes, enemy_zones


def lines(
    compiled: CompiledScenario, state: State, side: str, negated: Set[str] = frozenset()
) -> dict[str, Way]:
    """Each hex in supply, with its line from the road. Friends negate no zone (HR4)."""
    zones = frozenset(enemy_zones(compiled, state, side).keys() - negated)
    enemies = frozenset(enemy_hexes(state, side))
    return _lines(compiled, side, state.weather, state.blown, enemies, zones)


@lru_cache(maxsize=32)
def _lines(
    compiled: CompiledScenario,
    side: str,
    weather: Weather,
    blown: tuple[str, ...],
    enemies: frozenset[str],
    zones: frozenset[str],
) -> dict[str, Way]:
    grid, ground = compiled.grid, MovementCosts(compiled, weather, blown)
    cut = blown if compiled.stand_in.blown_bridge_cuts_supply else ()

    def along(a: str, b: str) -> float | None:
        return 0 if (a, b) in compiled.roads and b not in enemies and a not in cut else None

    def across(a: str, b: str) -> float | None:
        if a in zones or b in enemies or b not in compiled.ground:
            return None
        # HR18: a line may end in a zone, and pays nothing more for it.
        charge = ground.entering(b, compiled.roads.get((a, b)), foot=True)
        return charge.points if charge else None

    entries = compiled.entries.values()
    sources = [e.at for e in entries if e.supply and e.side == side and e.at not in enemies]
    road = grid.reach(sources, lambda a, b: None if a in zones else along(a, b))
    return grid.reach(road, across, compiled.stand_in.supply_range + SLACK)


def in_supply(compiled: CompiledScenario, state: State, unit: Unit) -> bool:
    return unit.hex in lines(compiled, state, unit.side)


def out_of_supply(compiled: CompiledScenario, state: State, side: str) -> list[Unit]:
    fed = lines(compiled, state, side)
    return [unit for unit in state.on_map(side) if unit.hex not in fed]


def trace(compiled: CompiledScenario, state: State, unit: Unit) -> tuple[str, str]:
    """Its supply in words, and the rule that decides it."""
    most = figure(compiled.stand_in.supply_range)
    if way := lines(compiled, state, unit.side).get(unit.at):
        text = "in supply, on an open road to a source"
        if len(way.path) > 1:
            text = (
                f"in supply by {', '.join(way.path)}: {figure(way.cost)} of {most} MP from the road"
            )
        if unit.at in enemy_zones(compiled, state, unit.side):
            return f"{text}; the enemy zone that it stands in costs nothing more", "HR18"
        return text, "K1"
    friends = {friend.at for friend in state.on_map(unit.side)}
    if unit.at in lines(compiled, state, unit.side, friends):
        return (
            "out of supply: its line crosses an enemy zone, which a friend does not negate",
            "HR4",
        )
    return f"out of supply: no open road to a source lies within {most} MP", "K1"
