"""C7: who is out of supply, and whether each path is open now."""

from collections.abc import Iterator
from typing import NamedTuple

from tunisgui.engine.text import listing
from tunisgui.geometry import plane as geometry
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import HQS, ROAD, Stand, State


def traces(stand: Stand) -> bool:
    """Whether it has a path of its own. Partisans live off the land."""
    return stand.side == ALLIES and stand.type != "partisan" and (stand.type in HQS or not stand.hq)


def why_out(state: State, stand: Stand) -> str:
    """Nothing, if it is in supply."""
    if stand.side != ALLIES or stand.type == "partisan":
        return ""
    if not state.supplied:
        return "the coast road was not open long enough last night"
    if stand.id in state.cut_off:
        return f"the path of {stand.id} was not open long enough last night"
    if hq := state.stands.get(stand.hq):
        return f"its HQ, {hq.id}, is lost" if hq.eliminated else why_out(state, hq)
    return ""


def tree(state: State) -> Iterator[tuple[Stand, list[Stand]]]:
    """Each stand that traces a path, with its platoons; a battalion before its companies."""
    stands = [s for s in state.stands.values() if s.side == ALLIES]
    for top in (s for s in stands if traces(s) and not s.hq):
        for hq in (top, *(s for s in stands if s.hq == top.id and traces(s))):
            platoons = [s for s in stands if s.hq == hq.id and s.at and not traces(s)]
            if hq.at or platoons:
                yield hq, platoons


class Line(NamedTuple):
    """A supply path as things stand."""

    points: geometry.Path  # the open way, or else the straight one
    why_cut: str = ""


def line(compiled: CompiledScenario, state: State, name: str) -> Line:
    """Of a stand that traces a path, or of the `ROAD`. The referee's word comes before the map."""
    way = straight(compiled, state, name)
    if (not state.road_open) if name == ROAD else name in state.cut:
        return Line(way, "the referee has marked it cut")
    germans = [g for g in state.on_table(AXIS) if g.at not in state.disregarded.get(name, ())]
    if not (near := threats(compiled, germans, way)):
        return Line(way)
    if name != ROAD:
        circles = tuple(sorted((g.spot, compiled.profiles[g.type].medium_range) for g in germans))
        goal = (way[-1],) if state.stands[name].hq in state.stands else compiled.ground.coast_road
        if detour := compiled.ground.detours.find(way[0], goal, circles):
            return Line(detour)
    return Line(way, f"it is within medium range of {listing((g.id for g in near), most=4)}")


def straight(compiled: CompiledScenario, state: State, name: str) -> geometry.Path:
    """The shortest way to a stand's HQ or to the road; for the `ROAD`, the road itself."""
    if name == ROAD:
        return _road_east(compiled, state)
    stand = state.stands[name]
    hq, road = state.stands.get(stand.hq), compiled.ground.coast_road
    if stand.at and hq and hq.at:
        return stand.at, hq.at
    if stand.at and road and not hq:
        return stand.at, geometry.point_along(road, geometry.nearest(stand.at, road)[1])
    return ()


def _road_east(compiled: CompiledScenario, state: State) -> geometry.Path:
    """From the easternmost battalion to the edge of the table."""
    road = compiled.ground.coast_road
    if not road:
        return ()
    hqs = (s for s in state.on_table(ALLIES) if s.type == "battalion-hq")
    start = max((geometry.nearest(hq.spot, road)[1] for hq in hqs), default=0)
    return geometry.stretch(road, start, geometry.length(road))


def threats(compiled: CompiledScenario, germans: list[Stand], way: geometry.Path) -> list[Stand]:
    """Those that have it within medium range."""
    return [
        german
        for german in germans
        if way and geometry.away(german.spot, way) <= compiled.profiles[german.type].medium_range
    ]
