"""T14 to T30, and overrides: worked cases for what tests/data/tunis-cases.toml leaves out."""

import pytest

from tests.helpers import play, tunis, unit
from tests.systems.tunis.worked import TWO_POOR_DAYS, battle, boxes, having, refused
from tunisgui import Campaign
from tunisgui.campaign import load_scenario
from tunisgui.systems.tunis.rules.victory import verdict


def test_t14_pulse_runs_one_phase():
    game = tunis(unit("A1", "Bone"), script="weather 1 | order A1 to Djefna via Tabarka")
    seen = []
    for _ in range(11):
        game.do("pulse")
        seen.append(boxes(game)["A1"])
    assert seen[:5] == ["La Calle", "Tabarka", "Tabarka", "Djebel Abiod", "Djefna"]
    assert game.view().step == "battles"


def test_t15_an_unfinished_route_is_offered_for_one_day():
    game = tunis(unit("A1", "Bone", "foot"), script="weather 1")
    assert "Warning" in game.do("order A1 to Djebel Abiod")
    assert "short of Djebel Abiod" in game.do("move")
    play(game, "end day | weather 1 | resume | move")
    assert boxes(game) == {"A1": "Tabarka"}
    play(game, "end day | weather 1 | move | end day | weather 1")
    refused(game, "resume A1", "no unfinished route")


def test_t16_a_halt_explains_itself():
    game = tunis(
        unit("A1", "Bone"), unit("X1", "La Calle"), script="weather 1 | order A1 to Tabarka"
    )
    assert "A1 halts at La Calle, short of Tabarka: the box is contested. (T16)" in game.do("move")


def two_contests(seed=1):
    units = unit("A1", "Beja"), unit("X1", "Testour"), unit("A2", "Faid"), unit("X2", "Sfax")
    orders = "order A1 to Testour | order X1 to Beja | order A2 to Sfax | order X2 to Faid"
    return tunis(*units, script=f"weather 1 | {orders} | move", seed=seed)


def test_t17_a_choice_can_change_until_the_last_one():
    game = two_contests()
    refused(game, "move", "head-on")
    refused(game, "attack A1", "Nobody has won")
    play(game, "rolloff A1 6 1 | rolloff X2 1 6 | attack A1")
    refused(game, "rolloff A1", "won this roll-off")
    refused(game, "attack X2", "belongs to the Axis", by="allies")
    assert boxes(game)["A1"] == "Beja"
    play(game, "receive A1 | attack X2")
    assert boxes(game) == {"A1": "Beja", "X1": "Beja", "A2": "Faid", "X2": "Faid"}
    assert (game.view().step, game.view().phase) == ("movement", "A")


def test_t17_the_app_rolls_ties_again():
    contests = []
    for seed in range(20):
        game = two_contests(seed)
        game.do("rolloff A1")
        contests.append(game.view().contests[0])
    assert {contest.winner for contest in contests} == {"allies", "axis"}
    assert any(len(contest.rolls) > 1 for contest in contests)


def test_t17_only_crossing_units_bring_their_recon():
    scouts = unit("A2", "Beja", stands={"recon": 9})
    units = unit("A1", "Beja"), scouts, unit("X1", "Testour", stands={"recon": 1})
    game = tunis(*units, script="weather 1 | order A1 to Testour | order X1 to Beja | move")
    assert game.view().contests[0].bonus == "axis"


def test_t17_a_unit_paying_for_mud_is_not_crossing():
    units = unit("A1", "Beja"), unit("X1", "Medjez el Bab")
    game = tunis(
        *units, script=TWO_POOR_DAYS + "| order A1 to Testour | order X1 to Beja via Testour"
    )
    game.do("move")
    assert boxes(game) == {"A1": "Testour", "X1": "Testour"}


@pytest.mark.parametrize(
    ("switch", "minutes"), [("printed", [15, 45, 0]), ("from-contact", [0, 30, 0])]
)
def test_t18_switch_minutes(switch, minutes):
    units = unit("A1", "Bone"), unit("X1", "Bizerte", "foot"), unit("X2", "Mateur")
    script = "weather 1 | order A1 to Mateur via Tabarka, Djefna | order X1 to Mateur | move"
    fight = tunis(*units, script=script, arrival_minutes=switch).view().battles["Mateur"]
    assert [arrival.minute for arrival in fight.arrivals.values()] == minutes
    assert fight.defender == "axis"


def test_t18_arriving_together_is_a_meeting_engagement():
    units = unit("A1", "Beja"), unit("X1", "Tebourba")
    game = tunis(*units, script="weather 1 | order A1, X1 to Medjez | move")
    assert game.view().battles["Medjez el Bab"].defender is None


def test_t19_proposed_exits_are_remembered_next_day():
    game = battle(unit("A2", "Mateur"))
    for _ in range(2):
        exits = game.view().battles["Tebourba"].exits
        assert [e.box for e in exits["allies"] if e.proposed] == ["Medjez el Bab"]
        free = [e.box for e in exits["axis"] if e.proposed and not e.blocked]
        assert free == ["Protville", "Sidi Nsir", "Tunis"]
        play(game, "result Tebourba continues | end day | weather 1 | move")


def test_t19_the_report_spells_out_the_result():
    assert "Allies win at Tebourba; Axis retreat to Sidi Nsir" in battle().do(
        "result tebourb allies win retreat sidi n"
    )


def test_t19_a_new_result_cancels_withdrawals():
    game = battle()
    refused(game, "withdraw axis from Tebourba to Tunis", "no result yet")
    play(game, "result Tebourba continues | withdraw axis from Tebourba to Tunis")
    play(game, "result Tebourba continues | end battles")
    assert boxes(game) == {"A1": "Tebourba", "X1": "Tebourba"}
    refused(game, "result Tebourba axis win surrender", "T19")


def test_t19_enemies_that_retreat_into_one_box_fight_there_next_day():
    game = battle(unit("A2", "Beja"), unit("X2", "Beja"))
    play(
        game,
        "result Tebourba allies win retreat Sidi Nsir | result Beja axis win retreat Sidi Nsir",
    )
    play(game, "end day | weather 1 | move")
    view = game.view()
    assert list(view.battles) == ["Sidi Nsir"]
    assert view.battles["Sidi Nsir"].defender is None
    assert view.battles["Sidi Nsir"].arrivals["X1"].phase is None
    assert (view.control["Tebourba"], view.control["Beja"]) == ("allies", "axis")


def test_t19_surrender_takes_units_off_the_map_when_the_battles_end():
    game = battle()
    game.do("result Tebourba allies win surrender")
    assert boxes(game)["X1"] == "Tebourba"
    game.do("end battles")
    assert (boxes(game)["X1"], having(game, "surrendered")) == (None, ["X1"])


@pytest.mark.parametrize(("switch", "points"), [("all", 17), ("supplied", 9)])
def test_t28_switch_scoring(switch, points):
    ring = [unit(f"X{n}", box) for n, box in enumerate(["Tabarka", "Djefna", "Beja"])]
    game = tunis(unit("A1", "Djebel Abiod"), *ring, script="weather 1 | move", scoring=switch)
    assert game.view().score.allies == points


@pytest.mark.parametrize(
    ("allies", "axis", "expected"),
    [
        (200, 100, "major-allied"),
        (199, 100, "minor-allied"),
        (150, 100, "minor-allied"),
        (149, 100, "draw"),
        (126, 100, "draw"),
        (125, 100, "minor-axis"),
        (100, 100, "minor-axis"),
        (99, 100, "major-axis"),
        (1, 0, "major-allied"),
        (0, 0, "draw"),
    ],
)
def test_t30_each_edge_of_the_table(allies, axis, expected):
    assert verdict(load_scenario("club-evening").compiled, allies, axis) == expected


def test_overrides_alter_anything_and_say_so():
    game = battle(unit("A2", None, "airborne"))
    lines = [
        "override place X1 at Sfax",
        "override place A2 at Tunis",
        "override mobility X1 motorised",
        "override stands X1 tank 2",
        "override control Bone axis",
        "override poor days 2",
        "override remove A1",
    ]
    assert all(game.do(line).startswith("Staff override: ") for line in lines)
    view = game.view()
    assert boxes(game) == {"A1": None, "X1": "Sfax", "A2": "Tunis"}
    assert (view.battles, view.poor_days, view.control["Bone"]) == ({}, 2, "axis")
    assert (view.units["X1"].mobility, view.units["X1"].stands) == (
        "motorised",
        {"rifle": 6, "tank": 2},
    )
    assert view.units["A2"].mobility == "foot"


def test_an_override_inside_a_roll_off_reruns_the_phase():
    game = two_contests()
    play(game, "override remove X1 | move")
    assert [contest.boxes for contest in game.view().contests] == [("Faid", "Sfax")]


def test_a_deliberate_reroll_is_logged_and_changes_the_dice():
    game = Campaign.new("race-for-tunis", 1)
    first = game.do("draw")
    game.undo()
    game.do("override reroll")
    assert game.do("draw") != first
    assert "dice are shaken" in game.log("public")[0]


def test_t17_the_bonus_follows_a_change_of_stands():
    game = two_contests()
    game.do("override stands X1 recon 1")
    assert game.view().contests[0].bonus == "axis"


def test_settings_may_be_spelt_as_in_a_file():
    game = Campaign.new("race-for-tunis", settings={"Visibility": "Hidden", "mud-roads": "closed"})
    assert game.view("public").score.published_on == 1
