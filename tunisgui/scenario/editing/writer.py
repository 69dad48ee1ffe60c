"""A scenario as readable TOML: written afresh, or as an edit of the text that it came from."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from tunisgui.scenario.editing.comments import with_comments, without_comments
from tunisgui.scenario.editing.document import Doc, as_key

_LINE = 96


def as_toml(doc: Doc) -> str:
    document = tomlkit.document()
    for key, value in sorted(doc.items(), key=lambda item: _rank(item[1])):
        document[key] = _item(value, 0)
    return tomlkit.dumps(document)


def updated(text: str, before: Doc, doc: Doc) -> str:
    """`text` said `before`. Only what changed is written anew, and every comment stays."""
    if not text:
        return as_toml(doc)
    if doc == before:
        return text
    # tomlkit cannot edit every layout, so the same edit of plain data checks its work.
    wanted = tomllib.loads(text)
    _edit_table(wanted, before, doc, lambda value, _: value, 0)
    with suppress(TOMLKitError, ValueError, LookupError):
        document = tomlkit.parse(without_comments(text))
        _edit_table(document, before, doc, _item, 0)
        if tomllib.loads(edited := tomlkit.dumps(document)) == wanted:
            return with_comments(edited, text)
    return with_comments(as_toml(doc), text)


_Make = Callable[[Any, int], Any]


def _edit(holder: Any, key: str | int, before: Any, after: Any, make: _Make, depth: int) -> None:
    """`holder[key]` is `before` as its author spelt it, perhaps with defaults written out."""
    if before == after:
        return
    spelt = holder[key]
    if isinstance(spelt, dict) and isinstance(after, dict):
        _edit_table(spelt, before, after, make, 2 if isinstance(spelt, InlineTable) else depth + 1)
    elif isinstance(spelt, list) and isinstance(after, list) and _by_item(before, after):
        _edit_list(spelt, before, after, make)
    else:
        holder[key] = make(after, depth)


def _by_item(before: Any, after: list[Any]) -> bool:
    """A few numbers, such as a point, are written anew. So is a list that outgrows its line."""
    if _rank(after) == 2 or len(str(before)) > _LINE:
        return bool(after)
    return len(str(after)) <= _LINE and not all(isinstance(item, int | float) for item in after)


def _edit_table(table: Any, before: Any, after: Doc, make: _Make, depth: int) -> None:
    spellings = {as_key(key): key for key in table}

    def spelt(key: str) -> str:
        return key if key in table else spellings.get(as_key(key), key)

    before = before if isinstance(before, dict) else dict.fromkeys(table)
    # A whole table that was only implied, and has not changed, need not be written out.
    keys = [key for key in before | after if depth or before.get(key) != after.get(key)]
    if any(key in before and spelt(key) not in table for key in keys):
        # The file may say it by another word, which must not stay beside ours.
        for key in table.keys() - set(map(spelt, before | after)):
            del table[key]
    for key in keys:
        if key not in after:
            table.pop(spelt(key), None)
        elif spelt(key) in table:
            _edit(table, spelt(key), before.get(key), after[key], make, depth)
        else:
            value = after[key]
            table[key] = make(value, depth if isinstance(value, dict) or not depth else 2)


def _edit_list(items: Any, before: Any, after: list[Any], make: _Make) -> None:
    if not isinstance(before, list) or len(before) != len(items):
        before = [None] * len(items)
    depth = 1 if isinstance(items, AoT) else 2
    changes = SequenceMatcher(None, list(map(repr, before)), list(map(repr, after))).get_opcodes()
    for _, first, last, start, end in reversed(changes):
        shared = min(last - first, end - start)
        for n in range(shared):
            _edit(items, first + n, before[first + n], after[start + n], make, depth)
        for n in reversed(range(first + shared, last)):
            del items[n]
        for n in range(shared, end - start):
            items.insert(first + n, make(after[start + n], depth))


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
    if isinstance(value, str) and "\n" in value and depth < 2:
        return tomlkit.string(value, multiline=True)
    return value
