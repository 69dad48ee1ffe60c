"""How the desk looks."""

from collections.abc import Mapping, Sequence

from tunisgui.engine.text import count
from tunisgui.presentation.controls import Action
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.panels import Section
from tunisgui.presentation.paper import Block, Paper, Tabular
from tunisgui.presentation.picture import Badge, Card, Listing, Picture, Rung, spot_point
from tunisgui.presentation.presenter import Presenter
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.calendar import span
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import ROAD, CreteView
from tunisgui.systems.crete.presentation import cards, dragging, drawing, due, panels, papers
from tunisgui.systems.crete.presentation.offers import Offers
from tunisgui.systems.crete.rules import supply
from tunisgui.systems.crete.rules.turn import verdict

_PHASES = {"setup": "Set-up", "command": "Command Phase", "table": "On the table"}


class CretePresenter(Presenter[CreteView]):
    pages = tuple(panels.PAGES)
    overlays = ("Supply paths",)

    def __init__(self, compiled: CompiledScenario) -> None:
        self._compiled = compiled
        self.base_map = drawing.base_map(compiled)

    def picture(self, view: CreteView) -> Picture:
        return drawing.picture(self._compiled, view)

    def overlaid(self, picture: Picture, view: CreteView, overlay: str) -> Picture:
        paths = drawing.supply_paths(self._compiled, view.position)
        return picture.replace(shapes=(*picture.shapes, *paths))

    def reach(self, view: CreteView, grab: Grab) -> Mapping[str, str]:
        return {}

    def preview(self, view: CreteView, grab: Grab, place: str) -> Preview:
        return dragging.preview(Offers(self._compiled, view), grab, spot_point(place))

    def counter_card(self, view: CreteView, counter: str) -> Card:
        return cards.counter(self._compiled, view.position, counter)

    def place_card(self, view: CreteView, place: str) -> Card:
        return cards.place(self._compiled, view.position, spot_point(place))

    def actions(self, view: CreteView, counters: Sequence[str]) -> list[Action]:
        offers, state = Offers(self._compiled, view), view.position
        stands = [state.stands[name] for name in counters if name in state.stands]
        if stands:
            return offers.for_stands(stands) if stands[0].at else offers.for_reserve(stands)
        if len(counters) != 1:
            return []
        if (name := counters[0]) in state.hidden:
            return offers.for_partisan(name)
        if (cache := state.caches.get(name)) and cache.at:
            return offers.for_cache(cache, cache.at)
        if name in state.aircraft:
            return offers.for_aircraft(state.aircraft[name])
        if name == drawing.STORES:
            return offers.form("Commit stores", c.Resupply)
        return offers.form("Lay a minefield", c.Mine)

    def strip(self, view: CreteView) -> list[Badge]:
        compiled, state = self._compiled, view.position
        light = compiled.clock.light(state.turn)
        glyph = {"day": "sun", "night": "moon"}.get(light, "twilight")
        out = sum(bool(supply.why_out(state, stand)) for stand in state.on_table(ALLIES))
        label = compiled.sides.allies.name
        if light == "night":
            cut = supply.line(compiled, state, ROAD).why_cut
            label = "Road cut" if cut else f"Road open {span(state.road_turns)}"
        badges = [
            Badge(
                f"Turn {state.turn} of {state.last_turn}",
                compiled.clock.when(state.turn),
                "clock",
                "due",
            ),
            Badge("Clear", light.capitalize(), glyph, "due"),
            Badge("Now", _PHASES.get(state.step) or verdict(compiled, state), "", "due"),
            Badge(
                label, f"{out} out of supply" if out else "In supply", f"side:{ALLIES}", "supply"
            ),
        ]
        if view.commands(AXIS):
            badges.append(Badge("Stores", count(state.stores, "ton"), f"side:{AXIS}", "airborne"))
        if state.ships():
            badges.append(Badge("Destroyers", str(state.ships()), "ship", "sea"))
        return badges

    def ladder(self, view: CreteView) -> list[Rung]:
        step = view.position.step
        return [
            Rung("1", _PHASES["command"], step in ("table", "finished"), step == "command"),
            Rung("2", _PHASES["table"], step == "finished", step == "table"),
        ]

    def sections(self, view: CreteView, page: str) -> list[Section]:
        build = next(build for each, build in panels.PAGES.items() if each.key == page)
        return list(build(Offers(self._compiled, view)))

    def listings(self, view: CreteView) -> list[Listing]:
        return papers.listings(Offers(self._compiled, view))

    def papers(self, view: CreteView) -> list[Paper]:
        return papers.papers(Offers(self._compiled, view))

    def rulings(self) -> Sequence[Block]:
        return papers.RULINGS

    def summing_up(self, final: CreteView) -> list[Block]:
        state, clock = final.position, self._compiled.clock
        events = tuple((clock.when(event.turn), event.text) for event in state.events)
        return [*self._standing(final), Tabular(("When", "What"), events, (20, 80))]

    def chronicle(self, then: CreteView, final: CreteView) -> list[Block]:
        turn = then.position.turn
        return [event.text for event in then.position.events if event.turn == turn]

    def _standing(self, view: CreteView) -> list[str]:
        lines = [f"{badge.label}: {badge.value}" for badge in self.strip(view)]
        for side in SIDES:
            stands = [stand for stand in view.position.stands.values() if stand.side == side]
            lines.append(
                f"{self._compiled.sides.of(side).adjective} forces: "
                f"{count(sum(bool(s.at) for s in stands), 'stand')} on the table, "
                f"{sum(s.eliminated for s in stands)} lost"
            )
        return lines

    def situation(self, view: CreteView) -> list[str]:
        compiled, state, offers = self._compiled, view.position, Offers(self._compiled, view)
        lines = self._standing(view)
        lines += [f"Due: {item.row.text}" for item in due.now(offers)]
        lines += [f"{compiled.clock.when(turn)}: {what}" for turn, what in due.later(offers)]
        lines += [
            f"{s.id} {compiled.ground.where(s.spot)} {cards.condition(state, s)}".strip()
            for s in state.on_table()
        ]
        lines += [f"{p.id}: {cards.task(compiled, state, p)}" for p in state.aircraft.values()]
        lines += [f"{name} at {compiled.ground.where(at)}" for name, at in cards.things(state)]
        hidden = state.hidden.items()
        return lines + [f"{n} hides at {compiled.ground.where(at)}" for n, at in hidden if at]
