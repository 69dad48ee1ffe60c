"""The desk in the editor: a picture, a scale, and zones drawn over it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import get_args

from pydantic import ValidationError

from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.presentation.picture import BaseMap, Counter, Picture, Shape, spot_name
from tunisgui.scenario.editing.document import Doc, fresh_name, get, put, rows, with_rows
from tunisgui.scenario.editing.schema import plain
from tunisgui.scenario.editing.support import (
    SELECT,
    Change,
    EditorSupport,
    Figure,
    Pick,
    Spot,
    Tool,
    backing_of,
    sides_of,
    thinned,
)
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.crete.model.scenario import Line, Map, Site, SiteKind, StandSpec, Zone
from tunisgui.systems.crete.presentation import drawing

_MEASURES = {"Width, cm": "width", "Depth, cm": "depth", "Yards a cm": "yards_per_cm"}
_MOST_POINTS = 400


class CreteEditorSupport(EditorSupport):
    tools = (
        Tool(SELECT, "Select", "Click a thing to change it, and drag to move it.", "override"),
        *(
            Tool(f"zone {kind}", kind.capitalize(), "Drag round it.", f"ground:{look}", "track")
            for kind, look in drawing.AREAS.items()
        ),
        *(
            Tool(f"line {kind}", kind.capitalize(), "Drag along it.", f"line:{look}", "track")
            for kind, look in drawing.LINES.items()
        ),
        *(
            Tool(f"site {kind}", kind.capitalize(), "Click where it is.", kind)
            for kind in get_args(SiteKind)
        ),
        Tool("stand infantry", "Stand", "Click where it starts.", "counter"),
    )
    drawn = ("points",)

    def blank(self) -> Doc:
        return {"profile": [{"type": "infantry"}]}

    def sketch(self, doc: Doc) -> tuple[BaseMap, Picture]:
        scan, table = backing_of(doc), _table(doc)
        drawn = (rows(doc, "zone", Zone), rows(doc, "line", Line), rows(doc, "site", Site))
        base_map = drawing.table_top(
            table, drawn[0].values(), drawn[1].values(), drawn[2].values(), scan
        )
        colours = {side.id: side.colour for side in sides_of(doc)}
        counters = (
            Counter(
                spec.id,
                spec.side,
                colours[spec.side],
                spot_name((spec.x, spec.y)),
                symbol=drawing.SYMBOLS.get(spec.type, spec.type),
            )
            for spec in rows(doc, "stand", StandSpec).values()
            if spec.x is not None and spec.y is not None
        )
        return base_map, Picture(tuple(counters))

    def stroke(self, doc: Doc, tool: str, spots: Sequence[Spot], picked: Sequence[Pick]) -> Change:
        if tool == SELECT:
            return self._select(doc, spots[0][:2], spots[-1][:2])
        (table, kind), size = tool.split(), _table(doc)
        spots = [
            Spot(min(max(s.x, 0), size.width), min(max(s.y, 0), size.depth), None) for s in spots
        ]
        others, (x, y) = doc.get(table, ()), geometry.rounded(spots[-1][:2])
        row: Doc = {"kind": kind}
        if table == "site":
            name = fresh_name(kind.capitalize(), (other.get("name") for other in others))
            row |= {"name": name, "x": x, "y": y}
        elif table == "stand":
            name = fresh_name("S1", (other.get("id") for other in others))
            row = {"id": name, "side": ALLIES, "type": kind, "x": x, "y": y}
        else:
            far = geometry.length([spot[:2] for spot in spots])
            row["points"] = thinned(spots, max(_reach(doc), far / _MOST_POINTS))
            if len(row["points"]) < (3 if table == "zone" else 2):
                raise Fault("Drag round it." if table == "zone" else "Drag along it.")
        return Change(with_rows(doc, table, [plain(row)]), [(table, len(others))], table != "stand")

    def _select(self, doc: Doc, start: Point, end: Point) -> Change:
        def hit(pick: Pick, points: Sequence[Point]) -> bool:
            if pick[0] == "zone":
                return geometry.inside(start, points)
            return geometry.away(start, points) < 2 * _reach(doc)

        picked = [pick for pick, points in _things(doc) if hit(pick, points)][-1:]
        return Change(self.nudge(doc, picked, (end[0] - start[0], end[1] - start[1])), picked)

    def nudge(self, doc: Doc, picked: Sequence[Pick], way: Point) -> Doc:
        for pick, points in _things(doc):
            if pick in picked and any(way):
                moved = [geometry.rounded((x + way[0], y + way[1])) for x, y in points]
                place = {"points": moved} if moved[1:] else dict(zip("xy", moved[0], strict=True))
                doc = put(doc, pick, get(doc, pick) | plain(place))
        return doc

    def locate(self, doc: Doc, pick: Pick) -> list[Shape]:
        return [
            Shape("line", (*points, *points[: pick[0] == "zone"]), radius=wide, colour="lit")
            for each, points in _things(doc)
            if each == pick
            for wide in [_reach(doc) * (0.6 if points[1:] else 2)]
        ]

    def figures(self, doc: Doc) -> list[Figure]:
        table = _table(doc)
        return [Figure(name, round(getattr(table, key)), 2000) for name, key in _MEASURES.items()]

    def set_figure(self, doc: Doc, name: str, value: int) -> Doc:
        changed = put(doc, ("map", _MEASURES[name]), value)
        return dict(changed) if getattr(_table(changed), _MEASURES[name]) == value else doc


def _table(doc: Doc) -> Map:
    with suppress(ValidationError):
        return Map.model_validate(doc.get("map", {}))
    return Map()


def _reach(doc: Doc) -> float:
    """A few pixels, when the whole table is in view."""
    return _table(doc).width / 200


def _things(doc: Doc) -> Iterator[tuple[Pick, Sequence[Point]]]:
    """What is on the table, from the bottom up."""
    yield from ((("zone", n), zone.points) for n, zone in rows(doc, "zone", Zone).items())
    yield from ((("line", n), line.points) for n, line in rows(doc, "line", Line).items())
    yield from ((("site", n), [(site.x, site.y)]) for n, site in rows(doc, "site", Site).items())
    for n, spec in rows(doc, "stand", StandSpec).items():
        if spec.x is not None and spec.y is not None:
            yield ("stand", n), [(spec.x, spec.y)]
