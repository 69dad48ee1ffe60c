"""Battles shown in turn, the morning summary, and advice on the map."""

import pytest
from PySide6.QtCore import QPoint

from tests.helpers import tunis, unit
from tests.ui.user import words
from tunisgui.campaign import host_of
from tunisgui.host.solo import COMPUTER
from tunisgui.ui.desk import narrator
from tunisgui.ui.dialogs.advice import AdviceDialog


@pytest.fixture
def user(seat, monkeypatch):
    """A solo player, whose two battles have just been settled."""
    for name in ("_READING_MS", "_RESULT_MS"):
        monkeypatch.setattr(narrator, name, 600_000)
    tanks = {"stands": {"tank": 30}, "stores": {"tank-ammo": 18}, "supply_vehicles": 20}
    game = tunis(
        *(unit("A1", "Souk el Arba", **tanks), unit("X1", "Beja", stands={"rifle": 14})),
        *(unit("A2", "Kairouan"), unit("X2", "Enfidaville", stands={"rifle": 20})),
        script="weather 1 | order A1 to Beja | order A2 to Enfidaville | move",
        seed=2,
    )
    host_of(game).remember(COMPUTER, {"axis": "planner"})
    user = seat(game)
    user.press("Fight the battles")
    user.wait_for_the_computer()
    return user


def title(user):
    return user.desk.fittings.banner.title.text()


def test_each_battle_is_shown_in_turn_and_no_result_is_given_away(user):
    card, saved = user.named("The battle"), user.view
    for number, recap in enumerate(user.desk.session.snapshot.recaps, 1):
        assert title(user) == f"Battle {number} of 2: {recap.place}"
        assert "In all" in words(card) and recap.result not in words(user.window)
        assert not user.board.map.picture.arrows and not user.board.map.picture.battles[recap.place]
        user.keys("Ctrl+Return")
        assert recap.result in words(card) and card.bar.figure[1] == recap.die
        assert [arrow.path for arrow in user.board.map.picture.arrows] == [
            (recap.place, recap.retreat)
        ]
        assert not card.geometry().intersects(
            user.board.mapFromScene(user.board.map.frame.rects[recap.place]).boundingRect()
        )
        user.press("Next")
    assert title(user) == "The results are in" and not card.isVisible() and user.view == saved
    assert user.board.map.picture == user.desk.session.picture
    assert " lost " in words(user.panel("battles"))


def test_left_alone_it_plays_to_the_end(user, monkeypatch):
    for name in ("_READING_MS", "_RESULT_MS"):
        monkeypatch.setattr(narrator, name, 1)
    user.desk.fittings.narrator.die.setDuration(30)
    user.press("Pause")
    assert not user.desk.fittings.narrator.timer.isActive()
    user.press("Play on")
    user.qtbot.waitUntil(lambda: title(user) == "The results are in", timeout=20_000)


@pytest.mark.parametrize("way", ["button", "Esc", "command bar", "map", "Ctrl+Z"])
def test_it_can_be_skipped(user, way):
    if way == "button":
        user.press("Skip all")
    elif way == "map":
        user.click(user.place("Tebessa"))
    elif way == "command bar":
        user.keys("Ctrl+L", "Esc")
    else:
        user.keys(way)
    assert title(user) == ("Fight the battles" if way == "Ctrl+Z" else "The results are in")
    assert not user.desk.fittings.narrator.card.isVisible()
    assert user.board.map.picture == user.desk.session.picture


def test_it_can_be_watched_again_or_switched_off(user):
    user.keys("Esc")
    user.menu("Solo", "Watch the battles again")
    user.keys(*["Ctrl+Return"] * 2)
    user.press("Back")
    assert title(user) == "Battle 1 of 2: Beja"
    user.menu("View", "Show each battle")
    user.keys("Ctrl+Z")
    user.press("Fight the battles")
    user.wait_for_the_computer()
    assert title(user) == "The results are in"


def next_morning(user):
    user.keys("Esc")
    while user.view.step != "orders":
        user.next_step()
        user.wait_for_the_computer()
    return user.named("The morning summary")


def test_the_morning_summary_mends_what_it_warns_of(user):
    card = next_morning(user)
    assert "The Allies took Kairouan, Beja and" in words(
        card
    ) and "Short of ammunition: A1" in words(card)
    user.press("Refill", card, then="A1")
    assert user.view.units["A1"].stores["tank-ammo"] == 20
    assert "ammunition" not in words(card)
    user.press("Close", card)
    assert "morning summary" not in words(user.window)
    user.keys("Ctrl+Shift+M")
    assert "Day 2: the morning summary" in words(user.window)


def test_advice_is_in_sentences_and_its_ticked_routes_are_drawn(user):
    next_morning(user)
    before = user.view
    user.keys("Ctrl+G")
    dialog = user.opened(AdviceDialog)
    user.qtbot.waitUntil(dialog.give.isEnabled)
    items = map(dialog.lines.item, range(dialog.lines.count()))
    item = next(item for item in items if item.text().startswith("Send A1 (A1) to "))

    def routes():
        return [arrow.path for arrow in user.board.map.picture.arrows if "A1" in arrow.counters]

    [route] = routes()
    assert route[0] == "Beja" and item.text().startswith(f"Send A1 (A1) to {route[-1]}")
    box = dialog.lines.visualItemRect(item)
    user.click(dialog.lines.viewport(), at=QPoint(box.left() + 9, box.center().y()))
    assert not routes()
    user.press("Close", dialog)
    assert not user.board.map.picture.arrows and user.view == before


def test_the_morning_summary_leaves_the_entries_free(user):
    card = next_morning(user)
    for entry in ("Bone", "Souk Ahras", "Tebessa"):
        assert not card.rect().contains(card.mapFrom(user.window, user.place(entry)))
