"""Orders at speed: each side's table, typed or pasted, then read back and locked."""

from collections.abc import Iterator, Sequence

from tunisgui.engine.errors import CommandError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import fold
from tunisgui.presentation.controls import Action, Focus, Open, Paste, Question
from tunisgui.presentation.forms import NO_SUCH_FORM, Field, Group, InputForm, Typed, filled
from tunisgui.presentation.panels import DataTable, Row, Section, TableRow
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language.vocabulary import TunisVocabulary, fixed_words
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards

_LOCK = Question("Lock these orders?", "Only staff can open them again.", "Lock them")


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    """The side to start with."""
    still_open = (side for side in SIDES if view.commands(side) and side not in view.locked)
    return next((compiled.side(side).name for side in still_open), "")


def sections(compiled: CompiledScenario, view: TunisView, _: Focus) -> Iterator[Section]:
    for side in filter(view.commands, SIDES):
        own = [unit for unit in view.units.values() if unit.side == side]
        rows = [_row(compiled, view, u) for u in own if u.box and u.box not in view.battles]
        # These take no orders, but belong in the reading back.
        rows += [
            TableRow("", (f"{unit.id} {unit.short}", "", cards.whereabouts(view, unit), ""))
            for unit in own
            if unit.status == "waiting"
        ]
        head, widths = ("Unit", "In", "Today", "Route"), (120, 110, 170)
        table = DataTable("Orders, to read back", head, widths, tuple(rows), Open("order", (side,)))
        actions = [Action("Paste a sheet…", _paste(compiled, side))]
        notes = []
        if side in view.locked and view.audience == STAFF:
            actions.append(Action("Locked: unlock", c.Lock(side, False), key="Ctrl+K"))
        elif side in view.locked:
            notes.append(Row("Locked. Only staff can unlock these orders.", tone="strong"))
        elif view.step == "orders":
            lock = Action("Read back, then lock", c.Lock(side, True), style="primary", key="Ctrl+K")
            actions.append(lock if view.audience == STAFF else lock._replace(question=_LOCK))
        yield Section("", notes, actions, figure=table, pane=compiled.side(side).name)


def _examples(compiled: CompiledScenario) -> tuple[str, str]:
    """The ends of this map's road with the shortest names."""
    alone = (next(iter(compiled.boxes)),) * 2
    return min(compiled.roads, key=lambda ends: len("".join(ends)), default=alone)


def _hint(compiled: CompiledScenario, side: SideId) -> str:
    to, via = _examples(compiled)
    short = fold(to)[:4].strip()
    entering = (
        f"\n7 8 enter {fold(box)}  brings new units on, and  7 drop {short}  drops one."
        for box in compiled.entries_of[side]
    )
    return (
        f"7 {short}  orders unit 7 to {to};  7 {short}/{fold(via)}  goes via {via};  h holds, "
        f"r resumes. With no number it is the marked row.{next(entering, '')}"
    )


def _paste(compiled: CompiledScenario, side: SideId, text: str = "") -> Paste:
    to, via = _examples(compiled)
    hint = f"One order a line:  A7 {to} via {via}  or  A1-A3 {via}.  Any command will do."
    return Paste(f"{compiled.side(side).adjective} order sheet", hint, by=side, text=text)


def _row(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> TableRow:
    cells = f"{unit.id} {unit.short}", str(unit.box)
    if not unit.route:
        lapsed = f"Unfinished, r resumes: {', '.join(unit.unfinished)}" if unit.unfinished else ""
        return TableRow(unit.id, (*cells, "Holds", lapsed), muted=True)
    phases = compiled.timing(str(unit.box), unit.route, unit.rides, view.poor_days)
    today = f"{unit.route[len(phases) - 1]}, {phases[-1]}" if phases else str(unit.box)
    if len(phases) < len(unit.route):
        today = f"Stops short: {today}"
    return TableRow(unit.id, (*cells, today, ", ".join(unit.route)))


def order_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    """Given as the side itself, so that a slip of the finger cannot order the enemy."""
    if (side := next((side for side in SIDES if side in about), None)) is None:
        return NO_SUCH_FORM
    [line] = filled([Field("line", "text", "Order")], typed)
    form = InputForm("Order", (Group((line,)),), text=_hint(compiled, side), button="Give", by=side)
    if "\n" in line.value.strip():
        return form._replace(paste=_paste(compiled, side, line.value))
    if not line.value.strip():
        return form
    from tunisgui.systems.tunis.language.order_sheet import OrderSheet

    vocabulary = TunisVocabulary(compiled, fixed_words(compiled), view)
    try:
        sheet = OrderSheet(compiled, view, vocabulary, side)
        command = sheet.command(line.value, typed.get("row", ""))
    except CommandError as error:
        return form._replace(problem=str(error))
    return form._replace(commands=[command], problem="" if command else "That line holds no order.")
