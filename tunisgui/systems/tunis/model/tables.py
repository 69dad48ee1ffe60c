"""The scenario's settings and tables, each with its default."""

import datetime
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tunisgui.scenario.model import REBUILT, Amount, Colour, Id, Table, Whole, Word, one_of
from tunisgui.scenario.sides import ALLIES, AXIS, SideId, SideWord
from tunisgui.systems.tunis.model.words import PHASES, PULSES

MAX_DAYS = 99
MAX_LANES = 500

Lane = Annotated[Whole, Field(ge=1, le=MAX_LANES)]
Pips = Annotated[Whole, Field(ge=0, le=7)]
Points = Annotated[Whole, Field(ge=0, le=1_000_000)]

SideList = Annotated[
    tuple[SideWord, ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]

Drops = Literal["never-again", "on-fair-days"]
MudRoads = Literal["slow", "closed"]
Winter = Literal["ends", "plays-on"]
Minutes = Literal["printed", "from-contact"]
Scoring = Literal["all", "supplied"]
Visibility = Literal["open", "hidden"]
OnOff = Literal["on", "off"]
Switch = Annotated[OnOff, one_of(OnOff, {"true": "on", "false": "off"})]


class Settings(Table):
    lanes: tuple[Lane, Lane] | None = None  # T3: the first and last lane kept
    days: Annotated[Whole, Field(ge=1, le=MAX_DAYS)] = 5  # T5
    drops_after_rain: Annotated[Drops, one_of(Drops)] = "never-again"  # T8
    mud_roads: Annotated[MudRoads, one_of(MudRoads)] = "slow"  # T8
    third_poor_day: Annotated[Winter, one_of(Winter)] = "ends"  # T8
    arrival_minutes: Annotated[Minutes, one_of(Minutes)] = "printed"  # T18
    scoring: Annotated[Scoring, one_of(Scoring)] = "all"  # T28
    visibility: Annotated[Visibility, one_of(Visibility)] = "open"  # T32
    air: Switch = "off"  # T27
    counting: Switch = "on"  # of stands and stores: T22, T24 and T25


class Tables(Table):
    start_date: Annotated[datetime.date, Field(le=datetime.date(9000, 1, 1))] = datetime.date(
        1942, 11, 17
    )
    timetable: tuple[datetime.time, ...] = tuple(datetime.time(h) for h in (8, 11, 14, 17, 20))
    day_minutes: Amount = 120
    # One figure a day; the last serves for all later days.
    draws: Annotated[tuple[Amount, ...], Field(min_length=1), REBUILT] = (12, 6)
    axis_draws: tuple[Amount, ...] = ()  # if given, `draws` is for the other side alone
    draws_lost_per_lane: Annotated[tuple[Amount, ...], Field(min_length=1)] = (2, 1)
    poor_weather_from: Annotated[tuple[Pips, ...], Field(min_length=1), REBUILT] = (5,)
    # One figure a day; no roll on later days.
    commandeer_at_most: Annotated[tuple[Pips, ...], REBUILT] = (4, 3, 2, 1)
    may_commandeer: SideList = (AXIS,)  # T12
    may_land: SideList = (ALLIES,)  # T11
    pulses: Annotated[Whole, Field(ge=1, le=len(PULSES))] = len(PULSES)  # T9
    mud_cost: Annotated[Whole, Field(ge=1, le=8)] = 4
    recon_bonus: Annotated[Whole, Field(ge=0, le=5)] = 2
    # One figure for each phase, A to K.
    table_minutes: Annotated[
        tuple[Amount, ...], Field(min_length=len(PHASES), max_length=len(PHASES))
    ] = (0, 0, 0, 0, 0, 0, 15, 30, 45, 45, 60)
    deploy_minutes: Amount = 30
    airfield_capacity: tuple[Amount, Amount] = (5, 2)  # all-weather, fair-weather
    # Allied and Axis points for each band, west to east.
    band_values: Annotated[tuple[tuple[Points, Points], ...], Field(min_length=1), REBUILT] = tuple(
        (2**band, 2 ** (6 - band)) for band in range(7)
    )

    def quota(self, day: int, side: SideId, lanes_left_out: int) -> int:
        """T6: the units that a side draws on a day."""
        draws = self.axis_draws if side == AXIS and self.axis_draws else self.draws
        return max(0, for_day(draws, day) - lanes_left_out * for_day(self.draws_lost_per_lane, day))


Factor = Annotated[float, Field(ge=0, le=100, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]


class StandIn(Table):
    """Our own way to settle a battle without a table. It is not Command Decision III."""

    # Company, battalion, regiment: assumed of a unit whose stands are unknown.
    usual_strength: tuple[Factor, Factor, Factor] = (6, 13, 17)
    dry_weapon: Share = 0.3
    cut_off: Share = 0.7
    squadron: Factor = 2
    laid_store: Factor = 0.3
    # Of C, CH, H, P and V, where the kind of terrain gives none.
    defence: tuple[Factor, Factor, Factor, Factor, Factor] = (1.2, 1.4, 1.5, 1.1, 1.2)
    # By poor days, from none.
    attack_in_mud: Annotated[tuple[Factor, ...], Field(min_length=1)] = (1, 0.9, 0.9, 0.75)
    steepness: Annotated[float, Field(ge=0.1, le=10)] = 2.5
    continues: Share = 0.4  # between equal sides
    loss_rate: Factor = 0.16
    winner_losses: Factor = 0.7
    loser_losses: Factor = 1.4
    ammunition_used: Factor = 0.6


# The tables whose defaults stand in for originals that we lack, and what to call them.
REBUILT_TABLES = {
    "draws": "draw table",
    "poor_weather_from": "weather table",
    "commandeer_at_most": "commandeering table",
    "band_values": "values of the middle bands",
}


def for_day(figures: tuple[int, ...], day: int) -> int:
    return figures[min(day, len(figures)) - 1]


class Nation(Table):
    side: SideWord
    colour: Colour
    foot_rides_in: bool = False  # T10
    commandeer_modifier: Annotated[Whole, Field(ge=-6, le=6)] = 0  # T12
    never_with: tuple[Word, ...] = ()  # T23: neither nation commands the other


class StandKind(Table):
    support: bool = False
    recon: bool = False  # T17
    weapon: bool = False  # T24: its ammunition is counted
    strength: Factor = 1  # in the stand-in


class Entry(Table):
    side: SideWord
    label: Id


NATIONS = {
    "british": Nation.model_construct(side="allies", colour="#d2ae6d"),
    "american": Nation.model_construct(side="allies", colour="#93a85e"),
    "french": Nation.model_construct(
        side="allies", colour="#86aedb", foot_rides_in=True, never_with=("british",)
    ),
    "german": Nation.model_construct(side="axis", colour="#555d63"),
    "italian": Nation.model_construct(side="axis", colour="#7a5540", commandeer_modifier=1),
}

STAND_KINDS = {
    "rifle": StandKind.model_construct(),
    "recon": StandKind.model_construct(recon=True, strength=0.8),
    "tank": StandKind.model_construct(weapon=True, strength=1.8),
    "engineer": StandKind.model_construct(),
    "cavalry": StandKind.model_construct(strength=0.8),
    "machine-gun": StandKind.model_construct(support=True),
    "mortar": StandKind.model_construct(support=True, weapon=True, strength=1.2),
    "anti-tank": StandKind.model_construct(support=True, weapon=True, strength=1.5),
    "anti-aircraft": StandKind.model_construct(support=True, weapon=True, strength=1.5),
    "artillery": StandKind.model_construct(support=True, weapon=True, strength=1.8),
}
