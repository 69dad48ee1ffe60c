"""`simulate`, `Campaign.advise` and `Campaign.graph`."""

import json
import subprocess
import sys

import networkx
import pytest

import tunisgui
from tests.helpers import everything, play, tunis, unit
from tunisgui import Campaign, CommandError, FileError, simulate
from tunisgui.cli import main

SHORT = {"days": 2}


def test_it_returns_what_the_command_line_prints(capsys):
    line = "simulate race-for-tunis --runs 2 --seed 4 --jobs 1 --set days=2 --json"
    main(line.split())
    printed = json.loads(capsys.readouterr().out)
    assert simulate("race-for-tunis", 2, seed=4, jobs=1, settings=SHORT) == printed


def test_a_closure_sees_its_own_view_once_a_decision_and_cannot_alter_the_game():
    seen = []

    def vandal(view):
        seen.append((view.audience, view.day, view.step))
        assert all(u.stands is None for u in view.units.values() if u.side == "allies")
        for each in view.units.values():
            (each.stands or {}).clear()
        view.control.clear()
        return []

    def result(player):
        return simulate("race-for-tunis", 1, jobs=2, players={"axis": player}, settings=SHORT)

    assert result(vandal) == result(lambda view: None)
    assert seen == [("axis", 1, "orders"), ("axis", 1, "reorganise"), ("axis", 2, "orders")]


def test_refused_lines_are_skipped_and_counted():
    lines = ["nonsense", "move", "undo", "order X1 to Bone", "", "# a note", "enter all"]
    players = {"allies": lambda view: lines if view.step == "orders" else [], "axis": lambda _: []}
    result = simulate("race-for-tunis", 2, players=players, settings={"days": 1})
    assert result["refused"] == sum(result["refusals"].values()) == 8
    assert result["control"]["Bone"]["allies"] == 2


def test_a_choice_that_is_not_made_does_not_stop_the_game(tmp_path):
    script = "weather 1 | order A1 to Beja | order X1 to Souk el Arba | move | rolloff A1 6 1"
    with tunis(unit("A1", "Souk el Arba"), unit("X1", "Beja"), script=script, days=1) as game:
        game.save_as(tmp_path / "a.campaign")
    for answer, box in (([], "Beja"), (["receive A1"], "Souk el Arba")):
        result = simulate(game.path, 1, players={"allies": lambda _, a=answer: a})
        assert result["fighting"][box] == 1


@pytest.mark.parametrize("name", ["island-war", "tunisian-wargame"])
def test_a_silent_function_gets_through_the_other_games(name):
    settings = {"turn_limit": 2} if name == "island-war" else {}
    assert simulate(name, 1, players={"allies": lambda _: []}, settings=settings)["runs"] == 1


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ({"runs": 0}, ValueError, "from 1 to"),
        ({"runs": "3"}, TypeError, "whole number"),
        ({"jobs": 0}, ValueError, "jobs"),
        ({"players": {"french": "random"}}, FileError, "Choose allies or axis"),
        ({"players": {"axis": "clever"}}, FileError, "Choose random"),
        ({"players": {"axis": lambda _: [3]}}, TypeError, "as text"),
        ({"players": {"axis": lambda _: 1 / 0}}, ZeroDivisionError, "zero"),
    ],
)
def test_bad_arguments_name_their_cause(given, error, cause):
    with pytest.raises(error, match=cause):
        simulate("race-for-tunis", **{"runs": 1} | given)


def test_a_script_needs_no_main_guard_and_the_import_is_light(tmp_path):
    (script := tmp_path / "bot.py").write_text(
        "import sys, tunisgui\n"
        "print({'pydantic', 'networkx', 'PySide6'} & set(sys.modules))\n"
        "print(tunisgui.simulate('race-for-tunis', 2, jobs=2, settings={'days': 1})['runs'])\n"
    )
    code = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", code, script], capture_output=True, text=True)
    assert done.stdout.split() == ["set()", "2"], done.stderr
    assert "simulate" in tunisgui.__all__


def test_advice_is_legal_and_changes_nothing():
    game = Campaign.new("race-for-tunis", 2)
    assert game.advise("allies") == []
    play(game, "draw | weather 1")
    before, lines = everything(game), game.advise("Allies")
    assert everything(game) == before and lines != game.advise("allies", "random")
    for line in lines:
        game.do(line, by="allies")
    assert any(each.route for each in game.view("allies").units.values())
    for wrong in (("staff",), ("allies", "clever")):
        with pytest.raises(CommandError, match="Choose"):
            game.advise(*wrong)


def test_the_graph_is_the_map_as_played():
    game = Campaign.new("race-for-tunis")
    graph = game.graph
    assert (graph.nodes["Tunis"]["band"], graph.nodes["Tunis"]["port"]) == (7, True)
    assert graph.nodes["Bone"]["entry"] == {"side": "allies", "label": "A"}
    assert {surface for *_, surface in graph.edges(data="surface")} == {
        "all-weather",
        "fair-weather",
    }
    graph.clear()
    narrow = Campaign.new("race-for-tunis", settings={"lanes": [1, 3]}).graph
    assert networkx.is_connected(narrow) and set(narrow) < set(game.graph)


@pytest.mark.parametrize("name", ["island-war", "tunisian-wargame", "kasserine-practice"])
def test_a_grid_is_a_graph_too(name):
    graph = Campaign.new(name).graph
    assert all("terrain" in keys for _, keys in graph.nodes(data=True))
    assert any(name for _, name in graph.nodes(data="name"))
    assert {None, "road"} <= {surface for *_, surface in graph.edges(data="surface")}
    assert max(degree for _, degree in graph.degree) in (6, 8)


def test_a_map_without_places_has_an_empty_graph():
    assert not Campaign.new("crete").graph
