"""The log's dock. Qt's text classes are slow to load, so they wait until it is seen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout

from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.widgets import column


class LogPanel(Panel):
    key, title, leads, scrolls = "log", "Log", False, False
    rule_wanted = Signal(str)

    def build(self) -> QLayout:
        from tunisgui.ui.docks.log_text import LogText

        self.lines = LogText(self.session)
        self.lines.rule_wanted.connect(self.rule_wanted)
        return column(self.lines)

    def refresh(self) -> None:
        self.lines.refresh()
