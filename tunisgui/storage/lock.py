"""Tells whether a campaign is open in another copy of the program."""

import hashlib
import os
from pathlib import Path

from filelock import FileLock, Timeout

from tunisgui.engine.errors import FileError, InUseError
from tunisgui.storage.folders import cache_folder


def path_key(path: Path) -> str:
    """The same for every way of naming one file."""
    if "\0" in str(path):
        raise FileError("A file's name cannot hold a null character.")
    return hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()


class Lock:
    """Kept in the user's cache, so that nothing lies beside the campaign."""

    def __init__(self, campaign: Path) -> None:
        name = cache_folder() / "locks" / f"{path_key(campaign)[:32]}.lock"
        self._lock = FileLock(name, blocking=False, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUseError(
                f"{campaign}: is open in another copy of tunisgui. "
                "Close it there, or work on a copy."
            ) from None
        except OSError:
            pass  # the file's revision still stops a second writer

    def release(self) -> None:
        self._lock.release()
