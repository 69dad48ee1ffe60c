"""How each command is written."""

from tunisgui.core.grammar import Form, Grammar
from tunisgui.systems.tunis import commands as c


def _staff(pattern: str, command: type, help: str, **fixed: object) -> Form:
    return Form(pattern, command, help, staff_only=True, fixed=fixed)


def _side(pattern: str, command: type, help: str, **fixed: object) -> Form:
    return Form(pattern, command, help, fixed=fixed)


GRAMMAR = Grammar(
    _staff("draw [{units:UNIT_POOL+}]", c.Draw, "Draw at random, or name the units drawn (T6)"),
    _side("enter {units:UNIT_NEW+} at {box:BOX_ENTRY}", c.Enter, "Bring units on by road (T7)"),
    _side("enter all", c.EnterAll, "Spread waiting road units over the open entries (T7)"),
    _side("drop {units:UNIT_AIR+} on {box:BOX}", c.Drop, "Order an air drop (T11)"),
    _side("land {units:UNIT_SEA+} at {box:BOX_BEACH}", c.Land, "Order a landing (T11)"),
    _side("wait {units:UNIT_NEW+}", c.Wait, "Cancel an entry, drop or landing (T7)"),
    _side("commandeer {unit:UNIT_FOOT} [{die:DIE}]", c.Commandeer, "Roll for vehicles (T12)"),
    _staff("weather [{die:DIE}]", c.Weather, "Roll the weather, or type a real die (T8)"),
    _side(
        "order {units:UNIT_FREE+} to {box:BOX} [via {via:BOX+}]",
        c.OrderTo,
        "Give units a route (T14)",
    ),
    _side("hold {units:UNIT_FREE+}", c.Hold, "Cancel an order (T14)"),
    _side("resume [{units:UNIT_LAPSED+}]", c.Resume, "Take up yesterday's unfinished routes (T15)"),
    _staff("pulse", c.Pulse, "Run one phase (T14)"),
    _staff("move", c.Move, "Run all the phases that remain (T14)"),
    _staff(
        "rolloff {unit:UNIT_CONTEST} [{allied_die:DIE} [{axis_die:DIE}]]",
        c.RollOff,
        "Roll off a head-on contest; the Allied die comes first (T17)",
    ),
    _side("attack {unit:UNIT_CONTEST}", c.Choose, "The winner crosses (T17)", choice="attack"),
    _side("receive {unit:UNIT_CONTEST}", c.Choose, "The winner stays (T17)", choice="receive"),
    _staff("result {box:BOX_BATTLE} continues", c.Continues, "The battle goes on tomorrow (T19)"),
    _staff(
        "result {box:BOX_BATTLE} {side:SIDE} win surrender",
        c.Win,
        "The beaten side surrenders (T19)",
        retreat=None,
    ),
    _staff(
        "result {box:BOX_BATTLE} {side:SIDE} win retreat {retreat:BOX_EXIT}",
        c.Win,
        "The beaten side retreats by an exit that it holds (T19)",
    ),
    _staff("settle all", c.Settle, "The stand-in settles each open battle (T20)", box=None),
    _staff(
        "settle {box:BOX_BATTLE} [{die:PERCENTILE}]",
        c.Settle,
        "The stand-in, not CD3, gives a result and losses on a D100 (T20)",
    ),
    _side("stay {side:SIDE} at {box:BOX_BATTLE}", c.Withdraw, "Cancel a withdrawal (T19)", to=None),
    _side(
        "withdraw {side:SIDE} from {box:BOX_BATTLE} to {to:BOX_EXIT}",
        c.Withdraw,
        "Leave a continuing battle, in secret (T19)",
    ),
    _staff("end battles", c.EndBattles, "Apply retreats and withdrawals (T19)"),
    _staff(
        "recon {unit:UNIT_CONTEST} nobody", c.Recon, "Give neither side the bonus (T17)", side=None
    ),
    _staff("recon {unit:UNIT_CONTEST} {side:SIDE}", c.Recon, "Say who has more recon stands (T17)"),
    _staff(
        "losses {unit:UNIT_FIELD} none [on day {day:DAY}]", c.Losses, "No change (T22)", amounts=()
    ),
    _staff(
        "losses {unit:UNIT_FIELD} {amounts:AMOUNT+} [on day {day:DAY}]",
        c.Losses,
        "Stands lost and ammunition spent; it replaces that day's slip (T22)",
    ),
    _staff("destroyed {units:UNIT_FIELD+}", c.Destroyed, "Units are wiped out (T22)"),
    _staff(
        "regroup [{unit:UNIT_FIELD} [on day {day:DAY}]]",
        c.Regroup,
        "Confirm what is proposed (T22)",
        amounts=None,
    ),
    _staff("regroup {unit:UNIT_FIELD} as none", c.Regroup, "No stand returns (T22)", amounts=()),
    _staff("regroup {unit:UNIT_FIELD} as {amounts:AMOUNT+}", c.Regroup, "Say what returns (T22)"),
    _side("attach {units:UNIT_FIELD+} to {to:UNIT_FIELD}", c.Attach, "Join a larger unit (T23)"),
    _side("detach {units:UNIT_ATTACHED+}", c.Detach, "Leave a command (T23)"),
    _side("merge {units:UNIT_FIELD+} into {into:UNIT_FIELD}", c.Merge, "Become one unit (T23)"),
    _side("split {unit:UNIT_FIELD} [{amounts:AMOUNT+}]", c.Split, "Make a new unit of these (T23)"),
    _staff(
        "motorise {unit:UNIT_FIELD} [with trucks from {trucks_from:UNIT_FIELD}]",
        c.Motorise,
        "Give a unit captured vehicles, or a column's empty trucks (T13)",
    ),
    _side("load {unit:UNIT_NEW} {amounts:AMOUNT+}", c.Load, "Fix its own vehicles' load (T24)"),
    _side("refill {unit:UNIT_FIELD} [{amounts:AMOUNT+}]", c.Refill, "Draw on that load (T24)"),
    _side(
        "supply {unit:UNIT_FIELD} from {column:UNIT_COLUMN} with {amounts:AMOUNT+}",
        c.Supply,
        "Turn a column's tons into ammunition (T24)",
    ),
    _side("lay {unit:UNIT_FIELD} {amounts:AMOUNT+}", c.Lay, "Lay mines and wire (T25)"),
    _side("lift {units:UNIT_FREE+}", c.Lift, "Spend the day recovering them (T25)"),
    _staff(
        "effect {unit:UNIT_CUTOFF} {text:TEXT}", c.Effect, "Record what being cut off does (T26)"
    ),
    _side("fly {squadrons:SQUADRON+} to {box:BOX}", c.Fly, "Order an air mission (T27)"),
    _side("ground {squadrons:SQUADRON+}", c.Ground, "Cancel a mission (T27)"),
    _side(
        "reserve {squadrons:SQUADRON+}", c.Base, "Take squadrons off their field (T27)", box=None
    ),
    _side("base {squadrons:SQUADRON+} at {box:BOX_FIELD}", c.Base, "Move them to a field (T27)"),
    _staff("end day", c.EndDay, "End the battles and the day (T5)"),
    _side("lock {side:SIDE}", c.Lock, "Close a side's orders for the day", locked=True),
    _staff("unlock {side:SIDE}", c.Lock, "Open them again", locked=False),
    _staff(
        "join referee {name:TEXT}", c.Join, "A referee arrives (T20)", role="referee", side=None
    ),
    _staff(
        "join {side:SIDE} high command {name:TEXT}",
        c.Join,
        "A High Command arrives (T20)",
        role="high command",
    ),
    _staff(
        "join {side:SIDE} commander {name:TEXT}", c.Join, "A player arrives (T20)", role="commander"
    ),
    _staff("leave {name:PERSON}", c.Leave, "Someone goes home (T20)"),
    _side("assign {units:UNIT+} to {name:PERSON}", c.Assign, "Give units to a player (T20)"),
    _staff("players unlimited", c.SetPlayers, "Stop counting commanders (T20)", number=None),
    _staff("players {number:NUMBER}", c.SetPlayers, "Commanders a side, with no roster (T20)"),
    _staff("tables {number:TABLE}", c.SetTables, "Say how many tables the hall has (T20)"),
    _staff(
        "unseat {box:BOX_BATTLE}", c.SeatBattle, "Take a battle off its table (T20)", table=None
    ),
    _staff("seat {box:BOX_BATTLE} at table {table:TABLE}", c.SeatBattle, "Put it on one (T20)"),
    _staff("send {name:PERSON} to {box:BOX_BATTLE}", c.Send, "Choose someone's table (T20)"),
    _staff("add day", c.AddDay, "Lengthen the campaign by one day (T5)"),
    _staff("publish", c.Publish, "Show everyone control and the score, in hidden play (T32)"),
    _staff("note {text:TEXT}", c.Note, "Write in the staff's log (T31)"),
    _staff("override place {units:UNIT+} at {box:BOX}", c.Place, "Put units in any box"),
    _staff("override remove {units:UNIT+}", c.TakeOff, "Take units out of play", status="removed"),
    _staff("override wait {units:UNIT+}", c.TakeOff, "Put units in the tray", status="waiting"),
    _staff("override pool {units:UNIT+}", c.TakeOff, "Put units back in the pool", status="pool"),
    _staff("override mobility {unit:UNIT} {mobility:MOBILITY}", c.SetMobility, "Set a mobility"),
    _staff(
        "override stands {unit:UNIT} {kind:KIND} {number:NUMBER}",
        c.SetStands,
        "Set how many of a kind of stand or store a unit has",
    ),
    _staff("override control {box:BOX} nobody", c.SetControl, "Give a box to nobody", side=None),
    _staff("override control {box:BOX} {side:SIDE}", c.SetControl, "Give a box to a side"),
    _staff("override poor days {number:NUMBER}", c.SetPoorDays, "Set the count of poor days"),
    _staff("override reroll", c.Reroll, "Shake the app's dice, so that an undone roll can differ"),
)
