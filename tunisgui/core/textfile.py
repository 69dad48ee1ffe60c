"""Reads text files as editors really save them."""

import codecs
import contextlib
import os
from pathlib import Path
from typing import BinaryIO

from tunisgui.core.errors import FileError

MAX_TEXT_BYTES = 10_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {cause(error)}.") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    """The stream's text with plain line ends, whatever its encoding."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise FileError(f"{name}: is over the limit of {MAX_TEXT_BYTES // 1_000_000} MB of text.")
    text = _decode(data)
    if text is None or "\0" in text:
        raise FileError(f"{name}: is not a text file. Save it as UTF-8 text.")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ")


def _decode(data: bytes) -> str | None:
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def starts_with(path: Path, *marks: bytes) -> bool:
    """Whether the file's first bytes are one of `marks`. An unreadable file starts with nothing."""
    try:
        with path.open("rb") as stream:
            return stream.read(len(marks[0])) in marks
    except (OSError, ValueError):
        return False


def write_file(path: Path, data: bytes, *marks: bytes) -> None:
    """Whole or not at all, and only ever over a file of its own kind, which `marks` begin."""
    draft = path.parent / f".{os.urandom(6).hex()}.part"
    try:
        if path.is_file() and not starts_with(path, *marks, b""):
            raise FileError(f"{path}: exists and is another kind of file, so it is left alone.")
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device, which must not be replaced
            return
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise FileError(f"{path}: cannot be written: {cause(error)}.") from None
