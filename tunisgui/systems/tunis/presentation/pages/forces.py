"""T13 and T22 to T26: regrouping, reorganising and supply, one box at a time."""

from collections.abc import Iterator

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count
from tunisgui.presentation.controls import Action, Focus, Select, Toggle, menu
from tunisgui.presentation.drag import Preview
from tunisgui.presentation.panels import Branch, Row, Section, Tree
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.model.words import SUPPLY_PATHS
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.offers import Actions, split_question
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.amounts import words
from tunisgui.systems.tunis.rules.context import RULES

_HINT = (
    "Drag a unit on to another to attach it, or with Shift to merge. "
    "Drag it out of the list to detach or split."
)


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    units = [unit for unit in view.own_units() if unit.box]
    troubled = sum(bool(cards.troubles(unit)) for unit in units)
    return count(len(units), "unit") + (f" · {troubled} to remember" if troubled else "")


def sections(compiled: CompiledScenario, view: TunisView, focus: Focus) -> Iterator[Section]:
    own = view.own_units()
    proposed = [
        Row(f"{unit.id} {unit.short}: {words(back)} back (day {day})")
        for unit in own
        for day, back in unit.regrouping.items()
    ]
    if proposed:
        confirm = [Action("Confirm all (F3)", c.Regroup())] if view.audience == STAFF else []
        yield Section("Regrouping proposed", proposed, confirm, boxed=True)
    if view.proposals:
        yield Section("Mergers that commanders propose", list(_proposals(view)))
    by_box: dict[str, list[UnitView]] = {}
    for unit in own:
        if unit.box and not unit.entering:
            by_box.setdefault(unit.box, []).append(unit)
    if not by_box:
        yield Section("", [Row("No units on the map.", tone="muted")])
        return
    fullest = max(sorted(by_box), key=lambda box: len(by_box[box]))
    shown = next(box for box in (*focus.places, fullest) if box in by_box)
    boxes = {b: Action(f"{b}: {count(len(by_box[b]), 'unit')}", Select(b)) for b in sorted(by_box)}
    paths = "Hide paths" if SUPPLY_PATHS in focus.overlays else SUPPLY_PATHS
    top = [*menu(boxes[shown].label, boxes.values()), Action(paths, Toggle(SUPPLY_PATHS))]
    yield Section("", actions=top)
    yield Section("", figure=Tree(tuple(_branches(by_box[shown])), _HINT))
    if len(focus.counters) == 1 and focus.counters[0] in (unit.id for unit in by_box[shown]):
        yield Section("", actions=Actions(compiled, view).of(focus.counters))
    reminders = [
        Action(f"{u.id} at {u.box}: {what.lower()}", Select(counters=(u.id,)), style="row")
        for u in own
        if u.box and (what := ", ".join(title for title, _ in cards.troubles(u)))
    ]
    if reminders:
        yield Section("To remember", actions=reminders, across=1)


def _proposals(view: TunisView) -> Iterator[Row]:
    for name, into in view.proposals.items():
        unit, other = view.units[name], view.units[into]
        answers = [Action("Decline", c.Propose(name, None))]
        if RULES.timely(c.Merge, view.step):
            answers.insert(0, Action("Merge them", c.Merge((name,), into)))
        text = f"{name} {unit.short} into {into} {other.short}, at {unit.box}"
        yield Row(text, view.hall.players.get(name, ""), answers)


def _branches(units: list[UnitView]) -> Iterator[Branch]:
    for unit in sorted(units, key=lambda unit: (unit.side, -chain.SIZES.index(unit.size))):
        text = f"{unit.id} {unit.short} · {unit.size}, {unit.nation.title()}"
        flagged = bool(cards.troubles(unit))
        yield Branch(unit.id, text, unit.attached_to or "", "", unit.mobility, flagged)
    for unit in units:
        for kind, stands in (unit.stands or {}).items():
            yield Branch(unit.id, f"{stands} {kind}", unit.id, kind)


def graft(
    compiled: CompiledScenario, view: TunisView, branch: Branch, onto: str, whole: bool
) -> Preview:
    name, unit = branch.counter, view.units[branch.counter]
    if onto == name:
        return Preview("Drop it on another unit, or out of the list.")
    try:
        RULES.check_step(c.Attach, view.step)
        if branch.part or not (onto or unit.attached_to):
            return Preview(f"Split {name}", (split_question(compiled, unit, branch.part),))
        if not onto:
            return Preview(f"Detach {name} from {unit.attached_to}", (c.Detach((name,)),))
        if whole:
            chain.check_merge(compiled, view.units, unit, view.units[onto])
            return Preview(f"Merge {name} into {onto}", (c.Merge((name,), onto),))
        chain.check_attach(compiled, view.units, unit, view.units[onto])
        return Preview(f"Attach {name} to {onto}; Shift merges", (c.Attach((name,), onto),))
    except IllegalError as error:
        return Preview(str(error), rule=error.rule)
