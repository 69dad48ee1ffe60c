"""Installs a wheel, then the last commit by its git URL, and tries each far from the checkout."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from common import ROOT, output_of, run, script
from smoke import try_program


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    commit = output_of("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with tempfile.TemporaryDirectory() as scratch:
        environment |= {"TUNISGUI_HOME": scratch, "QT_QPA_PLATFORM": "offscreen"}
        options = {"cwd": scratch, "env": environment}
        run(sys.executable, "-m", "venv", "venv", **options)
        programs = Path(scratch, "venv", "Scripts" if sys.platform == "win32" else "bin")
        pip = (programs / "python", "-m", "pip", "--disable-pip-version-check", "-q")
        run(*pip, "wheel", "--no-deps", ROOT, **options)
        [wheel] = Path(scratch).glob("*.whl")
        for source in (wheel, f"git+{ROOT.as_uri()}@{commit}"):
            print(f"Installing {source}", flush=True)
            run(*pip, "install", source, **options)
            try_program(programs / "tunisgui", **options)
            run(*pip, "uninstall", "-y", "tunisgui", **options)


if __name__ == "__main__":
    script(main)
