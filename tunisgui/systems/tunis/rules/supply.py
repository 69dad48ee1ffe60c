"""T24 and T26: ammunition, supply columns, and units that are cut off."""

from tunisgui.engine.errors import IllegalError
from tunisgui.systems.tunis.language.commands import Effect, Load, Refill, Supply
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Unit
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.amounts import (
    Amounts,
    is_ammo,
    minus,
    only,
    plus,
    positive,
    shared_out,
    totals,
    words,
)
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.victory import supplied_boxes

CUT_OFF_DAYS = 2


def weapons(compiled: CompiledScenario, stands: Amounts) -> dict[str, int]:
    return {kind: n for kind, n in stands.items() if n and kind in compiled.ammo_of}


def usual_load(compiled: CompiledScenario, stands: Amounts, capacity: int) -> dict[str, int]:
    """What a unit's own vehicles carry unless its player says otherwise."""
    guns = {f"{kind}-ammo": number for kind, number in weapons(compiled, stands).items()}
    return shared_out(capacity, guns or {"ammo": 1})


def dry_weapons(compiled: CompiledScenario, unit: Unit) -> tuple[str, ...]:
    """A unit that the scenario gave no ammunition figure at all is not counted."""
    stores = unit.stores
    if stores.get("ammo") or not any(map(is_ammo, stores)):
        return ()
    return tuple(sorted(k for k in weapons(compiled, unit.stands) if not stores.get(f"{k}-ammo")))


def give_up_trucks(ctx: RuleContext, unit: Unit) -> Unit:
    return ctx.alter(unit, stores={k: n for k, n in unit.stores.items() if k != "tons"})


@RULES.rule(Load, when=when.ENTRY._replace(rule="T24"))
def load(ctx: RuleContext, command: Load) -> None:
    unit, wanted = ctx.own(command.unit), totals(command.amounts)
    if not unit.capacity:
        raise IllegalError(f"{unit.id} has no supply vehicles of its own.", "T24")
    if unit.status != "waiting" and not ctx.state.entering(unit):
        raise IllegalError(f"{unit.id} fixes its load after it is drawn, as it comes on.", "T24")
    only(wanted, ctx.compiled.ammunition, "ammunition", "T24")
    if sum(wanted.values()) > unit.capacity:
        raise IllegalError(f"The vehicles of {unit.id} carry {unit.capacity} at most.", "T24")
    ctx.alter(unit, load=wanted)
    ctx.tell(unit.side, f"The vehicles of {unit.id} load {words(wanted)}.", "T24")


@RULES.rule(Refill, when=when.AT_REST)
def refill(ctx: RuleContext, command: Refill) -> None:
    unit = ctx.in_field(command.unit, "T24")
    if not unit.load:
        raise IllegalError(f"{unit.id} has nothing left in vehicles of its own.", "T24")
    taken = totals(command.amounts) if command.amounts else unit.load
    left = positive(minus(unit.load, taken, f"The load of {unit.id}", "T24"))
    ctx.alter(unit, load=left, stores=plus(unit.stores, taken))
    # A late slip may still spend it, since the vehicles had it at each earlier battle.
    ctx.state.fights = tuple(
        fight.replace(units=fight.units | {unit.id: plus(fight.units[unit.id], taken)})
        if unit.id in fight.units
        else fight
        for fight in ctx.state.fights
    )
    if ctx.quiet:
        return
    ctx.record(unit.id, f"refilled {words(taken)}")
    ctx.tell(
        unit.side, f"{unit.id} refills {words(taken)}; its vehicles keep {words(left)}.", "T24"
    )


@RULES.rule(Supply, when=when.AT_REST)
def supply(ctx: RuleContext, command: Supply) -> None:
    """One ton makes one of any ammunition."""
    unit, column = ctx.in_field(command.unit, "T24"), ctx.in_field(command.column, "T24")
    wanted = totals(command.amounts)
    only(wanted, ctx.compiled.ammunition, "ammunition", "T24")
    if (unit.side, unit.box) != (column.side, column.box):
        raise IllegalError(f"The column of {column.id} must be in the box of {unit.id}.", "T24")
    if not (tons := sum(wanted.values())):
        raise IllegalError("Name the ammunition to make, such as 4 tank ammo.", "T24")
    column = ctx.alter(column, stores=minus(column.stores, {"tons": tons}, column.id, "T24"))
    unit = ctx.state.units[unit.id]
    ctx.alter(unit, stores=plus(unit.stores, wanted))
    if ctx.quiet:
        return
    ctx.record(unit.id, f"took {words(wanted)} from the column of {column.id}")
    left = column.stores["tons"]
    ctx.tell(
        unit.side, f"{unit.id} takes {words(wanted)} from {column.id}; tons left: {left}.", "T24"
    )
    if not left:
        text = f"The trucks of {column.id} are empty, and leave tonight unless they are taken."
        ctx.tell(unit.side, text, "T24")


@RULES.rule(Effect)
def effect(ctx: RuleContext, command: Effect) -> None:
    unit = ctx.own(command.unit)
    if unit.cut_off_days < CUT_OFF_DAYS or unit.box is None:
        raise IllegalError(f'{unit.id} is not cut off. For other remarks use "note".', "T26")
    ctx.alter(unit, effect=command.text)
    ctx.record(unit.id, f"cut off: {command.text}")
    ctx.tell(unit.side, f"{unit.id} is cut off: {command.text}", "T26")


def end_of_day(ctx: RuleContext) -> None:
    """Empty trucks leave, and each unit's path to an entry is checked."""
    compiled, state = ctx.compiled, ctx.state
    supplied = supplied_boxes(compiled, state)
    for unit in list(state.units.values()):
        if unit.box is None:
            continue
        if unit.stores.get("tons") == 0:
            unit = give_up_trucks(ctx, unit)
            ctx.tell(unit.side, f"The empty trucks of {unit.id} leave play.", "T24")
        if unit.box not in supplied[unit.side]:
            if ctx.alter(unit, cut_off_days=unit.cut_off_days + 1).cut_off_days == CUT_OFF_DAYS:
                ctx.record(unit.id, f"cut off at {unit.box}")
                text = f"{unit.id} is cut off at {unit.box}: two day-ends with no path to an entry."
                ctx.tell(unit.side, text, "T26", "warning")
        elif unit.cut_off_days:
            ctx.alter(unit, cut_off_days=0, effect="")
            if unit.cut_off_days >= CUT_OFF_DAYS:
                ctx.record(unit.id, "back in supply")
                ctx.tell(unit.side, f"{unit.id} is back in supply.", "T26")
