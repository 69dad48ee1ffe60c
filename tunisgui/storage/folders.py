"""Where the program keeps the user's things. `TUNISGUI_HOME` moves them all into one folder."""

import datetime
import hashlib
import itertools
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from tunisgui.engine.text import fold
from tunisgui.storage.bundled import program_folder
from tunisgui.storage.file_kinds import SUFFIX

HOME_VARIABLE = "TUNISGUI_HOME"
PORTABLE_MARK = "portable.txt"


def portable_folder() -> Path | None:
    """The program's own folder, if it is marked portable. A locked stick must still play."""
    folder = program_folder()
    if folder and (folder / PORTABLE_MARK).is_file() and os.access(folder, os.W_OK):
        return folder
    return None


def _folder(name: str, usual: Callable[[], Path]) -> Path:
    home = os.environ.get(HOME_VARIABLE) or portable_folder()
    return Path(home, name) if home else usual()


def campaigns_folder() -> Path:
    return _folder("campaigns", lambda: platformdirs.user_documents_path() / "tunisgui")


def copies_folder() -> Path:
    return _folder(
        "copies", lambda: platformdirs.user_data_path("tunisgui", appauthor=False) / "copies"
    )


def settings_folder() -> Path:
    return _folder("settings", lambda: platformdirs.user_config_path("tunisgui", appauthor=False))


def drafts_folder() -> Path:
    """The scenario editor's unsaved work. Not in the cache, which the system may empty."""
    return settings_folder() / "drafts"


def sharing_file(identity: str) -> Path:
    """A campaign's cards. They belong to this machine, and never travel with the campaign."""
    return (
        settings_folder() / "sharing" / f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.json"
    )


def cache_folder() -> Path:
    return _folder("cache", lambda: platformdirs.user_cache_path("tunisgui", appauthor=False))


def log_file() -> Path:
    logs = _folder("logs", lambda: platformdirs.user_log_path("tunisgui", appauthor=False))
    return logs / "errors.log"


def fresh_path(title: str) -> Path:
    """A name in the campaigns folder that no file has yet."""
    stem = f"{fold(title).replace(' ', '-')[:40] or 'campaign'}-{datetime.date.today()}"
    names = (f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in itertools.count(1))
    return next(path for name in names if not (path := campaigns_folder() / name).exists())
