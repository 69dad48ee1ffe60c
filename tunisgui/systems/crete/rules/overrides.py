"""The staff's last word. Each is reported only to those who may know of the thing changed."""

import math
from functools import partial

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.engine.value import Command
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.compiled import type_name
from tunisgui.systems.crete.model.state import Stand
from tunisgui.systems.crete.rules import air, caches, commitments, partisans, paths, works
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, RuleContext


def _log(ctx: RuleContext, text: str, secret_of: str = "") -> None:
    if secret_of:
        ctx.tell(secret_of, text, tone="override")
    else:
        ctx.say(text, tone="override")


def _overrule(kind: type[Command], ctx: RuleContext, command: Command) -> None:
    ctx.overruled = True
    RULES.carry_out(ctx, kind(**vars(command)))


for _kind, _anyway in c.ANYWAY.items():
    RULES.rule(_anyway, *IN_PLAY)(partial(_overrule, _kind))


@RULES.rule(c.Put)
def put(ctx: RuleContext, command: c.Put) -> None:
    state, name, at = ctx.state, command.counter, c.point(command)
    if name in state.hidden:
        state.hidden[name] = at
    elif cache := state.caches.get(name):
        caches.shift(ctx, cache, at)
    elif work := state.works.get(name):
        state.works[name] = work.replace(at=at)
    elif plane := state.aircraft.get(name):
        since = plane.since if plane.mission else state.turn
        air.take_off_map(ctx, plane, "ready")
        ctx.alter_aircraft(plane, at=at, mission=plane.mission or "general", since=since)
    else:
        ctx.alter(
            state.stands[name], at=at, start=at, via=(), aim=None, plan=None, eliminated=False
        )
    _log(ctx, f"{name} is placed at {ctx.ground.where(at)}.", ALLIES * (name in state.hidden))


@RULES.rule(c.Remove)
def remove(ctx: RuleContext, command: c.Remove) -> None:
    state, name = ctx.state, command.counter
    if name in state.hidden:
        del state.hidden[name]
        secret = str(ALLIES)
    elif cache := state.caches.get(name):
        caches.shift(ctx, cache, None)
        secret = ""
    elif state.works.pop(name, None):
        secret = ""
    elif plane := state.aircraft.get(name):
        air.take_off_map(ctx, plane, "away")
        secret = AXIS * (plane.at is None)
    elif state.stands[name].in_reserve:
        # An eliminated stand is public, and nobody but the Germans ever knew of this one.
        del state.stands[name]
        secret = AXIS
    else:
        ctx.lose(state.stands[name])
        secret = ""
    _log(ctx, f"{name} is out of play.", secret)


@RULES.rule(c.Add)
def add(ctx: RuleContext, command: c.Add) -> None:
    name, at = ctx.new_id("N"), (command.x, command.y)
    title = command.name[:120] or type_name(command.type)
    ctx.state.stands[name] = Stand(
        name, title, command.side, command.type, "regular", 8, at=at, start=at
    ).fresh()
    _log(ctx, f"{name} {title} is added at {ctx.ground.where(at)}: regular, morale 8.")


@RULES.rule(c.AddPartisan)
def add_partisan(ctx: RuleContext, _: Command) -> None:
    _log(ctx, f"{partisans.recruit(ctx)} joins the partisans.", ALLIES)


@RULES.rule(c.SetMark)
def set_mark(ctx: RuleContext, command: c.SetMark) -> None:
    stand = ctx.stand(command.stand)
    if command.on:
        ctx.mark(stand, command.mark)
    else:
        ctx.mark(stand, clear=[command.mark])
    _log(ctx, f"{stand.id} is {'now' if command.on else 'no longer'} marked {command.mark}.")


@RULES.rule(c.SetStand)
def set_stand(ctx: RuleContext, command: c.SetStand) -> None:
    stand = ctx.state.stands[command.stand]
    ctx.alter(stand, quality=command.quality, morale=command.morale)
    _log(ctx, f"{stand.id} is {command.quality}, morale {command.morale}.", AXIS * stand.in_reserve)


@RULES.rule(c.SetHits)
def set_hits(ctx: RuleContext, command: c.SetHits) -> None:
    stand = ctx.alter(ctx.stand(command.stand), hits=command.hits)
    _log(ctx, f"{stand.id} has {count(stand.hits, 'hit')}.")


@RULES.rule(c.SetAircraft)
def set_aircraft(ctx: RuleContext, command: c.SetAircraft) -> None:
    plane = ctx.state.aircraft[command.aircraft]
    air.take_off_map(ctx, plane, command.status)
    _log(ctx, f"{plane.id} is {command.status}.", AXIS * (plane.at is None))


@RULES.rule(c.SetDamage)
def set_damage(ctx: RuleContext, command: c.SetDamage) -> None:
    if (structure := ctx.ground.structures.get(command.structure)) is None:
        raise IllegalError(f"{command.structure} is not a structure.", "C1")
    points = ctx.state.damage[structure.name] = min(command.points, structure.strength)
    _log(ctx, f"The damage to {structure} is {points} of {structure.strength}.")


@RULES.rule(c.SetStores)
def set_stores(ctx: RuleContext, command: c.SetStores) -> None:
    ctx.state.stores = command.tons
    _log(ctx, f"The German stores are {count(command.tons, 'ton')}.", AXIS)


@RULES.rule(c.SetSupply)
def set_supply(ctx: RuleContext, command: c.SetSupply) -> None:
    ctx.state.supplied = command.supplied
    _log(ctx, f"The Commonwealth is {'in' if command.supplied else 'out of'} supply until dawn.")


@RULES.rule(c.SetCutOff)
def set_cut_off(ctx: RuleContext, command: c.SetCutOff) -> None:
    name, out = paths.tracer(ctx, command.stand).id, set(ctx.state.cut_off)
    ctx.state.cut_off = tuple(sorted(out - {name} if command.supplied else out | {name}))
    _log(ctx, f"The path of {name} counts as {'open' if command.supplied else 'cut'} last night.")


@RULES.rule(c.AddWork)
def add_work(ctx: RuleContext, command: c.AddWork) -> None:
    ctx.ground.check_land(at := (command.x, command.y))
    work = works.add(ctx, command.work, at)
    _log(ctx, f"{work.name} {work.id} is added at {ctx.ground.where(at)}.")


def _not_past(ctx: RuleContext, when: str) -> int:
    if (turn := ctx.compiled.turns[when]) < ctx.state.turn:
        raise IllegalError(f"{when} is past. Undo goes back in time.")
    return turn


@RULES.rule(c.Reschedule)
def reschedule(ctx: RuleContext, command: c.Reschedule) -> None:
    state = ctx.state
    for name in dict.fromkeys(command.commitments):
        commitments.turn_of(state, name)
        if command.when is None:
            commitments.withdraw(ctx, name)
        elif lift := state.airlifts.get(name):
            state.airlifts[name] = lift.replace(turn=_not_past(ctx, command.when))
        elif plan := state.stands[name].plan:
            ctx.alter(state.stands[name], plan=plan.replace(turn=_not_past(ctx, command.when)))
    _log(ctx, f"{listing(command.commitments)}: {command.when or 'no longer committed'}.", AXIS)


@RULES.rule(c.Sweep)
def sweep(ctx: RuleContext, command: c.Sweep) -> None:
    mines = ctx.state.mines
    ctx.state.mines = tuple(at for at in mines if math.dist(at, (command.x, command.y)) >= 1)
    if ctx.state.mines == mines:
        raise IllegalError("There is no minefield within 1 cm of that point.")
    _log(ctx, f"The minefield at {command.x:g} {command.y:g} is gone.", AXIS)


@RULES.rule(c.SendHome)
def send_home(ctx: RuleContext, _: Command) -> None:
    _log(ctx, "No destroyers are here or on their way.", ALLIES * (not ctx.state.ships()))
    ctx.state.raid = None


@RULES.rule(c.SetLast)
def set_last(ctx: RuleContext, command: c.SetLast) -> None:
    state = ctx.state
    state.last_turn = _not_past(ctx, command.when)
    if state.step == "finished":
        state.step, state.winner, state.verdict = "table", None, ""
    _log(ctx, f"The last turn is {command.when}.")
