"""A game's state as JSON, and the patch that leads from one state to the next."""

import copy
from functools import cache
from typing import Any, cast

from pydantic import TypeAdapter

from tunisgui.engine.rulebook import BaseState
from tunisgui.host.patch import Json, difference


@cache
def _adapter(model: type) -> TypeAdapter[BaseState]:
    return TypeAdapter(model)


def as_json(state: BaseState, fields: set[str] | None = None) -> Json:
    whole: Json = _adapter(cast(type, type(state))).dump_python(state, mode="json", include=fields)
    return whole


def state_from(model: type[BaseState], whole: Json) -> BaseState:
    return _adapter(cast(type, model)).validate_python(whole)


def change_between(old: BaseState, new: BaseState) -> Json:
    """States share what a command leaves alone, so only the rest is turned into JSON."""
    before, after, changed = copy.copy(old), copy.copy(new), set()
    for name, now in vars(new).items():
        if (was := getattr(old, name)) is now or was == now:
            continue
        changed.add(name)
        if isinstance(was, dict) and isinstance(now, dict):
            vars(before)[name], vars(after)[name] = _not_in(now, was), _not_in(was, now)
    return difference(as_json(before, changed), as_json(after, changed))


def _not_in(other: dict[Any, Any], table: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in table.items() if other.get(key, other) is not value}
