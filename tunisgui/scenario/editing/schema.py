"""A scenario model seen as tables of cells, each of which can be shown and typed as text."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from tunisgui.engine.text import quoted
from tunisgui.scenario.loading import faults_in
from tunisgui.scenario.model import PARAGRAPHS, REBUILT, Fault, Scenario

Path = tuple[str | int, ...]
_NOT_TYPED = ("format", "system", "rebuilt", "scan")
_OWN_KEYS = ("id", "name", "field", "x", "y", "at", "between", "path")
_INITIALS = re.compile(r"\b(id|hq|cp|mp)\b")
_PROPER = re.compile(r"\b(allied|american|german|italian|tunis|zealand)")
_JOINING_HYPHEN = re.compile("(?<!all)(?<!fair)(?<!anti)(?<!semi)(?<!north)(?<!south)-")


def bare(annotation: Any) -> Any:
    """Without `Annotated` or `| None`."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return bare(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return bare(next(arg for arg in get_args(annotation) if arg is not NoneType))
    return annotation


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def plain(value: Any) -> Any:
    """As TOML holds it: lists and dicts, and no needless decimal points."""
    if isinstance(value, BaseModel):
        return plain(value.model_dump(exclude_defaults=True))
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        nested = any(isinstance(item, list | dict) or "," in str(item) for item in value)
        return ("; " if nested else ", ").join(map(as_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.time):
        return f"{value:%H:%M}"
    return "" if value is None else str(value)


def spelt_out(word: str) -> str:
    """A file's key or word as people write it: "dirt-road" is "Dirt road"."""
    text = _JOINING_HYPHEN.sub(" ", word).replace("_", " ")
    text = _INITIALS.sub(lambda found: found[0].upper(), text)
    text = _PROPER.sub(lambda found: found[0].capitalize(), text)
    return text[:1].upper() + text[1:]


def _literals(annotation: Any) -> tuple[str, ...]:
    return tuple(map(str, get_args(annotation))) if get_origin(annotation) is Literal else ()


def _from_text(annotation: Any, text: str) -> Any:
    """Only splits it up. Pydantic reads the pieces."""
    annotation, text = bare(annotation), text.strip()
    origin, inner = get_origin(annotation), [bare(arg) for arg in get_args(annotation)]
    if origin is dict or _is_model(annotation):
        pairs = {}
        for piece in filter(None, map(str.strip, re.split("[,;]", text))):
            counted = re.fullmatch(r"(\d+)\s+(\D.*)", piece)
            if not (found := counted or re.fullmatch(r"(.*\S)[\s=:]+(\S+)", piece)):
                raise Fault(f'{quoted(piece)} needs a name and a figure, such as "rifle 9"')
            name, figure = found.groups()[:: -1 if counted else 1]
            if (name := name.rstrip(" =:")) in pairs:
                raise Fault(f"{quoted(name)} is given twice")
            pairs[name] = figure
        return pairs
    if origin is not tuple:
        return text
    nested = get_origin(inner[0]) in (tuple, dict) or _is_model(inner[0])
    gaps = ";" if nested or ";" in text else r"[,\s]" if inner[0] in (int, float) else ","
    return [_from_text(inner[0], piece) for piece in re.split(gaps, text) if piece.strip()]


@dataclass(frozen=True, eq=False)
class Column:
    path: tuple[str, ...]
    field: FieldInfo
    default: Any
    required: bool

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def title(self) -> str:
        return spelt_out(" ".join(self.path))

    @property
    def type(self) -> Any:
        return bare(self.field.annotation)

    @property
    def choices(self) -> tuple[str, ...]:
        return _literals(self.type)

    @property
    def listed(self) -> tuple[str, ...]:
        """The choices for each item, if it is a list."""
        return _literals(bare(get_args(self.type)[0])) if get_origin(self.type) is tuple else ()

    @property
    def has_paragraphs(self) -> bool:
        return PARAGRAPHS in self.field.metadata

    @property
    def shareable(self) -> bool:
        """Whether several rows could sensibly be given one value: not a name, place or outline."""
        inner = get_args(self.type) if get_origin(self.type) is tuple else ()
        return self.key not in _OWN_KEYS and not (inner and get_origin(bare(inner[0])) is tuple)

    def value(self, row: Any) -> Any:
        for key in self.path:
            if not isinstance(row, dict) or key not in row:
                return self.default
            row = row[key]
        return row

    def is_rebuilt(self, row: Any) -> bool:
        return REBUILT in self.field.metadata and self.value(row) == self.default

    def read(self, text: str) -> Any:
        """None, for a blank, means the default. A `Fault` says why the text will not do."""
        if not text.strip():
            if self.required:
                raise Fault("cannot be left empty")
            return (
                [] if self.default and get_origin(self.type) is tuple and self._fits([]) else None
            )
        try:
            return plain(self._adapter.validate_python(_from_text(self.field.annotation, text)))
        except ValidationError as error:
            raise Fault(str(faults_in(error)[0])) from None

    def _fits(self, value: object) -> bool:
        try:
            self._adapter.validate_python(value)
        except ValidationError:
            return False
        return True

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.field.rebuild_annotation())


def columns_of(
    model: type[BaseModel], above: tuple[str, ...] = (), outer: Any = ...
) -> Iterator[Column]:
    """A table inside a table is flattened. `outer` is the default of the one above."""
    for name, field in model.model_fields.items():
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        default = getattr(outer, name, default)
        if _is_model(inner := bare(field.annotation)):
            yield from columns_of(inner, (*above, name), ... if field.is_required() else default)
        else:
            yield Column(
                (*above, name), field, plain(default), field.is_required() and outer is ...
            )


@dataclass(frozen=True, eq=False)
class ScenarioPart:
    """One page of a scenario: a form of values, a list of rows, or rows that each have a name."""

    key: str  # none for the values at the top of the file
    kind: Literal["values", "rows", "named"]
    model: type[BaseModel]
    columns: tuple[Column, ...]
    given_title: str | None = None
    name_type: Any = str  # of rows that have names

    def read_name(self, text: str) -> str:
        try:
            return str(TypeAdapter(self.name_type).validate_python(text))
        except ValidationError as error:
            raise Fault(str(faults_in(error)[0])) from None

    @property
    def title(self) -> str:
        if self.given_title:
            return self.given_title
        word = self.key.replace("_", "-") or "general"
        plural = self.kind == "rows" and not word.endswith("s")
        return (word + ("es" if word.endswith("x") else "s") * plural).capitalize()


@cache
def parts_of(model: type[Scenario]) -> dict[str, ScenarioPart]:
    general, parts = [], []
    for name, field in model.model_fields.items():
        if name in _NOT_TYPED:
            continue
        annotation = bare(field.annotation)
        origin, inner = get_origin(annotation), [bare(arg) for arg in get_args(annotation)]
        if _is_model(annotation):
            default = None if field.is_required() else field.get_default(call_default_factory=True)
            columns = tuple(columns_of(annotation, (), default or ...))
            parts.append(ScenarioPart(name, "values", annotation, columns, field.title))
        elif origin in (tuple, dict) and _is_model(row := inner[origin is dict]):
            kind: Literal["rows", "named"] = "named" if origin is dict else "rows"
            columns, name_type = tuple(columns_of(row)), get_args(annotation)[0]
            parts.append(ScenarioPart(name, kind, row, columns, field.title, name_type))
        else:
            general.append(name)
    top = tuple(column for column in columns_of(model) if column.key in general)
    ordered = sorted(parts, key=lambda part: part.kind != "rows")
    return {part.key: part for part in (ScenarioPart("", "values", model, top), *ordered)}
