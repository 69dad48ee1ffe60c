"""A Windows 10 under Wine 8, with the three DLLs that Wine lacks and a Python to build with."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from common import HERE, BuildError, output_of, run

_PYTHON, _ICU = "python=3.11.16", "icu=78.3"
_BINUTILS = "x86_64-w64-mingw32-"
_MSCMS = ("GetColorProfileFromHandle", "CloseColorProfile", "WcsCreateIccProfile")
_MSCMS += ("OpenColorProfileW",)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Prefix:
    def __init__(self, work: Path) -> None:
        self.work = work
        self.drive = work / "prefix/drive_c"
        self.python = work / "python/python.exe"
        self.wheels = work / "wheels"
        # Nothing of the user's own: no menu entries, no pip settings, and a home of its own.
        self.environment = {
            **{k: os.environ[k] for k in ("PATH", "DISPLAY", "XAUTHORITY") if k in os.environ},
            "HOME": str(work / "home"),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(work / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscms=n;mscoree,mshtml,winemenubuilder.exe=d",
        }

    def run(self, *words: str | Path, check: bool = True, **variables: str) -> str:
        """Returns the output. Python cannot start under Wine unless its streams are pipes."""
        options: dict[str, Any] = {"env": self.environment | variables, "cwd": self.work}
        options |= {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(["wine", *words], text=True, errors="replace", **options)
        if check and done.returncode:
            line = " ".join(map(str, words))
            raise BuildError(f"{done.stdout}\nThis failed with status {done.returncode}: {line}")
        return done.stdout

    def prepare(self) -> None:
        ready = self.work / "ready.txt"
        wanted = f"{_PYTHON} {_ICU}\n{(HERE / 'pins.txt').read_text('utf-8')}"
        if ready.is_file() and ready.read_text("utf-8") == wanted:
            return
        (self.work / "home").mkdir(parents=True, exist_ok=True)
        self._conda("python", _PYTHON)
        self._conda("icu", _ICU)
        # pip would judge the markers by this machine, so it fetches every pin.
        pins = re.findall(r"^[\w-]+==[\w.]+", (HERE / "pins.txt").read_text("utf-8"), re.M)
        target = ("--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:")
        run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "-q",
            "--no-deps",
            *target,
            "-d",
            self.wheels,
            *pins,
        )
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        self._stand_ins()
        ready.write_text(wanted, "utf-8")

    def _conda(self, name: str, package: str) -> None:
        source = ("--platform", "win-64", "--override-channels", "-c", "conda-forge")
        shutil.rmtree(self.work / name, ignore_errors=True)
        output_of("micromamba", "create", "-y", "-q", *source, "-p", self.work / name, package)

    def _stand_ins(self) -> None:
        """They live in the prefix, as Windows' own would. contents.py keeps them out of bundles."""
        self._link("bcryptprimitives", ["ProcessPrng=advapi32.SystemFunction036"])
        self._link("mscms", [f"{name}=nothing" for name in _MSCMS])
        # Windows' ICU has plain names, and conda-forge's ends each with its version.
        major = _ICU.partition("=")[2].partition(".")[0]
        for name in (f"icuuc{major}.dll", f"icudt{major}.dll"):
            shutil.copy(self.work / "icu/Library/bin" / name, self.drive / "windows/system32")
        icu = self.drive / f"windows/system32/icuuc{major}.dll"
        exports = output_of(f"{_BINUTILS}objdump", "-p", icu)
        names = set(re.findall(rf"\] ((?:ucnv|UCNV|u)_\w+)_{major}$", exports, re.M))
        self._link("icuuc", [f"{name}={icu.stem}.{name}_{major}" for name in sorted(names)])

    def _link(self, name: str, exports: list[str]) -> None:
        code, table = self.work / "nothing.o", self.work / f"{name}.def"
        run(f"{_BINUTILS}as", "-o", code, input=".globl nothing\nnothing: xor %eax, %eax\nret\n")
        table.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *exports, ""]))
        library = self.drive / f"windows/system32/{name}.dll"
        library.unlink(missing_ok=True)
        run(f"{_BINUTILS}ld", "--shared", "--entry=0", "-o", library, code, table)
