"""Who may attack, at what odds, and what the table says (W7, W10)."""

from collections.abc import Mapping
from itertools import groupby

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.scenario import HIGHEST_ROLL, LOWEST_ROLL, Result
from tunisgui.systems.warbirds.model.state import Attack, Division, Odds, State
from tunisgui.systems.warbirds.rules.movement import square_of
from tunisgui.systems.warbirds.rules.supply import Supply, trace_all


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def stance(state: State, division: Division) -> str:
    """What it counts as when attacked."""
    if division.unknown:
        return "secret"
    if division.committed:
        return "has attacked" if division.attacked == state.frame else "may attack"
    settled = division.since is not None and division.since < state.frame
    return "entrenched" if settled and division.attacked != state.frame - 1 else "defending"


def objection(
    compiled: CompiledScenario, state: State, attacker: Division, defender: Division
) -> str:
    """Why that attack is barred, if it is."""
    if defender.side == attacker.side:
        return f"{defender.id} is a friend."
    if not attacker.committed:
        return f"{attacker.id} was not declared as an attacker this frame."
    if any(attacker.id in attack.attackers for attack in state.attacks):
        return f"{attacker.id} is attacking already, and a division attacks once."
    if square_of(defender) not in compiled.grid.near[square_of(attacker)]:
        return f"{attacker.id} is not next to {defender.id}."
    return ""


def joined(
    compiled: CompiledScenario, state: State, attacker: Division, defender: Division
) -> Attack:
    """The attack on the defender, with this division added."""
    if why := objection(compiled, state, attacker, defender):
        raise IllegalError(why, "W7")
    before = state.attack_on(defender.id)
    return Attack(defender.id, (*(before.attackers if before else ()), attacker.id))


def openings(compiled: CompiledScenario, state: State) -> list[tuple[Division, Division]]:
    """Each attacker that the moving side could still add, with its defender."""
    standing = [division for division in state.divisions.values() if division.square]
    return [
        (attacker, defender)
        for attacker in state.on_map(state.side).values()
        for defender in standing
        if defender.side != state.side and not objection(compiled, state, attacker, defender)
    ]


def reckon(
    compiled: CompiledScenario,
    state: State,
    attack: Attack,
    supply: Mapping[str, Supply] | None = None,
    public: bool = False,
) -> Odds:
    """With `public`, as those would reckon it who may not know a secret declaration."""
    if attack.odds:
        return attack.odds
    tables, supply = compiled.tables, supply or trace_all(compiled, state)
    defender = state.divisions[attack.defender]
    attackers = [state.divisions[name] for name in attack.attackers]
    posture = "secret" if public and defender.secret else stance(state, defender)
    cp = sum(attacker.cp for attacker in attackers)
    unsupplied = any(not supply[attacker.id].path for attacker in attackers)
    modifiers = (
        ("defender entrenched", tables.entrenched, posture == "entrenched"),
        ("defending", tables.defending, posture == "defending"),
        ("attacker unsupplied", tables.attacker_unsupplied, unsupplied),
        ("attacker slowed", tables.attacker_slowed, any(a.slowed for a in attackers)),
        ("defender unsupplied", tables.defender_unsupplied, not supply[defender.id].path),
        ("defender slowed", tables.defender_slowed, defender.slowed > 0),
        ("Rommel", tables.rommel, state.rommel == state.frame and defender.side != AXIS),
    )
    reached = sum(cp * c.defence >= defender.cp * c.attack for c in compiled.scenario.column)
    applying = tuple((why, shift) for why, shift, applies in modifiers if applies)
    return Odds(cp, defender.cp, max(0, reached - 1), applying, posture == "secret")


def entry(compiled: CompiledScenario, odds: Odds, roll: int) -> str:
    row = min(HIGHEST_ROLL, max(LOWEST_ROLL, roll + odds.shift)) - LOWEST_ROLL
    return compiled.scenario.column[odds.column].results[row]


def ratio(compiled: CompiledScenario, odds: Odds) -> str:
    return f"{odds.attack} CP to {odds.defence} is {compiled.scenario.column[odds.column].odds}"


def itemised(compiled: CompiledScenario, odds: Odds) -> str:
    shifts = ", ".join(f"{why} {signed(shift)}" for why, shift in odds.modifiers)
    if odds.partial:
        shifts = ", ".join(filter(None, (shifts, "the defender's stance is secret")))
    return f"{ratio(compiled, odds)}; {shifts or 'no modifiers'}"


def attacker_wins(result: Result) -> bool | None:
    """Whoever retreats is beaten; with no retreat, whoever the table costs more CP."""
    attacker, defender = result[:2], result[2:]
    return None if attacker == defender else attacker < defender


def chances(compiled: CompiledScenario, odds: Odds) -> str:
    wins = [
        attacker_wins(Result.read(entry(compiled, odds, a + b)))
        for a in range(1, 7)
        for b in range(1, 7)
    ]
    return f"Wins {wins.count(True) / 36:.0%}, loses {wins.count(False) / 36:.0%}"


def column(compiled: CompiledScenario, odds: Odds) -> list[str]:
    """The result of each roll, with the modifiers allowed for."""
    runs = groupby(range(LOWEST_ROLL, HIGHEST_ROLL + 1), lambda roll: entry(compiled, odds, roll))
    spans = ((code, list(rolls)) for code, rolls in runs)
    return [
        f"{rolls[0]}{f'–{rolls[-1]}' * (len(rolls) > 1)}: {in_words(code, brief=True)}"
        for code, rolls in spans
    ]


def in_words(code: str, brief: bool = False) -> str:
    result, parts = Result.read(code), []
    for who, (squares, cp) in (("attacker", result[:2]), ("defender", result[2:])):
        fate = [f"retreats {squares if brief else count(squares, 'square')}"] * bool(squares)
        fate += [f"loses {cp} CP"] * bool(cp)
        parts += [f"{'the ' * (not brief)}{who} {listing(fate)}"] * bool(fate)
    return (", ".join(parts) if brief else listing(parts)) or "no effect"
