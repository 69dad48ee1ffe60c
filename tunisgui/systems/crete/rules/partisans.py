"""C8. A stand has one id while hidden and another once seen, so that ids betray no numbers."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import listing
from tunisgui.engine.value import Command
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.state import Stand, State
from tunisgui.systems.crete.model.tabletop import HIDEOUTS
from tunisgui.systems.crete.rules.context import RULES, RuleContext


def unplaced(state: State) -> list[str]:
    return [name for name, at in state.hidden.items() if at is None]


def strength(state: State) -> int:
    return len(state.hidden) + sum(s.type == "partisan" for s in state.on_table(ALLIES))


def may_roll(state: State) -> bool:
    """Only for a stand beyond the full number, so that at most one more enters in a turn."""
    return bool(strength(state)) and not unplaced(state)


def recruit(ctx: RuleContext) -> str:
    name = ctx.new_id("H")
    ctx.state.hidden[name] = None
    return name


def top_up(ctx: RuleContext) -> None:
    full = ctx.tables.partisans
    if names := [recruit(ctx) for _ in range(full - strength(ctx.state))]:
        ctx.tell(ALLIES, f"The partisans are made up to {full}: hide {listing(names)}.", "C8")


@RULES.rule(c.RollPartisans, "command")
def roll_partisans(ctx: RuleContext, _: Command) -> None:
    ctx.once("partisans", "The partisans have had their roll this turn.", "C8")
    if not may_roll(ctx.state):
        raise IllegalError("The roll for one more comes once all the others are placed.", "C8")
    die = ctx.die("partisans")
    result = f"one more stand, {recruit(ctx)}, to hide" if die == 1 else "no more come"
    ctx.tell(ALLIES, f"The partisans roll {die}, and need a 1: {result}.", "C8")


@RULES.rule(c.Hide, "setup", "command")
def hide(ctx: RuleContext, command: c.Hide) -> None:
    name, at = command.partisan, c.point(command)
    if ctx.state.hidden[name] and ctx.state.step != "setup":
        raise IllegalError(f"{name} has no order, and stays where it is until it attacks.", "C8")
    if (hideout := ctx.ground.find(at, HIDEOUTS)) is None:
        raise IllegalError("Partisans hide only in a town or a monastery.", "C8")
    ctx.state.hidden[name] = at
    ctx.tell(ALLIES, f"{name} hides in {hideout}, at {at[0]:g} {at[1]:g}.", "C8")


@RULES.rule(c.Reveal, "table")
def reveal(ctx: RuleContext, command: c.Reveal) -> None:
    if (at := ctx.state.hidden.pop(command.partisan)) is None:
        raise IllegalError(f"{command.partisan} has not been placed.", "C8")
    name = ctx.new_id("CP")
    first, second = ctx.die("quality", name), ctx.die("morale", name)
    quality = ctx.charts.partisan_quality[first - 1]
    morale = ctx.charts.partisan_morale[second - 1]
    ctx.state.stands[name] = Stand(
        name, "Cretan partisans", ALLIES, "partisan", quality, morale, at=at, start=at
    )
    ctx.headline(f"Partisans attack at {ctx.ground.where(at)}: {name}.", "C8")
    ctx.say(f"{name} rolls {first} and {second}: {quality}, morale {morale}.", "C8")
    ctx.tell(ALLIES, f"{name} was {command.partisan}.", "C8")
