"""What a released campaign keeps outside its steps reaches the window."""

import shutil

import pytest

from tests.helpers import DATA


@pytest.mark.parametrize(
    ("folder", "last"),
    [("format-1", "weather 1"), ("format-2", "return Djefna because it was a win")],
)
def test_clocks_notice_page_and_computer_come_back(folder, last, launch, tmp_path):
    user = launch(shutil.copy(DATA / folder / "club-evening.campaign", tmp_path))
    projection, solo = user.window.projection, user.desk.session.solo
    assert (projection.page, projection.notice) == ("Battles", "Supper at nine")
    timekeeper = projection.timekeeper
    assert [timekeeper.clocks.reading(sitting) for sitting in timekeeper.sittings] == [
        "12 min 34 s, paused"
    ]
    assert (solo.levels, user.desk.session.snapshot.undo) == ({"axis": "strong"}, last)
    assert [person.name for person in user.view.hall.people][:2] == ["Referee 1", "Player 1"]
