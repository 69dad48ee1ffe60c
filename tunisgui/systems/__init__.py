"""The game systems. Each folder but `base` has a `system` module that names its class `SYSTEM`."""

import importlib
import pkgutil

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import fold, listing, quoted
from tunisgui.systems.base.system import AnySystem

_loaded: dict[str, type[AnySystem]] = {}


def system_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name != "base"]


def find_system(name: str) -> type[AnySystem]:
    """Imports only the system asked for, so that more systems never slow the start."""
    key = fold(name)
    if key not in _loaded:
        if key not in (names := system_names()):
            raise FileError(f"unknown system {quoted(name)}; this version plays {listing(names)}.")
        _loaded[key] = importlib.import_module(f"{__name__}.{key}.system").SYSTEM
    return _loaded[key]
