"""The printed sheets and the projector's pages."""

from tunisgui.core.paper import Block, Grid, Heading, Paper
from tunisgui.core.picture import Listing
from tunisgui.core.sides import SIDES
from tunisgui.core.text import listing
from tunisgui.systems.kasserine import cards, panels
from tunisgui.systems.kasserine.attacks import odds
from tunisgui.systems.kasserine.results import read_result
from tunisgui.systems.kasserine.state import KasserineView
from tunisgui.systems.kasserine.theatre import Theatre
from tunisgui.systems.kasserine.words import ON_THE_TABLE, figure, spoken


def listings(theatre: Theatre, view: KasserineView) -> list[Listing]:
    state = view.position
    attacks = tuple(
        (
            listing(map(theatre.name, a.hexes)),
            f"{listing(a.attackers)} v {listing(a.defenders)}",
            a.result or odds(theatre, state, a).ratio,
        )
        for a in state.attacks
    )
    air = tuple(
        (
            theatre.side_name(s.side),
            f"{s.id} {s.name}",
            cards.air_status(theatre, state, state.air[s.id]),
        )
        for s in theatre.air.values()
    )
    score = tuple(
        (theatre.side_name(side), *row)
        for side in SIDES
        for row in panels.standing(theatre, view, side)
    )
    return [
        Listing("Attacks", attacks, "No attack is declared."),
        Listing("Air", air, "There are no air units."),
        Listing("Score", score),
    ]


def papers(theatre: Theatre, view: KasserineView) -> list[Paper]:
    state, sheets = view.position, []
    for side in SIDES:
        rows = tuple(
            (
                unit.id,
                theatre.spec(unit).name,
                spoken(theatre.spec(unit).type),
                cards.factors(theatre, unit),
                cards.whereabouts(theatre, state, unit),
                listing(
                    ["reduced"] * unit.reduced
                    + ["out of supply"] * (unit.id in view.unsupplied)
                    + ["engaged"] * bool(state.foes(unit.id))
                ),
            )
            for unit in state.units.values()
            if unit.side == side and unit.status not in ("split", "joined")
        )
        rows += tuple(
            (
                s.id,
                s.name,
                "air",
                figure(s.strength),
                cards.air_status(theatre, state, state.air[s.id]),
                "",
            )
            for s in theatre.air.values()
            if s.side == side
        )
        grid = Grid(
            ("Unit", "Name", "Type", "Factors", "Where", "State"), rows, (8, 24, 17, 11, 26, 14)
        )
        title = _title(theatre, f"{theatre.sides.of(side).adjective} forces", "forces")
        sheets.append(Paper(title, (grid,)))
    return [*sheets, Paper("Charts", (*_terrain(theatre), *_combat(theatre), *_weather(theatre)))]


def rulings() -> list[Block]:
    return [Heading("What stays on the table"), Grid(("What", "How"), ON_THE_TABLE, (28, 72))]


def _title(theatre: Theatre, title: str, part: str) -> str:
    return title + " (ours, not as published)" * (part in theatre.scenario.rebuilt)


def _terrain(theatre: Theatre) -> list[Block]:
    rows = tuple(
        (
            spoken(row.terrain).capitalize(),
            *("barred" if cost is None else figure(cost) for cost in (row.foot, row.vehicle)),
            *(f"+{figure(more)}" * bool(more) for more in (row.rain, row.heavy_rain)),
            f"×{figure(row.attack)}" * (row.attack != 1),
        )
        for row in theatre.scenario.cost
    )
    tables = theatre.tables
    return [
        Heading(_title(theatre, "Terrain", "terrain chart")),
        Grid(("Terrain", "Foot", "Vehicle", "Rain", "Heavy rain", "Attackers"), rows),
        f"A blown bridge costs {figure(tables.blown_bridge)} by road (HR6). In heavy rain a dirt "
        f"road bridge costs {figure(tables.flooded_dirt_bridge)}, and an unbridged wadi "
        f"{figure(tables.flooded_wadi)} (HR19). Mountaineers and rangers pay "
        f"{figure(tables.mountaineers)} at most (HR20).",
    ]


def _combat(theatre: Theatre) -> list[Block]:
    if not (columns := theatre.columns):
        return [Heading("Combat"), "Roll on your own table, and type the result."]
    faces = enumerate(zip(*(column.results for column in columns), strict=True), 1)
    head = ("Die", *(f"{column.attack}:{column.defence}" for column in columns))
    examples = (
        f"{code}: {read_result(code).in_words()}."
        for code in ("AR2", "DL1", "DE", "ENG", "EX", "NE")
    )
    return [
        Heading(_title(theatre, "Combat", "combat table")),
        Grid(head, tuple((str(die), *results) for die, results in faces)),
        " ".join(examples),
    ]


def _weather(theatre: Theatre) -> list[Block]:
    turns = range(1, theatre.scenario.settings.turns + 1)
    rows = tuple(
        (
            str(row.turn),
            *(f"{die} or more" if die < 7 else "never" for die in (row.rain, row.heavy_rain)),
        )
        for row in dict.fromkeys(map(theatre.forecast, turns))
        if row
    )
    blocks: list[Block] = [
        Heading(_title(theatre, "Weather", "weather table")),
        Grid(("From turn", "Rain", "Heavy rain"), rows),
    ]
    return blocks * bool(rows)
