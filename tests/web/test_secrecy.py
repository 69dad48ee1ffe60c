"""Two campaigns that differ only in somebody's secrets send outsiders the very same bytes."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from pydantic_core import to_json

from tests.test_conformance import GAMES
from tests.test_conformance_secrets import twins
from tests.twins import twin_of
from tests.web.hall import ALLIES, AXIS, PUBLIC, referee, six_battles
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.hall import clocks
from tunisgui.web import limits
from tunisgui.web.look import Look
from tunisgui.web.page import Page, Pages
from tunisgui.web.sharing import Sharing


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    monkeypatch.setattr(clocks, "minute_now", lambda: 600)


def sent(game, role):
    """The script's JSON, every tab, and the page with a counter of each side picked up."""
    pages = Pages(Sharing(host_of(game)))
    page = Page(pages, role, Look(), {})
    stage, counters = page.snapshot.stage, {c.side: c.id for c in page.snapshot.picture.counters}
    looks = [Look(tab=tab.key, stage=stage) for tab in page.tabs]
    looks += [Look(tab="map", stage=stage, counters=(name,)) for name in counters.values()]
    answers = (to_json(pages.answer(role, look, {}, {}, False)) for look in looks)
    return [pages.for_script(role), *answers]


@pytest.mark.parametrize("name", GAMES)
def test_in_every_game_a_secret_changes_no_byte_for_an_outsider(name):
    seen = set()
    for owner, game, twin, outsiders in islice(twins(name), 0, None, 4):
        seen.add(owner)
        for role in map(Role.of, outsiders):
            assert sent(game, role) == sent(twin, role), (owner, role)
    assert seen


def everyone(game):
    roles = Sharing(host_of(game)).posts()
    few = (role for role in roles if not role.person or role.person[-2:] in (" 1", " 9"))
    return [role for role in few if role.kind != "staff" and (role.table or 0) < 4]


@pytest.mark.parametrize("visibility", ["open", "hidden"])
def test_one_sides_secret_reaches_no_enemy_no_referee_and_not_the_room(visibility):
    game = six_battles(visibility=visibility)
    game.do("override place X9 at Tunis")
    for box in game.view().battles:
        game.do(f"result {box} continues")
    game.do("exits axis at Djefna Mateur")
    for line, then in (
        ("withdraw axis from Djefna to Mateur", ["end day", "weather 1"]),
        ("order X9 to Massicault", []),
    ):
        twin = twin_of(game)
        twin.do(line, by="axis")
        assert sent(game, AXIS) != sent(twin, AXIS)
        table = game.view().hall.table_of.get("Djefna")
        for role in everyone(game):
            if role.side != "axis" and role != referee(table):
                assert sent(game, role) == sent(twin, role), (line, role)
        for each in then:
            game.do(each)


def test_a_referee_learns_nothing_of_another_tables_losses():
    game = six_battles()
    twin, table = twin_of(game), game.view().hall.table_of["Djefna"]
    twin.do("losses A1 1 tank")
    assert sent(game, referee(table)) != sent(twin, referee(table))
    other = referee(table % 6 + 1)
    assert sent(game, other) == sent(twin, other)


def test_a_waiting_page_is_woken_only_by_what_it_may_see(hall, monkeypatch):
    monkeypatch.setattr(limits, "WAIT_S", 1)
    clients = {role: hall.client(role) for role in (ALLIES, AXIS, PUBLIC, referee(1))}
    stamps = {role: client.page().body["stamp"] for role, client in clients.items()}
    with ThreadPoolExecutor(len(clients)) as pool:
        waits = {r: pool.submit(c.ask, f"/wait?since={stamps[r]}") for r, c in clients.items()}
        clients[AXIS].give("order X1 to Massicault")
        answers = {role: wait.result().body["stamp"] for role, wait in waits.items()}
    assert clients[AXIS].page().body["stamp"] != stamps.pop(AXIS)
    assert {role: answers[role] for role in stamps} == stamps


def test_asking_for_a_staff_form_or_tab_gets_a_side_nothing_more(share):
    hall = share(six_battles())
    twin = twin_of(hall.game)
    twin.do("override stands X1 tank 77")
    halls = hall, share(twin)
    for look in (
        {"dialog": '["Open",["result",["Djefna","1"],true]]'},
        {"dialog": '["Open",["order",["axis"],true]]'},
        {"dialog": '["Open",["nonsense",[],false]]'},
        {"dialog": '["Paste",["","",[],"axis","X1 Tunis"]]'},
        {"tab": "phones"},
        {"tab": "hall"},
    ):
        one, other = (each.client(ALLIES).page(**look) for each in halls)
        assert one.status == 200 and one.raw == other.raw
