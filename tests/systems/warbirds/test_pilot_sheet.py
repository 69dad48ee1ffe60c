"""Pilots' results from a spreadsheet."""

import pytest

from tests.helpers import DATA, journal_of, play
from tests.systems.warbirds.corridor import QUIET_FRAME, state
from tests.systems.warbirds.test_by_the_text import wargame
from tunisgui.scenario.importing.importer import Import
from tunisgui.scenario.importing.spreadsheet import read_paste

SAMPLE = (DATA / "pilots.csv").read_text("utf-8")
HEAD = "Pilot,Side,Fate,Vehicles,Division,Frame\n"


def read(game, text, name="set 1"):
    sheet = journal_of(game).system.sheet(game.view(), name)
    return sheet, Import(read_paste(text), sheet.layout).read().tried(sheet.objections)


def take(game, text, name="set 1"):
    sheet, reading = read(game, text, name)
    assert not reading.faults
    play(game, "|".join(sheet.commands(reading.results)))


def figures(game, side):
    tally = state(game).tally(side, 1)
    return tally.aircraft, tally.pilots, tally.veterans, tally.drivers, tally.vehicles


def test_rows_add_up_and_a_second_import_replaces_or_adds():
    game = wargame("vehicles X1 3")
    for _ in range(2):
        take(game, SAMPLE)
        assert (figures(game, "allies"), figures(game, "axis")) == (
            (2, 0, 1, 0, 2),
            (1, 1, 0, 1, 9),
        )
    take(game, SAMPLE, "add 1")
    assert figures(game, "axis") == (2, 2, 0, 2, 18)


def test_one_sides_sheet_leaves_the_other_alone_and_a_squad_gives_the_side():
    game = wargame("losses axis 5 aircraft|vehicles A1 3, X1 2")
    take(game, "Frame 1 log\nCallsign;Squadron;Kills;Result\nRook;324 Wing RAF;2;Captured")
    assert (figures(game, "allies"), figures(game, "axis")) == ((5, 0, 0, 0, 2), (1, 0, 0, 0, 3))


def test_last_weeks_sheet_corrects_last_week():
    game = wargame(QUIET_FRAME)
    take(game, SAMPLE, "amend 1")
    assert figures(game, "axis") == (1, 1, 0, 1, 9) and state(game).divisions["A1"].cp == 5


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("Al,Axis,crashed,,,", '"crashed" is not landed'),
        ("Al,Axis,,,,", "fate: is missing"),
        ("Al,Axis,landed,3,,", "division: is missing"),
        ("Al,Axis,landed,3,X1,", "own side"),
        ("Al,Axis,landed,3,A4,", "not a division on the map"),
        ("Al,Axis,landed,1.5,A1,", "whole number"),
        ("Al,Axis,landed,,,2", "is not frame 1"),
        ("Al,Axis,KIA,,,\nal,gold,killed,,,", "killed twice"),
    ],
)
def test_a_doubtful_row_is_named_and_nothing_is_taken(rows, fault):
    reading = read(wargame(), HEAD + rows)[1]
    assert not reading.ready and fault in reading.faults[0]
