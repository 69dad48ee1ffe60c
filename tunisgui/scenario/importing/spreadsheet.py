"""Reads the cells of a CSV file, an XLSX workbook or a paste, however it was saved."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tunisgui.engine.errors import FileError, UnreadableError
from tunisgui.engine.text import listing, quoted
from tunisgui.scenario.source import ZIP_MARK
from tunisgui.storage.csv_text import unguarded
from tunisgui.storage.textfile import decode, read_bytes, within_limit

MAX_ROWS, MAX_COLUMNS = 20_000, 250
_MAX_UNPACKED = 60_000_000
_LAST_EXCEL_ROW = 2**20
_SEPARATORS = "\t,;|"
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]+\d+:[A-Z]+\d+)"')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ERROR_VALUE = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")


class Unreadable(str):
    """A cell that a spreadsheet has spoilt. The text says how."""


class SheetRow(NamedTuple):
    where: str  # such as: row 4
    cells: list[str]
    fault: str = ""  # why its cells cannot be told apart


class Sheet(NamedTuple):
    lines: list[SheetRow]
    title: str = ""
    hidden: bool = False


class Spreadsheet(NamedTuple):
    # The sheets, once for each way to read them. The best is the one with known headings.
    readings: list[list[Sheet]]
    alphabet: str = ""  # if the file is not Unicode
    notes: tuple[str, ...] = ()


def read_file(path: Path, alphabet: str = "") -> Spreadsheet:
    """`alphabet` is for a CSV file that is not Unicode, in place of a guess."""
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise FileError(f"{path}: is an old or locked Excel file. Save it as XLSX or CSV.")
    if data.startswith(ZIP_MARK):
        return Spreadsheet([_workbook(data, str(path))])
    decoded = decode(data, str(path), alphabet)
    found = read_paste(decoded.text, str(path))
    return Spreadsheet(found.readings, decoded.alphabet, decoded.notes)


def read_lines(path: Path) -> tuple[str, tuple[str, ...]]:
    """A text file as it is, or a workbook's rows as if they were pasted, with any notes."""
    data = read_bytes(path)
    if not data.startswith((ZIP_MARK, _OLD_EXCEL)):
        decoded = decode(data, str(path))
        return decoded.text, decoded.notes
    sheets = [sheet for sheet in read_file(path).readings[0] if sheet.lines]
    rows = (line.cells for sheet in sheets if not sheet.hidden for line in sheet.lines)
    text = "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
    notes = [f'The hidden sheet "{s.title}" is left out.' for s in sheets if s.hidden]
    if len(shown := [quoted(s.title) for s in sheets if not s.hidden]) > 1:
        notes.append(f"The sheets {listing(shown)} are read as one. Take out what does not belong.")
    return text, tuple(notes)


def read_paste(text: str, name: str = "The paste") -> Spreadsheet:
    within_limit(text.encode(errors="replace"), name)
    lines = io.StringIO(text, newline=None).readlines()
    if len(lines) > MAX_ROWS:
        raise _too_many(name, MAX_ROWS, "rows")
    separators = [each for each in _SEPARATORS if each in text] or [","]
    readings = ([*_csv_lines(lines, each)] for each in separators)
    return Spreadsheet([[Sheet(_tidy(reading))] for reading in readings])


def split_cells(line: str) -> list[str]:
    """One typed line, parted at the surest separator that it has."""
    separator = next((each for each in "\t;|" if each in line), ",")
    return [_clean(cell) for found in _csv_lines([line], separator) for cell in found.cells]


def refuse_errors(line: str) -> None:
    """In a typed line, a spreadsheet's error would pass for a name or a comment."""
    if error := _ERROR_VALUE.search(line):
        raise UnreadableError(f"It holds the spreadsheet's error {error[0]}.")


def _too_many(name: str, most: int, what: str) -> FileError:
    return FileError(f"{name}: has more than the limit of {most:,} {what}.")


def _csv_lines(lines: list[str], separator: str) -> Iterator[SheetRow]:
    """A quotation mark that is left open spoils its own row, and swallows no other."""

    def record(start: int, strict: bool) -> tuple[list[str], int]:
        rest = (lines[n] for n in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=strict)
        return next(reader), reader.line_num

    at = number = 0
    while at < len(lines):
        number += 1
        try:
            cells, taken = record(at, strict=False)
            if long := [cell for cell in cells if "\n" in cell]:
                record(at, strict=True)
            # A cell may have several lines, but not a whole row's worth of separators too.
            unclosed = any(cell.count(separator) >= max(1, len(cells) - 1) for cell in long)
        except csv.Error:
            unclosed = True
        if unclosed:
            cells, taken = lines[at].split(separator), 1
        yield SheetRow(
            f"row {number}", cells, "a quotation mark is opened and not closed" * unclosed
        )
        at += taken


def _clean(cell: str) -> str:
    if isinstance(cell, Unreadable):
        return cell
    if _ERROR_VALUE.fullmatch(cell := cell.strip().strip("\ufeff\u200b")):
        return Unreadable(f"holds the spreadsheet's error {cell}")
    return unguarded(cell)


def _tidy(rows: Iterable[SheetRow]) -> list[SheetRow]:
    lines = (line._replace(cells=[*map(_clean, line.cells)]) for line in rows)
    filled = [line for line in lines if any(line.cells)]
    width = max((n for line in filled for n, cell in enumerate(line.cells, 1) if cell), default=0)
    too_wide = f"has more than the limit of {MAX_COLUMNS} columns"
    return [
        SheetRow(
            where, cells[: min(width, MAX_COLUMNS)], too_wide if any(cells[MAX_COLUMNS:]) else why
        )
        for where, cells, why in filled
    ]


def _workbook(data: bytes, name: str) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if "content.xml" in archive.namelist():
                raise FileError(f"{name}: is an OpenDocument file. Save it as XLSX or CSV.")
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                raise FileError(f"{name}: unpacks to over {_MAX_UNPACKED // 10**6} MB.")
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
                for only in (True, False)
            )
            sheets = []
            for sheet, typed in zip(values, formulas, strict=True):
                rows = _rows(sheet, typed, name)
                # openpyxl lists merged cells only if it may build every cell that they cover.
                _fill_merged(rows, archive.read(sheet._worksheet_path))  # type: ignore[attr-defined]
                title = f'sheet "{sheet.title}", ' * (len(values) > 1)
                lines = _tidy(SheetRow(f"{title}row {n}", row) for n, row in rows.items())
                sheets.append(Sheet(lines, sheet.title, sheet.sheet_state != "visible"))
            return sheets
    except FileError:
        raise
    except Exception:  # openpyxl lets out whatever its zip and XML readers raise
        raise FileError(
            f"{name}: is not an XLSX workbook, or is damaged. Save it as XLSX or CSV."
        ) from None


def _rows(values: Any, formulas: Any, name: str) -> dict[int, list[str]]:
    """Those that hold anything, by number."""
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs state too few rows
    rows = {}
    both = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=False)
    for number, (shown, typed) in enumerate(both, 1):
        filled = typed.count(None) < len(typed)
        if number > (MAX_ROWS if filled else _LAST_EXCEL_ROW):
            raise _too_many(name, MAX_ROWS, "rows")
        if (beyond := typed[MAX_COLUMNS:]).count(None) < len(beyond):
            raise _too_many(name, MAX_COLUMNS, "columns")
        if filled:
            rows[number] = list(map(_text, shown, typed[:MAX_COLUMNS]))
    return rows


def _fill_merged(rows: dict[int, list[str]], xml: bytes) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    from openpyxl.worksheet.cell_range import CellRange

    ends: dict[int, int] = {}  # by column, since a damaged file's ranges may overlap without end
    for left, top, _, bottom in sorted(
        CellRange(ref.decode()).bounds for ref in _MERGED.findall(xml)
    ):
        if left <= len(rows.get(top, ())) and top > ends.get(left, 0):
            ends[left] = min(bottom, MAX_ROWS)
            for row in filter(None, map(rows.get, range(top + 1, ends[left] + 1))):
                row.extend([""] * (left - len(row)))
                row[left - 1] = rows[top][left - 1]


def _text(cell: Any, typed: object) -> str:
    value = cell.value
    if cell.data_type == "e":
        return Unreadable(f"cell {cell.coordinate} holds the spreadsheet's error {value}")
    if isinstance(value, datetime.date | datetime.time):
        return Unreadable(
            f"the spreadsheet made it a date ({value}). Format the column as text and retype it"
        )
    if value is None and str(typed).startswith("=") and cell.data_type != "str":
        return Unreadable("is a formula with no saved result. Open the workbook and save it again")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
