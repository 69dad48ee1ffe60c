"""What to do now, for the banner."""

from math import inf

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import capital, count, listing
from tunisgui.presentation.controls import Action, Prompt, decided_by
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import ContestView, TunisView
from tunisgui.systems.tunis.presentation.questions import free_units, road_units, step
from tunisgui.systems.tunis.rules.draw import quota
from tunisgui.systems.tunis.rules.entry import ASSAULT_KIND
from tunisgui.systems.tunis.rules.victory import verdict_explained, verdict_name
from tunisgui.systems.tunis.views.hall import mergers

_HOW_TO_ORDER = "Drag a counter to a box (Shift adds waypoints), or type orders with F4."
_ON_PAPER = "Ctrl+Shift+P prints the order sheets. F4 is for typing them in."
_WAITING = {
    "draw": (
        "Reinforcements",
        "Staff draw the day's units and roll the weather.",
        "reinforcements",
    ),
    "orders": ("Orders", "The High Commands are giving their orders.", "weather"),
    "movement": ("Movement", "Staff are running the phases.", "pulses"),
    "battles": ("Battles", "Each table's result shows as it comes in.", "battles"),
    "reorganise": ("Evening", "The battles are over. Staff will end the day.", "victory"),
}


def prompt(compiled: CompiledScenario, view: TunisView) -> Prompt:
    if view.step == "finished":
        score = view.score
        return Prompt(
            f"The verdict: a {verdict_name(compiled, score.verdict)}",
            f"{compiled.side(ALLIES).name} {score.allies}, "
            f"{compiled.side(AXIS).name} {score.axis}. "
            f"{verdict_explained(compiled, score.allies, score.axis)} (T30)",
            panel="victory",
            final=True,
        )
    found = {
        "draw": _draw,
        "orders": _orders,
        "movement": _movement,
        "battles": _battles,
        "reorganise": _evening,
    }[view.step](compiled, view)
    title, text, panel = _WAITING[view.step]
    return found or Prompt(title, text, panel=panel)


def choices(contest: ContestView) -> tuple[Action, Action]:
    """T17: the winner's two options, each naming where the battle would be."""
    index = SIDES.index(contest.winner or ALLIES)
    unit = contest.units[index][0]
    return (
        Action(f"Attack {contest.boxes[1 - index]}", c.Choose(unit, "attack")),
        Action(f"Receive at {contest.boxes[index]}", c.Choose(unit, "receive")),
    )


def wins(compiled: CompiledScenario, view: TunisView, box: str, side: SideId) -> Action:
    """T19: a menu of the ways in which the beaten side can go."""
    loser = compiled.side(ENEMY[side])
    ways = [
        Action(
            f"{loser.does('retreat')} to {exit.box}{' (proposed)' * exit.proposed}",
            c.Win(box, side, exit.box),
        )
        for exit in view.battles[box].exits[ENEMY[side]]
        if not exit.blocked
    ]
    ways.append(Action(loser.does("surrender"), c.Win(box, side, None)))
    return Action(compiled.side(side).does("win"), menu=tuple(ways))


def due_words(compiled: CompiledScenario, view: TunisView) -> str:
    due = {side: view.reinforcements[side].due or 0 for side in SIDES}
    if due[ALLIES] == due[AXIS]:
        return f"{count(due[ALLIES], 'unit')} a side"
    return listing(count(n, f"{compiled.side(s).adjective} unit") for s, n in due.items() if n)


def _draw(compiled: CompiledScenario, view: TunisView) -> Prompt | None:
    staff = view.audience == STAFF
    weather = (step(compiled, view, "Roll the weather", c.Weather()),) if staff else ()
    faces = tuple(step(compiled, view, str(die), c.Weather(die)) for die in range(1, 7))
    real_die = (Action("Real die", menu=faces),) if staff else ()
    due = [view.reinforcements[side].due or 0 for side in SIDES]
    if any(due):
        return Prompt(
            "Draw reinforcements",
            f"Draw {due_words(compiled, view)}, or type the cigar boxes really drawn in the panel."
            + _merging(compiled, view),
            (Action("Draw units", c.Draw()), *weather),
            "reinforcements",
        )
    pools = all(part.pool and not part.drawn_today for part in view.reinforcements.values())
    wanted = any(quota(compiled, view.day, side) for side in SIDES)
    if pools and view.hall.free and not min(view.hall.free.values()) and wanted:
        short = listing(
            (compiled.side(s).adjective for s, n in view.hall.free.items() if not n), "or"
        )
        text = f"No {short} player is free for a new unit (T20).{_merging(compiled, view)}"
        return Prompt("No draw without players", text, weather, "forces")
    if waiting := road_units(compiled, view):
        enter = step(compiled, view, "Enter them all", c.EnterAll())
        if staff and view.hall.people:
            text = "The High Commands can choose their entries with their orders."
            return Prompt("Roll the weather", text, (*weather, *real_die, enter), "reinforcements")
        return Prompt(
            f"Bring on {count(len(waiting), 'unit')}",
            "Drag each from the tray to a lit entry, or let the app spread them out.",
            (enter, *weather),
            "reinforcements",
        )
    hint, rolls = _chances(view)
    if hint:
        title = "Roll the weather" if staff else "Reinforcements"
        return Prompt(title, hint, (*weather, *real_die, *rolls), "reinforcements")
    if staff:
        text = "One die decides the day. To use a real die, click its face in the panel."
        return Prompt("Roll the weather", text, weather, "weather")
    return None


def _merging(compiled: CompiledScenario, view: TunisView) -> str:
    """T20: without a merger, the draw falls short of the table."""
    proposed = count(len(found := mergers(compiled, view)), "merger")
    return f" F10 proposes {proposed}, to free players." * bool(found)


def _chances(view: TunisView) -> tuple[str, list[Action]]:
    """Drops, landings and commandeering, which are easy to forget: in words, and as a menu."""
    own = [unit for unit in view.own_units() if view.may_order(unit.side)]
    new = [unit for unit in own if unit.status == "waiting" and not unit.assault]
    special = [unit.id for unit in new if unit.listed in ASSAULT_KIND and view.drops_possible]
    rolls = tuple(
        Action(f"{unit.id} {unit.name}: {unit.commandeer_needs} or less", c.Commandeer(unit.id))
        for unit in own
        if (unit.commandeer_needs or 0) > 0
    )
    hints = [f"drop or land {listing(special, 'or', 3)} from the tray"] * bool(special)
    hints += [f"roll for vehicles for {count(len(rolls), 'unit')}"] * bool(rolls)
    hint = f"You may also {', and '.join(hints)}." * bool(hints)
    return hint, [Action("Commandeer", menu=rolls)] * bool(rolls)


def _orders(compiled: CompiledScenario, view: TunisView) -> Prompt | None:
    free = free_units(view)
    waiting = road_units(compiled, view)
    # Staff were told before the weather; a side may not have been at the window then.
    hint, rolls = ("", []) if view.audience == STAFF else _chances(view)
    if not (free or waiting or hint) and view.audience != STAFF:
        return None
    actions = []
    if view.audience == STAFF:
        actions.append(step(compiled, view, "Run the movement", c.Move()))
    elif waiting:
        return Prompt(
            f"Bring on {count(len(waiting), 'unit')}, then give orders",
            "Drag each from the tray to a lit entry. Ctrl+G suggests entries and orders.",
            (step(compiled, view, "Enter them all", c.EnterAll()),),
            "reinforcements",
        )
    if view.audience == STAFF and len(view.locked) == len(SIDES):
        return Prompt(
            "Run the movement", "Both sides' orders are locked.", tuple(actions), "pulses"
        )
    if unfinished := sum(bool(unit.unfinished) for unit in free if view.may_order(unit.side)):
        actions.append(Action(f"Resume {count(unfinished, 'route')}", c.Resume()))
    if waiting:
        actions.append(step(compiled, view, f"Enter {len(waiting)} waiting", c.EnterAll()))
    ordered = sum(bool(unit.route) for unit in free)
    idle = any(squadron.base and not squadron.mission for squadron in view.squadrons.values())
    locked = listing(compiled.side(side).adjective for side in view.locked)
    locks = f"The {locked} orders are locked. " * bool(locked)
    quiet = "air" if idle and not compiled.weather.stops_air(view.poor_days) else "weather"
    how = _ON_PAPER if view.audience == STAFF and view.hall.people else _HOW_TO_ORDER
    units = len(free) + len(waiting)
    return Prompt(
        f"Give {'the last day’s ' * view.last_day}orders: {ordered} of {units} given",
        locks + (f"Drag counters to boxes. {hint}" if hint else how),
        (*actions, *rolls),
        "reinforcements" if waiting or hint else quiet,
    )


def _movement(compiled: CompiledScenario, view: TunisView) -> Prompt | None:
    staff = view.audience == STAFF
    for contest in view.contests:
        title = f"Head-on: {contest.boxes[0]} and {contest.boxes[1]}"
        if contest.winner is None and staff:
            text = "Enemies are crossing the same road. Roll off here, or type real dice (T17)."
            roll = Action("Roll off", c.RollOff(contest.units[0][0]))
            return Prompt(title, text, (roll,), "pulses", contest.boxes[0])
        if contest.winner and contest.choice is None and view.commands(contest.winner):
            winner = compiled.side(contest.winner)
            text = f"{capital(winner.the)} won the roll-off, and {winner.verb('choose')} (T17)."
            if not staff:
                from tunisgui.systems.tunis.presentation.recaps import chances_of

                chances = chances_of(compiled, view, contest)
                attack, receive = (f"win {win}%, lose {lose}%" for win, lose in chances)
                text = f"Attack: {attack}. Receive: {receive}. These are the stand-in's odds."
            actions = decided_by(winner.name, choices(contest)) if staff else choices(contest)
            return Prompt(title, text, actions, "pulses", contest.boxes[0])
    if not staff:
        return None
    phase = compiled.next_phase(view.phase)
    return Prompt(
        "Run the movement",
        f"Next is phase {phase}: {compiled.phase_names[phase]}.",
        (Action("Run the rest", c.Move()), Action(f"Step to {phase}", c.Pulse())),
        "pulses",
    )


def _battles(compiled: CompiledScenario, view: TunisView) -> Prompt | None:
    continuing = [box for box, b in view.battles.items() if b.result and not b.result.winner]
    withdraw = "To withdraw from a continuing battle, drag the stack to an exit."
    if view.audience != STAFF:
        if not continuing or view.audience not in SIDES:
            return None
        title = f"Withdraw or stay: {listing(continuing, most=3)}"
        return Prompt(title, withdraw, panel="battles", focus=continuing[0])
    missing = [box for box, battle in view.battles.items() if battle.result is None]
    if missing:
        tables = view.hall.table_of
        # A pile of slips is in the order of its tables.
        box = (
            min(missing, key=lambda box: tables.get(box) or inf) if view.hall.people else missing[0]
        )
        others = " For another battle, click it first." * (len(missing) > 1)
        return Prompt(
            f"Result at {box}",
            f"{count(len(missing), 'result')} to come. F2 opens the form, with losses.{others}",
            (
                *(wins(compiled, view, box, side) for side in SIDES),
                Action("Continues", c.Continues(box)),
            ),
            "battles",
            box,
        )
    if not view.battles:
        return _evening(compiled, view)
    return Prompt(
        "End the battles",
        withdraw if continuing else "Every result is in. The retreats apply together (T19).",
        (step(compiled, view, "End the battles", c.EndBattles()),),
        "battles",
        next(iter(continuing), ""),
    )


def _evening(compiled: CompiledScenario, view: TunisView) -> Prompt | None:
    reorganising = view.step == "reorganise"
    hint = "Units in one box may attach, merge or split: see Forces."
    if view.audience != STAFF:
        may = reorganising and view.audience in SIDES
        return Prompt("Reorganise", hint, panel="forces") if may else None
    actions = [
        step(compiled, view, "End the campaign" if view.last_day else "End the day", c.EndDay())
    ]
    if compiled.hidden:
        actions.append(step(compiled, view, "Publish the score", c.Publish()))
    if waiting := sum(bool(unit.regrouping) for unit in view.units.values()):
        return Prompt(
            f"Regroup {count(waiting, 'unit')}",
            "One stand returns for each two lost. Forces lists them (T22).",
            (Action("Confirm the regrouping", c.Regroup()), *actions),
            "forces",
        )
    if not reorganising and not view.last_day:
        actions.append(Action("Reorganise first", c.EndBattles()))
    if view.hall.people:
        hint = "Ctrl+Shift+P prints the reorganisation sheets."
    text = hint + _merging(compiled, view) if reorganising else "Nobody met today."
    return Prompt(
        f"End day {view.day}",
        "This is the last day: the verdict follows." if view.last_day else text,
        tuple(actions),
        "forces" if reorganising and not view.last_day else "victory",
    )
