"""C8. A stand has one id while hidden and another once seen, so that ids betray no numbers."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES
from tunisgui.core.text import listing
from tunisgui.systems.crete import commands as c
from tunisgui.systems.crete.ground import HIDEOUTS
from tunisgui.systems.crete.rules.play import RULES, Play
from tunisgui.systems.crete.state import Stand, State


def unplaced(state: State) -> list[str]:
    return [name for name, at in state.hidden.items() if at is None]


def strength(state: State) -> int:
    return len(state.hidden) + sum(s.type == "partisan" for s in state.on_table(ALLIES))


def may_roll(state: State) -> bool:
    """Only for a stand beyond the full number, so that at most one more enters in a turn."""
    return bool(strength(state)) and not unplaced(state)


def recruit(play: Play) -> str:
    name = play.new_id("H")
    play.state.hidden[name] = None
    return name


def top_up(play: Play) -> None:
    full = play.tables.partisans
    if names := [recruit(play) for _ in range(full - strength(play.state))]:
        play.tell(ALLIES, f"The partisans are made up to {full}: hide {listing(names)}.", "C8")


@RULES.rule(c.RollPartisans, "command")
def roll_partisans(play: Play, _: object) -> None:
    play.once("partisans", "The partisans have had their roll this turn.", "C8")
    if not may_roll(play.state):
        raise IllegalError("The roll for one more comes once all the others are placed.", "C8")
    die = play.die("partisans")
    result = f"one more stand, {recruit(play)}, to hide" if die == 1 else "no more come"
    play.tell(ALLIES, f"The partisans roll {die}, and need a 1: {result}.", "C8")


@RULES.rule(c.Hide, "setup", "command")
def hide(play: Play, command: c.Hide) -> None:
    name, at = command.partisan, c.point(command)
    if play.state.hidden[name] and play.state.step != "setup":
        raise IllegalError(f"{name} has no order, and stays where it is until it attacks.", "C8")
    if (hideout := play.ground.find(at, HIDEOUTS)) is None:
        raise IllegalError("Partisans hide only in a town or a monastery.", "C8")
    play.state.hidden[name] = at
    play.tell(ALLIES, f"{name} hides in {hideout}, at {at[0]:g} {at[1]:g}.", "C8")


@RULES.rule(c.Reveal, "table")
def reveal(play: Play, command: c.Reveal) -> None:
    if (at := play.state.hidden.pop(command.partisan)) is None:
        raise IllegalError(f"{command.partisan} has not been placed.", "C8")
    name = play.new_id("CP")
    first, second = play.die("quality", name), play.die("morale", name)
    quality = play.charts.partisan_quality[first - 1]
    morale = play.charts.partisan_morale[second - 1]
    play.state.stands[name] = Stand(
        name, "Cretan partisans", ALLIES, "partisan", quality, morale, at=at, start=at
    )
    play.headline(f"Partisans attack at {play.ground.where(at)}: {name}.", "C8")
    play.say(f"{name} rolls {first} and {second}: {quality}, morale {morale}.", "C8")
    play.tell(ALLIES, f"{name} was {command.partisan}.", "C8")
