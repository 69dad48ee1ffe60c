"""Every tab of every seat can be drawn in every game, and users' text stays text."""

import json
from html.parser import HTMLParser

import pytest

from tests.test_conformance import GAMES
from tests.test_conformance_secrets import stops
from tests.web.hall import ALLIES, STAFF, convention, referee, six_battles
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.presentation.posts import by_touch
from tunisgui.web.look import Look
from tunisgui.web.page import Page, Pages
from tunisgui.web.sharing import Sharing


class Tags(HTMLParser):
    def __init__(self, answer):
        super().__init__()
        self.names, self.looks, self.words = set(), [], ""
        self.feed("".join(html for name, (_, html) in answer["parts"].items() if name != "base"))

    def handle_starttag(self, tag, attrs):
        self.names.add(tag)
        self.looks += [json.loads(value) for name, value in attrs if name == "data-look"]

    def handle_data(self, data):
        self.words += data


def every_tab(pages, role):
    page = Page(pages, role, Look(), {})
    for tab in (*(tab.key for tab in page.tabs), "more"):
        yield pages.answer(role, Look(tab=tab, stage=page.snapshot.stage), {}, {}, False)


@pytest.mark.parametrize("name", GAMES)
def test_every_tab_and_every_form_that_it_opens_can_be_drawn(name):
    opened = set()
    for game in list(stops(name))[::2]:
        pages = Pages(Sharing(host_of(game)))
        for role in (STAFF, ALLIES):
            for answer in every_tab(pages, role):
                for change in Tags(answer).looks:
                    if (key := change.get("dialog", "")[:24]) and key not in opened:
                        opened.add(key)
                        look = Look(**answer["look"] | change)
                        assert (
                            "<form" in pages.answer(role, look, {}, {}, True)["parts"]["dialog"][1]
                        )
    assert opened


def test_a_name_that_looks_like_html_stays_a_name():
    name = '<script>"a"</script>&'
    game = convention(commanders=0)
    for line in (f"join allies commander {name}", "override place A1 at Beja", f"note {name}"):
        game.do(line)
    game.do(f"assign A1 to {name}")
    pages = Pages(Sharing(host_of(game)))
    for role in (STAFF, Role("commander", "allies", person=name)):
        tabs = list(map(Tags, every_tab(pages, role)))
        assert any(name in tab.words for tab in tabs)
        assert not any("script" in tab.names for tab in tabs)


def test_a_page_that_has_every_part_is_sent_none(hall):
    allies = hall.client(ALLIES)
    first = allies.page().body
    have = {name: digest for name, (digest, _) in first["parts"].items()}
    assert allies.ask("/page", {"look": first["look"], "have": have}).body["parts"] == {}


def test_a_move_half_chosen_in_one_step_is_dropped_in_the_next(hall):
    allies = hall.client(ALLIES)
    look = allies.page().body["look"] | {"counters": ["A1"], "target": "Testour"}
    assert "order A1 to Testour" in allies.page(**look).body["parts"]["selection"][1]
    for line in ("move", "end day", "weather 1"):
        hall.game.do(line)
    assert allies.page(**look).body["look"]["counters"] == []


def test_a_slip_sent_twice_is_done_once_and_a_late_one_is_refused(share):
    hall = share(six_battles())
    table = hall.client(referee(hall.game.view().hall.table_of["Djefna"]))
    slip = {
        "id": "slip",
        "form": '["Open",["result",["Djefna","1"],false]]',
        "typed": {"outcome": "result Djefna continues", "A1 tank": "2"},
        "seen": table.seat()["revision"],
    }
    first, log = table.ask("/form", slip), hall.game.log()
    assert first.status == 200 and hall.game.view().units["A1"].casualties[0].lost == {"tank": 2}
    assert table.ask("/form", slip).raw == first.raw and hall.game.log() == log
    for line in ("settle all", "end day"):
        hall.game.do(line)
    assert table.ask("/form", slip).raw == first.raw
    assert table.ask("/form", slip | {"id": "late"}).status == 409


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("6 results to come. F2 opens the result form.", "6 results to come."),
        ("Drag it to an enemy. Drag on.", "Move it to an enemy (tap it, then the place). Move on."),
        ("Hold (Shift adds waypoints), or type orders with F4.", "Hold."),
        ("Enter them. Ctrl+G suggests entries.", "Enter them."),
        ("F7 Souk el Arba is closed. Shift columns.", "F7 Souk el Arba is closed. Shift columns."),
        ("Confirm all (F3)", "Confirm all"),
        ("The Dragoons hold.\nSo do we.", "The Dragoons hold.\nSo do we."),
    ],
)
def test_a_phone_is_not_told_of_keys_or_drags(said, shown):
    assert by_touch(said) == shown


def part(answer, name):
    assert answer.status == 200
    return answer.body["parts"][name][1]


def test_what_staff_write_to_a_referee_is_not_reworded(share):
    hall = share(six_battles())
    for line in ("result Djefna continues", "return Djefna because it was a drag (F3)"):
        hall.game.do(line)
    table = hall.client(referee(hall.game.view().hall.table_of["Djefna"]))
    assert "it was a drag (F3)" in part(table.page(), "banner")
    assert "not sent yet" not in part(table.page(tab="result"), "panel")
    ticked = {'["Open",["exits",["Djefna"],false]]': {"axis Mateur": "yes"}}
    assert "not sent yet" in part(table.page(tab="result", drafts=ticked), "panel")


@pytest.mark.parametrize("sheet", ["A1 Testour\n" * 201, "A" * 12001], ids=["lines", "letters"])
def test_a_sheet_over_the_limit_is_refused_and_the_page_goes_on(hall, sheet):
    allies, key, typed = hall.client(ALLIES), '["Paste",["","",[],"allies",""]]', {"sheet": sheet}
    assert "over the limit" in part(allies.page(dialog=key, drafts={key: typed}), "dialog")
    assert allies.ask("/form", {"id": "1", "form": key, "typed": typed, "seen": ""}).status == 413


def test_second_staff_are_asked_to_start_the_clocks_once(share):
    staff = share(six_battles()).client(STAFF)
    assert "Start the clocks" in part(staff.page(), "banner")
    staff.ask("/clock", {"do": "start"})
    assert "Start the clocks" not in part(staff.page(), "banner")


def test_a_waypoint_is_offered_only_where_the_game_heeds_one(hall):
    allies = hall.client(ALLIES)
    look = allies.page().body["look"] | {"counters": ["A1"], "target": "Testour"}
    assert "Go on from there" in part(allies.page(**look), "selection")
    game = next(game for game in stops("warbirds") if game.view().position.step == "move")
    pages, role = Pages(Sharing(host_of(game))), Role.of(game.view().position.side)
    look = Page(pages, role, Look(), {}).look.model_copy(update={"counters": ("X1",)})
    look = look.model_copy(update={"target": max(Page(pages, role, look, {}).lit)})
    selection = Page(pages, role, look, {}).parts()["selection"]
    assert "Confirm" in selection and "Go on from there" not in selection


def test_the_halls_tables_are_not_hidden_below_its_roster(share):
    staff = share(six_battles()).client(STAFF)
    look = staff.page(tab="hall").body["look"] | {"pane": "tables"}
    panel = part(staff.page(**look), "panel")
    assert "points at stake" in panel and "The roster" not in panel
