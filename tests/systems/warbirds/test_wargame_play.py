"""Secrets, overrides, bad scenarios, and what holds through whole games."""

from itertools import pairwise

import pytest

from tests.helpers import campaign_of, everything, journal_of, play, random_game
from tests.systems.warbirds.corridor import QUIET_FRAME, corridor, division, squad, state, text
from tunisgui import Campaign, CommandError
from tunisgui.campaign import bundled_scenarios
from tunisgui.engine.errors import FileError
from tunisgui.systems.base.computer import Autoplay, Hall
from tunisgui.systems.warbirds.rules import squads

FACING = division("A1", "0402"), division("X1", "0502")
ROLLING = "next|commit A1, X1|ready allies|ready axis|next|attack X1 with A1|next"


def test_squads_declarations_and_rommel_are_secret():
    ours = [squad("JG1", "F7", side="axis", fighters=["Bf 109", "Fw 190"])]
    plain = corridor(*FACING, squads=ours, script="next")
    script = "base JG1 at F8|fly JG1 in Fw 190|next|commit X1|rommel"
    cunning = corridor(*FACING, squads=ours, script=script)
    for who in ("allies", "public"):
        assert plain.view(who) == cunning.view(who)
        assert "JG1" not in str(cunning.log(who)) and "Rommel" not in str(cunning.log(who))
    with pytest.raises(CommandError, match="No squad is known"):
        cunning.do("base JG1 at F7", "allies")
    with pytest.raises(CommandError, match="other side"):
        cunning.do("rommel", "allies")
    assert "Rommel!" in cunning.do("ready axis", "axis")
    assert state(cunning, "public").rommel == 1


def test_only_staff_end_the_air_results_and_the_stand_in_never_adds_to_real_ones():
    game = corridor(script="close F7")
    with pytest.raises(CommandError, match="Staff say"):
        game.do("next", "allies")
    with pytest.raises(CommandError, match="in already"):
        game.do("settle")


def test_overrides_reach_a_combat_under_way():
    game = corridor(*FACING, script=f"{ROLLING}|override cp A1 18|override slowed X1 1")
    assert "18 CP to 6 is 3:1; defender slowed +1" in game.do("roll X1 4 4")
    game.do("override remove X1")
    assert state(game).aftermath is None
    game = corridor(*FACING, script=ROLLING)
    assert "void" in game.do("override hold A1")
    assert "Allies 40, Axis 0" in play(game, "override points allies 40|next|next|next")


def test_a_division_in_a_fight_has_one_marker_even_on_a_closed_location():
    game = corridor(*FACING, division("X2", "0803"), script=f"close Mid|{ROLLING}|roll X1 4 5")
    pins = journal_of(game).system.presenter.picture(game.view()).pins
    assert [(pin.place, pin.glyph, pin.text) for pin in pins if pin.glyph != "supply"] == [
        ("0402", "battle", ""),
        ("0502", "closed", ""),
    ]


@pytest.mark.parametrize(
    ("script", "who", "menu", "item"),
    [
        ("next|ready allies|ready axis", "A1", "Move to", "Ain (0302): 1 MP"),
        (ROLLING.removesuffix("|attack X1 with A1|next"), "A1", "Attack", "A1 attacks X1"),
        (f"{ROLLING}|roll X1 4 5", "X1", "Retreat to", "Upper (0501)"),
    ],
)
def test_a_counters_menu_says_what_each_choice_does(script, who, menu, item):
    game = corridor(*FACING, script=script)
    presenter = journal_of(game).system.presenter
    (action,) = presenter.actions(game.view(), [who])
    assert action.label == menu and item in [each.label for each in action.menu]
    assert not presenter.actions(game.view("public"), [who])


def test_this_frames_aircraft_is_not_still_to_fly():
    game = corridor(squads=[squad("S1", "F1", fighters=["Spitfire", "Hurricane"])])
    allies, _ = journal_of(game).system.presenter.sections(game.view(), "squads")
    assert allies.rows[0].detail.endswith("This frame: Spitfire. Still to fly: Hurricane.")


def test_overrides_of_fields_bases_and_rommel():
    script = "override owner F5 axis|override neutral F8|override base S1 at F3|next|rommel"
    game = corridor(squads=[squad("S1", "F1", 4)], script=f"{script}|override rommel|rommel")
    now = state(game)
    assert (now.owners["F5"], now.owners["F8"]) == ("axis", None)
    assert now.squads["S1"].bases == (("F3", 4),)


@pytest.mark.parametrize(
    ("scenario", "fault"),
    [
        (text(division("A1", "0905")), "0905 is in the sea"),
        (text(division("A1", "0202"), division("X1", "0202")), "cannot share 0202"),
        (text(routes=[["0101", "0301"]]), "do not touch"),
        (text(squads=[squad("S1", "F3", 3)]), "F3 bases 2 steps, not 3"),
        (text(squads=[squad("S1", "F7")]), "does not belong"),
        (text(squads=[squad("S1", "F9")]), "unknown field"),
        (text(squads=[squad("S1", "F1", fighters=["a", "b"])], frames=1), "cannot fly all"),
        (text(locations=[{"name": "X", "at": "0101", "kind": "large"}]), "needs a number"),
        (text().replace('"DL9"', '"DR9"', 1), "is not a result"),
        (text().replace('"DL9"', '"AR1 DR1"', 1), "one retreat"),
        (text().replace("attack = 3", "attack = 2"), "odds must rise"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_bad_scenario_names_its_fault(scenario, fault):
    with pytest.raises(FileError, match=fault):
        campaign_of(scenario)


def test_the_true_coast_gives_way_to_repainted_squares():
    bundled = bundled_scenarios()["tunisian-wargame"].read_text("utf-8")
    assert journal_of(campaign_of(bundled)).system.presenter.base_map.land
    flooded = bundled.replace('"rrrrrrsssss', '"rrrrrr~~~~~')
    assert not journal_of(campaign_of(flooded)).system.presenter.base_map.land


def test_an_empty_map_plays_to_the_end():
    game = corridor(locations=(), routes=(), script="settle|" + "|".join([QUIET_FRAME] * 5))
    assert state(game).step == "finished" and everything(game)


@pytest.mark.parametrize("seed", range(3))
def test_what_random_play_never_breaks(seed):
    game = Campaign.new("tunisian-wargame", seed)
    system = journal_of(game).system
    compiled, presenter = system.compiled, system.presenter
    states = []
    for number, _ in enumerate(random_game(game, seed)):
        states.append(state(game))
        view = game.view(game.audiences[number % 4])
        if number % 3 == 0:
            assert all(presenter.sections(view, page.key) for page in presenter.pages)
            assert presenter.listings(view) and presenter.papers(view)
    for before, now in pairwise(states):
        squares = [d.square for d in now.divisions.values() if d.square]
        assert len(set(squares)) == len(squares) and set(squares) <= compiled.land
        for d in now.divisions.values():
            assert 1 <= d.cp <= before.divisions[d.id].cp and d.mp >= 0
            assert len(set(d.path)) == len(d.path)
        for field, most in compiled.capacity.items():
            ours = (s for s in now.squads.values() if s.side == now.owners[field])
            assert sum(dict(s.bases).get(field, 0) for s in ours) <= most
    assert not any(squads.unflown(compiled, each) for each in state(game).squads.values())


def test_computer_games_finish_with_fighting_and_both_sides_win_some():
    system = journal_of(Campaign.new("tunisian-wargame")).system
    computer = system.computer()
    players = dict.fromkeys(("allies", "axis"), computer.player("random"))
    ends = [
        Autoplay(system.apply, computer, system.start(), n, players).finish() for n in range(20)
    ]
    verdicts = {computer.outcome(end, Hall()).verdict.partition("-")[0] for end in ends}
    assert verdicts == {"allies", "draw", "axis"}
    assert sum(len(end.combats) for end in ends) > 100
