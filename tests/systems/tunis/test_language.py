import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import campaign_of, journal_of, scenario_text, tunis, unit
from tunisgui import CommandError
from tunisgui.engine.errors import AmbiguousError
from tunisgui.engine.rulebook import Note
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language.grammar import GRAMMAR


@pytest.fixture(scope="module")
def game():
    units = unit("A1", "Bone", name="Blade Force"), unit("A7", "Bone"), unit("X1", "Tunis")
    return tunis(*units, script="weather 1")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("order a7 to medj via beja", c.OrderTo(("A7",), "Medjez el Bab", ("Beja",))),
        ("ORDER  A1,a7\tTO Medjez-el-Bâb.", c.OrderTo(("A1", "A7"), "Medjez el Bab")),
        (
            "order a1 a7 to béja via la c; souk el",
            c.OrderTo(("A1", "A7"), "Beja", ("La Calle", "Souk el Arba")),
        ),
        ("order a1 to beja via Le Kef Testour", c.OrderTo(("A1",), "Beja", ("Le Kef", "Testour"))),
        ("result sidi n allied win retreat mat", c.Win("Sidi Nsir", "allies", "Mateur")),
        ("result souk el axis win surrender", c.Win("Souk el Arba", "axis", None)),
        ("override mobility a1 Semi-Motorized", c.SetMobility("A1", "semi-motorised")),
        ("rolloff x1 3 4", c.RollOff("X1", 3, 4)),
        ("note Mind, the gap;  é", Note("Mind, the gap;  é")),
    ],
)
def test_commands_as_people_type_them(game, line, command):
    assert journal_of(game).parse(line, "staff") == command


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odrer a1 to beja", "Did you mean order?"),
        ("order a1 to medjaz via beja", "Did you mean Medjez el Bab?"),
        ("order a1 to souk el arbx", "Did you mean Souk el Arba?"),
        ("order a1 to fahs", "Did you mean Pont du Fahs?"),
        ("order a9 to beja", 'No unit is known as "a9"'),
        ("order a1 to", "unfinished"),
        ("order a1 to beja via", "unfinished"),
        ("result beja alies win surrender", "Did you mean allies?"),
        ("result beja contineus", "Did you mean continues?"),
        ("weather 7", "from 1 to 6"),
        ("weather -1", "from 1 to 6"),
        ("drop a1 at beja", 'Write "drop UNIT, ... on BOX"'),
        ("undo 2", "alone"),
        ("losses a1 2", "a number and a name"),
        ("move now", '"now" does not fit'),
        ("hold a1\nhold a7", "one command at a time"),
        ("hold " + "a1 " * 10_000, "limited to 20,000"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_cause(game, line, message):
    with pytest.raises(CommandError) as caught:
        game.do(line)
    assert message in str(caught.value)


def test_a_short_name_that_fits_two_boxes_is_ambiguous(game):
    with pytest.raises(AmbiguousError, match="Souk Ahras or Souk el Arba"):
        game.do("order a1 to souk")


def test_comments_and_blank_lines_do_nothing(game):
    before = game.log()
    assert game.do("  # only a comment") == game.do("") == ""
    assert game.log() == before


def test_a_name_may_hold_command_words():
    text = scenario_text(unit("A1", "Bone")).replace('"La Calle"', '"Via to 2"')
    game = campaign_of(text)
    game.do("weather 1")
    assert "Bone, Via to 2, Tabarka" in game.do("order A1 to Tabarka via Via to 2")


@pytest.mark.parametrize(
    ("partial", "lines"),
    [
        ("or", ["order "]),
        ("order a", ["order A1 ", "order A7 "]),
        ("order blade", ["order A1 "]),
        ("order a1 ", ["order a1 A7 ", "order a1 X1 ", "order a1 to "]),
        ("order a1 to souk e", ["order a1 to Souk el Arba "]),
        ("order a1 to beja ", ["order a1 to beja via "]),
        ("order a1 to beja via bone,gh", ["order a1 to beja via bone, Ghardimaou "]),
        ("wea", []),
        ("losses a1 2 ta", ["losses a1 2 tank ", "losses a1 2 tank-ammo "]),
    ],
)
def test_completion(game, partial, lines):
    assert game.complete(partial) == lines


WORDS = sorted({word for form in GRAMMAR.forms for word in form.usage.split()})
WORDS += ["a1", "x1", "beja", "le", ",", "3", "allies", "²", "\0", "\ud800", "#", "undo"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=7))
def test_any_line_is_carried_out_or_clearly_refused(game, words):
    line, before = " ".join(words), game.view()
    game.complete(line)
    try:
        report = game.do(line)
    except CommandError as error:
        assert str(error).encode("utf-8")
    else:
        if report:
            game.redo() if report.startswith("Undone") else game.undo()
    assert game.view() == before
