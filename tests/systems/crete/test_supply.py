"""Supply, judged from the map over the night."""

import pytest

from tests.helpers import play
from tests.systems.crete.desk import GERMAN_ON_THE_EXIT, desk, stand, state
from tunisgui import Campaign
from tunisgui.geometry.plane import toward
from tunisgui.systems.crete.rules.supply import why_out

DAWN = "wait until day 2 05:00"


def out(game):
    return [s.id for s in state(game).on_table() if why_out(state(game), s)]


def test_crete_road():
    game = Campaign.new("crete", 1)
    play(game, GERMAN_ON_THE_EXIT)
    report = game.do(DAWN)
    assert report.count("The coast road east is cut: it is within medium range of N1") == 1
    assert "open for 0 hours" in report and not state(game).supplied


def test_crete_hq_path():
    game = Campaign.new("crete", 1)
    play(game, "next | path A1 cut")
    assert out(game) == []


@pytest.mark.parametrize(("cut_at", "cut_off"), [("day 1 23:30", ["A1"]), ("day 2 00:00", [])])
def test_an_hqs_path_needs_four_hours_of_the_night(cut_at, cut_off):
    game = desk(stand("A1", "battalion-hq", (130, 90)), start="19:00", script="next")
    play(game, f"wait until {cut_at} | override add axis infantry at 130 95 | {DAWN}")
    assert (out(game), state(game).supplied) == (cut_off, True)
    play(game, "eliminate N1 | wait until day 3 05:00")
    assert out(game) == []


@pytest.mark.parametrize(("bearings", "cut_off"), [(range(0, 360, 45), ["A1"]), ((0, 45, 315), [])])
def test_a_path_goes_round_the_germans_unless_they_ring_it(bearings, cut_off):
    ring = (stand(f"G{b}", at=toward((130, 90), b, 13)) for b in bearings)
    game = desk(stand("A1", "battalion-hq", (130, 90)), *ring, start="19:00", script="next")
    game.do(DAWN)
    assert out(game) == cut_off


def test_a_company_traces_to_its_battalion():
    hqs = stand("A1", "battalion-hq", (130, 90)), stand("A2", "company-hq", (90, 90), hq="A1")
    game = desk(*hqs, stand("G1", at=(110, 90)), start="19:00", script=f"next | {DAWN}")
    assert out(game) == []
    play(game, "override place G1 at 95 90 | wait until day 3 05:00")
    assert out(game) == ["A2"]


@pytest.mark.parametrize(("then", "supplied"), [("note Still", True), ("move G1 to 233 53", False)])
def test_the_referee_rules_the_road_open_until_the_german_moves(then, supplied):
    game = desk(stand("G1", at=(232, 53)), start="19:00", script="next")
    assert "in spite of G1" in game.do("road open")
    play(game, f"{then} | {DAWN}")
    assert state(game).supplied == supplied
