"""The Air, Ground, Squads and Score panels."""

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action, Copy
from tunisgui.presentation.panels import Page, Row, Section
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Division, Squad, State, WargameView
from tunisgui.systems.warbirds.presentation import bulletin, offers
from tunisgui.systems.warbirds.rules import odds, score, squads, supply
from tunisgui.systems.warbirds.rules.air import transports_lost

PAGES = (
    Page("air", "Air"),
    Page("targets", "Targets", False),
    Page("ground", "Ground"),
    Page("squads", "Squads"),
    Page("score", "Score"),
)


def sections(compiled: CompiledScenario, view: WargameView, page: str) -> list[Section]:
    build = {
        "air": _air,
        "targets": _targets,
        "ground": _ground,
        "squads": _squads,
        "score": _score,
    }[page]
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
    return rows + [("Transports", f"{transports_lost(state, side)} lost")] * (state.frame == 1)


def _air(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, found = view.position, []
    if (state.step, view.audience) == ("air", STAFF):
        found.append(Section("", actions=offers.pilot_results(state)))
    for side in SIDES:
        actions = []
        if (state.step, view.audience) == ("air", STAFF):
            actions = [
                *offers.losses(compiled, state, side),
                *offers.vehicles(state, side),
                *offers.closures(compiled, state, side),
                *offers.captures(compiled, state, side),
            ]
        rows = [Row(f"{what}: {text}") for what, text in air_losses(compiled, state, side)]
        found.append(Section(f"{compiled.names[side]}, frame {state.frame}", rows, actions))
    neutral = [field for field in compiled.capacity if state.owners[field] is None]
    return found + [Section("Neutral fields", [Row(listing(neutral), tone="muted")])] * bool(
        neutral
    )


def _targets(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, targets = view.position, supply.target_list(compiled, view.position)
    post = Action("Copy the target list", Copy(bulletin.targets_post(compiled, state)))
    found = [Section("", actions=[post])]
    for side in SIDES:
        rows = [
            Row(
                f"{d.id} {compiled.divisions[d.id].name}",
                bulletin.targets(compiled, targets[d.id], state.closed),
                tone="strong",
                place=square,
            )
            for square, d in state.on_map(side).items()
        ]
        title = f"{compiled.names[side]}: supply routes, frame {state.frame}"
        found.append(Section(title, rows or [Row("No divisions.", tone="muted")]))
    return found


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
    undecided = state.step == "declare" and division.side == state.leader
    if state.step not in ("air", "finished") and not (division.unknown or undecided):
        rows.append(("Stance", odds.stance(state, division).capitalize()))
    return rows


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
        if reckoning.partial:
            held = map(odds.signed, (compiled.tables.defending, compiled.tables.entrenched))
            worst = listing(held, "or")
            secret = (
                f"If it will not attack, {worst} more. That is shown once all attacks are named."
            )
            rows.append(Row("Its stance is secret", secret, tone="warning"))
            chances = f"Without that: {chances[0].lower()}{chances[1:]}"
        rows.append(Row(chances, "\n".join(odds.column(compiled, reckoning))))
        title = f"{listing(attack.attackers)} against {attack.defender}"
        found.append(Section(title, rows, offers.fight(view, attack)))
    return found


def _ground(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, found = view.position, _attacks(compiled, view)
    lines, declaring = supply.trace_all(compiled, state), offers.declaring(view)
    if state.step == "combat":
        now = [c for c in state.combats if (c.frame, c.side) == (state.frame, state.side)]
        found += [Section("Fought", [Row(*bulletin.fought(compiled, c)) for c in now])] * bool(now)
    lead = declaring or state.side
    for side in (lead, ENEMY[lead]):
        rows = []
        for square, division in state.on_map(side).items():
            line = lines[division.id]
            strength, *rest = (text for _, text in condition(compiled, view, division, line))
            rows.append(
                Row(
                    f"{division.id} {compiled.divisions[division.id].name}",
                    f"{strength}. {'. '.join(reversed(rest))}.",
                    [offers.toggle(division, division.id)] * (side == declaring),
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


def _bulletins(compiled: CompiledScenario, view: WargameView) -> Section:
    state, rows = view.position, []
    for frame in reversed(bulletin.frames(state)):
        actions = [Action("Copy the bulletin", Copy(bulletin.as_post(compiled, state, frame)))]
        if view.audience == STAFF:
            actions += offers.amendments(compiled, state, frame)
        points = (
            f"{compiled.names[side]} {score.points(compiled, state.tally(side, frame))}"
            for side in SIDES
        )
        rows.append(Row(bulletin.title(state, frame), ", ".join(points), actions, "strong"))
    return Section("Frames", rows or [Row("No frame has been flown.", tone="muted")])


def _score(compiled: CompiledScenario, view: WargameView) -> list[Section]:
    state, tables = view.position, compiled.tables
    account, totals = score.account(compiled, state), score.totals(compiled, state)
    scale = f"A lead of up to {tables.draw_lead} is a draw, and up to {tables.minor_lead} minor."
    scale += " The point values are reconstructed." * ("point values" in compiled.scenario.rebuilt)
    found = [
        Section(
            "Result" if state.step == "finished" else "If it ended now",
            [Row(score.verdict(compiled, state), scale, tone="strong")],
        ),
        _bulletins(compiled, view),
    ]
    for index, side in enumerate(SIDES):
        rows = [Row(f"{row[0]}: {row[index + 1]}") for row in account]
        found.append(Section(f"{compiled.names[side]}: {count(totals[index], 'point')}", rows))
    past = [Row(*bulletin.fought(compiled, combat)) for combat in reversed(state.combats)]
    return found + [Section("Combats", past)] * bool(past)
