"""The battle ticket (I7): how to set a battle up in Combat Mission."""

from tunisgui.presentation.picture import Card
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import Attack, State
from tunisgui.systems.island.rules import position


def ticket(compiled: CompiledScenario, state: State, attack: Attack) -> Card:
    tables, units = compiled.tables, state.units
    attacker, defender = units[attack.attacker], units[attack.defender]
    points = (
        tables.battle_points * (100 + tables.bonus_percent * position.bonuses(state, attack)) // 100
    )
    mix = "armour" if attacker.type == "armour" else "combined arms"
    support = [f"{name} {units[name].name}" for name in attack.members()[1:]]
    rows = (
        (
            "Attacker",
            f"{compiled.names[attacker.side]}, {attacker.id} {attacker.name}: "
            f"{points} points, {mix}",
        ),
        ("Support", ", ".join(support) or "none"),
        (
            "Defender",
            f"{compiled.names[defender.side]}, {defender.id} {defender.name}: "
            f"{tables.battle_points} points, combined arms",
        ),
        ("Battle", "Meeting engagement, December 1944, 20 fixed turns"),
        ("Map", f"Small, random, {compiled.ground(attack.hex)}"),
        ("Other", "Random weather, kit and division type; standard rarity"),
        ("Players", attack.players() or "to be assigned"),
    )
    return Card(
        f"Turn {state.turn}: battle at {compiled.name(attack.hex)}",
        "Combat Mission: Afrika Korps",
        rows,
    )
