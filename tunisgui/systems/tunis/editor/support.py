"""The Race for Tunis in the editor: the tools for a map of boxes and roads."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase, digits
from typing import Any

from pydantic import ValidationError

from tunisgui.engine.text import capital, fold
from tunisgui.geometry.plane import Point, away
from tunisgui.presentation.picture import BaseMap, Picture, Shape
from tunisgui.scenario.editing.document import (
    Doc,
    fresh_name,
    get,
    put,
    rows,
    with_rows,
    without_rows,
)
from tunisgui.scenario.editing.schema import Column, Path, plain
from tunisgui.scenario.editing.support import (
    SELECT,
    Change,
    EditorSupport,
    Pick,
    Spot,
    Tool,
    backing_of,
    thinned,
    visited,
)
from tunisgui.scenario.model import Fault, known_name
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.tunis.editor import bands, defaults, review
from tunisgui.systems.tunis.editor import words as editor_words
from tunisgui.systems.tunis.model.scenario import Box, Road, TunisScenario, terrain_words
from tunisgui.systems.tunis.model.theatre import TERRAINS
from tunisgui.systems.tunis.presentation.base_map import BOX, laid_out, sheet_of

_PICTURE = ("sheet", "land", "palette", "terrains", "sides")
_TABLES = ("tables", "settings", "nations", "stands")
_USUAL_SHEET = 1920
_GRID, _PULL = 20, 30  # the snap's step, and how near another box's line draws one on to it
ROW, COLUMN, SPACE = "Align in a row", "Align in a column", "Space evenly"
NUMBER, EVEN, NO_LAND = (
    "Number lanes and bands",
    "Even out the band values",
    "Clear the land outline",
)


class TunisEditorSupport(EditorSupport):
    tools = (
        Tool(
            SELECT,
            "Select and move",
            "Click a box or a road. Drag a box to move it, or drag round several.",
            "override",
        ),
        Tool("box", "Add a box", "Click where it goes, then type its name.", "ground:plain"),
        Tool(
            "all-weather",
            "All-weather road",
            "Drag from box to box. Drawing over a road changes its surface.",
            "major-link",
            "places",
        ),
        Tool(
            "fair-weather",
            "Fair-weather road",
            "Drag from box to box. Drawing over a road changes its surface.",
            "minor-link",
            "places",
        ),
        Tool(
            "land",
            "Land outline",
            "Click or drag to add to the outline. What lies outside it is sea.",
            "ground:coast",
            "track",
        ),
    )
    words = editor_words.CHOICES
    worked_out = editor_words.WORKED_OUT
    drawn, snaps = ("land",), True
    arrangements = (ROW, COLUMN, SPACE, NUMBER, EVEN, NO_LAND)

    def blank(self) -> Doc:
        return defaults.tables()

    def trimmed(self, doc: Doc, text: str) -> Doc:
        return defaults.trimmed(doc, text)

    def choices(self, doc: Doc, table: str, column: Column) -> dict[str, str]:
        if (table, column.key) == ("box", "terrain"):
            kinds = doc.get("terrains") or plain(TERRAINS)
            return {code: capital(str(kind.get("name", code))) for code, kind in kinds.items()}
        return super().choices(doc, table, column)

    def sketch(self, doc: Doc) -> tuple[BaseMap, Picture]:
        boxes = {box.name: box for box in rows(doc, "box", Box).values()}
        roads = {
            r.between: r.surface
            for r in rows(doc, "road", Road).values()
            if {*r.between} <= boxes.keys()
        }
        entries = {box.name: box.entry for box in boxes.values() if box.entry}
        base_map = sheet_of(frame_of(doc), boxes.values(), roads, entries)
        places = tuple(
            p._replace(code=f"{boxes[p.name].lane}/{boxes[p.name].band}") for p in base_map.places
        )
        base_map = base_map.replace(title="", places=places, backing=backing_of(doc))
        return base_map, Picture(
            owners={box.name: box.held_by for box in boxes.values() if box.held_by}
        )

    def stroke(self, doc: Doc, tool: str, spots: Sequence[Spot], picked: Sequence[Pick]) -> Change:
        if tool == SELECT:
            return self._select(doc, spots[0], spots[-1], picked)
        if tool == "box":
            return self._add_box(doc, spots[-1])
        if tool == "land":
            return Change(with_rows(doc, "land", plain(thinned(spots, 14))))
        if len(boxes := list(visited(spots))) < 2:
            raise Fault("Drag from one box to another.")
        for ends in pairwise(boxes):
            old = [n for n, road in rows(doc, "road", Road).items() if {*road.between} == {*ends}]
            road = {"between": list(ends), "surface": tool}
            doc = (
                put(doc, ("road", old[0], "surface"), tool)
                if old
                else with_rows(doc, "road", [road])
            )
        return Change(doc)

    def _add_box(self, doc: Doc, spot: Spot) -> Change:
        """It joins the lane and band that it is level with, or those of its part of the sheet."""
        boxes, frame = list(rows(doc, "box", Box).values()), frame_of(doc)
        # A town under the edge of a box is a new one: boxes shrink to suit the towns' spacing.
        gaps = [max(abs(b.x - spot.x) / BOX[0], abs(b.y - spot.y) / BOX[1]) for b in boxes]
        share = min([_share(doc), *gaps])
        if share < _share(doc) / 6:
            raise Fault("There is a box there already.")
        x, y = self._snapped(doc, (spot.x, spot.y), boxes, share)
        lane, band = bands.lane_and_band(frame, x, y)
        lane = next((b.lane for b in boxes if abs(b.y - y) < BOX[1] * share / 2), lane)
        band = next((b.band for b in boxes if abs(b.x - x) < BOX[0] * share / 2), band)
        kinds = doc.get("terrains") or TERRAINS
        name = fresh_name("Box 1", (row.get("name") for row in doc.get("box", ())))
        box = {
            "name": name,
            "terrain": "P" if "P" in kinds else next(iter(kinds)),
            "lane": lane,
            "band": band,
            "x": x,
            "y": y,
        }
        return Change(with_rows(doc, "box", [plain(box)]), [("box", len(doc.get("box", ())))], True)

    def _select(self, doc: Doc, start: Spot, end: Spot, picked: Sequence[Pick]) -> Change:
        boxes = rows(doc, "box", Box)
        held = next((n for n, box in boxes.items() if box.name == start.place), None)
        if held is not None and start == end:
            return Change(doc, [("box", held)])
        if held is not None:
            picked = picked if ("box", held) in picked else [("box", held)]
            box, others = boxes[held], [b for n, b in boxes.items() if ("box", n) not in picked]
            x, y = self._snapped(
                doc, (box.x + end.x - start.x, box.y + end.y - start.y), others, _share(doc)
            )
            return Change(self._moved(doc, picked, (x - box.x, y - box.y)), picked)
        if start != end:
            (left, right), (top, bottom) = sorted((start.x, end.x)), sorted((start.y, end.y))
            return Change(
                doc,
                [("box", n) for n, b in boxes.items() if left < b.x < right and top < b.y < bottom],
            )
        gaps = {n: away(start[:2], ends) for n, ends in _road_ends(doc).items()}
        return Change(
            doc,
            [
                ("road", n)
                for n in sorted(gaps, key=gaps.__getitem__)[:1]
                if gaps[n] < _PULL * _share(doc)
            ],
        )

    def _snapped(self, doc: Doc, point: Point, others: Sequence[Box], share: float) -> Point:
        """Over a scan there is no grid, so that a box stays on its town."""
        grid = 1 if "scan" in doc else _grid(share)

        def snapped(value: float, lines: list[float]) -> float:
            nearest = min(lines, key=lambda line: abs(line - value), default=None)
            if not self.snap:
                return round(value)
            return (
                nearest
                if nearest is not None and abs(nearest - value) < _PULL * share
                else round(value / grid) * grid
            )

        return snapped(point[0], [box.x for box in others]), snapped(
            point[1], [box.y for box in others]
        )

    @staticmethod
    def _moved(doc: Doc, picked: Sequence[Pick], step: Point) -> Doc:
        wide, high = frame_of(doc).sheet
        for index, box in rows(doc, "box", Box).items():
            if ("box", index) in picked:
                doc = put(doc, ("box", index, "x"), plain(max(0, min(wide, box.x + step[0]))))
                doc = put(doc, ("box", index, "y"), plain(max(0, min(high, box.y + step[1]))))
        return doc

    def nudge(self, doc: Doc, picked: Sequence[Pick], way: Point) -> Doc:
        step = _grid(_share(doc)) if self.snap else 2
        return self._moved(doc, picked, (way[0] * step, way[1] * step))

    def arrange(self, doc: Doc, name: str, picked: Sequence[Pick]) -> Doc:
        boxes = rows(doc, "box", Box)
        if name == NO_LAND:
            return dict(put(doc, ("land",), None))
        if name == NUMBER:
            return bands.numbered(doc, boxes)
        if name == EVEN:
            return bands.evened(doc)
        chosen = {n: {"x": box.x, "y": box.y} for n, box in boxes.items() if ("box", n) in picked}
        if len(chosen) < 2:
            raise Fault("First select two or more boxes: drag round them, or Ctrl+click.")
        ends = {axis: sorted(at[axis] for at in chosen.values()) for axis in "xy"}
        axis = {ROW: "y", COLUMN: "x"}.get(name) or max(
            "xy", key=lambda a: ends[a][-1] - ends[a][0]
        )
        first, last = ends[axis][0], ends[axis][-1]
        for rank, index in enumerate(sorted(chosen, key=lambda n: chosen[n][axis])):
            share = rank / (len(chosen) - 1) if name == SPACE else 0.5
            doc = put(doc, ("box", index, axis), round(first + (last - first) * share))
        return doc

    def locate(self, doc: Doc, pick: Pick) -> list[Shape]:
        table, index = pick
        if table == "road" and (ends := _road_ends(doc).get(index)):
            return [Shape("line", ends, radius=16 * _share(doc), colour="lit")]
        if table == "box" and (
            box := rows({"box": doc["box"][index : index + 1]}, "box", Box).get(0)
        ):
            size, spots = laid_out(rows(doc, "box", Box).values())
            (x, y), wide, high = spots.get(box.name, (box.x, box.y)), size[0] * 0.56, size[1] * 0.56
            corners = tuple(
                (x + a * wide, y + b * high) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))
            )
            return [Shape("area", corners, colour="alarm")]
        return []

    def delete(self, doc: Doc, picked: Sequence[Pick]) -> Doc:
        """A box takes its roads with it, and its units go into the pool."""
        names = [get(doc, (*pick, "name")) for pick in picked if pick[0] == "box"]
        doc = super().delete(doc, picked)
        gone = {*map(str, names)} - {box.name for box in rows(doc, "box", Box).values()}
        doc = without_rows(
            doc, "road", [n for n, r in rows(doc, "road", Road).items() if gone & {*r.between}]
        )
        for name in gone:
            doc = _followed(doc, "unit", "at", name, None)
        return doc

    def renamed(self, doc: Doc, where: Path, old: object, new: object) -> Doc:
        if where[0] == "box" and where[2:] == ("name",):
            if sum(fold(str(row.get("name"))) == fold(str(new)) for row in doc["box"]) > 1:
                raise Fault("another box has that name")
            return _followed(_followed(doc, "road", "between", old, new), "unit", "at", old, new)
        if where[0] == "box" and where[2] == "entry":
            return _whole_entry(doc, where[:3], new is not None)
        if where[0] == "terrains" and len(where) == 2:
            return _followed(doc, "box", "terrain", old, new)
        if where[0] == "nations" and len(where) == 2:
            for table, key in (
                ("unit", "nation"),
                ("squadron", "nation"),
                ("nations", "never_with"),
            ):
                doc = _followed(doc, table, key, old, new)
        if where[0] == "stands" and len(where) == 2:
            doc = _followed(doc, "unit", "stands", old, new)
            doc = _followed(doc, "unit", "stores", f"{old}-ammo", f"{new}-ammo")
        return doc

    def settled(self, before: Doc, doc: Doc) -> Doc:
        return bands.followed(before, doc)

    def doubts(self, doc: Doc) -> Iterator[Fault]:
        return review.doubts(doc, frame_of(doc))

    def spread(self, doc: Doc, table: str) -> Mapping[str, Sequence[str]]:
        return editor_words.spread(frame_of(doc)) if table == "unit" else {}

    def aliases(self, doc: Doc) -> Mapping[str, Mapping[str, str]]:
        return editor_words.aliases(frame_of(doc))

    def places(self, doc: Doc) -> Sequence[str]:
        return [str(box["name"]) for box in doc.get("box", ()) if "name" in box]

    def complete(self, doc: Doc, table: str, row: dict[str, Any]) -> dict[str, Any]:
        if table == "box":
            lane, band = bands.lane_and_band(frame_of(doc), row["x"], row["y"])
            known = terrain_words(frame_of(doc).terrains)
            code = known_name(str(row["terrain"]), known, "terrain", "terrain")
            return {"lane": lane, "band": band, **row, "terrain": code}
        if table == "road":
            ends = {fold(name): name for name in self.places(doc)}
            for name in row["between"] if ends else ():
                known_name(name, ends, "box", "between")
            if len({*map(fold, row["between"])}) == 1:
                raise Fault("a road must join two boxes")
        if table in ("unit", "squadron"):
            return editor_words.complete(frame_of(doc), row, table)
        return row


def frame_of(doc: Doc) -> TunisScenario:
    """The scenario's tables round one stand-in box, so that they can be read before it is whole."""
    one_box = {
        "system": "tunis",
        "box": [{"name": "A", "terrain": "P", "lane": 1, "band": 1, "x": 0, "y": 0}],
    }
    for keys in ((*_PICTURE, *_TABLES), _PICTURE, ("sheet", "land")):
        with suppress(ValidationError):
            return TunisScenario.model_validate(
                one_box | {key: doc[key] for key in keys if key in doc}
            )
    return TunisScenario.model_validate(one_box)


def _share(doc: Doc) -> float:
    """Of their full size, at which this map's boxes are drawn. A small sheet has small boxes."""
    wide = laid_out(rows(doc, "box", Box).values())[0][0]
    return min(wide / BOX[0], max(frame_of(doc).sheet) / _USUAL_SHEET)


def _grid(share: float) -> int:
    return next((step for step in (_GRID, 10, 5) if step <= _GRID * share * 1.5), 1)


def _road_ends(doc: Doc) -> dict[int, tuple[Point, Point]]:
    at = {box.name: (box.x, box.y) for box in rows(doc, "box", Box).values()}
    roads = rows(doc, "road", Road).items()
    return {n: (at[r.between[0]], at[r.between[1]]) for n, r in roads if {*r.between} <= at.keys()}


def _followed(doc: Doc, table: str, key: str, old: object, new: object) -> Doc:
    def follow(value: Any) -> Any:
        if isinstance(value, dict):
            return {follow(name): amount for name, amount in value.items()}
        return [*map(follow, value)] if isinstance(value, list) else new if value == old else value

    found = doc.get(table, ())
    for index in found if isinstance(found, dict) else range(len(found)):
        if (value := found[index].get(key)) and value != follow(value):
            doc = put(doc, (table, index, key), follow(value))
    return doc


def _whole_entry(doc: Doc, where: Path, wanted: bool) -> Doc:
    """An entry's side and label come and go together."""
    entry = {"side": ALLIES, **get(doc, where, {})}
    taken = {get(box, ("entry", "label")) for box in doc["box"]}
    labels = ascii_uppercase if entry["side"] == ALLIES else digits[1:]
    entry.setdefault("label", next((label for label in labels if label not in taken), labels[0]))
    return dict(put(doc, where, entry if wanted else None))
