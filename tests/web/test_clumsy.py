"""Hurried people in real Chromium: double taps, the back button, spare tabs and slow Wi-Fi."""

from tests.helpers import play
from tests.test_conformance import GAMES
from tests.web.hall import ALLIES, AXIS, STAFF, convention, referee, six_battles
from tests.web.phone import SIDEWAYS

_HIDDEN = "Object.defineProperty(document, 'hidden', {get: () => window.away ?? false})"


def test_a_double_tap_counts_once_and_the_back_button_closes_what_is_open(hall, phone):
    user = phone(hall.link(ALLIES), SIDEWAYS).settle()
    user.tap_box("Beja").tap("Order to").sees("Cancel")
    user.page.go_back()
    assert "Cancel" not in user.settle().text and user.lit()
    user.page.go_back()
    user.until(lambda: not user.lit())

    assert not user.tab("Orders").clipped()
    user.double_tap("A1 Blade")
    assert user.page.locator("tr.chosen").count() == 1


def test_a_tap_beside_a_button_is_the_maps_and_a_finished_form_empties_the_hand(share, phone):
    user = phone(share(GAMES["crete"](4)).link(STAFF)).settle().tab("Airborne").tap("Coy HQ")
    edge = user.page.locator("#sheet").bounding_box()
    user.tap_at(60, edge["y"] + 3).settle().tap("Go on…").tap("Send").sees("Committed")
    assert not user.page.inner_text("#selection")


def test_a_second_tap_before_the_page_has_caught_up_is_not_a_second_command(share, phone):
    hall = share(six_battles())
    user, held = phone(hall.link(STAFF)).settle(), []
    user.page.route("**/page", lambda route: held.append(route))
    user.tap("Continues", wait=False).sees("continues").tap("Continues", wait=False)
    user.until(lambda: user.page.evaluate("document.body.dataset.unsent") == "0")
    assert len(hall.host.journal.record.receipts) == 1
    user.until(lambda: held)
    held[0].abort()


def test_a_slip_is_amended_only_when_the_first_has_gone_and_any_tab_sends_it(share, phone):
    hall = share(six_battles())
    user = phone(hall.link(referee(hall.game.view().hall.table_of["Djefna"]))).settle()
    first, second = user.tab("Result").page, user.context.new_page()
    second.goto(hall.sharing.url)
    user.context.route("**/form", lambda route: route.abort())
    before = user.tap("A1 tank: one more").page.locator("#panel").bounding_box()
    user.tap("Send", wait=False).sees("Not sent yet")
    assert user.page.locator("#panel").bounding_box() == before  # nothing moves under a finger
    user.tap("A1 tank: one more", wait=False).tap("Send", wait=False).sees("still on its way")
    first.close()
    user.context.unroute("**/form")
    user.page = second
    user.sees("still on its way").settle()
    assert hall.game.view().units["A1"].casualties[0].lost == {"tank": 1}
    user.sees("not sent yet").tap("Send")
    assert hall.game.view().units["A1"].casualties[0].lost == {"tank": 2}


def test_two_seats_on_one_phone_and_a_tab_out_of_sight_holds_no_connection(hall, phone):
    user = phone(hall.link(ALLIES)).settle()
    user.page.goto(hall.link(AXIS))
    user.until(lambda: "Axis" in user.page.title()).settle().tap("Axis", "#head")
    hall.game.do("order X1 to Massicault")
    user.until(lambda: "1 of 1" in user.page.text_content("#banner"))
    assert not user.page.is_visible("#app")
    user.tap("Go to Allied High Command", wait=False).until(lambda: "Allied" in user.page.title())

    user.settle().page.evaluate(f"window.away = true; {_HIDDEN}; 0")
    asked = []
    user.page.on("request", lambda request: asked.append(request.url))
    with user.page.expect_response("**/wait?*"):
        hall.game.do("order A1 to Testour")
    user.page.wait_for_timeout(300)
    assert not asked
    user.page.evaluate("window.away = false")
    user.sees("1 of 1")


def test_typed_boxes_and_real_dice_take_the_place_of_the_apps_own(share, phone):
    game = convention(commanders=2)
    user = phone(share(game).link(STAFF)).settle().tab("Reinforcements")
    user.page.fill("[name=allies]", "1")
    user.settle().tap("Add: 1", "#banner")
    assert [unit.id for unit in game.view().units.values() if unit.status == "waiting"] == ["A1"]
    play(game, "override place A31 at Medjez el Bab | override place X2 at Massicault | weather 1")
    play(game, "order A31 to Massicault | order X2 to Medjez el Bab | move")
    user.sees("Head-on").tab("Pulses")
    for die in ("Allied", "Axis", "Axis", "Axis"):
        user.tap(f"{die} die: one more")
    user.tap("Roll off: 1, 3", "#banner")
    assert game.view().contests[0].rolls == ((1, 3),)
