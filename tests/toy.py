"""King of the hill, on hexes: a second system, to prove that the core and window know no game."""

from dataclasses import dataclass, replace

from tunisgui.core.board import Board
from tunisgui.core.errors import IllegalError
from tunisgui.core.grammar import Form, Grammar
from tunisgui.core.picture import Action, Badge, Card, Counter, Picture, Place, Preview, Sheet, Side
from tunisgui.core.scenario import Scenario
from tunisgui.core.system import Chart, Prompt, System, View
from tunisgui.core.vocabulary import Names, Number
from tunisgui.systems import register

SCENARIO = 'system = "toy"\ntitle = "King of the hill"\n'
SIDES = (Side("red", "Red", "#b5452f", "triangle"), Side("blue", "Blue", "#3a6ea8", "roundel"))
HEXES = {f"{c}{r}": (c * 75, r * 87 + 43 * (c % 2)) for c in range(1, 6) for r in range(1, 5)}
NEAR = {
    (a, b): 1
    for a, p in HEXES.items()
    for b, q in HEXES.items()
    if 0 < abs(complex(*p) - complex(*q)) < 95
}
BOARD = Board(HEXES, NEAR)


@dataclass(frozen=True)
class March:
    side: str
    to: str


@dataclass(frozen=True)
class Tally:
    die: int | None = None


@dataclass(frozen=True)
class State:
    turn: int
    at: dict[str, str]
    points: dict[str, int]
    moved: tuple[str, ...] = ()


class ToyView(View, frozen=True):
    state: State


class ToyScenario(Scenario):
    turns: int = 4


def steps(state, side):
    return (
        []
        if side in state.moved
        else [h for h in BOARD.links[state.at[side]] if h not in state.at.values()]
    )


class ToyChart(Chart):
    places = tuple(
        Place(name, *at, "hills" if name == "32" else "plain") for name, at in HEXES.items()
    )
    sheet = Sheet("King of the hill", places, (100, 87), "hexagon")

    def picture(self, view):
        return Picture(
            tuple(Counter(s.id, s.id, s.colour, view.state.at[s.id], s.name) for s in SIDES)
        )

    def reach(self, view, grab):
        own = view.audience in ("staff", grab.counters[0])
        return dict.fromkeys(steps(view.state, grab.counters[0]) * own, "")

    def preview(self, view, grab, place):
        legal = place in self.reach(view, grab)
        return (
            Preview(f"To {place}", (March(grab.counters[0], place),))
            if legal
            else Preview("Too far.")
        )

    def counter_card(self, view, counter):
        return Card(counter)

    def strip(self, view):
        return [
            Badge("Turn", str(view.state.turn)),
            *(Badge(s, str(n)) for s, n in view.state.points.items()),
        ]


class Toy(System):
    name, scenario_model, state_model, sides, chart = "toy", ToyScenario, State, SIDES, ToyChart()
    grammar = Grammar(
        Form("march {side:SIDE} to {to:HEX}", March, "Move one hex"),
        Form("tally [{die:DIE}]", Tally, "Score the hill", staff_only=True),
    )

    def start(self):
        return State(1, {"red": "12", "blue": "53"}, {"blue": 0, "red": 0})

    def carry_out(self, state, command, act):
        if state.turn > self.scenario.turns:
            raise IllegalError("The game is over.")
        if isinstance(command, Tally):
            die = act.dice.roll(state.turn, "hill", typed=command.die)
            act.say(f"The hill is worth {die}.")
            points = {side: n + die * (state.at[side] == "32") for side, n in state.points.items()}
            return State(state.turn + 1, state.at, points)
        if act.by not in ("staff", command.side) or command.to not in steps(state, command.side):
            raise IllegalError("A side moves its own counter one hex a turn.", "H1")
        act.say(f"{command.side} marches to {command.to}.")
        return replace(
            state, at=state.at | {command.side: command.to}, moved=(*state.moved, command.side)
        )

    def view(self, state, audience):
        return ToyView(audience=audience, state=state)

    def turn(self, state):
        return f"Turn {state.turn}"

    def prompt(self, view):
        if view.state.turn > self.scenario.turns:
            return Prompt("Over", "")
        return Prompt(
            "March", "Take the hill.", (Action("Tally", Tally()),) * (view.audience == "staff")
        )

    def vocabulary(self, view):
        return {
            "SIDE": Names("side", view.state.at),
            "HEX": Names("hex", HEXES),
            "DIE": Number("die", 1, 6),
        }

    def random_command(self, view, rng):
        sides = [side for side in view.state.at if view.audience in ("staff", side)]
        legal = [March(side, to) for side in sides for to in steps(view.state, side)]
        legal += [action.command for action in self.prompt(view).actions]
        return rng.choice(legal) if legal and view.state.turn <= self.scenario.turns else None


register(Toy)
