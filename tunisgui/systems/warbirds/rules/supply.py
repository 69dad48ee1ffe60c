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
    """Each division's route with the fewest closures (W10). Only its end may be in a zone."""
    enemies, routes = state.on_map(ENEMY[side]), compiled.routes
    barred = compiled.grid.zone(enemies) | enemies.keys()
    closed = {compiled.locations[name].at: name for name in state.closed}
    starts = sources(compiled, state, side)
    # A search charges nothing for where it starts, so closed sources get one of their own.
    searches = [
        compiled.grid.reach(
            (at for at in starts if at not in barred and (at in closed) == shut),
            lambda a, b: (b in closed) if (a, b) in routes else None,
            stops=barred,
        )
        for shut in (False, True)
    ]
    found = {}
    for square, division in state.on_map(side).items():
        paths = [ways[square].path for ways in searches if square in ways]
        paths += [(square,)] * (square in starts)
        path = min(paths, key=lambda p: (sum(at in closed for at in p), len(p)), default=())
        found[division.id] = Supply(
            path, tuple(closed[at] for at in path or (square,) if at in closed)
        )
    return found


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
