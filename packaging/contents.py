"""Chooses what goes into the bundle. PyInstaller alone would take far more of Qt than is used."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath

from common import ROOT, SUMMARY, VERSION, BuildError, files_in, run
from pack_linux import HOST_LIBRARIES, is_elf, needs
from PyInstaller.depend.bindepend import get_imports

Item = tuple[str, str, str]  # PyInstaller's name in the bundle, source and kind

UNWANTED_MODULES = [
    "PySide6.QtNetwork",  # the phone pages are served by Python's own sockets
    # Named by the libraries, for features that are not used.
    *("readline", "tkinter", "_uuid", "setuptools", "pkg_resources", "_distutils_hack"),
]
# Windows has two programs, and each holds a copy of every packed module. These big libraries, which
# the first screen does not wait for, lie beside them once, as files.
LOOSE_ON_WINDOWS = (
    *("networkx", "openpyxl", "jinja2"),
    *("anyio", "asyncio", "click", "segno", "starlette", "uvicorn"),
)
_EVERYWHERE = ("qoffscreen", "qjpeg", "qsvg", "qsvgicon")
_PLUGINS = {
    "win32": ("qwindows",),
    "darwin": ("qcocoa",),
    "linux": (
        *("qxcb", "qwayland", "xdg-shell", "bradient", "cupsprintersupport"),
        # For typing accents
        *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    ),
}
# Parts of Windows 10. Under Wine the first three are stand-ins, which must never ship.
_OF_WINDOWS = re.compile(r"(bcryptprimitives|icu\w+|mscms|ucrtbase|api-ms-win-.*)\.dll")


def own_modules() -> list[str]:
    """All of them, since systems and panels are found by name while the program runs."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("tunisgui/**/*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


def trimmed(binaries: list[Item], datas: list[Item]) -> tuple[list[Item], list[Item]]:
    """Python's own modules, the wanted plugins, and the libraries that those load."""
    wanted = {*_EVERYWHERE, *_PLUGINS[sys.platform]}
    if missing := wanted - {_plugin(item) for item in binaries}:
        raise BuildError(f"PyInstaller did not find Qt's plugins {', '.join(sorted(missing))}.")
    roots = [
        item
        for item in binaries
        if item[2] == "EXTENSION" or _plugin(item) in wanted or "python" in _name(item[0])
    ]
    unused = {_name(item[0]) for item in binaries} - _reached(roots, binaries)

    def keep(item: Item) -> bool:
        parts = [part.lower().removesuffix(".framework") for part in PurePath(item[0]).parts]
        # Linux finds its libraries without PyInstaller's links, which a stick cannot hold.
        link = item[2] == "SYMLINK" and sys.platform == "linux"
        of_qt = parts[0] == "pyside6"
        return not (link or unused.intersection(parts) or (of_qt and "translations" in parts))

    return list(filter(keep, binaries)), list(filter(keep, datas))


def _name(path: str) -> str:
    return PurePath(path).name.lower()


def _plugin(item: Item) -> str:
    path = PurePath(item[0])
    return path.stem.removeprefix("lib") if "plugins" in path.parts else ""


def _reached(roots: list[Item], binaries: list[Item]) -> set[str]:
    sources = {_name(name): source for name, source, kind in binaries if kind != "SYMLINK"}
    hosts = {name.lower() for name in HOST_LIBRARIES}
    reached: set[str] = set()
    waiting = [(_name(name), source) for name, source, _ in roots]
    seen = set(waiting)
    while waiting:
        name, source = waiting.pop()
        reached.add(name)
        for need in map(_name, _loads(source)):
            if need in hosts or _OF_WINDOWS.fullmatch(need):
                continue
            if need not in sources:
                if need.startswith(("qt6", "msvcp", "vcruntime")) or sys.platform == "linux":
                    raise BuildError(f"{name} needs {need}, which this machine must install.")
            elif (found := (need, sources[need])) not in seen:
                seen.add(found)
                waiting.append(found)
    return reached


def _loads(source: str) -> Iterable[str]:
    if sys.platform == "linux":
        return needs(Path(source))  # PyInstaller's list would include what those load in turn
    return [name for name, _ in get_imports(source)]


def strip(bundle: Path) -> None:
    """Qt comes stripped, and its licence notice says that it is unaltered."""
    qt = {"PySide6", "shiboken6"}
    files = [file for file in files_in(bundle / "_internal") if not qt.intersection(file.parts)]
    run("strip", "--strip-unneeded", *filter(is_elf, files))


def windows_version() -> object:
    """What Explorer and the Task Manager say about the program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0)
    words = {
        "ProductName": "tunisgui",
        "FileDescription": "tunisgui",
        "Comments": SUMMARY,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english]
    )
