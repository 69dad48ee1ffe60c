"""T20: the roster, as a spreadsheet or as jotted lines."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from tunisgui.engine.errors import AmbiguousError, UnreadableError
from tunisgui.engine.reading import Reading, read_each_line, typed_lines
from tunisgui.engine.text import did_you_mean, fold, keyword, listing, quoted
from tunisgui.scenario.importing.headings import TITLE_ROWS, column_for, known_headings
from tunisgui.scenario.importing.layouts import CommandSheet, Layout, Row, is_nothing
from tunisgui.scenario.importing.spreadsheet import refuse_errors, split_cells
from tunisgui.scenario.model import Fault
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language.commands import Join
from tunisgui.systems.tunis.language.grammar import GRAMMAR
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView

Title = tuple[str | None, SideId | None]
PLAYING = "playing high command"
_SIDELESS = ("referee", "staff")
_ROLES: dict[str, str] = {
    **dict.fromkeys(("commander", "player", "cdr"), "commander"),
    **dict.fromkeys(("high command", "high commander", "hc", "c in c", "cinc"), "high command"),
    **dict.fromkeys(("referee", "ref", "umpire", "gm"), "referee"),
    **dict.fromkeys(("staff", "directing staff", "organiser", "organizer"), "staff"),
    **dict.fromkeys((PLAYING, "playing hc", "high command and commander"), PLAYING),
}
_HEADINGS = {
    **dict.fromkeys(("player", "person", "player name", "participant", "attendee"), "name"),
    **dict.fromkeys(("first name", "forename", "given name", "christian name"), "name"),
    **dict.fromkeys(("last name", "family name", "second name"), "surname"),
    **dict.fromkeys(("team", "army", "faction"), "side"),
    **dict.fromkeys(("job", "position"), "role"),
}
_GAP = re.compile(r"[()\[\]:=/]|\s[-]+\s|[–—]")
_ROW_NUMBER = re.compile(r"^\s*(?:[-*•·]\s+|#?\d{1,3}(?:[.):]\s*|[\s,;]+))(?=\D)")
_AFTER_NAME = ("jr", "jnr", "junior", "sr", "snr", "senior", "ii", "iii", "iv")
_LONGEST_TITLE = 5  # words, as in "Allied high command and commander"


def command(person: Row) -> str:
    if person["role"] == PLAYING:
        return GRAMMAR.spell(Join("high command", person["side"], person["name"], plays=True))
    return GRAMMAR.spell(Join(person["role"], person["side"], person["name"]))


def title(compiled: CompiledScenario, role: str, side: str | None) -> str:
    return f"{compiled.side(side).adjective} {role}" if side else role.capitalize()


def _titles(compiled: CompiledScenario) -> dict[str, Title]:
    """Every way to write a side, a role or both."""
    sides: dict[str, SideId] = {"ally": "allies"}
    for name, nation in compiled.scenario.nations.items():
        sides |= {keyword(name): nation.side, f"{keyword(name)}s": nation.side}
    for side in SIDES:
        spec = compiled.side(side)
        sides |= {keyword(word): side for word in (side, spec.name, spec.adjective)}
    titles: dict[str, Title] = {}
    for side_word, side in sides.items():
        titles[side_word] = titles[f"{side_word} side"] = (None, side)
        for role_word, role in _ROLES.items():
            titles[f"{side_word} {role_word}"] = titles[f"{role_word} {side_word}"] = (role, side)
    return titles | {word: (role, None) for word, role in _ROLES.items()}


def _together(said: list[Title]) -> Title:
    roles = sorted({role for role, _ in said if role})
    sides = sorted({side for _, side in said if side})
    if len(roles) > 1 and {*roles} <= {"commander", "high command", PLAYING}:
        roles = [PLAYING]
    if len(roles) > 1 or len(sides) > 1:
        raise Fault(f"cannot be both {listing(roles if len(roles) > 1 else sides)}")
    return next(iter(roles), None), next(iter(sides), None)


def _given_name_first(name: str) -> str:
    surname, comma, given = name.partition(",")
    if comma and "," not in given:
        name = f"{surname} {given}" if fold(given) in _AFTER_NAME else f"{given} {surname}"
    return " ".join(name.split())


def layout(compiled: CompiledScenario) -> Layout:
    titles = _titles(compiled)
    sides: dict[str, str] = {side: compiled.side(side).name for side in SIDES}
    choices: dict[str, dict[str, str]] = {
        "side": {**sides, "referee": "Referee", "staff": "Staff"},
        "role": {role: role.capitalize() for role in _ROLES.values()},
    }

    def read_cell(column: str, text: str) -> Any:
        if column not in choices:
            return text
        if is_nothing(text):
            return None
        role, side = titles.get(keyword(text), (None, None))
        if not (role if column == "role" else side or role in _SIDELESS):
            offered = {fold(word): word for word in choices[column].values()}
            hint = did_you_mean(text, offered)
            raise Fault(f"{quoted(text)} is not {listing(offered.values(), 'or')}.{hint}")
        return role, side

    def make_row(values: Row) -> Row:
        role, side = _together([values[column] for column in choices if column in values])
        role = role or "commander"
        if role not in _SIDELESS and not side:
            raise Fault("is missing", "side")
        name = f"{_given_name_first(values['name'])} {values.get('surname', '')}".strip()
        return {"name": name, "role": role, "side": None if role in _SIDELESS else side}

    return Layout(
        columns=("name", "surname", "side", "role"),
        needed=("name", "side"),
        headings=_HEADINGS,
        read_cell=read_cell,
        make_row=make_row,
        describe=lambda row: f"{row['name']} joins: {title(compiled, row['role'], row['side'])}.",
        choices=choices,
        instead={"role": ("side",)},
        absent={"role": "With no column for role, those who have a side are commanders."},
    )


def as_sheet(compiled: CompiledScenario) -> CommandSheet:
    return CommandSheet(layout(compiled), lambda people: [*map(command, people)])


class Jottings:
    """One person a line. A name alone takes the usual role and side."""

    def __init__(self, compiled: CompiledScenario, role: str, side: SideId | None) -> None:
        self._layout, self._titles = layout(compiled), _titles(compiled)
        self._known = known_headings(self._layout)
        self._usual, self._compiled = (role, side), compiled
        self._columns: list[str | None] = []
        self._headings_due = False

    def read(self, text: str) -> Reading:
        self._headings_due = any(self._headings(line) for line in typed_lines(text)[:TITLE_ROWS])
        return read_each_line(text, self.line)

    def _headings(self, line: str) -> list[str | None]:
        """The columns that a line names, if it is the headings."""
        columns = [column_for(cell, self._known) for cell in split_cells(line)]
        named = {*columns} - {None}
        return (
            columns
            if ("name" in named and len(named) > 1) or fold(line) in ("name", "names")
            else []
        )

    def line(self, line: str) -> tuple[str, str | None]:
        """What it will do, and its command."""
        refuse_errors(line)
        cells = split_cells(line)
        if line.count('"') % 2:
            raise UnreadableError("A quotation mark is opened and not closed.")
        if columns := self._headings(line):
            self._columns, self._headings_due = columns, False
            unused = [cell for cell, column in zip(cells, columns, strict=True) if not column]
            return "The headings." + _left_out(unused), None
        if self._headings_due and not any(word in self._titles for word in keyword(line).split()):
            return "Left out: it is above the headings.", None
        section = self._titles.get(keyword(line)) or self._titles.get(
            keyword(line).removesuffix("s")
        )
        if section and not any(cells[1:]):
            role, side = section
            self._usual = (role or "commander", side or self._usual[1])
            role, side = self._usual
            said = title(self._compiled, role, None if role in _SIDELESS else side)
            return f"A heading. Each name alone below it is: {said}.", None
        headed = len(cells) == len(self._columns) > 1
        try:
            values, unused = self._by_columns(cells) if headed else self._loosely(line)
            person = self._layout.make_row(values)
        except Fault as fault:
            where = "".join(f"The {key} " for key in fault.where) or "Someone "
            raise UnreadableError(f"{where}{str(fault).rstrip('.')}.".replace("?.", "?")) from None
        return self._layout.describe(person) + _left_out(unused), command(person)

    def _by_columns(self, cells: list[str]) -> tuple[Row, list[str]]:
        values, unused = {}, []
        for column, cell in zip(self._columns, cells, strict=True):
            if not column or column in values:
                unused.append(cell)
                continue
            try:
                if cell and (value := self._layout.read_cell(column, cell)):
                    values[column] = value
            except Fault as fault:
                raise Fault(str(fault), column) from None
        if "name" not in values:
            raise Fault("is missing", "name")
        return values, unused

    def _loosely(self, line: str) -> tuple[Row, list[str]]:
        cells = split_cells(_ROW_NUMBER.sub("", line))
        parts = [part.strip() for cell in cells for part in _GAP.split(cell) if fold(part)]
        marks = [n for n, part in enumerate(parts) if keyword(part) in self._titles]
        marks = [n for n in marks if n or not self._may_be_surname(parts[n])]
        # The name comes before the side, unless the side begins the line.
        before = next((n for n in marks if n and n - 1 not in marks), len(parts))
        names = [part for n, part in enumerate(parts[:before]) if n not in marks]
        unused = [part for n, part in enumerate(parts) if n > before and n not in marks]
        said = [self._titles[keyword(parts[n])] for n in marks]
        if not names:
            raise Fault("is missing", "name")
        for part in (*names[1:], *unused):
            for near in get_close_matches(keyword(part), self._titles, 1, 0.82):
                if part in unused or not said:
                    raise AmbiguousError(f"{quoted(part)} is no side or role. Did you mean {near}?")
        if len(names) > 1:
            by_comma = f"{names[0]}, {names[1]}" in re.sub(r" *, *", ", ", line)
            if not said:
                sides = listing(map(quoted, self._layout.choices["side"].values()), "or")
                raise AmbiguousError(
                    f"{quoted(names[-1])} is no side. After the name, give {sides}."
                )
            # "Axis: Ann, Bo" is as likely to be two people.
            several = len(names) > 2 or 0 in marks or (" " in names[0] and " " in names[1])
            if several or not by_comma:
                raise AmbiguousError(
                    f"Which of {listing(map(quoted, names))} is the name? Give each person a line."
                )
            names = [f"{names[0]}, {names[1]}"]
        name, more = self._without_title(names[0])
        role, side = _together([*said, *more])
        usual_role, usual_side = self._usual
        role = role or ("commander" if side else usual_role)
        return {"name": name, "side": (role, side or usual_side)}, unused

    def _without_title(self, name: str) -> tuple[str, list[Title]]:
        """ "Sue Axis" has no comma, and "Sue French" is a name."""
        words = name.split()
        for size in range(min(_LONGEST_TITLE, len(words) - 1), 0, -1):
            for rest, key in ((words[:-size], words[-size:]), (words[size:], words[:size])):
                text = keyword(" ".join(key))
                if text in self._titles and not self._may_be_surname(text):
                    return " ".join(rest), [self._titles[text]]
        return name, []

    def _may_be_surname(self, word: str) -> bool:
        nations = map(keyword, self._compiled.scenario.nations)
        return keyword(word).removesuffix("s") in (*nations, "player", "ally", "gm", "hc")


def _left_out(cells: list[str]) -> str:
    filled = [quoted(cell) for cell in cells if cell]
    return f" Left out: {listing(filled)}." * bool(filled)


def rows(view: TunisView) -> Iterator[tuple[str, ...]]:
    yield "name", "side", "role", "units"
    for person in view.hall.people:
        units = (unit for unit, player in view.hall.players.items() if player == person.name)
        yield (
            person.name,
            person.side or "",
            PLAYING if person.plays else person.role,
            " ".join(units),
        )
