"""Hides the laptop between one audience and the next."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from tunisgui.engine.report import PUBLIC, Line, Report
from tunisgui.host.cover import has_pin, pin_fits, set_pin
from tunisgui.host.host import Host
from tunisgui.ui.inputs import form, ok_cancel
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import button, column, label, row, set_role

_SHORTEST_PIN = 4
_FREE_GUESSES, _WAIT_S = 5, 15


def _pin_field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setEchoMode(QLineEdit.EchoMode.Password)
    field.setMaxLength(40)
    return field


class Cover(QWidget):
    """No button has the focus, so no stray key can lift it."""

    lifted = Signal(str)  # for this audience

    def __init__(self, host: Host, expected: str) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._host, self._wrong = host, 0
        buttons = [
            button(name, partial(self._lift, audience), "primary" * (audience == expected))
            for audience, name in host.system.audience_names.items()
        ]
        for each in buttons:
            each.setMinimumSize(130, 44)
        self.pin = _pin_field("PIN")
        self.pin.setPlaceholderText("Staff's PIN")
        self.pin.setFixedWidth(180)
        self.answer = label("", "muted", wrap=False)
        self.pin.returnPressed.connect(
            lambda: self._say("Now choose who is at the laptop.", "muted")
        )
        title = label("The map is covered", "display", wrap=False)
        hint = label("Who is at the laptop? Each sees only what the rules allow.", "muted", False)
        rows = ([title], [hint], [self.pin], buttons, [self.answer])
        self.setLayout(column(None, *(row(None, *each, None) for each in rows), None, spacing=14))
        self.pin.setVisible(has_pin(host))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if has_pin(host):
            self.setFocusProxy(self.pin)

    def _lift(self, audience: str) -> None:
        if audience == PUBLIC or (self.pin.isEnabled() and pin_fits(self._host, self.pin.text())):
            self.lifted.emit(audience)
        elif self.pin.isEnabled():
            self._wrong += bool(self.pin.text())
            self._say(
                "That is not the PIN." if self.pin.text() else "Staff must type the PIN first."
            )
            self.pin.clear()
            self.pin.setFocus()
            if self._wrong >= _FREE_GUESSES:
                self._wrong -= 1
                self.pin.setEnabled(False)
                self._say(f"That is not the PIN. Try again in {_WAIT_S} seconds.")
                QTimer.singleShot(_WAIT_S * 1000, self.pin, partial(self.pin.setEnabled, True))

    def _say(self, text: str, role: str = "danger") -> None:
        set_role(self.answer, role)
        self.answer.setText(text)


class PinDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The cover's PIN")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self._session = session
        self.pin, self.again = _pin_field("New PIN"), _pin_field("The same again")
        self.problem = label("", "danger")
        note = label(
            "With a PIN, only staff can lift the cover, and the campaign always opens covered. "
            "Leave both lines empty for no PIN. It does not lock the file itself.",
            "muted",
        )
        fields = form([("New PIN", self.pin), ("The same again", self.again)])
        buttons = ok_cancel(self._set, self.reject)
        self.setLayout(column(note, fields, self.problem, buttons, margin=14))

    def _set(self) -> None:
        pin, host = self.pin.text(), self._session.host

        def save() -> Report:
            set_pin(host, pin)
            return Report.of([Line("The PIN is set." if pin else "The cover has no PIN.")], PUBLIC)

        if pin != self.again.text():
            self.problem.setText("The two lines differ.")
        elif 0 < len(pin) < _SHORTEST_PIN:
            self.problem.setText(f"Use at least {_SHORTEST_PIN} characters.")
        else:
            self._session.request(save).then(self, self._saved)

    def _saved(self, refusal: str) -> None:
        if not refusal:
            self.accept()
