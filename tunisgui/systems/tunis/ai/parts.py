"""T23: the planner finds work for commanders whom no draw will need."""

from tunisgui.engine.vocabulary import Amount
from tunisgui.systems.base.computer import Advice
from tunisgui.systems.tunis.ai.briefing import Briefing
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Unit
from tunisgui.systems.tunis.model.words import rides
from tunisgui.systems.tunis.rules.parts import LEAST_STANDS, MOST_PARTS


def room(brief: Briefing) -> int:
    """How many more parts may go their own way."""
    if brief.free_players is not None:
        return brief.free_players
    loose = sum(bool(unit.split_from) and unit.needs_commander for unit in brief.units)
    return max(0, MOST_PARTS - loose)


def split(compiled: CompiledScenario, brief: Briefing, number: int) -> list[Advice]:
    """In the evening. Those that ride go first, and the larger before the smaller."""
    if number <= 0 or not compiled.counting:
        return []
    whole = [
        unit
        for unit in brief.units
        if unit.box and unit.box not in brief.defenders and not unit.attached_to
        if _size(unit) >= 2 * LEAST_STANDS and max(unit.stands.values()) >= LEAST_STANDS
    ]
    whole.sort(key=lambda unit: (rides(unit.mobility), _size(unit)), reverse=True)
    reason = "A commander who would be idle can lead a part of it tomorrow."
    wanted = max(0, number - len(_ready(brief)))
    return [Advice(c.Split(unit.id, _share(compiled, unit)), reason) for unit in whole[:wanted]]


def set_loose(brief: Briefing) -> list[Advice]:
    """This comes before the plan. An order of its own sends a part its own way."""
    return [
        Advice(c.OrderTo((unit.id,), str(unit.box)), "A free commander can lead it on its own.")
        for unit in _ready(brief)[: room(brief)]
    ]


def _share(compiled: CompiledScenario, unit: Unit) -> tuple[Amount, ...]:
    """Stands of the kind that it has most of, with their share of the ammunition."""
    kind = max(unit.stands, key=unit.stands.__getitem__)
    ammo = compiled.ammo_of.get(kind, "")
    rounds = unit.stores.get(ammo, 0) * LEAST_STANDS // unit.stands[kind]
    return Amount(LEAST_STANDS, kind), *[Amount(rounds, ammo)] * bool(rounds)


def _ready(brief: Briefing) -> list[Unit]:
    """The parts that are still with the unit that they came from, and large enough to leave it."""
    parts = [u for u in brief.units if u.split_from and u.attached_to == u.split_from and u.box]
    sizes = {unit.id: _size(unit) for unit in brief.units} if parts else {}
    return [
        part
        for part in parts
        if part.box not in brief.defenders
        if min(sizes[part.id], sizes[str(part.split_from)]) >= LEAST_STANDS
    ]


def _size(unit: Unit) -> int:
    return sum(unit.stands.values())
