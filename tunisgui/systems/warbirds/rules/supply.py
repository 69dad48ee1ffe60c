"""Supply routes, and what they do to a division's MP (W4, W5)."""

from typing import NamedTuple

from tunisgui.scenario.sides import ENEMY, SIDES
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Division, State


class Supply(NamedTuple):
    path: tuple[str, ...]  # from the source; empty if there is none
    closed: tuple[str, ...]  # the closed locations on it


def sources(compiled: CompiledScenario, state: State, side: str) -> list[str]:
    """Their squares. A source serves only the side that began with it, while that side holds it."""
    return [
        each.at
        for each in compiled.locations.values()
        if each.supply and each.side == side == state.owners[each.id]
    ]


def trace(compiled: CompiledScenario, state: State, side: str) -> dict[str, Supply]:
    """Each division keeps its fixed route while that is open, and otherwise takes the shortest.

    Only a route's end may be in a zone. Closures never turn it aside.
    """
    enemies, routes = state.on_map(ENEMY[side]), compiled.routes
    barred = compiled.grid.zone(enemies) | enemies.keys()
    # A field that was closed and then captured is no better for its loser than one just closed.
    lost = (taking.field for taking in state.takings if taking.retaken and taking.side != side)
    closed = {compiled.locations[name].at: name for name in (*state.closed, *lost)}
    starts = sources(compiled, state, side)
    ways = compiled.grid.reach(
        (at for at in starts if at not in barred),
        lambda a, b: 1 if (a, b) in routes else None,
        stops=barred,
    )
    found = {}
    for square, division in state.on_map(side).items():
        route = division.route
        if route and route[0] in starts and route[-1] == square and barred.isdisjoint(route[:-1]):
            path = route
        elif square in starts:
            path = (square,)
        else:
            path = ways[square].path if square in ways else ()
        counted = route or path or (square,)
        found[division.id] = Supply(path, tuple(closed[at] for at in counted if at in closed))
    return found


def fix_routes(compiled: CompiledScenario, state: State) -> None:
    """W4: before a frame is flown."""
    for name, division in state.divisions.items():
        state.divisions[name] = division.replace(route=())
    for name, line in trace_all(compiled, state).items():
        division = state.divisions[name]
        state.divisions[name] = division.replace(route=line.path or (str(division.square),))


def targets(compiled: CompiledScenario, route: tuple[str, ...]) -> list[str]:
    """The locations on a route, from its source."""
    return [compiled.located[at].id for at in route if at in compiled.located]


def target_list(compiled: CompiledScenario, state: State) -> dict[str, list[str]]:
    """This frame's, by division. A file from an early version has no fixed routes."""
    lines = trace_all(compiled, state)
    return {
        d.id: targets(compiled, d.route or lines[d.id].path or (square,))
        for side in SIDES
        for square, d in state.on_map(side).items()
    }


def trace_all(compiled: CompiledScenario, state: State) -> dict[str, Supply]:
    return {id: line for side in SIDES for id, line in trace(compiled, state, side).items()}


def allowance(
    compiled: CompiledScenario, state: State, division: Division, supply: Supply
) -> tuple[int, str]:
    """The MP that it would start to move with, and the sum in words."""
    full = compiled.divisions[division.id].mp
    slowed = len(supply.closed) if state.step == "air" else division.slowed
    short = compiled.tables.unsupplied_mp * (not supply.path)
    mp = max(0, full - slowed - short)
    cuts = f" − {slowed} for closures" * bool(slowed) + f" − {short} unsupplied" * bool(short)
    return mp, f"{mp} MP" + f" ({full}{cuts})" * bool(cuts)


def describe(compiled: CompiledScenario, supply: Supply) -> str:
    text = (
        f"Supplied from {compiled.located[supply.path[0]].title}" if supply.path else "Unsupplied"
    )
    return text + f"; closed: {', '.join(supply.closed)}" * bool(supply.closed)
