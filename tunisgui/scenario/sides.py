"""The two sides of a scenario. Their ids are fixed; their names and looks are data."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator

from tunisgui.engine.text import agreeing, capital
from tunisgui.engine.vocabulary import Names
from tunisgui.presentation.picture import Emblem, Side
from tunisgui.scenario.model import Colour, Table, Text, one_of

SideId = Literal["allies", "axis"]
ALLIES: SideId = "allies"
AXIS: SideId = "axis"
SIDES: tuple[SideId, SideId] = (ALLIES, AXIS)
ENEMY: dict[str, SideId] = {ALLIES: AXIS, AXIS: ALLIES}
SideWord = Annotated[SideId, one_of(SideId, {"allied": "allies", "ally": "allies"})]

Reading = Literal["the-plural", "the-singular", "singular"]

_PLURAL = re.compile(r"(s|ish|ch|ese)$")
_NUMBERED = re.compile(r" ([A-Z]|[0-9]+|North|South|East|West|Centre)$")
_COLLECTIVE = re.compile(
    r"(wealth|macht|union|acy|entente|tion|alliance|empire|public|army)$", re.I
)


class SideSpec(Table):
    name: Text
    adjective: Text
    colour: Colour
    emblem: Annotated[Emblem, one_of(Emblem)]
    reads_as: Annotated[Reading, one_of(Reading)] | None = None

    @property
    def _reading(self) -> Reading:
        """Unless it is given: "the Allies have", "the Eighth Army has", "Army Group B has"."""
        if self.reads_as:
            return self.reads_as
        if _PLURAL.search(self.name):
            return "the-plural"
        country = " " not in self.name and not _COLLECTIVE.search(self.name)
        return "singular" if country or _NUMBERED.search(self.name) else "the-singular"

    @property
    def the(self) -> str:
        """Its name inside a sentence."""
        bare = self._reading == "singular" or self.name.lower().startswith("the ")
        return self.name if bare else f"the {self.name}"

    def verb(self, plural: str) -> str:
        return agreeing(plural, self._reading == "the-plural")

    def drawn(self, side: str) -> Side:
        return Side(
            side, self.name, self.colour, self.emblem, self.the, self._reading == "the-plural"
        )

    def does(self, verb: str) -> str:
        """As in a headline: "Allies win"."""
        return f"{self.name} {self.verb(verb)}"

    def the_side_does(self, verb: str) -> str:
        return f"{self.the} {self.verb(verb)}"

    def opening(self, verb: str) -> str:
        """At the start of a sentence: "The Allies have"."""
        return capital(self.the_side_does(verb))


def _filled_from(default: SideSpec) -> BeforeValidator:
    """A scenario may rename a side and keep its colour."""
    return BeforeValidator(
        lambda given: (
            default.__dict__ | {key.lower(): value for key, value in given.items()}
            if isinstance(given, dict)
            else given
        )
    )


# Defaults are built unchecked, which spares start-up a schema for each.
_ALLIES = SideSpec.model_construct(
    name="Allies", adjective="Allied", colour="#2a5c9a", emblem="star"
)
_AXIS = SideSpec.model_construct(name="Axis", adjective="Axis", colour="#a3342b", emblem="cross")


class Sides(Table):
    allies: Annotated[SideSpec, _filled_from(_ALLIES)] = _ALLIES
    axis: Annotated[SideSpec, _filled_from(_AXIS)] = _AXIS

    def of(self, side: str) -> SideSpec:
        return self.allies if side == ALLIES else self.axis

    def drawn(self) -> tuple[Side, ...]:
        return tuple(self.of(side).drawn(side) for side in SIDES)

    def words(self) -> Names:
        """A command may name a side by its id, its name or its adjective."""
        aliases = {word: s for s in SIDES for word in (self.of(s).name, self.of(s).adjective)}
        return Names("side", SIDES, aliases=aliases)
