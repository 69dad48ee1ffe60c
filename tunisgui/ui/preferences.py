"""What the window remembers between runs. None of it belongs to a campaign."""

import contextlib
import json
from pathlib import Path
from typing import TypeVar

from tunisgui.storage.folders import settings_folder

Value = TypeVar("Value", str, bool, int)
_MOST_RECENT = 30


class Preferences:
    """A small JSON file. If it is damaged or cannot be written, the defaults serve."""

    def __init__(self, kept: bool = True) -> None:
        self._path = settings_folder() / "window.json" if kept else None
        self._values: dict[str, object] = {}
        with contextlib.suppress(OSError, ValueError, TypeError, RecursionError):
            if self._path:
                self._values = {**json.loads(self._path.read_text("utf-8"))}

    def get(self, key: str, default: Value) -> Value:
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        if self._values.get(key) == value:
            return
        self._values[key] = value
        if self._path:
            with contextlib.suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                draft = self._path.with_suffix(".new")
                draft.write_text(json.dumps(self._values, indent=1), "utf-8")
                draft.replace(self._path)

    def numbers(self, key: str) -> list[int]:
        values = self._values.get(key)
        return [n for n in values if type(n) is int] if isinstance(values, list) else []

    def recent(self) -> list[Path]:
        """Campaign files, the latest first."""
        names = self._values.get("recent")
        return [Path(n) for n in names if isinstance(n, str)] if isinstance(names, list) else []

    def remember(self, path: Path) -> None:
        recent = dict.fromkeys(map(str, [path, *self.recent()]))
        self.set("recent", list(recent)[:_MOST_RECENT])
