"""Remakes the notices of the code compiled into Qt or pydantic-core, whose wheels omit them.

For Qt, name the unpacked sources of qtbase, qtsvg and pyside-setup. For pydantic-core, name the
folder that `cargo vendor --versioned-dirs` fills from its source.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from common import HERE, BuildError, script

_UNSHIPPED = re.compile(r"network|sql|test")  # Qt's modules
_OPENINGS = {
    "Qt": "Other people's code in Qt's Core, GUI, D-Bus and SVG libraries, in their plugins and\n"
    "in PySide6. Some of it is used on one system only.",
    "pydantic-core": "The Rust crates that pydantic-core is built from. It also holds Rust's"
    " standard library,\ncopyright The Rust Project Developers, under the Apache License 2.0, with"
    " data that is copyright\n1991-2024 Unicode, Inc., under the Unicode License V3. Both licences"
    " are below.",
}


class Notice(NamedTuple):
    name: str
    copyright: str
    licence: str


def file_for(library: str) -> Path:
    return HERE / f"licences/{library}-embedded.txt"


def names_in(file: Path) -> set[str]:
    return set(re.findall(r"^== (.+)", file.read_text("utf-8"), re.M))


def _text(file: Path) -> str:
    return "\n".join(line.rstrip() for line in file.read_text("utf-8").splitlines()).strip("\n")


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _of_qt(source: Path) -> Iterator[Notice]:
    for file in sorted(source.rglob("qt_attribution.json")):
        if {"tests", "examples"}.intersection(file.relative_to(source).parts):
            continue
        found = json.loads(file.read_text("utf-8"), strict=False)
        for entry in found if isinstance(found, list) else [found]:
            if "libs" not in entry.get("QtParts", ["libs"]):
                continue
            if _UNSHIPPED.search(entry["QDocModule"]):
                continue
            own = _listed(entry.get("LicenseFiles", entry.get("LicenseFile", [])))
            usual = re.split(" AND | OR ", entry.get("LicenseId", ""))
            texts = [file.parent / name for name in own]
            texts = texts or [source / f"LICENSES/{name}.txt" for name in usual]
            owners = [_text(file.parent / name) for name in _listed(entry.get("CopyrightFile", []))]
            owners += _listed(entry.get("Copyright", []))
            yield Notice(entry["Name"], "\n".join(owners), "\n\n".join(map(_licence_in, texts)))


def _licence_in(file: Path) -> str:
    """A C header gives it in comments, above the code."""
    return _text(file).partition("\n#")[0].strip() if file.suffix == ".h" else _text(file)


def _of_crates(source: Path) -> Iterator[Notice]:
    for crate in sorted(source.iterdir()):
        name = re.sub(r"-\d+\.\d+\.\d+.*", "", crate.name)
        texts = [f for f in sorted(crate.iterdir()) if re.match("(UN)?LICEN|COPY|NOTICE", f.name)]
        if not texts:
            raise BuildError(f"{crate} holds no licence. Copy in the one that it names.")
        yield from (Notice(name, "", _text(text)) for text in texts)


def _written(opening: str, notices: Iterable[Notice]) -> str:
    """Each licence once, under everything that it covers."""
    alike: dict[str, list[Notice]] = defaultdict(list)
    for notice in notices:
        alike[" ".join(notice.licence.split())].append(notice)
    sections = [opening]
    for group in alike.values():
        heads = dict.fromkeys(f"== {each.name}\n{each.copyright}".strip() for each in group)
        sections.append("\n".join(["=" * 80, *heads, "", group[0].licence]))
    return "\n\n".join(sections) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=_OPENINGS)
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()
    read, opening = _of_crates, _OPENINGS[options.library]
    if options.library == "Qt":
        read = _of_qt
        opening += " The notices are from:\n" + "".join(f"\n  {s.name}" for s in options.sources)
    notices = []
    for source in options.sources:
        if not source.is_dir() or not (found := list(read(source))):
            raise BuildError(f"{source} is not a folder with notices in it.")
        notices += found
    file_for(options.library).write_text(_written(opening, notices), "utf-8")


if __name__ == "__main__":
    script(main)
