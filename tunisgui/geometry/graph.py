"""Places joined by links: reach and cheapest routes."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from tunisgui.engine.text import fold
from tunisgui.geometry.search import path_to, spread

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
        return self.links_from((p for p in starts if p not in blocked), blocked).keys() - blocked

    def ways_back(
        self, starts: Iterable[str], blocked: Collection[str] = ()
    ) -> dict[str, str | None]:
        """For each connected place, the next one on a path of fewest links to a start."""
        found, before = spread(self.links, (p for p in starts if p not in blocked), stops=blocked)
        return {place: before.get(place) for place in found if place not in blocked}

    def links_from(self, starts: Iterable[str], stops: Collection[str] = ()) -> dict[str, int]:
        """How few links each place is from a start, going on through none of the `stops`."""
        return spread(self.links, starts, stops=stops)[0]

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
        if end not in before and end != start:
            return None
        return path_to(end, before)[1:]

    def _tree(self, start: str) -> dict[str, str]:
        """The place before each on its route. One search serves a drag's every destination."""
        if start not in self._trees:
            import networkx

            far = self.distances(start)
            lightest: networkx.DiGraph[str] = networkx.DiGraph()
            lightest.add_node(start)
            lightest.add_edges_from(
                (a, b) for a in far for b, link in self.links[a].items() if far[a] + link == far[b]
            )
            # Depth first and in order of names, so a place is first met by its first route.
            self._trees[start] = networkx.dfs_predecessors(lightest, start)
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
