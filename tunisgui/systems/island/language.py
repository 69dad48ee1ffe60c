"""Island War's commands, and how each is written."""

from tunisgui.engine.grammar import Grammar, for_either, for_staff
from tunisgui.engine.rulebook import STAFF_FORMS
from tunisgui.engine.value import Command
from tunisgui.scenario.sides import SideId
from tunisgui.systems.island.model.scenario import UnitType
from tunisgui.systems.island.model.state import VICTORIES, Level


class Place(Command):
    unit: str
    hex: str


class Move(Command):
    unit: str
    hex: str
    via: tuple[str, ...] = ()


class Ship(Command):
    unit: str
    hex: str


class Declare(Command):
    hex: str
    unit: str


class Support(Command):
    hex: str
    units: tuple[str, ...]


class Cancel(Command):
    hex: str


class Assign(Command):
    hex: str
    player: str
    side: SideId | None = None  # the giver's, or for staff the attacker's


class Join(Command):
    side: SideId
    name: str
    commander: bool


class Leave(Command):
    side: SideId
    name: str


class Credit(Command):
    battle: int
    side: SideId
    name: str


class Duel(Command):
    hex: str
    attacking_die: int | None = None
    defending_die: int | None = None


class Result(Command):
    hex: str
    level: Level
    winner: SideId | None = None


class SettleAll(Command):
    pass


class Settle(Command):
    hex: str
    die: int | None = None


class Retreat(Command):
    unit: str
    hex: str


class Follow(Command):
    unit: str
    follows: bool


class Build(Command):
    type: UnitType


class Rebuild(Command):
    unit: str


class Next(Command):
    pass


class Limit(Command):
    turns: int | None


class Put(Command):
    unit: str
    hex: str | None


class SetPoints(Command):
    side: SideId
    points: int


class SetControl(Command):
    hex: str
    side: SideId


GRAMMAR = Grammar(
    for_either("place {unit:UNIT_BOUGHT} at {hex:HEX}", Place, "Place a unit that was bought (I5)"),
    for_either("move {unit:UNIT_FREE} to {hex:HEX} [via {via:HEX+}]", Move, "Move a unit (I4)"),
    for_either("ship {unit:UNIT_FREE} to {hex:HEX}", Ship, "Send a division by sea (I9)"),
    for_either("attack {hex:HEX_ENEMY} with {unit:UNIT_OWN}", Declare, "Declare an attack (I6)"),
    for_either(
        "support {hex:HEX_BATTLE} with {units:UNIT_OWN+}",
        Support,
        "Add a second division, artillery or air (I6)",
    ),
    for_either("cancel {hex:HEX_BATTLE}", Cancel, "Call an attack off, and get its cost back"),
    for_either(
        "assign {hex:HEX_BATTLE} to {player:TEXT}",
        Assign,
        "Say who fights it for your side; from staff, for the attacker (I7)",
        side=None,
    ),
    for_either(
        "assign {hex:HEX_BATTLE} for {side:SIDE} to {player:TEXT}", Assign, "For that side (I7)"
    ),
    for_either(
        "join {side:SIDE} player {name:TEXT}",
        Join,
        "Put a player on the roster (I7)",
        commander=False,
    ),
    for_either(
        "join {side:SIDE} commander {name:TEXT}",
        Join,
        "Name the side's commander (I7)",
        commander=True,
    ),
    for_either("leave {side:SIDE} {name:TEXT}", Leave, "Take a player off the roster (I7)"),
    for_staff(
        "credit {battle:NUMBER} for {side:SIDE} to {name:TEXT}",
        Credit,
        "Say who fought a battle that is over, by its number (I7)",
    ),
    for_staff(
        "duel {hex:HEX_BATTLE} [{attacking_die:DIE} {defending_die:DIE}]",
        Duel,
        "Fight the air battle; the attacker's die comes first (I6)",
    ),
    for_staff("result {hex:HEX_BATTLE} draw", Result, "A draw (I8)", level="draw", winner=None),
    *(
        for_staff(
            f"result {{hex:HEX_BATTLE}} {{winner:SIDE}} {level}",
            Result,
            f"A {level} victory (I8)",
            level=level,
        )
        for level in VICTORIES
    ),
    for_staff("settle all", SettleAll, "The stand-in fights every battle that is ready"),
    for_staff(
        "settle {hex:HEX_BATTLE} [{die:PERCENTILE}]",
        Settle,
        "The stand-in gives a result on a D100",
    ),
    for_either("retreat {unit:UNIT} to {hex:HEX}", Retreat, "The loser goes back one hex (I8)"),
    for_either("follow {unit:UNIT}", Follow, "The winner takes the hex (I8)", follows=True),
    for_either("stay {unit:UNIT}", Follow, "The winner stays where it is (I8)", follows=False),
    for_either("build {type:TYPE}", Build, "Buy a new unit for next turn (I3)"),
    for_either("rebuild {unit:UNIT_LOST}", Rebuild, "Buy a destroyed unit back (I3)"),
    for_either("next", Next, "End this step of the turn (I5)"),
    for_staff("limit none", Limit, "Play until a capital falls (I9)", turns=None),
    for_staff("limit {turns:TURNS}", Limit, "Call it a draw after that turn (I9)"),
    for_staff("override place {unit:UNIT} at {hex:HEX}", Put, "Put a unit in any free land hex"),
    for_staff("override remove {unit:UNIT}", Put, "Destroy a unit", hex=None),
    for_staff(
        "override points {side:SIDE} {points:NUMBER}", SetPoints, "Set a side's production points"
    ),
    for_staff("override control {hex:HEX} {side:SIDE}", SetControl, "Give a hex to a side"),
    *STAFF_FORMS,
)
