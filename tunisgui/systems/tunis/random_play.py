"""Legal commands chosen at random from a view: the test for dead ends."""

from random import Random

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis.dragging import Dragging
from tunisgui.systems.tunis.prompts import choices, prompt, wins
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.view import TunisView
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
    boxes = list(theatre.boxes)
    dragging = Dragging(theatre)
    if unit.box:
        stops = unit.unfinished or rng.sample(boxes, min(len(boxes), rng.choice([1, 1, 1, 2])))
        try:
            dragging.plan(view, unit, stops)
        except IllegalError:
            return c.Hold((unit.id,))
        if unit.unfinished:
            return c.Resume((unit.id,))
        return c.OrderTo((unit.id,), stops[-1], tuple(stops[:-1]))
    entries = [box for box in theatre.entries_of[unit.side] if box not in view.closed_entries]
    kind = ASSAULT_KIND.get(unit.mobility)
    if kind and (zones := dragging.assault_boxes(view, unit.side, kind)) and rng.random() < 0.8:
        return (c.Drop if kind == "drop" else c.Land)((unit.id,), rng.choice(zones))
    return c.Enter((unit.id,), rng.choice(entries)) if entries else None
