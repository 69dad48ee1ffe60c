"""What every rule works with."""

from typing import Any

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import Act
from tunisgui.core.rulebook import BasePlay, Rulebook
from tunisgui.core.sides import ALLIES, SideId
from tunisgui.systems.warbirds.state import STEPS, Division, State
from tunisgui.systems.warbirds.theatre import Theatre

RULES = Rulebook(STEPS, "W3")


def check_turn(theatre: Theatre, state: State, division: Division) -> None:
    if division.side != state.side:
        raise IllegalError(
            f"It is the turn of the {theatre.names[state.side]}, not of {division.id}.", "W3"
        )


class Play(BasePlay[State]):
    turn_word = "Frame"

    def __init__(self, theatre: Theatre, state: State, act: Act) -> None:
        super().__init__(state, act, state.frame)
        self.theatre, self.tables, self.names = theatre, theatre.tables, theatre.names

    def own(self, name: str) -> Division:
        division = self.state.divisions[name]
        self.check_side(division.side, name)
        return division

    def mover(self, name: str) -> Division:
        check_turn(self.theatre, self.state, division := self.own(name))
        return division

    def alter(self, name: str, **changes: Any) -> None:
        self.state.divisions[name] = self.state.divisions[name].but(**changes)

    def weaken(self, name: str, cp: int) -> str:
        """Says what came of it. CP never falls below 1."""
        before = self.state.divisions[name].cp
        self.alter(name, cp=max(1, before - cp))
        if before == 1:
            return "stays at 1 CP, the least"
        return f"falls from {before} to {max(1, before - cp)} CP"

    def record(self, side: SideId, **figures: int) -> None:
        """Set figures in what the side has done this frame."""
        *earlier, (allies, axis) = self.state.tallies
        now = (allies.but(**figures), axis) if side == ALLIES else (allies, axis.but(**figures))
        self.state.tallies = (*earlier, now)

    def credit(self, side: SideId, item: str, number: int = 1) -> None:
        self.record(side, **{item: getattr(self.state.tally(side), item) + number})
