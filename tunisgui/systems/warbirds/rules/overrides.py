"""The staff's last word."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.rules import bases, score, supply
from tunisgui.systems.warbirds.rules.combat import tidy
from tunisgui.systems.warbirds.rules.context import RULES, RuleContext
from tunisgui.systems.warbirds.rules.movement import check_room

_VALUES = {"cp": "{} CP", "mp": "{} MP left", "slowed": "lost {} MP to closures"}


def _void_attacks(ctx: RuleContext, name: str, defending_too: bool) -> None:
    for attack in ctx.state.attacks:
        if name in attack.attackers or (defending_too and name == attack.defender):
            ctx.state.attacks = tuple(other for other in ctx.state.attacks if other != attack)
            ctx.say(f"The attack on {attack.defender} is void.", tone="override")


def _reckon_again(ctx: RuleContext, name: str) -> None:
    ctx.state.attacks = tuple(
        a.replace(odds=None) if name in (a.defender, *a.attackers) else a for a in ctx.state.attacks
    )


def _mend_routes(ctx: RuleContext) -> None:
    """The target list follows the map for as long as the air results are awaited."""
    if ctx.state.step == "air":
        supply.fix_routes(ctx.compiled, ctx.state)


@RULES.rule(c.Put)
def put(ctx: RuleContext, command: c.Put) -> None:
    state, name, square = ctx.state, command.division, command.square
    division = state.divisions[name]
    if square:
        check_room(ctx.compiled, state, division, square)
    ctx.alter(name, square=square, since=division.since or state.frame, path=())
    ctx.say(f"{name} is {f'placed at {square}' if square else 'taken off'}.", tone="override")
    _void_attacks(ctx, name, defending_too=True)
    _mend_routes(ctx)
    if after := state.aftermath:
        state.aftermath = after.replace(retreating=tuple(n for n in after.retreating if n != name))
        tidy(ctx)


@RULES.rule(c.SetValue)
def set_value(ctx: RuleContext, command: c.SetValue) -> None:
    state, name = ctx.state, command.division
    if command.what == "mp" and (state.step, state.side) != ("move", state.divisions[name].side):
        raise IllegalError(f"{name} has MP to set only while its side is moving.", "W3")
    if command.what == "slowed" and state.step == "air":
        raise IllegalError("Closures are counted when the air results are all in.", "W4")
    ctx.alter(name, **{command.what: command.value})
    if command.what == "cp":
        ctx.alter(name, excess=0)
    ctx.say(f"{name} has {_VALUES[command.what].format(command.value)}.", tone="override")
    _reckon_again(ctx, name)


@RULES.rule(c.SetCommitted, "declare", "move", "attack", "combat")
def set_committed(ctx: RuleContext, command: c.SetCommitted) -> None:
    name = command.division
    ctx.alter(name, committed=command.committed)
    text = f"{name} {'may' if command.committed else 'will not'} attack this frame."
    if ctx.state.step == "declare" or ctx.state.divisions[name].secret:
        ctx.tell(ctx.state.divisions[name].side, text, tone="override")
    else:
        ctx.say(text, tone="override")
    if not command.committed:
        _void_attacks(ctx, name, defending_too=False)
    _reckon_again(ctx, name)


@RULES.rule(c.SetOwner)
def set_owner(ctx: RuleContext, command: c.SetOwner) -> None:
    state, name, side = ctx.state, command.location, command.side
    state.owners[name] = side
    state.closed = tuple(other for other in state.closed if other != name)
    state.takings = tuple(taking for taking in state.takings if taking.field != name)
    _mend_routes(ctx)
    held = f"held by {ctx.compiled.side(side).the}" if side else "neutral"
    ctx.say(f"{ctx.compiled.title(name)} is open, and {held}.", tone="override")


@RULES.rule(c.SetPoints)
def set_points(ctx: RuleContext, command: c.SetPoints) -> None:
    now = score.totals(ctx.compiled, ctx.state)[SIDES.index(command.side)]
    ctx.credit(command.side, "awarded", command.points - now)
    points = count(command.points, "point")
    ctx.say(f"{ctx.compiled.side(command.side).opening('have')} {points}.", tone="override")


@RULES.rule(c.SetBase)
def set_base(ctx: RuleContext, command: c.SetBase) -> None:
    steps = ctx.compiled.squads[command.squad].steps
    bases.put(ctx, ctx.state.squads[command.squad], ((command.field, steps),), "override")


@RULES.rule(c.SetFlying, "air")
def set_flying(ctx: RuleContext, command: c.SetFlying) -> None:
    bases.equip(ctx, ctx.state.squads[command.squad], command.aircraft, "override")


@RULES.rule(c.RestoreRommel)
def restore_rommel(ctx: RuleContext, _: c.RestoreRommel) -> None:
    state, text = ctx.state, "Rommel is taken back, and may be declared again."
    if state.rommel is None:
        raise IllegalError("Rommel has not been declared.", "W3")
    if state.rommel_is_secret:
        ctx.tell(AXIS, text, tone="override")
    else:
        ctx.say(text, tone="override")
    if (state.step, state.first) == ("declare", AXIS):
        state.first, state.ready = ALLIES, ()  # the Axis now move second, and have yet to declare
    state.rommel = None
    state.attacks = tuple(attack.replace(odds=None) for attack in state.attacks)
