"""What every rule works with."""

from collections.abc import Mapping
from typing import Any

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import CommandContext
from tunisgui.engine.rulebook import BaseRuleContext, Rulebook
from tunisgui.scenario.sides import ALLIES, SideId
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import STEPS, Division, State


def check_turn(compiled: CompiledScenario, state: State, division: Division) -> None:
    if division.side != state.side:
        raise IllegalError(
            f"It is the turn of {compiled.side(state.side).the}, not of {division.id}.", "W3"
        )


class RuleContext(BaseRuleContext[State]):
    turn_word = "Frame"

    def __init__(self, compiled: CompiledScenario, state: State, context: CommandContext) -> None:
        super().__init__(state, context, state.frame)
        self.compiled, self.tables, self.names = compiled, compiled.tables, compiled.names

    def own(self, name: str) -> Division:
        division = self.state.divisions[name]
        self.check_side(division.side, name)
        return division

    def mover(self, name: str) -> Division:
        check_turn(self.compiled, self.state, division := self.own(name))
        return division

    def alter(self, name: str, **changes: Any) -> None:
        self.state.divisions[name] = self.state.divisions[name].replace(**changes)

    def weaken(self, name: str, cp: int) -> str:
        """Says what came of it. CP never falls below 1. A loss below 0 gives CP back."""
        division = self.state.divisions[name]
        left = division.cp - division.excess - cp
        self.alter(name, cp=(now := max(1, left)), excess=now - left)
        if now == division.cp:
            return "stays at 1 CP, the least"
        return f"{'falls' if cp > 0 else 'rises'} from {division.cp} to {now} CP"

    def record(self, side: SideId, figures: Mapping[str, int], frame: int = 0) -> None:
        """Set figures in what the side did in this frame, or in another."""
        tallies = list(self.state.tallies)
        allies, axis = tallies[frame - 1]
        tallies[frame - 1] = (
            (allies.replace(**figures), axis)
            if side == ALLIES
            else (allies, axis.replace(**figures))
        )
        self.state.tallies = tuple(tallies)

    def credit(self, side: SideId, item: str, number: int = 1, frame: int = 0) -> None:
        self.record(side, {item: getattr(self.state.tally(side, frame), item) + number}, frame)


RULES = Rulebook(RuleContext, STEPS, "W3")
