"""What it means to drag a counter to a hex, at each step of a turn."""

from tunisgui.engine.errors import IllegalError
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import Arrow
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.island import language as c
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import IslandView, State, Unit
from tunisgui.systems.island.rules import position
from tunisgui.systems.island.rules.context import RULES


def reach(compiled: CompiledScenario, view: IslandView, grab: Grab) -> dict[str, str]:
    state, lead = view.position, _in_hand(view.position, grab)[0]
    candidates: dict[str, str] = dict.fromkeys(compiled.land, "")
    if grab.override:
        return candidates
    if state.step == "place":
        mine = view.commands(lead.side) and (lead.side, lead.status) == (state.side, "bought")
        return dict.fromkeys(position.placements(compiled, state, lead) if mine else (), "")
    if state.step == "move" and lead.hex:
        marches = position.Marches(compiled, state, lead.side)
        ways = marches.reach(lead, lead.hex)
        candidates = dict.fromkeys(compiled.ports, "sea")
        candidates |= {cell: "stop" if cell in marches.zone else "" for cell in ways}
    return {at: tag for at, tag in candidates.items() if _drop(compiled, view, grab, at).commands}


def preview(compiled: CompiledScenario, view: IslandView, grab: Grab, cell: str) -> Preview:
    """It warns of a hex where the unit would be cut off, since that can be the end of it."""
    drop, after = _drop(compiled, view, grab, cell), view.position.draft()
    if not drop.commands or after.step == "attack":
        return drop
    lead = _in_hand(after, grab)[0]
    after.units[lead.id] = lead.replace(hex=cell)
    won = lead.division and cell == compiled.capitals[ENEMY[lead.side]]
    for unit in after.on_map(ENEMY[lead.side]):
        if unit.hex == cell:  # overrun
            after.units[unit.id] = unit.replace(hex=None)
    if won or cell in position.supplied(compiled, after, lead.side):
        return drop
    return drop._replace(text=f"{drop.text} · cut off there", warning=True)


def _drop(compiled: CompiledScenario, view: IslandView, grab: Grab, cell: str) -> Preview:
    state, units = view.position, _in_hand(view.position, grab)
    lead = units[0]
    try:
        if not all(view.commands(unit.side) and unit.side == lead.side for unit in units):
            raise IllegalError("A side moves only its own counters.")
        if grab.override:
            return Preview(
                f"Staff override: place at {cell}",
                tuple(c.Put(u.id, cell) for u in units),
                warning=True,
            )
        if state.step == "battle":
            return _after_battle(compiled, state, lead, cell)
        if lead.side != state.side:
            raise IllegalError(f"It is the turn of {compiled.side(state.side).the}.", "I5")
        if grab.from_tray:
            RULES.check_step(c.Place, state.step)
            position.check_placement(compiled, state, lead, cell)
            return Preview(f"Place {lead.id} at {compiled.name(cell)}", (c.Place(lead.id, cell),))
        if state.step == "attack":
            return _attack(compiled, state, units, cell)
        RULES.check_step(c.Move, state.step)
        return _move(compiled, state, units, grab.via, cell)
    except IllegalError as error:
        return Preview(str(error), rule=error.rule)


def _in_hand(state: State, grab: Grab) -> list[Unit]:
    """The division leads its stack, unless it has moved and the others have not."""
    units = (state.units[name] for name in grab.counters)
    return sorted(units, key=lambda unit: (state.step == "move" and unit.spent, not unit.division))


def _move(
    compiled: CompiledScenario, state: State, units: list[Unit], via: tuple[str, ...], cell: str
) -> Preview:
    lead, marches = units[0], position.Marches(compiled, state, units[0].side)
    if sum(unit.division for unit in units) > 1:
        raise IllegalError("A hex holds one division. Move them one at a time.", "I2")
    try:
        way = marches.route(lead, (*via, cell))
    except IllegalError:
        if not (lead.hex in compiled.ports and cell in compiled.ports):
            raise
        position.check_voyage(compiled, state, lead, cell)
        text = (
            f"{lead.id} by sea to {compiled.name(cell)} · {compiled.tables.sea_transport_cost} PP"
        )
        return Preview(
            text,
            (c.Ship(lead.id, cell),),
            (Arrow(lead.side, (str(lead.hex), cell), 0),),
            warning=True,
        )
    going = [lead, *(u for u in units[1:] if u.hex == lead.hex and not u.spent)]
    if compiled.capitals[ENEMY[lead.side]] in way.path:
        going = [lead]  # the war ends with its move
    stop = " · enemy zone: it stops" * (cell in marches.zone)
    names = " ".join(unit.id for unit in going)
    text = (
        f"{names} to {compiled.name(cell)} · {way.cost:g} of {compiled.tables.movement_points:g} "
        f"points{stop}"
    )
    moves = tuple(c.Move(unit.id, cell, via) for unit in going)
    return Preview(text, moves, (Arrow(lead.side, way.path, len(way.path) - 1),))


def _attack(compiled: CompiledScenario, state: State, units: list[Unit], cell: str) -> Preview:
    """One counter at a time, so that a stack does not commit its artillery by accident."""
    busy = {name for attack in state.attacks.values() for name in attack.members()}
    idle = [unit for unit in units if unit.id not in busy] or units
    unit = next((unit for unit in idle if position.may_join(compiled, state, unit, cell)), idle[0])
    position.check_joining(compiled, state, unit, cell)
    arrows = (Arrow(unit.side, (str(unit.hex), cell), int(cell not in state.attacks)),)
    if cell in state.attacks:
        return Preview(f"{unit.id} supports the attack", (c.Support(cell, (unit.id,)),), arrows)
    text = f"{unit.id} attacks {compiled.name(cell)} · {compiled.tables.attack_cost} PP"
    return Preview(text, (c.Declare(cell, unit.id),), arrows)


def _after_battle(compiled: CompiledScenario, state: State, unit: Unit, cell: str) -> Preview:
    arrows = (Arrow(unit.side, (str(unit.hex), cell), 1),)
    for attack in state.attacks.values():
        winner, loser, vacated = position.parties(state, attack)
        if (attack.pending, loser) == ("retreat", unit) and cell in position.retreats(
            compiled, state, unit
        ):
            return Preview(
                f"{unit.id} retreats to {compiled.name(cell)}", (c.Retreat(unit.id, cell),), arrows
            )
        if (attack.pending, winner, vacated) == ("follow", unit, cell):
            return Preview(
                f"{unit.id} follows into {compiled.name(cell)}", (c.Follow(unit.id, True),), arrows
            )
    raise IllegalError("Now only a beaten division retreats one hex, and its winner follows.", "I8")
