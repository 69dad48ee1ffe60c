"""One battle's result, losses, ammunition and regrouping, as a form."""

from collections.abc import Iterator, Sequence

from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Amount
from tunisgui.presentation.controls import as_command
from tunisgui.presentation.forms import TICKED, Field, Group, InputForm, Typed, filled, number
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language.grammar import GRAMMAR
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Fight
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.pages.battles import has_losses
from tunisgui.systems.tunis.presentation.prompts import wins
from tunisgui.systems.tunis.rules.amounts import is_ammo, plus, positive, spoken, words
from tunisgui.systems.tunis.rules.engineers import ENGINEER_STORES
from tunisgui.systems.tunis.rules.losses import proposal


def next_fight(view: TunisView, places: Sequence[str]) -> Fight | None:
    """The battle that is being looked at, or else the latest that lacks its losses."""
    latest = sorted(view.fights, key=lambda fight: -fight.day)
    fights = [fight for fight in latest if fight.box in places[:1]]
    fights += [fight for fight in latest if not has_losses(view, fight.day, list(fight.units))]
    return next(iter(fights + latest), None)


def result_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    fight = next((f for f in view.fights if (f.box, str(f.day)) == tuple(about)), None)
    today = fight is not None and view.step == "battles" and fight.day == view.day
    if fight is None or not (compiled.counting or today):
        return InputForm("Result form", problem="No battle has been fought that needs a form.")
    groups, commands = list[Group](), list[Command | str]()
    if today:
        [outcome] = filled([_outcome(compiled, view, fight.box)], typed)
        groups.append(Group((outcome,)))
        commands += [line for line, _ in outcome.choices if line and line == outcome.value]
    units = [view.units[name] for name in fight.units] if compiled.counting else []
    slips = [
        _Slip(compiled, view, unit, fight, typed)
        for side in SIDES
        for unit in units
        if unit.side == side and _has_line(view, unit, fight)
    ]
    if slips:
        label = "Confirm the regrouping shown"
        [regroup] = filled([Field("regroup", "tick", label, label, TICKED)], typed)
        complete = any(slip.typed for slip in slips)
        for slip in slips:
            name = compiled.side(slip.unit.side).name
            groups.append(slip.group(f"{name}: lost and spent"))
            commands += slip.commands(regroup.value == TICKED, complete)
        groups.append(Group((regroup,)))
    counts = [field for slip in slips for field in slip.fields]
    wrong = next((field for field in counts if number(field) > field.most), None)
    undecided = today and view.battles[fight.box].result is None
    return InputForm(
        "Result form",
        tuple(groups),
        commands,
        f"{fight.box}, day {fight.day}" + f", table {fight.table}" * bool(fight.table),
        f"{wrong.name}: it has only {wrong.most}." if wrong else "",
        wrong.key if wrong else "",
        first="outcome" if undecided or not counts else counts[0].key,
        keeps=True,
    )


def _has_line(view: TunisView, unit: UnitView, fight: Fight) -> bool:
    """The slip of its last battle can bring back a unit that was destroyed by mistake."""
    if unit.status == "destroyed":
        return not any(later.day > fight.day and unit.id in later.units for later in view.fights)
    return unit.status not in ("removed", "pool", "waiting")


def _outcome(compiled: CompiledScenario, view: TunisView, box: str) -> Field:
    ways = [("", f"No change: {cards.result_words(compiled, view, box)}")]
    for winner in (wins(compiled, view, box, side) for side in SIDES):
        ways += [
            (GRAMMAR.spell(as_command(way.command)), f"{winner.label}; {way.label}")
            for way in winner.menu
        ]
    ways.append((GRAMMAR.spell(c.Continues(box)), "Continues"))
    return Field("outcome", "choice", "Result", choices=tuple(ways))


class _Slip:
    """One unit's line. It opens with what was last entered for that day."""

    def __init__(
        self,
        compiled: CompiledScenario,
        view: TunisView,
        unit: UnitView,
        fight: Fight,
        typed: Typed,
    ) -> None:
        self._compiled, self.unit, self._day = compiled, unit, fight.day
        self._old = old = next((slip for slip in unit.casualties if slip.day == fight.day), None)
        self._entered = plus(old.lost, old.spent) if old else {}
        lines = cards.slip_lines(view, unit, fight)
        self.fields = filled([self._field(name, most) for name, most in lines.items()], typed)
        given = positive(dict(zip(lines, map(number, self.fields), strict=True)))
        self._laid = {name: n for name, n in given.items() if name in ENGINEER_STORES}
        self.typed = {name: n for name, n in given.items() if name not in ENGINEER_STORES}
        self._lost = {name: n for name, n in self.typed.items() if not is_ammo(name)}
        had = sum(n for name, n in fight.units[unit.id].items() if not is_ammo(name))
        self._wiped_out = bool(self._lost) and sum(self._lost.values()) >= had
        self._returning = {} if self._wiped_out else proposal(compiled, self._lost)

    def _field(self, name: str, most: int) -> Field:
        label = f"{spoken(name)} laid" if name in ENGINEER_STORES else spoken(name)
        full, start = f"{self.unit.id} {spoken(name)}", str(self._entered.get(name) or "")
        return Field(f"{self.unit.id} {name}", "count", full, label, start, most=most)

    def group(self, heading: str) -> Group:
        old = self._old
        if self._wiped_out:
            note = "Destroyed"
        elif self.unit.status == "destroyed":
            note = "Comes back" if self.typed != self._entered else "Destroyed"
        elif old and old.regrouped is not None and old.lost == self._lost:
            note = f"Regrouped {words(old.regrouped)}"
        else:
            note = f"Regroups {words(self._returning)}" if self._lost else "No stands lost"
        return Group(self.fields, f"{self.unit.id} {self.unit.short}", note, heading)

    def commands(self, regroup: bool, complete: bool) -> Iterator[Command]:
        """On a `complete` form, an empty line says that the unit lost nothing."""
        unit, old = self.unit, self._old
        if self._laid:  # first, since a unit wiped out by its losses has left the map
            yield c.Lay(unit.id, _amounts(self._laid))
        if self.typed != self._entered or (complete and old is None and unit.box):
            yield c.Losses(unit.id, _amounts(self.typed), self._day)
        pending = self._lost != (old.lost if old else {}) or self._day in unit.regrouping
        if regroup and pending and self._returning and unit.status != "surrendered":
            yield c.Regroup(unit.id, day=self._day)


def _amounts(given: dict[str, int]) -> tuple[Amount, ...]:
    return tuple(Amount(number, name) for name, number in given.items())
