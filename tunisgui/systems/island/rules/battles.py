"""I6 to I8: attacks, air duels, results, retreats and following up."""

from bisect import bisect_left

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import listing
from tunisgui.scenario.sides import ENEMY, SIDES
from tunisgui.systems.island import language as c
from tunisgui.systems.island.model.state import Attack, Fought, Level, Unit
from tunisgui.systems.island.rules import position, roster
from tunisgui.systems.island.rules.context import RULES, RuleContext

_LEVELS: tuple[Level, ...] = ("major", "minor", "draw", "minor", "major")


@RULES.rule(c.Declare, "attack")
def declare(ctx: RuleContext, command: c.Declare) -> None:
    state, unit, cell = ctx.state, ctx.mover(command.unit), command.hex
    if cell in state.attacks:
        raise IllegalError(f'{cell} is already attacked. Add to it with "support".', "I6")
    position.check_joining(ctx.compiled, state, unit, cell)
    ctx.pay(ctx.compiled.tables.attack_cost, "An attack")
    defender = state.divisions(ENEMY[unit.side])[cell]
    state.attacks[cell] = Attack(cell, str(unit.hex), unit.id, defender.id)
    ctx.say(f"{unit.id} will attack {defender.id} at {ctx.compiled.name(cell)}.", "I6")


@RULES.rule(c.Support, "attack")
def support(ctx: RuleContext, command: c.Support) -> None:
    for name in command.units:
        attack, unit = _attack(ctx, command.hex), ctx.mover(name)
        position.check_joining(ctx.compiled, ctx.state, unit, attack.hex)
        ctx.state.attacks[attack.hex] = attack.replace(**{position.role(unit): name})
        ctx.say(f"{name} supports the attack on {ctx.compiled.name(attack.hex)}.", "I6")


@RULES.rule(c.Cancel, "attack")
def cancel(ctx: RuleContext, command: c.Cancel) -> None:
    ctx.check_turn()
    del ctx.state.attacks[_attack(ctx, command.hex).hex]
    ctx.state.points[ctx.state.side] += ctx.compiled.tables.attack_cost
    ctx.say(f"The attack on {ctx.compiled.name(command.hex)} is called off.", "I6")


@RULES.rule(c.Assign, "attack", "battle")
def assign(ctx: RuleContext, command: c.Assign) -> None:
    attack, state = _attack(ctx, command.hex), ctx.state
    side = command.side or next((side for side in SIDES if side == ctx.by), state.side)
    ctx.check_side(side, "That choice")
    name = roster.enrol(ctx, side, command.player)
    state.attacks[attack.hex] = attack.replace(**{roster.seat_of(side, state.side): name})
    if attack.level:
        index = max(n for n, battle in enumerate(state.battles) if battle.hex == attack.hex)
        roster.name_player(state, index, side, name)
    ctx.say(
        f"{name} fights for {ctx.compiled.side(side).the} at {ctx.compiled.name(attack.hex)}.", "I7"
    )


@RULES.rule(c.Duel, "battle")
def duel(ctx: RuleContext, command: c.Duel) -> None:
    """Typed dice fight one round. The app's own go on until the air battle is over."""
    state, attack = ctx.state, _attack(ctx, command.hex)
    if position.interceptor(state, attack) is None:
        raise IllegalError(f"No air battle is due at {ctx.compiled.name(attack.hex)}.", "I6")
    while defender := position.interceptor(state, attack):
        attacker = state.units[str(attack.air)]
        attack = attack.replace(duels=attack.duels + 1)
        ours = ctx.roll("air", attack.hex, attack.duels, "attack", typed=command.attacking_die)
        theirs = ctx.roll("air", attack.hex, attack.duels, "defence", typed=command.defending_die)
        tie = " A tie: roll again." * (ours == theirs)
        dice = f"{attacker.id} rolls {ours}, and {defender.id} rolls {theirs}"
        ctx.say(f"Over {ctx.compiled.name(attack.hex)}: {dice}.{tie}", "I6")
        if ours != theirs:
            ctx.destroy(attacker if ours < theirs else defender, "it is shot down", "I6")
        attack = attack.replace(air=None) if ours < theirs else attack
        if command.attacking_die:
            break
    state.attacks[attack.hex] = attack


@RULES.rule(c.Settle, "battle")
def settle(ctx: RuleContext, command: c.Settle) -> None:
    state, attack = ctx.state, _ready(ctx, command.hex)
    die = ctx.roll("stand-in", attack.hex, typed=command.die, sides=100)
    shift = position.stand_in_shift(ctx.compiled, state, attack)
    band = bisect_left(ctx.compiled.scenario.stand_in.results, die + shift)
    ctx.say(
        f"Stand-in, not Combat Mission, at {ctx.compiled.name(attack.hex)}: D100 {die} {shift:+}."
    )
    winner = None if band == 2 else state.side if band > 2 else ENEMY[state.side]
    result(ctx, c.Result(attack.hex, _LEVELS[band], winner))


@RULES.rule(c.SettleAll, "battle")
def settle_all(ctx: RuleContext, _: c.SettleAll) -> None:
    if not (cells := position.ready(ctx.state)):
        raise IllegalError("No battle is ready for a result.", "I8")
    for cell in cells:
        settle(ctx, c.Settle(cell))


@RULES.rule(c.Result, "battle")
def result(ctx: RuleContext, command: c.Result) -> None:
    state, where = ctx.state, ctx.compiled.name(command.hex)
    attack = _ready(ctx, command.hex).replace(level=command.level, winner=command.winner)
    who = attack.attacker, attack.defender, attack.attacking_player, attack.defending_player
    state.battles += (
        Fought(state.turn, state.side, attack.hex, command.level, command.winner, *who),
    )
    if command.winner is None:
        ctx.say(f"The battle at {where} is a draw.", "I8", "headline")
    else:
        ctx.say(
            f"A {command.level} victory for {ctx.compiled.side(command.winner).the} at {where}.",
            "I8",
            "headline",
        )
        attack = attack.replace(pending="retreat" if command.level == "minor" else "follow")
        if command.level != "minor":
            ctx.destroy(position.parties(state, attack)[1], "its defeat is worse than minor", "I8")
    state.attacks[attack.hex] = attack
    tidy(ctx)


@RULES.rule(c.Retreat, "battle")
def retreat(ctx: RuleContext, command: c.Retreat) -> None:
    state, unit = ctx.state, ctx.state.units[command.unit]
    attack = _awaiting(ctx, unit, "retreat")
    if command.hex not in (ways := position.retreats(ctx.compiled, state, unit)):
        raise IllegalError(f"{unit.id} may retreat to {listing(ways, 'or')}.", "I8")
    for member in [each for each in state.on_map(unit.side) if each.hex == unit.hex]:
        ctx.alter(member, hex=command.hex)
    state.attacks[attack.hex] = attack.replace(pending="follow")
    ctx.say(f"{unit.id} retreats to {ctx.compiled.name(command.hex)}.", "I8")
    ctx.occupy(unit, [command.hex])
    tidy(ctx)


@RULES.rule(c.Follow, "battle")
def follow(ctx: RuleContext, command: c.Follow) -> None:
    state, unit = ctx.state, ctx.state.units[command.unit]
    attack = _awaiting(ctx, unit, "follow")
    state.attacks[attack.hex] = attack.replace(pending=None)
    if not command.follows:
        ctx.say(f"{unit.id} stays at {ctx.compiled.name(str(unit.hex))}.", "I8")
        return
    cell = position.parties(state, attack)[2]
    ctx.alter(unit, hex=cell)
    ctx.say(f"{unit.id} follows into {ctx.compiled.name(cell)}.", "I8")
    ctx.occupy(unit, [cell])
    tidy(ctx)


def tidy(ctx: RuleContext) -> None:
    """Results come in any order, so one battle's moves can block another's."""
    state = ctx.state
    for attack in list(state.attacks.values()):
        winner, loser, cell = position.parties(state, attack)
        if attack.pending == "retreat" and not position.retreats(ctx.compiled, state, loser):
            ctx.destroy(loser, "its retreat is blocked", "I9")
            attack = attack.replace(pending="follow")
        filled = any(unit.hex == cell and unit.division for unit in state.units.values())
        if attack.pending == "follow" and (filled or winner.hex is None):
            attack = attack.replace(pending=None)
        state.attacks[attack.hex] = attack


def _attack(ctx: RuleContext, cell: str) -> Attack:
    if cell not in ctx.state.attacks:
        raise IllegalError(f"No attack has been declared on {ctx.compiled.name(cell)}.", "I6")
    return ctx.state.attacks[cell]


def _ready(ctx: RuleContext, cell: str) -> Attack:
    attack = _attack(ctx, cell)
    if attack.level:
        raise IllegalError(f"The battle at {cell} has its result. Undo or correct it.", "I8")
    if position.interceptor(ctx.state, attack):
        raise IllegalError(f'The air battle comes first: "duel {cell}".', "I5")
    return attack


def _awaiting(ctx: RuleContext, unit: Unit, what: str) -> Attack:
    ctx.check_side(unit.side, "That choice")
    for attack in ctx.state.attacks.values():
        if (
            attack.pending == what
            and position.parties(ctx.state, attack)[what == "retreat"] == unit
        ):
            return attack
    raise IllegalError(
        f"{unit.id} has no {'retreat to make' if what == 'retreat' else 'hex to follow into'}.",
        "I8",
    )
