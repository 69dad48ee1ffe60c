"""Corrections to a frame's figures after its results are in (W9). Moves and combats stand."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.state import FrameRecord, State
from tunisgui.systems.warbirds.rules import air, score
from tunisgui.systems.warbirds.rules.context import RULES, RuleContext


def results_are_in(state: State, frame: int) -> bool:
    return frame < state.frame or (frame == state.frame and state.step != "air")


def _begin(ctx: RuleContext, frame: int) -> None:
    if not results_are_in(ctx.state, frame):
        raise IllegalError(
            f"The results of frame {frame} are not in yet. Until they are, just enter them.", "W9"
        )
    ctx.state.amended = tuple(sorted({*ctx.state.amended, frame}))
    ctx.say(f"A correction to frame {frame}.", "W9", "override")


def _record(ctx: RuleContext, frame: int) -> FrameRecord:
    if (record := ctx.state.record(frame)) is None:
        raise IllegalError(
            f"Frame {frame} was played in a version that kept only its totals. "
            'Use "override points" and "override cp".',
            "W9",
        )
    return record


def _keep(state: State, record: FrameRecord) -> None:
    state.records = tuple(record if r.frame == record.frame else r for r in state.records)


def _end(ctx: RuleContext) -> None:
    compiled, state = ctx.compiled, ctx.state
    ctx.say(f"The score is now {score.summary(compiled, state)}.", "W9")
    if state.step == "finished":
        ctx.say(f"{score.verdict(compiled, state)}.", "W9", "headline")


@RULES.rule(c.AmendLosses)
def losses(ctx: RuleContext, command: c.AmendLosses) -> None:
    _begin(ctx, command.frame)
    air.set_losses(ctx, command.frame, command.side, air.by_name(command.losses))
    _end(ctx)


@RULES.rule(c.AmendVehicles)
def vehicles(ctx: RuleContext, command: c.AmendVehicles) -> None:
    state, frame = ctx.state, command.frame
    _begin(ctx, frame)
    record = _record(ctx, frame)
    entries = {entry.id: entry for entry in record.divisions}
    for name, number in air.by_name(command.losses).items():
        if name not in entries:
            raise IllegalError(f"{name} was not on the map in frame {frame}.", "W4")
        division, before = state.divisions[name], entries[name].vehicles
        if number == before:
            continue
        entries[name] = entries[name].replace(vehicles=number)
        ctx.credit(ENEMY[division.side], "vehicles", number - before, frame)
        cp, carried = divmod(division.carried + number - before, ctx.tables.vehicles_a_cp)
        ctx.alter(
            name, carried=carried, vehicles=number if frame == state.frame else division.vehicles
        )
        effect = f", and {ctx.weaken(name, cp)}" if cp else ""
        lost = f"{count(number, 'vehicle')} in place of {before}"
        ctx.say(f"{name} lost {lost}{effect}; {carried} carried over.", "W4")
    _keep(state, record.replace(divisions=tuple(entries.values())))
    _end(ctx)


@RULES.rule(c.AmendClosure)
def closure(ctx: RuleContext, command: c.AmendClosure) -> None:
    state, frame, name = ctx.state, command.frame, command.location
    _begin(ctx, frame)
    record, title = _record(ctx, frame), ctx.compiled.title(name)
    if (owner := dict(record.owners).get(name)) is None:
        raise IllegalError(f"{title} was neutral, and had no structures to destroy.", "W1")
    if (name in record.closed) == command.closed:
        was = "closed already" if command.closed else "not closed"
        raise IllegalError(f"{title} is {was} in the results of frame {frame}.", "W4")
    change, others = 1 if command.closed else -1, tuple(n for n in record.closed if n != name)
    closed = (*others, name) if command.closed else others
    ctx.credit(ENEMY[owner], "locations", change, frame)
    ctx.say(f"{title} was {'closed' if command.closed else 'not closed'} after all.", "W9")
    if frame == state.frame:
        state.closed = closed
        _slow(ctx, ctx.compiled.locations[name].at, change)
    else:
        _keep(state, record.replace(closed=closed))
    _end(ctx)


def _slow(ctx: RuleContext, square: str, change: int) -> None:
    """In the frame under way, a closure still counts for whatever has yet to be done."""
    state = ctx.state
    for division in [d for d in state.divisions.values() if square in d.route]:
        slowed = max(0, division.slowed + change)
        ctx.alter(division.id, slowed=slowed)
        ctx.say(f"Closures cost {division.id} {slowed} MP this frame.", "W4")
        if (state.step, state.side) == ("move", division.side):
            ctx.say(f"{division.id} is moving, and keeps its {division.mp} MP.", "W9", "warning")
