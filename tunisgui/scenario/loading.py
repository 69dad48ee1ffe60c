"""Reads a scenario's TOML, and turns each fault into file, place and cause."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import count, fold, quoted
from tunisgui.scenario.model import SCENARIO_FORMAT, Fault, Scenario
from tunisgui.scenario.source import Source


class Playable(Protocol):
    """What loading needs of a game system."""

    name: ClassVar[str]
    scenario_model: ClassVar[type[Scenario]]
    limits: ClassVar[Mapping[str, int]]
    scenario: Any
    file_notes: tuple[str, ...]

    def __init__(self, scenario: Any) -> None: ...

    @classmethod
    def support(cls) -> Any: ...


SystemT = TypeVar("SystemT", bound=Playable)
FindSystem = Callable[[str], type[SystemT]]

# The memory that tomllib takes grows with the square of a dotted key's length.
_KEY_PART = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)"""
_DEEP_KEY = re.compile(rf"{_KEY_PART}{{8}}(?:[=\]]|{_KEY_PART}{{32}})")

_CAUSES = {
    "missing": "is missing",
    "too_short": "has too few entries",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "tuple_type": "must be a list in [ ]",
    "dict_type": "must be a table in { }",
    "model_type": "must be a table in { }",
}


def read_scenario(
    path: Path, find: FindSystem[SystemT], settings: Mapping[str, object] | None = None
) -> SystemT:
    """The system that plays the scenario at `path`, with `settings` replacing the file's."""
    source = Source(path)
    system = build_system(_parsed(source, path, find), find, str(path), source.text, settings)
    system.file_notes = source.notes
    return system


def read_data(path: Path, find: FindSystem[SystemT]) -> tuple[str, dict[str, Any]]:
    """The file's text, and what it says, with its picture but as yet unchecked."""
    source = Source(path)
    return source.text, _parsed(source, path, find)


def _parsed(source: Source, path: Path, find: FindSystem[SystemT]) -> dict[str, Any]:
    text = source.text
    # Parsing the largest file takes seconds; counting its tables takes none.
    if named := re.search(r"""^[ \t]*system[ \t]*=[ \t]*["'](.*?)["']""", text, re.I | re.M):
        for table, most in _system(find, named[1], path).limits.items():
            _within(len(_headers(text, table)), most, table, path)
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise FileError(f"{path}, line {line}: a dotted key is over the limit of 8 parts.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise FileError(_syntax_fault(path, text, error)) from None
    except (RecursionError, ValueError):
        raise FileError(f"{path}: holds a list nested too deeply or a number too long.") from None
    source.add_picture(data)
    return data


def system_class(data: dict[str, Any], find: FindSystem[SystemT], name: str) -> type[SystemT]:
    """The system that the scenario names, if its format and size allow."""
    version = _get(data, "format")
    if isinstance(version, int) and version > SCENARIO_FORMAT:
        raise FileError(
            f"{name}: is in format {version}, made by a newer tunisgui. "
            f"This one reads format {SCENARIO_FORMAT}: please upgrade."
        )
    if not isinstance(word := _get(data, "system"), str):
        raise FileError(f'{name}: is not a scenario: it has no line system = "...".')
    system = _system(find, word, name)
    for table, most in system.limits.items():
        if isinstance(rows := _get(data, table), list):
            _within(len(rows), most, table, name)
    return system


def build_system(
    data: dict[str, Any],
    find: FindSystem[SystemT],
    name: str,
    text: str = "",
    settings: Mapping[str, object] | None = None,
) -> SystemT:
    system = system_class(data, find, name)
    try:
        scenario = system.scenario_model.model_validate(data)
        if settings:
            data, text = scenario.model_dump(mode="json"), ""
            name = f"{scenario.title}, as changed"  # the file is not at fault now
            for key, value in settings.items():
                *path, last = (fold(word).replace(" ", "_") for word in key.split(".", 1))
                if not isinstance(values := data.setdefault((*path, "settings")[0], {}), dict):
                    raise Fault("is not a table of settings", *path)
                values[last] = value
            scenario = system.scenario_model.model_validate(data)
        return system(scenario)
    except (ValidationError, Fault) as error:
        faults = faults_in(error)
    more = f" ({count(len(faults) - 1, 'more fault')} after this.)" if len(faults) > 1 else ""
    raise FileError(f"{name}{described(faults[0], data, text)}{more}")


def faults_in(error: ValidationError | Fault) -> list[Fault]:
    return [error] if isinstance(error, Fault) else [_fault(details) for details in error.errors()]


def described(fault: Fault, data: object, text: str = "") -> str:
    """Such as `, line 40, unit 3 ("A3"), mobility: is missing.`"""
    stop = "" if str(fault).endswith((".", "?")) else "."
    return f"{_place(data, text, fault.where)}: {fault}{stop}"


def _system(find: FindSystem[SystemT], word: str, name: object) -> type[SystemT]:
    try:
        return find(word)
    except FileError as error:
        raise FileError(f"{name}: {error}") from None


def _within(rows: int, most: int, table: str, name: object) -> None:
    if rows > most:
        raise FileError(f"{name}: has {rows:,} [[{table}]] tables; the limit is {most:,}.")


def _get(table: object, key: str | int) -> object:
    if isinstance(table, list) and isinstance(key, int):
        return table[key] if key < len(table) else None
    if isinstance(table, dict):
        return next((value for k, value in table.items() if fold(k) == fold(str(key))), None)
    return None


def _headers(text: str, table: str) -> list[re.Match[str]]:
    pattern = rf"^[ \t]*\[\[?[ \t]*{re.escape(table)}[ \t]*[\].]"
    return list(re.finditer(pattern, text, re.I | re.M))


def _syntax_fault(path: Path, text: str, error: tomllib.TOMLDecodeError) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.S)
    if not found:
        return f"{path}: is not valid TOML: {error}."
    line = text.split("\n")[int(found[2]) - 1].strip()
    cause = found[1][:1].lower() + found[1][1:120]
    if re.search("[“”‘’]", line):
        cause = 'curly quotes; use straight ones (")'
    return f"{path}, line {found[2]}: is not valid TOML: {cause}, in {quoted(line)}."


def _fault(details: ErrorDetails) -> Fault:
    where = tuple(key for key in details["loc"] if key != "[key]")
    if isinstance(fault := details.get("ctx", {}).get("error"), Fault):
        return Fault(str(fault), *where, *fault.where)
    cause = _CAUSES.get(details["type"]) or re.sub(
        r"^\w+ should", "must", details["msg"].replace(" after validation", "")
    )
    if isinstance(details["input"], str | int | float):
        cause += f", not {quoted(details['input'])}"
    return Fault(cause, *where)


def _place(data: object, text: str, where: Sequence[str | int]) -> str:
    words: list[str] = []
    for key in where:
        data = _get(data, key)
        if isinstance(key, str):
            words.append(key[:40])
        elif words:
            label = _get(data, "id") or _get(data, "name")
            words[-1] += f" {key + 1}" + (f" ({quoted(label)})" if label else "")
    if line := _line(text, where):
        words.insert(0, f"line {line}")
    return "".join(f", {word}" for word in words)


def _line(text: str, where: Sequence[str | int]) -> int:
    """The fault's line, found by search since tomllib keeps no positions; 0 if unsure."""
    if not where:
        return 0
    headers = _headers(text, str(where[0]))
    start, keys = 0, list(where[:1])
    if headers:
        row = where[1] if len(where) > 1 and isinstance(where[1], int) else 0
        if row >= len(headers):
            return 0
        start, keys = headers[row].end(), [key for key in where[1:] if isinstance(key, str)]
    section = re.split(r"\n[ \t]*\[\[?[A-Za-z]", text[start:], maxsplit=1)[0]
    for key in keys:
        if found := re.search(rf"^[ \t]*{re.escape(str(key))}[ \t]*=", section, re.I | re.M):
            return text.count("\n", 0, start + found.start()) + 1
    return text.count("\n", 0, start) + 1 if headers else 0
