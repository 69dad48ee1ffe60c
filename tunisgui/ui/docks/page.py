"""A dock made from a chart's sections, so that a system needs no widgets of its own."""

from functools import partial

from PySide6.QtWidgets import QLayout

from tunisgui.presentation.controls import Page, Row, Section
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.docks.tray import Tray
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.symbols import icon
from tunisgui.ui.widgets import (
    Item,
    Shelf,
    action_rows,
    button,
    column,
    heading,
    holder,
    label,
    row,
    tip,
)


class PagePanel(Panel):
    def __init__(self, session: Session, board: Board, page: Page) -> None:
        self.key, self.title, self.leads = page
        super().__init__(session, board)

    def build(self) -> QLayout:
        self._shelf = Shelf()
        self._shown: object = None
        self.trays: dict[tuple[str, str], Tray] = {}
        return column(self._shelf, None, margin=8)

    def refresh(self) -> None:
        sections = self.session.snapshot.sections(self.key)
        if sections != self._shown:
            self._shown, self.trays = sections, {}
            items = [item for section in sections for item in self._section(section)]
            self._shelf.hold(
                column(*items or [label("Nothing here just now.", "muted")], spacing=4)
            )
        for tray in self.trays.values():
            tray.refresh()

    def _section(self, section: Section) -> list[Item]:
        items: list[Item] = [heading(section.title)] if section.title else []
        if section.tray:
            self.trays[section.tray] = Tray(self.session, self.board, *section.tray)
            items.append(self.trays[section.tray])
        return [
            *items,
            *map(self._row, section.rows),
            *action_rows(section.actions, self.session.give),
        ]

    def _row(self, entry: Row) -> Item:
        words = column(label(entry.text, entry.tone), spacing=0)
        if entry.detail:
            words.addWidget(label(entry.detail, "muted"))
        top = row(words)
        top.setStretch(0, 1)
        if entry.place:
            find = button("", partial(self.session.select, (), entry.place), "tight")
            find.setIcon(icon("zoom-in"))
            find.setAccessibleName(f"Show on the map: {entry.text}")
            find.setToolTip(tip("Show it on the map"))
            top.addWidget(find)
        if not entry.actions:
            return top
        buttons = action_rows(entry.actions, self.session.give)
        return holder(column(top, *buttons, margin=6, spacing=3), "card")
