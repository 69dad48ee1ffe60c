"""The referee's desk, by mouse and by keyboard."""

from tests.systems.kasserine.cases import on_map, on_plain, unit
from tests.ui.user import words
from tunisgui.ui.forms.dialog import FormDialog


def drag(user, name, cell):
    user.drag(user.counter(name), user.place(cell))


def at(user, name):
    return user.view.position.units[name].hex


def test_a_kasserine_turn_by_mouse(launch):
    user = launch("kasserine-practice")
    assert "not the published ones" in words(user.panel("table"))
    user.press("Real die", then="1")
    user.hold(user.counter("G1"), user.place("1209"))
    assert "½ + 2 + ½ + ½ = 3½" in user.board.drag.callout.text()
    user.let_go(user.place("1209"))
    assert user.view.position.control["1209"] == "axis"
    user.drag(user.in_tray("I3", "forces"), user.place("1712"))
    drag(user, "G2", "1608")
    drag(user, "G3", "1710")
    user.press("End movement")

    drag(user, "I3", "1612")
    assert "G2 and G4 must attack" in words(user.panel("combat"))
    user.press("Declare the attacks owed")
    drag(user, "G3", "1612")
    user.press("Add support", user.panel("combat"), then="L1")
    attack = user.view.position.attacks[0]
    assert (attack.attackers, attack.air) == (("I3", "G3"), ("L1",))
    user.press("Fight")
    user.press("Intercept", then="U1 against L1")
    user.press("Your table's result", then="DR2")
    drag(user, "A2", "1412")
    drag(user, "I3", "1612")
    assert (at(user, "A2"), at(user, "I3")) == ("1412", "1612")
    user.press("Your table's result", then="NE")
    user.press("End the Axis turn")

    drag(user, "A4", "1105")
    user.press("Interdict", user.panel("air"))
    form = user.opened(FormDialog)
    user.fill("hex", "1710", form)
    user.press("OK", form)
    assert user.view.position.air["U1"].over == "1710"
    user.press("End movement")
    user.press("Declare the attacks owed")
    user.press("Fight")
    user.press("Real die", then="6")
    assert user.view.position.attacks[0].result == "ENG"
    user.press("End the Allied turn")
    assert "Turn 2: weather" in words(user.desk.fittings.banner)


def test_a_refused_drag_cites_its_house_rule(seat):
    user = seat(on_map(unit("G1", formation="10 PZ"), unit("G2", formation="10 PZ")))
    user.drag(user.in_tray("G1", "forces"), user.place("2002"))
    user.drag(user.in_tray("G2", "forces"), user.place("2012"))
    assert "(HR14)" in user.board.drag.callout.text()
    assert (at(user, "G1"), at(user, "G2")) == ("2002", None)


def test_bridge_work_replacements_and_companies_have_buttons(seat):
    units = (
        unit("I1", "1604", "engineer", movement=3),
        unit("G1", "1410", "engineer"),
        unit("G2", "1610", "armour", mobility="mechanised"),
    )
    user = seat(on_map(*units, script="override turn 2|override reduce G2|weather 1"))
    forces = user.panel("forces")
    user.press("I1: blow", forces)
    user.press("G1: rebuild", forces)
    user.press("Restore a unit", forces, then="G2")
    user.click(user.counter("G2"))
    user.press("Split into companies", user.panel("selection"))
    assert (user.view.position.blown, at(user, "G2c")) == ((), "1610")
    while not user.view.position.blown:
        user.click(user.desk.fittings.banner.buttons[0])
    assert (user.view.position.turn, user.view.position.blown) == (3, ("1604",))


def test_singling_out_and_a_typed_result(seat):
    units = unit("G1", "0605"), unit("A1", "0606"), unit("A2", "0606")
    user = seat(on_plain(*units, column=[], script="weather 1|next|attack owed"))
    user.press("Single out", user.panel("combat"), then="A2")
    user.press("Fight")
    user.press("Type the result")
    form = user.opened(FormDialog)
    user.fill("result", "dl2", form)
    user.press("OK", form)
    assert (at(user, "A1"), at(user, "A2")) == ("0606", None)
    assert user.view.position.aftermath is None  # A1 still holds the hex


def test_the_keyboard_moves_a_counter_and_a_button_brings_one_on(seat):
    user = seat(on_plain(unit("G1", "0905"), unit("G2"), unit("A1", "0205")))
    user.board.setFocus()
    user.keys("PgDown", "Return", "Down", "Return")
    user.opened(FormDialog)
    user.keys("Ctrl+A")
    user.type("0704")
    user.keys("Return")
    user.press("Bring on", user.panel("forces"), then="G2 enters at 1205")
    assert (at(user, "G1"), at(user, "G2")) == ("0704", "1205")


def test_columns_are_shifted_by_mouse(seat):
    script = "weather 1 | next | attack 0605 with G1 | next"
    user = seat(on_plain(unit("G1", "0705", attack=8), unit("A1", "0605"), script=script))
    user.press("Shift columns", user.panel("combat"), then="1 column right, to 3:1")
    assert "Shifted from 2:1" in words(user.panel("combat"))
    user.press("Real die", then="1")
    assert user.view.position.fought[0].odds == "3:1"


def test_kasserine_north_hex_in_the_window(launch):
    user = launch("kasserine-practice")
    user.command("weather 1")
    user.command("move G1 to N3209")
    assert at(user, "G1") == "1209"
