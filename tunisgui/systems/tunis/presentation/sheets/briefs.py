"""T18 to T21: what goes to a table, for its referee and for each side."""

from collections.abc import Iterator

from tunisgui.engine.text import capital, listing
from tunisgui.presentation.paper import Block, Drawing, Field, Form, Heading, Note, Paper, Tabular
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Fight
from tunisgui.systems.tunis.model.view import Arrival, BattleView, TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.presentation.sheets.slip import slip
from tunisgui.systems.tunis.presentation.table_sketch import ground, layout, sketch
from tunisgui.systems.tunis.rules import amounts
from tunisgui.systems.tunis.views.hall import compass

_UNITS_ON_ONE_PAGE = 3  # with more, the slip has a page of its own
_PLAN_NOTE = Note("The table is 8 by 5 ft, and this layout is a suggestion (T21).")


def for_referees(compiled: CompiledScenario, view: TunisView) -> Iterator[Paper]:
    for box, table in view.hall.early_tables.items():
        if box in view.hall.terrain:
            words = ground(compiled, box, view.hall.terrain[box]).words
            drawing = Drawing(sketch(compiled, box, view.hall.terrain[box]), words)
            # A battle that continues has its table up already.
            new = box not in view.battles or view.battles[box].began == view.day
            yield Paper(
                f"Table plan: {box}",
                (drawing, words, _PLAN_NOTE),
                subtitle=view.date,
                one_page=True,
                needed=view.step == "movement" and new and bool(table),
                table=table or 0,
            )
    for fight in view.fights if view.step == "battles" else ():
        if fight.day == view.day:
            yield from _referee(compiled, view, fight)


def for_side(compiled: CompiledScenario, view: TunisView, side: SideId) -> Iterator[Paper]:
    """`view` is the side's own, so nothing here can say more than it may know."""
    for box in view.hall.table_of:
        battle = view.battles[box]
        own, enemy = (_present(view, battle, each) for each in (side, ENEMY[side]))
        free = [way for way in battle.exits[side] if not way.blocked]
        held = [way.box for way in free if way.held]
        # T32: in hidden play the unused roads would betray late arrivals, so the referee says.
        exits = [way.box for way in free] if compiled.hidden else held
        if compiled.hidden:
            holds = listing((*held, "any that the referee names"))
        else:
            holds = listing(held) or "None, unless the referee grants one"
        facts = (
            Field("Your part", _part(battle, side), 20, shaded=True),
            Field("Your edge", _edges(compiled, view, box, own)),
            Field("Exits that you hold", capital(holds)),
        )
        blocks: list[Block] = [Form((facts, *_support(compiled, view, box)))]
        blocks += _ground(compiled, view, box, 0.8)
        blocks += [Heading("Your forces"), _forces(compiled, view, box, own)]
        blocks.append(Heading("The enemy, as far as you know"))
        blocks.append(_enemy(compiled, view, box, enemy) if enemy else "None is in sight yet.")
        staying = Field(
            "If it continues, we", options=("stay", *(f"withdraw to {e}" for e in exits))
        )
        blocks += [Heading("When play ends, for the referee's eyes only"), Form(((staying,),))]
        yield _for_table(view, box, f"{compiled.side(side).adjective} brief", blocks)


def _for_table(view: TunisView, box: str, title: str, blocks: list[Block]) -> Paper:
    table = view.hall.table_of.get(box) or 0
    needed = bool(table) and view.battles[box].result is None
    return Paper(
        f"{title}: {box}",
        tuple(blocks),
        subtitle=view.date,
        one_page=True,
        needed=needed,
        table=table,
    )


def _referee(compiled: CompiledScenario, view: TunisView, fight: Fight) -> Iterator[Paper]:
    box, battle = fight.box, view.battles[fight.box]
    together = len(fight.units) <= _UNITS_ON_ONE_PAGE
    stance = (
        compiled.side(battle.defender).does("defend") if battle.defender else "Meeting engagement"
    )
    facts = (
        Field(
            "The battle",
            stance + f", since day {battle.began}" * (battle.began < view.day),
            shaded=True,
        ),
        *(
            Field(f"{compiled.side(side).adjective} edge", _edges(compiled, view, box, units))
            for side in SIDES
            for units in [_present(view, battle, side)]
        ),
    )
    blocks: list[Block] = [Form((facts, *_support(compiled, view, box)))]
    blocks += _ground(compiled, view, box, 0.62 if together else 0.85)
    everyone = [unit for side in SIDES for unit in _present(view, battle, side)]
    blocks.append(_forces(compiled, view, box, everyone))
    result = slip(compiled, view, fight)
    if together:
        blocks += [Heading("Result slip"), *result]
    yield _for_table(view, box, "Referee's brief", blocks)
    if not together:
        yield _for_table(view, box, "Result slip", result)


def _present(view: TunisView, battle: BattleView, side: SideId) -> list[UnitView]:
    units = (view.units[name] for name in battle.arrivals)
    return sorted((u for u in units if u.side == side), key=lambda u: battle.arrivals[u.id].minute)


def _part(battle: BattleView, side: SideId) -> str:
    if battle.defender is None:
        return "Meeting engagement"
    return "You defend" if battle.defender == side else "You attack"


def _edges(compiled: CompiledScenario, view: TunisView, box: str, units: list[UnitView]) -> str:
    roads = layout(compiled, box, view.hall.terrain[box]).roads if box in view.hall.terrain else ()
    edges = {road.to: f"{road.edge}, from {road.to}" for road in roads}

    def way_on(arrival: Arrival) -> str:
        if arrival.start:
            return edges.get(arrival.start, f"from {arrival.start}")
        if arrival.phase is None:
            return "already on the table"
        return "by air drop" if arrival.manner == "air drop" else "from the sea"

    words = "; ".join(dict.fromkeys(way_on(view.battles[box].arrivals[u.id]) for u in units))
    return capital(words)


def _support(compiled: CompiledScenario, view: TunisView, box: str) -> Iterator[tuple[Field, ...]]:
    """A row for the mud, the aircraft and the mines, if there are any."""
    going = compiled.weather.table(view.poor_days)
    fields = [Field("Going", capital(going))] if going else []
    for side in SIDES:
        name = compiled.side(side).adjective
        if aircraft := view.battles[box].air.get(side):
            fields.append(Field(f"{name} aircraft", listing(aircraft)))
        if laid := cards.works_by_box(view).get((box, side)):
            fields.append(Field(f"{name} works laid here", amounts.words(laid)))
    if fields:
        yield tuple(fields)


def _ground(compiled: CompiledScenario, view: TunisView, box: str, share: float) -> list[Block]:
    if (dice := view.hall.terrain.get(box)) is None:
        return []
    coming: dict[str, list[SideId]] = {}
    for name, arrival in view.battles[box].arrivals.items():
        if arrival.start and view.units[name].side not in coming.setdefault(arrival.start, []):
            coming[arrival.start].append(view.units[name].side)
    words = ground(compiled, box, dice).words
    drawing = Drawing(sketch(compiled, box, dice, coming), words, share)
    return [drawing, Note(f"{words} {_PLAN_NOTE.text}")]


def _arrival(compiled: CompiledScenario, box: str, arrival: Arrival) -> Field:
    if arrival.phase is None:
        return Field("", "Already there")
    if arrival.start:
        how = f"By the {compass(compiled, box, arrival.start)} road"
    else:
        how = "By air drop" if arrival.manner == "air drop" else "From the sea"
    if arrival.manner == "travel march":
        later = arrival.minute + compiled.tables.deploy_minutes
        how += f", in travel march; or deployed at {later}"
    return Field(how, f"Minute {arrival.minute}" if arrival.minute else "At the start")


def _forces(
    compiled: CompiledScenario, view: TunisView, box: str, units: list[UnitView]
) -> Tabular:
    rows = []
    for unit in units:
        sharing = (s.name for s in view.hall.seats if s.battle == box and unit.id in s.units)
        players = listing(dict.fromkeys(filter(None, (view.hall.players.get(unit.id), *sharing))))
        about = "; ".join(
            filter(None, (unit.nation.title(), cards.rating(compiled, view, unit), players))
        )
        rows.append(
            (
                Field(about, f"{unit.id} · {unit.short}"),
                _strength(unit),
                _arrival(compiled, box, view.battles[box].arrivals[unit.id]),
            )
        )
    return Tabular(("Unit", "Stands and stores", "Arrives"), tuple(rows), (22, 50, 28))


def _strength(unit: UnitView) -> Field:
    stands = "See its card" if unit.stands is None else amounts.words(unit.stands)
    if unit.losses_due:
        stands = f"At most {stands}"
    for day, back in unit.regrouping.items():
        stands += f", and {amounts.words(back)} yet to regroup from day {day}"
    notes = [amounts.words(unit.stores)] if unit.stores and any(unit.stores.values()) else []
    notes += [f"In its vehicles: {amounts.words(unit.load)}"] if unit.load else []
    notes += [f"{what}: {text}" for what, text in cards.troubles(unit)]
    return Field(". ".join(notes), stands)


def _enemy(compiled: CompiledScenario, view: TunisView, box: str, units: list[UnitView]) -> Tabular:
    rows = tuple(
        (
            Field(cards.kind(unit), f"{unit.id} · {unit.short}"),
            f"{amounts.words(seen.stands)}, when fought on day {seen.day}"
            if (seen := view.fought.get(unit.id))
            else "Not known",
            _arrival(compiled, box, view.battles[box].arrivals[unit.id]),
        )
        for unit in units
    )
    return Tabular(("Unit", "Stands", "Arrives"), rows, (32, 40, 28))
