"""A scenario's list of rows, such as its units, as a table to type in."""

from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tunisgui.engine.text import fold
from tunisgui.scenario.editing.document import (
    Doc,
    fresh_name,
    get,
    new_row,
    put,
    with_rows,
    without_rows,
)
from tunisgui.scenario.editing.schema import Column, ScenarioPart, as_text
from tunisgui.scenario.importing.layouts import table_layout, table_rows
from tunisgui.scenario.model import Fault
from tunisgui.storage.csv_text import csv_bytes
from tunisgui.ui.dialogs.importer import Importer
from tunisgui.ui.editor.draft import EditedScenario
from tunisgui.ui.editor.fields import offer, swatch
from tunisgui.ui.saving import files
from tunisgui.ui.session import Reply
from tunisgui.ui.theme import colour
from tunisgui.ui.widgets import button, column, row, tip

Index = QModelIndex | QPersistentModelIndex
_ROOT, _Role = QModelIndex(), Qt.ItemDataRole
_WIDEST = 280


class Rows(QAbstractTableModel):
    """Rows that have names show them in a first column."""

    def __init__(self, draft: EditedScenario, part: ScenarioPart, view: QTableView) -> None:
        super().__init__(view)
        self._draft, self._part, self._view = draft, part, view
        self.columns: list[Column | None] = [*[None] * (part.kind == "named"), *part.columns]
        self._first_title = "Code" if any(c.key == "name" for c in part.columns) else "Name"
        self.keys = self._keys()
        self._refused: dict[tuple[int, int], str] = {}  # kept on show, to be mended
        draft.changed.connect(self._refresh)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, way: Qt.Orientation, role: int = 0) -> object:
        if way == Qt.Orientation.Vertical:
            return section + 1 if role == _Role.DisplayRole else None
        field = self.columns[section]
        if role == _Role.ToolTipRole and field:
            return tip(self._draft.hints.get(f"{self._part.key}.{field.key}", ""))
        return (field.title if field else self._first_title) if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        if (typed := self._refused.get((index.row(), index.column()))) is not None:
            if role == _Role.ForegroundRole:
                return colour("danger")
            return typed if role in (_Role.DisplayRole, _Role.EditRole) else None
        field, key = self.columns[index.column()], self.keys[index.row()]
        value = field.value(get(self._draft.doc, (self._part.key, key))) if field else key
        if field and field.type is bool:
            state = Qt.CheckState.Checked if value is True else Qt.CheckState.Unchecked
            return state if role == _Role.CheckStateRole else None
        if role == _Role.DecorationRole and field and field.path[-1] == "colour":
            return swatch(as_text(value))
        if role == _Role.DisplayRole:
            return self.choices(index).get(as_text(value), as_text(value))
        return as_text(value) if role == _Role.EditRole else None

    def choices(self, index: Index) -> dict[str, str]:
        draft, field = self._draft, self.columns[index.column()]
        return draft.support.choices(draft.doc, self._part.key, field) if field else {}

    def flags(self, index: Index) -> Qt.ItemFlag:
        ticked = (field := self.columns[index.column()]) and field.type is bool
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsUserCheckable if ticked else Qt.ItemFlag.ItemIsEditable
        )

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        field, key = self.columns[index.column()], self.keys[index.row()]
        if field is None:
            return self._draft.attempt(
                partial(self._renamed, str(key), value), f"{self._first_title}: "
            )
        text = (
            as_text(Qt.CheckState(value) == Qt.CheckState.Checked) if field.type is bool else value
        )
        self._refused = {}
        # It goes into every chosen cell of the same column.
        chosen = [
            cell.row() for cell in self._view.selectedIndexes() if cell.column() == index.column()
        ]
        numbers = chosen if field.shareable and index.row() in chosen else [index.row()]
        rows = [(self._part.key, self.keys[number]) for number in numbers]
        if not (accepted := self._draft.type_in(rows, field, text)):
            self._refused[index.row(), index.column()] = text
        return accepted

    def _renamed(self, old: str, text: str) -> Doc:
        doc, table, new = self._draft.doc, self._part.key, self._part.read_name(text)
        if any(fold(new) == fold(other) for other in doc[table] if other != old):
            raise Fault("needs a word that no other row has")
        doc = doc | {
            table: {new if key == old else key: values for key, values in doc[table].items()}
        }
        return self._draft.support.renamed(doc, (table, old), old, new)

    def _keys(self) -> list[str | int]:
        table = self._draft.doc.get(self._part.key, ())
        return list(table) if isinstance(table, dict) else list(range(len(table)))

    def _refresh(self) -> None:
        self._refused = {}
        if len(keys := self._keys()) == len(self.keys):
            self.keys = keys
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(keys) - 1, len(self.columns) - 1)
            )
        else:
            self.beginResetModel()
            self.keys = keys
            self.endResetModel()


class Cells(QStyledItemDelegate):
    """A cell with choices is edited in a drop-down list."""

    def __init__(self, model: Rows) -> None:
        super().__init__(model)
        self._model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not self._model.choices(index):
            return super().createEditor(parent, option, index)
        box = QComboBox(parent)
        box.setAccessibleName(
            str(self._model.headerData(index.column(), Qt.Orientation.Horizontal))
        )
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QComboBox):
            offer(editor, self._model.choices(index), index.data(_Role.EditRole))
            editor.view().setMinimumWidth(editor.view().sizeHintForColumn(0) + 24)
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentData())
        else:
            super().setModelData(editor, model, index)


class RowsPage(QWidget):
    def __init__(self, draft: EditedScenario, part: ScenarioPart) -> None:
        super().__init__()
        self._draft, self._part = draft, part
        self.table = table = QTableView()
        self.model = Rows(draft, part, table)
        table.setModel(self.model)
        table.setItemDelegate(Cells(self.model))
        table.setAccessibleName(part.title)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)  # or Tab could never leave it
        table.verticalHeader().setDefaultSectionSize(25)
        table.horizontalHeader().setResizeContentsPrecision(60)
        tools: list[QWidget] = [
            button("Add a row", self._add),
            button("Delete the rows chosen", self._delete),
        ]
        if part.kind == "rows":
            tools += [button("Import…", self._import), button("Export as CSV…", self._export)]
        parts = draft.kind.scenario_model.parts
        self._label = next((name for name, tables in parts.items() if part.key in tables), None)
        self.rebuilt = QCheckBox(f"Label the {self._label} as reconstructed")
        self.rebuilt.clicked.connect(lambda ticked: draft.set(self._labelled(draft.doc, ticked)))
        self.setLayout(column(row(*tools, None, self.rebuilt), table, margin=8))
        self.rebuilt.setVisible(self._label is not None)
        draft.changed.connect(self._refresh)
        self.model.modelReset.connect(self._fit)
        self._refresh()
        self._fit()

    def focus(self, key: str | int, name: str) -> None:
        columns = [field.path[0] if field else "" for field in self.model.columns]
        if key in self.model.keys:
            cell = self.model.index(
                self.model.keys.index(key), columns.index(name) if name in columns else 0
            )
            self.table.setCurrentIndex(cell)
        self.table.setFocus()

    def _fit(self) -> None:
        self.table.resizeColumnsToContents()
        for index in range(self.model.columnCount()):
            self.table.setColumnWidth(
                index, max(72, min(_WIDEST, self.table.columnWidth(index) + 8))
            )

    def _refresh(self) -> None:
        self.rebuilt.setChecked(self._label in self._draft.doc.get("rebuilt", ()))

    def _labelled(self, doc: Doc, rebuilt: bool) -> Doc:
        others = [name for name in doc.get("rebuilt", ()) if name != self._label]
        return dict(put(doc, ("rebuilt",), others + [self._label] * rebuilt or None))

    def _add(self) -> None:
        """A copy of the row that the cursor is in, which is usually nearly right."""
        doc, part, keys = self._draft.doc, self._part, self.model.keys
        like = (
            get(doc, (part.key, keys[self.table.currentIndex().row()])) if keys else self._first()
        )
        if part.kind == "named":
            name = fresh_name("new1", keys)
            self._draft.set(put(doc, (part.key, name), new_row(part, (), like)))
        else:
            self._draft.set(with_rows(doc, part.key, [new_row(part, doc.get(part.key, ()), like)]))
        self.focus(self.model.keys[-1], "" if part.kind == "named" else "name")

    def _first(self) -> Doc:
        doc = self._draft.doc
        named = {f.key: doc.get(f"{f.key}s") for f in self._part.columns if f.required}
        return {key: next(iter(t)) for key, t in named.items() if t and isinstance(t, dict)}

    def _delete(self) -> None:
        draft, table = self._draft, self._part.key
        chosen = {
            self.model.keys[cell.row()] for cell in self.table.selectionModel().selectedIndexes()
        }
        if not chosen:
            draft.said.emit("First choose a cell in each row that is to go.")
        elif self._part.kind == "named":
            draft.set(without_rows(draft.doc, table, chosen))
        else:
            draft.set(draft.support.delete(draft.doc, [(table, int(index)) for index in chosen]))

    def _import(self) -> None:
        draft, table = self._draft, self._part.key

        def take(rows: list[Doc], adding: bool) -> Reply:
            doc = draft.doc
            draft.set(
                with_rows(doc, table, rows)
                if adding
                else self._labelled(doc | {table: rows}, False)
            )
            return Reply().end("")

        layout = table_layout(draft.doc, self._part, draft.support)
        Importer(f"Import {self._part.title.lower()}", layout, take, self).open()

    def _export(self) -> None:
        data = csv_bytes(table_rows(self._draft.doc, self._part, self._draft.support))
        self._draft.said.emit(files.export(self, self._part.title.lower(), "csv", data))
