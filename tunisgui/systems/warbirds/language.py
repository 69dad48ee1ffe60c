"""The Wargame's commands, and how each is written."""

from tunisgui.engine.grammar import Grammar, for_either, for_staff
from tunisgui.engine.rulebook import STAFF_FORMS
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Amount
from tunisgui.scenario.sides import SideId


class Capture(Command):
    field: str
    side: SideId


class Drop(Command):
    field: str
    side: SideId
    launch: str


class LoseTransport(Command):
    side: SideId
    launch: str


class Close(Command):
    locations: tuple[str, ...]


class Reopen(Command):
    location: str


class Vehicles(Command):
    losses: tuple[Amount, ...]
    adding: bool = False


class Losses(Command):
    side: SideId
    losses: tuple[Amount, ...]
    adding: bool = False


class AmendLosses(Command):
    frame: int
    side: SideId
    losses: tuple[Amount, ...]


class AmendVehicles(Command):
    frame: int
    losses: tuple[Amount, ...]


class AmendClosure(Command):
    frame: int
    location: str
    closed: bool


class Settle(Command):
    pass


class Base(Command):
    squad: str
    field: str


class Split(Command):
    squad: str
    steps: tuple[Amount, ...]


class Rebase(Command):
    side: SideId


class Fly(Command):
    squad: str
    aircraft: str


class Commit(Command):
    divisions: tuple[str, ...]
    committed: bool


class Rommel(Command):
    pass


class Ready(Command):
    side: SideId


class Move(Command):
    division: str
    square: str


class Engage(Command):
    defender: str
    attackers: tuple[str, ...]


class Cancel(Command):
    defender: str


class Roll(Command):
    defender: str
    first_die: int | None = None
    second_die: int | None = None


class Retreat(Command):
    division: str
    square: str


class Advance(Command):
    division: str
    square: str


class Stay(Command):
    pass


class Next(Command):
    pass


class Put(Command):
    division: str
    square: str | None


class SetValue(Command):
    division: str
    value: int
    what: str


class SetCommitted(Command):
    division: str
    committed: bool


class SetOwner(Command):
    location: str
    side: SideId | None


class SetPoints(Command):
    side: SideId
    points: int


class SetBase(Command):
    squad: str
    field: str


class SetFlying(Command):
    squad: str
    aircraft: str


class RestoreRommel(Command):
    pass


GRAMMAR = Grammar(
    for_staff("capture {field:FIELD} for {side:SIDE}", Capture, "Troops unload on a field (W1)"),
    for_staff(
        "drop on {field:FIELD} for {side:SIDE} at {launch:LAUNCH}",
        Drop,
        "A transport's paratroops take a field, in frame 1 (W1)",
    ),
    for_staff(
        "transport lost {side:SIDE} at {launch:LAUNCH}",
        LoseTransport,
        "A transport of that launch is lost (W1)",
    ),
    for_staff("close {locations:LOCATION_OPEN+}", Close, "Aircraft closed these locations (W4)"),
    for_staff("reopen {location:LOCATION_CLOSED}", Reopen, "Take back a closure and its points"),
    for_staff(
        "vehicles {losses:VEHICLES+}",
        Vehicles,
        "Set the vehicles that divisions lost this frame",
        adding=False,
    ),
    for_staff(
        "add vehicles {losses:VEHICLES+}",
        Vehicles,
        "Add to them, as after the second unload (W4)",
        adding=True,
    ),
    for_staff(
        "losses {side:SIDE} {losses:LOSS+}",
        Losses,
        "Set the aircraft, pilots, veterans and drivers that a side lost this frame (W9)",
        adding=False,
    ),
    for_staff("add losses {side:SIDE} {losses:LOSS+}", Losses, "Add to them (W9)", adding=True),
    for_staff(
        "amend frame {frame:FRAME} losses {side:SIDE} {losses:LOSS+}",
        AmendLosses,
        "Correct a side's losses, once that frame's results are in (W9)",
    ),
    for_staff(
        "amend frame {frame:FRAME} vehicles {losses:VEHICLES+}",
        AmendVehicles,
        "Correct the vehicles lost in that frame, and the CP that they cost (W9)",
    ),
    for_staff(
        "amend frame {frame:FRAME} close {location:LOCATION}",
        AmendClosure,
        "Score a closure that was missed (W9)",
        closed=True,
    ),
    for_staff(
        "amend frame {frame:FRAME} reopen {location:LOCATION}",
        AmendClosure,
        "Take back a closure of that frame (W9)",
        closed=False,
    ),
    for_staff("settle", Settle, "The stand-in makes up this frame's air results"),
    for_either("base {squad:SQUAD} at {field:FIELD}", Base, "Base a whole squad at a field (W8)"),
    for_either(
        "split {squad:SQUAD} between {steps:STEPS+}", Split, "Share its steps among fields (W8)"
    ),
    for_either("rebase {side:SIDE}", Rebase, "Send squads with no base to the nearest room (W8)"),
    for_either("fly {squad:SQUAD} in {aircraft:AIRCRAFT}", Fly, "Its type for this frame (W8)"),
    for_either(
        "commit {divisions:DIVISION_ON+}",
        Commit,
        "Of the side that moves second: they may attack (W10)",
        committed=True,
    ),
    for_either(
        "hold {divisions:DIVISION_ON+}", Commit, "They will not attack (W10)", committed=False
    ),
    for_either("rommel", Rommel, "Once a game: the Axis go first, and attack better (W3)"),
    for_either("ready {side:SIDE}", Ready, "That side's declarations are final (W10)"),
    for_either("move {division:DIVISION_OWN} to {square:SQUARE}", Move, "Move a division (W6)"),
    for_either(
        "attack {defender:DIVISION_ENEMY} with {attackers:DIVISION_OWN+}",
        Engage,
        "Name an attack, or add to one (W7)",
    ),
    for_either("cancel {defender:DIVISION_ATTACKED}", Cancel, "Call off the attack on it"),
    for_staff(
        "roll {defender:DIVISION_ATTACKED} [{first_die:DIE} {second_die:DIE}]",
        Roll,
        "Fight a combat, with the app's dice or real ones (W7)",
    ),
    for_either("retreat {division:DIVISION_ON} to {square:SQUARE}", Retreat, "Retreat (W7)"),
    for_either(
        "advance {division:DIVISION_ON} to {square:SQUARE}", Advance, "Take the free move (W7)"
    ),
    for_either("stay", Stay, "Give up the free move (W7)"),
    for_either("next", Next, "End this step of the frame (W3)"),
    for_staff("override place {division:DIVISION} at {square:SQUARE}", Put, "Place a division"),
    for_staff("override remove {division:DIVISION}", Put, "Take a division off", square=None),
    for_staff("override cp {division:DIVISION} {value:CP}", SetValue, "Set its CP", what="cp"),
    for_staff(
        "override mp {division:DIVISION} {value:MP}", SetValue, "Set the MP it has left", what="mp"
    ),
    for_staff(
        "override slowed {division:DIVISION} {value:MP}",
        SetValue,
        "Set the MP that closed locations cost it this frame",
        what="slowed",
    ),
    for_staff("override commit {division:DIVISION}", SetCommitted, "Let it attack", committed=True),
    for_staff("override hold {division:DIVISION}", SetCommitted, "Make it defend", committed=False),
    for_staff(
        "override neutral {location:LOCATION}", SetOwner, "Make a location neutral", side=None
    ),
    for_staff("override owner {location:LOCATION} {side:SIDE}", SetOwner, "Give a side a location"),
    for_staff("override points {side:SIDE} {points:NUMBER}", SetPoints, "Set a side's score"),
    for_staff(
        "override base {squad:SQUAD} at {field:FIELD}", SetBase, "Base a squad, room or no room"
    ),
    for_staff(
        "override fly {squad:SQUAD} in {aircraft:AIRCRAFT}",
        SetFlying,
        "Record a type that breaks the squad's rotation",
    ),
    for_staff("override rommel", RestoreRommel, "Take back the declaration of Rommel"),
    *STAFF_FORMS,
)
