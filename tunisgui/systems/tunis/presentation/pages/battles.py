"""T18 and T19: each battle's arrivals, result, retreat and withdrawals."""

from collections.abc import Iterator, Sequence

from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action, Ask, Focus, Open, Question, Select
from tunisgui.presentation.panels import Row, Section
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Fight
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import cards, recaps
from tunisgui.systems.tunis.presentation.prompts import wins
from tunisgui.systems.tunis.presentation.questions import step
from tunisgui.systems.tunis.rules import amounts, estimates, odds

_MOST_EARLIER = 12
_LETTERS_ACROSS = 32
_PEEK = Question(
    "Look at the enemy?",
    "The form is the referee's: it shows the enemy's hidden units and their stands.",
    "Open the form",
)


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    if view.step != "battles" or not view.battles:
        return f"{len(view.battles) or 'None'} going on"
    results = sum(battle.result is not None for battle in view.battles.values())
    return f"{results} of {count(len(view.battles), 'result')} in"


def sections(compiled: CompiledScenario, view: TunisView, focus: Focus) -> Iterator[Section]:
    if not view.battles:
        yield Section("", [Row("No box is contested.", tone="muted")])
    shown = next((box for box in (*focus.places, *view.battles) if box in view.battles), "")
    if shown:
        yield _details(compiled, view, shown, focus.umpire)
    solo = focus.umpire and view.audience != STAFF
    others = [_line(compiled, view, box, solo) for box in view.battles if box != shown]
    undecided = [box for box, battle in view.battles.items() if battle.result is None]
    untouched = all(may_settle(view, box) for box in undecided)
    if view.step == "battles" and view.audience == STAFF and len(undecided) > 1 and untouched:
        label = f"Settle all {len(undecided)} by the stand-in (not CD3)"
        others.append(step(compiled, view, label, c.Settle()))
    yield Section("", actions=others, across=1)
    over = [fight for fight in view.fights if view.step != "battles" or fight.day < view.day]
    if over and compiled.counting:
        late = [late_slip(view, fight) for fight in over[::-1][:_MOST_EARLIER]]
        yield Section("Losses of battles fought", actions=late, across=1)


def has_losses(view: TunisView, day: int, units: Sequence[str]) -> bool:
    return any(slip.day == day for name in units for slip in view.units[name].casualties)


def may_settle(view: TunisView, box: str) -> bool:
    """T20: the stand-in takes only a battle with neither a result nor losses."""
    battle = view.battles[box]
    return not (battle.result or has_losses(view, view.day, list(battle.arrivals)))


def late_slip(view: TunisView, fight: Fight) -> Action:
    """T22: losses may come in late."""
    state = "losses entered" if has_losses(view, fight.day, list(fight.units)) else "no losses yet"
    form = Open("result", (fight.box, str(fight.day)))
    return Action(f"Day {fight.day}, {fight.box}: {state}", form, style="row")


def result_form(compiled: CompiledScenario, view: TunisView, label: str, *about: str) -> Action:
    """A solo player who fights a battle on a table is its referee, and sees both sides."""
    peeks = compiled.hidden and view.audience != STAFF
    return Action(label, Open("result", about, as_staff=True), question=_PEEK if peeks else None)


def _odds(compiled: CompiledScenario, view: TunisView, box: str) -> odds.Odds | None:
    if view.step != "battles" or view.battles[box].result or view.audience == PUBLIC:
        return None
    return estimates.as_seen(compiled, view, box)


def _line(compiled: CompiledScenario, view: TunisView, box: str, solo: bool) -> Action:
    fate = cards.result_words(compiled, view, box).partition(";")[0]
    if solo and (chances := _odds(compiled, view, box)):
        fate = odds.in_brief(compiled, chances)
    glyph = "done" if view.battles[box].result else "battle"
    return Action(f"{box}: {fate}", Select(box), style="row", glyph=glyph)


def _details(compiled: CompiledScenario, view: TunisView, box: str, umpire: bool) -> Section:
    battle, staff = view.battles[box], view.audience == STAFF
    table = f", table {number}" if (number := view.hall.table_of.get(box)) else ""
    rows = [Row(box + table, cards.setting_words(compiled, view, box), tone="title")]
    if battle.result or view.step != "battles":
        rows.append(Row(cards.result_words(compiled, view, box), tone="strong"))
    if chances := _odds(compiled, view, box):
        basis = "" if staff else ", from what you know"
        rows.append(Row(f"Stand-in's odds (not CD3){basis}: {odds.in_words(compiled, chances)}"))
        rows += _reasons(compiled, view, box)
    if view.step == "battles":
        if staff:
            winners = [wins(compiled, view, box, side) for side in SIDES]
            rows += _fitted([*winners, Action("Continues", c.Continues(box))])
        if umpire:
            entered = has_losses(view, view.day, list(battle.arrivals))
            label = "Result form (entered)…" if entered else "Result form…"
            forms = [result_form(compiled, view, label, box, str(view.day))]
            if may_settle(view, box):
                forms.append(step(compiled, view, "Use the stand-in", c.Settle(box)))
            if staff and battle.result:
                forms.append(send_back(box))
            rows.append(Row("", actions=forms))
        if staff:
            rows.append(Row("", actions=[Action("Exits held…", Open("exits", (box,)))]))
        if battle.result and not battle.result.winner:
            leaving = [withdrawal(compiled, view, box, s) for s in SIDES if view.commands(s)]
            rows += _fitted(leaving)
    for side in SIDES:
        rows += forces(compiled, view, box, side)
    return Section("", rows, boxed=True)


def _fitted(actions: Sequence[Action]) -> list[Row]:
    """Long names for the sides would make one row wider than the panel."""
    if sum(len(action.label) for action in actions) <= _LETTERS_ACROSS:
        return [Row("", actions=actions)]
    return [Row("", actions=[action]) for action in actions]


def _reasons(compiled: CompiledScenario, view: TunisView, box: str) -> Iterator[Row]:
    forces = estimates.forces_at(compiled, view, box)
    steps = list(recaps.factors(compiled, box, view.battles[box].defender, view.poor_days, forces))
    for index, side in enumerate(SIDES, 1):
        parts = [
            f"{step[0][0].lower()}{step[0][1:]} {step[index]}" for step in steps if step[index]
        ]
        said = ", ".join(parts if len(parts) > 2 else parts[:1])
        yield Row(f"{compiled.side(side).name}: {said}", tone="small")


def send_back(box: str) -> Action:
    question = f"What should the referee at {box} look at again?"
    return Action("Send back…", Ask(question, f"return {box} because"))


def withdrawal(compiled: CompiledScenario, view: TunisView, box: str, side: SideId) -> Action:
    ways = [
        Action(f"To {way.box}{' (proposed)' * way.proposed}", c.Withdraw(side, box, way.box))
        for way in view.battles[box].exits[side]
        if view.may_leave_by(way)
    ]
    ways.append(Action("Stay", c.Withdraw(side, box, None)))
    return Action(compiled.side(side).does("withdraw"), menu=tuple(ways))


def forces(compiled: CompiledScenario, view: TunisView, box: str, side: SideId) -> Iterator[Row]:
    battle = view.battles[box]
    units = [unit for name in battle.arrivals if (unit := view.units[name]).side == side]
    together: dict[tuple[int, str], list[str]] = {}
    for unit in units:
        arrival = battle.arrivals[unit.id]
        when = arrival.minute, cards.arrival_words(compiled, arrival)
        together.setdefault(when, []).append(f"{unit.id} {unit.short}")
    yield Row(compiled.side(side).name, tone="heading")
    if not units:
        yield Row("None in sight.", tone="muted")
    for (_, words), names in sorted(together.items()):
        yield Row(", ".join(names), words, tone="strong")
    for unit in units:
        for slip in (slip for slip in unit.casualties if slip.day == view.day and slip.lost):
            yield Row(f"{unit.id} lost {amounts.words(slip.lost)}")
        yield from (Row(f"{unit.id}: {what}", tone="warning") for _, what in cards.troubles(unit))
    if laid := cards.works_by_box(view).get((box, side)):
        yield Row(f"Laid here: {amounts.words(laid)} (T25)")
    if side in battle.air:
        yield Row(f"Air: {listing(battle.air[side])} (T27)")
    if side in battle.exits:
        free = [way for way in battle.exits[side] if not way.blocked]
        if proposed := [way.box for way in free if way.proposed]:
            yield Row(f"Exits proposed: {listing(proposed)}", tone="muted")
        else:
            yield Row(f"Exits open: {listing(way.box for way in free) or 'none'}", tone="muted")
