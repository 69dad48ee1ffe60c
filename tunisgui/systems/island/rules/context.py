"""What every rule works with."""

from collections.abc import Iterable
from typing import Any

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import CommandContext
from tunisgui.engine.rulebook import BaseRuleContext, Rulebook
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import STEPS, State, Unit
from tunisgui.systems.island.rules.position import check_purse


class RuleContext(BaseRuleContext[State]):
    def __init__(self, compiled: CompiledScenario, state: State, context: CommandContext) -> None:
        super().__init__(state, context, f"{state.turn} {state.side}")
        self.compiled, self.names = compiled, compiled.names

    def check_turn(self) -> None:
        self.check_side(self.state.side, "This turn")

    def mover(self, unit_id: str) -> Unit:
        """A unit of the side whose turn it is."""
        self.check_turn()
        if (unit := self.state.units[unit_id]).side != self.state.side:
            raise IllegalError(
                f"It is the turn of {self.compiled.side(self.state.side).the}, not of {unit_id}.",
                "I5",
            )
        return unit

    def alter(self, unit: Unit, **changes: Any) -> None:
        self.state.units[unit.id] = self.state.units[unit.id].replace(**changes)

    def pay(self, cost: int, what: str) -> None:
        check_purse(self.state, cost, what)
        self.state.points[self.state.side] -= cost

    def destroy(self, unit: Unit, why: str, rule: str) -> None:
        self.alter(unit, status="destroyed", hex=None, path=())
        self.say(f"{unit.id} {unit.name} is destroyed: {why}.", rule, "headline")
        # One battle's winner may overrun the support of another that is still to be fought.
        for cell, attack in self.state.attacks.items():
            if attack.level is None and unit.id in (attack.artillery, attack.air):
                self.state.attacks[cell] = attack.replace(**{unit.type: None})

    def occupy(self, unit: Unit, cells: Iterable[str]) -> None:
        """I4: a division takes each hex that it enters. Support counters take nothing."""
        enemies = self.state.on_map(ENEMY[unit.side])
        for cell in cells if unit.division else ():
            for enemy in enemies:
                if enemy.hex == cell:
                    self.destroy(enemy, f"{unit.id} overruns it", "I4")
            self.take(cell, unit.side)

    def take(self, cell: str, side: SideId) -> None:
        state = self.state
        before, state.control[cell] = state.control.get(cell), side
        if before == side or (place := self.compiled.places.get(cell)) is None:
            return
        falls = f"{place.name} falls to {self.compiled.side(side).the}"
        if place.side == side:
            state.retaken = tuple(sorted({*state.retaken, cell}))
            self.say(f"{place.name} is retaken, and pays from next turn.", "I3", "headline")
        elif place.kind == "capital":
            state.step, state.winner, state.attacks = "finished", side, {}
            self.say(f"{falls}, and the war is won.", "I8", "headline")
        else:
            self.say(f"{falls}, and now pays nobody.", "I3", "headline")


RULES = Rulebook(RuleContext, STEPS, "I5")
