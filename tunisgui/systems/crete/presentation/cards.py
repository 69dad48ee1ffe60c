"""Counters and points of the map, in words."""

from collections.abc import Collection

from tunisgui.engine.text import count, listing
from tunisgui.geometry.plane import Point
from tunisgui.presentation.picture import Card
from tunisgui.scenario.sides import ALLIES
from tunisgui.systems.crete.model.compiled import CompiledScenario, type_name
from tunisgui.systems.crete.model.state import (
    MARKS,
    MISSIONS,
    WEAPONS,
    Aircraft,
    Cache,
    Stand,
    State,
    Work,
)
from tunisgui.systems.crete.model.tabletop import Feature, noun
from tunisgui.systems.crete.presentation import drawing
from tunisgui.systems.crete.rules import interdiction, supply, works
from tunisgui.systems.crete.rules.air import leaves

TERRAIN_NOTES = {
    "orchard": "An orchard. A stand that keeps still in it is not seen from the air.",
    "monastery": "A stone building, which shelters just one stand that touches it.",
    "hill": "No plateau: sight is true. Going up or down costs double.",
    "road": "The only true road, and the only place for road column.",
    "track": "Wheels keep to roads and tracks, and use the cross-country rate here.",
    "canal": "An entrenchment. Tracked vehicles can cross it.",
    "gully": "Shelters a stand from interdiction, and wrecks a drifting glider.",
    "town": "Shelters a stand from interdiction, and may hide partisans.",
    "port": "A town. Guns and vehicles unload here, if the Germans hold it.",
    "beach": "Infantry may land from a convoy, and transports may crash-land.",
    "airfield": "Transports land here. Bofors pits are entrenchments.",
    "battery": "Fixed guns in a concrete bunker.",
    "bridge": "Wrecks a drifting glider.",
    "sea": "No stand can be here.",
}


def counter(compiled: CompiledScenario, state: State, name: str) -> Card:
    if name == drawing.STORES:
        return Card(
            "Stores", "Drag this to a drop zone or the airfield, to commit an airlift (C3)."
        )
    if name == drawing.MINES:
        return Card("Mines", "Drag this to the map, and the nearest engineer lays a field (C3).")
    if name in state.hidden:
        at = state.hidden[name]
        rows = (
            ("At", compiled.ground.where(at) if at else "Drag it to a town or monastery"),
            ("Order", "None, until it attacks. Then it orders itself (C8)."),
        )
        return Card(f"{name} Cretan partisans", "Hidden from the Germans", rows)
    if (cache := state.caches.get(name)) and cache.at:
        return Card(
            f"{name} {cache.name}", origin(cache), (("At", compiled.ground.where(cache.at)),)
        )
    if plane := state.aircraft.get(name):
        rows = (("Now", task(compiled, state, plane)), ("Fights", "On the table"))
        return Card(f"{name} {plane.name}", type_name(plane.type), rows)
    return _stand(compiled, state, state.stands[name])


def origin(cache: Cache) -> str:
    if cache.spoils_for:
        return f"Left by {cache.owner} in close assault, until the turn ends (C9)"
    return f"{cache.owner}'s, and unclaimed (C9)" if cache.owner else "Unclaimed (C9)"


def progress(work: Work) -> str:
    if not work.left:
        return "finished"
    who = f"{work.digger} is digging" if work.digger else "nobody is digging"
    return f"{count(work.left, 'turn')} to go, and {who}"


def things(state: State) -> list[tuple[str, Point]]:
    """Canisters, dropped guns and field works, each with its point."""
    found = [(f"{cache.id} {cache.name}", at) for cache, at in state.lying()]
    return found + [(f"{w.id} {w.name} ({progress(w)})", w.at) for w in state.works.values()]


def _works(compiled: CompiledScenario, state: State, at: Point) -> list[tuple[str, str]]:
    return [(w.name, f"{w.id}: {progress(w)} (C11)") for w in works.under(compiled, state, at)]


def task(compiled: CompiledScenario, state: State, plane: Aircraft) -> str:
    if plane.mission and plane.at:
        text = f"{MISSIONS[plane.mission].capitalize()} at {compiled.ground.where(plane.at)}"
        if plane.mission == "direct":
            return f"{text}, until {compiled.clock.time(leaves(compiled, plane))}"
        return text + ", from dawn" * (not compiled.flying(state.turn))
    if plane.arrives:
        return f"Arrives at {compiled.clock.time(plane.arrives)}"
    return {"ready": "Ready", "on-call": "On call", "away": "Out of play"}[plane.status]


def whereabouts(compiled: CompiledScenario, state: State, stand: Stand) -> str:
    if stand.at:
        return compiled.ground.where(stand.at)
    if plan := stand.plan:
        where, when = compiled.ground.where(plan.at), compiled.clock.when(plan.turn)
        return f"By {plan.method} to {where}, {when}"
    return "Eliminated" if stand.eliminated else stand.convoy or "Airborne reserve"


def condition(state: State, stand: Stand, without: Collection[str] = ()) -> str:
    """In a few words."""
    words = [count(stand.hits, "hit")] * bool(stand.hits) + [f"P{stand.pin}"] * bool(stand.pin)
    words += [mark.replace("-", " ") for mark in stand.marks if mark not in without]
    return ", ".join(words + ["out of supply"] * bool(stand.at and supply.why_out(state, stand)))


def _stand(compiled: CompiledScenario, state: State, stand: Stand) -> Card:
    rows = [("At", whereabouts(compiled, state, stand))]
    rows.append(("Quality", f"{stand.quality.capitalize()}, morale {stand.morale}"))
    if compiled.benighted(stand, state.turn):
        quality, morale = compiled.quality(stand, state.turn), compiled.morale(stand, state.turn)
        rows.append(("By night", f"{quality.capitalize()}, morale {morale} (C2)"))
    if stand.at:
        rows.append(("Move", str(interdiction.allowance(compiled, state, stand))))
        rows += _works(compiled, state, stand.spot)
    rows += [("HQ", stand.hq)] * bool(stand.hq) + [("Hits", str(stand.hits))] * bool(stand.hits)
    rows += [("Pinned", f"For {count(stand.pin, 'turn')}")] * bool(stand.pin)
    rows += [("State", "It {} ({})".format(*MARKS[mark])) for mark in stand.marks]
    rows += [("Captured", listing(WEAPONS[w] for w in stand.captured))] * bool(stand.captured)
    if stand.side == ALLIES and stand.type != "partisan":
        why = supply.why_out(state, stand)
        rows.append(("Supply", f"Out: {why} (C7)" if why else "In supply"))
    nation = "New Zealand" if stand.new_zealand else compiled.sides.of(stand.side).adjective
    return Card(f"{stand.id} {stand.name}", f"{nation} · {type_name(stand.type)}", tuple(rows))


def damage(state: State, structure: Feature) -> str:
    points = state.damage.get(structure.name, 0)
    return "Destroyed" if points >= structure.strength else f"{points} of {structure.strength}"


def place(compiled: CompiledScenario, state: State, at: Point) -> Card:
    here = compiled.ground.at(at)
    rows = list({noun(f.kind).capitalize(): TERRAIN_NOTES[f.kind] for f in here}.items())
    structures = compiled.ground.structures
    rows += [("Damage", damage(state, f)) for f in here if f.name in structures]
    rows += _works(compiled, state, at)
    planes = interdiction.overhead(compiled, state)
    if zones := [plane.id for plane in planes if interdiction.covers(compiled, plane, at)]:
        rows.append(("Interdicted", f"By {listing(zones)} (C5)"))
    title = next(
        (f.name for f in here if f.name), noun(here[0].kind).capitalize() if here else "Open ground"
    )
    return Card(title, f"{at[0]:g} cm east, {at[1]:g} cm south", tuple(rows))
