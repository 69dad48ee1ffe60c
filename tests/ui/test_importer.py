"""Lists from and to spreadsheets, by mouse and keyboard."""

import csv

import pytest
from PySide6.QtWidgets import QApplication

from tests.helpers import tunis, unit
from tunisgui.ui.dialogs.importer import Importer
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.forms.page_window import PageWindow
from tunisgui.ui.lab.window import Lab


@pytest.fixture
def user(launch):
    return launch()


def test_forces_go_out_as_csv_and_to_the_lab(user, author, pick_file, tmp_path):
    author.page("Units")
    author.type_cell("Units", 0, "Name", "=Blade()")
    pick_file(tmp_path / "forces.csv")
    author.press("Export")
    assert (
        list(csv.reader((tmp_path / "forces.csv").open(encoding="utf-8-sig")))[1][1] == "'=Blade()"
    )
    before = author.doc["unit"]
    author.press("Import")
    dialog = author.opened(Importer)
    author.press("Choose a file", dialog)
    author.press("Replace the table", dialog)
    assert author.doc["unit"] == before and author.doc["rebuilt"] == ["map"]
    author.press("Send it to the lab")
    lab = user.opened(Lab)
    user.pick("What differs", "force list", lab)
    user.press("Choose", lab)
    assert [f.experiment.scenario.unit[0].name for f in lab.setup.findings()] == ["=Blade()"] * 2


def test_a_roster_comes_in_and_goes_out(launch, pick_file, tmp_path):
    user = launch("race-for-tunis")
    user.keys("F10")
    hall = user.opened(PageWindow)
    (tmp_path / "in.csv").write_bytes(
        "Saturday;;\nPlayer;Team;Role\n=Zoé;Allied;\nR 1;;umpire\n".encode("cp1252")
    )
    pick_file(tmp_path / "in.csv")
    user.press("Import", hall)
    dialog = user.opened(Importer)
    user.press("Choose a file", dialog)
    user.press("Add these people", dialog)
    pick_file(tmp_path / "out.csv")
    user.press("Export", hall)
    assert (tmp_path / "out.csv").read_text("utf-8-sig").split()[1:] == [
        "'=Zoé,allies,commander,",
        "R",
        "1,,referee,",
    ]


def test_the_importer_offers_alphabets_for_a_file_that_names_none(author, pick_file, tmp_path):
    data = "id,name,nation,mobility\nA1,Гвардия,UK,foot".encode("cp1251")
    (tmp_path / "a.csv").write_bytes(data)
    pick_file(tmp_path / "a.csv")
    author.page("Units")
    author.press("Import")
    dialog = author.opened(Importer)
    author.press("Choose a file", dialog)
    assert "Check the spelling of" in dialog.findings.toPlainText()
    author.pick("Alphabet", "Cyrillic", dialog)
    author.press("Replace the table", dialog)
    assert author.doc["unit"][0]["name"] == "Гвардия"


def importing(author, page, text):
    author.page(page)
    author.press("Import")
    dialog = author.opened(Importer)
    QApplication.clipboard().setText(text)
    author.press("Paste", dialog)
    return dialog


def test_a_list_in_its_own_words_is_mended_in_the_importer(author):
    before = len(author.doc["unit"])
    rows = "".join(f"Gruppe {n}\tGER\tgroup\t3\n" for n in range(200))
    dialog = importing(
        author, "Units", f"Saturday\nWho\tFlag\tEchelon\tMen\nGuards\tUK\tII\tx\n{rows}"
    )
    author.pick("Headings", "Headings in row 2", dialog)
    author.pick("Column 1", "Name", dialog)
    dialog.preview.scrollToItem(dialog.preview.item(1, 4))
    author.pick("Column 4", "Stands: rifle", dialog)
    assert dialog.findings.toPlainText().startswith("3 faults") and not dialog.take.isEnabled()
    assert [*dialog._asked.values()][-1] == "The missing type (201 rows)"  # which has a default
    author.pick("The missing mobility (201 rows)", "Foot", dialog)
    author.pick('"group" under size (200 rows) means', "Regiment", dialog)
    dialog.preview.item(1, 4).setText("9")
    author.click(dialog._adding)
    said = "A37 Guards: Allies, British, Battalion, Infantry, Foot; 9 rifle"
    assert dialog.preview.item(1, 0).text() == said
    author.press("Add to the table", dialog)
    assert len(author.doc["unit"]) == before + 201
    assert [author.doc["unit"][-1][key] for key in ("id", "size")] == ["X236", "regiment"]


def test_boxes_and_roads_come_from_plain_lists(author):
    dialog = importing(author, "Boxes", "Town,X,Y,Terrain\nAsh,200,300,P\nElm,600,300,hills")
    author.press("Replace the table", dialog)
    assert [(box["lane"], box["band"]) for box in author.doc["box"]] == [(2, 1), (2, 3)]
    dialog = importing(author, "Roads", "From,To,Surface\nash,Elms,All weather")
    author.pick('"Elms" under to (1 row) means', "Elm", dialog)
    author.press("Replace the table", dialog)
    assert author.doc["road"] == [{"between": ["Ash", "Elm"], "surface": "all-weather"}]


def test_one_undo_takes_back_a_whole_paste(seat):
    user = seat(tunis(*(unit(f"A{n}", "Bone") for n in (1, 2, 3)), script="weather 1"))
    QApplication.clipboard().setText("A1-A2 Beja\n#3 Tabarka")
    user.keys("F4")
    orders = user.opened(PageWindow)
    user.press("Paste a sheet", orders)
    user.press("Take these lines", user.opened(PasteDialog))
    assert [each.route[-1] for each in user.view.units.values()] == ["Beja", "Beja", "Tabarka"]
    user.opened(PageWindow)
    user.keys("Ctrl+Z")
    assert not any(each.route for each in user.view.units.values())


@pytest.mark.parametrize("key", ["Tab", "Return"])
def test_a_typed_answer_counts_however_its_box_is_left(author, key):
    QApplication.clipboard().setText("Unit\tNation\tMove\tInf\tDay\nBuffs\tUK\tlorried\t12?\tDay 2")
    author.page("Units")
    author.press("Import")
    dialog = author.opened(Importer)
    author.press("Paste", dialog)
    author.fill('"12?" under rifle (1 row) means', 12, dialog)
    author.keys(key)
    author.press("Replace the table", dialog)
    [read] = author.doc["unit"]
    assert (read["stands"], read["arrives"], read["mobility"]) == ({"rifle": 12}, 2, "motorised")
