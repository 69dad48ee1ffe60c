"""What one audience sees of a campaign. These models are the public JSON."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from tunisgui.engine.report import STAFF
from tunisgui.engine.value import Value
from tunisgui.engine.view import View
from tunisgui.hall.roster import Person, Placing
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.state import (
    Assault,
    Casualties,
    Fight,
    Leg,
    Result,
    Settlement,
    Sighting,
    Status,
    Tally,
    Terrain,
    WeatherRoll,
    Works,
)
from tunisgui.systems.tunis.model.words import (
    BEFORE_MOVEMENT,
    Mobility,
    Size,
    Step,
    UnitType,
    Verdict,
)


class UnitView(Value):
    id: str
    name: str
    short: str
    side: SideId
    nation: str
    size: Size
    type: UnitType
    mobility: Mobility
    status: Status
    box: str | None
    legs: tuple[Leg, ...] = ()
    split_from: str | None = None
    # The rest is for staff and the unit's own side.
    listed: Mobility | None = None
    stands: dict[str, int] | None = None
    stores: dict[str, int] | None = None
    entering: bool = False
    assault: Assault | None = None
    route: tuple[str, ...] = ()
    paid: int = 0
    unfinished: tuple[str, ...] = ()
    commandeer_needs: int | None = None
    commandeer_die: int | None = None
    rides: bool = False  # with its whole command
    command: tuple[str, ...] = ()  # all of it, the head first, if the unit is in one
    attached_to: str | None = None
    must_stay: str = ""  # T23: why this attached part may not go its own way now
    merged_into: str | None = None
    mixed: tuple[str, ...] = ()
    foreign_guns: tuple[str, ...] = ()  # T23: calls their fire one level lower
    capacity: int = 0
    load: dict[str, int] | None = None
    dry: tuple[str, ...] = ()  # T24: weapons with no ammunition
    casualties: tuple[Casualties, ...] = ()
    losses_due: tuple[int, ...] = ()  # days on which it fought, with no losses entered yet
    regrouping: dict[int, dict[str, int]] = field(default_factory=dict)  # proposed, by day of loss
    doomed: bool = False
    lifting: bool = False
    cut_off_days: int = 0
    cut_off: bool = False
    effect: str = ""
    history: tuple[tuple[int, str], ...] = ()

    @property
    def with_parent(self) -> bool:
        """T23: a part that has been neither cross-attached nor sent its own way."""
        return self.split_from is not None and self.attached_to == self.split_from


class SquadronView(Value):
    name: str
    side: SideId
    nation: str
    aircraft: str
    quality: str
    all_weather: bool
    base: str | None
    in_reserve: bool
    mission: str | None


class Airfield(Value):
    side: SideId
    capacity: int  # 0 while mud closes it
    squadrons: tuple[str, ...]


class ContestView(Value):
    """Each pair is Allied, then Axis."""

    boxes: tuple[str, str]
    units: tuple[tuple[str, ...], tuple[str, ...]]
    bonus: SideId | None
    rolls: tuple[tuple[int, int], ...]
    winner: SideId | None
    choice: Literal["attack", "receive"] | None


class Arrival(Value):
    __pydantic_config__ = ConfigDict(serialize_by_alias=True)

    phase: str | None
    minute: int
    start: Annotated[str | None, Field(alias="from")]
    manner: Literal["deployed", "air drop", "travel march"]


class Exit(Value):
    box: str
    proposed: bool
    blocked: bool  # known to hold only the enemy
    held: bool  # T19: granted by the referee or, failing any grant, proposed


class BattleView(Value):
    began: int
    defender: SideId | None = None
    arrivals: dict[str, Arrival] = field(default_factory=dict)
    exits: dict[SideId, tuple[Exit, ...]] = field(default_factory=dict)
    result: Result | None = None
    surrender: bool = False
    withdrawals: dict[SideId, str] = field(default_factory=dict)
    air: dict[SideId, tuple[str, ...]] = field(default_factory=dict)  # the aircraft overhead
    settlement: Settlement | None = None  # for staff


class Outcome(Value):
    day: int
    box: str
    winner: SideId | None
    table: int | None = None


class BoxScore(Value):
    side: SideId
    points: int
    unscored: Literal["contested", "cut off"] | None


class Score(Value):
    allies: int
    axis: int
    verdict: Verdict
    boxes: dict[str, BoxScore]
    days: tuple[Tally, ...]
    published_on: int | None  # the day, where this is not the live score


class Reinforcements(Value):
    drawn_today: int
    collectors: tuple[str, ...] = ()  # who get today's boxes, but not which
    # For staff alone.
    pool: int | None = None
    due: int | None = None
    arriving: tuple[str, ...] = ()  # of those due, the ones that the scenario sets for today


class HallView(Value):
    tables: int
    table_of: dict[str, int | None]  # today's battles, with the most points at stake first
    people: tuple[Person, ...]
    seats: tuple[Placing, ...]
    players: dict[str, str]
    # For staff alone.
    free: dict[SideId, int]
    warnings: tuple[str, ...]
    terrain: dict[str, Terrain]  # everyone's once movement ends
    # Until movement ends, the battles that are already certain, and their tables.
    early_tables: dict[str, int | None] = field(default_factory=dict)
    # For staff and the side: its free players, in the order in which they pick boxes.
    next_to_draw: dict[SideId, tuple[str, ...]] = field(default_factory=dict)


class TunisView(View, frozen=True):
    title: str
    day: int
    days: int
    date: str
    step: Step
    phase: str | None
    poor_days: int
    weather: tuple[WeatherRoll, ...]
    drops_possible: bool
    last_day: bool
    reinforcements: dict[SideId, Reinforcements]
    closed_entries: tuple[str, ...]
    units: dict[str, UnitView]
    fought: dict[str, Sighting]
    contests: list[ContestView]
    battles: dict[str, BattleView]
    fights: tuple[Fight, ...]  # every day of battle so far, for staff
    works: tuple[Works, ...]
    squadrons: dict[str, SquadronView]
    airfields: dict[str, Airfield]
    control: dict[str, SideId]
    score: Score
    locked: tuple[SideId, ...]
    hall: HallView
    notes: tuple[str, ...]
    proposals: dict[str, str]  # mergers that commanders ask for: each unit, and into which
    sent_back: dict[str, str]  # for staff: why each of today's results was
    outcomes: tuple[Outcome, ...]  # of every day of battle that has ended

    @property
    def weather_today(self) -> WeatherRoll | None:
        return self.weather[-1] if self.weather and self.weather[-1].day == self.day else None

    def may_leave_by(self, exit: Exit) -> bool:
        """T19 binds the sides; staff may use any road that the enemy does not block."""
        return not exit.blocked and (exit.held or self.audience == STAFF)

    def bars_parting(self, unit: UnitView) -> str:
        """T23 binds the sides: why this audience may not send the part its own way."""
        return "" if self.audience == STAFF else unit.must_stay

    def may_order(self, side: str) -> bool:
        """Whether the day's entries, orders and missions can still be given for the side."""
        return self.step in BEFORE_MOVEMENT and self.commands(side) and side not in self.locked

    def own_units(self) -> list[UnitView]:
        return [unit for unit in self.units.values() if self.commands(unit.side)]
