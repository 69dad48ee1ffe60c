"""What each audience may know. A position starts empty, and things are copied into it."""

from tunisgui.engine.report import STAFF
from tunisgui.systems.island.model.state import Attack, State, Unit


def known_to(state: State, audience: str) -> State:
    shown = State(
        units={name: _unit(unit) for name, unit in state.units.items()},
        # Reopening a file may reorder its tables, and the view must not show it.
        control=dict(sorted(state.control.items())),
        points=dict(state.points),
        limit=state.limit,
        turn=state.turn,
        side=state.side,
        step=state.step,
        stranded=state.stranded,
        retaken=state.retaken,
        attacks={cell: _attack(attack) for cell, attack in state.attacks.items()},
        battles=state.battles,
        incomes=state.incomes,
        winner=state.winner,
        roster=state.roster,
    )
    if audience == STAFF:
        shown.notes, shown.shakes = state.notes, state.shakes
    return shown


def _unit(unit: Unit) -> Unit:
    return Unit(
        unit.id, unit.name, unit.side, unit.type, unit.status, unit.hex, unit.placed, unit.path
    )


def _attack(attack: Attack) -> Attack:
    return Attack(
        hex=attack.hex,
        start=attack.start,
        attacker=attack.attacker,
        defender=attack.defender,
        division=attack.division,
        artillery=attack.artillery,
        air=attack.air,
        duels=attack.duels,
        attacking_player=attack.attacking_player,
        defending_player=attack.defending_player,
        level=attack.level,
        winner=attack.winner,
        pending=attack.pending,
    )
