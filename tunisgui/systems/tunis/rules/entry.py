"""T7 and T10 to T12: coming on to the map by road, air or sea, and commandeering."""

from collections.abc import Collection
from itertools import cycle
from typing import Literal

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import capital, listing
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.tunis.language.commands import Commandeer, Drop, Enter, EnterAll, Land, Wait
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Assault, State, Unit
from tunisgui.systems.tunis.model.words import DROP_PHASE, LANDING_PHASE, Mobility
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.weather import assaults_possible

ASSAULT_KIND: dict[Mobility, Literal["drop", "landing"]] = {
    "airborne": "drop",
    "amphibious": "landing",
}


def closed_entries(compiled: CompiledScenario, state: State) -> list[str]:
    held = state.held()
    return [box for box, entry in compiled.entries.items() if box in held[ENEMY[entry.side]]]


def check_entry(
    compiled: CompiledScenario, side: SideId, box: str, closed: Collection[str]
) -> None:
    if box in compiled.entries_of[side] and box not in closed:
        return
    others = [entry for entry in compiled.entries_of[side] if entry not in closed]
    way = f"Use {listing(others, 'or', most=8)}." if others else "No entry is open: it must wait."
    if box in compiled.entries_of[side]:
        raise IllegalError(f"The entry at {box} is closed: only the enemy is there. {way}", "T7")
    raise IllegalError(f"{box} is not an entry for {compiled.side(side).the}. {way}", "T7")


def check_assault(
    compiled: CompiledScenario, side: SideId, assault: Assault, possible: bool
) -> None:
    box = compiled.boxes[assault.box]
    if not possible:
        raise IllegalError(
            f"Poor weather rules out any {assault.kind}. Enter by road, semi-motorised.", "T8"
        )
    if assault.kind == "drop" and side in box.no_drop:
        name = capital(compiled.side(side).the)
        raise IllegalError(f"{name} may not drop on {box.name}. Choose another box.", "T11")
    if assault.kind == "landing" and not compiled.terrain(box.name).sea:
        raise IllegalError(f"{box.name} has no beach. Land at a box on the coast.", "T11")
    if assault.kind == "landing" and box.no_landing:
        raise IllegalError(f"Landings at {box.name} are barred. Choose another beach.", "T11")


def assault_boxes(
    compiled: CompiledScenario, side: SideId, kind: Literal["drop", "landing"]
) -> list[str]:
    """Where a drop or a landing may come down, weather permitting."""
    if kind == "drop":
        return [box.name for box in compiled.boxes.values() if side not in box.no_drop]
    return [n for n, b in compiled.boxes.items() if compiled.terrain(n).sea and not b.no_landing]


def entering_mobility(
    compiled: CompiledScenario, nation: str, listed: Mobility, day: int
) -> Mobility:
    """T10, T11: how a unit moves on the day it comes on by road."""
    rides_in = listed == "foot" and day > 1 and compiled.scenario.nations[nation].foot_rides_in
    return "semi-motorised" if rides_in or listed in ASSAULT_KIND else listed


@RULES.rule(Enter, when=when.ENTRY)
def enter(ctx: RuleContext, command: Enter) -> None:
    compiled, state, box = ctx.compiled, ctx.state, command.box
    present = {unit.side for unit in state.in_box(box)}
    for unit in ctx.all_own(command.units):
        _check_new(state, unit)
        if ENEMY[unit.side] in present or box not in compiled.entries_of[unit.side]:
            check_entry(compiled, unit.side, box, closed_entries(compiled, state))
        _enter(ctx, unit, box)


@RULES.rule(EnterAll, when=when.ENTRY)
def enter_all(ctx: RuleContext, _: EnterAll) -> None:
    """Units that can still drop or land are left for their commanders to place."""
    compiled, state = ctx.compiled, ctx.state
    closed = closed_entries(compiled, state)
    keep = ASSAULT_KIND if assaults_possible(compiled, state) else ()
    entered = False
    for side in SIDES:
        entries = [box for box in compiled.entries_of[side] if box not in closed]
        waiting = [
            unit
            for unit in state.units.values()
            if unit.side == side and unit.status == "waiting" and unit.listed not in keep
        ]
        if ctx.may_sweep(side):
            for unit, box in zip(waiting, cycle(entries), strict=False):
                _enter(ctx, unit, box)
                entered = True
    if not entered:
        raise IllegalError("No unit is waiting to come on by an open entry.", "T7")


@RULES.rule(Drop, when=when.ENTRY)
def drop(ctx: RuleContext, command: Drop) -> None:
    _order_assault(ctx, command.units, Assault("drop", command.box), "airborne", DROP_PHASE)


@RULES.rule(Land, when=when.ENTRY)
def land(ctx: RuleContext, command: Land) -> None:
    assault = Assault("landing", command.box)
    _order_assault(ctx, command.units, assault, "amphibious", LANDING_PHASE)


@RULES.rule(Wait, when=when.ENTRY)
def wait(ctx: RuleContext, command: Wait) -> None:
    for unit in ctx.all_own(command.units):
        _check_new(ctx.state, unit)
        _back_to_tray(ctx, unit)
        ctx.tell(unit.side, f"{unit.id} waits off the map.", "T7")


def commandeer_bar(compiled: CompiledScenario, state: State, unit: Unit) -> str:
    """Why the unit may not roll, or nothing if it may."""
    if unit.side not in (sides := compiled.tables.may_commandeer) or unit.listed != "foot":
        whose = listing(compiled.side(side).adjective for side in sides)
        return f"only {whose} units listed as foot may roll" if whose else "neither side may"
    if unit.commandeer_die is not None:
        return "it has had its one roll"
    if state.day > len(compiled.tables.commandeer_at_most):
        return f"no vehicles are left after day {len(compiled.tables.commandeer_at_most)}"
    if not (state.entering(unit) and unit.box and compiled.boxes[unit.box].vehicles):
        depots = listing((box.name for box in compiled.boxes.values() if box.vehicles), "or", 6)
        return f"it must be entering today at {depots}" if depots else "no entry has vehicles"
    return ""


def commandeer_needs(compiled: CompiledScenario, day: int, nation: str) -> int:
    """The highest die that finds vehicles."""
    modifier = compiled.scenario.nations[nation].commandeer_modifier
    return compiled.tables.commandeer_at_most[day - 1] - modifier


@RULES.rule(Commandeer, when=when.COMMANDEER)
def commandeer(ctx: RuleContext, command: Commandeer) -> None:
    compiled, state, unit = ctx.compiled, ctx.state, ctx.own(command.unit)
    if bar := commandeer_bar(compiled, state, unit):
        raise IllegalError(f"{unit.id} cannot commandeer: {bar}.", "T12")
    die = ctx.roll("commandeer", unit.id, typed=command.die)
    found = die <= commandeer_needs(compiled, state.day, unit.nation)
    ctx.alter(unit, commandeer_die=die, mobility="motorised" if found else unit.mobility)
    modifier = compiled.scenario.nations[unit.nation].commandeer_modifier
    rolled = f"{die}{modifier:+} ({unit.nation.title()})" if modifier else str(die)
    outcome = "it is motorised for good" if found else "it finds no vehicles"
    most = compiled.tables.commandeer_at_most[state.day - 1]
    ctx.tell(unit.side, f"{unit.id} rolls {rolled}, needing {most} or less: {outcome}.", "T12")


def _check_new(state: State, unit: Unit) -> None:
    if unit.status == "pool":
        raise IllegalError(f'{unit.id} has not been drawn. First "draw {unit.id}".', "T6")
    if unit.status != "waiting" and not state.entering(unit):
        where = f"is already on the map, at {unit.box}" if unit.box else "is out of the campaign"
        raise IllegalError(f"{unit.id} {where}. Only a drawn unit comes on, and only once.", "T7")
    if unit.commandeer_die is not None:
        raise IllegalError(f"{unit.id} has rolled for vehicles, so its entry is fixed.", "T12")


def _cancel_orders(ctx: RuleContext, unit: Unit) -> None:
    ctx.state.assaults.pop(unit.id, None)
    if ctx.state.orders.pop(unit.id, None):
        ctx.tell(unit.side, f"The order for {unit.id} is cancelled.", "T7")


def _back_to_tray(ctx: RuleContext, unit: Unit) -> None:
    _cancel_orders(ctx, unit)
    ctx.alter(unit, status="waiting", box=None, entered_on=None, mobility=unit.listed)


def _enter(ctx: RuleContext, unit: Unit, box: str) -> None:
    state = ctx.state
    mobility = entering_mobility(ctx.compiled, unit.nation, unit.listed, state.day)
    _cancel_orders(ctx, unit)
    ctx.alter(unit, status="on-map", box=box, entered_on=state.day, mobility=mobility)
    ctx.tell(unit.side, f"{unit.id} enters at {box} ({ctx.compiled.entries[box].label}).", "T7")
    if mobility != unit.listed:
        rule = "T10" if unit.listed == "foot" else "T11"
        ctx.tell(unit.side, f"{unit.id} is semi-motorised: it rides today, then walks.", rule)
    if box in state.battles:
        ctx.tell(unit.side, f"{unit.id} joins the battle at {box} from its start.", "T7")


def _order_assault(
    ctx: RuleContext, units: tuple[str, ...], assault: Assault, needs: Mobility, phase: str
) -> None:
    for unit in ctx.all_own(units):
        _check_new(ctx.state, unit)
        if unit.listed != needs:
            raise IllegalError(f"{unit.id} is not {needs}. Bring it on at an entry.", "T11")
        check_assault(ctx.compiled, unit.side, assault, assaults_possible(ctx.compiled, ctx.state))
        _back_to_tray(ctx, unit)
        ctx.state.assaults[unit.id] = assault
        verb = "drop on" if assault.kind == "drop" else "land at"
        ctx.tell(unit.side, f"{unit.id} will {verb} {assault.box} in phase {phase}.", "T11")
