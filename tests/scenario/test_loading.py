import unicodedata
import zipfile

import pytest

from tests.helpers import bare_map, journal_of, scenario_text, unit
from tunisgui import Campaign, FileError
from tunisgui.cli import main
from tunisgui.engine.text import did_you_mean

TEXT = scenario_text(unit("A1", "Beja", type="armour", name="Régiment"), unit("X1"))


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return journal_of(Campaign.new(path)).system.scenario

    return load


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="bom"),
        pytest.param(TEXT.encode("utf-16"), id="utf-16"),
        pytest.param(TEXT.encode("cp1252"), id="windows"),
        pytest.param(TEXT.replace("\n", "\r\n"), id="crlf"),
        pytest.param(TEXT.replace("motorised", "Motorized").replace("armour", "ARMOR"), id="us"),
        pytest.param(
            TEXT.replace('at = "Beja"', 'at = " béja"').replace('["Beja",', '["BÉJA",'),
            id="accents",
        ),
        pytest.param(
            TEXT.replace("[[unit]]", "[[Unit]]").replace("mobility =", "Mobility ="), id="keys"
        ),
        pytest.param(
            TEXT.replace('"british"', '"British"').replace('"rifle"', '"Rifle"'), id="case"
        ),
        pytest.param(TEXT.replace('terrain = "V"', 'terrain = "valley"'), id="words"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, content):
    assert load(content) == load(TEXT)


def line_of(text, fragment):
    return text[: text.rindex(fragment)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            'at = "Beja"',
            'at = "Bejaa"',
            'unit 1 ("A1"), at: unknown box "Bejaa". Did you mean Beja?',
        ),
        ('id = "X1"', 'id = "a1"', 'duplicate unit id "a1"'),
        ('name = "Faid"', 'name = "béja"', 'duplicate box "béja"'),
        ('type = "armour"', 'tipe = "armour"', 'unknown key "tipe". Did you mean type?'),
        ('type = "armour"', 'type = "zeppelin"', '"zeppelin" is not infantry, armour'),
        ('nation = "german"', 'nation = "french"', "is on the side allies"),
        ('between = ["Kairouan", "Faid"]', 'between = ["Kairouan", "Fayd"]', 'unknown box "Fayd"'),
        ('between = ["Kairouan", "Faid"]', 'between = ["Sfax", "Faid"]', "duplicate road"),
        ("x = 1610", "x = nan", "finite"),
        ("x = 1610", 'x = "far"', 'must be a number, not "far"'),
        ('name = "Faid"', "name = “Faid”", "curly quotes"),
        ('name = "Faid"', 'name = "Faid #2"', "cannot be typed"),
    ],
)
def test_a_fault_names_file_line_and_cause(load, old, new, cause):
    text = TEXT.replace(old, new)
    with pytest.raises(FileError) as caught:
        load(text)
    assert f"mine.toml, line {line_of(text, new)}" in str(caught.value)
    assert cause in str(caught.value)


ISLAND = '[[box]]\nname = "Malta"\nterrain = "C"\nlane = 1\nband = 1\nx = 0\ny = 0\n'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT + ISLAND, 'unreachable box: no roads join "Malta"'),
        (TEXT.replace('"rifle" = 6', '"lancer" = 6'), 'unknown kind of stand "lancer"'),
        (TEXT.replace('"rifle" = 6', '"rifle" = -6'), "greater than or equal to 0"),
        (TEXT.replace('mobility = "motorised"\n', ""), "mobility: is missing"),
        (TEXT.replace("format = 1", "format = 2"), "newer tunisgui"),
        (TEXT.replace('system = "tunis"', 'system = "os.path"'), "unknown system"),
        ("", "not a scenario"),
        (b"\x89PNG\0\0\x81", "not a text file"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 40_000 + " = 1", "a dotted key is over the limit"),
        ("x = { a" + ' . "a"' * 40_000, "a dotted key is over the limit"),
        ("#" * 10_000_001, "limit of 10 MB"),
        (bare_map() + "[[unit]]\n" * 2001, "the limit is 2,000"),
        (bare_map() + "[[box]]\n" * 4959 + "not even TOML", "the limit is 5,000"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "binary",
)
def test_an_unusable_scenario_is_refused(load, content, cause):
    with pytest.raises(FileError, match=r"mine\.toml") as caught:
        load(content)
    assert cause in str(caught.value)


def test_a_missing_scenario_suggests_a_bundled_one():
    with pytest.raises(FileError, match="Did you mean race-for-tunis"):
        Campaign.new("race-for-tunes")


def test_a_table_is_labelled_rebuilt_until_it_is_replaced(load, tmp_path):
    def rebuilt(text):
        load(text)
        return journal_of(Campaign.new(tmp_path / "mine.toml")).system.rebuilt()

    assert {"map", "forces", "weather table"} <= set(rebuilt(TEXT))
    assert "weather table" not in rebuilt(scenario_text(tables={"poor_weather_from": [6]}))


def test_sides_and_nations_are_data(load, tmp_path):
    extra = '[sides.axis]\nname = "Reds"\n[nations.polish]\nside = "allies"\ncolour = "#ffffff"\n'
    load(scenario_text(unit("A1", nation="Polish")) + extra)
    game = Campaign.new(tmp_path / "mine.toml")
    assert "Reds 13" in game.do("weather 1") + game.do("move") + game.do("end day")
    assert game.view().units["A1"].nation == "polish"


def test_check_quotes_the_words_of_a_file_that_is_not_unicode(tmp_path, capsys):
    text = TEXT.replace("Régiment", "Pułk Ułanów Śląskich")
    (path := tmp_path / "a.toml").write_bytes(text.encode("cp1250"))
    assert main(["check", str(path)]) == 0
    assert '"Pułk", "Ułanów" and "Śląskich"' in capsys.readouterr().err


BROKEN_PNG = b"\x89PNG\r\n\x1a\n and no more"
SCANNED = TEXT + '[scan]\nfile = "Béja.png"\n'


def test_check_refuses_a_scan_that_cannot_be_shown(tmp_path, capsys):
    (tmp_path / "Béja.png").write_bytes(BROKEN_PNG)
    (tmp_path / "a.toml").write_text(SCANNED, "utf-8")
    assert main(["check", str(tmp_path / "a.toml")]) != 0
    assert 'its picture "Béja.png" is' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("form", "encoding"), [("NFC", "utf-8"), ("NFD", "utf-8"), ("NFC", "cp850")]
)
def test_a_zip_from_another_program_opens(tmp_path, form, encoding):
    name = unicodedata.normalize(form, "Béja").encode(encoding)
    stand_in = "Q" * len(name)  # Python would flag the real name as UTF-8
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr(f"maps/{stand_in}.toml", SCANNED)
        archive.writestr(f"maps/{stand_in}.png", BROKEN_PNG)
        archive.writestr(f"__MACOSX/maps/._{stand_in}.toml", "")
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    assert journal_of(Campaign.new(path)).system.scenario.backing().data == BROKEN_PNG


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("arrives", ""), ("Non Motorized", ""), ("unmotorised", ""), ("motorsed", "motorised")],
)
def test_a_hint_is_given_only_when_it_is_close(typed, hint):
    known = {word: word for word in ("rifle", "rifles", "motorised")}
    assert did_you_mean(typed, known) == f" Did you mean {hint}?" * bool(hint)
