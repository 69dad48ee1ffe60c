"""Attacks from declaration to result, and the losses, retreats and advances that follow."""

from tunisgui.core.errors import IllegalError, UnreadableError
from tunisgui.core.sides import ENEMY
from tunisgui.core.text import count, listing
from tunisgui.systems.kasserine import aftermath
from tunisgui.systems.kasserine import commands as c
from tunisgui.systems.kasserine.attacks import Attacks, Front, in_contact, numbered, odds
from tunisgui.systems.kasserine.costs import check_room
from tunisgui.systems.kasserine.results import Result, read_result
from tunisgui.systems.kasserine.rules.play import RULES, Play
from tunisgui.systems.kasserine.state import Aftermath, Attack, Engagement, Fought, Unit
from tunisgui.systems.kasserine.words import figure


@RULES.rule(c.Declare, "attack")
def declare(play: Play, command: c.Declare) -> None:
    play.movers(command.units)
    front = Front(play.theatre, play.state)
    _adopt(
        play, front.declare(play.state.attacks, command.hexes, command.units, command.single_out)
    )


@RULES.rule(c.Support, "attack")
def support(play: Play, command: c.Support) -> None:
    attack = numbered(play.state, command.attack)
    declare(play, c.Declare(attack.hexes, (*attack.attackers, *command.units)))


@RULES.rule(c.DeclareOwed, "attack")
def declare_owed(play: Play, _: c.DeclareOwed) -> None:
    play.check_turn()
    _adopt(play, Front(play.theatre, play.state).completed(play.state.attacks))


def _adopt(play: Play, attacks: Attacks) -> None:
    state, before = play.state, play.state.attacks
    state.attacks = tuple(sorted(attacks, key=lambda attack: attack.number))
    if state.attacks == before:
        raise IllegalError("That adds nothing to the attacks already declared.", "K2")
    for attack in state.attacks:
        if attack not in before:
            now = odds(play.theatre, state, attack)
            play.say(
                f"Attack {attack.number}, {listing(attack.attackers)} against "
                f"{listing(attack.defenders)} at {listing(map(play.theatre.name, attack.hexes))}: "
                f"{now}. {now.items()}",
                "K2",
            )


@RULES.rule(c.Cancel, "attack")
def cancel(play: Play, command: c.Cancel) -> None:
    play.check_turn()
    call_off(play, numbered(play.state, command.attack))
    play.say(f"Attack {command.attack} is taken back.", "K2")


def call_off(play: Play, attack: Attack) -> None:
    state = play.state
    state.attacks = tuple(other for other in state.attacks if other.number != attack.number)
    for name in attack.air:
        state.air[name] = state.air[name].but(ready=state.half, last="", flown=-1)


@RULES.rule(c.Resolve, "combat")
def resolve(play: Play, command: c.Resolve) -> None:
    attack = _ready(play, command.attack)
    if (column := odds(play.theatre, play.state, attack).column) is None:
        why = f'The scenario has no combat table. Use yours, and type "result {attack.number} ...".'
        raise IllegalError(why, "K1")
    die = play.roll("combat", attack.defenders[0], typed=command.die, sides=len(column.results))
    table = "practice" if "combat table" in play.theatre.scenario.rebuilt else "scenario's"
    _apply(play, attack, read_result(column.results[die - 1]), f"A {die} on the {table} table")


@RULES.rule(c.GiveResult, "combat")
def give_result(play: Play, command: c.GiveResult) -> None:
    attack = _ready(play, command.attack)
    try:
        result = read_result(command.result)
    except ValueError as error:
        raise UnreadableError(f"{error}.") from None
    _apply(play, attack, result, "The referee's table")


def _ready(play: Play, number: int) -> Attack:
    state, attack = play.state, numbered(play.state, number)
    if attack.result:
        raise IllegalError(f"Attack {number} has its result. Undo or correct it.", "K2")
    aftermath.check_done(state)
    return attack


def _apply(play: Play, attack: Attack, result: Result, source: str) -> None:
    theatre, state = play.theatre, play.state
    now = odds(theatre, state, attack)
    play.say(f"Attack {attack.number} is {now}. {now.items()}", "K2")
    play.say(f"{source} gives {result.code}: {result.in_words()}.", "K1", "headline")
    state.attacks = tuple(a.but(result=result.code) if a is attack else a for a in state.attacks)
    state.fought += (Fought(state.turn, state.side, attack.hexes, now.ratio, result.code),)
    _engage(play, attack, result.engaged)
    close = [unit for unit in state.named(attack.attackers) if in_contact(theatre, unit, attack)]
    winners, beaten = close, state.named(attack.defenders)
    if result.attacker_retreats or result.eliminated == "attacker":
        winners, beaten = beaten, winners
    hexes = result.attacker_retreats or result.defender_retreats
    if result.eliminated:
        hexes = theatre.stand_in.elimination_counts_as
        for unit in beaten:
            play.eliminate(unit, f"the result is {result.code}", "K1")
        play.say(f"For the advance, {result.code} counts as a {hexes}.", "HR3")
    if hexes == 1:
        play.say("Nobody advances: an advance is one hex less than the result.", "HR3")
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
    tidy(play)


def _engage(play: Play, attack: Attack, engaged: bool) -> None:
    """A new result replaces the old engagement between the same units."""
    state, members = play.state, {*attack.attackers, *attack.defenders}
    state.engaged = tuple(e for e in state.engaged if not {e.attacker, e.defender} <= members)
    if engaged:
        until = state.half + play.theatre.stand_in.engaged_for
        state.engaged += tuple(
            Engagement(a, d, until) for a in attack.attackers for d in attack.defenders
        )


def tidy(play: Play) -> None:
    """Does whatever leaves no choice, and stops at the next that does."""
    state = play.state
    while after := state.aftermath:
        retreating = [unit for unit in state.named(after.retreating) if unit.hex]
        if after.losses:
            able = aftermath.losers(state, after)
            if len(able) > 1:
                return
            state.aftermath = after.but(losses=after.losses[1:])
            for unit in able:
                _lose_step(play, unit)
        elif not after.distance:
            state.aftermath = _after_losses_alone(play, after)
        elif retreating:
            left = [unit.id for unit in retreating if _has_a_way_back(play, after, unit)]
            state.aftermath = after.but(retreating=tuple(left))
            if len(left) == len(retreating):
                return
        else:
            units = (unit for unit in state.named(after.advancing) if unit.hex)
            left = [unit.id for unit in units if _has_a_way_on(play, after, unit)]
            state.aftermath = after.but(retreating=(), advancing=tuple(left)) if left else None
            return


def _after_losses_alone(play: Play, after: Aftermath) -> Aftermath | None:
    """Survivors may advance if no enemy is left in the fight."""
    state, distance = play.state, play.theatre.stand_in.last_step_counts_as
    left = [unit for unit in state.named(after.fighters) if unit.hex]
    if distance == 1 or len({unit.side for unit in left}) != 1:
        return None
    play.say(f"One side is destroyed, so for the advance the result counts as a {distance}.", "HR3")
    defended, won = numbered(state, after.attack).hexes, left[0].side == state.side
    return after.but(
        advancing=tuple(unit.id for unit in left),
        distance=distance,
        vacated=tuple(cell for cell in after.vacated if (cell in defended) == won),
    )


def _has_a_way_back(play: Play, after: Aftermath, unit: Unit) -> bool:
    ways = aftermath.retreats(play.theatre, play.state, after, unit)
    if not ways.length:
        play.say(f"{unit.id} stays: no unit retreats further than its allowance.", "K2")
    elif not ways.paths and ways.off_map:
        play.eliminate(unit, "its only retreat is off the map", "HR8")
    elif not ways.paths:
        play.eliminate(unit, "it has no way to retreat", "K1")
    return bool(ways.length and ways.paths)


def _has_a_way_on(play: Play, after: Aftermath, unit: Unit) -> bool:
    theatre, state = play.theatre, play.state
    if aftermath.advances(theatre, state, after, unit):
        return True
    for cell in after.vacated:
        if aftermath.too_dear(theatre, state, after, unit, cell):
            play.say(f"{unit.id} cannot advance: {cell} costs more than its allowance.", "HR7")
    return False


def _lose_step(play: Play, unit: Unit) -> None:
    if unit.reduced or unit.id != unit.spec or play.theatre.spec(unit).steps == 1:
        play.eliminate(unit, "it loses its last step", "K1")
        return
    play.alter(unit, reduced=True)
    attack, defence = play.theatre.factors(play.state.units[unit.id])
    rule = "HR10" if attack % 1 or defence % 1 else "K1"
    play.say(f"{unit.id} is reduced to {figure(attack)}-{figure(defence)}.", rule)


def _awaiting(play: Play, stage: str, unit: Unit) -> Aftermath:
    state, after = play.state, play.state.aftermath
    play.check_side(unit.side, "That choice")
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
def lose(play: Play, command: c.Lose) -> None:
    unit = play.state.units[command.unit]
    after = _awaiting(play, "loss", unit)
    play.state.aftermath = after.but(losses=after.losses[1:])
    _lose_step(play, unit)
    tidy(play)


@RULES.rule(c.Retreat, "combat")
def retreat(play: Play, command: c.Retreat) -> None:
    theatre, state = play.theatre, play.state
    for unit in state.named(command.units):
        after = _awaiting(play, "retreat", unit)
        ways = aftermath.retreats(theatre, state, after, unit)
        far = count(ways.length, "hex", "hexes")
        far += ", which is all that its allowance permits" * (ways.length < after.distance)
        if command.hex is None and ways.off_map:
            play.eliminate(unit, "it retreats off the map", "HR8")
        elif command.hex in ways.paths:
            path = ways.paths[command.hex]
            play.say(f"{unit.id} retreats {far}: {', '.join(path)}.", "K2")
            play.walk(unit, path[1:])
        else:
            ends = listing(sorted(ways.paths), "or", most=9) or "no hex, if the others go there"
            raise IllegalError(f"{unit.id} retreats {far}, to {ends}.", "K2")
        state.aftermath = after.but(retreating=tuple(n for n in after.retreating if n != unit.id))
    tidy(play)


@RULES.rule(c.Advance, "combat")
def advance(play: Play, command: c.Advance) -> None:
    theatre, state = play.theatre, play.state
    for unit in state.named(command.units):
        # HR7 comes first, to explain a unit that it left out of the advance.
        if (
            (after := state.aftermath)
            and unit.hex
            and unit.id in after.fighters
            and (why := aftermath.too_dear(theatre, state, after, unit, command.hex))
        ):
            raise IllegalError(why, "HR7")
        after = _awaiting(play, "advance", unit)
        way = aftermath.advance(theatre, state, after, unit, command.hex)
        check_room(theatre, state, [unit], command.hex)
        most = count(after.distance - 1, "hex", "hexes")
        play.say(f"{unit.id} advances {', '.join(way.path)}; the result allows {most}.", "HR3")
        play.walk(unit, way.path[1:])
        state.aftermath = after.but(advancing=tuple(n for n in after.advancing if n != unit.id))
    tidy(play)


@RULES.rule(c.Stay, "combat")
def stay(play: Play, _: c.Stay) -> None:
    state, after = play.state, play.state.aftermath
    if after is None or aftermath.stage(state) != "advance":
        raise IllegalError("No unit is waiting to advance.", "HR3")
    play.check_side(state.units[after.advancing[0]].side, "That choice")
    play.say(f"{listing(after.advancing)} will not advance.", "HR3")
    state.aftermath = None
