"""The typed commands."""

from typing import Literal

from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Amount
from tunisgui.hall.roster import Duty
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.words import Mobility


class Draw(Command):
    units: tuple[str, ...] = ()


class Enter(Command):
    units: tuple[str, ...]
    box: str


class EnterAll(Command):
    pass


class Drop(Command):
    units: tuple[str, ...]
    box: str


class Land(Command):
    units: tuple[str, ...]
    box: str


class Wait(Command):
    units: tuple[str, ...]


class Commandeer(Command):
    unit: str
    die: int | None = None


class Weather(Command):
    die: int | None = None


class OrderTo(Command):
    units: tuple[str, ...]
    box: str
    via: tuple[str, ...] = ()


class Hold(Command):
    units: tuple[str, ...]


class Resume(Command):
    units: tuple[str, ...] = ()


class Pulse(Command):
    pass


class Move(Command):
    pass


class RollOff(Command):
    unit: str
    allied_die: int | None = None
    axis_die: int | None = None


class Choose(Command):
    unit: str
    choice: Literal["attack", "receive"]


class Win(Command):
    box: str
    side: SideId
    retreat: str | None


class Continues(Command):
    box: str


class Settle(Command):
    box: str | None = None
    die: int | None = None


class Withdraw(Command):
    side: SideId
    box: str
    to: str | None


class GrantExits(Command):
    side: SideId
    box: str
    exits: tuple[str, ...] | None  # None goes back to those proposed


class EndBattles(Command):
    pass


class EndDay(Command):
    pass


class Recon(Command):
    unit: str
    side: SideId | None


class Losses(Command):
    unit: str
    amounts: tuple[Amount, ...]
    day: int | None = None


class Destroyed(Command):
    units: tuple[str, ...]


class Regroup(Command):
    unit: str | None = None
    amounts: tuple[Amount, ...] | None = None
    day: int | None = None


class Attach(Command):
    units: tuple[str, ...]
    to: str


class Detach(Command):
    units: tuple[str, ...]


class Merge(Command):
    units: tuple[str, ...]
    into: str


class Split(Command):
    unit: str
    amounts: tuple[Amount, ...] = ()


class Motorise(Command):
    unit: str
    trucks_from: str | None = None


class Load(Command):
    unit: str
    amounts: tuple[Amount, ...]


class Refill(Command):
    unit: str
    amounts: tuple[Amount, ...] = ()


class Supply(Command):
    unit: str
    column: str
    amounts: tuple[Amount, ...]


class Lay(Command):
    unit: str
    amounts: tuple[Amount, ...]


class Lift(Command):
    units: tuple[str, ...]


class Effect(Command):
    unit: str
    text: str


class Fly(Command):
    squadrons: tuple[str, ...]
    box: str


class Ground(Command):
    squadrons: tuple[str, ...]


class Base(Command):
    squadrons: tuple[str, ...]
    box: str | None


class Lock(Command):
    side: SideId
    locked: bool


class Join(Command):
    role: Duty
    side: SideId | None
    name: str
    plays: bool = False


class Leave(Command):
    name: str


class Assign(Command):
    units: tuple[str, ...]
    name: str


class SetTables(Command):
    number: int


class SetPlayers(Command):
    number: int | None


class SeatBattle(Command):
    box: str
    table: int | None


class Send(Command):
    name: str
    box: str


class AddDay(Command):
    pass


class Publish(Command):
    pass


class Place(Command):
    units: tuple[str, ...]
    box: str


class TakeOff(Command):
    units: tuple[str, ...]
    status: Literal["pool", "waiting", "removed"]


class SetMobility(Command):
    unit: str
    mobility: Mobility


class SetStands(Command):
    unit: str
    kind: str
    number: int


class SetControl(Command):
    box: str
    side: SideId | None


class SetPoorDays(Command):
    number: int


class SendBack(Command):
    box: str
    why: str


class Propose(Command):
    unit: str
    into: str | None
