"""Asks which network to share on."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QSpinBox, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.ui.inputs import choice, form, ok_cancel
from tunisgui.ui.sharing.phones import Phones
from tunisgui.ui.widgets import column, label
from tunisgui.web.networks import is_loopback, networks

_ADVICE = (
    "Each phone needs a card, and is sent only what its seat may know. What is sent is not "
    "encrypted, so use a travel router with a password, not a venue's open Wi-Fi."
)
_ALONE = "This laptop is on no network. Join the hall's Wi-Fi first, or no phone can reach it."


class NetworkDialog(QDialog):
    def __init__(self, phones: Phones, parent: QWidget, started: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share with phones")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        self._phones, self._started = phones, started
        cards, found = phones.sharing.cards, networks()
        self.network = choice("Network", ((n.address, n.label) for n in found), cards.address)
        self.port = QSpinBox(minimum=1024, maximum=65535, value=cards.port)
        self.port.setAccessibleName("Port")
        self._moved = label("Cards that are already out name another address or port.", "warning")
        self.problem = label(_ALONE * all(is_loopback(n.address) for n in found), "danger")
        buttons = ok_cancel(self._start, self.reject)
        buttons.button(QDialogButtonBox.StandardButton.Ok).setText("Share")
        fields = form((("Network", self.network), ("Port", self.port)))
        self.setLayout(
            column(label(_ADVICE, "muted"), fields, self._moved, self.problem, buttons, margin=14)
        )
        self.network.currentIndexChanged.connect(self._compare)
        self.port.valueChanged.connect(self._compare)
        self._compare()

    def _chosen(self) -> tuple[str, int]:
        return self.network.currentData(), self.port.value()

    def _compare(self) -> None:
        cards = self._phones.sharing.cards
        self._moved.setVisible(
            bool(cards.address) and self._chosen() != (cards.address, cards.port)
        )

    def _start(self) -> None:
        try:
            self._phones.start(*self._chosen())
        except FileError as error:
            self.problem.setText(str(error))
        else:
            self.accept()
            self._started()
