"""The commands, and how each is written."""

from typing import Literal

from tunisgui.engine.grammar import Grammar, for_either, for_staff
from tunisgui.engine.rulebook import STAFF_FORMS
from tunisgui.engine.value import Command
from tunisgui.scenario.sides import SideId
from tunisgui.systems.kasserine.model.scenario import Weather


class RollWeather(Command):
    die: int | None = None


class Move(Command):
    units: tuple[str, ...]
    hex: str
    via: tuple[str, ...] = ()


class Enter(Command):
    units: tuple[str, ...]
    entry: str
    hex: str | None = None


class Blow(Command):
    unit: str


class Rebuild(Command):
    unit: str


class Split(Command):
    unit: str


class Join(Command):
    unit: str


class Replace(Command):
    unit: str


class Interdict(Command):
    hex: str
    air_unit: str


class Fly(Command):
    air_unit: str
    attack: int


class Intercept(Command):
    target: str
    air_unit: str
    die: int | None = None


class Declare(Command):
    hexes: tuple[str, ...]
    units: tuple[str, ...]
    single_out: str | None = None


class DeclareOwed(Command):
    pass


class Support(Command):
    attack: int
    units: tuple[str, ...]


class Cancel(Command):
    attack: int


class Resolve(Command):
    attack: int
    die: int | None = None


class Shift(Command):
    attack: int
    columns: int
    way: Literal["left", "right"]


class GiveResult(Command):
    attack: int
    result: str


class Lose(Command):
    unit: str


class Retreat(Command):
    units: tuple[str, ...]
    hex: str | None


class Advance(Command):
    units: tuple[str, ...]
    hex: str


class Stay(Command):
    pass


class Next(Command):
    pass


class Put(Command):
    units: tuple[str, ...]
    hex: str | None


class SetStrength(Command):
    unit: str
    reduced: bool


class Refresh(Command):
    unit: str


class SetEngaged(Command):
    unit: str
    enemy: str | None


class SetBridge(Command):
    hex: str
    blown: bool


class SetWeather(Command):
    weather: Weather


class SetAir(Command):
    air_unit: str
    to: Literal["ready", "withdrawn"]


class SetControl(Command):
    hex: str
    side: SideId


class SetReplacements(Command):
    side: SideId
    points: int


class SetTurn(Command):
    turn: int


GRAMMAR = Grammar(
    for_staff("weather [{die:DIE}]", RollWeather, "Roll the turn's weather (K1)"),
    for_either("move {units:UNIT_OWN+} to {hex:HEX} [via {via:HEX+}]", Move, "Move units (K2)"),
    for_either(
        "enter {units:UNIT_DUE+} at {entry:HEX_ENTRY} [to {hex:HEX}]",
        Enter,
        "Bring reinforcements on by road (HR16)",
    ),
    for_either(
        "blow {unit:UNIT_ENGINEER}", Blow, "Engineers destroy the bridge in their hex (HR15)"
    ),
    for_either(
        "rebuild {unit:UNIT_ENGINEER}", Rebuild, "Engineers rebuild the bridge in their hex (HR21)"
    ),
    for_either("split {unit:UNIT_OWN}", Split, "Split a German mechanised battalion (K2)"),
    for_either("join {unit:UNIT_OWN}", Join, "Put a company's battalion together again (K2)"),
    for_either("replace {unit:UNIT_REDUCED}", Replace, "Spend a replacement point (K1)"),
    for_either(
        "interdict {hex:HEX} with {air_unit:AIR}", Interdict, "Make a hex cost the enemy more (K1)"
    ),
    for_either("fly {air_unit:AIR} for {attack:ATTACK}", Fly, "Add air support to an attack (K1)"),
    for_either(
        "intercept {target:AIR} with {air_unit:AIR} [{die:DIE}]",
        Intercept,
        "Try to turn an enemy air mission back (HR1)",
    ),
    for_either("attack owed", DeclareOwed, "Declare every attack that is compulsory (K2)"),
    for_either(
        "attack {hexes:HEX_ENEMY+} with {units:UNIT_OWN+} [against {single_out:UNIT_ENEMY}]",
        Declare,
        "Declare an attack; Germans may single out one unit (K2)",
    ),
    for_either(
        "support {attack:ATTACK} with {units:UNIT_OWN+}",
        Support,
        "Add units or artillery to an attack (HR12)",
    ),
    for_either("cancel {attack:ATTACK}", Cancel, "Take a declared attack back"),
    for_staff(
        "shift {attack:ATTACK} by {columns:COLUMNS} {way:WAY}",
        Shift,
        "Set an attack's column shift: right favours the attacker, and 0 clears it (K1)",
    ),
    for_staff(
        "resolve {attack:ATTACK} [{die:DIE_COMBAT}]",
        Resolve,
        "Roll on the scenario's combat table (K1)",
    ),
    for_staff(
        "result {attack:ATTACK} {result:TEXT}",
        GiveResult,
        "Give the result from your own table: NE, ENG, EX, AE, DE, AR1, DR2, DL1+DR3…",
    ),
    for_either("lose {unit:UNIT_FIGHTING}", Lose, "Take a step loss (K1)"),
    for_either(
        "retreat {units:UNIT_FIGHTING+} off",
        Retreat,
        "Retreat off the map, and be eliminated (HR8)",
        hex=None,
    ),
    for_either("retreat {units:UNIT_FIGHTING+} to {hex:HEX}", Retreat, "Retreat after combat (K2)"),
    for_either(
        "advance {units:UNIT_FIGHTING+} to {hex:HEX}", Advance, "Advance after combat (HR3)"
    ),
    for_either("stay", Stay, "Advance no more units (HR3)"),
    for_either("next", Next, "End this step of the turn (K2)"),
    for_staff("override remove {units:UNIT+}", Put, "Eliminate units", hex=None),
    for_staff("override place {units:UNIT+} at {hex:HEX}", Put, "Put units in any hex"),
    for_staff(
        "override reduce {unit:UNIT}", SetStrength, "Turn a unit to its reduced side", reduced=True
    ),
    for_staff(
        "override restore {unit:UNIT}", SetStrength, "Turn a unit to full strength", reduced=False
    ),
    for_staff("override refresh {unit:UNIT}", Refresh, "Give a unit its movement points back"),
    for_staff("override disengage {unit:UNIT}", SetEngaged, "Free an engaged unit", enemy=None),
    for_staff("override engage {unit:UNIT} with {enemy:UNIT}", SetEngaged, "Engage two units"),
    for_staff("override bridge {hex:HEX_BRIDGE} blown", SetBridge, "Destroy a bridge", blown=True),
    for_staff("override bridge {hex:HEX_BRIDGE} standing", SetBridge, "Mend a bridge", blown=False),
    for_staff("override weather {weather:WEATHER}", SetWeather, "Set this turn's weather"),
    for_staff("override air {air_unit:AIR} ready", SetAir, "Make an air unit ready", to="ready"),
    for_staff(
        "override air {air_unit:AIR} withdrawn",
        SetAir,
        "Take an air unit out of the game",
        to="withdrawn",
    ),
    for_staff("override control {hex:HEX} {side:SIDE}", SetControl, "Give a place to a side"),
    for_staff(
        "override replacements {side:SIDE} {points:NUMBER}",
        SetReplacements,
        "Set a side's replacement points",
    ),
    for_staff("override turn {turn:TURN}", SetTurn, "Go to the start of any turn"),
    *STAFF_FORMS,
)
