"""Takes many lines at once. Those refused stay, each with its reason."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from tunisgui.core.text import count
from tunisgui.ui.session import Session
from tunisgui.ui.widgets import Sheetlike, button, column, label, row

MAX_LINES = 2000
_REASON = "  # "


class PasteDialog(Sheetlike):
    def __init__(
        self, title: str, hint: str, give: Callable[[str], str], session: Session, parent: QWidget
    ) -> None:
        """`give` carries out one line and returns its refusal, if any."""
        super().__init__(title, parent, (780, 460))
        self._give, self._session = give, session
        self.text = QPlainTextEdit(QApplication.clipboard().text())
        self.text.setAccessibleName(title)
        self.text.setTabChangesFocus(True)
        self.outcome = label("", "danger")
        go = button("Take these lines (Ctrl+Enter)", self._take, "primary")
        go.setShortcut("Ctrl+Return")
        footer = row(self.outcome, go, button("Close", self.reject))
        footer.setStretch(0, 1)
        self.setLayout(column(label(hint, "muted"), self.text, footer, margin=10))

    def _take(self) -> None:
        lines = [line.partition(_REASON)[0] for line in self.text.toPlainText().splitlines()]
        if len(lines) > MAX_LINES:
            self.outcome.setText(f"That is over the limit of {MAX_LINES:,} lines.")
            return
        numbered = {number: line for number, line in enumerate(lines, 1) if line.strip()}
        refusals = self._session.batch(numbered.values(), self._give)
        left = [
            f"{line}{_REASON}Line {number}: {refusal}"
            for (number, line), refusal in zip(numbered.items(), refusals, strict=True)
            if refusal
        ]
        if not left:
            self.accept()
        self.text.setPlainText("\n".join(left))
        self.outcome.setText(f"{count(len(left), 'line')} refused; the rest are in. Mend these.")
