"""Supply routes, and what they do to a division's MP (W4, W5)."""

from typing import NamedTuple

from tunisgui.core.sides import ENEMY, SIDES
from tunisgui.systems.warbirds.state import Division, State
from tunisgui.systems.warbirds.theatre import Theatre


class Supply(NamedTuple):
    path: tuple[str, ...]  # from the source; empty if there is none
    closed: tuple[str, ...]  # the closed locations on it


def sources(theatre: Theatre, state: State, side: str) -> list[str]:
    """Their squares. A source serves only the side that began with it, while that side holds it."""
    return [
        each.at
        for each in theatre.locations.values()
        if each.supply and each.side == side == state.owners[each.id]
    ]


def trace(theatre: Theatre, state: State, side: str) -> dict[str, Supply]:
    """Each division's route with the fewest closures (W10). Only its end may be in a zone."""
    enemies, routes = state.on_map(ENEMY[side]), theatre.routes
    barred = theatre.grid.zone(enemies) | enemies.keys()
    closed = {theatre.locations[name].at: name for name in state.closed}
    starts = sources(theatre, state, side)
    # A search charges nothing for where it starts, so closed sources get one of their own.
    searches = [
        theatre.grid.reach(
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


def trace_all(theatre: Theatre, state: State) -> dict[str, Supply]:
    return {id: line for side in SIDES for id, line in trace(theatre, state, side).items()}


def allowance(
    theatre: Theatre, state: State, division: Division, supply: Supply
) -> tuple[int, str]:
    """The MP that it would start to move with, and the sum in words."""
    full = theatre.divisions[division.id].mp
    slowed = len(supply.closed) if state.step == "air" else division.slowed
    short = theatre.tables.unsupplied_mp * (not supply.path)
    mp = max(0, full - slowed - short)
    cuts = f" − {slowed} for closures" * bool(slowed) + f" − {short} unsupplied" * bool(short)
    return mp, f"{mp} MP" + f" ({full}{cuts})" * bool(cuts)


def describe(theatre: Theatre, supply: Supply) -> str:
    text = f"Supplied from {theatre.located[supply.path[0]].title}" if supply.path else "Unsupplied"
    return text + f"; closed: {', '.join(supply.closed)}" * bool(supply.closed)
