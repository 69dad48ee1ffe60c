"""The Crete desk, by mouse and by keyboard."""

import math

import pytest
from PySide6.QtWidgets import QAbstractButton, QWidget

from tests.helpers import play
from tests.systems.crete.desk import GERMAN_ON_THE_EXIT, UNWARNED, WARNED_ONLY
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.ui.forms.dialog import FormDialog

LANDED = "next | next | land G1, G2, G3, G4 | land J1, J2, J3, J4"


def at(user, x, y):
    return user.on_map(user.board.map.frame.at((x, y)))


def state(user):
    return user.view.position


def card(user, panel, text):
    return next(w for w in user.panel(panel).findChildren(QWidget, "card") if text in words(w))


def finish_form(user, **fields):
    form = user.opened(FormDialog)
    for name, text in fields.items():
        user.fill(name, text, form)
    user.press("OK", form)
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)


def press_on_until(user, title):
    for _ in range(20):
        if title in user.desk.fittings.banner.title.text():
            return
        user.next_step()
    raise AssertionError(f"the banner never said {title!r}")


def test_a_day_and_a_night(seat):
    user = seat(Campaign.new("crete", 3, settings={"last_turn": 50}))

    user.drag(user.in_tray("H1", "partisans"), at(user, 130, 90))
    assert "only in a town or a monastery" in user.board.drag.callout.text()
    user.drag(user.in_tray("H1", "partisans"), at(user, 82, 39))
    user.drag(user.in_tray("+", "airborne"), at(user, 12, 95))
    finish_form(user, tons=2)
    user.press("Begin")

    user.drag(user.in_tray("T1", "airborne"), at(user, 44, 29))
    finish_form(user)
    assert [(s.plan.method, s.plan.turn) for s in state(user).flights()[-1][1]] == [
        ("transport", 49)
    ] * 4
    user.drag(user.in_tray("F1", "air"), at(user, 117, 57))
    assert "6 cm" in [label.text for label in user.board.map.labels()]
    user.drag(user.in_tray("F2", "air"), at(user, 160, 43))
    assert state(user).aircraft["F2"].road
    user.press("To the table")

    user.press("Real dice")
    finish_form(user, dice="1 9 2 6 1 10")
    assert [s.style for s in user.board.map.picture.shapes].count("arrow") == 1
    assert state(user).stands["G4"].eliminated
    assert "At 18 68, drifted 1 cm, P1" in words(user.panel("due"))
    assert "Lost" in words(user.panel("due"))
    user.drag(user.in_tray("J1", "due"), at(user, 2, 42))
    finish_form(user, turns=3)
    assert state(user).stands["J1"].pin == 2
    press_on_until(user, "Play the turn")
    user.drag(user.in_tray("*", "airborne"), at(user, 12, 100))
    assert "No German engineer" in user.board.drag.callout.text()
    user.hold(user.counter("C1"), at(user, 122, 62))
    assert "farther than its allowance" in user.board.drag.callout.text()
    user.let_go(at(user, 122, 62))
    assert state(user).stands["C1"].at == (122, 54)
    finish_form(user)
    assert math.dist(state(user).stands["C1"].at, (122, 62)) < 0.5
    user.press("Morale check", card(user, "rolls", "A7"))
    user.press("Attack", card(user, "partisans", "H1"))
    user.click(user.counter("CP1"))
    user.press("Hits", user.panel("selection"), then="2")
    assert (state(user).stands["CP1"].hits, state(user).tries["bofors A7"]) == (2, 1)

    press_on_until(user, "08:30 · Play the turn")
    user.press("Run on to", then="Dusk")
    press_on_until(user, "16:00 · Play the turn")
    user.press("Run on to", then="Dusk")
    user.press("Send them", user.panel("due"))
    user.press("Run on to", then="destroyer")
    press_on_until(user, "Play the turn")
    user.press("Bombard", user.panel("sea"), then="Tavronitis")
    user.press("By artillery", card(user, "damage", "Tavronitis"), then="3")
    user.press("Mark it cut", user.panel("supply"))
    while state(user).turn < 43:
        user.press("Run on to", then="Dawn")
    assert not state(user).supplied
    assert "Out of supply until dawn".upper() in words(user.panel("supply"))

    user.press("Run on to", then="Transports")
    press_on_until(user, "The game is over")
    user.press("Record it", user.panel("due"), then="German victory")
    assert user.desk.fittings.banner.title.text() == "German victory"
    assert (state(user).damage, state(user).stores) == ({"Tavronitis bridge": 3}, 2)
    assert state(user).stands["T4"].at


def test_a_company_is_a_stack_that_moves_in_formation_and_parts_when_zoomed(seat):
    game = Campaign.new("crete", 3)
    play(game, f"{LANDED} | override place A1 at 120 95 | override place A2 at 123 95")
    user = seat(game)
    assert user.pile("A2").ids == ("A1", "A2")
    user.drag(user.counter("A2"), at(user, 120, 100))
    first, second = (state(user).stands[name].at for name in ("A1", "A2"))
    assert first[1] > 99 and (round(second[0] - first[0], 1), second[1]) == (3, first[1])
    user.keys(*["+"] * 7)
    assert user.pile("A2").ids == ("A2",)


def test_no_counter_starts_on_a_name_and_a_company_lands_unstacked(seat):
    game = Campaign.new("crete", 3)
    user = seat(game)
    scene = user.board.map
    names = {shape.text for shape in scene.base_map.shapes} - {""}
    labels = [label for label in scene.labels() if label.text in names]
    assert {label.text for label in labels} == names
    covered = [n.text for n in labels for pile in scene.piles if pile.rect.intersects(n.rect)]
    assert covered == []
    for line in ("next", "next", "land G1, G2, G3, G4 rolling 1 1 1 1", "land J1, J2, J3, J4"):
        user.command(line)
    assert {len(set(pile.ids) - {"DG1"}) for pile in scene.piles} <= {0, 1}


def test_the_keyboard_moves_a_stand_and_unloads_a_convoy(seat):
    game = Campaign.new("crete", 3)
    play(game, f"{LANDED} | convoy First")
    user = seat(game)
    user.board.setFocus()
    user.keys("PgDown", "Return", "Down", "Return")
    user.opened(FormDialog)
    user.keys("6", "0", "Tab", "7", "5", "Return")
    assert state(user).stands["A1"].at == (60, 75)

    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    user.panel("sea").trays["axis", "convoy First flotilla"].setFocus()
    user.keys("Return", "Down", "Right", "Return")
    assert [bool(state(user).stands[name].at) for name in ("V1", "V2", "V3")] == [True, True, False]


def test_the_ruler_reads_centimetres_and_yards(launch):
    user = launch("crete")
    user.menu("View", "Ruler")
    user.hold(at(user, 100, 100), at(user, 140, 100))
    [text] = [label.text for label in user.board.map.labels() if " cm, " in label.text]
    cm, _, yards, _ = text.replace(",", "").split()
    assert abs(float(cm) - 40) < 0.5 and abs(int(yards) - 2000) < 25
    assert not [label for label in user.board.map.labels() if label.clipped]


def test_a_convoy_unloads_and_a_transport_crash_lands_by_dragging(seat):
    game = Campaign.new("crete", 3)
    play(game, "commit T1, T2, T3 by transport at 44 31 on day 1 08:00 |" + LANDED)
    user = seat(game)
    user.press("It arrives", user.panel("sea"))
    user.drag(user.in_tray("V1", "sea"), at(user, 110, 28))
    assert [bool(state(user).stands[name].at) for name in ("V1", "V2", "V3")] == [True, True, False]
    user.drag(user.in_tray("V3", "sea"), at(user, 90, 29))
    assert "V3 is a gun" in user.board.drag.callout.text()
    user.press("Now in German hands", user.panel("sea"))
    user.drag(user.in_tray("V3", "sea"), at(user, 210, 38))
    user.drag(user.in_tray("T1", "due"), at(user, 90, 29))
    finish_form(user, dice=10)
    stands = state(user).stands
    assert all(stands[name].at for name in ("V1", "V2", "V3"))
    assert [stands[f"T{n}"].hits for n in (1, 2, 3, 4)] == [1, 1, 1, 0]


def test_every_aircraft_shows_in_its_tray(launch):
    user = launch("crete")
    tray = user.panel("air").trays["axis", "air"]
    user.settle()
    assert len(tray.counters) == 7 and tray.rect_of(6).bottom() <= tray.height()


def test_guns_canisters_and_field_works_by_mouse(seat):
    game = Campaign.new("crete", 3)
    play(game, f"{LANDED} | override place DG1 at 120 100 | pin J4 0")
    user = seat(game)
    user.drag(user.counter("DG1"), at(user, 100, 112))
    assert math.dist(state(user).caches["DG1"].at, (100, 112)) < 1
    buttons = card(user, "rolls", "J4").findChildren(QAbstractButton)
    user.click(next(button for button in buttons if button.text() == "Retrieve weapon anyway"))
    assert "The nearest, DG1" in words(user.question)
    user.agree()
    assert "no-weapon" not in state(user).stands["J4"].marks and not state(user).lying()

    user.press("Lay one", user.panel("ground"))
    finish_form(user, x=225, y=54)
    user.press("Picked up by", user.panel("ground"), then="E2")
    assert state(user).stands["E2"].captured == ("small-arms",)
    user.click(user.counter("E2"))
    user.press("Dig", user.panel("selection"), then="An emplacement")
    assert "Dig 4" in [label.text for label in user.board.map.labels()]
    user.press("Override", user.panel("selection"), then="Capture a mortar")
    assert "mortar" in state(user).stands["E2"].captured


def test_crete_road_in_the_window(seat):
    game = Campaign.new("crete", 1)
    play(game, GERMAN_ON_THE_EXIT)
    user = seat(game)
    assert "Road cut" in [label.text for label in user.board.map.labels()]
    assert "within medium range of N1" in words(user.panel("supply"))
    while state(user).turn < 43:
        user.press("Run on to", then="Dawn")
    assert "OUT OF SUPPLY UNTIL DAWN" in words(user.panel("supply"))


def test_crete_hq_path_in_the_window(seat):
    game = Campaign.new("crete", 1)
    game.do("next")
    user = seat(game)
    user.command("path A1 cut")
    assert state(user).cut == ("A1",)
    assert "IN SUPPLY" in words(user.panel("supply"))
    assert "Out of supply" not in words(user.panel("supply"))


@pytest.mark.parametrize(
    ("script", "name", "to", "why"),
    [
        (WARNED_ONLY, "A7", (34, 36), "morale check"),
        (WARNED_ONLY, "A3", (62, 62), "breakdown roll"),
        (UNWARNED, "D5", (151, 115), "halved by F1"),
        (UNWARNED, "E3", (132, 52), "must keep to a road or track"),
        (UNWARNED, "N1", (166, 72), "clear, level ground"),
    ],
    ids=["bofors", "matilda", "interdiction", "lorries", "armour"],
)
def test_a_forbidden_drag_says_why_and_waits_for_the_referee(seat, script, name, to, why):
    game = Campaign.new("crete", 1)
    play(game, script)
    user = seat(game)
    before = state(user)
    user.hold(user.counter(name), at(user, *to))
    assert why in user.board.drag.callout.text()
    user.let_go(at(user, *to))
    assert why in words(user.opened(FormDialog)) and state(user) == before
    finish_form(user)
    assert math.dist(state(user).stands[name].at, to) < 0.5


def test_mines_and_rearming_wait_for_the_referee(seat):
    game = Campaign.new("crete", 1)
    play(game, UNWARNED)
    user = seat(game)
    user.drag(user.in_tray("*", "airborne"), at(user, 200, 100))
    assert "G4 cannot do that while it is pinned" in words(user.opened(FormDialog))
    assert not state(user).mines
    finish_form(user)
    assert len(state(user).mines) == 1
    user.click(user.button("Rearm anyway", card(user, "rolls", "A2")))
    assert "may rearm from Day 2 05:00" in words(user.question)
    user.agree()
    assert "no-ammunition" not in state(user).stands["A2"].marks


def test_an_empty_field_work_is_named_on_the_map(seat):
    game = Campaign.new("crete", 1)
    play(game, "next | override work weapon-pit at 100 110")
    names = [label.text for label in seat(game).board.map.labels()]
    assert "Weapon pit" in names and "Entrenchment" not in names
