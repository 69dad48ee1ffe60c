"""T20: battles without a table."""

from collections import Counter

import pytest

from tests.helpers import campaign_of, journal_of, play, scenario_text, table, tunis, unit
from tunisgui import CommandError
from tunisgui.systems.tunis.rules import estimates, odds

ATTACK = "weather 1 | order A1 to Beja | move"


def battle(allied=None, axis=None, script=ATTACK, **more):
    """A1 attacks X1 in the valley at Beja."""
    attacker = unit("A1", "Souk el Arba", **{"stands": {"rifle": 12}} | (allied or {}))
    defender = unit("X1", "Beja", **{"stands": {"rifle": 10}} | (axis or {}))
    return tunis(attacker, defender, script=script, **more)


def seen(game, who="staff", box="Beja"):
    return estimates.as_seen(journal_of(game).system.compiled, game.view(who), box)


def test_twelve_stands_against_ten_in_a_valley_are_even():
    assert seen(battle()).percentages() == (30, 40, 30)


@pytest.mark.parametrize(
    ("die", "words"),
    [
        (1, "Allies win at Beja; Axis retreat to "),
        (30, "Allies win"),
        (31, "continues"),
        (70, "continues"),
        (71, "Axis win at Beja; Allies retreat to Souk el Arba"),
    ],
)
def test_the_die_is_read_against_the_odds_shown(die, words):
    report = battle().do(f"settle Beja {die}")
    assert "Stand-in (not CD3) at Beja: Allies 30%, continues 40%, Axis 30%" in report
    assert words in report


def test_the_apps_own_dice_follow_the_odds():
    game, results = battle(), Counter()
    for _ in range(300):
        play(game, "override reroll | settle Beja")
        results[journal_of(game).state.battles["Beja"].result.winner] += 1
        game.undo()
    assert [results[w] for w in ("allies", None, "axis")] == pytest.approx([90, 120, 90], abs=25)


def test_each_factor_moves_the_odds_its_own_way():
    even = seen(battle()).allies
    tanks = {"stands": {"tank": 12}}
    assert seen(battle(tanks | {"stores": {"ammo": 5}})).allies > even
    assert seen(battle(tanks | {"stores": {"ammo": 0}})).allies < even
    assert seen(battle({"mobility": "foot"})).allies < even  # it arrives at minute 45
    assert seen(battle(script=ATTACK.replace("1", "6", 1))).allies < even
    mined = battle(axis={"stores": {"mines": 9}}, script=f"lay X1 9 mines | {ATTACK}")
    assert seen(mined).allies < even == pytest.approx(0.3, abs=0.001)


def test_air_support_and_the_scenarios_own_values_count():
    text = scenario_text(unit("A1", "Souk el Arba"), unit("X1", "Beja"))
    text += table("[[squadron]]", {"id": "S1", "name": "72", "side": "allies", "nation": "british"})

    def allied_chance(orders="", **values):
        game = campaign_of(text + table("[stand_in]", values), air="on")
        play(game, f"weather 1 | {orders} | order A1 to Beja | move")
        shown = seen(game)
        assert odds.in_words(journal_of(game).system.compiled, shown) in game.do("settle all")
        return shown.allies

    assert allied_chance("fly S1 to Beja") > allied_chance()
    assert allied_chance(defence=[1, 1, 1, 1, 1], continues=0) == pytest.approx(0.5)


def test_a_side_gets_odds_from_what_it_knows_and_only_its_own_losses():
    weak, strong = (battle(axis={"stands": {"rifle": n}}) for n in (2, 40))
    assert seen(weak, "allies") == seen(strong, "allies")
    assert seen(weak, "axis") != seen(strong, "axis")
    strong.do("settle Beja 50")
    for who in ("allies", "public"):
        heard = strong.log(who)[-1]
        assert "%" not in heard and "X1" not in heard and "Axis win" in heard
    # 40 strength x 0.16 x 1.4 is 8.96 stands, and one in two comes back.
    assert "A1, day 1: lost 9 rifle; regrouped 4 rifle" in strong.log("allies")[-1]


def test_it_spends_ammunition_and_a_typed_result_can_replace_it():
    game = battle({"stands": {"tank": 10}, "stores": {"tank-ammo": 4, "ammo": 5}})
    game.do("settle Beja 1")
    assert game.view().units["A1"].stores == {"ammo": 3, "tank-ammo": 0}
    with pytest.raises(CommandError, match="already has a result"):
        game.do("settle Beja")
    play(game, "result Beja continues | losses A1 none")
    assert game.view().units["A1"].stands == {"tank": 10}


def test_paratroops_with_no_way_out_surrender():
    game = tunis(unit("A1", mobility="airborne"), unit("X1", "Tebourba", stands={"rifle": 30}))
    play(game, "draw A1 | drop A1 on Tebourba | weather 1 | move")
    for box in ("Protville", "Tunis"):
        assert game.view().control[box] == "axis"
    assert "Allies surrender" in game.do("settle Tebourba 100")


def test_with_unit_cards_it_says_what_to_mark():
    game = battle(counting="off")
    assert "mark its card" in game.do("settle all")
    assert not journal_of(game).state.units["A1"].casualties


def test_a_head_count_caps_the_draw_until_a_merger_frees_a_player():
    units = [
        unit(f"{s}{n}", at if n < 3 else None)
        for s, at in (("A", "Bone"), ("X", "Tunis"))
        for n in range(1, 7)
    ]
    game = tunis(*units, script="players 3")
    assert game.view().reinforcements["allies"].due == 1
    play(game, "merge A1 into A2 | merge X1 into X2")
    assert game.view().reinforcements["allies"].due == 2
    game.do("players unlimited")
    assert game.view().reinforcements["allies"].due == 4
