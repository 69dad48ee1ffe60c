"""Units, air units and hexes in words."""

from tunisgui.engine.text import count, listing
from tunisgui.presentation.picture import Card
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.state import Air, Attack, Fought, State, Unit
from tunisgui.systems.kasserine.model.words import cited, figure, spoken
from tunisgui.systems.kasserine.rules import supply
from tunisgui.systems.kasserine.rules.air import grounded
from tunisgui.systems.kasserine.rules.costs import MovementCosts, enemy_zones
from tunisgui.systems.kasserine.rules.marches import allowance, gates, points_left


def _sentence(text: str, rule: str) -> str:
    return cited(text[0].upper() + text[1:], rule)


def factors(compiled: CompiledScenario, unit: Unit) -> str:
    """Attack, defence and movement."""
    return "-".join(map(figure, (*compiled.factors(unit), compiled.spec(unit).movement)))


def whereabouts(compiled: CompiledScenario, state: State, unit: Unit) -> str:
    if unit.status == "due":
        return f"Turn {compiled.spec(unit).turn}, at {listing(gates(compiled, state, unit), 'or')}"
    return compiled.name(unit.hex) if unit.hex else unit.status.capitalize()


def air_status(compiled: CompiledScenario, state: State, air: Air) -> str:
    if air.over:
        return cited(f"Interdicting {compiled.name(air.over)}", "HR17" * (state.weather != "clear"))
    text, rule = grounded(compiled, state, air) or ("ready", "")
    return _sentence(text.removeprefix("is "), rule)


def outcome(compiled: CompiledScenario, fought: Fought) -> str:
    odds = f" at {fought.odds}" * bool(fought.odds)
    return f"{listing(map(compiled.name, fought.hexes))}: {fought.result}{odds}"


def fallen(state: State, attack: Attack) -> str:
    units = state.named((*attack.attackers, *attack.defenders))
    gone = [unit.id for unit in units if unit.status == "eliminated"]
    return f"{listing(gone)} {'are' if gone[1:] else 'is'} eliminated." * bool(gone)


def unit_card(compiled: CompiledScenario, state: State, unit: Unit) -> Card:
    spec = compiled.spec(unit)
    rows = [("Factors", factors(compiled, unit) + ", reduced" * unit.reduced)]
    rows += [("Range", f"{spec.range} hexes")] * (spec.range > 1)
    rows.append(("Hex" if unit.hex else "Off the map", whereabouts(compiled, state, unit)))
    if unit.hex:
        left = f"{figure(points_left(compiled, state, unit))} left of " * bool(unit.spent)
        rows.append(("Movement", f"{left}{allowance(compiled, state, unit)}"))
        rows.append(("Supply", _sentence(*supply.trace(compiled, state, unit))))
    elif compiled.together(spec):
        rows.append(("Entry", f"All of {spec.formation} uses one road hex (HR14)"))
    if foes := state.foes(unit.id):
        rule = "HR12" if spec.type == "artillery" else "K1"
        rows.append(("Engaged", f"With {listing(foes)} ({rule})"))
    if unit.demolishing:
        rows.append(("Bridge", f"Its demolition ends in turn {unit.demolishing + 1} (HR15)"))
    if spec.type == "cavalry":
        rows.append(("Zone", "Not infantry, so it stops zone-to-zone moves (HR5)"))
    title = unit.id + f", of {spec.id}" * (unit.id != spec.id) + f" {spec.name}"
    size = "company" if compiled.is_company(unit) else "battalion"
    kind = f"{spec.nation.capitalize()} {spoken(spec.type)} {size}, {spec.mobility}"
    return Card(title, ", ".join(filter(None, (kind, spec.formation))), tuple(rows))


def hex_card(compiled: CompiledScenario, state: State, cell: str) -> Card:
    if cell not in compiled.ground:
        return Card(cell, "Impassable")
    ground, road = MovementCosts.of(compiled, state), compiled.road_hexes.get(cell)
    features = [compiled.ground[cell], *["wadi"] * (cell in compiled.wadis), spoken(road or "")]
    if cell in compiled.bridges:
        features.append("blown bridge" if cell in state.blown else "bridge")
    rows = [
        ("On foot", str(ground.entering(cell, None, True) or "Barred")),
        ("Vehicles", str(ground.entering(cell, None, False) or "Barred")),
    ]
    rows += [("By road", str(ground.entering(cell, road, True) or "Barred"))] * bool(road)
    if place := compiled.places.get(cell):
        worth = f", for {count(place.points, 'point')}" * bool(place.points)
        rows.append(("Held by", compiled.side_name(state.control[cell]) + worth))
    if entry := compiled.entries.get(cell):
        rows.append(("Entry", compiled.side_name(entry.side) + ", and supply" * entry.supply))
    if zones := [u.id for side in SIDES for u in enemy_zones(compiled, state, side).get(cell, ())]:
        rows.append(("In the zone of", listing(zones)))
    rows += [("Interdicted by", air.id) for air in state.air.values() if air.over == cell]
    if compiled.combined:
        rows.append(("Map", "North (CG2)" if compiled.in_the_north(cell) else "South (CG2)"))
        if cell in compiled.north_names:
            rows.append(("North map name", compiled.north_names[cell]))
    return Card(compiled.name(cell), ", ".join(filter(None, features)).capitalize(), tuple(rows))
