"""The record of the table: where stands are, what has hit them, and what has been damaged."""

import math
from collections import Counter

from tunisgui.core import geometry
from tunisgui.core.errors import IllegalError
from tunisgui.core.picture import Point
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ALLIES, ENEMY
from tunisgui.core.text import count, listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.interdiction import allowance
from tunisgui.systems.crete.rules.play import IN_PLAY, RULES, UNFINISHED, Play
from tunisgui.systems.crete.rules.small_rolls import owes_roll
from tunisgui.systems.crete.state import Stand


@RULES.rule(c.Move, *UNFINISHED)
def move(play: Play, command: c.Move) -> None:
    stands = play.stands(command.stands)
    dx, dy = command.x - stands[0].spot[0], command.y - stands[0].spot[1]
    for stand in stands:
        to = geometry.rounded((stand.spot[0] + dx, stand.spot[1] + dy))
        play.ground.check_land(to)
        play.check_unmarked(stand, "broken-down", "stalled")
        jumping = "landing" in stand.marks and not stand.aim and "falling-back" not in stand.marks
        if play.state.step == "setup" or (jumping and play.by == STAFF):
            _place(play, stand, to)
        else:
            _march(play, stand, to)
    recover_arms(play)


def _place(play: Play, stand: Stand, to: Point) -> None:
    """At set-up, or to where a paratroop's paper square really fell."""
    play.alter(stand, at=to, start=to)
    play.say(f"{stand.id} is placed at {play.ground.where(to)}.", "C1")
    beyond = out_of_range(play, to)
    if "landing" in stand.marks and beyond != out_of_range(play, stand.spot):
        now, change = ("beyond", "shorter") if beyond else ("within", "longer")
        text = f"{stand.id} is now {now} enemy range. If it fell there, pin it a turn {change}."
        play.say(text, "C4", "warning")


def _march(play: Play, stand: Stand, to: Point) -> None:
    """Road column, hills and orders are kept on the table, so a doubtful move is only queried."""
    far = round(math.dist(stand.start or stand.spot, to), 1)
    allowed = allowance(play.theatre, play.state, stand, to)
    rule = "C5" if allowed.zones else "C1"
    play.alter(stand, at=to)
    play.say(f"{stand.id} to {play.ground.where(to)}: {far:g} of {allowed}.", rule)
    willing = "falling-back" not in stand.marks
    off_road = stand.type == "truck" and not play.ground.way_near(to)
    doubts = (
        (willing and far > allowed.cm, "goes farther than its allowance", rule),
        (willing and stand.pin, "is pinned", "C4"),
        (willing and "unsteady" in stand.marks, "has not passed its morale check", "C9"),
        (off_road, "must keep to a road or track", "C1"),
        (
            owes_roll(play.state, stand),
            "needs its breakdown roll in each phase that it moves",
            "C9",
        ),
    )
    for applies, doubt, doubted_by in doubts:
        if applies:
            play.say(f"{stand.id} {doubt}.", doubted_by, "warning")


def out_of_range(play: Play, at: Point) -> bool:
    return all(
        math.dist(at, enemy.spot) > play.theatre.profiles[enemy.type].longest_range
        for enemy in play.state.on_table(ALLIES)
    )


def in_contact(play: Play, stand: Stand) -> list[str]:
    enemies = play.state.on_table(ENEMY[stand.side])
    return [e.id for e in enemies if math.dist(e.spot, stand.spot) <= play.charts.contact]


def recover_arms(play: Play) -> None:
    """C4."""
    unarmed = [s for s in play.state.on_table() if "unarmed" in s.marks and not s.pin]
    if armed := [stand for stand in unarmed if not in_contact(play, stand)]:
        for stand in armed:
            play.mark(stand, clear=["unarmed"])
        play.say(f"Small arms and ammunition recovered: {listing(s.id for s in armed)}.", "C4")


@RULES.rule(c.Hits, *IN_PLAY)
def hits(play: Play, command: c.Hits) -> None:
    _share_hits(play, play.stands(command.stands), command.hits, "C9")


@RULES.rule(c.Opportunity, "table")
def opportunity(play: Play, command: c.Opportunity) -> None:
    stands = play.stands(command.stands)
    for stand in stands:
        if "landing" not in stand.marks:
            raise IllegalError(
                f"{stand.id} did not come down by glider or parachute this turn.", "C4"
            )
    play.say(f"Fire at troops as they land: {count(command.hits, 'hit')}, doubled.", "C4")
    _share_hits(play, stands, 2 * command.hits, "C4")


def _share_hits(play: Play, stands: list[Stand], number: int, rule: str) -> None:
    target, taken = stands[0], Counter({0: number})
    if len(stands) > 1 and number > 1:
        volley = play.attempt(f"hits {target.id}")
        dice = [play.die("hit", target.id, volley, n, sides=len(stands)) for n in range(1, number)]
        taken = Counter([0, *(die - 1 for die in dice)])
        play.say(
            f"The first hit is on {target.id}. A D{len(stands)} shares the rest among "
            f"{listing(s.id for s in stands)}: {listing(map(str, dice))}.",
            "C9",
        )
    for index, more in sorted(taken.items()):
        stand = play.alter(stands[index], hits=stands[index].hits + more)
        play.say(f"{stand.id} takes {count(more, 'hit')}, and has {stand.hits}.", rule)


@RULES.rule(c.Pin, *IN_PLAY)
def pin(play: Play, command: c.Pin) -> None:
    stand = play.alter(play.stand(command.stand), pin=command.turns)
    now = f"pinned for {count(stand.pin, 'turn')}" if stand.pin else "no longer pinned"
    play.say(f"{stand.id} is {now}.", "C4")
    recover_arms(play)


@RULES.rule(c.ForceBack, *IN_PLAY)
def force_back(play: Play, command: c.ForceBack) -> None:
    stand = play.stand(command.stand)
    play.mark(stand, "falling-back")
    play.say(f"{stand.id} is forced back. Interdiction does not slow a stand falling back.", "C5")
    if stand.pin and "unarmed" in stand.marks:
        play.mark(stand, "no-ammunition", clear=["unarmed"])
        finders = listing(in_contact(play, stand), "or") or "An enemy stand in contact"
        play.say(f"Still pinned, {stand.id} loses its ammunition. {finders} may capture it.", "C4")


@RULES.rule(c.Eliminate, *IN_PLAY)
def eliminate(play: Play, command: c.Eliminate) -> None:
    for stand in play.stands(command.stands):
        play.lose(stand)
        play.headline(f"{stand.id} {stand.name} is eliminated.", "C1")
    recover_arms(play)


@RULES.rule(c.Regroup, *IN_PLAY)
def regroup(play: Play, command: c.Regroup) -> None:
    stand = play.stand(command.stand)
    if (allowed := allowance(play.theatre, play.state, stand)).slowed:
        raise IllegalError(
            f"{stand.id} cannot regroup under the interdiction of {listing(allowed.zones)}.", "C5"
        )
    play.say(f"{stand.id} is free to regroup, on the table.", "C5")


@RULES.rule(c.Retrieve, *IN_PLAY)
def retrieve(play: Play, command: c.Retrieve) -> None:
    stand = play.stand(command.stand)
    if "no-weapon" not in stand.marks:
        raise IllegalError(f"{stand.id} is not a crew that was dropped without its weapon.", "C4")
    if stand.pin:
        raise IllegalError(f"{stand.id} cannot reach its weapon while it is pinned.", "C4")
    play.mark(stand, clear=["no-weapon"])
    play.say(f"{stand.id} retrieves its weapon.", "C4")


@RULES.rule(c.Damage, *IN_PLAY)
def damage(play: Play, command: c.Damage) -> None:
    name = command.structure
    if name not in play.ground.structures:
        raise IllegalError(
            f"{name} cannot be damaged: only airfields, monasteries, bridges and coast "
            "batteries can.",
            "C1",
        )
    if play.theatre.destroyed(play.state, name):
        raise IllegalError(f"{name} is already destroyed.", "C1")
    strength = play.ground.structures[name].strength
    total = play.state.damage[name] = min(strength, play.state.damage.get(name, 0) + command.points)
    play.say(f"{name} takes {command.points} from {command.cause}: {total} of {strength}.", "C1")
    if total == strength:
        play.headline(f"{name} is destroyed.", "C1")
