"""Another theatre, in the editor and in play."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.helpers import play, random_game
from tests.ui.author import Author
from tests.ui.user import CTRL
from tunisgui import Campaign
from tunisgui.campaign import host_of, load_scenario
from tunisgui.reports.packs import print_pack
from tunisgui.ui.dialogs.help import topics

TRACES = re.compile(
    r"\b(Tunis(?!ian Wargame)\w*|Beja|Bone|Medjez|Bizerte|[Ww]adis?|[Mm]ud|[Dd]esert|French|"
    r"British|Italian|Allie[sd]|Axis|1942|"
    r"[Tt]he Army Group B|Army( Group B)? (have|win|are|take|defend))\b"
)


@pytest.fixture
def user(launch):
    return launch()


def boxes(author):
    return {box["name"]: box for box in author.doc["box"]}


def test_one_form_edits_every_selected_box_and_one_undo_takes_it_back(author):
    start = author.doc
    author.click(author.place("Beja"))
    author.click(author.place("Bone"), CTRL)
    assert author.named("Terrain").currentIndex() == -1
    assert author.named("Port").checkState() == Qt.CheckState.PartiallyChecked
    assert "name" not in [field.key for field in author.window.map_page.fields.inputs]
    author.pick("Terrain", "Hills")
    author.click(author.named("Port"), at=QPoint(6, 6))
    author.set("Points", "10, 40")
    for name in ("Beja", "Bone"):
        box = boxes(author)[name]
        assert (box["terrain"], box["port"], box["points"]) == ("H", True, [10, 40])
    author.set("Points", "many")
    assert author.window.status.text().startswith("Points:")
    author.keys("Escape", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert author.doc == start


def test_typing_fills_the_chosen_cells_of_a_column(author):
    author.page("Units")
    author.click(author.cell("Units", 0, "Arrives"))
    author.click(author.cell("Units", 2, "Arrives"), CTRL)
    author.keys("F2")
    author.type("3")
    author.keys("Return")
    assert [unit.get("arrives") for unit in author.doc["unit"][:4]] == [3, None, 3, None]


def test_a_briefing_a_palette_and_a_terrain_are_typed_saved_and_played(author, pick_file, tmp_path):
    author.page("Terrains")
    author.type_cell("Terrains", 4, "Code", "RG")
    author.type_cell("Terrains", 4, "Name", "river gorge")
    author.type_cell("Terrains", 3, "Code", "rg")
    assert "no other row has" in author.window.status.text()
    author.page("General")
    author.pick("Palette", "Green")
    author.click(author.named("Briefing"))
    QApplication.clipboard().setText('Hold the "Meuse"\nbridges.\n\n\nThen \\ wait.')
    author.keys("Ctrl+A", "Ctrl+V")
    pick_file(tmp_path / "mine")
    author.keys("Ctrl+S")
    system = load_scenario(tmp_path / "mine.toml")
    assert system.scenario.briefing == 'Hold the "Meuse" bridges.\n\nThen \\ wait.'
    assert (system.scenario.palette, system.compiled.terrain("Beja").name) == (
        "green",
        "river gorge",
    )


def test_the_help_has_no_trace_of_tunisia_but_the_authors_credit():
    found = {
        topic.title: {trace[0] for trace in TRACES.finditer(topic.markdown)}
        for topic in topics(load_scenario("ardennes"))
    }
    assert {title: traces for title, traces in found.items() if traces} == {
        "About the game": {"Tunis"}
    }


def test_nothing_that_is_shown_or_printed_has_a_trace_of_tunisia():
    game = Campaign.new("ardennes", 3, settings={"tables.poor_weather_from": [1]})
    system, stages = host_of(game).system, set()
    shown = [system.presenter.base_map.legend, system.rebuilt_note()]
    for _ in random_game(game, 3):
        view = game.view()
        if (stage := (view.day, view.step)) not in stages:
            stages.add(stage)
            for who in ("staff", "axis"):
                view, presenter = game.view(who), system.presenter
                shown += [system.prompt(view), print_pack(system, view), presenter.situation(view)]
                shown += [presenter.sections(view, page.key) for page in presenter.pages_for(view)]
                shown += [presenter.place_card(view, box) for box in view.battles]
    text = repr([*shown, list(map(str, game.log()))])
    assert "Bastogne" in text and "Deep snow" in text and "Army Group B has" in text
    assert {text[max(0, m.start() - 40) : m.end() + 20] for m in TRACES.finditer(text)} == set()


def test_long_names_for_the_sides_fit_the_battles_panel(seat):
    game = Campaign.new("ardennes", 1)
    play(game, "weather 1 | order X5 to Clervaux | move")
    user = seat(game)
    panel = user.panel("battles")
    for label in ("Army Group B wins", "Continues", "Use the stand-in"):
        button = user.button(label, panel)
        assert button.mapTo(user.window, button.rect().topRight()).x() < user.window.width()


def test_a_reopened_theatre_lists_its_own_terrains_and_nations(user, pick_file, tmp_path):
    user.pick("Scenario", "Ardennes")
    author = Author(user)
    assert list(author.doc["terrains"]) == [*"FRGOTM"]
    assert list(author.doc["nations"]) == ["american", "german"]
    author.page("Terrains")
    author.type_cell("Terrains", 0, "Name", "pines")
    pick_file(tmp_path / "mine.toml")
    author.keys("Ctrl+S")
    assert load_scenario(tmp_path / "mine.toml").scenario.terrains["F"].name == "pines"
    assert "british" not in (tmp_path / "mine.toml").read_text()


def test_a_side_sees_its_own_arrivals_and_not_the_enemys():
    game = Campaign.new("ardennes", 1)
    system = host_of(game).system
    shown = repr(list(system.presenter.sections(game.view("allies"), "reinforcements")))
    later = [unit for unit in system.scenario.unit if (unit.arrives or 0) > 1]
    assert {(unit.side, f" {unit.id} " in shown) for unit in later} == {
        ("allies", True),
        ("axis", False),
    }
