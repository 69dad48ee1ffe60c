"""A form in a dialog of its own, made for the keyboard."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tunisgui.presentation.controls import FormRequest
from tunisgui.ui.forms.form_view import FormView
from tunisgui.ui.inputs import ok_cancel, scrolling
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Item, WorkingWindow, column, holder, label, row

_SLIP_KEYS = "Tab: next field. Up and Down: next unit. Enter saves; Esc keeps it for later."
# Typing that was put away unsaved, by campaign and form.
_DRAFTS: WeakKeyDictionary[object, dict[str, dict[str, str]]] = WeakKeyDictionary()


class FormDialog(WorkingWindow):
    def __init__(self, session: Session, request: FormRequest, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = view = FormView(session, request, {})
        self._drafts = _DRAFTS.setdefault(session.host, {})
        view.typed.update(self._drafts.pop(repr(view.request), {}))
        view.refresh()
        form, self.problem = view.form, view.problem
        self.setWindowTitle(form.title)
        slips = any(group.title for group in form.groups)
        items: list[Item] = [label(form.text, "title" if slips else "strong")] if form.text else []
        view.setMinimumWidth(400)
        items += [self._scrolled(parent) if slips else view, view.problem]
        keys = label(_SLIP_KEYS if slips else "", "small", wrap=False)
        footer = row(keys, None, ok_cancel(view.submit, self.reject))
        self.setLayout(column(*items, footer, margin=14))
        view.given.connect(self.accept)
        session.changed.connect(view.refresh)
        view.focus(form.first)

    def done(self, result: int) -> None:
        """Esc or the cover key must not lose a half-typed form."""
        if result == QDialog.DialogCode.Rejected and self.view.form.keeps:
            self._drafts[repr(self.view.request)] = self.view.typed
        super().done(result)

    def _scrolled(self, parent: QWidget) -> QWidget:
        sheet = holder(column(self.view, None, margin=8), "panel")
        self._scroll = scroll = scrolling(sheet)
        room, wanted = parent.window().size(), sheet.sizeHint()
        scroll.setMinimumSize(
            min(wanted.width() + 20, room.width() - 60), min(wanted.height(), room.height() - 200)
        )
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        return scroll

    def _follow_focus(self, _: QWidget | None, focus: QWidget | None) -> None:
        if focus and self.view.isAncestorOf(focus):
            self._scroll.ensureWidgetVisible(focus)
