"""What to do now."""

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import (
    Action,
    Prompt,
    Question,
    decided_by,
    menu,
    no_attacks,
    unmoved,
)
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import STEPS, WargameView
from tunisgui.systems.warbirds.presentation import offers
from tunisgui.systems.warbirds.rules import odds, score, squads


def prompt(compiled: CompiledScenario, view: WargameView) -> Prompt:
    state = view.position
    name = compiled.names[state.side]
    if state.step == "finished":
        text = f"{score.summary(compiled, state)} (W9)."
        return Prompt(score.verdict(compiled, state), text, panel="score", final=True)
    if state.step == "air":
        return _air(compiled, view)
    if state.step == "declare":
        return _declare(compiled, view)
    if state.aftermath or (state.step == "combat" and state.attacks):
        return _combat(compiled, view)
    if not view.commands(state.side):
        return Prompt(
            f"The turn of {compiled.side(state.side).the}",
            f"Now it is {STEPS[state.step]}.",
            panel="ground",
        )
    if state.step == "move":
        text = "Drag a division to a lit square. Red squares are enemy zones of control."
        own = state.on_map(state.side).values()
        idle = any(d.mp for d in own) and not any(d.path for d in own)
        done = Action("End movement", c.Next(), question=unmoved(name) if idle else None)
        return Prompt(f"{name}: move", text, (done,), "ground")
    if state.step == "attack":
        possible = menu("Attack", offers.attacks(compiled, state))
        idle = bool(possible) and view.audience == STAFF and not state.attacks
        skipped = no_attacks(name) if idle else None
        done = Action("Fight" if state.attacks else "No attacks", c.Next(), question=skipped)
        return Prompt(
            f"{name}: name the attacks",
            "Drag a division on to an enemy beside it. Drag others on to add their CP.",
            (done, *possible),
            "ground",
        )
    button = Action("End the turn" if state.side == state.first else "End the frame", c.Next())
    return Prompt(
        f"{name}: the combats are over", f"{score.summary(compiled, state)}.", (button,), "ground"
    )


def _choice(
    compiled: CompiledScenario, view: WargameView, side: SideId, *actions: Action
) -> tuple[Action, ...]:
    return decided_by(compiled.names[side], actions) if view.audience == STAFF else actions


def _air(compiled: CompiledScenario, view: WargameView) -> Prompt:
    state = view.position
    staff, paste = view.audience == STAFF, Action("Paste…", offers.PASTE)
    for side in SIDES:
        if waiting := squads.to_rebase(compiled, state, side):
            return Prompt(
                f"{compiled.names[side]}: another base for "
                f"{listing((s.id for s in waiting), most=3)}",
                "A squad whose field is closed or lost needs another with room (W8).",
                _choice(
                    compiled,
                    view,
                    side,
                    Action("Use the nearest room", c.Rebase(side)),
                    *[paste] * staff,
                ),
                "" if staff else "squads",  # staff are in the middle of the air results
            )
    if view.audience in SIDES:
        text = "Choose each squad's base and aircraft. Staff will enter the air results."
        return Prompt(f"Frame {state.frame}: the flying", text, panel="squads")
    if not staff:
        return Prompt(f"Frame {state.frame}: the flying", "Staff will enter the air results.")
    text = f"No air result has been entered. Frame {state.frame} would count as if nobody flew."
    empty = None if state.reported else Question("Accept an empty frame?", text, "Accept it")
    actions = [Action("Results are in", c.Next(), question=empty), paste]
    actions += [Action("Use the stand-in", c.Settle())] * (not state.reported)
    return Prompt(
        f"Frame {state.frame}: enter the air results",
        "Fill in the Air panel, or paste them. The frame clock is under Clocks.",
        tuple(actions),
        "air",
    )


def _declare(compiled: CompiledScenario, view: WargameView) -> Prompt:
    state, side = view.position, view.position.declarer
    name = compiled.names[side]
    if not view.commands(side):
        return Prompt(
            f"Frame {state.frame}: declarations",
            f"Waiting for {compiled.side(side).the}.",
            (),
            "ground",
        )
    if side == state.leader:
        moves = compiled.side(side).the_side_does("move")
        text = f"With Rommel {moves} first, and nothing is held back beforehand (W10)."
        return Prompt(
            f"{name}: Rommel", text, (Action("Announce Rommel", c.Ready(side)),), "ground"
        )
    names = listing(d.id for d in state.on_map(side).values() if d.committed)
    text = (
        f"{compiled.side(side).opening('have')} committed no division, so none could "
        "attack this frame. A declaration is final, and secret until it is used (W10)."
    )
    none = Question("Declare no attackers?", text, "Declare none")
    declare = Action("Declare", c.Ready(side), question=None if names else none)
    return Prompt(
        f"{name}: declare who may attack",
        f"{names or 'No division'} may attack so far. Those held back defend better (W10).",
        (declare, *offers.declarations(state, side)),
        "ground",
    )


def _combat(compiled: CompiledScenario, view: WargameView) -> Prompt:
    state = view.position
    if (after := state.aftermath) is None:
        attack = state.attacks[0]
        return Prompt(
            f"{listing(attack.attackers)} against {attack.defender}",
            f"{odds.itemised(compiled, odds.reckon(compiled, state, attack))}.",
            tuple(offers.fight(view, attack)),
            "ground",
            str(state.divisions[attack.defender].square),
        )
    chooser = ENEMY[after.winner] if after.retreating else after.winner
    actions = _choice(compiled, view, chooser, *offers.aftermath(compiled, view))
    if after.retreating:
        division = state.divisions[after.retreating[0]]
        return Prompt(
            f"{division.id} retreats {count(after.squares, 'square')}",
            "Drag it to a lit square. It may go any way, and through friends (W7)."
            if actions
            else f"{compiled.side(division.side).opening('choose')} where.",
            actions,
            "ground",
            str(division.square),
        )
    return Prompt(
        f"{compiled.names[after.winner]}: a free move of {count(after.free, 'square')}",
        "The retreat fell short, so one of the winner's divisions may move (W7).",
        actions,
        "ground",
    )
