"""The record of the table: where stands are, what has hit them, and what has been damaged."""

import math
from collections import Counter

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.scenario.sides import ALLIES, ENEMY
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.state import Stand
from tunisgui.systems.crete.rules import caches, marches
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, UNFINISHED, RuleContext
from tunisgui.systems.crete.rules.interdiction import allowance


@RULES.rule(c.Move, *UNFINISHED)
def move(ctx: RuleContext, command: c.Move) -> None:
    stands = ctx.stands(command.stands)
    dx, dy = command.x - stands[0].spot[0], command.y - stands[0].spot[1]
    ends = [geometry.rounded((stand.spot[0] + dx, stand.spot[1] + dy)) for stand in stands]
    for to in ends:
        ctx.ground.check_land(to)
    for stand, to in zip(stands, ends, strict=True):
        jumping = "landing" in stand.marks and not stand.aim and "falling-back" not in stand.marks
        if ctx.state.step == "setup" or (jumping and ctx.by == STAFF):
            _place(ctx, stand, to)
        else:
            _march(ctx, stand, to)
    recover_arms(ctx)


def _place(ctx: RuleContext, stand: Stand, to: Point) -> None:
    """At set-up, or to where a paratroop's paper square really fell."""
    ctx.alter(stand, at=to, start=to, via=())
    caches.keep_beside(ctx, stand, to)
    ctx.say(f"{stand.id} is placed at {ctx.ground.where(to)}.", "C1")
    beyond = out_of_range(ctx, to)
    if "landing" in stand.marks and beyond != out_of_range(ctx, stand.spot):
        now, change = ("beyond", "shorter") if beyond else ("within", "longer")
        text = f"{stand.id} is now {now} enemy range. If it fell there, pin it a turn {change}."
        ctx.say(text, "C4", "warning")


def _march(ctx: RuleContext, stand: Stand, to: Point) -> None:
    ctx.check_unmarked(stand, "broken-down", "stalled")
    if "falling-back" not in stand.marks:
        ctx.check_free(stand)
    if stand.type == "matilda":
        if not stand.rolled:
            ctx.forbid(f"{stand.id} needs its breakdown roll in each phase that it moves.", "C9")
        ctx.alter(stand, rolled="moving")
    march = marches.plan(ctx.compiled, ctx.state, stand, to)
    if march.barred:
        ctx.forbid(f"{stand.id} {march.barred}.", "C1")
    if march.too_far:
        way = f" {march.diverted}. The way round" if march.diverted and not march.barred else ""
        ctx.forbid(f"{stand.id}{way} goes farther than its allowance. {march.excess}", march.rule)
    ctx.alter(stand, at=to, start=march.route[0], via=march.route[1:-1])
    corrects = march.route[: len(stand.route)] != stand.route
    afresh = ", measured afresh from where it began" if corrects else ""
    ctx.say(f"{stand.id} to {ctx.ground.where(to)}{afresh}: {march}.", march.rule)
    for x, y in ctx.state.mines if stand.side == ALLIES else ():
        if geometry.away((x, y), march.route) <= ctx.charts.contact / 2:
            text = f"{stand.id} runs into the minefield at {x:g} {y:g}. Resolve it on the table."
            ctx.say(text, "C3", "warning", to=(STAFF,))


def out_of_range(ctx: RuleContext, at: Point) -> bool:
    return all(
        math.dist(at, enemy.spot) > ctx.compiled.profiles[enemy.type].longest_range
        for enemy in ctx.state.on_table(ALLIES)
    )


def in_contact(ctx: RuleContext, stand: Stand) -> list[str]:
    enemies = ctx.state.on_table(ENEMY[stand.side])
    return [e.id for e in enemies if math.dist(e.spot, stand.spot) <= ctx.charts.contact]


def recover_arms(ctx: RuleContext) -> None:
    """C4."""
    unarmed = [s for s in ctx.state.on_table() if "unarmed" in s.marks and not s.pin]
    if armed := [stand for stand in unarmed if not in_contact(ctx, stand)]:
        for stand in armed:
            ctx.mark(stand, clear=["unarmed"])
        ctx.say(f"Small arms and ammunition recovered: {listing(s.id for s in armed)}.", "C4")


@RULES.rule(c.Hits, *IN_PLAY)
def hits(ctx: RuleContext, command: c.Hits) -> None:
    _share_hits(ctx, ctx.stands(command.stands), command.hits, "C9")


@RULES.rule(c.Opportunity, "table")
def opportunity(ctx: RuleContext, command: c.Opportunity) -> None:
    stands = ctx.stands(command.stands)
    for stand in stands:
        if "landing" not in stand.marks:
            raise IllegalError(
                f"{stand.id} did not come down by glider or parachute this turn.", "C4"
            )
    ctx.say(f"Fire at troops as they land: {count(command.hits, 'hit')}, doubled.", "C4")
    _share_hits(ctx, stands, 2 * command.hits, "C4")


def _share_hits(ctx: RuleContext, stands: list[Stand], number: int, rule: str) -> None:
    target, taken = stands[0], Counter({0: number})
    if len(stands) > 1 and number > 1:
        volley = ctx.attempt(f"hits {target.id}")
        dice = [ctx.die("hit", target.id, volley, n, sides=len(stands)) for n in range(1, number)]
        taken = Counter([0, *(die - 1 for die in dice)])
        ctx.say(
            f"The first hit is on {target.id}. A D{len(stands)} shares the rest among "
            f"{listing(s.id for s in stands)}: {listing(map(str, dice))}.",
            "C9",
        )
    for index, more in sorted(taken.items()):
        stand = ctx.alter(stands[index], hits=stands[index].hits + more)
        ctx.say(f"{stand.id} takes {count(more, 'hit')}, and has {stand.hits}.", rule)


@RULES.rule(c.Pin, *IN_PLAY)
def pin(ctx: RuleContext, command: c.Pin) -> None:
    stand = ctx.alter(ctx.stand(command.stand), pin=command.turns)
    now = f"pinned for {count(stand.pin, 'turn')}" if stand.pin else "no longer pinned"
    ctx.say(f"{stand.id} is {now}.", "C4")
    recover_arms(ctx)


@RULES.rule(c.ForceBack, *IN_PLAY)
def force_back(ctx: RuleContext, command: c.ForceBack) -> None:
    stand = ctx.stand(command.stand)
    ctx.mark(stand, "falling-back")
    ctx.say(f"{stand.id} is forced back. Interdiction does not slow a stand falling back.", "C5")
    if stand.pin and "unarmed" in stand.marks:
        ctx.mark(stand, "no-ammunition", clear=["unarmed"])
        ctx.alter(stand, dry_since=ctx.state.turn)
        canister = caches.lay(ctx, "small-arms", stand.spot, stand.id)
        finders = listing(in_contact(ctx, stand), "or") or "An enemy stand in contact"
        ctx.say(
            f"Still pinned, {stand.id} loses its ammunition, canister {canister}. "
            f"{finders} may capture it.",
            "C4",
        )


@RULES.rule(c.Eliminate, *IN_PLAY)
def eliminate(ctx: RuleContext, command: c.Eliminate) -> None:
    for stand in ctx.stands(command.stands):
        ctx.lose(stand)
        ctx.headline(f"{stand.id} {stand.name} is eliminated.", "C1")
        caches.leave_behind(ctx, stand, in_contact(ctx, stand))
    recover_arms(ctx)


@RULES.rule(c.Regroup, *IN_PLAY)
def regroup(ctx: RuleContext, command: c.Regroup) -> None:
    stand = ctx.stand(command.stand)
    ctx.check_unmarked(stand, "unsteady")
    if (allowed := allowance(ctx.compiled, ctx.state, stand)).slowed:
        ctx.forbid(
            f"{stand.id} cannot regroup under the interdiction of {listing(allowed.zones)}.", "C5"
        )
    ctx.say(f"{stand.id} is free to regroup, on the table.", "C5")


@RULES.rule(c.Damage, *IN_PLAY)
def damage(ctx: RuleContext, command: c.Damage) -> None:
    name = command.structure
    if name not in ctx.ground.structures:
        raise IllegalError(
            f"{name} cannot be damaged: only airfields, monasteries, bridges and coast "
            "batteries can.",
            "C1",
        )
    if ctx.compiled.destroyed(ctx.state, name):
        raise IllegalError(f"{name} is already destroyed.", "C1")
    strength = ctx.ground.structures[name].strength
    total = ctx.state.damage[name] = min(strength, ctx.state.damage.get(name, 0) + command.points)
    ctx.say(f"{name} takes {command.points} from {command.cause}: {total} of {strength}.", "C1")
    if total == strength:
        ctx.headline(f"{name} is destroyed.", "C1")
