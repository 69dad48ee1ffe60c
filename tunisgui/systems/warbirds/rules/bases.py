"""Where squads are based, and what they fly (W8)."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF, Tone
from tunisgui.engine.text import count, listing
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.state import Squad
from tunisgui.systems.warbirds.rules import squads
from tunisgui.systems.warbirds.rules.air import by_name
from tunisgui.systems.warbirds.rules.context import RULES, RuleContext


def _own(ctx: RuleContext, name: str) -> Squad:
    squad = ctx.state.squads[name]
    if ctx.by not in (STAFF, squad.side):
        raise IllegalError("A side gives orders only to its own squads.")
    return squad


@RULES.rule(c.Base, "air")
def base(ctx: RuleContext, command: c.Base) -> None:
    squad = _own(ctx, command.squad)
    _check_and_base(ctx, squad, ((command.field, ctx.compiled.squads[squad.id].steps),))


@RULES.rule(c.Split, "air")
def split(ctx: RuleContext, command: c.Split) -> None:
    squad, shares = _own(ctx, command.squad), by_name(command.steps)
    if (given := sum(shares.values())) != (steps := ctx.compiled.squads[squad.id].steps):
        raise IllegalError(f"{squad.id} has {count(steps, 'step')}, not {given}.", "W8")
    _check_and_base(ctx, squad, tuple((field, n) for field, n in shares.items() if n))


def _check_and_base(ctx: RuleContext, squad: Squad, bases: squads.Bases) -> None:
    compiled, state = ctx.compiled, ctx.state
    free = squads.room(compiled, state, squad)
    for field, steps in bases:
        if not squads.usable(state, field, squad.side):
            why = (
                "closed"
                if field in state.closed
                else f"not held by {ctx.compiled.side(squad.side).the}"
            )
            raise IllegalError(f"{compiled.title(field)} is {why}.", "W8")
        if steps > free.get(field, 0):
            raise IllegalError(
                f"{compiled.title(field)} is a {compiled.locations[field].kind} field for "
                f"{count(compiled.capacity[field], 'step')}, and has room for "
                f"{free.get(field, 0)}, not {steps}.",
                "W8",
            )
    put(ctx, squad, bases)


def put(ctx: RuleContext, squad: Squad, bases: squads.Bases, tone: Tone = "plain") -> None:
    ctx.state.squads[squad.id] = squad = squad.replace(bases=bases)
    ctx.tell(squad.side, f"{squad.id} is based at {squads.where(ctx.compiled, squad)}.", "W8", tone)


@RULES.rule(c.Rebase, "air")
def rebase(ctx: RuleContext, command: c.Rebase) -> None:
    compiled, state = ctx.compiled, ctx.state
    ctx.check_side(command.side, "That")
    if not squads.to_rebase(compiled, state, command.side):
        raise IllegalError("No squad both needs another base and has room to go to.", "W8")
    while waiting := squads.to_rebase(compiled, state, command.side):
        put(ctx, waiting[0], squads.nearest_room(compiled, state, waiting[0]))


@RULES.rule(c.Fly, "air")
def fly(ctx: RuleContext, command: c.Fly) -> None:
    squad = _own(ctx, command.squad)
    equip(ctx, squad, command.aircraft)
    if left := squads.crowded_out(ctx.compiled, ctx.state, squad, command.aircraft):
        later = count(ctx.tables.frames - ctx.state.frame, "frame")
        raise IllegalError(
            f"{squad.id} has yet to fly the {listing(left)}, with {later} after this one.", "W8"
        )


def equip(ctx: RuleContext, squad: Squad, aircraft: str, tone: Tone = "plain") -> None:
    spec = ctx.compiled.squads[squad.id]
    if aircraft not in spec.types:
        raise IllegalError(f"{squad.id} flies the {listing(spec.types, 'or')}.", "W8")
    flying = tuple(
        aircraft if aircraft in types else before
        for types, before in zip(spec.rotations, squad.flying, strict=True)
    )
    ctx.state.squads[squad.id] = squad.replace(flying=flying)
    ctx.tell(squad.side, f"{squad.id} flies the {listing(flying)} this frame.", "W8", tone)
