"""Sharing from the window: on loopback, and only when staff ask."""

import shutil
import socket
import threading

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.user import words
from tests.web.hall import ALLIES, AXIS, STAFF, Client, convention
from tunisgui.ui.paper.dialog import PaperDialog
from tunisgui.ui.saving.copies_dialog import CopiesDialog
from tunisgui.ui.sharing.cards_dialog import CardsDialog
from tunisgui.ui.sharing.network_dialog import NetworkDialog


def shown(user, kind):
    user.qtbot.waitUntil(lambda: any(d.isVisible() for d in user.window.findChildren(kind)))
    return [d for d in user.window.findChildren(kind) if d.isVisible()][-1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def start_sharing(user, port=None):
    user.press("Share with phones…", user.panel("phones"))
    dialog = shown(user, NetworkDialog)
    dialog.network.setCurrentIndex(dialog.network.findData("127.0.0.1"))
    dialog.port.setValue(port or free_port())
    user.press("Share", dialog)
    return dialog


def client(user, role):
    cards = user.window.phones.sharing.cards
    return Client(cards.port, cards.of(role).token)


def listening():
    return any(thread.name == "sharing" for thread in threading.enumerate())


def pick(user, cards, name):
    item = next(i for n in range(99) if (i := cards.seats.topLevelItem(n)).text(0) == name)
    user.click(cards.seats.viewport(), at=cards.seats.visualItemRect(item).center())


@pytest.fixture
def staff(seat):
    game = convention(commanders=2)
    for line in ("override place A1 at Beja", "weather 1"):
        game.do(line)
    return seat(game, (1366, 768))


def test_a_phones_order_and_lock_show_on_the_laptop(staff, qtbot):
    assert not listening()
    start_sharing(staff)
    shown(staff, CardsDialog).close()
    assert client(staff, ALLIES).give("order A1 to Testour", "lock allies").status == 200
    panel = staff.panel("phones")
    qtbot.waitUntil(lambda: "1 here · Orders locked" in words(panel))
    assert "Waiting for Axis High Command." in words(panel)
    assert "Only this laptop can connect" in words(panel)
    assert staff.desk.session.picture.arrows[0].path == ("Beja", "Testour")


def test_a_port_that_is_taken_is_explained(staff):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        dialog = start_sharing(staff, taken.getsockname()[1])
    assert "another program is using that port" in dialog.problem.text() and not listening()


def test_cards_are_shown_printed_revoked_and_issued(staff, qtbot):
    start_sharing(staff)
    cards, kept, axis = (
        shown(staff, CardsDialog),
        staff.window.phones.sharing.cards,
        client(staff, AXIS),
    )
    assert not cards.card.svg and kept.of(STAFF) is None
    pick(staff, cards, "Axis High Command")
    assert kept.of(AXIS).printed_code in cards.card.svg
    staff.press("Revoke", cards)
    assert axis.ask("/api/seat").status == 401 and not cards.card.svg
    pick(staff, cards, "Staff")
    staff.press("New card", cards)
    assert client(staff, STAFF).ask("/api/seat").status == 200
    staff.press("Print every card…", cards)
    assert len(shown(staff, PaperDialog).pack.all_pages()) == 2


def test_a_further_device_brings_the_dock_forward(staff, qtbot):
    start_sharing(staff)
    shown(staff, CardsDialog).close()
    panel, secret = staff.panel("phones"), staff.window.phones.sharing.cards.of(AXIS).secret
    staff.panel("log")

    def join(device):
        return client(staff, AXIS).ask("/join", {"device": f"{device:016}", "secret": secret}).body

    number = [join(device) for device in range(4)][-1]["number"]
    qtbot.waitUntil(lambda: panel.in_front and f"showing {number}" in words(panel))
    staff.press("Let in", panel)
    assert "token" in join(3)


def test_sharing_resumes_for_this_file_alone_until_staff_stop_it(staff, launch, qtbot, tmp_path):
    start_sharing(staff)
    axis, path = client(staff, AXIS), staff.window.game.path
    staff.window.close()
    assert not listening()
    sent = launch(shutil.copy(path, tmp_path / "sent.campaign"))
    assert not sent.window.phones.wanted_on
    sent.window.close()
    with socket.create_server(("127.0.0.1", axis.port)):
        again = launch(path)
        qtbot.waitUntil(
            lambda: "It will keep trying" in words(again.desk.dock_manager.panels["phones"])
        )
    qtbot.waitUntil(listening)
    assert axis.ask("/api/seat").status == 200
    again.press("Stop sharing", again.panel("phones"))
    assert not listening()
    again.window.close()
    assert not launch(path).window.phones.wanted_on


@pytest.mark.parametrize("answer", ["Carry on from this one", "Cancel"])
def test_sharing_waits_while_a_later_copy_is_on_offer(staff, launch, qtbot, answer):
    start_sharing(staff)
    axis, path = client(staff, AXIS), staff.window.game.path
    older = path.read_bytes()
    staff.window.game.do("note later")
    staff.window.close()
    path.write_bytes(older)
    again = launch(path)
    offer = shown(again, CopiesDialog)
    assert not again.window.phones.wanted_on
    again.press(answer, offer)
    qtbot.waitUntil(listening)
    assert bool(again.view.notes) == (answer != "Cancel") and axis.ask("/api/seat").status == 200


def test_covering_the_laptop_does_not_answer_the_offer_of_a_later_copy(staff, launch):
    start_sharing(staff)
    path = staff.window.game.path
    older = path.read_bytes()
    staff.window.game.do("note later")
    staff.window.close()
    path.write_bytes(older)
    again = launch(path)
    offer = again.opened(CopiesDialog)
    again.keys("F9")
    assert again.desk is None and not again.window.phones.wanted_on
    assert QApplication.activeModalWidget() is offer and offer.isVisible()
    again.press("Carry on from this one", offer)
    again.press("Staff")
    assert again.view.notes


def test_sharing_resumes_with_the_copy_of_a_damaged_file(staff, launch, qtbot):
    start_sharing(staff)
    axis, path = client(staff, AXIS), staff.window.game.path
    staff.window.close()
    path.write_bytes(path.read_bytes()[:5000])
    again = launch(path)
    again.press("Carry on from this one", shown(again, CopiesDialog))
    qtbot.waitUntil(listening)
    assert again.window.game.path != path and axis.ask("/api/seat").status == 200
