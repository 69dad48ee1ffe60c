"""The turn pack: all that one audience needs to play on by post, from its own view and log."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from tunisgui.engine.roles import Role
from tunisgui.engine.rulebook import as_offered
from tunisgui.engine.text import fold
from tunisgui.host.copy_mark import copy_side
from tunisgui.host.host import Host
from tunisgui.host.seat import Seat
from tunisgui.host.side_copy import order_sheet
from tunisgui.presentation.controls import Action
from tunisgui.presentation.paper import (
    Block,
    Cards,
    Heading,
    MapFigure,
    Note,
    Paper,
    Tabular,
    Verbatim,
)
from tunisgui.reports.html import Paint, document
from tunisgui.reports.text import plain_text

TEXT_MARK = b"Turn pack"
_SENTENCE_END = re.compile(r"(?<=\.) ")
_ABOUT_THE_WINDOW = re.compile(r"\b(drag|panel|tray|ctrl|shaded|dashes|red squares)\b", re.I)
_MOST_CHOICES = 30


class TurnPack:
    def __init__(self, host: Host, audience: str) -> None:
        self._system, self._audience = host.system, audience
        self._journal = host.journal
        self._snapshot = Seat(host, Role.of(audience)).snapshot_of(self._journal)
        name = self._system.audience_names[audience]
        self.caption = f"{self._system.scenario.title}. {self._journal.turn}. For: {name}"
        self.file_stem = fold(self.caption).replace(" ", "-")[-80:]

    @property
    def map(self) -> MapFigure:
        return MapFigure(self._snapshot.picture)

    def html(self, paint: Paint) -> str:
        return document(self.caption, self._papers(), paint)

    def text(self) -> str:
        return plain_text(self._papers())

    def _papers(self) -> Iterator[Paper]:
        system, view = self._system, self._snapshot.view
        warning = ["Made from a side's copy. It is not the real game."] * bool(
            copy_side(self._journal)
        )
        situation = system.presenter.situation(view)
        yield Paper(f"Turn pack: {self.caption}", (*warning, self.map, *situation))
        yield Paper("What happened", tuple(self._happened()) or ("Nothing yet.",))
        yield Paper("What is asked", tuple(self._asked()))
        if self._is_side and not self._snapshot.prompt.final:
            yield Paper("Order sheet", tuple(self._order_sheet()))
        yield from [p for p in system.presenter.papers(view) if p.posted] or self._forces()

    def _forces(self) -> list[Paper]:
        """For a game whose own sheets are all meant for a pencil."""
        picture, card = self._snapshot.picture, self._system.presenter.counter_card
        own = (c for c in (*picture.counters, *picture.tray) if c.side == self._audience)
        cards = tuple(card(self._snapshot.view, counter.id) for counter in own)
        return [Paper("Your forces", (Cards(cards, 3),))] if cards else []

    @property
    def _is_side(self) -> bool:
        return any(side.id == self._audience for side in self._system.sides)

    def _happened(self) -> Iterator[Block]:
        """This turn and the last, and any since the side's last order."""
        turns = [
            (turn, list(group)) for turn, group in groupby(self._snapshot.log, lambda e: e.turn)
        ]
        names = list(dict.fromkeys([*(turn for turn, _ in turns), self._journal.turn]))
        own = (step.turn for step in self._journal.back() if step.by == self._audience)
        last = next(own, "") if self._is_side else ""
        wanted = {*names[-2:], *dropwhile(lambda name: name != last, names)}
        for turn, entries in turns:
            if turn in wanted:
                yield Heading(turn)
                yield from (str(line) for entry in entries for line in entry.report.lines)

    def _asked(self) -> Iterator[Block]:
        prompt = self._snapshot.spelled(self._system.prompt(self._snapshot.view))
        yield Heading(prompt.title)
        sentences = _SENTENCE_END.split(prompt.text)
        if words := " ".join(s for s in sentences if not _ABOUT_THE_WINDOW.search(s)):
            yield words
        if self._is_side and (choices := tuple(_choices(prompt.actions))):
            yield Tabular(("Choice", "Write"), choices[:_MOST_CHOICES], (55, 45))
            if len(choices) > _MOST_CHOICES:
                yield Note(f"These are the first {_MOST_CHOICES} of {len(choices)}.")

    def _order_sheet(self) -> Iterator[Block]:
        system, side = self._system, self._audience
        yield "Send these lines back, with your orders between them, one to a line."
        yield Verbatim(tuple(order_sheet(self._journal, side)))
        forms = [as_offered(f, side) for f in system.grammar.forms if system.may_give(side, f)]
        for title, timely in (("Orders at this step", True), ("At other steps", False)):
            rows = tuple(
                (form.usage, form.help)
                for form in forms
                if system.timely(self._snapshot.view, form) == timely
            )
            if rows:
                yield from (Heading(title), Tabular(("Write", "To do this"), rows, (45, 55)))


def _choices(actions: Sequence[Action], within: str = "") -> Iterator[tuple[str, str]]:
    for action in actions:
        if isinstance(action.command, str):
            yield within + action.label, action.command
        yield from _choices(action.menu, f"{within}{action.label}: ")
