"""Builds the Windows packages on Linux, under Wine, then installs, tests and uninstalls them.

It needs a display, as from `xvfb-run -a`.
"""

import argparse
import os
import shutil
import time
from pathlib import Path

import pack_windows
from common import HERE, ROOT, VERSION, BuildError, files_in, require, script, weigh
from serving import try_serving
from wine_prefix import Prefix, windows_path

_TOOLS = ("wine", "makensis", "micromamba", "x86_64-w64-mingw32-ld")
_KIND = r"HKCU\Software\Classes\tunisgui.campaign"
_LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\tunisgui"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist/windows", help="for the results")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="kept for the next build")
    parser.add_argument("--test-only", action="store_true", help="try the last build again")
    parser.add_argument("--over", type=Path, help="an older installer, to upgrade from")
    options = parser.parse_args()
    if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
        raise BuildError(f"{', '.join(missing)} must be installed. See docs/installing.md.")
    if options.over and not options.over.is_file():
        raise BuildError(f"{options.over} does not exist.")
    if not os.environ.get("DISPLAY"):
        raise BuildError('there is no display. Put "xvfb-run -a" before the command.')
    dist, wine = options.dist.resolve(), Prefix(options.work.resolve() / "wine")
    wine.prepare()
    if not options.test_only:
        build(wine, dist)
    archive, installer = pack_windows.packages_in(dist)
    require(installer.is_file() and archive.is_file(), f"{dist} holds no Windows build")
    try_installer(wine, installer, (options.over or installer).resolve(), dist / "tunisgui")
    try_archive(wine, archive)


def build(wine: Prefix, dist: Path) -> None:
    """With the command that Windows itself would run, except that NSIS runs on this side."""
    places = ("--dist", windows_path(dist), "--work", windows_path(wine.work))
    wine.run(
        *(wine.python, windows_path(HERE / "build.py"), "--folder-only", *places),
        WINEPATH=windows_path(wine.python.parent / "Library/bin"),
        PIP_NO_INDEX="1",
        PIP_FIND_LINKS=windows_path(wine.wheels),
    )
    weigh(dist / "tunisgui")
    for package in pack_windows.pack(dist / "tunisgui", wine.work / "win32/tunisgui/icons"):
        weigh(package)


def try_installer(wine: Prefix, installer: Path, older: Path, bundle: Path) -> None:
    [user] = (path.parent for path in wine.drive.glob("users/*/AppData"))
    folder = user / "AppData/Local/Programs/tunisgui"
    menu = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/tunisgui"
    settings = user / "AppData/Local/tunisgui/window.json"
    program = folder / "tunisgui.com"

    def registered() -> list[bool]:
        return [
            "tunisgui\\" in wine.run("reg", "query", key, "/s", check=False)
            for key in (_KIND, _LISTING)
        ]

    shutil.rmtree(folder, ignore_errors=True)
    wine.run(older, "/S")
    # The worst place for a campaign is the program's own folder.
    campaign = folder / "Béja.campaign"
    wine.run(program, "run", "race-for-tunis", "-", "--save", windows_path(campaign))
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text('{"dark": true}')
    (folder / "_internal/dropped.dll").touch()
    kept = {path: path.read_bytes() for path in (campaign, settings)}

    wine.run(installer, "/S")
    odd = _contents(folder).items() ^ _contents(bundle).items()
    names = {name for name, _ in odd} - {"uninstall.exe", campaign.name}
    require(not names, f"after an upgrade these are stale or missing: {', '.join(sorted(names))}")
    require(len(files_in(menu)) == 2, "the Start menu lacks its two entries")
    require(all(registered()), "the file type or the uninstaller is not registered")
    require(f"tunisgui {VERSION}" in wine.run(program, "--version"), "--version prints nothing")
    print(wine.run(program, "self-test"), end="", flush=True)
    wine.run(program, "check", windows_path(campaign))
    _serve(wine, program, Path(shutil.copy(campaign, wine.drive)))

    wine.run(folder / "uninstall.exe", "/S")
    # It hands over to a copy of itself and returns at once. The registry is its last job.
    deadline = time.monotonic() + 120
    while any(registered()) and time.monotonic() < deadline:
        time.sleep(1)
    require(list(folder.iterdir()) == [campaign], "uninstalling must leave only the campaign")
    for path, data in kept.items():
        require(path.is_file() and path.read_bytes() == data, f"{path.name} was altered")
    require(not menu.exists() and not any(registered()), "uninstalling left entries behind")
    shutil.rmtree(folder)
    print(f"It upgrades {older.name} and uninstalls. A campaign and settings stay.", flush=True)


def _contents(folder: Path) -> dict[str, bytes]:
    return {str(file.relative_to(folder)): file.read_bytes() for file in files_in(folder)}


def _serve(wine: Prefix, program: Path, campaign: Path) -> None:
    try_serving(["wine", program], windows_path(campaign), env=wine.environment, cwd=wine.work)


def try_archive(wine: Prefix, archive: Path) -> None:
    """With the program that has no console, whose lab must start its workers all the same."""
    stick = wine.drive / "Clé USB"
    shutil.rmtree(stick, ignore_errors=True)
    shutil.unpack_archive(archive, stick)
    campaign = windows_path(stick / "trial.campaign")
    wine.run(stick / "tunisgui/tunisgui.com", "run", "race-for-tunis", "-", "--save", campaign)
    require((stick / "tunisgui/cache").is_dir(), "the portable copy keeps its things elsewhere")
    _serve(wine, stick / "tunisgui/tunisgui.com", stick / "trial.campaign")
    require("Passed" in wine.run(stick / "tunisgui/tunisgui.exe", "self-test"), "no verdict")
    print("The zip is portable, and its windowed program passes the self-test.")


if __name__ == "__main__":
    script(main)
