"""Legal commands chosen at random from a view: the test for dead ends."""

from random import Random

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Amount
from tunisgui.presentation.controls import Ask, Fill, as_command
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT
from tunisgui.systems.tunis.presentation.dragging import Dragging
from tunisgui.systems.tunis.presentation.offers import Actions
from tunisgui.systems.tunis.presentation.prompts import choices, prompt, wins
from tunisgui.systems.tunis.rules.amounts import is_ammo
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes

_MOVE_ON = 0.08  # staff's chance of closing a step that still has things to do
_BOOKKEEPING = 0.3


def random_command(compiled: CompiledScenario, view: TunisView, rng: Random) -> Command | None:
    staff = view.audience == STAFF
    if rng.random() < _BOOKKEEPING and (command := _bookkeeping(compiled, view, rng)):
        return command
    if not staff or rng.random() > _MOVE_ON:
        command = _optional(compiled, view, rng)
        if command is not None or not staff:
            return command
    if view.step == "orders":
        return rng.choice([c.Move(), c.Pulse()])
    actions = prompt(compiled, view).actions
    if not actions:
        return None
    action = actions[0] if view.step == "draw" else rng.choice(actions)
    return as_command((rng.choice(action.menu) if action.menu else action).command)


def _bookkeeping(compiled: CompiledScenario, view: TunisView, rng: Random) -> Command | None:
    """Losses, reorganising, stores and air, drawn from what the window would offer."""
    units = [unit for unit in view.own_units() if unit.box]
    if view.step == "finished" or not units:
        return None
    unit = rng.choice(units)
    if view.audience == STAFF and view.step == "battles" and unit.box in view.battles:
        held = (unit.stands or {}) | {k: n for k, n in (unit.stores or {}).items() if is_ammo(k)}
        if compiled.counting and all(slip.day != view.day for slip in unit.casualties):
            return c.Losses(unit.id, tuple(Amount(rng.randint(0, n), k) for k, n in held.items()))
    name = rng.choice(list(view.squadrons)) if view.squadrons and rng.random() < 0.3 else unit.id
    offered = Actions(compiled, view).of([name])
    if not (actions := [each for each in offered if not isinstance(each.command, Fill)]):
        return None
    action = rng.choice(actions)
    command = rng.choice(action.menu).command if action.menu else action.command
    if isinstance(command, c.Resume | c.Hold | c.Wait):
        return None
    if not isinstance(command, Ask):
        return as_command(command)
    verb, *words = command.line.split()
    if not command.dials:
        return c.Effect(name, "morale one lower")
    dial = rng.choice(command.dials)
    amounts = (Amount(rng.randint(1, dial.most), dial.name),)
    if verb == "split":
        stands = unit.stands or {}
        spare = dial.name in stands and amounts[0].number < sum(stands.values())
        return c.Split(name, amounts) if spare else None
    if verb == "supply":
        return c.Supply(name, words[2], amounts)
    if verb == "regroup":
        return c.Regroup(name)
    return {"load": c.Load, "refill": c.Refill, "lay": c.Lay}[verb](name, amounts)


def _optional(compiled: CompiledScenario, view: TunisView, rng: Random) -> Command | None:
    """Something that the audience may do, but need not."""
    if view.step in BEFORE_MOVEMENT:
        return _before_movement(compiled, view, rng)
    mine = [k for k in view.contests if k.winner and view.commands(k.winner) and not k.choice]
    if mine:
        return as_command(rng.choice(choices(rng.choice(mine))).command)
    if view.step != "battles" or not view.battles or rng.random() < 0.6:
        return None
    box = rng.choice(list(view.battles))
    battle, side = view.battles[box], rng.choice(SIDES)
    if battle.result and not battle.result.winner and view.commands(side):
        exits = [exit.box for exit in battle.exits[side] if view.may_leave_by(exit)]
        return c.Withdraw(side, box, rng.choice([*exits, None]))
    if battle.result is None and view.audience == STAFF:
        return as_command(rng.choice(wins(compiled, view, box, side).menu).command)
    return None


def _before_movement(compiled: CompiledScenario, view: TunisView, rng: Random) -> Command | None:
    units = [
        unit
        for unit in view.own_units()
        if not (unit.with_parent and view.bars_parting(unit))
        if (unit.status == "waiting" and not unit.assault)
        or unit.commandeer_needs is not None
        or (view.step == "orders" and unit.box and unit.box not in view.battles and not unit.route)
    ]
    if not units:
        return None
    unit = rng.choice(units)
    if unit.commandeer_needs is not None:
        return c.Commandeer(unit.id)
    boxes = list(compiled.boxes)
    dragging = Dragging(compiled)
    if unit.box:
        stops = unit.unfinished or rng.sample(boxes, min(len(boxes), rng.choice([1, 1, 1, 2])))
        try:
            dragging.plan(view, unit, stops)
        except IllegalError:
            return c.Hold((unit.id,))
        if unit.unfinished:
            return c.Resume((unit.id,))
        return c.OrderTo((unit.id,), stops[-1], tuple(stops[:-1]))
    entries = [box for box in compiled.entries_of[unit.side] if box not in view.closed_entries]
    kind = ASSAULT_KIND.get(unit.mobility)
    zones = assault_boxes(compiled, unit.side, kind) if kind and view.drops_possible else []
    if zones and rng.random() < 0.8:
        return (c.Drop if kind == "drop" else c.Land)((unit.id,), rng.choice(zones))
    return c.Enter((unit.id,), rng.choice(entries)) if entries else None
