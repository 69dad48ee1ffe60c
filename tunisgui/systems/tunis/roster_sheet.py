"""T20: the roster as a spreadsheet."""

from collections.abc import Iterator
from typing import Any

from tunisgui.core.editing.importing import Layout
from tunisgui.core.scenario import Fault
from tunisgui.core.text import keyword, listing, quoted
from tunisgui.hall.roster import Role
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.view import TunisView

_ROLES: dict[str, Role] = {
    "commander": "commander",
    "player": "commander",
    "high command": "high command",
    "referee": "referee",
    "umpire": "referee",
}


def layout(theatre: Theatre) -> Layout:
    sides = theatre.scenario.sides.words()

    def convert(cells: dict[str, str]) -> dict[str, Any]:
        side, role = cells.get("side", ""), cells.get("role", "commander")
        if _ROLES.get(keyword(side)) == "referee":
            role = "referee"
        if "name" not in cells:
            raise Fault("is missing", "name")
        if keyword(role) not in _ROLES:
            raise Fault(f"{quoted(role)} is not commander, high command or referee", "role")
        if _ROLES[keyword(role)] == "referee":
            return {"name": cells["name"], "side": None, "role": "referee"}
        if (found := sides.exact(side)) is None:
            raise Fault(f"must be {listing(sides.offered, 'or')}, not {quoted(side)}", "side")
        return {"name": cells["name"], "side": found, "role": _ROLES[keyword(role)]}

    headings = {
        "player": "name",
        "person": "name",
        "player name": "name",
        "team": "side",
        "job": "role",
    }
    return Layout(("name", "side", "role"), ("name", "side"), "name", headings, convert)


def rows(view: TunisView) -> Iterator[tuple[str, ...]]:
    yield "name", "side", "role", "units"
    for person in view.hall.people:
        units = (unit for unit, player in view.hall.players.items() if player == person.name)
        yield person.name, person.side or "", person.role, " ".join(units)
