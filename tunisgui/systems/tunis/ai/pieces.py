"""The units that are free to move today, and the tasks that they are given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tunisgui.systems.tunis.ai.planning_map import Reach
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.model.state import Unit
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, entering_mobility

Purpose = Literal[
    "garrison", "keep", "pin", "line", "raid", "attack", "join", "strengthen", "resupply", "reserve"
]
_NEEDS_ESCORT = ("artillery", "anti-aircraft", "supply")


@dataclass(eq=False, slots=True)
class Piece:
    """A unit or a whole command."""

    unit: Unit  # its head, which has no box until it is given an entry
    rides: bool
    strength: float
    guns: bool  # it is not to be sent alone to ground of value
    times: Mapping[str, float]  # when it could be in each box
    before: dict[str, str]


class Task(NamedTuple):
    piece: Piece
    path: tuple[str, ...]  # from its box or its entry
    purpose: Purpose
    goal: str  # the box that the purpose concerns


def open_entries(survey: Survey) -> list[str]:
    entries = survey.ground.compiled.entries_of[survey.side]
    return [box for box in entries if box not in survey.brief.closed_entries]


def jumps(survey: Survey, unit: Unit) -> bool:
    return unit.box is None and unit.listed in ASSAULT_KIND and survey.brief.drops_possible


def free_pieces(survey: Survey) -> list[Piece]:
    """Those on foot first, and the stronger before the weaker."""
    brief, compiled = survey.brief, survey.ground.compiled
    commands = chain.commands({unit.id: unit for unit in brief.units})
    entries = open_entries(survey)
    known: dict[tuple[str | None, bool], Reach] = {}
    pieces = []
    for unit in brief.units:
        box, strength, guns = unit.box, survey.strengths[unit.id], unit.type in _NEEDS_ESCORT
        if unit.attached_to or box in brief.defenders:
            continue
        if whole := commands.get(unit.id):
            riding = chain.all_ride(whole)
            strength = sum(survey.strengths[member.id] for member in whole)
            guns = all(member.type in _NEEDS_ESCORT for member in whole)
        elif box:
            riding = rides(unit.mobility)
        elif entries and not jumps(survey, unit):
            riding = rides(entering_mobility(compiled, unit.nation, unit.listed, brief.day))
        else:
            continue
        if (box, riding) not in known:
            known[box, riding] = _reach(survey, [box] if box else entries, riding)
        pieces.append(Piece(unit, riding, strength, guns, *known[box, riding]))
    return sorted(pieces, key=lambda piece: (piece.rides, -piece.strength))


def _reach(survey: Survey, starts: list[str], riding: bool) -> Reach:
    """T7: a unit may enter at a battle, and then goes no further."""
    clear = [box for box in starts if box not in survey.enemy]
    times, before = survey.ground.reach(clear, riding, survey.enemy)
    if len(clear) == len(starts):
        return times, before
    before = {box: last for box, last in before.items() if box not in starts}
    return {**times, **dict.fromkeys(starts, 0)}, before
