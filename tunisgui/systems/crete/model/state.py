"""The desk's record at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Value
from tunisgui.engine.view import View
from tunisgui.geometry.plane import Point
from tunisgui.scenario.sides import ALLIES, SideId
from tunisgui.systems.crete.model.scenario import (
    AircraftType,
    Method,
    Quality,
    StandType,
    Weapon,
    WorkKind,
)

Step = Literal["setup", "command", "table", "finished"]
STEPS: dict[str, str] = {
    "setup": "the set-up",
    "command": "the Command Phase",
    "table": "play on the table",
    "finished": "the end of the game",
}
Mark = Literal[
    "unarmed", "no-weapon", "no-ammunition", "trapped", "unsteady",
    "stalled", "jammed", "broken-down", "spotted", "falling-back", "landing",
]  # fmt: skip
MARKS: dict[Mark, tuple[str, str]] = {  # what each says of a stand, and by which rule
    "unarmed": ("has not reached its small arms", "C4"),
    "no-weapon": ("has not retrieved its heavy weapon", "C4"),
    "no-ammunition": ("is out of ammunition", "C9"),
    "trapped": ("is being freed from its glider", "C4"),
    "unsteady": ("fires only in close assault until it passes a morale check", "C9"),
    "stalled": ("has stalled, and does nothing until it rolls again in a later phase", "C9"),
    "jammed": ("has a jammed turret, and cannot fire", "C9"),
    "broken-down": ("has broken down, and cannot move", "C9"),
    "spotted": ("has been seen from the air", "C5"),
    "falling-back": ("is falling back", "C5"),
    "landing": ("is landing: fire at it ignores cover and pins, as in road march, doubled", "C4"),
}
FLEETING = ("stalled", "spotted", "falling-back", "landing")  # gone when the turn ends
HQS = ("battalion-hq", "company-hq")
CREWS = ("machine-gun", "mortar", "gun", "bofors")
VEHICLES = ("matilda", "tank", "truck")
HEAVY = ("gun", "bofors", *VEHICLES)  # not infantry types
WEAPONS: dict[Weapon, str] = {
    "small-arms": "small arms",
    "machine-gun": "a machine gun",
    "mortar": "a mortar",
    "gun": "a gun",
}
_CREW_WEAPONS: dict[str, Weapon] = {
    "machine-gun": "machine-gun",
    "mortar": "mortar",
    "gun": "gun",
    "bofors": "gun",
}
WORKS: dict[WorkKind, str] = {
    "weapon-pit": "a weapon pit",
    "emplacement": "an emplacement",
    "entrenchment": "an entrenchment",
}
ROAD = ""  # the coast road, in tables of supply paths
Mission = Literal["interdiction", "general", "direct"]
MISSIONS = {
    "interdiction": "interdiction",
    "general": "general support",
    "direct": "direct support",
}
Readiness = Literal["ready", "on-call", "away"]


class Plan(Value):
    """A commitment: how, when and where."""

    method: Method
    turn: int
    zone: Point  # the middle of the stands that were committed together
    at: Point


class Stand(Value):
    id: str
    name: str
    side: SideId
    type: StandType
    quality: Quality
    morale: int
    hq: str = ""
    new_zealand: bool = False
    convoy: str = ""
    at: Point | None = None
    start: Point | None = None  # where it began this turn
    aim: Point | None = None  # where its glider should have come down, this turn
    plan: Plan | None = None
    eliminated: bool = False
    hits: int = 0
    pin: int = 0
    marks: tuple[Mark, ...] = ()
    captured: tuple[Weapon, ...] = ()
    via: tuple[Point, ...] = ()  # the corners of this turn's move
    rolled: Literal["", "unused", "moving"] = ""  # a Matilda's roll for this phase
    dry_since: int = 0  # the turn in which it lost its ammunition

    @property
    def spot(self) -> Point:
        assert self.at is not None
        return self.at

    @property
    def route(self) -> tuple[Point, ...]:
        """The whole of this turn's move."""
        start = self.start or self.spot
        return (start, *self.via, self.spot) if self.via or start != self.spot else (start,)

    @property
    def weapon(self) -> Weapon:
        """The kind that it fights with."""
        return _CREW_WEAPONS.get(self.type, "small-arms")

    @property
    def in_reserve(self) -> bool:
        return not (self.at or self.eliminated)

    @property
    def may_run_dry(self) -> bool:
        """C9."""
        return self.side == ALLIES and self.type in ("machine-gun", "mortar")

    def fresh(self) -> "Stand":
        """As it enters the game. C9: a Commonwealth Bofors crew has yet to pass its check."""
        return (
            self.replace(marks=("unsteady",))
            if (self.side, self.type) == (ALLIES, "bofors")
            else self
        )


def ids(stands: Iterable[Stand]) -> tuple[str, ...]:
    return tuple(stand.id for stand in stands)


class Cache(Value):
    """A canister, or a heavy weapon that lies on the table."""

    id: str
    weapon: Weapon
    at: Point | None  # none once it has gone
    owner: str = ""  # the stand whose it was
    spoils_for: SideId | None = None  # left by a close assault, for that side and this turn

    @property
    def name(self) -> str:
        if self.weapon != "small-arms":
            return f"Dropped {self.weapon.replace('-', ' ')}"
        return "Dropped small arms" if self.spoils_for else "Canister"


class Work(Value):
    """A field work."""

    id: str
    kind: WorkKind
    at: Point
    left: int = 0  # turns of digging
    digger: str = ""

    @property
    def name(self) -> str:
        return self.kind.replace("-", " ").capitalize()


class Aircraft(Value):
    id: str
    name: str
    type: AircraftType
    status: Readiness
    arrives: int | None = None  # after notice
    mission: Mission | None = None
    at: Point | None = None
    road: tuple[Point, ...] = ()  # the stretch that it interdicts, if not a circle
    since: int = 0  # the turn in which it took its mission


class Airlift(Value):
    tons: int
    turn: int
    at: Point
    dropped: bool  # or else landed on the airfield


class Raid(Value):
    ships: int
    first: int  # turns
    last: int


class Event(Value):
    turn: int
    text: str


@dataclass(repr=False, match_args=False)
class State(BaseState):
    last_turn: int
    turn: int = 1
    step: Step = "setup"
    stands: dict[str, Stand] = field(default_factory=dict)
    aircraft: dict[str, Aircraft] = field(default_factory=dict)
    hidden: dict[str, Point | None] = field(default_factory=dict)  # partisans; None is unplaced
    airlifts: dict[str, Airlift] = field(default_factory=dict)
    stores: int = 0  # tons
    spare_mines: int = 0  # minefields left of a ton already opened
    mines: tuple[Point, ...] = ()
    offshore: tuple[str, ...] = ()  # convoys
    german_ports: tuple[str, ...] = ()
    raid: Raid | None = None
    damage: dict[str, int] = field(default_factory=dict)
    road_open: bool = True
    road_turns: int = 0  # for which it has been open this night
    supplied: bool = True  # by last night's count
    cut: tuple[str, ...] = ()  # stands whose own path the referee has marked cut
    # For each path, the points at which the referee has ruled that a German does not cut it.
    disregarded: dict[str, tuple[Point, ...]] = field(default_factory=dict)
    closed_turns: dict[str, int] = field(default_factory=dict)  # of each stand's path, this night
    cut_off: tuple[str, ...] = ()  # stands whose path failed last night's count
    caches: dict[str, Cache] = field(default_factory=dict)
    works: dict[str, Work] = field(default_factory=dict)
    tries: dict[str, int] = field(default_factory=dict)  # of each roll or mission, this turn
    events: tuple[Event, ...] = ()  # the public headlines
    winner: SideId | Literal["draw"] | None = None
    verdict: str = ""

    def on_table(self, side: str | None = None) -> list[Stand]:
        return [s for s in self.stands.values() if s.at and side in (None, s.side)]

    def lying(self) -> list[tuple[Cache, Point]]:
        """The canisters and weapons that are on the table."""
        return [(cache, cache.at) for _, cache in sorted(self.caches.items()) if cache.at]

    def flights(self) -> list[tuple[Plan, list[Stand]]]:
        """Stands that come together, soonest first, with the first one's plan."""
        flights: dict[object, tuple[Plan, list[Stand]]] = {}
        for stand in self.stands.values():
            if plan := stand.plan:
                flights.setdefault((plan.turn, plan.method, plan.zone), (plan, []))[1].append(stand)
        return sorted(flights.values(), key=lambda flight: flight[0].turn)

    def ships(self) -> int:
        """The destroyers now off the coast."""
        raid = self.raid
        return raid.ships if raid and raid.first <= self.turn <= raid.last else 0


class CreteView(View, frozen=True):
    position: State  # holding only what the audience may know
