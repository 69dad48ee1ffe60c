"""I6 to I8: attacks, air duels, results, retreats and following up."""

from bisect import bisect_left

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ENEMY, SIDES
from tunisgui.core.text import listing
from tunisgui.systems.island import commands as c
from tunisgui.systems.island import position
from tunisgui.systems.island.rules.play import RULES, Play
from tunisgui.systems.island.state import Attack, Fought, Level, Unit

_LEVELS: tuple[Level, ...] = ("major", "minor", "draw", "minor", "major")


@RULES.rule(c.Declare, "attack")
def declare(play: Play, command: c.Declare) -> None:
    state, unit, cell = play.state, play.mover(command.unit), command.hex
    if cell in state.attacks:
        raise IllegalError(f'{cell} is already attacked. Add to it with "support".', "I6")
    position.check_joining(play.island, state, unit, cell)
    play.pay(play.island.tables.attack_cost, "An attack")
    defender = state.divisions(ENEMY[unit.side])[cell]
    state.attacks[cell] = Attack(cell, str(unit.hex), unit.id, defender.id)
    play.say(f"{unit.id} will attack {defender.id} at {play.island.name(cell)}.", "I6")


@RULES.rule(c.Support, "attack")
def support(play: Play, command: c.Support) -> None:
    for name in command.units:
        attack, unit = _attack(play, command.hex), play.mover(name)
        position.check_joining(play.island, play.state, unit, attack.hex)
        play.state.attacks[attack.hex] = attack.but(**{position.role(unit): name})
        play.say(f"{name} supports the attack on {play.island.name(attack.hex)}.", "I6")


@RULES.rule(c.Cancel, "attack")
def cancel(play: Play, command: c.Cancel) -> None:
    play.check_turn()
    del play.state.attacks[_attack(play, command.hex).hex]
    play.state.points[play.state.side] += play.island.tables.attack_cost
    play.say(f"The attack on {play.island.name(command.hex)} is called off.", "I6")


@RULES.rule(c.Assign, "attack", "battle")
def assign(play: Play, command: c.Assign) -> None:
    attack, state = _attack(play, command.hex), play.state
    side = command.side or next((side for side in SIDES if side == play.by), state.side)
    play.check_side(side, "That choice")
    seat = "attacking_player" if side == state.side else "defending_player"
    state.attacks[attack.hex] = attack.but(**{seat: command.player})
    where = play.island.name(attack.hex)
    play.say(f"{command.player} fights for the {play.names[side]} at {where}.", "I7")


@RULES.rule(c.Duel, "battle")
def duel(play: Play, command: c.Duel) -> None:
    """Typed dice fight one round. The app's own go on until the air battle is over."""
    state, attack = play.state, _attack(play, command.hex)
    if position.interceptor(state, attack) is None:
        raise IllegalError(f"No air battle is due at {play.island.name(attack.hex)}.", "I6")
    while defender := position.interceptor(state, attack):
        attacker = state.units[str(attack.air)]
        attack = attack.but(duels=attack.duels + 1)
        ours = play.roll("air", attack.hex, attack.duels, "attack", typed=command.attacking_die)
        theirs = play.roll("air", attack.hex, attack.duels, "defence", typed=command.defending_die)
        tie = " A tie: roll again." * (ours == theirs)
        dice = f"{attacker.id} rolls {ours}, and {defender.id} rolls {theirs}"
        play.say(f"Over {play.island.name(attack.hex)}: {dice}.{tie}", "I6")
        if ours != theirs:
            play.destroy(attacker if ours < theirs else defender, "it is shot down", "I6")
        attack = attack.but(air=None) if ours < theirs else attack
        if command.attacking_die:
            break
    state.attacks[attack.hex] = attack


@RULES.rule(c.Settle, "battle")
def settle(play: Play, command: c.Settle) -> None:
    state, attack = play.state, _ready(play, command.hex)
    die = play.roll("stand-in", attack.hex, typed=command.die, sides=100)
    shift = position.stand_in_shift(play.island, state, attack)
    band = bisect_left(play.island.scenario.stand_in.results, die + shift)
    play.say(
        f"Stand-in, not Combat Mission, at {play.island.name(attack.hex)}: D100 {die} {shift:+}."
    )
    winner = None if band == 2 else state.side if band > 2 else ENEMY[state.side]
    result(play, c.Result(attack.hex, _LEVELS[band], winner))


@RULES.rule(c.SettleAll, "battle")
def settle_all(play: Play, _: c.SettleAll) -> None:
    if not (cells := position.ready(play.state)):
        raise IllegalError("No battle is ready for a result.", "I8")
    for cell in cells:
        settle(play, c.Settle(cell))


@RULES.rule(c.Result, "battle")
def result(play: Play, command: c.Result) -> None:
    state, where = play.state, play.island.name(command.hex)
    attack = _ready(play, command.hex).but(level=command.level, winner=command.winner)
    state.battles += (Fought(state.turn, state.side, attack.hex, command.level, command.winner),)
    if command.winner is None:
        play.say(f"The battle at {where} is a draw.", "I8", "headline")
    else:
        play.say(
            f"A {command.level} victory for the {play.names[command.winner]} at {where}.",
            "I8",
            "headline",
        )
        attack = attack.but(pending="retreat" if command.level == "minor" else "follow")
        if command.level == "major":
            play.destroy(position.parties(state, attack)[1], "its defeat is worse than minor", "I8")
    state.attacks[attack.hex] = attack
    tidy(play)


@RULES.rule(c.Retreat, "battle")
def retreat(play: Play, command: c.Retreat) -> None:
    state, unit = play.state, play.state.units[command.unit]
    attack = _awaiting(play, unit, "retreat")
    if command.hex not in (ways := position.retreats(play.island, state, unit)):
        raise IllegalError(f"{unit.id} may retreat to {listing(ways, 'or')}.", "I8")
    for member in [each for each in state.on_map(unit.side) if each.hex == unit.hex]:
        play.alter(member, hex=command.hex)
    state.attacks[attack.hex] = attack.but(pending="follow")
    play.say(f"{unit.id} retreats to {play.island.name(command.hex)}.", "I8")
    play.take(command.hex, unit.side)
    tidy(play)


@RULES.rule(c.Follow, "battle")
def follow(play: Play, command: c.Follow) -> None:
    state, unit = play.state, play.state.units[command.unit]
    attack = _awaiting(play, unit, "follow")
    state.attacks[attack.hex] = attack.but(pending=None)
    if not command.follows:
        play.say(f"{unit.id} stays at {play.island.name(str(unit.hex))}.", "I8")
        return
    cell = position.parties(state, attack)[2]
    play.alter(unit, hex=cell)
    play.say(f"{unit.id} follows into {play.island.name(cell)}.", "I8")
    play.occupy(unit, [cell])
    tidy(play)


def tidy(play: Play) -> None:
    """Results come in any order, so one battle's moves can block another's."""
    state = play.state
    for attack in list(state.attacks.values()):
        winner, loser, cell = position.parties(state, attack)
        if attack.pending == "retreat" and not position.retreats(play.island, state, loser):
            play.destroy(loser, "its retreat is blocked", "I9")
            attack = attack.but(pending="follow")
        filled = any(unit.hex == cell and unit.division for unit in state.units.values())
        if attack.pending == "follow" and (filled or winner.hex is None):
            attack = attack.but(pending=None)
        state.attacks[attack.hex] = attack


def _attack(play: Play, cell: str) -> Attack:
    if cell not in play.state.attacks:
        raise IllegalError(f"No attack has been declared on {play.island.name(cell)}.", "I6")
    return play.state.attacks[cell]


def _ready(play: Play, cell: str) -> Attack:
    attack = _attack(play, cell)
    if attack.level:
        raise IllegalError(f"The battle at {cell} has its result. Undo or correct it.", "I8")
    if position.interceptor(play.state, attack):
        raise IllegalError(f'The air battle comes first: "duel {cell}".', "I5")
    return attack


def _awaiting(play: Play, unit: Unit, what: str) -> Attack:
    play.check_side(unit.side, "That choice")
    for attack in play.state.attacks.values():
        if (
            attack.pending == what
            and position.parties(play.state, attack)[what == "retreat"] == unit
        ):
            return attack
    raise IllegalError(
        f"{unit.id} has no {'retreat to make' if what == 'retreat' else 'hex to follow into'}.",
        "I8",
    )
