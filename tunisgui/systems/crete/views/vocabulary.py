"""The names that an audience can use in commands."""

from collections.abc import Callable, Iterable
from typing import get_args

from tunisgui.engine.vocabulary import Kind, Measure, Names, Number, Prose, Vocabulary
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.crete.model.compiled import HEADINGS, QUALITIES, CompiledScenario
from tunisgui.systems.crete.model.scenario import MAX_PIN, Method, StandType, Weapon
from tunisgui.systems.crete.model.state import HQS, MARKS, WORKS, CreteView, Readiness, Stand
from tunisgui.systems.crete.rules import air, commitments, sea, small_rolls, supply


def _only(names: Names, offered: Iterable[str]) -> Names:
    return names.offering(dict.fromkeys(offered, ""))


class Words:
    def __init__(self, compiled: CompiledScenario) -> None:
        self._compiled, ground, sides = compiled, compiled.ground, compiled.sides
        turns = {f"turn {turn}": when for when, turn in compiled.turns.items()}
        self._times = Names("time", compiled.turns, aliases=turns)
        places = Names("place", ground.named, shorten=True)
        methods = Names("way to land", get_args(Method))
        winners = {word: s for s in SIDES for word in (sides.of(s).name, sides.of(s).adjective)}
        self._fixed: dict[str, Kind] = {
            "X": Measure("distance east", 0, ground.size[0]),
            "Y": Measure("distance south", 0, ground.size[1]),
            "DIE": Number("die", 1, 100),
            "HITS": Number("number of hits", 1, 50),
            "PIN": Number("pin", 0, MAX_PIN),
            "POINTS": Number("damage", 1, 999),
            "TONS": Number("number of tons", 1, 999),
            "MORALE": Number("morale", 1, 20),
            "NUMBER": Number("number", 0, 9999),
            "TEXT": Prose("text"),
            "METHOD": methods,
            "METHOD_STORES": Names("way to bring stores", ("parachute", "transport")),
            "HEADING": Names("heading", HEADINGS),
            "CAUSE": Names("cause of damage", ("artillery", "air")),
            "WEAPON": Names("weapon", get_args(Weapon)),
            "WORK": Names("field work", WORKS),
            "TYPE": Names("type of stand", get_args(StandType)),
            "QUALITY": Names("quality", QUALITIES),
            "MARK": Names("mark", MARKS),
            "READINESS": Names("state of an aircraft", get_args(Readiness)),
            "SIDE": sides.words(),
            "WINNER": Names("side or draw", ("draw", *SIDES), aliases=winners),
            "PORT": Names("port", (port.name for port in ground.all("port")), shorten=True),
            "STRUCTURE": _only(places, ground.structures),
            "STRUCTURE_NAVAL": _only(
                places, (n for n, s in ground.structures.items() if s.naval_target)
            ),
        }

    def of(self, view: CreteView) -> Vocabulary:
        state, when = view.position, self._compiled.clock.when
        stands, planes = Names("stand", state.stands), Names("aircraft", state.aircraft)

        def some(fits: Callable[[Stand], object], on_table: bool = True) -> Names:
            pool = (s for s in state.stands.values() if (s.at if on_table else s.in_reserve))
            return stands.offering({s.id: s.name for s in pool if fits(s)})

        callers = [s.id for s in state.on_table(AXIS) if s.type in HQS]
        callers += [p.id for p in state.aircraft.values() if p.type == "spotter" and p.at]
        committed = [*(s.id for s in state.stands.values() if s.plan), *state.airlifts]
        things = (*(cache.id for cache, _ in state.lying()), *state.works)
        counters = Names("counter", (*state.stands, *state.aircraft, *state.hidden, *things))
        convoys = Names("convoy", (*sea.at_sea(state), *state.offshore), shorten=True)
        return self._fixed | {
            "WHEN_AHEAD": _only(
                self._times, map(when, commitments.open_turns(self._compiled, state))
            ),
            "WHEN_LATER": _only(self._times, map(when, range(state.turn + 1, state.last_turn + 1))),
            "STAND": some(bool),
            "STAND_OWN": some(lambda s: view.commands(s.side)),
            "STAND_TARGET": some(lambda s: s.side == ALLIES),
            "STAND_LANDING": some(lambda s: "landing" in s.marks),
            "STAND_ENGINEER": some(lambda s: (s.side, s.type) == (AXIS, "engineer")),
            "STAND_HQ": some(supply.traces),
            "STAND_BOFORS": some(lambda s: "unsteady" in s.marks),
            "STAND_FIRER": some(lambda s: s.type in small_rolls.FIRERS),
            "STAND_MATILDA": some(lambda s: s.type == "matilda"),
            "STAND_RESERVE": some(lambda s: not (s.plan or s.convoy), False),
            "STAND_DUE": some(lambda s: s.plan and s.plan.turn <= state.turn, False),
            "STAND_AFLOAT": some(lambda s: s.convoy in state.offshore, False),
            "AIRCRAFT": planes.offering({p.id: p.name for p in state.aircraft.values()}),
            "AIRCRAFT_CALL": _only(planes, (p.id for p in air.on_call(state))),
            "AIRCRAFT_LOITERING": _only(
                planes, (p.id for p in state.aircraft.values() if p.mission == "direct")
            ),
            "CALLER": _only(Names("stand or aircraft", (*state.stands, *state.aircraft)), callers),
            "COMMITMENT": Names("commitment", committed),
            "AIRLIFT": Names("airlift", state.airlifts),
            "CONVOY": _only(convoys, sea.at_sea(state)),
            "PARTISAN": Names("hidden partisan", state.hidden),
            "COUNTER": counters,
        }
