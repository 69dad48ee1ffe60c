"""The print pack and the projector's pages."""

from itertools import groupby

from tunisgui.engine.text import count, listing
from tunisgui.presentation.paper import Block, Heading, Paper, Tabular
from tunisgui.presentation.picture import Listing
from tunisgui.scenario.sides import ALLIES, AXIS, SIDES
from tunisgui.systems.crete.model.compiled import QUALITIES, CompiledScenario, type_name
from tunisgui.systems.crete.model.state import WEAPONS
from tunisgui.systems.crete.model.tabletop import noun
from tunisgui.systems.crete.presentation import cards, due
from tunisgui.systems.crete.presentation.offers import Offers
from tunisgui.systems.crete.rules import interdiction, supply
from tunisgui.systems.crete.rules.landings import glider_number

_MOST_LISTED = 10

RULINGS = (
    "C1: all of a hill is slope, and costs double. Road column needs a move that keeps to roads "
    "and tracks. A pinned stand does not move. The referee may override any of these refusals.",
    "C2: night turns are half an hour too. Pins lift by one as each turn ends; at night the app "
    "lifts only New Zealanders', and leaves the rest to the referee.",
    "C3: commitments, the German reserve, stores and minefields are secret. At set-up the Germans "
    "may commit to any turn.",
    "C4: drift goes towards a D12's hour of the clock. A drifting glider is pinned too, and is "
    "lost in the sea. Hits are doubled on glider troops as on paratroops.",
    "C5: interdiction slows only the Commonwealth, by each zone that any part of a move is in "
    "without shelter. A Stuka keeps to direct support for its whole hour.",
    "C6: one mission a ship each turn, up to 23:30. Ships that arrive at midnight fire once.",
    "C7: the road and each HQ's path are judged from the map as each night turn ends. Their hours "
    "need not be in one stretch, and are counted at dawn. The Commonwealth rearms only after that.",
    "C8: the roll for one more is a D10, once all others are placed. Quality and morale are "
    "rolled when a stand first attacks.",
    "C9: a Matilda's roll serves one move or one firing. A stand eliminated in contact with the "
    "enemy leaves its weapons until the turn ends.",
    "C10: the game ends after its last turn or when the referee says, and the referee records the "
    "outcome.",
    "C11: any stand on foot may dig, in turns in which it is unpinned and keeps still.",
)


def listings(offers: Offers) -> list[Listing]:
    compiled, state, clock = offers.compiled, offers.state, offers.clock
    coming = tuple((clock.when(turn), what) for turn, what in due.later(offers)[:_MOST_LISTED])
    news = tuple((clock.when(e.turn), e.text) for e in state.events[::-1][:_MOST_LISTED])
    slowed = tuple(
        (s.id, s.name, f"{a.cm:g} of {a.full:g} cm", "spared" if a.spared else listing(a.zones))
        for s, a in interdiction.interdicted(compiled, state)
    )
    paths = tuple(
        (hq.id, hq.name, "OUT" if hq.eliminated or supply.why_out(state, hq) else "in supply")
        for hq, _ in supply.tree(state)
    )
    return [
        Listing("Coming", coming, "The game is over."),
        Listing("News", news, "Nothing has happened yet."),
        Listing("Interdiction", slowed, "No stand is in a zone."),
        Listing("Supply", paths, "No Commonwealth HQ is on the table."),
        Listing("Damage", _damage(offers), "This map has no structures."),
    ]


def _damage(offers: Offers) -> tuple[tuple[str, ...], ...]:
    return tuple((n, cards.damage(offers.state, s)) for n, s in offers.ground.structures.items())


def papers(offers: Offers) -> list[Paper]:
    compiled, state, view = offers.compiled, offers.state, offers.view
    record: list[Block] = []
    if coming := tuple((offers.clock.when(turn), what) for turn, what in due.later(offers)):
        record += [Heading("What falls due"), Tabular(("When", "What"), coming, (25, 75))]
    if planes := tuple(
        (p.id, p.name, cards.task(compiled, state, p)) for p in state.aircraft.values()
    ):
        record += [Heading("Aircraft"), Tabular(("Id", "Name", "Now"), planes, (10, 30, 60))]
    if view.commands(AXIS):
        mines = listing(f"{x:g} {y:g}" for x, y in state.mines) or "none"
        record += [
            Heading("German stores (secret)"),
            f"{count(state.stores, 'ton')}. Minefields: {mines}.",
        ]
    if view.commands(ALLIES) and state.hidden:
        hidden = tuple((n, offers.ground.where(at) if at else "") for n, at in state.hidden.items())
        record += [
            Heading("Partisans (secret)"),
            Tabular(("Id", "Hidden at"), hidden, (10, 90), True),
        ]
    if things := tuple((name, offers.ground.where(at)) for name, at in cards.things(state)):
        record += [Heading("On the ground"), Tabular(("What", "Where"), things, (55, 45))]
    record += [Heading("Structures"), Tabular(("Structure", "Damage"), _damage(offers), (50, 50))]
    head, widths = ("Id", "Name", "HQ", "Quality", "Where", "State"), (6, 24, 6, 16, 32, 16)
    forces = [
        Paper(f"{compiled.sides.of(side).adjective} stands", (Tabular(head, rows, widths),))
        for side in SIDES
        if (
            rows := tuple(
                (
                    *(s.id, s.name, s.hq, f"{s.quality} {s.morale}"),
                    *(cards.whereabouts(compiled, state, s), cards.condition(state, s)),
                )
                for s in state.stands.values()
                if s.side == side
            )
        )
    ]
    return [Paper("The record", tuple(record)), *forces, _charts(compiled)]


def _by_score(results: list[str]) -> str:
    """A D10 chart on one line."""
    parts = []
    for result, group in groupby(enumerate(results, 1), key=lambda item: item[1]):
        scores = [score for score, _ in group]
        parts.append(f"{scores[0]}{f'–{scores[-1]}' * (len(scores) > 1)}: {result}")
    return "; ".join(parts)


def _charts(compiled: CompiledScenario) -> Paper:
    charts = compiled.charts
    faults = ("runs", "stalls", "turret jams", "breaks down")
    d10 = {
        "Drop counter (C4)": [f"P{pin}" for pin in charts.drop_pins],
        "Partisan quality (C8)": list(map(str, charts.partisan_quality)),
        "Partisan morale (C8)": [f"morale {n}" for n in charts.partisan_morale],
        "Matilda (C9)": [
            faults[max((i + 1 for i, least in enumerate(charts.matilda) if n >= least), default=0)]
            for n in range(1, 11)
        ],
    }
    qualities = (
        ("Glider lands on", *(str(glider_number(compiled, q)) for q in QUALITIES)),
        ("Quality roll", *map(str, charts.quality_roll)),
    )
    profiles = tuple(
        (
            type_name(p.type),
            *(f"{n:g}" for n in (p.move, p.medium_range, p.longest_range)),
            listing(WEAPONS[weapon] for weapon in p.may_use) or "none",
        )
        for p in compiled.profiles.values()
    )
    ours = "charts" in compiled.rebuilt
    return Paper(
        "Charts" + " (reconstructed)" * ours,
        (
            Tabular(("D10, at most", *map(str.capitalize, QUALITIES)), qualities),
            Heading("Other rolls"),
            Tabular(("D10", "Result"), tuple((k, _by_score(v)) for k, v in d10.items()), (28, 72)),
            Heading("Stands, in centimetres"),
            Tabular(("Type", "Move", "Medium", "Longest", "Captured weapons"), profiles),
            Heading("Terrain"),
            Tabular(
                ("Ground", "Note"),
                tuple(
                    (noun(kind).capitalize(), note) for kind, note in cards.TERRAIN_NOTES.items()
                ),
                (16, 84),
            ),
        ),
        one_page=True,
    )
