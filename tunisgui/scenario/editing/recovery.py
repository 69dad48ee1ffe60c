"""Keeps an editor's unsaved changes on disk, so that they outlive a crash."""

import datetime
import hashlib
import json
import os
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from tunisgui.engine.errors import FileError
from tunisgui.scenario.editing.document import Doc, Opened, get, put
from tunisgui.scenario.loading import FindSystem
from tunisgui.storage.folders import drafts_folder
from tunisgui.storage.textfile import cause, write_file

_PICTURE = ("scan", "data")
_TIME = "\0time"  # JSON has no dates or times, and no scenario has this key


class Unsaved(NamedTuple):
    opened: Opened[Any]
    path: Path | None
    doc: Doc


class Backup:
    """One editor's folder. It is locked while that editor lives, however that ends."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or drafts_folder() / os.urandom(8).hex()
        self._file = self._folder / "draft.json"
        self._lock = FileLock(self._folder / "lock", timeout=0)

    def keep(self, unsaved: Unsaved) -> None:
        opened, path, doc = unsaved
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except OSError as error:
            raise FileError(f"{self._folder}: cannot be written: {cause(error)}.") from None
        record = {
            "system": opened.kind.name,
            "path": path and str(path.absolute()),
            "text": opened.text,
            "saved": self._without_picture(opened.doc),
            "doc": self._without_picture(doc),
        }
        text = json.dumps(record, default=lambda time: {_TIME: time.isoformat()})
        write_file(self._file, text.encode(), b"")

    def claim(self, find: FindSystem[Any]) -> Unsaved | None:
        """What it holds, unless its editor still runs. One that cannot be read is left alone."""
        try:
            self._lock.acquire()
            record = json.loads(self._file.read_bytes(), object_hook=_with_times)
            saved, doc = (self._with_picture(record[key]) for key in ("saved", "doc"))
            opened = Opened(find(record["system"]), saved, record["text"])
            return Unsaved(opened, record["path"] and Path(record["path"]), doc)
        except (OSError, ValueError, LookupError, TypeError, FileError):
            self.release()
            return None

    def time(self) -> datetime.datetime:
        with suppress(OSError):
            return datetime.datetime.fromtimestamp(self._file.stat().st_mtime)
        return datetime.datetime.min

    def release(self) -> None:
        self._lock.release(force=True)

    def discard(self) -> None:
        self.release()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _without_picture(self, doc: Doc) -> Doc:
        """A picture is large and seldom changes, so it is written once, to a file of its own."""
        if not (data := get(doc, _PICTURE, "").encode()):
            return doc
        file = self._folder / hashlib.sha256(data).hexdigest()[:16]
        if not file.exists():
            write_file(file, data, b"")
        return dict(put(doc, _PICTURE, file.name))

    def _with_picture(self, doc: Doc) -> Doc:
        name = get(doc, _PICTURE)
        return dict(put(doc, _PICTURE, (self._folder / name).read_text("ascii"))) if name else doc


def abandoned(find: FindSystem[Any]) -> Iterator[tuple[Backup, Unsaved]]:
    """Newest first. Each comes locked, for the caller to go on with, discard or release."""
    backups = [Backup(file.parent) for file in drafts_folder().glob("*/draft.json")]
    for backup in sorted(backups, key=Backup.time, reverse=True):
        if unsaved := backup.claim(find):
            yield backup, unsaved


def _with_times(table: dict[str, Any]) -> Any:
    return tomllib.loads(f"time = {table[_TIME]}")["time"] if _TIME in table else table
