"""The whole truth of a campaign at one moment. Its JSON is what a campaign file stores."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Value
from tunisgui.hall.roster import Person
from tunisgui.scenario.sides import ALLIES, AXIS, SideId
from tunisgui.systems.tunis.model.words import (
    BEFORE_MOVEMENT,
    Mobility,
    Size,
    Step,
    UnitType,
    Verdict,
)

Status = Literal["pool", "waiting", "on-map", "surrendered", "destroyed", "merged", "removed"]
IN_PLAY = ("waiting", "on-map")


class Casualties(Value):
    """T22: one unit's slip for one day."""

    day: int
    lost: dict[str, int]
    spent: dict[str, int]
    regrouped: dict[str, int] | None = None
    from_load: dict[str, int] = field(default_factory=dict)  # of what was spent


class LastPost(Value):
    """T22: where a destroyed unit would be, and whose, if its slip proves wrong."""

    box: str
    player: str | None


class Unit(Value):
    id: str
    name: str
    short: str
    side: SideId
    nation: str
    size: Size
    type: UnitType
    listed: Mobility  # as it came out of its cigar box
    mobility: Mobility
    stands: dict[str, int]
    stores: dict[str, int]  # zeros stay: no tons means empty trucks, no ammunition dry weapons
    status: Status
    box: str | None = None
    drawn_on: int | None = None
    entered_on: int | None = None  # the day it came on by road
    commandeer_die: int | None = None
    capacity: int = 0  # T24: of its own supply vehicles
    load: dict[str, int] = field(default_factory=dict)
    casualties: tuple[Casualties, ...] = ()
    doomed: bool = False  # destroyed when today's battles end
    last_post: LastPost | None = None
    attached_to: str | None = None
    merged_into: str | None = None
    split_from: str | None = None
    mixed: tuple[str, ...] = ()  # other nations whose stands it has absorbed
    lifting: bool = False
    cut_off_days: int = 0
    effect: str = ""
    history: tuple[tuple[int, str], ...] = ()

    @property
    def needs_commander(self) -> bool:
        """T23: an attached part is led by the player of the unit that it is with."""
        return not (self.split_from and self.attached_to)


class Order(Value):
    route: tuple[str, ...]  # the boxes still ahead
    paid: int = 0  # T15: pulses spent on the next road


class Assault(Value):
    """T11: a drop or a landing that is ordered and has not yet run."""

    kind: Literal["drop", "landing"]
    box: str


class Leg(Value):
    """One move made today. A retreat has no phase; a drop or landing has no start."""

    phase: str | None
    start: str | None
    end: str


class Contest(Value):
    """T17. Each pair is Allied, then Axis; `boxes` are where the sides start."""

    boxes: tuple[str, str]
    units: tuple[tuple[str, ...], tuple[str, ...]]
    bonus: SideId | None
    by_staff: bool = False  # whether staff set the bonus
    rolls: tuple[tuple[int, int], ...] = ()
    winner: SideId | None = None
    choice: Literal["attack", "receive"] | None = None


class Result(Value):
    """T19. No winner means that the battle continues; a winner and no retreat, a surrender."""

    winner: SideId | None = None
    retreat: str | None = None


class Force(Value):
    """T20: one side as the stand-in weighs it. Each figure after `strength` is added to that."""

    stands: dict[str, int]  # of each unit, where they are known
    strength: float
    dry: float
    cut_off: float
    late: float
    air: float
    laid: float

    @property
    def total(self) -> float:
        return self.strength + self.dry + self.cut_off + self.late + self.air + self.laid


class Settlement(Value):
    """T20: how the stand-in decided a battle."""

    forces: dict[SideId, Force]
    poor_days: int
    percentages: tuple[int, int, int]
    die: int


class Battle(Value):
    began: int
    defender: SideId | None
    came_by: dict[SideId, tuple[str, ...]]
    result: Result | None = None
    withdrawals: dict[SideId, str] = field(default_factory=dict)
    granted: dict[SideId, tuple[str, ...]] = field(default_factory=dict)  # T19: today's exits
    settlement: Settlement | None = None


class Fight(Value):
    """One day of a battle, kept so that its losses can be entered late."""

    day: int
    box: str
    units: dict[str, dict[str, int]]  # each with the stands and ammunition that it brought
    winner: SideId | None = None
    table: int | None = None


class Message(Value):
    day: int
    text: str


class Terrain(Value):
    """T21: the dice for a box's table."""

    town: int
    farms: tuple[int, int]


class Works(Value):
    """T25: mines and wire in the ground, and the unit that may lift them."""

    box: str
    side: SideId
    unit: str
    stores: dict[str, int]


class WeatherRoll(Value):
    day: int
    die: int
    poor: bool


class Tally(Value):
    day: int
    allies: int
    axis: int
    verdict: Verdict


class Standing(Value):
    """T28: who controls what, and the controlled boxes that score for nobody, with why."""

    day: int
    control: dict[str, SideId]
    unscored: dict[str, Literal["contested", "cut off"]]
    days: tuple[Tally, ...]


class Sighting(Value):
    """T31: an enemy's strength when it was last fought."""

    day: int
    name: str
    stands: dict[str, int]


@dataclass(repr=False, match_args=False)
class State(BaseState):
    __slots__ = ("_linked",)  # beside the fields, so that it is never stored

    days: int
    units: dict[str, Unit]
    control: dict[str, SideId]
    day: int = 1
    step: Step = "draw"
    phase: str | None = None  # the last one completed today
    poor_days: int = 0
    weather: tuple[WeatherRoll, ...] = ()
    random_draw_made: bool = False
    orders: dict[str, Order] = field(default_factory=dict)
    lapsed: dict[str, tuple[str, ...]] = field(default_factory=dict)  # T15, from where it stopped
    assaults: dict[str, Assault] = field(default_factory=dict)
    legs: dict[str, tuple[Leg, ...]] = field(default_factory=dict)
    contests: tuple[Contest, ...] = ()
    battles: dict[str, Battle] = field(default_factory=dict)
    tallies: tuple[Tally, ...] = ()
    published: Standing | None = None  # T32, in hidden play
    fought: dict[str, Sighting] = field(default_factory=dict)
    fights: tuple[Fight, ...] = ()
    works: tuple[Works, ...] = ()
    bases: dict[str, str | None] = field(default_factory=dict)  # T27, for every squadron
    reserve: tuple[str, ...] = ()  # squadrons kept off the map on purpose
    missions: dict[str, str] = field(default_factory=dict)
    locked: tuple[SideId, ...] = ()  # sides whose orders have been read back today
    people: tuple[Person, ...] = ()
    players: dict[str, str] = field(default_factory=dict)  # each unit's commander
    head_count: int | None = None  # commanders a side, where no roster names them
    tables: int = 0
    seats: dict[str, int] = field(default_factory=dict)  # each battle's table
    early_tables: dict[str, int] = field(default_factory=dict)  # given before movement ends
    sent: dict[str, str] = field(default_factory=dict)  # people whom staff placed today
    sitting: dict[str, str] = field(default_factory=dict)  # where the app has put people
    terrain: dict[str, Terrain] = field(default_factory=dict)
    sent_back: dict[str, Message] = field(default_factory=dict)  # why, for each battle
    proposals: dict[str, Message] = field(default_factory=dict)  # what each unit would merge into

    def relink(self) -> None:
        """To be called when a unit is attached or detached."""
        self._linked: list[str] | None = None

    def draft(self) -> Self:
        draft = super().draft()
        draft._linked = getattr(self, "_linked", None)
        return draft

    def linked(self) -> dict[str, Unit]:
        """T23: the units in commands of two or more. Every order asks, so it is remembered."""
        if (names := getattr(self, "_linked", None)) is None:
            heads = {unit.attached_to for unit in self.units.values()}
            names = [name for name, u in self.units.items() if u.attached_to or name in heads]
            self._linked = names
        return {name: self.units[name] for name in names}

    def in_box(self, box: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.box == box]

    def in_boxes(self, boxes: Iterable[str]) -> dict[str, list[Unit]]:
        present: dict[str, list[Unit]] = {box: [] for box in boxes}
        for unit in self.units.values() if present else ():
            if unit.box in present:
                present[unit.box].append(unit)
        return present

    @property
    def secret_day(self) -> int:
        """T31: the day whose entries are still their side's secret, or else 0."""
        return self.day if self.step in BEFORE_MOVEMENT else 0

    def entering(self, unit: Unit) -> bool:
        """T31: the unit has been given an entry that is still its side's secret."""
        return unit.entered_on == self.day and self.step in BEFORE_MOVEMENT

    def occupied(self) -> dict[SideId, set[str]]:
        """Each side's boxes. Secret entries are left out: they change no one else's options."""
        secret = self.secret_day
        boxes: dict[SideId, set[str]] = {ALLIES: set(), AXIS: set()}
        for unit in self.units.values():
            if unit.box and unit.entered_on != secret:
                boxes[unit.side].add(unit.box)
        return boxes

    def contested(self) -> list[str]:
        return sorted(set.intersection(*self.occupied().values()))

    def held(self) -> dict[SideId, set[str]]:
        """T7: for each side, the boxes where only it has units."""
        allied, axis = self.occupied().values()
        return {ALLIES: allied - axis, AXIS: axis - allied}
