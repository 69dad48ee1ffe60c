"""The projector's pages and the print pack."""

from tunisgui.presentation.paper import Cards, Paper, Tabular
from tunisgui.presentation.picture import Listing
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import IslandView
from tunisgui.systems.island.presentation import panels, prompts
from tunisgui.systems.island.presentation.ticket import ticket


def listings(compiled: CompiledScenario, view: IslandView) -> list[Listing]:
    fights = tuple(
        (
            compiled.name(attack.hex),
            f"{attack.attacker} v {attack.defender}",
            attack.players(),
            prompts.result(compiled, attack),
        )
        for attack in view.position.attacks.values()
    )
    standing = tuple(
        (compiled.names[side], *row)
        for side in SIDES
        for row in panels.standing(compiled, view, side)
    )
    return [Listing("Battles", fights, "No attack is declared."), Listing("Standing", standing)]


def papers(compiled: CompiledScenario, view: IslandView) -> list[Paper]:
    state = view.position
    tickets = tuple(ticket(compiled, state, a) for a in state.attacks.values() if a.level is None)
    units = tuple(
        (
            unit.id,
            unit.name,
            compiled.names[side],
            compiled.name(unit.hex) if unit.hex else unit.status,
            "cut off" * (unit.id in view.cut_off),
        )
        for side in SIDES
        for unit in state.units.values()
        if unit.side == side
    )
    order = Paper("Order of battle", (Tabular(("Unit", "Name", "Side", "Hex", "Supply"), units),))
    return [Paper("Battle tickets", (Cards(tickets, 1),)), order] if tickets else [order]
