"""C7: who is out of supply, by the referee's ticks, and what the map says of each path."""

from collections.abc import Iterator

from tunisgui.geometry import plane as geometry
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import HQS, Stand, State


def traces(stand: Stand) -> bool:
    """Whether it has a path of its own. Partisans live off the land."""
    return stand.side == ALLIES and stand.type != "partisan" and (stand.type in HQS or not stand.hq)


def why_out(state: State, stand: Stand) -> str:
    """Nothing, if it is in supply."""
    if stand.side != ALLIES or stand.type == "partisan":
        return ""
    if not state.supplied:
        return "the coast road was not open long enough last night"
    if stand.id in state.cut:
        return f"the path of {stand.id} is cut"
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


def path(compiled: CompiledScenario, state: State, stand: Stand) -> geometry.Path:
    """The straight way to its HQ or to the road. A longer one may be open where this is not."""
    hq, road = state.stands.get(stand.hq), compiled.ground.coast_road
    if stand.at and hq and hq.at:
        return stand.at, hq.at
    if stand.at and road and not hq:
        return stand.at, geometry.point_along(road, geometry.nearest(stand.at, road)[1])
    return ()


def road_east(compiled: CompiledScenario, state: State) -> geometry.Path:
    """From the easternmost battalion to the edge of the table."""
    road = compiled.ground.coast_road
    if not road:
        return ()
    hqs = (s for s in state.on_table(ALLIES) if s.type == "battalion-hq")
    start = max((geometry.nearest(hq.spot, road)[1] for hq in hqs), default=0)
    return geometry.stretch(road, start, geometry.length(road))


def threats(compiled: CompiledScenario, state: State, way: geometry.Path) -> list[str]:
    """The German stands that have it within medium range."""
    return [
        german.id
        for german in state.on_table(AXIS)
        if way and geometry.away(german.spot, way) <= compiled.profiles[german.type].medium_range
    ]
