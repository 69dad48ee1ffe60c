"""Tells whether a campaign is open in another copy of the program."""

import hashlib
import os
import sqlite3
from pathlib import Path

from tunisgui.core.errors import FileError, InUseError
from tunisgui.core.folders import cache_folder


class Lock:
    """An exclusive SQLite transaction on an empty file in the user's cache.

    It works on every platform, ends with the process however that dies, and leaves nothing beside
    the campaign. Where it cannot be had, the store's revision check still stops a second writer.
    """

    def __init__(self, campaign: Path) -> None:
        self._held: sqlite3.Connection | None = None
        if "\0" in str(campaign):
            raise FileError("A file's name cannot hold a null character.")
        real = os.path.normcase(os.path.realpath(campaign))
        name = hashlib.sha256(os.fsencode(real)).hexdigest()[:32]
        try:
            folder = cache_folder() / "locks"
            folder.mkdir(parents=True, exist_ok=True)
            self._held = sqlite3.connect(folder / name, timeout=0, check_same_thread=False)
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN EXCLUSIVE")
        except (OSError, RuntimeError, sqlite3.Error) as error:
            self.release()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InUseError(
                    f"{campaign}: is open in another copy of tunisgui. "
                    "Close it there, or work on a copy."
                ) from None

    def release(self) -> None:
        if self._held is not None:
            self._held.close()
            self._held = None
