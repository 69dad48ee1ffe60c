"""T21: a battle's table, in words and as a sketch."""

import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from tunisgui.engine.text import capital, count, listing
from tunisgui.geometry.plane import Point
from tunisgui.presentation.templates import render
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Terrain
from tunisgui.systems.tunis.model.theatre import REBUILT_TERRAINS, TERRAINS, rolled
from tunisgui.systems.tunis.presentation import table_plan
from tunisgui.systems.tunis.presentation.table_plan import (
    DEEP,
    EDGES,
    WIDE,
    Plan,
    Road,
    Spot,
    Wanted,
    Way,
)
from tunisgui.systems.tunis.views.hall import bearing, compass

_CITY_SQUARES, _VILLAGE_SQUARES = 20, 3
_LETTER = 8.4  # a generous average width in a road's name


class _Label(NamedTuple):
    text: str
    x: float
    y: float
    turn: int


def ground(compiled: CompiledScenario, name: str, dice: Terrain) -> Wanted:
    box, kind = compiled.boxes[name], compiled.terrain(name)
    if kind.city and box.port and box.airfield == "all-weather":
        words = f"{capital(kind.name)} city: a large stone town, a port and an airfield."
        return Wanted(words, _CITY_SQUARES, 0, sea=kind.sea)
    town = rolled(kind.town, [dice.town]) + 2 * (box.port and kind.sea)
    farms = rolled(kind.farms, dice.farms)
    place = "village" if rolled(kind.town, [6]) <= _VILLAGE_SQUARES else "town"
    features = {
        "the sea along one edge": kind.sea,
        "a river": kind.river,
        count(kind.woods, "wood"): kind.woods,
        f"a {place} of {count(town, 'square')}": town,
        count(farms, "farm"): farms,
    }
    rebuilt = box.terrain in REBUILT_TERRAINS and kind == TERRAINS[box.terrain]
    there = listing(words for words, present in features.items() if present) or "open ground"
    words = f"{capital(kind.name)}{' (reconstructed)' * rebuilt}: {there}. {kind.notes}"
    wet = kind.sea, kind.river, kind.wadi and not kind.river
    return Wanted(words.strip(), town, farms, kind.hills, *wet, kind.woods, kind.fields)


def layout(compiled: CompiledScenario, name: str, dice: Terrain) -> Plan:
    box = compiled.boxes[name]
    ways = tuple(
        Way(other, bearing(compiled, name, other), compiled.surface(name, other) == "all-weather")
        for other in compiled.board.links[name]
    )
    return table_plan.plan(name, ground(compiled, name, dice), ways, box.port, bool(box.airfield))


def sketch(
    compiled: CompiledScenario,
    name: str,
    dice: Terrain,
    coming: Mapping[str, Sequence[SideId]] | None = None,
) -> str:
    """SVG in black and white, north up. `coming` says which sides arrive from which boxes."""
    plan, rng = layout(compiled, name, dice), Random(name)
    arrows = [
        (side, road.end, _heading(road.end, plan.centre), 26 + 36 * index)
        for road in plan.roads
        for index, side in enumerate((coming or {}).get(road.to, ()))
    ]
    return render(
        "paper/table_plan.svg",
        plan=plan,
        box=compiled.boxes[name],
        river=ground(compiled, name, dice).river,
        seaward=EDGES.get(plan.sea),
        contours=[list(_contours(hill, rng)) for hill in plan.hills],
        labels=[label for edge in EDGES for label in _labels(compiled, name, plan.roads, edge)],
        arrows=arrows,
        sides={side: compiled.side(side).name for side, *_ in sorted(arrows)},
    )


def _heading(start: Point, end: Point) -> int:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))


def _contours(hill: Spot, rng: Random) -> Iterator[list[Point]]:
    """Rings that stay inside the hill's radius."""
    one, two = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
    angles = [n * math.tau / 40 for n in range(40)]
    for share in (1, 0.68, 0.36) if hill.radius > 35 else (1, 0.55):
        reach = [
            hill.radius
            * share
            * (0.87 + 0.07 * math.sin(3 * a + one) + 0.05 * math.sin(2 * a + two))
            for a in angles
        ]
        yield [
            (r * math.cos(a), r * math.sin(a) * 0.78) for r, a in zip(reach, angles, strict=True)
        ]


def _labels(
    compiled: CompiledScenario, name: str, roads: Sequence[Road], edge: str
) -> Iterator[_Label]:
    """Outside one edge, each as near its road as its neighbours allow."""
    x, y = EDGES[edge]
    half = (DEEP if x else WIDE) / 2
    here = sorted((road.end[bool(x)], road.to) for road in roads if road.edge == edge)
    points = ("".join(word[0] for word in compass(compiled, name, to).split("-")) for _, to in here)
    texts = [f"{point.upper()}: {to}" for point, (_, to) in zip(points, here, strict=True)]
    widths = [len(text) * _LETTER + 8 for text in texts]
    free = -half
    for index, ((wanted, _), text, width) in enumerate(zip(here, texts, widths, strict=True)):
        start = max(free, min(wanted - width / 2, half - sum(widths[index:])))
        free, along = start + width, start + width / 2
        if x:
            yield _Label(text, x * (WIDE / 2 + 13), along, 90 * x)
        else:
            yield _Label(text, along, DEEP / 2 + 25 if y > 0 else -DEEP / 2 - 13, 0)
