"""Legal commands chosen at random from a view: the test for dead ends."""

from random import Random

from tunisgui.core.errors import IllegalError
from tunisgui.core.picture import Grab
from tunisgui.core.report import STAFF
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis.dragging import Dragging
from tunisgui.systems.tunis.prompts import choices, prompt, wins
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.view import TunisView
from tunisgui.systems.tunis.vocabulary import is_new
from tunisgui.systems.tunis.words import BEFORE_MOVEMENT, SIDES

_MOVE_ON = 0.08  # staff's chance of closing a step that still has things to do


def random_command(theatre: Theatre, view: TunisView, rng: Random) -> object | None:
    staff = view.audience == STAFF
    if not staff or rng.random() > _MOVE_ON:
        command = _optional(theatre, view, rng)
        if command is not None or not staff:
            return command
    if view.step == "orders":
        return rng.choice([c.Move(), c.Pulse()])
    actions = prompt(theatre, view).actions
    if not actions:
        return None
    action = actions[0] if view.step == "draw" else rng.choice(actions)
    return rng.choice(action.menu).command if action.menu else action.command


def _optional(theatre: Theatre, view: TunisView, rng: Random) -> object | None:
    """Something that the audience may do, but need not."""
    if view.step in BEFORE_MOVEMENT:
        return _before_movement(theatre, view, rng)
    mine = [k for k in view.contests if k.winner and view.commands(k.winner) and not k.choice]
    if mine:
        return rng.choice(choices(rng.choice(mine))).command
    if view.step != "battles" or not view.battles or rng.random() < 0.6:
        return None
    box = rng.choice(list(view.battles))
    battle, side = view.battles[box], rng.choice(SIDES)
    if battle.result and not battle.result.winner and view.commands(side):
        exits = [exit.box for exit in battle.exits[side] if not exit.blocked]
        return c.Withdraw(side, box, rng.choice([*exits, None]))
    if battle.result is None and view.audience == STAFF:
        return rng.choice(wins(theatre, view, box, side).menu).command
    return None


def _before_movement(theatre: Theatre, view: TunisView, rng: Random) -> object | None:
    units = [
        unit
        for unit in view.own_units()
        if (unit.status == "waiting" and not unit.assault)
        or unit.commandeer_needs is not None
        or (view.step == "orders" and unit.box and unit.box not in view.battles and not unit.route)
    ]
    if not units:
        return None
    unit = rng.choice(units)
    if unit.commandeer_needs is not None:
        return c.Commandeer(unit.id)
    if unit.unfinished and rng.random() < 0.5:
        try:
            Dragging(theatre).plan(view, unit, unit.unfinished)
        except IllegalError:
            return c.Hold((unit.id,))
        return c.Resume((unit.id,))
    dragging = Dragging(theatre)
    grab = Grab((unit.id,), from_tray=unit.box is None and is_new(unit))
    boxes = list(dragging.reach(view, grab))
    return dragging.preview(view, grab, rng.choice(boxes)).commands[0] if boxes else None
