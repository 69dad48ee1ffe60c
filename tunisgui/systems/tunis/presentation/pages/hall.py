"""T20: the roster, and who fights what at which table."""

from collections.abc import Iterator, Sequence

from tunisgui.engine.errors import CommandError
from tunisgui.engine.text import count, fold
from tunisgui.hall.roster import Person
from tunisgui.presentation.controls import Action, Export, Focus, ImportSheet, Open, Paste, menu
from tunisgui.presentation.forms import Field, Group, InputForm, Typed, filled, number
from tunisgui.presentation.panels import DataTable, Row, Section, TableRow
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language import roster_sheet
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import IN_PLAY
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.pages.battles import may_settle
from tunisgui.systems.tunis.presentation.prompts import wins
from tunisgui.systems.tunis.presentation.questions import step
from tunisgui.systems.tunis.rules.context import RULES
from tunisgui.systems.tunis.rules.hall import stakes
from tunisgui.systems.tunis.views.hall import mergers

DUTIES: dict[str, tuple[str, SideId | None]] = {
    **{f"{side} commander": ("commander", side) for side in SIDES},
    **{f"{side} high command": ("high command", side) for side in SIDES},
    **{f"{side} playing": (roster_sheet.PLAYING, side) for side in SIDES},
    "referee": ("referee", None),
    "staff": ("staff", None),
}
_PEOPLE, _TABLES = "people", "tables"


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    return ""


def sections(compiled: CompiledScenario, view: TunisView, _: Focus) -> Iterator[Section]:
    hall = view.hall
    sheets = [
        Action(
            "Import a spreadsheet…", ImportSheet("Import a roster", "Add these people", "roster")
        ),
        Action("Export as CSV…", Export("roster", tuple(roster_sheet.rows(view)))),
    ]
    yield Section("The roster (optional)", [Row("", form=Open("join"))], sheets, pane=_PEOPLE)
    people = sorted(hall.people, key=lambda p: (p.role, p.side or "", fold(p.name)))
    rows = tuple(_person(compiled, view, person) for person in people)
    table = DataTable("People", ("Name", "Role", "Unit", "Table"), (150, 200, 80, 40), rows)
    yield Section("", figure=table, pane=_PEOPLE)
    yield Section("", [Row("", form=Open("tables"))], pane=_TABLES)
    tables = hall.table_of or hall.early_tables
    battles = [_battle(compiled, view, box, number) for box, number in tables.items()]
    waiting = Row("Battles are given tables as soon as they are certain.", tone="muted")
    yield Section(
        "Battles certain so far" if hall.early_tables else "Battles, by points at stake",
        battles or [waiting],
        pane=_TABLES,
    )
    yield Section("", [Row(text, tone="warning") for text in hall.warnings], pane=_TABLES)
    if hall.free:
        free = (f"{compiled.side(s).name} {count(n, 'player')}" for s, n in hall.free.items())
        merging = mergers(compiled, view) if view.step in ("reorganise", "draw") else []
        actions = [_merger(view, merge) for merge in merging]
        rows_free = [Row(", ".join(free))]
        yield Section("Free for the next draw", rows_free, actions, across=1, pane=_TABLES)


def _person(compiled: CompiledScenario, view: TunisView, person: Person) -> TableRow:
    hall, name = view.hall, person.name
    units = " ".join(unit for unit, player in hall.players.items() if player == name)
    battle = next((seat.battle for seat in hall.seats if seat.name == name), None)
    cells = (
        name,
        roster_sheet.title(
            compiled, roster_sheet.PLAYING if person.plays else person.role, person.side
        ),
        units or ("free" if person.commands else ""),
        str(hall.table_of.get(battle or "") or ""),
    )
    tables = sorted((number, box) for box, number in hall.table_of.items() if number)
    actions = menu("Send to", (Action(f"Table {n}, {box}", c.Send(name, box)) for n, box in tables))
    own = _commands(view, person.side)
    actions += menu(
        "Give a unit", (Action(f"{u.id} {u.name}", c.Assign((u.id,), name)) for u in own)
    )
    return TableRow(name, cells, [*actions, Action("Leaves", c.Leave(name))])


def _commands(view: TunisView, side: str | None) -> list[UnitView]:
    """The side's units that need a player. An attached part has none of its own (T23)."""
    own = (u for u in view.units.values() if u.side == side and u.status in IN_PLAY)
    return [unit for unit in own if not (unit.split_from and unit.attached_to)]


def _battle(compiled: CompiledScenario, view: TunisView, box: str, table: int | None) -> Row:
    seats = [Action(f"Table {n}", c.SeatBattle(box, n)) for n in range(1, view.hall.tables + 1)]
    seats.append(Action("No table", c.SeatBattle(box, None)))
    actions = menu(f"Table {table}" if table else "Seat", seats)
    if not RULES.timely(c.SeatBattle, view.step):
        return Row(f"{box}: table {table}" if table else f"{box}: no table yet", tone="strong")
    if view.step == "battles":
        ways = [way for side in SIDES for way in wins(compiled, view, box, side).menu]
        if may_settle(view, box):
            ways.append(step(compiled, view, "By the stand-in (not CD3)", c.Settle(box)))
        actions += [Action("Hold over", c.Continues(box)), *menu("Settle", ways)]
    text = f"{box}: {count(stakes(compiled, box), 'point')}"
    return Row(text, cards.result_words(compiled, view, box), actions, "strong")


def _merger(view: TunisView, merge: c.Merge) -> Action:
    unit, into = view.units[merge.units[0]], view.units[merge.into]
    players = view.hall.players
    text = f"Merge {unit.id} {unit.short} into {into.id} {into.short} at {unit.box}"
    # While a unit has no player, whoever is freed takes that one instead.
    if players and any(u.id not in players for u in _commands(view, unit.side)):
        text += ": one unit fewer"
    else:
        text += f": frees {players.get(unit.id, 'a player')}"
    if unit.rides != into.rides:
        text += ". It will go on foot"
    return Action(text, merge, style="row")


def jottings(compiled: CompiledScenario, duty: str) -> roster_sheet.Jottings:
    return roster_sheet.Jottings(compiled, *DUTIES.get(duty, DUTIES["referee"]))


def join_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    titles = {key: roster_sheet.title(compiled, *duty) for key, duty in DUTIES.items()}
    blanks = [
        Field("duty", "choice", "Role", value=next(iter(titles)), choices=tuple(titles.items())),
        Field("name", "text", "Name", hint="A name, then Enter"),
    ]
    duty, name = fields = filled(blanks, typed)
    hint = (
        'One person a line: a name, then a side or "referee", and perhaps "high command". '
        f"A name alone is: {titles.get(duty.value)}."
    )
    paste = Paste("Roster", hint, ("roster", duty.value))
    form = InputForm(
        "Add a person",
        (Group(fields),),
        first="name",
        button="Add",
        actions=[Action("Paste…", paste)],
    )
    if "\n" in (text := name.value.strip()):
        return form._replace(paste=paste._replace(text=text))
    try:
        command = jottings(compiled, duty.value).line(text)[1] if text else None
    except CommandError as error:
        return form._replace(problem=str(error))
    return form._replace(commands=[command]) if command else form._replace(problem="Type a name.")


def tables_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    name = "Tables in the hall"
    [tables] = filled([Field("tables", "dial", name, name, str(view.hall.tables), most=99)], typed)
    return InputForm(name, (Group((tables,)),), [c.SetTables(number(tables))], button="Set")
