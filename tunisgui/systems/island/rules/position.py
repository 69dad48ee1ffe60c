"""What follows from a position: supply, income, and where a unit may go. Nothing here alters it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tunisgui.engine.errors import IllegalError
from tunisgui.geometry.grid import Way
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import Attack, State, Unit


def enemy_zone(compiled: CompiledScenario, state: State, side: str) -> set[str]:
    """I4. Only divisions have a zone."""
    return compiled.grid.zone(state.divisions(ENEMY[side])) & compiled.land


def supplied(compiled: CompiledScenario, state: State, side: SideId) -> set[str]:
    """I9: the hexes with a path to the capital. A source is never shut by a mere zone."""
    friends = state.on_map(side)
    enemies = set(state.divisions(ENEMY[side]))  # support that is alone blocks nothing
    shut = enemies | (enemy_zone(compiled, state, side) - {unit.hex for unit in friends})
    sources = [compiled.capitals[side]]
    if compiled.scenario.settings.hq == "supply-source":
        sources += [unit.hex for unit in friends if unit.hex and unit.type == "hq"]
    return compiled.grid.joined((s for s in sources if s not in enemies), compiled.land - shut)


def cut_off(compiled: CompiledScenario, state: State, side: SideId) -> list[Unit]:
    fed = supplied(compiled, state, side)
    return [unit for unit in state.on_map(side) if unit.hex not in fed]


def shelters(compiled: CompiledScenario) -> tuple[str, ...]:
    """I5: the ground on which a cut-off unit lives."""
    return ("city",) if compiled.scenario.settings.shelter == "cities" else ("town", "city")


def doomed(compiled: CompiledScenario, state: State) -> list[Unit]:
    """I5: those that the moving side would lose if its battles ended now."""
    safe = shelters(compiled)
    return [
        u for u in cut_off(compiled, state, state.side) if compiled.ground(str(u.hex)) not in safe
    ]


def income(compiled: CompiledScenario, state: State, side: SideId) -> int:
    """I3: a captured place pays nobody, and one just retaken not yet."""
    return sum(
        compiled.tables.income(place.kind)
        for cell, place in compiled.places.items()
        if place.side == side == state.control.get(cell) and cell not in state.retaken
    )


def placements(compiled: CompiledScenario, state: State, unit: Unit) -> set[str]:
    """I5: in supply, in the side's own ground, and outside enemy zones unless in a place."""
    side, fed = unit.side, supplied(compiled, state, unit.side)
    towns = {
        cell for cell in compiled.places if cell in fed or not fed.isdisjoint(compiled.near[cell])
    }
    taken = {enemy.hex for enemy in state.on_map(ENEMY[side])}
    taken |= state.divisions(side).keys() if unit.division else set()
    free = (fed - enemy_zone(compiled, state, side) | towns) - taken
    return {cell for cell in free if state.control.get(cell) == side}


def check_placement(compiled: CompiledScenario, state: State, unit: Unit, cell: str) -> None:
    if unit.status != "bought":
        raise IllegalError(f"{unit.id} is not waiting to be placed.", "I5")
    check_room(state, unit, cell)
    if cell not in placements(compiled, state, unit):
        raise IllegalError(
            "A new unit goes on its side's own ground, in supply, and outside enemy zones of "
            "control unless in a town or city.",
            "I5",
        )


def check_free(state: State, unit: Unit) -> str:
    """The hex of a unit that may still move."""
    if unit.hex is None:
        raise IllegalError(f"{unit.id} is not on the map.", "I4")
    if unit.placed:
        raise IllegalError(f"{unit.id} was placed this turn, so it does not move.", "I5")
    if unit.path:
        raise IllegalError(f"{unit.id} has moved this turn.", "I4")
    if unit.id in state.stranded:
        raise IllegalError(f"{unit.id} is cut off, so it cannot move.", "I4")
    return unit.hex


class Marches:
    """I4: the ways open to one side's units. Friends may be passed through."""

    def __init__(self, compiled: CompiledScenario, state: State, side: str) -> None:
        self._compiled, self._state = compiled, state
        self._guarded = state.divisions(ENEMY[side]).keys()
        self._enemies = {unit.hex for unit in state.on_map(ENEMY[side])}
        self.zone = compiled.grid.zone(self._guarded)

    def reach(self, unit: Unit, start: str, spent: float = 0) -> dict[str, Way]:
        # A division overruns support counters that are alone.
        barred, steps = self._guarded if unit.division else self._enemies, self._compiled.steps
        left = self._compiled.tables.movement_points - spent
        return self._compiled.grid.reach(
            [start], lambda a, b: None if b in barred else steps.get((a, b)), left, self.zone
        )

    def route(self, unit: Unit, stops: Sequence[str]) -> Way:
        """Waypoints that touch are joined directly, and others by the cheapest way."""
        compiled, points = self._compiled, self._compiled.tables.movement_points
        path, spent = [check_free(self._state, unit)], 0.0
        for stop in stops:
            if stop not in compiled.land:
                raise IllegalError(f"{stop} is sea, which is impassable.", "I4")
            if stop in self._guarded or (stop in self._enemies and not unit.division):
                raise IllegalError(
                    f"The enemy holds {compiled.name(stop)}. Move beside it and attack.", "I4"
                )
            if len(path) > 1 and path[-1] in self.zone:
                raise IllegalError(
                    f"{unit.id} must stop at {path[-1]}, in an enemy zone of control.", "I4"
                )
            if len(stops) > 1 and stop in compiled.near[path[-1]]:
                path.append(stop)
            elif way := self.reach(unit, path[-1], spent).get(stop):
                path += way.path[1:]
            else:
                why = self._why_not(unit, path[-1], stop, spent)
                raise IllegalError(f"{unit.id} cannot reach {compiled.name(stop)}: {why}.", "I4")
            if (spent := sum(map(compiled.steps.__getitem__, pairwise(path)))) > points:
                raise IllegalError(f"That costs {spent:g} points, and a unit has {points:g}.", "I4")
        if len(path) == 1:
            raise IllegalError(f"{unit.id} is already at {compiled.name(path[0])}.", "I4")
        check_room(self._state, unit, path[-1])
        return Way(spent, tuple(path))

    def _why_not(self, unit: Unit, start: str, stop: str, spent: float) -> str:
        if way := self.reach(unit, start, -math.inf).get(stop):
            points = self._compiled.tables.movement_points
            return f"the cheapest open way costs {spent + way.cost:g} points, and it has {points:g}"
        return "the sea, the enemy or an enemy zone of control bars every way"


def check_room(state: State, unit: Unit, cell: str) -> None:
    if unit.division and (other := state.divisions(unit.side).get(cell)) and other.id != unit.id:
        raise IllegalError(f"{other.id} is in {cell}, and a hex holds one division.", "I2")


def check_voyage(compiled: CompiledScenario, state: State, unit: Unit, to: str) -> None:
    start = check_free(state, unit)
    if not unit.division:
        raise IllegalError("Only a division goes by sea.", "I3")
    for cell in (start, to):
        if cell not in compiled.ports or state.control.get(cell) != unit.side or start == to:
            raise IllegalError("Ships go from one friendly coastal town or city to another.", "I9")
    check_room(state, unit, to)
    check_purse(state, compiled.tables.sea_transport_cost, "Sea transport")


def check_purse(state: State, cost: int, what: str) -> None:
    if cost > (points := state.points[state.side]):
        raise IllegalError(f"{what} costs {cost} PP, and the side has {points}.", "I3")


def check_joining(compiled: CompiledScenario, state: State, unit: Unit, cell: str) -> None:
    """I6, I9: whether the unit may attack the hex, or support the attack on it."""
    attack = state.attacks.get(cell)
    if unit.hex is None or unit.type == "hq":
        raise IllegalError(f"{unit.id} cannot take part in an attack.", "I6")
    if unit.placed:
        raise IllegalError(f"{unit.id} was placed this turn, so it does not attack.", "I5")
    if any(unit.id in other.members() for other in state.attacks.values()):
        raise IllegalError(f"{unit.id} is already in an attack this turn.", "I6")
    if cell not in state.divisions(ENEMY[unit.side]):
        raise IllegalError(f"There is no enemy division at {compiled.name(cell)}.", "I6")
    if unit.division and cell not in compiled.near[unit.hex]:
        raise IllegalError(f"{unit.id} is not next to {compiled.name(cell)}.", "I9")
    if attack is None and not unit.division:
        raise IllegalError("Artillery and air only support an attack. Declare one first.", "I6")
    if attack is None:
        check_purse(state, compiled.tables.attack_cost, "An attack")
    elif other := getattr(attack, role(unit)):
        raise IllegalError(f"{other} already supports it: one of each kind at most.", "I6")


def may_join(compiled: CompiledScenario, state: State, unit: Unit, cell: str) -> bool:
    try:
        check_joining(compiled, state, unit, cell)
    except IllegalError:
        return False
    return True


def role(unit: Unit) -> str:
    return "division" if unit.division else unit.type


def interceptor(state: State, attack: Attack) -> Unit | None:
    """I6: the next defending air unit to go up, while the attack still has air support."""
    fliers = (unit for unit in state.on_map(ENEMY[state.side]) if unit.type == "air")
    return next(fliers, None) if attack.air and attack.level is None else None


def bonuses(state: State, attack: Attack) -> int:
    """I7: for armour, and for a supporting division."""
    return (state.units[attack.attacker].type == "armour") + (attack.division is not None)


def parties(state: State, attack: Attack) -> tuple[Unit, Unit, str]:
    """The winner, the loser, and the hex that the loser fought from."""
    attacker, defender = state.units[attack.attacker], state.units[attack.defender]
    if attack.winner == attacker.side:
        return attacker, defender, attack.hex
    return defender, attacker, attack.start


def retreats(compiled: CompiledScenario, state: State, unit: Unit) -> list[str]:
    """I8: any land hex next to it, with no division in it. It captures no place."""
    taken = {*state.divisions(unit.side), *state.divisions(ENEMY[unit.side])}
    taken |= {cell for cell in compiled.places if state.control[cell] != unit.side}
    return [cell for cell in compiled.near[str(unit.hex)] if cell not in taken]


def ready(state: State) -> list[str]:
    """The battles that lack a result, and wait for no air duel."""
    return [a.hex for a in state.attacks.values() if not (a.level or interceptor(state, a))]


def stand_in_shift(compiled: CompiledScenario, state: State, attack: Attack) -> int:
    table = compiled.scenario.stand_in
    ground: int = getattr(table, compiled.ground(attack.hex), 0)
    help_ = table.artillery * bool(attack.artillery) + table.air * bool(attack.air)
    return table.each_bonus * bonuses(state, attack) + help_ + ground
