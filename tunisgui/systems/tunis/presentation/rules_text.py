"""The passages of the help that depend on the scenario in play.

A help page holds each between `<!-- scenario: NAME -->` and `<!-- end -->`, as it reads for
The Race for Tunis. `python -m tests.systems.tunis.test_rules_text` writes them there.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, groupby

from tunisgui.engine.text import as_markdown, capital, count, listing
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.theatre import REBUILT_TERRAINS, TERRAINS, TerrainKind
from tunisgui.systems.tunis.model.words import DROP_PHASE, FOOT_PHASE, LANDING_PHASE
from tunisgui.systems.tunis.rules import odds, victory, weather
from tunisgui.systems.tunis.rules.day import date_of

_MARKED = re.compile(r"(<!-- scenario: (\w+) -->\n).*?(<!-- end -->)", re.S)
_MOST = 12  # names in one list
_WIDTH = 100


class Markdown(str):
    """A paragraph that has its own layout. Any other is plain words."""


Passage = Callable[[CompiledScenario], Iterable[str]]


def filled(compiled: CompiledScenario, page: str) -> str:
    def fill(found: re.Match[str]) -> str:
        paragraphs = (
            text if isinstance(text, Markdown) else _wrapped(as_markdown(text))
            for text in _PASSAGES[found[2]](compiled)
            if text
        )
        return found[1] + "".join(f"\n{text}\n" for text in paragraphs) + f"\n{found[3]}"

    return _MARKED.sub(fill, page)


def barred_nations(compiled: CompiledScenario) -> list[tuple[str, str]]:
    """T23: the pairs of nations in play that never command one another."""
    nations = compiled.scenario.nations
    return [
        (a.title(), b.title())
        for a, b in combinations(_nations(compiled), 2)
        if a in nations[b].never_with or b in nations[a].never_with
    ]


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False, break_long_words=False)


def _ours(text: str, rebuilt: bool) -> str:
    return Markdown(_wrapped(f"*Reconstructed:* {as_markdown(text)}")) if rebuilt else capital(text)


def _table(*rows: Iterable[object]) -> Markdown:
    head, *body = ([as_markdown(str(cell)) for cell in row] for row in rows)
    lines = [f"| {' | '.join(cells)} |" for cells in (head, *body)]
    return Markdown("\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]]))


def _by_day(figures: Iterable[object]) -> str:
    return ", then ".join(map(str, figures))


def _nations(compiled: CompiledScenario) -> list[str]:
    return sorted({unit.nation for unit in compiled.scenario.unit})


def _terrains(compiled: CompiledScenario) -> dict[str, TerrainKind]:
    used = {box.terrain for box in compiled.boxes.values()}
    return {code: kind for code, kind in compiled.scenario.terrains.items() if code in used}


def _briefing(compiled: CompiledScenario) -> Iterator[str]:
    scenario = compiled.scenario
    first, second = (compiled.side(side).the for side in SIDES)
    yield f"{scenario.title}: {first} against {second}."
    yield from scenario.briefing.split("\n\n")
    yield _ours(f"the {listing(scenario.rebuilt)}.", True) if scenario.rebuilt else ""


def _boxes(compiled: CompiledScenario) -> Iterator[str]:
    kinds = listing((f"{code} {kind.name}" for code, kind in _terrains(compiled).items()), "or")
    yield f"A box has a terrain: {kinds}."


def _lanes(compiled: CompiledScenario) -> Iterator[str]:
    lanes = {box.lane for box in compiled.scenario.box}
    bands = {box.band for box in compiled.scenario.box}
    yield f"The whole map has {count(len(lanes), 'lane')} and {count(len(bands), 'band')}."


def _entries(compiled: CompiledScenario) -> Iterator[str]:
    for side in SIDES:
        entries = [f"{box} ({compiled.entries[box].label})" for box in compiled.entries_of[side]]
        where = listing(entries, "or", _MOST) or "no box"
        yield f"{compiled.side(side).opening('enter')} at {where}."


def _days(compiled: CompiledScenario) -> Iterator[str]:
    tables = compiled.tables
    starts = listing(f"{time:%H:%M}" for time in tables.timetable[: compiled.settings.days])
    yield (
        f"Day 1 is {date_of(compiled, 1)}, and the campaign is set for "
        f"{count(compiled.settings.days, 'day')}. Battles last {tables.day_minutes} minutes."
        + f" In the hall, the days start at {starts}."
        * bool(starts)
    )


def _draw(compiled: CompiledScenario) -> Iterator[str]:
    tables = compiled.tables
    draws = f"each side draws {_by_day(tables.draws)} a day on the full map."
    if tables.axis_draws:
        first, second = (compiled.side(side).the_side_does("draw") for side in SIDES)
        draws = f"{first} {_by_day(tables.draws)} a day. {capital(second)} "
        draws += f"{_by_day(tables.axis_draws)} a day. Neither side caps the other."
    yield _ours(draws, compiled.is_rebuilt("draws") and not tables.axis_draws)
    if not tables.axis_draws:
        yield "The numbers are equal: what caps one side caps both, and staff are warned of a gap."
    if any(tables.draws_lost_per_lane):
        yield f"Each lane left out takes off {_by_day(tables.draws_lost_per_lane)} a day."
    if compiled.arrivals:
        yield (
            "Some units are not in the pool. Each joins the draw of its own day, on top of the "
            "number drawn, or the next draw if that day has none."
        )


def _weather(compiled: CompiledScenario) -> Iterator[str]:
    lowest = ("none" if die > 6 else max(1, die) for die in compiled.tables.poor_weather_from)
    kind = f"poor day ({compiled.weather.poor})".replace(" (poor)", "")
    text = f"the lowest die for a {kind} is {_by_day(lowest)}."
    yield _ours(text, compiled.is_rebuilt("poor_weather_from"))
    yield _table(("Poor day", "In this campaign"), *enumerate(weather.effects(compiled), 1))


def _pulses(compiled: CompiledScenario) -> Iterator[str]:
    yield f"A motorised unit has {count(len(compiled.pulses), 'pulse')} a day."


def _riding_in(compiled: CompiledScenario) -> Iterator[str]:
    nations = compiled.scenario.nations
    if riders := listing(n.title() for n in _nations(compiled) if nations[n].foot_rides_in):
        yield f"{riders} foot that comes on after day 1 is semi-motorised."


def _assaults(compiled: CompiledScenario) -> Iterator[str]:
    boxes = compiled.boxes.values()
    for side in SIDES:
        if barred := listing((box.name for box in boxes if side in box.no_drop), "or", _MOST):
            yield f"{capital(compiled.side(side).the)} may not drop on {barred}."
    whose = listing(compiled.side(side).adjective for side in compiled.tables.may_land)
    coasts = listing((code for code, kind in _terrains(compiled).items() if kind.sea), "or")
    barred = listing((box.name for box in boxes if box.no_landing), most=_MOST)
    if whose and coasts:
        yield f"{whose} units may land at any {coasts} box{f' except {barred}' * bool(barred)}."
    else:
        yield "This campaign has no landings."


def _commandeering(compiled: CompiledScenario) -> Iterator[str]:
    tables, nations = compiled.tables, compiled.scenario.nations
    whose = listing((compiled.side(side).adjective for side in tables.may_commandeer), "or")
    depots = listing((box.name for box in compiled.boxes.values() if box.vehicles), "or", _MOST)
    if not (whose and depots and tables.commandeer_at_most):
        yield "This campaign has no commandeering."
        return
    modifiers = "".join(
        f" {name.title()} units add {modifier}."
        for name in _nations(compiled)
        if (modifier := nations[name].commandeer_modifier)
    )
    yield f"{whose} foot entering at {depots} may roll one D6, once.{modifiers}"
    days = listing(f"{most} on day {n}" for n, most in enumerate(tables.commandeer_at_most, 1))
    text = f"at most {days} makes it motorised for good."
    yield _ours(text, compiled.is_rebuilt("commandeer_at_most"))


def _phases(compiled: CompiledScenario) -> Iterator[str]:
    yield (
        f"Movement has {len(compiled.phases)} phases: motorised pulses at "
        f"{listing(compiled.pulses)}; landings at {LANDING_PHASE}; drops at {DROP_PHASE}; foot at "
        f"{FOOT_PHASE}."
    )


def _recon(compiled: CompiledScenario) -> Iterator[str]:
    yield f"The side with more recon stands adds {compiled.tables.recon_bonus}."


def _minutes(compiled: CompiledScenario) -> Iterator[str]:
    runs = groupby(compiled.phases, compiled.table_minute)
    rows = ((listing(phases, "or"), minute) for minute, phases in runs)
    yield _table(("Phase", "Real minutes into the game"), ("Already there", 0), *rows)
    wait = count(compiled.tables.deploy_minutes, "minute")
    yield f"To come in deployed, a motorised unit waits {wait} more."


def _recipes(compiled: CompiledScenario) -> Iterator[str]:
    def row(code: str, kind: TerrainKind) -> tuple[str, ...]:
        rebuilt = code in REBUILT_TERRAINS and kind == TERRAINS[code]
        notes = {
            "The sea lies along one edge. A port adds 2 squares.": kind.sea,
            "A river crosses it.": kind.river,
            f"It has {count(kind.woods, 'wood')}.": kind.woods,
            kind.notes: kind.notes,
            "With a port and an all-weather airfield it is a city: a large stone town.": kind.city,
        }
        name = f"{code} {kind.name}{' (reconstructed)' * rebuilt}"
        return name, kind.town, kind.farms, " ".join(text for text, true in notes.items() if true)

    rows = (row(*item) for item in _terrains(compiled).items())
    yield _table(("Terrain", "Town squares", "Farms", "Besides"), *rows)


def _bars(compiled: CompiledScenario) -> Iterator[str]:
    pairs = (f"{a} and {b} never command one another." for a, b in barred_nations(compiled))
    yield " ".join(pairs) or "In this campaign, no nation is barred from commanding another."


def _airfields(compiled: CompiledScenario) -> Iterator[str]:
    most, least = compiled.tables.airfield_capacity
    yield f"An all-weather field holds {count(most, 'squadron')}, and a fair-weather one {least}."


def _points(compiled: CompiledScenario) -> Iterator[str]:
    used = {box.band for box in compiled.boxes.values() if not box.points}
    bands = [(f"Band {n}", *v) for n, v in enumerate(compiled.tables.band_values, 1) if n in used]
    prizes = [(box.name, *box.points) for box in compiled.boxes.values() if box.points]
    yield _table(("", *(compiled.side(side).name for side in SIDES)), *bands, *prizes)
    yield "A box that is named here has a crown on the map. Nothing doubles it." * bool(prizes)
    if compiled.is_rebuilt("band_values"):
        yield _ours("the values between the first band and the seventh.", True)


def _verdict(compiled: CompiledScenario) -> Iterator[str]:
    table = compiled.scenario.verdict
    own: SideId = table.burden
    yield (
        f"The burden is on {compiled.side(own).the}. Divide that side's points by those of "
        f"{compiled.side(ENEMY[own]).the}, and take the first line that fits."
    )
    tests = (
        f"At least {table.major_victory:g}",
        f"At least {table.minor_victory:g}",
        f"More than {table.draw:g}",
        f"At least {table.minor_defeat:g}",
        "Otherwise",
    )
    order = victory.VERDICTS if own == ALLIES else victory.VERDICTS[::-1]
    names = (capital(victory.verdict_name(compiled, verdict)) for verdict in order)
    yield _table(("Result", "Verdict"), *zip(tests, names, strict=True))


def _stand_in(compiled: CompiledScenario) -> Iterator[str]:
    boxes = {box.terrain: box.name for box in compiled.boxes.values()}
    ground = listing(
        f"{kind.name} {odds.terrain_defence(compiled, boxes[code]):g}"
        for code, kind in _terrains(compiled).items()
    )
    going = _by_day(f"{share:g}" for share in compiled.scenario.stand_in.attack_in_mud)
    yield (
        f"In {compiled.scenario.title}, the terrain's figures are: {ground}. The weather's, by "
        f"poor days from none, are {going}. A is the strength of {compiled.side(ALLIES).the}, and "
        f"X that of {compiled.side(AXIS).the}."
    )


_PASSAGES: dict[str, Passage] = {
    passage.__name__.lstrip("_"): passage
    for passage in (
        *(_briefing, _boxes, _lanes, _entries, _days, _draw, _weather, _pulses, _riding_in),
        *(_assaults, _commandeering, _phases, _recon, _minutes, _recipes, _bars, _airfields),
        *(_points, _verdict, _stand_in),
    )
}
