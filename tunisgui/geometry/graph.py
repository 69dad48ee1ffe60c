"""Places joined by links: reach and cheapest routes."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from tunisgui.engine.text import fold

if TYPE_CHECKING:
    import networkx


def load_routing() -> None:
    """Import networkx, which takes as long as opening a window, before a route is first needed."""
    import networkx  # noqa: F401


class RoadGraph:
    """An undirected map whose links have whole, positive weights."""

    def __init__(self, places: Iterable[str], weights: Mapping[tuple[str, str], int]) -> None:
        found: dict[str, dict[str, int]] = {place: {} for place in places}
        for (a, b), weight in weights.items():
            found[a][b] = found[b][a] = weight
        self.links = {
            place: {other: near[other] for other in sorted(near, key=fold)}
            for place, near in found.items()
        }
        self._distances: dict[str, dict[str, int]] = {}
        self._trees: dict[str, dict[str, str]] = {}

    def connected(self, starts: Iterable[str], blocked: Collection[str] = ()) -> set[str]:
        """Every place with a path to one of `starts` that enters no blocked place."""
        return set(self.ways_back(starts, blocked))

    def ways_back(
        self, starts: Iterable[str], blocked: Collection[str] = ()
    ) -> dict[str, str | None]:
        """For each connected place, the next one on a path of fewest links to a start.

        Not networkx: this checks each scenario before the first paint.
        """
        frontier = [place for place in starts if place not in blocked]
        ways: dict[str, str | None] = dict.fromkeys(frontier)
        for place in frontier:
            for other in self.links[place]:
                if other not in ways and other not in blocked:
                    ways[other] = place
                    frontier.append(other)
        return ways

    def distances(self, place: str) -> dict[str, int]:
        """The least total weight between `place` and each place it can reach."""
        if place not in self._distances:
            from networkx import single_source_dijkstra_path_length

            found = single_source_dijkstra_path_length(self._graph, place)
            self._distances[place] = {other: int(total) for other, total in found.items()}
        return self._distances[place]

    def route(self, start: str, end: str) -> tuple[str, ...] | None:
        """The places after `start` on the lightest way to `end`; of equal ways, first by names."""
        before = self._tree(start)
        if end not in before:
            return None
        route = []
        while end != start:
            route.append(end)
            end = before[end]
        return tuple(reversed(route))

    def _tree(self, start: str) -> dict[str, str]:
        """The place before each on its route. One search serves a drag's every destination."""
        if start not in self._trees:
            far, stack = self.distances(start), [(start, start)]
            before: dict[str, str] = {}
            # Depth first and in order of names, so a place is first met by its first route.
            while stack:
                place, last = stack.pop()
                if place not in before:
                    before[place] = last
                    onward = reversed(self.links[place].items())
                    stack += [(p, place) for p, weight in onward if far[place] + weight == far[p]]
            self._trees[start] = before
        return self._trees[start]

    @cached_property
    def _graph(self) -> "networkx.Graph[str]":
        import networkx

        graph: networkx.Graph[str] = networkx.Graph()
        graph.add_nodes_from(self.links)
        graph.add_weighted_edges_from(
            (a, b, weight) for a, near in self.links.items() for b, weight in near.items()
        )
        return graph
