"""A script's function, playing one side from that side's view."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from tunisgui.engine.errors import CommandError
from tunisgui.engine.value import Command
from tunisgui.engine.view import View
from tunisgui.systems.base.computer import (
    AnyAutoplay,
    AnyComputer,
    NextDecision,
)
from tunisgui.systems.base.system import AnySystem

OwnPlayer = Callable[[Any], Iterable[str] | None]  # a script names its own game's view
_MOST_LOOKS = 100  # at one step, for a function that only ever changes its mind


class Seated:
    """One function in one game."""

    def __init__(
        self,
        function: OwnPlayer,
        side: str,
        system: AnySystem,
        computer: AnyComputer,
        game: AnyAutoplay,
    ) -> None:
        self._function, self._side = function, side
        self._system, self._computer, self._game = system, computer, game
        self._looks: Counter[tuple[str, str]] = Counter()
        self.refusals: list[str] = []

    def decide(self, beat: NextDecision) -> None:
        system, game = self._system, self._game
        view = before = system.view(game.state, self._side)
        self._looks[step := (system.turn(game.state), system.stage(view))] += 1
        # A copy, because parts of a view are shared with the state.
        for line in _lines(self._function(view.model_copy(deep=True))):
            try:
                if text := system.grammar.uncommented(line):
                    game.give(system.grammar.parse(text, system.vocabulary(view)), self._side)
                    view = system.view(game.state, self._side)
            except CommandError as error:
                self.refusals.append(str(error))
        stuck = view == before or self._looks[step] > _MOST_LOOKS
        if stuck and beat.command is None and game.beat() == beat:
            self._go_on(view)

    def _go_on(self, view: View) -> None:
        """The game cannot pass this decision, so the banner's first button is pressed."""
        actions = self._system.prompt(view).actions
        for action in (item for each in actions[:1] for item in each.menu[:1] or (each,)):
            if isinstance(action.command, Command):
                self._game.give(action.command, self._side)
                return
        self._game.consult(self._side, self._computer.player(self._computer.usual_level))


def _lines(answer: Iterable[str] | None) -> list[str]:
    lines = answer.splitlines() if isinstance(answer, str) else list(answer or ())
    for line in lines:
        if not isinstance(line, str):
            raise TypeError(f"A player must give command lines as text, not {line!r}.")
    return lines
