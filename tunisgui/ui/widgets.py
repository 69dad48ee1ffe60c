"""Small widgets and helpers. Users' words stay plain text in all of them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from PySide6 import QtGui, QtWidgets
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tunisgui.presentation.controls import Action, Intent, Question
from tunisgui.presentation.picture import Card
from tunisgui.presentation.templates import render
from tunisgui.ui.symbols import icon
from tunisgui.ui.theme import colour

Give = Callable[[Intent], object]
Item = QWidget | QLayout | None  # None is a stretch
_GLYPH_INKS = {"done": "accent", "battle": "danger"}
_LONG_MENU = 12
_YES_KEY = "Alt+Y"  # with no modifier, a command typed in haste could say yes
_CLEARANCE = 24
_TABBED = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_TAB = Qt.FocusPolicy.TabFocus


def set_role(widget: QWidget, role: str) -> None:
    """Roles are styled in `resources/themes/style.qss`."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def label(text: str, role: str = "", wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if wrap:
        # One very long word must not widen its panel.
        made.setMinimumWidth(20)
    set_role(made, role)
    return made


def heading(text: str) -> QLabel:
    made = label(text.upper(), "heading")
    made.setContentsMargins(0, 5, 0, 0)
    return made


def caption(text: str) -> str:
    """Text for a button or menu, where a lone & would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess at rich text."""
    return QtGui.Qt.convertFromPlainText(text, Qt.WhiteSpaceMode.WhiteSpaceNormal) if text else ""


class _Button(QPushButton):
    by_mouse = False  # whether a click gave it the focus, so that keys are not meant for it
    releasing = False  # whether the mouse is what clicks it at this moment

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.by_mouse = True
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.releasing = True
        super().mouseReleaseEvent(event)
        self.releasing = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.by_mouse &= event.reason() not in _TABBED
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt would ignore Enter, or in a dialog give it to another button."""
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if (
            enter
            and not self.by_mouse
            and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        ):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, clicked: Callable[[], object], role: str = "") -> _Button:
    made = _Button(caption(text))
    made.setAutoDefault(False)
    set_role(made, role)
    made.clicked.connect(lambda: clicked())
    return made


class QuestionDialog(QDialog):
    """No repeat of the key or click that opened it says yes."""

    def __init__(self, question: Question, go_on: Callable[[], object], parent: QWidget) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(question.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        keys = QKeySequence(_YES_KEY)
        shown = keys.toString(QKeySequence.SequenceFormat.NativeText)
        self.yes = button(f"{question.yes} ({shown})", self.accept)
        self.yes.setShortcut(keys)
        self.no = button("Not yet", self.reject, "primary")
        words = (label(question.title, "title"), label(question.text))
        self.setLayout(column(*words, row(None, self.yes, self.no), spacing=12, margin=16))
        self.setFixedWidth(460)
        self.resize(self.width(), self.heightForWidth(self.width()))
        self.no.setFocus()
        self.accepted.connect(go_on)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        yes = QRect(self.yes.mapToGlobal(QPoint()), self.yes.size())
        # The window's frame, which is not there yet, may shift it a little.
        if yes.adjusted(-_CLEARANCE, -2 * _CLEARANCE, _CLEARANCE, 2 * _CLEARANCE).contains(
            QCursor.pos()
        ):
            self.move(self.x(), self.y() + QCursor.pos().y() - yes.top() + 3 * _CLEARANCE)


def take_action(action: Action, give: Give, parent: QWidget, pointed_at: bool = True) -> None:
    """Give its command, after asking its question if it has one."""
    if (command := action.command) is None:
        return
    if action.question is None or (action.question.keys_only and pointed_at):
        give(command)
        return
    QuestionDialog(action.question, lambda: give(command), parent).open()


def action_menu(actions: Sequence[Action], give: Give, parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    for action in actions:
        # In a long list of places, a letter goes to those that begin with it.
        mark = "&" * (len(actions) > _LONG_MENU and action.label[:1].isalpha())
        item = menu.addAction(mark + caption(action.label))
        if action.menu:
            item.setMenu(action_menu(action.menu, give, menu))
        else:
            item.triggered.connect(lambda _=False, a=action: take_action(a, give, _owner(menu)))
    return menu


def _owner(menu: QWidget) -> QWidget:
    while isinstance(menu, QMenu) and (parent := menu.parentWidget()):
        menu = parent
    return menu


def action_button(action: Action, give: Give, role: str = "") -> QPushButton:
    def clicked() -> None:
        if not action.menu:
            take_action(action, give, made, made.releasing)

    text = f"{action.label} ({action.key})" if "+" in action.key else action.label
    made = button("" if action.style == "tight" else text, clicked, role or action.style)
    if action.glyph:
        made.setIcon(icon(action.glyph, _GLYPH_INKS.get(action.glyph, "text")))
    if action.style == "tight":
        made.setIconSize(QSize(20, 20))
        made.setAccessibleName(action.label)
        made.setToolTip(tip(action.label))
    elif action.style == "row":
        made.setMinimumWidth(40)  # a long one must not widen its panel
    if action.menu:
        made.setProperty("menu", True)
        made.setMenu(action_menu(action.menu, give, made))
    return made


def action_rows(actions: Iterable[Action], give: Give) -> list[Item]:
    """Buttons, two to a row."""
    buttons = [action_button(action, give) for action in actions]
    return [row(*buttons[n : n + 2], spacing=3) for n in range(0, len(buttons), 2)]


def _filled(layout: QBoxLayout, items: Iterable[Item], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def holder(layout: QLayout, name: str = "") -> QWidget:
    made = QWidget()
    made.setObjectName(name)
    made.setAttribute(Qt.WidgetAttribute.WA_StyledBackground, bool(name))
    made.setLayout(layout)
    return made


def focus_within(widget: QWidget) -> QWidget | None:
    focus = widget.window().focusWidget()
    return focus if focus and widget.isAncestorOf(focus) else None


class Shelf(QWidget):
    """A place for widgets that are made afresh whenever the game changes."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._content: QWidget | None = None

    def hold(self, layout: QLayout) -> None:
        focus = focus_within(self)
        old, self._content = self._content, holder(layout)
        self._layout.addWidget(self._content)
        self._content.show()
        self.keep_tab_order()
        if focus and old:
            self._heir(focus, old, self._content).setFocus()
        if old is not None:
            # Later, because one of its own buttons may be the caller.
            self._layout.removeWidget(old)
            old.hide()
            old.deleteLater()

    def _heir(self, focus: QWidget, old: QWidget, new: QWidget) -> QWidget:
        """The button in the same place if the buttons are as many, or else the first."""
        if focus is self or (isinstance(focus, _Button) and focus.by_mouse):
            return self
        before, now = (list[QWidget](each.findChildren(QPushButton)) for each in (old, new))
        if focus in before and len(before) == len(now):
            return now[before.index(focus)]
        return now[0] if now else self

    def keep_tab_order(self, *following: QWidget) -> None:
        """Qt would put new widgets last in the whole window."""
        held = self._content.findChildren(QWidget) if self._content else ()
        inside = (w for w in held if w.window() is self.window())
        stops = [w for w in inside if w.focusPolicy() & _TAB and not w.focusProxy()]
        self.setFocusPolicy(_TAB)  # only such a widget can be followed
        for before, after in pairwise([self, *stops, *following]):
            self.setTabOrder(before, after)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def card_html(card: Card) -> str:
    return render("card.html", card=card, muted=colour("muted").name())


def message(parent: QWidget, title: str, text: str) -> "QtWidgets.QMessageBox":
    """A warning that the caller may add buttons to, and then opens."""
    box = QtWidgets.QMessageBox(QtWidgets.QMessageBox.Icon.Warning, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


class ElidedLabel(QLabel):
    """One line that gives way when space is short, and keeps the whole text as its tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.full_text = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def set_full_text(self, text: str) -> None:
        self.full_text = text
        self.ensurePolished()
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        self.setText(shown)
        self.setToolTip(tip(text) if shown != text else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_full_text(self.full_text)


class WorkingWindow(QDialog):
    """One that staff may stay in for minutes."""


class Sheetlike(WorkingWindow):
    """A working window beside the map, no larger than the one it belongs to."""

    def __init__(self, title: str, parent: QWidget, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(QSize(*size).boundedTo(parent.screen().availableSize() - QSize(30, 60)))
