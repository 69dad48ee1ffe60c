"""C4: gliders, paratroops and transports."""

from collections.abc import Iterable

from tunisgui.core import geometry
from tunisgui.core.errors import IllegalError
from tunisgui.core.picture import Point
from tunisgui.core.text import count, listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.ground import HAZARDS
from tunisgui.systems.crete.rules.play import RULES, Play
from tunisgui.systems.crete.rules.stands import out_of_range, recover_arms
from tunisgui.systems.crete.scenario import Quality
from tunisgui.systems.crete.state import CREWS, Plan, Stand
from tunisgui.systems.crete.theatre import QUALITIES, Theatre

_LOST = 10


def glider_number(theatre: Theatre, quality: Quality) -> int:
    """The highest score that lands on the spot."""
    charts = theatre.charts
    number = charts.close_range_hit + charts.quality_shift[QUALITIES.index(quality)]
    return max(0, min(_LOST - 1, number))


def _due(play: Play, names: Iterable[str], method: str = "") -> list[tuple[Stand, Plan]]:
    found = []
    for name in dict.fromkeys(names):
        stand = play.state.stands[name]
        if stand.plan is None:
            raise IllegalError(f"{name} is not committed to a landing.", "C3")
        if stand.plan.turn > play.state.turn:
            raise IllegalError(f"{name} is not due until {play.clock.when(stand.plan.turn)}.", "C3")
        if method and stand.plan.method != method:
            raise IllegalError(f"{name} comes by {stand.plan.method}, not by {method}.", "C4")
        found.append((stand, stand.plan))
    return found


def _set_down(play: Play, stand: Stand, at: Point, pin: int = 0, hits: int = 0) -> None:
    play.alter(stand, at=at, start=at, plan=None, pin=pin, hits=stand.hits + hits)


def _quality_roll(play: Play, quality: Quality, subject: str) -> tuple[bool, str]:
    need, die = play.charts.quality_roll[QUALITIES.index(quality)], play.die("quality", subject)
    return die <= need, f"quality roll {die} against {need}"


@RULES.rule(c.Land, "table")
def land(play: Play, command: c.Land) -> None:
    due = _due(play, command.stands)
    zones = listing(dict.fromkeys(play.ground.where(each.zone) for _, each in due))
    how = listing(dict.fromkeys(each.method for _, each in due))
    names = listing(stand.id for stand, _ in due)
    play.headline(f"Landing by {how} at {zones}: {names}.", "C4")
    for stand, plan in due:
        if plan.method == "glider":
            _glide(play, stand, plan.at)
        elif plan.method == "parachute":
            die = play.die("drop", stand.id)
            _jump(play, stand, plan.at, play.charts.drop_pins[die - 1], f" (D10: {die})")
        else:
            field = play.ground.find(plan.at, ("airfield",))
            if field and play.theatre.destroyed(play.state, field.name):
                raise IllegalError(f"{field} is destroyed. Crash-land on the beach instead.", "C4")
            _set_down(play, stand, plan.at)
    recover_arms(play)


def _glide(play: Play, stand: Stand, aim: Point) -> None:
    quality = play.theatre.quality(stand, play.state.turn)
    need, die = glider_number(play.theatre, quality), play.die("landing", stand.id)
    opening = f"{stand.id} rolls {die} against {need}"
    play.alter(stand, aim=aim)
    if die == _LOST:
        play.lose(stand)
        play.say(f"{stand.id} rolls a natural 10, and is lost on the way.", "C4", "warning")
        return
    play.mark(stand, "landing")
    if die <= need:
        _set_down(play, stand, aim, pin=1)
        play.say(f"{opening}: on the spot, pinned for a turn.", "C4")
        return
    far, hour = play.die("distance", stand.id) / 2, play.die("direction", stand.id, sides=12)
    at = play.ground.clamped(geometry.toward(aim, hour * 30, far))
    opening += f": it drifts {far:g} cm towards {hour} o'clock"
    if play.ground.wet(at):
        play.lose(stand)
        play.say(f"{opening}, and is lost in the sea.", "C4", "warning")
    elif hazard := play.ground.find(at, HAZARDS):
        passed, roll = _quality_roll(play, quality, stand.id)
        _set_down(play, stand, at, pin=1, hits=1 if passed else 2)
        if not passed:
            play.mark(stand, "trapped")
        worse = "no worse" if passed else "a second hit, and a turn to get out"
        play.say(f"{opening}, on to {hazard}: a hit, and pinned. Its {roll}: {worse}.", "C4")
    else:
        _set_down(play, stand, at, pin=1)
        play.say(f"{opening}, and is pinned for a turn.", "C4")


def _jump(play: Play, stand: Stand, at: Point, counter: int, drawn: str = "") -> None:
    pin = max(0, counter - out_of_range(play, at))
    _set_down(play, stand, at, pin)
    play.mark(stand, "landing", "unarmed")
    if stand.type in CREWS:
        play.mark(stand, "no-weapon")
    play.say(
        f"{stand.id}'s drop counter shows {counter}{drawn}"
        + ", less 1 beyond all enemy range" * (pin < counter)
        + (f": pinned for {count(pin, 'turn')}." if pin else ": not pinned."),
        "C4",
    )


@RULES.rule(c.Drop, "table")
def drop(play: Play, command: c.Drop) -> None:
    [(stand, plan)] = _due(play, [command.stand], "parachute")
    at = plan.at if command.x is None or command.y is None else (command.x, command.y)
    play.headline(f"Landing by parachute at {play.ground.where(at)}: {stand.id}.", "C4")
    if play.ground.wet(at):
        play.lose(stand)
        play.say(f"{stand.id} is lost in the sea.", "C4", "warning")
    else:
        _jump(play, stand, at, command.turns)
        recover_arms(play)


@RULES.rule(c.Crash, "table")
def crash(play: Play, command: c.Crash) -> None:
    stands, at = [stand for stand, _ in _due(play, command.stands, "transport")], c.point(command)
    if (beach := play.ground.find(at, ("beach",))) is None:
        raise IllegalError(f"{play.ground.where(at)} is not on the beach.", "C4")
    passed, roll = _quality_roll(play, play.charts.aircrew, stands[0].id)
    points = play.theatre.line_up(len(stands), at, within=beach)
    for stand, point in zip(stands, points, strict=True):
        _set_down(play, stand, point, pin=int(not passed), hits=int(not passed))
    names = listing(stand.id for stand in stands)
    play.headline(f"Crash landing at {play.ground.where(at)}: {names}. The aircraft is lost.", "C4")
    result = "nobody is hurt" if passed else "each stand takes a hit and is pinned"
    play.say(f"The crew's {roll}: {result}.", "C4")
