"""The editor's tools for hexes and squares: paint terrain, draw lines, put things down."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

from tunisgui.geometry.grid import CELL, MOST_CELLS_ACROSS, GridShape, cell_name, column_and_row
from tunisgui.presentation.picture import BaseMap, Counter, Picture, Pin, Shape, Stroke, TerrainKind
from tunisgui.scenario.editing.document import Doc, new_row, put, with_rows
from tunisgui.scenario.editing.schema import parts_of, plain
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
    visited,
)
from tunisgui.scenario.grid_map import GridMap, Terrain
from tunisgui.scenario.model import MAX_PLACES, Fault, Scenario


class Feature(NamedTuple):
    """A kind of row with a tool of its own: a line if it has a `stroke`, else a thing in a cell."""

    table: str
    label: str
    given: Mapping[str, object] | None = None  # the values that make a row this kind
    stroke: Stroke | None = None
    ground: TerrainKind | None = None  # that it gives its cell, along with its name
    symbol: str = ""  # with neither that nor a ground, it is a counter

    def fits(self, row: Mapping[str, Any], defaults: Mapping[str, Any]) -> bool:
        return all(
            row.get(key, defaults.get(key)) == value for key, value in (self.given or {}).items()
        )


class GridEditorSupport(EditorSupport):
    drawn: ClassVar[tuple[str, ...]] = ("terrain",)
    model: ClassVar[type[Scenario]]
    shape: ClassVar[GridShape]
    key: ClassVar[Mapping[str, Terrain]]  # the first is open ground
    features: ClassVar[Sequence[Feature]]
    symbols: ClassVar[Mapping[str, str]] = {}  # for a unit's `type`, where that is not one

    def __init__(self) -> None:
        super().__init__()
        self._parts = parts_of(self.model)
        self.tools = [
            Tool(SELECT, "Select", "Click a thing to change it, and drag to move it.", "override"),
            *(
                Tool(
                    f"paint {letter}",
                    t.name.capitalize(),
                    "Click or drag to paint.",
                    f"ground:{t.ground}",
                    "places",
                )
                for letter, t in self.key.items()
            ),
            *(self._tool(number, feature) for number, feature in enumerate(self.features)),
        ]

    @staticmethod
    def _tool(number: int, feature: Feature) -> Tool:
        if feature.stroke and feature.stroke not in ("bridge", "broken"):
            return Tool(
                str(number), feature.label, "Drag along it.", f"line:{feature.stroke}", "places"
            )
        glyph = (
            f"ground:{feature.ground}"
            if feature.ground
            else feature.stroke or feature.symbol or "counter"
        )
        return Tool(str(number), feature.label, "Click where it goes.", glyph)

    def blank(self) -> Doc:
        return {"terrain": [next(iter(self.key)) * 16] * 10}

    def side_of(self, row: Doc) -> str:
        return str(row.get("side"))

    def _rows(self, doc: Doc) -> list[str]:
        """Mended enough to draw; the checks say what was wrong."""
        rows, open_ground = doc.get("terrain") or self.blank()["terrain"], next(iter(self.key))
        width = len(rows[0])
        even = (row.lower().ljust(width)[:width] for row in rows[: MAX_PLACES // width])
        return ["".join(c if c in self.key else open_ground for c in row) for row in even]

    def _map(self, doc: Doc) -> GridMap:
        return GridMap(self.shape, self._rows(doc), self.key)

    def _things(self, doc: Doc, ground: GridMap) -> Iterator[tuple[Pick, Feature, Doc, list[str]]]:
        """Each row that is on the map, with its cells."""
        for table in dict.fromkeys(feature.table for feature in self.features):
            defaults = {column.key: column.default for column in self._parts[table].columns}
            kinds = [feature for feature in self.features if feature.table == table]
            for index, row in enumerate(doc.get(table, ())):
                feature = next((kind for kind in kinds if kind.fits(row, defaults)), kinds[0])
                cells = row["path"] if isinstance(row.get("path"), list) else [row.get("at")]
                if cells := [str(cell) for cell in cells if str(cell) in ground.grid]:
                    yield (table, index), feature, row, cells

    def sketch(self, doc: Doc) -> tuple[BaseMap, Picture]:
        ground, colours = self._map(doc), {side.id: side.colour for side in sides_of(doc)}
        titles, grounds, owners = {}, dict[str, TerrainKind](), dict[str, str]()
        shapes, counters, pins = [], [], []
        for _, feature, row, cells in self._things(doc, ground):
            cell, side, name = (
                cells[0],
                self.side_of(row),
                str(row.get("name") or row.get("id") or ""),
            )
            if feature.stroke:
                shapes.append(ground.line(cells, feature.stroke))
            elif feature.ground:
                titles[cell], grounds[cell] = name, feature.ground
                owners |= {cell: side} if side in colours else {}
            elif feature.symbol:
                pins.append(Pin(cell, side if side in colours else "", feature.symbol, name[:10]))
            elif side in colours:
                kind = str(row.get("type", "infantry"))
                counters.append(
                    Counter(
                        str(row.get("id", "")),
                        side,
                        colours[side],
                        cell,
                        name,
                        self.symbols.get(kind, kind),
                    )
                )
        grid = ground.grid
        x, y = grid.centre(cell_name(grid.columns, grid.rows))
        base_map = BaseMap(
            "",
            tuple(ground.places(titles, grounds).values()),
            grid.cell_size,
            self.shape,
            size=(x + CELL / 2, y + CELL),
            shapes=tuple(shapes),
            backing=backing_of(doc),
        )
        return base_map, Picture(tuple(counters), owners=owners, pins=tuple(pins))

    def stroke(self, doc: Doc, tool: str, spots: Sequence[Spot], picked: Sequence[Pick]) -> Change:
        ground = self._map(doc)
        if not (cells := list(visited(spots))):
            return Change(doc)
        if tool == SELECT:
            return self._select(doc, ground, cells, picked)
        # A quick drag skips cells.
        path = cells[:1]
        for a, b in pairwise(cells):
            path += ground.grid.reach([a], lambda *_: 1, ground.grid.distance(a, b))[b].path[1:]
        if tool.startswith("paint"):
            letters = [list(row) for row in self._rows(doc)]
            for column, row in map(column_and_row, path):
                letters[row - 1][column - 1] = tool[-1]
            return Change(doc | {"terrain": list(map("".join, letters))})
        feature = self.features[int(tool)]
        part, table = self._parts[feature.table], doc.get(feature.table, [])
        line = any(column.key == "path" for column in part.columns)
        if line and len(path) < 2:
            raise Fault("Drag from one cell to another.")
        like = table[-1] if table and not line else {}
        values = {**like, **(feature.given or {}), **({"path": path} if line else {"at": path[-1]})}
        added = with_rows(doc, feature.table, [new_row(part, table, plain(values))])
        return Change(added, [(feature.table, len(table))], bool(feature.ground))

    def _select(
        self, doc: Doc, ground: GridMap, cells: list[str], picked: Sequence[Pick]
    ) -> Change:
        """Clicking again picks the next thing in the same cell."""
        things = [(pick, row) for pick, _, row, at in self._things(doc, ground) if cells[0] in at]
        here = [
            pick for pick, row in sorted(things, key=lambda thing: "path" not in thing[1])[::-1]
        ]
        if not here:
            return Change(doc)
        now = here.index(picked[0]) if picked and picked[0] in here else None
        if cells[-1] == cells[0]:
            return Change(doc, [here[0 if now is None else (now + 1) % len(here)]])
        pick = here[now if now and "at" in dict(things)[here[now]] else 0]  # a line cannot be moved
        return Change(
            put(doc, (*pick, "at"), cells[-1]) if "at" in dict(things)[pick] else doc, [pick]
        )

    def locate(self, doc: Doc, pick: Pick) -> list[Shape]:
        ground = self._map(doc)
        return [
            Shape("line", tuple(map(ground.grid.centre, cells)), radius=CELL * 0.45, colour="lit")
            for each, _, _, cells in self._things(doc, ground)
            if each == pick
        ]

    def figures(self, doc: Doc) -> list[Figure]:
        rows = self._rows(doc)
        sizes = (("Columns", len(rows[0]), len(rows)), ("Rows", len(rows), len(rows[0])))
        return [
            Figure(name, n, min(MOST_CELLS_ACROSS, MAX_PLACES // other)) for name, n, other in sizes
        ]

    def set_figure(self, doc: Doc, name: str, value: int) -> Doc:
        rows, open_ground = self._rows(doc), next(iter(self.key))
        if name == "Columns":
            return doc | {"terrain": [row.ljust(value, open_ground)[:value] for row in rows]}
        return doc | {"terrain": (rows + [open_ground * len(rows[0])] * value)[:value]}
