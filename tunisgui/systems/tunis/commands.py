"""The typed commands, and how each is written."""

from dataclasses import dataclass
from typing import Literal

from tunisgui.core.grammar import Form, Grammar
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


def _staff(pattern: str, command: type, help: str, **fixed: object) -> Form:
    return Form(pattern, command, help, staff_only=True, fixed=fixed)


def _side(pattern: str, command: type, help: str, **fixed: object) -> Form:
    return Form(pattern, command, help, fixed=fixed)


GRAMMAR = Grammar(
    _staff("draw [{units:UNIT_POOL+}]", Draw, "Draw at random, or name the units drawn (T6)"),
    _side("enter {units:UNIT_NEW+} at {box:BOX_ENTRY}", Enter, "Bring units on by road (T7)"),
    _side("enter all", EnterAll, "Spread waiting road units over the open entries (T7)"),
    _side("drop {units:UNIT_AIR+} on {box:BOX}", Drop, "Order an air drop (T11)"),
    _side("land {units:UNIT_SEA+} at {box:BOX_BEACH}", Land, "Order a landing (T11)"),
    _side("wait {units:UNIT_NEW+}", Wait, "Cancel an entry, drop or landing (T7)"),
    _side("commandeer {unit:UNIT_FOOT} [{die:DIE}]", Commandeer, "Roll for vehicles (T12)"),
    _staff("weather [{die:DIE}]", Weather, "Roll the weather, or type a real die (T8)"),
    _side(
        "order {units:UNIT_FREE+} to {box:BOX} [via {via:BOX+}]",
        OrderTo,
        "Give units a route (T14)",
    ),
    _side("hold {units:UNIT_FREE+}", Hold, "Cancel an order (T14)"),
    _side("resume [{units:UNIT_LAPSED+}]", Resume, "Take up yesterday's unfinished routes (T15)"),
    _staff("pulse", Pulse, "Run one phase (T14)"),
    _staff("move", Move, "Run all the phases that remain (T14)"),
    _staff(
        "rolloff {unit:UNIT_CONTEST} [{allied_die:DIE} [{axis_die:DIE}]]",
        RollOff,
        "Roll off a head-on contest; the Allied die comes first (T17)",
    ),
    _side("attack {unit:UNIT_CONTEST}", Choose, "The winner crosses (T17)", choice="attack"),
    _side("receive {unit:UNIT_CONTEST}", Choose, "The winner stays (T17)", choice="receive"),
    _staff("result {box:BOX_BATTLE} continues", Continues, "The battle goes on tomorrow (T19)"),
    _staff(
        "result {box:BOX_BATTLE} {side:SIDE} win surrender",
        Win,
        "The beaten side surrenders (T19)",
        retreat=None,
    ),
    _staff(
        "result {box:BOX_BATTLE} {side:SIDE} win retreat {retreat:BOX_EXIT}",
        Win,
        "The beaten side retreats by an exit that it holds (T19)",
    ),
    _side("stay {side:SIDE} at {box:BOX_BATTLE}", Withdraw, "Cancel a withdrawal (T19)", to=None),
    _side(
        "withdraw {side:SIDE} from {box:BOX_BATTLE} to {to:BOX_EXIT}",
        Withdraw,
        "Leave a continuing battle, in secret (T19)",
    ),
    _staff("end battles", EndBattles, "Apply retreats and withdrawals (T19)"),
    _staff("end day", EndDay, "End the battles and the day (T5)"),
    _staff("add day", AddDay, "Lengthen the campaign by one day (T5)"),
    _staff("publish", Publish, "Show everyone control and the score, in hidden play (T32)"),
    _staff("note {text:TEXT}", Note, "Write in the staff's log (T31)"),
    _staff("override place {units:UNIT+} at {box:BOX}", Place, "Put units in any box"),
    _staff("override remove {units:UNIT+}", TakeOff, "Take units out of play", status="removed"),
    _staff("override wait {units:UNIT+}", TakeOff, "Put units in the tray", status="waiting"),
    _staff("override pool {units:UNIT+}", TakeOff, "Put units back in the pool", status="pool"),
    _staff("override mobility {unit:UNIT} {mobility:MOBILITY}", SetMobility, "Set a mobility"),
    _staff(
        "override stands {unit:UNIT} {kind:KIND} {number:NUMBER}",
        SetStands,
        "Set how many stands of a kind a unit has",
    ),
    _staff("override control {box:BOX} nobody", SetControl, "Give a box to nobody", side=None),
    _staff("override control {box:BOX} {side:SIDE}", SetControl, "Give a box to a side"),
    _staff("override poor days {number:NUMBER}", SetPoorDays, "Set the count of poor days"),
    _staff("override reroll", Reroll, "Shake the app's dice, so that an undone roll can differ"),
)
