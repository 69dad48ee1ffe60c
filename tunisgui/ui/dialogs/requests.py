"""What the window does with a button that needs more than a click."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from tunisgui.engine.report import Line, Report
from tunisgui.presentation.controls import Ask, Copy, Fill, ImportSheet, Paste
from tunisgui.ui.dialogs.ask import AskDialog
from tunisgui.ui.dialogs.command_form import CommandForm
from tunisgui.ui.dialogs.paste import PasteDialog
from tunisgui.ui.session import Session


def answer(session: Session, request: object, parent: QWidget) -> None:
    if isinstance(request, Ask):
        AskDialog(session, request, parent).open()
    elif isinstance(request, Fill):
        forms = [form for form in session.system.grammar.forms if form.command is request.command]
        CommandForm(session, parent, forms[0].verb.capitalize(), forms, request.given).open()
    elif isinstance(request, Paste):
        read = partial(session.system.read_sheet, session.view, side=session.audience)
        PasteDialog(request.title, request.hint, read, session, parent).open()
    elif isinstance(request, ImportSheet):
        _import(session, request, parent)
    elif isinstance(request, Copy):
        QApplication.clipboard().setText(request.text)
        session.reported.emit(Report.of([Line("Copied to the clipboard.")], session.audience))


def _import(session: Session, request: ImportSheet, parent: QWidget) -> None:
    from tunisgui.ui.dialogs.importer import Importer

    sheet = session.system.sheet(session.view, request.name)
    Importer(
        request.title,
        sheet.layout,
        lambda rows, _: session.enter(*sheet.commands(rows), quietly=True),
        parent,
        verb=request.verb,
        rehearse=sheet.objections,
    ).open()
