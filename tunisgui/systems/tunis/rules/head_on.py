"""T17: enemies that would cross one road in the same phase."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.core.text import listing
from tunisgui.systems.tunis.commands import Choose, Recon, RollOff
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.state import Contest, Unit


def find_contests(play: Play, crossing: list[Unit]) -> None:
    state = play.state
    roads: dict[tuple[str, str, str], list[Unit]] = {}
    for unit in crossing:
        key = (unit.side, str(unit.box), state.orders[unit.id].route[0])
        roads.setdefault(key, []).append(unit)
    contests = []
    for (side, start, end), allied in sorted(roads.items()):
        if side == ALLIES and (axis := roads.get((AXIS, end, start))):
            ids = (tuple(unit.id for unit in allied), tuple(unit.id for unit in axis))
            contests.append(Contest((start, end), ids, _more_recon(play, ids)))
            play.show_both(f"Head-on between {start} and {end}: roll off.", "T17", "headline")
    state.contests = tuple(contests)


def roll_off(play: Play, command: RollOff) -> None:
    contest = _contest_of(play, command.unit)
    if contest.winner:
        raise IllegalError(
            f"The {play.name(contest.winner)} have won this roll-off: they attack or receive.",
            "T17",
        )
    bonus = [play.theatre.tables.recon_bonus * (contest.bonus == side) for side in SIDES]
    typed = (command.allied_die, command.axis_die)
    while True:
        key = (play.state.phase, *contest.boxes, len(contest.rolls))
        a, x = (play.roll("rolloff", *key, s, typed=d) for s, d in zip(SIDES, typed, strict=True))
        winner = (AXIS, None, ALLIES)[_sign(a + bonus[0] - x - bonus[1]) + 1]
        contest = contest.but(rolls=(*contest.rolls, (a, x)), winner=winner)
        scores = ", ".join(
            f"{play.name(side)} {die}" + (f" + {plus} for recon" if plus else "")
            for side, die, plus in zip(SIDES, (a, x), bonus, strict=True)
        )
        outcome = f"The {play.name(winner)} win, and choose" if winner else "A tie: roll again"
        play.show_both(
            f"Roll-off between {' and '.join(contest.boxes)}: {scores}. {outcome}.", "T17"
        )
        if winner or typed != (None, None):
            break
    _store(play, contest)


def set_recon(play: Play, command: Recon) -> None:
    """For staff who count stands on the unit cards, or whose losses are not yet typed in."""
    contest = _contest_of(play, command.unit)
    if contest.winner:
        raise IllegalError('That roll-off is over. "undo" it first.', "T17")
    _store(play, contest.but(bonus=command.side, by_staff=True))
    who = f"the {play.name(command.side)}" if command.side else "nobody"
    play.say(f"The recon bonus near {contest.boxes[0]} goes to {who}.", "T17", to=(STAFF,))


def record_choice(play: Play, command: Choose) -> None:
    contest = _contest_of(play, command.unit)
    if contest.winner is None:
        raise IllegalError(f'Nobody has won yet. First "rolloff {command.unit}".', "T17")
    winner = play.name(contest.winner)
    if play.by not in (STAFF, contest.winner):
        raise IllegalError(f"The choice belongs to the {winner}, who won the roll-off.", "T17")
    contest = contest.but(choice=command.choice)
    _store(play, contest)
    if not all(other.choice for other in play.state.contests):
        road = " and ".join(contest.boxes)
        text = f"The {winner} will {command.choice} between {road}, once every choice is made."
        play.tell(str(contest.winner), text, "T17")


def apply_choices(play: Play) -> set[str]:
    """Close the phase's contests, and return the units that stay where they are."""
    staying: set[str] = set()
    for contest in play.state.contests:
        winner = contest.winner
        assert winner is not None
        stays = SIDES.index(ENEMY[winner] if contest.choice == "attack" else winner)
        staying.update(contest.units[stays])
        verb = "attack" if contest.choice == "attack" else "receive the attack at"
        play.show_both(f"The {play.name(winner)} {verb} {contest.boxes[stays]}.", "T17")
    play.state.contests = ()
    return staying


def recount_recon(play: Play) -> None:
    """Stands have changed while a contest is open."""
    for contest in play.state.contests:
        if contest.winner is None and not contest.by_staff:
            _store(play, contest.but(bonus=_more_recon(play, contest.units)))


def _more_recon(play: Play, units: tuple[tuple[str, ...], tuple[str, ...]]) -> SideId | None:
    kinds, state = play.theatre.scenario.stands, play.state
    allied, axis = (
        sum(n for u in side for kind, n in state.units[u].stands.items() if kinds[kind].recon)
        for side in units
    )
    return (AXIS, None, ALLIES)[_sign(allied - axis) + 1]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _contest_of(play: Play, unit: str) -> Contest:
    contests = play.state.contests
    for contest in contests:
        if unit in contest.units[0] or unit in contest.units[1]:
            return contest
    if not contests:
        raise IllegalError("No head-on contest is open.", "T17")
    names = listing((c.units[play.by == AXIS][0] for c in contests), "or", most=6)
    raise IllegalError(f"{unit} is in no head-on contest. Name {names}.", "T17")


def _store(play: Play, contest: Contest) -> None:
    state = play.state
    state.contests = tuple(contest if c.boxes == contest.boxes else c for c in state.contests)
