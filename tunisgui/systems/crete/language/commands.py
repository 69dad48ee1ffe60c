"""The desk's commands."""

from typing import Literal

from tunisgui.engine.value import Command, Value
from tunisgui.geometry.plane import Point
from tunisgui.scenario.sides import SideId
from tunisgui.systems.crete.model.scenario import (
    Heading,
    Method,
    Quality,
    StandType,
    Weapon,
    WorkKind,
)
from tunisgui.systems.crete.model.state import Mark, Mission, Readiness

Dice = tuple[int, ...]  # real ones, in the order that the rule asks for them


class Overrulable(Value, Command):
    """One that the referee may give in spite of the rules. As a `Value`, it hands on its fields."""


class Next(Command):
    pass


class Wait(Command):
    until: str


class End(Command):
    pass


class Outcome(Command):
    winner: SideId | Literal["draw"]
    remarks: str = ""


class Move(Overrulable):
    stands: tuple[str, ...]
    x: float
    y: float


class Hits(Command):
    hits: int
    stands: tuple[str, ...]
    dice: Dice = ()


class Opportunity(Command):
    hits: int
    stands: tuple[str, ...]
    dice: Dice = ()


class Pin(Command):
    stand: str
    turns: int


class ForceBack(Command):
    stand: str


class Eliminate(Command):
    stands: tuple[str, ...]


class Regroup(Overrulable):
    stand: str


class Damage(Command):
    structure: str
    points: int
    cause: str


class Commit(Command):
    stands: tuple[str, ...]
    method: Method
    x: float
    y: float
    when: str
    heading: Heading | None = None


class Resupply(Command):
    tons: int
    method: Method
    x: float
    y: float
    when: str


class Cancel(Command):
    commitments: tuple[str, ...]


class Land(Command):
    stands: tuple[str, ...]
    dice: Dice = ()


class Drop(Command):
    stand: str
    turns: int
    x: float | None = None
    y: float | None = None


class Crash(Command):
    stands: tuple[str, ...]
    x: float
    y: float
    dice: Dice = ()


class Deliver(Command):
    airlift: str


class Retrieve(Overrulable):
    stand: str


class Mine(Overrulable):
    engineer: str
    x: float
    y: float


class Fly(Command):
    aircraft: str
    x: float
    y: float
    mission: Mission
    along_road: bool = False


class Recall(Command):
    aircraft: str


class Dismiss(Command):
    aircraft: str


class Call(Command):
    stuka: str
    target: str
    caller: str


class Notice(Command):
    aircraft: str


class RollStukas(Command):
    dice: Dice = ()


class RollSupport(Command):
    dice: Dice = ()


class RollConvoy(Command):
    dice: Dice = ()


class RollPartisans(Command):
    dice: Dice = ()


class Convoy(Command):
    convoy: str


class Unload(Command):
    stands: tuple[str, ...]
    x: float
    y: float


class Hold(Command):
    port: str
    side: SideId


class Destroyers(Command):
    dice: Dice = ()


class Bombard(Command):
    target: str


class Road(Command):
    open: bool


class Path(Command):
    stand: str
    open: bool


class Rearm(Overrulable):
    stand: str


class Hide(Command):
    partisan: str
    x: float
    y: float


class Reveal(Command):
    partisan: str
    dice: Dice = ()


class Bofors(Command):
    stand: str
    dice: Dice = ()


class Fire(Overrulable):
    stand: str
    dice: Dice = ()


class Matilda(Command):
    stand: str
    dice: Dice = ()


class Capture(Overrulable):
    stand: str
    weapon: Weapon


class Dig(Overrulable):
    stand: str
    work: WorkKind


class AddCache(Command):
    weapon: Weapon
    x: float
    y: float


class AddWork(Command):
    work: WorkKind
    x: float
    y: float


class SetCutOff(Command):
    stand: str
    supplied: bool


class Put(Command):
    counter: str
    x: float
    y: float


class Remove(Command):
    counter: str


class Add(Command):
    side: SideId
    type: StandType
    x: float
    y: float
    name: str = ""


class AddPartisan(Command):
    pass


class SetMark(Command):
    stand: str
    mark: Mark
    on: bool


class SetStand(Command):
    stand: str
    quality: Quality
    morale: int


class SetHits(Command):
    stand: str
    hits: int


class SetAircraft(Command):
    aircraft: str
    status: Readiness


class SetDamage(Command):
    structure: str
    points: int


class SetStores(Command):
    tons: int


class SetSupply(Command):
    supplied: bool


class SetLast(Command):
    when: str


class Reschedule(Command):
    commitments: tuple[str, ...]
    when: str | None


class Sweep(Command):
    x: float
    y: float


class SendHome(Command):
    pass


class MoveAnyway(Move):
    pass


class RegroupAnyway(Regroup):
    pass


class RetrieveAnyway(Retrieve):
    pass


class MineAnyway(Mine):
    pass


class RearmAnyway(Rearm):
    pass


class FireAnyway(Fire):
    pass


class CaptureAnyway(Capture):
    pass


class DigAnyway(Dig):
    pass


ANYWAY: dict[type, type] = {
    Move: MoveAnyway,
    Regroup: RegroupAnyway,
    Retrieve: RetrieveAnyway,
    Mine: MineAnyway,
    Rearm: RearmAnyway,
    Fire: FireAnyway,
    Capture: CaptureAnyway,
    Dig: DigAnyway,
}


def point(command: Move | Commit | Resupply | Crash | Mine | Fly | Unload | Hide | Put) -> Point:
    return command.x, command.y
