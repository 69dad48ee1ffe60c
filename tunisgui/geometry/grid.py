"""Hexes and squares: neighbours, zones of control, movement and supply paths.

A cell is named by its column and then its row, two digits each, from 0101. Hexes have flat tops,
and even columns sit half a hex lower.
"""

import math
from collections.abc import Callable, Container, Iterable
from typing import Literal, NamedTuple

from tunisgui.geometry.plane import Point
from tunisgui.geometry.search import search

GridShape = Literal["hexagon", "square"]
MOST_CELLS_ACROSS = 99
CELL = 100.0  # its width on the sheet
_HEX_HEIGHT = CELL * math.sqrt(3) / 2

# The cost of stepping from one cell to the next, or None where that is barred.
Cost = Callable[[str, str], float | None]


class Way(NamedTuple):
    cost: float
    path: tuple[str, ...]  # from the start


def cell_name(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def column_and_row(cell: str) -> tuple[int, int]:
    return int(cell[:2]), int(cell[2:])


class Grid:
    def __init__(self, shape: GridShape, columns: int, rows: int) -> None:
        self.shape, self.columns, self.rows = shape, columns, rows
        self.cell_size: Point = (CELL, _HEX_HEIGHT if shape == "hexagon" else CELL)
        spots = {(c, r): cell_name(c, r) for c in range(1, columns + 1) for r in range(1, rows + 1)}
        self.near: dict[str, tuple[str, ...]] = {
            name: tuple(spots[spot] for spot in self._around(*at) if spot in spots)
            for at, name in spots.items()
        }

    def __contains__(self, cell: object) -> bool:
        return cell in self.near

    def centre(self, cell: str) -> Point:
        column, row = column_and_row(cell)
        if self.shape == "square":
            return (column - 0.5) * CELL, (row - 0.5) * CELL
        return (0.75 * column - 0.25) * CELL, (row - 0.5 * (column % 2)) * _HEX_HEIGHT

    def distance(self, a: str, b: str) -> int:
        """In steps, whatever lies between."""
        (column, row), (other_column, other_row) = column_and_row(a), column_and_row(b)
        across, down = other_column - column, other_row - row
        if self.shape == "square":
            return max(abs(across), abs(down))
        down -= (other_column + 1) // 2 - (column + 1) // 2
        return max(abs(across), abs(down), abs(across + down))

    def on_edge(self, cell: str) -> bool:
        return len(self.near[cell]) < (6 if self.shape == "hexagon" else 8)

    def zone(self, cells: Iterable[str]) -> set[str]:
        """The zone of control of units in these cells."""
        return {other for cell in cells for other in self.near[cell]}

    def joined(self, starts: Iterable[str], through: Container[str]) -> set[str]:
        """The starts, and every cell with a path to one that keeps to `through`."""
        near = self.near
        return set(search(lambda at: [(to, 1) for to in near[at] if to in through], starts)[0])

    def reach(
        self,
        starts: Iterable[str],
        cost: Cost,
        allowance: float = math.inf,
        stops: Container[str] = (),
    ) -> dict[str, Way]:
        """The cheapest way to each cell within the allowance; of equal ways, the shortest.

        A move may leave one of the `stops` only if it starts there. Searching from the sources
        of supply gives each cell's supply path.
        """
        starts = sorted(starts)
        steps: dict[str, list[tuple[str, float]]] = {}

        def onward(cell: str) -> list[tuple[str, float]]:
            near = self.near[cell]
            steps[cell] = [(to, step) for to in near if (step := cost(cell, to)) is not None]
            return steps[cell]

        spent = search(onward, starts, allowance, stops)[0]

        def cheapest(cell: str) -> list[tuple[str, int]]:
            found = steps.get(cell, ())
            return sorted((to, 1) for to, step in found if spent[cell] + step == spent.get(to))

        # Among the cheapest ways, the one of fewest steps, and of those the first by names.
        paths: dict[str, tuple[str, ...]] = {cell: (cell,) for cell in starts}
        for cell, last in search(cheapest, starts)[1].items():
            paths[cell] = (*paths[last], cell)
        return {
            cell: Way(spent[cell], paths[cell]) for cell in sorted(paths, key=spent.__getitem__)
        }

    def _around(self, column: int, row: int) -> Iterable[tuple[int, int]]:
        if self.shape == "square":
            return ((column + a, row + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)
        upper = row - column % 2
        beside = ((column + side, upper + down) for side in (-1, 1) for down in (0, 1))
        return (column, row - 1), (column, row + 1), *beside
