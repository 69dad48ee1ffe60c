"""A tactical commander's page: which box, which table, which edge and when."""

from collections.abc import Iterator
from contextlib import suppress

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import listing
from tunisgui.presentation.controls import Action, Prompt, menu
from tunisgui.presentation.panels import Row, Section
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.role_views import CommanderView
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.pages import battles
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.amounts import words
from tunisgui.systems.tunis.views.hall import compass


def prompt(compiled: CompiledScenario, view: CommanderView) -> Prompt:
    units = [view.units[name] for name in view.own]
    if view.box and (table := view.hall.table_of.get(view.box)):
        entries = [_entry(compiled, view, unit, view.box) for unit in units if unit.box == view.box]
        return Prompt(f"Go to table {table}: {view.box}", " ".join(entries), focus=view.box)
    if new := [unit for unit in units if unit.status == "waiting" or unit.entering]:
        names = listing(f"{unit.id} ({unit.name})" for unit in new)
        return Prompt(f"Collect box {listing(unit.id for unit in new)}", f"You command {names}.")
    if not units:
        return Prompt("No unit yet", "You are in line for the next draw. It will show here.")
    where = "; ".join(f"{unit.short}: {cards.whereabouts(view, unit)}" for unit in units)
    return Prompt("No table just now", f"{where}.")


def _entry(compiled: CompiledScenario, view: TunisView, unit: UnitView, box: str) -> str:
    arrival = view.battles[box].arrivals[unit.id]
    words = f"{unit.id} {unit.short}: {cards.arrival_words(compiled, arrival)}"
    if arrival.phase and arrival.start:
        words += f". It comes on at the {compass(compiled, box, arrival.start)} edge"
    return f"{words}."


def sections(compiled: CompiledScenario, view: CommanderView) -> Iterator[Section]:
    for unit in sorted((view.units[name] for name in view.own), key=lambda u: u.box != view.box):
        rows, actions = [], menu("Propose a merger into", _mergers(compiled, view, unit))
        if into := view.proposals.get(unit.id):
            rows = [Row(f"High Command has your proposal to merge into {into}.", tone="strong")]
            actions = [Action("Withdraw the proposal", c.Propose(unit.id, None))]
        card = cards.unit_card(compiled, view, unit)
        yield Section("", rows, actions, figure=card, boxed=True, across=1)
    if box := view.box:
        yield Section("The battle", [Row(cards.setting_words(compiled, view, box))])
        for side in (view.side, ENEMY[view.side]):
            name, *rows = battles.forces(compiled, view, box, side)
            yield Section(name.text, rows, boxed=True)
        known = [
            Row(f"{name} {seen.name}", f"{words(seen.stands)}, when fought on day {seen.day}")
            for name, seen in view.fought.items()
        ]
        if known:
            yield Section("Known of the enemy", known)


def _mergers(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> Iterator[Action]:
    for other in view.units.values():
        if unit.box and not unit.entering and (other.side, other.box) == (unit.side, unit.box):
            with suppress(IllegalError):
                chain.check_merge(compiled, view.units, unit, other)
                yield Action(f"{other.id} {other.name}", c.Propose(unit.id, other.id))
