"""C1: the way that a move takes, what it costs, and what the ground has against it."""

from collections.abc import Iterator
from typing import NamedTuple

from tunisgui.engine.text import listing
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.routes import samples
from tunisgui.systems.crete.model.state import VEHICLES, Stand, State
from tunisgui.systems.crete.model.tabletop import CLOSED_TO_ARMOUR, WAYS, Tabletop
from tunisgui.systems.crete.rules.interdiction import Allowance, allowance


class March(NamedTuple):
    """The whole of a stand's move in one turn."""

    route: tuple[Point, ...]
    cost: float
    allowed: Allowance
    note: str  # why the cost is not the distance
    barred: str  # what the ground has against it
    too_far: bool
    diverted: str = ""  # what the ground has against the straight way, if this is another

    @property
    def rule(self) -> str:
        return "C5" if self.allowed.zones else "C1"

    @property
    def excess(self) -> str:
        why = f" ({self.note})" if self.note else ""
        return f"The move costs {self.cost:g} cm{why}. It has {self.allowed}."

    def __str__(self) -> str:
        return f"{self.cost:g} of {self.allowed}" + (f" ({self.note})" if self.note else "")


def plan(compiled: CompiledScenario, state: State, stand: Stand, to: Point) -> March:
    """The first way there that the rules allow, or else the one that comes nearest to it."""
    marches = []
    for route in dict.fromkeys(_routes(compiled.ground, state, stand, to)):
        march = _measure(compiled, state, stand, route)
        if not march.barred and not march.too_far:
            return march
        marches.append(march)
    return min(marches, key=lambda march: bool(march.barred))._replace(diverted=marches[0].barred)


def _routes(ground: Tabletop, state: State, stand: Stand, to: Point) -> Iterator[tuple[Point, ...]]:
    """On from where it is. Failing that, a correction: afresh from where it began."""
    so_far = stand.route
    for begun in [so_far] if f"acted {stand.id}" in state.tries else [so_far, so_far[:1]]:
        here = begun[-1]
        yield begun if here == to else (*begun, to)
        for network in (ground.roads, ground.ditches):
            if way := network.follow(here, to):
                yield *begun, *way[1:]


def _measure(
    compiled: CompiledScenario, state: State, stand: Stand, route: tuple[Point, ...]
) -> March:
    ground, pieces = compiled.ground, list(samples(route))
    allowed, far = allowance(compiled, state, stand, route), geometry.length(route)
    hills = sum(long for point, long in pieces if ground.find(point, ("hill",)))
    cost, notes = far + hills, []
    if hills:
        notes.append(f"{hills:.1f} on a hill")
    if round(cost, 1) > allowed.cm and all(ground.find(point, WAYS) for point, _ in pieces):
        road = sum(long for point, long in pieces if ground.find(point, ("road",)))
        if road > ground.reach:  # more than the mouth of a track
            cost -= road - road / compiled.charts.road_column
            notes.append(f"{road:.1f} in road column")
    note = f"{far:.1f} cm, with {listing(notes)}" if notes else ""
    cost = round(cost, 1)
    points = [*(point for point, _ in pieces), route[-1]] if pieces else []
    barred = next(filter(None, (_barred(ground, stand, point) for point in points)), "")
    too_far = cost > allowed.cm and "falling-back" not in stand.marks
    return March(route, cost, allowed, note, barred, too_far)


def _barred(ground: Tabletop, stand: Stand, point: Point) -> str:
    if ground.find(point, WAYS):
        return ""
    if ground.wet(point):
        return "cannot cross the sea"
    if stand.type == "truck":
        return "must keep to a road or track"
    if stand.type in VEHICLES and (feature := ground.find(point, CLOSED_TO_ARMOUR)):
        return f"must keep to roads, tracks and clear, level ground, and {feature} is in the way"
    return ""
