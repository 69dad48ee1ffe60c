"""Units, air units and hexes in words."""

from tunisgui.core.picture import Card
from tunisgui.core.sides import SIDES
from tunisgui.core.text import count, listing
from tunisgui.systems.kasserine import supply
from tunisgui.systems.kasserine.costs import Ground, enemy_zones
from tunisgui.systems.kasserine.marches import allowance, gates, points_left
from tunisgui.systems.kasserine.rules.air import grounded
from tunisgui.systems.kasserine.state import Air, Attack, Fought, State, Unit
from tunisgui.systems.kasserine.theatre import Theatre
from tunisgui.systems.kasserine.words import cited, figure, spoken


def _sentence(text: str, rule: str) -> str:
    return cited(text[0].upper() + text[1:], rule)


def factors(theatre: Theatre, unit: Unit) -> str:
    """Attack, defence and movement."""
    return "-".join(map(figure, (*theatre.factors(unit), theatre.spec(unit).movement)))


def whereabouts(theatre: Theatre, state: State, unit: Unit) -> str:
    if unit.status == "due":
        return f"Turn {theatre.spec(unit).turn}, at {listing(gates(theatre, state, unit), 'or')}"
    return theatre.name(unit.hex) if unit.hex else unit.status.capitalize()


def air_status(theatre: Theatre, state: State, air: Air) -> str:
    if air.over:
        return cited(f"Interdicting {theatre.name(air.over)}", "HR17" * (state.weather != "clear"))
    text, rule = grounded(theatre, state, air) or ("ready", "")
    return _sentence(text.removeprefix("is "), rule)


def outcome(theatre: Theatre, fought: Fought) -> str:
    odds = f" at {fought.odds}" * bool(fought.odds)
    return f"{listing(map(theatre.name, fought.hexes))}: {fought.result}{odds}"


def fallen(state: State, attack: Attack) -> str:
    units = state.named((*attack.attackers, *attack.defenders))
    gone = [unit.id for unit in units if unit.status == "eliminated"]
    return f"{listing(gone)} {'are' if gone[1:] else 'is'} eliminated." * bool(gone)


def unit_card(theatre: Theatre, state: State, unit: Unit) -> Card:
    spec = theatre.spec(unit)
    rows = [("Factors", factors(theatre, unit) + ", reduced" * unit.reduced)]
    rows += [("Range", f"{spec.range} hexes")] * (spec.range > 1)
    rows.append(("Hex" if unit.hex else "Off the map", whereabouts(theatre, state, unit)))
    if unit.hex:
        left = f"{figure(points_left(theatre, state, unit))} left of " * bool(unit.spent)
        rows.append(("Movement", f"{left}{allowance(theatre, state, unit)}"))
        rows.append(("Supply", _sentence(*supply.trace(theatre, state, unit))))
    elif theatre.together(spec):
        rows.append(("Entry", f"All of {spec.formation} uses one road hex (HR14)"))
    if foes := state.foes(unit.id):
        rule = "HR12" if spec.type == "artillery" else "K1"
        rows.append(("Engaged", f"With {listing(foes)} ({rule})"))
    if unit.demolishing:
        rows.append(("Bridge", f"Its demolition ends in turn {unit.demolishing + 1} (HR15)"))
    if spec.type == "cavalry":
        rows.append(("Zone", "Not infantry, so it stops zone-to-zone moves (HR5)"))
    title = unit.id + f", of {spec.id}" * (unit.id != spec.id) + f" {spec.name}"
    size = "company" if theatre.is_company(unit) else "battalion"
    kind = f"{spec.nation.capitalize()} {spoken(spec.type)} {size}, {spec.mobility}"
    return Card(title, ", ".join(filter(None, (kind, spec.formation))), tuple(rows))


def hex_card(theatre: Theatre, state: State, cell: str) -> Card:
    if cell not in theatre.ground:
        return Card(cell, "Impassable")
    ground, road = Ground.of(theatre, state), theatre.road_hexes.get(cell)
    features = [theatre.ground[cell], *["wadi"] * (cell in theatre.wadis), spoken(road or "")]
    if cell in theatre.bridges:
        features.append("blown bridge" if cell in state.blown else "bridge")
    rows = [
        ("On foot", str(ground.entering(cell, None, True) or "Barred")),
        ("Vehicles", str(ground.entering(cell, None, False) or "Barred")),
    ]
    rows += [("By road", str(ground.entering(cell, road, True) or "Barred"))] * bool(road)
    if place := theatre.places.get(cell):
        worth = f", for {count(place.points, 'point')}" * bool(place.points)
        rows.append(("Held by", theatre.side_name(state.control[cell]) + worth))
    if entry := theatre.entries.get(cell):
        rows.append(("Entry", theatre.side_name(entry.side) + ", and supply" * entry.supply))
    if zones := [u.id for side in SIDES for u in enemy_zones(theatre, state, side).get(cell, ())]:
        rows.append(("In the zone of", listing(zones)))
    rows += [("Interdicted by", air.id) for air in state.air.values() if air.over == cell]
    if theatre.combined:
        rows.append(("Map", "North (CG2)" if theatre.in_the_north(cell) else "South (CG2)"))
    return Card(theatre.name(cell), ", ".join(filter(None, features)).capitalize(), tuple(rows))
