"""Attacks, the dice, retreats and the winner's free move (W7)."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ENEMY, SideId
from tunisgui.core.text import count, listing
from tunisgui.systems.warbirds import commands as c
from tunisgui.systems.warbirds import movement, odds
from tunisgui.systems.warbirds.rules.play import RULES, Play
from tunisgui.systems.warbirds.scenario import Result
from tunisgui.systems.warbirds.state import Aftermath, Attack, Combat


@RULES.rule(c.Engage, "attack")
def engage(play: Play, command: c.Engage) -> None:
    theatre, state = play.theatre, play.state
    defender = state.divisions[command.defender]
    for name in command.attackers:
        attack = odds.joined(theatre, state, play.mover(name), defender)
        state.attacks = (*(a for a in state.attacks if a.defender != defender.id), attack)
    if not play.quiet:
        reckoning = odds.itemised(theatre, odds.reckon(theatre, state, attack))
        play.say(f"{listing(attack.attackers)} will attack {defender.id}: {reckoning}.", "W7")


def _withdraw(play: Play, defender: str) -> Attack:
    if (attack := play.state.attack_on(defender)) is None:
        raise IllegalError(f"No attack on {defender} is waiting.", "W7")
    play.state.attacks = tuple(other for other in play.state.attacks if other != attack)
    return attack


@RULES.rule(c.Cancel, "attack")
def cancel(play: Play, command: c.Cancel) -> None:
    play.check_side(play.state.side, "This turn")
    _withdraw(play, command.defender)
    play.say(f"The attack on {command.defender} is called off.", "W7")


@RULES.rule(c.Roll, "combat")
def roll(play: Play, command: c.Roll) -> None:
    theatre, state = play.theatre, play.state
    if state.aftermath:
        raise IllegalError("First finish the last combat's retreats and free move.", "W7")
    attack = _withdraw(play, command.defender)
    attack = attack.but(odds=(reckoning := odds.reckon(theatre, state, attack)))
    play.say(
        f"{listing(attack.attackers)} against {attack.defender}: "
        f"{odds.itemised(theatre, reckoning)}.",
        "W7",
    )
    first, second = (
        play.roll("combat", attack.defender, die, typed=typed)
        for die, typed in enumerate((command.first_die, command.second_die))
    )
    code = odds.entry(theatre, reckoning, first + second)
    shifted = f", modified to {first + second + reckoning.shift}" * bool(reckoning.shift)
    play.say(f"Dice {first} + {second}{shifted}: {odds.in_words(code)}.", "W7", "headline")
    result = Result.read(code)
    _take_losses(play, attack, result)
    won = odds.attacker_wins(result)
    winner: SideId | None = None if won is None else state.side if won else ENEMY[state.side]
    square = movement.square_of(state.divisions[attack.defender])
    state.combats += (
        Combat(state.frame, state.side, square, attack, first + second, code, winner),
    )
    if winner is None:
        return
    play.credit(winner, "combats")
    points = count(theatre.scenario.points.combats, "point")
    play.say(f"The {play.names[winner]} win the combat, and {points}.", "W9")
    if squares := result.attacker_retreat or result.defender_retreat:
        state.aftermath = Aftermath(
            winner, squares, (attack.defender,) if won else attack.attackers
        )
        tidy(play)


def _take_losses(play: Play, attack: Attack, result: Result) -> None:
    """The attackers' loss falls, a CP at a time, on the strongest."""
    before = {name: play.state.divisions[name].cp for name in attack.attackers}
    lost = dict.fromkeys(before, 0)
    for _ in range(result.attacker_loss):
        lost[max(before, key=lambda name: before[name] - lost[name])] += 1
    for name, cp in (*lost.items(), (attack.defender, result.defender_loss)):
        if cp:
            play.say(f"{name} {play.weaken(name, cp)}.", "W7")
    for name in attack.attackers:
        play.alter(name, attacked=play.state.frame)


def tidy(play: Play) -> None:
    """Pass over a retreat or a free move that nobody can make."""
    theatre, state = play.theatre, play.state
    if (after := state.aftermath) is None:
        return
    stuck = [n for n in after.retreating if not movement.owed(theatre, state, state.divisions[n])]
    if able := [name for name in after.retreating if name not in stuck]:
        # Those that can go may clear the way for the rest.
        state.aftermath = after = after.but(retreating=(*able, *stuck))
    elif stuck:
        play.say(f"{listing(stuck)} cannot retreat at all.", "W7")
        state.aftermath = after = after.but(retreating=(), free=after.squares)
    if after.retreating:
        return
    winners = state.on_map(after.winner).values()
    if after.free and any(movement.owed(theatre, state, each) for each in winners):
        squares = count(after.free, "square")
        play.say(f"The {play.names[after.winner]} have a free move of {squares}.", "W7")
    else:
        state.aftermath = None


@RULES.rule(c.Retreat, "combat")
def retreat(play: Play, command: c.Retreat) -> None:
    state, division = play.state, play.own(command.division)
    path = movement.retreat_path(play.theatre, state, division, command.square)
    after, went = state.aftermath, len(path) - 1
    assert after is not None
    play.alter(division.id, square=command.square, path=path)
    state.aftermath = after.but(
        retreating=tuple(name for name in after.retreating if name != division.id),
        free=max(after.free, after.squares - went),
    )
    where = play.theatre.name(command.square)
    play.say(f"{division.id} retreats {count(went, 'square')}, to {where}.", "W7")
    tidy(play)


@RULES.rule(c.Advance, "combat")
def advance(play: Play, command: c.Advance) -> None:
    division = play.own(command.division)
    path = movement.advance_path(play.theatre, play.state, division, command.square)
    play.alter(division.id, square=command.square, path=path)
    play.state.aftermath = None
    play.say(f"{division.id} makes the free move, to {play.theatre.name(command.square)}.", "W7")


@RULES.rule(c.Stay, "combat")
def stay(play: Play, _: c.Stay) -> None:
    if (after := play.state.aftermath) is None or after.retreating:
        raise IllegalError("There is no free move to give up.", "W7")
    play.check_side(after.winner, "The free move")
    play.state.aftermath = None
    play.say(f"The {play.names[after.winner]} give up the free move.", "W7")
