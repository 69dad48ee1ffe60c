"""Reads text files as editors really save them."""

import contextlib
import os
import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import listing, quoted

MAX_TEXT_BYTES = 10_000_000

# Those that a file may be in without saying so.
ALPHABETS = {
    "cp1252": "Western European",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# One accented letter alone is too easily taken for Cyrillic or Greek, which are left to the user.
_GUESSED = (*_UNICODE, *(each for each in ALPHABETS if each not in ("cp1251", "cp1253")))
_PLAIN_LINE = re.compile(rb"^[\x01-\x09\x0b-\x7f]*+(?:\n|\Z)", re.M)


class Decoded(NamedTuple):
    text: str  # with plain line ends
    alphabet: str = ""  # one of `ALPHABETS`, if the file is not Unicode

    @property
    def notes(self) -> tuple[str, ...]:
        """No guess at an alphabet is sure, so this shows the words that it made."""
        words = re.split(r'[\s,;|"]', self.text) if self.alphabet else ()
        if not (accented := dict.fromkeys(word for word in words if not word.isascii())):
            return ()
        return (
            f"The file is not Unicode, and is read as {ALPHABETS[self.alphabet]}. Check the "
            f"spelling of {listing(map(quoted, accented), most=12)}. "
            "Saving it as UTF-8 leaves no doubt.",
        )


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return within_limit(stream.read(MAX_TEXT_BYTES + 1), str(path))
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {cause(error)}.") from None


def within_limit(data: bytes, name: str) -> bytes:
    if len(data) > MAX_TEXT_BYTES:
        raise FileError(f"{name}: is over the limit of {MAX_TEXT_BYTES // 1_000_000} MB of text.")
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path)).text


def read_stream(stream: BinaryIO, name: str) -> str:
    return decode(within_limit(stream.read(MAX_TEXT_BYTES + 1), name), name).text


def decode(data: bytes, name: str, alphabet: str = "") -> Decoded:
    """The one place where bytes become text. `alphabet` is the user's choice, if any."""
    encoding = alphabet or _guess(data)
    if not encoding or "\0" in (text := data.decode(encoding, "replace")):
        raise FileError(f"{name}: is not a text file. Save it as UTF-8 text.")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.replace("\xa0", " "), encoding if encoding in ALPHABETS else "")


def _guess(data: bytes) -> str | None:
    import chardet

    # A scenario's English keys would outweigh its few foreign names.
    telling = _PLAIN_LINE.sub(b"", data)
    return chardet.detect(
        telling, max_bytes=MAX_TEXT_BYTES, include_encodings=_GUESSED, compat_names=False
    )["encoding"]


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
