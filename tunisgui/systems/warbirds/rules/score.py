"""Points, and the verdict (W9)."""

from typing import NamedTuple

from tunisgui.scenario.sides import ALLIES, AXIS, SideId
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import State, Tally

ITEMS = {
    "aircraft": "Aircraft downed",
    "pilots": "Pilots killed",
    "veterans": "Veterans killed",
    "locations": "Locations closed",
    "vehicles": "Vehicles destroyed",
    "combats": "Combats won",
}


class Standing(NamedTuple):
    winner: SideId | None
    level: str  # draw, minor or major
    lead: int


def points(compiled: CompiledScenario, tally: Tally) -> int:
    values = compiled.scenario.points
    return tally.awarded + sum(int(getattr(tally, i) * getattr(values, i)) for i in ITEMS)


def totals(compiled: CompiledScenario, state: State, frames: int | None = None) -> tuple[int, int]:
    """The Allies' and the Axis's, after that many frames."""
    allies, axis = (sum(points(compiled, t[n]) for t in state.tallies[:frames]) for n in (0, 1))
    return allies, axis


def standing(compiled: CompiledScenario, state: State) -> Standing:
    allies, axis = totals(compiled, state)
    if (lead := abs(allies - axis)) <= compiled.tables.draw_lead:
        return Standing(None, "draw", lead)
    level = "minor" if lead <= compiled.tables.minor_lead else "major"
    return Standing(ALLIES if allies > axis else AXIS, level, lead)


def verdict(compiled: CompiledScenario, state: State) -> str:
    winner, level, _ = standing(compiled, state)
    return f"A {level} victory for {compiled.side(winner).the}" if winner else "A draw"


def summary(compiled: CompiledScenario, state: State, frames: int | None = None) -> str:
    allies, axis = totals(compiled, state, frames)
    names = compiled.names
    return f"{names[ALLIES]} {allies}, {names[AXIS]} {axis}: a lead of {abs(allies - axis)}"


def account(compiled: CompiledScenario, state: State) -> list[tuple[str, str, str]]:
    """Each item so far, with each side's number and points."""
    rows = []
    for item, name in ITEMS.items():
        each = getattr(compiled.scenario.points, item)
        allies, axis = (f"{n} × {each} = {n * each}" for n in _sums(state, item))
        rows.append((name, allies, axis))
    if any(awarded := _sums(state, "awarded")):
        rows.append(("From staff", str(awarded[0]), str(awarded[1])))
    return rows


def _sums(state: State, item: str) -> list[int]:
    return [
        sum(getattr(tally, item) for tally in side) for side in zip(*state.tallies, strict=True)
    ]
