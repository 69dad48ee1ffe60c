"""The projector's pages and the print pack."""

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import listing
from tunisgui.presentation.paper import Block, Heading, Paper, Tabular
from tunisgui.presentation.picture import Listing
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.scenario import HIGHEST_ROLL, LOWEST_ROLL
from tunisgui.systems.warbirds.model.state import LOSSES, State, WargameView
from tunisgui.systems.warbirds.presentation import bulletin, panels
from tunisgui.systems.warbirds.rules import odds, score, squads, supply

Rows = tuple[tuple[str, ...], ...]
RULINGS = (
    "W1: a transport drops once a launch. A closed field can be retaken in any frame; one still "
    "neutral after frame 1 stays so. Divisions capture nothing. A captured source supplies nobody.",
    "W2: the later divisions come on before their first frame is flown, each at its own square or "
    "else the nearest empty one.",
    "W4: each supply route is the shortest, and is fixed before the frame is flown. Closures are "
    "counted on it, and never turn it aside. A division with no route counts its own square. "
    "Vehicle losses carry over. MP stops at 0, and a location reopens next frame.",
    "W5: a supplied division stands on a route. Its own square may be in an enemy zone, but a "
    "friend clears no other. Supply is traced as a side starts moving, and once attacks are named.",
    "W6: a route through a corner serves both diagonals. MP may be spent in several moves.",
    "W7: attackers are next to the defender. All attacks are named before any dice. All beaten "
    "attackers retreat, and the strongest takes the loss. A retreat goes as far as it can and "
    "ignores zones. The free move counts squares. The side that retreats is beaten; with no "
    "retreat, the side that loses more CP.",
    "W8: a squad stays at its new base. A breach of its rotation costs no points.",
    "W9: an aircraft that ditches is not lost. A lost transport scores only if entered among the "
    "aircraft. A correction changes points and CP, but moves and combats stand.",
    "W10: the side that moves first declares nothing. The other declares in secret which divisions "
    "may attack; one is shown when it attacks, or when the attacks on it are final. Entrenched "
    "replaces defending, and needs an earlier frame on the map.",
)


def _divisions(compiled: CompiledScenario, view: WargameView) -> Rows:
    state, lines = view.position, supply.trace_all(compiled, view.position)
    return tuple(
        (
            f"{division.id} {compiled.divisions[division.id].name}",
            compiled.name(square),
            *(
                text
                for _, text in panels.condition(compiled, view, division, lines[division.id])[:2]
            ),
        )
        for side in SIDES
        for square, division in state.on_map(side).items()
    )


def score_grid(compiled: CompiledScenario, state: State) -> Tabular:
    total = ("Total", *map(str, score.totals(compiled, state)))
    return Tabular(("", *compiled.names.values()), (*score.account(compiled, state), total))


def listings(compiled: CompiledScenario, view: WargameView) -> list[Listing]:
    state, lines = view.position, supply.trace_all(compiled, view.position)
    points = score_grid(compiled, state)
    air = tuple(
        (compiled.names[side], *row)
        for side in SIDES
        for row in panels.air_losses(compiled, state, side)
    )
    divisions = tuple(
        (
            d.id,
            compiled.divisions[d.id].name,
            f"{d.cp} CP",
            compiled.name(at),
            "" if lines[d.id].path else "unsupplied",
        )
        for side in SIDES
        for at, d in state.on_map(side).items()
    )
    combats = [
        (f"{' '.join(c.attack.attackers)} v {c.attack.defender}", odds.in_words(c.result))
        for c in state.combats
        if c.frame == state.frame
    ]
    for attack in state.attacks:
        reckoning = odds.reckon(compiled, state, attack)
        text = f"{odds.ratio(compiled, reckoning)}, {odds.signed(reckoning.shift)}"
        if reckoning.partial:
            text += ", stance secret"
        combats.append((f"{' '.join(attack.attackers)} v {attack.defender}", text))
    return [
        Listing("Score", (points.head, *(tuple(map(str, row)) for row in points.rows))),
        Listing("Air results", air),
        Listing("Targets", bulletin.target_rows(compiled, state), "No division is on the map."),
        Listing("Divisions", divisions, "No division is on the map."),
        Listing("Combats", tuple(combats), "No combat yet this frame."),
    ]


def papers(compiled: CompiledScenario, view: WargameView) -> list[Paper]:
    state = view.position
    standing: list[Block] = [
        Tabular(("Division", "Square", "Strength", "Supply"), _divisions(compiled, view)),
        Heading("Score"),
        score_grid(compiled, state),
    ]
    found = [Paper(f"Frame {state.frame}: divisions and score", tuple(standing), posted=True)]
    if state.step == "air":
        head = ("Side", "Division", "Locations on its supply route")
        targets = Tabular(head, bulletin.target_rows(compiled, state), (12, 30, 58))
        found.append(
            Paper(f"Frame {state.frame}: targets", (bulletin.TARGET_NOTE, targets), posted=True)
        )
    if state.squads:
        rows = tuple(
            (
                compiled.squads[squad.id].title,
                str(compiled.squads[squad.id].steps),
                squads.where(compiled, squad),
                listing(squad.flying),
                panels.rota(compiled, squad),
            )
            for squad in state.squads.values()
        )
        columns = ("Squad", "Steps", "Base", "This frame", "Still to fly")
        found.append(Paper("Squads", (Tabular(columns, rows, (28, 8, 20, 19, 25)),), posted=True))
    if view.audience == STAFF and state.step != "finished":
        found.append(_tally_sheet(compiled, state))
    for frame in bulletin.frames(state):
        lines = tuple(filter(None, bulletin.lines(compiled, state, frame)))
        found.append(
            Paper(
                f"{bulletin.title(state, frame)}: bulletin",
                lines,
                one_page=True,
                posted=frame == state.frame - 1,
            )
        )
    return [*found, Paper("Combat and movement", tuple(_reference(compiled)), one_page=True)]


def _tally_sheet(compiled: CompiledScenario, state: State) -> Paper:
    items = [*LOSSES[: None if state.frame == 1 else -1], "locations closed", "fields captured"]
    losses = tuple((item.capitalize(), "", "") for item in items)
    vehicles = tuple(
        (f"{d.id} {compiled.divisions[d.id].name}", str(d.carried), "")
        for d in state.divisions.values()
        if d.square
    )
    blocks = (
        Tabular(("Lost by", *compiled.names.values()), losses, (24, 38, 38), roomy=True),
        Heading("Vehicles"),
        Tabular(("Division", "Carried over", "Vehicles lost"), vehicles, (40, 18, 42), roomy=True),
    )
    return Paper(f"Frame {state.frame}: air results", blocks, one_page=True, needed=True)


def _reference(compiled: CompiledScenario) -> list[Block]:
    columns, tables = compiled.scenario.column, compiled.tables
    rebuilt = compiled.scenario.rebuilt
    ends = {LOWEST_ROLL: " or less", HIGHEST_ROLL: " or more"}
    table = tuple(
        (f"{roll}{ends.get(roll, '')}", *(column.results[row] for column in columns))
        for row, roll in enumerate(range(LOWEST_ROLL, HIGHEST_ROLL + 1))
    )
    modifiers = (
        ("Defender entrenched: it attacks neither last frame nor this", tables.entrenched),
        ("Otherwise defending: it does not attack this frame", tables.defending),
        ("An attacker is unsupplied", tables.attacker_unsupplied),
        ("An attacker is slowed by closed locations", tables.attacker_slowed),
        ("The defender is unsupplied", tables.defender_unsupplied),
        ("The defender is slowed by closed locations", tables.defender_slowed),
        ("An Axis attack in Rommel's frame", tables.rommel),
    )
    return [
        Heading("Combat table" + " (reconstructed)" * ("combat table" in rebuilt)),
        Tabular(("2D6", *(column.odds for column in columns)), table),
        "A is the attacker and D the defender. R2 retreats two squares; L1 loses 1 CP for good.",
        Tabular(
            ("Modifier", "To the roll"), tuple((a, odds.signed(b)) for a, b in modifiers), (80, 20)
        ),
        f"A step costs {tables.route_mp} MP across a side or corner that a route crosses, "
        f"otherwise {tables.open_mp}; and {tables.enemy_mp} more into an enemy zone or location.",
        "Supply runs along routes free of enemy zones. The division must stand on a route, and "
        "its own square may be in a zone.",
        *[f"Reconstructed: {listing(rebuilt)}."] * bool(rebuilt),
    ]
