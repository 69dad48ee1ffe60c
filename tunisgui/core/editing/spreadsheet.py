"""Reads the cells of a CSV file, an XLSX workbook or a paste, however it was saved."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tunisgui.core.csv_text import unguarded
from tunisgui.core.errors import FileError
from tunisgui.core.scenario_source import ZIP_MARK
from tunisgui.core.textfile import MAX_TEXT_BYTES, cause, read_stream

MAX_ROWS, MAX_COLUMNS = 20_000, 250
_MAX_UNPACKED = 60_000_000
_SEPARATORS = ",;\t|"
# A sign that no name holds, or an accented capital that follows a small letter.
_ODD = re.compile("[^\0-\x7fÀ-ÿ–—‘’“”…½°\xa0]|[a-z][À-Þ]")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Unreadable(str):
    """A cell that a workbook has spoilt. The text says how."""


class Line(NamedTuple):
    where: str  # such as: row 4
    cells: list[str]


Sheet = list[Line]
# The ways in which a file can be read. Each is its sheets; the best is the one with known headings.
Readings = list[list[Sheet]]


def read_file(path: Path) -> Readings:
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
        return [_workbook(data, str(path))]
    return read_paste(read_stream(io.BytesIO(_recoded(data)), str(path)), str(path))


def read_paste(text: str, name: str = "The paste") -> Readings:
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
    return readings


def _tidy(rows: Iterator[tuple[str, list[str]]]) -> Sheet:
    def clean(cell: str) -> str:
        return (
            cell if isinstance(cell, Unreadable) else unguarded(cell.strip().strip("\ufeff\u200b"))
        )

    lines = (Line(where, [clean(cell) for cell in row[:MAX_COLUMNS]]) for where, row in rows)
    filled = [line for line in lines if any(line.cells)]
    width = max((n for line in filled for n, cell in enumerate(line.cells, 1) if cell), default=0)
    return [Line(line.where, line.cells[:width]) for line in filled]


def _recoded(data: bytes) -> bytes:
    """A list has too few accents for a statistical guess, so take the encoding that spells best."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff", b"\0\0"):
        return data
    if 0 in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace").encode()
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8").encode()
    readings = (data.decode(encoding, "replace") for encoding in ("cp1252", "mac_roman", "cp850"))
    return min(readings, key=lambda text: len(_ODD.findall(text))).encode()


def _workbook(data: bytes, name: str) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                raise FileError(f"{name}: unpacks to over {_MAX_UNPACKED // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), True, data_only=only)
                for only in (True, False)
            )
            sheets = []
            for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True):
                if sheet.sheet_state != "visible":
                    continue
                both = (
                    each.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
                    for each in (sheet, typed)
                )
                title = f'sheet "{sheet.title}", ' * (len(values.worksheets) > 1)
                rows = list(islice(zip(*both, strict=False), MAX_ROWS + 1))
                if len(rows) > MAX_ROWS and any(cell is not None for cell in rows[-1][1]):
                    raise FileError(f"{name}: has more than the limit of {MAX_ROWS:,} rows.")
                sheets.append(
                    _tidy(
                        (f"{title}row {n}", list(map(_text, *row)))
                        for n, row in enumerate(rows, 1)
                        if any(row[1])
                    )
                )
            return sheets
    except FileError:
        raise
    except Exception:  # openpyxl lets out whatever its zip and XML readers raise
        raise FileError(
            f"{name}: is not an XLSX workbook, or is damaged. Save it as XLSX or CSV."
        ) from None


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
