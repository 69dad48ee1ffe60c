"""One battle's result, losses, ammunition and regrouping, made for the keyboard."""

from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFrame,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from tunisgui.engine.vocabulary import Amount
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Fight
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.prompts import wins
from tunisgui.systems.tunis.rules.amounts import is_ammo, plus, positive, spoken, words
from tunisgui.systems.tunis.rules.engineers import ENGINEER_STORES
from tunisgui.systems.tunis.rules.losses import proposal
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Item, column, heading, holder, label, ok_cancel, row, set_role

_PER_ROW = 7
# Typing that was left unsaved, by campaign, then by day, box and field.
_DRAFTS: WeakKeyDictionary[object, dict[tuple[int, str], dict[str, str]]] = WeakKeyDictionary()


class Count(QLineEdit):
    """A small number. Empty means none."""

    stepped = Signal(int)  # to the unit above or below

    def __init__(self, name: str, most: int, start: int) -> None:
        super().__init__(str(start or ""))
        self.most = most
        self.setAccessibleName(name)
        self.setPlaceholderText("–")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(44)
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,4}"), self))
        self.textChanged.connect(lambda: set_role(self, "danger" * (self.value() > most)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)

    def value(self) -> int:
        return int(self.text() or 0)


class Slip(QWidget):
    """One unit's line of the form. It opens with what was last entered for that day."""

    def __init__(
        self, compiled: CompiledScenario, view: TunisView, unit: UnitView, fight: Fight
    ) -> None:
        super().__init__()
        self._compiled, self.unit, self._day = compiled, unit, fight.day
        self._old = old = next((slip for slip in unit.casualties if slip.day == fight.day), None)
        self._entered = plus(old.lost, old.spent) if old else {}
        self._had = {k: n for k, n in fight.units[unit.id].items() if not is_ammo(k)}
        most = cards.slip_lines(view, unit, fight)
        self.counts = {
            name: Count(f"{unit.id} {spoken(name)}", number, self._entered.get(name, 0))
            for name, number in most.items()
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(0)
        for index, (name, count) in enumerate(self.counts.items()):
            line, place = divmod(index, _PER_ROW)
            caption = f"{spoken(name)}{' laid' * (name in ENGINEER_STORES)} /{count.most}"
            grid.addWidget(label(caption, "small", wrap=False), line * 2, place)
            grid.addWidget(count, line * 2 + 1, place, Qt.AlignmentFlag.AlignLeft)
            count.textChanged.connect(self._propose)
        grid.setColumnStretch(_PER_ROW, 1)
        self.back = label("", "small")
        name_tag = holder(
            column(label(f"{unit.id} {unit.short}", "strong"), self.back, None, spacing=0)
        )
        name_tag.setFixedWidth(170)
        self.setLayout(row(name_tag, grid))
        self._propose()

    def has_losses(self) -> bool:
        return any(c.value() for name, c in self.counts.items() if name not in ENGINEER_STORES)

    def commands(self, regroup: bool, complete: bool) -> list[object]:
        """On a `complete` form, an empty line says that the unit lost nothing."""
        typed = positive({name: count.value() for name, count in self.counts.items()})
        laid = tuple(Amount(typed.pop(name), name) for name in ENGINEER_STORES if name in typed)
        found: list[object] = []
        changed = typed != self._entered or (complete and self._old is None and self.unit.box)
        if changed:
            found.append(
                c.Losses(self.unit.id, tuple(Amount(n, k) for k, n in typed.items()), self._day)
            )
        pending = self._lost() != (self._old.lost if self._old else {})
        pending = pending or self._day in self.unit.regrouping
        if regroup and pending and self._returning() and self.unit.status != "surrendered":
            found.append(c.Regroup(self.unit.id, day=self._day))
        # Laying comes first: a unit wiped out by its losses has left the map.
        return [c.Lay(self.unit.id, laid)] * bool(laid) + found

    def _lost(self) -> dict[str, int]:
        return positive({k: count.value() for k, count in self.counts.items() if k in self._had})

    def _wiped_out(self) -> bool:
        return bool(self._lost()) and sum(self._lost().values()) >= sum(self._had.values())

    def _returning(self) -> dict[str, int]:
        return {} if self._wiped_out() else proposal(self._compiled, self._lost())

    def _propose(self) -> None:
        old = self._old
        if self._wiped_out():
            text = "Destroyed"
        elif old and old.regrouped is not None and old.lost == self._lost():
            text = f"Regrouped {words(old.regrouped)}"
        else:
            text = f"Regroups {words(self._returning())}" if self._lost() else "No stands lost"
        self.back.setText(text)


class ResultForm(QDialog):
    def __init__(
        self,
        session: Session,
        compiled: CompiledScenario,
        view: TunisView,
        fight: Fight,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Result form")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        items: list[Item] = [label(f"{fight.box}, day {fight.day}", "title")]

        self.outcome = QComboBox()
        self.outcome.setAccessibleName("Result")
        self._outcomes: list[object] = [None]
        if view.step == "battles" and fight.day == view.day:
            self.outcome.addItem(f"No change: {cards.result_words(compiled, view, fight.box)}")
            for menu in (wins(compiled, view, fight.box, side) for side in SIDES):
                self.outcome.addItems([f"{menu.label}; {way.label}" for way in menu.menu])
                self._outcomes += [way.command for way in menu.menu]
            self.outcome.addItem("Continues")
            self._outcomes.append(c.Continues(fight.box))
            items.append(self.outcome)

        units = [view.units[name] for name in fight.units if compiled.counting]
        gone = ("destroyed", "removed", "pool", "waiting")
        self.slips: list[Slip] = []
        lines: list[Item] = []
        for side in SIDES:
            slips = [
                Slip(compiled, view, u, fight)
                for u in units
                if u.side == side and u.status not in gone
            ]
            lines += [heading(f"{compiled.side(side).name}: lost and spent"), *slips] * bool(slips)
            self.slips += slips
        for slip in self.slips:
            for count in slip.counts.values():
                count.stepped.connect(partial(self._step, slip))
        self.regroup = QCheckBox("Confirm the &regrouping shown (T22)")
        self.regroup.setChecked(True)
        self._scroll = QScrollArea()
        if self.slips:
            sheet = holder(column(*lines, None, margin=8), "panel")
            self._scroll.setWidget(sheet)
            self._scroll.setWidgetResizable(True)
            self._scroll.setFrameShape(QFrame.Shape.NoFrame)
            self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            room = parent.window().size()
            self._scroll.setMinimumSize(
                min(sheet.sizeHint().width() + 20, room.width() - 60),
                min(sheet.sizeHint().height(), room.height() - 240),
            )
            items += [self._scroll, self.regroup]
        self.problem = label("", "danger")
        keys = "Tab: next field. Up and Down: next unit. Enter saves; Esc keeps it for later."
        buttons = ok_cancel(self._save, self.reject)
        footer = row(label(keys, "small", wrap=False), None, buttons)
        self.setLayout(column(*items, self.problem, footer, margin=14))
        stops = [count for slip in self.slips for count in slip.counts.values()]
        self._drafts, self._key = _DRAFTS.setdefault(session.host, {}), (fight.day, fight.box)
        self._opened_with = {count: count.text() for count in stops}
        draft = self._drafts.pop(self._key, {})
        for count in stops:
            count.setText(draft.get(count.accessibleName(), count.text()))
        self.outcome.setCurrentText(draft.get("", ""))
        undecided = self.outcome.count() and view.battles[fight.box].result is None
        first = self.outcome if undecided or not stops else stops[0]
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def done(self, result: int) -> None:
        """Esc or the cover key must not lose a half-typed form."""
        if result == QDialog.DialogCode.Rejected:
            typed = {
                count.accessibleName(): count.text()
                for count, first in self._opened_with.items()
                if count.text() != first
            }
            self._drafts[self._key] = typed | {"": self.outcome.currentText()}
        super().done(result)

    def _step(self, slip: Slip, step: int) -> None:
        slips = [each for each in self.slips if each.counts]
        slip = slips[(slips.index(slip) + step) % len(slips)]
        next(iter(slip.counts.values())).setFocus(Qt.FocusReason.TabFocusReason)
        self._scroll.ensureWidgetVisible(slip)

    def _save(self) -> None:
        counts = (count for slip in self.slips for count in slip.counts.values())
        if wrong := next((count for count in counts if count.value() > count.most), None):
            self.problem.setText(f"{wrong.accessibleName()}: it has only {wrong.most}.")
            wrong.setFocus(Qt.FocusReason.TabFocusReason)
            wrong.selectAll()
            return
        outcome = self._outcomes[max(0, self.outcome.currentIndex())]
        commands = [outcome] if outcome else []
        complete = any(slip.has_losses() for slip in self.slips)
        for slip in self.slips:
            commands += slip.commands(self.regroup.isChecked(), complete)
        self._session.give(*commands).then(self, self._answered)

    def _answered(self, refusal: str) -> None:
        self.problem.setText(refusal)
        if not self.problem.text():
            self.accept()
