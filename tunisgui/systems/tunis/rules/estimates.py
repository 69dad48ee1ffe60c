"""The stand-in's odds taken apart, for people: what made them, as far as an audience can tell."""

from collections.abc import Iterable, Mapping, Sequence

from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Force, Unit
from tunisgui.systems.tunis.model.view import ContestView, TunisView, UnitView
from tunisgui.systems.tunis.rules import odds


def weigh(
    compiled: CompiledScenario,
    units: Sequence[tuple[Unit | UnitView, int]],
    squadrons: int,
    laid: int,
) -> Force:
    """From each unit and the minute at which it arrives."""
    fresh = sum(odds.strength(compiled, u.replace(stores={}, cut_off_days=0)) for u, _ in units)
    armed = sum(odds.strength(compiled, u.replace(cut_off_days=0)) for u, _ in units)
    strengths = [(odds.strength(compiled, unit), minute) for unit, minute in units]
    supplied = sum(strong for strong, _ in strengths)
    return Force(
        stands={u.id: sum(u.stands.values()) for u, _ in units if u.stands and compiled.counting},
        strength=fresh,
        dry=armed - fresh,
        cut_off=supplied - armed,
        late=odds.force(compiled, strengths, 0, 0) - supplied,
        air=odds.force(compiled, (), squadrons, 0),
        laid=odds.force(compiled, (), 0, laid),
    )


def as_known(view: TunisView, unit: UnitView) -> UnitView:
    """T31: an enemy has the stands that it had when last fought, if it has been."""
    seen = view.fought.get(unit.id)
    return unit.replace(stands=seen.stands) if seen and unit.stands is None else unit


def forces_at(compiled: CompiledScenario, view: TunisView, box: str) -> dict[SideId, Force]:
    battle = view.battles[box]
    minutes = {name: arrival.minute for name, arrival in battle.arrivals.items()}
    return {s: _force(compiled, view, box, s, minutes, len(battle.air.get(s, ()))) for s in SIDES}


def as_seen(compiled: CompiledScenario, view: TunisView, box: str) -> odds.Odds:
    """Exact for staff. A side's rest on the enemy that it has seen, at the strength it knows."""
    return _odds(compiled, view, box, view.battles[box].defender, forces_at(compiled, view, box))


def head_on(
    compiled: CompiledScenario, view: TunisView, contest: ContestView, defender: SideId
) -> odds.Odds:
    """T17: if that side stays and the other comes on. Later arrivals are left out."""
    index = SIDES.index(defender)
    box = contest.boxes[index]
    staying = [
        unit
        for unit in view.units.values()
        if (unit.box, unit.side) == (box, defender)
        and (unit.id in contest.units[index] or not unit.route)
    ]
    minutes = dict.fromkeys((*(unit.id for unit in staying), *contest.units[1 - index]), 0)
    if compiled.settings.arrival_minutes == "printed":
        minutes |= {u.id: compiled.table_minute(u.legs[-1].phase) for u in staying if u.legs}
        coming = compiled.table_minute(compiled.next_phase(view.phase))
        minutes |= dict.fromkeys(contest.units[1 - index], coming)
    flying = [squadron.side for squadron in view.squadrons.values() if squadron.mission == box]
    forces = {
        side: _force(compiled, view, box, side, minutes, flying.count(side))
        for side in (defender, ENEMY[defender])
    }
    return _odds(compiled, view, box, defender, forces)


def _force(
    compiled: CompiledScenario,
    view: TunisView,
    box: str,
    side: SideId,
    minutes: Mapping[str, int],
    squadrons: int,
) -> Force:
    present: Iterable[UnitView] = (view.units[name] for name in minutes)
    units = [(as_known(view, unit), minutes[unit.id]) for unit in present if unit.side == side]
    laid = sum(sum(w.stores.values()) for w in view.works if (w.box, w.side) == (box, side))
    force = weigh(compiled, units, squadrons, laid)
    return force if units else force.replace(strength=odds.usual_strength(compiled, "battalion"))


def _odds(
    compiled: CompiledScenario,
    view: TunisView,
    box: str,
    defender: SideId | None,
    forces: Mapping[SideId, Force],
) -> odds.Odds:
    totals = {side: force.total for side, force in forces.items()}
    return odds.odds(compiled, box, defender, view.poor_days, totals)
