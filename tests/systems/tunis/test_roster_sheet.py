"""Rosters as people write them."""

from random import Random

import pytest

from tests.helpers import journal_of, tunis
from tunisgui import CommandError
from tunisgui.scenario.importing.importer import Import
from tunisgui.scenario.importing.spreadsheet import read_paste
from tunisgui.systems.tunis.language import roster_sheet


@pytest.fixture(scope="module")
def compiled():
    return journal_of(tunis()).system.compiled


def pasted(compiled, text):
    return roster_sheet.Jottings(compiled, "commander", "allies").read(text).commands()


def imported(compiled, text):
    people = Import(read_paste(text), roster_sheet.layout(compiled)).read().commands()
    return [roster_sheet.command(person) for person in people]


@pytest.mark.parametrize(
    ("text", "joins"),
    [
        ("Smith, John, Allies", "allies commander John Smith"),
        ("Smith, John\tAxis", "axis commander John Smith"),
        ("Al King, Jr., Axis", "axis commander Al King Jr."),
        ("| Name | Side |\n|---|---|\n| Sue | Axis |", "axis commander Sue"),
        ("1\tJoe\tAxis", "axis commander Joe"),
        ("12. Joe - German", "axis commander Joe"),
        ("Sue – Axis", "axis commander Sue"),
        ("Sue Axis", "axis commander Sue"),
        ("Axis: Sue", "axis commander Sue"),
        ("Axis\nSue", "axis commander Sue"),
        ("Referees:\nJim", "referee Jim"),
        ("Dawn French", "allies commander Dawn French"),
        ("Anne-Marie O'Neil", "allies commander Anne-Marie O'Neil"),
        ("Jim (referee)", "referee Jim"),
        ("Chris\tAllies\tHighland Div", "allies commander Chris"),
        ("Cy;Axis;High Command", "axis high command Cy"),
        ("Cy (Axis High Command)", "axis high command Cy"),
        ("Maxis Highsmith, Allies", "allies commander Maxis Highsmith"),
    ],
)
def test_a_jotted_line(compiled, text, joins):
    assert pasted(compiled, text) == [f"join {joins}"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ed, red", '"red" is no side'),
        ("Ed, Alies", "Did you mean allies?"),
        ("Ed, Axis, refree", "Did you mean referee?"),
        ("Ed, Axis, Allies", "cannot be both"),
        ("Ed\tFox\tAxis", "Which of"),
        ("Ann Lee, Bo Ek, Axis", "Which of"),
        ("Axis: Ann, Bo", "Give each person a line"),
        ("Name,Side\n#N/A,Axis", "spreadsheet's error #N/A"),
    ],
)
def test_a_doubtful_line_is_refused(compiled, text, cause):
    with pytest.raises(CommandError) as caught:
        pasted(compiled, text)
    assert cause in str(caught.value)


def test_what_is_left_out_is_named(compiled):
    [item] = (
        roster_sheet.Jottings(compiled, "referee", None).read("Chris\tAllies\tHighland Div").items
    )
    assert item.said == 'Chris joins: Allied commander. Left out: "Highland Div".'


@pytest.mark.parametrize("read", [pasted, imported])
@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Full name,Which side?\n2026-03-01 10:00,Ann Lee,Allies\n2026-03-01,Bo Ek,Axis",
        'Saturday club\nName,Side\n"Lee, Ann",Allies\nBo Ek,Axis',
        "#;Surname;First name;Team;Phone\n1;Lee;Ann;Allied;555\n2;Ek;Bo;German;556",
    ],
)
def test_a_sheet_with_headings(compiled, read, text):
    assert read(compiled, text) == ["join allies commander Ann Lee", "join axis commander Bo Ek"]


def test_random_rosters_are_read_rightly_or_refused(compiled):
    rng, refused = Random(16), 0
    titles = {
        "allies commander": ["Allies", "allied", "Allied player", "British"],
        "axis commander": ["Axis", "AXIS", "Axis commander"],
        "axis high command": ["Axis high command", "High Command Axis"],
        "referee": ["referee", "Umpire", "ref"],
    }
    styles = ["{g} {s}, {t}", "{s}, {g}, {t}", "{g} {s}\t{t}", "{g} {s} ({t})", "{g} {s} – {t}"]
    styles += ["{t}: {g} {s}", '"{s}, {g}",{t}', "{g} {s};{t};Highland Div", "{g} {s} - {t}"]
    for _ in range(300):
        given = rng.sample(["Ann", "Zoé", "Jean-Luc", "Al", "Max", "Allie", "Hugh"], 3)
        surnames = rng.sample(["Lee", "O'Neil", "High", "Allis", "Reffell", "Dvořák", "French"], 3)
        people = list(zip(given, surnames, rng.choices(list(titles), k=3), strict=True))
        mark, style = rng.choice(["", "{}. ", "{}\t", "- "]), rng.choice(styles)
        text = "\n".join(
            mark.format(n) + style.format(g=g, s=s, t=rng.choice(titles[title]))
            for n, (g, s, title) in enumerate(people, 1)
        )
        try:
            assert pasted(compiled, text) == [f"join {t} {g} {s}" for g, s, t in people], text
        except CommandError:
            refused += 1
    assert refused < 30
