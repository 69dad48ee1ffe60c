"""Hides the laptop between one audience and the next."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tunisgui.ui.widgets import button, column, label, row


class Cover(QWidget):
    lifted = Signal(str)  # for this audience

    def __init__(self, names: Mapping[str, str], expected: str) -> None:
        """`names` are the audiences'. The expected one's button has the focus."""
        super().__init__()
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        buttons = {
            audience: button(
                name, partial(self.lifted.emit, audience), "primary" * (audience == expected)
            )
            for audience, name in names.items()
        }
        for each in buttons.values():
            each.setMinimumSize(130, 44)
        title = label("The map is covered", "display", wrap=False)
        hint = label("Who is at the laptop? Each sees only what the rules allow.", "muted", False)
        centred = (row(None, *items, None) for items in ([title], [hint], buttons.values()))
        self.setLayout(column(None, *centred, None, spacing=14))
        self.setFocusProxy(buttons[expected])
