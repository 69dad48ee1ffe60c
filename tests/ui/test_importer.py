"""Lists from and to spreadsheets, by mouse and keyboard."""

import csv

import pytest

from tunisgui.ui.dialogs.importer import Importer
from tunisgui.ui.lab.window import Lab
from tunisgui.ui.panels.tunis.hall_dialog import HallDialog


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
    assert [e.scenario.unit[0].name for e in lab.setup.experiments().values()] == ["=Blade()"] * 2


def test_a_roster_comes_in_and_goes_out(launch, pick_file, tmp_path):
    user = launch("race-for-tunis")
    user.keys("F10")
    hall = user.opened(HallDialog)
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
    data = "id,name,nation,mobility\nA1,Dvořák,UK,foot".encode("cp1250")
    (tmp_path / "a.csv").write_bytes(data)
    pick_file(tmp_path / "a.csv")
    author.page("Units")
    author.press("Import")
    dialog = author.opened(Importer)
    author.press("Choose a file", dialog)
    assert 'Check the spelling of "Dvoøák"' in dialog.findings.toPlainText()
    author.pick("Alphabet", "Central European", dialog)
    author.press("Replace the table", dialog)
    assert author.doc["unit"][0]["name"] == "Dvořák"
