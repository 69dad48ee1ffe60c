"""C9: Bofors crews, ammunition and Matildas."""

import math

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.state import CREWS, Stand
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, RuleContext
from tunisgui.systems.crete.rules.interdiction import overhead

FIRERS = (*CREWS, "matilda")  # whose fire the app has something to say about
_DRY = 10


@RULES.rule(c.Bofors, *IN_PLAY)
def bofors(ctx: RuleContext, command: c.Bofors) -> None:
    stand = ctx.stand(command.stand)
    if "unsteady" not in stand.marks:
        raise IllegalError(f"{stand.id} is not a Bofors crew that has yet to pass.", "C9")
    ctx.once(f"bofors {stand.id}", f"{stand.id} has had its one check this turn.", "C9")
    die, need = ctx.die("morale", stand.id), ctx.compiled.morale(stand, ctx.state.turn)
    if die <= need:
        ctx.mark(stand, clear=["unsteady"])
    result = "it acts normally from now on" if die <= need else "it fires only in close assault"
    night = " by night" * (need != stand.morale)
    ctx.say(f"{stand.id} rolls {die} against morale {need}{night}: {result}.", "C9")


@RULES.rule(c.Fire, *IN_PLAY)
def fire(ctx: RuleContext, command: c.Fire) -> None:
    stand = ctx.stand(command.stand)
    if stand.type not in FIRERS:
        raise IllegalError(
            f"{stand.id} is not a crew or a Matilda. Its fire is all on the table.", "C9"
        )
    ctx.check_unmarked(stand, "unsteady", "no-ammunition", "no-weapon", "jammed", "stalled")
    if stand.type == "matilda":
        if stand.rolled != "unused":
            ctx.forbid(f"{stand.id} needs its breakdown roll in each phase that it fires.", "C9")
        ctx.alter(stand, rolled="")
    ctx.acted(stand)
    if stand.may_run_dry:
        _shots(ctx, stand)
    else:
        ctx.say(f"{stand.id} fires. Resolve it on the table.", "C9")
    if stand.side == ALLIES and stand.type != "machine-gun":
        planes = overhead(ctx.compiled, ctx.state)
        near = [
            p.id for p in planes if p.at and math.dist(p.at, stand.spot) <= ctx.charts.air_sight
        ]
        if near:
            ctx.mark(stand, "spotted")
            ctx.say(f"{stand.id} is seen firing by {listing(near)}.", "C5", "warning")


def _shots(ctx: RuleContext, stand: Stand) -> None:
    """With real dice, as many shots as were typed."""
    rate, volley = ctx.compiled.profiles[stand.type].rate_of_fire, ctx.attempt(f"fire {stand.id}")
    shots = min(rate, len(ctx.typed) or rate)
    dice: list[int] = []
    while len(dice) < shots and _DRY not in dice:
        dice.append(ctx.die("fire", stand.id, volley, len(dice)))
    ctx.say(f"{stand.id} rolls {listing(map(str, dice))} in direct fire.", "C9")
    if _DRY in dice:
        del ctx.typed[: shots - len(dice)]
        ctx.mark(stand, "no-ammunition")
        ctx.alter(stand, dry_since=ctx.state.turn)
        lost = f", and loses {count(rate - len(dice), 'shot')}" * (len(dice) < rate)
        ctx.say(f"{stand.id} runs out of ammunition{lost}.", "C9", "warning")


@RULES.rule(c.Matilda, *IN_PLAY)
def matilda(ctx: RuleContext, command: c.Matilda) -> None:
    stand = ctx.stand(command.stand)
    if stand.type != "matilda":
        raise IllegalError(f"{stand.id} is not a Matilda.", "C9")
    die = ctx.die("breakdown", stand.id, ctx.attempt(f"matilda {stand.id}"))
    stalls, jams, breaks = ctx.charts.matilda
    ctx.mark(stand, clear=["stalled"])
    ctx.alter(stand, rolled="unused")
    if die >= breaks:
        ctx.mark(stand, "broken-down")
        result = "it breaks down, and cannot move again"
    elif die >= jams:
        ctx.mark(stand, "jammed")
        result = "its turret jams, and it cannot fire again"
    elif die >= stalls:
        ctx.mark(stand, "stalled")
        result = "it stalls, and does nothing this phase"
    else:
        result = "no new fault"
    ctx.say(f"{stand.id} rolls {die}: {result}.", "C9", "warning" if die >= stalls else "plain")
