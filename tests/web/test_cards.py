"""Cards let in a set number of devices, and staff decide the rest."""

from concurrent.futures import ThreadPoolExecutor

from tests.web.hall import ALLIES, AXIS, STAFF, Client, convention, referee, six_battles
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.host.solo import COMPUTER, solo_of
from tunisgui.web.cards import Cards
from tunisgui.web.sharing import Sharing, awaited


def test_the_authors_hall_has_a_card_for_every_seat_but_staff():
    standings = Sharing(host_of(convention())).standings()
    kinds = [each.post.role.kind for each in standings if each.card]
    assert kinds == [*["high-command"] * 2, *["referee"] * 6, *["commander"] * 26, "public"]


def test_a_code_is_read_however_it_is_typed(hall):
    code = hall.card(AXIS).printed_code
    answers = [
        hall.join(1, code=t).body for t in (code, code.lower(), f" {code.replace('-', ' ')}")
    ]
    assert answers == [answers[0]] * 3 and answers[0]["name"] == "Axis High Command"
    assert Client(hall.port, answers[0]["token"]).seat()["view"]["audience"] == "axis"
    assert len(hall.card(AXIS).devices) == 1


def test_after_ten_wrong_codes_only_scanning_works(hall):
    assert {hall.join(1, code=f"AAAA-{n:04}").status for n in range(10)} == {401}
    assert hall.join(1, code=hall.card(AXIS).code).status == 429
    assert hall.join(1, secret=hall.card(AXIS).secret).status == 200
    assert "typed a wrong code" in hall.sharing.troubles()[-1]


def test_a_fourth_device_waits_for_staff(hall):
    secret, door = hall.card(ALLIES).secret, hall.sharing.door
    answers = [hall.join(device, secret=secret).body for device in range(5)]
    assert ["token" in answer for answer in answers] == [True] * 3 + [False] * 2
    fourth, fifth = door.knocks()
    assert fourth.number == answers[3]["number"]
    assert Client(hall.port, fourth.token).ask("/api/seat").status == 401
    door.answer(fourth, True)
    door.answer(fifth, False)
    assert "token" in hall.join(3, secret=secret).body
    assert hall.join(4, secret=secret).status == 403


def test_revoking_ends_the_card_its_phones_and_their_waits_for_good(hall):
    old = hall.card(ALLIES)
    phone = Client(hall.port, hall.join(1, secret=old.secret).body["token"])
    stamp = phone.page().body["stamp"]
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(phone.ask, f"/wait?since={stamp}")
        hall.sharing.cards.revoke(ALLIES)
        assert waiting.result().status == 401
    assert Client(hall.port, old.token).ask("/api/seat").status == 401
    assert hall.join(2, secret=old.secret).status == 401
    assert hall.card(ALLIES) is None and Cards(hall.host.identity).of(ALLIES) is None
    hall.sharing.cards.issue(ALLIES)
    assert hall.client(ALLIES).ask("/api/seat").status == 200
    assert phone.ask("/api/seat").status == 401


def test_a_card_follows_the_roster(hall):
    hall.game.do("join axis commander Zoë")
    zoe = hall.client(Role("commander", "axis", person="Zoë"))
    assert zoe.ask("/api/seat").status == 200
    hall.game.do("leave Zoë")
    assert zoe.ask("/api/seat").status == 401


def test_only_staff_manage_cards(hall):
    revoke = {"do": "revoke", "who": AXIS.key}
    assert hall.client(ALLIES).ask("/manage", revoke).status == 422 and hall.card(AXIS)
    assert hall.client(STAFF).ask("/manage", revoke).status == 200 and not hall.card(AXIS)


def test_the_computers_side_has_no_card():
    host = host_of(convention())
    host.remember(COMPUTER, {"axis": "planner"})
    solo = solo_of(host)
    assert {role.side for role in Sharing(host, solo).posts()} == {None, "allies"}
    solo.close()


def test_no_secret_is_in_the_campaigns_file(hall, tmp_path):
    with hall.game:
        hall.game.save_as(tmp_path / "a.campaign")
        card = hall.card(ALLIES)
        token = hall.join(1, secret=card.secret).body["token"]
        assert Client(hall.port, token).give("order A1 to Testour").status == 200
    saved = (tmp_path / "a.campaign").read_bytes()
    assert not [
        each for each in (card.secret, card.code, card.token, token) if each.encode() in saved
    ]


def test_staff_see_who_is_holding_up_the_hall(hall, share):
    hall.client(AXIS).give("lock axis")
    assert awaited(hall.sharing.standings()) == "Waiting for Allied High Command."
    hall = share(six_battles())
    for box, table in hall.game.view().hall.table_of.items():
        if table != 4:
            assert hall.client(referee(table)).give(f"result {box} continues").status == 200
    assert awaited(hall.sharing.standings()) == "Waiting for Table 4 referee."
