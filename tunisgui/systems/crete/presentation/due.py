"""What falls due, now and later, and the banner that says what to do about it."""

from collections.abc import Iterator
from typing import NamedTuple

from tunisgui.engine.text import count, listing, runs
from tunisgui.presentation.controls import Action, Prompt, Question, decided_by
from tunisgui.presentation.panels import Row
from tunisgui.presentation.picture import spot_name
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.calendar import HOUR
from tunisgui.systems.crete.model.state import ROAD, STEPS, Plan, Stand, ids
from tunisgui.systems.crete.presentation.offers import Offers
from tunisgui.systems.crete.rules import air, partisans, sea, supply, turn

_ROLLS: dict[type, tuple[str, str]] = {
    c.RollStukas: ("Roll for the absent Stukas", "A low D10 brings each one back (C5)."),
    c.RollSupport: ("Roll for general air support", "If it comes, notice is given (C3)."),
    c.RollConvoy: ("Roll for the next convoy", "A low D10 brings it to the coast (C3)."),
    c.RollPartisans: ("Roll for partisans", "One more stand on a 1, in secret (C8)."),
}
_LAST_CALL = 20  # C6: the hour by which destroyers are sent for
_LANDINGS = {
    "glider": ("Gliders", "A D10 for each stand; drift is drawn on the map."),
    "parachute": ("Paratroops", "Draw pins, or drag each stand to where its counter fell."),
    "transport": ("Transports", "Land them, or drag them to the beach to crash-land."),
}


class Due(NamedTuple):
    row: Row
    pressing: bool = False  # the banner leads with it


def names(stands: list[Stand]) -> str:
    return ", ".join(runs(ids(stands)))


def now(offers: Offers) -> list[Due]:
    step = offers.state.step
    if step == "finished":
        return []
    return [*(_table(offers) if step == "table" else _command(offers)), *_any_step(offers)]


def _command(offers: Offers) -> Iterator[Due]:
    state = offers.state
    if offers.staff and state.step == "command":
        for roll in turn.dice_due(offers.compiled, state):
            yield Due(Row(*_ROLLS[type(roll)], offers.roll("Roll", roll), "strong"), True)
    if waiting := partisans.unplaced(state):
        text = f"Hide {count(len(waiting), 'partisan stand')}"
        hint = "Drag each from the Partisans panel to a town or monastery (C8)."
        yield Due(Row(text, hint, offers.for_partisan(waiting[0])))
    if state.step == "command" and (idle := _idle(offers)):
        yield Due(Row(f"No mission: {listing(idle)}", "Drag each from the Air panel (C5)."))


def _idle(offers: Offers) -> list[str]:
    planes = offers.state.aircraft.values() if offers.compiled.flying(offers.state.turn) else ()
    return [plane.id for plane in planes if plane.status == "ready" and not plane.mission]


def _table(offers: Offers) -> Iterator[Due]:
    state = offers.state
    for plan, stands in state.flights():
        if plan.turn <= state.turn:
            yield Due(_landing(offers, plan, stands), True)
    for name, lift in state.airlifts.items():
        if lift.turn <= state.turn:
            text, where = f"Stores: {count(lift.tons, 'ton')}", offers.ground.where(lift.at)
            actions = offers.one("Deliver", c.Deliver(name))
            yield Due(Row(text, f"At {where} (C3).", actions, "strong", spot_name(lift.at)), True)
    for convoy in state.offshore:
        if stands := sea.aboard(state, convoy):
            hint = f"Drag {names(stands)} ashore from the Sea panel (C3)."
            yield Due(Row(f"{convoy} waits to unload", hint))
    if sea.missions_left(state) > 0:
        text = f"{count(state.ships(), 'destroyer')} off the coast"
        yield Due(Row(text, "One mission a ship each turn (C6).", bombardments(offers), "strong"))
    for stand in state.on_table(ALLIES):
        if "unsteady" in stand.marks and (actions := offers.small_roll(stand)):
            text = f"{stand.id} {stand.name}"
            hint = "Needs its morale check to act (C9)."
            yield Due(Row(text, hint, actions, place=spot_name(stand.spot)))


def _any_step(offers: Offers) -> Iterator[Due]:
    compiled, state = offers.compiled, offers.state
    light = offers.clock.light(state.turn)
    if light == "dusk" and (actions := offers.roll("Send them", c.Destroyers())):
        yield Due(Row("Destroyers tonight?", "Decide by 20:00 (C6).", actions))
    if light == "night" and (why := supply.line(compiled, state, ROAD).why_cut):
        detail = f"This turn will not count, because {why} (C7)."
        actions = offers.one("Mark it open", c.Road(True))
        yield Due(Row("The coast road is cut", detail, actions, "warning"))


def _landing(offers: Offers, plan: Plan, stands: list[Stand]) -> Row:
    who, hint = _LANDINGS[plan.method]
    # With the airfield destroyed and no beach, the turn could otherwise never end.
    turn_back = offers.one("Turn back", c.Reschedule(ids(stands), None))
    actions = offers.for_landing(plan, stands) or turn_back
    if offers.staff and plan.method == "transport" and len(actions) > 1:
        actions = list(decided_by(offers.compiled.sides.of(AXIS).name, actions))
    detail = f"At {offers.ground.where(plan.zone)}. {hint}"
    return Row(f"{who}: {names(stands)}", detail, actions, "strong", spot_name(plan.zone))


def bombardments(offers: Offers) -> list[Action]:
    return offers.menu("Bombard", ((name, c.Bombard(name)) for name in offers.ground.structures))


def later(offers: Offers) -> list[tuple[int, str]]:
    """Each coming event that the audience knows of, with its turn."""
    compiled, state, clock = offers.compiled, offers.state, offers.clock
    found = [(state.last_turn, "The last turn")]
    for change in clock.changes(state.turn, state.last_turn):
        light = clock.light(change)
        found.append((change, light.capitalize() + ": supply is judged" * (light == "dawn")))
    found += [
        (plan.turn, f"{_LANDINGS[plan.method][0]}: {names(stands)}")
        for plan, stands in state.flights()
    ]
    found += [(a.turn, f"Stores: {count(a.tons, 'ton')}") for a in state.airlifts.values()]
    for plane in state.aircraft.values():
        if plane.arrives:
            found.append((plane.arrives, f"{plane.id} arrives"))
        elif plane.mission == "direct":
            found.append((air.leaves(compiled, plane), f"{plane.id} leaves"))
    if raid := state.raid:
        found += [(raid.first, count(raid.ships, "destroyer")), (raid.last + 1, "Destroyers gone")]
    first = state.turn + (state.step == "table")
    coming = (event for event in found if first <= event[0] <= state.last_turn)
    return [] if state.step == "finished" else sorted(coming, key=lambda event: event[0])


def skips(offers: Offers) -> list[Action]:
    """Ways to run the clock. They are not rehearsed, since each may play dozens of turns."""
    state = offers.state
    if not offers.staff or state.step not in ("command", "table") or turn.landings_due(state):
        return []
    stops = {state.turn + HOUR: "An hour on"} | dict(reversed(later(offers)))
    items = tuple(
        Action(f"{offers.clock.when(when)} · {what}", c.Wait(offers.clock.when(when)))
        for when, what in sorted(stops.items())
        if state.turn < when <= state.last_turn
    )
    return [Action("Run on to", menu=items[:8])] if items else []


def prompt(offers: Offers) -> Prompt:
    state, clock, view = offers.state, offers.clock, offers.view
    time = clock.time(state.turn)
    if state.step == "finished":
        text = state.verdict or "Its outcome is the referee's to record, in the Due panel (C10)."
        return Prompt(turn.verdict(offers.compiled, state), text, panel="due", final=True)
    if not offers.staff:
        tasks: dict[tuple[str, str], str] = {
            (AXIS, "setup"): "Drag reserves from the Airborne panel to commit them.",
            (AXIS, "command"): "Drag aircraft to their missions, and commit reserves.",
            (ALLIES, "setup"): "Drag stands into place, and hide your partisans.",
            (ALLIES, "command"): "Hide any new partisans.",
        }
        task = tasks.get((view.audience, state.step), "")
        title = f"{clock.when(state.turn)}: {STEPS[state.step]}"
        return Prompt(title, f"{task} The referee moves the clock.".strip(), panel="due")
    for row, pressing in now(offers):
        if pressing:
            actions = (*row.actions, *skips(offers))
            return Prompt(f"{time} · {row.text}", row.detail, actions, "due", row.place)
    if state.step == "setup":
        text = (
            "Drag stands into place, hide the partisans and commit the Germans. Fighting "
            "stays on the table."
        )
        begin = Action(f"Begin at {time}", c.Next(), question=_skipped(offers))
        return Prompt("Set up the desk", text, (begin,), "due")
    if state.step == "command":
        title, button, text = "Command Phase", "To the table", _chores(offers)
    else:
        last = state.turn >= state.last_turn
        title = "Play the turn on the table"
        button = "End the game" if last else f"On to {clock.time(state.turn + 1)}"
        text = "Movement, fire and morale stay on the table. Drag counters to match it."
        if left := sea.missions_left(state):
            text = f"The destroyers have {count(left, 'mission')} to fire, in the Due panel (C6)."
    panel = "air" if state.step == "command" and _idle(offers) else "due"
    onward = Action(button, c.Next(), question=_skipped(offers))
    return Prompt(f"{time} · {title}", text, (onward, *skips(offers)), panel)


def _skipped(offers: Offers) -> Question | None:
    """What a side would lose the chance to decide, if the referee moved the clock now."""
    state, missing = offers.state, []
    if state.step == "setup":
        if waiting := len(partisans.unplaced(state)):
            missing.append(f"Still to be hidden: {count(waiting, 'partisan stand')} (C8).")
        if not any(s.plan for s in state.stands.values()) and not state.on_table(AXIS):
            missing.append("No German stand has been committed (C3).")
    elif state.step == "command":
        if _idle(offers) and not any(plane.mission for plane in state.aircraft.values()):
            missing.append("No aircraft has a mission. Missions are fixed from here on (C5).")
    else:
        if (left := sea.missions_left(state)) and left == state.ships():
            missing.append(f"The destroyers have {count(left, 'mission')} to fire (C6).")
        if state.turn == offers.clock.at_hour(state.turn, _LAST_CALL) and not state.raid:
            missing.append("This is the last turn in which to send for destroyers (C6).")
    return Question("Move the clock on?", "\n".join(missing), "Go on") if missing else None


def _chores(offers: Offers) -> str:
    """What the referee has still to see to in this Command Phase."""
    state, light = offers.state, offers.clock.light(offers.state.turn)
    waiting = len(partisans.unplaced(state))
    chores = {
        "give aircraft their missions": _idle(offers),
        f"hide {count(waiting, 'partisan stand')}": waiting,
        "decide on destroyers": light == "dusk" and not state.raid,
        "check the supply paths": light == "night",
    }
    text = listing(chore for chore, due in chores.items() if due)
    return f"{text.capitalize() or 'Nothing falls due here'}. Orders stay on the table."
