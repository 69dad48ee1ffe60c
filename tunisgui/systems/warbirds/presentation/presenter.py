"""How the Wargame looks: what lies on the map, the cards, the strip and the frame clock."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from tunisgui.engine.text import count, listing
from tunisgui.geometry.grid import CELL
from tunisgui.presentation.controls import Action, menu
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.panels import Section
from tunisgui.presentation.paper import Block, Paper
from tunisgui.presentation.picture import (
    Arrow,
    Badge,
    Card,
    Counter,
    Cue,
    Hop,
    Listing,
    Picture,
    Pin,
    Rung,
    Shape,
    Sitting,
    Tint,
)
from tunisgui.presentation.presenter import Presenter
from tunisgui.scenario.sides import ENEMY, SIDES
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import STEPS, Division, State, WargameView
from tunisgui.systems.warbirds.presentation import bulletin, dragging, offers, panels, papers
from tunisgui.systems.warbirds.presentation.base_map import base_map
from tunisgui.systems.warbirds.rules import score, supply

_DIVISION = 5  # two crosses
_ZONES = "Zones of control"
# W3, by the minute: what happens in every frame, and what else in the first.
_SCHEDULE = (
    (0, "launch", ", with transports"),
    (90, "tanks unloaded", "; transports launch"),
    (160, "tanks unloaded; surface attacks end", ""),
    (180, "everyone down or on final", ""),
)


class WargamePresenter(Presenter[WargameView]):
    clock_note = "The frame clock runs while the air results are awaited."
    pages = panels.PAGES

    def __init__(self, compiled: CompiledScenario) -> None:
        self._compiled, self._names = compiled, compiled.names
        self._colours = {side.id: side.colour for side in compiled.scenario.sides.drawn()}
        self._supply = {f"Supply: {name}": side for side, name in self._names.items()}
        self.overlays = (_ZONES, *self._supply)
        self.base_map = base_map(compiled)

    def picture(self, view: WargameView) -> Picture:
        compiled, state = self._compiled, view.position
        lines = supply.trace_all(compiled, state)
        counters = [self._counter(state, d, lines.get(d.id)) for d in state.divisions.values()]
        moving = state.step == "move"
        traced = [state.side] if moving else SIDES if state.step in ("air", "declare") else []
        squares = {d.id: str(d.square) for d in state.divisions.values()}
        routes = [shape for side in traced for shape in self._lines(state, side, lines)]
        return Picture(
            counters=tuple(counter for counter in counters if counter.place),
            tray=tuple(counter for counter in counters if not counter.place),
            owners={compiled.locations[n].at: side for n, side in state.owners.items() if side},
            battles={squares[attack.defender]: False for attack in state.attacks},
            arrows=tuple(
                Arrow(state.side, (squares[name], squares[attack.defender]), 1, (name,))
                for attack in state.attacks
                for name in attack.attackers
            ),
            pins=tuple(self._pins(state)),
            tints=self._zone(state, ENEMY[state.side]) if moving else {},
            shapes=(*routes, *self._marks(state)),
        )

    def overlaid(self, picture: Picture, view: WargameView, overlay: str) -> Picture:
        state = view.position
        if side := self._supply.get(overlay):
            lines = self._lines(state, side, supply.trace(self._compiled, state, side))
            return picture.replace(
                tints={**picture.tints, **self._zone(state, ENEMY[side])},
                shapes=tuple(dict.fromkeys((*picture.shapes, *lines))),
            )
        allied, axis = (self._zone(state, side, self._colours[side]) for side in SIDES)
        both = dict.fromkeys(sorted(allied.keys() & axis.keys()), Tint("alarm", 0.3))
        return picture.replace(tints=allied | axis | both)

    def _pins(self, state: State) -> Iterator[Pin]:
        """One to a square, since a second would hide the counter's values."""
        compiled = self._compiled
        closed = {compiled.locations[name].at for name in state.closed}
        for side in SIDES:
            for at, division in state.on_map(side).items():
                if at in closed:
                    yield Pin(at, "", "closed", "")
                elif division.committed and (state.step == "declare" or side == state.side):
                    yield Pin(at, side, "battle", "")
            for at in supply.sources(compiled, state, side):
                if at not in closed and not state.occupant(at):
                    yield Pin(at, side, "supply", "")

    def _marks(self, state: State) -> Iterator[Shape]:
        """A ring round each field in its holder's colour, and a cross on whatever is closed."""
        for name, location in self._compiled.locations.items():
            centre = (self._compiled.grid.centre(location.at),)
            if location.field:
                held = self._colours.get(state.owners[name] or "", "ink")
                yield Shape("circle", centre, radius=CELL * 0.28, colour=held)
            if name in state.closed:
                yield Shape("line", centre, "broken")

    def _zone(self, state: State, side: str, colour: str = "alarm") -> dict[str, Tint]:
        zone = self._compiled.grid.zone(state.on_map(side)) & self._compiled.land
        return dict.fromkeys(sorted(zone), Tint(colour, 0.3))

    def _lines(self, state: State, side: str, lines: Mapping[str, supply.Supply]) -> list[Shape]:
        paths = (lines[division.id].path for division in state.on_map(side).values())
        return [
            self._compiled.map.line(path, "zone", self._colours[side])._replace(radius=CELL * 0.16)
            for path in paths
            if len(path) > 1
        ]

    def _counter(self, state: State, division: Division, line: supply.Supply | None) -> Counter:
        spec = self._compiled.divisions[division.id]
        moving = (state.step, state.side) == ("move", division.side)
        mp = spec.mp
        if line:
            mp = (
                division.mp
                if moving
                else supply.allowance(self._compiled, state, division, line)[0]
            )
        return Counter(
            id=division.id,
            side=division.side,
            colour=self._colours[division.side],
            place=division.square,
            symbol=spec.type,
            echelon=_DIVISION,
            note="" if line else "Removed" if division.since else f"Frame {spec.after_frame + 1}",
            hops=tuple(
                Hop(n, a, b) for n, (a, b) in enumerate(pairwise(division.path), len(STEPS))
            ),
            flagged=line is not None and not line.path,
            figure=f"{division.cp}-{mp}",
            spent=moving and not mp,
        )

    def reach(self, view: WargameView, grab: Grab) -> Mapping[str, str]:
        return dragging.reach(self._compiled, view, grab)

    def preview(self, view: WargameView, grab: Grab, place: str) -> Preview:
        return dragging.preview(self._compiled, view, grab, place)

    def counter_card(self, view: WargameView, counter: str) -> Card:
        compiled, state = self._compiled, view.position
        division, spec = state.divisions[counter], compiled.divisions[counter]
        if division.square:
            line = supply.trace(compiled, state, division.side)[counter]
            lost = division.carried + division.vehicles * (state.step == "air")
            rows = [
                ("Square", compiled.name(division.square)),
                *panels.condition(compiled, view, division, line),
                ("Vehicles", f"{lost} lost; each {compiled.tables.vehicles_a_cp} cost 1 CP (W4)"),
            ]
        else:
            coming = f"Comes on at {compiled.name(spec.at)} after frame {spec.after_frame} (W2)"
            rows = [
                ("Square", "Taken off by staff" if division.since else coming),
                ("Strength", f"{division.cp} CP, {spec.mp} MP"),
            ]
        kind = f"{self._names[division.side]}: {spec.type}"
        kind += ", with reconstructed values" * ("divisions" in compiled.scenario.rebuilt)
        return Card(f"{counter} {spec.name}", kind, tuple(rows))

    def place_card(self, view: WargameView, place: str) -> Card:
        compiled, state = self._compiled, view.position
        ground = compiled.map.terrain[place].name.capitalize()
        ground += ", on a route" * (place in compiled.on_route)
        if (location := compiled.located.get(place)) is None:
            return Card(place, ground)
        owner = state.owners[location.id]
        rows = [("Held by", self._names[owner] if owner else "Nobody")]
        if location.field:
            room = count(compiled.capacity[location.id], "step")
            rows.append(("Field", f"{location.kind.capitalize()}: it bases {room} (W8)"))
            based = [s.id for s in state.squads.values() if location.id in dict(s.bases)]
            rows += [("Squads", listing(based))] * bool(based)
        if location.supply and location.side:
            rows.append(("Supply", f"A source for {self._compiled.side(location.side).the} (W1)"))
        rows += [("Closed", "Until next frame (W4)")] * (location.id in state.closed)
        return Card(f"{location.title} ({place})", ground, tuple(rows))

    def actions(self, view: WargameView, counters: Sequence[str]) -> list[Action]:
        """The keyboard's way to do what a drag does."""
        if len(counters) != 1:
            return []
        state, grab = view.position, Grab(tuple(counters))
        division = state.divisions[counters[0]]
        if not view.commands(division.side):
            return []
        if division.square and division.side == offers.declaring(view):
            return [offers.toggle(division)]
        if state.step == "attack":
            return menu("Attack", offers.attacks(self._compiled, state, division))
        moves = [
            Action(
                self._compiled.name(at) + f": {mp} MP" * bool(mp),
                self.preview(view, grab, at).commands[0],
            )
            for at, mp in sorted(self.reach(view, grab).items())
        ]
        retreating = state.aftermath and state.aftermath.retreating
        return menu("Retreat to" if retreating else "Move to", moves)

    def strip(self, view: WargameView) -> list[Badge]:
        compiled, state = self._compiled, view.position
        turn = state.step in ("move", "attack", "combat")
        now = score.verdict(compiled, state) if state.step == "finished" else STEPS[state.step]
        rommel = (
            "This frame" if state.rommel == state.frame else "Used" if state.rommel else "Unused"
        )
        return [
            Badge("Frame", f"{state.frame} of {compiled.tables.frames}", "clock", "clocks"),
            Badge(
                self._names[state.side] if turn else "Step",
                now[0].upper() + now[1:],
                f"side:{state.side}" * turn,
                "air" if state.step == "air" else "ground",
            ),
            Badge("Rommel", rommel, "", "ground"),
            *(
                Badge(self._names[side], count(points, "point"), f"side:{side}", "score")
                for side, points in zip(SIDES, score.totals(compiled, state), strict=True)
            ),
        ]

    def ladder(self, view: WargameView) -> list[Rung]:
        state = view.position
        names = [STEPS["air"], STEPS["declare"]]
        for side in (state.first, ENEMY[state.first]):
            names += [f"{self._names[side]} {verb}" for verb in ("move", "attack")]
        now = {"air": 0, "declare": 1, "finished": len(names)}.get(
            state.step, 2 + 2 * (state.side != state.first) + (state.step != "move")
        )
        return [Rung(str(n + 1), name, n < now, n == now) for n, name in enumerate(names)]

    def sections(self, view: WargameView, page: str) -> list[Section]:
        return panels.sections(self._compiled, view, page)

    def _cues(self, frame: int) -> tuple[Cue, ...]:
        return tuple(
            Cue(f"T+{minute}", minute, text + first * (frame == 1))
            for minute, text, first in _SCHEDULE
        )

    def sittings(self, view: WargameView) -> list[Sitting]:
        """Starting the clock is the launch, which needs no cue."""
        frame = view.position.frame
        cues = tuple(cue._replace(text=f"{cue.key}, {cue.text}") for cue in self._cues(frame)[1:])
        return [Sitting(f"frame {frame}", None, f"Frame {frame}", cues)] * (
            view.position.step == "air"
        )

    def timetable(self, view: WargameView) -> list[str]:
        return [f"{cue.key}: {cue.text}" for cue in self._cues(view.position.frame)]

    def listings(self, view: WargameView) -> list[Listing]:
        return papers.listings(self._compiled, view)

    def papers(self, view: WargameView) -> list[Paper]:
        return papers.papers(self._compiled, view)

    def rulings(self) -> Sequence[Block]:
        return papers.RULINGS

    def summing_up(self, final: WargameView) -> list[Block]:
        compiled, state = self._compiled, final.position
        so_far = " so far" * (state.step != "finished")
        return [
            f"{score.verdict(compiled, state)}{so_far}. {score.summary(compiled, state)}.",
            papers.score_grid(compiled, state),
        ]

    def chronicle(self, then: WargameView, final: WargameView) -> list[Block]:
        lines = bulletin.lines(self._compiled, final.position, then.position.frame)
        return [line for line in lines if line]

    def situation(self, view: WargameView) -> list[str]:
        lines, state = list(super().situation(view)), view.position
        for side, name in self._names.items():
            divisions = (f"{d.id} at {at} ({d.cp} CP)" for at, d in state.on_map(side).items())
            lines.append(f"{name}: {listing(divisions) or 'no divisions'}")
        return lines + [f"Closed: {listing(state.closed)}"] * bool(state.closed)
