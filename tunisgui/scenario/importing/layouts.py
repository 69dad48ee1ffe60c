"""What each kind of list holds, and the layout of any table of a scenario."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tunisgui.engine.text import fold, keyword, quoted
from tunisgui.scenario.editing.document import Doc, get, put
from tunisgui.scenario.editing.schema import Column, ScenarioPart, as_text, plain, spelt_out
from tunisgui.scenario.editing.support import EditorSupport, is_side, sides_of
from tunisgui.scenario.model import Fault, known_name

Row = dict[str, Any]
_NOTHING = ("-", "--", "–", "—", "none", "nil")
_UNSTATED = ("n/a", "na", "null")
_ENDS = ("from", "to")  # of a link, which a scenario writes as `between`
_COMMON_HEADINGS = {
    "id": "no, number, unit id, unit no, code, ref, counter, counter id",
    "name": "unit, title, formation, designation",
    "short": "short name, abbreviation, abbr, abbrev, nickname",
    "nation": "nationality, country",
    "type": "arm, kind, branch, troop type",
    "quality": "troop quality, rating",
    "size": "echelon, level",
    "at": "start, starts, starts at, starting box, start box, location, start location",
    "from": "start, origin, from box, box 1, town 1, end 1",
    "to": "end, destination, to box, box 2, town 2, end 2",
}


@dataclass(frozen=True)
class Layout:
    columns: Sequence[str]
    needed: Sequence[str]
    headings: Mapping[str, str]  # other headings, and the column that each means
    read_cell: Callable[[str, str], Any]  # from a column and its text; None is a blank
    make_row: Callable[[Row], Row]  # from the values by column. Both may raise a Fault
    describe: Callable[[Row], str]
    unique: str = "name"  # the key that tells rows apart
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # text, and its words
    instead: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the columns each spares
    blanks: Mapping[str, str] = field(default_factory=dict)  # what an empty cell means
    absent: Mapping[str, str] = field(default_factory=dict)  # what a missing column means
    existing: Sequence[Row] = ()  # the rows that the list may be added to

    @cached_property
    def counted(self) -> list[str]:
        """The columns of figures, such as `stands.rifle`."""
        return [column for column in self.columns if column.startswith(("stands.", "stores."))]


@dataclass(frozen=True)
class CommandSheet:
    """A list whose rows, taken together, become commands."""

    layout: Layout
    commands: Callable[[list[Row]], list[str]]
    # One for each row, empty if it is sound. With none, each row's command is tried on a copy.
    objections: Callable[[list[Row]], list[str]] | None = None


def short_name(column: str) -> str:
    return column.rpartition(".")[2]


def is_nothing(text: str) -> bool:
    return text.casefold() in (*_NOTHING, *_UNSTATED)


def read_count(text: str, column: str = "") -> int | None:
    """No ammunition is not the same as none listed; no stands is."""
    number = None
    if text.casefold() in _NOTHING:
        number = 0
    elif is_nothing(text) or ("ammo" in column and fold(text) == "unlimited"):
        return None
    elif whole := re.fullmatch(r"\+?(\d{1,4})([.,]0{1,2})?", text):
        number = int(whole[1])
    elif re.fullmatch(r"\d([.,]\d+)?[eE]\+?0?[0-3]", text):
        figure = round(float(text.replace(",", ".")), 6)
        number = int(figure) if figure.is_integer() else None
    if number is None:
        raise Fault(f"must be a whole number from 0 to 9999 with no separator, not {quoted(text)}")
    return number if number or "ammo" in column else None


def _meant(text: str, words: Mapping[str, str]) -> str:
    """The choice that `text` is a word for, or the only one whose words it starts."""
    key = keyword(text)
    if key in words:
        return words[key]
    fits = {choice for word, choice in words.items() if len(key) > 2 and word.startswith(key)}
    return fits.pop() if len(fits) == 1 else text


def table_layout(doc: Doc, part: ScenarioPart, support: EditorSupport) -> Layout:
    """Any table of a scenario. A cell such as `stands` has a column for each name in it."""
    spread, aliases = support.spread(doc, part.key), support.aliases(doc)
    own = {column.key: column for column in part.columns if column.key not in spread}
    counted = [f"{key}.{name}" for key, names in spread.items() for name in names]
    ends = _ENDS if "between" in own else ()
    choices = {
        key: {text: words for text, words in offered.items() if text}
        for key, column in own.items()
        if not column.listed and (offered := support.choices(doc, part.key, column))
    }
    sides = {keyword(side.name): side.id for side in sides_of(doc)}
    words = {
        key: {keyword(word): text for text, said in offered.items() for word in (said, text)}
        | dict(aliases.get("side" if is_side(own[key]) else key, {}))
        | (sides if is_side(own[key]) else {})
        for key, offered in choices.items()
    }
    places = {fold(name): name for name in support.places(doc)}
    choices |= {key: {p: p for p in places.values()} for key in (*ends, "at") if places}

    def read_cell(key: str, text: str) -> Any:
        if key in counted:
            return read_count(text, key)
        if is_nothing(text) and keyword(text) not in words.get(key, ()):
            return None
        if (
            key == "at"
            and "stands.anti-tank" in counted
            and text.isdecimal()
            and text not in places
        ):
            raise Fault('is a starting box. Head a column of such stands "anti-tank"')
        if key in (*ends, "at") and places:
            return known_name(text, places, "box")
        if key in ends:
            return text
        if own[key].type is float and re.fullmatch(r"-?\d+,\d{1,2}", text):
            text = text.replace(",", ".")
        if key == "arrives":
            text = re.sub(r"^d(ay)? *(?=\d+$)", "", text, flags=re.I)
        if key not in words:
            return own[key].read(text)
        text = _meant(text, words[key])
        return own[key].read(text if own[key].choices else known_name(text, words[key], key))

    def make_row(values: Row) -> Row:
        row: Row = {}
        for key in (*own, *counted):
            if key in values:
                row = put(row, tuple(key.split(".", 1)), values[key])
        if given := [values[end] for end in ends if end in values]:
            row["between"] = given
        return dict(plain(part.model.model_validate(support.complete(doc, part.key, row))))

    absent = {key: support.worked_out.get(f"{part.key}.{key}", "") for key in own}
    needed = [key for key, column in own.items() if column.required and not absent[key]]
    absent |= {
        key: f"With no column for {key}, every row has {quoted(as_text(column.default))}."
        for key, column in own.items()
        if column.choices and column.default
    }
    common = {word: key for key, all_ in _COMMON_HEADINGS.items() for word in all_.split(", ")}
    common |= {"start": "from" if ends else "at"}
    return Layout(
        columns=[*ends, *own, *counted],
        needed=[*ends, *(key for key in needed if key != "between" or not ends)],
        headings={**common, **aliases.get("", {}), **aliases.get(f"{part.key}.", {})},
        read_cell=read_cell,
        make_row=make_row,
        describe=lambda row: _in_words(row, part.columns, choices),
        unique=next((key for key in ("id", "name", "between") if key in own), ""),
        choices={key: offered for key, offered in choices.items() if key in (*own, *ends)},
        instead={"nation": ("side",), "between": ends},
        blanks={key: "is not counted, so never runs out" for key in counted if "ammo" in key},
        absent={key: note for key, note in absent.items() if note},
        existing=doc.get(part.key, ()),
    )


def _in_words(row: Row, columns: Sequence[Column], choices: Mapping[str, Mapping[str, str]]) -> str:
    """Such as "A1 Blade Force: Allies, Motorised; 3 rifle, no tank-ammo"."""
    names, facts, amounts = [], [], []
    for column in columns:
        value = column.value(row)
        if value in (None, "", [], {}, 0) and not column.required:
            continue
        if column.key in ("id", "name", "between"):
            names.append(" to ".join(value) if isinstance(value, list) else str(value))
        elif isinstance(value, dict):
            amounts += [f"{number or 'no'} {name}" for name, number in value.items()]
        elif column.choices or column.key == "nation":
            said = choices.get(column.key, {}).get(value) or spelt_out(as_text(value))
            facts.append(said if column.required or column.default else f"{column.title} {said}")
        else:
            facts.append(column.title.lower() + f" {as_text(value)}" * (value is not True))
    details = "; ".join(filter(None, (", ".join(facts), ", ".join(amounts))))
    return ": ".join(filter(None, (" ".join(names), details)))


def table_rows(doc: Doc, part: ScenarioPart, support: EditorSupport) -> Iterator[list[object]]:
    """For export, under headings that `table_layout` reads back."""
    table, spread = doc.get(part.key, ()), support.spread(doc, part.key)
    own = [column for column in part.columns if column.key not in spread]
    counted = [
        (key, n)
        for key, names in spread.items()
        for n in names
        if any(get(row, (key, n)) is not None for row in table)
    ]
    yield [*(column.key for column in own), *(name for _, name in counted)]
    for row in table:
        values = [column.value(row) for column in own] + [get(row, path) for path in counted]
        yield [value if type(value) in (int, float) else as_text(value) for value in values]
