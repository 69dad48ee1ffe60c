"""The printed map: coast, terrain, routes, fields and towns."""

from collections.abc import Sequence
from itertools import pairwise

from tunisgui.geometry.grid import CELL, column_and_row
from tunisgui.geometry.plane import Point
from tunisgui.presentation.palettes import DESERT, Look
from tunisgui.presentation.picture import BaseMap, Facility, TerrainKind
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.scenario import Location

_FACILITIES: dict[str, tuple[Facility, ...]] = {
    "large": ("airfield",),
    "small": ("airstrip",),
    "grass": (),
    "town": (),
}
# Terrain has no effect in this game, so it is no more than a hint under the divisions.
_QUIET = DESERT.with_looks(
    *(Look(ground, "#f1e6c7", "") for ground in ("hills", "rough", "coast-hills")),
    *(Look(ground, "#efebcc", "") for ground in ("forest", "orchard", "valley", "marsh")),
    Look("mountain", "#ede0bf", ""),
    Look("town", "#f1e6c7", "town"),
)
_LETTERS_A_SQUARE = 5  # of a label, on a small laptop


def base_map(compiled: CompiledScenario) -> BaseMap:
    scenario, grid = compiled.scenario, compiled.grid
    towns: dict[str, TerrainKind] = {
        at: "town" for at, s in compiled.located.items() if not s.field
    }
    titles = {at: _label(compiled, each) for at, each in compiled.located.items()}
    places = compiled.map.places(titles, towns)
    for at, each in compiled.located.items():
        places[at] = places[at]._replace(facilities=_FACILITIES[each.kind])
    return BaseMap(
        title=scenario.title,
        subtitle="Reconstructed map" * ("map" in scenario.rebuilt),
        places=tuple(places.values()),
        place_size=grid.cell_size,
        shape="square",
        size=(grid.columns * CELL, grid.rows * CELL),
        land=scenario.land if _coast_fits(compiled) else (),
        shapes=tuple(compiled.map.line(route.path, route.kind) for route in scenario.route),
        backing=scenario.backing(),
        palette=_QUIET,
        counter_share=1.08,
        legend=(
            ("line:road", "Road"),
            ("line:rail", "Railway"),
            ("line:track", "Track"),
            ("airfield", "Large field"),
            ("airstrip", "Small field"),
            ("ground:town", "Town"),
            ("supply", "Supply"),
            ("closed", "Closed"),
            ("flag", "Unsupplied"),
            *((f"side:{side}", name) for side, name in compiled.names.items()),
            ("battle", "Combat"),
        ),
    )


def _label(compiled: CompiledScenario, location: Location) -> str:
    """A field drops its name where that would run into a neighbour's label."""
    column, row = column_and_row(location.at)
    for other in compiled.located.values() if location.field else ():
        other_column, other_row = column_and_row(other.at)
        room = 2 * _LETTERS_A_SQUARE * abs(column - other_column)
        if row == other_row and 0 < room < len(location.title) + len(other.title) + 4:
            return location.id
    return location.title


def _coast_fits(compiled: CompiledScenario) -> bool:
    """Once the squares are repainted against it, the shore must follow the squares instead."""
    if not (land := compiled.scenario.land):
        return False
    reach = CELL * 0.4
    for square in compiled.map.terrain:
        x, y = compiled.grid.centre(square)
        if square not in compiled.land:
            if _inside(land, x, y):
                return False
        elif not any(
            _inside(land, x + a, y + b) for a in (0, -reach, reach) for b in (0, -reach, reach)
        ):
            return False
    return True


def _inside(outline: Sequence[Point], x: float, y: float) -> bool:
    crossed = sum(
        x < a + (y - b) * (c - a) / (d - b)
        for (a, b), (c, d) in pairwise((*outline, outline[0]))
        if (b > y) != (d > y)
    )
    return crossed % 2 == 1
