"""C4 and C9: canisters and dropped guns, and who may pick them up."""

import math

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import listing
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.compiled import type_name
from tunisgui.systems.crete.model.scenario import Weapon
from tunisgui.systems.crete.model.state import CREWS, VEHICLES, WEAPONS, Cache, Stand
from tunisgui.systems.crete.rules.context import IN_PLAY, RULES, UNFINISHED, RuleContext


def lay(
    ctx: RuleContext, weapon: Weapon, at: Point, owner: str = "", spoils_for: SideId | None = None
) -> str:
    name = ctx.new_id("CN" if weapon == "small-arms" else "DG")
    ctx.state.caches[name] = Cache(name, weapon, at, owner, spoils_for)
    return name


def shift(ctx: RuleContext, cache: Cache, to: Point | None) -> None:
    ctx.state.caches[cache.id] = cache.replace(at=to)


def _beside(ctx: RuleContext, at: Point) -> Point:
    spot = ctx.ground.clamped(geometry.toward(at, 180, ctx.charts.contact * 0.9))
    return at if ctx.ground.wet(spot) else spot


def drop_weapon(ctx: RuleContext, crew: Stand, at: Point) -> None:
    """Beside its crew, until the referee drags it to where its own paper square fell."""
    name = lay(ctx, crew.weapon, _beside(ctx, at), crew.id)
    ctx.say(f"{crew.id}'s weapon comes down apart from it, as {name}.", "C4")


def keep_beside(ctx: RuleContext, crew: Stand, to: Point) -> None:
    """A crew's landing is corrected. Its weapon follows, unless it has been put elsewhere."""
    for cache, at in ctx.state.lying():
        if cache.owner == crew.id and at == _beside(ctx, crew.spot):
            shift(ctx, cache, _beside(ctx, to))


def leave_behind(ctx: RuleContext, lost: Stand, attackers: list[str]) -> None:
    """What a stand leaves as it is eliminated. An enemy in contact means a close assault."""
    names = []
    if "unarmed" in lost.marks:
        names.append(lay(ctx, "small-arms", lost.spot, lost.id))
    if attackers and lost.type not in VEHICLES:
        held: list[Weapon] = [] if names else ["small-arms"]
        if lost.type in CREWS and "no-weapon" not in lost.marks:
            held.append(lost.weapon)
        names += [lay(ctx, weapon, lost.spot, lost.id, ENEMY[lost.side]) for weapon in held]
    if names:
        takers = f" After a close assault, {listing(attackers, 'or')} may capture it."
        ctx.say(f"{lost.id} leaves {listing(names)}.{takers if attackers else ''}", "C9")


def end_turn(ctx: RuleContext) -> None:
    for cache, _ in ctx.state.lying():
        if cache.spoils_for:
            shift(ctx, cache, None)


def _take(ctx: RuleContext, stand: Stand, weapon: Weapon, rule: str) -> None:
    """The nearest one that it touches, or has passed over this turn."""
    found = [
        (round(geometry.away(at, stand.route), 1), cache)
        for cache, at in ctx.state.lying()
        if cache.weapon == weapon and cache.spoils_for in (None, stand.side)
    ]
    far, cache = min(found, key=lambda item: item[0], default=(math.inf, None))
    if cache and far <= ctx.charts.contact:
        shift(ctx, cache, None)
        ctx.acted(stand)
        return
    nearest = f" The nearest, {cache.id}, is {far:g} cm off." if cache else ""
    what = "canister" if weapon == "small-arms" else f"dropped {weapon.replace('-', ' ')}"
    ctx.forbid(f"{stand.id} has reached no {what} this turn.{nearest}", rule)
    # Overruled, a crew has its own weapon back, wherever that lay.
    for own, _ in ctx.state.lying():
        if (own.owner, own.weapon) == (stand.id, weapon):
            shift(ctx, own, None)


@RULES.rule(c.AddCache, *UNFINISHED)
def add_cache(ctx: RuleContext, command: c.AddCache) -> None:
    ctx.ground.check_land(at := (command.x, command.y))
    cache = ctx.state.caches[lay(ctx, command.weapon, at)]
    ctx.say(f"{cache.name} {cache.id} lies at {ctx.ground.where(at)}.", "C9")


@RULES.rule(c.Retrieve, *IN_PLAY)
def retrieve(ctx: RuleContext, command: c.Retrieve) -> None:
    stand = ctx.stand(command.stand)
    if "no-weapon" not in stand.marks:
        raise IllegalError(f"{stand.id} is not a crew that was dropped without its weapon.", "C4")
    ctx.check_free(stand)
    # A crew that the referee only marked has no weapon on the map to reach.
    if any(
        (each.owner, each.weapon) == (stand.id, stand.weapon) for each in ctx.state.caches.values()
    ):
        _take(ctx, stand, stand.weapon, "C4")
    ctx.mark(stand, clear=["no-weapon"])
    ctx.say(f"{stand.id} retrieves its weapon.", "C4")


@RULES.rule(c.Capture, *IN_PLAY)
def capture(ctx: RuleContext, command: c.Capture) -> None:
    stand, weapon = ctx.stand(command.stand), command.weapon
    if weapon not in (usable := ctx.compiled.profiles[stand.type].may_use):
        ctx.forbid(
            f"{stand.id} ({type_name(stand.type)}) can use "
            f"{listing(WEAPONS[each] for each in usable) or 'nothing captured'}, "
            f"not {WEAPONS[weapon]}.",
            "C9",
        )
    ctx.check_free(stand)
    _take(ctx, stand, weapon, "C9")
    ctx.alter(stand, captured=tuple(sorted({*stand.captured, weapon})))
    lacks = {"no-ammunition", "no-weapon"} if weapon == stand.weapon else set()
    if weapon == "small-arms":
        lacks.add("unarmed")
    rearmed = lacks & {*stand.marks}
    ctx.mark(stand, clear=rearmed)
    ctx.say(f"{stand.id} captures {WEAPONS[weapon]}." + " It can fire again." * bool(rearmed), "C9")
