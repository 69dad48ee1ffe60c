"""What to do now, and the battle ticket."""

from tunisgui.core.controls import Action
from tunisgui.core.picture import Card
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ENEMY
from tunisgui.core.system import Prompt
from tunisgui.core.text import count
from tunisgui.systems.island import commands as c
from tunisgui.systems.island import position
from tunisgui.systems.island.rules.turn import waiting
from tunisgui.systems.island.scenario import SHORT_NAMES, Island
from tunisgui.systems.island.state import STEPS, Attack, IslandView, State


def verdict(island: Island, state: State) -> str:
    return f"The {island.sides.of(state.winner).name} wins" if state.winner else "A draw"


def prompt(island: Island, view: IslandView) -> Prompt:
    state = view.position
    name = island.sides.of(state.side).name
    if state.step == "finished":
        why = (
            "The enemy capital has fallen (I8)." if state.winner else "The last turn is over (I9)."
        )
        return Prompt(verdict(island, state), why, panel="standing", final=True)
    for attack in state.attacks.values() if state.step == "battle" else ():
        if actions := battle_actions(island, view, attack):
            return Prompt(
                f"Battle at {island.name(attack.hex)}",
                progress(island, state, attack),
                actions,
                "battles",
                attack.hex,
            )
    unfinished = any(a.level is None or a.pending for a in state.attacks.values())
    if not view.commands(state.side) or (state.step == "battle" and unfinished):
        panel = "battles" if state.attacks else "production"
        return Prompt(f"The {name}'s turn", f"Now it is {STEPS[state.step]}.", panel=panel)
    title, text, button, panel = {
        "place": (
            f"place {count(len(waiting(state)), 'unit')}",
            "Drag each from the tray to a lit hex.",
            "Leave the rest",
            "production",
        ),
        "move": (
            "move",
            "Drag a counter to a lit hex. Shaded hexes are enemy zones of control.",
            "End movement",
            "production",
        ),
        "attack": (
            "declare attacks",
            "Drag a division on to an enemy beside it. Drag others on to it in support.",
            "Fight" if state.attacks else "No attacks",
            "battles",
        ),
        "battle": (
            "the battles are over",
            "Cut-off units are lost, and then the towns pay.",
            "Go on to building",
            "battles",
        ),
        "build": (
            f"spend {state.points[state.side]} PP",
            "What you buy is placed next turn. Keep 1 PP for each attack.",
            "End the turn",
            "production",
        ),
    }[state.step]
    buying = [Action("Buy", menu=menu)] if (menu := purchases(island, state)) else []
    return Prompt(f"{name}: {title}", text, (Action(button, c.Next()), *buying), panel)


def purchases(island: Island, state: State) -> tuple[Action, ...]:
    """A destroyed unit comes back before a new one is raised."""
    lost = {
        u.type: u for u in state.units.values() if (u.side, u.status) == (state.side, "destroyed")
    }
    return tuple(
        Action(f"{name}, {cost} PP", c.Rebuild(lost[kind].id) if kind in lost else c.Build(kind))
        for kind, name in SHORT_NAMES.items()
        if state.step == "build" and (cost := island.tables.cost(kind)) <= state.points[state.side]
    )


def progress(island: Island, state: State, attack: Attack) -> str:
    winner, loser, cell = position.parties(state, attack)
    if attack.pending == "retreat":
        return f"{loser.id} retreats one hex: drag it, or choose."
    if attack.pending == "follow":
        return f"{winner.id} may follow into {island.name(cell)}."
    if attack.level:
        return (
            f"A {attack.level} victory for the {island.sides.of(winner.side).name}."
            if attack.winner
            else "A draw."
        )
    if state.step == "attack":
        return "Declared."
    if defender := position.interceptor(state, attack):
        return f"{defender.id} goes up against {attack.air}. The lower die is destroyed."
    return f"Enter the result when it comes. By the stand-in, {odds(island, state, attack)}."


def battle_actions(island: Island, view: IslandView, attack: Attack) -> tuple[Action, ...]:
    state, cell = view.position, attack.hex
    winner, loser, _ = position.parties(state, attack)
    if state.step == "attack":
        return (Action("Call it off", c.Cancel(cell)),) * view.commands(state.side)
    if attack.pending == "retreat" and view.commands(loser.side):
        ways = position.retreats(island, state, loser)
        return (
            Action(
                "Retreat to",
                menu=tuple(Action(island.name(to), c.Retreat(loser.id, to)) for to in ways),
            ),
        )
    if attack.pending == "follow" and view.commands(winner.side):
        return Action("Follow", c.Follow(winner.id, True)), Action(
            "Stay", c.Follow(winner.id, False)
        )
    if attack.level or view.audience != STAFF:
        return ()
    if position.interceptor(state, attack):
        return (Action("Roll the air duel", c.Duel(cell)),)
    return result_menu(island, state, cell), Action("Use the stand-in", c.Settle(cell))


def odds(island: Island, state: State, attack: Attack) -> str:
    shift, bands = position.stand_in_shift(island, state, attack), island.scenario.stand_in.results
    loses, no_win = (max(0, min(100, top - shift)) for top in bands[1:3])
    return f"{attack.attacker} wins {100 - no_win}%, draws {no_win - loses}% and loses {loses}%"


def result_menu(island: Island, state: State, cell: str) -> Action:
    results = [Action("Draw", c.Result(cell, "draw"))]
    for side in (state.side, ENEMY[state.side]):
        name = island.sides.of(side).name
        results.append(Action(f"{name}: minor victory", c.Result(cell, "minor", side)))
        results.append(Action(f"{name}: any greater victory", c.Result(cell, "major", side)))
    return Action("Result", menu=tuple(results))


def ticket(island: Island, state: State, attack: Attack) -> Card:
    """I7."""
    tables, units = island.tables, state.units
    attacker, defender = units[attack.attacker], units[attack.defender]
    points = (
        tables.battle_points * (100 + tables.bonus_percent * position.bonuses(state, attack)) // 100
    )
    mix = "armour" if attacker.type == "armour" else "combined arms"
    support = [f"{name} {units[name].name}" for name in attack.members()[1:]]
    rows = (
        (
            "Attacker",
            f"{island.sides.of(attacker.side).name}, {attacker.id} {attacker.name}: "
            f"{points} points, {mix}",
        ),
        ("Support", ", ".join(support) or "none"),
        (
            "Defender",
            f"{island.sides.of(defender.side).name}, {defender.id} {defender.name}: "
            f"{tables.battle_points} points, combined arms",
        ),
        ("Battle", "Meeting engagement, December 1944, 20 fixed turns"),
        ("Map", f"Small, random, {island.ground(attack.hex)}"),
        ("Other", "Random weather, kit and division type; standard rarity"),
        ("Players", attack.players() or "to be assigned"),
    )
    return Card(
        f"Turn {state.turn}: battle at {island.name(attack.hex)}",
        "Combat Mission: Afrika Korps",
        rows,
    )
