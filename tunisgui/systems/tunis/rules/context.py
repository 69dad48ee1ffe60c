"""What every rule works with."""

from collections.abc import Iterable
from typing import Any

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import PUBLIC, STAFF, CommandContext, Tone
from tunisgui.engine.rulebook import BaseRuleContext, Rulebook
from tunisgui.scenario.sides import ENEMY, SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State, Unit
from tunisgui.systems.tunis.rules.chain import SIZES
from tunisgui.systems.tunis.rules.when import WAY_FORWARD


class RuleContext(BaseRuleContext[State]):
    turn_word = "Day"

    def __init__(self, compiled: CompiledScenario, state: State, context: CommandContext) -> None:
        super().__init__(state, context, state.day)
        self.compiled = compiled
        self.minds_locks = False  # whether this command is part of a side's orders

    def name(self, side: str) -> str:
        return self.compiled.side(side).name

    def does(self, side: str, verb: str) -> str:
        return self.compiled.side(side).does(verb)

    def the(self, side: str, verb: str = "") -> str:
        """The side as a sentence names it, and then the verb, if any, to agree."""
        spec = self.compiled.side(side)
        return spec.the_side_does(verb) if verb else spec.the

    def adjective(self, side: str) -> str:
        return self.compiled.side(side).adjective

    def own(self, unit_id: str) -> Unit:
        """A unit that the giver of the command may command."""
        unit = self.state.units[unit_id]
        if self.by not in (STAFF, unit.side):
            raise IllegalError(f"{unit_id} is not yours. A side commands only its own.", "T31")
        self.check_unlocked(unit.side)
        return unit

    def check_unlocked(self, side: str) -> None:
        if self.minds_locks and side in self.state.locked:
            raise IllegalError(
                f'The {self.adjective(side)} orders are locked. Staff can "unlock {side}".'
            )

    def may_sweep(self, side: str) -> bool:
        """Whether a command that names no units takes in this side's."""
        return self.by in (STAFF, side) and side not in self.state.locked

    def all_own(self, unit_ids: Iterable[str]) -> list[Unit]:
        return [self.own(unit_id) for unit_id in dict.fromkeys(unit_ids)]

    def alter(self, unit: Unit, **changes: Any) -> Unit:
        units, altered = self.state.units, unit.changed(changes)
        if altered.attached_to != units[unit.id].attached_to:
            self.state.relink()
        units[unit.id] = altered
        return altered

    def in_field(self, unit_id: str, rule: str) -> Unit:
        """An own unit that is on the map, and not merely about to enter it."""
        unit = self.own(unit_id)
        if self.state.entering(unit):
            raise IllegalError(f"{unit_id} is only now entering. Wait until it has moved.", rule)
        if unit.box is None:
            raise IllegalError(f"{unit_id} is not on the map.", rule)
        return unit

    def record(self, unit_id: str, event: str, day: int | None = None) -> None:
        """Add to a unit's history, which is only ever read by people."""
        if not self.quiet:
            unit = self.state.units[unit_id]
            self.alter(unit, history=(*unit.history, (day or self.state.day, event)))

    def take_off_map(self, unit_id: str, **changes: Any) -> Unit:
        """The unit loses its box, its orders and its place in any chain of command."""
        state = self.state
        for table in (state.orders, state.assaults, state.legs, state.lapsed):
            table.pop(unit_id, None)
        under = [other for other in state.linked().values() if other.attached_to == unit_id]
        # T23: parts stay together, or their commander's loss would set them all loose.
        leader = state.units[unit_id].attached_to
        for other in sorted(under, key=lambda other: -SIZES.index(other.size)):
            if other.needs_commander:
                self.alter(other, attached_to=None)
            else:
                self.alter(other, attached_to=leader)
                leader = leader or other.id
        cleared = {"box": None, "attached_to": None, "lifting": False, "doomed": False}
        return self.alter(state.units[unit_id], **cleared | changes)

    def show(self, side: str, text: str, rule: str = "", tone: Tone = "plain") -> None:
        """T32: report what a side does on the map. In hidden play only that side hears."""
        self.say(text, rule, tone, (STAFF, side) if self.compiled.hidden else None)

    def show_both(self, text: str, rule: str = "", tone: Tone = "plain") -> None:
        """T32: report what both sides witness. In hidden play the public does not hear."""
        self.say(text, rule, tone, (STAFF, *SIDES) if self.compiled.hidden else None)

    def tell_others(self, side: str, text: str, rule: str = "", tone: Tone = "plain") -> None:
        """Report to the enemy and the public, who get less than `side` and the staff do."""
        self.say(text, rule, tone, (ENEMY[side], PUBLIC))


RULES = Rulebook(RuleContext, WAY_FORWARD, "T5")
