"""T17: enemies that would cross one road in the same phase."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import capital, listing
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.language.commands import Choose, Recon, RollOff
from tunisgui.systems.tunis.model.state import Contest, Unit
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext


def find_contests(ctx: RuleContext, crossing: list[Unit]) -> None:
    state = ctx.state
    roads: dict[tuple[str, str, str], list[Unit]] = {}
    for unit in crossing:
        key = (unit.side, str(unit.box), state.orders[unit.id].route[0])
        roads.setdefault(key, []).append(unit)
    contests = []
    for (side, start, end), allied in sorted(roads.items()):
        if side == ALLIES and (axis := roads.get((AXIS, end, start))):
            ids = (tuple(unit.id for unit in allied), tuple(unit.id for unit in axis))
            contests.append(Contest((start, end), ids, _more_recon(ctx, ids)))
            ctx.show_both(f"Head-on between {start} and {end}: roll off.", "T17", "headline")
    state.contests = tuple(contests)


@RULES.rule(RollOff, when=when.CONTEST)
def roll_off(ctx: RuleContext, command: RollOff) -> None:
    contest = _contest_of(ctx, command.unit)
    if contest.winner:
        raise IllegalError(
            f"{capital(ctx.the(contest.winner))} won this roll-off, and must attack or receive.",
            "T17",
        )
    bonus = [ctx.compiled.tables.recon_bonus * (contest.bonus == side) for side in SIDES]
    typed = (command.allied_die, command.axis_die)
    while True:
        key = (ctx.state.phase, *contest.boxes, len(contest.rolls))
        a, x = (ctx.roll("rolloff", *key, s, typed=d) for s, d in zip(SIDES, typed, strict=True))
        winner = (AXIS, None, ALLIES)[_sign(a + bonus[0] - x - bonus[1]) + 1]
        contest = contest.replace(rolls=(*contest.rolls, (a, x)), winner=winner)
        scores = ", ".join(
            f"{ctx.name(side)} {die}" + (f" + {plus} for recon" if plus else "")
            for side, die, plus in zip(SIDES, (a, x), bonus, strict=True)
        )
        outcome = "A tie: roll again"
        if winner:
            choose = ctx.compiled.side(winner).verb("choose")
            outcome = f"{capital(ctx.the(winner, 'win'))}, and {choose}"
        ctx.show_both(
            f"Roll-off between {' and '.join(contest.boxes)}: {scores}. {outcome}.", "T17"
        )
        if winner or typed != (None, None):
            break
    _store(ctx, contest)


@RULES.rule(Recon, when=when.CONTEST)
def set_recon(ctx: RuleContext, command: Recon) -> None:
    """For staff who count stands on the unit cards, or whose losses are not yet typed in."""
    contest = _contest_of(ctx, command.unit)
    if contest.winner:
        raise IllegalError('That roll-off is over. "undo" it first.', "T17")
    _store(ctx, contest.replace(bonus=command.side, by_staff=True))
    who = ctx.the(command.side) if command.side else "nobody"
    ctx.say(f"The recon bonus near {contest.boxes[0]} goes to {who}.", "T17", to=(STAFF,))


def record_choice(ctx: RuleContext, command: Choose) -> None:
    contest = _contest_of(ctx, command.unit)
    if contest.winner is None:
        raise IllegalError(f'Nobody has won yet. First "rolloff {command.unit}".', "T17")
    winner = ctx.the(contest.winner)
    if ctx.by not in (STAFF, contest.winner):
        raise IllegalError(f"The choice belongs to {winner}, who won the roll-off.", "T17")
    contest = contest.replace(choice=command.choice)
    _store(ctx, contest)
    if not all(other.choice for other in ctx.state.contests):
        road = " and ".join(contest.boxes)
        text = f"{capital(winner)} will {command.choice} between {road}, once every choice is made."
        ctx.tell(str(contest.winner), text, "T17")


def apply_choices(ctx: RuleContext) -> set[str]:
    """Close the phase's contests, and return the units that stay where they are."""
    staying: set[str] = set()
    for contest in ctx.state.contests:
        winner = contest.winner
        assert winner is not None
        stays = SIDES.index(ENEMY[winner] if contest.choice == "attack" else winner)
        staying.update(contest.units[stays])
        does = capital(ctx.the(winner, str(contest.choice)))
        does += " the attack at" * (contest.choice == "receive")
        ctx.show_both(f"{does} {contest.boxes[stays]}.", "T17")
    ctx.state.contests = ()
    return staying


def recount_recon(ctx: RuleContext) -> None:
    """Stands have changed while a contest is open."""
    for contest in ctx.state.contests:
        if contest.winner is None and not contest.by_staff:
            _store(ctx, contest.replace(bonus=_more_recon(ctx, contest.units)))


def _more_recon(ctx: RuleContext, units: tuple[tuple[str, ...], tuple[str, ...]]) -> SideId | None:
    kinds, state = ctx.compiled.scenario.stands, ctx.state
    allied, axis = (
        sum(n for u in side for kind, n in state.units[u].stands.items() if kinds[kind].recon)
        for side in units
    )
    return (AXIS, None, ALLIES)[_sign(allied - axis) + 1]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _contest_of(ctx: RuleContext, unit: str) -> Contest:
    contests = ctx.state.contests
    for contest in contests:
        if unit in contest.units[0] or unit in contest.units[1]:
            return contest
    if not contests:
        raise IllegalError("No head-on contest is open.", "T17")
    names = listing((c.units[ctx.by == AXIS][0] for c in contests), "or", most=6)
    raise IllegalError(f"{unit} is in no head-on contest. Name {names}.", "T17")


def _store(ctx: RuleContext, contest: Contest) -> None:
    state = ctx.state
    state.contests = tuple(contest if c.boxes == contest.boxes else c for c in state.contests)
