"""Everything fixed for one game. Making it checks the scenario's references."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import get_args

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import fold
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.scenario.model import Fault, known_name, unique
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.crete.model.calendar import Calendar
from tunisgui.systems.crete.model.scenario import (
    MAX_TURNS,
    Charts,
    CreteScenario,
    Heading,
    Method,
    Profile,
    Quality,
    StandSpec,
    StandType,
    WorkKind,
)
from tunisgui.systems.crete.model.state import HQS, VEHICLES, WORKS, Plan, Stand, State
from tunisgui.systems.crete.model.tabletop import Feature, Tabletop

QUALITIES: tuple[Quality, ...] = get_args(Quality)
HEADINGS: tuple[Heading, ...] = get_args(Heading)


def type_name(kind: str) -> str:
    names = {"battalion-hq": "Battalion HQ", "company-hq": "Company HQ"}
    return names.get(kind, kind.replace("machine-", "machine ").capitalize())


class CompiledScenario:
    def __init__(self, scenario: CreteScenario) -> None:
        self.scenario, self.tables, self.charts = scenario, scenario.tables, scenario.charts
        self.sides = scenario.sides
        # A scenario that keeps our charts is labelled so, whether or not it says it.
        ours = ["charts"] * (vars(scenario.charts) == vars(Charts.model_construct()))
        self.rebuilt = tuple(dict.fromkeys((*scenario.rebuilt, *ours)))
        self.clock, self.ground = Calendar(scenario.hours), Tabletop(scenario)
        self.turns = {self.clock.when(turn): turn for turn in range(1, MAX_TURNS + 1)}
        unique((profile.type for profile in scenario.profile), "type", "profile", "type")
        self.profiles = {kind: Profile.model_construct(type=kind) for kind in get_args(StandType)}
        self.profiles |= {profile.type: profile for profile in scenario.profile}
        self._ids = unique((stand.id for stand in scenario.stand), "stand id", "stand", "id")
        self._convoys = {fold(s.convoy): s.convoy for s in scenario.stand if s.convoy}
        self.convoys = tuple(self._convoys.values())
        self.stands = {s.id: self._stand(s, index) for index, s in enumerate(scenario.stand)}
        self.order = {name: index for index, name in enumerate(self.stands)}
        self._check_chain()
        self._check_aircraft()
        self._commit_waves()

    def flying(self, turn: int) -> bool:
        return self.scenario.settings.night_flying or self.clock.light(turn) != "night"

    def benighted(self, stand: Stand, turn: int) -> bool:
        """C2: whether the night rules tell against it."""
        return self.clock.light(turn) == "night" and not stand.new_zealand

    def quality(self, stand: Stand, turn: int) -> Quality:
        lost = self.charts.night_quality * self.benighted(stand, turn)
        return QUALITIES[max(0, QUALITIES.index(stand.quality) - lost)]

    def morale(self, stand: Stand, turn: int) -> int:
        return stand.morale - self.charts.night_morale * self.benighted(stand, turn)

    def digging(self, kind: WorkKind) -> int:
        """C11: the turns that it takes one stand."""
        return self.charts.digging[list(WORKS).index(kind)]

    def destroyed(self, state: State, name: str) -> bool:
        return state.damage.get(name, 0) >= self.ground.structures[name].strength

    def line_up(
        self, number: int, centre: Point, heading: Heading = "east", within: Feature | None = None
    ) -> list[Point]:
        """A point for each stand, in a line. One that would not be `within` goes to the centre."""
        bearing, gap = 45 * HEADINGS.index(heading), self.charts.spacing
        points = (
            self.ground.clamped(geometry.toward(centre, bearing, (n - (number - 1) / 2) * gap))
            for n in range(number)
        )
        return [p if within is None or within in self.ground.at(p) else centre for p in points]

    def plans(
        self, stands: Sequence[Stand], method: Method, turn: int, at: Point, heading: Heading
    ) -> list[Plan]:
        """C3: one for each stand, or the reason that they cannot come so."""
        for stand in stands:
            if stand.side != AXIS or not stand.in_reserve or stand.convoy:
                raise IllegalError(f"{stand.id} is not in the German airborne reserve.", "C3")
            if stand.type in VEHICLES:
                raise IllegalError(f"{stand.id} is a vehicle, and cannot be flown in.", "C3")
        self.check_flight(turn, at, method == "transport")
        field = self.ground.find(at, ("airfield",)) if method == "transport" else None
        points = self.line_up(len(stands), at, heading, field)
        for point in points:
            self.ground.check_land(point)
        return [Plan(method, turn, at, point) for point in points]

    def check_flight(self, turn: int, at: Point, lands: bool) -> None:
        if not self.flying(turn):
            raise IllegalError(f"{self.clock.when(turn)} is at night, when nothing flies.", "C5")
        self.ground.check_land(at)
        if lands and not self.ground.find(at, ("airfield",)):
            raise IllegalError(
                f"Transports need an airfield, and {self.ground.where(at)} is not on one.", "C3"
            )

    def _stand(self, spec: StandSpec, index: int) -> Stand:
        at = None
        if spec.x is not None and spec.y is not None:
            at = geometry.rounded((spec.x, spec.y))
            with _faulted("stand", index, "x"):
                self.ground.check_land(at)
        elif spec.side != AXIS or (spec.x, spec.y) != (None, None):
            raise Fault("needs both x and y; only Germans start off the table", "stand", index)
        elif spec.type in VEHICLES and not spec.convoy:
            raise Fault("a vehicle needs x and y, or a convoy (C3)", "stand", index)
        if spec.convoy and at:
            raise Fault("a stand in a convoy cannot start on the table", "stand", index, "convoy")
        return Stand(
            spec.id,
            spec.name or type_name(spec.type),
            spec.side,
            spec.type,
            spec.quality,
            spec.morale,
            hq=spec.hq and known_name(spec.hq, self._ids, "stand", "stand", index, "hq"),
            new_zealand=spec.new_zealand,
            convoy=self._convoys.get(fold(spec.convoy), ""),
            at=at,
            start=at,
        ).fresh()

    def _check_chain(self) -> None:
        """C7: platoons under an HQ, and companies under a battalion. So there is no loop."""
        for index, stand in enumerate(self.stands.values()):
            above = HQS[: HQS.index(stand.type)] if stand.type in HQS else HQS
            hq = self.stands.get(stand.hq)
            if hq and (hq.side != stand.side or hq.type not in above):
                raise Fault(f"{hq.id} is not a higher HQ of its own side", "stand", index, "hq")

    def _check_aircraft(self) -> None:
        unique((plane.id for plane in self.scenario.aircraft), "aircraft id", "aircraft", "id")
        for index, plane in enumerate(self.scenario.aircraft):
            if fold(plane.id) in self._ids:
                raise Fault(f"{plane.id} is also the id of a stand", "aircraft", index, "id")

    def _commit_waves(self) -> None:
        for index, wave in enumerate(self.scenario.wave):
            lead = self.stands[known_name(wave.stand, self._ids, "stand", "wave", index, "stand")]
            stands = company(self.stands, lead)
            if lead.plan:
                raise Fault(f"{lead.id} is already in an earlier wave", "wave", index, "stand")
            with _faulted("wave", index):
                at = geometry.rounded((wave.x, wave.y))
                plans = self.plans(stands, wave.method, wave.turn, at, wave.heading)
            self.stands |= {s.id: s.replace(plan=p) for s, p in zip(stands, plans, strict=True)}


@contextmanager
def _faulted(*where: str | int) -> Iterator[None]:
    """What the rules would refuse in play is a fault in the scenario."""
    try:
        yield
    except IllegalError as error:
        raise Fault(str(error).replace(". (", " ("), *where) from None


def company(stands: dict[str, Stand], lead: Stand) -> list[Stand]:
    """A stand off the table, with those of its own platoons that travel as it does."""

    def passage(stand: Stand) -> object:
        return stand.convoy, stand.plan and (stand.plan.turn, stand.plan.method)

    own = (s for s in stands.values() if s.hq == lead.id and s.type not in HQS)
    return [lead, *(s for s in own if s.in_reserve and passage(s) == passage(lead))]
