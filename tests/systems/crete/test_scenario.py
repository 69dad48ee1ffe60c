import re

import pytest

from tests.helpers import campaign_of, journal_of, table
from tests.systems.crete.desk import bare_table, stand
from tunisgui.campaign import host_of
from tunisgui.engine.errors import FileError
from tunisgui.host.history import History
from tunisgui.reports.packs import after_action, print_pack
from tunisgui.scenario.model import Table
from tunisgui.storage.bundled import bundled
from tunisgui.systems.crete.model import scenario

TRIANGLE = [[1, 50], [9, 50], [9, 60]]


@pytest.mark.parametrize(
    ("kind", "row", "fault"),
    [
        ("stand", stand("A1"), "only Germans start off the table"),
        ("stand", stand("A1", at=(100, 5)), "in the sea"),
        ("stand", stand("A1", at=(9, 99), hq="A9"), 'unknown stand "A9"'),
        ("stand", stand("A1", "company-hq", (9, 99), hq="A1"), "not a higher HQ"),
        ("stand", stand("G1", "tank"), "a vehicle needs"),
        ("stand", stand("G1", convoy="a, b"), "none of # , and ;"),
        ("wave", {"stand": "G1", "method": "glider", "x": 9, "y": 99}, "unknown stand"),
        ("zone", {"kind": "port", "points": TRIANGLE}, "needs a name"),
        ("zone", {"kind": "town", "name": "canea", "points": TRIANGLE}, "duplicate name"),
        ("zone", {"kind": "town", "points": TRIANGLE[:2]}, "too few entries"),
        ("site", {"kind": "bridge", "name": "Far", "x": 999, "y": 9}, "off the table"),
    ],
)
def test_a_fault_names_its_cause_and_line(kind, row, fault):
    with pytest.raises(FileError, match=rf"line \d+, {kind} .*{fault}"):
        campaign_of(bare_table() + table(f"[[{kind}]]", row))


def test_our_charts_are_labelled_until_they_are_replaced():
    assert journal_of(campaign_of('system = "crete"')).system.rebuilt() == ("charts",)
    own = campaign_of('system = "crete"\n[charts]\nclose_range_hit = 7')
    assert journal_of(own).system.rebuilt() == ()


def test_hours_are_half_hours():
    with pytest.raises(FileError, match="not an hour or a half hour"):
        campaign_of('system = "crete"\n[hours]\nstart = "08:15"')


def test_the_first_button_plays_an_empty_table_to_the_end():
    game = campaign_of('system = "crete"\n[settings]\nlast_turn = 48')
    system = host_of(game).system
    while actions := system.prompt(view := journal_of(game).view("staff")).actions:
        assert print_pack(system, view) and system.presenter.sections(view, "supply")
        game.do(host_of(game).system.grammar.spell(actions[0].command), "staff")
    assert journal_of(game).state.turn == 48
    # Only turns in which something changed get a page.
    assert [paper.title[6:] for paper in after_action(History(host_of(game)))[2:]] == [
        "19:00", "20:00", "05:00", "06:00", "07:30",
    ]  # fmt: skip


def test_the_pages_name_every_key_and_every_rule():
    page = (bundled("maps").parent / "docs/scenarios/crete.md").read_text("utf-8")
    models = [m for m in vars(scenario).values() if isinstance(m, type) and m.__base__ is Table]
    keys = {key for m in models if m.__module__ == scenario.__name__ for key in m.model_fields}
    assert len(keys) > 50 and [key for key in keys if f"`{key}`" not in page] == []
    help_page = bundled("resources", "help", "crete.md").read_text("utf-8")
    assert re.findall(r"^## C(\d+) ", help_page, re.M) == [str(n) for n in range(1, 12)]
