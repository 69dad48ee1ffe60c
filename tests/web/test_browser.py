"""The pages in real Chromium."""

import pytest

from tests.test_conformance import GAMES
from tests.web.hall import ALLIES, AXIS, PUBLIC, STAFF, referee, six_battles
from tests.web.phone import LAPTOP
from tunisgui.engine.roles import Role
from tunisgui.web.server import Server


def at_djefna(share, phone):
    hall = share(six_battles())
    table = hall.game.view().hall.table_of["Djefna"]
    return hall, phone(hall.link(referee(table))).settle()


def test_high_command_orders_by_taps_and_its_other_phone_follows(hall, phone):
    one, other = (phone(hall.link(ALLIES)).settle() for _ in range(2))
    assert "#" not in one.page.url
    other.tab("Orders").page.locator("[name=line]").fill("1 te")
    assert "Testour" in one.tap_box("Beja").lit()
    one.tap_box("Testour").tap("Go on from there").tap_box("Teboursouk").sees("phase")
    one.tap("Confirm")
    assert hall.game.view().units["A1"].route == ("Testour", "Teboursouk")
    other.sees("Testour, Teboursouk")
    assert other.page.evaluate("document.activeElement.value") == "1 te"
    one.tap("Undo")
    assert hall.game.view().units["A1"].route == ()
    one.tap("Read back and lock").tap("Read back, then lock").tap("Not yet")
    assert hall.game.view().locked == ()
    one.tap("Read back, then lock").tap("Lock them")
    other.sees("Orders locked")


def test_a_question_stays_through_a_step_and_no_longer(hall, phone):
    user = phone(hall.link(ALLIES)).settle()
    user.tap("Read back and lock").tap("Read back, then lock")
    hall.game.do("order A1 to Testour")
    assert user.sees("Testour").settle().page.is_visible("#question")
    hall.game.do("move")
    assert not user.sees("The game has moved on").page.is_visible("#question")


def test_a_question_about_a_card_outlasts_the_step(hall, phone):
    hall.join(0, secret=hall.card(AXIS).secret)
    staff = phone(hall.link(STAFF), LAPTOP).settle()
    staff.tab("Phones").tap("Axis High Command", "#panel").tap("Revoke")
    hall.game.do("move")
    assert staff.sees("Reorganis").settle().page.is_visible("#question")


def test_the_map_pinches_and_pans_without_picking_anything(hall, phone):
    user = phone(hall.link(ALLIES)).settle()
    touch = user.context.new_cdp_session(user.page)

    def gesture(*frames):
        for kind, fingers in zip(
            ("touchStart", "touchMove", "touchEnd"), (*frames, []), strict=True
        ):
            points = [{"x": x, "y": 400, "id": n} for n, x in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return [float(n) for n in user.settle().page.get_attribute("#sheet", "viewBox").split()]

    start = gesture([150], [120])
    pinched = gesture([140, 180], [120, 200])
    assert pinched[2] == pytest.approx(start[2] / 2, rel=0.02)
    assert gesture([200], [100])[0] > pinched[0]
    assert not user.page.inner_text("#selection")


def test_a_slip_outlasts_lost_wifi_a_reload_and_a_restart_and_is_sent_once(share, phone):
    hall, user = at_djefna(share, phone)
    user.tab("Result").tap("Continues").tap("A1 tank: one more")
    user.page.reload()
    user.settle()
    hall.server.stop()
    user.sees("Out of touch")
    user.tap("A1 tank: one more").tap("Send", wait=False).tap("Send", wait=False)
    user.sees("Not sent yet: Result form, Djefna")
    context, url = user.context, user.page.url
    user.page.close()
    hall.server = Server(hall.sharing, "127.0.0.1", hall.port)
    user.page = context.new_page()
    user.page.goto(url)
    user.sees("Sent to staff").settle()
    assert hall.game.view().units["A1"].casualties[0].lost == {"tank": 2}
    assert len(hall.host.journal.record.receipts) == 1


def test_an_answer_that_is_lost_does_not_do_the_thing_twice(hall, phone):
    user = phone(hall.link(STAFF)).settle()
    user.page.route("**/api/commands", lambda route: (route.fetch(), route.abort()), times=1)
    user.tap("Run the movement").tap("Run it")
    assert "Not done" not in user.sees("End day 1").settle().text


def test_an_order_kept_through_a_whole_day_is_refused(hall, phone):
    user = phone(hall.link(ALLIES)).settle().tap_box("Beja").tap_box("Testour")
    user.context.set_offline(True)
    user.tap("Confirm", wait=False).sees("Not sent yet")
    for line in ("move", "end day", "weather 1"):
        hall.game.do(line)
    user.context.set_offline(False)
    user.sees("The game has moved on").sees("Day 2")
    assert hall.game.view().units["A1"].route == ()


def test_the_referee_keeps_the_clock_and_staff_send_a_result_back(share, phone):
    hall, user = at_djefna(share, phone)
    assert user.page.evaluate("document.querySelector('.drawing').decode().then(() => true)")
    user.tab("Clock").tap("Start the clock").sees("played")
    sittings = hall.sharing.seat(STAFF).snapshot().sittings
    assert [s.place for s in sittings if hall.host.clocks.running(s)] == ["Djefna"]
    user.tab("Result").tap("Allies win; Axis retreat to Mateur").tap("Send").sees("Sent to staff")
    hall.game.do("return Djefna because it was a draw")
    user.sees("Staff have sent the result back: it was a draw")


def test_a_typed_code_a_further_device_and_a_revoked_card(hall, phone):
    for device in range(3):
        hall.join(device, secret=hall.card(AXIS).secret)
    user, staff = phone(hall.sharing.url), phone(hall.link(STAFF), LAPTOP).settle()
    for code, said in (
        ("nope", "No card has that code"),
        (hall.card(AXIS).code.lower(), "Ask staff"),
    ):
        user.page.fill("#code", code)
        user.tap("Join", wait=False).sees(said)
    assert float(staff.page.get_attribute("#sheet", "viewBox").split()[0]) <= 0  # the whole map
    staff.sees(f"showing {user.page.inner_text('#door-number')}").tap("Let in")
    user.sees("Give orders")
    staff.tab("Phones").tap("Axis High Command", "#panel").tap("Revoke").tap("Revoke", "#question")
    user.sees("That card is not in use")
    assert "Give orders" not in user.text


def test_a_commander_proposes_a_merger_and_high_command_agrees(hall, phone):
    for line in ("override place A9 at Beja", "assign A9 to Allies 1", "move", "end battles"):
        hall.game.do(line)
    player = phone(hall.link(Role("commander", "allies", person="Allies 1"))).settle()
    player.tap("Propose a merger into").tap("A1 Blade Force").sees("High Command has your proposal")
    phone(hall.link(ALLIES)).settle().tab("Forces").tap("Merge them")
    assert hall.game.view().units["A9"].merged_into == "A1"


def test_nothing_is_clipped_at_360_pixels_on_any_tab(share, phone):
    hall = share(six_battles())
    for role in (STAFF, AXIS, PUBLIC, referee(1), Role("commander", "axis", person="Axis 1")):
        user = phone(hall.link(role)).settle()
        titles = user.page.locator("#tabs button").all_inner_texts()
        if "More" in titles:
            titles += user.tap("More").page.locator("#panel .row span").all_inner_texts()
        for title in titles:
            assert not user.tab(title.split("\n")[0]).clipped(), (role, title)


@pytest.mark.parametrize("name", ["crete", "island", "kasserine", "warbirds"])
def test_the_other_games_are_run_from_the_same_pages(name, share, phone):
    hall = share(GAMES[name](4))
    staff, room = phone(hall.link(STAFF)).settle(), phone(hall.link(PUBLIC)).settle()
    before = len(hall.game.log())
    staff.tap(staff.page.locator("#banner [data-give]").first.inner_text().strip())
    if staff.page.is_visible("#question"):
        staff.tap(staff.page.inner_text("#question-yes"), "#question")
    staff.until(lambda: len(hall.game.log()) > before)
    room.sees(hall.host.turn)
    assert not staff.clipped() and room.page.locator("#base path").count()
