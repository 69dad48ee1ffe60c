"""Squads' bases and their rotation of aircraft (W8)."""

from collections import Counter

from tunisgui.engine.text import count, listing
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Squad, State

Bases = tuple[tuple[str, int], ...]


def usable(state: State, field: str, side: str) -> bool:
    return state.owners[field] == side and field not in state.closed


def room(compiled: CompiledScenario, state: State, squad: Squad) -> dict[str, int]:
    """The steps that each of its side's open fields could take, were the squad not there."""
    free = Counter({f: n for f, n in compiled.capacity.items() if usable(state, f, squad.side)})
    for other in state.squads.values():
        if other.side == squad.side and other.id != squad.id:
            free.subtract(dict(other.bases))
    return {field: steps for field, steps in free.items() if steps > 0}


def homeless(state: State, squad: Squad) -> bool:
    return not squad.bases or not all(usable(state, f, squad.side) for f, _ in squad.bases)


def nearest_room(compiled: CompiledScenario, state: State, squad: Squad) -> Bases:
    """One field if any will do; otherwise it is split. Empty if there is too little room."""
    free, steps = room(compiled, state, squad), compiled.squads[squad.id].steps
    fields = list(free)
    if squad.bases:
        home = compiled.locations[squad.bases[0][0]].at
        fields.sort(key=lambda field: compiled.grid.distance(home, compiled.locations[field].at))
    bases = []
    for field in [field for field in fields if free[field] >= steps] or fields:
        bases.append((field, min(steps, free[field])))
        if (steps := steps - free[field]) <= 0:
            return tuple(bases)
    return ()


def to_rebase(compiled: CompiledScenario, state: State, side: str) -> list[Squad]:
    """Those that need another base, and can have one."""
    return [
        squad
        for squad in state.squads.values()
        if squad.side == side and homeless(state, squad) and nearest_room(compiled, state, squad)
    ]


def where(compiled: CompiledScenario, squad: Squad) -> str:
    if len(squad.bases) == 1:
        return compiled.title(squad.bases[0][0])
    return listing(f"{field} ({count(steps, 'step')})" for field, steps in squad.bases) or "no base"


def due(compiled: CompiledScenario, squad: Squad) -> tuple[str, ...]:
    """In each rotation, the first of the types that it has flown least."""
    return tuple(min(types, key=squad.flown.count) for types in compiled.squads[squad.id].rotations)


def unflown(compiled: CompiledScenario, squad: Squad) -> list[str]:
    """The types left for later frames."""
    done = (*squad.flown, *squad.flying)
    return [name for name in compiled.squads[squad.id].types if name not in done]


def crowded_out(compiled: CompiledScenario, state: State, squad: Squad, aircraft: str) -> list[str]:
    """The types that would no longer fit into the series, if it flew this one again now."""
    types = next(each for each in compiled.squads[squad.id].rotations if aircraft in each)
    left = [name for name in types if name not in squad.flown]
    return left if aircraft not in left and len(left) > compiled.tables.frames - state.frame else []


def choices(compiled: CompiledScenario, state: State, squad: Squad) -> list[str]:
    return [
        name
        for types in compiled.squads[squad.id].rotations
        for name in types
        if name not in squad.flying and not crowded_out(compiled, state, squad, name)
    ]
