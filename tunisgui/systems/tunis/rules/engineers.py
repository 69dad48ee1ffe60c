"""T25: mines and wire."""

from tunisgui.engine.errors import IllegalError
from tunisgui.systems.tunis.language.commands import Lay, Lift
from tunisgui.systems.tunis.model.state import State, Unit, Works
from tunisgui.systems.tunis.rules import when
from tunisgui.systems.tunis.rules.amounts import minus, only, plus, totals, words
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.orders import check_free, halt_command

ENGINEER_STORES = ("mines", "wire")


def own_works(state: State, unit: Unit) -> list[Works]:
    return [works for works in state.works if (works.unit, works.box) == (unit.id, unit.box)]


@RULES.rule(Lay, when=when.AT_REST)
def lay(ctx: RuleContext, command: Lay) -> None:
    state, unit, laid = ctx.state, ctx.in_field(command.unit, "T25"), totals(command.amounts)
    only(laid, ENGINEER_STORES, "mines and wire", "T25")
    if not laid:
        raise IllegalError("Name what to lay, such as 2 mines, 1 wire.", "T25")
    ctx.alter(unit, stores=minus(unit.stores, laid, unit.id, "T25"), lifting=False)
    state.works += (Works(str(unit.box), unit.side, unit.id, laid),)
    ctx.record(unit.id, f"laid {words(laid)} at {unit.box}")
    ctx.tell(unit.side, f"{unit.id} lays {words(laid)} at {unit.box}.", "T25")


@RULES.rule(Lift, when=when.LIFT)
def lift(ctx: RuleContext, command: Lift) -> None:
    for name in dict.fromkeys(command.units):
        unit = ctx.in_field(name, "T25")
        if not own_works(ctx.state, unit):
            raise IllegalError(f"{name} has laid nothing at {unit.box}.", "T25")
        check_free(name, unit.box, ctx.state.battles)
        halt_command(ctx, unit)
        ctx.alter(unit, lifting=True)
        ctx.tell(unit.side, f"{name} stays at {unit.box} all day to lift what it laid.", "T25")


def end_of_day(ctx: RuleContext) -> None:
    state = ctx.state
    fought = {fight.box for fight in state.fights if fight.day == state.day}
    for unit in list(state.units.values()):
        if not unit.lifting:
            continue
        unit = ctx.alter(unit, lifting=False)
        if unit.id in state.legs or unit.box in fought or unit.box in state.battles:
            why = f"{unit.id} lifts nothing: it did not have a whole day undisturbed."
            ctx.tell(unit.side, why, "T25", "warning")
            continue
        lifted: dict[str, int] = {}
        for works in (own := own_works(state, unit)):
            lifted = plus(lifted, works.stores)
        state.works = tuple(works for works in state.works if works not in own)
        ctx.alter(unit, stores=plus(unit.stores, lifted))
        ctx.record(unit.id, f"lifted {words(lifted)} at {unit.box}")
        ctx.tell(unit.side, f"{unit.id} lifts {words(lifted)} at {unit.box}.", "T25")
