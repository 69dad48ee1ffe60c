"""C5: what the aircraft overhead do to a stand's movement."""

import math
from typing import NamedTuple

from tunisgui.engine.text import listing
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.routes import samples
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
    compiled: CompiledScenario, state: State, stand: Stand, route: geometry.Path = ()
) -> Allowance:
    """For the whole of this turn's move: the one given, or else the one that it has made."""
    full, route = compiled.profiles[stand.type].move, route or stand.route
    planes = overhead(compiled, state) if stand.side == ALLIES else []
    points = [*route, *(point for point, _ in samples(route))] if planes else []
    under = {p.id: [point for point in points if covers(compiled, p, point)] for p in planes}
    if not (zones := tuple(name for name, covered in under.items() if covered)):
        return Allowance(full)
    if why := _spared(compiled, state, stand):
        return Allowance(full, zones, why)
    shelters = {name: [compiled.ground.find(p, SHELTER) for p in under[name]] for name in zones}
    if exposed := tuple(name for name in zones if not all(shelters[name])):
        return Allowance(full, exposed)
    return Allowance(full, zones, f"it keeps within {shelters[zones[0]][0]}")


def _spared(compiled: CompiledScenario, state: State, stand: Stand) -> str:
    if "falling-back" in stand.marks:
        return "it is falling back"
    close = compiled.tables.close_to_germans
    for german in state.on_table(AXIS):
        if math.dist(stand.route[0], german.route[0]) <= close:
            return f"it began within {close:g} cm of {german.id}"
    return ""


def interdicted(compiled: CompiledScenario, state: State) -> list[tuple[Stand, Allowance]]:
    """Every stand in a zone, spared or not."""
    found = ((stand, allowance(compiled, state, stand)) for stand in state.on_table(ALLIES))
    return [(stand, allowed) for stand, allowed in found if allowed.zones]
