"""Where the program keeps the user's things. `TUNISGUI_HOME` moves them all into one folder."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def _folder(name: str, usual: Callable[[], Path]) -> Path:
    home = os.environ.get("TUNISGUI_HOME")
    return Path(home, name) if home else usual()


def campaigns_folder() -> Path:
    return _folder("campaigns", lambda: platformdirs.user_documents_path() / "tunisgui")


def settings_folder() -> Path:
    return _folder("settings", lambda: platformdirs.user_config_path("tunisgui", appauthor=False))


def cache_folder() -> Path:
    return _folder("cache", lambda: platformdirs.user_cache_path("tunisgui", appauthor=False))
