"""The hour between game days: orders, the hall, paper, mistakes and the report."""

import re

import pytest
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from tests.helpers import play, tunis, unit
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.cli import main
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.forms.table import TableView

FRONT = [
    "Djefna",
    "Sidi Nsir",
    "Medjez el Bab",
    "Bou Arada",
    "Pichon",
    "Sidi Bou Zid",
    "Djebel Abiod",
    "Teboursouk",
    "Sbeitla",
]


def front(user):
    """The dialog that has just opened."""
    user.qtbot.waitUntil(lambda: isinstance(QApplication.activeWindow(), QDialog))
    return QApplication.activeWindow()


def back(user):
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)


def nine_battles():
    game = Campaign.new("race-for-tunis", 1)
    for number, box in enumerate(FRONT, 1):
        game.do(f"override place A{number} X{number} at {box}")
    for number in range(10, 23):
        play(game, f"override place A{number} at Souk Ahras | override place X{number} at Tunis")
    play(game, "weather 1 | move")
    return game


def test_a_whole_turn_round_by_keyboard_alone(seat):
    user = seat(nine_battles())
    for _ in FRONT:
        user.keys("F2")
        form = front(user)
        user.keys("Down", "Tab")
        for _ in form.view.notes:
            user.keys("2", "Down")
        user.keys("Return")
        back(user)
    assert all(
        user.view.units[f"{side}{n}"].casualties[0].lost for side in "AX" for n in range(1, 10)
    )
    user.keys("Ctrl+Return", "Ctrl+Return")
    user.command("weather 1")
    free = [u for u in user.view.units.values() if u.box and u.box not in user.view.battles]
    free = [u for side in "AX" for u in [u for u in free if u.id[0] == side][:18]]
    assert (user.view.day, len(free)) == (2, 36)

    user.keys("F4")
    front(user)
    keystrokes, wanted = 3, {}  # F4, Page Down and Esc
    goals = [("le k", "Le Kef"), ("medj", "Medjez el Bab"), ("kair/pont", "Kairouan")]
    for side in ("allies", "axis"):
        # Sheets come in any order, so every line names its unit.
        for index, seen in enumerate(u for u in reversed(free) if u.side == side):
            typed, wanted[seen.id] = goals[0 if seen.box == "Kairouan" else index % 3]
            line = f"{seen.id[1:]} {typed}"
            user.type(line)
            user.keys("Return")
            keystrokes += len(line) + 1
        user.keys("Ctrl+K", "PgDown")
        keystrokes += 2
    user.keys("Esc")
    view = user.view
    assert {
        name: (view.units[name].route or [view.units[name].box])[-1] for name in wanted
    } == wanted
    by_pont = [view.units[name] for name in wanted if wanted[name] == "Kairouan"]
    assert len(by_pont) >= 11
    assert all("Pont du Fahs" in (seen.box, *seen.route) for seen in by_pont)
    assert view.locked == ("allies", "axis")
    assert keystrokes / 36 <= 12


def test_a_pasted_sheet_shows_its_bad_lines_before_any_is_taken(seat):
    user = seat(
        tunis(unit("A1", "Bone"), unit("A2", "Bone"), unit("X1", "Tunis"), script="weather 1")
    )
    QApplication.clipboard().setText(
        "A1\tBeja\r\n\r\nA2 to Tabraka\r\nX1 Mateur\r\norder X1 to Mateur"
    )
    user.keys("F4")
    orders = front(user)
    user.press("Paste", orders)
    paste = orders.findChild(PasteDialog)
    faults = paste.findings.toPlainText()
    assert "Line 3: No box" in faults and "Did you mean Tabarka?" in faults
    assert 'Line 4 and line 5: "X1" is not one' in faults
    assert paste.preview.item(0, 1).text() == "A1 will go to Beja."
    assert not any(seen.route for seen in user.view.units.values())
    paste.text.setPlainText("A1\tBeja")
    user.press("Take", paste)
    assert [bool(seen.route) for seen in user.view.units.values()] == [True, False, False]
    assert user.figure(orders, TableView).table.topLevelItem(0).text(2) == "Beja, E"


def test_the_hall_takes_a_roster_and_seats_holds_over_or_settles(seat):
    user = seat(nine_battles())
    QApplication.clipboard().setText(
        "Name,Side\nAnn <b>,Allied\nBo\tAxis\nCy;Axis;High Command\nDi, referee\nEd, red"
    )
    user.keys("F10")
    hall = front(user)
    user.type("Flo")
    user.keys("Return")
    user.press("Paste", hall)
    paste = hall.findChild(PasteDialog)
    assert 'Line 6: The side "red" is not' in paste.findings.toPlainText()
    paste.text.setPlainText(paste.text.toPlainText().removesuffix("Ed, red"))
    user.press("Take", paste)
    assert [(p.name, p.role) for p in user.view.hall.people][1:] == [
        ("Ann <b>", "commander"),
        ("Bo", "commander"),
        ("Cy", "high command"),
        ("Di", "referee"),
    ]
    assert "The sides are unequal: Allies 2, Axis 1 commanders." in words(hall)
    first, second, third = (box for box, table in user.view.hall.table_of.items() if table is None)
    user.click(user.named(f"{first}: Seat", hall))
    user.choose("Table 1")
    user.click(user.named(f"{second}: Hold over", hall))
    user.click(user.named(f"{third}: Settle", hall))
    user.choose("Axis surrender")
    view = user.view
    assert (view.hall.table_of[first], view.battles[second].result.winner) == (1, None)
    assert view.battles[third].surrender


def test_a_mistake_is_corrected_today_or_rewound_to(seat):
    script = (
        "weather 1 | move | end day | " * 2
        + "weather 1 | order A1 to Tebourba | move | result Tebourba continues"
    )
    user = seat(tunis(unit("A1", "Medjez el Bab"), unit("X1", "Tebourba"), script=script))
    user.keys("Ctrl+Shift+H")
    history = front(user)
    history.commands.setFocus()
    user.keys("Up", "Up", "Tab", "Ctrl+A")
    user.type("order a1 to beja")
    user.keys("Return")
    assert (
        "NO LONGER FITS, and is dropped: result Tebourba continues" in history.effects.toPlainText()
    )
    assert user.view.units["A1"].box == "Tebourba"
    user.press("Apply", history)
    assert user.pile("A1").counters[0].place == "Beja"
    history.commands.setFocus()
    user.keys("Home", "Down")
    assert not history.text.isEnabled()
    user.press("Rewind", history)
    assert (user.view.day, user.view.step) == (1, "orders")


@pytest.fixture
def save_to(monkeypatch, tmp_path):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "out"), "")
    )
    return tmp_path / "out"


def test_paper_is_previewed_shown_large_and_saved(seat, save_to):
    user = seat(nine_battles())
    user.keys("Ctrl+P")
    paper = front(user)
    titles = [sheet.paper.title for sheet in paper.pack.sheets]
    assert sum(title.startswith("Referee's brief") for title in titles) == 9
    assert {
        "Map",
        "Seating",
        "Allied unit cards",
        "Axis cigar-box labels",
        "Rulings in force",
    } <= set(titles)
    user.press("Show this sheet large", paper)
    assert paper.isFullScreen()
    user.keys("Esc")
    user.press("Tick none", paper)
    paper.sheets.setFocus()
    user.keys("Space")
    user.press("PDF", paper)
    assert len(re.findall(rb"/Type /Page\b", save_to.with_suffix(".pdf").read_bytes())) == 1


def test_print_on_the_command_line(qapp, tmp_path):
    assert (
        main(
            [
                "print",
                "race-for-tunis",
                "-o",
                str(tmp_path / "p.pdf"),
                "--view",
                "public",
                "--paper",
                "letter",
            ]
        )
        == 0
    )
    assert b"/MediaBox [0 0 612" in (tmp_path / "p.pdf").read_bytes()


def test_the_replay_shows_secrets_and_exports_one_file(seat, save_to, qtbot):
    script = (
        "weather 1 | order A1 to Tebourba | move | result Tebourba allies win retreat Tunis "
        "| end day | losses X1 2 rifle"
    )
    user = seat(
        tunis(
            unit("A1", "Medjez el Bab", name="<script>x"),
            unit("X1", "Tebourba"),
            script=script,
            visibility="hidden",
        )
    )
    user.keys("Ctrl+R")
    replay = front(user)
    user.keys("Right", "Right")
    assert [arrow.path for arrow in replay.map.map.picture.arrows] == [
        ("Medjez el Bab", "Tebourba")
    ]
    user.press("Play", replay)
    qtbot.waitUntil(lambda: replay.play.text() == "Play", timeout=30_000)
    assert "lost 2 rifle" in replay.report.toPlainText()
    user.press("After-action", replay)
    page = save_to.with_suffix(".html").read_text("utf-8")
    assert "Tebourba: Allies win" in page and ">2 rifle</td>" in page and "&lt;script&gt;x" in page
    assert re.findall(r'src="(.{10})', page) == ["data:image"] * 3


def test_the_print_button_sends_the_pack_to_the_printer(seat, monkeypatch, tmp_path):
    def choose_a_printer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_printer)
    user = seat(tunis(unit("A1", "Bone")))
    user.keys("Ctrl+P")
    paper = front(user)
    user.press("Print", paper)
    assert paper.outcome.text() == "Sent to the printer."
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "spool.pdf").read_bytes())) == 4
