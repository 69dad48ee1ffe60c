"""Packs the Windows bundle as a portable zip and as an installer. Any system with NSIS can."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

from common import HERE, VERSION, files_in, run, size_of


def packages_in(dist: Path) -> list[Path]:
    return [dist / f"tunisgui-{VERSION}-windows-x86_64{end}" for end in (".zip", "-setup.exe")]


def pack(bundle: Path, icons: Path) -> list[Path]:
    archive, installer = packages_in(bundle.parent)
    _archive(bundle, archive)
    _installer(bundle, icons, installer)
    return [archive, installer]


def _archive(bundle: Path, path: Path) -> None:
    with zipfile.ZipFile(
        path, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False
    ) as archive:
        for file in files_in(bundle):
            archive.write(file, file.relative_to(bundle.parent))
        archive.write(HERE / "portable.txt", "tunisgui/portable.txt")


def _installer(bundle: Path, icons: Path, path: Path) -> None:
    values = {
        "VERSION": VERSION,
        "FILES": bundle / "*",
        "KILOBYTES": size_of(bundle) // 1024,
        "ICON": icons / "tunisgui.ico",
        "OUTPUT": path,
        # NSIS for Windows makes only 32-bit installers, and Wine may run only 64-bit ones.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
    }
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual) or "makensis"
    defines = (f"-D{name}={value}" for name, value in values.items())
    run(makensis, "-V2", "-WX", *defines, HERE / "windows/installer.nsi")
