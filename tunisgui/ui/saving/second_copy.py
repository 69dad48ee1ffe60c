"""Keeps a copy of the campaign in a second folder, such as a USB stick."""

import zlib
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QThreadPool, QTimer, Signal

from tunisgui.core.errors import FileError
from tunisgui.core.store import SQLITE_MAGIC
from tunisgui.core.textfile import cause, write_file
from tunisgui.ui.preferences import Preferences
from tunisgui.ui.waiting import mid_command

_QUIET_MS = 1500


class SecondCopy(QObject):
    """A slow or missing stick must never hold up the game, so it is written on a thread."""

    failed = Signal(str)

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._source: Path | None = None
        self._writer = QThreadPool(self)
        self._writer.setMaxThreadCount(1)
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._timer.timeout.connect(self._copy)

    def target(self, source: Path) -> Path | None:
        """The tag keeps two campaigns of one name apart, and the copy off its source."""
        folder, tag = self._preferences.get("second folder", ""), zlib.crc32(bytes(source))
        return Path(folder, f"{source.stem}-copy-{tag:08x}{source.suffix}") if folder else None

    def soon(self, source: Path | None) -> None:
        if source != self._source:
            self.flush()
        self._source = source
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._copy()

    def finish(self) -> None:
        self.flush()
        self._writer.waitForDone()

    def _copy(self) -> None:
        if mid_command():
            self._timer.start()
        elif self._source and (target := self.target(self._source)):
            try:
                # Read here, between commands, when the file is whole.
                self._writer.start(partial(self._write, target, self._source.read_bytes()))
            except OSError as error:
                self.failed.emit(f"The second copy was not made: {cause(error)}.")

    def _write(self, target: Path, data: bytes) -> None:
        try:
            write_file(target, data, SQLITE_MAGIC)
        except FileError as error:
            self.failed.emit(f"The second copy was not made. {error}")
