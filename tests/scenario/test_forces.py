"""`tunisgui forces`: a force list as people really save it."""

import datetime
import json
import zipfile

import openpyxl
import pytest

from tests.helpers import bare_map, campaign_of
from tunisgui.campaign import load_scenario
from tunisgui.cli import main
from tunisgui.scenario.importing.forces import read_forces
from tunisgui.scenario.importing.spreadsheet import read_lines

CLEAN = """id,name,side,nation,type,mobility,rifle,tank,ammo
A1,Blade Force,allies,british,armour,motorised,3,9,12
A2,4e Zouaves à pied,allies,french,infantry,foot,12,,
X1,"Koch, III/5",axis,german,parachute,airborne,9,,0
"""
ROWS = [line.replace('"', "").replace(", ", "§").split(",") for line in CLEAN.splitlines()]
ROWS = [[cell.replace("§", ", ") for cell in row] for row in ROWS]


@pytest.fixture
def forces(capsys, tmp_path):
    def forces(data, *flags):
        path = tmp_path / "forces.csv"
        if isinstance(data, openpyxl.Workbook):
            data.save(path)
        else:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["forces", str(path), *(flags or ["--json"])])
        out, err = capsys.readouterr()
        return err if status else out if flags else json.loads(out)["unit"]

    return forces


def joined(separator, rows=ROWS):
    return "\n".join(separator.join(row) for row in rows)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    return book


def merged(rows, *ranges):
    book = workbook(rows)
    for cells in ranges:
        book.worksheets[-1].merge_cells(cells)
    return book


GROUPS = ["", "", "", "", "", "", "Stands", "", "Stores"]
TWO_ROWS = [[*ROWS[0][:6], "Stands", "", "Ammo"], [*[""] * 6, "Rifle", "Tank", ""]]


def test_a_clean_list_makes_a_scenario(forces):
    units = campaign_of(bare_map() + forces(CLEAN, "--scenario", "race-for-tunis")).view().units
    assert (units["A1"].stands, units["A1"].stores) == ({"rifle": 3, "tank": 9}, {"ammo": 12})
    assert (units["A2"].name, units["X1"].stores) == ("4e Zouaves à pied", {"ammo": 0})


@pytest.mark.parametrize(
    "data",
    [
        joined(";"),
        joined("\t").encode("utf-16"),
        joined("|").encode("utf-16-le"),
        CLEAN.replace(
            "type,mobility,rifle,tank",
            "Branch of service,Mobility type,Rifle (stands),No. of tanks",
        ),
        CLEAN.replace("british,armour", "BRIT,ARMD").replace("foot", "Non Motorized"),
        CLEAN.replace("foot", "Self Motorized").replace("german", "GER").replace(",,0", ",,-"),
        CLEAN.replace(",,0", ",none,none"),
        joined(";", [[str(n or "No"), *row] for n, row in enumerate(ROWS)]),
        CLEAN.encode("cp1252"),
        CLEAN.encode("mac_roman"),
        CLEAN.replace("\n", "\r\n\r\n,,,\r\n").encode("utf-8-sig"),
        "sep=;\nForces for Saturday;;\n\n" + joined(";") + "\nTotal;;;;;;24;9;12",
        CLEAN.replace("id,name,side,nation", " ID , Unit ,SIDE,Nationality").replace(
            "rifle", "Rifles"
        ),
        CLEAN.replace("allies,british,armour,motorised", "Allied,UK,Armor,Motorized").replace(
            "axis", ""
        ),
        CLEAN.replace(",9,12", ",9.0, 12 ").replace("12,,", "12,-,"),
        CLEAN.replace("X1", "Axis,,,\n" + CLEAN.split()[0] + "\nX1"),
        joined(
            ";", [["", *reversed(row), "see me" if n else "Notes"] for n, row in enumerate(ROWS)]
        ),
        CLEAN + "Total Allies,,,,,,15,9,12\n,,,,,,24,9,12\n",
        workbook(ROWS, [["Name", "Side", "Phone"], ["Ann", "allies", "555"]]),
        merged(ROWS, "C2:C3"),
        merged([["Forces"], *ROWS[:3], ["", "Total", *[""] * 4, "15"], ROWS[3]], "A1:I1", "C3:C5"),
        merged(
            [*TWO_ROWS, *ROWS[1:]], "G1:H1", "I1:I2", "C3:C4", *(f"{c}1:{c}2" for c in "ABCDEF")
        ),
        merged([GROUPS, *ROWS], "G1:H1"),
        joined(";", [["Forces"], *TWO_ROWS, *ROWS[1:3], *TWO_ROWS, ROWS[3]]),
        workbook([["Order of battle"], [], *ROWS]),
        workbook(ROWS[:3], [["Read me"]], [ROWS[0], ROWS[3]]),
    ],
    ids=lambda _: "",
)
def test_any_spelling_reads_like_the_clean_list(forces, data):
    assert forces(data) == forces(CLEAN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.replace("foot", "fot"), 'row 3: mobility: "fot" is not'),
        (CLEAN.replace("A2", "a1"), 'row 3: id: "a1" is also in row 2'),
        (CLEAN.replace(",3,9", ",3.5,9"), "row 2: rifle: must be a whole number"),
        (CLEAN.replace(",9,12", ',9,"1,200"'), 'no separator, not "1,200"'),
        (CLEAN.replace("french", "german"), "row 3: nation: the nation"),
        (CLEAN.replace("french", "frenhc"), "Did you mean french?"),
        (CLEAN.replace("tank", "tnak"), '"tnak" has figures, but is unknown. Did you mean tank'),
        (CLEAN.replace("tank", "Tanks (medium)").replace("12,,", "12,—,"), "has figures"),
        (CLEAN.replace("ammo", "rifles"), 'Two columns give rifle: "rifle" and "rifles"'),
        (CLEAN + ",".join(reversed(ROWS[0])), "row 5: has the headings again, but changed"),
        (CLEAN.replace('"', ""), "row 4: has more cells"),
        (CLEAN.replace("Blade Force", ""), "row 2: name: is missing"),
        (CLEAN.replace("ammo", "AT"), "row 2 and row 4: at: is a starting box"),
        (",,,,,,Ammo\n" + CLEAN, '"rifle Ammo" has figures'),
        (merged(ROWS, "A2:A3"), '"A1" is also in'),
        (CLEAN.partition("\n")[2], "has no column for name"),
        (CLEAN.partition("\n")[0], "no rows under its headings"),
        (CLEAN.replace("Blade", '"Blade').replace("4e", '6"'), "row 2: a quotation mark is opened"),
        (CLEAN.replace("Blade", '"Blade').replace("pied", 'pied"'), "row 2: a quotation mark is"),
        (
            CLEAN.replace("type", "Tipe").replace("armour", "x").replace("infantry", "y"),
            "mean type?",
        ),
        (workbook([ROWS[0], [*ROWS[1][:6], "#N/A"]]), "cell G2 holds the spreadsheet's error #N/A"),
        (workbook([*ROWS, *[[]] * 20_000, ROWS[1]]), "limit of 20,000 rows"),
        ("", "is empty"),
        ("a\n" * 30_000, "limit of 20,000 rows"),
        (b"PK\x03\x04 broken", "not an XLSX workbook"),
        (workbook([ROWS[0], ["A1", datetime.date(2026, 1, 6), *ROWS[1][2:]]]), "made it a date"),
        (workbook([ROWS[0], [*ROWS[1][:6], "=1+2"]]), "formula with no saved result"),
    ],
    ids=lambda _: "",
)
def test_a_fault_names_its_row_and_cause(forces, data, cause):
    assert cause in forces(data)


@pytest.mark.parametrize(
    "headings",
    [
        ",,,,Stands,,Ammunition,\n{}Tank,Arty,Tank,Arty",
        ",,,,,,Ammo,\n{}Tank,Arty,Tank,Arty",
        "Unit,,,,Tank,Artillery,Tank,Artillery\n{}stands,stands,ammo,ammo",
    ],
)
def test_the_upper_heading_tells_stands_from_their_ammunition(forces, headings):
    [unit] = forces(headings.format("ID,Name,Nation,Mobility,") + "\nA1,Blade,UK,motor,1,2,3,4")
    assert unit["stands"] == {"tank": 1, "artillery": 2}
    assert unit["stores"] == {"tank-ammo": 3, "artillery-ammo": 4}


@pytest.mark.parametrize(
    ("name", "read", "alphabet"),
    [("Pułk Ułanów", "Pułk Ułanów", "Central"), ("Dvořák", "Dvořák", "Central")],
)
def test_a_guessed_alphabet_is_owned_up_to(tmp_path, name, read, alphabet):
    (path := tmp_path / "a.csv").write_bytes(
        CLEAN.replace("4e Zouaves à pied", name).encode("cp1250")
    )
    units, [note, *_] = read_forces(load_scenario("race-for-tunis"), path)
    assert units[1]["name"] == read
    assert f'read as {alphabet} European. Check the spelling of "{read.split()[0]}"' in note


def test_a_side_goes_by_its_own_name(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,side,type\nE1,Eastern Empire,armour")
    assert read_forces(load_scenario("island-war"), path)[0][0]["side"] == "axis"


def notes_on(tmp_path, book):
    book.save(path := tmp_path / "a.xlsx")
    return " ".join(read_forces(load_scenario("race-for-tunis"), path)[1])


def test_every_sheet_and_blank_that_is_not_used_is_named(tmp_path):
    book = workbook(ROWS[:3], [ROWS[3]], [ROWS[0], ROWS[3]])
    book.worksheets[-1].sheet_state = "hidden"
    notes = notes_on(tmp_path, book)
    assert '"Sheet2" (1 row) lacks our headings, and is left out' in notes
    assert '"Sheet3" (2 rows) is hidden, and is left out' in notes
    assert "A blank under ammo is not counted" in notes


def test_a_formula_that_gives_nothing_is_a_blank(forces, tmp_path):
    workbook([ROWS[0], [*ROWS[1][:7], '=""']]).save(tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as old, zipfile.ZipFile(tmp_path / "b", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'r="H2"', b'r="H2" t="str"'))
    assert forces((tmp_path / "b").read_bytes())[0]["stands"] == {"rifle": 3}


def test_the_command_line_answers_the_importers_questions(forces):
    text = "Who,Country,Size,Points\nGuards,UK,brigade,40\nNord,GER,II,30"
    flags = ["--column", "Who=name", "--column", "Points=", "--set", "mobility=foot"]
    units = json.loads(forces(text, "--json", *flags, "--set", "size:brigade=III"))["unit"]
    assert [(u["id"], u["size"], u["mobility"]) for u in units] == [
        ("A1", "regiment", "foot"),
        ("X1", "battalion", "foot"),
    ]


def test_sheets_that_are_pasted_as_one_are_named(tmp_path):
    workbook([["7", "Beja"]], [["7", "Tunis"]]).save(tmp_path / "orders.xlsx")
    text, [note] = read_lines(tmp_path / "orders.xlsx")
    assert text == "7\tBeja\n7\tTunis" and "are read as one" in note
