"""C9: Bofors crews, ammunition, Matildas and captured weapons."""

import math

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES
from tunisgui.core.text import count, listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.interdiction import overhead
from tunisgui.systems.crete.rules.play import IN_PLAY, RULES, Play
from tunisgui.systems.crete.state import CREWS, WEAPONS, Stand, State
from tunisgui.systems.crete.theatre import type_name

FIRERS = (*CREWS, "matilda")  # whose fire the app has something to say about
_DRY = 10


def owes_roll(state: State, stand: Stand) -> bool:
    """Whether it is a Matilda that has not rolled this turn. Phases are kept on the table."""
    return stand.type == "matilda" and f"matilda {stand.id}" not in state.tries


@RULES.rule(c.Bofors, *IN_PLAY)
def bofors(play: Play, command: c.Bofors) -> None:
    stand = play.stand(command.stand)
    if "unsteady" not in stand.marks:
        raise IllegalError(f"{stand.id} is not a Bofors crew that has yet to pass.", "C9")
    play.once(f"bofors {stand.id}", f"{stand.id} has had its one check this turn.", "C9")
    die, need = play.die("morale", stand.id), play.theatre.morale(stand, play.state.turn)
    if die <= need:
        play.mark(stand, clear=["unsteady"])
    result = "it acts normally from now on" if die <= need else "it fires only in close assault"
    night = " by night" * (need != stand.morale)
    play.say(f"{stand.id} rolls {die} against morale {need}{night}: {result}.", "C9")


@RULES.rule(c.Fire, *IN_PLAY)
def fire(play: Play, command: c.Fire) -> None:
    stand = play.stand(command.stand)
    if stand.type not in FIRERS:
        raise IllegalError(
            f"{stand.id} is not a crew or a Matilda. Its fire is all on the table.", "C9"
        )
    play.check_unmarked(stand, "unsteady", "no-ammunition", "no-weapon", "jammed", "stalled")
    if owes_roll(play.state, stand):
        raise IllegalError(f"{stand.id} needs its breakdown roll before it fires.", "C9")
    if stand.may_run_dry:
        _shots(play, stand)
    else:
        play.say(f"{stand.id} fires. Resolve it on the table.", "C9")
    if stand.side == ALLIES and stand.type != "machine-gun":
        planes = overhead(play.theatre, play.state)
        near = [
            p.id for p in planes if p.at and math.dist(p.at, stand.spot) <= play.charts.air_sight
        ]
        if near:
            play.mark(stand, "spotted")
            play.say(f"{stand.id} is seen firing by {listing(near)}.", "C5", "warning")


def _shots(play: Play, stand: Stand) -> None:
    """With real dice, as many shots as were typed."""
    rate, volley = play.theatre.profiles[stand.type].rate_of_fire, play.attempt(f"fire {stand.id}")
    shots = min(rate, len(play.typed) or rate)
    dice: list[int] = []
    while len(dice) < shots and _DRY not in dice:
        dice.append(play.die("fire", stand.id, volley, len(dice)))
    play.say(f"{stand.id} rolls {listing(map(str, dice))} in direct fire.", "C9")
    if _DRY in dice:
        del play.typed[: shots - len(dice)]
        play.mark(stand, "no-ammunition")
        lost = f", and loses {count(rate - len(dice), 'shot')}" * (len(dice) < rate)
        play.say(f"{stand.id} runs out of ammunition{lost}.", "C9", "warning")


@RULES.rule(c.Matilda, *IN_PLAY)
def matilda(play: Play, command: c.Matilda) -> None:
    stand = play.stand(command.stand)
    if stand.type != "matilda":
        raise IllegalError(f"{stand.id} is not a Matilda.", "C9")
    die = play.die("breakdown", stand.id, play.attempt(f"matilda {stand.id}"))
    stalls, jams, breaks = play.charts.matilda
    play.mark(stand, clear=["stalled"])
    if die >= breaks:
        play.mark(stand, "broken-down")
        result = "it breaks down, and cannot move again"
    elif die >= jams:
        play.mark(stand, "jammed")
        result = "its turret jams, and it cannot fire again"
    elif die >= stalls:
        play.mark(stand, "stalled")
        result = "it stalls, and does nothing this phase"
    else:
        result = "no new fault"
    play.say(f"{stand.id} rolls {die}: {result}.", "C9", "warning" if die >= stalls else "plain")


@RULES.rule(c.Capture, *IN_PLAY)
def capture(play: Play, command: c.Capture) -> None:
    stand, weapon = play.stand(command.stand), command.weapon
    if weapon not in (usable := play.theatre.profiles[stand.type].may_use):
        raise IllegalError(
            f"{stand.id} ({type_name(stand.type)}) can use "
            f"{listing(WEAPONS[each] for each in usable) or 'nothing captured'}, "
            f"not {WEAPONS[weapon]}.",
            "C9",
        )
    play.alter(stand, captured=tuple(sorted({*stand.captured, weapon})))
    own = weapon == (stand.type if stand.type in CREWS else "small-arms")
    rearmed = own and {"no-ammunition", "unarmed", "no-weapon"} & {*stand.marks}
    play.mark(stand, clear=rearmed or ())
    play.say(
        f"{stand.id} captures {WEAPONS[weapon]}." + " It can fire again." * bool(rearmed), "C9"
    )
