"""The windows that open beside the main one: the help, the lab and the editor.

Each is imported only when it is asked for.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from tunisgui.campaign import Campaign
from tunisgui.engine.errors import FileError
from tunisgui.host.host import Host
from tunisgui.storage.folders import drafts_folder
from tunisgui.systems import find_system
from tunisgui.systems.base.system import AnySystem
from tunisgui.ui.saving.campaign_files import CampaignFiles
from tunisgui.ui.widgets import message

if TYPE_CHECKING:
    from tunisgui.ui.dialogs.help import Help
    from tunisgui.ui.editor.window import Editor
    from tunisgui.ui.start import StartScreen


class Shown(NamedTuple):
    """What the main window has on show."""

    system: AnySystem | None
    start: "StartScreen | None" = None
    solo: bool = False


class ToolWindows(QObject):
    def __init__(self, window: QWidget, files: CampaignFiles, shown: Callable[[], Shown]) -> None:
        super().__init__(window)
        self._window, self._files, self._shown = window, files, shown
        self.help: Help | None = None
        self.editor: Editor | None = None
        QTimer.singleShot(0, self, self._offer_unsaved)

    def show_help(self, topic: str = "") -> None:
        from tunisgui.ui.dialogs.help import Help

        if (system := self._shown().system) is None:
            return
        if self.help and self.help.system is not system:
            self.help.deleteLater()
            self.help = None
        if self.help is None:
            self.help = Help(system, self._window)
            if not topic and self._shown().solo:
                topic = "Against"  # the computer: the first pages are the umpire's
        self.help.show_topic(topic)

    def show_lab(self, system: AnySystem | None = None) -> None:
        from tunisgui.ui.lab.window import Lab

        if system := system or self._shown().system:
            lab = Lab(system, self._window, self._files.branch)
            lab.setWindowFlags(Qt.WindowType.Window)  # a dialog would stay in front of the map
            lab.show()

    def show_editor(self) -> None:
        """On the start screen's scenario file, or on a copy of the campaign's scenario."""
        from tunisgui.scenario.editing.document import Opened, doc_of, open_doc
        from tunisgui.ui.editor.window import Editor

        if self.editor is None and (system := self._shown().system):
            path = start.path() if (start := self._shown().start) else None
            try:
                opened = (
                    open_doc(path, find_system)
                    if path
                    else Opened(type(system), doc_of(system), "")
                )
            except FileError as error:
                message(self._window, "That cannot be opened", str(error)).open()
                return
            self.editor = editor = Editor(opened, path)
            editor.play_wanted.connect(self._play)
            editor.lab_wanted.connect(self.show_lab)
            editor.help_wanted.connect(self.show_help)
            editor.saved.connect(self._offer)
            editor.destroyed.connect(partial(setattr, self, "editor", None))
            editor.show()
            editor.offer_unsaved()
        if self.editor:
            self.editor.show()
            self.editor.raise_()
            self.editor.activateWindow()

    def close(self) -> bool:
        """False while the editor asks about unsaved changes."""
        if self.editor and not self.editor.close():
            self.editor.activateWindow()
            return False
        return True

    def _offer_unsaved(self) -> None:
        """A campaign that reopens is not interrupted: its user is asked on opening the editor."""
        if self._shown().start and any(drafts_folder().glob("*/*.json")):
            from tunisgui.scenario.editing.recovery import abandoned

            for backup, _ in abandoned(find_system):
                backup.release()
                self.show_editor()
                break

    def _play(self, system: AnySystem) -> None:
        self._files.take(Campaign(Host.new(system)))
        self._window.raise_()
        self._window.activateWindow()

    def _offer(self, path: Path) -> None:
        if start := self._shown().start:
            start.offer(path)
