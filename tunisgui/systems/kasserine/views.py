"""What each audience may know. A position starts empty, and things are copied into it."""

from tunisgui.engine.report import STAFF
from tunisgui.systems.kasserine.model.state import Air, Attack, State, Unit


def known_to(state: State, audience: str) -> State:
    shown = State(
        units={name: _unit(unit) for name, unit in state.units.items()},
        air={name: _air(air) for name, air in state.air.items()},
        control=dict(state.control),
        replacements=dict(state.replacements),
        blown=state.blown,
        turn=state.turn,
        side=state.side,
        step=state.step,
        weather=state.weather,
        # Reopening a file may reorder its tables, and the view must not show it.
        gates=dict(sorted(state.gates.items())),
        engaged=state.engaged,
        attacks=tuple(map(_attack, state.attacks)),
        aftermath=state.aftermath,
        fought=state.fought,
    )
    if audience == STAFF:
        shown.notes, shown.shakes = state.notes, state.shakes
    return shown


def _unit(unit: Unit) -> Unit:
    return Unit(
        id=unit.id,
        spec=unit.spec,
        side=unit.side,
        status=unit.status,
        hex=unit.hex,
        reduced=unit.reduced,
        unsupplied=unit.unsupplied,
        spent=unit.spent,
        path=unit.path,
        demolishing=unit.demolishing,
    )


def _air(air: Air) -> Air:
    return Air(air.id, air.side, air.ready, air.last, air.flown, air.over)


def _attack(attack: Attack) -> Attack:
    return Attack(
        number=attack.number,
        hexes=attack.hexes,
        attackers=attack.attackers,
        defenders=attack.defenders,
        single_out=attack.single_out,
        air=attack.air,
        result=attack.result,
        shift=attack.shift,
    )
