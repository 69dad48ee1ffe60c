"""The morning summary. It keeps up with the game, so what has been seen to drops off it."""

from collections.abc import Callable

from tunisgui.ui.desk.overlay import Overlay
from tunisgui.ui.forms.sections import SectionList
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import button, label, row


class MorningCard(Overlay):
    def __init__(self, session: Session, board: Board, close: Callable[[], object]) -> None:
        self._session = session
        self._sections = SectionList(session, board, session.give)
        title = label(f"{session.snapshot.turn}: the morning summary", "title")
        head = row(title, button("Close (Esc)", close))
        head.setStretch(0, 1)
        head.setContentsMargins(0, 0, 0, 6)
        super().__init__(board, "The morning summary", head, self._sections)
        session.changed.connect(self._refresh)
        session.selected.connect(self._make_way)
        self.show()
        self._refresh()

    def _refresh(self) -> None:
        self._sections.show_sections(self._session.snapshot.morning)
        self._make_way()

    def _make_way(self) -> None:
        session = self._session
        places = session.presenter.base_map.places
        entries = (p.name for p in places if p.gate and p.gate.side == session.audience)
        self.keep_clear_of(session.focus.places[0], *entries)
