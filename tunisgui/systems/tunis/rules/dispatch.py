"""Which rule carries out each command, and at which steps of the day (T5)."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from tunisgui.engine import rulebook
from tunisgui.engine.errors import IllegalError
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT, Step
from tunisgui.systems.tunis.rules import (
    air,
    battles,
    day,
    draw,
    engineers,
    entry,
    hall,
    head_on,
    losses,
    movement,
    orders,
    overrides,
    reorganise,
    stand_in,
    supply,
    weather,
)
from tunisgui.systems.tunis.rules.context import RuleContext


class When(NamedTuple):
    steps: tuple[Step, ...]
    reason: str = ""
    rule: str = "T5"


ALWAYS = When(get_args(Step))
_DRAW = When(("draw",), "Units are drawn before the weather.", "T6")
_ENTRY = When(BEFORE_MOVEMENT, "Units come on before movement starts.", "T7")
_COMMANDEER = When(BEFORE_MOVEMENT, "Vehicles are commandeered before movement starts.", "T12")
_WEATHER = When(("draw",), "The weather is rolled once a day.", "T8")
_ORDERS = When(("orders",), "Orders come after the weather and before movement.")
_MOVEMENT = When(("orders", "movement"), "Movement runs once a day, after the weather.")
_CONTEST = When(("movement",), "No head-on contest is open.", "T17")
_BATTLES = When(("battles",), "Battles are settled after movement, until they are ended.", "T19")
_SEATING = When(
    ("orders", "movement", "battles"), "Seats are given from the weather to the battles.", "T20"
)
_DAY_END = When(("battles", "reorganise"), "A day ends after its movement and battles.")
_REORGANISE = When(
    ("reorganise", "draw"), "Units reorganise after the battles, until the next weather.", "T23"
)
_AT_REST = When(
    ("draw", "orders", "battles", "reorganise"), "That cannot be done while units are moving."
)
_LIFT = When(BEFORE_MOVEMENT, "Lifting takes a whole day, so it is ordered before movement.", "T25")
_AIR = When(BEFORE_MOVEMENT, "Air orders are given as the day starts, before movement.", "T27")

RULES: dict[type, tuple[Callable[[RuleContext, Any], None], When]] = {
    c.Draw: (draw.draw, _DRAW),
    c.Enter: (entry.enter, _ENTRY),
    c.EnterAll: (entry.enter_all, _ENTRY),
    c.Drop: (entry.drop, _ENTRY),
    c.Land: (entry.land, _ENTRY),
    c.Wait: (entry.wait, _ENTRY),
    c.Commandeer: (entry.commandeer, _COMMANDEER),
    c.Weather: (weather.roll_weather, _WEATHER),
    c.OrderTo: (orders.order, _ORDERS),
    c.Hold: (orders.hold, _ORDERS),
    c.Resume: (orders.resume, _ORDERS),
    c.Pulse: (movement.pulse, _MOVEMENT),
    c.Move: (movement.move, _MOVEMENT),
    c.RollOff: (head_on.roll_off, _CONTEST),
    c.Choose: (movement.choose, _CONTEST),
    c.Win: (battles.win, _BATTLES),
    c.Continues: (battles.continues, _BATTLES),
    c.Settle: (stand_in.settle, _BATTLES),
    c.Withdraw: (battles.withdraw, _BATTLES),
    c.EndBattles: (battles.end_battles, _BATTLES),
    c.Recon: (head_on.set_recon, _CONTEST),
    c.Losses: (losses.losses, ALWAYS),
    c.Destroyed: (losses.destroyed, ALWAYS),
    c.Regroup: (losses.regroup, ALWAYS),
    c.Attach: (reorganise.attach, _REORGANISE),
    c.Detach: (reorganise.detach, _REORGANISE),
    c.Merge: (reorganise.merge, _REORGANISE),
    c.Split: (reorganise.split, _REORGANISE),
    c.Motorise: (reorganise.motorise, _AT_REST._replace(rule="T13")),
    c.Load: (supply.load, _ENTRY._replace(rule="T24")),
    c.Refill: (supply.refill, _AT_REST),
    c.Supply: (supply.supply, _AT_REST),
    c.Lay: (engineers.lay, _AT_REST),
    c.Lift: (engineers.lift, _LIFT),
    c.Effect: (supply.effect, ALWAYS),
    c.Fly: (air.fly, _AIR),
    c.Ground: (air.ground, _AIR),
    c.Base: (air.base, _AIR),
    c.Lock: (orders.lock, _ORDERS),
    c.Join: (hall.join, ALWAYS),
    c.Leave: (hall.leave, ALWAYS),
    c.Assign: (hall.assign, ALWAYS),
    c.SetTables: (hall.set_tables, ALWAYS),
    c.SetPlayers: (hall.set_players, ALWAYS),
    c.SeatBattle: (hall.seat, _SEATING),
    c.Send: (hall.send, _SEATING),
    c.EndDay: (day.end_day, _DAY_END),
    c.AddDay: (day.add_day, ALWAYS),
    c.Publish: (day.publish, ALWAYS),
    rulebook.Note: (rulebook.note, ALWAYS),
    c.Place: (overrides.place, ALWAYS),
    c.TakeOff: (overrides.take_off, ALWAYS),
    c.SetMobility: (overrides.set_mobility, ALWAYS),
    c.SetStands: (overrides.set_stands, ALWAYS),
    c.SetControl: (overrides.set_control, ALWAYS),
    c.SetPoorDays: (overrides.set_poor_days, ALWAYS),
    rulebook.Reroll: (rulebook.reroll, ALWAYS),
}
_COUNTED = {c.Losses, c.Regroup, c.Load, c.Refill, c.Supply, c.Lay, c.Lift, c.SetStands}
_MAY_CHANGE_BASES = {
    *(c.Weather, c.EndDay, c.AddDay, c.Losses, c.Destroyed),
    *(c.Place, c.TakeOff, c.SetControl, c.SetPoorDays),
}

_WAY_FORWARD: dict[Step, str] = {
    "draw": 'Next: roll the weather ("weather").',
    "orders": 'Next: give orders, then run the movement ("move").',
    "movement": 'Next: finish the movement ("move").',
    "battles": 'Next: enter the results, then "end battles".',
    "reorganise": 'Next: "end day".',
    "finished": 'The campaign is over; staff can "undo" or "add day".',
}


def check_step(command: type, step: Step) -> None:
    when = RULES[command][1]
    if step not in when.steps:
        raise IllegalError(f"{when.reason} {_WAY_FORWARD[step]}", when.rule)


def timely(compiled: CompiledScenario, command: type, step: Step) -> bool:
    """Whether the switches and the step of the day allow a command at all."""
    switched_off = (
        (command in _COUNTED and not compiled.counting)
        or (command in (c.Fly, c.Ground, c.Base) and not compiled.air)
        or (command is c.Publish and not compiled.hidden)
    )
    return not switched_off and step in RULES[command][1].steps


def carry_out(ctx: RuleContext, command: object) -> None:
    kind = type(command)
    if kind in _COUNTED and not ctx.compiled.counting:
        raise IllegalError("This campaign keeps stands and stores on the unit cards.", "T22")
    check_step(kind, ctx.state.step)
    ctx.minds_locks = RULES[kind][1].steps in (BEFORE_MOVEMENT, _ORDERS.steps)
    RULES[kind][0](ctx, command)
    if ctx.state.people:
        hall.tidy(ctx)
    if kind in _COUNTED:
        head_on.recount_recon(ctx)
    if ctx.compiled.air and kind in _MAY_CHANGE_BASES and ctx.state.step in BEFORE_MOVEMENT:
        air.rebase(ctx)
