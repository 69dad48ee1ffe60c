"""What the scenarios of hex and square games share: painted terrain, cells and paths."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from tunisgui.engine.text import listing, quoted
from tunisgui.engine.vocabulary import Names
from tunisgui.geometry.grid import MOST_CELLS_ACROSS, Grid, GridShape, cell_name
from tunisgui.presentation.picture import Place, Shape, Stroke, TerrainKind
from tunisgui.scenario.model import MAX_PLACES, Fault


def read_cell(value: object) -> str:
    """A spreadsheet or a bare number drops the leading zero."""
    text = str(value).strip()
    if not re.fullmatch("[0-9]{3,4}", text):
        raise Fault(f'{quoted(value)} is not a column and a row, such as "0407"')
    return text.zfill(4)


Cell = Annotated[str, BeforeValidator(read_cell)]
Path = Annotated[tuple[Cell, ...], Field(min_length=2, max_length=MAX_PLACES)]
# One string for each row of the map, and one letter for each cell.
TerrainRows = Annotated[
    tuple[Annotated[str, Field(min_length=1, max_length=MOST_CELLS_ACROSS)], ...],
    Field(min_length=1, max_length=MOST_CELLS_ACROSS),
]


class Terrain(NamedTuple):
    name: str
    ground: TerrainKind


class GridMap:
    """A scenario's `terrain` rows, read by a system's key of letters."""

    def __init__(self, shape: GridShape, rows: Sequence[str], key: Mapping[str, Terrain]) -> None:
        if len(rows) * len(rows[0]) > MAX_PLACES:
            raise Fault(f"has more than the limit of {MAX_PLACES:,} cells", "terrain")
        for number, row in enumerate(rows):
            if len(row) != len(rows[0]):
                why = f"has {len(row)} letters, and the first row {len(rows[0])}"
                raise Fault(why, "terrain", number)
            if strays := sorted(set(row.lower()) - set(key)):
                known = listing((f"{letter} ({t.name})" for letter, t in key.items()), "or")
                raise Fault(f"{quoted(strays[0])} is not {known}", "terrain", number)
        self.grid = Grid(shape, len(rows[0]), len(rows))
        self.terrain = {
            cell_name(column, number): key[letter]
            for number, row in enumerate(rows, 1)
            for column, letter in enumerate(row.lower(), 1)
        }

    def check(self, cell: str, *where: str | int) -> None:
        if cell not in self.grid:
            last = cell_name(self.grid.columns, self.grid.rows)
            raise Fault(f"{cell} is off the map, which runs from 0101 to {last}", *where)

    def steps(self, path: Sequence[str], *where: str | int) -> set[tuple[str, str]]:
        """Each step of a road or the like, both ways round."""
        for cell in path:
            self.check(cell, *where)
        for a, b in pairwise(path):
            if b not in self.grid.near[a]:
                raise Fault(f"{a} and {b} do not touch", *where)
        return {*pairwise(path), *pairwise(reversed(path))}

    def places(
        self, titles: Mapping[str, str], grounds: Mapping[str, TerrainKind] | None = None
    ) -> dict[str, Place]:
        """`grounds` replace the painted ones, as a town does."""
        return {
            cell: Place(
                cell,
                *self.grid.centre(cell),
                (grounds or {}).get(cell, terrain.ground),
                code=cell,
                title=titles.get(cell, ""),
            )
            for cell, terrain in self.terrain.items()
        }

    def line(self, path: Iterable[str], style: Stroke, colour: str = "ink") -> Shape:
        return Shape("line", tuple(map(self.grid.centre, path)), style, colour=colour)

    def words(
        self, noun: str, titles: Mapping[str, str], others: Mapping[str, str] | None = None
    ) -> Names:
        """A command may give a cell's number, with or without its first zero, or its title.

        `others` are further names, each with its cell.
        """
        aliases = {**(others or {}), **{title: cell for cell, title in titles.items()}}
        aliases |= {cell[1:]: cell for cell in self.terrain if cell[0] == "0"}
        return Names(noun, self.terrain, aliases=aliases).offering(titles)
