"""A scenario's text and picture: a TOML file and one beside it, or a zip of both."""

import binascii
import unicodedata
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import fold, quoted
from tunisgui.storage.bundled import bundled
from tunisgui.storage.textfile import (
    ALPHABETS,
    cause,
    decode,
    read_bytes,
    starts_with,
    within_limit,
)

if TYPE_CHECKING:
    from zipfile import ZipInfo

ZIP_MARK = b"PK\x03\x04"
PICTURE_MARKS = (b"\x89PN", b"\xff\xd8\xff")
MAX_PICTURE_BYTES = 20_000_000
_NAMED_IN_UTF8 = 0x800  # a flag of a zip's member


class Source:
    def __init__(self, path: Path) -> None:
        self._path, self._zipped = path, starts_with(path, ZIP_MARK)
        data = within_limit(self._member(None), str(path)) if self._zipped else read_bytes(path)
        # Our own need no guess, which would cost 35 MB of memory.
        decoded = decode(data, str(path), "utf-8" if path.parent == bundled("maps") else "")
        self.text, self.notes = decoded.text, decoded.notes

    def add_picture(self, data: dict[str, Any]) -> None:
        """Put the scan that the scenario names into its `scan` table."""
        scan = next((table for key, table in data.items() if fold(key) == "scan"), None)
        if not isinstance(scan, dict):
            return
        name = next((value for key, value in scan.items() if fold(key) == "file"), None)
        if not isinstance(name, str):
            return
        where = f"{self._path}: its picture {quoted(name)}"
        if not name.isprintable() or any(mark in name for mark in "/\\:"):
            raise FileError(f"{where} must lie beside it, and be named without a folder.")
        try:
            if self._zipped:
                picture = self._member(name)
            else:
                with (self._path.parent / name).open("rb") as stream:
                    picture = stream.read(MAX_PICTURE_BYTES + 1)
        except OSError as error:
            raise FileError(f"{where} cannot be read: {cause(error)}.") from None
        if len(picture) > MAX_PICTURE_BYTES or not picture.startswith(PICTURE_MARKS):
            raise FileError(
                f"{where} must be a PNG or JPEG of up to {MAX_PICTURE_BYTES // 10**6} MB."
            )
        scan["data"] = binascii.b2a_base64(picture, newline=False).decode()

    def _member(self, name: str | None) -> bytes:
        """With no name, the scenario. Nothing is unpacked on to the disk."""
        import zipfile
        import zlib

        try:
            with zipfile.ZipFile(self._path) as archive:
                found = [each for each in archive.infolist() if _is_wanted(each, name)]
                if len(found) != 1:
                    wanted = f"its picture {quoted(name)}" if name else "one .toml scenario"
                    raise FileError(
                        f"{self._path}: this zip file must hold {wanted}; it has {len(found)}."
                    )
                with archive.open(found[0]) as stream:
                    return stream.read(MAX_PICTURE_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError):
            raise FileError(f"{self._path}: is a damaged or locked zip file.") from None


def _is_wanted(member: "ZipInfo", name: str | None) -> bool:
    """Most programs do not say which alphabet a member's name is in, and a Mac parts accents."""
    if not name:
        own = PureWindowsPath(member.filename).name
        return own.lower().endswith(".toml") and not own.startswith(".")
    spellings = [member.filename]
    if not member.flag_bits & _NAMED_IN_UTF8:
        raw = member.filename.encode("cp437", "replace")
        spellings += [raw.decode(each, "replace") for each in ("utf-8", "cp852", *ALPHABETS)]
    return _file_key(name) in map(_file_key, spellings)


def _file_key(path: str) -> str:
    return unicodedata.normalize("NFC", PureWindowsPath(path).name).casefold()
