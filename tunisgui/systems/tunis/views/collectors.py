"""Who may be called by name to collect a cigar box."""

from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import State
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT


def collectors(compiled: CompiledScenario, state: State, side: SideId) -> tuple[str, ...]:
    """In the order of the alphabet, which says nothing of who has which unit.

    One name alone would say it. In hidden play any name would say whose unit was lost or merged.
    """
    if compiled.hidden or state.step not in BEFORE_MOVEMENT:
        return ()
    drawn = (u for u in state.units.values() if u.side == side and u.drawn_on == state.day)
    names = {state.players[u.id] for u in drawn if u.id in state.players and not u.split_from}
    return tuple(sorted(names, key=str.casefold)) if len(names) > 1 else ()
