"""Every seat and its card: to show, print, replace or revoke."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.engine.roles import Role
from tunisgui.presentation.controls import Action, Question
from tunisgui.presentation.paper import Paper
from tunisgui.ui.sharing.phones import Phones
from tunisgui.ui.widgets import Sheetlike, button, column, label, row, take_action
from tunisgui.web.card_sheet import card_sheets, cards_svg
from tunisgui.web.sharing import Standing

_STOPS = "The present card, and every phone that used it, will stop working."
_STAFF = "A staff card opens every secret, so none is made until you ask for one."


class _CardView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.svg = ""
        self.setFixedSize(360, 240)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.svg:
            with QPainter(self) as painter:
                QSvgRenderer(self.svg.encode()).render(painter, QRectF(self.rect()))


class CardsDialog(Sheetlike):
    def __init__(
        self, phones: Phones, parent: QWidget, print_them: Callable[[list[Paper]], object]
    ) -> None:
        super().__init__("Seats and cards", parent, (900, 480))
        self._phones, self._sharing = phones, phones.sharing
        self._standings: list[Standing] = []
        self._drawn: object = None
        self.seats = QTreeWidget()
        self.seats.setRootIsDecorated(False)
        self.seats.setAccessibleName("Seats")
        self.seats.setHeaderLabels(["Seat", "Phones", "Now"])
        self.seats.setColumnWidth(0, 150)
        self.seats.setColumnWidth(1, 80)
        self.card, self.note = _CardView(), label("", "muted")
        self._issue = button(
            "New card", partial(self._change, "New card", self._sharing.cards.issue)
        )
        self._revoke = button("Revoke", partial(self._change, "Revoke", self._sharing.cards.revoke))
        self._print = button(
            "Print this card…", lambda: print_them(card_sheets(self._sharing, self._chosen()))
        )
        every = button(
            "Print every card…",
            lambda: print_them(card_sheets(self._sharing, self._standings)),
            "primary",
        )
        buttons = row(self._issue, self._revoke, self._print)
        self.note.setFixedWidth(self.card.width())
        self.setLayout(
            row(self.seats, column(self.card, self.note, buttons, None, every), margin=10)
        )
        self.seats.itemSelectionChanged.connect(self._show_card)
        phones.ticked.connect(self._refresh)
        self._refresh()

    def _chosen(self) -> list[Standing]:
        keys = {item.data(0, Qt.ItemDataRole.UserRole) for item in self.seats.selectedItems()}
        return [each for each in self._standings if each.post.role.key in keys]

    def _refresh(self) -> None:
        if not self._phones.on:
            self.close()
            return
        old, self._standings = self._standings, self._sharing.standings()
        if [each.post.role for each in old] != [each.post.role for each in self._standings]:
            self.seats.clear()
            self.seats.addTopLevelItems([QTreeWidgetItem() for _ in self._standings])
        for index, each in enumerate(self._standings):
            if item := self.seats.topLevelItem(index):
                item.setData(0, Qt.ItemDataRole.UserRole, each.post.role.key)
                for place, text in enumerate((each.post.name, each.presence, each.post.status)):
                    item.setText(place, text)
        self._show_card()

    def _show_card(self) -> None:
        """Only once a seat is picked, since others may be looking on."""
        chosen = self._chosen()
        card = chosen[0].card if chosen else None
        if (drawn := (chosen and chosen[0].post.role, card and card.code)) == self._drawn:
            return
        self._drawn = drawn
        self.card.svg = cards_svg(self._sharing, chosen) if card else ""
        self.card.update()
        self._issue.setEnabled(bool(chosen))
        self._revoke.setEnabled(card is not None)
        self._print.setEnabled(card is not None)
        if not chosen:
            self.note.setText("Pick a seat to show its card. A phone can scan it off the screen.")
        elif card is None:
            self.note.setText(_STAFF if chosen[0].post.role.kind == "staff" else "It has no card.")
        else:
            self.note.setText("")

    def _change(self, verb: str, change: Callable[[Role], object]) -> None:
        def go(role: Role, _: object) -> None:
            try:
                change(role)
                self._refresh()
            except FileError as error:
                self.note.setText(str(error))

        for seat in self._chosen():
            question = Question(f"{verb}: {seat.post.name}?", _STOPS, verb) if seat.card else None
            take_action(Action(verb, "", question=question), partial(go, seat.post.role), self)
