"""C5: what the aircraft overhead do to a stand's movement."""

import math
from typing import NamedTuple

from tunisgui.engine.text import listing
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import Aircraft, Stand, State
from tunisgui.systems.crete.model.tabletop import SHELTER


class Allowance(NamedTuple):
    full: float
    zones: tuple[str, ...] = ()  # the aircraft whose zones it is in
    spared: str = ""  # why they do not count

    @property
    def slowed(self) -> bool:
        return bool(self.zones) and not self.spared

    @property
    def cm(self) -> float:
        return self.full / (1 << len(self.zones)) if self.slowed else self.full

    def __str__(self) -> str:
        if self.slowed:
            return f"{self.cm:g} cm: {self.full:g} halved by {listing(self.zones, 'and by')}"
        return f"{self.full:g} cm" + f", not slowed: {self.spared}" * bool(self.spared)


def overhead(compiled: CompiledScenario, state: State) -> list[Aircraft]:
    """A zone stays marked through the night, but is empty until dawn."""
    return [p for p in state.aircraft.values() if p.at] if compiled.flying(state.turn) else []


def covers(compiled: CompiledScenario, plane: Aircraft, point: Point) -> bool:
    if plane.mission != "interdiction" or plane.at is None:
        return False
    if plane.road:
        return geometry.away(point, plane.road) <= compiled.ground.reach
    return math.dist(point, plane.at) <= compiled.tables.interdiction_radius


def allowance(
    compiled: CompiledScenario, state: State, stand: Stand, to: Point | None = None
) -> Allowance:
    """For this turn's move, from where the stand began to `to` or to where it is now."""
    full, ends = compiled.profiles[stand.type].move, (stand.start or stand.spot, to or stand.spot)
    planes = overhead(compiled, state) if stand.side == ALLIES else []
    zones = tuple(p.id for p in planes if any(covers(compiled, p, end) for end in ends))
    return Allowance(full, zones, _spared(compiled, state, stand, ends) if zones else "")


def _spared(
    compiled: CompiledScenario, state: State, stand: Stand, ends: tuple[Point, Point]
) -> str:
    if "falling-back" in stand.marks:
        return "it is falling back"
    first, last = (compiled.ground.find(end, SHELTER) for end in ends)
    # A gully may bend, so only a move from one shelter to another is traced.
    between = (geometry.point_along(ends, cm) for cm in range(math.ceil(math.dist(*ends))))
    if first and last and (first == last or all(compiled.ground.find(p, SHELTER) for p in between)):
        return f"it keeps within {first}"
    close = compiled.tables.close_to_germans
    for german in state.on_table(AXIS):
        if math.dist(ends[0], german.start or german.spot) <= close:
            return f"it began within {close:g} cm of {german.id}"
    return ""


def interdicted(compiled: CompiledScenario, state: State) -> list[tuple[Stand, Allowance]]:
    """Every stand in a zone, spared or not."""
    found = ((stand, allowance(compiled, state, stand)) for stand in state.on_table(ALLIES))
    return [(stand, allowed) for stand, allowed in found if allowed.zones]
