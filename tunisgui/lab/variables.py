"""The numbers and tables of a scenario by key, and experiments with other values for them."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import capital, did_you_mean, fold, quoted
from tunisgui.lab.batch import Experiment
from tunisgui.presentation.controls import Setting
from tunisgui.scenario.loading import build_system
from tunisgui.systems import find_system
from tunisgui.systems.base.computer import AnyComputer, Hall
from tunisgui.systems.base.system import AnySystem

MOST_PLAYERS, MOST_TABLES = 999, 99
_HALL = {"hall.players": MOST_PLAYERS, "hall.tables": MOST_TABLES}


def variables(system: AnySystem, computer: AnyComputer) -> dict[str, Setting]:
    """Those with names and ready values first, then every other number and table."""
    found = {each.key: each for each in (*computer.variables(), *system.settings())}
    if computer.has_hall:
        found["hall.players"] = _number("hall.players", "Players a side", Hall().players)
        found["hall.tables"] = _number("hall.tables", "Tables", Hall().tables)
    tables = system.scenario.model_dump(mode="json", exclude={"scan"})
    for path, value in _numbers({k: v for k, v in tables.items() if isinstance(v, dict)}):
        key = ".".join(path).removeprefix("settings.")
        name = key.replace("stand_in", "stand-in").replace("_", " ").replace(".", " › ")
        found.setdefault(key, _number(key, capital(name), value))
    return found


def _numbers(table: Mapping[str, Any], *path: str) -> Iterator[tuple[tuple[str, ...], object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _numbers(value, *path, key)
        elif _numeric(value):
            yield (*path, key), value


def _numeric(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and all(map(_numeric, value))
    return type(value) in (int, float)


def _number(key: str, label: str, value: object) -> Setting:
    values = [value]
    if isinstance(value, float):
        values = [round(value * 0.75, 3), value, round(value * 1.25, 3) or 0.25]
    elif isinstance(value, int):
        step = max(1, abs(value) // 3)
        values = [value - step, value, value + step] if value > 1 else [value, value + step]
    return Setting(key, label, tuple((each, written(each)) for each in values), value)


def written(value: object) -> str:
    """As a person would type it."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def read_value(text: str) -> object:
    """TOML, or else a bare word."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None if text.strip() == "null" else text.strip()


def read_values(text: str) -> list[object]:
    """Values parted by commas or lines. A comma inside brackets belongs to its table."""
    pieces, depth = [""], 0
    for letter in text:
        if letter in "[{":
            depth += 1
        elif letter in "]}":
            depth -= 1
        if letter in ",\n" and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += letter
    if depth:
        raise FileError("The brackets do not match. Write a table such as [10, 5].")
    return [read_value(piece) for piece in pieces if piece.strip()]


def varied(experiment: Experiment, settings: Mapping[str, object]) -> Experiment:
    """Keys are such as `days`, `tables.draws`, `box.Tunis.band` and `hall.tables`."""
    hall, changes = experiment.hall, {}
    for key, value in settings.items():
        if (most := _HALL.get(key.lower())) is None:
            changes[key] = value
        elif type(value) is not int or not 1 <= value <= most:
            raise FileError(f"{key} must be a whole number from 1 to {most}, not {quoted(value)}.")
        elif key.lower() == "hall.players":
            hall = hall._replace(players=value)
        else:
            hall = hall._replace(tables=value)
    if not changes:
        return experiment._replace(hall=hall)
    if experiment.position is not None:
        raise FileError("a campaign keeps its own settings. To change them, use its scenario.")
    data = experiment.scenario.model_dump(mode="json")
    for key, value in changes.items():
        _put(data, key, value)
    system = build_system(data, find_system, f"{experiment.scenario.title}, as changed")
    return experiment._replace(scenario=system.scenario, hall=hall)


def _put(data: dict[str, Any], key: str, value: object) -> None:
    *path, last = key.split(".") if "." in key else ("settings", key)
    part: Any = data
    for word in path:
        index = _index(part, word, key)
        part = part.setdefault(index, {}) if isinstance(part, dict) else part[index]
    part[_index(part, last, key)] = value


def _index(part: object, word: str, key: str) -> Any:
    """A table's key; or in a list, a row by its id or name, or an entry by its number from 1."""
    if isinstance(part, dict):
        spelt = {fold(name).replace(" ", "_"): name for name in part}
        return spelt.get(name := fold(word).replace(" ", "_"), name)
    if not isinstance(part, list):
        raise FileError(f"{quoted(key)}: what comes before {quoted(word)} is not a table.")
    rows = {
        str(row.get("id") or row.get("name") or ""): index
        for index, row in enumerate(part)
        if isinstance(row, dict)
    }
    names = {fold(name): name for name in rows if name}
    if fold(word) in names:
        return rows[names[fold(word)]]
    if word in (numbers := {str(index + 1): index for index in range(len(part))}):
        return numbers[word]
    raise FileError(f"{quoted(key)}: there is no entry {quoted(word)}.{did_you_mean(word, names)}")
