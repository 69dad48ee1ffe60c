"""The parts of forms and dialogs, which the first map does without."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QGridLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from tunisgui.ui.widgets import label, set_role


def ok_cancel(ok: Callable[[], object], cancel: Callable[[], object]) -> QDialogButtonBox:
    buttons = QDialogButtonBox(
        QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
    )
    set_role(buttons.button(QDialogButtonBox.StandardButton.Ok), "primary")
    buttons.accepted.connect(ok)
    buttons.rejected.connect(cancel)
    return buttons


def pairs(rows: Iterable[tuple[str, str]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(1, 1)
    for index, (key, value) in enumerate(rows):
        grid.addWidget(label(key, "muted", wrap=False), index, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(value), index, 1)
    return grid


def form(rows: Iterable[tuple[str, QWidget | QLayout]], width: int = 0) -> QFormLayout:
    """`width` is the names', where several forms must line up."""
    made = QFormLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setVerticalSpacing(5)
    for text, field in rows:
        name = label(text, wrap=bool(width))
        if width:
            name.setFixedWidth(width)
        made.addRow(name, field)
    return made


def choice(name: str, choices: Iterable[tuple[object, str]], value: object = None) -> QComboBox:
    """A drop-down list. Qt turns a tuple into a list, so find those by index, not by data."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for each, text in choices:
        box.addItem(text, each)
        if each == value:
            box.setCurrentIndex(box.count() - 1)
    return box


def widened(box: QComboBox) -> QComboBox:
    """So that its longest entry is never cut short."""
    box.setMinimumWidth(box.view().sizeHintForColumn(0) + 36)
    return box


def scrolling(inside: QWidget) -> QScrollArea:
    scroll = QScrollArea()
    scroll.setWidgetResizable(True)
    scroll.setFrameShape(QFrame.Shape.NoFrame)
    scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroll.setWidget(inside)
    return scroll


class EntryLine(QLineEdit):
    """With nothing typed in it, the keys for undo and redo are its window's."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            steps = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            if not self.isModified() and any(map(event.matches, steps)):
                return False
        return super().event(event)

    def clear(self) -> None:
        self.setText("")  # Qt's own would count as typing
