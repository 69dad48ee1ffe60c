"""Turns a Tunis view into the neutral picture, the strip and the text of the situation."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from tunisgui.core.picture import (
    Action,
    Arrow,
    Badge,
    Card,
    Counter,
    Grab,
    Hop,
    Picture,
    Pin,
    Preview,
)
from tunisgui.core.system import Chart
from tunisgui.core.text import count, listing
from tunisgui.systems.tunis import cards
from tunisgui.systems.tunis import commands as c
from tunisgui.systems.tunis.dragging import Dragging
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND
from tunisgui.systems.tunis.rules.victory import verdict_name
from tunisgui.systems.tunis.sheet import sheet
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.view import TunisView, UnitView
from tunisgui.systems.tunis.vocabulary import is_new
from tunisgui.systems.tunis.words import (
    ALLIES,
    AXIS,
    BEFORE_MOVEMENT,
    ENEMY,
    PHASES,
    PULSES,
    Size,
    rides,
)

_STEPS = {
    "draw": "Draw and entry",
    "orders": "Orders",
    "battles": "Battles",
    "reorganise": "Reorganising",
    "finished": "Finished",
}


class TunisChart(Chart[TunisView]):
    def __init__(self, theatre: Theatre) -> None:
        self._theatre = theatre
        self._dragging = Dragging(theatre)
        self.sheet = sheet(theatre)

    def picture(self, view: TunisView) -> Picture:
        units = view.units.values()
        muddy = view.poor_days >= 2
        planned: dict[tuple[str, str, str], list[str]] = {}
        for unit in units:
            if unit.assault:
                glyph = "airborne" if unit.assault.kind == "drop" else "amphibious"
                planned.setdefault((unit.assault.box, unit.side, glyph), []).append(unit.id)
        return Picture(
            counters=tuple(self.counter(unit) for unit in units if unit.box),
            tray=tuple(self.counter(u) for u in units if u.status == "waiting" or u.entering),
            owners=view.control,
            battles={box: battle.result is not None for box, battle in view.battles.items()},
            standoffs=tuple(contest.boxes for contest in view.contests),
            closed_gates=frozenset(view.closed_entries),
            minor_links=self._theatre.settings.mud_roads if muddy else "open",
            rain=min(view.poor_days, 3),
            arrows=(*self._orders(view), *self._retreats(view)),
            pins=tuple(Pin(*key, tuple(ids)) for key, ids in planned.items()),
        )

    def counter(self, unit: UnitView) -> Counter:
        return Counter(
            id=unit.id,
            side=unit.side,
            colour=self._theatre.scenario.nations[unit.nation].colour,
            place=unit.box,
            short=unit.short,
            symbol=unit.type,
            echelon=get_args(Size).index(unit.size) + 1,
            mobility=unit.mobility,
            note=unit.assault.box if unit.assault else unit.box or "",
            hops=tuple(
                Hop(PHASES.index(leg.phase) if leg.phase else len(PHASES), leg.start, leg.end)
                for leg in unit.legs
            ),
        )

    def reach(self, view: TunisView, grab: Grab) -> Mapping[str, str]:
        return self._dragging.reach(view, grab)

    def preview(self, view: TunisView, grab: Grab, place: str) -> Preview:
        return self._dragging.preview(view, grab, place)

    def counter_card(self, view: TunisView, counter: str) -> Card:
        return cards.unit_card(self._theatre, view, view.units[counter])

    def place_card(self, view: TunisView, place: str) -> Card:
        return cards.box_card(self._theatre, view, place)

    def actions(self, view: TunisView, counters: Sequence[str]) -> list[Action]:
        units = [view.units[unit] for unit in counters]
        if view.step not in BEFORE_MOVEMENT or not all(view.commands(u.side) for u in units):
            return []
        actions = []
        if ordered := tuple(unit.id for unit in units if unit.route):
            actions.append(Action("Hold", c.Hold(ordered)))
        if view.step == "orders" and (lapsed := tuple(u.id for u in units if u.unfinished)):
            actions.append(Action("Resume route", c.Resume(lapsed)))
        if len(units) == 1 and units[0].commandeer_needs is not None:
            actions.append(Action("Commandeer", c.Commandeer(units[0].id)))
        if units and all(is_new(unit) and unit.side == units[0].side for unit in units):
            actions += self._ways_on(view, units)
        return actions

    def strip(self, view: TunisView) -> list[Badge]:
        theatre, score, roll = self._theatre, view.score, view.weather_today
        sky = "Not rolled" if roll is None else "Poor" if roll.poor else "Fair"
        if view.poor_days:
            sky += f" · {count(view.poor_days, 'poor day')}"
        glyph = "die" if roll is None else "rain" if roll.poor else "sun"
        step = _STEPS.get(view.step) or f"Phase {view.phase or 'A'}{' done' * bool(view.phase)}"
        if view.contests:
            step = f"Phase {PHASES[PHASES.index(view.phase) + 1] if view.phase else 'A'}: head-on"
        as_of = f"Published on day {score.published_on}" if score.published_on else "As it stands"
        verdict = verdict_name(theatre, score.verdict)
        return [
            Badge(f"Day {view.day} of {view.days}", view.date),
            Badge("Weather", sky, glyph, "weather"),
            Badge("Pulse" if view.step == "movement" else "Step", step, "", "pulses"),
            Badge(theatre.side(ALLIES).name, str(score.allies), f"side:{ALLIES}", "victory"),
            Badge(theatre.side(AXIS).name, str(score.axis), f"side:{AXIS}", "victory"),
            Badge(
                "Verdict" if view.step == "finished" else as_of,
                verdict[0].upper() + verdict[1:],
                "",
                "victory",
            ),
        ]

    def situation(self, view: TunisView) -> list[str]:
        theatre = self._theatre
        lines = list(super().situation(view))
        places: dict[tuple[str, str], list[str]] = {}
        for unit in view.units.values():
            going = f" (to {unit.route[-1]})" if unit.route else ""
            places.setdefault((unit.side, cards.whereabouts(view, unit)), []).append(
                unit.id + going
            )
        for (side, where), ids in sorted(places.items()):
            lines.append(f"{theatre.side(side).name}, {where}: {listing(ids)}")
        for box, battle in view.battles.items():
            stance = cards.stance_words(theatre, view, battle)
            lines.append(
                f"Battle at {box}: {cards.result_words(theatre, battle)}. {stance}".strip()
            )
            for unit_id, arrival in battle.arrivals.items():
                lines.append(f"  {unit_id}: {cards.arrival_words(theatre, arrival)}")
        return lines

    def _ways_on(self, view: TunisView, units: list[UnitView]) -> Iterator[Action]:
        theatre, side, ids = self._theatre, units[0].side, tuple(unit.id for unit in units)
        entries = [box for box in theatre.entries_of[side] if box not in view.closed_entries]
        if entries:
            yield Action("Enter at", menu=tuple(Action(box, c.Enter(ids, box)) for box in entries))
        listed = units[0].listed
        if listed in ASSAULT_KIND and all(unit.listed == listed for unit in units):
            label, command = ("Drop on", c.Drop) if listed == "airborne" else ("Land at", c.Land)
            if boxes := self._dragging.assault_boxes(view, side, ASSAULT_KIND[listed]):
                yield Action(label, menu=tuple(Action(b, command(ids, b)) for b in sorted(boxes)))
        if any(unit.entering or unit.assault for unit in units):
            yield Action("Wait off the map", c.Wait(ids))

    def _orders(self, view: TunisView) -> Iterator[Arrow]:
        routes: dict[tuple[str, tuple[str, ...], int], list[str]] = {}
        gone = PHASES[: PHASES.index(view.phase) + 1] if view.phase else ""
        for unit in view.units.values():
            if not unit.route or unit.box is None:
                continue
            riding = rides(unit.mobility)
            phases = self._theatre.timing(unit.box, unit.route, riding, view.poor_days)
            if riding:
                left = sum(pulse not in gone for pulse in PULSES) + unit.paid
                phases = [phase for phase in phases if PULSES.index(phase) < left]
            reached = sum(riding or phase not in gone for phase in phases)
            routes.setdefault((unit.side, (unit.box, *unit.route), reached), []).append(unit.id)
        return (Arrow(*key, tuple(ids)) for key, ids in routes.items())

    @staticmethod
    def _retreats(view: TunisView) -> Iterator[Arrow]:
        for box, battle in view.battles.items():
            leaving = dict(battle.withdrawals)
            if battle.result and battle.result.winner and battle.result.retreat:
                leaving[ENEMY[battle.result.winner]] = battle.result.retreat
            for side, to in leaving.items():
                yield Arrow(side, (box, to), 1, retreat=True)
