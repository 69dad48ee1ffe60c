"""What makes one theatre differ from another: terrain, weather and the verdict.

The defaults are Tunisia's.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tunisgui.engine.text import quoted
from tunisgui.scenario.model import Colour, Fault, Name, Prose, Table, Text, Whole, one_of
from tunisgui.scenario.sides import ALLIES, SideWord
from tunisgui.systems.tunis.model.tables import MAX_DAYS, Factor

Look = Literal[
    "plain", "hills", "valley", "forest", "mountain", "rough", "marsh", "orchard", "town", "city",
    "coast", "coast-hills", "beach",
]  # fmt: skip
PaletteName = Literal["desert", "green", "winter"]
Sky = Literal["rain", "snow"]

_ROLL = re.compile(r"(?:([12]?)D([36]))(?:\+([0-9]{1,2}))?|([0-9]{1,2})")


def _roll_of(most_dice: int) -> AfterValidator:
    def check(text: str) -> str:
        found = _ROLL.fullmatch(roll := text.upper().replace(" ", ""))
        if not found or int(found[1] or 1) > most_dice:
            examples = "D6, D3, D6+2" + ", 2D6" * (most_dice > 1)
            raise Fault(f"{quoted(text)} is not a roll such as {examples}, or a number up to 99")
        return roll

    return AfterValidator(check)


def rolled(roll: str, dice: Sequence[int]) -> int:
    """What a roll such as "D3+1" comes to, with these D6s."""
    found = _ROLL.fullmatch(roll)
    assert found is not None
    number, faces, plus, fixed = found.groups()
    if fixed:
        return int(fixed)
    used = dice[: int(number or 1)]
    return sum(die if faces == "6" else (die + 1) // 2 for die in used) + int(plus or 0)


Features = Annotated[Whole, Field(ge=0, le=12)]


class TerrainKind(Table):
    name: Name
    look: Annotated[Look, one_of(Look)] = "plain"
    colour: Colour | None = None  # in place of the palette's
    defence: Factor | None = None  # in the stand-in
    # T21: the recipe for its table.
    town: Annotated[Text, _roll_of(1)] = "D6"
    farms: Annotated[Text, _roll_of(2)] = "D6"
    hills: Features = 0
    woods: Features = 0
    river: bool = False
    wadi: bool = False  # where there is no river
    fields: bool = False  # and orchards, beside the farms
    sea: bool = False  # T11: and so a beach
    city: bool = False  # with a port and an all-weather airfield
    notes: Annotated[Prose, Field(max_length=400)] = ""


TERRAINS = {
    "C": TerrainKind.model_construct(
        name="coastal",
        look="coast",
        town="D6+2",
        farms="2D6",
        hills=2,
        wadi=True,
        fields=True,
        sea=True,
        city=True,
        notes="The farms are fortified, among fields, orchards, walls and woods. "
        "Add wadis, streams and low hills.",
    ),
    "CH": TerrainKind.model_construct(
        name="coastal hills", look="coast-hills", town="D6+2", hills=5, sea=True
    ),
    "H": TerrainKind.model_construct(
        name="hills", look="hills", town="D3", hills=7, notes="Add ridges and scrub."
    ),
    "P": TerrainKind.model_construct(
        name="plains",
        farms="2D6",
        hills=1,
        wadi=True,
        fields=True,
        notes="Add wadis, fields and orchards.",
    ),
    "V": TerrainKind.model_construct(
        name="valley",
        look="valley",
        farms="2D6",
        hills=3,
        river=True,
        fields=True,
        notes="Add fields and orchards.",
    ),
}
REBUILT_TERRAINS = ("H", "P", "V")  # the authors' notes have no recipe for these

PoorDay = Annotated[Whole, Field(ge=0, le=MAX_DAYS)]  # 0 is never


class Climate(Table):
    """T8: what the weather is called, and the poor day from which each effect holds."""

    fair: Name = "fair"
    poor: Name = "poor"
    look: Annotated[Sky, one_of(Sky)] = "rain"
    going: Name = "mud"  # what spoils the fair-weather roads and airfields
    # By poor days, from the first.
    on_the_tables: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_DAYS)] = (
        "light mud",
        "light mud",
        "medium mud",
    )
    no_drops_from: PoorDay = 1
    bad_going_from: PoorDay = 2
    no_air_from: PoorDay = 3
    ends_from: PoorDay = 3

    @property
    def worst(self) -> int:
        """The poor day after which nothing changes."""
        stages = (self.no_drops_from, self.bad_going_from, self.no_air_from, self.ends_from)
        return max(*stages, len(self.on_the_tables))

    def stops_drops(self, poor_days: int) -> bool:
        return 0 < self.no_drops_from <= poor_days

    def spoils_going(self, poor_days: int) -> bool:
        return 0 < self.bad_going_from <= poor_days

    def stops_air(self, poor_days: int) -> bool:
        return 0 < self.no_air_from <= poor_days

    def ends_it(self, poor_days: int) -> bool:
        return 0 < self.ends_from <= poor_days

    def table(self, poor_days: int) -> str:
        """The state of the ground on the tables; nothing before the first poor day."""
        return self.on_the_tables[:poor_days][-1] if poor_days else ""

    def sky(self, poor: bool) -> str:
        return self.poor if poor else self.fair

    def glyph(self, poor: bool) -> str:
        return self.look if poor else "sun"


Ratio = Annotated[float, Field(ge=0.01, le=100, allow_inf_nan=False)]


class Thresholds(Table):
    """T30: the points of the side with the burden, as a multiple of its enemy's."""

    burden: SideWord = ALLIES
    major_victory: Ratio = 2  # at least
    minor_victory: Ratio = 1.5  # at least
    draw: Ratio = 1.25  # more than
    minor_defeat: Ratio = 1  # at least

    @property
    def ratios(self) -> tuple[Fraction, ...]:
        """Exact, so that 11 to 10 reaches 1.1."""
        given = (self.major_victory, self.minor_victory, self.draw, self.minor_defeat)
        return tuple(Fraction(str(ratio)) for ratio in given)

    @model_validator(mode="after")
    def _falling(self) -> Self:
        if not self.major_victory > self.minor_victory > self.draw > self.minor_defeat:
            raise Fault("each figure must be lower than the one before, from a major victory down")
        return self
