"""What a system tells the editor: its map tools, its checks, and hints for its tables."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import ValidationError

from tunisgui.geometry.plane import Point
from tunisgui.presentation.picture import Backing, BaseMap, Picture, Shape, Side
from tunisgui.scenario.editing.document import Doc, get, put, without_rows
from tunisgui.scenario.editing.schema import Column, Path, spelt_out
from tunisgui.scenario.model import Fault, Scan
from tunisgui.scenario.sides import SIDES, Sides

Pick = tuple[str, int]  # a table, and a row of it
SELECT, SLIDE, STRETCH = "select", "slide", "stretch"

_READINGS = {
    "the-plural": "As in: the Allies have",
    "the-singular": "As in: the Eighth Army has",
    "singular": "As in: Army Group B has",
}


class Tool(NamedTuple):
    key: str
    label: str
    hint: str
    glyph: str  # as in a legend
    # What a drag shows as it goes: a straight line, the places passed, or the pointer's own track.
    trail: Literal["straight", "places", "track"] = "straight"


class Spot(NamedTuple):
    """Where the pointer was, on the sheet."""

    x: float
    y: float
    place: str | None


class Change(NamedTuple):
    doc: Doc
    picked: Sequence[Pick] = ()
    naming: bool = False  # a new row, whose name is wanted next


class Figure(NamedTuple):
    """A number of the map as a whole, such as how many columns it has."""

    name: str
    value: int
    most: int


PICTURE_TOOLS = (
    Tool(SLIDE, "Slide the picture", "Drag a landmark on the picture to where it belongs.", "fit"),
    Tool(
        STRETCH,
        "Stretch the picture",
        "Then drag a second landmark, far from the first in both directions, to where it belongs.",
        "zoom-in",
    ),
)


class EditorSupport(ABC):
    tools: Sequence[Tool]
    drawn: ClassVar[tuple[str, ...]] = ()  # the keys that are left to the map tools
    # The words for a key's choices, by "table.key", where the file's own would not be understood.
    words: ClassVar[Mapping[str, Mapping[Any, str]]] = {}
    # The keys that `complete` fills in where a spreadsheet has none, each with a note of how.
    worked_out: ClassVar[Mapping[str, str]] = {}
    arrangements: ClassVar[tuple[str, ...]] = ()  # buttons, each carried out by `arrange`
    snaps: ClassVar[bool] = False

    def __init__(self) -> None:
        self.snap = True
        self._pinned: Point = (0, 0)

    @abstractmethod
    def blank(self) -> Doc:
        """What a new scenario starts with, besides its format and system."""

    @abstractmethod
    def sketch(self, doc: Doc) -> tuple[BaseMap, Picture]:
        """The map as far as it is drawn. The sheet's `size` is the room to draw in."""

    @abstractmethod
    def stroke(self, doc: Doc, tool: str, spots: Sequence[Spot], picked: Sequence[Pick]) -> Change:
        """A click is one spot, and a drag several. A `Fault` says why it does nothing."""

    @abstractmethod
    def locate(self, doc: Doc, pick: Pick) -> Sequence[Shape]:
        """Marks that point a row out on the map; none, if it is not on the map."""

    def choices(self, doc: Doc, table: str, column: Column) -> dict[str, str]:
        """Each text that a cell may hold, with its words. A typed cell has none."""
        if is_side(column):
            found = {side.id: side.name for side in sides_of(doc)}
            if column.listed:
                found |= {", ".join(SIDES): "Both"} | ({"": "Neither"} if column.default else {})
        else:
            # A `nation` is chosen from the table `nations`, and so on.
            named = doc.get(f"{column.key}s")
            given = {**_READINGS, **self.words.get(f"{table}.{column.key}", {})}
            texts = named if isinstance(named, dict) else column.choices
            found = {text: given.get(text) or spelt_out(text) for text in texts}
        optional = found and not column.required and not column.default
        return {"": ""} | found if optional else found

    def trimmed(self, doc: Doc, text: str) -> Doc:
        """On opening: without the rows that loading added to `text`, if nothing needs them."""
        return doc

    def doubts(self, doc: Doc) -> Iterable[Fault]:
        """What is amiss, besides whatever stops the scenario from loading."""
        return ()

    def renamed(self, doc: Doc, where: Path, old: object, new: object) -> Doc:
        """A cell has changed: make whatever refers to it follow."""
        return doc

    def settled(self, before: Doc, doc: Doc) -> Doc:
        """After any change: bring into line whatever is worked out from the rest."""
        return doc

    def delete(self, doc: Doc, picked: Sequence[Pick]) -> Doc:
        for table in {table for table, _ in picked}:
            doc = without_rows(doc, table, {index for name, index in picked if name == table})
        return doc

    def arrange(self, doc: Doc, name: str, picked: Sequence[Pick]) -> Doc:
        return doc

    def nudge(self, doc: Doc, picked: Sequence[Pick], way: Point) -> Doc:
        return doc

    def figures(self, doc: Doc) -> Sequence[Figure]:
        return ()

    def set_figure(self, doc: Doc, name: str, value: int) -> Doc:
        return doc

    def spread(self, doc: Doc, table: str) -> Mapping[str, Sequence[str]]:
        """The cells of a row that a spreadsheet gives a column for each name in."""
        return {}

    def aliases(self, doc: Doc) -> Mapping[str, Mapping[str, str]]:
        """Other words that a spreadsheet may use in a column, or for a heading: under "" in any
        table, and under "box." in that one."""
        return {}

    def places(self, doc: Doc) -> Sequence[str]:
        """The names that a spreadsheet may give for a start, or for the ends of a link."""
        return ()

    def complete(self, doc: Doc, table: str, row: dict[str, object]) -> dict[str, object]:
        """A row from a spreadsheet, with what follows from it. A `Fault` refuses it."""
        return row

    def fit_picture(self, doc: Doc, tool: str, spots: Sequence[Spot]) -> Doc:
        """Two landmarks fix a scan: the first by sliding, the second by stretching about it."""
        if not (scan := doc.get("scan")):
            raise Fault("There is no picture yet. Choose one first.")
        start, end, place = spots[0], spots[-1], {}
        if tool == STRETCH and scan.get("turn", 0) % 180 and "height" in scan:
            return dict(put(doc, ("scan",), scan | _swung(scan, self._pinned, start, end)))
        for axis, (corner, size) in enumerate((("x", "width"), ("y", "height"))):
            old, pin, now = start[:2][axis], self._pinned[axis], end[:2][axis]
            if tool == SLIDE:
                place[corner] = scan.get(corner, 0) + now - old
            elif abs(old - pin) > 1 and 0.05 < (scale := (now - pin) / (old - pin)) < 20:
                place[corner] = pin + (scan.get(corner, 0) - pin) * scale
                place |= {size: scan[size] * scale} if size in scan else {}
        self._pinned = end[:2] if tool == SLIDE else self._pinned
        return dict(put(doc, ("scan",), scan | {key: round(n, 2) for key, n in place.items()}))


def _swung(scan: Mapping[str, Any], pin: Point, start: Spot, end: Spot) -> dict[str, float]:
    """A turned picture keeps its shape: it is scaled and turned about the first landmark."""
    fixed = complex(*pin)
    was, now = (complex(spot.x, spot.y) - fixed for spot in (start, end))
    if abs(was) <= 1 or not 0.05 < abs(change := now / was) < 20:
        return {}
    half = complex(scan.get("width", Scan.model_fields["width"].default), scan["height"]) / 2
    middle = fixed + (complex(scan.get("x", 0), scan.get("y", 0)) + half - fixed) * change
    half *= abs(change)
    turn = math.remainder(scan["turn"] + math.degrees(cmath.phase(change)), 360)
    found = {"x": (middle - half).real, "y": (middle - half).imag, "turn": turn}
    found |= {"width": 2 * half.real, "height": 2 * half.imag}
    return {key: round(value, 2) for key, value in found.items()}


def is_side(column: Column) -> bool:
    return SIDES in (column.choices, column.listed)


def backing_of(doc: Doc) -> Backing | None:
    with suppress(ValidationError):
        return Scan.model_validate(doc["scan"]).backing() if "scan" in doc else None
    return None


def sides_of(doc: Doc) -> tuple[Side, ...]:
    with suppress(ValidationError):
        return Sides.model_validate(get(doc, ("sides",), {})).drawn()
    return Sides().drawn()


def visited(spots: Iterable[Spot]) -> Iterator[str]:
    """The places passed, each once for each visit."""
    last = None
    for spot in spots:
        if spot.place and spot.place != last:
            yield (last := spot.place)


def thinned(spots: Sequence[Spot], least: float) -> list[list[float]]:
    """The pointer's track, with its points at least this far apart."""
    kept = [spots[0]]
    for spot in spots[1:]:
        if abs(complex(*spot[:2]) - complex(*kept[-1][:2])) >= least or spot is spots[-1]:
            kept.append(spot)
    return [[round(spot.x, 1), round(spot.y, 1)] for spot in kept]
