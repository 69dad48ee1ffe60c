"""Whatever goes into a reader, only a clear error comes out."""

from contextlib import suppress
from random import Random

import pytest

from tests.helpers import journal_of
from tests.scenario.test_forces import CLEAN, ROWS, workbook
from tunisgui import Campaign, CommandError, FileError
from tunisgui.campaign import bundled_scenarios, host_of, load_scenario
from tunisgui.scenario.editing.document import open_doc
from tunisgui.scenario.importing.forces import read_forces
from tunisgui.systems import find_system

BUNDLED = bundled_scenarios()
JUNK = [
    "",
    "0",
    "-1",
    "1e999",
    "9" * 30,
    '""',
    "[]",
    "{}",
    "true",
    '"',
    "é\u202e",
    "\0",
    ",",
    ";",
    "[[",
    "0101",
    '"0101"',
    "nan",
    "[1]",
    '["x"]',
    "to",
    "all",
]
ROUNDS = 40


def mangled(text, rng, gap):
    pieces = text.split(gap)
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(pieces))
        key, equals, _ = pieces[at].partition("=")
        ways = [
            rng.choice(JUNK),
            rng.choice(pieces),
            key + equals + rng.choice(JUNK),
            key + equals + rng.choice(pieces).rpartition("=")[2],
        ]
        pieces[at] = rng.choice(ways)
    return gap.join(pieces)


@pytest.mark.parametrize("name", BUNDLED)
def test_scenarios(name, tmp_path):
    rng, path, refused = Random(name), tmp_path / "a.toml", 0
    for _ in range(ROUNDS):
        path.write_text(mangled(BUNDLED[name].read_text("utf-8"), rng, "\n"), "utf-8")
        try:
            game = Campaign.new(path, 1)
            assert journal_of(game).system.presenter.picture(game.view())
        except FileError as error:
            refused += 1
            assert str(error).startswith(str(path)) and "\n" not in str(error)
            with suppress(FileError):
                kind, doc, _ = open_doc(path, find_system)
                assert kind.support().sketch(doc)
    assert refused


def test_spreadsheets(tmp_path):
    rng, path, system, refused = Random(1), tmp_path / "a", load_scenario("race-for-tunis"), 0
    workbook(ROWS).save(path)
    packed = path.read_bytes()
    for number in range(ROUNDS * 4):
        data = bytearray(packed if number % 4 == 0 else mangled(CLEAN, rng, ",").encode())
        data[rng.randrange(len(data))] = rng.randrange(256)
        path.write_bytes(data)
        try:
            assert read_forces(system, path)[0]
        except FileError as error:
            refused += 1
            assert str(error).startswith(str(path)) and len(str(error)) < 3000
    assert refused


@pytest.mark.parametrize("name", BUNDLED)
def test_commands(name):
    """Each form, filled with words from the game's own vocabulary, as the game goes on."""
    rng, game, refused = Random(name), Campaign.new(name, 1), 0
    system = host_of(game).system
    for _ in range(ROUNDS * 8):
        view, form, words = journal_of(game).view("staff"), rng.choice(system.grammar.forms), []
        try:
            for part in form.parts:
                kind = system.vocabulary(view).get(part.kind)
                known = list(getattr(getattr(kind, "names", kind), "offered", ())) or [
                    "1",
                    "2",
                    "6",
                ]
                words.append(part.word or "2 " * hasattr(kind, "names") + rng.choice(known))
            line = " ".join(words)
            game.do(
                mangled(line, rng, " ") if rng.random() < 0.3 else line,
                rng.choice(("staff", *game.audiences)),
            )
        except CommandError as error:
            refused += 1
            assert str(error)
        if rng.random() < 0.3 and (
            command := system.random_command(journal_of(game).view("staff"), rng)
        ):
            with suppress(CommandError):  # the fuzz may have locked a side's orders
                game.do(host_of(game).system.grammar.spell(command), "staff")
        assert system.presenter.picture(journal_of(game).view("staff")) and system.prompt(
            journal_of(game).view("public")
        )
    assert refused
