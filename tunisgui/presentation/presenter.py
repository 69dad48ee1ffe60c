"""What a game system says about how its views look."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Generic

from tunisgui.engine.value import Command
from tunisgui.engine.view import ViewT
from tunisgui.presentation.controls import Action, Focus, Open, Shortcut
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import Badge, BaseMap, Card, Listing, Picture, Rung, Sitting
from tunisgui.presentation.schedule import Schedule

if TYPE_CHECKING:
    from tunisgui.presentation.forms import InputForm, Typed
    from tunisgui.presentation.panels import Branch, Page, Section
    from tunisgui.presentation.paper import Block, Paper
    from tunisgui.presentation.recap import Recap
    from tunisgui.presentation.show import Programme


class Presenter(ABC, Generic[ViewT]):
    """How a system's views look, and what dragging means. It sees views only, never the state."""

    base_map: BaseMap
    overlays: tuple[str, ...] = ()  # their titles
    pages: tuple[Page, ...] = ()
    clock_note = ""  # what the Clocks dock says with no sitting; with none, there is no such dock

    @abstractmethod
    def picture(self, view: ViewT) -> Picture: ...

    @abstractmethod
    def reach(self, view: ViewT, grab: Grab) -> Mapping[str, str]:
        """The places to light up for a drag, each with a very short tag."""

    @abstractmethod
    def preview(self, view: ViewT, grab: Grab, place: str) -> Preview: ...

    @abstractmethod
    def counter_card(self, view: ViewT, counter: str) -> Card: ...

    def overlaid(self, picture: Picture, view: ViewT, overlay: str) -> Picture:
        return picture

    def place_card(self, view: ViewT, place: str) -> Card:
        return Card(place)

    def recaps(self, view: ViewT) -> Sequence[Recap]:
        """From the staff's view: this turn's battles that dice have settled in place of a table."""
        return ()

    def morning(self, then: ViewT, now: ViewT) -> Sequence[Section]:
        """What has changed since the last turn began at `then`, and what needs attention."""
        return ()

    def in_words(self, view: ViewT, command: object) -> str:
        """A suggested command as a sentence, where its own line would not be plain enough."""
        return ""

    def actions(self, view: ViewT, counters: Sequence[str]) -> Sequence[Action]:
        """What selected counters can do besides being dragged."""
        return ()

    @abstractmethod
    def strip(self, view: ViewT) -> Sequence[Badge]: ...

    def pages_for(self, view: ViewT) -> Sequence[Page]:
        return self.pages

    def sections(self, view: ViewT, page: str) -> Sequence[Section]:
        return ()

    def sections_at(self, view: ViewT, page: str, focus: Focus) -> Sequence[Section]:
        """For a game with pages that follow what a person is looking at."""
        return self.sections(view, page)

    def form(self, view: ViewT, request: Open, typed: Typed, focus: Focus) -> InputForm:
        """One of the game's own forms, as it stands with these fields typed in."""
        from tunisgui.presentation.forms import NO_SUCH_FORM

        return NO_SUCH_FORM

    def shortcuts(self, view: ViewT, umpire: bool) -> Sequence[Shortcut]:
        """They must not change in play."""
        return ()

    def graft(self, view: ViewT, branch: Branch, onto: str, whole: bool) -> Preview:
        """What dragging a tree's branch to a counter, or to none, does. Shift makes it `whole`."""
        return Preview("")

    def ladder(self, view: ViewT) -> Sequence[Rung]:
        return ()

    def listings(self, view: ViewT) -> Sequence[Listing]:
        """The projector's pages besides the map. The titles must not change in play."""
        return ()

    def programme(self, view: ViewT) -> Programme:
        """For the projector. By default it turns to the map as the ladder moves on."""
        from tunisgui.presentation.show import Programme

        progress = sum(2 * rung.done + rung.now for rung in self.ladder(view))
        return Programme(tuple(self.listings(view)), str(progress))

    def sittings(self, view: ViewT) -> Sequence[Sitting]:
        """The battles now on tables, each of which gets a clock."""
        return ()

    def reseating(self, then: ViewT, now: ViewT) -> Sequence[Command]:
        """Staff commands that, given before tables are allotted, keep the seating of `then`."""
        return ()

    def schedule(self, view: ViewT) -> Schedule:
        return Schedule()

    def timetable(self, view: ViewT) -> Sequence[str]:
        """Lines for the Clocks dock, where a game's times are not a schedule's hours."""
        return ()

    def papers(self, view: ViewT) -> Sequence[Paper]:
        """This audience's sheets, besides the map and the rulings."""
        return ()

    def rulings(self) -> Sequence[Block]:
        return ()

    def summing_up(self, final: ViewT) -> Sequence[Block]:
        """The first page of the after-action report."""
        return list(self.situation(final))

    def chronicle(self, then: ViewT, final: ViewT) -> Sequence[Block]:
        """What that report says of the turn that ended at `then`."""
        return list(self.situation(then))

    def situation(self, view: ViewT) -> Sequence[str]:
        """The position in plain text, for the command line."""
        return [f"{badge.label}: {badge.value}" for badge in self.strip(view)]
