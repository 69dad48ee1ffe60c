"""The contract for scripts, and the limits."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from tests.web.hall import ALLIES, AXIS, PUBLIC, STAFF, Client
from tunisgui import Campaign
from tunisgui.engine.errors import SaveError
from tunisgui.storage.store import Store
from tunisgui.web import limits, server

ORDER = "order A1 to Testour"


def route(hall):
    return hall.game.view().units["A1"].route


def test_a_seat_reads_its_view_and_gives_an_order(hall):
    allies = hall.client(ALLIES)
    before = allies.seat()
    assert before["view"] == hall.game.view("allies").model_dump(mode="json")
    answer = allies.give(ORDER, seen=before["revision"])
    assert answer.status == 200 and "A1 to Testour" in answer.body["report"]
    after = allies.seat()
    assert after["view"]["units"]["A1"]["route"] == ["Testour"]
    assert after["revision"] != before["revision"]


def test_lines_are_done_all_or_none(hall):
    answer = hall.client(ALLIES).give(ORDER, "weather 2")
    assert answer.status == 422 and set(answer.body) == {"error", "rule"}
    assert route(hall) == ()


def test_a_repeated_id_gets_the_first_answer_after_a_restart(hall, share, tmp_path):
    hall.game.save_as(tmp_path / "a.campaign")
    first = hall.client(ALLIES).give(ORDER, id="one")
    token = hall.card(ALLIES).token
    hall.game.do("hold A1")
    hall.server.stop()
    hall.game.close()
    with Campaign.open(tmp_path / "a.campaign") as game:
        again = share(game)
        assert Client(again.port, token).give(ORDER, id="one").raw == first.raw
        assert route(again) == ()


def test_an_order_from_a_step_that_has_passed_is_not_carried_into_the_next_day(hall):
    allies = hall.client(ALLIES)
    seen = allies.seat()["revision"]
    hall.game.do("order X1 to Massicault")
    assert allies.give("hold A1", seen=seen).status == 200
    for line in ("move", "end day", "weather 1"):
        hall.game.do(line)
    assert allies.give(ORDER, seen=seen).status == 409
    assert route(hall) == ()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"\xff\xfe", 400),
        (b"[" * 50_000, 400),
        ({"lines": [ORDER]}, 400),
        ({"id": "a", "lines": ORDER}, 400),
        ({"id": "a", "lines": []}, 400),
        ({"id": "a", "lines": ["frobnicate"]}, 400),
        ({"id": "a", "lines": ["order A1 to Atlantis"]}, 400),
        ({"id": "a", "lines": ["hold A1"] * (limits.LINES + 1)}, 413),
        (b" " * (limits.BODY_BYTES + 1), 413),
        ({"id": "a", "lines": ["order X1 to Massicault"]}, 422),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_refused_with_its_cause(hall, body, status):
    log = hall.game.log()
    answer = hall.client(ALLIES).ask("/api/commands", body)
    assert (answer.status, bool(answer.body["error"])) == (status, True)
    assert hall.game.log() == log


def test_a_disk_that_fails_is_503_and_the_same_id_works_later(hall, tmp_path, monkeypatch):
    def fail(*_):
        raise SaveError(f"{tmp_path}: the disk is full")

    with hall.game:
        hall.game.save_as(tmp_path / "a.campaign")
        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", fail)
            answer = hall.client(ALLIES).give(ORDER, id="one")
        assert answer.status == 503 and str(tmp_path) not in answer.body["error"]
        assert hall.client(ALLIES).give(ORDER, id="one").status == 200


@pytest.mark.parametrize("path", ["/api/seat", "/wait", "/backing"])
def test_nothing_is_told_without_a_token(hall, path):
    card = hall.card(ALLIES)
    for token in ("", card.secret, card.code, card.token[:-1], "\xe9"):
        assert Client(hall.port, token).ask(path).status == 401


def test_wrong_tokens_are_slowed_without_locking_out_a_right_one(hall):
    statuses = [Client(hall.port, f"guess {n}").ask("/api/seat").status for n in range(20)]
    assert statuses[:10] == [401] * 10 and 429 in statuses
    assert hall.client(AXIS).ask("/api/seat").status == 200


def test_a_flood_is_refused_and_other_seats_go_on(hall):
    public = hall.client(PUBLIC)
    hall.sharing.door.charge(public.token, 100_000)
    assert public.ask("/api/seat").status == 429
    assert hall.client(ALLIES).give(ORDER).status == 200


def test_an_allowance_comes_back_at_its_rate():
    now = [100.0]
    allowance = limits.Allowance(3, 0.5, lambda: now[0])
    for _ in range(3):
        allowance.take("a")
    assert not allowance.has("a") and allowance.has("b")
    now[0] += 2
    allowance.take("a")
    assert not allowance.has("a")


@pytest.mark.parametrize(
    "headers",
    [{"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}],
)
def test_another_sites_page_is_refused(hall, headers):
    assert hall.client(STAFF).ask("/api/seat", headers=headers).status == 403


def test_every_answer_carries_the_content_policy_and_no_other_file_is_served(hall):
    for path, status in (("/", 200), ("/files/main.js", 200), ("/files/..%2fsymbols.toml", 404)):
        answer = hall.client().ask(path)
        assert answer.status == status
        assert "default-src 'none'" in answer.headers["content-security-policy"]


def test_forty_scripts_at_once_lose_nothing(hall):
    staff = hall.client(STAFF)
    with ThreadPoolExecutor(40) as pool:
        answers = list(pool.map(lambda n: staff.give(f"note {n % 20}", id=str(n % 20)), range(40)))
    assert {answer.status for answer in answers} == {200}
    assert sorted(hall.game.view().notes) == sorted(f"Day 1: {n}" for n in range(20))


def _closed(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def test_one_address_cannot_take_every_connection(hall, monkeypatch):
    monkeypatch.setattr(server, "is_loopback", lambda _: False)
    with ExitStack() as stack:
        held = [
            stack.enter_context(socket.create_connection(("127.0.0.1", hall.port), 10))
            for _ in range(limits.CONNECTIONS_PER_ADDRESS + 1)
        ]
        assert _closed(held[-1])
    assert "too many connections" in hall.sharing.troubles()[-1]


def test_a_request_that_never_ends_is_cut_off(hall, monkeypatch):
    monkeypatch.setattr(server, "_IDLE_S", 0.05)
    with socket.create_connection(("127.0.0.1", hall.port), 10) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nHo")
        assert _closed(connection)
