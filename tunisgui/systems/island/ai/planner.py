"""The computer player: it guards its places, closes up, and attacks with support."""

import math
from random import Random

from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.base.computer import Advice
from tunisgui.systems.island import language as c
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.scenario import UnitType
from tunisgui.systems.island.model.state import Attack, State, Unit
from tunisgui.systems.island.rules import position

_ENOUGH_DIVISIONS = 15  # more than that only queue behind the front
_SUPPORT: dict[UnitType, int] = {"artillery": 4, "air": 3}  # bought once it has divisions enough
_NEAR_HOME = 4  # movement points from the capital
_WAR_CHEST = 4  # points kept for next turn's attacks


class Planner:
    """It marks its own decisions on a draft, so that each one takes account of the last."""

    def __init__(
        self,
        compiled: CompiledScenario,
        to_capital: dict[SideId, dict[str, float]],
        state: State,
        side: SideId,
        rng: Random,
    ) -> None:
        self._compiled, self._state, self._side, self._rng = compiled, state.draft(), side, rng
        self._foe = ENEMY[side]
        self._to_go = to_capital[self._foe]
        self._enemies = state.divisions(self._foe)
        self._friends = set(state.divisions(side))
        self._to_home = home = to_capital[side]
        # The enemies that are nearer its capital than it is to theirs.
        lead = min((self._to_go.get(cell, math.inf) for cell in self._friends), default=math.inf)
        alarm = max(lead, _NEAR_HOME)
        self._spearheads = [cell for cell in self._enemies if home.get(cell, math.inf) < alarm]

    def choices(self) -> list[Advice]:
        """One retreat or following up: each changes what the next may do."""
        compiled, state = self._compiled, self._state
        for attack in state.attacks.values():
            winner, loser, cell = position.parties(state, attack)
            if attack.pending == "retreat" and loser.side == self._side:
                fed = position.supplied(compiled, state, self._side)
                home = compiled.capitals[self._side]
                to = max(
                    position.retreats(compiled, state, loser),
                    key=lambda to: (
                        not fed.isdisjoint({*compiled.near[to]} - {cell}),
                        to in compiled.places,
                        -compiled.grid.distance(to, home),
                    ),
                )
                return [Advice(c.Retreat(loser.id, to), "Falls back along its line of supply.")]
            if attack.pending == "follow" and winner.side == self._side:
                guarding = winner.hex == compiled.capitals[self._side] or (
                    winner.hex in compiled.places and cell not in compiled.places
                )
                backed = len(self._friends.intersection(compiled.near[cell])) > 1
                follows = not guarding and (cell in compiled.places or backed)
                reason = "Gains ground with a friend beside it." if follows else "Would be exposed."
                return [Advice(c.Follow(winner.id, follows), reason)]
        return []

    def place(self) -> list[Advice]:
        state, advice = self._state, []
        for unit in state.waiting(self._side):
            if cells := sorted(position.placements(self._compiled, state, unit)):
                cell = max(cells, key=lambda cell: self._merit(unit, cell))
                self._put(unit, cell)
                advice.append(Advice(c.Place(unit.id, cell), self._why(unit, cell)))
        left = bool(state.waiting(self._side))
        return advice + [Advice(c.Next(), "There is no room for the rest.")] * left

    def move(self) -> list[Advice]:
        compiled, state, advice = self._compiled, self._state, list[Advice]()
        marches, prize = position.Marches(compiled, state, self._side), compiled.capitals[self._foe]
        fed = position.supplied(compiled, state, self._side)
        free = [u for u in state.on_map(self._side) if not (u.spent or u.id in state.stranded)]
        for unit in sorted(free, key=lambda u: (not u.division, self._to_go.get(str(u.hex), 0))):
            start = str(unit.hex)
            ways = marches.reach(unit, start)
            if unit.division and prize in ways:
                return [*advice, Advice(c.Move(unit.id, prize), "Takes the capital, and wins.")]
            self._friends -= {start} if unit.division else set()
            # A hex in an enemy zone is fed only from a neighbour that is.
            cells = [
                cell
                for cell in ways
                if not (unit.division and cell in self._friends)
                and (
                    cell == start
                    or any(
                        n in fed and (n != start or n not in marches.zone)
                        for n in compiled.near[cell]
                    )
                )
            ]
            cell = max(cells, key=lambda cell: self._merit(unit, cell) + 0.3 * (cell == start))
            reason = self._why(unit, cell)
            self._put(unit, cell)
            if cell != start:
                fed = (fed - {start} if start in marches.zone else fed) | {cell}
                advice.append(Advice(c.Move(unit.id, cell, ways[cell].path[1:-1]), reason))
        return [*advice, Advice(c.Next(), "Ends the movement.")]

    def attack(self) -> list[Advice]:
        compiled, state, advice = self._compiled, self._state, []
        ready = [unit for unit in state.on_map(self._side) if not unit.placed]
        ready.sort(key=lambda unit: (not unit.division, unit.type != "armour"))
        for cell in sorted(self._enemies, key=self._prize, reverse=True):
            for unit in ready:
                if unit.division and cell not in compiled.near[str(unit.hex)]:
                    continue
                if not position.may_join(compiled, state, unit, cell):
                    continue
                if attack := state.attacks.get(cell):
                    state.attacks[cell] = attack.replace(**{position.role(unit): unit.id})
                    advice.append(Advice(c.Support(cell, (unit.id,)), "Betters the odds."))
                elif unit.hex != compiled.capitals[self._side]:
                    state.attacks[cell] = Attack(
                        cell, str(unit.hex), unit.id, self._enemies[cell].id
                    )
                    state.points[self._side] -= compiled.tables.attack_cost
                    advice.append(
                        Advice(c.Declare(cell, unit.id), f"Presses on {compiled.name(cell)}.")
                    )
        return [*advice, Advice(c.Next(), "Ends the attacks.")]

    def build(self) -> list[Advice]:
        state, advice = self._state, []
        own = [unit for unit in state.units.values() if unit.side == self._side]
        kinds = [unit.type for unit in own if unit.status != "destroyed"]
        lost = [unit for unit in own if unit.status == "destroyed"]
        points = state.points[self._side]
        for _ in range(_ENOUGH_DIVISIONS):
            divisions = kinds.count("infantry") + kinds.count("armour")
            kind: UnitType = "armour" if points > _WAR_CHEST + 3 else "infantry"
            if divisions >= min(_ENOUGH_DIVISIONS, len(self._enemies) + 2):
                kind = next((k for k, most in _SUPPORT.items() if kinds.count(k) < most), kind)
            full = kind in ("infantry", "armour") and divisions >= _ENOUGH_DIVISIONS
            cost = self._compiled.tables.cost(kind)
            if full or points - cost < _WAR_CHEST * (divisions >= len(self._enemies)):
                break
            points -= cost
            kinds.append(kind)
            if old := next((unit for unit in lost if unit.type == kind), None):
                lost.remove(old)
            advice.append(
                Advice(c.Rebuild(old.id) if old else c.Build(kind), f"Leaves {points} PP.")
            )
        return [*advice, Advice(c.Next(), "Keeps the rest for attacks.")]

    def _put(self, unit: Unit, cell: str) -> None:
        self._state.units[unit.id] = unit.replace(hex=cell, status="on-map")
        if unit.division:
            self._friends.add(cell)

    def _danger(self, cell: str) -> int:
        return min(
            (self._compiled.grid.distance(cell, enemy) for enemy in self._enemies), default=99
        )

    def _merit(self, unit: Unit, cell: str) -> float:
        compiled, near = self._compiled, self._compiled.near[cell]
        if not unit.division:
            # Support counters help from anywhere, so they keep to the capital.
            return -compiled.grid.distance(cell, compiled.capitals[self._side])
        enemies = sum(other in self._enemies for other in near)
        friends = sum(other in self._friends for other in near)
        merit = self._heading(cell) + 1.5 * min(enemies, 1) - max(0, enemies - friends - 1)
        merit += (0, 0.8, 0.8, 0, -1, -2, -3)[friends] + self._rng.random()
        if place := compiled.places.get(cell):
            danger = self._danger(cell)
            if self._state.control[cell] != self._side:
                merit += 8
            elif danger <= 6 and place.kind == "capital":
                merit += 50
            elif danger <= 3:
                merit += 4
        return merit

    def _heading(self, cell: str) -> float:
        """Forward, unless the enemy is ahead in the race: then between him and home."""
        if not self._spearheads:
            return -self._to_go.get(cell, 99)
        distance, home = self._compiled.grid.distance, self._to_home
        return max(
            -distance(cell, enemy)
            - 0.7 * home[enemy]
            - 1.5 * max(0, home.get(cell, 99) - home[enemy])
            for enemy in self._spearheads
        )

    def _why(self, unit: Unit, cell: str) -> str:
        if not unit.division:
            return "Keeps out of harm's way."
        if place := self._compiled.places.get(cell):
            return (
                f"{'Guards' if self._state.control[cell] == self._side else 'Takes'} {place.name}."
            )
        if self._spearheads:
            return "Bars the way to the capital."
        return "Closes with the enemy." if self._danger(cell) == 1 else "Moves up."

    def _prize(self, cell: str) -> float:
        place = self._compiled.places.get(cell)
        around = len(self._friends.intersection(self._compiled.near[cell]))
        return (
            around
            + (0 if place is None else 9 if place.kind == "capital" else 3)
            + 3 * (cell in self._spearheads)
        )
