"""The game at one moment. Every counter lies face up, so a view holds nearly all of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Value
from tunisgui.engine.view import View
from tunisgui.scenario.sides import ALLIES, AXIS, SideId
from tunisgui.systems.kasserine.model.scenario import Weather

Step = Literal["weather", "move", "attack", "combat", "finished"]
Status = Literal["on-map", "due", "eliminated", "split", "joined"]
STEPS: dict[str, str] = {
    "weather": "the weather roll",
    "move": "movement",
    "attack": "declaring attacks",
    "combat": "combat",
    "finished": "the end of the game",
}


class Unit(Value):
    id: str
    spec: str  # the scenario's row: its own, or that of the battalion that it split from
    side: SideId
    status: Status
    hex: str | None = None
    reduced: bool = False
    unsupplied: bool = False  # as its movement began
    spent: float = 0
    path: tuple[str, ...] = ()  # in this player turn, from the start
    demolishing: int = 0  # HR15: the turn in which it began

    @property
    def at(self) -> str:
        assert self.hex is not None
        return self.hex


class Air(Value):
    id: str
    side: SideId
    ready: int  # the first player turn in which it may fly
    last: Literal["", "support", "interdiction", "interception", "withdrawn"] = ""
    flown: int = -1  # in which player turn
    over: str | None = None  # the hex that it interdicts


class Engagement(Value):
    attacker: str
    defender: str
    until: int  # the last player turn


class Attack(Value):
    number: int
    hexes: tuple[str, ...]
    attackers: tuple[str, ...]
    defenders: tuple[str, ...] = ()
    single_out: str | None = None  # K2: the one defender in its stack
    air: tuple[str, ...] = ()
    result: str = ""
    shift: int = 0  # the referee's, in columns to the right


class Aftermath(Value):
    """What is left to do of the last result: losses, then retreats, then advances."""

    attack: int
    fighters: tuple[str, ...]  # both sides', without artillery that fired from afar
    losses: tuple[SideId, ...]  # one for each step
    retreating: tuple[str, ...]
    advancing: tuple[str, ...]
    distance: int  # the result's number
    vacated: tuple[str, ...]


class Fought(Value):
    turn: int
    side: SideId
    hexes: tuple[str, ...]
    odds: str
    result: str


@dataclass(repr=False, match_args=False)
class State(BaseState):
    units: dict[str, Unit]
    air: dict[str, Air]
    control: dict[str, SideId]  # of the places
    replacements: dict[SideId, int]
    blown: tuple[str, ...]
    turn: int = 1
    side: SideId = AXIS
    step: Step = "weather"
    weather: Weather = "clear"
    gates: dict[str, str] = field(default_factory=dict)  # HR14: each formation's road hex
    engaged: tuple[Engagement, ...] = ()
    attacks: tuple[Attack, ...] = ()
    aftermath: Aftermath | None = None
    fought: tuple[Fought, ...] = ()

    @property
    def half(self) -> int:
        """Player turns, counted from 0."""
        return first_half(self.turn) + (self.side == ALLIES)

    def on_map(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.hex and unit.side == side]

    def stack(self, cell: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.hex == cell]

    def named(self, names: Iterable[str]) -> list[Unit]:
        return [self.units[name] for name in dict.fromkeys(names)]

    def foes(self, name: str) -> list[str]:
        """Those with which the unit is engaged."""
        pairs = ((each.attacker, each.defender) for each in self.engaged)
        return [b if a == name else a for a, b in pairs if name in (a, b)]


def first_half(turn: int) -> int:
    return 2 * (turn - 1)


class KasserineView(View, frozen=True):
    position: State  # holding only what the audience may know
    unsupplied: tuple[str, ...]
    score: dict[SideId, int]
