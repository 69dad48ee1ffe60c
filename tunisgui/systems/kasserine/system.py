"""The referee's desk, as the core sees it."""

from collections.abc import Callable
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, get_args

from tunisgui.core.grammar import Form
from tunisgui.core.report import Act
from tunisgui.core.scenario import MAX_LINKS, MAX_PLACES, MAX_UNITS
from tunisgui.core.sides import ENEMY, SIDES
from tunisgui.core.system import Prompt, Setting, System
from tunisgui.core.text import count
from tunisgui.core.vocabulary import Names, Number, Prose, Vocabulary
from tunisgui.systems.kasserine import prompts, random_play, secrets, supply
from tunisgui.systems.kasserine.chart import KasserineChart
from tunisgui.systems.kasserine.commands import GRAMMAR
from tunisgui.systems.kasserine.offers import Offers
from tunisgui.systems.kasserine.rules import turn
from tunisgui.systems.kasserine.rules.play import RULES, Play
from tunisgui.systems.kasserine.scenario import KasserineScenario, Weather
from tunisgui.systems.kasserine.state import KasserineView, State, Unit
from tunisgui.systems.kasserine.theatre import Theatre

if TYPE_CHECKING:
    from tunisgui.systems.kasserine.drafting import KasserineDrafting


class Kasserine(System[KasserineScenario, State, KasserineView]):
    name = "kasserine"
    scenario_model = KasserineScenario
    state_model = State
    grammar = GRAMMAR
    why_rebuilt = "Our own, for practice, and not the published ones"
    limits = MappingProxyType(
        {
            "place": MAX_PLACES,
            "road": MAX_LINKS,
            "wadi": MAX_LINKS,
            "unit": MAX_UNITS,
            "air": MAX_UNITS,
        }
    )

    def __init__(self, scenario: KasserineScenario) -> None:
        super().__init__(scenario)
        self.theatre = Theatre(scenario)
        self.sides = scenario.sides.drawn()
        self.chart = KasserineChart(self.theatre)
        self._hexes = self.theatre.map.words("hex", {p.at: p.name for p in scenario.place})

    def start(self) -> State:
        return turn.opening(self.theatre)

    def carry_out(self, state: State, command: object, act: Act) -> State:
        play = Play(self.theatre, state, act)
        RULES.carry_out(play, command, state.step)
        return play.state

    def view(self, state: State, audience: str) -> KasserineView:
        theatre, shown = self.theatre, secrets.known_to(state, audience)
        return KasserineView.model_construct(
            audience=audience,
            position=shown,
            unsupplied=tuple(u.id for s in SIDES for u in supply.out_of_supply(theatre, shown, s)),
            score={side: turn.score(theatre, shown, side) for side in SIDES},
        )

    def turn(self, state: State) -> str:
        return f"Turn {state.turn}, {self.theatre.side_name(state.side)}"

    def step(self, view: KasserineView) -> str:
        return f"{view.position.side} {view.position.step}"

    def prompt(self, view: KasserineView) -> Prompt:
        return prompts.prompt(self.theatre, view)

    def vocabulary(self, view: KasserineView) -> Vocabulary:
        theatre, state, hexes = self.theatre, view.position, self._hexes
        units = Names("unit", state.units)
        fighters = state.aftermath.fighters if state.aftermath else ()
        due = turn.arrivals(theatre, state, state.side)
        enemies = state.on_map(ENEMY[state.side])

        def those(fits: Callable[[Unit], object]) -> Names:
            return units.offering(
                {u.id: theatre.spec(u).name for u in state.units.values() if fits(u)}
            )

        def own(unit: Unit) -> bool:
            return unit.hex is not None and unit.side == state.side

        air = Names("air unit", state.air).offering({s.id: s.name for s in theatre.air.values()})
        entries = (at for at, entry in theatre.entries.items() if entry.side == state.side)
        return {
            "UNIT": units,
            "UNIT_OWN": those(own),
            "UNIT_ENEMY": those(lambda unit: unit.hex and not own(unit)),
            "UNIT_DUE": those(lambda unit: unit in due),
            "UNIT_ENGINEER": those(lambda u: own(u) and theatre.spec(u).type == "engineer"),
            "UNIT_REDUCED": those(lambda unit: own(unit) and unit.reduced),
            "UNIT_FIGHTING": those(lambda unit: unit.hex and unit.id in fighters),
            "AIR": air,
            "HEX": hexes,
            "HEX_ENEMY": hexes.offering({unit.at: unit.id for unit in enemies}),
            "HEX_ENTRY": hexes.offering(dict.fromkeys(entries, "")),
            "HEX_BRIDGE": hexes.offering(dict.fromkeys(theatre.bridges, "")),
            "SIDE": self.scenario.sides.words(),
            "WEATHER": Names("weather", get_args(Weather), shorten=True),
            "ATTACK": Number("attack's number", 1, 9999),
            "DIE": Number("die", 1, 6),
            "DIE_COMBAT": Number("die", 1, theatre.faces),
            "TURN": Number("turn", 1, self.scenario.settings.turns),
            "NUMBER": Number("number", 0, 9999),
            "TEXT": Prose("text"),
        }

    def random_command(self, view: KasserineView, rng: Random) -> object | None:
        return random_play.random_command(Offers(self.theatre, view), rng)

    def timely(self, view: KasserineView, form: Form) -> bool:
        return RULES.timely(form.command, view.position.step)

    def settings(self) -> list[Setting]:
        chosen = self.scenario.settings
        lengths = tuple((n, count(n, "turn")) for n in sorted({3, 6, 11, chosen.turns}))
        games = (("single", "One box"), ("combined", "The combined game"))
        rests = (
            ("own-turn", "In their own side's next turn"),
            ("as-printed", "In the next enemy turn, as printed"),
        )
        return [
            Setting("turns", "Length (K2)", lengths, chosen.turns),
            Setting("game", "Game (CG1 to CG3)", games, chosen.game),
            Setting("interceptors", "Interceptors fly again (HR1)", rests, chosen.interceptors),
        ]

    @classmethod
    def drafting(cls) -> "KasserineDrafting":
        from tunisgui.systems.kasserine.drafting import KasserineDrafting

        return KasserineDrafting()

    def summary(self) -> str:
        scenario = self.scenario
        return (
            f"{count(len(self.theatre.ground), 'hex', 'hexes')}, "
            f"{count(len(scenario.unit), 'unit')}, "
            f"{count(len(scenario.air), 'air unit')}"
        )


SYSTEM = Kasserine
