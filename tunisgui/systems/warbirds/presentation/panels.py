"""The Air, Ground, Squads and Score panels."""

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action, Copy, Page, Row, Section
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Combat, Division, Squad, State, WargameView
from tunisgui.systems.warbirds.presentation import offers
from tunisgui.systems.warbirds.rules import odds, score, squads, supply
from tunisgui.systems.warbirds.rules.air import transports_left

PAGES = (
    Page("air", "Air"),
    Page("ground", "Ground"),
    Page("squads", "Squads"),
    Page("score", "Score"),
)


def sections(compiled: CompiledScenario, view: WargameView, page: str) -> list[Section]:
    build = {"air": _air, "ground": _ground, "squads": _squads, "score": _score}[page]
    return build(compiled, view)


def air_losses(compiled: CompiledScenario, state: State, side: SideId) -> list[tuple[str, str]]:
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
    return rows + [("Transports", f"{transports_left(compiled, state, side)} left")] * (
        state.frame == 1
    )


def _air(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, found = view.position, []
    for side in SIDES:
        actions = []
        if (state.step, view.audience) == ("air", STAFF):
            actions = [
                Action("Air losses…", offers.losses_form(compiled, state, side)),
                *offers.vehicles_form(state, side),
                *offers.closures(compiled, state, side),
                *offers.captures(compiled, state, side),
            ]
        rows = [Row(f"{what}: {text}") for what, text in air_losses(compiled, state, side)]
        found.append(Section(f"{compiled.names[side]}, frame {state.frame}", rows, actions))
    neutral = [field for field in compiled.capacity if state.owners[field] is None]
    return found + [Section("Neutral fields", [Row(listing(neutral), tone="muted")])] * bool(
        neutral
    )


def condition(
    compiled: CompiledScenario, view: WargameView, division: Division, line: supply.Supply
) -> list[tuple[str, str]]:
    """Of a division on the map."""
    state = view.position
    moving = (state.step, state.side) == ("move", division.side)
    mp = supply.allowance(compiled, state, division, line)[1]
    if state.step not in ("air", "declare"):
        line = line._replace(closed=())  # they were counted once, before anything moved
    rows = [
        ("Strength", f"{division.cp} CP, " + (f"{division.mp} MP left" if moving else mp)),
        ("Supply", supply.describe(compiled, line)),
    ]
    secret = state.step == "declare" and not view.commands(division.side)
    if state.step not in ("air", "finished") and not secret:
        rows.append(("Stance", odds.stance(state, division).capitalize()))
    return rows


def fought(compiled: CompiledScenario, combat: Combat) -> tuple[str, str]:
    attack = combat.attack
    shift = f" {odds.signed(attack.odds.shift)}" if attack.odds and attack.odds.shift else ""
    return (
        f"Frame {combat.frame}, {compiled.name(combat.square)}: "
        f"{listing(attack.attackers)} against {attack.defender}",
        f"Rolled {combat.roll}{shift}: {odds.in_words(combat.result)}",
    )


def _attacks(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, found = view.position, []
    for attack in state.attacks:
        reckoning = odds.reckon(compiled, state, attack)
        square = str(state.divisions[attack.defender].square)
        rows = [Row(odds.ratio(compiled, reckoning), tone="strong", place=square)]
        rows += [Row(f"{odds.signed(shift)}  {why}") for why, shift in reckoning.modifiers]
        if len(reckoning.modifiers) > 1:
            rows.append(Row(f"{odds.signed(reckoning.shift)}  in all"))
        chances = f"{odds.chances(compiled, reckoning)}. If the dice show:"
        rows.append(Row(chances, "\n".join(odds.column(compiled, reckoning))))
        title = f"{listing(attack.attackers)} against {attack.defender}"
        found.append(Section(title, rows, offers.fight(view, attack)))
    return found


def _ground(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, found = view.position, _attacks(compiled, view)
    lines, declaring = supply.trace_all(compiled, state), offers.declaring(view)
    if state.step == "combat":
        now = [c for c in state.combats if (c.frame, c.side) == (state.frame, state.side)]
        found += [Section("Fought", [Row(*fought(compiled, c)) for c in now])] * bool(now)
    lead = declaring[0] if declaring else state.side
    for side in (lead, ENEMY[lead]):
        rows = []
        for square, division in state.on_map(side).items():
            line = lines[division.id]
            strength, *rest = (text for _, text in condition(compiled, view, division, line))
            rows.append(
                Row(
                    f"{division.id} {compiled.divisions[division.id].name}",
                    f"{strength}. {'. '.join(reversed(rest))}.",
                    [offers.toggle(division, division.id)] * (side in declaring),
                    "strong" if line.path else "warning",
                    square,
                )
            )
        found.append(Section(compiled.names[side], rows or [Row("No divisions.", tone="muted")]))
    for side in SIDES:
        if any(d.side == side and not d.square for d in state.divisions.values()):
            found.append(Section(f"{compiled.names[side]}: off the map", tray=(side, "")))
    return found


def rota(compiled: CompiledScenario, squad: Squad) -> str:
    return listing(squads.unflown(compiled, squad)) or "nothing"


def _squads(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, found = view.position, []
    for side in SIDES:
        rows = []
        for squad in (squad for squad in state.squads.values() if squad.side == side):
            spec, homeless = compiled.squads[squad.id], squads.homeless(state, squad)
            rows.append(
                Row(
                    spec.title,
                    f"{count(spec.steps, 'step')} at {squads.where(compiled, squad)}"
                    + ": it needs another base" * homeless
                    + f". This frame: {listing(squad.flying)}. "
                    + f"Still to fly: {rota(compiled, squad)}.",
                    offers.squad_actions(compiled, state, squad) if state.step == "air" else (),
                    "warning" if homeless else "strong",
                    compiled.locations[squad.bases[0][0]].at if squad.bases else "",
                )
            )
        why = "No squads." if view.commands(side) else "Known only to that side and to staff."
        found.append(Section(compiled.names[side], rows or [Row(why, tone="muted")]))
    return found


def bulletin(compiled: CompiledScenario, state: State, frame: int) -> list[str]:
    """For the event's forum, with nothing secret. It is of this frame, or of the one just over."""
    lines = [score.summary(compiled, state, frame)]
    for side, tally in zip(SIDES, state.tallies[frame - 1], strict=True):
        done = (f"{name.lower()} {getattr(tally, item)}" for item, name in score.ITEMS.items())
        lines += [
            "",
            f"{compiled.names[side]}: {count(score.points(compiled, tally), 'point')} this frame",
            ", ".join(done).capitalize(),
            f"Fields: {listing(f for f in compiled.capacity if state.owners[f] == side) or 'none'}",
            *(f"{d.id}: {d.cp} CP at {compiled.name(at)}" for at, d in state.on_map(side).items()),
        ]
    events = [". ".join(fought(compiled, c)) for c in state.combats if c.frame == frame]
    if state.closed and frame == state.frame:
        events.insert(0, f"Closed: {listing(map(compiled.title, state.closed))}")
    return [*lines, *[""] * bool(events), *events]


def _copy_bulletin(compiled: CompiledScenario, state: State) -> Action:
    """A frame ends with its last move, so its bulletin stays until the next has any results."""
    frame = state.frame - (state.step == "air" and not state.reported and state.frame > 1)
    lines = [f"{compiled.scenario.title}, frame {frame}", *bulletin(compiled, state, frame)]
    return Action(f"Copy the bulletin of frame {frame}", Copy("\n".join(lines)))


def _score(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, tables = view.position, compiled.tables
    account, totals = score.account(compiled, state), score.totals(compiled, state)
    scale = f"A lead of up to {tables.draw_lead} is a draw, and up to {tables.minor_lead} minor."
    scale += " The point values are reconstructed." * ("point values" in compiled.scenario.rebuilt)
    found = [
        Section(
            "Result" if state.step == "finished" else "If it ended now",
            [Row(score.verdict(compiled, state), scale, tone="strong")],
            [_copy_bulletin(compiled, state)],
        )
    ]
    for index, side in enumerate(SIDES):
        rows = [Row(f"{row[0]}: {row[index + 1]}") for row in account]
        frames = ", ".join(str(score.points(compiled, each[index])) for each in state.tallies)
        rows.append(Row(f"By frame: {frames}", tone="muted"))
        found.append(Section(f"{compiled.names[side]}: {count(totals[index], 'point')}", rows))
    past = [Row(*fought(compiled, combat)) for combat in reversed(state.combats)]
    return found + [Section("Combats", past)] * bool(past)
