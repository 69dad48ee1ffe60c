"""Finds the files that ship with the program."""

import sys
import tomllib
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(*parts: str) -> Path:
    """A path under `maps` or `resources`: inside the package once installed, else beside it."""
    installed = _PACKAGE / "_bundled"
    return (installed if installed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def program_folder() -> Path | None:
    """Where a packaged program lies. None when an installed Python runs it."""
    return Path(sys.executable).resolve().parent if getattr(sys, "frozen", False) else None


def bundled_toml(*parts: str) -> dict[str, Any]:
    return tomllib.loads(bundled(*parts).read_text("utf-8"))
