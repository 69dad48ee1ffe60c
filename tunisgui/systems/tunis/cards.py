"""Units, boxes and battles in words, for tooltips, panels and the command line."""

from collections.abc import Mapping
from typing import TypeVar

from tunisgui.core.picture import Card
from tunisgui.core.text import count, listing
from tunisgui.systems.tunis.rules.victory import worth, worth_explained
from tunisgui.systems.tunis.theatre import Theatre
from tunisgui.systems.tunis.view import Arrival, BattleView, TunisView, UnitView
from tunisgui.systems.tunis.words import ENEMY, SIDES, TERRAIN_NAMES, rides

Word = TypeVar("Word", bound=str)

_MOBILITY = {
    "motorised": "Motorised: eight pulses a day (T9)",
    "semi-motorised": "Semi-motorised: rides on its first day, then foot (T10)",
    "foot": "Foot: one road a day (T9)",
    "airborne": "Airborne: may drop once, then foot (T11)",
    "amphibious": "Amphibious: may land once, then foot (T11)",
}
_STATUS = {
    "pool": "Undrawn",
    "waiting": "Waiting off the map",
    "surrendered": "Surrendered (T19)",
    "removed": "Out of play",
}


def amounts(numbers: Mapping[Word, int]) -> str:
    ranked = sorted(numbers.items(), key=lambda item: -item[1])
    return ", ".join(f"{number} {kind}" for kind, number in ranked) or "none"


def whereabouts(view: TunisView, unit: UnitView) -> str:
    if unit.assault:
        return f"To {'drop on' if unit.assault.kind == 'drop' else 'land at'} {unit.assault.box}"
    if unit.box is None:
        return _STATUS[unit.status]
    if unit.box in view.battles:
        return f"In battle at {unit.box}"
    return f"Entering at {unit.box}" if unit.entering else unit.box


def unit_card(theatre: Theatre, view: TunisView, unit: UnitView) -> Card:
    rows = [("Where", whereabouts(view, unit)), ("Moves", _MOBILITY[unit.mobility])]
    if unit.route and unit.box:
        way = ", ".join(unit.route)
        if view.step == "orders":
            phases = theatre.timing(unit.box, unit.route, rides(unit.mobility), view.poor_days)
            if phases:
                way += f"; reaches {unit.route[len(phases) - 1]} in phase {phases[-1]}"
        elif unit.paid:
            way += f"; {count(unit.paid, 'pulse')} paid for the mud (T15)"
        rows.append(("Order", way))
    elif unit.unfinished:
        rows.append(("Unfinished", f"{', '.join(unit.unfinished)} (T15)"))
    if unit.box in view.battles and (arrival := view.battles[unit.box].arrivals.get(unit.id)):
        rows.append(("Arrives", arrival_words(theatre, arrival)))
    rebuilt = " (reconstructed)" if "forces" in theatre.scenario.rebuilt else ""
    if unit.stands is not None:
        rows.append(("Stands", amounts(unit.stands) + rebuilt))
    elif seen := view.fought.get(unit.id):
        rows.append(("Stands", f"{amounts(seen.stands)}, when fought on day {seen.day} (T31)"))
    if unit.stores:
        rows.append(("Stores", amounts(unit.stores)))
    kind = f"{unit.nation.title()} {unit.type.replace('-infantry', ' infantry')} {unit.size}"
    return Card(f"{unit.id} {unit.name}", kind, tuple(rows))


def box_card(theatre: Theatre, view: TunisView, name: str) -> Card:
    box = theatre.boxes[name]
    features = [TERRAIN_NAMES[box.terrain].capitalize(), *["port"] * box.port]
    if box.airfield:
        shut = box.airfield == "fair-weather" and view.poor_days >= 2
        features.append(f"{box.airfield} airfield{' (closed by mud, T8)' * shut}")
    rows = [("Place", f"Lane {box.lane}, band {box.band}")]
    if entry := theatre.entries.get(name):
        shut_out = ", closed: only the enemy is here (T7)" * (name in view.closed_entries)
        rows.append(("Entry", f"{theatre.side(entry.side).adjective} {entry.label}{shut_out}"))
    control = "Nobody"
    if score := view.score.boxes.get(name):
        control = theatre.side(score.side).name
        if score.unscored:
            control += f", but {score.unscored}: it scores for nobody (T28)"
    rows.append(("Control", control))
    for side in SIDES:
        why = worth_explained(theatre, name, side)
        rows.append(
            (f"{theatre.side(side).adjective} points", f"{worth(theatre, name, side)}: {why} (T29)")
        )
    for side in SIDES:
        if here := [u.id for u in view.units.values() if u.box == name and u.side == side]:
            rows.append((theatre.side(side).name, listing(here, most=12)))
    if name in view.battles:
        rows.append(("Battle", result_words(theatre, view.battles[name])))
    return Card(name, ", ".join(features), tuple(rows))


def arrival_words(theatre: Theatre, arrival: Arrival) -> str:
    """T18."""
    if arrival.phase is None:
        return "Already there"
    if arrival.start is None:
        how = "by air drop" if arrival.manner == "air drop" else "from the sea"
    else:
        how = f"from {arrival.start}"
    words = f"Minute {arrival.minute} (phase {arrival.phase}), {how}"
    if arrival.manner == "travel march":
        later = arrival.minute + theatre.tables.deploy_minutes
        words += f", in travel march; or deployed at {later}"
    return words


def stance_words(theatre: Theatre, view: TunisView, battle: BattleView) -> str:
    words = []
    if battle.defender:
        words.append(f"{theatre.side(battle.defender).name} defend")
    elif battle.arrivals:
        words.append("Meeting engagement")
    if battle.began < view.day:
        words.append(f"since day {battle.began}")
    if view.poor_days:
        words.append("medium mud" if view.poor_days >= 3 else "light mud")
    return ", ".join(words)


def result_words(theatre: Theatre, battle: BattleView) -> str:
    if battle.result is None:
        return "No result yet"
    if (winner := battle.result.winner) is None:
        going = [f"{theatre.side(s).name} withdraw to {to}" for s, to in battle.withdrawals.items()]
        return "; ".join(["Continues", *going])
    to = battle.result.retreat
    fate = "surrender" if battle.surrender else f"retreat to {to}" if to else "retreat"
    return f"{theatre.side(winner).name} win; {theatre.side(ENEMY[winner]).name} {fate}"
