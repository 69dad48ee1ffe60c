"""The difference between two JSON objects, small enough to store for every command.

In a patch, `[value]` sets a key, `[]` deletes it, and an object patches the object under it.
"""

from typing import Any

Json = dict[str, Any]


def difference(old: Json, new: Json) -> Json:
    patch: Json = {key: [] for key in old if key not in new}
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        both_objects = isinstance(value, dict) and isinstance(old.get(key), dict)
        patch[key] = difference(old[key], value) if both_objects else [value]
    return patch


def apply_patch(target: Json, patch: Json) -> None:
    for key, change in patch.items():
        if isinstance(change, dict):
            # A later release may patch a table that an older file's checkpoint does not have.
            apply_patch(target.setdefault(key, {}), change)
        elif change:
            target[key] = change[0]
        else:
            target.pop(key, None)
