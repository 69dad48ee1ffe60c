"""What the window does with a button that needs more than a click."""

from PySide6.QtWidgets import QApplication, QWidget

from tunisgui.engine.reading import Reading
from tunisgui.presentation.controls import (
    Ask,
    Blanks,
    Copy,
    Export,
    ImportSheet,
    Intent,
    Open,
    Paste,
    Select,
    Show,
    Toggle,
)
from tunisgui.storage.csv_text import csv_bytes
from tunisgui.ui.forms.dialog import FormDialog
from tunisgui.ui.forms.page_window import PageWindow
from tunisgui.ui.map.board import Board
from tunisgui.ui.saving import files
from tunisgui.ui.session import Session


def answer(session: Session, board: Board, request: Intent, desk: QWidget) -> None:
    front = QApplication.activeWindow()
    parent = front if isinstance(front, PageWindow) else desk
    match request := session.snapshot.spelled(request):
        case Ask() | Blanks() | Open():
            form = session.snapshot.form(request, {}, session.focus)
            if form.problem and not form.groups:
                session.refuse(form.problem)
            else:
                FormDialog(session, request, parent).open()
        case Paste():
            _paste(session, request, parent)
        case ImportSheet():
            _import(session, request, parent)
        case Export(name, rows):
            session.tell(files.export(parent, name, "csv", csv_bytes(rows)))
        case Copy(text):
            QApplication.clipboard().setText(text)
            session.tell("Copied to the clipboard.")
        case Select(place, counters):
            session.select(counters, place or None)
        case Toggle(overlay):
            session.toggle_overlay(overlay)
        case Show(key):
            [page] = (page for page in session.snapshot.pages if page.key == key)
            windows = desk.window().findChildren(PageWindow)
            shown = (w for w in windows if w.isVisible() and w.windowTitle() == page.title)
            window = next(shown, None) or PageWindow(session, board, page, desk.window())
            window.show()
            window.activateWindow()


def _paste(session: Session, paste: Paste, parent: QWidget) -> None:
    from tunisgui.ui.dialogs.paste import PasteDialog

    def read(text: str) -> Reading:
        return session.system.read_paste(session.view, paste, text)

    PasteDialog(paste.title, paste.hint, read, session, parent, by=paste.by, text=paste.text).open()


def _import(session: Session, request: ImportSheet, parent: QWidget) -> None:
    from tunisgui.ui.dialogs.importer import Importer

    sheet = session.system.sheet(session.view, request.name)
    Importer(
        request.title,
        sheet.layout,
        lambda rows, _: session.enter(*sheet.commands(rows), quietly=True),
        parent,
        verb=request.verb,
        rehearse=sheet.objections or (lambda rows: session.rehearse(sheet.commands(rows))),
    ).open()
