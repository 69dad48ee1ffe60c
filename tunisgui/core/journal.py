"""A campaign's tree of steps: doing, undoing and reading back.

Every change is written before it is made in memory, so a failed write changes nothing. Opening
and undoing read stored changes and run no rules.
"""

import copy
import json
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from pydantic import TypeAdapter

from tunisgui.core.errors import CommandError, IllegalError, SaveError
from tunisgui.core.patch import Json, apply_patch, difference
from tunisgui.core.record import Record, Step
from tunisgui.core.report import STAFF, Act, Line, Report
from tunisgui.core.system import AnySystem, View

_CHECKPOINT_SHARE = 8
BUSY = "The last command is still being saved."


class Entry(NamedTuple):
    """One command in an audience's log."""

    turn: str
    report: Report


class Prepared(NamedTuple):
    """Steps that are worked out and not yet saved."""

    steps: list[Step]
    state: Any


@cache
def _adapter(model: type) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _lines(step: Step) -> list[Line]:
    return [
        Line(text, rule, tone, None if to is None else tuple(to))
        for text, rule, tone, to in json.loads(step.report)
    ]


def step_report(step: Step) -> Report:
    return Report.of(_lines(step), STAFF)


def opening_record(system: AnySystem, seed: int, state: Any = None) -> Record:
    state = state or system.start()
    whole = _json(_adapter(system.state_model).dump_python(state, mode="json"))
    first = Step(0, None, STAFF, "", system.turn(state), "[]", "[]", "{}", whole)
    return Record(uuid.uuid4().hex, system.scenario.model_dump_json(), seed, (first,), 0, 0, {})


class Saver(Protocol):
    def save(self, record: Record, new_turn: str = "") -> None: ...


def _earns_checkpoint(record: Record, step: Step) -> bool:
    """A whole state is stored only after enough play, or a long list would swell the file."""
    if step.checkpoint is None or step.parent is None:
        return False
    since = takewhile(lambda each: each.checkpoint is None, record.back_from(step.parent))
    played = sum(len(each.change) + len(each.report) for each in (step, *since))
    return played * _CHECKPOINT_SHARE >= len(step.checkpoint)


class Journal:
    def __init__(self, system: AnySystem, record: Record, store: Saver | None) -> None:
        self.system = system
        self.store = store
        # Runs each write to its end. The window puts in one that paints meanwhile.
        self.wait_for: Callable[[Callable[[], None]], None] = lambda write: write()
        self._writing = False
        self.seed = record.seed
        self.record = record
        self.kept: dict[str, Any] = {k: json.loads(text) for k, text in record.metadata.items()}
        self._adapter = _adapter(system.state_model)
        self.state = self.state_at(record.head)
        self._dumped: tuple[Any, Json] | None = None
        self._views: dict[str, View] = {}
        self._entries: dict[tuple[int, str], Entry] = {}
        self._taken_back: dict[str, list[str]] = {}  # each side's own redo list

    def view(self, audience: str) -> View:
        if audience not in self._views:
            self._views[audience] = self.system.view(self.state, audience)
        return self._views[audience]

    def log(self, audience: str) -> list[Entry]:
        """What the audience has heard on the present line of play, oldest first."""
        entries = (self._entry(step, audience) for step in self.record.back_from(self.record.head))
        return [entry for entry in entries if entry.report][::-1]

    def parse(self, text: str, by: str) -> object:
        return self.system.grammar.parse(text, self.system.vocabulary(self.view(by)))

    def do(self, command: object, by: str) -> Report:
        step, state = self._run(self.state, self.record.head, len(self.record.steps), command, by)
        self._move([step], step.id, step.id, state)
        self._forget_redos(step)
        return self._entry(step, by).report

    def next_undo(self, by: str) -> str | None:
        """The command that `undo` would take back."""
        step = self._undoable(by)
        return step.command if step else None

    def next_redo(self, by: str) -> str | None:
        if by != STAFF:
            return next(reversed(self._taken_back.get(by, [])), None)
        step = self._redoable()
        return step.command if step else None

    def undo(self, by: str) -> Report:
        step = self._undoable(by)
        if step is None or step.parent is None:
            raise IllegalError(
                "There is nothing to undo."
                if by == STAFF
                else "There is nothing to undo: a side takes back only its own unrevealed orders, "
                "and only until staff move the game on."
            )
        if by == STAFF:
            first = next(each for each in self.record.back_from(step.id) if not each.joined)
            self._move([], first.parent or 0, self.record.tip, self.state_at(first.parent or 0))
            self._forget_redos(step)
        else:
            draft, group = self.draft(), [step]
            while group[-1].joined:
                group.append(self.record.steps[group[-1].parent or 0])
            draft._play_without(step, group[-1].parent or 0)
            self.adopt(draft, joined=False)
            self._taken_back.setdefault(by, []).append("\n".join(s.command for s in group[::-1]))
        return Report.of([Line(f"Undone: {step.command}")], by)

    def redo(self, by: str) -> Report:
        if by != STAFF and (waiting := self._taken_back.get(by)):
            draft = self.draft()
            reports = [draft.do(draft.parse(line, by), by) for line in waiting[-1].split("\n")]
            self.adopt(draft)
            self._taken_back[by] = waiting[:-1]
            return Report.of((line for report in reports for line in report.lines), by)
        if by != STAFF or (step := self._redoable()) is None:
            raise IllegalError("There is nothing to redo.")
        last = [step, *takewhile(lambda each: each.joined, self.ahead()[1:])][-1]
        self._move([], last.id, self.record.tip, self.state_at(last.id))
        self._forget_redos(step)
        return Report.of([Line(f"Redone: {step.command}"), *_lines(step)], by)

    def line(self) -> list[Step]:
        """The present line of play, from the opening position."""
        return list(self.record.back_from(self.record.head))[::-1]

    def ahead(self) -> list[Step]:
        """The steps that redo would bring back, in order."""
        return list(
            takewhile(lambda s: s.id != self.record.head, self.record.back_from(self.record.tip))
        )[::-1]

    def prepare(self, commands: Iterable[tuple[str, object]]) -> Prepared:
        """Each is who gives it, and the command. This changes nothing, so a thread may do it."""
        state, head, first = self.state, self.record.head, len(self.record.steps)
        steps = []
        for step_id, (by, command) in enumerate(commands, first):
            step, state = self._run(state, head, step_id, command, by)
            steps.append(step)
            head = step_id
        return Prepared(steps, state)

    def carry_out(self, prepared: Prepared) -> None:
        """Save prepared steps, all or none."""
        steps, state = prepared
        if steps and (steps[0].parent, steps[0].id) != (self.record.head, len(self.record.steps)):
            raise IllegalError("The game has moved on since that was worked out.")
        if steps:
            self.branch(steps, steps[-1].id, state)

    def heard(self, steps: Iterable[Step], audience: str) -> Report:
        return Report.of((line for step in steps for line in _lines(step)), audience)

    def fork(self, step_id: int) -> "Journal":
        """A campaign of its own, in memory, that stands just after one of this one's steps."""
        record = self.record._replace(identity=uuid.uuid4().hex, head=step_id, tip=step_id)
        return Journal(self.system, record, None)

    def states(self) -> Iterator[tuple[Step, Any]]:
        """Each step of the line with the state after it, as stored."""
        whole: Json = {}
        for step in self.line():
            if step.checkpoint is not None:
                whole = json.loads(step.checkpoint)
            else:
                apply_patch(whole, json.loads(step.change))
            yield step, self._adapter.validate_python(whole)

    def rewind(self, step_id: int) -> None:
        """Undo back to just after a step. Redo leads forward again."""
        self._move([], step_id, self.record.tip, self.state_at(step_id))
        self._taken_back.clear()

    def rehearse(self, state: Any, parent: int, made: int, text: str, by: str) -> tuple[Step, Any]:
        """A step for a new branch that already has `made` steps. Nothing is saved."""
        vocabulary = self.system.vocabulary(self.system.view(state, by))
        command = self.system.grammar.parse(text, vocabulary)
        return self._run(state, parent, len(self.record.steps) + made, command, by)

    def branch(self, steps: Sequence[Step], head: int, state: Any) -> None:
        self._move(steps, head, head, state)
        self._taken_back.clear()

    def keep(self, name: str, value: object) -> None:
        """Save a JSON value that is no part of the game, so that undo leaves it alone."""
        if self._writing:
            raise SaveError(BUSY)
        self._write(self.record._replace(metadata={**self.record.metadata, name: _json(value)}))
        self.kept[name] = value

    def draft(self) -> "Journal":
        """A copy in memory, on which several commands can be given before any is saved."""
        draft = copy.copy(self)
        draft.store, draft._entries = None, {}
        draft._taken_back = {side: list(lines) for side, lines in self._taken_back.items()}
        return draft

    def adopt(self, draft: "Journal", joined: bool = True) -> None:
        """Save all that was done on a draft. One undo will take back its new steps."""
        new = draft.record.steps[len(self.record.steps) :]
        if joined and new and new[0].parent == self.record.head:
            new = (new[0], *(step._replace(joined=True) for step in new[1:]))
        self._move(new, draft.record.head, draft.record.tip, draft.state)
        self._taken_back = draft._taken_back

    def _entry(self, step: Step, audience: str) -> Entry:
        key = (step.id, audience)
        if key not in self._entries:
            self._entries[key] = Entry(step.turn, Report.of(_lines(step), audience))
        return self._entries[key]

    def state_at(self, step_id: int) -> Any:
        changes: list[str] = []
        for step in self.record.back_from(step_id):
            if step.checkpoint is not None:
                whole: Json = json.loads(step.checkpoint)
                for change in reversed(changes):
                    apply_patch(whole, json.loads(change))
                return self._adapter.validate_python(whole)
            changes.append(step.change)
        raise ValueError("it has no starting position")

    def _run(
        self, state: Any, parent: int, step_id: int, command: object, by: str
    ) -> tuple[Step, Any]:
        act = Act(by, self.seed)
        after = self.system.apply(state, command, act)
        old, new = self._dump(state), self._dump(after)
        turn = self.system.turn(state)
        step = Step(
            id=step_id,
            parent=parent,
            by=by,
            command=self.system.grammar.spell(command),
            turn=turn,
            dice=_json(act.dice.rolls),
            report=_json(act.lines),
            change=_json(difference(old, new)),
            checkpoint=_json(new) if self.system.turn(after) != turn else None,
        )
        return step, after

    def _dump(self, state: Any) -> Json:
        """One command's new state is usually the next one's old."""
        if (dumped := self._dumped) is None or dumped[0] is not state:
            dumped = self._dumped = state, self._adapter.dump_python(state, mode="json")
        return dumped[1]

    def _write(self, record: Record, new_turn: str = "") -> None:
        if self.store:
            self._writing = True
            try:
                self.wait_for(partial(self.store.save, record, new_turn))
            finally:
                self._writing = False
        self.record = record

    def _move(self, steps: Sequence[Step], head: int, tip: int, state: Any) -> None:
        if self._writing:  # a second change, worked out from the old state, would ruin the file
            raise IllegalError(BUSY)
        record = self.record
        for step in steps:
            kept = step if _earns_checkpoint(record, step) else step._replace(checkpoint=None)
            record = record._replace(steps=(*record.steps, kept))
        turn = self.system.turn(state)
        begun = bool(steps) and turn != self.system.turn(self.state)
        self._write(record._replace(head=head, tip=tip), turn if begun else "")
        self.state, self._views = state, {}

    def _forget_redos(self, step: Step) -> None:
        """Only a step that a side hears of may end its chance to redo."""
        for side in list(self._taken_back):
            if self._entry(step, side).report:
                del self._taken_back[side]

    def _undoable(self, by: str) -> Step | None:
        if by == STAFF:
            return self.record.steps[self.record.head] if self.record.head else None
        # Steps that the side never heard of are passed over, or a refusal would betray them.
        step = next(
            (s for s in self.record.back_from(self.record.head) if self._entry(s, by).report), None
        )
        if step is None or step.by != by or step.dice != "[]":
            return None
        others = set(self.system.audiences) - {STAFF, by}
        return None if any(self._entry(step, other).report for other in others) else step

    def _redoable(self) -> Step | None:
        if self.record.head == self.record.tip:
            return None
        return next(
            (s for s in self.record.back_from(self.record.tip) if s.parent == self.record.head),
            None,
        )

    def _play_without(self, unwanted: Step, head: int) -> None:
        """Branch from `head`, and give again the commands that came after the unwanted one."""
        later = []
        for step in self.record.back_from(self.record.head):
            if step.id == unwanted.id:
                break
            later.append(step)
        state = self.state_at(head)
        steps: list[Step] = []
        for old in reversed(later):
            step_id = len(self.record.steps) + len(steps)
            try:
                step, state = self._again(old, state, head, step_id, unwanted.by)
            except (CommandError, LookupError):
                raise IllegalError("That can no longer be undone. Ask the staff.") from None
            steps.append(step._replace(joined=old.joined))
            head = step_id
        self._move(steps, head, head, state)

    def _again(
        self, old: Step, state: Any, parent: int, step_id: int, side: str
    ) -> tuple[Step, Any]:
        step, after = self.rehearse(
            state, parent, step_id - len(self.record.steps), old.command, old.by
        )
        if not Report.of(_lines(step), side):
            return step, after
        # A sweeping command would now catch the unit just freed, so repeat only what it did.
        whole = self._adapter.dump_python(state, mode="json")
        apply_patch(whole, json.loads(old.change))
        return old._replace(id=step_id, parent=parent), self._adapter.validate_python(whole)
