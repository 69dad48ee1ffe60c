"""What the packaging scripts share."""

import platform
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
VERSION = re.findall(r'__version__ = "(.+)"', (ROOT / "tunisgui/__init__.py").read_text("utf-8"))[0]
SUMMARY = "A desktop map for umpired wargame campaigns"
MACHINE = platform.machine().lower().replace("amd64", "x86_64")
MOST_UNPACKED_MB, MOST_PACKED_MB = 150, 50


class BuildError(Exception):
    """A fault that its message explains."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise BuildError(f"{otherwise}.")


def run(*words: str | Path, **options: Any) -> str:
    """Returns the command's output, if `stdout` asks for it."""
    try:
        done = subprocess.run(words, check=True, text=True, **options)
    except FileNotFoundError:
        raise BuildError(f"{words[0]} is not installed. See docs/installing.md.") from None
    except subprocess.CalledProcessError as error:
        line = " ".join(map(str, words))
        raise BuildError(f"this failed with status {error.returncode}: {line}") from None
    return done.stdout or ""


def output_of(*words: str | Path, **options: Any) -> str:
    return run(*words, stdout=subprocess.PIPE, **options)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (files_in(path) if path.is_dir() else [path]))


def weigh(path: Path) -> None:
    """Prints the size, which must be within the limit."""
    size, most = size_of(path) / 1e6, MOST_UNPACKED_MB if path.is_dir() else MOST_PACKED_MB
    print(f"{size:6.1f} MB  {path}", flush=True)
    if size > most:
        raise BuildError(f"{path.name} is over its limit of {most} MB.")


def script(main: Callable[[], None]) -> None:
    try:
        main()
    except BuildError as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")
