"""T20 and T22: roles, the order of a draw, spare players, early tables and mended slips."""

import pytest

from tests.helpers import journal_of, play, tunis, unit
from tests.systems.tunis.worked import refused
from tunisgui import Campaign
from tunisgui.hall.roster import Person, seat_people
from tunisgui.systems.tunis.language.roster_sheet import Jottings
from tunisgui.systems.tunis.presentation.cards import slip_lines


def joined(allies, axis):
    names = [("allies", n) for n in range(allies)] + [("axis", n) for n in range(axis)]
    return "".join(f"join {side} commander {side[:2]}{n} |" for side, n in names)


def seats(game, who="staff"):
    return {seat.name: seat for seat in game.view(who).hall.seats}


def test_a_high_command_may_command_at_a_table_and_staff_take_no_seat():
    people = "join allies playing high command Ann | join axis high command Bo | join staff Cy |"
    game = tunis(unit("A1", "Beja"), unit("X1", "Beja"), script=people + "tables 1")
    assert game.view().hall.players == {"A1": "Ann"}
    play(game, "assign X1 to Bo | weather 1 | move")
    assert {n: (s.battle, s.units) for n, s in seats(game).items()} == {
        "Ann": ("Beja", ("A1",)),
        "Bo": ("Beja", ("X1",)),
    }
    refused(game, "assign A1 to Cy", "not a commander")
    refused(game, "send Cy to Beja", "on the staff")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Cy Young, staff", "join staff Cy Young"),
        ("Ann Lee, Allies, HC, commander", "join allies playing high command Ann Lee"),
        ("Ann Lee, Axis playing high command", "join axis playing high command Ann Lee"),
    ],
)
def test_a_jotted_roster_has_these_roles(line, command):
    compiled = journal_of(tunis(unit("A1"))).system.compiled
    assert Jottings(compiled, "commander", "allies").line(line)[1] == command


def test_a_typed_draw_gives_each_box_to_the_player_who_picked_it():
    game = Campaign.new("race-for-tunis", 1)
    play(game, joined(3, 2) + "tables 1")
    assert game.view("allies").hall.next_to_draw == {"allies": ("al0", "al1", "al2")}
    game.do("draw A9 X5 A2 X1 A4")
    players = {"A9": "al0", "A2": "al1", "A4": "al2", "X5": "ax0", "X1": "ax1"}
    assert game.view().hall.players == players


@pytest.mark.parametrize(
    ("allies", "axis", "tables"),
    [
        (2, 0, [(3, 2), (2, 2), (1, 1)]),
        (1, 0, [(2, 2), (2, 2), (1, 1)]),
        (2, 1, [(2, 2), (2, 2), (2, 2)]),
        (9, 0, [(3, 2), (3, 2), (2, 1)]),
    ],
)
def test_spare_players_even_up_the_tables(allies, axis, tables):
    start = {"a": (1, 2), "b": (2, 2), "c": (1, 1), None: (allies, axis)}
    people, placed = [], {}
    for battle, numbers in start.items():
        for side, number in zip("AX", numbers, strict=True):
            for n in range(number):
                people.append(Person(f"{battle}{side}{n}", "commander", side))
                placed[people[-1].name] = battle
    found = [(s.battle, s.side) for s in seat_people(people, list("abc"), placed, "AX")]
    assert [(found.count((b, "A")), found.count((b, "X"))) for b in "abc"] == tables


def test_a_spare_player_shares_a_unit_that_only_the_side_is_told():
    script = joined(3, 1) + "tables 1 | weather 1 | move"
    game = tunis(unit("A1", "Beja"), unit("X1", "Beja"), script=script)
    own = seats(game, "allies")
    assert [(own[n].units, own[n].sharing) for n in ("al0", "al1")] == [
        (("A1",), False),
        (("A1",), True),
    ]
    assert (own["al2"].battle, own["al2"].elsewhere) == (None, "Report to High Command")
    assert own["ax0"].units == ()
    assert not any(seat.units or seat.sharing for seat in seats(game, "public").values())


@pytest.mark.parametrize(
    ("tables", "in_the_end"), [(2, {"Tunis": 2, "Beja": 1}), (1, {"Tunis": 1, "Beja": None})]
)
def test_staff_see_a_table_on_contact_and_it_stays_unless_tables_run_out(tables, in_the_end):
    units = unit("A1", "Beja"), unit("X1", "Beja"), unit("A2", "Tebourba", "foot")
    script = f"tables {tables} | weather 1 | order A2 to Tunis | pulse"
    game = tunis(*units, unit("X2", "Tunis"), script=script)
    hall = game.view().hall
    assert (hall.early_tables, list(hall.terrain)) == ({"Beja": 1}, ["Beja"])
    assert game.view("allies").hall.early_tables == {}
    assert ("Beja gives up table 1" in game.do("move")) == (tables == 1)
    assert game.view().hall.table_of == in_the_end


def test_a_slip_counts_the_ammunition_in_vehicles_and_a_correction_puts_it_back():
    tanks = unit("A1", "Beja", stands={"tank": 3}, stores={"tank-ammo": 2}, supply_vehicles=4)
    game = tunis(tanks, unit("X1", "Beja"), script="weather 1 | move")
    view = game.view()
    assert slip_lines(view, view.units["A1"], view.fights[0])["tank-ammo"] == 6
    refused(game, "losses A1 7 tank ammo", "has 6")
    for spent, left in ((5, (0, 1)), (1, (1, 4))):
        game.do(f"losses A1 {spent} tank ammo")
        seen = game.view().units["A1"]
        assert (seen.stores["tank-ammo"], seen.load["tank-ammo"]) == left
        view = game.view()
        assert slip_lines(view, seen, view.fights[0])["tank-ammo"] == 6
    play(game, "result Beja continues | end day | refill A1 | losses A1 6 tank ammo on day 1")
    assert game.view().units["A1"].stores == {"tank-ammo": 0}


@pytest.mark.parametrize("mistake", ["losses X1 6 rifle", "destroyed X1"])
def test_yesterdays_slip_brings_back_a_unit_where_its_side_retreated(mistake):
    script = f"tables 1 | weather 1 | move | {mistake} | result Beja allies win retreat Testour"
    game = tunis(unit("A1", "Beja"), unit("X1", "Beja"), script=joined(1, 2) + script + "| end day")
    assert game.view().units["X1"].status == "destroyed"
    assert "back at Testour" in game.do("losses X1 2 rifle on day 1")
    seen = game.view().units["X1"]
    assert (seen.box, seen.stands, seen.regrouping) == ("Testour", {"rifle": 4}, {1: {"rifle": 1}})
    assert game.view().hall.players["X1"] == "ax0"
