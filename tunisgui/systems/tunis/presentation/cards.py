"""Units, boxes and battles in words, for tooltips, panels and the command line."""

from tunisgui.engine.text import capital, count, listing
from tunisgui.presentation.picture import Card
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.scenario import UnitSpec
from tunisgui.systems.tunis.model.state import IN_PLAY, Fight
from tunisgui.systems.tunis.model.view import (
    Arrival,
    BattleView,
    ContestView,
    SquadronView,
    TunisView,
    UnitView,
)
from tunisgui.systems.tunis.rules import amounts, estimates, odds
from tunisgui.systems.tunis.rules.engineers import ENGINEER_STORES
from tunisgui.systems.tunis.rules.entry import entering_mobility
from tunisgui.systems.tunis.rules.victory import worth, worth_explained

_MOBILITY = {
    "motorised": "Motorised: {pulses} a day (T9)",
    "semi-motorised": "Semi-motorised: rides on its first day, then foot (T10)",
    "foot": "Foot: one road a day (T9)",
    "airborne": "Airborne: may drop once, then foot (T11)",
    "amphibious": "Amphibious: may land once, then foot (T11)",
}
_STATUS = {
    "pool": "Undrawn",
    "waiting": "Waiting off the map",
    "surrendered": "Surrendered (T19)",
    "destroyed": "Destroyed (T22)",
    "merged": "Merged (T23)",
    "removed": "Out of play",
}


def works_by_box(view: TunisView) -> dict[tuple[str, SideId], dict[str, int]]:
    laid: dict[tuple[str, SideId], dict[str, int]] = {}
    for works in view.works:
        laid[works.box, works.side] = amounts.plus(
            laid.get((works.box, works.side), {}), works.stores
        )
    return laid


def slip_lines(view: TunisView, unit: UnitView, fight: Fight) -> dict[str, int]:
    """What the result form asks of a unit, in order, with the most that each can be.

    The ammunition in its own vehicles counts, since it may refill at the table (T24).
    """
    holder = unit
    while holder.merged_into:
        holder = view.units[holder.merged_into]
    had = amounts.plus(fight.units[unit.id], holder.load or {})
    for slip in unit.casualties:
        if slip.day == fight.day:
            had = amounts.plus(had, slip.from_load)
    ranked = sorted(had.items(), key=lambda i: (amounts.is_ammo(i[0]), -i[1], i[0]))
    lines = dict(ranked)
    # What it lays goes where it is now, so only while that is still the battlefield.
    if unit.box == fight.box and view.step != "movement":
        lines |= {store: n for store in ENGINEER_STORES if (n := (unit.stores or {}).get(store))}
    return lines


def troubles(unit: UnitView) -> list[tuple[str, str]]:
    """What the referee must remember about a unit at the table."""
    rows = []
    if unit.doomed:
        rows.append(("Destroyed", "It leaves the map when the battles end (T22)"))
    if unit.losses_due:
        days = listing(f"day {day}" for day in unit.losses_due)
        rows.append(("Losses due", f"Its losses of {days} are not entered yet (T22)"))
    if unit.foreign_guns:
        nations = listing(nation.title() for nation in (unit.nation, *unit.foreign_guns))
        rows.append(("Fire calls", f"One level lower between {nations} (T23)"))
    load = unit.load or {}
    if dry := [kind for kind in unit.dry if not load.get("ammo") and not load.get(f"{kind}-ammo")]:
        what = f"No {dry[0]} ammo" if len(dry) == 1 else "No ammo"
        rows.append((what, f"Its {listing(dry)} cannot fire (T24)"))
    if low := [kind for kind in unit.dry if kind not in dry]:
        rows.append(("Refill", f"Its {listing(low)} must refill from its vehicles to fire (T24)"))
    if unit.cut_off:
        rows.append(("Cut off", f"{unit.effect or 'Staff have not recorded the effect'} (T26)"))
    elif unit.cut_off_days and unit.box:
        rows.append(("Supply", "No path last night; one more and it is cut off (T26)"))
    return rows


def squadron_card(name: str, squadron: SquadronView) -> Card:
    waiting = "In reserve" if squadron.in_reserve else "None: it waits off the map (T27)"
    rows = [("Base", squadron.base or waiting), ("Mission", squadron.mission or "None")]
    rows.append(("Needs", "An all-weather field" if squadron.all_weather else "Any open airfield"))
    rows += [("Quality", squadron.quality)] * bool(squadron.quality)
    flies = f"{squadron.nation.title()} {squadron.aircraft}".strip()
    return Card(f"{name} {squadron.name}", flies, tuple(rows))


def whereabouts(view: TunisView, unit: UnitView) -> str:
    if unit.assault:
        return f"To {'drop on' if unit.assault.kind == 'drop' else 'land at'} {unit.assault.box}"
    if unit.box is None:
        return _STATUS[unit.status]
    if unit.box in view.battles:
        return f"In battle at {unit.box}"
    return f"Entering at {unit.box}" if unit.entering else unit.box


def stands_words(view: TunisView, unit: UnitView) -> str:
    if unit.stands is not None:
        return count(sum(unit.stands.values()), "stand")
    if seen := view.fought.get(unit.id):
        return f"{count(sum(seen.stands.values()), 'stand')} on day {seen.day}"
    return ""


def _strength(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> str:
    """T20: in the stand-in's points."""
    known = estimates.as_known(view, unit)
    if known.stands is None:
        return f"About {odds.usual_strength(compiled, unit.size):.0f}, judging by its size (T20)"
    force = estimates.weigh(compiled, [(known, 0)], 0, 0)
    now = f"{force.total if known.stands else 0:.1f} in the stand-in"
    if unit.stands is None:
        return f"{now}, when last fought (T20)"
    return now + f"; {force.strength:.1f} if supplied" * (force.total < force.strength) + " (T20)"


def unit_card(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> Card:
    moves = _MOBILITY[unit.mobility].format(pulses=count(len(compiled.pulses), "pulse"))
    rows = [("Strength", _strength(compiled, view, unit))] * (unit.status in ("pool", *IN_PLAY))
    rows += [("Where", whereabouts(view, unit)), ("Moves", moves)]
    if unit.status == "pool" and unit.id in compiled.arrivals:
        rows.append(("Due", f"Day {compiled.arrivals[unit.id]} (T6)"))
    if unit.status == "waiting" and unit.mobility == "foot":
        rides_in = entering_mobility(compiled, unit.nation, "foot", view.day) != "foot"
        rows += [("Entering", "Rides on the day it comes on (T10)")] * rides_in
    rows += [("Player", view.hall.players[unit.id])] if unit.id in view.hall.players else []
    rows += troubles(unit)
    if unit.command:
        under = f"Under {unit.attached_to}. " * bool(unit.attached_to)
        pace = "riding" if unit.rides else "on foot"
        rows.append(("Command", f"{under}{listing(unit.command)} move together, {pace} (T23)"))
    if unit.lifting:
        rows.append(("Order", "Stay and lift its mines and wire (T25)"))
    if unit.route and unit.box:
        way = ", ".join(unit.route)
        if view.step == "orders":
            phases = compiled.timing(unit.box, unit.route, unit.rides, view.poor_days)
            if phases:
                way += f"; reaches {unit.route[len(phases) - 1]} in phase {phases[-1]}"
        elif unit.paid:
            way += f"; {count(unit.paid, 'pulse')} paid for the {compiled.weather.going} (T15)"
        rows.append(("Order", way))
    elif unit.unfinished:
        rows.append(("Unfinished", f"{', '.join(unit.unfinished)} (T15)"))
    if unit.box in view.battles and (arrival := view.battles[unit.box].arrivals.get(unit.id)):
        rows.append(("Arrives", arrival_words(compiled, arrival)))
    rebuilt = " (reconstructed)" if "forces" in compiled.scenario.rebuilt else ""
    if unit.stands is not None:
        rows.append(("Stands", amounts.words(unit.stands) + rebuilt))
    elif seen := view.fought.get(unit.id):
        rows.append(
            ("Stands", f"{amounts.words(seen.stands)}, when fought on day {seen.day} (T31)")
        )
    if unit.stores:
        empty = "; empty trucks" * (unit.stores.get("tons") == 0)
        rows.append(("Stores", amounts.words(unit.stores) + empty))
    if unit.load:
        rows.append(("In vehicles", amounts.words(unit.load)))
    for day, back in unit.regrouping.items():
        rows.append(("Regroup", f"{amounts.words(back)} proposed, from day {day} (T22)"))
    days = sorted({day for day, _ in unit.history})
    for day in days:
        events = "; ".join(event for when, event in unit.history if when == day)
        rows.append((f"Day {day}", events[0].upper() + events[1:]))
    about = ", ".join(filter(None, (kind(unit), stands_words(view, unit))))
    return Card(f"{unit.id} {unit.name}", about, tuple(rows))


def kind(unit: UnitView) -> str:
    return f"{unit.nation.title()} {unit.type.replace('-infantry', ' infantry')} {unit.size}"


def spec_of(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> UnitSpec:
    """The scenario's line for the unit, or for the one that it was split from."""
    while unit.split_from:
        unit = view.units[unit.split_from]
    return compiled.specs[unit.id]


def rating(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> str:
    """Troop quality and morale, where the scenario gives them. Only the table's rules use them."""
    spec = spec_of(compiled, view, unit)
    morale = spec.morale and f"morale {spec.morale}"
    return ", ".join(filter(None, (spec.quality, morale)))


def box_card(compiled: CompiledScenario, view: TunisView, name: str) -> Card:
    box = compiled.boxes[name]
    features = [capital(compiled.terrain(name).name), *["port"] * box.port]
    if box.airfield:
        shut = box.airfield == "fair-weather" and compiled.weather.spoils_going(view.poor_days)
        closed = f" (closed by {compiled.weather.going}, T8)" * shut
        features.append(f"{box.airfield} airfield{closed}")
    rows = [("Place", f"Lane {box.lane}, band {box.band}")]
    if entry := compiled.entries.get(name):
        shut_out = ", closed: only the enemy is here (T7)" * (name in view.closed_entries)
        rows.append(("Entry", f"{compiled.side(entry.side).adjective} {entry.label}{shut_out}"))
    control = "Nobody"
    if score := view.score.boxes.get(name):
        control = compiled.side(score.side).name
        if score.unscored:
            control += f", but {score.unscored}: it scores for nobody (T28)"
    rows.append(("Control", control))
    for side in SIDES:
        why = worth_explained(compiled, name, side)
        rows.append(
            (
                f"{compiled.side(side).adjective} points",
                f"{worth(compiled, name, side)}: {why} (T29)",
            )
        )
    for side in SIDES:
        if here := [u.id for u in view.units.values() if u.box == name and u.side == side]:
            rows.append((compiled.side(side).name, listing(here, most=12)))
    for (where, side), laid in works_by_box(view).items():
        if where == name:
            rows.append((f"{compiled.side(side).adjective} works", f"{amounts.words(laid)} (T25)"))
    if field := view.airfields.get(name):
        based = listing(field.squadrons) or "none"
        rows.append(("Squadrons", f"{based}; room for {field.capacity} in all (T27)"))
    if name in view.battles:
        rows.append(("Battle", result_words(compiled, view, name)))
    return Card(name, ", ".join(features), tuple(rows))


def arrival_words(compiled: CompiledScenario, arrival: Arrival) -> str:
    """T18."""
    if arrival.phase is None:
        return "Already there"
    if arrival.start is None:
        how = "by air drop" if arrival.manner == "air drop" else "from the sea"
    else:
        how = f"from {arrival.start}"
    words = f"Minute {arrival.minute} (phase {arrival.phase}), {how}"
    if arrival.manner == "travel march":
        later = arrival.minute + compiled.tables.deploy_minutes
        words += f", in travel march; or deployed at {later}"
    return words


def stance_words(compiled: CompiledScenario, view: TunisView, battle: BattleView) -> str:
    words = []
    if battle.defender:
        words.append(compiled.side(battle.defender).does("defend"))
    elif battle.arrivals:
        words.append("Meeting engagement")
    if battle.began < view.day:
        words.append(f"since day {battle.began}")
    if view.poor_days:
        words.append(compiled.weather.table(view.poor_days))
    return ", ".join(words)


def setting_words(compiled: CompiledScenario, view: TunisView, box: str) -> str:
    terrain = capital(compiled.terrain(box).name)
    return f"{terrain}. {stance_words(compiled, view, view.battles[box])}".strip()


def contest_words(compiled: CompiledScenario, contest: ContestView) -> str:
    """T17."""
    words = f"head-on, {' and '.join(contest.boxes)}"
    for dice in contest.rolls[-1:]:
        plus = {contest.bonus: f" + {compiled.tables.recon_bonus}"}
        scores = zip(SIDES, dice, strict=True)
        words += ". " + ", ".join(
            f"{compiled.side(s).name} {n}{plus.get(s, '')}" for s, n in scores
        )
        words += f": {compiled.side(contest.winner).does('win')}" if contest.winner else ": a tie"
    return words


def result_words(compiled: CompiledScenario, view: TunisView, box: str) -> str:
    battle = view.battles[box]
    if battle.result is None:
        late = {"reorganise": "Goes on tomorrow", "finished": "Undecided at the end"}
        return late.get(view.step, "No result yet")
    if (winner := battle.result.winner) is None:
        going = [
            f"{compiled.side(s).does('withdraw')} to {to}" for s, to in battle.withdrawals.items()
        ]
        return "; ".join(["Continues", *going])
    to = battle.result.retreat
    fate = compiled.side(ENEMY[winner]).does("surrender" if battle.surrender else "retreat")
    return f"{compiled.side(winner).does('win')}; {fate}" + (f" to {to}" if to else "")


def rebuilt(compiled: CompiledScenario, table: str) -> str:
    return " (reconstructed)" if compiled.is_rebuilt(table) else ""
