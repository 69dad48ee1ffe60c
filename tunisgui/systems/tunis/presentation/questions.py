"""What a button asks before a step that reveals secrets or skips a High Command's decision."""

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.engine.value import Command
from tunisgui.presentation.controls import Action, Question
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND


def road_units(compiled: CompiledScenario, view: TunisView) -> list[UnitView]:
    """The units that "enter all" would bring on."""
    return [
        unit
        for unit in view.own_units()
        if unit.status == "waiting"
        and unit.side not in view.locked
        and not (view.drops_possible and unit.listed in ASSAULT_KIND)
        and any(box not in view.closed_entries for box in compiled.entries_of[unit.side])
    ]


def free_units(view: TunisView) -> list[UnitView]:
    """The audience's units that can be given a route."""
    return [unit for unit in view.own_units() if unit.box and unit.box not in view.battles]


def step(compiled: CompiledScenario, view: TunisView, label: str, command: Command) -> Action:
    """The button for a command, whether in the banner or a panel."""
    return Action(label, command, question=question(compiled, view, command))


def question(compiled: CompiledScenario, view: TunisView, command: Command) -> Question | None:
    if isinstance(command, c.Move | c.Pulse) and view.step == "orders":
        return _movement(compiled, view)
    if view.audience != STAFF:
        return None
    match command:
        case c.Weather():
            return _weather(compiled, view)
        case c.EnterAll():
            return _entries(compiled, view)
        case c.Settle(box=box):
            return _stand_in(view, box)
        case c.EndBattles() if view.step == "battles":
            return _withdrawals(view)
        case c.EndDay() if view.last_day and compiled.hidden:
            text = (
                "Everyone will see the score and the verdict. Undo cannot make them secret again."
            )
            return Question("End the campaign?", text, "End it")
        case c.Publish():
            text = "Everyone will see control and the score. Undo cannot make them secret again."
            return Question("Publish the score?", text, "Publish")
    return None


def _movement(compiled: CompiledScenario, view: TunisView) -> Question | None:
    sides = (side for side in SIDES if view.commands(side) and side not in view.locked)
    missing = [gap for side in sides if (gap := _gap_in_orders(compiled, view, side))]
    if not missing:
        return None
    harm = "Movement closes the day's orders and shows what they hid. Undo cannot hide it again."
    return Question("Run the movement now?", "\n".join([*missing, "", harm]), "Run it")


def _gap_in_orders(compiled: CompiledScenario, view: TunisView, side: SideId) -> str:
    """Some units hold on most days, so one order shows that a side has had its say."""
    free = [unit for unit in free_units(view) if unit.side == side]
    waiting = sum(unit.side == side for unit in road_units(compiled, view))
    ordered = any(unit.route or unit.assault for unit in view.own_units() if unit.side == side)
    if ordered and view.audience != STAFF:
        return ""
    # Where people play, or one side has locked, a side that has not may still be at work.
    locking = view.audience == STAFF and bool(view.locked or view.hall.free)
    gaps = {
        f"no orders for any of {count(len(free), 'unit')}": free and not ordered,
        f"{count(waiting, 'unit')} still to bring on": waiting,
        "orders not locked yet": free and locking,
    }
    found = "; ".join(words for words, lacking in gaps.items() if lacking)
    return found and f"{compiled.side(side).name}: {found}."


def _weather(compiled: CompiledScenario, view: TunisView) -> Question | None:
    due = [
        f"{count(part.due, f'{compiled.side(side).adjective} unit')}"
        for side, part in view.reinforcements.items()
        if part.due
    ]
    text = f"Still to be drawn: {listing(due)}. The weather ends today's draw (T6)."
    return Question("Roll the weather before the draw?", text, "Go on") if due else None


def _entries(compiled: CompiledScenario, view: TunisView) -> Question | None:
    sides = [unit.side for unit in road_units(compiled, view)]
    units = [
        count(sides.count(s), f"{compiled.side(s).adjective} unit") for s in SIDES if s in sides
    ]
    text = (
        f"No entry has been chosen for {listing(units)}. That is for the High Commands (T7). "
        "The app would spread them over the open entries."
    )
    return Question("Choose the entries for them?", text, "Enter them all") if units else None


def _stand_in(view: TunisView, only: str | None) -> Question | None:
    if not view.hall.free:  # with no roster, nobody is known to be at a table
        return None
    tabled = [
        f"{box} (table {table})"
        for box, table in view.hall.table_of.items()
        if table and only in (None, box) and box in view.battles and not view.battles[box].result
    ]
    text = f"No result has come from {listing(tabled, most=6)}. Dice would decide in its place."
    return Question("Overrule the tables?", text, "Use the stand-in") if tabled else None


def _withdrawals(view: TunisView) -> Question | None:
    boxes = [
        box
        for box, battle in view.battles.items()
        if battle.result and not battle.result.winner and not battle.withdrawals
    ]
    then = "It would end contested" if view.last_day else "Both would stay and fight on tomorrow"
    text = f"Neither side has withdrawn from {listing(boxes, most=6)}. {then} (T19)."
    return Question("Does everyone stay?", text, "They stay") if boxes else None
