"""A table referee's page: the brief, the sketch and the result."""

from collections.abc import Iterator, Sequence
from functools import partial

from tunisgui.engine.text import listing
from tunisgui.presentation.controls import Open, Prompt
from tunisgui.presentation.forms import TICKED, Field, Group, InputForm, Typed, filled
from tunisgui.presentation.panels import Row, Section
from tunisgui.presentation.paper import Drawing
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.role_views import RefereeView
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.offers import refereeing, regrouping
from tunisgui.systems.tunis.presentation.pages import battles
from tunisgui.systems.tunis.presentation.table_sketch import ground, sketch


def prompt(compiled: CompiledScenario, view: RefereeView) -> Prompt:
    table = f"Table {view.table}"
    if view.box is None:
        if view.fights:
            return Prompt(f"{table}: the battle is over", "Its losses can still be entered.")
        return Prompt(f"{table}: no battle yet", "It shows here as soon as staff give you one.")
    title = f"{table}: {view.box}"
    if view.battles[view.box].result:
        return Prompt(title, f"Sent to staff. {cards.result_words(compiled, view, view.box)}.")
    if why := view.sent_back.get(view.box):
        return Prompt(title, f"Staff have sent the result back: {why}")
    return Prompt(title, cards.setting_words(compiled, view, view.box))


def brief(compiled: CompiledScenario, view: RefereeView) -> Iterator[Section]:
    if (box := view.box) is None:
        return
    for side in SIDES:
        title, *rows = battles.forces(compiled, view, box, side)
        yield Section(title.text, rows, boxed=True)
    if box in view.hall.terrain:
        dice = view.hall.terrain[box]
        drawing = Drawing(sketch(compiled, box, dice), ground(compiled, box, dice).words)
        yield Section("The ground", [Row(drawing.description)], figure=drawing)
    if players := [seat for seat in view.hall.seats if seat.battle == box and seat.side]:
        names = ((side, listing(s.name for s in players if s.side == side)) for side in SIDES)
        yield Section(
            "Players", [Row(compiled.side(s).name, who, tone="strong") for s, who in names]
        )
    for name in view.battles[box].arrivals:
        card = cards.unit_card(compiled, view, view.units[name])
        shown = tuple(row for row in card.rows if row[0] not in ("Where", "Moves", "Arrives"))
        yield Section("", figure=card._replace(rows=shown), boxed=True)


def result(compiled: CompiledScenario, view: RefereeView) -> Iterator[Section]:
    box = view.box
    for fight in view.fights:
        if box or compiled.counting:
            form = Open("result", (fight.box, str(fight.day)))
            yield Section("Result and losses" if box else "Losses", [Row("", form=form)])
    if box:
        why = Row("A side may withdraw only by an exit that it holds.", tone="muted")
        yield Section("Exits held", [why, Row("", form=Open("exits", (box,)))])
    if box and (outcome := view.battles[box].result) and not outcome.winner:
        leaving = [battles.withdrawal(compiled, view, box, side) for side in SIDES]
        yield Section("Withdrawals", [Row(cards.result_words(compiled, view, box))], leaving)
    units = [view.units[name] for fight in view.fights for name in fight.units]
    # In hidden play a table cannot tell whether a unit that has left it is still in the field.
    offers = partial(refereeing, compiled, view) if box or not compiled.hidden else regrouping
    rows = [
        Row(f"{unit.id} {unit.short}", actions=actions)
        for unit in units
        if unit.box and (actions := list(offers(unit)))
    ]
    if rows:
        yield Section("Regrouping and captured vehicles", rows)


def exits_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    """T19: a side withdraws only by an exit that it holds."""
    [box] = about
    if box not in view.battles or view.step != "battles":
        return InputForm("Exits held", problem="That battle is over.")
    groups, commands = [], []
    for side, exits in view.battles[box].exits.items():
        name, free = compiled.side(side).name, [way for way in exits if not way.blocked]
        ticks = [
            Field(f"{side} {way.box}", "tick", f"{name}: {way.box}", way.box, TICKED * way.held)
            for way in free
        ]
        fields = filled(ticks, typed)
        groups.append(Group(fields, name))
        held = tuple(field.label for field in fields if field.value == TICKED)
        if held != tuple(way.box for way in free if way.held):
            commands.append(c.GrantExits(side, box, held))
    return InputForm("Exits held", tuple(groups), commands, button="Grant these exits")
