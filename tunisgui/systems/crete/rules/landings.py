"""C4: gliders, paratroops and transports."""

from collections.abc import Iterable

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.compiled import QUALITIES, CompiledScenario
from tunisgui.systems.crete.model.scenario import Quality
from tunisgui.systems.crete.model.state import CREWS, Plan, Stand
from tunisgui.systems.crete.model.tabletop import HAZARDS
from tunisgui.systems.crete.rules.caches import drop_weapon
from tunisgui.systems.crete.rules.context import RULES, RuleContext
from tunisgui.systems.crete.rules.stands import out_of_range, recover_arms

_LOST = 10


def glider_number(compiled: CompiledScenario, quality: Quality) -> int:
    """The highest score that lands on the spot."""
    charts = compiled.charts
    number = charts.close_range_hit + charts.quality_shift[QUALITIES.index(quality)]
    return max(0, min(_LOST - 1, number))


def _due(ctx: RuleContext, names: Iterable[str], method: str = "") -> list[tuple[Stand, Plan]]:
    found = []
    for name in dict.fromkeys(names):
        stand = ctx.state.stands[name]
        if stand.plan is None:
            raise IllegalError(f"{name} is not committed to a landing.", "C3")
        if stand.plan.turn > ctx.state.turn:
            raise IllegalError(f"{name} is not due until {ctx.clock.when(stand.plan.turn)}.", "C3")
        if method and stand.plan.method != method:
            raise IllegalError(f"{name} comes by {stand.plan.method}, not by {method}.", "C4")
        found.append((stand, stand.plan))
    return found


def _set_down(ctx: RuleContext, stand: Stand, at: Point, pin: int = 0, hits: int = 0) -> None:
    ctx.alter(stand, at=at, start=at, plan=None, pin=pin, hits=stand.hits + hits)


def _quality_roll(ctx: RuleContext, quality: Quality, subject: str) -> tuple[bool, str]:
    need, die = ctx.charts.quality_roll[QUALITIES.index(quality)], ctx.die("quality", subject)
    return die <= need, f"quality roll {die} against {need}"


@RULES.rule(c.Land, "table")
def land(ctx: RuleContext, command: c.Land) -> None:
    due = _due(ctx, command.stands)
    zones = listing(dict.fromkeys(ctx.ground.where(each.zone) for _, each in due))
    how = listing(dict.fromkeys(each.method for _, each in due))
    names = listing(stand.id for stand, _ in due)
    ctx.headline(f"Landing by {how} at {zones}: {names}.", "C4")
    for stand, plan in due:
        if plan.method == "glider":
            _glide(ctx, stand, plan.at)
        elif plan.method == "parachute":
            die = ctx.die("drop", stand.id)
            _jump(ctx, stand, plan.at, ctx.charts.drop_pins[die - 1], f" (D10: {die})")
        else:
            field = ctx.ground.find(plan.at, ("airfield",))
            if field and ctx.compiled.destroyed(ctx.state, field.name):
                raise IllegalError(f"{field} is destroyed. Crash-land on the beach instead.", "C4")
            _set_down(ctx, stand, plan.at)
    recover_arms(ctx)


def _glide(ctx: RuleContext, stand: Stand, aim: Point) -> None:
    quality = ctx.compiled.quality(stand, ctx.state.turn)
    need, die = glider_number(ctx.compiled, quality), ctx.die("landing", stand.id)
    opening = f"{stand.id} rolls {die} against {need}"
    ctx.alter(stand, aim=aim)
    if die == _LOST:
        ctx.lose(stand)
        ctx.say(f"{stand.id} rolls a natural 10, and is lost on the way.", "C4", "warning")
        return
    ctx.mark(stand, "landing")
    if die <= need:
        _set_down(ctx, stand, aim, pin=1)
        ctx.say(f"{opening}: on the spot, pinned for a turn.", "C4")
        return
    far, hour = ctx.die("distance", stand.id) / 2, ctx.die("direction", stand.id, sides=12)
    at = ctx.ground.clamped(geometry.toward(aim, hour * 30, far))
    opening += f": it drifts {far:g} cm towards {hour} o'clock"
    if ctx.ground.wet(at):
        ctx.lose(stand)
        ctx.say(f"{opening}, and is lost in the sea.", "C4", "warning")
    elif hazard := ctx.ground.find(at, HAZARDS):
        passed, roll = _quality_roll(ctx, quality, stand.id)
        _set_down(ctx, stand, at, pin=1, hits=1 if passed else 2)
        if not passed:
            ctx.mark(stand, "trapped")
        worse = "no worse" if passed else "a second hit, and a turn to get out"
        ctx.say(f"{opening}, on to {hazard}: a hit, and pinned. Its {roll}: {worse}.", "C4")
    else:
        _set_down(ctx, stand, at, pin=1)
        ctx.say(f"{opening}, and is pinned for a turn.", "C4")


def _jump(ctx: RuleContext, stand: Stand, at: Point, counter: int, drawn: str = "") -> None:
    pin = max(0, counter - out_of_range(ctx, at))
    _set_down(ctx, stand, at, pin)
    ctx.mark(stand, "landing", "unarmed")
    ctx.say(
        f"{stand.id}'s drop counter shows {counter}{drawn}"
        + ", less 1 beyond all enemy range" * (pin < counter)
        + (f": pinned for {count(pin, 'turn')}." if pin else ": not pinned."),
        "C4",
    )
    if stand.type in CREWS:
        ctx.mark(stand, "no-weapon")
        drop_weapon(ctx, stand, at)


@RULES.rule(c.Drop, "table")
def drop(ctx: RuleContext, command: c.Drop) -> None:
    [(stand, plan)] = _due(ctx, [command.stand], "parachute")
    at = plan.at if command.x is None or command.y is None else (command.x, command.y)
    ctx.headline(f"Landing by parachute at {ctx.ground.where(at)}: {stand.id}.", "C4")
    if ctx.ground.wet(at):
        ctx.lose(stand)
        ctx.say(f"{stand.id} is lost in the sea.", "C4", "warning")
    else:
        _jump(ctx, stand, at, command.turns)
        recover_arms(ctx)


@RULES.rule(c.Crash, "table")
def crash(ctx: RuleContext, command: c.Crash) -> None:
    stands, at = [stand for stand, _ in _due(ctx, command.stands, "transport")], c.point(command)
    if (beach := ctx.ground.find(at, ("beach",))) is None:
        raise IllegalError(f"{ctx.ground.where(at)} is not on the beach.", "C4")
    passed, roll = _quality_roll(ctx, ctx.charts.aircrew, stands[0].id)
    points = ctx.compiled.line_up(len(stands), at, within=beach)
    for stand, point in zip(stands, points, strict=True):
        _set_down(ctx, stand, point, pin=int(not passed), hits=int(not passed))
    names = listing(stand.id for stand in stands)
    ctx.headline(f"Crash landing at {ctx.ground.where(at)}: {names}. The aircraft is lost.", "C4")
    result = "nobody is hurt" if passed else "each stand takes a hit and is pinned"
    ctx.say(f"The crew's {roll}: {result}.", "C4")
