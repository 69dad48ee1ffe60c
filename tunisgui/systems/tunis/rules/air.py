"""T27: squadrons, bases and missions."""

from collections.abc import Iterable

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing, ordinal
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.language.commands import Base, Fly, Ground
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.scenario import Squadron
from tunisgui.systems.tunis.model.state import State
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext


def airfields(compiled: CompiledScenario, state: State, side: SideId) -> dict[str, int]:
    """The squadrons that each of the side's fields can hold today; 0 where mud has closed it."""
    most, least = compiled.tables.airfield_capacity
    if compiled.weather.spoils_going(state.poor_days):
        least = 0
    return {
        box.name: most if box.airfield == "all-weather" else least
        for box in compiled.boxes.values()
        if box.airfield and state.control.get(box.name) == side
    }


def grounded(compiled: CompiledScenario) -> str:
    return f"no air support from the {ordinal(compiled.weather.no_air_from)} poor day"


def check_mission(
    compiled: CompiledScenario, squadron: str, base: str | None, poor_days: int
) -> None:
    if compiled.weather.stops_air(poor_days):
        raise IllegalError(f"There is {grounded(compiled)}.", "T8")
    if base is None:
        raise IllegalError(f"{squadron} has no base. Give it an airfield with room.", "T27")


@RULES.rule(Fly, when=when.AIR)
def fly(ctx: RuleContext, command: Fly) -> None:
    for squadron in _own(ctx, command.squadrons):
        check_mission(ctx.compiled, squadron.id, ctx.state.bases[squadron.id], ctx.state.poor_days)
        ctx.state.missions[squadron.id] = command.box
        ctx.tell(squadron.side, f"{squadron.id} {squadron.name} will fly to {command.box}.", "T27")


@RULES.rule(Ground, when=when.AIR)
def ground(ctx: RuleContext, command: Ground) -> None:
    for squadron in _own(ctx, command.squadrons):
        ctx.state.missions.pop(squadron.id, None)
        ctx.tell(squadron.side, f"{squadron.id} stays on the ground.", "T27")


@RULES.rule(Base, when=when.AIR)
def base(ctx: RuleContext, command: Base) -> None:
    state = ctx.state
    for squadron in _own(ctx, command.squadrons):
        state.bases[squadron.id] = None
        state.reserve = tuple(sorted({*state.reserve} - {squadron.id}))
        if command.box is None:
            state.reserve = tuple(sorted((*state.reserve, squadron.id)))
            state.missions.pop(squadron.id, None)
            ctx.tell(squadron.side, f"{squadron.id} waits off the map, in reserve.", "T27")
        elif bar := _bar(ctx.compiled, state, squadron, command.box):
            raise IllegalError(f"{squadron.id} cannot be based at {command.box}: {bar}.", "T27")
        else:
            state.bases[squadron.id] = command.box
            ctx.tell(squadron.side, f"{squadron.id} is based at {command.box}.", "T27")


def rebase(ctx: RuleContext) -> None:
    """Move squadrons off fields that are lost or closed, and find bases for those that wait."""
    compiled, state = ctx.compiled, ctx.state
    before = dict(state.bases)
    for name, box in before.items():
        if box and not airfields(compiled, state, compiled.squadrons[name].side).get(box):
            state.bases[name] = None
    settle_squadrons(compiled, state)
    for name, squadron in compiled.squadrons.items():
        old, new = before[name], state.bases[name]
        if old != new:
            left = f"loses its base at {old}, and " * bool(old)
            now = f"is based at {new}" if new else "waits off the map"
            ctx.tell(squadron.side, f"{name} {left}{now}.", "T27")
        if name in state.missions and (new is None or compiled.weather.stops_air(state.poor_days)):
            lost = f"The mission of {name} to {state.missions.pop(name)} is cancelled."
            ctx.tell(squadron.side, lost, "T8" if new else "T27", "warning")


def settle_squadrons(compiled: CompiledScenario, state: State) -> None:
    """Those that need an all-weather field choose first; the rest fill the grass strips first."""
    for squadron in sorted(compiled.squadrons.values(), key=lambda s: not s.all_weather):
        if state.bases[squadron.id] is None and squadron.id not in state.reserve:
            fields = airfields(compiled, state, squadron.side)
            free = (box for box in fields if not _bar(compiled, state, squadron, box))
            state.bases[squadron.id] = min(free, key=fields.__getitem__, default=None)


def report_missions(ctx: RuleContext) -> None:
    """When movement ends, the aircraft over each battle are seen."""
    compiled, state = ctx.compiled, ctx.state
    flights: dict[tuple[str, SideId], list[str]] = {}
    for name, squadron in compiled.squadrons.items():
        if name in state.missions:
            flights.setdefault((state.missions[name], squadron.side), []).append(name)
    for (box, side), names in sorted(flights.items()):
        if box in state.battles:
            ctx.show_both(f"{ctx.adjective(side)} air over {box}: {listing(names)}.", "T27")
        else:
            ctx.tell(side, f"There is no battle at {box} for {listing(names)} to support.", "T27")


def _bar(compiled: CompiledScenario, state: State, squadron: Squadron, box: str) -> str:
    kind, room = compiled.boxes[box].airfield, airfields(compiled, state, squadron.side).get(box)
    if kind is None:
        return "it has no airfield"
    if room is None:
        return f"{compiled.side(squadron.side).the_side_does('do')} not control it"
    if squadron.all_weather and kind != "all-weather":
        return "the squadron needs an all-weather field"
    if not room:
        return f"{compiled.weather.going} has closed the field"
    if sum(other == box for other in state.bases.values()) >= room:
        return f'it is full, with {count(room, "squadron")}. First "reserve" one of them'
    return ""


def _own(ctx: RuleContext, names: Iterable[str]) -> list[Squadron]:
    squadrons = [ctx.compiled.squadrons[name] for name in dict.fromkeys(names)]
    if any(ctx.by not in (STAFF, squadron.side) for squadron in squadrons):
        raise IllegalError("A side commands only its own squadrons.", "T31")
    for squadron in squadrons:
        ctx.check_unlocked(squadron.side)
    return squadrons
