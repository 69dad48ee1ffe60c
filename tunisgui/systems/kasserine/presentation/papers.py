"""The printed sheets and the projector's pages."""

from tunisgui.engine.text import listing
from tunisgui.presentation.paper import Block, Heading, Paper, Tabular
from tunisgui.presentation.picture import Listing
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.results import read_result
from tunisgui.systems.kasserine.model.state import KasserineView
from tunisgui.systems.kasserine.model.words import ON_THE_TABLE, figure, spoken
from tunisgui.systems.kasserine.presentation import cards, panels
from tunisgui.systems.kasserine.rules.attacks import odds


def listings(compiled: CompiledScenario, view: KasserineView) -> list[Listing]:
    state = view.position
    attacks = tuple(
        (
            listing(map(compiled.name, a.hexes)),
            f"{listing(a.attackers)} v {listing(a.defenders)}",
            a.result or odds(compiled, state, a).ratio,
        )
        for a in state.attacks
    )
    air = tuple(
        (
            compiled.side_name(s.side),
            f"{s.id} {s.name}",
            cards.air_status(compiled, state, state.air[s.id]),
        )
        for s in compiled.air.values()
    )
    score = tuple(
        (compiled.side_name(side), *row)
        for side in SIDES
        for row in panels.standing(compiled, view, side)
    )
    return [
        Listing("Attacks", attacks, "No attack is declared."),
        Listing("Air", air, "There are no air units."),
        Listing("Score", score),
    ]


def papers(compiled: CompiledScenario, view: KasserineView) -> list[Paper]:
    state, sheets = view.position, []
    for side in SIDES:
        rows = tuple(
            (
                unit.id,
                compiled.spec(unit).name,
                spoken(compiled.spec(unit).type),
                cards.factors(compiled, unit),
                cards.whereabouts(compiled, state, unit),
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
                cards.air_status(compiled, state, state.air[s.id]),
                "",
            )
            for s in compiled.air.values()
            if s.side == side
        )
        grid = Tabular(
            ("Unit", "Name", "Type", "Factors", "Where", "State"), rows, (8, 24, 17, 11, 26, 14)
        )
        title = _title(compiled, f"{compiled.sides.of(side).adjective} forces", "forces")
        sheets.append(Paper(title, (grid,), posted=True))
    return [
        *sheets,
        Paper("Charts", (*_terrain(compiled), *_combat(compiled), *_weather(compiled))),
    ]


def rulings() -> list[Block]:
    return [Heading("What stays on the table"), Tabular(("What", "How"), ON_THE_TABLE, (28, 72))]


def _title(compiled: CompiledScenario, title: str, part: str) -> str:
    return title + " (ours, not as published)" * (part in compiled.scenario.rebuilt)


def _terrain(compiled: CompiledScenario) -> list[Block]:
    rows = tuple(
        (
            spoken(row.terrain).capitalize(),
            *("barred" if cost is None else figure(cost) for cost in (row.foot, row.vehicle)),
            *(f"+{figure(more)}" * bool(more) for more in (row.rain, row.heavy_rain)),
            f"×{figure(row.attack)}" * (row.attack != 1),
        )
        for row in compiled.scenario.cost
    )
    tables = compiled.tables
    return [
        Heading(_title(compiled, "Terrain", "terrain chart")),
        Tabular(("Terrain", "Foot", "Vehicle", "Rain", "Heavy rain", "Attackers"), rows),
        f"A blown bridge costs {figure(tables.blown_bridge)} by road (HR6). In heavy rain a dirt "
        f"road bridge costs {figure(tables.flooded_dirt_bridge)}, and an unbridged wadi "
        f"{figure(tables.flooded_wadi)} (HR19). Mountaineers and rangers pay "
        f"{figure(tables.mountaineers)} at most (HR20).",
    ]


def _combat(compiled: CompiledScenario) -> list[Block]:
    if not (columns := compiled.columns):
        return [Heading("Combat"), "Roll on your own table, and type the result."]
    faces = enumerate(zip(*(column.results for column in columns), strict=True), 1)
    head = ("Die", *(f"{column.attack}:{column.defence}" for column in columns))
    examples = (
        f"{code}: {read_result(code).in_words()}."
        for code in ("AR2", "DL1", "DE", "ENG", "EX", "NE")
    )
    return [
        Heading(_title(compiled, "Combat", "combat table")),
        Tabular(head, tuple((str(die), *results) for die, results in faces)),
        " ".join(examples),
    ]


def _weather(compiled: CompiledScenario) -> list[Block]:
    turns = range(1, compiled.scenario.settings.turns + 1)
    rows = tuple(
        (
            str(row.turn),
            *(f"{die} or more" if die < 7 else "never" for die in (row.rain, row.heavy_rain)),
        )
        for row in dict.fromkeys(map(compiled.forecast, turns))
        if row
    )
    blocks: list[Block] = [
        Heading(_title(compiled, "Weather", "weather table")),
        Tabular(("From turn", "Rain", "Heavy rain"), rows),
    ]
    return blocks * bool(rows)
