"""Building blocks for every system's scenario model."""

import binascii
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from tunisgui.engine.text import did_you_mean, fold, keyword, listing, quoted
from tunisgui.presentation.picture import Backing

SCENARIO_FORMAT = 1
MAX_PLACES = 5_000
MAX_LINKS = 20_000
MAX_UNITS = 2_000


# In a field's `Annotated`: its default is ours, and the editor says so until it is changed.
REBUILT = "rebuilt"
# In a field's `Annotated`: the editor gives it several lines.
PARAGRAPHS = "paragraphs"


class Fault(ValueError):
    """A fault in a scenario, at a path of keys below the table being checked."""

    def __init__(self, cause: str, *where: str | int) -> None:
        super().__init__(cause)
        self.where = where


def _spaced(value: object) -> object:
    if type(value) is int:
        value = str(value)
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def _paragraphs(text: str) -> str:
    """A blank line ends a paragraph; any other line break is a space."""
    return "\n\n".join(filter(None, (str(_spaced(part)) for part in re.split(r"\n\s*\n", text))))


def _typeable(name: str) -> str:
    if not fold(name):
        raise Fault(f"{quoted(name)} needs a letter or a digit")
    if re.search("[#,;]", name):
        raise Fault(f"{quoted(name)} cannot be typed in a command: leave out # , and ;")
    return name


def _one_word(name: str) -> str:
    if " " in name:
        raise Fault(f"{quoted(name)} must be one word")
    return name


def _colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise Fault(f'{quoted(text)} is not a colour like "#8a7b52"')
    return text


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise Fault("must be a number, not true or false")
    return value


Text = Annotated[str, Field(max_length=120), BeforeValidator(_spaced)]
Prose = Annotated[str, Field(max_length=10_000), AfterValidator(_paragraphs), PARAGRAPHS]
Name = Annotated[Text, AfterValidator(_typeable)]
Id = Annotated[
    str,
    Field(max_length=12),
    BeforeValidator(_spaced),
    AfterValidator(_typeable),
    AfterValidator(_one_word),
]
Colour = Annotated[str, AfterValidator(_colour)]
Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Amount = Annotated[Whole, Field(ge=0, le=9999)]
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000, allow_inf_nan=False)]


def one_of(words: object, aliases: Mapping[str, str] | None = None) -> BeforeValidator:
    """Lets a `Literal` of words be written in any case or spelling, or by an alias."""
    allowed = get_args(words)
    known = {keyword(word): word for word in allowed} | dict(aliases or {})

    def read(value: object) -> object:
        if isinstance(value, str | bool) and keyword(str(value)) in known:
            return known[keyword(str(value))]
        hint = did_you_mean(str(value), known)
        raise Fault(f"{quoted(value)} is not {listing(allowed, 'or')}.{hint}")

    return BeforeValidator(read)


def _slug(text: str) -> str:
    return keyword(text).replace(" ", "-")


def _rekeyed(table: Mapping[Any, Any], separator: str) -> dict[str, Any]:
    clean: dict[str, Any] = {}
    for key, value in table.items():
        if (word := keyword(str(key)).replace(" ", separator) or str(key)) in clean:
            raise Fault(f"the key {quoted(key)} is given twice", word)
        clean[word] = value
    return clean


Word = Annotated[Name, AfterValidator(_slug)]
WordKeys = BeforeValidator(lambda v: _rekeyed(v, "-") if isinstance(v, Mapping) else v)


def unique(names: Iterable[str], noun: str, table: str, key: str) -> dict[str, str]:
    """Folded name to name. Two that a command could not tell apart are a fault."""
    seen: dict[str, str] = {}
    for index, name in enumerate(names):
        if fold(name) in seen:
            raise Fault(f"duplicate {noun} {quoted(name)}", table, index, key)
        seen[fold(name)] = name
    return seen


def known_name(name: str, known: Mapping[str, str], noun: str, *where: str | int) -> str:
    """The name as its owner spells it."""
    if fold(name) not in known:
        raise Fault(f"unknown {noun} {quoted(name)}.{did_you_mean(name, known)}", *where)
    return known[fold(name)]


class Table(BaseModel):
    """A table of a scenario. Keys may be in any case; an unknown key is a fault."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: object) -> object:
        if not isinstance(data, Mapping) or data.keys() <= cls.model_fields.keys():
            return data
        clean = _rekeyed(data, "_")
        for key in clean:
            if key not in cls.model_fields:
                hint = did_you_mean(key, {fold(name): name for name in cls.model_fields})
                raise Fault(f"unknown key {quoted(key)}.{hint}", key)
        return clean


def _base64(text: str) -> str:
    try:
        binascii.a2b_base64(text)
    except ValueError:
        raise Fault("is not a picture; leave this key out") from None
    return text


Base64 = Annotated[str, AfterValidator(_base64)]


class Scan(Table):
    """A picture behind the map. On disk it is a file beside the scenario."""

    file: Text
    x: Coordinate = 0
    y: Coordinate = 0
    width: Annotated[float, Field(gt=0, le=100_000)] = 1920
    height: Annotated[float, Field(gt=0, le=100_000)] | None = None
    turn: Annotated[float, Field(ge=-360, le=360)] = 0  # degrees clockwise, about its middle
    data: Base64 = ""  # filled in when the scenario is read

    def backing(self) -> Backing:
        data = binascii.a2b_base64(self.data)
        return Backing(data, self.x, self.y, self.width, self.height, self.turn)


class Scenario(Table):
    # Each word that `rebuilt` may hold, with the tables that it covers.
    parts: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    format: Annotated[Whole, Field(ge=1, le=SCENARIO_FORMAT)] = SCENARIO_FORMAT
    system: Word
    title: Text = "Untitled campaign"
    rebuilt: tuple[Text, ...] = ()
    scan: Scan | None = None

    @field_validator("rebuilt")
    @classmethod
    def _known_parts(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        known = {fold(part): part for part in cls.parts}
        return tuple(known_name(name, known, "part", index) for index, name in enumerate(names))

    def backing(self) -> Backing | None:
        return self.scan.backing() if self.scan else None
