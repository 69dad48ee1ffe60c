import networkx
from hypothesis import given
from hypothesis import strategies as st

from tunisgui.geometry.graph import RoadGraph

PLACES = "abcdefg"
links = st.dictionaries(
    st.sampled_from([(a, b) for a in PLACES for b in PLACES if a < b]), st.integers(1, 2)
)


@given(links, st.sampled_from(PLACES), st.sampled_from(PLACES))
def test_a_route_is_the_first_by_names_of_all_the_lightest(weights, start, end):
    graph = networkx.empty_graph(PLACES)
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in weights.items())
    expected = None
    if networkx.has_path(graph, start, end):
        expected = tuple(min(networkx.all_shortest_paths(graph, start, end, "weight"))[1:])
    assert RoadGraph(PLACES, weights).route(start, end) == expected
