"""The sketch map, and what lies on it."""

from collections.abc import Iterable, Iterator, Sequence

from tunisgui.engine.text import count
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.presentation.picture import (
    Backing,
    BaseMap,
    Counter,
    Picture,
    Pin,
    Ruler,
    Shape,
    Stroke,
    TerrainKind,
    spot_name,
)
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.crete.model.compiled import CompiledScenario, type_name
from tunisgui.systems.crete.model.scenario import Line, Map, Site, Zone
from tunisgui.systems.crete.model.state import (
    FLEETING,
    HQS,
    ROAD,
    Aircraft,
    Cache,
    CreteView,
    Stand,
    State,
)
from tunisgui.systems.crete.rules import interdiction, supply, works

# Tray counters that stand for a thing to be ordered. No real id lacks a letter or a digit.
STORES, MINES = "+", "*"

AREAS: dict[str, TerrainKind] = {
    "hill": "hills",
    "beach": "beach",
    "sea": "sea",
    "orchard": "orchard",
    "airfield": "plain",
    "town": "town",
    "port": "city",
}
LINES: dict[str, Stroke] = {"road": "road", "track": "track", "canal": "water", "gully": "wadi"}
SYMBOLS = {
    "battalion-hq": "headquarters",
    "company-hq": "headquarters",
    "gun": "artillery",
    "bofors": "anti-aircraft",
    "matilda": "armour",
    "tank": "armour",
    "truck": "supply",
}
_SHORT = {"battalion-hq": "Bn HQ", "company-hq": "Coy HQ", "machine-gun": "MG"}
_SHORT |= {"fighter-bomber": "F-bomber"}
_PARTISAN, _AIRCRAFT, _CACHE = "#4d7a3a", "#56606b", "#8a6a1f"
_WORK = 2.6  # cm from the middle of a field work to its parapet
_STAND = 3.0  # cm across


def table_top(
    table: Map,
    zones: Iterable[Zone],
    lines: Iterable[Line],
    sites: Iterable[Site],
    scan: Backing | None,
) -> BaseMap:
    shapes: list[Shape] = []
    for zone in zones:
        # A picture shows the ground itself, so zones are only outlined over it.
        shapes.append(Shape("area", zone.points, "zone" if scan else AREAS[zone.kind], zone.name))
        if zone.kind == "airfield":
            shapes += _runways(geometry.middle(zone.points), zone.points)
    shapes += [Shape("line", line.points, LINES[line.kind], line.name) for line in lines]
    shapes += [Shape("line", ((s.x, s.y),), s.kind, s.name) for s in sites]
    return BaseMap(
        title="",
        places=(),
        place_size=(_STAND, _STAND),
        shape="free",
        size=(table.width, table.depth),
        shapes=tuple(shapes),
        backing=scan,
        ruler=Ruler("cm", "yards", table.yards_per_cm),
    )


def base_map(compiled: CompiledScenario) -> BaseMap:
    scenario, (width, depth) = compiled.scenario, compiled.ground.size
    return table_top(
        scenario.map, scenario.zone, scenario.line, scenario.site, scenario.backing()
    ).replace(
        title=scenario.title,
        subtitle="Reconstructed · " * ("map" in scenario.rebuilt)
        + f"{width:g} × {depth:g} cm table",
        legend=(
            ("line:road", "Coast road"),
            ("line:track", "Track"),
            ("line:water", "Canal"),
            ("line:wadi", "Gully"),
            ("ground:orchard", "Olives"),
            ("ground:hills", "Hill"),
            ("ground:town", "Town"),
            ("ground:beach", "Beach"),
            ("monastery", "Monastery"),
            ("battery", "Coast battery"),
            ("bridge", "Bridge"),
            ("line:rail", "Field work"),
            *((f"side:{side}", compiled.sides.of(side).name) for side in SIDES),
        ),
    )


def _runways(centre: Point, outline: Sequence[Point]) -> Iterator[Shape]:
    for bearing in (80, 135):
        ends = []
        for way in (bearing, bearing + 180):
            steps = (n / 2 for n in range(1, 5000))
            far = next(
                (n for n in steps if not geometry.inside(geometry.toward(centre, way, n), outline)),
                0,
            )
            ends.append(geometry.toward(centre, way, far * 0.75))
        yield Shape("line", tuple(ends), "runway")


def picture(compiled: CompiledScenario, view: CreteView) -> Picture:
    state = view.position
    stands = sorted(state.stands.values(), key=lambda stand: stand.type not in HQS)
    counters = [_stand(compiled, state, s) for s in stands if s.at]
    counters += [_stand(compiled, state, s) for s in state.stands.values() if s.in_reserve]
    counters += [_aircraft(compiled, state, plane) for plane in state.aircraft.values()]
    counters += [
        Counter(name, ALLIES, _PARTISAN, at and spot_name(at), "Hidden", "partisan", spent=bool(at))
        for name, at in state.hidden.items()
    ]
    counters += [_cache(state, cache, at) for cache, at in state.lying()]
    if view.commands(AXIS):
        colour = compiled.sides.axis.colour
        counters += [
            Counter(name, AXIS, colour, None, symbol=symbol, tray="stores", figure=figure)
            for name, symbol, figure in ((STORES, "supply", "Stores"), (MINES, "engineer", "Mines"))
        ]
    return Picture(
        counters=tuple(counter for counter in counters if counter.place),
        tray=tuple(counter for counter in counters if not counter.place),
        pins=tuple(_pins(compiled, state)),
        shapes=(*_air(compiled, state), *_landings(compiled, state), *_ground(compiled, state)),
        darkness={"day": 0, "night": 2}.get(compiled.clock.light(state.turn), 1),
    )


def _stand(compiled: CompiledScenario, state: State, stand: Stand) -> Counter:
    symbol = SYMBOLS.get(stand.type, stand.type)
    tray = stand.convoy and f"convoy {stand.convoy}"
    if stand.plan:
        tray = "due" if stand.plan.turn <= state.turn and state.step == "table" else "committed"
    return Counter(
        stand.id,
        stand.side,
        _PARTISAN if stand.type == "partisan" else compiled.sides.of(stand.side).colour,
        stand.at and spot_name(stand.at),
        _SHORT.get(stand.type) or type_name(stand.type),
        symbol,
        echelon={"company-hq": 1, "battalion-hq": 2}.get(stand.type, 0),
        tray=tray or "reserve",
        flagged=bool(stand.hits or {*stand.marks} - {*FLEETING} or supply.why_out(state, stand)),
    )


def _cache(state: State, cache: Cache, at: Point) -> Counter:
    side = state.stands[cache.owner].side if cache.owner else AXIS
    if cache.weapon == "small-arms":
        return Counter(cache.id, side, _CACHE, spot_name(at), "Ammo", "supply")
    short = _SHORT.get(cache.weapon) or type_name(cache.weapon)
    symbol = SYMBOLS.get(cache.weapon, cache.weapon)
    return Counter(cache.id, side, _CACHE, spot_name(at), short, symbol)


def _aircraft(compiled: CompiledScenario, state: State, plane: Aircraft) -> Counter:
    note = {"away": "away", "on-call": "on call"}.get(plane.status, "")
    return Counter(
        plane.id,
        AXIS,
        _AIRCRAFT,
        plane.at and spot_name(plane.at),
        _SHORT.get(plane.type) or type_name(plane.type),
        "aircraft",
        note=compiled.clock.time(plane.arrives) if plane.arrives else note,
        tray="air",
        spent=bool(plane.at) and not compiled.flying(state.turn),
    )


def _pins(compiled: CompiledScenario, state: State) -> Iterator[Pin]:
    for stand, allowed in interdiction.interdicted(compiled, state):
        if allowed.slowed:
            yield Pin(spot_name(stand.spot), stand.side, "", f"{allowed.cm:g} cm")
    for stand in state.on_table():
        if stand.pin:
            yield Pin(spot_name(stand.spot), stand.side, "", f"P{stand.pin}")
        # At a distance the counter hides the work itself.
        for work in works.under(compiled, state, stand.spot):
            if not work.left or work.digger == stand.id:
                text = f"Dig {work.left}" if work.left else "Dug in"
                yield Pin(spot_name(stand.spot), stand.side, "", text)
    for plane in state.aircraft.values():
        if plane.at and plane.mission != "interdiction":
            yield Pin(spot_name(plane.at), AXIS, "", "DS" if plane.mission == "direct" else "GS")
    for port in compiled.ground.all("port"):
        if port.name in state.german_ports:
            yield Pin(spot_name(port.at), AXIS, "port", "Taken")


def zone(compiled: CompiledScenario, plane: Aircraft) -> Iterator[Shape]:
    if plane.at and plane.mission == "interdiction":
        colour = compiled.sides.axis.colour
        if plane.road:
            yield Shape("line", plane.road, radius=compiled.ground.reach, colour=colour)
        else:
            radius = compiled.tables.interdiction_radius
            yield Shape("circle", (plane.at,), radius=radius, colour=colour)


def _air(compiled: CompiledScenario, state: State) -> Iterator[Shape]:
    for plane in interdiction.overhead(compiled, state):
        yield from zone(compiled, plane)


def landing_zone(compiled: CompiledScenario, points: Sequence[Point], text: str = "") -> Shape:
    ends = (points[0], points[-1])
    return Shape("line", ends, text=text, radius=2.5, colour=compiled.sides.axis.colour)


def _landings(compiled: CompiledScenario, state: State) -> Iterator[Shape]:
    def when(turn: int) -> str:
        today = compiled.clock.day(turn) == compiled.clock.day(state.turn)
        return compiled.clock.time(turn) if today else compiled.clock.when(turn)

    for plan, stands in state.flights():
        points = [stand.plan.at for stand in stands if stand.plan]
        yield landing_zone(compiled, points, f"{stands[0].id} {when(plan.turn)}")
    for lift in state.airlifts.values():
        yield landing_zone(compiled, [lift.at], f"{lift.tons} t {when(lift.turn)}")
    for stand in state.stands.values():
        if stand.aim and stand.eliminated:
            yield Shape("line", (stand.aim,), "broken")
        elif stand.aim and stand.start and stand.aim != stand.start:
            yield Shape("circle", (stand.aim,), radius=0.6)
            yield Shape("line", (stand.aim, stand.start), "arrow")


def _ground(compiled: CompiledScenario, state: State) -> Iterator[Shape]:
    ground = compiled.ground
    for x, y in state.mines:
        corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
        yield Shape("area", tuple((x + dx, y + dy) for dx, dy in corners), "mines")
    manned = {w.id for stand in state.on_table() for w in works.under(compiled, state, stand.spot)}
    for work in state.works.values():
        ring = tuple(geometry.toward(work.at, bearing, _WORK) for bearing in range(0, 361, 45))
        yield Shape("line", ring, "track" if work.left else "rail")
        if work.id not in manned:
            yield Shape("text", (geometry.toward(work.at, 180, 2 * _WORK),), text=work.name)
    for name in state.damage:
        if compiled.destroyed(state, name):
            yield Shape("line", (ground.structures[name].at,), "broken")
    if ground.coast_road and supply.line(compiled, state, ROAD).why_cut:
        long = geometry.length(ground.coast_road)
        at = geometry.point_along(ground.coast_road, max(0, long - 8))
        yield Shape("line", (at,), "broken", "Road cut", colour="alarm")
    if state.ships() and (anchorage := _anchorage(compiled)):
        text = count(state.ships(), "destroyer")
        yield Shape("line", (anchorage,), "ship", text, colour=compiled.sides.allies.colour)


def _anchorage(compiled: CompiledScenario) -> Point | None:
    """At sea off the first naval target, and if possible east of the map's title."""
    ground = compiled.ground
    if not (seas := ground.all("sea")):
        return None
    x = next((f.at[0] for f in ground.structures.values() if f.naval_target), 0)
    middle = seas[0].at
    return next((at for at in ((x + 25, middle[1]), (x, middle[1])) if ground.wet(at)), middle)


def supply_paths(compiled: CompiledScenario, state: State) -> Iterator[Shape]:
    """The overlay: each path as it stands, and each German's medium range."""
    for german in state.on_table(AXIS):
        radius = compiled.profiles[german.type].medium_range
        yield Shape("circle", (german.spot,), radius=radius, colour=compiled.sides.axis.colour)
    for name in (ROAD, *(hq.id for hq, _ in supply.tree(state))):
        way, why_cut = supply.line(compiled, state, name)
        if way:
            colour = "alarm" if why_cut else compiled.sides.allies.colour
            yield Shape("line", tuple(way), "zone" if why_cut else "arrow", colour=colour)
