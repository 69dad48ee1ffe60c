"""T23: chains of command. These checks serve both the state's units and a view's."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol, TypeVar, get_args

from tunisgui.engine.errors import IllegalError
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.words import Mobility, Size, rides

SIZES: tuple[Size, ...] = get_args(Size)


class Member(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def side(self) -> SideId: ...
    @property
    def nation(self) -> str: ...
    @property
    def mixed(self) -> tuple[str, ...]: ...
    @property
    def size(self) -> Size: ...
    @property
    def mobility(self) -> Mobility: ...
    @property
    def box(self) -> str | None: ...
    @property
    def attached_to(self) -> str | None: ...


M = TypeVar("M", bound=Member)


def upward(units: Mapping[str, M], unit: M) -> Iterator[M]:
    """The unit, then each of its commanders. No chain loops, so this ends."""
    yield unit
    while unit.attached_to:
        unit = units[unit.attached_to]
        yield unit


def downward(units: Mapping[str, M], unit: M) -> list[M]:
    """The unit and all that it commands."""
    under = (other for other in units.values() if other.attached_to == unit.id)
    return [unit, *(member for other in under for member in downward(units, other))]


def commands(units: Mapping[str, M]) -> dict[str, list[M]]:
    """For each unit in a command of two or more, that whole command, its head first."""
    found: dict[str, list[M]] = {}
    for unit in units.values():
        if unit.attached_to:
            *_, head = upward(units, unit)
            found[unit.id] = found.setdefault(head.id, [head])
            found[unit.id].append(unit)
    return found


def all_ride(command: Iterable[Member]) -> bool:
    """A command moves as its slowest part."""
    return all(rides(unit.mobility) for unit in command)


def foreign_guns(unit: Member, command: Iterable[Member]) -> tuple[str, ...]:
    """The other nations in the command: across them, a stand calls fire one level lower."""
    nations = {nation for member in command for nation in (member.nation, *member.mixed)}
    return tuple(sorted(nations - {unit.nation}))


def check_attach(compiled: CompiledScenario, units: Mapping[str, M], unit: M, commander: M) -> None:
    _check_together(unit, commander)
    if SIZES.index(unit.size) >= SIZES.index(commander.size):
        raise IllegalError(
            f"{unit.id} is a {unit.size} and {commander.id} a {commander.size}: a unit attaches "
            "only to a larger one. Merge them, or attach it to another.",
            "T23",
        )
    _check_nations(compiled, upward(units, commander), downward(units, unit))


def check_merge(compiled: CompiledScenario, units: Mapping[str, M], unit: M, into: M) -> None:
    _check_together(unit, into)
    if SIZES.index(unit.size) > SIZES.index(into.size):
        raise IllegalError(
            f"{unit.id} is a {unit.size}, larger than {into.id}. Merge {into.id} into it.", "T23"
        )
    _check_nations(compiled, upward(units, into), downward(units, unit))


def _check_together(unit: Member, other: Member) -> None:
    if unit.id == other.id:
        raise IllegalError(f"{unit.id} cannot join itself. Name another unit.", "T23")
    if unit.side != other.side or unit.box is None or unit.box != other.box:
        raise IllegalError(f"{unit.id} and {other.id} are not friends in one box.", "T23")


def _check_nations(compiled: CompiledScenario, above: Iterable[Member], below: list[M]) -> None:
    nations = compiled.scenario.nations
    for commander in above:
        for unit in below:
            for nation in (unit.nation, *unit.mixed):
                if (
                    nation in nations[commander.nation].never_with
                    or commander.nation in nations[nation].never_with
                ):
                    raise IllegalError(
                        f"{commander.nation.title()} {commander.id} would command the "
                        f"{nation.title()} stands of {unit.id}. Those nations never command one "
                        "another, anywhere along the chain.",
                        "T23",
                    )
