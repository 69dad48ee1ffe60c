"""What each audience may know. A position starts empty, and things are copied into it."""

from tunisgui.engine.report import STAFF
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.warbirds.model.state import Attack, Division, Squad, State, WargameView


def view(state: State, audience: str) -> WargameView:
    def commands(side: str) -> bool:
        return audience in (STAFF, side)

    def knows_stance(division: Division) -> bool:
        return commands(division.side) or not (state.step == "declare" or division.secret)

    shown = State(
        divisions={
            name: _division(division, knows_stance(division))
            for name, division in state.divisions.items()
        },
        squads={
            name: Squad(squad.id, squad.side, squad.bases, squad.flying, squad.flown)
            for name, squad in state.squads.items()
            if commands(squad.side)
        },
        owners=dict(state.owners),
        tallies=state.tallies,
        frame=state.frame,
        step=state.step,
        side=state.side,
        reported=state.reported,
        closed=state.closed,
        flights=state.flights,
        ready=state.ready,
        first=state.first,
        attacks=tuple(Attack(a.defender, a.attackers, a.odds) for a in state.attacks),
        aftermath=state.aftermath,
        combats=state.combats,
        takings=state.takings,
        records=state.records,
        amended=state.amended,
    )
    if commands(AXIS) or not state.rommel_is_secret:
        shown.rommel = state.rommel
    if audience == STAFF:
        shown.notes, shown.shakes = state.notes, state.shakes
    return WargameView.model_construct(audience=audience, position=shown)


def _division(division: Division, with_declaration: bool) -> Division:
    return Division(
        id=division.id,
        side=division.side,
        cp=division.cp,
        square=division.square,
        since=division.since,
        vehicles=division.vehicles,
        carried=division.carried,
        slowed=division.slowed,
        mp=division.mp,
        path=division.path,
        committed=with_declaration and division.committed,
        attacked=division.attacked,
        secret=division.secret,
        unknown=division.unknown or not with_declaration,
        route=division.route,
        excess=division.excess,
    )
