"""Makes what is sent by post, for one audience, after showing what it tells."""

from functools import partial

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from tunisgui.engine.errors import FileError
from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.host.side_copy import obstacle
from tunisgui.reports.export import export
from tunisgui.reports.turn_pack import TurnPack
from tunisgui.ui.inputs import choice, form
from tunisgui.ui.paper.figures import paint_figure
from tunisgui.ui.saving import files
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, button, column, heading, holder, label, row, set_role

_WHO_MAY_SEE = {
    PUBLIC: "It holds no secret, so anyone may see it.",
    STAFF: "It holds every secret. Send it to no player.",
}


class ExportDialog(Sheetlike):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Export", parent, (1000, 620))
        self._session = session
        names = session.system.audience_names
        allowed = (
            a for a in names.items() if session.is_staff or a[0] in (session.audience, PUBLIC)
        )
        self.audience = choice("For", allowed, PUBLIC if session.is_staff else session.audience)
        self.caution, self.copy_note = label(""), label("", "muted")
        self.outcome = label("")
        self.preview = QPlainTextEdit()
        self.preview.setAccessibleName("The turn pack as text")
        self.preview.setReadOnly(True)
        self.preview.setTabChangesFocus(True)
        self._copy_button = button("Save the side's copy…", partial(self._save, "campaign"))
        side = holder(
            column(
                form([("For", self.audience)]),
                self.caution,
                heading("Turn pack"),
                label("The map, what happened, what is asked, and an order sheet.", "muted"),
                button("Save as one web page…", partial(self._save, "html"), "primary"),
                button("Copy as text for a forum", self._copy_text),
                button("Save the map as a picture…", partial(self._save, "png")),
                heading("A copy to play in"),
                self.copy_note,
                self._copy_button,
                self.outcome,
                None,
                button("Close", self.reject),
            )
        )
        side.setFixedWidth(300)
        self.setLayout(row(side, self.preview, margin=10, spacing=10))
        self.audience.currentIndexChanged.connect(self._refresh)
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        who, host = self.audience.currentData(), self._session.host
        self._pack = TurnPack(host, who)
        self.preview.setPlainText(self._pack.text())
        set_role(self.caution, "danger" if who == STAFF else "muted")
        self.caution.setText(_WHO_MAY_SEE.get(who, "Send it to that side alone."))
        why = obstacle(host, who)
        self._copy_button.setEnabled(not why)
        self.copy_note.setText(
            why or "The commander plays the turn in it, with other dice, and sends back the orders."
        )
        self.outcome.clear()

    def _copy_text(self) -> None:
        QApplication.clipboard().setText(self._pack.text())
        self._say("Copied to the clipboard.")

    def _save(self, kind: str) -> None:
        session = self._session
        if path := files.ask_export(self, self._pack.file_stem, kind):
            paint = partial(paint_figure, session.system, False)
            try:
                export(session.host, self.audience.currentData(), path, paint)
            except FileError as error:
                self._say(str(error), "danger")
            else:
                self._say(f"Saved as {path.name}.")

    def _say(self, text: str, role: str = "") -> None:
        set_role(self.outcome, role)
        self.outcome.setText(text)
