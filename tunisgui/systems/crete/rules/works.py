"""C11: field works."""

import math

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count
from tunisgui.geometry.plane import Point
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.scenario import WorkKind
from tunisgui.systems.crete.model.state import VEHICLES, WORKS, Stand, State, Work
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, RuleContext


def under(compiled: CompiledScenario, state: State, at: Point) -> list[Work]:
    works = (work for _, work in sorted(state.works.items()))
    return [work for work in works if math.dist(work.at, at) <= compiled.ground.reach]


def add(ctx: RuleContext, kind: WorkKind, at: Point, left: int = 0) -> Work:
    name = ctx.new_id("FW")
    work = ctx.state.works[name] = Work(name, kind, at, left)
    return work


def dig_bofors_pits(ctx: RuleContext) -> None:
    """Wherever the set-up has left the guns."""
    for stand in ctx.state.on_table(ALLIES):
        if stand.type == "bofors" and not under(ctx.compiled, ctx.state, stand.spot):
            add(ctx, "entrenchment", stand.spot)


@RULES.rule(c.Dig, *IN_PLAY)
def dig(ctx: RuleContext, command: c.Dig) -> None:
    state, stand = ctx.state, ctx.stand(command.stand)
    here = [w for w in under(ctx.compiled, state, stand.spot) if w.kind == command.work]
    if here and (not here[0].left or here[0].digger == stand.id):
        raise IllegalError(f"{stand.id} already has {WORKS[command.work]}, {here[0].id}.", "C11")
    if stand.type in VEHICLES:
        ctx.forbid(f"{stand.id} is a vehicle, and cannot dig.", "C11")
    ctx.check_free(stand)
    for other in list(state.works.values()):
        if other.digger == stand.id:
            state.works[other.id] = other.replace(digger="")
    work = (
        here[0] if here else add(ctx, command.work, stand.spot, ctx.compiled.digging(command.work))
    )
    state.works[work.id] = work.replace(digger=stand.id)
    ctx.say(
        f"{stand.id} digs {WORKS[work.kind]}, {work.id}: {count(work.left, 'turn')} without "
        "moving, or half that with an engineer.",
        "C11",
    )


def _at_work(stand: Stand) -> bool:
    return len(stand.route) == 1 and not stand.pin


def end_turn(ctx: RuleContext) -> None:
    state = ctx.state
    for _, work in sorted(state.works.items()):
        if not work.digger:
            continue
        digger = state.stands[work.digger]
        if not digger.at or work not in under(ctx.compiled, state, digger.at):
            state.works[work.id] = work.replace(digger="")
            ctx.say(f"{work.name} {work.id} is left unfinished.", "C11")
        elif _at_work(digger):
            helped = any(
                s.type == "engineer"
                and _at_work(s)
                and math.dist(s.spot, work.at) <= ctx.charts.contact
                for s in state.on_table(digger.side)
            )
            left = max(0, work.left - (2 if helped else 1))
            state.works[work.id] = work.replace(left=left, digger=digger.id if left else "")
            if not left:
                ctx.say(f"{digger.id} has finished {WORKS[work.kind]}, {work.id}.", "C11")
