"""T18 and T19: each battle's arrivals, result, retreat and withdrawals."""

from functools import partial

from PySide6.QtWidgets import QLayout, QMessageBox

from tunisgui.engine.report import PUBLIC
from tunisgui.engine.roles import Role
from tunisgui.engine.text import listing
from tunisgui.host.seat import Seat
from tunisgui.presentation.controls import Action
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language.commands import Continues, Regroup, Settle, Withdraw
from tunisgui.systems.tunis.model.state import Fight
from tunisgui.systems.tunis.model.view import BattleView, TunisView
from tunisgui.systems.tunis.model.words import TERRAIN_NAMES
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.prompts import wins
from tunisgui.systems.tunis.rules import amounts, odds
from tunisgui.ui.docks.panel import Shortcut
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
    message,
    row,
)

_MOST_EARLIER = 12


class BattlesPanel(TunisPanel):
    key, title = "battles", "Battles"

    def build(self) -> QLayout:
        self.open_battle = ""
        self._shelf = Shelf()
        self.session.selected.connect(self._follow_selection)
        return column(self._shelf, None, margin=8)

    def refresh(self) -> None:
        battles, prompt = self.view.battles, self.session.prompt
        # The battle that was clicked, or else the one that the banner asks about.
        wanted = (self.session.place, prompt.focus, self.open_battle, *battles)
        self.open_battle = next((box for box in wanted if box and box in battles), "")
        items: list[Item] = [label("No box is contested.", "muted")] * (not battles)
        for box, battle in battles.items():
            if box == self.open_battle:
                items.insert(
                    0, holder(column(*self._details(box, battle), margin=8, spacing=3), "card")
                )
            else:
                fate = cards.result_words(self.compiled, self.view, box).partition(";")[0]
                if self.session.solo and (chances := self._odds(box)):
                    fate = odds.in_brief(self.compiled, chances)
                other = button(f"{box}: {fate}", partial(self.session.select, (), box), "row")
                other.setIcon(icon("done", "accent") if battle.result else icon("battle", "danger"))
                items.append(other)
        open_ones = sum(battle.result is None for battle in battles.values())
        if self.view.step == "battles" and self.session.is_staff and open_ones > 1:
            text = f"Settle all {open_ones} by the stand-in (not CD3)"
            items.append(button(text, partial(self.take_step, Settle())))
        items += self._earlier()
        self._shelf.hold(column(*items, spacing=4))

    def _odds(self, box: str) -> odds.Odds | None:
        view = self.view
        if view.step != "battles" or view.battles[box].result or view.audience == PUBLIC:
            return None
        return odds.as_seen(self.compiled, view, box)

    def shortcuts(self) -> list[Shortcut]:
        keys = [Shortcut("Result &form…", "F2", self._next_form)]
        if self.compiled.counting:
            keys.append(
                Shortcut("Confirm the re&grouping", "F3", lambda: self.session.give(Regroup()))
            )
        return keys if self.session.umpires else []

    def _next_form(self) -> None:
        """The battle that was clicked, or the first that lacks a result, or else its losses."""
        view, wanted = self._staff_view, self.session.place or self.session.prompt.focus
        latest = sorted(view.fights, key=lambda fight: -fight.day)
        fights = [fight for fight in latest if fight.box == wanted]
        fights += [fight for fight in latest if not self._has_losses(fight)] + latest
        if fights and (self.compiled.counting or view.step == "battles"):
            self._open_form(fights[0])
        else:
            self.session.refuse("No battle has been fought that needs a form.", "T19")

    @property
    def _staff_view(self) -> TunisView:
        """A solo player who fights a battle on a table is its referee, and sees both sides."""
        view = Seat(self.session.host, Role("staff")).snapshot().view
        assert isinstance(view, TunisView) and self.session.umpires
        return view

    def _open_form(self, fight: Fight) -> None:
        from tunisgui.ui.panels.tunis.result_form import ResultForm

        def show() -> None:
            ResultForm(self.session, self.compiled, self._staff_view, fight, self.window()).open()

        if self.session.is_staff or not self.compiled.hidden:
            show()
            return
        text = "The form is the referee's: it shows the enemy's hidden units and their stands."
        box = message(self.window(), "Look at the enemy?", text)
        box.addButton("Open the form", QMessageBox.ButtonRole.AcceptRole).clicked.connect(show)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.open()

    def _has_losses(self, fight: Fight) -> bool:
        units = self._staff_view.units
        slips = (slip for name in fight.units for slip in units[name].casualties)
        return any(slip.day == fight.day for slip in slips)

    def _earlier(self) -> list[Item]:
        """T22: losses may come in late."""
        view = self.view
        over = [f for f in view.fights if view.step != "battles" or f.day < view.day]
        items: list[Item] = []
        for fight in over[::-1][:_MOST_EARLIER] if self.compiled.counting else ():
            state = "losses entered" if self._has_losses(fight) else "no losses yet"
            text = f"Day {fight.day}, {fight.box}: {state}"
            items.append(button(text, partial(self._open_form, fight), "row"))
        return [heading("Losses of battles fought"), *items] if items else []

    def _follow_selection(self) -> None:
        if self.session.place in self.view.battles:
            self.catch_up()

    def _details(self, box: str, battle: BattleView) -> list[Item]:
        compiled, view, give = self.compiled, self.view, self.session.give
        terrain = TERRAIN_NAMES[compiled.boxes[box].terrain].capitalize()
        stance = cards.stance_words(compiled, view, battle)
        items: list[Item] = [label(box, "title"), label(f"{terrain}. {stance}".strip(), "muted")]
        if battle.result or view.step != "battles":
            items.append(label(cards.result_words(compiled, view, box), "strong"))
        if chances := self._odds(box):
            basis = "" if self.session.is_staff else ", from what you know"
            items.append(
                label(f"Stand-in's odds (not CD3){basis}: {odds.in_words(compiled, chances)}")
            )
        if view.step == "battles" and self.session.is_staff:
            actions = [wins(compiled, view, box, side) for side in SIDES]
            actions.append(Action("Continues", Continues(box)))
            items.append(row(*(action_button(action, give) for action in actions), spacing=3))
        if view.step == "battles" and self.session.umpires:
            fight = next(f for f in reversed(self._staff_view.fights) if f.box == box)
            entered = self._has_losses(fight)
            text = f"Result form…{' (losses entered)' * entered}"
            forms = [button(text, partial(self._open_form, fight))]
            if not (entered or battle.result):
                forms.append(button("Use the stand-in", partial(self.take_step, Settle(box))))
            items.append(row(*forms, spacing=3))
        if view.step == "battles" and battle.result and not battle.result.winner:
            sides = [side for side in SIDES if view.commands(side)]
            items.append(
                row(*(action_button(self._withdrawal(box, s), give) for s in sides), spacing=3)
            )
        for side in SIDES:
            items += self._forces(battle, side)
        return items

    def _withdrawal(self, box: str, side: SideId) -> Action:
        exits = [
            exit for exit in self.view.battles[box].exits[side] if self.view.may_leave_by(exit)
        ]
        ways = [
            Action(f"To {exit.box}{' (proposed)' * exit.proposed}", Withdraw(side, box, exit.box))
            for exit in exits
        ]
        ways.append(Action("Stay", Withdraw(side, box, None)))
        return Action(f"{self.compiled.side(side).name} withdraw", menu=tuple(ways))

    def _forces(self, battle: BattleView, side: SideId) -> list[Item]:
        together: dict[tuple[int, str], list[str]] = {}
        for name, arrival in battle.arrivals.items():
            if (unit := self.view.units[name]).side == side:
                when = (arrival.minute, cards.arrival_words(self.compiled, arrival))
                together.setdefault(when, []).append(f"{name} {unit.short}")
        items: list[Item] = [heading(self.compiled.side(side).name)]
        items += [] if together else [label("None in sight.", "muted")]
        for (_, words), names in sorted(together.items()):
            items.append(column(label(", ".join(names), "strong"), label(words), spacing=0))
        for name in battle.arrivals:
            if (unit := self.view.units[name]).side == side:
                items += [label(f"{name}: {what}", "warning") for _, what in cards.troubles(unit)]
        if laid := cards.works_by_box(self.view).get((self.open_battle, side)):
            items.append(label(f"Laid here: {amounts.words(laid)} (T25)"))
        if side in battle.air:
            items.append(label(f"Air: {listing(battle.air[side])} (T27)"))
        if side in battle.exits:
            free = [exit for exit in battle.exits[side] if not exit.blocked]
            if proposed := [exit.box for exit in free if exit.proposed]:
                text = f"Exits proposed: {listing(proposed)}"
            else:
                text = f"Exits open: {listing(exit.box for exit in free) or 'none'}"
            items.append(label(f"{text} (T19)", "muted"))
        return items
