"""What a player is told of the stand-in's battles, of a head-on choice, and each morning."""

import pytest

from tests.helpers import journal_of, play, seat_of, tunis, unit
from tests.systems.tunis.test_stand_in import ATTACK, battle
from tunisgui import Campaign
from tunisgui.systems.tunis.rules import estimates


def recaps(game, who="staff"):
    return seat_of(game, who).snapshot().recaps


def morning(game, who="allies"):
    sections = seat_of(game, who).snapshot().morning
    return "\n".join(f"{row.text} {row.detail}" for part in sections for row in part.rows)


def test_a_recap_has_the_forces_the_odds_the_die_the_losses_and_the_retreat():
    game = battle(axis={"stands": {"rifle": 40}})
    game.do("settle Beja 50")
    [recap] = recaps(game)
    assert recap.units == (("A1 A1, 12 stands",), ("X1 X1, 40 stands",))
    assert recap.factors == (
        ("Strength", "12.0", "40.0"),
        ("Defence (valley)", "", "×1.2"),
        ("In all", "12.0", "48.0"),
    )
    assert [share.faces for share in recap.shares] == [3, 5, 92]
    assert (recap.die, recap.winner, recap.retreat) == (50, "axis", "Souk el Arba")
    assert recap.losses[0] == "Lost 9 rifle. 4 stands regroup."


def test_each_cause_of_the_odds_is_named():
    dry = {"stands": {"rifle": 10, "mortar": 2}, "stores": {"ammo": 0}, "mobility": "foot"}
    script = f"lay X1 10 mines | {ATTACK.replace('1', '6', 1)}"
    game = battle(dry, {"stores": {"mines": 10}}, script)
    game.do("settle all")
    factors = {name: figures for name, *figures in recaps(game)[0].factors}
    assert factors["Mines and wire"] == ["", "+3.0"]
    assert factors["Attackers in mud"] == ["", "×1.11"]
    assert factors["In all"][1] == f"{13 * 1.2 / 0.9:.1f}"
    steps = ("Strength", "No ammunition", "Arriving late")
    figures = [float(factors[name][0].replace("−", "-")) for name in steps]
    assert figures[1] < 0 and figures[2] < 0
    assert sum(figures) == pytest.approx(float(factors["In all"][0]), abs=0.15)


def test_in_a_real_campaign_the_odds_shown_before_are_those_that_the_die_is_read_against():
    game, checked = Campaign.new("race-for-tunis", 2, settings={"air": "on"}), 0
    system = journal_of(game).system
    while game.view().day < 4:
        beat = system.computer().beat(journal_of(game).state, None)
        for side in beat.sides * 2:  # the rolls for vehicles come before the plan
            for line in game.advise(side):
                game.do(line, side)
        before = game.view()
        if beat.command:
            game.do(system.grammar.spell(beat.command))
        for recap in recaps(game) if beat.button == "Fight the battles" else ():
            shown = estimates.as_seen(system.compiled, before, recap.place).percentages()
            assert tuple(share.faces for share in recap.shares) == shown
            checked += 1
    assert checked > 5


def test_a_side_that_is_wiped_out_does_not_retreat():
    game = battle({"stands": {"rifle": 2}}, {"stands": {"rifle": 40}})
    game.do("settle Beja 99")
    [recap] = recaps(game)
    assert (recap.result, recap.retreat) == ("Axis win; Allies are destroyed", None)


def test_only_an_umpire_has_recaps_and_a_typed_result_or_the_evening_ends_them():
    game = battle(script=f"{ATTACK} | settle Beja 50")
    for who in ("allies", "axis", "public"):
        assert not recaps(game, who) and game.view(who).battles["Beja"].settlement is None
    for line in ("result Beja continues", "end battles"):
        game.do(line)
        assert not recaps(game)
        game.undo()
        assert recaps(game)


@pytest.mark.parametrize("choice", ["attack", "receive"])
def test_the_odds_at_a_head_on_are_those_of_the_battle_that_follows(choice):
    units = unit("A1", "Souk el Arba", stands={"rifle": 12}), unit("X1", "Beja")
    orders = "weather 1 | order A1 to Beja | order X1 to Souk el Arba | move | rolloff A1 6 1"
    game = tunis(*units, script=orders)
    system = journal_of(game).system
    told = system.prompt(game.view("allies")).text
    assert "%" not in system.prompt(game.view("axis")).text
    play(game, f"{choice} A1 | move")
    [box] = game.view().battles
    win, _, lose = estimates.as_seen(system.compiled, game.view("allies"), box).percentages()
    assert f"{choice.title()}: win {win}%, lose {lose}%" in told


def test_the_morning_says_what_changed_and_what_needs_attention():
    game = battle({"stands": {"tank": 12}, "stores": {"tank-ammo": 8}})
    assert not morning(game)
    play(game, "settle Beja 1 | end day | weather 6")
    said = morning(game)
    assert "The Allies took Beja" in said and "Poor weather: 1 poor day" in said
    assert "The Allies won at Beja." in said
    assert "The Allies lost 1 stand in battle; 0 regrouped." in said
    assert "Out of ammunition: A1 A1. No supply column is on the map" in said
    assert "A1" not in morning(game, "axis") and "Allies lost" not in morning(game, "axis")
    play(game, "move | end day")
    assert not {"took", "lost", "won"} & set(morning(game).split())


def test_in_hidden_play_the_morning_tells_nothing_of_an_unseen_enemy():
    def after(box):
        units = unit("A1", "Souk el Arba"), unit("X1", "Tebourba")
        script = f"weather 1 | order X1 to {box} | move | end day"
        return morning(tunis(*units, script=script, visibility="hidden"))

    assert after("Beja") == after("Tunis") != ""


def test_a_card_gives_strength_as_far_as_it_is_known():
    game = battle({"stands": {"rifle": 12}}, {"stands": {"rifle": 20}})
    presenter = journal_of(game).system.presenter

    def strength(name):
        return dict(presenter.counter_card(game.view("allies"), name).rows)["Strength"]

    assert strength("A1").startswith("12.0")
    assert presenter.counter_card(game.view("allies"), "A1").subtitle.endswith("12 stands")
    assert "judging by its size" in strength("X1")
    play(game, "result Beja continues | end battles")
    assert strength("X1").startswith("20.0 in the stand-in, when last fought")
