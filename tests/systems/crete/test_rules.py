"""Worked cases for the map, the clock, commitments, landings and the end."""

import pytest

from tests.helpers import journal_of, play, seat_of
from tests.systems.crete.desk import desk, refused, stand, state
from tunisgui import Campaign

GLIDER = "commit G1 by glider at {} on day 1 08:00 | next | next"


def test_c1_stands_move_freely_and_in_formation():
    game = desk(stand("A1", at=(130, 90)), stand("A2", at=(133, 92)), script="next")
    assert "5 of 12 cm" in game.do("move A1, A2 to 133 94")
    assert [s.at for s in state(game).on_table()] == [(133, 94), (136, 96)]
    refused(game, "move A1 to 142.5 90", "farther than its allowance")
    refused(game, "move A1 to 100 5", "in the sea")
    refused(game, "move A1 to 241 50", "from 0 to 240")
    refused(game, "move A1 to nan 50", "from 0 to 240")
    refused(game, "move A2, A1 to 2 100", "off the table")
    refused(game, "move A1 to 130 90", "other side", "axis")


def test_c1_wheels_keep_to_roads_and_tracks():
    game = desk(stand("A1", "truck", (96, 38)), script="next")
    assert "must keep" not in game.do("move A1 to 110 38")
    refused(game, "move A1 to 110 45", "must keep to a road or track")


def test_c1_only_structures_are_damaged():
    game = desk(script="next")
    assert "5 of 8" in game.do("damage Tavronitis bridge 5 by air")
    assert "is destroyed" in game.do("damage Tavronitis bridge 5 by artillery")
    refused(game, "damage Tavronitis bridge 1 by air", "already destroyed")
    refused(game, "damage Pirgos 1 by air", r"cannot be damaged.*C1")
    play(game, "damage Maleme airfield 1 by air | damage West mon 1 by air")
    assert len(state(game).damage) == 3


def test_c2_dawn_and_dusk_are_two_half_hour_turns():
    game, lights = desk(script="next"), []
    for _ in range(48):
        lights.append(play(game, "next | next").split(", turn ")[1].split()[1].rstrip("."))
    assert lights == ["day"] * 21 + ["dusk"] * 2 + ["night"] * 18 + ["dawn"] * 2 + ["day"] * 5
    assert "Day 2 08:00, turn 49" in game.log()[-1]


def test_c2_every_dawn_is_listed_up_to_the_last_turn():
    journal = journal_of(desk())
    lines = journal.system.presenter.situation(journal.view("staff"))
    assert [line[:11] for line in lines if "Dawn" in line] == ["Day 2 05:00", "Day 3 05:00"]


def test_c2_the_banner_names_only_what_is_left_to_do():
    def banner():
        return seat_of(game).snapshot().prompt.text

    game = desk(start="19:30", script="hide H1 at 67 42 | next")
    assert "their missions, hide 3 partisan stands and decide on destroyers." in banner()
    play(game, "destroyers rolling 9 1 | wait until day 1 21:00")
    assert banner().startswith("Hide 3 partisan stands and check the supply paths.")
    assert "Air missions" not in game.do("next")
    assert "2 missions to fire" in banner()


def test_c2_only_new_zealanders_are_themselves_at_night():
    guns = (
        stand("A1", "bofors", (130, 90), new_zealand=True),
        stand("A2", "bofors", (130, 95)),
    )
    game = desk(*guns, start="22:00", script="next | pin A1 1 | pin A2 1")
    assert "acts normally" in game.do("bofors A1 rolling 8")
    assert "morale 7 by night: it fires only" in game.do("bofors A2 rolling 8")
    play(game, "next | next")
    assert [s.pin for s in state(game).on_table()] == [0, 1]


def test_c2_running_the_clock_stops_for_a_landing():
    game = desk(stand("G1"), script="commit G1 by glider at 130 90 on day 1 11:00 | next")
    assert "The clock stops here" in game.do("wait until day 1 15:00")
    assert (state(game).turn, state(game).step) == (7, "command")
    refused(game, "wait until day 1 15:00", "G1 must come in")
    refused(game, "wait until day 1 09:00", "already")


def test_c3_commitments_are_fixed_a_day_ahead():
    game = desk(stand("G1"), stand("G2"), script="next")
    refused(game, "commit G1 by parachute at 130 90 on day 2 07:30", "earliest is Day 2 08:00")
    refused(game, "commit G1 by parachute at 130 90 on day 2 23:00", "at night")
    refused(game, "commit G1 by transport at 130 90 on day 2 08:00", "need an airfield")
    refused(game, "commit G1 by glider at 130 90 on day 4 08:00", "last turn")
    game.do("commit G1, G2 by parachute at 130 90 on day 2 08:00 heading south", "axis")
    assert [s.plan.at for s in state(game).stands.values()] == [(130, 87), (130, 93)]
    play(game, "cancel G2 | next")
    refused(game, "land G1", "not due until Day 2 08:00")
    game.do("next")
    refused(game, "cancel G1", "it is fixed", "axis")
    refused(game, "commit G1 by glider at 130 90 on day 2 12:00", "it is fixed", "axis")


def test_c3_a_stand_that_is_committed_again_has_a_zone_of_its_own():
    game = desk(stand("G1"), stand("G2"), stand("G3"), stand("G4"))
    game.do("commit G1, G2, G3, G4 by glider at 130 90 on day 1 08:00")
    game.do("commit G1 by glider at 60 110 on day 1 08:00")
    flights = [(plan.zone, [s.id for s in stands]) for plan, stands in state(game).flights()]
    assert flights == [((60, 110), ["G1"]), ((130, 90), ["G2", "G3", "G4"])]
    assert "Landing by glider at 130 90" in play(game, "next | next | land G2, G3")


def test_c3_general_support_comes_an_hour_after_notice():
    game = desk(script="next")
    assert "none comes" in game.do("chance air rolling 3")
    game.undo()
    assert "arrives at 09:00" in game.do("chance air rolling 2")
    play(game, "next | next")
    refused(game, "fly Z1 general at 50 50", "has not arrived")
    play(game, "next | next | fly Z1 general at 50 50 | next | next")
    assert state(game).aircraft["Z1"].mission is None


def test_c3_a_convoy_lands_infantry_on_the_beach_and_guns_at_a_held_port():
    aboard = stand("G1", convoy="Caiques"), stand("G2", "gun", convoy="Caiques")
    game = desk(*aboard, script="next | next")
    refused(game, "unload G1 at 90 28", "not in a convoy that has arrived")
    assert "not yet" in game.do("chance convoy rolling 2")
    game.do("convoy Caiques")
    refused(game, "unload G1 at 150 33", "lands only at The beach or Canea")
    refused(game, "unload G2 at 210 40", "port in German hands")
    game.do("hold Canea Germans")
    refused(game, "unload G2 at 90 28", "port in German hands")
    play(game, "unload G1 at 90 28 | unload G2 at 210 40")
    assert len(state(game).on_table()) == 2


def test_c3_a_ton_of_stores_makes_eight_minefields():
    game = desk(
        stand("G1", "engineer", (123, 90)),
        stand("G2", at=(130, 95)),
        script="resupply 1 tons by parachute at 130 90 on day 1 08:00 | next | next",
    )
    refused(game, "mine 120 90 with G1", "no stores")
    refused(game, "next", "R1 must come in")
    game.do("deliver R1")
    refused(game, "mine 120 90 with G2", "Only German engineers")
    for n in range(8):
        game.do(f"mine {121 + n // 2} {90 + n % 2} with G1", "axis")
    refused(game, "mine 125 90 with G1", "no stores")
    assert len(state(game).mines) == 8


@pytest.mark.parametrize(
    ("aim", "dice", "at", "hits", "trapped"),
    [
        ("120 95", "6", (120, 95), 0, False),
        ("120 95", "7 5 3", (122.5, 95), 0, False),
        ("120 95", "10", None, 0, False),
        ("138 98", "1", (138, 98), 0, False),  # aimed at a grove, it did not drift on to it
        ("138 98", "9 2 12 5", (138, 97), 1, False),
        ("138 98", "9 2 6 6", (138, 99), 2, True),
        ("23 48", "9 8 12 9", (23, 44), 2, True),  # the bridge
        ("40 22", "9 10 12", None, 0, False),  # the sea
    ],
)
def test_c4_a_glider_lands_drifts_or_is_lost(aim, dice, at, hits, trapped):
    game = desk(stand("G1"), script=f"{GLIDER.format(aim)} | land G1 rolling {dice}")
    landed = state(game).stands["G1"]
    assert (landed.at, landed.hits, landed.pin) == (at, hits, int(bool(at)))
    assert (landed.eliminated, "trapped" in landed.marks) == (at is None, trapped)
    game.do("next")
    assert state(game).stands["G1"].pin == trapped


def test_c4_real_dice_must_fit_the_roll():
    game = desk(stand("G1"), script=GLIDER.format("120 95"))
    refused(game, "land G1 rolling 11", "is a D10")
    refused(game, "land G1 rolling 1 2", "needs 1 die, not 2")


def test_c4_paratroops_are_pinned_and_then_find_their_weapons():
    game = desk(
        *(stand("A1", at=(120, 90)), stand("G1"), stand("G2", "mortar"), stand("G3")),
        script="commit G1, G2, G3 by parachute at 130 90 on day 1 08:00 | next | next",
    )
    assert "pinned for 2 turns" in game.do("drop G1 pinned 2 at 132 90")
    assert "less 1 beyond all enemy range" in game.do("drop G2 pinned 2 at 132.1 90")
    game.do("drop G3 pinned 1 at 122 90")
    refused(game, "retrieve G2", "while it is pinned")
    assert "G1 takes 4 hits" in game.do("opportunity 2 on G1")
    assert "loses its ammunition" in game.do("force G1 back")
    assert "recovered: G2." in game.do("next")  # G3 is unpinned too, but in contact
    refused(game, "fire G2", "not retrieved its heavy weapon")
    play(game, "retrieve G2 | fire G2 | next")
    refused(game, "opportunity 1 on G1", "did not come down")
    assert "recovered: G3" in game.do("move G3 to 126 90")
    assert state(game).stands["G1"].marks == ("no-ammunition",)


@pytest.mark.parametrize(("die", "hurt"), [(6, 0), (7, 1)])
def test_c4_a_crash_landing_tests_the_aircrew(die, hurt):
    script = "commit G1, G2 by transport at 44 31 on day 1 08:00 | next | next"
    game = desk(stand("G1"), stand("G2"), script=f"{script} | damage Maleme airfield 12 by air")
    refused(game, "land G1", "is destroyed")
    refused(game, "crash G1 at 130 90", "not on the beach")
    assert "aircraft is lost" in game.do(f"crash G1, G2 at 90 28 rolling {die}")
    assert [(s.hits, s.pin) for s in state(game).on_table()] == [(hurt, hurt)] * 2


def test_c10_the_game_ends_and_the_referee_records_the_outcome():
    game = desk(last_turn=1, script="next | next")
    refused(game, "outcome draw", "end of the game")
    assert "The game is over" in game.do("next")
    assert "German victory. Maleme fell" in game.do("outcome Germans Maleme fell")
    refused(game, "next", "Now it is the end")
    play(game, "override last day 1 12:00 | next")
    assert (state(game).turn, state(game).winner) == (2, None)
    assert "The game is over" in game.do("end game")


def test_c10_playing_on_ends_the_last_turn_only_once():
    game = desk(stand("A1", at=(130, 90), new_zealand=True), start="22:00", last_turn=1)
    play(game, "next | next | pin A1 3 | next | override last day 1 23:00 | next")
    assert (state(game).stands["A1"].pin, state(game).road_turns) == (2, 5)


def test_overrides_place_alter_and_remove():
    game = desk(stand("A1", at=(130, 90)), stand("G1"), script=GLIDER.format("120 95"))
    play(
        game,
        "override schedule G1 on day 1 09:00 | next | override place G1 at 100 100"
        "| override remove A1 | override place A1 at 5 50 | override add axis engineer at 9 99"
        "| override stand N1 elite 11 | override mark N1 no-ammunition | override hits N1 2"
        "| override stores 2 | rearm N1 | mine 9 98 with N1 | override sweep 9 98"
        "| override damage Canea battery 3 | override aircraft Z1 ready | override place Z1 at 9 9"
        "| override partisan | override remove H1 | override supply off",
    )
    now = state(game)
    assert [s.at for s in now.stands.values()] == [(5, 50), (100, 100), (9, 99)]
    added = now.stands["N1"]
    assert (added.quality, added.morale, added.hits, added.marks) == ("elite", 11, 2, ())
    assert (now.stores, now.mines, now.damage, now.supplied) == (0, (), {"Canea battery": 3}, False)
    assert (now.aircraft["Z1"].at, list(now.hidden)) == ((9, 9), ["H2", "H3", "H4", "H5"])
    refused(game, "override stores 9", "Only staff", "axis")


def bundled(script):
    game = Campaign.new("crete", 1)
    play(game, script)
    return game


def test_c5_open_ground_between_two_shelters_is_interdicted():
    game = bundled("move B4 to 67 43 | next | fly F1 interdiction at 67 47 | next")
    refused(game, "move B4 to 67 52", "halved by F1")


def test_c4_only_staff_settle_a_landing_and_they_hear_when_its_pin_should_change():
    game = bundled("commit T2 by parachute at 10 135 on Day 1 08:00 | next | next | land T2")
    refused(game, "move T2 to 200 100", "pinned|farther than its allowance", "axis")
    assert "now within enemy range" in game.do("move T2 to 37 44")


def test_c3_a_landed_stand_does_not_name_an_hq_that_is_still_secret():
    game = bundled("commit T2 by parachute at 20 100 on Day 1 08:00 | next | next | land T2")
    assert [game.view(who).position.stands["T2"].hq for who in ("axis", "allies", "public")] == [
        "T1",
        "",
        "",
    ]


def test_c9_an_added_bofors_needs_its_morale_check_too():
    game = bundled("next | next | override add allies bofors at 50 60")
    assert "unsteady" in state(game).stands["N1"].marks
