"""The difference between two JSON objects, small enough to store for every command.

In a patch, `[value]` sets a key, `[]` deletes it, an object patches the object under it, and
`["edit", edits]` alters the list under it. An edit is `[start, stop, items]`, which replaces that
slice, or `[index, change]`, which changes one item. Edits run from the end of the list.
"""

import json
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
_SHORT = 80  # characters of JSON, below which a list is simply replaced


def difference(old: Json, new: Json) -> Json:
    patch: Json = {key: [] for key in old if key not in new}
    for key, value in new.items():
        if key not in old:
            patch[key] = [value]
        elif old[key] != value:
            patch[key] = _change(old[key], value)
    return patch


def apply_patch(target: Json, patch: Json) -> None:
    for key, change in patch.items():
        if change == []:
            target.pop(key, None)
        else:
            target[key] = _changed(target.get(key), change)


def _change(old: object, new: object) -> Json | list[Any]:
    if isinstance(old, dict) and isinstance(new, dict):
        return difference(old, new)
    if isinstance(old, list) and isinstance(new, list) and len(json.dumps(new[:_SHORT])) > _SHORT:
        return ["edit", list(_edits(old, new))[::-1]]
    return [new]


def _edits(old: list[Any], new: list[Any]) -> Iterator[list[Any]]:
    from difflib import SequenceMatcher

    # Most lists only grow, so the costly comparison starts where they first differ.
    pairs = enumerate(zip(old, new, strict=False))
    same = next((n for n, (a, b) in pairs if a != b), min(len(old), len(new)))
    old, new = old[same:], new[same:]
    matcher = SequenceMatcher(None, list(map(json.dumps, old)), list(map(json.dumps, new)))
    for kind, start, stop, first, last in matcher.get_opcodes():
        if kind == "equal":
            continue
        paired = min(stop - start, last - first)
        for n in range(paired):
            if old[start + n] != new[first + n]:
                yield [same + start + n, _change(old[start + n], new[first + n])]
        if stop - start != last - first:
            yield [same + start + paired, same + stop, new[first + paired : last]]


def _changed(value: Any, change: Json | list[Any]) -> Any:
    # A later release may patch a table or a list that an older file's checkpoint does not have.
    if isinstance(change, dict):
        value = {} if value is None else value
        apply_patch(value, change)
        return value
    if len(change) == 1:
        return change[0]
    value = [] if value is None else value
    for start, *edit in change[1]:
        if len(edit) == 1:
            value[start] = _changed(value[start], edit[0])
        else:
            value[start : edit[0]] = edit[1]
    return value
