"""The present line of play as one audience knew it, to watch again or to play on from."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from tunisgui.engine.report import STAFF, Report
from tunisgui.engine.view import View
from tunisgui.host.host import Host


class Moment(NamedTuple):
    """The campaign just after one step."""

    step: int
    turn: str
    command: str  # for staff alone
    report: Report


class History:
    def __init__(self, host: Host, audience: str = STAFF) -> None:
        self.system, self.audience = host.system, audience
        self._journal = journal = host.journal
        self.turn = journal.turn
        moments = (
            Moment(
                s.id, s.turn, s.command if audience == STAFF else "", journal.heard([s], audience)
            )
            for s in journal.line()
        )
        opening, *rest = moments
        self.moments = [opening, *(each for each in rest if each.report or each.command)]

    def view_at(self, moment: Moment) -> View:
        return self._journal.at(moment.step).view(self.audience)

    def turn_ends(self) -> Iterator[tuple[str, View]]:
        """Each turn as it ended, and the present one as it stands."""
        ends = {self.system.turn(state): state for _, state in self._journal.states()}
        return ((turn, self.system.view(state, self.audience)) for turn, state in ends.items())

    def film(self) -> list[list[View]]:
        """The opening, each turn as its battles began and as it ended, and the present."""
        system, states = self.system, [state for _, state in self._journal.states()]
        opening, present = (system.view(states[n], self.audience) for n in (0, -1))
        while states and system.prompt(system.view(states[-1], self.audience)).final:
            states.pop()
        film = [[opening]]
        for _, turn in groupby(states, system.turn):
            *earlier, end = turn
            views = (system.view(state, self.audience) for state in earlier)
            battles = islice(filter(system.presenter.sittings, views), 1)
            film.append([*battles, system.view(end, self.audience)])
        return [*film, [present]]

    def branch(self, moment: Moment) -> Host:
        """A campaign of its own, in memory."""
        return Host(self._journal.fork(moment.step))
