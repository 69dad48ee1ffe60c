"""Writes a scenario as readable TOML, alone or zipped with its picture."""

import binascii
import io
import tomllib
import zipfile
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from tunisgui.core.bundled import bundled
from tunisgui.core.editing.document import Doc
from tunisgui.core.errors import FileError
from tunisgui.core.scenario_source import PICTURE_MARKS, ZIP_MARK
from tunisgui.core.textfile import write_file

_LINE = 96


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled("maps").resolve())


def save(path: Path, doc: Doc, before: Doc, text: str) -> str:
    """`text` is the file as it was read, and `before` what it said. Returns the new text."""
    if is_bundled(path):
        raise FileError(f"{path}: is among the bundled scenarios, which are never overwritten.")
    scan = doc.get("scan")
    picture = binascii.a2b_base64(scan["data"]) if scan else b""
    name = f"{path.stem}-map.{'png' if picture.startswith(PICTURE_MARKS[0]) else 'jpg'}"
    # With no name before, the picture's table is always written anew.
    text = updated(text, _on_disk(before, ""), _on_disk(doc, name))
    if path.suffix.lower() != ".zip":
        if picture:
            write_file(path.with_name(name), picture, *PICTURE_MARKS)
        write_file(path, text.encode(), b"")
        return text
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{path.stem.lstrip('.') or 'scenario'}.toml", text)
        if picture:
            archive.writestr(name, picture)
    write_file(path, packed.getvalue(), ZIP_MARK)
    return text


def _on_disk(doc: Doc, picture: str) -> Doc:
    kept = {key: value for key, value in doc.items() if value not in ({}, [])}
    if scan := doc.get("scan"):
        kept["scan"] = {key: value for key, value in scan.items() if key != "data"} | {
            "file": picture
        }
    return kept


def as_toml(doc: Doc) -> str:
    document = tomlkit.document()
    for key, value in sorted(doc.items(), key=lambda item: _rank(item[1])):
        document[key] = _item(value, 0)
    return tomlkit.dumps(document)


def updated(text: str, before: Doc, doc: Doc) -> str:
    """Only what changed is written anew, so that comments stay."""
    if not text:
        return as_toml(doc)
    if doc == before:
        return text
    old, document = tomllib.loads(text), tomlkit.parse(text)
    if not old.keys() <= {*before, *doc}:
        return as_toml(doc)  # it spells its keys in its own way
    wanted = dict(old)
    for key in [key for key in {**before, **doc} if before.get(key) != doc.get(key)]:
        table = document.get(key)
        if key not in doc:
            document.pop(key, None)
            wanted.pop(key, None)
        elif isinstance(table, AoT) and len(table) == len(before.get(key, ())):
            spelt = dict(
                zip(map(repr, before[key]), zip(table, old[key], strict=True), strict=True)
            )
            kept = [
                spelt.pop(repr(row)) if repr(row) in spelt else (_item(row, 1), row)
                for row in doc[key]
            ]
            document[key] = AoT([row for row, _ in kept])
            wanted[key] = [row for _, row in kept]
        else:
            document[key], wanted[key] = _item(doc[key], 0), doc[key]
    text = tomlkit.dumps(document)
    try:
        return text if tomllib.loads(text) == wanted else as_toml(doc)
    except tomllib.TOMLDecodeError:
        return as_toml(doc)


def _rank(value: Any) -> int:
    rows = isinstance(value, list) and bool(value) and isinstance(value[0], dict)
    return 2 if rows else int(isinstance(value, dict))


def _item(value: Any, depth: int) -> Any:
    """Tables near the top get headings, and those inside a row stay on one line."""
    if _rank(value) == 2 and depth == 0:
        return AoT([_item(row, 1) for row in value])
    if isinstance(value, dict):
        table = tomlkit.table() if depth < 2 else tomlkit.inline_table()
        for key, inner in sorted(value.items(), key=lambda item: _rank(item[1]) * (not depth)):
            table[key] = _item(inner, depth + 1 if isinstance(inner, dict) else 2)
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(items := [_item(inner, 2) for inner in value])
        if len(text := array.as_string()) <= _LINE:
            return array
        # A map's rows must stay one above another; short items share a line.
        rows = all(isinstance(inner, str) and not inner.isdecimal() for inner in value)
        across = 1 if rows else max(1, _LINE * len(items) // len(text))
        array = tomlkit.array()
        for start in range(0, len(items), across):
            array.add_line(*items[start : start + across], indent="  ")
        array.add_line(indent="")
        return array
    return value
