"""All that one seat may see at one moment, as plain data. Each part is made when first needed."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property, partial
from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic_core import to_json

from tunisgui.engine.grammar import Form
from tunisgui.engine.report import STAFF, Line, LogEntry, Report
from tunisgui.engine.roles import Role
from tunisgui.engine.rulebook import as_offered
from tunisgui.engine.view import View
from tunisgui.engine.vocabulary import Vocabulary
from tunisgui.host.copy_mark import copy_side
from tunisgui.host.journal import Journal
from tunisgui.host.solo import Solo
from tunisgui.host.undo import Actor, Undo
from tunisgui.presentation.controls import (
    Action,
    Ask,
    Blanks,
    Focus,
    FormRequest,
    Open,
    Paste,
    Prompt,
    Shortcut,
    spelled,
)
from tunisgui.presentation.picture import Badge, Picture, Sitting
from tunisgui.presentation.schedule import Schedule
from tunisgui.storage.record import Step

if TYPE_CHECKING:
    from tunisgui.presentation.forms import InputForm, Typed
    from tunisgui.presentation.panels import Page, Section
    from tunisgui.presentation.posts import Post
    from tunisgui.presentation.recap import Recap

T = TypeVar("T")
_NOWHERE = Focus()
_MOST_KEPT = 50


class Snapshot:
    def __init__(
        self, journal: Journal, role: Role, actor: Actor, undo: Undo, solo: Solo | None
    ) -> None:
        self.role = role
        self._journal, self._actor, self._undo, self._solo = journal, actor, undo, solo
        self._system = journal.system
        self._sections: dict[tuple[str, Focus], Sequence[Section]] = {}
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
        if self._actor.umpire and copy_side(self._journal):
            from tunisgui.host.side_copy import copy_prompt

            prompt = copy_prompt(self._journal, prompt)
        return self.spelled(prompt)

    @cached_property
    def recaps(self) -> Sequence[Recap]:
        """A solo player is the referee of these battles, and so sees both sides of them."""
        umpire = self._actor.umpire
        return self._system.presenter.recaps(self._journal.view(STAFF)) if umpire else ()

    @cached_property
    def morning(self) -> Sequence[Section]:
        journal, turn = self._journal, self.turn
        earlier = dropwhile(lambda step: step.turn == turn, journal.back())
        if not self.role.is_audience or (last := next(earlier, None)) is None:
            return ()
        # After that turn's first step, which in hidden solo play publishes the score.
        *_, first = last, *takewhile(lambda step: step.turn == last.turn, earlier)
        then = journal.at(first.id).view(self.role.audience)
        return self.spelled(list(self._system.presenter.morning(then, self.view)))

    @cached_property
    def pages(self) -> Sequence[Page]:
        return self._system.presenter.pages_for(self.view)

    @cached_property
    def shortcuts(self) -> Sequence[Shortcut]:
        return self.spelled(list(self._system.presenter.shortcuts(self.view, self._actor.umpire)))

    @cached_property
    def schedule(self) -> Schedule:
        return self._system.presenter.schedule(self.view)

    @property
    def keeps_time(self) -> bool:
        return self.role.kind in ("staff", "referee")

    @cached_property
    def sittings(self) -> Sequence[Sitting]:
        """A referee has only their own table's."""
        every = self._system.presenter.sittings(self.view)
        return [sitting for sitting in every if self.role.table in (None, sitting.table)]

    @cached_property
    def posts(self) -> Sequence[Post]:
        """Every seat that can be given a card. Only staff have the list."""
        from tunisgui.presentation.posts import Post

        if self.role.kind != "staff":
            return ()
        public = Post(Role("public"), "Public")
        return Post(self.role, "Staff"), *self._system.posts(self._journal.view), public

    def sections(self, page: str, focus: Focus = _NOWHERE) -> Sequence[Section]:
        follows = any(each.follows for each in self.pages if each.key == page)
        key = page, self._focused(focus if follows else _NOWHERE)
        if key not in self._sections:
            sections = self._system.presenter.sections_at(self.view, *key)
            if len(self._sections) > _MOST_KEPT:
                self._sections.clear()
            self._sections[key] = self.spelled(list(sections))
        return self._sections[key]

    def prepare(self) -> None:
        """Make what a desk shows after every change, so that its own thread need only draw."""
        _ = self.picture, self.badges, self.stage
        for page in self.pages:
            if not page.follows and (page.always or page.key == self.prompt.panel):
                self.sections(page.key)

    def form(
        self, request: FormRequest | Paste, typed: Typed, focus: Focus = _NOWHERE
    ) -> InputForm:
        """A form as it stands with these fields typed in, and the commands that it then gives."""
        from tunisgui.presentation.forms import ask_form, command_form, paste_form

        system = self._system
        if isinstance(request, Ask):
            return ask_form(request, typed)
        if isinstance(request, Paste):
            return paste_form(request, typed, partial(system.read_paste, self.view, request))
        if isinstance(request, Blanks):
            chosen = (*focus.counters, *focus.places[:1])
            return command_form(request, self._offered, self._vocabulary, typed, chosen)
        view = self._journal.view(STAFF) if request.as_staff and self._actor.umpire else self.view
        return self.spelled(system.presenter.form(view, request, typed, self._focused(focus)))

    def _focused(self, focus: Focus) -> Focus:
        """The place that the prompt asks about comes next after the one that was picked."""
        places = (*focus.places[:1], self.prompt.focus, *focus.places[1:])
        return focus._replace(places=tuple(filter(None, places)), umpire=self._actor.umpire)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return self._system.vocabulary(self.view)

    @cached_property
    def _offered(self) -> list[Form]:
        system, audience = self._system, self.role.audience
        forms = [
            as_offered(form, audience)
            for form in system.grammar.forms
            if self._actor.umpire or system.may_give(audience, form)
        ]
        return sorted(forms, key=lambda form: not system.timely(self.view, form))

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

    def news_since(self, earlier: Snapshot) -> Report | None:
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
            "forms": [_plain(self.form(form, {})) for form in self._forms_in_pages()],
            "log": _plain(self.log),
            "undo": self.undo,
            "redo": self.redo,
        }

    def _forms_in_pages(self) -> Iterator[Open]:
        from tunisgui.presentation.panels import DataTable

        for section in (each for page in self.pages for each in self.sections(page.key)):
            yield from (row.form for row in section.rows if row.form)
            if isinstance(section.figure, DataTable) and section.figure.form:
                yield section.figure.form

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
    if is_dataclass(value):
        return {each.name: _plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
