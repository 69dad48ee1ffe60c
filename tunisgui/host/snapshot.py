"""All that one seat may see at one moment, as plain data. Each part is made when first needed."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, TypeVar

from pydantic_core import to_json

from tunisgui.engine.report import Line, LogEntry, Report
from tunisgui.engine.roles import Role
from tunisgui.engine.view import View
from tunisgui.host.journal import Journal
from tunisgui.host.solo import Solo
from tunisgui.host.undo import Actor, Undo
from tunisgui.presentation.controls import Action, Page, Prompt, Section, spelled
from tunisgui.presentation.picture import Badge, Picture
from tunisgui.storage.record import Step

T = TypeVar("T")


class Snapshot:
    def __init__(
        self, journal: Journal, role: Role, actor: Actor, undo: Undo, solo: Solo | None
    ) -> None:
        self.role = role
        self._journal, self._actor, self._undo, self._solo = journal, actor, undo, solo
        self._system = journal.system
        self._sections: dict[str, Sequence[Section]] = {}
        self._thinking = bool(solo and solo.slow)

    def is_of(self, journal: Journal) -> bool:
        mine, thinking = self._journal, bool(self._solo and self._solo.slow)
        same = journal.state is mine.state and journal.record.tip == mine.record.tip
        return same and thinking == self._thinking

    @cached_property
    def view(self) -> View:
        view: View = self._system.view_for(self.role, self._journal.view)
        return view

    @property
    def turn(self) -> str:
        return self._journal.turn

    @cached_property
    def picture(self) -> Picture:
        return self._system.presenter.picture(self.view)

    @cached_property
    def badges(self) -> Sequence[Badge]:
        return self._system.presenter.strip(self.view)

    @cached_property
    def prompt(self) -> Prompt:
        prompt = self._system.prompt(self.view)
        if self._solo:
            prompt = self._solo.prompt(self._journal, self.view, prompt)
        return self.spelled(prompt)

    @cached_property
    def pages(self) -> Sequence[Page]:
        return self._system.presenter.pages_for(self.view)

    def sections(self, page: str) -> Sequence[Section]:
        if page not in self._sections:
            self._sections[page] = self.spelled(
                list(self._system.presenter.sections(self.view, page))
            )
        return self._sections[page]

    def actions(self, counters: Sequence[str]) -> Sequence[Action]:
        """What selected counters can do besides being moved."""
        return self.spelled(list(self._system.presenter.actions(self.view, counters)))

    def spelled(self, controls: T) -> T:
        return spelled(controls, self._system.grammar.spell)

    @cached_property
    def log(self) -> Sequence[LogEntry]:
        return self._entries(self._journal.line())

    @cached_property
    def undo(self) -> str | None:
        """What undo would take back."""
        if self._thinking:
            return "the computer's turn"
        return self._undo.next_undo(self._journal, self._actor) if self.role.is_audience else None

    @cached_property
    def redo(self) -> str | None:
        return self._undo.next_redo(self._journal, self._actor) if self.role.is_audience else None

    def news_since(self, earlier: "Snapshot") -> Report | None:
        """What this seat has heard since. None unless the game has gone straight on from there."""
        then = earlier._journal.last
        steps = list(takewhile(lambda step: step.id > then.id, self._journal.back()))[::-1]
        if not steps or steps[0].parent != then.id:
            return None
        lines: list[Line] = [line for entry in self._entries(steps) for line in entry.report.lines]
        return Report.of(lines, self.role.audience)

    @cached_property
    def stage(self) -> str:
        """It changes when the game moves on to another step."""
        return _digest([self.turn, self._system.stage(self.view)])[:8]

    @cached_property
    def revision(self) -> str:
        """Made from what the seat sees and nothing else, so another's secret act cannot move it."""
        reports = [entry.report for entry in self.log]
        return f"{self.stage}-{_digest([self.view, reports, self.undo, self.redo])}"

    def as_json(self) -> dict[str, Any]:
        pages = [
            {**_plain(page), "sections": _plain(self.sections(page.key))} for page in self.pages
        ]
        return {
            "revision": self.revision,
            "view": self.view.model_dump(mode="json"),
            "prompt": _plain(self.prompt),
            "badges": _plain(self.badges),
            "picture": _plain(self.picture),
            "actions": {
                counter.id: _plain(actions)
                for counter in (*self.picture.tray, *self.picture.counters)
                if (actions := self.actions([counter.id]))
            },
            "pages": pages,
            "log": _plain(self.log),
            "undo": self.undo,
            "redo": self.redo,
        }

    def _entries(self, steps: Iterable[Step]) -> list[LogEntry]:
        """A referee or a commander hears only the answers to their own commands."""
        journal, role = self._journal, self.role
        if role.is_audience:
            entries = (journal.entry(step, role.audience) for step in steps)
        else:
            entries = (journal.entry(step, step.by) for step in steps if step.origin == role.key)
        return [entry for entry in entries if entry.report]


def _digest(value: object) -> str:
    return hashlib.blake2b(to_json(value), digest_size=8).hexdigest()


def _plain(value: Any) -> Any:
    """Named tuples become objects, which say their `type`."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return {"type": type(value).__name__.lower(), **_plain(value._asdict())}
    if isinstance(value, type):
        return value.__name__
    if is_dataclass(value):
        return {each.name: _plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
