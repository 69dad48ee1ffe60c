"""Reads orders as staff and players jot them: `7 medj/beja`, `A1-A3: Medjez via Beja`."""

import re

from tunisgui.engine.errors import AmbiguousError, CommandError, UnreadableError
from tunisgui.engine.grammar import MAX_COMMAND_LENGTH
from tunisgui.engine.reading import Reading, read_each_line, typed_lines
from tunisgui.engine.text import fold, keyword, listing, quoted
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Names, Vocabulary
from tunisgui.scenario.importing.spreadsheet import refuse_errors, split_cells
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language.grammar import GRAMMAR
from tunisgui.systems.tunis.language.order_routes import Routes
from tunisgui.systems.tunis.language.order_units import OwnUnits
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView


def _meanings(words: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, all_ in words.items() for word in all_.split(", ")}


# These may come before the units or after them.
_VERBS = _meanings(
    {
        "order": "order, move, moves, go, goes, send, advance, advances, march, marches",
        "hold": "hold, holds, stay, stays",
        "resume": "resume, resumes",
        "enter": "enter, enters",
        "drop": "drop, drops",
        "land": "land, lands",
        "wait": "wait, waits",
        "lift": "lift, lifts",
    }
)
_ARRIVALS = {"enter": "at", "drop": "on", "land": "at"}
_HEADINGS = _meanings(
    {
        "number": "no, nr, row, line, item, serial",
        "unit": "unit, units, id, unit id, unit no, number, counter, who",
        "name": "name, unit name",
        "from": "from, at, in, now, now at, start, location, position, current box",
        "to": "to, destination, dest, go to, move to, objective, target, where",
        "order": "order, orders",
        "via": "via, by, through, by way of",
        "route": "route, path",
    }
)
_TITLE_ROWS = 5
_BULLET = re.compile(r"^\s*[-*•·–—>]\s+")
_COMMENT = re.compile(r"#(?!\d+\b).*")
_ROW_NUMBER = re.compile(r"\s*\(?(\d{1,4})( *[.):](?!\.)\s*| *\t\s*| *[,;|] *| +[-–—] +| +)(?=\S)")


def numbered(view: TunisView, side: str, word: str) -> str | None:
    """The side's unit that a word names: by its id, or by its number alone."""
    return OwnUnits(view, side).find(word)


def _headings(line: str) -> list[str]:
    """What each column holds, if the line is the headings."""
    parted = len(cells := split_cells(line)) > 1
    cells = cells if parted else line.split()
    words = [re.sub(r" \d$", "", fold(cell)) for cell in cells]
    columns = [
        "number" if cell == "#" else _HEADINGS.get(word, "")
        for cell, word in zip(cells, words, strict=True)
    ]
    for spare in ("name", "number"):
        if "unit" not in columns and spare in columns:
            columns[columns.index(spare)] = "unit"
    if "to" not in columns:
        columns = ["to" if column == "order" else column for column in columns]
    if columns.count("unit") > 1 and "number" in words:
        columns[words.index("number")] = "number"
    figures = any(re.search(r"\S\d|^\d", cell) for cell in cells)
    named = "unit" in columns and {"to", "route"} & {*columns}
    return columns if named and not figures and (parted or all(columns)) else []


class OrderSheet:
    """One side's orders. A line may depend on the lines before it, so make one for each sheet."""

    def __init__(
        self, compiled: CompiledScenario, view: TunisView, words: Vocabulary, side: str
    ) -> None:
        boxes = words["BOX"]
        assert isinstance(boxes, Names)
        self._words, self._boxes = words, boxes
        self._units, self._routes = OwnUnits(view, side, boxes), Routes(compiled, boxes)
        self._standing = {unit.id: unit.box for unit in view.units.values()}
        self._columns: list[str] = []
        self._ordered: set[str] = set()
        self._numbered = self._some_numbered = self._headings_due = False
        self._notes: list[str] = []

    def read(self, text: str) -> Reading:
        lines = [_BULLET.sub("", line) for line in typed_lines(text)]
        rows = [line for line in lines if _COMMENT.sub("", line).strip(" \t,;")]
        starts = [(found, line) for line in rows if (found := _ROW_NUMBER.match(line))]
        counted = [int(found[1]) for found, _ in starts] == list(range(1, len(starts) + 1))
        before_units = [self._starts_with_unit(line[found.end() :]) for found, line in starts]
        self._numbered = counted and len(starts) > 1 and all(before_units)
        self._some_numbered = any(
            unit and not found[2].isspace() and found[2].strip() in ".)"
            for (found, _), unit in zip(starts, before_units, strict=True)
        )
        self._headings_due = any(map(_headings, rows[:_TITLE_ROWS]))
        reading = read_each_line(text, self._line)
        return reading._replace(notes=list(dict.fromkeys(self._notes)))

    def command(self, line: str, current: str = "") -> str:
        """The full command for one typed line. With no unit named it is for `current`."""
        if fold(line) in ("undo", "redo"):
            return line
        return self._line(line, current)[1] or ""

    def _line(self, line: str, current: str = "") -> tuple[str, str | None]:
        if len(line) > MAX_COMMAND_LENGTH:
            raise UnreadableError(f"A command is limited to {MAX_COMMAND_LENGTH:,} characters.")
        line = _BULLET.sub("", line)
        if columns := _headings(line):
            return self._take_headings(line, columns), None
        verb, cells = keyword((line.split() or [""])[0]), split_cells(line)
        # A whole row may start with any word, unless its units come first.
        is_row = len(cells) == len(self._columns) and self._columns[:1] != ["unit"]
        is_command = GRAMMAR.forms_for(verb) or verb in ("undo", "redo")
        if is_command and verb not in _VERBS and not is_row:
            return self._said(self._parse(GRAMMAR.uncommented(line)))
        refuse_errors(line)
        if (comment := _COMMENT.search(line)) and not line[: comment.start()].strip():
            if re.match(r"#(\s+\d+\s|[^\W\d]{1,3}\d+\b)", comment[0]):
                raise AmbiguousError("Is this a comment or an order? Take out the #, or the line.")
            return "Left out: a comment.", None
        text = _COMMENT.sub("", line)
        if self._headings_due and not self._may_be_order(text):
            return "Left out: it is above the headings.", None
        if 1 < len(cells) <= len(self._columns):  # a comment ends with its cell
            comment = next(filter(None, map(_COMMENT.search, cells)), None)
            cells = [_COMMENT.sub("", cell) for cell in cells]
        else:
            cells = split_cells(text)
        in_columns = self._columns and len(cells) > 1
        text = self._by_columns(cells) if in_columns else self._unnumbered(text)
        meaning, command = self._said(self._order(text.replace('"', " ").strip(), current))
        return meaning + (
            f" Left out: the comment {quoted(comment[0])}." if comment else ""
        ), command

    def _take_headings(self, line: str, columns: list[str]) -> str:
        if columns.count("to") > 1:
            raise AmbiguousError("Two columns could give the destination. Take one out.")
        cells, self._headings_due = split_cells(line), False
        self._columns = columns if len(cells) > 1 else []
        self._notes += [
            f"The column {quoted(cell)} is left out."
            for cell, column in zip(cells, self._columns, strict=False)
            if cell and not column
        ]
        return "The headings."

    def _by_columns(self, cells: list[str]) -> str:
        """The row, as a sentence."""
        if any(cells[len(self._columns) :]):
            raise UnreadableError("It has more cells than there are headings.")
        given: dict[str, list[str]] = {}
        for column, cell in zip(self._columns, cells, strict=False):
            given.setdefault(column, []).extend([cell] * bool(fold(cell)))
        unit, name, start, to, via, route = (
            "\t".join(given.get(key, ())) for key in ("unit", "name", "from", "to", "via", "route")
        )
        if route and via:
            raise AmbiguousError("It gives both a route and boxes on the way. Leave one out.")
        units, rest = self._units.leading(unit or name)
        if fold(rest) or not units:
            raise UnreadableError(f"{quoted(rest.strip())} is not one of this side's units.")
        if name and unit:
            self._notes.append("The column of names is left out: the ids say which unit is meant.")
        if start:
            self._routes.check_start(start, {each: self._standing[each] for each in units})
        if not to:
            to, route = re.sub("[,;/]", " then ", route), ""
        order = " ".join([*given.get("order", ()), to])
        return f"{', '.join(units)}: {order}" + f" via {via or route}" * bool(via or route)

    def _may_be_order(self, text: str) -> bool:
        """A title names neither a unit, at its start, nor a box."""
        words = text.split()
        return self._starts_with_unit(text) or any(
            len(w) > 3 and self._boxes.starting(w) for w in words
        )

    def _starts_with_unit(self, text: str) -> bool:
        verb = keyword(text.partition(" ")[0])
        try:
            before = (
                verb in _VERBS
                and " " in text.strip()
                and self._starts_with_unit(text.partition(" ")[2])
            )
            return before or bool(self._units.leading(text).units)
        except CommandError:
            return True

    def _unnumbered(self, line: str) -> str:
        """Without its row number. A number is a unit's unless another unit follows it."""
        if not (found := _ROW_NUMBER.match(line)):
            return line
        number, mark, rest = found[1], found[2].strip(" "), line[found.end() :]
        listed = mark[:1] in (".", ")", ":")
        if not self._starts_with_unit(rest):
            if listed and self._some_numbered:
                raise AmbiguousError(
                    f"Is {number} the row's number, or a unit's? Give the unit's id."
                )
            return line
        bare = bool(re.match(r"#?\d+\b", rest)) and not self._units.begins_with_name(rest)
        if listed or (mark.startswith("\t") and not bare):
            return rest
        if self._numbered and (mark.startswith("\t") or not bare):
            return rest
        if bare and not mark.startswith("\t") and not self._numbered:
            return line
        raise AmbiguousError(
            f"Is {number} the row's number, or a unit's? Write \"{number}.\" for a row, "
            "or the unit's whole id."
        )

    def _order(self, text: str, current: str) -> Command:
        first, _, after = text.replace("\t", " \t").partition(" ")
        verb = _VERBS.get(keyword(first), "") if not self._boxes.exact(text) else ""
        units, rest = self._units.leading(after if verb else text)
        if verb and not units and (after.strip() or not current):
            return self._parse(text)  # such as "enter all"
        if not units and not current:
            raise UnreadableError(f"{quoted(first)} is not one of this side's units.")
        units, rest = units or [current], rest.strip(" .:)")
        word = re.match(r"[\s,;:|>→–—-]*([^\W\d_]+)\b(.*)", rest, re.S)
        if word and not verb and not self._boxes.exact(rest):
            key = {"h": "hold", "r": "resume"}.get(fold(rest), keyword(word[1]))
            if key in _VERBS:
                verb, rest = _VERBS[key], word[2]
        who = ", ".join(units)
        standing = {unit: self._standing.get(unit) for unit in units}
        if verb in _ARRIVALS:
            box = re.sub(r"^[\s,;:>→-]*((at|on|in|by|via)\b)?", "", rest, flags=re.I)
            return self._parse(f"{verb} {who} {_ARRIVALS[verb]} {box}")
        if verb == "hold" and fold(rest) not in ("", "position"):
            self._routes.check_start(re.sub(r"^\s*(at|in)\b", "", rest, flags=re.I), standing)
        elif verb == "order" or (not verb and fold(rest)):
            return c.OrderTo(tuple(units), *self._routes.read(rest, standing))
        return self._parse(f"{verb or 'hold'} {who} {rest if verb not in ('', 'hold') else ''}")

    def _parse(self, text: str) -> Command:
        return GRAMMAR.parse(text, self._words)

    def _said(self, command: Command) -> tuple[str, str]:
        """What it will do, and its text."""
        line = GRAMMAR.spell(command)
        if isinstance(command, c.Enter):
            self._standing |= dict.fromkeys(command.units, command.box)
            return f"{listing(command.units)} will enter at {command.box}.", line
        if not isinstance(command, c.OrderTo | c.Hold):
            return GRAMMAR.explain(command), line
        meaning = f"{listing(command.units)} will hold."
        if isinstance(command, c.OrderTo):
            via = f" via {listing(command.via, 'then')}" * bool(command.via)
            meaning = f"{listing(command.units)} will go to {command.box}{via}."
        if again := [unit for unit in command.units if unit in self._ordered]:
            meaning += f" This replaces the order above for {listing(again)}."
        self._ordered.update(command.units)
        return meaning, line
