"""The ground that each side holds, and the front line between them, in the sheet's units."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tunisgui.geometry.plane import Point
from tunisgui.geometry.regions import outlines, smoothed
from tunisgui.presentation.picture import BaseMap, Picture

_MOST_PLACES = 600  # past this, boxes are too small for a line to pass between them


class Region(NamedTuple):
    """Fill its outlines together, by the even-odd rule, and clip them to the land."""

    side: str
    outlines: tuple[tuple[Point, ...], ...]


class Line(NamedTuple):
    """The edge of a side's ground, which lies on its right hand (see `regions.rightwards`).

    Where the sides meet, each has a line along the same course.
    """

    side: str
    points: tuple[Point, ...]
    facing_enemy: bool  # rather than ground that nobody holds


class Front(NamedTuple):
    regions: tuple[Region, ...] = ()
    lines: tuple[Line, ...] = ()


def front(base_map: BaseMap, picture: Picture, sides: Sequence[str]) -> Front:
    """A box holds the ground nearest to it, and the line runs through each battle.

    Only a map of boxes has a front.
    """
    places = base_map.places
    if base_map.shape != "rectangle" or not picture.owners or not 0 < len(places) <= _MOST_PLACES:
        return Front()
    wide, high = base_map.place_size
    # Measured in boxes, so that the line keeps to the gaps between them.
    spots = {place.name: complex(place.x / wide, place.y / high) for place in places}
    sites: list[tuple[complex, str]] = []
    for name, spot in spots.items():
        if name in picture.battles:
            way = _towards_rear(base_map, picture, spots, name, sides[0]) * 0.2
            sites += [(spot + way, sides[0]), (spot - way, sides[1])]
        else:
            sites.append((spot, picture.owners.get(name, "")))
    return _divided(tuple(sites), wide, high)


def _towards_rear(
    base_map: BaseMap, picture: Picture, spots: dict[str, complex], battle: str, side: str
) -> complex:
    """The way from a battle to this side's ground: by its roads, or else by the whole map."""
    near = [a if b == battle else b for a, b, _ in base_map.links if battle in (a, b)]
    for names in (near, spots):
        pull = 0j
        for name in names:
            step, owner = spots[name] - spots[battle], picture.owners.get(name)
            if step and owner and name not in picture.battles:
                pull += step / abs(step) * (1 if owner == side else -1)
        if abs(pull) > 0.3:
            return pull / abs(pull)
    return -1


@lru_cache(maxsize=32)
def _divided(sites: tuple[tuple[complex, str], ...], wide: float, high: float) -> Front:
    points = [(spot.real, spot.imag) for spot, _ in sites]
    # A long, thin map leaves much of a window to fill.
    margin = 12 + 2 * max(abs(spot - sites[0][0]) for spot, _ in sites)
    held: dict[str, list[tuple[Point, ...]]] = {}
    lines = []
    for side, borders in outlines(points, [side for _, side in sites], margin):
        outline: list[Point] = []
        for beyond, course in borders if side else ():
            eased = course if beyond is None else smoothed(course, 0.2)
            on_sheet = tuple((x * wide, y * high) for x, y in eased)
            outline += on_sheet
            if beyond is not None:
                lines.append(Line(side, on_sheet, bool(beyond)))
        if side:
            held.setdefault(side, []).append(tuple(outline))
    return Front(tuple(Region(side, tuple(each)) for side, each in held.items()), tuple(lines))
