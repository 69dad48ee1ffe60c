"""K1 to K5, the dice, the overrides, and whole games."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.helpers import journal_of, play, random_game
from tests.systems.kasserine.cases import (
    NATIONS,
    card,
    counter,
    game_of,
    on_map,
    on_plain,
    painted,
    practice,
    refused,
    state,
    system,
    unit,
)
from tunisgui import Campaign, CommandError, FileError
from tunisgui.campaign import host_of
from tunisgui.engine.report import CommandContext
from tunisgui.host.history import History
from tunisgui.presentation.drag import Grab
from tunisgui.reports.packs import after_action, print_pack
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model import scenario
from tunisgui.systems.kasserine.rules.attacks import Front

ROOT = Path(__file__).parents[3]
TO_COMBAT = "weather 1|next|attack owed|next"


def duel(script=TO_COMBAT, **more):
    return on_plain(unit("G1", "0605"), unit("A1", "0606"), script=script, **more)


def test_k1_the_practice_values_are_labelled_until_an_owner_replaces_them():
    def labels(game):
        desk, view = system(game), game.view()
        return str(
            (desk.presenter.base_map.subtitle, desk.presenter.strip(view), print_pack(desk, view))
        )

    assert labels(Campaign.new("kasserine-practice")).lower().count("not as published") >= 6
    assert "not as published" not in labels(game_of(practice() | {"rebuilt": []})).lower()


def test_k1_an_owners_charts_replace_ours():
    cost = [{"terrain": "clear", "foot": 1.5}, {"terrain": "road", "foot": 0.25}]
    column = [{"attack": 1, "results": ["ne"] * 9 + ["dl 1"]}]
    weather = [{"rain": 1, "heavy_rain": 7}]
    game = on_plain(
        unit("G1", "0805"), unit("A1", "0607"), cost=cost, column=column, weather=weather
    )
    assert state(game).weather == "rain"
    assert "¼ + ¼ + 2½ = 3 MP" in game.do("move G1 to 0606 via 0705, 0605")
    play(game, "next|attack owed|next|resolve 1 10")
    assert counter(game, "A1").reduced


def test_k1_with_no_combat_table_results_are_typed():
    game = duel(column=[])
    refused(game, "resolve 1", "K1")
    assert "is not a combat result" in refused(game, "result 1 DR", "")
    assert "cannot be both" in refused(game, "result 1 DR1+AE", "")
    game.do("result 1 ex")
    assert counter(game, "A1").reduced and counter(game, "G1").reduced


def test_k1_engaged_units_stand_fast_until_it_wears_off():
    game = duel(TO_COMBAT + "|result 1 ENG|next")
    assert "engaged with G1" in refused(game, "move A1 to 0607", "K1")
    play(game, "next|attack owed|next|result 1 NE|next|weather 1|move G1 to 0604")


def test_k1_the_owner_places_a_loss_and_a_trapped_unit_dies():
    units = unit("G1", "0605"), unit("G2", "0607"), unit("A1", "0606"), unit("A2", "0606", steps=1)
    game = on_plain(*units, script=TO_COMBAT + "|result 1 DL1+DR1")
    refused(game, "lose A2", "", "axis")
    refused(game, "lose G1", "K2")
    report = game.do("lose A2", "allies")
    assert "A2 is eliminated: it loses its last step" in report
    assert "A1 is eliminated: it has no way to retreat" in report
    assert game.view().score["axis"] == 2


def test_the_banner_and_the_combat_panel_say_who_was_eliminated():
    game = duel(TO_COMBAT + "|result 1 DL2")
    desk, view = system(game), game.view()
    assert desk.prompt(view).text.startswith("A1 is eliminated. G1 may advance 1 hex")
    assert desk.presenter.sections(view, "combat")[0].rows[0].detail.endswith("A1 is eliminated.")
    assert 'or give "stay"' in refused(game, "next", "K2")


def test_k1_air_support_counts_until_it_is_turned_back():
    game = duel("weather 1|next|attack owed")
    assert "7 to 4" in game.do("fly L1 for 1")
    refused(game, "fly L1 for 1", "K1")
    assert "4 to 4" in play(game, "next|intercept L1 with U1 3|resolve 1 3")


def test_k1_out_of_supply_halves_movement_and_attack():
    units = unit("G1", "0601", attack=5, movement=5), unit("A1", "0602")
    game = on_plain(*units, stand_in={"supply_range": 1})
    assert card(game, "G1")["Movement"].startswith("2½ MP")
    assert "2½ to 4" in play(game, "next|attack owed")


def test_k2_the_axis_moves_and_fights_and_then_the_allies():
    game = on_plain(unit("G1", "0905"), unit("A1", "0205"))
    refused(game, "move A1 to 0305", "K2")
    refused(game, "attack owed", "K2")
    play(game, "next|next|move A1 to 0305")
    refused(game, "move G1 to 0805", "K2")


@pytest.mark.parametrize(("name", "cost"), [("G1", 2), ("I1", 3), ("A1", 3), ("B1", 3), ("F1", 3)])
def test_k2_entering_a_zone_costs_germans_one_and_others_two(name, cost):
    axis = name[0] in "GI"
    game = on_plain(unit(name, "0601"), unit("A9" if axis else "G9", "0603"))
    play(game, "next|next|" * (not axis) + f"move {name} to 0602")
    assert counter(game, name).spent == cost
    refused(game, f"move {name} to 0601", "K2")


def test_k2_a_unit_walks_out_of_a_zone_only_as_its_move_begins():
    game = on_plain(unit("G1", "0602"), unit("A1", "0603"))
    refused(game, "move G1 to 0601 via 0601, 0602", "K2")
    game.do("move G1 to 0601")


def test_a_line_of_hexsides_rings_the_enemys_zones():
    game = on_plain(unit("A1", "0605"), unit("A2", "0606"), unit("A3", "0202", "artillery"))
    sides = [
        s.points for s in system(game).presenter.picture(game.view()).shapes if s.style == "zone"
    ]
    corners = Counter((round(x), round(y)) for side in sides for x, y in side)
    assert len(sides) == 22 and set(corners.values()) == {2}


def test_every_hex_lit_after_a_waypoint_costs_what_it_shows():
    game = on_map(unit("G1", "1610", mobility="motorised", movement=4), unit("A1", "1612"))
    presenter, grab = system(game).presenter, Grab(("G1",), via=("1510",))
    lit = presenter.reach(game.view(), grab)
    assert len(lit) > 10
    for cell in lit.keys() - {"1510"}:
        assert f"= {lit[cell]} of 4 MP" in presenter.preview(game.view(), grab, cell).text


def test_k2_every_unit_in_a_zone_attacks_and_every_such_enemy_is_attacked():
    game = on_plain(unit("G1", "0605"), unit("A1", "0604"), unit("A2", "0606"))
    play(game, "next|attack 0604 with G1")
    assert "0606 must be attacked" in refused(game, "next", "K2")
    assert "G1 against A1 and A2" in play(game, "attack 0606 with G1|next")
    refused(game, "next", "K2")


def test_k2_a_hex_holds_three_battalions_and_one_of_support():
    line = [unit(f"G{n}", "0905") for n in (1, 2, 3)] + [unit("G4", "0805")]
    game = on_plain(*line, unit("G5", "0805", "artillery"), unit("G6", "1005", "engineer"))
    refused(game, "move G4 to 0905", "K2")
    game.do("move G5 to 0905")
    refused(game, "move G6 to 0905", "K2")
    game.do("move G6 to 0705")


@pytest.mark.parametrize(("letter", "odds"), [("r", "4 to 4"), ("h", "2 to 4"), ("m", "1 to 4")])
def test_k2_terrain_halves_or_quarters_attackers(letter, odds):
    game = duel("weather 1|next", terrain=painted(**{letter: ["0606"]}))
    assert odds in game.do("attack owed")


def test_k2_no_unit_retreats_further_than_its_allowance():
    game = on_plain(unit("G1", "0605"), unit("A1", "0606", movement=2), script=TO_COMBAT)
    game.do("result 1 DR3")
    assert "retreats 2 hexes" in refused(game, "retreat A1 to 0609", "K2")
    game.do("retreat A1 to 0608")


def test_k2_only_germans_single_out_a_unit():
    units = unit("G1", "0605"), unit("I1", "0607"), unit("A1", "0606"), unit("A2", "0606")
    game = on_plain(*units, script="weather 1|next")
    refused(game, "attack 0606 with I1 against A2", "K2")
    assert "4 to 4" in game.do("attack 0606 with G1 against A2")
    play(game, "override remove I1|next|result 1 DE")
    assert (counter(game, "A1").hex, counter(game, "A2").hex) == ("0606", None)


def test_k2_german_mechanised_battalions_split_and_join():
    tanks = {"type": "armour", "mobility": "mechanised"}
    game = on_plain(unit("G1", "0905", **tanks), unit("I1", "0905", **tanks), unit("G2", "0905"))
    refused(game, "split I1", "K2")
    refused(game, "split G2", "K2")
    play(game, "split G1|move G1a to 0805")
    assert card(game, "G1a")["Factors"] == "1⅓-1⅓-6"
    refused(game, "join G1a", "K2")
    play(game, "move G1a to 0905|join G1b")
    assert (counter(game, "G1").spent, counter(game, "G1a").hex) == (1, None)


def test_k2_the_first_button_plays_eleven_turns_to_a_verdict():
    game = Campaign.new("kasserine-practice", 3)
    play(game, "weather 1|move G1 to 1611|move G2 to 1608")
    while not (prompt := host_of(game).system.prompt(game.view())).final:
        game.do(host_of(game).system.grammar.spell(prompt.actions[0].command), "staff")
    assert state(game).turn == 11 and state(game).fought
    assert re.match(r"(Allied|Axis) victory, \d+ points to \d+", prompt.title)
    assert len(after_action(History(host_of(game)))) == 23


def test_k3_every_rule_has_a_test_a_help_section_and_a_citation():
    def text(folder, files):
        return "".join(path.read_text("utf-8") for path in (ROOT / folder).rglob(files))

    house = {f"HR{n}" for n in range(1, 22)} | {"CG1", "CG2", "CG3"}
    cited = set(re.findall(r'["(]((?:HR|CG|K)\d+)[")]', text("tunisgui/systems/kasserine", "*.py")))
    helped = set(re.findall(r"^## (\w+)", text("resources/help", "kasserine.md"), re.M))
    tested = set(re.findall(r"TEST_([A-Z]+\d+)_", text("tests/systems/kasserine", "*.py").upper()))
    assert house <= cited <= helped & tested


def test_k4_the_example_costs_three_and_a_half_on_the_practice_map():
    game = Campaign.new("kasserine-practice", 1)
    game.do("weather 1")
    assert system(game).presenter.reach(game.view(), Grab(("G1",)))["1209"] == "3½"
    assert "½ + 2 + ½ + ½ = 3½ MP" in game.do("move G1 to 1209")
    assert counter(game, "G1").path == ("1610", "1511", "1410", "1310", "1209")
    assert counter(game, "G1").spent == 3.5


def test_k5_the_slip_is_corrected_by_default_and_is_a_switch():
    [switch] = [s for s in system(on_plain()).settings() if s.key == "interceptors"]
    assert (switch.value, [value for value, _ in switch.choices]) == (
        "own-turn",
        ["own-turn", "as-printed"],
    )


def shares(game, command, read, tries=1200):
    desk, now = system(game), state(game)
    seen = Counter(
        read(desk.apply(now, command, CommandContext("staff", n, True))) for n in range(tries)
    )
    return {outcome: 6 * times / tries for outcome, times in seen.items()}


def test_the_dice_give_their_stated_odds():
    weather = shares(on_plain(script="override turn 3"), c.RollWeather(), lambda s: s.weather)
    assert weather == pytest.approx({"clear": 4, "rain": 1, "heavy-rain": 1}, abs=0.3)
    raid = on_plain(script="weather 1|interdict 0101 with L1")
    over = shares(raid, c.Intercept("L1", "U1"), lambda s: s.air["L1"].over)
    assert over == pytest.approx({None: 3, "0101": 3}, abs=0.3)
    results = shares(duel(), c.Resolve(1), lambda s: s.fought[0].result)
    assert results == pytest.approx({"AL1+AR2": 1, "AR1": 1, "ENG": 2, "DR1": 1, "DR2": 1}, abs=0.3)


def test_the_attacks_owed_can_always_be_declared():
    desk = system(game := on_plain(*(unit(f"{n}{k}") for n in NATIONS for k in range(3))))
    cells = [f"0{column}0{row}" for column in range(4, 8) for row in range(4, 8)]
    for seed in range(200):
        rng, now = Random(seed), state(game)
        rng.shuffle(cells)
        for name, each in now.units.items():
            now.units[name] = each.replace(hex=rng.choice(cells[each.side == "axis" :: 2]))
        front, attacks = Front(desk.compiled, now), ()
        for _ in range(30):
            ours, theirs = rng.choice(now.on_map("axis")), rng.choice(now.on_map("allies"))
            try:
                attacks = front.declare(
                    attacks, [theirs.hex], [ours.id], rng.choice([None, theirs.id])
                )
            except CommandError:
                continue
        attacks = front.completed(attacks)
        assert front.owed(attacks) == ([], [])
        names = [name for attack in attacks for name in (*attack.attackers, *attack.defenders)]
        assert len(names) == len(set(names))


def test_a_random_game_keeps_the_sides_apart_and_the_stacks_legal():
    game = Campaign.new("kasserine-practice", 7, settings={"turns": 6})
    compiled, views = system(game).compiled, journal_of(game).view
    for _ in random_game(game, 7):
        now = views("staff").position
        for stack in map(now.stack, {each.hex for each in now.units.values()} - {None}):
            assert len({each.side for each in stack}) == 1 and not compiled.overstacked(stack)
    assert len(state(game).fought) > 5


def test_overrides_reach_into_a_battle_without_jamming_it():
    game = duel(TO_COMBAT + "|result 1 DR3")
    play(game, "override place A1 at 0101|advance G1 to 0607|next")
    game = duel()
    assert "Attack 1 is void" in game.do("override remove A1")
    game.do("next")


def test_overrides_alter_everything_else():
    game = on_map(unit("G1", "1610"), unit("A1", "0205"), script="weather 1|move G1 to 1209")
    play(game, "override refresh G1|override control Thala axis|override replacements axis 4")
    play(game, "override engage G1 with A1|override air L1 withdrawn|override air U3 ready")
    now = state(game)
    assert (now.units["G1"].spent, now.control["0602"], now.replacements["axis"]) == (0, "axis", 4)
    assert "out of the game" in refused(game, "interdict 0101 with L1", "")
    refused(game, "move G1 to 1109", "K1")
    play(game, "override disengage A1|move G1 to 1109|interdict 0101 with L2|intercept L2 with U3")


def test_every_form_is_spelt_as_itself():
    grammar = system(on_plain()).grammar
    for form in grammar.forms:
        command = form.command(**form.fixed, **{p.field: "x" for p in form.parts if p.field})
        assert grammar.form_of(command) is form


def test_notes_are_for_staff_alone():
    game = on_plain(script="note a secret")
    assert [who for who in game.audiences if "a secret" in game.view(who).model_dump_json()] == [
        "staff"
    ]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"cost": []}, "the map has clear, which needs a row"),
        ({"bridge": [{"at": "0505"}]}, "a bridge needs a road and a wadi"),
        ({"column": [{"attack": 1, "results": ["NE", "D2"]}]}, '"D2" is not a combat result'),
        ({"column": [{"attack": n, "results": ["NE"] * n} for n in (2, 3)]}, "has 3 results"),
        ({"unit": [unit("G1", "0505"), unit("A1", "0505")]}, "cannot share 0505"),
        ({"unit": [unit("G1", entries=["0105"])]}, "not an entry of its side"),
        ({"unit": [unit("G1", "1305")]}, "off the map"),
        ({"unit": [unit("G1", mobility="mechanised"), unit("G1a")]}, "another unit's id"),
        ({"weather": [{"rain": 4}], "settings": {"game": "combined"}}, "CG3"),
    ],
)
def test_a_faulty_scenario_names_its_cause(tables, cause):
    with pytest.raises(FileError, match=cause):
        on_plain(**tables)


def test_the_scenario_page_names_every_key():
    page = (ROOT / "docs/scenarios/kasserine.md").read_text("utf-8")
    models = [m for m in scenario.Table.__subclasses__() if m.__module__ == scenario.__name__]
    assert len(models) > 10
    assert [key for m in models for key in m.model_fields if f"`{key}" not in page] == []


def test_hr12_distant_artillery_is_freed_with_the_unit_that_it_supported():
    game = Campaign.new("kasserine-practice", 1)
    play(game, "weather 1|override place G1 at 1608|next|attack owed|support 1 with G3|next")
    game.do("result 1 ENG")
    assert {e.attacker for e in game.view().position.engaged} == {"G1", "G3"}
    play(game, "next|next|attack owed|next|result 1 DE")
    assert game.view().position.engaged == ()
