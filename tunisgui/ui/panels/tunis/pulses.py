"""T14 and T17: the ladder of phases, and head-on contests."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QWidget

from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language.commands import Move, Pulse, Recon, RollOff
from tunisgui.systems.tunis.model.view import ContestView
from tunisgui.systems.tunis.model.words import (
    DROP_PHASE,
    FOOT_PHASE,
    LANDING_PHASE,
    PHASE_NAMES,
    PHASES,
    next_phase,
    phases_done,
)
from tunisgui.systems.tunis.presentation.prompts import choices
from tunisgui.ui.map.canvas import LEFT, RIGHT, around, write
from tunisgui.ui.panels.tunis.base import DieField, TunisPanel
from tunisgui.ui.symbols import draw_symbol
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import Item, Shelf, action_button, button, column, holder, label, row

_RUNG = 24
_MARKS = {LANDING_PHASE: "amphibious", DROP_PHASE: "airborne", FOOT_PHASE: "foot"}


class PulsesPanel(TunisPanel):
    key, title = "pulses", "Pulses"
    shows_motion = True

    def build(self) -> QLayout:
        self.step = button("", partial(self.take_step, Pulse()))
        self.run = button("Run all", partial(self.take_step, Move()))
        self._buttons = holder(row(self.step, self.run))
        self._contests = Shelf()
        self._dice: dict[str, list[DieField]] = {}
        self.ladder = Ladder(self)
        self.session.ticked.connect(self.ladder.follow)
        return column(self._contests, self._buttons, self.ladder, None, margin=8)

    def refresh(self) -> None:
        view = self.view
        may_run = view.step in ("orders", "movement") and not view.contests
        self._buttons.setVisible(self.session.is_staff and may_run)
        if may_run:
            self.step.setText(f"Step to phase {next_phase(view.phase)}")
        typed = {key: [die.text() for die in dice] for key, dice in self._dice.items()}
        self._dice = {}
        self._contests.setVisible(bool(view.contests))
        self._contests.hold(column(*map(self._contest, view.contests)))
        # Dice typed for one contest wait while another is played out.
        for contest in (each for each in view.contests if not each.rolls):
            key = contest.units[0][0] if contest.units[0] else ""
            for die, text in zip(self._dice.get(key, ()), typed.get(key, ()), strict=False):
                die.setText(text)
        self.ladder.update()

    def _contest(self, contest: ContestView) -> QWidget:
        compiled, session = self.compiled, self.session
        items: list[Item] = [label(f"Head-on: {' and '.join(contest.boxes)}", "strong")]
        dice = [DieField(f"{compiled.side(side).adjective} die") for side in SIDES]
        rolling = session.is_staff and contest.winner is None
        for index, side in enumerate(SIDES):
            text = (
                f"{compiled.side(side).name}: {listing(contest.units[index], most=5) or 'unseen'}"
            )
            if contest.rolls:
                text += f"; rolled {contest.rolls[-1][index]}"
            if contest.bonus == side:
                text += f" (+{compiled.tables.recon_bonus} for more recon)"
            items.append(row(label(text), dice[index]) if rolling else label(text))
        if rolling:
            self._dice[contest.units[0][0]] = dice
            roll = button("Roll off", partial(self._roll, RollOff(contest.units[0][0])), "primary")
            for die in dice:
                die.returnPressed.connect(roll.click)
            hint = "A tie: roll again." if contest.rolls else "Type real dice, or leave them empty."
            items.append(row(label(hint, "muted"), roll))
            if not compiled.counting:
                unit = contest.units[0][0]
                ways = [Action(compiled.side(side).name, Recon(unit, side)) for side in SIDES]
                menu = (*ways, Action("Neither", Recon(unit, None)))
                items.append(action_button(Action("Who has more recon?", menu=menu), session.give))
        elif contest.winner:
            chosen = f", and will {contest.choice}" if contest.choice else ""
            items.append(label(f"The {compiled.side(contest.winner).name} won{chosen}.", "strong"))
            if self.view.commands(contest.winner):
                items += [action_button(action, session.give) for action in choices(contest)]
        return holder(column(*items, margin=8, spacing=4), "card")

    def with_input(self, command: object) -> object:
        spell = self.session.system.grammar.spell
        unit = next((u for u in self._dice if command in (RollOff(u), spell(RollOff(u)))), None)
        if unit is None:
            return command
        allied, axis = (die.value() for die in self._dice[unit])
        if (allied is None) == (axis is None):
            return RollOff(unit, allied, axis)
        self.session.refuse("Type both dice, or leave both for the app to roll.", "T17")
        return None

    def _roll(self, command: RollOff) -> None:
        if rolled := self.with_input(command):
            self.session.give(rolled)


class Ladder(QWidget):
    def __init__(self, panel: PulsesPanel) -> None:
        super().__init__()
        self._panel = panel
        self._playing: int | None = None
        self.setAccessibleName("Phases A to K")
        self.setFixedHeight(_RUNG * len(PHASES) + 2)

    def follow(self, tick: int | None) -> None:
        """Keep pace with the counters that the map is still moving."""
        self._playing = tick
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, compiled = self._panel.view, self._panel.compiled
        done = phases_done(view.phase)
        current = done if view.step in ("orders", "movement") else -1
        if self._playing is not None and self._playing < len(PHASES):
            done = current = self._playing
        moved = [leg.phase for unit in view.units.values() for leg in unit.legs]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("line"), 2))
            painter.drawLine(14, _RUNG // 2, 14, self.height() - _RUNG // 2)
            for index, phase in enumerate(PHASES):
                rung = QRectF(0, index * _RUNG + 1, self.width(), _RUNG)
                now, past = index == current, index < done
                if now:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colour("chosen"))
                    painter.drawRoundedRect(rung, 4, 4)
                disc = around(QPointF(14, rung.center().y()), 19)
                painter.setPen(QPen(colour("accent" if past or now else "muted"), 2 if now else 1))
                painter.setBrush(colour("accent" if past else "field"))
                painter.drawEllipse(disc)
                write(painter, disc, phase, 13, colour("on_accent" if past else "text"), True)
                ink = colour("text" if past or now else "muted")
                mark = around(QPointF(38, rung.center().y()), 14)
                draw_symbol(painter, _MARKS.get(phase, "motorised"), mark, ink)
                name = PHASE_NAMES[phase].capitalize()
                write(painter, rung.adjusted(52, 0, 0, 0), name, 14, ink, now, LEFT)
                if now and view.contests and self._playing is None:
                    note = "head-on"
                elif past:
                    note = count(moved.count(phase), "move") if phase in moved else "–"
                else:
                    note = f"table minute {compiled.table_minute(phase)}"
                write(painter, rung.adjusted(0, 0, -6, 0), note, 12, colour("muted"), align=RIGHT)
