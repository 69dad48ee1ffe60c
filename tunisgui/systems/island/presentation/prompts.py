"""What to do now, with the buttons that the banner and the panels share."""

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import (
    Action,
    Fill,
    Prompt,
    Question,
    decided_by,
    menu,
    no_attacks,
    unmoved,
)
from tunisgui.scenario.sides import ENEMY
from tunisgui.systems.island import language as c
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.scenario import SHORT_NAMES
from tunisgui.systems.island.model.state import (
    STEPS,
    VICTORIES,
    Attack,
    Fought,
    IslandView,
    State,
    Unit,
)
from tunisgui.systems.island.rules import position


def verdict(compiled: CompiledScenario, state: State) -> str:
    return f"Victory for {compiled.side(state.winner).the}" if state.winner else "A draw"


def prompt(compiled: CompiledScenario, view: IslandView) -> Prompt:
    state = view.position
    if state.step == "finished":
        why = (
            "The enemy capital has fallen (I8)." if state.winner else "The last turn is over (I9)."
        )
        return Prompt(verdict(compiled, state), why, panel="standing", final=True)
    for attack in state.attacks.values() if state.step == "battle" else ():
        if actions := battle_actions(compiled, view, attack):
            return Prompt(
                f"Battle at {compiled.name(attack.hex)}",
                progress(compiled, state, attack),
                actions,
                "battles",
                attack.hex,
            )
    unfinished = any(a.level is None or a.pending for a in state.attacks.values())
    if not view.commands(state.side) or (state.step == "battle" and unfinished):
        panel = "battles" if state.attacks else "production"
        return Prompt(
            f"The turn of {compiled.side(state.side).the}",
            f"Now it is {STEPS[state.step]}.",
            panel=panel,
        )
    return _own_turn(compiled, view)


def _own_turn(compiled: CompiledScenario, view: IslandView) -> Prompt:
    state = view.position
    panel, others = "production", []
    if state.step == "place":
        title, button = f"place {count(len(state.waiting(state.side)), 'unit')}", "Leave the rest"
        text = "Drag each from the tray to a lit hex."
    elif state.step == "move":
        title, button = "move", "End movement"
        text = "Drag a counter to a lit hex. Shaded hexes are enemy zones of control."
    elif state.step == "attack":
        title, button = "declare attacks", "Fight" if state.attacks else "No attacks"
        panel, others = "battles", menu("Attack", _attacks(compiled, state))
        text = "Drag a division on to an enemy beside it. Drag others on to it in support."
        if not others:
            broke = state.points[state.side] < compiled.tables.attack_cost
            why = "There are too few PP" if broke else "No free division is next to an enemy"
            text = "Nothing more can join in." if state.attacks else f"{why}, so none can be made."
    elif state.step == "battle":
        title, button, panel = "the battles are over", "Go on to building", "battles"
        text = "The towns and the capital pay next."
    else:
        title, button = f"spend {state.points[state.side]} PP", "End the turn"
        others, keep = menu("Buy", purchases(compiled, state)), compiled.tables.attack_cost
        text = f"What you buy is placed next turn. Keep {keep} PP for each attack."
    if state.step in ("move", "attack", "battle") and (lost := position.doomed(compiled, state)):
        fate = "about to be lost" if state.step == "battle" else "lost unless relieved"
        text = f"Cut off, and {fate}: {listing((u.id for u in lost), most=4)}. {text}"
    name = compiled.names[state.side]
    onward = Action(button, c.Next(), question=_skipped(compiled, view, bool(others)))
    return Prompt(f"{name}: {title}", text, (onward, *others), panel)


def _skipped(compiled: CompiledScenario, view: IslandView, has_choices: bool) -> Question | None:
    """A side that has done nothing in this step may not have had its turn at all."""
    state, staff = view.position, view.audience == STAFF
    name, units, waiting = (
        compiled.names[state.side],
        state.on_map(state.side),
        state.waiting(state.side),
    )
    have = compiled.side(state.side).opening("have")
    if state.step == "place" and (staff or not any(unit.placed for unit in units)):
        left = listing((u.id for u in waiting if position.placements(compiled, state, u)), most=6)
        text = f"{have} not placed {left}. The rest would wait for a later turn (I5)."
        return Question("Leave units off the map?", text, "Leave them") if left else None
    if state.step == "move" and not any(unit.path for unit in units):
        return unmoved(name) if any(unit.division and not unit.spent for unit in units) else None
    if state.step == "attack" and staff and has_choices and not state.attacks:
        return no_attacks(name)
    if state.step == "build" and staff and has_choices and not waiting:
        text = f"{have} bought nothing, and would keep {state.points[state.side]} PP."
        return Question("End the turn with nothing bought?", text, "End the turn")
    return None


def _attacks(compiled: CompiledScenario, state: State) -> list[Action]:
    return [
        action for unit in state.on_map(state.side) for action in joinings(compiled, state, unit)
    ]


def joinings(compiled: CompiledScenario, state: State, unit: Unit) -> list[Action]:
    """The attacks that the unit could make or support."""
    actions, who = [], f"{unit.id} {SHORT_NAMES[unit.type].lower()}"
    enemies = state.divisions(ENEMY[unit.side])
    for cell in compiled.near[unit.hex] if unit.division and unit.hex else state.attacks:
        if cell in enemies and position.may_join(compiled, state, unit, cell):
            target = f"{enemies[cell].id} at {compiled.name(cell)}"
            actions.append(
                Action(f"{who} supports against {target}", c.Support(cell, (unit.id,)))
                if cell in state.attacks
                else Action(f"{who} attacks {target}", c.Declare(cell, unit.id))
            )
    return actions


def purchases(compiled: CompiledScenario, state: State) -> list[Action]:
    """A destroyed unit comes back before a new one is raised."""
    lost = {
        u.type: u for u in state.units.values() if (u.side, u.status) == (state.side, "destroyed")
    }
    return [
        Action(f"{name}, {cost} PP", c.Rebuild(lost[kind].id) if kind in lost else c.Build(kind))
        for kind, name in SHORT_NAMES.items()
        if state.step == "build"
        and (cost := compiled.tables.cost(kind)) <= state.points[state.side]
    ]


def progress(compiled: CompiledScenario, state: State, attack: Attack) -> str:
    winner, loser, cell = position.parties(state, attack)
    if attack.pending == "retreat":
        return f"{result(compiled, attack)} {loser.id} retreats one hex: drag it, or choose."
    if attack.pending == "follow":
        return f"{result(compiled, attack)} {winner.id} may follow into {compiled.name(cell)}."
    if attack.level:
        return result(compiled, attack)
    if state.step == "attack":
        return "It is fought once all the attacks are declared."
    if defender := position.interceptor(state, attack):
        return f"{defender.id} goes up against {attack.air}. Whichever rolls lower is shot down."
    return "Enter the result when it comes."


def result(compiled: CompiledScenario, battle: Attack | Fought) -> str:
    """Empty until it has one."""
    if battle.winner:
        return f"A {battle.level} victory for {compiled.side(battle.winner).the}."
    return "A draw." * bool(battle.level)


def battle_actions(
    compiled: CompiledScenario, view: IslandView, attack: Attack
) -> tuple[Action, ...]:
    state, cell = view.position, attack.hex
    winner, loser, _ = position.parties(state, attack)
    if state.step == "attack":
        return (Action("Call it off", c.Cancel(cell)),) * view.commands(state.side)
    if attack.pending == "retreat" and view.commands(loser.side):
        ways = position.retreats(compiled, state, loser)
        return (
            Action(
                "Retreat to",
                menu=tuple(Action(compiled.name(to), c.Retreat(loser.id, to)) for to in ways),
            ),
        )
    if attack.pending == "follow" and view.commands(winner.side):
        follow, stay = c.Follow(winner.id, True), c.Follow(winner.id, False)
        both = Action("Follow", follow), Action("Stay", stay)
        return decided_by(compiled.names[winner.side], both) if view.audience == STAFF else both
    if attack.level or view.audience != STAFF:
        return ()
    if position.interceptor(state, attack):
        typed = Action("Type real dice…", Fill(c.Duel, {"hex": cell}))
        return Action("Roll the air duel", c.Duel(cell)), typed
    return result_menu(compiled, state, cell), Action("Use the stand-in", c.Settle(cell))


def odds(compiled: CompiledScenario, state: State, attack: Attack) -> str:
    shift, bands = (
        position.stand_in_shift(compiled, state, attack),
        compiled.scenario.stand_in.results,
    )
    loses, no_win = (max(0, min(100, top - shift)) for top in bands[1:3])
    return f"{attack.attacker} wins {100 - no_win}%, draws {no_win - loses}% and loses {loses}%"


def result_menu(compiled: CompiledScenario, state: State, cell: str) -> Action:
    results = [Action("Draw", c.Result(cell, "draw"))]
    for side in (state.side, ENEMY[state.side]):
        name = compiled.names[side]
        results += [
            Action(f"{name}: {level} victory", c.Result(cell, level, side)) for level in VICTORIES
        ]
    return Action("Result", menu=tuple(results))
