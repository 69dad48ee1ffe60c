"""The widget for each kind of field."""

from collections.abc import Callable

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox

from tunisgui.presentation.forms import TICKED, Field, number
from tunisgui.ui.inputs import EntryLine, choice
from tunisgui.ui.widgets import caption, set_role, tip

Editor = QLineEdit | QComboBox | QSpinBox | QCheckBox


class Figures(QLineEdit):
    """A small number. Empty means none."""

    stepped = Signal(int)  # to the line above or below

    def __init__(self, pattern: str, hint: str, width: int) -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(width)
        self.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)


def editor(field: Field, changed: Callable[[str], None]) -> Editor:
    made = _made(field)
    made.setAccessibleName(field.name)
    show(made, field)
    if isinstance(made, QLineEdit):
        made.textChanged.connect(changed)
    elif isinstance(made, QSpinBox):
        made.valueChanged.connect(lambda value: changed(str(value)))
    elif isinstance(made, QCheckBox):
        made.toggled.connect(lambda on: changed(TICKED if on else ""))
    elif made.isEditable():
        made.currentTextChanged.connect(changed)
    else:
        made.currentIndexChanged.connect(lambda index: changed(field.choices[index][0]))
    return made


def _made(field: Field) -> Editor:
    match field.kind:
        case "count":
            return Figures("[0-9]{0,4}", "–", 44)
        case "die":
            return Figures("[1-6]?", "die", 36)
        case "dial":
            return QSpinBox(maximum=field.most)
        case "tick":
            return QCheckBox(caption(field.label))
        case "choice":
            box = choice(field.name, field.choices)
            box.setMaxVisibleItems(24)
            box.setMinimumContentsLength(16)
            return box
        case "name":
            box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
            for index, (name, note) in enumerate(field.choices):
                box.addItem(name)
                box.setItemData(index, tip(note), Qt.ItemDataRole.ToolTipRole)
            return box
    line = EntryLine()
    line.setPlaceholderText(field.hint)
    line.setMinimumWidth(120)  # or the buttons beside it could squeeze it to nothing
    return line


def show(widget: Editor, field: Field) -> None:
    """Without moving the cursor of whoever is typing in it."""
    widget.blockSignals(True)
    if isinstance(widget, QLineEdit):
        if widget.text() != field.value:
            widget.setText(field.value)
        set_role(widget, "danger" if field.kind == "count" and number(field) > field.most else "")
    elif isinstance(widget, QSpinBox):
        if widget.value() != number(field):
            widget.setValue(number(field))
    elif isinstance(widget, QCheckBox):
        widget.setChecked(field.value == TICKED)
    elif not widget.isEditable():
        widget.setCurrentIndex(max(0, widget.findData(field.value)))
    elif widget.currentText() != field.value:
        widget.setCurrentText(field.value)
    widget.blockSignals(False)
