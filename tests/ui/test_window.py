"""The start screen, the command bar, menus, help, layout and files."""

import re
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import everything, journal_of, tunis, unit
from tunisgui import Campaign
from tunisgui.storage.bundled import bundled
from tunisgui.ui.dialogs.help import topics
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.saving.copies_dialog import CopiesDialog
from tunisgui.ui.theme import colour


@pytest.fixture
def user(seat):
    return seat(tunis(unit("A7", "Souk Ahras"), unit("X1", "Tunis"), script="weather 1"))


def test_the_start_screen_sets_lanes_days_switches_and_seed(launch):
    user = launch()
    start = user.window.centralWidget()
    for key, presses in (("lanes", 1), ("days", 2), ("visibility", 1)):
        start.choices[key].setFocus()
        user.keys(*["Down"] * presses)
    assert len(start.preview.map.base_map.places) == 35
    user.click(start.seed)
    user.type("42")
    user.keys("Return")
    game = user.desk.session.game
    settings = journal_of(game).system.scenario.settings
    assert (settings.lanes, settings.days, settings.visibility, game.seed) == (
        (1, 5),
        7,
        "hidden",
        42,
    )


def test_the_example_opens_in_mid_campaign_and_can_be_resumed(launch):
    user = launch()
    user.press("See an example")
    assert (user.view.day, user.view.step) == (3, "orders")
    user.command("note seen")
    user.window.close()
    user = launch()
    user.press("example-")
    assert user.view.notes == ("Day 3: seen",)


def test_a_bad_scenario_is_explained_on_the_start_screen(launch, pick_file, tmp_path):
    (tmp_path / "bad.toml").write_text('system = "tunis"\ntitel = "x"\n')
    user = launch()
    pick_file(tmp_path / "bad.toml")
    user.press("Other")
    start = user.window.centralWidget()
    assert "line 2" in start.problem.text() and "Did you mean title?" in start.problem.text()
    assert not start.start.isEnabled()


def test_after_a_kill_the_window_reopens_at_that_moment(user, launch):
    user.command("order a7 to beja")
    before = everything(user.desk.session.game)
    user.desk.session.game.close()  # all that a dead process gives up is its lock
    assert everything(launch().desk.session.game) == before


def test_the_command_bar_completes_corrects_and_recalls(user):
    bar = user.desk.fittings.command_bar
    user.type("or")
    user.keys("Tab")
    user.type("a7 to medjaz via beja")
    user.keys("Return")
    assert "Did you mean Medjez el Bab?" in bar.reason.text() and bar.refusal.isVisible()
    assert bar.line.text() == "order a7 to medjaz via beja"
    user.keys("Esc")
    user.command("order a7 to medj via beja")
    assert user.view.units["A7"].route[-2:] == ("Beja", "Medjez el Bab")
    assert bar.answer.full_text.startswith("A7 to Medjez el Bab") and not bar.refusal.isVisible()
    user.keys("Ctrl+Z")
    assert user.view.units["A7"].route == ()
    user.keys("Ctrl+Y", "Up")
    assert user.view.units["A7"].route
    assert bar.line.text() == "order a7 to medj via beja"


def test_the_override_form(user):
    user.click(user.counter("X1"))
    user.menu("Staff", "Override or note")
    dialog = user.window.findChild(FormDialog)
    dialog.view.fields["box"].setCurrentText("Atlantis")
    user.press("OK", dialog)
    assert "Atlantis" in dialog.problem.text()
    dialog.view.fields["box"].setCurrentText("faid")
    user.press("OK", dialog)
    assert user.view.units["X1"].box == "Faid"


def test_help_is_searchable(user):
    user.keys("F1")
    help = user.window.tool_windows.help
    user.type("commandeering")
    assert help.page.toPlainText().startswith("T12 Commandeering")
    assert 0 < sum(not help.titles.isRowHidden(n) for n in range(help.titles.count())) < 5


def test_every_link_in_the_help_leads_to_its_topic(user):
    user.keys("F1")
    help, went = user.window.tool_windows.help, []
    for index, topic in enumerate(topics(help.system)):
        for number in range(topic.markdown.count("](")):
            help.titles.setCurrentRow(index)
            for key in [Qt.Key.Key_Tab] * (number + 1) + [Qt.Key.Key_Return]:
                QTest.keyClick(help.page, key)
            went.append(help.titles.currentItem().text())
    lists, phones = "Importing a list", "Setting up phones"
    assert went == [lists, "Paper", phones, "Pasting orders", "The cover", lists]


def test_every_rule_that_the_code_cites_has_help():
    text = bundled("resources", "help", "tunis.md").read_text("utf-8")
    sources = bundled("tunisgui").rglob("*.py")
    cited = {rule for file in sources for rule in re.findall(r'"(T\d+)"', file.read_text("utf-8"))}
    assert len(cited) > 15
    assert cited <= set(re.findall(r"^## (T\d+)", text, re.M))


def test_the_layout_is_remembered_and_can_be_reset(user, launch):
    path = user.desk.session.game.path
    user.menu("View", "Panels", "Log")
    assert user.desk.dock_manager.docks["log"].isHidden()
    user.window.close()
    user = launch(path)
    assert user.desk.dock_manager.docks["log"].isHidden()
    user.menu("View", "Reset the layout")
    assert not any(dock.isHidden() for dock in user.desk.dock_manager.docks.values())
    assert user.panel("log").lines.text.toPlainText()


def test_the_dark_theme(user):
    user.menu("View", "Dark theme")
    assert colour("panel").lightness() < 60
    assert user.window.grab().toImage().pixelColor(user.window.width() - 8, 420).lightness() < 60


def test_a_side_sees_and_commands_only_its_own(user):
    user.command("order x1 to beja")
    user.menu("View", "Show as", "Allies")
    user.press("Allies")
    assert user.board.map.picture.arrows == ()
    assert "Beja" not in user.panel("log").lines.text.toPlainText()
    assert not user.window.menus.actions["undo"].isEnabled()
    user.drag(user.counter("X1"), user.place("Mateur"))
    assert "only its own" in user.board.drag.callout.text()
    assert user.view.units["X1"].route[-1] == "Beja"


def test_a_vanished_folder_offers_to_save_elsewhere(launch, home, pick_file, tmp_path):
    user = launch("race-for-tunis")
    shutil.rmtree(home / "campaigns")
    user.press("Roll the weather")
    assert "folder is missing" in user.dialog().text()
    assert user.view.step == "draw"
    pick_file(tmp_path / "stick")
    user.press("Save elsewhere", user.dialog())
    assert Campaign.open(tmp_path / "stick.campaign", copy=True).view().step == "orders"
    assert user.window.windowTitle().startswith("stick")


def test_a_file_open_elsewhere_offers_a_copy(user, launch, pick_file, tmp_path):
    second = launch(user.desk.session.game.path)
    assert "open in another copy" in second.dialog().text()
    pick_file(tmp_path / "copy.campaign")
    second.press("Work on a copy", second.dialog())
    assert second.desk.session.game.path.name == "copy.campaign"
    assert second.view == user.view


def test_a_damaged_file_is_refused_and_the_game_goes_on(user, pick_file, tmp_path):
    (tmp_path / "bad.campaign").write_bytes(b"SQLite format 3\0" + b"x" * 500)
    pick_file(tmp_path / "bad.campaign")
    user.keys("Ctrl+O")
    assert "damaged" in user.dialog().text()
    user.press("OK", user.dialog())
    user.press("Run the movement")
    assert user.view.step == "battles"
    assert QApplication.activeModalWidget() is None


def test_the_verdicts_layout_is_not_kept_for_the_next_campaign(seat, launch):
    user = seat(tunis(days=1, script="weather 1"))
    usual = user.desk.dock_manager.docks["victory"].height()
    user.press("Run the movement")
    user.press("End the campaign")
    assert user.desk.dock_manager.docks["victory"].height() > usual + 100
    user.window.close()
    assert abs(launch("race-for-tunis").desk.dock_manager.docks["victory"].height() - usual) < 60


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_command_typed_after_the_banners_button_presses_nothing(launch, by_mouse):
    user = launch("race-for-tunis")
    user.command("note first")
    user.press("Draw units") if by_mouse else user.keys("Ctrl+Return")
    user.type("note one more thing")
    user.keys("Return")
    steps = user.desk.session.host.journal.line()[1:]
    assert [step.command for step in steps] == ["note first", "draw", "note one more thing"]


def test_a_new_command_replaces_a_refused_one(launch):
    user = launch("race-for-tunis")
    user.command("move")
    user.command("weather 6")
    assert user.view.step == "orders"
    user.keys("Esc")
    assert user.board.hasFocus()


def test_the_projector_comes_back_with_the_copy_of_a_file_that_a_kill_damaged(user, launch):
    user.keys("F5")
    game = user.desk.session.game
    game.close()
    game.path.write_bytes(game.path.read_bytes()[:5000])
    again = launch()
    again.press("Carry on from this one", again.window.findChild(CopiesDialog))
    again.qtbot.waitUntil(lambda: again.window.projection.on)
