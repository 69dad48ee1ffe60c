"""The names that an audience can use in commands, and those that completion offers."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import get_args

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import fold
from tunisgui.engine.vocabulary import Counted, Kind, Names, Number, Prose
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.tables import MAX_DAYS
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.model.words import STORES, Mobility

_ABBREVIATIONS = {
    "aa": "anti-aircraft",
    "art": "artillery",
    "at": "anti-tank",
    "mg": "machine-gun",
}
_UNITS: dict[str, Callable[[TunisView, UnitView], object]] = {
    "UNIT": lambda view, unit: True,
    "UNIT_POOL": lambda view, unit: unit.status == "pool",
    "UNIT_NEW": lambda view, unit: is_new(unit),
    "UNIT_AIR": lambda view, unit: is_new(unit) and unit.listed == "airborne",
    "UNIT_SEA": lambda view, unit: is_new(unit) and unit.listed == "amphibious",
    "UNIT_FOOT": lambda view, unit: unit.commandeer_needs is not None,
    "UNIT_FREE": lambda view, unit: (
        unit.box
        and unit.box not in view.battles
        and not (unit.with_parent and view.bars_parting(unit))
    ),
    "UNIT_FIELD": lambda view, unit: unit.box and not unit.entering,
    "UNIT_ATTACHED": lambda view, unit: unit.attached_to and not view.bars_parting(unit),
    "UNIT_COLUMN": lambda view, unit: unit.box and unit.stores and unit.stores.get("tons"),
    "UNIT_CUTOFF": lambda view, unit: unit.cut_off,
    "UNIT_LAPSED": lambda view, unit: unit.unfinished,
    "UNIT_CONTEST": lambda view, unit: any(
        unit.id in units for contest in view.contests for units in contest.units
    ),
}
_BOXES: dict[str, Callable[[CompiledScenario, TunisView, str], object]] = {
    "BOX": lambda compiled, view, box: True,
    "BOX_ENTRY": lambda compiled, view, box: (
        box in compiled.entries
        and view.commands(compiled.entries[box].side)
        and box not in view.closed_entries
    ),
    "BOX_BEACH": lambda compiled, view, box: (
        compiled.terrain(box).sea and not compiled.boxes[box].no_landing
    ),
    "BOX_FIELD": lambda compiled, view, box: box in view.airfields,
    "BOX_BATTLE": lambda compiled, view, box: box in view.battles,
    "BOX_EXIT": lambda compiled, view, box: any(
        exit.box == box and view.may_leave_by(exit)
        for near in compiled.board.links[box]
        if near in view.battles
        for exits in view.battles[near].exits.values()
        for exit in exits
    ),
}


def is_new(unit: UnitView) -> bool:
    """Whether the unit can still be given an entry, a drop or a landing."""
    return unit.status == "waiting" or (unit.entering and unit.commandeer_die is None)


def fixed_words(compiled: CompiledScenario) -> dict[str, Kind]:
    """The part of the vocabulary that no view changes."""
    kinds = compiled.scenario.stands
    aliases = {f"{kind}s": kind for kind in kinds} | {"mine": "mines", "ton": "tons"}
    for short, kind in _ABBREVIATIONS.items():
        aliases |= (
            {short: kind, f"{short} ammo": f"{kind}-ammo"} if kinds[kind].weapon else {short: kind}
        )
    things = dict.fromkeys([*kinds, *STORES, *compiled.ammunition])
    counted = Names("kind of stand or store", things, shorten=True, aliases=aliases)
    return {
        "BOX": Names("box", compiled.boxes, shorten=True),
        "SIDE": compiled.scenario.sides.words(),
        "MOBILITY": Names("mobility", get_args(Mobility), shorten=True),
        "KIND": counted,
        "AMOUNT": Counted(counted, Number("amount", 0, 9999)),
        "TABLE": Number("table", 1, 99),
        "DAY": Number("day", 1, MAX_DAYS),
        "DIE": Number("die", 1, 6),
        "PERCENTILE": Number("D100", 1, 100),
        "NUMBER": Number("number", 0, 9999),
        "TEXT": Prose("text"),
    }


class TunisVocabulary(Mapping[str, Kind]):
    """Works out each kind only when a command needs it."""

    def __init__(
        self, compiled: CompiledScenario, fixed: Mapping[str, Kind], view: TunisView
    ) -> None:
        self._compiled = compiled
        self._fixed = fixed
        self._view = view
        self._made: dict[str, Kind] = {}

    def __getitem__(self, kind: str) -> Kind:
        if kind in self._fixed:
            return self._fixed[kind]
        if kind not in self._made:
            self._made[kind] = self._make(kind)
        return self._made[kind]

    def __iter__(self) -> Iterator[str]:
        return iter({**self._fixed, **_UNITS, **_BOXES, "SQUADRON": None, "PERSON": None})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @cached_property
    def _units(self) -> Names:
        return Names("unit", self._view.units)

    def _make(self, kind: str) -> Kind:
        view, compiled = self._view, self._compiled
        if kind == "PERSON":
            return Names("person", (person.name for person in view.hall.people), shorten=True)
        if kind == "SQUADRON":
            if not compiled.air:
                raise IllegalError("This campaign is played without air support.", "T27")
            offered = {name: squadron.name for name, squadron in view.squadrons.items()}
            return Names("squadron", offered).offering(offered)
        if kind in _UNITS:
            return self._units.offering(
                {unit.id: unit.name for unit in view.own_units() if _UNITS[kind](view, unit)}
            )
        boxes = self._fixed["BOX"]
        assert isinstance(boxes, Names)
        if kind == "BOX_ENTRY":
            boxes = Names("box", compiled.boxes, shorten=True, aliases=self._entry_labels())
        return boxes.offering(
            {box: "" for box in compiled.boxes if _BOXES[kind](compiled, view, box)}
        )

    def _entry_labels(self) -> dict[str, str]:
        """The letter or number on each entry's arrow, where that tells it from the others."""
        entries = self._compiled.entries
        own = [box for box, entry in entries.items() if self._view.commands(entry.side)]
        labels: dict[str, str] = {}
        for boxes in (list(entries), own):
            uses = Counter(fold(entries[box].label) for box in boxes)
            labels |= {entries[b].label: b for b in boxes if uses[fold(entries[b].label)] == 1}
        return labels
