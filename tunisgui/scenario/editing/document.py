"""A scenario being written: plain data that need not be valid yet. Every change makes a new one."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path as FilePath
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import fold, keyword
from tunisgui.scenario.editing.schema import Column, Path, ScenarioPart, parts_of, plain
from tunisgui.scenario.loading import (
    FindSystem,
    Playable,
    SystemT,
    build_system,
    read_data,
    system_class,
)
from tunisgui.scenario.model import SCENARIO_FORMAT, Fault

Doc = dict[str, Any]
Row = TypeVar("Row", bound=BaseModel)


class Opened(NamedTuple, Generic[SystemT]):
    kind: type[SystemT]
    doc: Doc
    text: str  # as it is on disk, so that saving can keep its comments


def doc_of(system: Playable) -> Doc:
    return {"format": SCENARIO_FORMAT, **plain(system.scenario)}


def open_doc(path: FilePath, find: FindSystem[SystemT]) -> Opened[SystemT]:
    """Unfinished work opens too, with its faults, as long as its tables have the right shape."""
    text, data = read_data(path, find)
    kind = system_class(data, find, str(path))
    try:
        return Opened(kind, doc_of(build_system(data, find, str(path), text)), text)
    except FileError as error:
        model, doc = kind.scenario_model, {}
        for spelt, value in data.items():
            if (key := as_key(spelt)) not in model.model_fields:
                raise
            part = parts_of(model).get(key)
            listed = isinstance(value, list) and all(isinstance(row, dict) for row in value)
            if part and part.kind == "rows" and listed:
                doc[key] = [_tidied(part, row) for row in value]
                continue
            adapter: TypeAdapter[Any] = TypeAdapter(model.model_fields[key].rebuild_annotation())
            try:
                doc[key] = plain(adapter.validate_python(value))
            except ValidationError:
                raise error from None
        return Opened(kind, doc, text)


def as_key(spelt: str) -> str:
    return keyword(spelt).replace(" ", "_")


def _tidied(part: ScenarioPart, row: dict[str, Any]) -> Any:
    with suppress(ValidationError):
        return plain(part.model.model_validate(row))
    return {as_key(key): value for key, value in row.items()}


def get(doc: Any, path: Path, default: Any = None) -> Any:
    for key in path:
        try:
            doc = doc[key]
        except (LookupError, TypeError):
            return default
    return doc


def put(doc: Any, path: Path, value: Any) -> Any:
    """None takes the key out."""
    key, *rest = path
    if rest:
        value = put(get(doc, (key,), {}), tuple(rest), value)
    if isinstance(doc, list):
        assert isinstance(key, int)
        return [*doc[:key], value, *doc[key + 1 :]]
    doc = doc if isinstance(doc, dict) else {}
    return {k: v for k, v in (doc | {key: value}).items() if v is not None}


def put_cell(doc: Doc, row: Path, column: Column, value: Any) -> Doc:
    """A default is not written down, and an inner table that is left empty goes."""
    doc = put(doc, (*row, *column.path), None if value == column.default else value)
    inner = (*row, *column.path[:-1])
    return dict(put(doc, inner, None)) if inner != row and not get(doc, inner) else doc


def rows(doc: Doc, table: str, model: type[Row]) -> dict[int, Row]:
    """Those that are whole, by their place in the table."""
    found = {}
    for index, row in enumerate(doc.get(table, ())):
        with suppress(ValidationError):
            found[index] = model.model_validate(row)
    return found


def with_rows(doc: Doc, table: str, added: Iterable[Any]) -> Doc:
    return doc | {table: [*doc.get(table, ()), *added]}


def without_rows(doc: Doc, table: str, gone: Collection[int | str]) -> Doc:
    old = doc.get(table, ())
    if isinstance(old, dict):
        return doc | {table: {key: row for key, row in old.items() if key not in gone}}
    return doc | {table: [row for index, row in enumerate(old) if index not in gone]}


def fresh_name(like: str, taken: Iterable[object]) -> str:
    """A7 gives the next free A-number; Beja gives Beja 2."""
    used = {fold(str(name)) for name in taken}
    if fold(like) not in used:
        return like
    stem = re.sub(r"[0-9]{1,6}$", "", like)
    digits = like[len(stem) :]
    names = (f"{stem}{' ' * (not digits)}{n}" for n in count(int(digits or 1) + 1))
    return next(name for name in names if fold(name) not in used)


def new_row(part: ScenarioPart, table: Iterable[Any], like: dict[str, Any]) -> dict[str, Any]:
    """A copy of `like`, with names of its own and something in every cell that needs it."""
    row, others = dict(like), list(table)
    for column in part.columns:
        if column.required and column.value(row) is None:
            for attempt in (*column.choices[:1], "1", "0101", "#808080", "no"):
                with suppress(Fault):
                    row = put(row, column.path, column.read(attempt))
                    break
            if column.key in ("id", "name"):
                row[column.key] = part.key[0].upper() + "1" if column.key == "id" else "New 1"
        if column.key in ("id", "name", "field") and column.key in row:
            row[column.key] = fresh_name(str(row[column.key]), map(column.value, others))
    return row
