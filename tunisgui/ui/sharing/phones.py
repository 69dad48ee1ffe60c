"""Starts and stops the server. It belongs to the window, so it runs whoever is at the laptop."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from tunisgui.engine.errors import FileError
from tunisgui.host.host import Host
from tunisgui.host.solo import Solo
from tunisgui.storage.folders import sharing_file

if TYPE_CHECKING:
    from tunisgui.web.server import Server
    from tunisgui.web.sharing import Sharing

_LOOK_MS = 1000


class Phones(QObject):
    ticked = Signal()  # phones come and go with no command
    wanted = Signal()  # something needs staff's eye

    def __init__(self, host: Host, solo: Solo | None, parent: QObject) -> None:
        super().__init__(parent)
        self._host, self._solo = host, solo
        self._sharing: Sharing | None = None
        self._server: Server | None = None
        self._knocks: set[str] = set()
        self.problem = ""  # why sharing has not resumed yet
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self.resume(host.path)

    def resume(self, path: Path | None) -> None:
        """If this machine was sharing this campaign from that file."""
        if sharing_file(self._host.identity).exists() and self.sharing.cards.resumes(path):
            self._timer.start()  # after the first paint, and again until the Wi-Fi is up

    @property
    def sharing(self) -> "Sharing":
        from tunisgui.web.sharing import Sharing

        self._sharing = self._sharing or Sharing(self._host, self._solo)
        return self._sharing

    @property
    def on(self) -> bool:
        return self._server is not None

    @property
    def wanted_on(self) -> bool:
        """It is on, or is trying to resume."""
        return self._timer.isActive()

    def start(self, address: str, port: int) -> None:
        """A `FileError` says why it cannot."""
        from tunisgui.web.server import Server

        self.close()
        self._server, self.problem = Server(self.sharing, address, port), ""
        self._timer.start()
        self._look()

    def stop(self) -> None:
        """As staff ask: it will not resume. The cards stay good for next time."""
        self.close()
        self.problem = ""
        self.ticked.emit()
        self.sharing.cards.resume_with(None)

    def close(self) -> None:
        self._timer.stop()
        if self._server:
            self._server.stop()
        self._server = None

    def _look(self) -> None:
        cards = self.sharing.cards
        if self._server is None:
            try:
                return self.start(cards.address, cards.port)
            except FileError as error:
                news, self.problem = not self.problem, f"{error} It will keep trying."
                self._timer.start()
        else:
            with suppress(FileError):
                cards.resume_with(self._host.path)  # which "Save as" may have changed
            old, self._knocks = self._knocks, {knock.token for knock in self.sharing.door.knocks()}
            news = bool(self._knocks - old)
        if news:
            self.wanted.emit()
        self.ticked.emit()
        return None
