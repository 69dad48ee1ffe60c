"""T2 and T29 in the editor: lanes and bands from the layout, and even values for the bands."""

from tunisgui.scenario.editing.document import Doc, get, put
from tunisgui.scenario.editing.schema import plain
from tunisgui.scenario.model import MAX_PLACES
from tunisgui.systems.tunis.model.scenario import Box, TunisScenario
from tunisgui.systems.tunis.model.tables import Tables
from tunisgui.systems.tunis.presentation.base_map import laid_out

_LANES, _BANDS = 6, 7
_VALUES = ("tables", "band_values")
_USUAL_VALUES = plain(Tables.model_fields["band_values"].default)


def lane_and_band(frame: TunisScenario, x: float, y: float) -> tuple[int, int]:
    """Those of that part of the sheet."""
    wide, high = frame.sheet
    lane, band = 1 + int(_LANES * y / high), 1 + int(_BANDS * x / wide)
    return max(1, min(_LANES, lane)), max(1, min(_BANDS, band))


def numbered(doc: Doc, boxes: dict[int, Box]) -> Doc:
    """Lanes from the top and bands from the left, with a new one at each clear gap."""
    wide, high = laid_out(boxes.values())[0]
    for key, axis, size in (("lane", "y", high), ("band", "x", wide)):
        number, last = 0, -float("inf")
        for index in sorted(boxes, key=lambda n: getattr(boxes[n], axis)):
            here = getattr(boxes[index], axis)
            number, last = number + (here - last > size / 2), here
            doc = put(doc, ("box", index, key), number)
    return doc


def evened(doc: Doc) -> Doc:
    values = _even_values(doc)
    if values == get(doc, _VALUES, _USUAL_VALUES):
        return doc
    doc = put(doc, _VALUES, None if values == _USUAL_VALUES else values)
    return doc if doc["tables"] else dict(put(doc, ("tables",), None))


def followed(before: Doc, doc: Doc) -> Doc:
    """Values that were even stay so as bands come and go. An author's own are left alone."""
    values = get(before, _VALUES, _USUAL_VALUES)
    untouched = values == get(doc, _VALUES, _USUAL_VALUES) == _even_values(before)
    return evened(doc) if untouched else doc


def _even_values(doc: Doc) -> list[list[int]]:
    """Doubling from each side's home band, or more gently where that would pass 64."""
    found = (box.get("band") for box in doc.get("box", ()))
    bands = [band for band in found if type(band) is int and 0 < band <= MAX_PLACES]
    first, last = min(bands, default=1), max(bands, default=_BANDS)
    step = 2 ** min(1, (_BANDS - 1) / max(1, last - first))
    rising = [round(step**n) for n in range(last - first + 1)]
    pairs = [[own, other] for own, other in zip(rising, reversed(rising), strict=True)]
    return [pairs[0]] * (first - 1) + pairs
