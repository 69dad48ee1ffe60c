"""How each command is written."""

from tunisgui.engine.grammar import Grammar, for_either, for_staff
from tunisgui.engine.rulebook import STAFF_FORMS
from tunisgui.systems.tunis.language import commands as c

GRAMMAR = Grammar(
    for_staff("draw [{units:UNIT_POOL+}]", c.Draw, "Draw at random, or name the units drawn (T6)"),
    for_either(
        "enter {units:UNIT_NEW+} at {box:BOX_ENTRY}", c.Enter, "Bring units on by road (T7)"
    ),
    for_either("enter all", c.EnterAll, "Spread waiting road units over the open entries (T7)"),
    for_either("drop {units:UNIT_AIR+} on {box:BOX}", c.Drop, "Order an air drop (T11)"),
    for_either("land {units:UNIT_SEA+} at {box:BOX_BEACH}", c.Land, "Order a landing (T11)"),
    for_either("wait {units:UNIT_NEW+}", c.Wait, "Cancel an entry, drop or landing (T7)"),
    for_either("commandeer {unit:UNIT_FOOT} [{die:DIE}]", c.Commandeer, "Roll for vehicles (T12)"),
    for_staff("weather [{die:DIE}]", c.Weather, "Roll the weather, or type a real die (T8)"),
    for_either(
        "order {units:UNIT_FREE+} to {box:BOX} [via {via:BOX+}]",
        c.OrderTo,
        "Give units a route (T14)",
    ),
    for_either("hold {units:UNIT_FREE+}", c.Hold, "Cancel an order (T14)"),
    for_either(
        "resume [{units:UNIT_LAPSED+}]", c.Resume, "Take up yesterday's unfinished routes (T15)"
    ),
    for_staff("pulse", c.Pulse, "Run one phase (T14)"),
    for_staff("move", c.Move, "Run all the phases that remain (T14)"),
    for_staff(
        "rolloff {unit:UNIT_CONTEST} [{allied_die:DIE} [{axis_die:DIE}]]",
        c.RollOff,
        "Roll off a head-on contest; the first side's die comes first (T17)",
    ),
    for_either("attack {unit:UNIT_CONTEST}", c.Choose, "The winner crosses (T17)", choice="attack"),
    for_either("receive {unit:UNIT_CONTEST}", c.Choose, "The winner stays (T17)", choice="receive"),
    for_staff(
        "result {box:BOX_BATTLE} continues", c.Continues, "The battle goes on tomorrow (T19)"
    ),
    for_staff(
        "result {box:BOX_BATTLE} {side:SIDE} win surrender",
        c.Win,
        "The beaten side surrenders (T19)",
        retreat=None,
    ),
    for_staff(
        "result {box:BOX_BATTLE} {side:SIDE} win retreat {retreat:BOX_EXIT}",
        c.Win,
        "The beaten side retreats by an exit that it holds (T19)",
    ),
    for_staff("settle all", c.Settle, "The stand-in settles each open battle (T20)", box=None),
    for_staff(
        "settle {box:BOX_BATTLE} [{die:PERCENTILE}]",
        c.Settle,
        "The stand-in, not CD3, gives a result and losses on a D100 (T20)",
    ),
    for_either(
        "stay {side:SIDE} at {box:BOX_BATTLE}", c.Withdraw, "Cancel a withdrawal (T19)", to=None
    ),
    for_either(
        "withdraw {side:SIDE} from {box:BOX_BATTLE} to {to:BOX_EXIT}",
        c.Withdraw,
        "Leave a continuing battle in secret, by an exit that it holds (T19)",
    ),
    for_staff(
        "exits {side:SIDE} at {box:BOX_BATTLE} none", c.GrantExits, "It holds none (T19)", exits=()
    ),
    for_staff(
        "exits {side:SIDE} at {box:BOX_BATTLE} as proposed",
        c.GrantExits,
        "Take a grant of exits back (T19)",
        exits=None,
    ),
    for_staff(
        "exits {side:SIDE} at {box:BOX_BATTLE} {exits:BOX_EXIT+}",
        c.GrantExits,
        "Grant the exits that a side holds today, in place of any others (T19)",
    ),
    for_staff(
        "return {box:BOX_BATTLE} because {why:TEXT}",
        c.SendBack,
        "Send a result back to its referee (T19)",
    ),
    for_staff("end battles", c.EndBattles, "Apply retreats and withdrawals (T19)"),
    for_staff(
        "recon {unit:UNIT_CONTEST} nobody", c.Recon, "Give neither side the bonus (T17)", side=None
    ),
    for_staff(
        "recon {unit:UNIT_CONTEST} {side:SIDE}", c.Recon, "Say who has more recon stands (T17)"
    ),
    for_staff(
        "losses {unit:UNIT_FIELD} none [on day {day:DAY}]", c.Losses, "No change (T22)", amounts=()
    ),
    for_staff(
        "losses {unit:UNIT_FIELD} {amounts:AMOUNT+} [on day {day:DAY}]",
        c.Losses,
        "Stands lost and ammunition spent; it replaces that day's slip (T22)",
    ),
    for_staff("destroyed {units:UNIT_FIELD+}", c.Destroyed, "Units are wiped out (T22)"),
    for_staff(
        "regroup [{unit:UNIT_FIELD} [on day {day:DAY}]]",
        c.Regroup,
        "Confirm what is proposed (T22)",
        amounts=None,
    ),
    for_staff("regroup {unit:UNIT_FIELD} as none", c.Regroup, "No stand returns (T22)", amounts=()),
    for_staff(
        "regroup {unit:UNIT_FIELD} as {amounts:AMOUNT+}", c.Regroup, "Say what returns (T22)"
    ),
    for_either(
        "attach {units:UNIT_FIELD+} to {to:UNIT_FIELD}", c.Attach, "Join a larger unit (T23)"
    ),
    for_either("detach {units:UNIT_ATTACHED+}", c.Detach, "Leave a command (T23)"),
    for_either(
        "merge {units:UNIT_FIELD+} into {into:UNIT_FIELD}", c.Merge, "Become one unit (T23)"
    ),
    for_either("decline {unit:UNIT_FIELD}", c.Propose, "Drop that proposal (T23)", into=None),
    for_either(
        "propose {unit:UNIT_FIELD} into {into:UNIT_FIELD}",
        c.Propose,
        "Put a merger to High Command (T23)",
    ),
    for_either(
        "split {unit:UNIT_FIELD} [{amounts:AMOUNT+}]", c.Split, "Make a new unit of these (T23)"
    ),
    for_staff(
        "motorise {unit:UNIT_FIELD} [with trucks from {trucks_from:UNIT_FIELD}]",
        c.Motorise,
        "Give a unit captured vehicles, or a column's empty trucks (T13)",
    ),
    for_either(
        "load {unit:UNIT_NEW} {amounts:AMOUNT+}", c.Load, "Fix its own vehicles' load (T24)"
    ),
    for_either("refill {unit:UNIT_FIELD} [{amounts:AMOUNT+}]", c.Refill, "Draw on that load (T24)"),
    for_either(
        "supply {unit:UNIT_FIELD} from {column:UNIT_COLUMN} with {amounts:AMOUNT+}",
        c.Supply,
        "Turn a column's tons into ammunition (T24)",
    ),
    for_either("lay {unit:UNIT_FIELD} {amounts:AMOUNT+}", c.Lay, "Lay mines and wire (T25)"),
    for_either("lift {units:UNIT_FREE+}", c.Lift, "Spend the day recovering them (T25)"),
    for_staff(
        "effect {unit:UNIT_CUTOFF} {text:TEXT}", c.Effect, "Record what being cut off does (T26)"
    ),
    for_either("fly {squadrons:SQUADRON+} to {box:BOX}", c.Fly, "Order an air mission (T27)"),
    for_either("ground {squadrons:SQUADRON+}", c.Ground, "Cancel a mission (T27)"),
    for_either(
        "reserve {squadrons:SQUADRON+}", c.Base, "Take squadrons off their field (T27)", box=None
    ),
    for_either(
        "base {squadrons:SQUADRON+} at {box:BOX_FIELD}", c.Base, "Move them to a field (T27)"
    ),
    for_staff("end day", c.EndDay, "End the battles and the day (T5)"),
    for_either("lock {side:SIDE}", c.Lock, "Close a side's orders for the day", locked=True),
    for_staff("unlock {side:SIDE}", c.Lock, "Open them again", locked=False),
    for_staff(
        "join referee {name:TEXT}", c.Join, "A referee arrives (T20)", role="referee", side=None
    ),
    for_staff(
        "join {side:SIDE} high command {name:TEXT}",
        c.Join,
        "A High Command arrives (T20)",
        role="high command",
        plays=False,
    ),
    for_staff(
        "join {side:SIDE} playing high command {name:TEXT}",
        c.Join,
        "One who also draws a unit, and commands it at a table (T20)",
        role="high command",
        plays=True,
    ),
    for_staff(
        "join staff {name:TEXT}", c.Join, "One of the staff arrives (T20)", role="staff", side=None
    ),
    for_staff(
        "join {side:SIDE} commander {name:TEXT}", c.Join, "A player arrives (T20)", role="commander"
    ),
    for_staff("leave {name:PERSON}", c.Leave, "Someone goes home (T20)"),
    for_either("assign {units:UNIT+} to {name:PERSON}", c.Assign, "Give units to a player (T20)"),
    for_staff("players unlimited", c.SetPlayers, "Stop counting commanders (T20)", number=None),
    for_staff("players {number:NUMBER}", c.SetPlayers, "Commanders a side, with no roster (T20)"),
    for_staff("tables {number:TABLE}", c.SetTables, "Say how many tables the hall has (T20)"),
    for_staff(
        "unseat {box:BOX_BATTLE}", c.SeatBattle, "Take a battle off its table (T20)", table=None
    ),
    for_staff("seat {box:BOX_BATTLE} at table {table:TABLE}", c.SeatBattle, "Put it on one (T20)"),
    for_staff("send {name:PERSON} to {box:BOX_BATTLE}", c.Send, "Choose someone's table (T20)"),
    for_staff("add day", c.AddDay, "Lengthen the campaign by one day (T5)"),
    for_staff("publish", c.Publish, "Show everyone control and the score, in hidden play (T32)"),
    for_staff("override place {units:UNIT+} at {box:BOX}", c.Place, "Put units in any box"),
    for_staff(
        "override remove {units:UNIT+}", c.TakeOff, "Take units out of play", status="removed"
    ),
    for_staff("override wait {units:UNIT+}", c.TakeOff, "Put units in the tray", status="waiting"),
    for_staff(
        "override pool {units:UNIT+}", c.TakeOff, "Put units back in the pool", status="pool"
    ),
    for_staff("override mobility {unit:UNIT} {mobility:MOBILITY}", c.SetMobility, "Set a mobility"),
    for_staff(
        "override stands {unit:UNIT} {kind:KIND} {number:NUMBER}",
        c.SetStands,
        "Set how many of a kind of stand or store a unit has",
    ),
    for_staff("override control {box:BOX} nobody", c.SetControl, "Give a box to nobody", side=None),
    for_staff("override control {box:BOX} {side:SIDE}", c.SetControl, "Give a box to a side"),
    for_staff("override poor days {number:NUMBER}", c.SetPoorDays, "Set the count of poor days"),
    *STAFF_FORMS,
)
