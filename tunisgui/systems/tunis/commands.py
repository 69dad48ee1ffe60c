"""The typed commands."""

from dataclasses import dataclass
from typing import Literal

from tunisgui.core.vocabulary import Amount
from tunisgui.systems.tunis.words import Mobility, SideId


@dataclass(frozen=True)
class Draw:
    units: tuple[str, ...] = ()


@dataclass(frozen=True)
class Enter:
    units: tuple[str, ...]
    box: str


@dataclass(frozen=True)
class EnterAll:
    pass


@dataclass(frozen=True)
class Drop:
    units: tuple[str, ...]
    box: str


@dataclass(frozen=True)
class Land:
    units: tuple[str, ...]
    box: str


@dataclass(frozen=True)
class Wait:
    units: tuple[str, ...]


@dataclass(frozen=True)
class Commandeer:
    unit: str
    die: int | None = None


@dataclass(frozen=True)
class Weather:
    die: int | None = None


@dataclass(frozen=True)
class OrderTo:
    units: tuple[str, ...]
    box: str
    via: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hold:
    units: tuple[str, ...]


@dataclass(frozen=True)
class Resume:
    units: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pulse:
    pass


@dataclass(frozen=True)
class Move:
    pass


@dataclass(frozen=True)
class RollOff:
    unit: str
    allied_die: int | None = None
    axis_die: int | None = None


@dataclass(frozen=True)
class Choose:
    unit: str
    choice: Literal["attack", "receive"]


@dataclass(frozen=True)
class Win:
    box: str
    side: SideId
    retreat: str | None


@dataclass(frozen=True)
class Continues:
    box: str


@dataclass(frozen=True)
class Withdraw:
    side: SideId
    box: str
    to: str | None


@dataclass(frozen=True)
class EndBattles:
    pass


@dataclass(frozen=True)
class EndDay:
    pass


@dataclass(frozen=True)
class Recon:
    unit: str
    side: SideId | None


@dataclass(frozen=True)
class Losses:
    unit: str
    amounts: tuple[Amount, ...]
    day: int | None = None


@dataclass(frozen=True)
class Destroyed:
    units: tuple[str, ...]


@dataclass(frozen=True)
class Regroup:
    unit: str | None = None
    amounts: tuple[Amount, ...] | None = None
    day: int | None = None


@dataclass(frozen=True)
class Attach:
    units: tuple[str, ...]
    to: str


@dataclass(frozen=True)
class Detach:
    units: tuple[str, ...]


@dataclass(frozen=True)
class Merge:
    units: tuple[str, ...]
    into: str


@dataclass(frozen=True)
class Split:
    unit: str
    amounts: tuple[Amount, ...] = ()


@dataclass(frozen=True)
class Motorise:
    unit: str
    trucks_from: str | None = None


@dataclass(frozen=True)
class Load:
    unit: str
    amounts: tuple[Amount, ...]


@dataclass(frozen=True)
class Refill:
    unit: str
    amounts: tuple[Amount, ...] = ()


@dataclass(frozen=True)
class Supply:
    unit: str
    column: str
    amounts: tuple[Amount, ...]


@dataclass(frozen=True)
class Lay:
    unit: str
    amounts: tuple[Amount, ...]


@dataclass(frozen=True)
class Lift:
    units: tuple[str, ...]


@dataclass(frozen=True)
class Effect:
    unit: str
    text: str


@dataclass(frozen=True)
class Fly:
    squadrons: tuple[str, ...]
    box: str


@dataclass(frozen=True)
class Ground:
    squadrons: tuple[str, ...]


@dataclass(frozen=True)
class Base:
    squadrons: tuple[str, ...]
    box: str | None


@dataclass(frozen=True)
class AddDay:
    pass


@dataclass(frozen=True)
class Publish:
    pass


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Place:
    units: tuple[str, ...]
    box: str


@dataclass(frozen=True)
class TakeOff:
    units: tuple[str, ...]
    status: Literal["pool", "waiting", "removed"]


@dataclass(frozen=True)
class SetMobility:
    unit: str
    mobility: Mobility


@dataclass(frozen=True)
class SetStands:
    unit: str
    kind: str
    number: int


@dataclass(frozen=True)
class SetControl:
    box: str
    side: SideId | None


@dataclass(frozen=True)
class SetPoorDays:
    number: int


@dataclass(frozen=True)
class Reroll:
    pass
