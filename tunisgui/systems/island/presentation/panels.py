"""The Production, Battles and Standing panels."""

from collections.abc import Callable
from functools import partial

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing
from tunisgui.engine.value import Command
from tunisgui.presentation.controls import Action, Ask, Copy, menu
from tunisgui.presentation.panels import Page, Row, Section
from tunisgui.scenario.sides import ENEMY, SideId
from tunisgui.systems.island import language as c
from tunisgui.systems.island.model.compiled import CompiledScenario
from tunisgui.systems.island.model.state import Attack, Fought, IslandView, Player, State
from tunisgui.systems.island.presentation import prompts
from tunisgui.systems.island.presentation.ticket import ticket
from tunisgui.systems.island.rules import position, roster

PAGES = (
    Page("production", "Production"),
    Page("battles", "Battles"),
    Page("roster", "Roster"),
    Page("standing", "Standing", False),
)
_RESULTS_SHOWN = 12


def sections(compiled: CompiledScenario, view: IslandView, page: str) -> list[Section]:
    build = {
        "production": _production,
        "battles": _battles,
        "roster": _roster,
        "standing": _standing,
    }
    return build[page](compiled, view)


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
    past = [_past(compiled, view, n) for n in range(len(state.battles), 0, -1)[:_RESULTS_SHOWN]]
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
        actions += _players(compiled, view, f"assign {attack.hex}", partial(c.Assign, attack.hex))
    text = f"{compiled.name(attack.hex)}: {listing(attack.members())} against {attack.defender}"
    detail = f"{prompts.progress(compiled, state, attack)} {attack.players()}".strip()
    return Row(text, detail, actions, "strong", attack.hex)


def _players(
    compiled: CompiledScenario,
    view: IslandView,
    line: str,
    choose: Callable[[str, SideId], Command],
) -> list[Action]:
    """A menu of the roster, side by side."""
    seats = []
    for side, name in compiled.names.items():
        if view.commands(side):
            seats += [
                Action(f"{name}: {p.name}", choose(p.name, side))
                for p in roster.players(view.position, side)
            ]
            ask = Ask(f"Who fights for {compiled.side(side).the}?", f"{line} for {side} to")
            seats.append(Action(f"{name}: someone new…", ask))
    return menu("Players", seats)


def opponents(battle: Fought) -> str:
    """Such as "W7 (Bob) against E2 (Hans)", as far as it is known."""
    both = ((battle.attacker, battle.attacking_player), (battle.defender, battle.defending_player))
    said = [f"{unit} ({name})" if unit and name else unit or name for unit, name in both]
    return " against ".join(each or "the enemy" for each in said) if any(said) else ""


def outcome(compiled: CompiledScenario, battle: Fought) -> str:
    return ". ".join(filter(None, (opponents(battle), prompts.result(compiled, battle))))


def _past(compiled: CompiledScenario, view: IslandView, number: int) -> Row:
    battle, actions = view.position.battles[number - 1], []
    if view.audience == STAFF:
        actions = _players(
            compiled, view, f"credit {number}", lambda name, side: c.Credit(number, side, name)
        )
    title = f"Battle {number}: turn {battle.turn}, at {compiled.name(battle.hex)}"
    return Row(title, outcome(compiled, battle), actions)


def _roster(compiled: CompiledScenario, view: IslandView) -> list[Section]:
    found = []
    for side, name in compiled.names.items():
        rows = [_player(view, player) for player in roster.players(view.position, side)]
        ask = Ask(f"Who joins {compiled.side(side).the}?", f"join {side} player")
        actions = [Action("Add a player…", ask)] if view.commands(side) else []
        found.append(Section(name, rows or [Row("Nobody yet.", tone="muted")], actions))
    return found


def _player(view: IslandView, player: Player) -> Row:
    state, side, name = view.position, player.side, player.name
    detail = "Won {}, drew {}, lost {}.".format(*roster.record(state, player))
    if busy := _fighting(state, player):
        detail += f" Fighting at {listing(busy)}."
    changes = [] if player.commander else [Action("Make commander", c.Join(side, name, True))]
    changes.append(Action("Take off the roster", c.Leave(side, name)))
    title = f"{name}, commander" if player.commander else name
    return Row(title, detail, menu("Change", changes) if view.commands(side) else (), "strong")


def _fighting(state: State, player: Player) -> list[str]:
    seat = roster.seat_of(player.side, state.side)
    return [
        a.hex for a in state.attacks.values() if not a.level and getattr(a, seat) == player.name
    ]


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
