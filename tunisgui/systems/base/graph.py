"""A game's map as a networkx graph, for scripts."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import networkx

from tunisgui.geometry.grid import Grid
from tunisgui.presentation.picture import BaseMap
from tunisgui.scenario.model import Table


def road_graph(
    places: Mapping[str, Mapping[str, Any]], roads: Mapping[tuple[str, str], str]
) -> "networkx.Graph[str]":
    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from((name, dict(keys)) for name, keys in places.items())
    graph.add_edges_from((a, b, {"surface": surface}) for (a, b), surface in roads.items())
    return graph


def grid_graph(
    base_map: BaseMap, grid: Grid, named: Iterable[Table], roads: Iterable[Table]
) -> "networkx.Graph[str]":
    """Every cell is joined to its neighbours. `named` rows have an `at`, and `roads` a `path`."""
    graph: networkx.Graph[str] = networkx.Graph()
    for place in base_map.places:
        graph.add_node(place.name, terrain=place.ground, x=place.x, y=place.y)
    pairs = [(a, b) for a in graph for b in grid.near[a] if b in graph]
    graph.add_edges_from(pairs, surface=None)
    for keys in (row.model_dump(mode="json") for row in named):
        graph.add_node(keys.pop("at"), **keys)
    for keys in (row.model_dump(mode="json") for row in roads):
        graph.add_edges_from(pairwise(keys["path"]), surface=keys.get("kind", "road"))
    return graph
