"""The Air, Ground, Squads and Score panels."""

from tunisgui.core.controls import Action, Copy, Page, Row, Section
from tunisgui.core.report import STAFF
from tunisgui.core.sides import ENEMY, SIDES, SideId
from tunisgui.core.text import count, listing
from tunisgui.systems.warbirds import odds, offers, score, squads, supply
from tunisgui.systems.warbirds.rules.air import transports_left
from tunisgui.systems.warbirds.state import Combat, Division, Squad, State, WargameView
from tunisgui.systems.warbirds.theatre import Theatre

PAGES = (
    Page("air", "Air"),
    Page("ground", "Ground"),
    Page("squads", "Squads"),
    Page("score", "Score"),
)


def sections(theatre: Theatre, view: WargameView, page: str) -> list[Section]:
    build = {"air": _air, "ground": _ground, "squads": _squads, "score": _score}[page]
    return build(theatre, view)


def air_losses(theatre: Theatre, state: State, side: SideId) -> list[tuple[str, str]]:
    tally = state.tally(ENEMY[side])
    dead = f"{count(tally.pilots, 'pilot')}, {count(tally.veterans, 'veteran')}"
    dead += f", {count(tally.drivers, 'driver')}" * bool(tally.drivers)
    hit = [
        f"{d.id} {d.vehicles}" for d in state.divisions.values() if d.side == side and d.vehicles
    ]
    closed = [name for name in state.closed if state.owners[name] == side]
    rows = [
        ("Lost", f"{tally.aircraft} aircraft, {dead}"),
        ("Vehicles", ", ".join(hit) or "none"),
        ("Closed", ", ".join(closed) or "nothing"),
    ]
    return rows + [("Transports", f"{transports_left(theatre, state, side)} left")] * (
        state.frame == 1
    )


def _air(theatre: Theatre, view: WargameView) -> list[Section]:
    state, found = view.position, []
    for side in SIDES:
        actions = []
        if (state.step, view.audience) == ("air", STAFF):
            actions = [
                Action("Air losses…", offers.losses_form(theatre, state, side)),
                *offers.vehicles_form(state, side),
                *offers.closures(theatre, state, side),
                *offers.captures(theatre, state, side),
            ]
        rows = [Row(f"{what}: {text}") for what, text in air_losses(theatre, state, side)]
        found.append(Section(f"{theatre.names[side]}, frame {state.frame}", rows, actions))
    neutral = [field for field in theatre.capacity if state.owners[field] is None]
    return found + [Section("Neutral fields", [Row(listing(neutral), tone="muted")])] * bool(
        neutral
    )


def condition(
    theatre: Theatre, view: WargameView, division: Division, line: supply.Supply
) -> list[tuple[str, str]]:
    """Of a division on the map."""
    state = view.position
    moving = (state.step, state.side) == ("move", division.side)
    mp = supply.allowance(theatre, state, division, line)[1]
    if state.step not in ("air", "declare"):
        line = line._replace(closed=())  # they were counted once, before anything moved
    rows = [
        ("Strength", f"{division.cp} CP, " + (f"{division.mp} MP left" if moving else mp)),
        ("Supply", supply.describe(theatre, line)),
    ]
    secret = state.step == "declare" and not view.commands(division.side)
    if state.step not in ("air", "finished") and not secret:
        rows.append(("Stance", odds.stance(state, division).capitalize()))
    return rows


def fought(theatre: Theatre, combat: Combat) -> tuple[str, str]:
    attack = combat.attack
    shift = f" {odds.signed(attack.odds.shift)}" if attack.odds and attack.odds.shift else ""
    return (
        f"Frame {combat.frame}, {theatre.name(combat.square)}: "
        f"{listing(attack.attackers)} against {attack.defender}",
        f"Rolled {combat.roll}{shift}: {odds.in_words(combat.result)}",
    )


def _attacks(theatre: Theatre, view: WargameView) -> list[Section]:
    state, found = view.position, []
    for attack in state.attacks:
        reckoning = odds.reckon(theatre, state, attack)
        square = str(state.divisions[attack.defender].square)
        rows = [Row(odds.ratio(theatre, reckoning), tone="strong", place=square)]
        rows += [Row(f"{odds.signed(shift)}  {why}") for why, shift in reckoning.modifiers]
        if len(reckoning.modifiers) > 1:
            rows.append(Row(f"{odds.signed(reckoning.shift)}  in all"))
        chances = f"{odds.chances(theatre, reckoning)}. If the dice show:"
        rows.append(Row(chances, "\n".join(odds.column(theatre, reckoning))))
        title = f"{listing(attack.attackers)} against {attack.defender}"
        found.append(Section(title, rows, offers.fight(view, attack)))
    return found


def _ground(theatre: Theatre, view: WargameView) -> list[Section]:
    state, found = view.position, _attacks(theatre, view)
    lines, declaring = supply.trace_all(theatre, state), offers.declaring(view)
    if state.step == "combat":
        now = [c for c in state.combats if (c.frame, c.side) == (state.frame, state.side)]
        found += [Section("Fought", [Row(*fought(theatre, c)) for c in now])] * bool(now)
    lead = declaring[0] if declaring else state.side
    for side in (lead, ENEMY[lead]):
        rows = []
        for square, division in state.on_map(side).items():
            line = lines[division.id]
            strength, *rest = (text for _, text in condition(theatre, view, division, line))
            rows.append(
                Row(
                    f"{division.id} {theatre.divisions[division.id].name}",
                    f"{strength}. {'. '.join(reversed(rest))}.",
                    [offers.toggle(division, division.id)] * (side in declaring),
                    "strong" if line.path else "warning",
                    square,
                )
            )
        found.append(Section(theatre.names[side], rows or [Row("No divisions.", tone="muted")]))
    for side in SIDES:
        if any(d.side == side and not d.square for d in state.divisions.values()):
            found.append(Section(f"{theatre.names[side]}: off the map", tray=(side, "")))
    return found


def rota(theatre: Theatre, squad: Squad) -> str:
    return listing(squads.unflown(theatre, squad)) or "nothing"


def _squads(theatre: Theatre, view: WargameView) -> list[Section]:
    state, found = view.position, []
    for side in SIDES:
        rows = []
        for squad in (squad for squad in state.squads.values() if squad.side == side):
            spec, homeless = theatre.squads[squad.id], squads.homeless(state, squad)
            rows.append(
                Row(
                    spec.title,
                    f"{count(spec.steps, 'step')} at {squads.where(theatre, squad)}"
                    + ": it needs another base" * homeless
                    + f". This frame: {listing(squad.flying)}. "
                    + f"Still to fly: {rota(theatre, squad)}.",
                    offers.squad_actions(theatre, state, squad) if state.step == "air" else (),
                    "warning" if homeless else "strong",
                    theatre.locations[squad.bases[0][0]].at if squad.bases else "",
                )
            )
        why = "No squads." if view.commands(side) else "Known only to that side and to staff."
        found.append(Section(theatre.names[side], rows or [Row(why, tone="muted")]))
    return found


def bulletin(theatre: Theatre, state: State, frame: int) -> list[str]:
    """For the event's forum, with nothing secret. It is of this frame, or of the one just over."""
    lines = [score.summary(theatre, state, frame)]
    for side, tally in zip(SIDES, state.tallies[frame - 1], strict=True):
        done = (f"{name.lower()} {getattr(tally, item)}" for item, name in score.ITEMS.items())
        lines += [
            "",
            f"{theatre.names[side]}: {count(score.points(theatre, tally), 'point')} this frame",
            ", ".join(done).capitalize(),
            f"Fields: {listing(f for f in theatre.capacity if state.owners[f] == side) or 'none'}",
            *(f"{d.id}: {d.cp} CP at {theatre.name(at)}" for at, d in state.on_map(side).items()),
        ]
    events = [". ".join(fought(theatre, c)) for c in state.combats if c.frame == frame]
    if state.closed and frame == state.frame:
        events.insert(0, f"Closed: {listing(map(theatre.title, state.closed))}")
    return [*lines, *[""] * bool(events), *events]


def _copy_bulletin(theatre: Theatre, state: State) -> Action:
    """A frame ends with its last move, so its bulletin stays until the next has any results."""
    frame = state.frame - (state.step == "air" and not state.reported and state.frame > 1)
    lines = [f"{theatre.scenario.title}, frame {frame}", *bulletin(theatre, state, frame)]
    return Action(f"Copy the bulletin of frame {frame}", Copy("\n".join(lines)))


def _score(theatre: Theatre, view: WargameView) -> list[Section]:
    state, tables = view.position, theatre.tables
    account, totals = score.account(theatre, state), score.totals(theatre, state)
    scale = f"A lead of up to {tables.draw_lead} is a draw, and up to {tables.minor_lead} minor."
    scale += " The point values are reconstructed." * ("point values" in theatre.scenario.rebuilt)
    found = [
        Section(
            "Result" if state.step == "finished" else "If it ended now",
            [Row(score.verdict(theatre, state), scale, tone="strong")],
            [_copy_bulletin(theatre, state)],
        )
    ]
    for index, side in enumerate(SIDES):
        rows = [Row(f"{row[0]}: {row[index + 1]}") for row in account]
        frames = ", ".join(str(score.points(theatre, each[index])) for each in state.tallies)
        rows.append(Row(f"By frame: {frames}", tone="muted"))
        found.append(Section(f"{theatre.names[side]}: {count(totals[index], 'point')}", rows))
    past = [Row(*fought(theatre, combat)) for combat in reversed(state.combats)]
    return found + [Section("Combats", past)] * bool(past)
