"""The order of a frame (W3): declarations, movement, and the turn of the week."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Division, Squad, State, Tally
from tunisgui.systems.warbirds.rules import air, odds, score, squads, supply
from tunisgui.systems.warbirds.rules.context import RULES, RuleContext
from tunisgui.systems.warbirds.rules.movement import Going, square_of


def opening(compiled: CompiledScenario) -> State:
    state = State(
        divisions={
            d.id: Division(d.id, d.side, d.cp, *(() if d.after_frame else (d.at, 1)))
            for d in compiled.divisions.values()
        },
        squads={},
        owners={name: location.side for name, location in compiled.locations.items()},
        tallies=((Tally(), Tally()),),
    )
    for spec in compiled.squads.values():
        home = compiled.homes.get(spec.id)
        squad = Squad(spec.id, spec.side, ((home, spec.steps),) if home else ())
        state.squads[spec.id] = squad.replace(flying=squads.due(compiled, squad))
    supply.fix_routes(compiled, state)
    return state


def _check_undeclared(ctx: RuleContext, side: SideId) -> None:
    ctx.check_side(side, "That declaration")
    if side in ctx.state.ready:
        raise IllegalError(f"The declarations of {ctx.compiled.side(side).the} are final.", "W10")


def _needless(ctx: RuleContext, side: SideId) -> bool:
    """The side that moves first may hand in a declaration all the same. It binds nobody."""
    state = ctx.state
    if state.step == "declare":
        return False
    if (side, state.side) != (state.first, state.first):
        raise IllegalError("The time for declarations is past.", "W10")
    ctx.tell(
        side, f"{ctx.compiled.side(side).opening('move')} first, with nothing to declare.", "W10"
    )
    return True


@RULES.rule(c.Commit, "declare", "move")
def commit(ctx: RuleContext, command: c.Commit) -> None:
    for name in command.divisions:
        division = ctx.own(name)
        _check_undeclared(ctx, division.side)
        square_of(division)
        if _needless(ctx, division.side):
            return
        ctx.alter(name, committed=command.committed)
        posture = odds.stance(ctx.state, ctx.state.divisions[name])
        what = posture if command.committed else f"will not attack, and is {posture}"
        ctx.tell(division.side, f"{name} {what} this frame, if its side moves second.", "W10")


@RULES.rule(c.Rommel, "declare")
def rommel(ctx: RuleContext, _: c.Rommel) -> None:
    _check_undeclared(ctx, AXIS)
    if ctx.state.rommel:
        raise IllegalError(
            f"Rommel comes once a game, and was declared in frame {ctx.state.rommel}.", "W3"
        )
    ctx.state.rommel = ctx.state.frame
    ctx.tell(AXIS, f"{ctx.compiled.side(AXIS).opening('declare')} Rommel for this frame.", "W3")


@RULES.rule(c.Ready, "declare", "move")
def ready(ctx: RuleContext, command: c.Ready) -> None:
    state, side = ctx.state, command.side
    _check_undeclared(ctx, side)
    if _needless(ctx, side):
        return
    ctx.say(f"{ctx.compiled.side(side).opening('have')} declared.", "W10")
    if side == AXIS and state.rommel_is_secret:
        state.first, shift = AXIS, odds.signed(ctx.tables.rommel)
        text = f"Rommel! {ctx.compiled.side(AXIS).opening('go')} first, attacking at {shift}."
        ctx.say(text, "W3", "headline")
    state.ready += (side,)
    if AXIS in state.ready and ENEMY[state.first] in state.ready:
        for division in state.divisions.values():
            first = division.side == state.first
            ctx.alter(division.id, committed=first or division.committed, secret=not first)
        _begin_movement(ctx, state.first)


def _begin_movement(ctx: RuleContext, side: SideId) -> None:
    state = ctx.state
    state.step, state.side = "move", side
    ctx.say(f"{ctx.compiled.side(side).opening('move')}.", "W3", "headline")
    for name, line in supply.trace(ctx.compiled, state, side).items():
        mp, words = supply.allowance(ctx.compiled, state, state.divisions[name], line)
        ctx.alter(name, mp=mp, path=())
        ctx.say(f"{name} has {words}.", "W5" if not line.path else "W4")


@RULES.rule(c.Move, "move")
def move(ctx: RuleContext, command: c.Move) -> None:
    division, square = ctx.mover(command.division), command.square
    going = Going(ctx.compiled, ctx.state, division.side)
    cost, path = going.move(division, square)
    ctx.alter(division.id, square=square, mp=division.mp - int(cost), path=path)
    ctx.say(
        f"{division.id} moves to {ctx.compiled.name(square)} for {cost:g} of its {division.mp} MP: "
        f"{going.itemised(path)}.",
        "W6",
    )


@RULES.rule(c.Next, "air", "move", "attack", "combat")
def next_step(ctx: RuleContext, _: c.Next) -> None:
    compiled, state = ctx.compiled, ctx.state
    if state.step == "air":
        if ctx.by != STAFF:
            raise IllegalError("Staff say when the air results are all in.", "W3")
        air.add_up(ctx)
        state.step = "declare"
        return
    ctx.check_side(state.side, "This turn")
    if state.step == "move" and odds.openings(compiled, state):
        state.step = "attack"
        ctx.say(f"{ctx.compiled.side(state.side).opening('name')} the attacks.", "W7")
    elif state.step == "attack" and state.attacks:
        lines = supply.trace_all(compiled, state)
        state.attacks = tuple(
            attack.replace(odds=odds.reckon(compiled, state, attack, lines))
            for attack in state.attacks
        )
        state.step = "combat"
        ctx.say("The attacks are named, and their odds are fixed.", "W7")
        for defender in (state.divisions[attack.defender] for attack in state.attacks):
            if defender.secret:
                ctx.alter(defender.id, secret=False)
                stance = "staff will show it" if defender.unknown else odds.stance(state, defender)
                ctx.say(f"The declaration for {defender.id}: {stance}.", "W10")
    elif state.attacks or state.aftermath:
        raise IllegalError("First finish every combat, with its retreats and free move.", "W7")
    else:
        if state.step != "combat":
            ctx.say(f"{ctx.compiled.side(state.side).opening('make')} no attack.", "W7")
        if state.side == state.first:
            for each in state.divisions.values():
                if each.side == state.first:
                    ctx.alter(each.id, committed=each.attacked == state.frame)
            _begin_movement(ctx, ENEMY[state.side])
        else:
            _end_frame(ctx)


def _end_frame(ctx: RuleContext) -> None:
    compiled, state = ctx.compiled, ctx.state
    ctx.say(f"Frame {state.frame} is over. {score.summary(compiled, state)}.", "W9", "headline")
    if state.frame == ctx.tables.frames:
        state.step = "finished"
        ctx.say(f"{score.verdict(compiled, state)}.", "W9", "headline")
        for squad in state.squads.values():
            if left := squads.unflown(compiled, squad):
                ctx.tell(squad.side, f"{squad.id} never flew the {listing(left)}.", "W8", "warning")
        return
    if state.closed:
        ctx.say(f"Open again: {listing(map(compiled.title, state.closed))}.", "W10")
    state.records += tuple(filter(None, [state.record(state.frame)]))
    state.frame += 1
    state.step, state.side, state.first = "air", ALLIES, ALLIES
    state.closed, state.takings, state.ready, state.reported = (), (), (), False
    state.tallies += ((Tally(), Tally()),)
    for squad in state.squads.values():
        state.squads[squad.id] = squad.replace(flying=squads.due(compiled, squad))
    for division in state.divisions.values():
        ctx.alter(division.id, vehicles=0, slowed=0, mp=0)
        ctx.alter(division.id, committed=False, secret=False, unknown=False)
        if division.since is None and compiled.divisions[division.id].after_frame < state.frame:
            _arrive(ctx, division)
    supply.fix_routes(compiled, state)
    ctx.say(f"The supply routes are fixed for frame {state.frame}.", "W4")


def _arrive(ctx: RuleContext, division: Division) -> None:
    """W2. With its square taken, it uses the nearest empty one."""
    compiled, state, spec = ctx.compiled, ctx.state, ctx.compiled.divisions[division.id]
    square: str | None = spec.at
    if state.occupant(spec.at):
        zone = compiled.grid.zone(state.on_map(ENEMY[division.side]))
        square = min(
            (at for at in compiled.land if not state.occupant(at)),
            key=lambda at: (compiled.grid.distance(spec.at, at), at in zone, at),
            default=None,
        )
    if square:
        ctx.alter(division.id, square=square, since=state.frame)
        ctx.say(f"{spec.id} {spec.name} comes on at {compiled.name(square)}.", "W2")
