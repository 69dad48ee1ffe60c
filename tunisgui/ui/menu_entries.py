"""Every item of the menus. The larger dialogs are imported only when they are opened."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tunisgui.engine.report import STAFF
from tunisgui.host.history import History
from tunisgui.presentation.controls import ANY_COMMAND, OVERRIDES, Blanks, Intent
from tunisgui.ui.desk.desk import Desk
from tunisgui.ui.map.view import ZOOM_STEP
from tunisgui.ui.menus import BACK_KEYS, NEXT_KEYS, REDO_KEYS, UNDO_KEYS, MenuEntry
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.projector.projection import Projection
from tunisgui.ui.window import Window

if TYPE_CHECKING:
    from tunisgui.presentation.paper import Paper


def main_window(preferences: Preferences) -> Window:
    return Window(preferences, _entries)


def _entries(window: Window) -> list[MenuEntry]:
    def on(run: Callable[[Desk], object]) -> Callable[[], object]:
        return lambda: window.desk and run(window.desk)

    def projecting(run: Callable[[Projection, bool], object]) -> Callable[[bool], object]:
        return lambda checked: window.projection and run(window.projection, checked)

    def switch(key: str, text: str, default: bool) -> MenuEntry:
        checked = window.preferences.get(key, default)
        return MenuEntry("&View", key, text, partial(window.prefer, key), needs="", checked=checked)

    def paper(desk: Desk) -> None:
        from tunisgui.ui.paper.dialog import PaperDialog

        PaperDialog(desk.session, window.preferences, window).show()

    def print_now(desk: Desk) -> None:
        from tunisgui.ui.paper.dialog import PaperDialog

        PaperDialog(desk.session, window.preferences, window).print_needed()

    def export(desk: Desk) -> None:
        from tunisgui.ui.dialogs.export import ExportDialog

        ExportDialog(desk.session, window).show()

    def posted(desk: Desk) -> None:
        from tunisgui.ui.dialogs.posted_orders import PostedOrdersDialog

        PostedOrdersDialog(desk.session, window).open()

    def history(desk: Desk) -> None:
        from tunisgui.ui.dialogs.history import HistoryDialog

        HistoryDialog(desk.session, window).show()

    def replay(desk: Desk) -> None:
        from tunisgui.ui.dialogs.replay import ReplayDialog

        session = desk.session
        # A solo player sees the computer's secrets only once the game is over.
        audience = STAFF if session.prompt.final else session.audience
        ReplayDialog(History(session.host, audience), window, window.campaign_files.branch).show()

    def branch(desk: Desk) -> None:
        from tunisgui.ui.dialogs.replay import ReplayDialog

        session = desk.session
        history = History(session.host, session.audience)
        ReplayDialog(history, window, window.campaign_files.branch).show_the_present()

    def pin(desk: Desk) -> None:
        from tunisgui.ui.cover import PinDialog

        PinDialog(desk.session, window).open()

    def share(desk: Desk) -> None:
        from tunisgui.ui.paper.dialog import PaperDialog
        from tunisgui.ui.sharing.cards_dialog import CardsDialog
        from tunisgui.ui.sharing.network_dialog import NetworkDialog

        def print_cards(sheets: list["Paper"]) -> None:
            PaperDialog(desk.session, window.preferences, window, sheets).show()

        if (phones := window.phones) and phones.on:
            desk.show_phones()
            shown = next(filter(QWidget.isVisible, window.findChildren(CardsDialog)), None)
            cards = shown or CardsDialog(phones, window, print_cards)
            cards.show()
            cards.activateWindow()
        elif phones:
            NetworkDialog(phones, window, on(share)).open()

    def suggest(desk: Desk) -> None:
        from tunisgui.ui.dialogs.advice import suggest

        desk.fittings.narrator.stop()
        suggest(desk.session, desk.board, window)

    def opponents(desk: Desk) -> None:
        from tunisgui.ui.dialogs.opponents import choose_opponents

        choose_opponents(desk.session, window, window.change_opponents)

    def facts(desk: Desk) -> None:
        from tunisgui.ui.dialogs.facts import about_campaign

        about_campaign(desk.session, window)

    def show_credits() -> None:
        from tunisgui.ui.dialogs.facts import about_program

        about_program(window)

    def set_overriding(overriding: bool) -> None:
        if window.desk:
            window.desk.session.overriding = overriding
            window.desk.fittings.banner.refresh()

    def unlock(unlocked: bool) -> None:
        if window.desk:
            window.desk.dock_manager.unlock(unlocked)

    def enter(line: str) -> Callable[[], object]:
        return on(lambda desk: desk.session.enter(line))

    def give(request: Intent) -> Callable[[], object]:
        return on(lambda desk: desk.session.give(request))

    def zoom(factor: float) -> Callable[[], object]:
        return on(lambda desk: desk.board.zoom_by(factor))

    file = partial(MenuEntry, "&File", needs="umpire")
    edit, view = partial(MenuEntry, "&Edit"), partial(MenuEntry, "&View")
    staff = partial(MenuEntry, "&Staff", needs="staff")
    hall = partial(MenuEntry, "H&all", needs="game")
    solo = partial(MenuEntry, "S&olo", needs="umpire")
    computer = partial(solo, usable=lambda system: system.computer_players)
    about = partial(MenuEntry, "&Help", needs="")
    campaign_files, copying = (
        window.campaign_files,
        bool(window.preferences.get("second folder", "")),
    )
    do_it = on(lambda desk: desk.fittings.banner.do_it())
    return [
        file("new", "&New campaign…", window.show_start, ("Ctrl+N",), needs="keeper"),
        file("open", "&Open…", campaign_files.browse, ("Ctrl+O",), needs="keeper"),
        file("save-as", "Save &as…", campaign_files.save_as, ("Ctrl+Shift+S",)),
        file("copy", "Keep copies in a &second folder…", window.set_second_copy, checked=copying),
        file("copies", "Go &back to a copy…", campaign_files.show_copies),
        file(
            "editor",
            "Scenario &editor…",
            window.tool_windows.show_editor,
            ("Ctrl+D",),
            needs="keeper",
        ),
        file("paper", "&Paper…", on(paper), ("Ctrl+P",), needs="campaign", divided=True),
        file(
            "print-now",
            "Print &what is needed now…",
            on(print_now),
            ("Ctrl+Shift+P",),
            needs="campaign",
        ),
        file("export", "E&xport…", on(export), ("Ctrl+Shift+X",), needs="campaign"),
        file("replay", "&Replay and report…", on(replay), ("Ctrl+R",)),
        file("facts", "About this &campaign", on(facts), ("Ctrl+I",), needs="campaign"),
        file("quit", "&Quit", window.close, ("Ctrl+Q",), needs="", divided=True),
        edit("undo", "&Undo", enter("undo"), UNDO_KEYS, "undo"),
        edit("redo", "&Redo", enter("redo"), REDO_KEYS, "redo"),
        edit("next", "Do the &next step", do_it, ("Ctrl+Return", "Ctrl+Enter"), divided=True),
        edit(
            "command", "Type a &command", on(lambda d: d.fittings.command_bar.begin()), ("Ctrl+L",)
        ),
        edit("fill", "Fi&ll in a command…", give(Blanks(ANY_COMMAND)), ("Ctrl+F",)),
        view("zoom-in", "Zoom &in", zoom(ZOOM_STEP), ("Ctrl++", "Ctrl+="), "zoom-in"),
        view("zoom-out", "Zoom &out", zoom(1 / ZOOM_STEP), ("Ctrl+-",), "zoom-out"),
        view("fit", "&Fit the map", on(lambda desk: desk.board.fit()), ("Ctrl+0",), "fit"),
        view("map", "&Go to the map", on(lambda d: d.board.setFocus()), ("Ctrl+J",), divided=True),
        view(
            "panel", "Go to the &next panel", on(lambda d: d.dock_manager.step_focus(1)), NEXT_KEYS
        ),
        view("back", "Go &back a panel", on(lambda d: d.dock_manager.step_focus(-1)), BACK_KEYS),
        switch("legend", "&Legend", True)._replace(divided=True),
        switch("animate", "&Animate moves", True),
        switch("battles", "Show each &battle", True),
        switch("mornings", "Summarise each m&orning", True),
        switch("dark", "&Dark theme", False),
        view("unlock", "&Move panels", unlock, checked=False, divided=True),
        view("reset", "&Reset the layout", on(lambda desk: desk.dock_manager.reset())),
        staff(
            "overriding",
            "Override by &dragging",
            set_overriding,
            ("Ctrl+E",),
            "override",
            checked=False,
        ),
        staff("override", "Override or &note…", give(Blanks(OVERRIDES)), ("Ctrl+Shift+E",)),
        staff("posted", "Take &posted orders…", on(posted), ("Ctrl+Shift+O",)),
        staff("history", "&Correct or rewind…", on(history), ("Ctrl+Shift+H",)),
        hall("project", "&Project", projecting(Projection.switch), ("F5",), checked=False),
        hall("hold", "&Hold the projector", projecting(Projection.hold), ("F7",), checked=False),
        hall(
            "blank",
            "&Blank the projector",
            projecting(Projection.set_blank),
            ("F8",),
            checked=False,
        ),
        hall(
            "share",
            "&Share with phones…",
            on(share),
            ("Ctrl+Shift+K",),
            needs="staff",
            divided=True,
        ),
        hall("present", "P&resentation mode", window.present, ("F6",), divided=True),
        hall("cover", "&Cover the laptop", window.cover, ("F9",)),
        hall("pin", "Set the cover's P&IN…", on(pin), needs="staff"),
        computer("suggest", "&Suggest orders…", on(suggest), ("Ctrl+G",), needs="campaign"),
        solo("recaps", "&Watch the battles again", on(lambda d: d.fittings.narrator.watch_again())),
        solo(
            "morning",
            "&Morning summary",
            on(lambda desk: desk.fittings.narrator.show_morning()),
            ("Ctrl+Shift+M",),
            needs="campaign",
        ),
        solo("branch", "&Branch from a moment…", on(branch), ("Ctrl+B",)),
        computer("opponents", "&Computer players…", on(opponents)),
        computer(
            "lab",
            "Balance &lab…",
            window.tool_windows.show_lab,
            ("Ctrl+Shift+L",),
            needs="keeper",
            divided=True,
        ),
        about("help", "&Rules and help", window.tool_windows.show_help, ("F1",), "help"),
        about("commands", "&Commands", partial(window.tool_windows.show_help, "Commands")),
        about("about", "&About tunisgui", show_credits, divided=True),
    ]
