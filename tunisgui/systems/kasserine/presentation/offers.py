"""The buttons that a position deserves. Each is tried on a copy first, so none is dead."""

from collections.abc import Iterable

from tunisgui.engine.report import STAFF
from tunisgui.engine.rulebook import Rehearsal
from tunisgui.engine.text import listing
from tunisgui.presentation.controls import Action, Fill, as_command, menu
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.state import (
    Aftermath,
    Air,
    Attack,
    KasserineView,
    State,
    Unit,
)
from tunisgui.systems.kasserine.rules import aftermath
from tunisgui.systems.kasserine.rules import air as air_rules
from tunisgui.systems.kasserine.rules.attacks import odds, shift_in_words
from tunisgui.systems.kasserine.rules.context import RULES
from tunisgui.systems.kasserine.rules.marches import gates

_USUAL_SHIFTS = range(-3, 4)
_USUAL_RESULTS = ("NE", "ENG", "EX", "DR1", "DR2", "DR3", "DR4", "DE", "AR1", "AR2", "AR3", "AE")


class Offers(Rehearsal[CompiledScenario, State]):
    def __init__(self, compiled: CompiledScenario, view: KasserineView) -> None:
        super().__init__(RULES, compiled, view.position, view.audience)
        self.compiled, self.view, self.state = compiled, view, view.position

    def legal(self, actions: Iterable[Action]) -> list[Action]:
        return [action for action in actions if self.allows(as_command(action.command))]

    def for_unit(self, unit: Unit) -> list[Action]:
        if self.state.step == "move" and unit.status == "due":
            cells = gates(self.compiled, self.state, unit)
            return self.legal(
                Action(f"{unit.id} enters at {self.compiled.name(at)}", c.Enter((unit.id,), at))
                for at in cells
            )
        if self.state.step == "attack" and unit.hex:
            return self._attacks(unit)
        return self.legal(
            [
                *self.bridge_work(unit),
                Action("Split into companies", c.Split(unit.id)),
                Action("Join the battalion", c.Join(unit.id)),
                Action("Take a replacement", c.Replace(unit.id)),
                Action("Take the loss", c.Lose(unit.id)),
                Action("Retreat off the map", c.Retreat((unit.id,), None)),
            ]
        )

    def bridge_work(self, unit: Unit) -> list[Action]:
        """Legal or not: the Bridges section says why not."""
        if self.compiled.spec(unit).type != "engineer" or unit.hex not in self.compiled.bridges:
            return []
        if unit.hex in self.state.blown:
            return [Action("Rebuild the bridge", c.Rebuild(unit.id))]
        label = "Finish the demolition" if unit.demolishing else "Blow the bridge"
        return [Action(label, c.Blow(unit.id))]

    def _attacks(self, unit: Unit) -> list[Action]:
        stacks = {cell: self.state.stack(cell) for cell in self.compiled.grid.near[unit.at]}
        singles = (
            Action(f"{enemy.id} in {cell}", c.Declare((cell,), (unit.id,), enemy.id))
            for cell, stack in stacks.items()
            for enemy in stack
            if len(stack) > 1
        )
        return menu("Single out", self.legal(singles))

    def for_attack(self, attack: Attack) -> list[Action]:
        state, number = self.state, attack.number
        if state.step == "attack" and self.view.commands(state.side):
            help_ = [
                Action(f"{unit.id} {self.compiled.spec(unit).name}", c.Support(number, (unit.id,)))
                for unit in state.on_map(state.side)
                if not any(unit.id in other.attackers for other in state.attacks)
            ]
            help_ += [
                Action(f"{name} {spec.name}", c.Fly(name, number))
                for name, spec in self.compiled.air.items()
            ]
            singles = (
                Action(name, c.Declare(attack.hexes, attack.attackers, name))
                for name in attack.defenders
                if len(attack.defenders) > 1
            )
            return [
                *menu("Add support", self.legal(help_)),
                *menu("Single out", self.legal(singles)),
                Action("Take it back", c.Cancel(number)),
            ]
        if (
            state.step != "combat"
            or attack.result
            or state.aftermath
            or self.view.audience != STAFF
        ):
            return []
        results = [Action(code, c.GiveResult(number, code)) for code in _USUAL_RESULTS]
        results.append(Action("Another…", Fill(c.GiveResult, {"attack": number})))
        dice = (Action(str(n), c.Resolve(number, n)) for n in range(1, self.compiled.faces + 1))
        rolls = [Action("Roll", c.Resolve(number)), *menu("Real die", dice)]
        own = menu("Your table's result", results)
        return [*rolls, *own, *self._shifts(attack)] if self.compiled.columns else own

    def _shifts(self, attack: Attack) -> list[Action]:
        choices = []
        for columns in (n for n in _USUAL_SHIFTS if n != attack.shift):
            ratio = odds(self.compiled, self.state, attack.replace(shift=columns)).ratio
            words = shift_in_words(columns) if columns else "No shift"
            shift = c.Shift(attack.number, abs(columns), "left" if columns < 0 else "right")
            choices.append(Action(f"{words}, to {ratio}", shift))
        choices.append(Action("Another…", Fill(c.Shift, {"attack": attack.number})))
        return menu("Shift columns", choices)

    def for_aftermath(self, after: Aftermath) -> list[Action]:
        compiled, state = self.compiled, self.state
        if after.losses:
            units = aftermath.losers(state, after)
            units.sort(key=lambda unit: unit.reduced or compiled.spec(unit).steps == 1)
            losses = self.legal(Action(f"{unit.id} takes it", c.Lose(unit.id)) for unit in units)
            return losses[:1] + menu("Another", losses[1:])
        if after.retreating:
            name = after.retreating[0]
            ways = aftermath.retreats(compiled, state, after, state.units[name])
            ends = [
                Action(f"{name} to {compiled.name(at)}", c.Retreat((name,), at))
                for at in ways.paths
            ]
            ends = self.legal([*ends, Action("Off the map: eliminated", c.Retreat((name,), None))])
            return ends[:1] + menu("Elsewhere", ends[1:])
        steps = (
            Action(f"{unit.id} to {compiled.name(cell)}", c.Advance((unit.id,), cell))
            for unit in state.named(after.advancing)
            for cell in aftermath.advances(compiled, state, after, unit)
        )
        stay = self.legal([Action("Stay", c.Stay())])
        return stay and stay + menu("Advance", steps)

    def interceptions(self, planes: Iterable[Air]) -> list[Action]:
        missions = air_rules.targets(self.state)
        return self.legal(
            Action(f"{plane.id} against {target.id}", c.Intercept(target.id, plane.id))
            for plane in planes
            for target in missions
        )

    def for_air(self, plane: Air) -> list[Action]:
        state = self.state
        if air_rules.grounded(self.compiled, state, plane) or not self.view.commands(plane.side):
            return []
        if (state.step, state.side) == ("move", plane.side):
            return [Action("Interdict…", Fill(c.Interdict, {"air_unit": plane.id}))]
        supports = (
            Action(f"Attack {a.number} on {listing(a.defenders)}", c.Fly(plane.id, a.number))
            for a in state.attacks
        )
        actions = menu("Support", self.legal(supports))
        if chases := self.interceptions([plane]):
            given = {"air_unit": plane.id, "target": air_rules.targets(state)[0].id}
            real = [Action("Real die…", Fill(c.Intercept, given))] * (self.view.audience == STAFF)
            actions += [*menu("Intercept", chases), *real]
        return actions
