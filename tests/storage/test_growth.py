"""The file grows no faster than the play, and several threads cannot spoil it."""

import copy
from concurrent.futures import ThreadPoolExecutor

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import everything
from tunisgui import Campaign
from tunisgui.host.patch import apply_patch, difference

WORDS = st.sampled_from(["a", "b", "c", "a long text that makes a list worth editing in place"])
VALUES = st.recursive(
    WORDS | st.integers(2, 5) | st.none(),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(WORDS, inner, max_size=3),
)
OBJECTS = st.dictionaries(st.sampled_from("ab"), st.lists(VALUES, max_size=12) | VALUES)


@settings(max_examples=150)
@given(OBJECTS, OBJECTS)
def test_a_patch_turns_one_object_into_the_other(old, new):
    patched = copy.deepcopy(old)
    apply_patch(patched, difference(old, new))
    assert patched == new


def test_ten_times_the_notes_take_no_more_than_ten_times_the_room(tmp_path):
    def size(notes):
        with Campaign.new("club-evening", 1) as game:
            for number in range(notes):
                game.do(f"note The referee at table {number} wants a word about the rules")
            game.save_as(tmp_path / f"{notes}.campaign")
        return game.path.stat().st_size

    empty = size(0)
    assert size(600) - empty < 11 * (size(60) - empty) + 8192


def test_commands_from_several_threads_are_all_kept(tmp_path):
    with Campaign.new("club-evening", 1, tmp_path / "t.campaign") as game:
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(game.do, (f"note {number}" for number in range(40))))
        assert len(set(game.view().notes)) == 40
    assert everything(Campaign.open(game.path, copy=True)) == everything(game)
