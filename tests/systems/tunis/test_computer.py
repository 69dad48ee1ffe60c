"""The computer players: they know only their side's view, play legally, and have some sense."""

from collections import Counter
from copy import deepcopy
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import journal_of, play, random_game, tunis, unit
from tests.positions import generated
from tests.systems.tunis import tricks
from tests.systems.tunis.games import OTHER_SWITCHES
from tests.systems.tunis.test_secrets import ENEMY, scheme, twins
from tunisgui import Campaign
from tunisgui.campaign import host_of, load_scenario
from tunisgui.systems.base.computer import Autoplay, Hall
from tunisgui.systems.tunis.ai import strong
from tunisgui.systems.tunis.ai.survey import Survey

SWITCHES = [{}, OTHER_SWITCHES, {"counting": "off", "air": "on", "lanes": (5, 6)}, {"days": 1}]


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(strong, "ROUNDS", ((3, 1), (2, 1)))


def advice(game, side, level="planner"):
    computer = host_of(game).system.computer()
    decision = computer.player(level)(computer.brief(journal_of(game).state, side), 1)
    return [
        (host_of(game).system.grammar.spell(each.command), each.reason) for each in decision.advice
    ]


def sentences(game, side):
    words, parse = host_of(game).system.presenter.in_words, journal_of(game).parse
    return [words(game.view(side), parse(line, side)) for line in game.advise(side)]


def follow(game, side):
    for line, _ in advice(game, side):
        game.do(line, side)
    return {u.id: (u.route or (u.box,))[-1] for u in game.view(side).own_units()}


@pytest.mark.parametrize("visibility", ["open", "hidden"])
@given(seed=st.integers(0, 10**6), side=st.sampled_from(list(ENEMY)), day=st.integers(1, 3))
def test_the_enemys_secrets_do_not_change_the_computers_orders(visibility, seed, side, day):
    a, b = twins(seed, lambda view: view.day == day, visibility=visibility, air="on")
    for number, game in enumerate((a, b)):
        play(game, "draw | weather")
        scheme(game, ENEMY[side], seed + number)
    assert a.view() != b.view() and a.view(side) == b.view(side)
    for level in ("random", "planner", "strong"):
        assert advice(a, side, level) == advice(b, side, level)


def test_it_does_not_read_the_scenarios_force_list_or_the_dice_seed():
    def orders(seed, stands, mobility):
        enemies = unit("X1", "Beja", stands=stands), unit("X2", mobility=mobility)
        own = [unit(f"A{n}", "Souk el Arba") for n in (1, 2, 3)]
        return advice(
            tunis(*own, *enemies, script="draw X2 | weather 1", seed=seed), "allies", "strong"
        )

    assert orders(1, {"rifle": 1}, "foot") == orders(2, {"tank": 50}, "airborne") != []


@pytest.mark.parametrize("settings", SWITCHES)
@pytest.mark.parametrize("level", ["random", "planner", "strong"])
def test_every_level_finishes_under_every_switch(level, settings):
    system = load_scenario("race-for-tunis", settings)
    computer = system.computer()
    for seed in range(1 if level == "strong" else 4):
        players = {"allies": computer.player(level), "axis": computer.player(level)}
        hall = Hall(8, 2, bool(seed % 2))
        game = Autoplay(system.apply, computer, system.start(), seed, players, hall)
        for command in computer.opening(hall):
            game.give(command)
        assert game.finish().step == "finished"
        assert {by for by, _ in game.given} == {"staff", "allies", "axis"}


@given(seed=st.integers(0, 10**6), moves=st.integers(0, 250), switches=st.sampled_from(SWITCHES))
def test_it_can_take_over_any_position_that_people_leave(seed, moves, switches):
    game = Campaign.new("race-for-tunis", seed, settings=switches)
    for _ in zip(range(moves), random_game(game, seed), strict=False):
        pass
    system, state = journal_of(game).system, journal_of(game).state
    computer = system.computer()
    players = {
        "allies": computer.player("planner"),
        "axis": computer.player(["random", "planner"][seed % 2]),
    }
    assert Autoplay(system.apply, computer, state, seed, players).finish().step == "finished"


@pytest.mark.parametrize("name", tricks.BOTS)
def test_the_planner_outscores_each_trick(name):
    system = load_scenario("race-for-tunis")
    computer = system.computer()
    shares = []
    for seed, side in product(range(4), ENEMY):
        end = tricks.play(system, computer, name, side, computer.player("planner"), Hall(), seed)
        last = end.tallies[-1]
        shares.append(getattr(last, side) / (last.allies + last.axis))
    assert sum(shares) / len(shares) < 0.5


def test_it_covers_every_lane():
    own = [unit(f"A{n}", at) for n, at in enumerate(["Bone", "Souk Ahras", "Tebessa"] * 3)]
    front = ["Djebel Abiod", "Beja", "Testour", "Teboursouk", "Maktar", "Sbeitla"]
    game = tunis(*own, *(unit(f"X{n}", at) for n, at in enumerate(front)), script="weather 6")
    ends = follow(game, "allies").values()
    boxes = journal_of(game).system.compiled.boxes
    assert {boxes[box].lane for box in ends} == {1, 2, 3, 4, 5, 6}


def test_it_pins_paratroops_in_its_rear_and_says_why():
    units = unit("A1", "Tabarka"), unit("A2", "Bone", "foot"), unit("X1", "Duzerville", "foot")
    [(line, reason)] = advice(tunis(*units, script="weather 1"), "allies")
    assert line.startswith("order A1 to Duzerville") and "pin the enemy at Duzerville" in reason


def test_it_masses_against_one_strong_enemy():
    own = [unit(f"A{n}", "Tabarka") for n in range(1, 6)]
    game = tunis(*own, unit("X1", "Bizerte", "foot"), script="weather 1", lanes=(1, 1))
    assert list(follow(game, "allies").values()).count("Bizerte") >= 3


def test_it_minds_the_weather():
    para = unit("A1", mobility="airborne")
    for die, verb in ((1, "drop"), (6, "enter")):
        game = tunis(para, script=f"draw A1 | weather {die}")
        assert advice(game, "allies")[0][0].startswith(verb)
    game = tunis(
        unit("A1", "Le Tarf"), script="override poor days 2 | weather 1", mud_roads="closed"
    )
    assert follow(game, "allies") == {"A1": "Le Tarf"}


def test_it_leaves_a_hopeless_battle_except_to_deny_its_points_at_the_end():
    units = unit("A1", "Souk el Arba", stands={"rifle": 2}), unit("X1", "Beja")
    script = "weather 1 | order A1 to Beja | move | result Beja continues"
    [(line, _)] = advice(tunis(*units, script=script), "allies")
    assert line == "withdraw allies from Beja to Souk el Arba"
    assert advice(tunis(*units, script=script, days=1), "allies") == []


def test_it_commandeers_merges_and_refills():
    game = tunis(unit("X1", mobility="foot"), script="draw X1 | weather 1")
    assert [line for line, _ in advice(game, "axis")] == ["enter X1 at Bizerte", "commandeer X1"]
    tanks = {"stands": {"tank": 5}, "stores": {"tank-ammo": 5}, "supply_vehicles": 4}
    game = tunis(unit("A1", "Bone", **tanks), unit("A2", "Bone"))
    play(game, "players 2 | weather 1 | move | end battles | losses A1 3 tank ammo")
    assert [line.split()[0] for line, _ in advice(game, "allies")] == ["refill", "merge"]


def test_the_planner_flies_even_with_no_enemy_in_sight():
    game = Campaign.new("race-for-tunis", 1, settings={"visibility": "hidden", "air": "on"})
    play(game, "draw | weather 1")
    computer = host_of(game).system.computer()
    auto = Autoplay(host_of(game).system.apply, computer, journal_of(game).state, 1, {})
    auto.consult("axis", computer.player("planner"))
    based = {name for name, base in auto.state.bases.items() if base and name.startswith("X")}
    assert based and auto.state.missions.keys() == based


def first_orders(seed, side):
    game = Campaign.new("race-for-tunis", seed)
    play(game, "draw | weather 1")
    system = host_of(game).system
    computer = system.computer()
    auto = Autoplay(system.apply, computer, journal_of(game).state, seed, {})
    auto.consult(side, computer.player("planner"))
    return auto.state


@pytest.mark.parametrize("seed", range(8))
def test_it_garrisons_tunis_and_bizerte_and_never_with_guns_alone(seed):
    state = first_orders(seed, "axis")
    for box in ("Tunis", "Bizerte"):
        staying = [
            each
            for each in state.units.values()
            if (state.orders[each.id].route[-1] if each.id in state.orders else each.box) == box
        ]
        assert {each.type for each in staying} - {"artillery", "anti-aircraft", "supply"}


def test_it_does_not_send_guns_alone_to_a_prize():
    def goal(kind):
        units = unit("A1", "Tebourba", type=kind), unit("A2", "Bone", "foot")
        game = tunis(*units, script="weather 1", days=1)
        follow(game, "allies")
        return game.view().units["A1"].route

    assert "Tunis" in goal("armour")
    assert not {"Tunis", "Bizerte"} & set(goal("artillery"))


def test_its_plans_vary():
    game = Campaign.new("race-for-tunis", 1)
    play(game, "draw | weather 1")
    computer = host_of(game).system.computer()
    brief = computer.brief(journal_of(game).state, "allies")
    plans = [computer.player("planner")(brief, seed).advice for seed in range(10)]
    assert len({frozenset(each.command for each in plan) for plan in plans}) >= 5


def test_a_column_goes_to_guns_that_have_run_dry_and_supplies_them():
    tanks = unit("A1", "Bone", "foot", stands={"tank": 9}, stores={"tank-ammo": 4})
    column = unit("A2", "Duzerville", type="supply", stands={"rifle": 1}, stores={"tons": 9})
    game = tunis(tanks, column, script="losses A1 4 tank ammo | weather 1", lanes=(1, 2))
    assert any("ammunition" in reason for _, reason in advice(game, "allies"))
    assert follow(game, "allies") == {"A1": "Bone", "A2": "Bone"}
    play(game, "move | end battles")
    assert [line.split()[:2] for line, _ in advice(game, "allies")] == [["supply", "A1"]]


def test_ground_that_is_cut_off_is_worth_less_when_only_supplied_boxes_score():
    def value(scoring):
        units = unit("A1", "Mateur"), unit("X1", "Djefna", "foot")
        game = tunis(*units, script="weather 1", lanes=(1, 1), scoring=scoring)
        computer = host_of(game).system.computer()
        return Survey(computer.ground(0), computer.brief(journal_of(game).state, "allies")).mine

    assert value("supplied")["Bizerte"] < value("all")["Bizerte"] / 2
    assert value("supplied")["Tabarka"] == value("all")["Tabarka"]


def test_at_the_very_end_it_withdraws_to_better_ground():
    units = unit("A1", "Tebourba"), unit("X1", "Medjez el Bab")
    script = "weather 1 | order X1 to Tebourba | move | result Tebourba continues"
    [(line, _)] = advice(tunis(*units, script=script, days=1), "allies")
    assert line == "withdraw allies from Tebourba to Tunis"


def test_orders_given_in_place_leave_the_state_before_them_alone():
    game = Campaign.new("race-for-tunis", 1)
    play(game, "draw | weather 1")
    system, state = host_of(game).system, journal_of(game).state
    before, computer = deepcopy(state), system.computer()
    auto = Autoplay(system.apply, computer, state, 1, {})
    auto.consult("allies", computer.player("planner"))
    assert state == before and auto.state.orders


@pytest.mark.parametrize("theatre", ["ardennes", "300 boxes"])
def test_it_beats_random_play_in_other_theatres(theatre):
    game = Campaign.new(theatre, 1) if theatre == "ardennes" else generated(15, 20, 60)
    system = host_of(game).system
    computer, points = system.computer(), Counter()
    for seed, (side, other) in product(range(2), ENEMY.items()):
        players = {side: computer.player("planner"), other: computer.player("random")}
        last = Autoplay(system.apply, computer, system.start(), seed, players).finish().tallies[-1]
        points.update(planner=getattr(last, side), random=getattr(last, other))
    assert points["planner"] > 1.5 * points["random"]


@pytest.mark.parametrize(("enemies", "mergers"), [(12, 2), (8, 4), (6, 6)])
def test_it_merges_little_for_a_draw_that_the_enemy_would_cap(enemies, mergers):
    own = [unit(f"A{n}", "Bone" if n % 2 else "Tebessa") for n in range(12)]
    game = tunis(*own, *(unit(f"X{n}", "Tunis") for n in range(enemies)))
    play(game, "players 12 | weather 1 | move | end battles")
    assert len(advice(game, "allies")) == mergers


def test_a_unit_split_in_place_does_not_pass_for_two():
    def enemy(script):
        game = tunis(unit("A1", "Bone", stands={"rifle": 9}), unit("X1", "Tunis"), script=script)
        return host_of(game).system.computer().brief(journal_of(game).state, "axis").enemy

    assert enemy("split A1 3 rifle | weather 1") == enemy("weather 1") != ()


def test_a_commander_whom_no_draw_will_need_leads_a_part_with_its_ammunition():
    tanks = unit("A1", "Bone", stands={"tank": 6, "rifle": 2}, stores={"tank-ammo": 8})
    game = tunis(tanks, *(unit(f"X{n}", "Tunis") for n in range(4)))
    play(game, "players 4 | weather 1 | move | end battles")
    assert [line for line, _ in advice(game, "allies")] == ["split A1 3 tank, 4 tank-ammo"]
    assert sentences(game, "allies") == ["Split 4 tank ammo, 3 tank off A1 (A1)."]
    follow(game, "allies")
    assert advice(game, "allies") == []
    play(game, "end day | weather 1")
    assert sentences(game, "allies") == ["Detach A1 (A1a) at Bone."]
    follow(game, "allies")
    assert game.view().units["A1a"].attached_to is None
    assert len(set(follow(game, "allies").values())) == 2


@pytest.mark.parametrize(("days", "splits"), [(2, 3), (3, 0)])
def test_where_commanders_are_not_counted_it_splits_only_for_the_last_day(days, splits):
    game = tunis(*(unit(f"A{n}", "Bone") for n in range(5)), unit("X1", "Tunis"), days=days)
    play(game, "weather 1 | move | end battles")
    assert [line.split()[0] for line, _ in advice(game, "allies")] == ["split"] * splits
