"""What selected units and squadrons can do besides being dragged."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.value import Command
from tunisgui.presentation.controls import Action, Ask, Dial, Fill
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.language.vocabulary import is_new
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.amounts import Amounts, words
from tunisgui.systems.tunis.rules.engineers import ENGINEER_STORES
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND, assault_boxes
from tunisgui.systems.tunis.rules.supply import weapons
from tunisgui.systems.tunis.rules.upkeep import timely


def split_question(compiled: CompiledScenario, unit: UnitView, first: str = "") -> Ask | c.Split:
    """`first` is a kind of stand to suggest."""
    if not compiled.counting:
        return c.Split(unit.id)
    stands = unit.stands or {}
    suggested = {first: stands[first] if len(stands) > 1 else stands[first] // 2} if first else {}
    if first:
        ammo = f"{first}-ammo"
        suggested[ammo] = (unit.stores or {}).get(ammo, 0) * suggested[first] // stands[first]
    dials = _dials(stands | (unit.stores or {}), suggested)
    return Ask(f"What leaves {unit.id} as a new unit?", f"split {unit.id}", dials)


def _dials(most: Amounts, start: Amounts | None = None) -> tuple[Dial, ...]:
    return tuple(Dial(name, n, (start or {}).get(name, 0)) for name, n in most.items() if n)


def _friends(view: TunisView, unit: UnitView) -> list[UnitView]:
    """The side's units in the box, this one included."""
    here = (other for other in view.units.values() if other.box == unit.box)
    return [other for other in here if other.side == unit.side and not other.entering]


def regrouping(unit: UnitView) -> Iterator[Action]:
    for slip in [slip for slip in unit.casualties if slip.day in unit.regrouping][-1:]:
        back = unit.regrouping[slip.day]
        dials = _dials(slip.lost | {"rifle": sum(slip.lost.values())}, back)
        title = f"{unit.id} lost {words(slip.lost)}. What returns?"
        yield Action("Regroup…", Ask(title, f"regroup {unit.id} as", dials))


def refereeing(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> Iterator[Action]:
    name = unit.id
    if unit.mobility != "motorised" and timely(compiled, c.Motorise, view.step):
        empty = [u.id for u in _friends(view, unit) if (u.stores or {}).get("tons") == 0]
        ways = [Action(f"The empty trucks of {u}", c.Motorise(name, u)) for u in empty]
        yield Action("Motorise with", menu=(*ways, Action("Captured vehicles", c.Motorise(name))))
    yield from regrouping(unit)
    if unit.cut_off:
        title = f"{name} is cut off. What is the effect on its fire, morale and rating?"
        yield Action("Record the effect…", Ask(title, f"effect {name}"))
    if not compiled.counting and not unit.doomed:
        yield Action("Destroyed", c.Destroyed((name,)))


class Actions:
    def __init__(self, compiled: CompiledScenario, view: TunisView) -> None:
        self._compiled = compiled
        self._view = view

    def of(self, counters: Sequence[str]) -> list[Action]:
        view = self._view
        if counters and all(name in view.squadrons for name in counters):
            return list(self._air(tuple(counters)))
        units = [view.units[name] for name in counters if name in view.units]
        if not units or not all(view.commands(unit.side) for unit in units):
            return []
        found = list(self._before_movement(units)) if self._may_order(units) else []
        if len(units) == 1 and units[0].box and not units[0].entering:
            found += [*self._reorganising(units[0]), *self._stores(units[0])]
            if view.audience == STAFF:
                found += refereeing(self._compiled, view, units[0])
        return [action for action in found if action.command or action.menu]

    def _may(self, command: type[Command]) -> bool:
        return timely(self._compiled, command, self._view.step)

    def _may_order(self, units: list[UnitView]) -> bool:
        return all(self._view.may_order(unit.side) for unit in units)

    def _before_movement(self, units: list[UnitView]) -> Iterator[Action]:
        view, first = self._view, units[0]
        ids = {unit.id for unit in units}
        tied = any(
            u.with_parent and u.split_from not in ids and view.bars_parting(u) for u in units
        )
        free = all(unit.box and unit.box not in view.battles for unit in units)
        if view.step == "orders" and free and not tied:
            yield Action("Order to…", Fill(c.OrderTo, {"units": tuple(unit.id for unit in units)}))
        if ordered := tuple(unit.id for unit in units if unit.route or unit.lifting):
            yield Action("Hold", c.Hold(ordered))
        if view.step == "orders" and (lapsed := tuple(u.id for u in units if u.unfinished)):
            yield Action("Resume route", c.Resume(lapsed))
        if len(units) == 1 and first.commandeer_needs is not None:
            yield Action("Commandeer", c.Commandeer(first.id))
        if all(is_new(unit) and unit.side == first.side for unit in units):
            yield from self._ways_on(units)
        if len(units) == 1 and first.capacity and (first.status == "waiting" or first.entering):
            dials = _dials(self._ammunition(first, first.capacity), first.load)
            title = f"What do the vehicles of {first.id} carry? {first.capacity} in all."
            yield Action("Fix the load…", Ask(title, f"load {first.id}", dials))

    def _ways_on(self, units: list[UnitView]) -> Iterator[Action]:
        compiled, view = self._compiled, self._view
        side, listed, ids = units[0].side, units[0].listed, tuple(unit.id for unit in units)
        entries = [box for box in compiled.entries_of[side] if box not in view.closed_entries]
        yield Action("Enter at", menu=tuple(Action(box, c.Enter(ids, box)) for box in entries))
        alike = all(unit.listed == listed for unit in units)
        if listed in ASSAULT_KIND and alike and view.drops_possible:
            label, command = ("Drop on", c.Drop) if listed == "airborne" else ("Land at", c.Land)
            boxes = sorted(assault_boxes(compiled, side, ASSAULT_KIND[listed]))
            yield Action(label, menu=tuple(Action(box, command(ids, box)) for box in boxes))
        if any(unit.entering or unit.assault for unit in units):
            yield Action("Wait off the map", c.Wait(ids))

    def _reorganising(self, unit: UnitView) -> Iterator[Action]:
        if not self._may(c.Attach):
            return

        def menu(check: Callable[..., None], command: type[Command]) -> tuple[Action, ...]:
            allowed = []
            for other in _friends(self._view, unit):
                with suppress(IllegalError):
                    check(self._compiled, self._view.units, unit, other)
                    allowed.append(
                        Action(f"{other.id} {other.name}", command((unit.id,), other.id))
                    )
            return tuple(allowed)

        if unit.attached_to and not self._view.bars_parting(unit):
            yield Action("Detach", c.Detach((unit.id,)))
        yield Action("Attach to", menu=menu(chain.check_attach, c.Attach))
        yield Action("Merge into", menu=menu(chain.check_merge, c.Merge))
        if unit.stands is None or sum(unit.stands.values()) > 1:
            yield Action("Split…", split_question(self._compiled, unit))

    def _stores(self, unit: UnitView) -> Iterator[Action]:
        view, name = self._view, unit.id
        if not self._may(c.Supply):
            return
        if unit.load:
            dials = _dials(unit.load, unit.load)
            yield Action(
                "Refill…", Ask(f"{name} takes from its own vehicles:", f"refill {name}", dials)
            )
        columns = []
        for column in _friends(self._view, unit):
            if tons := (column.stores or {}).get("tons"):
                title = f"Each ton makes one. {column.id} has {tons}. What does {name} take?"
                dials = _dials(self._ammunition(unit, tons))
                ask = Ask(title, f"supply {name} from {column.id} with", dials)
                columns.append(Action(f"{column.id} {column.name}: {tons} tons…", ask))
        yield Action("Supply from", menu=tuple(columns))
        if dials := _dials({store: (unit.stores or {}).get(store, 0) for store in ENGINEER_STORES}):
            yield Action("Lay…", Ask(f"{name} lays at {unit.box}:", f"lay {name}", dials))
        laid = any((works.unit, works.box) == (name, unit.box) for works in view.works)
        if laid and view.may_order(unit.side) and unit.box not in view.battles and not unit.lifting:
            yield Action("Lift mines and wire", c.Lift((name,)))

    def _ammunition(self, unit: UnitView, most: int) -> dict[str, int]:
        kinds = [f"{kind}-ammo" for kind in weapons(self._compiled, unit.stands or {})]
        return dict.fromkeys(kinds or ["ammo"], most)

    def _air(self, names: tuple[str, ...]) -> Iterator[Action]:
        view, compiled = self._view, self._compiled
        squadrons = [view.squadrons[name] for name in names]
        side, *others = {squadron.side for squadron in squadrons}
        if others or not view.may_order(side):
            return
        grounded = compiled.weather.stops_air(view.poor_days)
        if all(squadron.base for squadron in squadrons) and not grounded:
            boxes = sorted(compiled.boxes, key=lambda box: (box not in view.battles, box))
            yield Action("Fly to", menu=tuple(Action(box, c.Fly(names, box)) for box in boxes))
        if any(squadron.mission for squadron in squadrons):
            yield Action("Stay on the ground", c.Ground(names))
        needs_paving = any(squadron.all_weather for squadron in squadrons)
        fields = tuple(
            Action(box, c.Base(names, box))
            for box, field in view.airfields.items()
            if field.side == side
            and len({*field.squadrons, *names}) <= field.capacity
            and not set(names) & set(field.squadrons)
            and (compiled.boxes[box].airfield == "all-weather" or not needs_paving)
        )
        if fields:
            yield Action("Base at", menu=fields)
        if any(squadron.base for squadron in squadrons):
            yield Action("Put in reserve", c.Base(names, None))
