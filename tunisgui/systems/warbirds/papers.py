"""The projector's pages and the print pack."""

from tunisgui.core.paper import Block, Grid, Heading, Paper
from tunisgui.core.picture import Listing
from tunisgui.core.report import STAFF
from tunisgui.core.sides import SIDES
from tunisgui.core.text import listing
from tunisgui.systems.warbirds import odds, panels, score, squads, supply
from tunisgui.systems.warbirds.scenario import HIGHEST_ROLL, LOWEST_ROLL
from tunisgui.systems.warbirds.state import LOSSES, State, WargameView
from tunisgui.systems.warbirds.theatre import Theatre

Rows = tuple[tuple[str, ...], ...]


def _divisions(theatre: Theatre, view: WargameView) -> Rows:
    state, lines = view.position, supply.trace_all(theatre, view.position)
    return tuple(
        (
            f"{division.id} {theatre.divisions[division.id].name}",
            theatre.name(square),
            *(
                text
                for _, text in panels.condition(theatre, view, division, lines[division.id])[:2]
            ),
        )
        for side in SIDES
        for square, division in state.on_map(side).items()
    )


def score_grid(theatre: Theatre, state: State) -> Grid:
    total = ("Total", *map(str, score.totals(theatre, state)))
    return Grid(("", *theatre.names.values()), (*score.account(theatre, state), total))


def listings(theatre: Theatre, view: WargameView) -> list[Listing]:
    state, lines = view.position, supply.trace_all(theatre, view.position)
    points = score_grid(theatre, state)
    air = tuple(
        (theatre.names[side], *row)
        for side in SIDES
        for row in panels.air_losses(theatre, state, side)
    )
    divisions = tuple(
        (
            d.id,
            theatre.divisions[d.id].name,
            f"{d.cp} CP",
            theatre.name(at),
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
        reckoning = odds.reckon(theatre, state, attack)
        text = f"{odds.ratio(theatre, reckoning)}, {odds.signed(reckoning.shift)}"
        combats.append((f"{' '.join(attack.attackers)} v {attack.defender}", text))
    return [
        Listing("Score", (points.head, *points.rows)),
        Listing("Air results", air),
        Listing("Divisions", divisions, "No division is on the map."),
        Listing("Combats", tuple(combats), "No combat yet this frame."),
    ]


def papers(theatre: Theatre, view: WargameView) -> list[Paper]:
    state = view.position
    standing: list[Block] = [
        Grid(("Division", "Square", "Strength", "Supply"), _divisions(theatre, view)),
        Heading("Score"),
        score_grid(theatre, state),
    ]
    found = [Paper(f"Frame {state.frame}: divisions and score", tuple(standing))]
    if state.squads:
        rows = tuple(
            (
                theatre.squads[squad.id].title,
                str(theatre.squads[squad.id].steps),
                squads.where(theatre, squad),
                listing(squad.flying),
                panels.rota(theatre, squad),
            )
            for squad in state.squads.values()
        )
        head = ("Squad", "Steps", "Base", "This frame", "Still to fly")
        found.append(Paper("Squads", (Grid(head, rows, (28, 8, 20, 19, 25)),)))
    if view.audience == STAFF and state.step != "finished":
        found.append(_tally_sheet(theatre, state))
    return [*found, Paper("Combat and movement", tuple(_reference(theatre)), one_page=True)]


def _tally_sheet(theatre: Theatre, state: State) -> Paper:
    items = [*LOSSES[: None if state.frame == 1 else -1], "locations closed", "fields captured"]
    losses = tuple((item.capitalize(), "", "") for item in items)
    vehicles = tuple(
        (f"{d.id} {theatre.divisions[d.id].name}", str(d.carried), "")
        for d in state.divisions.values()
        if d.square
    )
    blocks = (
        Grid(("Lost by", *theatre.names.values()), losses, (24, 38, 38), roomy=True),
        Heading("Vehicles"),
        Grid(("Division", "Carried over", "Vehicles lost"), vehicles, (40, 18, 42), roomy=True),
    )
    return Paper(f"Frame {state.frame}: air results", blocks, one_page=True)


def _reference(theatre: Theatre) -> list[Block]:
    columns, tables = theatre.scenario.column, theatre.tables
    rebuilt = theatre.scenario.rebuilt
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
        Grid(("2D6", *(column.odds for column in columns)), table),
        "A is the attacker and D the defender. R2 retreats two squares; L1 loses 1 CP for good.",
        Grid(
            ("Modifier", "To the roll"), tuple((a, odds.signed(b)) for a, b in modifiers), (80, 20)
        ),
        f"A step costs {tables.route_mp} MP across a side or corner that a route crosses, "
        f"otherwise {tables.open_mp}; and {tables.enemy_mp} more into an enemy zone or location.",
        "Supply runs along routes free of enemy zones. The division must stand on a route, and "
        "its own square may be in a zone.",
        *[f"Reconstructed: {listing(rebuilt)}."] * bool(rebuilt),
    ]
