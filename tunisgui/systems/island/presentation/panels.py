"""The Production, Battles and Standing panels."""

from tunisgui.engine.text import listing
from tunisgui.presentation.controls import Action, Ask, Copy, Page, Row, Section, menu
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import Attack, IslandView
from tunisgui.systems.island.presentation import prompts
from tunisgui.systems.island.presentation.ticket import ticket
from tunisgui.systems.island.rules import position

PAGES = (
    Page("production", "Production"),
    Page("battles", "Battles"),
    Page("standing", "Standing", False),
)
_RESULTS_SHOWN = 12


def sections(compiled: CompiledScenario, view: IslandView, page: str) -> list[Section]:
    build = {"production": _production, "battles": _battles, "standing": _standing}[page]
    return build(compiled, view)


def _production(compiled: CompiledScenario, view: IslandView) -> list[Section]:
    state, tables, found = view.position, compiled.tables, []
    for side in (state.side, ENEMY[state.side]):
        rows, buttons = [], []
        if side == state.side and view.commands(side):
            costs = f"{tables.attack_cost} PP, and sea transport {tables.sea_transport_cost}"
            rows = [Row(f"An attack costs {costs}.", tone="muted")]
            buttons = prompts.purchases(compiled, state)
        # The buttons come first, so that a purchase does not move them from under the pointer.
        found.append(Section(f"{compiled.names[side]}: {state.points[side]} PP", rows, buttons))
        queue = "Bought, to be placed:" if state.waiting(side) else "Nothing is being built."
        found += [Section("", [Row(queue, tone="muted")]), Section("", tray=(side, ""))]
    return found


def _battles(compiled: CompiledScenario, view: IslandView) -> list[Section]:
    state = view.position
    rows = [_battle(compiled, view, attack) for attack in state.attacks.values()]
    past = [
        Row(f"Turn {battle.turn}, at {compiled.name(battle.hex)}", prompts.result(compiled, battle))
        for battle in reversed(state.battles[-_RESULTS_SHOWN:])
    ]
    now = Section("This turn", rows or [Row("No attack is declared.", tone="muted")])
    return [now, Section("Results", past)] if past else [now]


def _battle(compiled: CompiledScenario, view: IslandView, attack: Attack) -> Row:
    state = view.position
    actions = list(prompts.battle_actions(compiled, view, attack))
    # The ticket lists the air support, so it waits for the air battle.
    if attack.level is None and not position.interceptor(state, attack):
        card = ticket(compiled, state, attack)
        post = [card.title, card.subtitle, *(f"{key}: {text}" for key, text in card.rows)]
        actions.append(Action("Copy the ticket", Copy("\n".join(post))))
    if attack.level is None:
        seats = [
            Action(name, Ask(f"Who fights for the {name}?", f"assign {attack.hex} for {side} to"))
            for side, name in compiled.names.items()
            if view.commands(side)
        ]
        actions += menu("Players", seats)
    text = f"{compiled.name(attack.hex)}: {listing(attack.members())} against {attack.defender}"
    detail = f"{prompts.progress(compiled, state, attack)} {attack.players()}".strip()
    return Row(text, detail, actions, "strong", attack.hex)


def _standing(compiled: CompiledScenario, view: IslandView) -> list[Section]:
    return [
        Section(name, [Row(" ".join(f"{a}: {b}." for a, b in standing(compiled, view, side)))])
        for side, name in compiled.names.items()
    ]


def standing(compiled: CompiledScenario, view: IslandView, side: SideId) -> list[tuple[str, str]]:
    state = view.position
    rows = {
        "Divisions": str(len(state.divisions(side))),
        "Income": f"{view.income[side]} PP",
        "Lost": listing(
            p.name for p in compiled.places.values() if p.side == side != state.control[p.at]
        ),
        "Cut off": listing(unit.id for unit in state.on_map(side) if unit.id in view.cut_off),
    }
    return [(name, text) for name, text in rows.items() if text]
