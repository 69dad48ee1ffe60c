"""Finds out, before Qt can abort, whether this machine can show a window."""

import importlib.util
import os
import re
import sys
from pathlib import Path

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-xkb1"
)
NO_DISPLAY = (
    'Start it from a desktop session, or over "ssh -X". '
    "The commands check, run, screenshot and print need no display."
)


def obstacle(display: bool) -> str:
    """What stops Qt from starting, with the cure; nothing if all is well."""
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        return _missing(str(error))
    if not display or not sys.platform.startswith("linux"):
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform != "xcb":
        return ""
    if not os.environ.get("DISPLAY"):
        return f"there is no display to open the window on. {NO_DISPLAY}"
    # Qt blames libxcb-cursor for any missing X library; the loader names the real one.
    spec = importlib.util.find_spec("PySide6")
    plugin = Path(spec.origin if spec and spec.origin else "").parent / "Qt/plugins/platforms"
    return _unloadable(plugin / "libqxcb.so")


def _unloadable(path: Path) -> str:
    from PySide6.QtCore import QLibrary

    library = QLibrary(str(path))
    return _missing(library.errorString()) if path.exists() and not library.load() else ""


def _missing(error: str) -> str:
    library = re.search(r"lib[\w.+-]*\.so[\d.]*(?=: cannot open)", error)
    if library is None:
        return f"Qt cannot be loaded: {error}. Install tunisgui again."
    return (
        f"Qt needs the system library {library[0]}, which is not installed. On Debian or Ubuntu:\n"
        f"  sudo apt install {DEBIAN_PACKAGES}\n"
        "Elsewhere, install the package that provides that file."
    )
