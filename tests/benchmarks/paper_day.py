"""Counts staff's keys and clicks between days, with no phones.

Run: python -m tests.benchmarks.paper_day [--seed N] [--pictures FOLDER]

It plays five days in the real window, on two screens, as the help's convention page says. On a copy
of the campaign, the planner writes the order sheets and the stand-in fills in the slips. With
--pictures it saves both screens at each step, and each print job as a PDF.
"""

import argparse
import json
import os
import tempfile
from collections import Counter, defaultdict
from contextlib import chdir, contextmanager, nullcontext
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QAbstractButton, QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from tests.ui.user import User
from tests.web.hall import convention
from tunisgui import Campaign
from tunisgui.engine.text import fold
from tunisgui.ui.app import open_window
from tunisgui.ui.failures.startup import application
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.forms.page_window import PageWindow
from tunisgui.ui.forms.table import TableView

SCREENS = [
    {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768},
    {"name": "projector", "x": 1366, "y": 0, "width": 1024, "height": 768},
]
SIDES = ("allies", "axis")
JOBS = ("Slips", "Orders", "The rest")


class Staff(User):
    """A chord is one key. The work before day 1 is counted under 0."""

    def __init__(self, window, path, pictures):
        super().__init__(window, QtBot(None))
        self.path, self.pictures, self.taken = path, pictures, 0
        self.round, self.job = 0, "The rest"
        self.counts = defaultdict(Counter)

    def note(self, what, number=1):
        self.counts[self.round][what] += number

    def keys(self, *chords):
        self.note(self.job, len(chords))
        super().keys(*chords)

    def type(self, text):
        self.note(self.job, len(text))
        super().type(text)

    def click(self, target):
        self.note(self.job)
        self.note("of which clicks")
        super().click(target)

    def copy(self):
        return Campaign.open(self.path, copy=True)

    @property
    def banner(self):
        return self.desk.fittings.banner.title.text()

    def back_to_the_map(self):
        """What a desktop does when a dialog closes."""
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def go_on(self):
        self.keys("Ctrl+Return")
        if self.question:
            self.opened(type(self.question))
            self.look("question")
            self.keys("Alt+Y")
            self.qtbot.waitUntil(lambda: not self.question)
            self.settle()
        self.back_to_the_map()

    def print_now(self):
        self.keys("Ctrl+Shift+P")
        self.back_to_the_map()

    def answer_the_printer(self, dialog):
        self.note(self.job)  # Enter, in the system's dialog
        dialog.printer().setOutputFileName(str(self.file("paper", "pdf")))
        return True

    def file(self, name, kind):
        self.taken += 1
        return (self.pictures or self.path.parent) / (
            f"{self.taken:03}-day{self.view.day}-{name}.{kind}"
        )

    def look(self, name, seconds=0):
        """Both screens, once the hall has caught up and so many seconds have passed."""
        show = self.window.projection
        self.board.motion.finish()
        while show.behind or show.window.map.motion.running:
            show.window.map.motion.finish()
            show.wait(5)
            self.settle()
        show.wait(seconds)
        self.settle()
        if self.pictures:
            picture = QPixmap(1366 + 1024, 768)
            picture.fill("gray")
            others = (w for w in QApplication.topLevelWidgets() if w is not self.window)
            with QPainter(picture) as painter:
                for each in (self.window, *(w for w in others if w.isVisible())):
                    painter.drawPixmap(each.mapToGlobal(QPoint()), each.grab())
            picture.save(str(self.file(name, "png")))


def shortest(box, boxes):
    """Four letters, or as many more as tell it from the others."""
    names = [fold(other) for other in boxes if other != box]
    starts = (fold(box)[:n] for n in range(4, len(box)))
    clear = (s for s in starts if s[-1] != " " and not any(n.startswith(s) for n in names))
    return next(clear, fold(box))


def jotted(staff, command):
    """The line that staff type for one of the planner's commands."""
    verb, _, rest = command.partition(" ")
    if verb not in ("order", "enter", "drop", "land"):
        return command.lower()
    rest = rest.partition(" via ")[0]
    word = {"order": " to ", "drop": " on "}.get(verb, " at ")
    units, _, box = rest.partition(word)
    numbers = " ".join(unit[1:] for unit in units.split(", "))
    place = shortest(box, staff.board.map.frame.rects)
    return f"{numbers} {place}" if verb == "order" else f"{numbers} {verb} {place}"


def type_orders(staff):
    staff.job = "Orders"
    staff.keys("F4")
    window = staff.opened(PageWindow)
    for side in SIDES:
        lines = ["commandeer"]
        while lines and lines[-1].startswith("commandeer"):  # more follows the dice
            with staff.copy() as game:
                lines = game.advise(side)
            for line in lines:
                staff.type(jotted(staff, line))
                staff.keys("Return")
                staff.note("order lines")
                table = window.findChild(TableView)
                assert not table.line.text(), (table.line.text(), table.answer.text())
        staff.look(f"orders-{side}")
        staff.keys("Ctrl+K", "PgDown" if side == SIDES[0] else "Esc")
    assert len(staff.view.locked) == 2
    staff.back_to_the_map()
    staff.job = "The rest"


def slip_for(staff, box):
    """The result as the form spells it, and the figure in each box."""
    with staff.copy() as game:
        game.do(f"settle {box}")
        view = game.view()
    result, figures = view.battles[box].result, {}
    for name in view.battles[box].arrivals:
        for slip in view.units[name].casualties:
            if slip.day == view.day:
                figures |= {f"{name} {kind}": n for kind, n in (slip.lost | slip.spent).items()}
    way = f"retreat {result.retreat}" if result.retreat else "surrender"
    return f"result {box} " + (
        f"{result.winner} win {way}" if result.winner else "continues"
    ), figures


def type_slip(staff, box):
    outcome, figures = slip_for(staff, box)
    staff.keys("F2")
    form = staff.opened(FormDialog).view
    assert form.request.about[0] == box, (form.request, box)
    staff.keys(*["Down"] * [line for line, _ in form.form.fields[0].choices].index(outcome), "Tab")
    lines = [[f.key for f in group.fields] for group in form.form.groups if group.title]
    for keys in lines:
        left = [key for key in keys if key in figures]
        for key in keys:
            if key in left:
                staff.type(str(figures.pop(left.pop(0))))
            if left:
                staff.keys("Tab")
        if figures:
            staff.keys("Down")
    assert not figures, figures
    staff.look("slip")
    staff.keys("Return")
    staff.back_to_the_map()
    staff.note("slips")
    assert staff.view.battles[box].result


@contextmanager
def in_the_hall(staff):
    """Gives a way to find its buttons by their first words."""
    staff.keys("F10")
    hall = staff.opened(PageWindow)
    staff.look("hall")
    yield lambda words: [
        each
        for each in hall.findChildren(QAbstractButton)
        if each.isVisible() and each.text().startswith(words)
    ]
    staff.keys("Esc")
    staff.back_to_the_map()


def end_the_evening(staff):
    """The High Commands take every merger that is proposed."""
    staff.look("evening", 7)
    if not staff.view.last_day:
        staff.print_now()
    if "merger" in staff.desk.session.prompt.text:
        with in_the_hall(staff) as buttons:
            while buttons("Merge"):
                staff.click(buttons("Merge")[0])


def play_a_day(staff):
    day = staff.view.day
    staff.look("morning")
    if staff.banner == "Draw reinforcements":
        staff.go_on()
        staff.look("drawn")
    staff.go_on()  # the weather
    staff.print_now()
    staff.look("weather")
    type_orders(staff)
    while staff.view.step != "battles":
        staff.go_on()
        staff.look("movement", 2)
    tables = staff.view.hall.table_of
    if spare := [index for index, table in enumerate(tables.values()) if not table]:
        with in_the_hall(staff) as buttons:
            for index in spare:
                staff.click(buttons("Hold over")[index])
                staff.note("battles held over")
    while staff.banner.startswith(("Seat", "Print", "Start")):
        staff.look("chore", 7)
        staff.go_on()
    staff.look("play")
    staff.round = day
    staff.job = "Slips"
    for _, box in sorted((table, box) for box, table in tables.items() if table):
        type_slip(staff, box)
    staff.job = "The rest"
    staff.look("results", 7)
    while staff.view.day == day and staff.view.step != "finished":
        staff.go_on()
        if staff.view.step == "reorganise":
            end_the_evening(staff)


def start(folder, seed, pictures):
    os.environ["TUNISGUI_HOME"] = folder
    Path(folder, "screens.json").write_text(json.dumps({"screens": SCREENS}))
    with chdir(folder):  # Qt would cut a Windows path at its colon
        application("-platform", "offscreen:configfile=screens.json")
    qt_api.set_qt_api("pyside6")
    with convention(seed) as game:
        game.save_as(Path(folder, "paper.campaign"))
    window = open_window(str(game.path))
    window.setGeometry(window.screen().geometry())
    staff = Staff(window, game.path, pictures)
    staff.back_to_the_map()
    mock.patch("tunisgui.ui.projector.projection.keep_awake", nullcontext).start()
    mock.patch.object(QPrintDialog, "exec", lambda dialog: staff.answer_the_printer(dialog)).start()
    staff.keys("F5")
    staff.back_to_the_map()
    staff.print_now()
    return staff


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pictures", type=lambda text: Path(text).resolve())
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        staff = start(folder, options.seed, options.pictures)
        while staff.view.step != "finished":
            play_a_day(staff)
        staff.look("verdict")
        staff.window.close()
    for day, counts in staff.counts.items():
        name = f"After day {day}" if day else "Before day 1"
        print(f"{name}: {sum(counts[job] for job in JOBS)} in all;", dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
