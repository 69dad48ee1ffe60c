"""Play without people: what a system supplies for it, and the loop that runs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

from tunisgui.engine.dice import Dice
from tunisgui.engine.report import STAFF, CommandContext
from tunisgui.engine.rulebook import BaseState, StateT
from tunisgui.engine.value import Command
from tunisgui.engine.view import View, ViewT
from tunisgui.presentation.controls import Action, Question, Setting

BriefT = TypeVar("BriefT")
Apply = Callable[[StateT, Command, CommandContext], StateT]
_MOST_LOOKS = 10_000


class Advice(NamedTuple):
    command: Command
    why: str | Callable[[], str] = ""  # a function spares the lab words that nobody reads

    @property
    def reason(self) -> str:
        return self.why if isinstance(self.why, str) else self.why()


class Decision(NamedTuple):
    advice: Sequence[Advice] = ()
    more: bool = False  # the player wants another look once these are given


# From one side's briefing, and a seed for dice of its own.
Player = Callable[[BriefT, int], Decision]


class NextDecision(NamedTuple):
    """What comes next: `sides` decide, and then staff give `command`, if there is one."""

    sides: tuple[str, ...] = ()
    command: Command | None = None
    button: str = ""  # with one, the game waits here for a person at the window to press it
    title: str = ""  # what the banner says meanwhile, in place of the usual words
    text: str = ""
    typed: tuple[type[Command], ...] = ()  # other commands that mean the same as the button
    others: tuple[Action, ...] = ()  # offered beside it, in place of the usual actions


class Hall(NamedTuple):
    players: int = 18  # a side
    tables: int = 6
    binding: bool = True  # otherwise it limits nothing, and the figures say how it would cope


class Verdict(NamedTuple):
    id: str
    name: str
    winner: str | None
    major: bool = False


class Fact(NamedTuple):
    """Something that may or may not happen in a game, for the lab to set against the verdict."""

    kind: str  # the heading that it goes under, such as "Weather"
    subject: str  # of the facts about one subject, only the most telling is shown
    text: str


class SetUp(NamedTuple):
    """A way to cut the scenario to a hall."""

    name: str
    settings: Mapping[str, object]


class Outcome(NamedTuple):
    """What the lab keeps of one finished game."""

    verdict: str
    scores: Sequence[tuple[int, int]]  # each side's, by turn
    series: Mapping[str, Sequence[float]]  # other figures, by turn
    events: Mapping[str, bool]
    fighting: Mapping[str, int]  # battles in each place
    control: Mapping[str, str]  # at the end
    tables: int = 0  # that its busiest turn needed
    idle: float = 0  # the share of the hall's players with no seat, over all turns


class ComputerPlayers(ABC, Generic[StateT, ViewT, BriefT]):
    """A system's computer players, and the staff work between their decisions."""

    levels: ClassVar[Mapping[str, str]]  # each with a few words; the weakest first
    usual_level: ClassVar[str]
    turn_word: ClassVar[str] = "turn"
    score_word: ClassVar[str] = "Score"
    caveat: ClassVar[str] = "This measures the computer players, not people."
    has_hall: ClassVar[bool] = False
    verdicts: Sequence[Verdict]

    @abstractmethod
    def beat(self, state: StateT, hall: Hall | None) -> NextDecision | None:
        """None once the game is over."""

    def question(self, view: ViewT, command: Command) -> Question | None:
        """What a beat's button first asks the person who has this view."""
        return None

    @abstractmethod
    def brief(self, state: StateT, side: str) -> BriefT:
        """What a player gets: nothing that is not in its side's view."""

    @abstractmethod
    def player(self, level: str) -> Player[BriefT]: ...

    @abstractmethod
    def outcome(self, state: StateT, hall: Hall) -> Outcome: ...

    def variables(self) -> Sequence[Setting]:
        """What the lab can vary besides the settings. A key is such as `tables.draws`."""
        return ()

    def facts(self, turns: Sequence[StateT]) -> Mapping[Fact, bool]:
        """What happened in a game, from its state after each turn, as far as it went."""
        return {}

    def set_ups(self, hall: Hall, hours: float) -> Sequence[SetUp]:
        """Those worth trying for this hall. The first changes as little as the hours allow."""
        return ()

    def opening(self, hall: Hall) -> Sequence[Command]:
        """What staff say before each of the lab's games, such as the hall's limits."""
        return ()


AnyComputer = ComputerPlayers[BaseState, View, object]


class Autoplay(Generic[StateT, ViewT, BriefT]):
    """A game run by the same rules as the window's, with no journal and no report."""

    def __init__(
        self,
        apply: Apply[StateT],
        computer: ComputerPlayers[StateT, ViewT, BriefT],
        state: StateT,
        seed: int,
        players: Mapping[str, Player[BriefT]],
        hall: Hall | None = None,
    ) -> None:
        self._apply, self._computer, self._seed, self._hall = apply, computer, seed, hall
        self._players = players
        self._seed_of = cache(partial(player_seed, seed))
        self.state = state
        self.given: list[tuple[str, Command]] = []

    def give(self, command: Command, by: str = STAFF, in_place: bool = False) -> None:
        self.state = self._apply(
            self.state, command, CommandContext(by, self._seed, True, in_place)
        )
        self.given.append((by, command))

    def beat(self) -> NextDecision | None:
        return self._computer.beat(self.state, self._hall)

    def play(self, beat: NextDecision) -> None:
        """Sides that have no player here are taken to have decided already."""
        before = self.state
        for side in beat.sides:
            if side in self._players:
                self.consult(side, self._players[side])
        if beat.command is not None:
            self.give(beat.command, in_place=self.state is not before)

    def consult(self, side: str, player: Player[BriefT]) -> None:
        for _ in range(_MOST_LOOKS):
            decision = player(self._computer.brief(self.state, side), self._seed_of(side))
            for number, advice in enumerate(decision.advice):
                # The first command makes a state that nobody else has seen.
                self.give(advice.command, side, in_place=number > 0)
            if not decision.more:
                return
        raise RuntimeError(f"The computer player of {side} never finishes.")

    def finish(self) -> StateT:
        while beat := self.beat():
            self.play(beat)
        return self.state


AnyAutoplay = Autoplay[BaseState, View, object]


def player_seed(seed: int, side: str) -> int:
    """A hash, which tells a player nothing about the campaign's dice."""
    return Dice(seed).roll("player", side, sides=2**48)
