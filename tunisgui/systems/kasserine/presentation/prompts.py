"""What to do now."""

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action, Fill, Prompt, Question, decided_by, menu, unmoved
from tunisgui.scenario.sides import SideId
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.state import STEPS, Aftermath, KasserineView
from tunisgui.systems.kasserine.presentation.cards import fallen
from tunisgui.systems.kasserine.presentation.offers import Offers
from tunisgui.systems.kasserine.rules import turn
from tunisgui.systems.kasserine.rules.aftermath import losers
from tunisgui.systems.kasserine.rules.attacks import numbered, odds

_ZONES = "Dashes ring the enemy's zones."


def prompt(compiled: CompiledScenario, view: KasserineView) -> Prompt:
    state, offers = view.position, Offers(compiled, view)
    if state.step == "finished":
        why = "By the scenario's points. The published victory conditions stay on the table (K1)."
        return Prompt(turn.verdict(compiled, state), why, panel="standing", final=True)
    if state.step == "weather":
        return _weather(offers)
    if state.aftermath:
        return _aftermath(offers, state.aftermath)
    now = {"move": _movement, "attack": _declaring, "combat": _combat}[state.step](offers)
    if not now.actions:
        now = now._replace(text=f"Now it is {STEPS[state.step]}.")
    chases = menu("Intercept", offers.interceptions(state.air.values()))
    actions = list(now.actions)
    if chases and state.step == "combat" and actions and isinstance(actions[0].command, c.Resolve):
        text = f"An interception can still be flown: {chases[0].menu[0].label}."
        question = Question("Roll without intercepting?", text, "Roll", keys_only=True)
        actions[0] = actions[0]._replace(question=question)
    return now._replace(actions=(*actions, *chases))


def _weather(offers: Offers) -> Prompt:
    title = f"Turn {offers.state.turn}: weather"
    if offers.view.audience != STAFF:
        return Prompt(title, "The referee rolls for it.", panel="forces")
    text = "The published map, charts and other rules stay on your table: see At the table."
    if offers.state.turn > 1:
        text = "Rain slows the march, and heavy rain floods the wadis (HR19)."
    dice = tuple(Action(str(die), c.RollWeather(die)) for die in range(1, 7))
    actions = (Action("Roll the weather", c.RollWeather()), Action("Real die", menu=dice))
    return Prompt(title, text, actions, "forces")


def _side(offers: Offers) -> str:
    return offers.compiled.side_name(offers.state.side)


def _choice(offers: Offers, side: SideId, actions: list[Action]) -> tuple[Action, ...]:
    if offers.view.audience != STAFF:
        return tuple(actions)
    return decided_by(offers.compiled.side_name(side), actions)


def _next(offers: Offers, label: str, question: Question | None = None) -> list[Action]:
    return [Action(label, c.Next(), question=question)] * offers.view.commands(offers.state.side)


def _hand_over(offers: Offers) -> list[Action]:
    return _next(offers, f"End the {offers.compiled.sides.of(offers.state.side).adjective} turn")


def _movement(offers: Offers) -> Prompt:
    state = offers.state
    text = f"Drag counters to lit hexes; Shift picks the way. {_ZONES}"
    if due := turn.arrivals(offers.compiled, state, state.side):
        text = f"Drag counters, and {count(len(due), 'reinforcement')} from Forces. {_ZONES}"
    finishing = offers.legal(
        Action(f"{unit.id}: finish the demolition", c.Blow(unit.id))
        for unit in state.on_map(state.side)
        if unit.demolishing
    )
    own = state.on_map(state.side)
    idle = (own or due) and not any(unit.path or unit.spent for unit in own)
    done = _next(offers, "End movement", unmoved(_side(offers)) if idle else None)
    actions = (*_choice(offers, state.side, finishing[:1]), *done)
    return Prompt(f"{_side(offers)}: move", text, actions, "forces")


def _declaring(offers: Offers) -> Prompt:
    state, title = offers.state, f"{_side(offers)}: declare attacks"
    if owed := turn.debts(offers.compiled, state):
        actions = offers.legal([Action("Declare the attacks owed", c.DeclareOwed())])
        text = f"Drag units on to the enemy. {owed}"
        return Prompt(title, text, _choice(offers, state.side, actions), "combat")
    text = "No attack is owed. Drag a unit, or artillery in range, on to an enemy to add it."
    actions = _next(offers, "Fight") if state.attacks else _hand_over(offers)
    return Prompt(title, text, tuple(actions), "combat")


def _combat(offers: Offers) -> Prompt:
    compiled, state = offers.compiled, offers.state
    for attack in (attack for attack in state.attacks if not attack.result):
        actions = offers.for_attack(attack)
        if actions and not compiled.columns:
            actions.insert(
                0, Action("Type the result…", Fill(c.GiveResult, {"attack": attack.number}))
            )
        return Prompt(
            f"Attack {attack.number}: {listing(map(compiled.name, attack.hexes))}",
            f"{odds(compiled, state, attack)}. {listing(attack.attackers)} against "
            f"{listing(attack.defenders)}.",
            tuple(actions),
            "combat",
            attack.hexes[0],
        )
    title, text = f"{_side(offers)}: combat is over", "Every attack has been fought."
    return Prompt(title, text, tuple(_hand_over(offers)), "combat")


def _aftermath(offers: Offers, after: Aftermath) -> Prompt:
    state, attack = offers.state, numbered(offers.state, after.attack)
    if after.losses:
        doing = "a loss"
        text = f"{listing((unit.id for unit in losers(state, after)), 'or')} must lose a step (K1)."
    elif after.retreating:
        doing = "retreat"
        far = count(after.distance, "hex", "hexes")
        text = f"{listing(after.retreating)} must retreat {far}, if movement allows (K2)."
    else:
        doing = "advance"
        far = count(after.distance - 1, "hex", "hexes")
        text = f"{listing(after.advancing)} may advance {far} (HR3)."
    title = f"Attack {attack.number}, {attack.result}: {doing}"
    deciding = (
        [u.id for u in losers(state, after)]
        if after.losses
        else after.retreating or after.advancing
    )
    choices = offers.for_aftermath(after)
    side = state.units[deciding[0]].side
    actions = _choice(offers, side, choices) if len(choices) > 1 else tuple(choices)
    how = " Drag, or use the buttons." * bool(actions and not after.losses)
    text = f"{fallen(state, attack)} {text}{how}".strip()
    return Prompt(title, text, actions, "combat", attack.hexes[0])
