"""Who in the hall has something to do, and what a High Command's phone asks for."""

from collections.abc import Iterator

from tunisgui.engine.roles import Role
from tunisgui.engine.text import count
from tunisgui.presentation.controls import Action, Prompt, Show
from tunisgui.presentation.posts import Post
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.pages.battles import has_losses
from tunisgui.systems.tunis.presentation.questions import free_units, road_units


def posts(compiled: CompiledScenario, view: TunisView) -> Iterator[Post]:
    for side in SIDES:
        name = f"{compiled.side(side).adjective} High Command"
        yield Post(Role.of(side), name, *_high_command(compiled, view, side))
    boxes = {table: box for box, table in view.hall.table_of.items()}
    for table in range(1, view.hall.tables + 1):
        status = _referee(compiled, view, boxes.get(table))
        yield Post(Role("referee", table=table), f"Table {table} referee", *status)
    for person in view.hall.people:
        if person.present and person.commands:
            units = (unit for unit, player in view.hall.players.items() if player == person.name)
            role = Role("commander", person.side, person=person.name)
            yield Post(role, person.name, " ".join(units) or "No unit")


def _high_command(compiled: CompiledScenario, view: TunisView, side: SideId) -> tuple[str, bool]:
    if any(each.winner == side and each.choice is None for each in view.contests):
        return "To attack or receive", True
    if view.step not in ("draw", "orders"):
        return "", False
    if side in view.locked:
        return "Orders locked", False
    if waiting := sum(unit.side == side for unit in road_units(compiled, view)):
        return f"{count(waiting, 'unit')} to bring on", True
    if view.step == "draw":
        return "", False
    free = [unit for unit in free_units(view) if unit.side == side]
    return f"{sum(bool(unit.route) for unit in free)} of {len(free)} ordered, not locked", True


def _referee(compiled: CompiledScenario, view: TunisView, box: str | None) -> tuple[str, bool]:
    if box is None or view.step != "battles":
        return "", False
    battle = view.battles[box]
    if battle.result is None:
        return f"{box}: {'sent back' if box in view.sent_back else 'no result yet'}", True
    result = f"{box}: {cards.result_words(compiled, view, box).partition(';')[0]}"
    if compiled.counting and not has_losses(view, view.day, list(battle.arrivals)):
        return f"{result}, no losses entered", False
    return result, False


def phone_prompt(view: TunisView, prompt: Prompt) -> Prompt:
    """On a phone a side ends its orders by locking them."""
    if view.audience not in SIDES or view.step != "orders":
        return prompt
    if view.audience in view.locked:
        return Prompt("Orders locked", "Staff run the movement when both sides are ready.")
    return prompt._replace(actions=(*prompt.actions, Action("Read back and lock", Show("orders"))))
