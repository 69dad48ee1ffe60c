"""Attacks from declaration to result, and the losses, retreats and advances that follow."""

from tunisgui.engine.errors import IllegalError, UnreadableError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.results import Result, read_result
from tunisgui.systems.kasserine.model.state import Aftermath, Attack, Engagement, Fought, Unit
from tunisgui.systems.kasserine.model.words import figure
from tunisgui.systems.kasserine.rules import aftermath
from tunisgui.systems.kasserine.rules.attacks import Attacks, Front, in_contact, numbered, odds
from tunisgui.systems.kasserine.rules.context import RULES, RuleContext
from tunisgui.systems.kasserine.rules.costs import check_room


@RULES.rule(c.Declare, "attack")
def declare(ctx: RuleContext, command: c.Declare) -> None:
    ctx.movers(command.units)
    front = Front(ctx.compiled, ctx.state)
    _adopt(ctx, front.declare(ctx.state.attacks, command.hexes, command.units, command.single_out))


@RULES.rule(c.Support, "attack")
def support(ctx: RuleContext, command: c.Support) -> None:
    attack = numbered(ctx.state, command.attack)
    declare(ctx, c.Declare(attack.hexes, (*attack.attackers, *command.units)))


@RULES.rule(c.DeclareOwed, "attack")
def declare_owed(ctx: RuleContext, _: c.DeclareOwed) -> None:
    ctx.check_turn()
    _adopt(ctx, Front(ctx.compiled, ctx.state).completed(ctx.state.attacks))


def _adopt(ctx: RuleContext, attacks: Attacks) -> None:
    state, before = ctx.state, ctx.state.attacks
    state.attacks = tuple(sorted(attacks, key=lambda attack: attack.number))
    if state.attacks == before:
        raise IllegalError("That adds nothing to the attacks already declared.", "K2")
    for attack in state.attacks:
        if attack not in before:
            now = odds(ctx.compiled, state, attack)
            ctx.say(
                f"Attack {attack.number}, {listing(attack.attackers)} against "
                f"{listing(attack.defenders)} at {listing(map(ctx.compiled.name, attack.hexes))}: "
                f"{now}. {now.items()}",
                "K2",
            )


@RULES.rule(c.Cancel, "attack")
def cancel(ctx: RuleContext, command: c.Cancel) -> None:
    ctx.check_turn()
    call_off(ctx, numbered(ctx.state, command.attack))
    ctx.say(f"Attack {command.attack} is taken back.", "K2")


def call_off(ctx: RuleContext, attack: Attack) -> None:
    state = ctx.state
    state.attacks = tuple(other for other in state.attacks if other.number != attack.number)
    for name in attack.air:
        state.air[name] = state.air[name].replace(ready=state.half, last="", flown=-1)


@RULES.rule(c.Shift, "combat")
def shift(ctx: RuleContext, command: c.Shift) -> None:
    state, attack = ctx.state, _ready(ctx, command.attack)
    shifted = attack.replace(shift=command.columns if command.way == "right" else -command.columns)
    state.attacks = tuple(shifted if each is attack else each for each in state.attacks)
    now = odds(ctx.compiled, state, shifted)
    ctx.say(f"Attack {attack.number} is now {now}. {now.items()}", "K1")


@RULES.rule(c.Resolve, "combat")
def resolve(ctx: RuleContext, command: c.Resolve) -> None:
    attack = _ready(ctx, command.attack)
    if (column := odds(ctx.compiled, ctx.state, attack).column) is None:
        why = f'The scenario has no combat table. Use yours, and type "result {attack.number} ...".'
        raise IllegalError(why, "K1")
    die = ctx.roll("combat", attack.defenders[0], typed=command.die, sides=len(column.results))
    table = "practice" if "combat table" in ctx.compiled.scenario.rebuilt else "scenario's"
    _apply(ctx, attack, read_result(column.results[die - 1]), f"A {die} on the {table} table")


@RULES.rule(c.GiveResult, "combat")
def give_result(ctx: RuleContext, command: c.GiveResult) -> None:
    attack = _ready(ctx, command.attack)
    try:
        result = read_result(command.result)
    except ValueError as error:
        raise UnreadableError(f"{error}.") from None
    _apply(ctx, attack, result, "The referee's table")


def _ready(ctx: RuleContext, number: int) -> Attack:
    state, attack = ctx.state, numbered(ctx.state, number)
    if attack.result:
        raise IllegalError(f"Attack {number} has its result. Undo or correct it.", "K2")
    aftermath.check_done(state)
    return attack


def _apply(ctx: RuleContext, attack: Attack, result: Result, source: str) -> None:
    compiled, state = ctx.compiled, ctx.state
    now = odds(compiled, state, attack)
    ctx.say(f"Attack {attack.number} is {now}. {now.items()}", "K2")
    ctx.say(f"{source} gives {result.code}: {result.in_words()}.", "K1", "headline")
    state.attacks = tuple(
        a.replace(result=result.code) if a is attack else a for a in state.attacks
    )
    state.fought += (Fought(state.turn, state.side, attack.hexes, now.ratio, result.code),)
    _engage(ctx, attack, result.engaged)
    close = [unit for unit in state.named(attack.attackers) if in_contact(compiled, unit, attack)]
    winners, beaten = close, state.named(attack.defenders)
    if result.attacker_retreats or result.eliminated == "attacker":
        winners, beaten = beaten, winners
    hexes = result.attacker_retreats or result.defender_retreats
    if result.eliminated:
        hexes = compiled.stand_in.elimination_counts_as
        for unit in beaten:
            ctx.eliminate(unit, f"the result is {result.code}", "K1")
        ctx.say(f"For the advance, {result.code} counts as a {hexes}.", "HR3")
    if hexes == 1:
        ctx.say("Nobody advances: an advance is one hex less than the result.", "HR3")
    state.aftermath = Aftermath(
        attack.number,
        fighters=tuple(unit.id for unit in (*winners, *beaten)),
        losses=(ENEMY[state.side],) * result.defender_loses + (state.side,) * result.attacker_loses,
        retreating=tuple(unit.id for unit in beaten if hexes),
        advancing=tuple(unit.id for unit in winners if hexes > 1),
        distance=hexes,
        # With no retreat, only the losses will tell which side is beaten.
        vacated=tuple(dict.fromkeys(unit.at for unit in (beaten if hexes else winners + beaten))),
    )
    tidy(ctx)


def _engage(ctx: RuleContext, attack: Attack, engaged: bool) -> None:
    """A new result replaces the old engagement between the same units."""
    state, members = ctx.state, {*attack.attackers, *attack.defenders}
    state.engaged = tuple(e for e in state.engaged if not {e.attacker, e.defender} <= members)
    if engaged:
        until = state.half + ctx.compiled.stand_in.engaged_for
        state.engaged += tuple(
            Engagement(a, d, until) for a in attack.attackers for d in attack.defenders
        )


def tidy(ctx: RuleContext) -> None:
    """Does whatever leaves no choice, and stops at the next that does."""
    state = ctx.state
    while after := state.aftermath:
        retreating = [unit for unit in state.named(after.retreating) if unit.hex]
        if after.losses:
            able = aftermath.losers(state, after)
            if len(able) > 1:
                return
            state.aftermath = after.replace(losses=after.losses[1:])
            for unit in able:
                _lose_step(ctx, unit)
        elif not after.distance:
            state.aftermath = _after_losses_alone(ctx, after)
        elif retreating:
            left = [unit.id for unit in retreating if _has_a_way_back(ctx, after, unit)]
            state.aftermath = after.replace(retreating=tuple(left))
            if len(left) == len(retreating):
                return
        else:
            units = (unit for unit in state.named(after.advancing) if unit.hex)
            left = [unit.id for unit in units if _has_a_way_on(ctx, after, unit)]
            state.aftermath = after.replace(retreating=(), advancing=tuple(left)) if left else None
            return


def _after_losses_alone(ctx: RuleContext, after: Aftermath) -> Aftermath | None:
    """Survivors may advance if no enemy is left in the fight."""
    state, distance = ctx.state, ctx.compiled.stand_in.last_step_counts_as
    left = [unit for unit in state.named(after.fighters) if unit.hex]
    if distance == 1 or len({unit.side for unit in left}) != 1:
        return None
    ctx.say(f"One side is destroyed, so for the advance the result counts as a {distance}.", "HR3")
    defended, won = numbered(state, after.attack).hexes, left[0].side == state.side
    return after.replace(
        advancing=tuple(unit.id for unit in left),
        distance=distance,
        vacated=tuple(cell for cell in after.vacated if (cell in defended) == won),
    )


def _has_a_way_back(ctx: RuleContext, after: Aftermath, unit: Unit) -> bool:
    ways = aftermath.retreats(ctx.compiled, ctx.state, after, unit)
    if not ways.length:
        ctx.say(f"{unit.id} stays: no unit retreats further than its allowance.", "K2")
    elif not ways.paths and ways.off_map:
        ctx.eliminate(unit, "its only retreat is off the map", "HR8")
    elif not ways.paths:
        ctx.eliminate(unit, "it has no way to retreat", "K1")
    return bool(ways.length and ways.paths)


def _has_a_way_on(ctx: RuleContext, after: Aftermath, unit: Unit) -> bool:
    compiled, state = ctx.compiled, ctx.state
    if aftermath.advances(compiled, state, after, unit):
        return True
    for cell in after.vacated:
        if aftermath.too_dear(compiled, state, after, unit, cell):
            ctx.say(f"{unit.id} cannot advance: {cell} costs more than its allowance.", "HR7")
    return False


def _lose_step(ctx: RuleContext, unit: Unit) -> None:
    if unit.reduced or unit.id != unit.spec or ctx.compiled.spec(unit).steps == 1:
        ctx.eliminate(unit, "it loses its last step", "K1")
        return
    ctx.alter(unit, reduced=True)
    attack, defence = ctx.compiled.factors(ctx.state.units[unit.id])
    rule = "HR10" if attack % 1 or defence % 1 else "K1"
    ctx.say(f"{unit.id} is reduced to {figure(attack)}-{figure(defence)}.", rule)


def _awaiting(ctx: RuleContext, stage: str, unit: Unit) -> Aftermath:
    state, after = ctx.state, ctx.state.aftermath
    ctx.check_side(unit.side, "That choice")
    if after is None:
        rule = "HR3" if stage == "advance" else "K2"
        raise IllegalError(f"No result leaves {unit.id} {aftermath.STAGES[stage]} now.", rule)
    if (now := aftermath.stage(state)) != stage:
        raise IllegalError(f"Now it is time for {aftermath.STAGES[now]}.", "K2")
    able = after.retreating or after.advancing
    if stage == "loss":
        able = tuple(each.id for each in aftermath.losers(state, after))
    if unit.id not in able:
        raise IllegalError(f"That is for {listing(able, 'or')}, not {unit.id}.", "K2")
    return after


@RULES.rule(c.Lose, "combat")
def lose(ctx: RuleContext, command: c.Lose) -> None:
    unit = ctx.state.units[command.unit]
    after = _awaiting(ctx, "loss", unit)
    ctx.state.aftermath = after.replace(losses=after.losses[1:])
    _lose_step(ctx, unit)
    tidy(ctx)


@RULES.rule(c.Retreat, "combat")
def retreat(ctx: RuleContext, command: c.Retreat) -> None:
    compiled, state = ctx.compiled, ctx.state
    for unit in state.named(command.units):
        after = _awaiting(ctx, "retreat", unit)
        ways = aftermath.retreats(compiled, state, after, unit)
        far = count(ways.length, "hex", "hexes")
        far += ", which is all that its allowance permits" * (ways.length < after.distance)
        if command.hex is None and ways.off_map:
            ctx.eliminate(unit, "it retreats off the map", "HR8")
        elif command.hex in ways.paths:
            path = ways.paths[command.hex]
            ctx.say(f"{unit.id} retreats {far}: {', '.join(path)}.", "K2")
            ctx.walk(unit, path[1:])
        else:
            ends = listing(sorted(ways.paths), "or", most=9) or "no hex, if the others go there"
            raise IllegalError(f"{unit.id} retreats {far}, to {ends}.", "K2")
        state.aftermath = after.replace(
            retreating=tuple(n for n in after.retreating if n != unit.id)
        )
    tidy(ctx)


@RULES.rule(c.Advance, "combat")
def advance(ctx: RuleContext, command: c.Advance) -> None:
    compiled, state = ctx.compiled, ctx.state
    for unit in state.named(command.units):
        # HR7 comes first, to explain a unit that it left out of the advance.
        if (
            (after := state.aftermath)
            and unit.hex
            and unit.id in after.fighters
            and (why := aftermath.too_dear(compiled, state, after, unit, command.hex))
        ):
            raise IllegalError(why, "HR7")
        after = _awaiting(ctx, "advance", unit)
        way = aftermath.advance(compiled, state, after, unit, command.hex)
        check_room(compiled, state, [unit], command.hex)
        most = count(after.distance - 1, "hex", "hexes")
        ctx.say(f"{unit.id} advances {', '.join(way.path)}; the result allows {most}.", "HR3")
        ctx.walk(unit, way.path[1:])
        state.aftermath = after.replace(advancing=tuple(n for n in after.advancing if n != unit.id))
    tidy(ctx)


@RULES.rule(c.Stay, "combat")
def stay(ctx: RuleContext, _: c.Stay) -> None:
    state, after = ctx.state, ctx.state.aftermath
    if after is None or aftermath.stage(state) != "advance":
        raise IllegalError("No unit is waiting to advance.", "HR3")
    ctx.check_side(state.units[after.advancing[0]].side, "That choice")
    ctx.say(f"{listing(after.advancing)} will not advance.", "HR3")
    state.aftermath = None
