"""Builds tunisgui for the machine that this runs on. It needs only Python 3.11 or later."""

import argparse
import os
import sys
from pathlib import Path

import pack_linux
import pack_windows
from common import HERE, MACHINE, ROOT, VERSION, BuildError, run, script, weigh


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where the results go")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="kept for the next build")
    parser.add_argument("--folder-only", action="store_true", help="make no archive or installer")
    options = parser.parse_args()
    if sys.platform not in ("linux", "win32", "darwin"):
        raise BuildError(f"there is no recipe for {sys.platform}.")
    dist, work = options.dist.resolve(), options.work.resolve() / sys.platform
    freeze(dist, work)
    bundle = dist / ("tunisgui.app" if sys.platform == "darwin" else "tunisgui")
    weigh(bundle)
    if not options.folder_only:
        pack = {"linux": pack_linux.pack, "win32": pack_windows.pack, "darwin": pack_macos}
        for package in pack[sys.platform](bundle, work / "tunisgui/icons"):
            weigh(package)


def freeze(dist: Path, work: Path) -> None:
    """In an environment that holds the pinned versions and nothing else."""
    python = work / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pins, stamp = HERE / "pins.txt", work / "venv/installed.txt"
    wanted = sys.version + pins.read_text("utf-8")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if not stamp.is_file() or stamp.read_text("utf-8") != wanted:
        run(sys.executable, "-m", "venv", "--clear", work / "venv")
        pip = (python, "-m", "pip", "--disable-pip-version-check")
        run(*pip, "install", "-q", "--no-deps", "--no-compile", "-r", pins, env=environment)
        run(*pip, "check", env=environment)
        stamp.write_text(wanted, "utf-8")
    environment |= {"PYINSTALLER_CONFIG_DIR": str(work / "cache"), "PYI_LOG_LEVEL": "WARN"}
    places = ("--distpath", dist, "--workpath", work, HERE / "tunisgui.spec")
    run(python, "-m", "PyInstaller", "-y", "--clean", *places, env=environment)


def pack_macos(bundle: Path, icons: Path) -> list[Path]:
    """With ditto, which keeps the links inside Qt's frameworks."""
    archive = bundle.parent / f"tunisgui-{VERSION}-macos-{MACHINE}.zip"
    run("ditto", "-c", "-k", "--keepParent", bundle, archive)
    return [archive]


if __name__ == "__main__":
    script(main)
