"""I2 to I5: the start, placing, moving, building, and the order of a turn."""

from itertools import count

from tunisgui.core.errors import IllegalError
from tunisgui.core.scenario import MAX_UNITS
from tunisgui.core.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.core.text import fold, listing
from tunisgui.systems.island import commands as c
from tunisgui.systems.island import position
from tunisgui.systems.island.rules.play import RULES, Play
from tunisgui.systems.island.scenario import TYPE_NAMES
from tunisgui.systems.island.state import State, Unit
from tunisgui.systems.island.theatre import Island


def opening(island: Island) -> State:
    """Each side starts with the ground that is nearer its own capital."""
    control: dict[str, SideId] = {}
    for cell in sorted(island.land):
        west, east = (island.grid.distance(cell, island.capitals[side]) for side in SIDES)
        control |= {cell: ALLIES if west < east else AXIS} if west != east else {}
    units = {
        u.id: Unit(
            u.id, u.name or TYPE_NAMES[u.type], u.side, u.type, "on-map" if u.at else "bought", u.at
        )
        for u in island.scenario.unit
    }
    control |= {unit.hex: unit.side for unit in units.values() if unit.hex}
    control |= {cell: place.side for cell, place in island.places.items()}
    points = dict.fromkeys(SIDES, island.tables.starting_points)
    state = State(units, control, points, island.scenario.settings.turn_limit)
    begin(island, state)
    return state


@RULES.rule(c.Place, "place")
def place(play: Play, command: c.Place) -> None:
    unit = play.mover(command.unit)
    position.check_placement(play.island, play.state, unit, command.hex)
    play.alter(unit, status="on-map", hex=command.hex, placed=True)
    play.say(f"{unit.id} {unit.name} is placed at {play.island.name(command.hex)}.", "I5")
    begin(play.island, play.state)


@RULES.rule(c.Move, "move")
def move(play: Play, command: c.Move) -> None:
    unit = play.mover(command.unit)
    way = position.Marches(play.island, play.state, unit.side).route(
        unit, (*command.via, command.hex)
    )
    play.alter(unit, hex=command.hex, path=way.path)
    spent = f"{way.cost:g} of {play.island.tables.movement_points:g} points"
    play.say(f"{unit.id} moves {', '.join(way.path)}, for {spent}.", "I4")
    play.occupy(unit, way.path[1:])


@RULES.rule(c.Ship, "move")
def ship(play: Play, command: c.Ship) -> None:
    unit = play.mover(command.unit)
    position.check_voyage(play.island, play.state, unit, command.hex)
    play.pay(play.island.tables.sea_transport_cost, "Sea transport")
    play.alter(unit, hex=command.hex, path=(unit.hex, command.hex))
    play.say(f"{unit.id} sails to {play.island.name(command.hex)}.", "I9")
    play.occupy(unit, [command.hex])


@RULES.rule(c.Build, "build")
def build(play: Play, command: c.Build) -> None:
    state = play.state
    play.check_turn()
    if len(state.units) >= MAX_UNITS:
        raise IllegalError(f"A campaign is limited to {MAX_UNITS:,} units. Rebuild one instead.")
    letter, taken = "WE"[SIDES.index(state.side)], set(map(fold, state.units))
    name = next(f"{letter}{n}" for n in count(1) if f"{letter.lower()}{n}" not in taken)
    state.units[name] = Unit(name, TYPE_NAMES[command.type], state.side, command.type, "destroyed")
    rebuild(play, c.Rebuild(name))


@RULES.rule(c.Rebuild, "build")
def rebuild(play: Play, command: c.Rebuild) -> None:
    unit = play.mover(command.unit)
    if unit.status != "destroyed":
        raise IllegalError(f"{unit.id} has not been destroyed.", "I5")
    play.pay(cost := play.island.tables.cost(unit.type), TYPE_NAMES[unit.type])
    play.alter(unit, status="bought")
    play.say(f"{unit.id} {unit.name} is bought for {cost} PP, and is placed next turn.", "I3")


@RULES.rule(c.Next, "place", "move", "attack", "battle", "build")
def next_step(play: Play, _: c.Next) -> None:
    state = play.state
    play.check_turn()
    if state.step == "place":
        left = listing(unit.id for unit in state.waiting(state.side))
        play.say(f"{left} will wait for a later turn.", "I5")
        _begin_movement(play.island, state)
    elif state.step == "move":
        state.step = "attack"
        play.say("Movement ends.", "I5")
    elif state.step == "attack" and state.attacks:
        state.step = "battle"
        play.say(
            f"The attacks are on: {listing(map(play.island.name, state.attacks))}.",
            "I5",
            "headline",
        )
    elif state.step == "build":
        _hand_over(play)
    else:
        _end_battles(play)


def _end_battles(play: Play) -> None:
    island, state = play.island, play.state
    if open_ones := [a.hex for a in state.attacks.values() if a.level is None or a.pending]:
        raise IllegalError(f"The battle at {listing(open_ones)} is not over.", "I8")
    for unit in position.doomed(island, state):
        play.destroy(unit, "it is cut off", "I5")
    state.points[state.side] += (paid := position.income(island, state, state.side))
    state.retaken = tuple(cell for cell in state.retaken if island.places[cell].side != state.side)
    state.step, state.attacks = "build", {}
    text = f"Income for the {play.names[state.side]}: {paid} PP, making {state.points[state.side]}."
    play.say(text, "I3", "headline")


def _hand_over(play: Play) -> None:
    island, state = play.island, play.state
    for unit in state.units.values():
        if unit.spent:
            play.alter(unit, placed=False, path=())
    if state.side == AXIS:
        state.incomes += (
            (position.income(island, state, ALLIES), position.income(island, state, AXIS)),
        )
        if state.limit and state.turn >= state.limit:
            state.step = "finished"
            play.say(f"Turn {state.turn} was the last. The war is a draw.", "I9", "headline")
            return
        state.turn += 1
    state.side = ENEMY[state.side]
    begin(island, state)
    play.say(f"Turn {state.turn}: the {play.names[state.side]}.", "I5", "headline")


def begin(island: Island, state: State) -> None:
    """A side places its new units for as long as it has any, and then moves."""
    state.step = "place"
    if not state.waiting(state.side):
        _begin_movement(island, state)


def _begin_movement(island: Island, state: State) -> None:
    state.step = "move"
    state.stranded = tuple(sorted(unit.id for unit in position.cut_off(island, state, state.side)))


@RULES.rule(c.Limit, "place", "move", "attack", "battle", "build")
def limit(play: Play, command: c.Limit) -> None:
    if command.turns and command.turns < play.state.turn:
        raise IllegalError(f"Turn {command.turns} is past. This is turn {play.state.turn}.", "I9")
    play.state.limit = command.turns
    end = (
        f"is a draw after turn {command.turns}"
        if command.turns
        else "goes on until a capital falls"
    )
    play.say(f"The war {end}.", "I9")
