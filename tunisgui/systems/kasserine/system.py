"""The referee's desk, as the host sees it."""

from collections.abc import Callable
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, get_args

from tunisgui.engine.text import count
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Names, Number, Prose, Vocabulary
from tunisgui.presentation.controls import Prompt, Setting
from tunisgui.scenario.model import MAX_LINKS, MAX_PLACES, MAX_UNITS
from tunisgui.scenario.sides import ENEMY, SIDES
from tunisgui.systems.base.system import System
from tunisgui.systems.kasserine import ai as random_play
from tunisgui.systems.kasserine import views as secrets
from tunisgui.systems.kasserine.language import GRAMMAR
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.scenario import MAX_SHIFT, KasserineScenario, Weather
from tunisgui.systems.kasserine.model.state import KasserineView, State, Unit
from tunisgui.systems.kasserine.presentation import prompts
from tunisgui.systems.kasserine.presentation.offers import Offers
from tunisgui.systems.kasserine.presentation.presenter import KasserinePresenter
from tunisgui.systems.kasserine.rules import supply, turn
from tunisgui.systems.kasserine.rules.context import RULES

if TYPE_CHECKING:
    import networkx


class Kasserine(System[KasserineScenario, CompiledScenario, State, KasserineView]):
    name = "kasserine"
    scenario_model = KasserineScenario
    state_model = State
    grammar = GRAMMAR
    rules = RULES
    editor_support = "editor:KasserineEditorSupport"
    has_side_copies = True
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
        self.compiled = CompiledScenario(scenario)
        self.sides = scenario.sides.drawn()
        self.presenter = KasserinePresenter(self.compiled)
        self._hexes = self.compiled.map.words(
            "hex", {p.at: p.name for p in scenario.place}, self.compiled.north_hexes
        )

    def start(self) -> State:
        return turn.opening(self.compiled)

    def view(self, state: State, audience: str) -> KasserineView:
        compiled, shown = self.compiled, secrets.known_to(state, audience)
        return KasserineView.model_construct(
            audience=audience,
            position=shown,
            unsupplied=tuple(u.id for s in SIDES for u in supply.out_of_supply(compiled, shown, s)),
            score={side: turn.score(compiled, shown, side) for side in SIDES},
        )

    def position(self, view: KasserineView) -> State:
        return view.position

    def turn(self, state: State) -> str:
        return f"Turn {state.turn}, {self.compiled.side_name(state.side)}"

    def step(self, view: KasserineView) -> str:
        return view.position.step

    def prompt(self, view: KasserineView) -> Prompt:
        return prompts.prompt(self.compiled, view)

    def vocabulary(self, view: KasserineView) -> Vocabulary:
        compiled, state, hexes = self.compiled, view.position, self._hexes
        units = Names("unit", state.units)
        fighters = state.aftermath.fighters if state.aftermath else ()
        due = turn.arrivals(compiled, state, state.side)
        enemies = state.on_map(ENEMY[state.side])

        def those(fits: Callable[[Unit], object]) -> Names:
            return units.offering(
                {u.id: compiled.spec(u).name for u in state.units.values() if fits(u)}
            )

        def own(unit: Unit) -> bool:
            return unit.hex is not None and unit.side == state.side

        air = Names("air unit", state.air).offering({s.id: s.name for s in compiled.air.values()})
        entries = (at for at, entry in compiled.entries.items() if entry.side == state.side)
        return {
            "UNIT": units,
            "UNIT_OWN": those(own),
            "UNIT_ENEMY": those(lambda unit: unit.hex and not own(unit)),
            "UNIT_DUE": those(lambda unit: unit in due),
            "UNIT_ENGINEER": those(lambda u: own(u) and compiled.spec(u).type == "engineer"),
            "UNIT_REDUCED": those(lambda unit: own(unit) and unit.reduced),
            "UNIT_FIGHTING": those(lambda unit: unit.hex and unit.id in fighters),
            "AIR": air,
            "HEX": hexes,
            "HEX_ENEMY": hexes.offering({unit.at: unit.id for unit in enemies}),
            "HEX_ENTRY": hexes.offering(dict.fromkeys(entries, "")),
            "HEX_BRIDGE": hexes.offering(dict.fromkeys(compiled.bridges, "")),
            "SIDE": self.scenario.sides.words(),
            "WEATHER": Names("weather", get_args(Weather), shorten=True),
            "ATTACK": Number("attack's number", 1, 9999),
            "COLUMNS": Number("number of columns", 0, MAX_SHIFT),
            "WAY": Names("way to shift", ("left", "right")),
            "DIE": Number("die", 1, 6),
            "DIE_COMBAT": Number("die", 1, compiled.faces),
            "TURN": Number("turn", 1, self.scenario.settings.turns),
            "NUMBER": Number("number", 0, 9999),
            "TEXT": Prose("text"),
        }

    def random_command(self, view: KasserineView, rng: Random) -> Command | None:
        return random_play.random_command(Offers(self.compiled, view), rng)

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

    def graph(self) -> "networkx.Graph[str]":
        from tunisgui.systems.base.graph import grid_graph

        base_map, scenario = self.presenter.base_map, self.scenario
        return grid_graph(base_map, self.compiled.grid, scenario.place, scenario.road)

    def summary(self) -> str:
        scenario = self.scenario
        return (
            f"{count(len(self.compiled.ground), 'hex', 'hexes')}, "
            f"{count(len(scenario.unit), 'unit')}, "
            f"{count(len(scenario.air), 'air unit')}"
        )


SYSTEM = Kasserine
