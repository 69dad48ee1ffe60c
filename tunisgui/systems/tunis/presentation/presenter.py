"""Turns a Tunis view into the neutral picture, the strip and the text of the situation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from tunisgui.engine.text import capital, count, listing
from tunisgui.engine.value import Command
from tunisgui.presentation.controls import Action, Focus, Open, Shortcut
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import (
    Arrow,
    Badge,
    Card,
    Counter,
    Hop,
    Picture,
    Pin,
    Rung,
    Shape,
    Sitting,
)
from tunisgui.presentation.presenter import Presenter
from tunisgui.presentation.schedule import Schedule
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import SquadronView, TunisView, UnitView
from tunisgui.systems.tunis.model.words import SUPPLY_PATHS
from tunisgui.systems.tunis.presentation import cards, schedule
from tunisgui.systems.tunis.presentation.base_map import base_map
from tunisgui.systems.tunis.presentation.dragging import Dragging
from tunisgui.systems.tunis.rules.chain import SIZES
from tunisgui.systems.tunis.rules.victory import verdict_name
from tunisgui.systems.tunis.views import hall as hall_view

if TYPE_CHECKING:
    from tunisgui.presentation.forms import InputForm, Typed
    from tunisgui.presentation.panels import Branch, Page, Section
    from tunisgui.presentation.paper import Block, Paper
    from tunisgui.presentation.recap import Recap
    from tunisgui.presentation.show import Programme

_BESIDE = 18
_STEPS = {
    "draw": "Draw and entry",
    "orders": "Orders",
    "battles": "Battles",
    "reorganise": "Reorganising",
    "finished": "Finished",
}


class TunisPresenter(Presenter[TunisView]):
    overlays = (SUPPLY_PATHS,)
    clock_note = "Each battle gets a table and a clock when movement ends."

    def __init__(self, compiled: CompiledScenario) -> None:
        self._compiled = compiled
        self._dragging = Dragging(compiled)
        self.base_map = base_map(compiled)
        self._spots = {place.name: (place.x, place.y) for place in self.base_map.places}

    def picture(self, view: TunisView) -> Picture:
        units = view.units.values()
        muddy = self._compiled.weather.spoils_going(view.poor_days)
        waiting = [self.counter(view, u) for u in units if u.status == "waiting" or u.entering]
        return Picture(
            counters=tuple(self.counter(view, unit) for unit in units if unit.box),
            tray=(*waiting, *(self._squadron(*item) for item in view.squadrons.items())),
            owners=view.control,
            battles={box: battle.result is not None for box, battle in view.battles.items()},
            standoffs=tuple(contest.boxes for contest in view.contests),
            closed_gates=frozenset(view.closed_entries),
            minor_links=self._compiled.settings.mud_roads if muddy else "open",
            rain=min(max(view.poor_days, 2), 3) if muddy else min(view.poor_days, 1),
            arrows=(*self._orders(view), *self._retreats(view)),
            pins=tuple(self._pins(view)),
            tables={box: table for box, table in view.hall.table_of.items() if table},
        )

    def counter(self, view: TunisView, unit: UnitView) -> Counter:
        phases = self._compiled.phases
        return Counter(
            id=unit.id,
            side=unit.side,
            colour=self._compiled.side(unit.side).colour,
            stripe=self._compiled.scenario.nations[unit.nation].colour,
            strength=cards.stands_words(view, unit),
            place=unit.box,
            short=unit.short,
            symbol=unit.type,
            echelon=SIZES.index(unit.size) + 1,
            mobility=unit.mobility,
            note=unit.assault.box if unit.assault else unit.box or "",
            flagged=bool(unit.cut_off or unit.dry or unit.doomed),
            hops=tuple(
                Hop(phases.index(leg.phase) if leg.phase else len(phases), leg.start, leg.end)
                for leg in unit.legs
            ),
        )

    def reach(self, view: TunisView, grab: Grab) -> Mapping[str, str]:
        return self._dragging.reach(view, grab)

    def preview(self, view: TunisView, grab: Grab, place: str) -> Preview:
        return self._dragging.preview(view, grab, place)

    def counter_card(self, view: TunisView, counter: str) -> Card:
        if counter in view.squadrons:
            return cards.squadron_card(counter, view.squadrons[counter])
        return cards.unit_card(self._compiled, view, view.units[counter])

    def recaps(self, view: TunisView) -> list[Recap]:
        from tunisgui.systems.tunis.presentation import recaps

        return recaps.recaps(self._compiled, view)

    def morning(self, then: TunisView, now: TunisView) -> list[Section]:
        from tunisgui.systems.tunis.presentation import morning

        return list(morning.sections(self._compiled, then, now))

    def in_words(self, view: TunisView, command: object) -> str:
        from tunisgui.systems.tunis.presentation.advice import in_words

        return in_words(view, command)

    def place_card(self, view: TunisView, place: str) -> Card:
        return cards.box_card(self._compiled, view, place)

    def actions(self, view: TunisView, counters: Sequence[str]) -> list[Action]:
        from tunisgui.systems.tunis.presentation.offers import Actions

        return Actions(self._compiled, view).of(counters)

    def pages_for(self, view: TunisView) -> Sequence[Page]:
        from tunisgui.systems.tunis.presentation.pages import index

        return index.pages(self._compiled, view)

    def sections(self, view: TunisView, page: str) -> Sequence[Section]:
        return self.sections_at(view, page, Focus())

    def sections_at(self, view: TunisView, page: str, focus: Focus) -> Sequence[Section]:
        from tunisgui.systems.tunis.presentation.pages import index

        return index.sections(self._compiled, view, page, focus)

    def form(self, view: TunisView, request: Open, typed: Typed, focus: Focus) -> InputForm:
        from tunisgui.systems.tunis.presentation.pages import index

        return index.form(self._compiled, view, request, typed, focus)

    def shortcuts(self, view: TunisView, umpire: bool) -> Sequence[Shortcut]:
        from tunisgui.systems.tunis.presentation.pages import index

        return index.shortcuts(self._compiled, view, umpire)

    def graft(self, view: TunisView, branch: Branch, onto: str, whole: bool) -> Preview:
        from tunisgui.systems.tunis.presentation.pages import forces

        return forces.graft(self._compiled, view, branch, onto, whole)

    def overlaid(self, picture: Picture, view: TunisView, overlay: str) -> Picture:
        """T26: each unit's path from an open entry, as far as this audience can tell."""
        compiled = self._compiled
        settled = [unit for unit in view.units.values() if unit.box and not unit.entering]
        boxes = {side: {str(u.box) for u in settled if u.side == side} for side in SIDES}
        lines, pins = [], list(picture.pins)
        for side in SIDES:
            if compiled.hidden and not view.commands(side):
                continue
            ways = compiled.board.ways_back(
                compiled.entries_of[side], boxes[ENEMY[side]] - boxes[side]
            )
            for box in sorted(boxes[side]):
                if box not in ways:
                    pins.append(Pin(box, side, "closed", "no path"))
                    continue
                while back := ways[box]:
                    lines.append(self._supply_line(side, box, back))
                    box = back
        return picture.replace(shapes=tuple(dict.fromkeys(lines)), pins=tuple(pins))

    def _supply_line(self, side: str, *boxes: str) -> Shape:
        """Dashes beside the road, which cannot be taken for an order."""
        shift = -_BESIDE if side == ALLIES else _BESIDE
        spots = (self._spots[box] for box in boxes)
        ends = tuple((x + shift, y + shift) for x, y in spots)
        return Shape("line", ends, "zone", colour=self._compiled.side(side).colour)

    def strip(self, view: TunisView) -> list[Badge]:
        compiled, score, roll = self._compiled, view.score, view.weather_today
        sky = "Not rolled" if roll is None else capital(compiled.weather.sky(roll.poor))
        if view.poor_days:
            sky += f" · {count(view.poor_days, 'poor day')}"
        glyph = "die" if roll is None else compiled.weather.glyph(roll.poor)
        step = _STEPS.get(view.step) or f"Phase {view.phase or 'A'}{' done' * bool(view.phase)}"
        if view.contests:
            step = f"Phase {compiled.next_phase(view.phase)}: head-on"
        as_of = f"Published on day {score.published_on}" if score.published_on else "As it stands"
        verdict = verdict_name(compiled, score.verdict)
        return [
            Badge(f"Day {view.day} of {view.day if view.last_day else view.days}", view.date),
            Badge("Weather", sky, glyph, "weather"),
            Badge("Pulse" if view.step == "movement" else "Step", step, "", "pulses"),
            Badge(compiled.side(ALLIES).name, str(score.allies), f"side:{ALLIES}", "victory"),
            Badge(compiled.side(AXIS).name, str(score.axis), f"side:{AXIS}", "victory"),
            Badge(
                "Verdict" if view.step == "finished" else as_of,
                verdict[0].upper() + verdict[1:],
                "",
                "victory",
            ),
        ]

    def ladder(self, view: TunisView) -> list[Rung]:
        done = self._compiled.phases_done(view.phase)
        now = done if view.step == "movement" else -1
        names = self._compiled.phase_names.items()
        rungs = [Rung(p, name, n < done, n == now) for n, (p, name) in enumerate(names)]
        if view.contests:
            # The one that is being played out: rolled and not yet chosen, or else next to roll.
            contest = min(view.contests, key=lambda c: (bool(c.choice), not c.rolls))
            rungs[now] = rungs[now]._replace(name=cards.contest_words(self._compiled, contest))
        return rungs

    def programme(self, view: TunisView) -> Programme:
        from tunisgui.systems.tunis.presentation import show

        return show.programme(self._compiled, view)

    def sittings(self, view: TunisView) -> list[Sitting]:
        return schedule.sittings(self._compiled, view)

    def reseating(self, then: TunisView, now: TunisView) -> Sequence[Command]:
        return hall_view.reseating(then, now)

    def schedule(self, view: TunisView) -> Schedule:
        return schedule.schedule(self._compiled, view)

    def papers(self, view: TunisView) -> list[Paper]:
        from tunisgui.systems.tunis.presentation import papers

        return list(papers.papers(self._compiled, view))

    def rulings(self) -> Sequence[Block]:
        from tunisgui.systems.tunis.presentation import papers

        return papers.rulings(self._compiled)

    def summing_up(self, final: TunisView) -> list[Block]:
        from tunisgui.systems.tunis.presentation import after_action

        return after_action.summing_up(self._compiled, final)

    def chronicle(self, then: TunisView, final: TunisView) -> list[Block]:
        from tunisgui.systems.tunis.presentation import after_action

        return after_action.chronicle(self._compiled, then, final)

    def situation(self, view: TunisView) -> list[str]:
        compiled = self._compiled
        lines = list(super().situation(view))
        places: dict[tuple[str, str], list[str]] = {}
        for unit in view.units.values():
            going = f" (to {unit.route[-1]})" if unit.route else ""
            places.setdefault((unit.side, cards.whereabouts(view, unit)), []).append(
                unit.id + going
            )
        for (side, where), ids in sorted(places.items()):
            lines.append(f"{compiled.side(side).name}, {where}: {listing(ids)}")
        for box, battle in view.battles.items():
            stance = cards.stance_words(compiled, view, battle)
            lines.append(
                f"Battle at {box}: {cards.result_words(compiled, view, box)}. {stance}".strip()
            )
            for unit_id, arrival in battle.arrivals.items():
                lines.append(f"  {unit_id}: {cards.arrival_words(compiled, arrival)}")
        return lines

    def _squadron(self, name: str, squadron: SquadronView) -> Counter:
        return Counter(
            id=name,
            side=squadron.side,
            colour=self._compiled.side(squadron.side).colour,
            stripe=self._compiled.scenario.nations[squadron.nation].colour,
            place=None,
            short=squadron.aircraft.split(" ")[0],
            symbol="aircraft",
            note=squadron.mission or "no base" * (squadron.base is None),
            tray="air",
        )

    @staticmethod
    def _pins(view: TunisView) -> Iterator[Pin]:
        groups: dict[tuple[str, str, str], list[str]] = {}
        for unit in view.units.values():
            if unit.assault:
                glyph = "airborne" if unit.assault.kind == "drop" else "amphibious"
                groups.setdefault((unit.assault.box, unit.side, glyph), []).append(unit.id)
        for name, squadron in view.squadrons.items():
            if squadron.mission:
                groups.setdefault((squadron.mission, squadron.side, "aircraft"), []).append(name)
        for key, names in groups.items():
            yield Pin(*key, names[0] if len(names) == 1 else f"×{len(names)}")
        for (box, side), laid in cards.works_by_box(view).items():
            yield Pin(box, side, "mines", str(sum(laid.values())))

    def _orders(self, view: TunisView) -> Iterator[Arrow]:
        routes: dict[tuple[str, tuple[str, ...], int], list[str]] = {}
        pulses = self._compiled.pulses
        gone = self._compiled.phases[: self._compiled.phases_done(view.phase)]
        for unit in view.units.values():
            if not unit.route or unit.box is None:
                continue
            riding = unit.rides
            phases = self._compiled.timing(unit.box, unit.route, riding, view.poor_days)
            if riding:
                left = sum(pulse not in gone for pulse in pulses) + unit.paid
                phases = [phase for phase in phases if pulses.index(phase) < left]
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
