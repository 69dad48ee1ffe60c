"""Cuts a map that is too large to read on one page into parts that overlap."""

import math

from tunisgui.presentation.paper import MapFigure
from tunisgui.presentation.picture import BaseMap, Picture

_BOXES_A_PAGE = (15, 15)  # box widths across and box heights down, with the gaps between them
_TILES_A_PAGE = (42, 26)


def map_pages(base_map: BaseMap, picture: Picture) -> list[tuple[str, MapFigure]]:
    """Each with its title: the whole map, then any parts, row by row from the north-west."""
    pages = [("Map", MapFigure(picture))]
    places = [place for place in base_map.places if place.ground != "sea"]
    if not places:
        return pages
    most = _BOXES_A_PAGE if base_map.shape == "rectangle" else _TILES_A_PAGE
    columns = _spans([place.x for place in places], base_map.place_size[0], most[0])
    rows = _spans([place.y for place in places], base_map.place_size[1], most[1])
    if len(columns) == len(rows) == 1:
        return pages
    for row, (top, bottom) in enumerate(rows, 1):
        for column, (left, right) in enumerate(columns, 1):
            if any(left < place.x < right and top < place.y < bottom for place in places):
                title = f"Map: row {row} of {len(rows)}, column {column} of {len(columns)}"
                pages.append((title, MapFigure(picture, (left, top, right, bottom))))
    return pages


def _spans(middles: list[float], size: float, most: int) -> list[tuple[float, float]]:
    """Neighbours overlap by two places, so that each place is whole on some page."""
    first, last = min(middles), max(middles)
    # A few boxes that are far apart are drawn larger, and need no more pages.
    lines = len({round(middle / size) for middle in middles})
    number = math.ceil(min((last - first) / size / (most - 2), lines * 1.4 / most)) or 1
    step = (last - first) / number
    return [(first + n * step - size, first + (n + 1) * step + size) for n in range(number)]
