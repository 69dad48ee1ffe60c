"""Attacks, the dice, retreats and the winner's free move (W7)."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.scenario import Result
from tunisgui.systems.warbirds.model.state import Aftermath, Attack, Combat
from tunisgui.systems.warbirds.rules import movement, odds
from tunisgui.systems.warbirds.rules.context import RULES, RuleContext


@RULES.rule(c.Engage, "attack")
def engage(ctx: RuleContext, command: c.Engage) -> None:
    compiled, state = ctx.compiled, ctx.state
    defender = state.divisions[command.defender]
    for name in command.attackers:
        attack = odds.joined(compiled, state, ctx.mover(name), defender)
        state.attacks = (*(a for a in state.attacks if a.defender != defender.id), attack)
        ctx.alter(name, secret=False)
    if not ctx.quiet:
        reckoning = odds.itemised(compiled, odds.reckon(compiled, state, attack, public=True))
        ctx.say(f"{listing(attack.attackers)} will attack {defender.id}: {reckoning}.", "W7")


def _withdraw(ctx: RuleContext, defender: str) -> Attack:
    if (attack := ctx.state.attack_on(defender)) is None:
        raise IllegalError(f"No attack on {defender} is waiting.", "W7")
    ctx.state.attacks = tuple(other for other in ctx.state.attacks if other != attack)
    return attack


@RULES.rule(c.Cancel, "attack")
def cancel(ctx: RuleContext, command: c.Cancel) -> None:
    ctx.check_side(ctx.state.side, "This turn")
    _withdraw(ctx, command.defender)
    ctx.say(f"The attack on {command.defender} is called off.", "W7")


@RULES.rule(c.Roll, "combat")
def roll(ctx: RuleContext, command: c.Roll) -> None:
    compiled, state = ctx.compiled, ctx.state
    if state.aftermath:
        raise IllegalError("First finish the last combat's retreats and free move.", "W7")
    attack = _withdraw(ctx, command.defender)
    attack = attack.replace(odds=(reckoning := odds.reckon(compiled, state, attack)))
    ctx.say(
        f"{listing(attack.attackers)} against {attack.defender}: "
        f"{odds.itemised(compiled, reckoning)}.",
        "W7",
    )
    first, second = (
        ctx.roll("combat", attack.defender, die, typed=typed)
        for die, typed in enumerate((command.first_die, command.second_die))
    )
    code = odds.entry(compiled, reckoning, first + second)
    shifted = f", modified to {first + second + reckoning.shift}" * bool(reckoning.shift)
    ctx.say(f"Dice {first} + {second}{shifted}: {odds.in_words(code)}.", "W7", "headline")
    result = Result.read(code)
    _take_losses(ctx, attack, result)
    won = odds.attacker_wins(result)
    winner: SideId | None = None if won is None else state.side if won else ENEMY[state.side]
    square = movement.square_of(state.divisions[attack.defender])
    state.combats += (
        Combat(state.frame, state.side, square, attack, first + second, code, winner),
    )
    if winner is None:
        return
    ctx.credit(winner, "combats")
    points = count(compiled.scenario.points.combats, "point")
    ctx.say(f"{ctx.compiled.side(winner).opening('win')} the combat, and {points}.", "W9")
    if squares := result.attacker_retreat or result.defender_retreat:
        state.aftermath = Aftermath(
            winner, squares, (attack.defender,) if won else attack.attackers
        )
        tidy(ctx)


def _take_losses(ctx: RuleContext, attack: Attack, result: Result) -> None:
    """The attackers' loss falls, a CP at a time, on the strongest."""
    before = {name: ctx.state.divisions[name].cp for name in attack.attackers}
    lost = dict.fromkeys(before, 0)
    for _ in range(result.attacker_loss):
        lost[max(before, key=lambda name: before[name] - lost[name])] += 1
    for name, cp in (*lost.items(), (attack.defender, result.defender_loss)):
        if cp:
            ctx.say(f"{name} {ctx.weaken(name, cp)}.", "W7")
    for name in attack.attackers:
        ctx.alter(name, attacked=ctx.state.frame)


def tidy(ctx: RuleContext) -> None:
    """Pass over a retreat or a free move that nobody can make."""
    compiled, state = ctx.compiled, ctx.state
    if (after := state.aftermath) is None:
        return
    stuck = [n for n in after.retreating if not movement.owed(compiled, state, state.divisions[n])]
    if able := [name for name in after.retreating if name not in stuck]:
        # Those that can go may clear the way for the rest.
        state.aftermath = after = after.replace(retreating=(*able, *stuck))
    elif stuck:
        ctx.say(f"{listing(stuck)} cannot retreat at all.", "W7")
        state.aftermath = after = after.replace(retreating=(), free=after.squares)
    if after.retreating:
        return
    winners = state.on_map(after.winner).values()
    if after.free and any(movement.owed(compiled, state, each) for each in winners):
        squares = count(after.free, "square")
        ctx.say(
            f"{ctx.compiled.side(after.winner).opening('have')} a free move of {squares}.", "W7"
        )
    else:
        state.aftermath = None


@RULES.rule(c.Retreat, "combat")
def retreat(ctx: RuleContext, command: c.Retreat) -> None:
    state, division = ctx.state, ctx.own(command.division)
    path = movement.retreat_path(ctx.compiled, state, division, command.square)
    after, went = state.aftermath, len(path) - 1
    assert after is not None
    ctx.alter(division.id, square=command.square, path=path)
    state.aftermath = after.replace(
        retreating=tuple(name for name in after.retreating if name != division.id),
        free=max(after.free, after.squares - went),
    )
    where = ctx.compiled.name(command.square)
    ctx.say(f"{division.id} retreats {count(went, 'square')}, to {where}.", "W7")
    tidy(ctx)


@RULES.rule(c.Advance, "combat")
def advance(ctx: RuleContext, command: c.Advance) -> None:
    division = ctx.own(command.division)
    path = movement.advance_path(ctx.compiled, ctx.state, division, command.square)
    ctx.alter(division.id, square=command.square, path=path)
    ctx.state.aftermath = None
    ctx.say(f"{division.id} makes the free move, to {ctx.compiled.name(command.square)}.", "W7")


@RULES.rule(c.Stay, "combat")
def stay(ctx: RuleContext, _: c.Stay) -> None:
    if (after := ctx.state.aftermath) is None or after.retreating:
        raise IllegalError("There is no free move to give up.", "W7")
    ctx.check_side(after.winner, "The free move")
    ctx.state.aftermath = None
    ctx.say(f"{ctx.compiled.side(after.winner).opening('give')} up the free move.", "W7")
