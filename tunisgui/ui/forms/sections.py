"""A list of sections. Only what has changed is made again, so a drag or a typist is not upset."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy, QWidget

from tunisgui.presentation.controls import Action, Intent, Open
from tunisgui.presentation.panels import DataTable, Days, Gauge, Ladder, Ledger, Row, Section, Tree
from tunisgui.ui.forms.form_view import InlineForm
from tunisgui.ui.forms.painted import DaysView, Disc, GaugeView, LadderView, LedgerView
from tunisgui.ui.forms.table import TableView
from tunisgui.ui.forms.tray import Tray
from tunisgui.ui.forms.tree import TreeView
from tunisgui.ui.map.board import Board
from tunisgui.ui.session import Session
from tunisgui.ui.symbols import icon
from tunisgui.ui.widgets import (
    Give,
    Item,
    Shelf,
    action_button,
    button,
    column,
    heading,
    holder,
    label,
    row,
    take_action,
    tip,
)

_FIGURES: dict[type, Callable[[Session], Any]] = {
    Days: DaysView,
    Ladder: LadderView,
    Gauge: GaugeView,
    Ledger: LedgerView,
    Tree: TreeView,
    DataTable: TableView,
}


class SectionList(QWidget):
    def __init__(self, session: Session, board: Board, give: Give, wide: bool = False) -> None:
        """In a `wide` list, a row's buttons lie beside its words."""
        super().__init__()
        self.session, self.board, self.give, self.wide = session, board, give, wide
        self.typed: dict[Open, dict[str, str]] = {}
        self._views: dict[object, _SectionView] = {}
        self._empty = label("Nothing here just now.", "muted")
        self._column = column(self._empty, None, spacing=4)
        self.setLayout(self._column)

    @property
    def trays(self) -> dict[tuple[str, str], Tray]:
        views = self._views.values()
        return {v.section.tray: v.tray for v in views if v.tray and v.section.tray}

    @property
    def forms(self) -> list[InlineForm]:
        return [form for view in self._views.values() for form in view.forms]

    def show_sections(self, sections: Sequence[Section]) -> None:
        self._column.setEnabled(False)  # or each widget that is shown would lay out them all
        old, self._views, seen = self._views, {}, Counter[object]()
        for index, section in enumerate(sections):
            kind = section.tray, type(section.figure), section.boxed
            seen[kind] += 1
            view = old.pop((kind, seen[kind]), None) or _SectionView(self, section)
            self._views[kind, seen[kind]] = view
            if self._column.indexOf(view) != index:
                self._column.removeWidget(view)
                self._column.insertWidget(index, view, int(isinstance(section.figure, DataTable)))
            view.show_section(section)
        for view in old.values():
            self._column.removeWidget(view)
            view.hide()
            view.deleteLater()  # later, because one of its own buttons may be the caller
        self._empty.setVisible(not sections)
        self._column.setEnabled(True)
        self._column.update()

    def press(self, key: str) -> bool:
        """Whether a button answers to the key."""
        actions = (action for view in self._views.values() for action in view.section.actions)
        if action := next((each for each in actions if key and each.key == key), None):
            take_action(action, self.give, self)
        return action is not None


class _SectionView(QWidget):
    def __init__(self, owner: SectionList, section: Section) -> None:
        super().__init__()
        self._owner, self._session = owner, owner.session
        self.section = Section("")
        self.forms: list[InlineForm] = []
        self._title, self._shelf = heading(""), Shelf()
        self._last_words = _Words(3 if section.boxed else 4)
        self._shown: object = None
        self.tray = Tray(owner.session, owner.board, *section.tray) if section.tray else None
        self._figure = _FIGURES[type(section.figure)](owner.session) if section.figure else None
        parts = [
            self._title,
            *filter(None, (self.tray, self._figure)),
            self._shelf,
            self._last_words,
        ]
        inside = column(*parts, margin=8 if section.boxed else 0, spacing=3)
        self.setLayout(column(holder(inside, "card")) if section.boxed else inside)

    def show_section(self, section: Section) -> None:
        earlier, self.section = self.section, section
        self._title.setText(section.title.upper())
        self._title.setVisible(bool(section.title))
        if self.tray:
            self.tray.refresh()
        if self._figure and section.figure != earlier.figure:
            self._figure.show_figure(section.figure)
        rows = list(section.rows)
        while rows and not section.actions and _only_words(rows[-1]):
            rows.pop()
        self._last_words.show_rows(section.rows[len(rows) :])
        if (shown := (rows, section.actions, section.across)) != self._shown:
            self._shown, self.forms = shown, []
            items = [*map(self._row, rows), *self._buttons(section.actions, section.across)]
            self._shelf.hold(column(*items, spacing=3 if section.boxed else 4))
            self._shelf.setVisible(bool(items))
        else:
            for form in self.forms:
                form.refresh()
        self.setVisible(
            any((section.title, self.tray, self._figure, section.rows, section.actions))
        )

    def _give(self, command: Intent) -> None:
        self._shown = None  # new buttons even if they read the same, or a double click acts twice
        self._owner.give(command)

    def _buttons(self, actions: Sequence[Action], across: int, about: str = "") -> Iterator[Item]:
        buttons = [action_button(action, self._give) for action in actions]
        for action, made in zip(actions, buttons, strict=True):
            if about:
                made.setAccessibleName(f"{about}: {action.label}")
        for start in range(0, len(buttons), across):
            line = row(*buttons[start : start + across], spacing=3)
            if any(action.style == "tight" for action in actions):
                line.addStretch()
            yield line

    def _row(self, entry: Row) -> Item:
        owner, boxed = self._owner, self.section.boxed
        top = row()
        if entry.mark:
            disc = Disc(self._session)
            disc.show_figure((entry.mark, entry.tone == "strong"))
            top.addWidget(disc)
        if entry.text:
            top.addLayout(_words(entry), 1)
        if entry.form:
            typed = owner.typed.setdefault(entry.form, {})
            self.forms.append(InlineForm(self._session, entry.form, typed))
            top.addWidget(self.forms[-1])
        if entry.place:
            find = button("", partial(self._session.select, (), entry.place), "tight")
            find.setIcon(icon("zoom-in"))
            find.setAccessibleName(f"Show on the map: {entry.text}")
            find.setToolTip(tip("Show it on the map"))
            top.addWidget(find)
        if not entry.actions:
            return top
        about = entry.text.partition(":")[0]
        lines = self._buttons(entry.actions, 3 if boxed or owner.wide else 2, about)
        if boxed:
            return column(top, *lines, spacing=3)
        card = (row if owner.wide else column)(top, *lines, margin=6, spacing=3)
        card.setStretch(0, 1 if owner.wide else 0)
        return holder(card, "card")


class _Words(QWidget):
    """The plain rows that end a section. Their labels are used again, as a new one is slow."""

    def __init__(self, spacing: int) -> None:
        super().__init__()
        self._spacing, self._column = spacing, column(spacing=0)
        self._rows: Sequence[Row] | None = None
        self._labels: list[tuple[str, QLabel]] = []
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_rows(self, rows: Sequence[Row]) -> None:
        if rows == self._rows:
            return
        self.hide()  # or each new label would lay out the whole panel
        spare, self._labels, self._rows = self._labels, [], rows
        while self._column.takeAt(0):
            pass
        for index, entry in enumerate(rows):
            self._column.addSpacing(self._spacing * bool(index))
            self._add(entry.text, entry.tone, spare)
            if entry.detail:
                self._add(entry.detail, "muted", spare)
        for _, unused in spare:
            unused.hide()
            unused.clear()
            unused.deleteLater()
        self.setVisible(bool(rows))

    def _add(self, text: str, tone: str, spare: list[tuple[str, QLabel]]) -> None:
        if kept := next((each for each in spare if each[0] == tone), None):
            spare.remove(kept)
        made = kept[1] if kept else heading("") if tone == "heading" else label("", tone)
        made.setText(text.upper() if tone == "heading" else text)
        self._labels.append((tone, made))
        self._column.addWidget(made)


def _only_words(entry: Row) -> bool:
    return bool(entry.text) and not (entry.mark or entry.form or entry.place or entry.actions)


def _words(entry: Row) -> QBoxLayout:
    first = heading(entry.text) if entry.tone == "heading" else label(entry.text, entry.tone)
    return column(first, *([label(entry.detail, "muted")] if entry.detail else []), spacing=0)
