"""A dock made from a presenter's sections, so that a system needs no widgets of its own."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout

from tunisgui.presentation.controls import Intent
from tunisgui.presentation.panels import Page
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.forms.sections import SectionList
from tunisgui.ui.forms.tray import Tray
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import column


class PagePanel(Panel):
    def __init__(self, session: Session, board: Board, page: Page) -> None:
        self.key, self.title, self.leads = page.key, page.title, page.leads
        self.always, self.shows_motion = page.always, page.shows_motion
        super().__init__(session, board)
        self.sections = SectionList(session, board, session.give)
        if page.follows:
            session.selected.connect(self.catch_up)

    @property
    def trays(self) -> dict[tuple[str, str], Tray]:
        return self.sections.trays

    def build(self) -> QLayout:
        return column(self.sections, margin=8)

    def refresh(self) -> None:
        self.sections.show_sections(self.session.snapshot.sections(self.key, self.session.focus))

    def takes(self, command: Intent) -> bool:
        for form in self.sections.forms:
            if form.form.instead_of == command and any(map(str.strip, form.typed.values())):
                form.submit()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.sections.press(event.text()):
            super().keyPressEvent(event)
