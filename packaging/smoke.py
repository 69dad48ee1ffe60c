"""Tries a built bundle in the worst place: a read-only folder with an awkward name, far from the
checkout, with an empty environment. On Linux it needs a display, as from `xvfb-run -a`."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import ROOT, VERSION, BuildError, output_of, run, script
from serving import try_serving

_PROGRAM = {"win32": "tunisgui.com", "darwin": "Contents/MacOS/tunisgui"}
_NOBODY = 65534


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = ROOT / "dist" / ("tunisgui.app" if sys.platform == "darwin" else "tunisgui")
    parser.add_argument("bundle", type=Path, nargs="?", default=usual, help="a folder or archive")
    bundle = parser.parse_args().bundle
    if not bundle.exists():
        raise BuildError(f"{bundle} does not exist. Run packaging/build.py first.")
    with tempfile.TemporaryDirectory() as scratch:
        stick = Path(scratch, "Clé USB de Béja")
        if bundle.is_dir():
            shutil.copytree(bundle, stick / bundle.name, symlinks=True)
        else:
            shutil.unpack_archive(bundle, stick)
        [folder] = stick.iterdir()
        options = _stranger(Path(scratch))
        for path in (*stick.rglob("*"), stick, Path(scratch)):
            path.chmod(0o555 if path.stat().st_mode & 0o100 else 0o444)
        try_program(folder / _PROGRAM.get(sys.platform, "tunisgui"), cwd=folder, **options)


def _stranger(scratch: Path) -> dict[str, Any]:
    """Only what a window cannot open without. Root could write anywhere, so it steps down."""
    needed = ("SYSTEMROOT", "TEMP") if sys.platform == "win32" else ("DISPLAY", "XAUTHORITY")
    options: dict[str, Any] = {"env": {k: os.environ[k] for k in needed if k in os.environ}}
    if sys.platform == "linux" and os.geteuid() == 0:
        options |= {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
        if key := options["env"].get("XAUTHORITY"):
            options["env"]["XAUTHORITY"] = copy = shutil.copy(key, scratch)
            os.chown(copy, _NOBODY, _NOBODY)
    return options


def try_program(program: Path, **options: Any) -> None:
    """`options` are those of `subprocess.Popen`, and include `env`."""

    def said(*words: str) -> str:
        return output_of(program, *words, encoding="utf-8", timeout=600, **options)

    if (version := said("--version").strip()) != f"tunisgui {VERSION}":
        raise BuildError(f'the program calls itself "{version}", not version {VERSION}.')
    # The self-test knows only the scenarios that the program has, not those that it should have.
    for scenario in sorted(ROOT.glob("maps/*.toml")):
        said("check", scenario.stem)
    run(program, "self-test", timeout=600, **options)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        if "user" in options:
            os.chown(home, options["user"], options["group"])
        options["env"] = options["env"] | {"TUNISGUI_HOME": home}
        campaign = Path(home, "Béja.campaign")
        output_of(program, "run", "race-for-tunis", "-", "--save", campaign, input="", **options)
        try_serving([program], campaign, **options)


if __name__ == "__main__":
    script(main)
