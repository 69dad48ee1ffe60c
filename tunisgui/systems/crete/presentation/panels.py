"""The desk's panels."""

import math
from collections.abc import Callable, Iterator

from tunisgui.engine.text import count
from tunisgui.presentation.controls import Action
from tunisgui.presentation.panels import Page, Row, Section
from tunisgui.presentation.picture import spot_name
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.calendar import span
from tunisgui.systems.crete.model.state import FLEETING, ROAD, Stand, ids
from tunisgui.systems.crete.presentation import cards, due
from tunisgui.systems.crete.presentation.offers import Offers
from tunisgui.systems.crete.rules import air, commitments, interdiction, partisans, sea, supply

_MOST_COMING = 8


def _note(text: str) -> Row:
    return Row(text, tone="muted")


def _about(stand: Stand, detail: str, actions: list[Action]) -> Row:
    return Row(f"{stand.id} {stand.name}", detail, actions, place=spot_name(stand.spot))


def _due(offers: Offers) -> Iterator[Section]:
    state = offers.state
    if state.step == "finished":
        winners = [
            (f"{offers.compiled.sides.of(s).adjective} victory", c.Outcome(s)) for s in SIDES
        ]
        actions = offers.menu("Record it", [*winners, ("A draw", c.Outcome("draw"))])
        actions += offers.form("With remarks", c.Outcome)
        text = "It is recorded." if state.winner else "The referee decides it (C10)."
        yield Section("Outcome", [_note(text)], actions)
        return
    now = due.now(offers)
    yield Section("Now", [row for row, pressing in now if pressing], tray=(AXIS, "due"))
    yield Section("", [row for row, pressing in now if not pressing])
    if not now:
        yield Section("", [_note("Nothing falls due.")])
    if landed := [
        stand for stand in state.stands.values() if stand.aim or "landing" in stand.marks
    ]:
        yield Section("Landed this turn", [_landed(offers, stand) for stand in landed])
    coming = [Row(f"{offers.clock.when(t)} · {what}") for t, what in due.later(offers)]
    ending = offers.one("End the game now", c.End()) * (state.step != "setup")
    running = offers.form("Run the clock", c.Wait) if due.skips(offers) else []
    yield Section("Coming", coming[:_MOST_COMING] or [_note("Nothing more.")], [*running, *ending])
    left = "Orders, sight, movement, fire, close assault and morale, by Command Decision III."
    yield Section("Stays on the table", [_note(left)])


def _landed(offers: Offers, stand: Stand) -> Row:
    """What the referee needs, to put it on the table."""
    if not stand.at:
        return Row(f"{stand.id} {stand.name}", "Lost", tone="danger")
    drift = round(math.dist(stand.aim, stand.start), 1) if stand.aim and stand.start else 0
    notes = [f"drifted {drift:g} cm"] * bool(drift)
    notes += [cards.condition(offers.state, stand, without=FLEETING)]
    return _about(stand, ", ".join([f"At {spot_name(stand.at)}", *filter(None, notes)]), [])


def _airborne(offers: Offers) -> Iterator[Section]:
    compiled, state = offers.compiled, offers.state
    if not offers.view.commands(AXIS):
        yield Section("Airborne", [_note("German reserves and commitments are secret (C3).")])
        return
    turns = commitments.open_turns(compiled, state)
    hint = "The game ends before anything committed now could come."
    if turns:
        hint = (
            "Drag a stand to its zone; an HQ takes its platoons. "
            f"The earliest is {offers.clock.when(turns[0])}."
        )
    yield Section("Reserve", [_note(hint)])
    yield Section("", tray=(AXIS, "reserve"))
    fields = state.spare_mines + state.stores * compiled.tables.minefields_per_ton
    mines = f"Minefields: {len(state.mines)} laid, and stores for {fields} more."
    yield Section(
        f"Stores: {count(state.stores, 'ton')}",
        [_note(f"Drag Stores to commit an airlift, or Mines to lay a field. {mines}")],
    )
    yield Section("", tray=(AXIS, "stores"))
    lifts = [
        (plan.turn, f"{due.names(stands)} by {plan.method}", plan.zone, ids(stands))
        for plan, stands in state.flights()
    ]
    lifts += [
        (a.turn, f"{n}: {count(a.tons, 'ton')}", a.at, (n,)) for n, a in state.airlifts.items()
    ]
    rows = [
        Row(
            text,
            f"{offers.clock.when(turn)}, at {offers.ground.where(at)}",
            offers.one("Withdraw", c.Cancel(names)),
            place=spot_name(at),
        )
        for turn, text, at, names in sorted(lifts)
    ]
    yield Section("Committed, in secret", rows or [_note("Nothing is committed.")])


def _air(offers: Offers) -> Iterator[Section]:
    compiled, state = offers.compiled, offers.state
    if offers.view.commands(AXIS):
        hint = "In the Command Phase, drag one to the map. On a road it interdicts the road."
        yield Section(
            "Aircraft", [_note(hint if compiled.flying(state.turn) else "None flies by night.")]
        )
        yield Section("", tray=(AXIS, "air"))
    rows = [
        Row(
            f"{p.id} {p.name}",
            cards.task(compiled, state, p),
            offers.for_aircraft(p),
            "",
            spot_name(p.at),
        )
        for p in state.aircraft.values()
        if p.at
    ]
    yield Section("Missions", rows or [_note("No aircraft is over the table.")])
    if caught := interdiction.interdicted(compiled, state):
        yield Section(
            "Movement in the zones", [_about(s, str(allowed), []) for s, allowed in caught]
        )
    if offers.staff and (waiting := air.on_call(state)):
        actions = offers.roll("Roll for it", c.RollSupport())
        actions += offers.menu(
            "Give notice", ((f"{p.id} {p.name}", c.Notice(p.id)) for p in waiting)
        )
        hours = count(compiled.tables.notice_hours, "hour")
        yield Section("General support", [_note(f"It comes {hours} after notice (C3).")], actions)


def _sea(offers: Offers) -> Iterator[Section]:
    state, clock = offers.state, offers.clock
    text = "None is in sight."
    if raid := state.raid:
        text = (
            f"{count(raid.ships, 'destroyer')}, from {clock.time(raid.first)} for "
            f"{count(raid.last - raid.first + 1, 'turn')}."
        )
    elif offers.staff:
        text = "On a night of your choosing: send for them by 20:00 (C6)."
    actions = [*offers.roll("Send tonight", c.Destroyers()), *due.bombardments(offers)]
    yield Section("Destroyers", [Row(text)], actions)
    for port in offers.ground.all("port"):
        holder, other = (AXIS, ALLIES) if port.name in state.german_ports else (ALLIES, AXIS)
        ours, theirs = (offers.compiled.sides.of(side).adjective for side in (holder, other))
        taken = offers.one(f"Now in {theirs} hands", c.Hold(port.name, other))
        yield Section(port.name, [Row(f"In {ours} hands", place=spot_name(port.at))], taken)
    for convoy in offers.compiled.convoys:
        if not (stands := sea.aboard(state, convoy)):
            continue
        if convoy in state.offshore:
            hint = "Off the coast. During play, drag its stands to the beach or the port (C3)."
            yield Section(convoy, [_note(hint)])
            yield Section("", tray=(AXIS, f"convoy {convoy}"))
        else:
            first = convoy == sea.at_sea(state)[0]
            actions = offers.roll("Roll for it", c.RollConvoy()) * first
            actions += offers.one("It arrives", c.Convoy(convoy))
            yield Section(convoy, [_note(f"At sea, with {due.names(stands)}.")], actions)


def _partisans(offers: Offers) -> Iterator[Section]:
    state = offers.state
    if offers.view.commands(ALLIES):
        if partisans.unplaced(state):
            hint = "At set-up or in a Command Phase, drag each to a town or monastery (C8)."
            yield Section("To hide", [_note(hint)])
            yield Section("", tray=(ALLIES, ""))
        rows = [
            Row(
                f"{name} at {offers.ground.where(at)}",
                "",
                offers.for_partisan(name),
                "",
                spot_name(at),
            )
            for name, at in state.hidden.items()
            if at
        ]
        yield Section("Hidden", rows or [_note("None is placed.")])
    seen = [s for s in state.on_table() if s.type == "partisan"]
    rows = [_about(s, f"{s.quality.capitalize()}, morale {s.morale}", []) for s in seen]
    yield Section("In the open", rows or [_note("Partisans stay hidden until they attack (C8).")])


def _rolls(offers: Offers) -> Iterator[Section]:
    state = offers.state
    groups = {
        "Bofors: morale, one try a turn": ("bofors",),
        "Matildas: each phase they move or fire": ("matilda",),
        "Direct fire: dry on a 10": ("machine-gun", "mortar"),
        "Guns: seen from the air when they fire": ("gun",),
    }
    for title, types in groups.items():
        stands = [stand for stand in state.on_table(ALLIES) if stand.type in types]
        if rows := [_about(s, cards.condition(state, s), offers.small_roll(s)) for s in stands]:
            yield Section(title, rows)
    rows = [
        _about(
            stand,
            cards.condition(state, stand),
            offers.or_overrule("Retrieve weapon", c.Retrieve(stand.id)) + offers.small_roll(stand),
        )
        for stand in state.on_table(AXIS)
        if {"unarmed", "no-weapon", "no-ammunition"} & {*stand.marks}
    ]
    if rows:
        yield Section("Germans without their weapons", rows)


def _path(offers: Offers, name: str, open_turns: int) -> tuple[bool, str]:
    """Whether it is cut now, and the same in words with the night's count."""
    why = supply.line(offers.compiled, offers.state, name).why_cut
    text = f"Cut now: {why}." if why else "Open now."
    need = count(offers.compiled.tables.road_hours, "hour")
    if offers.clock.light(offers.state.turn) == "night":
        text += f" Open for {span(open_turns)} so far, of {need} needed."
    elif name == ROAD:
        text += f" Each path must be open for {need} of the coming night."
    return bool(why), text


def _supply(offers: Offers) -> Iterator[Section]:
    state = offers.state
    cut, text = _path(offers, ROAD, state.road_turns)
    road = Row(
        f"Coast road east: {'cut' if cut else 'open'}",
        text,
        offers.one("Mark it open" if cut else "Mark it cut", c.Road(cut)),
        "danger" if cut else "strong",
    )
    restore = [] if state.supplied else offers.one("In supply anyway", c.SetSupply(True))
    yield Section("In supply" if state.supplied else "Out of supply until dawn", [road], restore)
    rows, night = [], offers.clock.night_so_far(state.turn)
    for hq, platoons in supply.tree(state):
        why = "it is lost" if hq.eliminated else supply.why_out(state, hq)
        who = due.names([hq] * bool(hq.at) + platoons)
        cut, text = _path(offers, hq.id, night - state.closed_turns.get(hq.id, 0))
        label = f"Path to {hq.hq or 'the road'}: mark it {'open' if cut else 'cut'}"
        actions = offers.one(label, c.Path(hq.id, cut))
        if hq.id in state.cut_off:
            actions += offers.one("In supply anyway", c.SetCutOff(hq.id, True))
        status = f"{who} out: {why}." if why else f"{who} in supply."
        rows.append(
            Row(
                "↳ " * bool(hq.hq) + f"{hq.id} {hq.name}",
                f"{status} {text}" if hq.at else status,
                actions,
                "danger" if why else "warning" if cut else "" if hq.hq else "strong",
                spot_name(hq.at) if hq.at else "",
            )
        )
    yield Section("Paths", rows or [_note("No Commonwealth HQ is on the table.")])


def _ground(offers: Offers) -> Iterator[Section]:
    state, where = offers.state, offers.ground.where
    rows = [
        Row(
            f"{cache.id} {cache.name}",
            f"At {where(at)}. {cards.origin(cache)}.",
            offers.for_cache(cache, at),
            place=spot_name(at),
        )
        for cache, at in state.lying()
    ]
    yield Section(
        "Canisters and dropped guns",
        rows or [_note("None lies on the table.")],
        offers.form("Lay one", c.AddCache),
    )
    rows = [
        Row(
            f"{work.id} {work.name}",
            f"At {where(work.at)}: {cards.progress(work)}.",
            offers.for_thing(work.id),
            place=spot_name(work.at),
        )
        for work in state.works.values()
    ]
    yield Section(
        "Field works",
        rows or [_note("During play, select a stand and press Dig (C11).")],
        offers.form("Add a finished one", c.AddWork),
    )


def _damage(offers: Offers) -> Iterator[Section]:
    rows = []
    for name, structure in offers.ground.structures.items():
        actions = [
            action
            for cause in ("artillery", "air")
            for action in offers.menu(
                f"By {cause}", ((count(n, "point"), c.Damage(name, n, cause)) for n in range(1, 7))
            )
        ]
        text = f"{name}: {cards.damage(offers.state, structure).lower()}"
        gone = offers.compiled.destroyed(offers.state, name)
        rows.append(Row(text, "", actions, "danger" if gone else "", spot_name(structure.at)))
    yield Section("Only these can be damaged", rows or [_note("This map has no structures.")])


PAGES: dict[Page, Callable[[Offers], Iterator[Section]]] = {
    Page("due", "Due"): _due,
    Page("airborne", "Airborne"): _airborne,
    Page("air", "Air"): _air,
    Page("sea", "Sea"): _sea,
    Page("partisans", "Partisans"): _partisans,
    Page("rolls", "Rolls"): _rolls,
    Page("supply", "Supply", False): _supply,
    Page("ground", "Ground", False): _ground,
    Page("damage", "Damage", False): _damage,
}
