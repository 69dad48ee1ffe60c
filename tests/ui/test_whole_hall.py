"""Five days: two High Commands and six referees on phones in Chromium, and staff at the window."""

from collections import Counter

from PySide6.QtWidgets import QApplication

from tests.ui.test_sharing import shown, start_sharing
from tests.web.fixtures import browser, phone  # noqa: F401
from tests.web.hall import FRONT, convention, referee
from tunisgui.engine.roles import Role
from tunisgui.ui.sharing.cards_dialog import CardsDialog


class Staff:
    """Presses the banner's buttons, and counts every key and click."""

    def __init__(self, user):
        self.user, self.presses, self._round = user, Counter(), 1

    def press(self, words):
        self.user.settle()
        self.user.board.motion.finish()
        self.user.click(self.user.button(words, self.user.desk.fittings.banner))
        self.presses[self._round] += 1
        if self.user.question:
            self.user.agree()
            self.presses[self._round] += 1

    def next(self):
        self.user.settle()
        self.press(self.user.desk.fittings.banner.buttons[0].text())

    def play_begins(self):
        self._round += 1


def give_orders(user, view, side):
    user.sees("orders").tab("Map")
    free = [
        u for u in view.units.values() if u.side == side and u.box and u.box not in view.battles
    ]
    riding = sorted((unit for unit in free if unit.rides), key=lambda unit: unit.box)
    for unit, box in zip(riding, [box for box in FRONT if box not in view.battles], strict=False):
        user.tap_box(unit.box)
        if user.page.locator("#selection .chip").count():
            user.tap(f"{unit.id} {unit.short}", "#selection")
        user.tap_box(box).tap("Confirm")
    user.tap("Read back and lock").tap("Read back, then lock").tap("Lock them").sees(
        "Orders locked"
    )


def report(user, box, loser):
    user.sees(box).tab("Result").tap(f"{loser} retreat to").tap("+").tap("Send").sees(
        "Sent to staff"
    )


def test_the_whole_hall_plays_five_days(seat, phone):  # noqa: F811
    laptop = seat(convention(), (1366, 768))
    start_sharing(laptop)
    shown(laptop, CardsDialog).close()
    sharing, staff = laptop.window.phones.sharing, Staff(laptop)

    def join(role):
        return phone(sharing.link(sharing.cards.of(role)), idle=QApplication.processEvents).settle()

    commands = {side: join(Role.of(side)) for side in ("allies", "axis")}
    referees, reported = {table: join(referee(table)) for table in range(1, 7)}, set()
    for day in range(1, 6):
        assert (laptop.view.day, laptop.view.step) == (day, "draw")
        if any(part.due for part in laptop.view.reinforcements.values()):
            staff.press("Draw units")
            for user in commands.values():
                user.tap("Enter them all")
        staff.press("Roll the weather")
        for side, user in commands.items():
            give_orders(user, laptop.view, side)
        assert len(laptop.view.locked) == 2
        while laptop.view.step != "battles":
            if winner := next((c.winner for c in laptop.view.contests if not c.choice), None):
                commands[winner].tap("Attack", "#banner")
            else:
                staff.next()
        while laptop.desk.fittings.banner.title.text().startswith(("Seat", "Print", "Start")):
            staff.press(
                "Go on"
            ) if "Print" in laptop.desk.fittings.banner.title.text() else staff.next()
        staff.play_begins()
        for box, table in laptop.view.hall.table_of.items():
            if table:
                report(referees[table], box, ("Allies", "Axis")[(day + table) % 2])
                reported.add(table)
            else:
                staff.press("Continues")
        while laptop.view.day == day and laptop.view.step != "finished":
            staff.next()
    for user in commands.values():
        user.sees("The verdict")
    assert reported == set(referees)
    print("Staff's keys and clicks, before day 1 and after each day:", dict(staff.presses))
    assert max(staff.presses.values()) <= 15
