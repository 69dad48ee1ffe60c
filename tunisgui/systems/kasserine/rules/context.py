"""What every rule works with."""

from collections.abc import Iterable, Sequence
from typing import Any

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import CommandContext
from tunisgui.engine.rulebook import BaseRuleContext, Rulebook
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.state import STEPS, State, Status, Unit


class RuleContext(BaseRuleContext[State]):
    def __init__(self, compiled: CompiledScenario, state: State, context: CommandContext) -> None:
        super().__init__(state, context, f"{state.turn} {state.side}")
        self.compiled = compiled

    def check_turn(self) -> None:
        self.check_side(self.state.side, "This turn")

    def movers(self, names: Iterable[str]) -> list[Unit]:
        """Units of the side whose turn it is."""
        self.check_turn()
        units = self.state.named(names)
        for unit in units:
            if unit.side != self.state.side:
                side = self.compiled.sides.of(self.state.side).the
                raise IllegalError(f"It is the turn of {side}, not of {unit.id}.", "K2")
        return units

    def alter(self, unit: Unit, **changes: Any) -> None:
        self.state.units[unit.id] = self.state.units[unit.id].replace(**changes)

    def disengage(self, name: str) -> None:
        state = self.state
        state.engaged = tuple(e for e in state.engaged if name not in (e.attacker, e.defender))

    def _release_guns(self) -> None:
        """HR12: distant artillery is freed when no friend touches its target."""
        state, compiled = self.state, self.compiled

        def idle(gun: Unit, target: Unit) -> bool:
            near = compiled.grid.near[target.at]
            touched = any(unit.hex in near for unit in state.on_map(gun.side))
            return compiled.spec(gun).range > 1 and not touched

        state.engaged = tuple(
            e for e in state.engaged if not idle(*state.named((e.attacker, e.defender)))
        )

    def walk(self, unit: Unit, hexes: Sequence[str]) -> None:
        """Through `hexes`, taking each place on the way."""
        state, before = self.state, unit.path or ((unit.hex,) if unit.hex else ())
        self.disengage(unit.id)
        self.alter(unit, status="on-map", hex=hexes[-1], path=(*before, *hexes))
        self._release_guns()
        if unit.demolishing:
            self.alter(unit, demolishing=0)
            self.say(f"{unit.id} leaves its demolition unfinished.", "HR15", "warning")
        for cell in hexes:
            if state.control.get(cell, unit.side) != unit.side:
                state.control[cell] = unit.side
                side = self.compiled.sides.of(unit.side).the
                self.say(f"{self.compiled.name(cell)} falls to {side}.", "K1", "headline")

    def remove(self, unit: Unit, status: Status = "eliminated") -> None:
        self.disengage(unit.id)
        self.state.units[unit.id] = Unit(unit.id, unit.spec, unit.side, status)
        self._release_guns()

    def eliminate(self, unit: Unit, why: str, rule: str) -> None:
        self.remove(unit)
        self.say(f"{unit.id} is eliminated: {why}.", rule)


RULES = Rulebook(RuleContext, STEPS, "K2")
