"""Menu entries that a game cannot use are disabled."""

import pytest

from tunisgui.campaign import bundled_scenarios


@pytest.mark.parametrize("name", bundled_scenarios())
def test_the_computers_entries_need_a_game_that_it_plays(launch, name):
    user = launch(name)
    actions, plays = user.window.menus.actions, user.desk.session.system.computer() is not None
    assert {actions[entry].isEnabled() for entry in ("suggest", "opponents", "lab")} == {plays}
    assert actions["branch"].isEnabled()
