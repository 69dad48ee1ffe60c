"""A form for a table of a scenario, or for one or more of its rows, made from its model."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QIcon, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from tunisgui.scenario.editing.document import get
from tunisgui.scenario.editing.schema import Column, Path, as_text
from tunisgui.ui.editor.draft import EditedScenario
from tunisgui.ui.inputs import EntryLine, choice
from tunisgui.ui.widgets import column, label, set_role, tip

_VARIOUS = "Various"


def offer(box: QComboBox, choices: Mapping[str, str], chosen: str) -> None:
    """A wrong word from a file is listed too, so that it shows."""
    box.clear()
    for text, words in {**choices, chosen: choices.get(chosen, chosen)}.items():
        box.addItem(words, text)
    box.setCurrentIndex(box.findData(chosen))


def swatch(text: str) -> QIcon:
    pixmap = QPixmap(14, 14)
    pixmap.fill(QColor(text or "transparent"))
    return QIcon(pixmap)


class Paragraphs(QPlainTextEdit):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setMinimumHeight(220)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finished.emit()


Input = QCheckBox | QComboBox | QLineEdit | Paragraphs


class Fields(QWidget):
    def __init__(
        self, draft: EditedScenario, rows: Sequence[Path], columns: Sequence[Column], roomy: bool
    ) -> None:
        """A `roomy` form spells its hints out; a narrow one keeps them for tooltips."""
        super().__init__()
        self._draft, self._rows = draft, rows
        self._table = str(rows[0][0]) if rows[0] else ""
        self.inputs: dict[Column, Input] = {}
        self._names = {field: label("", wrap=not roomy) for field in columns}
        grid = QGridLayout()
        grid.setVerticalSpacing(5 if roomy else 3)
        for index, field in enumerate(columns):
            widget = self.inputs[field] = self._input(field)
            widget.setAccessibleName(field.title)
            hint = draft.hints.get(f"{self._table}.{field.key}".lstrip("."), "")
            widget.setToolTip(tip(hint))
            grid.addWidget(self._names[field], index, 0)
            grid.addWidget(widget, index, 1)
            if roomy:
                grid.addWidget(label(hint, "muted"), index, 2)
        grid.setColumnMinimumWidth(0, 220 if roomy else 84)
        grid.setColumnMinimumWidth(1, 330 * roomy)
        grid.setColumnStretch(2 if roomy else 1, 1)
        self.setLayout(column(grid))
        draft.changed.connect(self._refresh)
        self._refresh()

    def focus(self, key: str) -> None:
        for field, widget in self.inputs.items():
            if key in (field.key, field.path[0]):
                widget.setFocus()
                if isinstance(widget, QLineEdit):
                    widget.selectAll()
                return

    def _input(self, field: Column) -> Input:
        give = partial(self._draft.type_in, self._rows, field)
        if field.type is bool:
            tick = QCheckBox()
            tick.clicked.connect(
                lambda: give(as_text(tick.checkState() != Qt.CheckState.Unchecked))
            )
            return tick
        if self._choices(field):
            box = choice("", ())
            box.activated.connect(lambda: give(box.currentData()))
            return box
        if field.has_paragraphs:
            text = Paragraphs()
            text.finished.connect(partial(self._written, field, text))
            return text
        line = EntryLine()
        line.editingFinished.connect(partial(self._typed, field, line))
        if field.path[-1] == "colour":
            palette = line.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition)
            palette.setText("Choose a colour")
            palette.triggered.connect(partial(self._choose_colour, field, line))
        return line

    def _choices(self, field: Column) -> dict[str, str]:
        return self._draft.support.choices(self._draft.doc, self._table, field)

    def _typed(self, field: Column, line: QLineEdit) -> None:
        """What is refused stays in the field, to be mended."""
        if line.isModified():
            line.setModified(False)
            accepted = self._draft.type_in(self._rows, field, line.text())
            set_role(line, "" if accepted else "danger")

    def _written(self, field: Column, text: Paragraphs) -> None:
        if text.document().isModified():
            text.document().setModified(False)
            self._draft.type_in(self._rows, field, text.toPlainText())

    def _choose_colour(self, field: Column, line: QLineEdit) -> None:
        if (chosen := QColorDialog.getColor(QColor(line.text()), self)).isValid():
            self._draft.type_in(self._rows, field, chosen.name())

    def _refresh(self) -> None:
        row, *others = (get(self._draft.doc, path) for path in self._rows)
        for field, widget in self.inputs.items():
            various = any(field.value(other) != field.value(row) for other in others)
            value = None if various else field.value(row)
            self._names[field].setText(field.title + " (reconstructed)" * field.is_rebuilt(row))
            if isinstance(widget, QCheckBox):
                widget.setTristate(various)
                state = Qt.CheckState.Checked if value is True else Qt.CheckState.Unchecked
                widget.setCheckState(Qt.CheckState.PartiallyChecked if various else state)
            elif isinstance(widget, QComboBox):
                offer(widget, self._choices(field), as_text(field.value(row)))
                if various:
                    widget.setPlaceholderText(_VARIOUS)
                    widget.setCurrentIndex(-1)
            elif isinstance(widget, Paragraphs):
                if not widget.document().isModified():
                    widget.setPlainText(as_text(value))
            elif not widget.isModified():
                widget.setPlaceholderText(_VARIOUS if various else "")
                widget.setText(as_text(value))
                widget.setCursorPosition(0)
                set_role(widget, "")
                for palette in widget.actions():
                    palette.setIcon(swatch(as_text(value)))
