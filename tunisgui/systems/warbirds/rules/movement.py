"""Where a division can go: moves (W6), retreats and free moves (W7)."""

from itertools import pairwise

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import count
from tunisgui.geometry.grid import Way
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Division, State

Paths = dict[str, tuple[str, ...]]  # by the square where each ends


def square_of(division: Division) -> str:
    if division.square is None:
        raise IllegalError(f"{division.id} is not on the map.", "W2")
    return division.square


def check_room(compiled: CompiledScenario, state: State, division: Division, square: str) -> None:
    if square not in compiled.land:
        raise IllegalError(f"{square} is sea.", "W1")
    if other := state.occupant(square):
        raise IllegalError(
            f"{division.id} is at {square} already."
            if other.id == division.id
            else f"{other.id} is at {square}, and a square holds one division.",
            "W2",
        )


class Going:
    """The ground as one side finds it."""

    def __init__(self, compiled: CompiledScenario, state: State, side: SideId) -> None:
        self._compiled, self._state, self._tables = compiled, state, compiled.tables
        enemies = state.on_map(ENEMY[side])
        self._open = compiled.land - enemies.keys()
        self._friends = state.on_map(side)
        self._hostile = compiled.grid.zone(enemies) | {
            compiled.locations[name].at
            for name, owner in state.owners.items()
            if owner == ENEMY[side]
        }

    def cost(self, a: str, b: str) -> int | None:
        if b not in self._open:
            return None
        tables = self._tables
        step = tables.route_mp if (a, b) in self._compiled.crossings else tables.open_mp
        return step + tables.enemy_mp if b in self._hostile else step

    def itemised(self, path: tuple[str, ...]) -> str:
        tables, steps = self._tables, list(pairwise(path))
        by_route = sum(step in self._compiled.crossings for step in steps)
        items = (
            (by_route * tables.route_mp, "by route"),
            ((len(steps) - by_route) * tables.open_mp, "across country"),
            (sum(b in self._hostile for _, b in steps) * tables.enemy_mp, "for the enemy"),
        )
        return " + ".join(f"{mp} {why}" for mp, why in items if mp)

    def moves(self, division: Division) -> dict[str, Way]:
        ways = self._compiled.grid.reach([square_of(division)], self.cost, division.mp)
        return {square: way for square, way in ways.items() if square not in self._friends}

    def move(self, division: Division, square: str) -> Way:
        start = square_of(division)
        check_room(self._compiled, self._state, division, square)
        if way := self.moves(division).get(square):
            return way
        if (way := self._compiled.grid.reach([start], self.cost).get(square)) is None:
            raise IllegalError(f"The sea or the enemy bars every way to {square}.", "W6")
        raise IllegalError(
            f"{square} costs {way.cost:g} MP ({self.itemised(way.path)}), "
            f"and {division.id} has {division.mp}.",
            "W6",
        )

    def retreats(self, division: Division, squares: int) -> Paths:
        """The longest retreats, up to that many squares, that end in an empty one."""
        near = self._compiled.grid.near
        longest: Paths = {}
        paths: list[tuple[str, ...]] = [(square_of(division),)]
        for _ in range(squares):
            paths = [
                (*path, to)
                for path in paths
                for to in near[path[-1]]
                if to in self._open and to not in path
            ]
            longest = {p[-1]: p for p in paths if p[-1] not in self._friends} or longest
        return longest

    def advances(self, division: Division, squares: int) -> Paths:
        """A free move counts squares, not MP."""
        ways = self._compiled.grid.reach(
            [square_of(division)], lambda _, to: 1 if to in self._open else None, squares
        )
        return {square: way.path for square, way in ways.items() if square not in self._friends}


def owed(compiled: CompiledScenario, state: State, division: Division) -> Paths:
    """The retreats or free moves open to the division after the last combat."""
    after = state.aftermath
    if after is None or division.square is None:
        return {}
    going = Going(compiled, state, division.side)
    if after.retreating:
        return going.retreats(division, after.squares) if division.id in after.retreating else {}
    engaged = any(division.id in (a.defender, *a.attackers) for a in state.attacks)
    return {} if engaged or division.side != after.winner else going.advances(division, after.free)


def retreat_path(
    compiled: CompiledScenario, state: State, division: Division, to: str
) -> tuple[str, ...]:
    if state.aftermath is None or division.id not in state.aftermath.retreating:
        raise IllegalError(f"{division.id} owes no retreat.", "W7")
    check_room(compiled, state, division, to)
    if to not in (paths := owed(compiled, state, division)):
        length = count(len(next(iter(paths.values()))) - 1, "square")
        raise IllegalError(
            f"{division.id} must retreat {length}, never entering one twice, "
            f"and no such retreat ends at {to}.",
            "W7",
        )
    return paths[to]


def advance_path(
    compiled: CompiledScenario, state: State, division: Division, to: str
) -> tuple[str, ...]:
    after = state.aftermath
    if after is None or after.retreating or division.side != after.winner:
        raise IllegalError(f"{division.id} has no retreat or free move to make now.", "W7")
    check_room(compiled, state, division, to)
    if to not in (paths := owed(compiled, state, division)):
        raise IllegalError(
            f"The free move is at most {count(after.free, 'square')}, "
            "by a division on the map with no combat still to fight.",
            "W7",
        )
    return paths[to]
