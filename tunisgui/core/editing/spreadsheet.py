"""Reads the cells of a CSV file, an XLSX workbook or a paste, however it was saved."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tunisgui.core.csv_text import unguarded
from tunisgui.core.errors import FileError
from tunisgui.core.scenario_source import ZIP_MARK
from tunisgui.core.text import listing, quoted
from tunisgui.core.textfile import MAX_TEXT_BYTES, cause, read_stream

MAX_ROWS, MAX_COLUMNS = 20_000, 250
_MAX_UNPACKED = 60_000_000
_SEPARATORS = ",;\t|"
# Those that a CSV file may be in without saying so. The first four can be guessed.
ENCODINGS = {
    "cp1252": "Western European",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
}
_SIGN = re.compile("[^\0-\x7fÀ-ž–—‘’“”…½°\xa0]")  # that no name holds
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]+\d+:[A-Z]+\d+)"')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Unreadable(str):
    """A cell that a workbook has spoilt. The text says how."""


class Line(NamedTuple):
    where: str  # such as: row 4
    cells: list[str]


Sheet = list[Line]


class Spreadsheet(NamedTuple):
    # The sheets, once for each way to read them. The best is the one with known headings.
    readings: list[list[Sheet]]
    encoding: str = ""  # one of `ENCODINGS`, if the file is not Unicode
    notes: tuple[str, ...] = ()


def read_file(path: Path, encoding: str = "") -> Spreadsheet:
    """`encoding` is for a CSV file that is not Unicode, in place of a guess."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {cause(error)}.") from None
    if len(data) > MAX_TEXT_BYTES:
        raise FileError(f"{path}: is over the limit of {MAX_TEXT_BYTES // 10**6} MB.")
    if data.startswith(_OLD_EXCEL):
        raise FileError(f"{path}: is an old or locked Excel file. Save it as XLSX or CSV.")
    if data.startswith(ZIP_MARK):
        return Spreadsheet([_workbook(data, str(path))])
    notes: tuple[str, ...] = ()
    if (unicode := _as_unicode(data)) is None:
        encoding = encoding or min(list(ENCODINGS)[:4], key=lambda each: _oddities(data, each))
        text = data.decode(encoding, "replace")
        unicode, notes = text.encode(), (_spelling_note(text, encoding),)
    found = read_paste(read_stream(io.BytesIO(unicode), str(path)), str(path))
    return Spreadsheet(found.readings, encoding if notes else "", notes)


def read_paste(text: str, name: str = "The paste") -> Spreadsheet:
    if text.count("\n") > MAX_ROWS:
        raise FileError(f"{name}: has more than the limit of {MAX_ROWS:,} rows.")
    readings, trouble = [], ""
    for separator in [each for each in _SEPARATORS if each in text] or ",":
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=False
        )
        try:
            readings.append([_tidy((f"row {n}", list(row)) for n, row in enumerate(reader, 1))])
        except csv.Error:
            trouble = f"{name}, row {reader.line_num}: a quotation mark is not closed."
    if not readings:
        raise FileError(trouble)
    return Spreadsheet(readings)


def _tidy(rows: Iterable[tuple[str, list[str]]]) -> Sheet:
    def clean(cell: str) -> str:
        return (
            cell if isinstance(cell, Unreadable) else unguarded(cell.strip().strip("\ufeff\u200b"))
        )

    lines = (Line(where, [clean(cell) for cell in row[:MAX_COLUMNS]]) for where, row in rows)
    filled = [line for line in lines if any(line.cells)]
    width = max((n for line in filled for n, cell in enumerate(line.cells, 1) if cell), default=0)
    return [Line(line.where, line.cells[:width]) for line in filled]


def _as_unicode(data: bytes) -> bytes | None:
    """In a form that `read_stream` knows."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff", b"\0\0"):
        return data
    if 0 in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace").encode()
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8").encode()
    return None


def _oddities(data: bytes, encoding: str) -> int:
    """Signs, and accented capitals inside words. A list has too few accents for statistics."""
    text = data.decode(encoding, "replace")
    return len(_SIGN.findall(text)) + sum(map(str.isupper, re.findall("(?<=[a-z])[À-ž]", text)))


def _spelling_note(text: str, encoding: str) -> str:
    words = dict.fromkeys(word for word in re.split(r'[ \t\r\n,;|"]', text) if not word.isascii())
    return (
        f"The file is not Unicode, and is read as {ENCODINGS[encoding]}. Check the spelling of "
        f"{listing(map(quoted, words), most=6)}. Saving it as UTF-8 or XLSX leaves no doubt."
    )


def _workbook(data: bytes, name: str) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                raise FileError(f"{name}: unpacks to over {_MAX_UNPACKED // 10**6} MB.")
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
                for only in (True, False)
            )
            sheets = []
            for sheet, typed in zip(values, formulas, strict=True):
                if sheet.sheet_state != "visible":
                    continue
                rows = _rows(sheet, typed)
                if MAX_ROWS + 1 in rows:
                    raise FileError(f"{name}: has more than the limit of {MAX_ROWS:,} rows.")
                # openpyxl lists merged cells only if it may build every cell that they cover.
                _fill_merged(rows, archive.read(sheet._worksheet_path))  # type: ignore[attr-defined]
                title = f'sheet "{sheet.title}", ' * (len(values) > 1)
                sheets.append(_tidy((f"{title}row {n}", row) for n, row in rows.items()))
            return sheets
    except FileError:
        raise
    except Exception:  # openpyxl lets out whatever its zip and XML readers raise
        raise FileError(
            f"{name}: is not an XLSX workbook, or is damaged. Save it as XLSX or CSV."
        ) from None


def _rows(values: Any, formulas: Any) -> dict[int, list[str]]:
    """Those that hold anything, by number."""
    both = (
        sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
        for sheet in (values, formulas)
    )
    rows = enumerate(zip(*both, strict=False), 1)
    return {n: list(map(_text, shown, typed)) for n, (shown, typed) in rows if any(typed)}


def _fill_merged(rows: dict[int, list[str]], xml: bytes) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    from openpyxl.worksheet.cell_range import CellRange

    ends: dict[int, int] = {}  # by column, since a damaged file's ranges may overlap without end
    for left, top, _, bottom in sorted(
        CellRange(ref.decode()).bounds for ref in _MERGED.findall(xml)
    ):
        if top in rows and left <= MAX_COLUMNS and top > ends.get(left, 0):
            ends[left] = min(bottom, MAX_ROWS)
            for row in filter(None, map(rows.get, range(top + 1, ends[left] + 1))):
                row[left - 1] = rows[top][left - 1]


def _text(value: object, typed: object) -> str:
    if isinstance(value, datetime.date | datetime.time):
        return Unreadable(
            f"the spreadsheet made it a date ({value}). Format the column as text and retype it"
        )
    if value is None and typed is not None:
        return Unreadable("is a formula with no saved result. Open the workbook and save it again")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
