"""T20 and T21, locked orders, order sheets and corrections."""

import pytest

from tests.helpers import everything, journal_of, play, tunis, unit
from tunisgui import Campaign, CommandError
from tunisgui.campaign import host_of
from tunisgui.hall.clocks import Clock, calls
from tunisgui.host import correction
from tunisgui.systems.tunis.presentation.table_sketch import ground
from tunisgui.systems.tunis.views.hall import mergers

PLAYERS = "".join(
    f"join {side} commander {side[:2]}{n} |" for side in ("allies", "axis") for n in "123"
)


def three_battles(script=""):
    boxes = ["Beja", "Mateur", "Tunis"]
    units = [unit(f"{side}{n}", box) for side in "AX" for n, box in enumerate(boxes, 1)]
    return tunis(*units, script=f"{script} tables 2 | weather 1 | move")


def test_t6_t20_free_players_cap_the_draw_and_the_longest_idle_draw_first():
    game = Campaign.new("race-for-tunis", 1)
    play(game, PLAYERS + "join axis commander ax4 | draw A1 A2 X1 | override place A1 A2 at Beja")
    assert game.view().hall.players == {"A1": "al1", "A2": "al2", "X1": "ax1"}
    play(game, "weather 1 | move | end day | merge A2 into A1 | draw A7")
    assert game.view().hall.players["A7"] == "al3"
    assert "No more players are free" in game.do("draw")
    assert [part.drawn_today for part in game.view().reinforcements.values()] == [2, 2]
    assert "unequal" in game.view().hall.warnings[0]


def test_t20_a_player_who_leaves_hands_over_and_may_return():
    game = tunis(unit("A1", "Beja"), script=PLAYERS)
    assert "al2 commands A1" in game.do("leave al1")
    with pytest.raises(CommandError, match="already here"):
        game.do("join allies commander AL2")
    play(game, "join allies commander al1 | assign A1 to al1")
    assert game.view("allies").hall.players == {"A1": "al1"}
    assert "Nobody" not in play(game, "leave al2 | leave al1")
    assert "Nobody is free to command A1" in game.do("leave al3")
    assert game.view("axis").hall.players == game.view("public").hall.players == {}


def test_t20_tables_go_by_points_at_stake_and_a_continuing_battle_keeps_its_own():
    game = three_battles()
    assert game.view().hall.table_of == {"Tunis": 1, "Mateur": 2, "Beja": None}
    play(game, "seat Beja at table 1 | result Beja continues | result Tunis continues")
    play(game, "result Mateur axis win surrender | end day | weather 1 | move")
    assert game.view().hall.table_of == {"Tunis": 2, "Beja": 1}


def test_t20_players_follow_their_units_and_the_rest_even_up_the_tables():
    game = three_battles(PLAYERS + "join referee ref |")
    seats = {seat.name: seat.battle for seat in game.view("public").hall.seats}
    assert seats == dict.fromkeys(["al1", "al3", "ax1", "ax3", "ref"], "Tunis") | dict.fromkeys(
        ["al2", "ax2"], "Mateur"
    )
    game.do("send al3 to Mateur")
    game.do("send al1 to Mateur")
    warnings = game.view().hall.warnings
    assert "Mateur has unequal sides: Allies 3, Axis 1." in warnings  # nobody else is moved
    assert "Mateur has no referee." in warnings


def test_t20_mergers_are_proposed_when_players_run_short():
    units = [unit(f"A{n}", "Beja", stands={"rifle": n}) for n in (3, 1, 2)]
    game = tunis(*units, unit("A4"), unit("X1"), script=PLAYERS)
    assert game.view().hall.free == {"allies": 0, "axis": 3}
    [merge] = mergers(journal_of(game).system.compiled, game.view())
    assert (merge.units, merge.into) == (("A1",), "A2")


def test_t21_terrain_is_rolled_once_for_a_box():
    game = three_battles()
    compiled, dice = journal_of(game).system.compiled, game.view().hall.terrain
    assert ground(compiled, "Tunis", dice["Tunis"]).words.startswith("Coastal city")
    plain = ground(compiled, "Sfax", dice["Beja"])
    assert (plain.town, plain.farms) == (dice["Beja"].town + 4, sum(dice["Beja"].farms))
    assert "reconstructed" in ground(compiled, "Beja", dice["Beja"]).words
    play(game, "".join(f"result {box} continues |" for box in dice) + "end day | weather 1 | move")
    assert game.view().hall.terrain == dice


def test_t18_a_cue_warns_stays_and_can_wait_to_deploy():
    game = tunis(
        unit("A17", "Bone"), unit("X1", "Mateur"), script="weather 1 | order A17 to Mateur | move"
    )
    sittings = journal_of(game).system.presenter.sittings(game.view())
    clock = Clock().toggled(1000)

    def heard(minute):
        return [str(call) for call in calls(sittings, {"1 Mateur": clock}, 1000 + minute * 60)]

    assert heard(12) == []
    assert heard(13) == ["Table 1: A17, west road, travel march (in 2 min)"]
    assert heard(25) == ["Table 1: A17, west road, travel march (missed, 10 min ago)"]
    clock = clock.answered(sittings[0].cues[0].key, "waiting")
    assert (heard(42), heard(45)) == ([], ["Table 1: A17, west road, deployed (now)"])
    clock = clock.toggled(1000 + 60)
    assert heard(500) == []


def test_a_locked_side_takes_no_orders_until_staff_unlock_it():
    game = tunis(unit("A1", "Bone"), unit("X1", "Tunis"), script="weather 1")
    game.do("lock allies", "allies")
    for line, by in (
        ("order A1 to Beja", "staff"),
        ("hold A1", "allies"),
        ("unlock allies", "allies"),
    ):
        with pytest.raises(CommandError):
            game.do(line, by)
    with pytest.raises(CommandError, match="nothing to undo"):
        game.undo("allies")
    play(
        game, "order X1 to Mateur | unlock allies | order A1 to Beja | lock allies | move | end day"
    )
    assert game.view().locked == ()


def test_a_correction_shows_its_effects_first_and_keeps_the_dice():
    script = "weather | order A1 to Tebourba | move | result Tebourba continues | note done"
    game = tunis(unit("A1", "Medjez el Bab"), unit("X1", "Tebourba"), script=script)
    before = everything(game)
    plan = correction.plan(host_of(game), 2, "order A1 to Beja")
    assert [(outcome.command, outcome.fits) for outcome in plan.outcomes] == [
        ("order A1 to Beja", True),
        ("move", True),
        ("result Tebourba continues", False),
    ]
    assert everything(game) == before
    weather = game.view().weather
    correction.apply(host_of(game), plan)
    view = game.view()
    assert (view.units["A1"].box, view.weather, view.notes) == ("Beja", weather, ("Day 1: done",))
    play(game, "end day | weather 1 | move | end day")
    with pytest.raises(CommandError, match="rewind"):
        correction.plan(host_of(game), 1, "weather 6")


def seats(game):
    return {seat.name: seat.battle for seat in game.view().hall.seats}


CROWD = "".join(f"join {s} commander {s[:2]}{n} |" for s in ("allies", "axis") for n in range(6))
CROWD += "".join(f"join referee ref{n} |" for n in range(3))


@pytest.mark.parametrize("leaver", [f"al{n}" for n in range(6)])
def test_t20_a_player_who_leaves_moves_nobody_but_whoever_takes_the_unit(leaver):
    game = three_battles(CROWD)
    before, units = seats(game), game.view().hall.players
    game.do(f"leave {leaver}")
    heirs = set(game.view().hall.players.values()) - set(units.values())
    assert {name for name, box in seats(game).items() if box != before[name]} <= heirs


def test_t20_a_continuing_battle_keeps_its_referee_and_a_spare_one_fills_a_gap():
    game = three_battles(CROWD)
    assert [seats(game)[f"ref{n}"] for n in range(3)] == ["Tunis", "Mateur", "Tunis"]
    play(game, "result Tunis axis win surrender | result Mateur continues | result Beja continues")
    play(game, "end day | weather 1 | move")
    assert [seats(game)[f"ref{n}"] for n in range(3)] == ["Beja", "Mateur", "Mateur"]
    game.do("leave ref0")
    assert [seats(game)[f"ref{n}"] for n in (1, 2)] == ["Mateur", "Beja"]
