"""T14 and T15: orders."""

from collections.abc import Collection, Sequence

from tunisgui.core.errors import IllegalError
from tunisgui.core.report import STAFF
from tunisgui.systems.tunis.commands import Hold, OrderTo, Resume
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.state import Order, State, Unit
from tunisgui.systems.tunis.words import rides


def check_free(unit: str, box: str | None, battles: Collection[str]) -> None:
    if box in battles:
        raise IllegalError(
            f"{unit} is in the battle at {box} and takes no orders. "
            "Its side may withdraw after today's fighting.",
            "T16",
        )


def order(play: Play, command: OrderTo) -> None:
    for unit in play.all_own(command.units):
        _give(play, unit, (*command.via, command.box))


def hold(play: Play, command: Hold) -> None:
    for unit in play.all_own(command.units):
        _give(play, unit, ())


def resumable(state: State, unit: Unit) -> tuple[str, ...]:
    """The rest of yesterday's route, if the unit is still where it stopped and free to go."""
    lapsed = state.lapsed.get(unit.id, ())
    free = unit.box not in state.battles and unit.id not in state.orders
    return lapsed[1:] if lapsed and lapsed[0] == unit.box and free else ()


def resume(play: Play, command: Resume) -> None:
    state = play.state
    units = play.all_own(command.units) or [
        unit
        for unit in state.units.values()
        if play.by in (STAFF, unit.side) and resumable(state, unit)
    ]
    if not units:
        raise IllegalError("No unit has an unfinished route from yesterday.", "T15")
    for unit in units:
        if not (route := resumable(state, unit)):
            raise IllegalError(f"{unit.id} has no unfinished route. Give it an order.", "T15")
        try:
            _give(play, unit, route)
        except IllegalError as error:
            if command.units:
                raise
            del state.lapsed[unit.id]
            play.tell(unit.side, f"{unit.id} cannot resume. {error}", tone="warning")


def _give(play: Play, unit: Unit, stops: Sequence[str]) -> None:
    theatre, state = play.theatre, play.state
    if assault := state.assaults.get(unit.id):
        raise IllegalError(f"{unit.id} moves no further on the day of its {assault.kind}.", "T11")
    if unit.box is None:
        way = " Give it an entry first." if unit.status in ("pool", "waiting") else ""
        raise IllegalError(f"{unit.id} is not on the map.{way}", "T7")
    check_free(unit.id, unit.box, state.battles)
    riding = rides(unit.mobility)
    route = theatre.route((unit.box, *stops), riding, state.poor_days)
    if not route:
        state.orders.pop(unit.id, None)
        state.lapsed.pop(unit.id, None)
        play.tell(unit.side, f"{unit.id} holds at {unit.box}.", "T14")
        return
    state.orders[unit.id] = Order(route)
    phases = theatre.timing(unit.box, route, riding, state.poor_days)
    way = f"{unit.id} to {route[-1]}: {', '.join((unit.box, *route))}"
    if len(phases) == len(route):
        play.tell(unit.side, f"{way}; arriving in phase {phases[-1]}.", "T14")
        return
    play.tell(unit.side, f"{way}.", "T14")
    play.tell(
        unit.side,
        f"{unit.id}'s route is too long for one day: it will stop at {route[len(phases) - 1]}.",
        "T15" if riding else "T9",
        "warning",
    )
