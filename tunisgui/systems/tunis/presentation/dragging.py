"""What it means to drag counters to a box: the lit boxes, the preview and the commands."""

from collections.abc import Sequence
from itertools import pairwise

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import Arrow
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Assault
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.model.words import DROP_PHASE, LANDING_PHASE
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.air import check_mission
from tunisgui.systems.tunis.rules.battles import check_exit, check_held
from tunisgui.systems.tunis.rules.context import RULES
from tunisgui.systems.tunis.rules.entry import (
    ASSAULT_KIND,
    check_assault,
    check_entry,
    entering_mobility,
)
from tunisgui.systems.tunis.rules.orders import check_free


class Dragging:
    def __init__(self, compiled: CompiledScenario) -> None:
        self._compiled = compiled

    def reach(self, view: TunisView, grab: Grab) -> dict[str, str]:
        compiled = self._compiled
        if any(name in view.squadrons for name in grab.counters):
            return {box: "" for box in compiled.boxes if self.preview(view, grab, box).commands}
        if grab.override:
            return dict.fromkeys(compiled.boxes, "")
        units = [view.units[unit] for unit in grab.counters]
        boxes: Sequence[str] = list(compiled.boxes)
        ordering = view.step == "orders" and not grab.from_tray
        if ordering and units[0].box:
            starts = {(grab.via[-1] if grab.via else u.box, u.rides) for u in units if u.box}
            near = (compiled.within_a_day(box, riding, view.poor_days) for box, riding in starts)
            boxes = list({box for some in near for box in some})
        # Units alike in these respects go alike, so a stack of twenty costs no more than one.
        alike = {
            (u.side, u.box, u.rides, u.listed, u.commandeer_die, u.split_from): u for u in units
        }
        parents = {unit.split_from for unit in units}
        kept = [*alike.values(), *(unit for unit in units if unit.id in parents)]
        grab = grab._replace(counters=tuple(unit.id for unit in kept))
        lit = {}
        for box in boxes:
            preview = self.preview(view, grab, box)
            if not preview.commands:
                continue
            if not ordering:
                lit[box] = ""
                continue
            plans = [self.plan(view, unit, (*grab.via, box)) for unit in alike.values()]
            arrivals = [phases[-1] for path, phases in plans if 0 < len(phases) == len(path) - 1]
            if arrivals:
                lit[box] = "some" if preview.warning else max(arrivals)
        return lit

    def preview(self, view: TunisView, grab: Grab, box: str) -> Preview:
        try:
            if any(name in view.squadrons for name in grab.counters):
                return self._mission(view, grab.counters, box)
            units = [view.units[unit] for unit in grab.counters]
            if not all(view.commands(unit.side) for unit in units):
                raise IllegalError("A side moves only its own counters.", "T31")
            if len({unit.side for unit in units}) > 1 and not grab.override:
                raise IllegalError(
                    "The selection has units of both sides. Move one at a time.", "T14"
                )
            if grab.override:
                text = f"Staff override: place {_ids(units)} at {box}"
                return Preview(text, (c.Place(grab.counters, box),), warning=True)
            if grab.from_tray or (view.step == "draw" and all(unit.entering for unit in units)):
                return self._bring_on(view, units, box)
            if view.step == "battles" and units[0].box in view.battles:
                return self._leave_battle(view, units, box)
            return self._order(view, units, grab.via, box)
        except IllegalError as error:
            return Preview(str(error), rule=error.rule)

    def plan(
        self, view: TunisView, unit: UnitView, stops: Sequence[str]
    ) -> tuple[tuple[str, ...], list[str]]:
        """The unit's path from its own box, and the phase of each move that fits into today."""
        start, riding = str(unit.box), unit.rides
        route = self._compiled.route((start, *stops), riding, view.poor_days)
        return (start, *route), self._compiled.timing(start, route, riding, view.poor_days)

    def _mission(self, view: TunisView, names: tuple[str, ...], box: str) -> Preview:
        if not all(name in view.squadrons for name in names):
            raise IllegalError("Drag squadrons and ground units separately.", "T27")
        RULES.check_step(c.Fly, view.step)
        for name in names:
            check_mission(self._compiled, name, view.squadrons[name].base, view.poor_days)
        return Preview(f"{listing(names, most=3)}: air mission to {box}", (c.Fly(names, box),))

    def _bring_on(self, view: TunisView, units: list[UnitView], box: str) -> Preview:
        compiled = self._compiled
        RULES.check_step(c.Enter, view.step)
        kinds: dict[type, list[UnitView]] = {}
        for unit in units:
            if unit.commandeer_die is not None:
                raise IllegalError(f"{unit.id} has rolled for vehicles: its entry is fixed.", "T12")
            kind = ASSAULT_KIND.get(unit.listed or unit.mobility)
            by_road = box in compiled.entries_of[unit.side] and box not in view.closed_entries
            if kind is None or by_road:
                check_entry(compiled, unit.side, box, view.closed_entries)
                kinds.setdefault(c.Enter, []).append(unit)
            else:
                check_assault(compiled, unit.side, Assault(kind, box), view.drops_possible)
                kinds.setdefault(c.Drop if kind == "drop" else c.Land, []).append(unit)
        lines = []
        for command, group in kinds.items():
            if command is c.Enter:
                first = group[0]
                how = entering_mobility(compiled, first.nation, first.listed or "foot", view.day)
                lines.append(f"{_ids(group)}: enter at {box}" + f", {how}" * (len(group) == 1))
            else:
                verb, phase = (
                    ("drop on", DROP_PHASE) if command is c.Drop else ("land at", LANDING_PHASE)
                )
                lines.append(f"{_ids(group)}: {verb} {box} · {self._arrival(phase)}")
        commands = (command(tuple(u.id for u in group), box) for command, group in kinds.items())
        return Preview("\n".join(lines), tuple(commands))

    def _order(
        self, view: TunisView, units: list[UnitView], via: tuple[str, ...], box: str
    ) -> Preview:
        RULES.check_step(c.OrderTo, view.step)
        groups: dict[tuple[str | None, bool], list[UnitView]] = {}
        ids = tuple(unit.id for unit in units)
        for unit in _marching(view, units):
            check_free(unit.id, unit.box, view.battles)
            groups.setdefault((unit.box, unit.rides), []).append(unit)
        lines, arrows, short = [], [], False
        for (_, riding), group in groups.items():
            path, phases = self.plan(view, group[0], (*via, box))
            if len(path) == 1:
                lines.append(f"{_ids(group)}: hold at {box}")
                continue
            arrows.append(Arrow(group[0].side, path, len(phases), tuple(u.id for u in group)))
            spent = sum(
                self._compiled.cost(*r, riding, view.poor_days) or 0 for r in pairwise(path)
            )
            cost = (
                f"{spent} of {len(self._compiled.pulses)} pulses"
                if riding
                else f"{count(spent, 'road')} on foot"
            )
            if len(phases) == len(path) - 1:
                lines.append(f"{_ids(group)} to {box} · {cost} · {self._arrival(phases[-1])}")
            else:
                short = True
                lines.append(
                    f"{_ids(group)} to {box} · {cost} · too far: stops at {path[len(phases)]}, "
                    + self._arrival(phases[-1])
                )
        if len(lines) > 4:
            lines[3:] = [f"and {count(len(lines) - 3, 'more group')}"]
        if enemy := self._first_enemy(view, arrows):
            lines.append(f"The enemy now in {enemy} would halt this move (T16)")
        command = c.OrderTo(ids, box, via) if arrows else c.Hold(ids)
        return Preview("\n".join(lines), (command,), tuple(arrows), warning=short)

    def _leave_battle(self, view: TunisView, units: list[UnitView], to: str) -> Preview:
        side, box = units[0].side, str(units[0].box)
        if any((unit.side, unit.box) != (side, box) for unit in units):
            raise IllegalError("Drag one side out of one battle at a time.", "T19")
        battle, spec = view.battles[box], self._compiled.side(side)
        continuing = battle.result is not None and battle.result.winner is None
        if continuing and to == box:
            return Preview(f"{spec.does('stay')} at {box}", (c.Withdraw(side, box, None),))
        if continuing and view.audience != STAFF:
            check_held(box, to, [e.box for e in battle.exits[side] if view.may_leave_by(e)])
        check_exit(self._compiled, box, to, [e.box for e in battle.exits[side] if e.blocked])
        arrows = (Arrow(side, (box, to), 1, retreat=True),)
        if continuing:
            return Preview(
                f"All {spec.adjective} units withdraw to {to}", (c.Withdraw(side, box, to),), arrows
            )
        if view.audience != STAFF:
            raise IllegalError("A side withdraws only from a battle that continues.", "T19")
        won = self._compiled.side(ENEMY[side]).does("win")
        text = f"{won} at {box}; {spec.does('retreat')} to {to}"
        return Preview(text, (c.Win(box, ENEMY[side], to),), arrows)

    def _arrival(self, phase: str) -> str:
        return f"phase {phase} · table minute {self._compiled.table_minute(phase)}"

    @staticmethod
    def _first_enemy(view: TunisView, arrows: list[Arrow]) -> str | None:
        for arrow in arrows:
            enemy = {unit.box for unit in view.units.values() if unit.side != arrow.side}
            if box := next((box for box in arrow.path[1:-1] if box in enemy), None):
                return box
        return None


def _marching(view: TunisView, units: list[UnitView]) -> list[UnitView]:
    """T23: each unit's whole command, except that a part dragged from its parent goes alone."""
    ids, found = {unit.id for unit in units}, dict[str, UnitView]()
    for unit in units:
        if unit.with_parent and unit.split_from not in ids:
            if why := view.bars_parting(unit):
                raise IllegalError(why, "T23")
            whole = chain.downward(view.units, unit)
            found |= {each.id: each.replace(rides=chain.all_ride(whole)) for each in whole}
        else:
            found |= {n: view.units[n] for n in unit.command or [unit.id] if n not in found}
    return list(found.values())


def _ids(units: list[UnitView]) -> str:
    return listing((unit.id for unit in units), most=3)
