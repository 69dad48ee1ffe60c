"""T6, T7, T11 and T12: the draw, the pools, the tray and commandeering."""

import re
from collections.abc import Iterator, Sequence

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing, runs
from tunisgui.presentation.controls import Action, Focus, Open
from tunisgui.presentation.forms import Field, Group, InputForm, Typed, filled, number
from tunisgui.presentation.panels import Row, Section
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.prompts import due_words
from tunisgui.systems.tunis.rules.draw import quota


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    waiting = sum(unit.status == "waiting" and not unit.assault for unit in view.own_units())
    drawn = " and ".join(str(view.reinforcements[side].drawn_today) for side in SIDES)
    return f"{drawn} drawn" + (f" · {waiting} waiting" if waiting else "")


def sections(compiled: CompiledScenario, view: TunisView, _: Focus) -> Iterator[Section]:
    dues = {part.due or 0 for part in view.reinforcements.values()}
    if max(dues):
        arriving = [name for part in view.reinforcements.values() for name in part.arriving]
        label = f"Draw {due_words(compiled, view)}" + " at random" * (not arriving)
        yield Section("", actions=[Action(label, c.Draw(), style="primary")])
        facts = [f"The table gives {_quotas(compiled, view)}{cards.rebuilt(compiled, 'draws')}."]
        facts += [f"Set for today: {listing(runs(arriving), most=12)}."] if arriving else []
        yield Section("", [Row(" ".join(facts), tone="muted")])
    for side in SIDES:
        yield Section(_counts(compiled, view, side), tray=(side, ""))
    rolling = [
        unit
        for unit in view.own_units()
        if view.may_order(unit.side)
        and (unit.commandeer_needs is not None or (unit.entering and unit.commandeer_die))
    ]
    if rolling:
        title = f"Commandeering{cards.rebuilt(compiled, 'commandeer_at_most')}"
        yield Section(title, [_vehicles(unit) for unit in rolling])
    if view.audience != STAFF:
        if schedule := _schedule(compiled, view):
            yield Section("Your later arrivals", schedule)
    else:
        if view.step == "draw":
            order = [
                Row(
                    f"{compiled.side(side).does('pick')} in this order: {listing(names, most=12)}",
                    tone="small",
                )
                for side, names in view.hall.next_to_draw.items()
                if names and any(dues)
            ]
            yield Section("Cigar boxes really drawn", [*order, Row("", form=Open("draw"))])
        yield Section("", [_pool(compiled, view, side) for side in SIDES])


def _counts(compiled: CompiledScenario, view: TunisView, side: SideId) -> str:
    part = view.reinforcements[side]
    facts = [f"{part.drawn_today} drawn today"]
    units = (unit for unit in view.units.values() if unit.side == side and not unit.assault)
    if waiting := sum(unit.status == "waiting" for unit in units):
        facts.append(f"{waiting} waiting")
    if side in view.hall.free:
        facts.append(f"{view.hall.free[side]} free")
    if part.pool is not None:
        facts.append(f"{part.pool} in the pool")
    return f"{compiled.side(side).name}: {', '.join(facts)}"


def _quotas(compiled: CompiledScenario, view: TunisView) -> str:
    quotas = {side: quota(compiled, view.day, side) for side in SIDES}
    if len({*quotas.values()}) == 1:
        return f"{max(quotas.values())} a side today"
    return listing(f"{n} {compiled.side(side).adjective}" for side, n in quotas.items()) + " today"


def _pool(compiled: CompiledScenario, view: TunisView, side: SideId) -> Row:
    by_day: dict[int, list[str]] = {0: []}
    for unit in view.units.values():
        if unit.side == side and unit.status == "pool":
            by_day.setdefault(compiled.arrivals.get(unit.id, 0), []).append(unit.id)
    parts = (
        f"{f'Day {day}' if day else f'{compiled.side(side).name} pool'}: "
        f"{listing(runs(ids), most=40) or 'empty'}."
        for day, ids in sorted(by_day.items())
    )
    return Row(" ".join(parts), tone="muted")


def _schedule(compiled: CompiledScenario, view: TunisView) -> list[Row]:
    """A side's own set arrivals. Its view has no unit that is yet to be drawn."""
    by_day: dict[int, list[str]] = {}
    for unit in compiled.scenario.unit:
        day = compiled.arrivals.get(unit.id, 0)
        if day >= view.day and view.commands(unit.side) and unit.id not in view.units:
            by_day.setdefault(day, []).append(f"{unit.id} {unit.short or unit.name}")
    return [Row(f"Day {day}: {listing(names, most=12)}.") for day, names in sorted(by_day.items())]


def _vehicles(unit: UnitView) -> Row:
    name = f"{unit.id} {unit.short}"
    if unit.commandeer_needs is None:
        return Row(f"{name} rolled {unit.commandeer_die}: {unit.mobility}", tone="muted")
    needs = f"{unit.commandeer_needs} or less" if unit.commandeer_needs > 0 else "no chance"
    return Row(f"{name}: {needs}", form=Open("commandeer", (unit.id,)))


def commandeer_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    [unit] = about
    real_die = [Field("die", "die", f"Real die for {unit}")] if view.audience == STAFF else []
    fields = filled(real_die, typed)
    roll = c.Commandeer(unit, next((number(field) or None for field in fields), None))
    return InputForm(f"Commandeer for {unit}", (Group(fields),), [roll], button="Roll")


def draw_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    """A bare number stands for that side's unit with the number."""
    blanks = [
        Field(
            side,
            "text",
            f"{compiled.side(side).adjective} cigar boxes drawn",
            compiled.side(side).name,
            hint="their numbers, such as 1 7 12",
        )
        for side in SIDES
    ]
    fields, words = filled(blanks, typed), []
    for field in fields:
        for word in re.findall(r"[^\s,;#]+", field.value):
            from tunisgui.systems.tunis.language.order_sheet import numbered

            words.append(numbered(view, field.key, word) or word)
    return InputForm(
        "Cigar boxes really drawn",
        (Group(fields),),
        [f"draw {' '.join(words)}"],
        problem="" if words else "Type the numbers on the cigar boxes drawn, such as 1 7 12.",
        button="Add",
        instead_of=c.Draw(),
    )
