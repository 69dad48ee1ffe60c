from hypothesis import given
from hypothesis import strategies as st

from tunisgui.geometry.search import search, spread

PLACES = st.sampled_from("abcdefg")


@given(
    links=st.fixed_dictionaries({place: st.lists(PLACES, unique=True) for place in "abcdefg"}),
    starts=st.lists(PLACES),
    limit=st.integers(0, 5),
    stops=st.sets(PLACES),
)
def test_it_finds_what_the_weighted_search_finds(links, starts, limit, stops):
    weighted = search(lambda place: [(to, 1) for to in links[place]], starts, limit, stops)
    assert spread(links, starts, limit, stops) == weighted
