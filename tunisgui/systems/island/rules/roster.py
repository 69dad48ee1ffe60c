"""I7: who plays for each side, and who fought each battle."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, did_you_mean, fold, quoted
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.island import language as c
from tunisgui.systems.island.model.state import Player, State
from tunisgui.systems.island.rules.context import RULES, RuleContext

MOST_PLAYERS = 100  # a side


def players(state: State, side: str) -> list[Player]:
    """The commander comes first."""
    return sorted((p for p in state.roster if p.side == side), key=lambda p: not p.commander)


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _find(state: State, side: str, name: str) -> Player | None:
    return next((p for p in state.roster if p.side == side and _same(p.name, name)), None)


def record(state: State, player: Player) -> tuple[int, int, int]:
    """Battles won, drawn and lost."""
    winners = [b.winner for b in state.battles if _same(b.player(player.side), player.name)]
    return winners.count(player.side), winners.count(None), winners.count(ENEMY[player.side])


def enrol(ctx: RuleContext, side: SideId, name: str) -> str:
    """The name as the roster spells it. One that is new joins."""
    state = ctx.state
    if known := _find(state, side, name):
        return known.name
    if len(players(state, side)) >= MOST_PLAYERS:
        raise IllegalError(f"A side's roster is limited to {MOST_PLAYERS} players.", "I7")
    state.roster += (Player(name, side),)
    ctx.say(f"{name} joins {ctx.compiled.side(side).the}.", "I7")
    if _find(state, ENEMY[side], name):
        ctx.say(f"{name} now plays for both sides.", "I7", "warning")
    return name


@RULES.rule(c.Join)
def join(ctx: RuleContext, command: c.Join) -> None:
    state, side = ctx.state, command.side
    ctx.check_side(side, "That roster")
    known = _find(state, side, command.name)
    if known and known.commander == command.commander:
        raise IllegalError(f"{known.name} is on the roster already.", "I7")
    name = enrol(ctx, side, command.name)
    if command.commander or known:
        state.roster = tuple(
            p.replace(commander=command.commander and p.name == name) if p.side == side else p
            for p in state.roster
        )
        commands = "commands" if command.commander else "no longer commands"
        ctx.say(f"{name} {commands} {ctx.compiled.side(side).the}.", "I7")


@RULES.rule(c.Leave)
def leave(ctx: RuleContext, command: c.Leave) -> None:
    state, side = ctx.state, command.side
    ctx.check_side(side, "That roster")
    if (player := _find(state, side, command.name)) is None:
        hint = did_you_mean(command.name, {fold(p.name): p.name for p in players(state, side)})
        raise IllegalError(f"{quoted(command.name)} is not on that side's roster.{hint}", "I7")
    state.roster = tuple(other for other in state.roster if other != player)
    ctx.say(f"{player.name} leaves {ctx.compiled.side(side).the}.", "I7")
    seat = seat_of(side, state.side)
    for cell, attack in state.attacks.items():
        if attack.level is None and getattr(attack, seat) == player.name:
            state.attacks[cell] = attack.replace(**{seat: ""})
            ctx.say(f"The battle at {ctx.compiled.name(cell)} needs a player.", "I7", "warning")


def seat_of(side: str, attacker: str) -> str:
    return "attacking_player" if side == attacker else "defending_player"


def name_player(state: State, index: int, side: str, name: str) -> None:
    """In the record of a battle that has its result."""
    battle = state.battles[index]
    seat = {seat_of(side, battle.side): name}
    state.battles = (*state.battles[:index], battle.replace(**seat), *state.battles[index + 1 :])
    if (battle.turn, battle.side) == (state.turn, state.side) and battle.hex in state.attacks:
        state.attacks[battle.hex] = state.attacks[battle.hex].replace(**seat)


@RULES.rule(c.Credit)
def credit(ctx: RuleContext, command: c.Credit) -> None:
    state, number = ctx.state, command.battle
    if not 1 <= number <= len(state.battles):
        fought = count(len(state.battles), "battle")
        raise IllegalError(f"There is no battle {number}. The war has seen {fought}.", "I7")
    name = enrol(ctx, command.side, command.name)
    name_player(state, number - 1, command.side, name)
    where = ctx.compiled.name(state.battles[number - 1].hex)
    ctx.say(
        f"{name} fought battle {number}, at {where}, for {ctx.compiled.side(command.side).the}.",
        "I7",
    )
