"""T31: a unit as its own side knows it, or as its counter shows it to the others."""

from functools import cached_property
from typing import Any

from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State, Unit
from tunisgui.systems.tunis.model.view import UnitView
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT
from tunisgui.systems.tunis.rules import chain, entry, losses, parts, supply
from tunisgui.systems.tunis.rules.orders import resumable


class UnitViewer:
    def __init__(self, compiled: CompiledScenario, state: State) -> None:
        self._compiled = compiled
        self._state = state

    @cached_property
    def _chains(self) -> dict[str, list[Unit]]:
        return chain.commands(self._state.units)

    @cached_property
    def _losses_due(self) -> dict[str, set[int]]:
        return losses.due(self._state)

    def view(self, unit: Unit, own: bool, sees_map: bool) -> UnitView:
        compiled, state = self._compiled, self._state
        private: dict[str, Any] = {}
        if own:
            order, entering = state.orders.get(unit.id), state.entering(unit)
            may_roll = entering and not entry.commandeer_bar(compiled, state, unit)
            private = {
                "listed": unit.listed,
                "entering": entering,
                "assault": state.assaults.get(unit.id),
                "route": order.route if order else (),
                "paid": order.paid if order else 0,
                "unfinished": resumable(state, unit) if state.step in BEFORE_MOVEMENT else (),
                "commandeer_die": unit.commandeer_die,
                "commandeer_needs": (
                    entry.commandeer_needs(compiled, state.day, unit.nation) if may_roll else None
                ),
            }
            private |= self._organisation(unit)
            private |= self._strength(unit) if compiled.counting else {}
        return UnitView(
            id=unit.id,
            name=unit.name,
            short=unit.short,
            side=unit.side,
            nation=unit.nation,
            size=unit.size,
            type=unit.type,
            mobility=unit.mobility,
            status=unit.status,
            box=unit.box,
            legs=state.legs.get(unit.id, ()) if own or sees_map else (),
            split_from=unit.split_from,
            **private,
        )

    def _organisation(self, unit: Unit) -> dict[str, Any]:
        whole = self._chains.get(unit.id)
        facts: dict[str, Any] = {
            "rides": chain.all_ride(whole or [unit]),
            "merged_into": unit.merged_into,
            "doomed": unit.doomed,
            "cut_off_days": unit.cut_off_days,
            "cut_off": unit.cut_off_days >= supply.CUT_OFF_DAYS and unit.box is not None,
            "effect": unit.effect,
            "history": unit.history,
        }
        if whole or unit.mixed:
            facts["command"] = tuple(member.id for member in whole or ())
            facts["attached_to"], facts["mixed"] = unit.attached_to, unit.mixed
            facts["foreign_guns"] = chain.foreign_guns(unit, whole or [unit])
        if not unit.needs_commander:
            facts["must_stay"] = parts.must_stay(self._compiled, self._state, unit)
        return facts

    def _strength(self, unit: Unit) -> dict[str, Any]:
        compiled = self._compiled
        return {
            "stands": dict(sorted(unit.stands.items())),
            "stores": dict(sorted(unit.stores.items())),
            "capacity": unit.capacity,
            "load": dict(sorted(unit.load.items())),
            "dry": supply.dry_weapons(compiled, unit),
            "lifting": unit.lifting,
            "casualties": unit.casualties,
            "losses_due": tuple(sorted(self._losses_due.get(unit.id, ()))),
            "regrouping": {
                slip.day: losses.proposal(compiled, slip.lost)
                for slip in losses.unregrouped(compiled, self._state, unit)
            },
        }
