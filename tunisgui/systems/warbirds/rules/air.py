"""The air results: captures (W1), closures and vehicles (W4), and losses (W9)."""

from collections.abc import Sequence

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import capital, count, listing
from tunisgui.engine.vocabulary import Amount
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import LAUNCHES, LOSSES, Flight, State, Taking
from tunisgui.systems.warbirds.rules import squads, supply
from tunisgui.systems.warbirds.rules.context import RULES, RuleContext


def takeable(compiled: CompiledScenario, state: State, side: str) -> list[str]:
    return [
        field
        for field in compiled.capacity
        if (state.owners[field] is None and state.frame == 1)
        or (state.owners[field] == ENEMY[side] and field in state.closed)
    ]


def can_fly(compiled: CompiledScenario, state: State, flight: Flight) -> bool:
    """A full flight may go at each launch, until as many as that have been lost."""
    flights, most, lost_before = (*state.flights, flight), compiled.tables.transports, 0
    for launch in LAUNCHES:
        drops, lost = (flights.count(Flight(flight.side, launch, f)) for f in (False, True))
        if max(drops, lost) > (most if lost_before < most else 0):
            return False
        lost_before += lost
    return state.frame == 1


def transports_lost(state: State, side: str) -> int:
    return sum(flight.lost and flight.side == side for flight in state.flights)


def by_name(amounts: Sequence[Amount]) -> dict[str, int]:
    names = [amount.name for amount in amounts]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise IllegalError(f"{twice} is given twice. Give one figure for each.")
    return {name: number for number, name in amounts}


@RULES.rule(c.Capture, "air")
def capture(ctx: RuleContext, command: c.Capture) -> None:
    _take(ctx, command.field, command.side, "troops")


@RULES.rule(c.Drop, "air")
def drop(ctx: RuleContext, command: c.Drop) -> None:
    _fly(ctx, Flight(command.side, command.launch, lost=False))
    _take(ctx, command.field, command.side, f"paratroops of the {command.launch} launch")


@RULES.rule(c.LoseTransport, "air")
def lose_transport(ctx: RuleContext, command: c.LoseTransport) -> None:
    _fly(ctx, Flight(command.side, command.launch, lost=True))
    lost = transports_lost(ctx.state, command.side)
    ctx.say(f"{ctx.compiled.side(command.side).opening('lose')} a transport, making {lost}.", "W1")


def _fly(ctx: RuleContext, flight: Flight) -> None:
    if ctx.state.frame != 1:
        raise IllegalError("Transports fly only in frame 1.", "W1")
    if not can_fly(ctx.compiled, ctx.state, flight):
        raise IllegalError(
            f"{ctx.compiled.side(flight.side).opening('have')} no transport for that. Up to "
            f"{ctx.tables.transports} fly at each launch and drop once, until that many are lost.",
            "W1",
        )
    ctx.state.flights += (flight,)
    ctx.state.reported = True


def _take(ctx: RuleContext, field: str, side: SideId, troops: str) -> None:
    state, title = ctx.state, ctx.compiled.title(field)
    if field not in takeable(ctx.compiled, state, side):
        if (owner := state.owners[field]) is None:
            raise IllegalError(f"{title} is neutral, and those are taken only in frame 1.", "W1")
        retake = " To retake it, first close it: all its structures must be destroyed."
        raise IllegalError(
            f"{ctx.compiled.side(owner).opening('hold')} {title}.{retake * (owner != side)}", "W1"
        )
    state.takings += (Taking(field, side, retaken=state.owners[field] is not None),)
    state.owners[field], state.reported = side, True
    state.closed = tuple(name for name in state.closed if name != field)
    ctx.say(f"{ctx.compiled.side(side).opening('take')} {title} with {troops}.", "W1")


@RULES.rule(c.Close, "air")
def close(ctx: RuleContext, command: c.Close) -> None:
    state = ctx.state
    for name in command.locations:
        title = ctx.compiled.title(name)
        if (owner := state.owners[name]) is None:
            raise IllegalError(f"{title} is neutral, and has no structures to destroy.", "W1")
        if name in state.closed:
            raise IllegalError(f"{title} is closed already.", "W4")
        state.closed, state.reported = (*state.closed, name), True
        ctx.credit(ENEMY[owner], "locations")
        points = count(ctx.compiled.scenario.points.locations, "point")
        ctx.say(f"{title} is closed: {points} to {ctx.compiled.side(ENEMY[owner]).the}.", "W9")
        for squad in state.squads.values():
            if squad.side == owner and name in dict(squad.bases):
                ctx.tell(owner, f"{squad.id} needs another base.", "W8", "warning")


@RULES.rule(c.Reopen, "air")
def reopen(ctx: RuleContext, command: c.Reopen) -> None:
    state, name = ctx.state, command.location
    if name not in state.closed or (owner := state.owners[name]) is None:
        raise IllegalError(f"{ctx.compiled.title(name)} is not closed.", "W4")
    state.closed = tuple(other for other in state.closed if other != name)
    ctx.credit(ENEMY[owner], "locations", -1)
    ctx.say(f"{ctx.compiled.title(name)} was not closed after all, and scores nothing.", "W9")


@RULES.rule(c.Vehicles, "air")
def vehicles(ctx: RuleContext, command: c.Vehicles) -> None:
    state, losses, said = ctx.state, by_name(command.losses), []
    for name, given in losses.items():
        division = state.divisions[name]
        number = division.vehicles + given if command.adding else given
        if division.vehicles in (0, number):
            said.append(f"{name} {number}")
        else:
            how = "with the" if command.adding else "in place of the"
            said.append(f"{name} {number} ({how} {division.vehicles} entered before)")
        if number and division.square is None:
            raise IllegalError(f"{name} is not on the map, so it has no vehicles to lose.", "W4")
        ctx.credit(ENEMY[division.side], "vehicles", number - division.vehicles)
        ctx.alter(name, vehicles=number)
    state.reported = True
    ctx.say(f"Vehicles lost this frame: {listing(said)}.", "W4")


@RULES.rule(c.Losses, "air")
def losses(ctx: RuleContext, command: c.Losses) -> None:
    figures = by_name(command.losses)
    if command.adding:
        tally = ctx.state.tally(ENEMY[command.side])
        figures = {item: number + getattr(tally, item) for item, number in figures.items()}
    set_losses(ctx, ctx.state.frame, command.side, figures)
    ctx.state.reported = True


def set_losses(ctx: RuleContext, frame: int, side: SideId, figures: dict[str, int]) -> None:
    if figures.get("drivers") and frame != 1:
        raise IllegalError("Pilots have a second life, for driving, only in frame 1.", "W3")
    ctx.record(ENEMY[side], figures, frame)
    tally = ctx.state.tally(ENEMY[side], frame)
    values = ctx.compiled.scenario.points
    points = sum(getattr(tally, item) * getattr(values, item) for item in LOSSES[:-1])
    ctx.say(
        f"{capital(ctx.compiled.side(side).the)} lost {tally.aircraft} aircraft, "
        f"{count(tally.pilots, 'pilot')} "
        f"and {count(tally.veterans, 'veteran')}: {count(points, 'point')} to "
        f"{ctx.compiled.side(ENEMY[side]).the}."
        + " Drivers' deaths score nothing."
        * bool(tally.drivers),
        "W9",
    )
    lives = sum(squad.pilots for squad in ctx.compiled.squads.values() if squad.side == side)
    if 0 < lives < max(tally.pilots + tally.veterans, tally.drivers):
        warning = f"That is more deaths than the squads' {lives} pilots have lives."
        ctx.tell(side, warning, "W3", "warning")


def add_up(ctx: RuleContext) -> None:
    """The results are all in, and take effect."""
    compiled, state = ctx.compiled, ctx.state
    for side in SIDES:
        if waiting := squads.to_rebase(compiled, state, side):
            names = listing(squad.id for squad in waiting)
            raise IllegalError(f'First find another base for {names}, or "rebase {side}".', "W8")
    for squad in state.squads.values():
        state.squads[squad.id] = squad.replace(flown=squad.flown + squad.flying)
        if squads.homeless(state, squad):
            ctx.tell(squad.side, f"No open field has room for {squad.id}.", "W8", "warning")
    ctx.say(f"The air results of frame {state.frame} are in.", "W3", "headline")
    if not any(division.route for division in state.divisions.values()):
        supply.fix_routes(compiled, state)  # the frame was begun in an early version
    for name, line in supply.trace_all(compiled, state).items():
        ctx.alter(name, slowed=len(line.closed))
        if line.closed:
            closed = listing(map(compiled.title, line.closed))
            ctx.say(f"{name} loses {len(line.closed)} MP this frame, for {closed}.", "W4")
    for division in state.divisions.values():
        cp, carried = divmod(division.carried + division.vehicles, ctx.tables.vehicles_a_cp)
        ctx.alter(division.id, carried=carried)
        if cp:
            lost = count(division.carried + division.vehicles, "vehicle")
            fall = ctx.weaken(division.id, cp)
            ctx.say(f"{division.id} has lost {lost}, and {fall}; {carried} carried over.", "W4")
