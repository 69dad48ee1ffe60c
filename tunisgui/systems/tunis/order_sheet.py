"""Reads orders as staff and players jot them: `7 medj/beja`, `A7: Medjez via Beja`."""

import re

from tunisgui.core.errors import UnreadableError
from tunisgui.core.text import fold
from tunisgui.systems.tunis.grammar import GRAMMAR
from tunisgui.systems.tunis.view import TunisView

_VERBS = {form.verb for form in GRAMMAR.forms} | {"undo", "redo"}


def numbered(view: TunisView, side: str, word: str) -> str | None:
    """The side's unit that a word names: by its id, or by its number alone."""
    ids = [unit.id for unit in view.units.values() if unit.side == side]
    fits = [name for name in ids if fold(name) == fold(word)]
    if not fits and word[:1].isdecimal():
        fits = [n for n in ids if re.fullmatch(rf"\D*0*{re.escape(word.lstrip('0'))}", n, re.I)]
    return fits[0] if len(fits) == 1 else None


def expand(view: TunisView, side: str, line: str, current: str = "") -> str:
    """The full command for one line. With no unit named it is for `current`."""
    line = re.sub(r"^\s*[-*•]\s+", "", line.partition("#")[0]).strip()
    if not line or fold(line.split()[0]) in _VERBS - {"hold", "resume"}:
        return line
    units = []
    while (found := re.match(r"([^\s,;:>→/-]+)[\s,;:>→-]*", line)) and (
        name := numbered(view, side, found[1])
    ):
        units.append(name)
        line = line[found.end() :]
    if not units and re.match(r"(hold|resume)\s", line, re.I):
        return line
    if not units and (not current or re.match(r"\S*\d", line)):
        raise UnreadableError(f'"{line.split()[0][:20]}" is not one of this side\'s units.')
    who = ", ".join(units or [current])
    if fold(line) in ("", "h", "hold", "holds"):
        return f"hold {who}"
    if fold(line) in ("r", "resume"):
        return f"resume {who}"
    # A spreadsheet's columns are destination, then the boxes on the way.
    box, *via = (
        part.strip() for part in re.split(r"[/\t]|\s+via\s+", line, flags=re.I) if part.strip()
    )
    box = re.sub(r"^to\s+", "", box, flags=re.I)
    return f"order {who} to {box}" + f" via {', '.join(via)}" * bool(via)
