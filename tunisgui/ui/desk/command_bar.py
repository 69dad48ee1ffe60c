"""The command line at the foot of the map, with completion, history and the last answer."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from tunisgui.engine.grammar import MAX_COMMAND_LENGTH, Suggestion
from tunisgui.engine.report import Report
from tunisgui.engine.text import count
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import ElidedLabel, button, holder, label, row, set_role

if TYPE_CHECKING:
    from PySide6.QtWidgets import QListWidget

_MOST_SHOWN = 8
_MOST_OFFERED = 200
_REFUSAL_MS = 12_000


class CommandBar(QWidget):
    rule_wanted = Signal(str)
    dismissed = Signal()

    def __init__(self, session: Session, over: QWidget) -> None:
        """Suggestions and refusals float above the bar, on `over`."""
        super().__init__()
        self._session, self._over = session, over
        self._history: list[str] = []
        self._recalled = 0
        self._suggestions: list[Suggestion] = []
        self._rule = ""
        self.setObjectName("command-bar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

        self.line = QLineEdit()
        self.line.setAccessibleName("Command")
        self.line.setPlaceholderText("Type a command (Ctrl+L). Tab completes it.")
        self.line.setMaxLength(MAX_COMMAND_LENGTH + 1)
        self.line.installEventFilter(self)
        self.line.textEdited.connect(self._suggest)
        self.answer = ElidedLabel()
        layout = row(self.line, self.answer, spacing=10, margin=4)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

        self.reason = label("", "danger")
        self._why = button("", lambda: self.rule_wanted.emit(self._rule))
        self._why.setAccessibleName("Read the rule")
        self._why.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.refusal = holder(row(self.reason, self._why, margin=8, spacing=10), "card")
        self.refusal.setParent(over)
        self.refusal.hide()
        self._fade = QTimer(self, singleShot=True, interval=_REFUSAL_MS)
        self._fade.timeout.connect(self.refusal.hide)

        session.reported.connect(self._show_report)
        session.refused.connect(self._show_refusal)

    @cached_property
    def popup(self) -> "QListWidget":
        """A child, not a popup window: a popup would take the keyboard from the line."""
        from PySide6.QtWidgets import QListWidget

        popup = QListWidget(self._over)
        popup.setAccessibleName("Completions")
        popup.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        popup.itemClicked.connect(lambda item: self._accept(popup.row(item)))
        popup.hide()
        return popup

    def begin(self, text: str = "") -> None:
        """What is typed next replaces any line that was left there."""
        self.line.setFocus()
        self.line.selectAll()
        if text:
            self.line.insert(text)
        self._suggest()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._suggestions:
            self.popup.hide()
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # With nothing typed, Ctrl+Z is for the game, not for the line.
            chord = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            return bool(chord) and not self.line.text() and event.key() != Qt.Key.Key_V
        return event.type() == QEvent.Type.KeyPress and self._key(event.key())

    def _key(self, key: int) -> bool:
        offering = self.popup.isVisible()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if offering and self.popup.currentRow() >= 0:
                self._accept(self.popup.currentRow())
            else:
                self._submit()
        elif key == Qt.Key.Key_Tab and offering:
            self._accept(max(0, self.popup.currentRow()))
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if key == Qt.Key.Key_Down else -1
            if offering:
                here = self.popup.currentRow()
                self.popup.setCurrentRow(
                    (here + step if here >= 0 else min(step, 0)) % self.popup.count()
                )
            else:
                self._recalled = max(0, min(len(self._history), self._recalled + step))
                self.line.setText([*self._history, ""][self._recalled])
        elif key == Qt.Key.Key_Escape:
            if not self.line.text():
                self.dismissed.emit()
            if not offering:
                self.line.clear()
            self.popup.hide()
            self.refusal.hide()
        else:
            return False
        return True

    def _submit(self) -> None:
        self.popup.hide()
        text = self.line.text()
        if text.strip():
            self.line.clear()  # at once, so that the next can be typed while this one is saved
            self._session.enter(*text.splitlines()).then(self, partial(self._answered, text))

    def _answered(self, text: str, refusal: str) -> None:
        if not refusal or self.line.text():
            self._history.append(text)
            self._recalled = len(self._history)
        else:
            self.line.setText(text)  # a refused line comes back, to be mended

    def _suggest(self) -> None:
        session = self._session
        self.refusal.hide()
        self._suggestions = session.system.options(session.view, self.line.text())[:_MOST_OFFERED]
        self.popup.clear()
        self.popup.addItems([f"{s.label}     {s.note}".strip() for s in self._suggestions])
        self.popup.setVisible(bool(self._suggestions))
        if self._suggestions:
            rows = min(_MOST_SHOWN, len(self._suggestions))
            self._float(self.popup, 440, rows * self.popup.sizeHintForRow(0) + 4)

    def _accept(self, index: int) -> None:
        self.line.setText(self._suggestions[index].line)
        self._suggest()

    def _float(self, widget: QWidget, width: int, height: int) -> None:
        corner = self.mapTo(widget.parentWidget() or self, QPoint(4, 0))
        widget.setGeometry(corner.x(), corner.y() - height - 2, width, height)
        widget.raise_()

    def _show_report(self, report: Report) -> None:
        self.refusal.hide()
        if not report.lines or self._session.narration:
            return
        warnings = [line for line in report.lines if line.tone == "warning"]
        headlines = [line for line in report.lines if line.tone == "headline"]
        lead = (warnings or headlines[-1:] or list(report.lines))[0]
        more = f"  (+{count(len(report.lines) - 1, 'line')} in the log)" * (len(report.lines) > 1)
        set_role(self.answer, "warning" if warnings else "")
        self.answer.set_full_text(f"{lead}{more}")

    def _show_refusal(self, reason: str, rule: str) -> None:
        self.answer.set_full_text("")
        self._rule = rule
        self.reason.setText(reason)
        self._why.setText(f"Read {rule}")
        self._why.setVisible(bool(rule))
        self.refusal.show()
        text = self.reason.fontMetrics().horizontalAdvance(reason)
        width = min(self.width() - 8, text + 24 + (self._why.sizeHint().width() + 10) * bool(rule))
        self._float(self.refusal, width, self.refusal.heightForWidth(width))
        self._fade.start()
