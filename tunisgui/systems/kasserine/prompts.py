"""What to do now."""

from tunisgui.core.controls import Action, Fill
from tunisgui.core.report import STAFF
from tunisgui.core.system import Prompt
from tunisgui.core.text import count, listing
from tunisgui.systems.kasserine import commands as c
from tunisgui.systems.kasserine.attacks import numbered, odds
from tunisgui.systems.kasserine.offers import Offers, menu
from tunisgui.systems.kasserine.results import read_result
from tunisgui.systems.kasserine.rules import turn
from tunisgui.systems.kasserine.state import STEPS, Aftermath, KasserineView
from tunisgui.systems.kasserine.theatre import Theatre


def prompt(theatre: Theatre, view: KasserineView) -> Prompt:
    state, offers = view.position, Offers(theatre, view)
    if state.step == "finished":
        why = "By the scenario's points. The published victory conditions stay on the table (K1)."
        return Prompt(turn.verdict(theatre, state), why, panel="standing", final=True)
    if state.step == "weather":
        return _weather(offers)
    if state.aftermath:
        return _aftermath(offers, state.aftermath)
    now = {"move": _movement, "attack": _declaring, "combat": _combat}[state.step](offers)
    if not now.actions:
        now = now._replace(text=f"Now it is {STEPS[state.step]}.")
    chases = menu("Intercept", offers.interceptions(state.air.values()))
    return now._replace(actions=(*now.actions, *chases))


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
    return offers.theatre.side_name(offers.state.side)


def _next(offers: Offers, label: str) -> list[Action]:
    return [Action(label, c.Next())] * offers.view.commands(offers.state.side)


def _movement(offers: Offers) -> Prompt:
    state = offers.state
    text = "Drag counters to lit hexes; Shift picks the way. Shaded hexes are enemy zones."
    if due := turn.arrivals(offers.theatre, state, state.side):
        text = f"Drag counters to lit hexes, and {count(len(due), 'reinforcement')} from the tray."
    finishing = offers.legal(
        Action(f"{unit.id}: finish the demolition", c.Blow(unit.id))
        for unit in state.on_map(state.side)
        if unit.demolishing
    )
    actions = (*finishing[:1], *_next(offers, "End movement"))
    return Prompt(f"{_side(offers)}: move", text, actions, "forces")


def _declaring(offers: Offers) -> Prompt:
    state, title = offers.state, f"{_side(offers)}: declare attacks"
    if owed := turn.debts(offers.theatre, state):
        actions = offers.legal([Action("Declare the attacks owed", c.DeclareOwed())])
        return Prompt(title, f"Drag units on to the enemy. {owed}", tuple(actions), "combat")
    text = "No attack is owed. Drag a unit, or artillery in range, on to an enemy to add it."
    return Prompt(
        title, text, tuple(_next(offers, "Fight" if state.attacks else "End the turn")), "combat"
    )


def _combat(offers: Offers) -> Prompt:
    theatre, state = offers.theatre, offers.state
    for attack in (attack for attack in state.attacks if not attack.result):
        actions = offers.for_attack(attack)
        if actions and not theatre.columns:
            actions.insert(
                0, Action("Type the result…", Fill(c.GiveResult, {"attack": attack.number}))
            )
        return Prompt(
            f"Attack {attack.number}: {listing(map(theatre.name, attack.hexes))}",
            f"{odds(theatre, state, attack)}. {listing(attack.attackers)} against "
            f"{listing(attack.defenders)}.",
            tuple(actions),
            "combat",
            attack.hexes[0],
        )
    title, text = f"{_side(offers)}: combat is over", "Every attack has been fought."
    return Prompt(title, text, tuple(_next(offers, "End the turn")), "combat")


def _aftermath(offers: Offers, after: Aftermath) -> Prompt:
    attack = numbered(offers.state, after.attack)
    if after.losses:
        doing = "a loss"
        text = f"{read_result(attack.result).in_words().capitalize()}. Choose who takes a step."
    elif after.retreating:
        doing = "retreat"
        text = f"Drag {listing(after.retreating)} to a lit hex, {after.distance} back at most (K2)."
    else:
        doing = "advance"
        far = count(after.distance - 1, "hex", "hexes")
        text = f"{listing(after.advancing)} may advance {far}, one less than the result (HR3)."
    title = f"Attack {attack.number}, {attack.result}: {doing}"
    return Prompt(title, text, tuple(offers.for_aftermath(after)), "combat", attack.hexes[0])
