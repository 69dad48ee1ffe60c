"""A campaign's tree of steps, as a value: every change gives a new journal.

So any thread may read one, and a change that cannot be saved is simply dropped. Opening and
undoing read stored changes and run no rules.
"""

import json
import uuid
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from tunisgui.engine.report import STAFF, CommandContext, Line, LogEntry, Report
from tunisgui.engine.rulebook import BaseState
from tunisgui.engine.value import Command
from tunisgui.engine.view import View
from tunisgui.host.patch import Json, apply_patch
from tunisgui.host.state_json import as_json, change_between, state_from
from tunisgui.storage.record import Record, Step
from tunisgui.systems.base.system import AnySystem

_CHECKPOINT_SHARE = 8  # whole states take at most this many times the room of the play


class Marks(NamedTuple):
    """How a command came to be given. The fields are the last of a `Step`."""

    origin: str = ""
    joined: bool = False
    automatic: bool = False


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def lines_of(step: Step) -> list[Line]:
    return [
        Line(text, rule, tone, None if to is None else tuple(to))
        for text, rule, tone, to in json.loads(step.report)
    ]


class Journal:
    def __init__(self, system: AnySystem, record: Record) -> None:
        self.system = system
        self.record = record
        self.state = self.state_at(record.head)
        self._views: dict[str, View] = {}
        self._entries: dict[tuple[str, str, str], LogEntry] = {}  # shared with later journals

    @classmethod
    def opening(cls, system: AnySystem, seed: int, state: BaseState | None = None) -> "Journal":
        state = state or system.start()
        first = Step(
            0, None, STAFF, "", system.turn(state), "[]", "[]", "{}", _text(as_json(state))
        )
        scenario = system.scenario.model_dump_json()
        return cls(system, Record(uuid.uuid4().hex, scenario, seed, (first,), 0, 0, {}))

    @property
    def seed(self) -> int:
        return self.record.seed

    @property
    def last(self) -> Step:
        return self.record.steps[self.record.head]

    @property
    def turn(self) -> str:
        return self.system.turn(self.state)

    def view(self, audience: str) -> View:
        if audience not in self._views:
            self._views[audience] = self.system.view(self.state, audience)
        return self._views[audience]

    def metadata(self, name: str) -> Any:
        return json.loads(self.record.metadata.get(name, "null"))

    def back(self) -> Iterator[Step]:
        """The present line of play, from the last step to the opening position."""
        return self.record.back_from(self.record.head)

    def line(self) -> list[Step]:
        return list(self.back())[::-1]

    def ahead(self) -> list[Step]:
        """The steps that redo would bring back, in order."""
        from_tip = self.record.back_from(self.record.tip)
        return list(takewhile(lambda step: step.id != self.record.head, from_tip))[::-1]

    def entry(self, step: Step, audience: str) -> LogEntry:
        key = (step.turn, step.report, audience)
        if key not in self._entries:
            self._entries[key] = LogEntry(step.turn, Report.of(lines_of(step), audience))
        return self._entries[key]

    def heard(self, steps: Iterable[Step], audience: str) -> Report:
        entries = (self.entry(step, audience) for step in steps)
        return Report.of((line for entry in entries for line in entry.report.lines), audience)

    def log(self, audience: str) -> list[LogEntry]:
        """What the audience has heard on the present line of play, oldest first."""
        entries = (self.entry(step, audience) for step in self.line())
        return [entry for entry in entries if entry.report]

    def parse(self, text: str, by: str) -> Command:
        return self.system.grammar.parse(text, self.system.vocabulary(self.view(by)))

    def state_at(self, step_id: int) -> BaseState:
        changes: list[str] = []
        for step in self.record.back_from(step_id):
            if step.checkpoint is not None:
                whole: Json = json.loads(step.checkpoint)
                for change in reversed(changes):
                    apply_patch(whole, json.loads(change))
                return state_from(self.system.state_model, whole)
            changes.append(step.change)
        raise ValueError("it has no starting position")

    def states(self) -> Iterator[tuple[Step, BaseState]]:
        """Each step of the line with the state after it, as stored."""
        whole: Json = {}
        for step in self.line():
            if step.checkpoint is not None:
                whole = json.loads(step.checkpoint)
            else:
                apply_patch(whole, json.loads(step.change))
            yield step, state_from(self.system.state_model, whole)

    def give(self, command: Command, by: str, marks: Marks = Marks()) -> "Journal":  # noqa: B008
        context = CommandContext(by, self.seed)
        after = self.system.apply(self.state, command, context)
        step = Step(
            id=len(self.record.steps),
            parent=self.record.head,
            by=by,
            command=self.system.grammar.spell(command),
            turn=self.turn,
            dice=_text(context.dice.rolls),
            report=_text(context.lines),
            change=_text(change_between(self.state, after)),
            checkpoint=None,
            **marks._asdict(),
        )
        return self._grown(step, after)

    def repeating(self, old: Step) -> "Journal":
        """With the very change that a step once made, whatever the rules would make of it now."""
        whole = as_json(self.state)
        apply_patch(whole, json.loads(old.change))
        step = old._replace(id=len(self.record.steps), parent=self.record.head, checkpoint=None)
        return self._grown(step, state_from(self.system.state_model, whole))

    def at(self, step_id: int) -> "Journal":
        """Standing just after another step. Redo leads on from there."""
        return self._with(self.record._replace(head=step_id), self.state_at(step_id))

    def without_redo(self) -> "Journal":
        return self.replace(tip=self.record.head)

    def fork(self, step_id: int) -> "Journal":
        """A campaign of its own, which stands just after one of this one's steps."""
        return self.at(step_id).replace(identity=uuid.uuid4().hex, tip=step_id, receipts=())

    def remembering(self, name: str, value: object) -> "Journal":
        """With a JSON value that is no part of the game, so that undo leaves it alone."""
        if self.record.metadata.get(name, "null") == (text := _text(value)):
            return self
        return self.replace(metadata={**self.record.metadata, name: text})

    def replace(self, **fields: Any) -> "Journal":
        """With changes to its record that leave the position as it is."""
        return self._with(self.record._replace(**fields), self.state)

    def _grown(self, step: Step, state: BaseState) -> "Journal":
        if self.system.turn(state) != step.turn:
            # Only after enough play, or a long list in the state would swell the file.
            since = takewhile(lambda each: each.checkpoint is None, self.back())
            played = sum(len(each.change) + len(each.report) for each in (step, *since))
            if played * _CHECKPOINT_SHARE >= len(whole := _text(as_json(state))):
                step = step._replace(checkpoint=whole)
        steps = (*self.record.steps, step)
        return self._with(self.record._replace(steps=steps, head=step.id, tip=step.id), state)

    def _with(self, record: Record, state: BaseState) -> "Journal":
        other = Journal.__new__(Journal)
        other.system, other.record, other.state = self.system, record, state
        other._views = self._views if state is self.state else {}
        other._entries = self._entries
        return other
