"""An Island War at one moment. There is no fog of war, so a view holds nearly all of it."""

from dataclasses import dataclass, field
from typing import Literal

from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Value
from tunisgui.engine.view import View
from tunisgui.scenario.sides import ALLIES, SideId
from tunisgui.systems.island.model.scenario import DIVISIONS, UnitType

Step = Literal["place", "move", "attack", "battle", "build", "finished"]
Level = Literal["draw", "minor", "tactical", "major", "total"]
VICTORIES: tuple[Level, ...] = ("minor", "tactical", "major", "total")  # Combat Mission's, rising
STEPS: dict[str, str] = {
    "place": "placing new units",
    "move": "movement",
    "attack": "declaring attacks",
    "battle": "the battles",
    "build": "building",
    "finished": "the end of the war",
}


class Unit(Value):
    id: str
    name: str
    side: SideId
    type: UnitType
    status: Literal["on-map", "bought", "destroyed"]
    hex: str | None = None
    placed: bool = False  # this turn, so it neither moves nor attacks
    path: tuple[str, ...] = ()  # its move this turn, from the start

    @property
    def division(self) -> bool:
        return self.type in DIVISIONS

    @property
    def spent(self) -> bool:
        """It moves no more this turn."""
        return self.placed or bool(self.path)


class Attack(Value):
    hex: str
    start: str
    attacker: str
    defender: str
    division: str | None = None  # the three kinds of support
    artillery: str | None = None
    air: str | None = None
    duels: int = 0  # rolls so far
    attacking_player: str = ""
    defending_player: str = ""
    level: Level | None = None
    winner: SideId | None = None
    pending: Literal["retreat", "follow"] | None = None

    def players(self) -> str:
        both = (self.attacking_player, self.defending_player)
        return " v ".join(name or "nobody yet" for name in both) if any(both) else ""

    def members(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.attacker, self.division, self.artillery, self.air)))


class Fought(Value):
    turn: int
    side: SideId  # the attacker's
    hex: str
    level: Level
    winner: SideId | None
    attacker: str = ""
    defender: str = ""
    attacking_player: str = ""
    defending_player: str = ""

    def player(self, side: str) -> str:
        return self.attacking_player if side == self.side else self.defending_player


class Player(Value):
    name: str
    side: SideId
    commander: bool = False


@dataclass(repr=False, match_args=False)
class State(BaseState):
    units: dict[str, Unit]
    control: dict[str, SideId]
    points: dict[SideId, int]
    limit: int | None
    turn: int = 1
    side: SideId = ALLIES
    step: Step = "place"
    stranded: tuple[str, ...] = ()  # cut off as this movement began
    retaken: tuple[str, ...] = ()  # since their side was last paid
    attacks: dict[str, Attack] = field(default_factory=dict)  # by the hex attacked
    battles: tuple[Fought, ...] = ()
    incomes: tuple[tuple[int, int], ...] = ()  # Allied and Axis, as each turn ended
    winner: SideId | None = None
    roster: tuple[Player, ...] = ()

    def on_map(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.hex and unit.side == side]

    def waiting(self, side: str) -> list[Unit]:
        """Bought, and not yet placed."""
        return [u for u in self.units.values() if (u.side, u.status) == (side, "bought")]

    def divisions(self, side: str) -> dict[str, Unit]:
        """By hex."""
        units = self.units.values()
        return {u.hex: u for u in units if u.hex and u.side == side and u.type in DIVISIONS}


class IslandView(View, frozen=True):
    position: State  # holding only what the audience may know
    cut_off: tuple[str, ...]
    income: dict[SideId, int]
