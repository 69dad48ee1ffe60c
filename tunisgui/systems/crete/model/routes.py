"""Ways across the table: along its lines, and round the circles that the enemy covers."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, permutations, product
from typing import TYPE_CHECKING

from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Path, Point

if TYPE_CHECKING:
    import networkx as nx

Circle = tuple[Point, float]
_Stop = tuple[int, float]  # a line, and a distance along it
_MESH = 80  # points along the table's longer side


def samples(path: Path, step: float = 0.25) -> Iterator[tuple[Point, float]]:
    """Points close together along a path, each with the length that it stands for."""
    for a, b in pairwise(path):
        pieces = math.ceil((far := math.dist(a, b)) / step)
        for piece in range(pieces):
            at = geometry.point_along((a, b), far * (piece + 0.5) / pieces)
            yield geometry.rounded(at), far / pieces


def _crossings(first: Path, second: Path) -> Iterator[Point]:
    for (a, b), (c, d) in product(pairwise(first), pairwise(second)):
        (ux, uy), (vx, vy) = (b[0] - a[0], b[1] - a[1]), (d[0] - c[0], d[1] - c[1])
        if cross := ux * vy - uy * vx:
            wx, wy = c[0] - a[0], c[1] - a[1]
            along, other = (wx * vy - wy * vx) / cross, (wx * uy - wy * ux) / cross
            if 0 <= along <= 1 and 0 <= other <= 1:
                yield a[0] + ux * along, a[1] + uy * along


class Network:
    """Lines that join wherever they cross, or one has a corner within `reach` of another."""

    def __init__(self, lines: Sequence[Path], reach: float) -> None:
        self._lines, self._reach = lines, reach

    def follow(self, start: Point, end: Point) -> tuple[Point, ...]:
        """The shortest way between two points that are on the lines, if there is one."""
        firsts, lasts = self._stops(start), self._stops(end)
        if not firsts or not lasts:
            return ()
        import networkx as nx

        graph: nx.Graph[object] = nx.Graph()
        graph.add_edges_from(self._junctions, weight=0)
        stops = sorted({*firsts, *lasts, *(stop for pair in self._junctions for stop in pair)})
        graph.add_weighted_edges_from(
            (a, b, b[1] - a[1]) for a, b in pairwise(stops) if a[0] == b[0]
        )
        graph.add_edges_from((("start", stop) for stop in firsts), weight=0)
        graph.add_edges_from((("end", stop) for stop in lasts), weight=0)
        try:
            way = nx.dijkstra_path(graph, "start", "end")
        except nx.NetworkXNoPath:
            return ()
        points: list[Point] = []
        for (line, a), (other, b) in pairwise(s for s in way if isinstance(s, tuple)):
            if line == other:
                piece = geometry.stretch(self._lines[line], min(a, b), max(a, b))
                points += piece if a < b else piece[::-1]
        return tuple(dict.fromkeys((start, *points[1:-1], end)))

    def _stops(self, point: Point) -> list[_Stop]:
        found = (geometry.nearest(point, line) for line in self._lines)
        return [(n, along) for n, (away, along) in enumerate(found) if away <= self._reach]

    @cached_property
    def _junctions(self) -> list[tuple[_Stop, _Stop]]:
        found = []
        for (m, first), (n, second) in permutations(enumerate(self._lines), 2):
            for point in (*first, *_crossings(first, second)):
                away, along = geometry.nearest(point, second)
                if away <= self._reach:
                    found.append(((m, geometry.nearest(point, first)[1]), (n, along)))
        return found


class Detours:
    """Paths over land that keep out of circles. They are sought on a mesh of points."""

    def __init__(self, size: Point, wet: Callable[[Point], bool]) -> None:
        self._size, self._wet, self._step = size, wet, max(size) / _MESH
        self.find = lru_cache(maxsize=256)(self._find)
        self._open_ground = lru_cache(maxsize=8)(self._outside)

    def _find(
        self, start: Point, goal: tuple[Point, ...], circles: tuple[Circle, ...]
    ) -> tuple[Point, ...]:
        """To any part of `goal`, which is a line or one point. Nothing, if there is no way."""

        def clear(*path: Point) -> bool:
            return all(geometry.away(centre, path) > radius for centre, radius in circles)

        nearest = geometry.point_along(goal, geometry.nearest(start, goal)[1])
        if clear(start, nearest):
            return start, nearest
        ends = [p for p in (*goal, *(p for p, _ in samples(goal, self._step))) if clear(p)]
        if not ends or not clear(start):
            return ()
        import networkx as nx

        graph = self._open_ground(circles)

        def joins(points: Sequence[Point]) -> dict[Point, Point]:
            pairs = ((node, point) for point in points for node in self._around(point))
            return {node: point for node, point in pairs if node in graph and clear(node, point)}

        firsts, lasts = joins([start]), joins(ends)
        layers = nx.bfs_layers(graph, list(lasts))
        first = next((node for layer in layers for node in layer if node in firsts), None)
        if first is None:
            return ()
        last = next(n for layer in nx.bfs_layers(graph, first) for n in layer if n in lasts)
        way = [start, *nx.shortest_path(graph, first, last), lasts[last]]
        taut = [start]
        for here, onward in pairwise(way[1:]):
            if not clear(taut[-1], onward):
                taut.append(here)
        return *taut, way[-1]

    def _node(self, column: int, row: int) -> Point:
        return geometry.rounded((column * self._step, row * self._step))

    def _around(self, point: Point, cells: int = 1) -> Iterator[Point]:
        columns, rows = (
            range(int(n / self._step) - cells, int(n / self._step) + cells + 2) for n in point
        )
        return (self._node(*cell) for cell in product(columns, rows))

    @cached_property
    def _land(self) -> "nx.Graph[Point]":
        import networkx as nx

        columns, rows = (int(side / self._step) + 1 for side in self._size)
        mesh: nx.Graph[Point] = nx.relabel_nodes(
            nx.grid_2d_graph(columns, rows), lambda cell: self._node(*cell)
        )
        mesh.remove_nodes_from([node for node in mesh if self._wet(node)])
        return mesh

    def _outside(self, circles: tuple[Circle, ...]) -> "nx.Graph[Point]":
        graph = self._land.copy()
        for centre, radius in circles:
            # Wider by enough that no step between two points cuts the circle.
            wide = math.hypot(radius, self._step / 2)
            near = self._around(centre, min(_MESH, math.ceil(wide / self._step)))
            graph.remove_nodes_from([node for node in near if math.dist(node, centre) <= wide])
        return graph
