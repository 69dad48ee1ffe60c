"""Which rule carries out each command, and at which steps of the day (T5)."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from tunisgui.core.errors import IllegalError
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis.rules import (
    battles,
    day,
    draw,
    entry,
    head_on,
    movement,
    orders,
    overrides,
    weather,
)
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.words import BEFORE_MOVEMENT, Step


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
_DAY_END = When(("battles", "reorganise"), "A day ends after its movement and battles.")

RULES: dict[type, tuple[Callable[[Play, Any], None], When]] = {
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
    c.Withdraw: (battles.withdraw, _BATTLES),
    c.EndBattles: (battles.end_battles, _BATTLES),
    c.EndDay: (day.end_day, _DAY_END),
    c.AddDay: (day.add_day, ALWAYS),
    c.Publish: (day.publish, ALWAYS),
    c.Note: (overrides.note, ALWAYS),
    c.Place: (overrides.place, ALWAYS),
    c.TakeOff: (overrides.take_off, ALWAYS),
    c.SetMobility: (overrides.set_mobility, ALWAYS),
    c.SetStands: (overrides.set_stands, ALWAYS),
    c.SetControl: (overrides.set_control, ALWAYS),
    c.SetPoorDays: (overrides.set_poor_days, ALWAYS),
    c.Reroll: (overrides.reroll, ALWAYS),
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


def carry_out(play: Play, command: object) -> None:
    check_step(type(command), play.state.step)
    RULES[type(command)][0](play, command)
