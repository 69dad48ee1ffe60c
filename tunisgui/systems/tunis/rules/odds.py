"""The stand-in's arithmetic, shared by the rule, the odds on screen and the computer players."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from tunisgui.scenario.sides import ALLIES, AXIS, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Sighting
from tunisgui.systems.tunis.model.theatre import TERRAINS
from tunisgui.systems.tunis.model.words import Size
from tunisgui.systems.tunis.rules.amounts import is_ammo
from tunisgui.systems.tunis.rules.chain import SIZES
from tunisgui.systems.tunis.rules.supply import CUT_OFF_DAYS

_REGIMENTS = {"brigade": 1.5, "division": 3}
_STANDARD = {kind: number for number, kind in enumerate(TERRAINS)}
_LEAST = 1e-6


class Fighter(Protocol):
    @property
    def size(self) -> Size: ...
    @property
    def stands(self) -> Mapping[str, int] | None: ...
    @property
    def stores(self) -> Mapping[str, int] | None: ...
    @property
    def cut_off_days(self) -> int: ...


class Odds(NamedTuple):
    allies: float
    continues: float
    axis: float

    def percentages(self) -> tuple[int, int, int]:
        """What the D100 is rolled against."""
        allies, axis = round(self.allies * 100), round(self.axis * 100)
        return allies, 100 - allies - axis, axis


def usual_strength(compiled: CompiledScenario, size: Size, seen: Sighting | None = None) -> float:
    """T31: an enemy as it was when last fought, or else as its size suggests."""
    if seen and seen.stands and compiled.counting:
        total, strengths = 0.0, compiled.strengths
        for kind, number in seen.stands.items():
            total += number * strengths[kind]
        return total
    usual = compiled.scenario.stand_in.usual_strength
    return usual[-1] * _REGIMENTS[size] if size in _REGIMENTS else usual[SIZES.index(size)]


def strength(compiled: CompiledScenario, unit: Fighter) -> float:
    if unit.stands and compiled.counting:
        stores, total, ammo_of = unit.stores or {}, 0.0, compiled.ammo_of
        for name, number in unit.stands.items():
            share = 1.0
            if name in ammo_of and not (stores.get(ammo_of[name]) or stores.get("ammo")):
                share = compiled.scenario.stand_in.dry_weapon if any(map(is_ammo, stores)) else 1
            total += number * compiled.strengths[name] * share
    else:
        total = usual_strength(compiled, unit.size)
    if unit.cut_off_days >= CUT_OFF_DAYS:
        total *= compiled.scenario.stand_in.cut_off
    return total


def presence(compiled: CompiledScenario, minute: int) -> float:
    """The share of the table's day that is left to a unit arriving at this minute."""
    return max(0.1, 1 - minute / max(1, compiled.tables.day_minutes))


def terrain_defence(compiled: CompiledScenario, box: str) -> float:
    if (own := compiled.terrain(box).defence) is not None:
        return own
    kind = compiled.boxes[box].terrain
    return compiled.scenario.stand_in.defence[_STANDARD[kind]] if kind in _STANDARD else 1


def defence(compiled: CompiledScenario, box: str, poor_days: int) -> float:
    """The defender's advantage: its ground, and the attacker's mud."""
    table = compiled.scenario.stand_in
    mud = table.attack_in_mud[min(poor_days, len(table.attack_in_mud) - 1)]
    return terrain_defence(compiled, box) / max(mud, _LEAST)


def force(
    compiled: CompiledScenario, units: Iterable[tuple[float, int]], squadrons: int, laid: int
) -> float:
    """One side in a battle, from each unit's strength and minute."""
    table = compiled.scenario.stand_in
    ground = sum([strong * presence(compiled, minute) for strong, minute in units])
    return ground + squadrons * table.squadron + laid * table.laid_store


def chances(compiled: CompiledScenario, first: float, second: float) -> Odds:
    table = compiled.scenario.stand_in
    share = 1 / (1 + ((second + _LEAST) / (first + _LEAST)) ** table.steepness)
    undecided = table.continues * 4 * share * (1 - share)
    return Odds(share * (1 - undecided), undecided, (1 - share) * (1 - undecided))


def odds(
    compiled: CompiledScenario,
    box: str,
    defender: str | None,
    poor_days: int,
    forces: Mapping[SideId, float],
) -> Odds:
    edge = defence(compiled, box, poor_days)
    allies, axis = (forces[side] * (edge if side == defender else 1) for side in SIDES)
    return chances(compiled, allies, axis)


def in_brief(compiled: CompiledScenario, found: Odds) -> str:
    allies, _, axis = found.percentages()
    return f"{compiled.side(ALLIES).name} {allies}%, {compiled.side(AXIS).name} {axis}%"


def in_words(compiled: CompiledScenario, found: Odds) -> str:
    allies, continues, axis = found.percentages()
    return (
        f"{compiled.side(ALLIES).name} {allies}%, continues {continues}%, "
        f"{compiled.side(AXIS).name} {axis}%"
    )
