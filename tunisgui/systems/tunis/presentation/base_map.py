"""The printed map of a Tunis scenario."""

from collections.abc import Collection, Mapping

from tunisgui.engine.text import capital, listing
from tunisgui.geometry.plane import Point
from tunisgui.geometry.spacing import spread
from tunisgui.presentation.palettes import PALETTES, Palette
from tunisgui.presentation.picture import BaseMap, Facility, Gate, Link, Place, Plaque
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.scenario import Box, TunisScenario
from tunisgui.systems.tunis.model.tables import Entry
from tunisgui.systems.tunis.model.words import Surface

_FACILITIES = (("port", "Port"), ("airfield", "Airfield"), ("airstrip", "Grass strip"))
BOX = (176.0, 104.0)
_ROOM = (200.0, 138.0)  # a box and the gap that its roads need


def base_map(compiled: CompiledScenario) -> BaseMap:
    return sheet_of(compiled.scenario, compiled.boxes.values(), compiled.roads, compiled.entries)


def sheet_of(
    scenario: TunisScenario,
    boxes: Collection[Box],
    roads: Mapping[tuple[str, str], Surface],
    entries: Mapping[str, Entry],
) -> BaseMap:
    size, spots = laid_out(boxes)
    places = []
    for box in boxes:
        facilities: list[Facility] = ["port"] if box.port else []
        if box.airfield:
            facilities.append("airfield" if box.airfield == "all-weather" else "airstrip")
        if box.points:
            facilities.append("prize")
        entry = entries.get(box.name)
        gate = Gate(entry.side, entry.label) if entry else None
        ground = _ground(scenario, box.terrain)
        places.append(
            Place(box.name, *spots[box.name], ground, box.terrain, tuple(facilities), gate)
        )
    plaques = [
        Plaque(columns[len(columns) // 2], tuple(zip(SIDES, map(str, values), strict=True)))
        for band, values in enumerate(scenario.tables.band_values, 1)
        if (columns := sorted(box.x for box in boxes if box.band == band and not box.points))
    ]
    used = {box.terrain for box in boxes}
    present = {facility for place in places for facility in place.facilities}
    rebuilt = listing(scenario.rebuilt)
    return BaseMap(
        title=scenario.title,
        subtitle=f"Reconstructed {rebuilt}" if rebuilt else "",
        places=tuple(places),
        place_size=size,
        size=scenario.sheet,
        land=scenario.land,
        backing=scenario.backing(),
        links=tuple(Link(a, b, s == "all-weather") for (a, b), s in roads.items()),
        plaques=tuple(plaques),
        legend=(
            ("major-link", "All-weather"),
            ("minor-link", "Fair-weather"),
            *(item for item in _FACILITIES if item[0] in present),
            *_prizes(boxes),
            *((f"side:{side}", f"{scenario.sides.of(side).adjective} control") for side in SIDES),
            ("front", "Front"),
            ("table", "Battle, table"),
            *(
                (f"ground:{_ground(scenario, code)}", capital(kind.name))
                for code, kind in scenario.terrains.items()
                if code in used
            ),
        ),
        going=capital(scenario.weather.going),
        palette=_palette(scenario),
    )


def _prizes(boxes: Collection[Box]) -> list[tuple[str, str]]:
    prizes = [
        f"{box.name}: {box.points[0]} or {box.points[1]} points" for box in boxes if box.points
    ]
    return [("prize", prizes[0] if len(prizes) == 1 else "Its own points")] if prizes else []


def _ground(scenario: TunisScenario, code: str) -> str:
    """A kind with a colour of its own has a look of its own. In the editor it may be unknown."""
    kind = scenario.terrains.get(code)
    return kind.look if kind and not kind.colour else f"own-{code}"


def _palette(scenario: TunisScenario) -> Palette:
    palette = PALETTES[scenario.palette]
    return palette.with_looks(
        *(
            palette.look(kind.look)._replace(ground=_ground(scenario, code), colour=kind.colour)
            for code, kind in scenario.terrains.items()
            if kind.colour
        )
    )


def laid_out(boxes: Collection[Box]) -> tuple[Point, dict[str, Point]]:
    """The size at which boxes are drawn, and where: those that would overlap step apart."""
    share, spots = spread(tuple((box.x, box.y) for box in boxes), _ROOM)
    names = (box.name for box in boxes)
    return (BOX[0] * share, BOX[1] * share), dict(zip(names, spots, strict=True))
