"""Saves a scenario and its picture, as two files or one zip, and writes over nothing else."""

import binascii
import io
import os
import shutil
import tomllib
import zipfile
import zlib
from collections.abc import Callable
from copy import copy
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import Any

from tunisgui.engine.errors import FileError
from tunisgui.scenario.editing.document import Doc, Opened, as_key, get
from tunisgui.scenario.editing.writer import updated
from tunisgui.scenario.source import PICTURE_MARKS, ZIP_MARK, Source
from tunisgui.storage.bundled import bundled
from tunisgui.storage.textfile import cause, starts_with, write_file


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled("maps").resolve())


def changed_outside(path: Path, text: str) -> bool:
    """Whether the file now holds something other than `text`, which was read from it."""
    try:
        return Source(path).text != text
    except FileError:
        return os.path.lexists(path)


def save(path: Path, doc: Doc, opened: Opened[Any], in_place: bool = False) -> str:
    """Returns the new text. `in_place` says that `path` is the file that `opened` came from."""
    if is_bundled(path):
        raise FileError(f"{path}: is among the bundled scenarios, which are never overwritten.")
    own_zip = in_place and starts_with(path, ZIP_MARK)
    try:
        if own_zip or path.suffix.lower() == ".zip":
            return _save_zip(path, doc, opened, own_zip)
        return _save_files(path, doc, opened, in_place)
    except OSError as error:
        raise FileError(f"{path}: cannot be written: {cause(error)}.") from None
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise FileError(f"{path}: is a damaged or locked zip file, so it is left alone.") from None


def _save_files(path: Path, doc: Doc, opened: Opened[Any], in_place: bool) -> str:
    picture = _picture(doc)

    def usable(name: str) -> bool:
        file = path.with_name(name)
        if not os.path.lexists(file):
            return True
        return (
            file.is_file() and file.stat().st_size == len(picture) and file.read_bytes() == picture
        )

    name = _picture_name(path, doc, opened, in_place, usable)
    text = _text(doc, opened, name)
    if picture and not os.path.lexists(path.with_name(name)):
        write_file(path.with_name(name), picture, *PICTURE_MARKS)
    write_file(path.resolve(), text.encode(), b"")  # through a link, not over it
    return text


def _save_zip(path: Path, doc: Doc, opened: Opened[Any], in_place: bool) -> str:
    """Whatever else the author packed in the zip stays in it."""
    picture, packed = _picture(doc), io.BytesIO()
    scenario = PurePosixPath(f"{path.stem.lstrip('.') or 'scenario'}.toml")
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        if in_place:
            scenario = _copy_others(path, archive) or scenario
        held = {PurePosixPath(member.filename).name: member.CRC for member in archive.infolist()}
        crc = zlib.crc32(picture)
        name = _picture_name(path, doc, opened, in_place, lambda name: held.get(name, crc) == crc)
        archive.writestr(str(scenario), text := _text(doc, opened, name))
        if picture and name not in held:
            archive.writestr(str(scenario.with_name(name)), picture)
    write_file(path.resolve(), packed.getvalue(), ZIP_MARK)
    return text


def _copy_others(path: Path, archive: zipfile.ZipFile) -> PurePosixPath | None:
    """Copies all but the scenario, and returns that one's name."""
    scenario = None
    with zipfile.ZipFile(path) as old:
        archive.comment = old.comment
        for member in old.infolist():
            name = PurePosixPath(member.filename)
            if not scenario and name.suffix.lower() == ".toml" and name.name[0] != ".":
                scenario = name
                continue
            with old.open(member) as source, archive.open(copy(member), "w") as target:
                shutil.copyfileobj(source, target)
    return scenario


def _picture(doc: Doc) -> bytes:
    return binascii.a2b_base64(get(doc, ("scan", "data"), ""))


def _picture_name(
    path: Path, doc: Doc, opened: Opened[Any], in_place: bool, usable: Callable[[str], bool]
) -> str:
    """A name that is free, or that holds this very picture. No picture is ever replaced."""
    if not (picture := _picture(doc)):
        return ""
    kept = _named_in(opened.text) if picture == _picture(opened.doc) else ""
    if kept and in_place:
        return kept  # even if its author has retouched it since
    suffix = "png" if picture.startswith(PICTURE_MARKS[0]) else "jpg"
    stem = "".join(c for c in path.stem if c.isprintable() and c not in "\\:")
    fresh = (f"{stem}-map{f'-{n}' * (n > 1)}.{suffix}" for n in count(1))
    return next(name for name in chain([kept], fresh) if name and usable(name))


def _named_in(text: str) -> str:
    found: Any = tomllib.loads(text)
    for wanted in ("scan", "file"):
        found = next((value for key, value in found.items() if as_key(key) == wanted), {})
    return found or ""


def _text(doc: Doc, opened: Opened[Any], picture: str) -> str:
    was = _named_in(opened.text) if "scan" in opened.doc else ""
    return updated(opened.text, _on_disk(opened.doc, was), _on_disk(doc, picture))


def _on_disk(doc: Doc, picture: str) -> Doc:
    kept = {key: value for key, value in doc.items() if value not in ({}, [])}
    if scan := doc.get("scan"):
        kept["scan"] = {key: value for key, value in scan.items() if key != "data"} | {
            "file": picture
        }
    return kept
