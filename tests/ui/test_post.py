"""A turn by post, through the window at both ends."""

from PySide6.QtWidgets import QApplication

from tests.helpers import play
from tests.ui.user import words
from tunisgui import Campaign
from tunisgui.ui.dialogs.export import ExportDialog
from tunisgui.ui.dialogs.paste import PasteDialog


def started(scenario, script=""):
    game = Campaign.new(scenario, 1)
    play(game, script)
    return game


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    user.menu("Staff", "Take posted orders")
    return user.opened(PasteDialog)


def test_a_turn_goes_out_in_a_copy_and_comes_back_as_text(
    seat, launch, pick_file, tmp_path, monkeypatch
):
    staff = seat(started("island-war", "override place E2 at 0506"))
    staff.menu("File", "Export")
    dialog = staff.opened(ExportDialog)
    assert not staff.button("Save the side's copy", dialog).isEnabled()
    staff.pick("For", "Western", dialog)
    for text, name in (
        ("Save as one", "a.html"),
        ("Save the map", "a.png"),
        ("Save the side", "a.campaign"),
    ):
        pick_file(tmp_path / name)
        staff.press(text, dialog)
        assert f"Saved as {name}" in words(dialog)
    staff.press("Save the side", dialog)
    assert "never overwritten" in words(dialog)
    staff.press("Copy as text", dialog)
    assert "# Orders from allies" in QApplication.clipboard().text()
    staff.press("Close", dialog)

    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("TUNISGUI_HOME", str(tmp_path / "commander"))
        commander = launch(tmp_path / "a.campaign")
        assert commander.desk.session.audience == "allies"
        commander.drag(commander.counter("W1"), commander.place("0602"))
        commander.keys("Ctrl+Z")
        commander.drag(commander.counter("W1"), commander.place("0503"))
        commander.next_step()
        commander.drag(commander.counter("W7"), commander.place("0506"))
        commander.next_step()
        assert commander.desk.fittings.banner.title.text() == "Send your orders to staff"
        commander.press("Copy 4 orders")
        letter = QApplication.clipboard().text()
        commander.window.close()

    dialog = paste(staff, letter)
    assert "W1 moves 0502, 0503" in dialog.preview.item(0, 1).text()
    assert staff.view.position.units["W1"].hex == "0502"
    staff.press("Take these lines", dialog)
    position = staff.view.position
    assert (position.units["W1"].hex, position.step, [*position.attacks]) == (
        "0503",
        "battle",
        ["0506"],
    )
    dialog = paste(staff, letter)
    assert "but it is now" in dialog.findings.toPlainText() and not dialog.go.isEnabled()


def test_orders_with_no_heading_wait_for_their_side_to_be_chosen(seat):
    staff = seat(started("island-war"))
    dialog = paste(staff, "move W1 to 0503")
    assert "Choose above" in dialog.findings.toPlainText() and not dialog.go.isEnabled()
    staff.pick("From", "Eastern", dialog)
    assert not dialog.go.isEnabled()
    staff.pick("From", "Western", dialog)
    assert "which turn" in dialog.findings.toPlainText()
    staff.press("Take these lines", dialog)
    assert staff.view.position.units["W1"].hex == "0503"


def test_a_side_at_the_laptop_exports_only_for_itself_and_the_public(seat):
    user = seat(started("tunisian-wargame"))
    user.window.show_campaign(user.window.game, "axis")
    user.settle()
    user.keys("Ctrl+Shift+X")
    box = user.opened(ExportDialog).audience
    assert [box.itemData(n) for n in range(box.count())] == ["axis", "public"]
