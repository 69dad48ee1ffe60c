"""The projector's pages and the print pack."""

from tunisgui.presentation.paper import Block, Cards, Paper, Tabular
from tunisgui.presentation.picture import Listing
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import IslandView, State
from tunisgui.systems.island.presentation import panels, prompts
from tunisgui.systems.island.presentation.ticket import ticket
from tunisgui.systems.island.rules import roster

RULINGS = (
    "I2: support counters and HQs have no zone and take no ground. Alone, they block neither "
    "supply nor a retreat, and an enemy division that enters their hex destroys them.",
    "I4: a unit moves once a turn, may pass through friends, and may leave a zone that it starts "
    "in. Who is cut off is settled as movement begins.",
    "I6: a hex is attacked once a turn, and a unit joins one attack. Artillery and air reach any "
    "hex. Air ties are rolled again.",
    "I8: a tactical, major or total defeat destroys, and so does a blocked retreat. No retreat "
    "enters a division's hex, or a town or city that the enemy holds.",
    "I9: supply is a land path to the capital, clear of enemy divisions and of enemy zones that "
    "no friend stands in. Sea transport joins friendly coastal towns and cities.",
)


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
    order = Paper(
        "Order of battle", (Tabular(("Unit", "Name", "Side", "Hex", "Supply"), units),), posted=True
    )
    found = (
        [Paper("Battle tickets", (Cards(tickets, 1),), needed=True, posted=True)] if tickets else []
    )
    found.append(order)
    if blocks := _players_and_battles(compiled, state):
        found.append(Paper("Players and battles", tuple(blocks)))
    return found


def _players_and_battles(compiled: CompiledScenario, state: State) -> list[Block]:
    players = tuple(
        (
            p.name,
            compiled.names[side],
            "Commander" if p.commander else "Player",
            *map(str, roster.record(state, p)),
        )
        for side in SIDES
        for p in roster.players(state, side)
    )
    battles = tuple(
        (
            str(n),
            str(b.turn),
            compiled.name(b.hex),
            panels.opponents(b),
            prompts.result(compiled, b),
        )
        for n, b in enumerate(state.battles, 1)
    )
    tables = (
        Tabular(("Name", "Side", "Role", "Won", "Drew", "Lost"), players),
        Tabular(("Battle", "Turn", "Hex", "Who", "Result"), battles, (8, 8, 19, 30, 35)),
    )
    return [table for table in tables if table.rows]
