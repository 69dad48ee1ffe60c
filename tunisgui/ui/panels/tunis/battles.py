"""T18 and T19: each battle's arrivals, result, retreat and withdrawals."""

from functools import partial

from PySide6.QtWidgets import QLayout

from tunisgui.core.picture import Action
from tunisgui.core.text import listing
from tunisgui.systems.tunis import cards
from tunisgui.systems.tunis.commands import Continues, Withdraw
from tunisgui.systems.tunis.prompts import wins
from tunisgui.systems.tunis.view import BattleView
from tunisgui.systems.tunis.words import SIDES, TERRAIN_NAMES, SideId
from tunisgui.ui.panels.tunis.base import TunisPanel
from tunisgui.ui.symbols import icon
from tunisgui.ui.widgets import (
    Item,
    Shelf,
    action_button,
    button,
    column,
    heading,
    holder,
    label,
    row,
)


class BattlesPanel(TunisPanel):
    key, title = "battles", "Battles"

    def build(self) -> QLayout:
        self.open_battle = self.session.place or ""
        self._shelf = Shelf()
        self.session.selected.connect(self._follow_selection)
        return column(self._shelf, None, margin=8)

    def refresh(self) -> None:
        battles, prompt = self.view.battles, self.session.prompt
        shown = battles.get(self.open_battle)
        # A continuing battle stays open for its withdrawals; a decided one makes way for the next.
        if shown is None or (shown.result and shown.result.winner and self.session.place is None):
            fallback = self.open_battle if shown else next(iter(battles), "")
            self.open_battle = prompt.focus if prompt.focus in battles else fallback
        items: list[Item] = [label("No box is contested.", "muted")] * (not battles)
        for box, battle in battles.items():
            if box == self.open_battle:
                items.insert(
                    0, holder(column(*self._details(box, battle), margin=8, spacing=3), "card")
                )
            else:
                fate = cards.result_words(self.theatre, battle).partition(";")[0]
                other = button(f"{box}: {fate}", partial(self.session.select, (), box), "row")
                other.setIcon(icon("done", "accent") if battle.result else icon("battle", "danger"))
                items.append(other)
        self._shelf.hold(column(*items, spacing=4))

    def _follow_selection(self) -> None:
        if self.session.place in self.view.battles:
            self.open_battle = str(self.session.place)
            self.catch_up()

    def _details(self, box: str, battle: BattleView) -> list[Item]:
        theatre, view, give = self.theatre, self.view, self.session.give
        terrain = TERRAIN_NAMES[theatre.boxes[box].terrain].capitalize()
        stance = cards.stance_words(theatre, view, battle)
        items: list[Item] = [label(box, "title"), label(f"{terrain}. {stance}".strip(), "muted")]
        if battle.result:
            items.append(label(cards.result_words(theatre, battle), "strong"))
        if view.step == "battles" and self.session.is_staff:
            actions = [wins(theatre, view, box, side) for side in SIDES]
            actions.append(Action("Continues", Continues(box)))
            items.append(row(*(action_button(action, give) for action in actions), spacing=3))
        if view.step == "battles" and battle.result and not battle.result.winner:
            sides = [side for side in SIDES if view.commands(side)]
            items.append(
                row(*(action_button(self._withdrawal(box, s), give) for s in sides), spacing=3)
            )
        for side in SIDES:
            items += self._forces(battle, side)
        return items

    def _withdrawal(self, box: str, side: SideId) -> Action:
        exits = [exit for exit in self.view.battles[box].exits[side] if not exit.blocked]
        ways = [
            Action(f"To {exit.box}{' (proposed)' * exit.proposed}", Withdraw(side, box, exit.box))
            for exit in exits
        ]
        ways.append(Action("Stay", Withdraw(side, box, None)))
        return Action(f"{self.theatre.side(side).name} withdraw", menu=tuple(ways))

    def _forces(self, battle: BattleView, side: SideId) -> list[Item]:
        together: dict[tuple[int, str], list[str]] = {}
        for name, arrival in battle.arrivals.items():
            if (unit := self.view.units[name]).side == side:
                when = (arrival.minute, cards.arrival_words(self.theatre, arrival))
                together.setdefault(when, []).append(f"{name} {unit.short}")
        items: list[Item] = [heading(self.theatre.side(side).name)] * bool(together)
        for (_, words), names in sorted(together.items()):
            items.append(column(label(", ".join(names), "strong"), label(words), spacing=0))
        if side in battle.exits:
            proposed = [e.box for e in battle.exits[side] if e.proposed and not e.blocked]
            items.append(label(f"Exits proposed: {listing(proposed) or 'none'} (T19)", "muted"))
        return items
