"""The scenario editor, by mouse and keyboard."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.helpers import journal_of
from tests.ui.author import Author
from tests.ui.user import CTRL, words
from tunisgui import Campaign
from tunisgui.campaign import bundled_scenarios, load_scenario
from tunisgui.ui.dialogs.importer import Importer

FORCES = """No\tFormation\tNationality\tMoves\tRifles
A1\t<b>Buffs\tUK\tmotorized\t9
X1\tLivorno\tItaly\tfoot\t6
"""


@pytest.fixture
def user(launch):
    return launch()


def names(author):
    return [box["name"] for box in author.doc.get("box", ())]


def test_a_scenario_from_nothing_to_a_verdict(user, author, pick_file, tmp_path, launch):
    author.keys("Ctrl+N")
    author.press("Add a box")
    for name, x in (("Gela", 300), ("Enna", 900), ("Messina", 1600)):
        author.click(author.at(x, 500 + x / 100))
        author.type(name)
        author.keys("Return")
    assert {box["y"] for box in author.doc["box"]} == {500}  # snapped into line
    author.pick("Entry side", "Axis")
    author.click(author.named("Port"), at=author.named("Port").rect().topLeft() + QPoint(6, 6))
    author.press("All-weather road")
    author.drag(author.place("Gela"), author.place("Enna"))
    author.follow_check("unreachable")
    assert author.named("Name").text() == "Messina"
    author.press("Play it")
    assert "First mend 1 fault" in author.window.status.text()
    author.press("Fair-weather road")
    author.drag(author.place("Enna"), author.place("Messina"))
    author.press("Land outline")
    for corner in ((100, 300), (1800, 250), (1700, 800), (200, 750)):
        author.click(author.at(*corner))
    author.press("Select and move")
    author.click(author.place("Gela"))
    author.pick("Entry side", "Allies")
    author.pick("Terrain", "Coastal")

    author.page("Units")
    author.press("Import")
    dialog = author.opened(Importer)
    QApplication.clipboard().setText(FORCES)
    author.press("Paste", dialog)
    assert dialog.findings.toPlainText().startswith("2 rows read.")
    author.press("Replace the table", dialog)
    author.window.activateWindow()
    author.settle()
    author.press("Add a row")
    author.type_cell("Units", 2, "Stands", "4 tank, recon 2")
    author.follow_check("to draw")
    author.keys("Ctrl+A")
    author.type("1, 0")
    author.keys("Return")
    author.follow_check("never be drawn")
    author.set("Axis draws", "2, 0")
    author.page("Settings")
    author.set("Days", 2)
    author.page("Sides")
    author.set("Axis name", "Sixth Army")
    author.page("General")
    author.fill("Title", "Sicily")  # saving must take what is still being typed
    pick_file(tmp_path / "sicily")
    author.keys("Ctrl+S")
    assert author.checks() == ["The checks find nothing wrong."]
    made = author.doc
    author.keys("Ctrl+N")
    pick_file(tmp_path / "sicily.toml")
    author.keys("Ctrl+O")
    assert author.doc["box"] == made["box"] and author.doc["unit"] == made["unit"]
    scenario = load_scenario(tmp_path / "sicily.toml").scenario
    assert (scenario.title, scenario.sides.axis.name, len(scenario.land)) == (
        "Sicily",
        "Sixth Army",
        4,
    )
    assert scenario.box[2].port and scenario.unit[2].stands == {"tank": 4, "recon": 2}

    author.press("Play it")
    user.qtbot.waitUntil(user.window.isActiveWindow)
    for _ in range(30):
        if user.view.step != "finished":
            user.keys("Ctrl+Return")
            if user.question:
                user.agree()
    assert "The verdict" in user.desk.fittings.banner.title.text()
    assert "Sixth Army" in user.desk.fittings.banner.text.full_text


def test_moving_renaming_aligning_deleting_and_undoing(author):
    start = author.doc
    author.drag(author.place("Beja"), author.at(860, 345))
    beja = names(author).index("Beja")
    assert author.doc["box"][beja] != start["box"][beja]
    author.set("Name", "Tunis")
    assert "another box has that name" in author.window.status.text()
    author.set("Name", "Vaga")
    assert "Beja" not in str(author.doc["road"]) and "Vaga" in str(author.doc["road"])
    author.click(author.place("Bone"))
    author.click(author.place("Bizerte"), CTRL)
    author.press("Align in a row")
    assert len({box["y"] for box in author.doc["box"] if box["name"] in ("Bone", "Bizerte")}) == 1
    author.click(author.place("Sfax"))
    author.keys("Left", "Del")
    assert "Sfax" not in str(author.doc) and "Axis have no entry" not in str(author.checks())
    author.keys(*["Ctrl+Z"] * 5)
    assert author.doc == start
    author.keys("Ctrl+Y")
    assert author.doc != start


def test_the_checks_find_overlaps_and_double_roads(author):
    author.page("Roads")
    author.press("Add a row")
    author.follow_check("duplicate road")
    assert author.window.tabs.currentIndex() == 0 and author.window.draft.picked == [("road", 75)]
    author.keys("Ctrl+Z")
    author.drag(author.place("Bone"), author.place("La Calle"))
    assert any("overlaps" in text for text in author.checks())


def test_a_rebuilt_value_keeps_its_label_until_it_is_replaced(author):
    author.page("Tables")
    assert "Draws (reconstructed)" in words(author.window)
    author.set("Draws", "twelve")
    assert "must be a whole number" in author.window.status.text()
    author.set("Draws", "10 5")
    assert "Draws (reconstructed)" not in words(author.window)
    assert "draw table" not in author.window.draft.check().rebuilt()


def test_closing_asks_and_a_bundled_file_is_never_written(user, author, pick_file):
    path = bundled_scenarios()["race-for-tunis"]
    before = path.read_bytes()
    author.click(author.place("Sfax"))
    author.keys("Del")
    pick_file(path)
    author.keys("Ctrl+S")
    assert "never overwritten" in author.dialog().text() and path.read_bytes() == before
    author.click(author.dialog().button(QMessageBox.StandardButton.Ok))
    assert not user.window.close()
    author.click(author.dialog().button(QMessageBox.StandardButton.Cancel))
    assert author.window.isVisible() and "Sfax" not in names(author)


def test_a_large_scan_is_scaled_fitted_zipped_and_played(user, author, pick_file, tmp_path):
    scan = QImage(6000, 3000, QImage.Format.Format_RGB32)
    scan.fill(QColor("#00c000"))
    scan.save(str(tmp_path / "scan.jpg"))
    (tmp_path / "notes.png").write_text("not a picture")
    pick_file(tmp_path / "notes.png")
    author.press("Choose a picture")
    assert "not a PNG or JPEG" in author.window.status.text()
    pick_file(tmp_path / "scan.jpg")
    author.press("Choose a picture")
    author.press("Slide the picture")
    author.drag(author.at(100, 100), author.at(200, 200))
    author.press("Stretch the picture")
    author.drag(author.at(1200, 1000), author.at(700, 600))
    fitted = [author.doc["scan"][key] for key in ("x", "y", "width", "height")]
    assert fitted == pytest.approx([150, 150, 960, 480], abs=12)
    pick_file(tmp_path / "whole.zip")
    author.menu("File", "zip")
    with Campaign.new(tmp_path / "whole.zip", path=tmp_path / "a.campaign"):
        (tmp_path / "whole.zip").unlink()
    user.window.campaign_files.load(tmp_path / "a.campaign")
    user.settle()
    sheet = journal_of(user.window.game).system.presenter.base_map
    assert QImage.fromData(sheet.backing.data).width() == 4096
    shown = user.board.viewport().grab().toImage()
    colours = (
        shown.pixelColor(x, y)
        for x in range(0, shown.width(), 9)
        for y in range(0, shown.height(), 9)
    )
    assert sum(colour.green() > 170 > 30 > colour.red() for colour in colours) > 300


def test_painting_an_island(user):
    user.pick("Scenario", "Island War")
    author = Author(user)
    author.press("Forest")
    author.drag(author.place("0304"), author.place("0306"))
    assert [row[2] for row in author.doc["terrain"][3:6]] == ["f"] * 3
    author.press("Town")
    author.click(author.place("0305"))
    author.type("Oakley")
    author.keys("Return")
    author.press("Road")
    author.drag(author.place("0305"), author.place("0506"))
    author.press("Select")
    author.drag(author.place("0405"), author.place("0101"))
    author.follow_check("in the sea")
    author.keys("Ctrl+Z")
    island = author.window.draft.check().compiled
    assert island.name("0305") == "Oakley (0305)" and island.steps["0305", "0405"] == 0.5
    author.set("Columns", 22)
    assert len(author.doc["terrain"][0]) == 22


def scanned(author, pick_file, tmp_path):
    scan = QImage(1200, 700, QImage.Format.Format_RGB32)
    scan.fill(QColor("#00c000"))
    scan.save(str(tmp_path / "scan.png"))
    pick_file(tmp_path / "scan.png")
    author.press("Choose a picture")


def test_a_crete_table_from_a_picture_a_scale_and_zones(user, pick_file, tmp_path):
    user.pick("Scenario", "Crete")
    author = Author(user)
    author.keys("Ctrl+N")
    author.set("Width, cm", 120)
    author.set("Depth, cm", 70)
    author.set("Yards a cm", 25)
    scanned(author, pick_file, tmp_path)
    author.press("Airfield")
    author.hold(*(author.at(x, y) for x, y in ((20, 20), (60, 20), (60, 50), (20, 50))))
    author.let_go(author.at(20, 50))
    author.type("Heraklion")
    author.keys("Return")
    author.press("Stand")
    author.click(author.at(90, 30))
    author.press("Select")
    author.drag(author.at(90, 30), author.at(40, 30))
    compiled = author.window.draft.check().compiled
    assert compiled.ground.find(compiled.stands["S1"].at, ["airfield"]).name == "Heraklion"
    author.press("Play it")
    sheet = journal_of(user.window.game).system.presenter.base_map
    assert (sheet.size, sheet.ruler.real, sheet.backing.width) == ((120, 70), 25, 120)


def test_an_owner_lays_hexes_over_a_scan_and_enters_the_printed_values(user, pick_file, tmp_path):
    user.pick("Scenario", "Kasserine")
    author = Author(user)
    author.keys("Ctrl+N")
    scanned(author, pick_file, tmp_path)
    author.press("Hills")
    author.click(author.place("0404"))
    author.press("Unit")
    author.click(author.place("0403"))
    author.follow_check("the map has hills")
    author.press("Add a row")
    author.type_cell("Terrain chart", 5, "Foot", "2.5")
    author.click(author.cell("Terrain chart", 5, "Terrain"))
    author.keys("F2")
    author.type("hills")
    author.keys("Return")
    author.press("Play it")
    game = user.window.game
    assert journal_of(game).system.presenter.base_map.backing
    assert journal_of(game).system.compiled.costs["hills"].foot == 2.5


def test_a_first_unit_is_whole_and_a_refused_cell_keeps_its_text(author):
    author.keys("Ctrl+N")
    author.page("Units")
    author.press("Add a row")
    assert author.doc["unit"][0]["nation"] == "british"
    author.type_cell("Units", 0, "Stands", "rifle 9, recon x")
    author.keys("F2", "End", "Backspace")
    author.type("3")
    author.keys("Return")
    assert author.doc["unit"][0]["stands"] == {"rifle": 9, "recon": 3}


def test_a_zip_is_a_copy_and_saving_goes_on_to_the_scenarios_own_file(author, pick_file, tmp_path):
    pick_file(tmp_path / "own.toml")
    author.keys("Ctrl+S")
    pick_file(tmp_path / "sent.zip")
    author.menu("File", "zip")
    author.page("General")
    author.set("Title", "Sicily")
    author.keys("Ctrl+S")
    titles = [load_scenario(tmp_path / name).scenario.title for name in ("own.toml", "sent.zip")]
    assert titles == ["Sicily", "The Race for Tunis"]


def test_choices_are_words_and_sides_go_by_their_names(author):
    author.page("Sides")
    author.set("Axis name", "Sixth Army")
    author.page("Settings")
    author.pick("Mud roads", "Closed to motorised units")
    author.page("Map")
    author.click(author.place("Beja"))
    assert author.named("Terrain").currentText() == "Valley"
    author.pick("Held by", "Sixth Army")
    author.pick("No drop", "Both")
    author.page("Boxes")
    row = names(author).index("Beja")
    author.click(author.cell("Boxes", row, "Terrain"))
    author.keys("F2")
    author.type("hi")
    author.keys("Return")
    model = author.named("Boxes").model()
    assert {"Hills", "Sixth Army", "Both"} <= {model.index(row, n).data() for n in range(13)}
    scenario = author.window.draft.check().scenario
    beja = scenario.box[row]
    assert (beja.terrain, beja.held_by, beja.no_drop) == ("H", "axis", ("allies", "axis"))
    assert scenario.settings.mud_roads == "closed"


def test_five_checks_show_at_once_on_a_small_screen(author):
    author.keys("Ctrl+N")
    listed = author.window.checks
    assert len(author.checks()) == 5
    assert listed.viewport().rect().contains(listed.visualItemRect(listed.item(4)).bottomLeft())


def test_renaming_a_nation_or_a_kind_of_stand_follows_it_everywhere(author):
    author.page("Nations")
    author.type_cell("Nations", 0, "Name", "Canadian")
    author.page("Stands")
    author.type_cell("Stands", 2, "Name", "Panzer")
    scenario = author.window.draft.check().scenario
    blade = scenario.unit[0]
    assert (blade.nation, blade.stands["panzer"], blade.stores["panzer-ammo"]) == (
        "canadian",
        9,
        13,
    )
    assert scenario.nations["french"].never_with == ("canadian",)


def test_the_keyboard_keeps_its_place_and_is_never_trapped(author, pick_file, tmp_path):
    author.press("Add a box")
    author.click(author.at(1800, 900))
    author.type("Sousse")
    author.keys("Return")
    assert author.board.hasFocus() and names(author)[-1] == "Sousse"
    author.keys("Tab", "Tab")
    assert author.named("Terrain").hasFocus()
    author.keys("Esc")
    assert author.board.hasFocus()
    pick_file(tmp_path / "own.toml")
    author.page("Units")
    author.click(author.cell("Units", 0, "Name"))
    author.type("Rapier")
    author.keys("Ctrl+S")
    assert "Rapier" in (tmp_path / "own.toml").read_text() and author.named("Units").hasFocus()
    author.keys("Tab")
    assert not author.named("Units").hasFocus()


def test_the_keyboard_paints_and_draws(user):
    user.pick("Scenario", "Kasserine")
    author = Author(user)
    author.keys("Ctrl+N")
    author.press("Forest")
    author.board.setFocus()
    author.keys("Down", "Return")
    assert "".join(author.doc["terrain"]).count("f") == 1
    author.press("Road")
    author.board.setFocus()
    author.keys(*["Shift+Up"] * 3, "Return")
    assert len(author.doc["road"][0]["path"]) == 4
