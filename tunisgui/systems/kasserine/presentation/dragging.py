"""What it means to drag counters to a hex, at each step of a turn."""

from contextlib import suppress

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.text import listing
from tunisgui.engine.value import Command
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import Arrow
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.state import State, Unit
from tunisgui.systems.kasserine.model.words import figure
from tunisgui.systems.kasserine.presentation.offers import Offers
from tunisgui.systems.kasserine.rules import aftermath
from tunisgui.systems.kasserine.rules.attacks import Front, odds
from tunisgui.systems.kasserine.rules.costs import enemy_hexes, has_room
from tunisgui.systems.kasserine.rules.marches import March, Route, gates


def reach(offers: Offers, grab: Grab) -> dict[str, str]:
    compiled, state = offers.compiled, offers.state
    units = _in_hand(state, grab)
    lead = units[0]
    if not all(offers.view.commands(unit.side) and unit.side == lead.side for unit in units):
        return {}
    if grab.override:
        return dict.fromkeys(compiled.ground.keys() - enemy_hexes(state, lead.side), "")
    if (state.step, state.side) == ("move", lead.side):
        return _marches(offers, units, grab.via)
    cells: set[str] = set()
    if state.step == "attack":
        cells = enemy_hexes(state, lead.side)
    elif (after := state.aftermath) and lead.id in after.retreating:
        cells = set(aftermath.retreats(compiled, state, after, lead).paths)
    elif after and lead.hex and lead.id in after.advancing:
        cells = set(aftermath.advances(compiled, state, after, lead))
    return {cell: "" for cell in cells if preview(offers, grab, cell).commands}


def _marches(offers: Offers, units: list[Unit], via: tuple[str, ...]) -> dict[str, str]:
    """Where all of them can get to, each tagged with what it costs the first."""
    compiled, state = offers.compiled, offers.state
    found: dict[str, float] = {}
    for gate in gates(compiled, state, units[0]) if units[0].hex is None else [None]:
        with suppress(IllegalError):
            first, *others = (March(compiled, state, unit, gate).reach(via) for unit in units)
            for cell, cost in first.items():
                if all(cell in other for other in others):
                    found[cell] = min(cost, found.get(cell, cost))
    starts = {unit.hex for unit in units}
    friends = {unit.hex for unit in state.on_map(state.side)}  # a tag would hide their counters
    return {
        cell: "" if cell in friends else figure(cost)
        for cell, cost in found.items()
        if cell not in starts and has_room(compiled, state, units, cell)
    }


def preview(offers: Offers, grab: Grab, cell: str) -> Preview:
    state, units = offers.state, _in_hand(offers.state, grab)
    names = tuple(unit.id for unit in units)
    try:
        if grab.override:
            offers.rehearse(put := c.Put(names, cell))
            return Preview(f"Staff override: place at {cell}", (put,), warning=True)
        if state.step == "combat":
            return _after_combat(offers, units, cell)
        if units[0].hex is None:
            return _enter(offers, units, cell)
        if state.step == "attack":
            return _attack(offers, units, cell)
        offers.rehearse(move := c.Move(names, cell, grab.via))
        marches = [March(offers.compiled, state, unit) for unit in units]
        return _itemised(offers, units, move, marches, (*grab.via, cell))
    except IllegalError as error:
        return Preview(str(error), rule=error.rule)


def _in_hand(state: State, grab: Grab) -> list[Unit]:
    """Of a stack, those that have something to do after combat, or no attack yet."""
    units, wanted = state.named(grab.counters), set(grab.counters)
    if after := state.aftermath:
        wanted = set(after.retreating or after.advancing)
    elif state.step == "attack":
        wanted -= {name for attack in state.attacks for name in attack.attackers}
    return [unit for unit in units if unit.id in wanted or grab.override] or units


def _itemised(
    offers: Offers,
    units: list[Unit],
    command: Command,
    marches: list[March],
    stops: tuple[str, ...],
) -> Preview:
    """The figures are those of the unit with least to spare."""
    routes = [(march, march.route(stops)) for march in marches]
    march, route = min(routes, key=lambda pair: pair[0].left - pair[1].cost)
    lines = [
        f"{listing(unit.id for unit in units)} to {offers.compiled.name(stops[-1])}: "
        f"{route.sum()} of {figure(march.left)} MP",
        *route.items(notable=True),
    ]
    path = (march.start, *route.hexes) if units[0].hex else route.hexes
    arrows = (Arrow(units[0].side, path, len(path) - 1),) * (len(path) > 1)
    return Preview("\n".join(lines), (command,), arrows, route.rule)


def _enter(offers: Offers, units: list[Unit], cell: str) -> Preview:
    """By whichever entry is cheapest. A drop on an entry means that one."""
    compiled, state, names = offers.compiled, offers.state, tuple(unit.id for unit in units)
    cells = sorted(
        gates(compiled, state, units[0]), key=lambda at: compiled.grid.distance(at, cell)
    )
    ways: list[tuple[Route, c.Enter]] = []
    refusals = []
    for gate in [cell] * (cell in compiled.entries or not cells) + cells:
        try:
            offers.rehearse(enter := c.Enter(names, gate, None if gate == cell else cell))
            ways.append((March(compiled, state, units[0], gate).route((cell,)), enter))
        except IllegalError as error:
            refusals.append(error)
    if not ways:
        raise refusals[0]
    _, enter = min(ways, key=lambda way: way[0].cost)
    marches = [March(compiled, state, unit, enter.entry) for unit in units]
    return _itemised(offers, units, enter, marches, (cell,))


def _attack(offers: Offers, units: list[Unit], cell: str) -> Preview:
    compiled, state = offers.compiled, offers.state
    offers.rehearse(declare := c.Declare((cell,), tuple(unit.id for unit in units)))
    attack = Front(compiled, state).declare(state.attacks, declare.hexes, declare.units)[-1]
    now = odds(compiled, state, attack)
    text = f"Attack {attack.number}: {now}\n{now.items()}"
    return Preview(text, (declare,), (Arrow(units[0].side, (units[0].at, cell), 1),))


def _after_combat(offers: Offers, units: list[Unit], cell: str) -> Preview:
    names, after = tuple(unit.id for unit in units), offers.state.aftermath
    if after is None:
        raise IllegalError("In combat, a unit moves only to retreat or advance.", "K2")
    command = c.Retreat(names, cell) if after.retreating else c.Advance(names, cell)
    line = offers.rehearse(command)[0]
    compiled, state, lead = offers.compiled, offers.state, units[0]
    if after.retreating:
        path = aftermath.retreats(compiled, state, after, lead).paths[cell]
    else:
        path = aftermath.advance(compiled, state, after, lead, cell).path
    arrow = Arrow(lead.side, path, len(path) - 1, retreat=bool(after.retreating))
    return Preview(str(line), (command,), (arrow,), line.rule)
