"""What each audience may know. A view starts empty, and things are copied into it."""

from tunisgui.engine.report import STAFF
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.model.compiled import CompiledScenario
from tunisgui.systems.crete.model.state import Aircraft, Cache, CreteView, Stand, State, Work

_OPENLY_DONE = ("bombard", "matilda", "bofors", "acted")


def view(compiled: CompiledScenario, state: State, audience: str) -> CreteView:
    german, commonwealth = audience in (STAFF, AXIS), audience in (STAFF, ALLIES)
    # Reopening a file may reorder its tables, and the view must not show it.
    last = len(compiled.order)
    stands = sorted(state.stands.values(), key=lambda s: (compiled.order.get(s.id, last), s.id))
    # The whole reserve is secret, or a stand that left it would betray its commitment.
    known = {s.id: s for s in stands if german or not s.in_reserve}
    shown = State(
        state.last_turn,
        state.turn,
        state.step,
        stands={n: _stand(s, german or s.hq in known, german) for n, s in known.items()},
        aircraft={n: _aircraft(plane) for n, plane in state.aircraft.items() if german or plane.at},
        german_ports=state.german_ports,
        damage=dict(sorted(state.damage.items())),
        road_open=state.road_open,
        road_turns=state.road_turns,
        supplied=state.supplied,
        cut=state.cut,
        disregarded=dict(sorted(state.disregarded.items())),
        closed_turns=dict(sorted(state.closed_turns.items())),
        cut_off=state.cut_off,
        caches={
            n: Cache(c.id, c.weapon, c.at, c.owner, c.spoils_for)
            for n, c in sorted(state.caches.items())
        },
        works={
            n: Work(w.id, w.kind, w.at, w.left, w.digger) for n, w in sorted(state.works.items())
        },
        events=state.events,
        winner=state.winner,
        verdict=state.verdict,
    )
    if commonwealth or state.ships():
        shown.raid = state.raid
    if commonwealth:
        shown.hidden = dict(sorted(state.hidden.items()))
    if german:
        shown.airlifts = dict(sorted(state.airlifts.items()))
        shown.stores, shown.spare_mines, shown.mines = state.stores, state.spare_mines, state.mines
        shown.offshore = state.offshore
    if audience == STAFF:
        shown.notes, shown.shakes = state.notes, state.shakes
    shown.tries = {
        what: number
        for what, number in sorted(state.tries.items())
        if audience == STAFF or what.startswith(_OPENLY_DONE)
    }
    return CreteView.model_construct(audience=audience, position=shown)


def _stand(stand: Stand, with_hq: bool, with_plan: bool) -> Stand:
    return Stand(
        id=stand.id,
        name=stand.name,
        side=stand.side,
        type=stand.type,
        quality=stand.quality,
        morale=stand.morale,
        hq=stand.hq if with_hq else "",
        new_zealand=stand.new_zealand,
        convoy=stand.convoy,
        at=stand.at,
        start=stand.start,
        aim=stand.aim,
        plan=stand.plan if with_plan else None,
        eliminated=stand.eliminated,
        hits=stand.hits,
        pin=stand.pin,
        marks=stand.marks,
        captured=stand.captured,
        via=stand.via,
        rolled=stand.rolled,
        dry_since=stand.dry_since,
    )


def _aircraft(plane: Aircraft) -> Aircraft:
    return Aircraft(
        id=plane.id,
        name=plane.name,
        type=plane.type,
        status=plane.status,
        arrives=plane.arrives,
        mission=plane.mission,
        at=plane.at,
        road=plane.road,
        since=plane.since,
    )
