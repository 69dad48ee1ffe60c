"""Gathers the licence of everything that is really in the bundle."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import embedded
from common import HERE, ROOT, VERSION, BuildError, files_in

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.I)
_QT = ("pyside6-essentials", "shiboken6")  # whose wheels hold no licence
_SUBSETS = "The phone pages' two WOFF2 files are subsets of Fira Sans Condensed, under its licence."


class Part(NamedTuple):
    name: str
    version: str
    texts: tuple[Path, ...]


def gather(folder: Path, items: Iterable[tuple[str, str, str]]) -> None:
    """`items` are PyInstaller's: the name in the bundle, the source and the kind."""
    sources = {
        _origin(name, source): kind for name, source, kind in items if kind != "SYMLINK" and source
    }
    libraries = {path for path, kind in sources.items() if kind == "BINARY"}
    parts = {
        Part("Python", platform.python_version(), _python_licence()),
        Part("Fira Sans Condensed", "", tuple(ROOT.glob("resources/fonts/*OFL.txt"))),
        *_wheels({_key(path) for path in sources}),
        *(_owner(path) for path in libraries if not _comes_with_python(path)),
    }
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder)
    lines = [f"tunisgui {VERSION} includes the work of others, each under its own licence.", ""]
    for part in sorted(parts, key=lambda part: part.name.lower()):
        file = f"{part.name.replace(' ', '-')}.txt"
        if part.name in _QT:
            file = "Qt.txt"
        elif part.texts:
            (folder / file).write_bytes(b"\n\n".join(text.read_bytes() for text in part.texts))
        elif "sqlite" in part.name:
            file = "in the public domain"
        else:
            raise BuildError(f"no licence was found for {part.name}, so it cannot be shipped.")
        if (inside := embedded.file_for(file.removesuffix(".txt"))).is_file():
            file += f", {inside.name}"
        lines.append(f"{part.name:24}{part.version:24}{file}")
    lines += ["", _SUBSETS]
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _origin(name: str, source: str) -> Path:
    """A loose module is shipped from a compiled copy, which belongs to no wheel."""
    if name.endswith(".pyc"):
        return Path(sysconfig.get_path("purelib"), name).with_suffix(".py")
    return Path(source)


def _key(path: object) -> str:
    return os.path.normcase(os.path.normpath(str(path)))


def _wheels(shipped: set[str]) -> Iterable[Part]:
    for wheel in metadata.distributions():
        files = wheel.files or []
        name = wheel.name.lower().replace("_", "-")
        # PyInstaller's own part is the program that starts Python.
        if name == "pyinstaller" or any(_key(file.locate()) in shipped for file in files):
            own = (file for file in files if file.parts[0].endswith(".dist-info"))
            texts = (Path(file.locate()) for file in own if _LICENCE.search(str(file)))
            check_crates(name, (Path(file.locate()) for file in files if "sboms" in file.parts))
            yield Part(name, wheel.version, tuple(texts))


def check_crates(wheel: str, bills: Iterable[Path]) -> None:
    """A wheel built from Rust lists its crates in a bill of materials, but not their notices."""
    crates = {
        each["name"]
        for bill in bills
        if bill.suffix == ".json"
        for each in json.loads(bill.read_text("utf-8")).get("components", [])
        if each.get("purl", "").startswith("pkg:cargo/") and each.get("scope") != "excluded"
    }
    file = embedded.file_for(wheel)
    if missing := crates - (embedded.names_in(file) if file.is_file() else set()):
        names = ", ".join(sorted(missing))
        raise BuildError(f"{file.name} lacks the notices of {names}. See packaging/embedded.py.")


def _python_licence() -> tuple[Path, ...]:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return tuple(file for folder in folders for file in folder.glob("LICENSE*.txt"))[:1]


def _comes_with_python(library: Path) -> bool:
    """Or with a wheel. The licence of python.org's builds covers the libraries in them."""
    if library.is_relative_to(sys.prefix) or "python" in library.name.lower():
        return True
    base = Path(sys.base_prefix)
    return library.is_relative_to(base) and base != Path("/usr") and not _conda_records()


def _conda_records() -> list[Path]:
    return list(Path(sys.base_prefix).glob("conda-meta/*.json"))


def _owner(library: Path) -> Part:
    """The conda or Debian package that installed a library."""
    for path in _conda_records():
        record = json.loads(path.read_text("utf-8"))
        if _key(library) in (_key(Path(sys.base_prefix, file)) for file in record["files"]):
            texts = files_in(Path(record["extracted_package_dir"], "info/licenses"))
            plain = (text for text in texts if text.suffix.lower() not in (".docx", ".rtf"))
            return Part(record["name"], record["version"], tuple(plain))
    if shutil.which("dpkg-query"):
        # A pattern, because dpkg may know the file under /lib or under /usr/lib.
        real = library.resolve()
        if name := _dpkg("--search", f"*/{real.parent.name}/{real.name}").partition(":")[0]:
            version = _dpkg("--show", "--showformat=${Version}\n", name).split()[0]
            texts = Path("/usr/share/doc", name).glob("copyright")
            return Part(name, version, tuple(each for text in texts for each in with_cited(text)))
    return Part(library.name, "", ())


def with_cited(notice: Path) -> list[Path]:
    """Debian's notices only point to the common licences, which another system may not have."""
    cited = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", notice.read_text("utf-8"))
    return [notice, *map(Path, sorted(set(cited)))]


def _dpkg(*words: str) -> str:
    return subprocess.run(["dpkg-query", *words], capture_output=True, text=True).stdout
