"""Who is connected, who is holding up the hall, and why a phone cannot get in."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout

from tunisgui.engine.errors import FileError
from tunisgui.presentation.controls import Action, Question
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.inputs import pairs
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.sharing.phones import Phones
from tunisgui.ui.widgets import Item, Shelf, button, column, holder, label, row, take_action

if TYPE_CHECKING:
    from tunisgui.web.door import Knock

_OFF = "Each player can do their own part in a phone's browser. Until then, nothing is shared."


class PhonesPanel(Panel):
    key, title, leads = "phones", "Phones", False

    def __init__(
        self, session: Session, board: Board, phones: Phones, share: Callable[[], object]
    ) -> None:
        super().__init__(session, board)
        self._phones, self._share = phones, share

    def wanted(self) -> bool:
        return self.session.is_staff

    def build(self) -> QLayout:
        self._shelf, self._facts = Shelf(), Shelf()
        self._shape: object = None
        self._shown: object = None
        self._phones.ticked.connect(self.catch_up)
        return column(self._shelf, self._facts, None, margin=6, spacing=4)

    def refresh(self) -> None:
        phones = self._phones
        knocks = phones.sharing.door.knocks() if phones.on else []
        # Buttons are remade only when they change, or one could vanish under the pointer.
        if (
            shape := (phones.on, phones.wanted_on, phones.problem, [k.token for k in knocks])
        ) != self._shape:
            self._shape = shape
            self._shelf.hold(column(*map(self._knock, knocks), *self._switches(), spacing=4))
        if (facts := self._standing()) != self._shown:
            self._shown = lines, seats = facts
            self._facts.hold(column(*(label(*line) for line in lines), pairs(seats), spacing=3))

    def _switches(self) -> Iterator[Item]:
        phones = self._phones
        if phones.on:
            yield row(button("Seats and cards…", self._share), button("Stop sharing", self._stop))
        elif phones.wanted_on:
            yield label(phones.problem or "Sharing is about to resume.", "danger")
            yield row(button("Choose a network…", self._share), button("Stop trying", self._stop))
        else:
            yield button("Share with phones…", self._share)
            yield label(_OFF, "muted")

    def _knock(self, knock: "Knock") -> Item:
        sharing = self._phones.sharing
        name = sharing.seat_name(knock.card.role)
        text = label(f"A further device, showing {knock.number}, asks to be {name}.", "danger")
        answers = (
            button(words, partial(self._safely, partial(sharing.door.answer, knock, let_in)))
            for words, let_in in (("Let in", True), ("Decline", False))
        )
        return holder(column(text, row(*answers), margin=6, spacing=3), "card")

    def _standing(self) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        if not self._phones.on:
            return [], []
        from tunisgui.web.sharing import awaited, summary

        sharing = self._phones.sharing
        standings = sharing.standings()
        lines = [
            (awaited(standings), "strong"),
            (f"{summary(standings)} at {sharing.url}", "muted"),
        ]
        lines += ((trouble, "warning") for trouble in sharing.troubles())
        seats = [
            (each.post.name, " · ".join(filter(None, (each.presence, each.post.status))))
            for each in standings
            if each.post.role.kind != "commander" and (each.card or each.post.role.kind != "staff")
        ]
        if players := [each for each in standings if each.post.role.kind == "commander"]:
            here = sum(bool(each.present) for each in players)
            seats.append(("Commanders", f"{here} of {len(players)} here"))
        return lines, seats

    def _stop(self) -> None:
        question = Question(
            "Stop sharing?", "Every phone will lose touch. The cards stay good.", "Stop"
        )
        stop = Action("Stop sharing", "", question=question if self._phones.on else None)
        take_action(stop, lambda _: self._safely(self._phones.stop), self)

    def _safely(self, change: Callable[[], object]) -> None:
        try:
            change()
        except FileError as error:
            self.session.refuse(str(error))
        self.catch_up()
