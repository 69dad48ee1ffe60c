"""The cards that go with the miniatures, and the labels for their cigar boxes."""

from collections.abc import Iterator, Mapping

from tunisgui.engine.text import capital
from tunisgui.presentation.paper import Cards, Field, FormCard, Paper
from tunisgui.presentation.picture import Card
from tunisgui.presentation.symbols import unit_svg
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.rules.amounts import is_ammo, spoken
from tunisgui.systems.tunis.rules.chain import SIZES
from tunisgui.systems.tunis.rules.supply import usual_load

_BLANK_LINES, _BLANK_TICKS = 4, 10


def sheets(compiled: CompiledScenario, view: TunisView, side: SideId) -> Iterator[Paper]:
    units = [
        unit
        for unit in view.own_units()
        if unit.side == side and (unit.box or unit.status in ("pool", "waiting"))
    ]
    name, undrawn = compiled.side(side).adjective, [u for u in units if u.status == "pool"]
    # Only staff know of undrawn units, and they pack the boxes before the first draw.
    packing = bool(undrawn) and (view.day, view.step) == (1, "draw")
    packing &= not view.reinforcements[side].drawn_today
    if units:
        made = Cards(tuple(_card(compiled, view, unit) for unit in units), 2)
        note = "Cross off each stand as it is lost, and each round as it is spent."
        if not compiled.counting:
            note += " A card shows what its unit began with."
        if "forces" in compiled.scenario.rebuilt:
            note += " The strengths are reconstructed."
        yield Paper(f"{name} unit cards", (made,), subtitle=note, needed=packing)
    if labels := tuple(Card(unit.id, name) for unit in undrawn):
        yield Paper(f"{name} cigar-box labels", (Cards(labels, 4, large=True),), needed=packing)


def _card(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> FormCard:
    spec = cards.spec_of(compiled, view, unit)
    heading = (
        Field("Player", view.hall.players.get(unit.id, ""), 50),
        Field("Troop quality", spec.quality, 30),
        Field("Morale", spec.morale),
    )
    if unit.stands is not None:
        lines = _lines(unit.stands, unit.stores or {}, unit.load or {})
    elif spec.id == unit.id:
        load = usual_load(compiled, spec.stands, spec.supply_vehicles)
        lines = _lines(spec.stands, spec.stores, load)
    else:
        lines = [Field("", ticks=_BLANK_TICKS)] * _BLANK_LINES
    return FormCard(
        f"{unit.id} · {unit.name}",
        f"{cards.kind(unit)}, {unit.mobility}",
        heading,
        tuple(lines),
        unit_svg(unit.type, SIZES.index(unit.size) + 1),
        tuple(f"{what}: {text}" for what, text in cards.troubles(unit)),
    )


def _lines(
    stands: Mapping[str, int], stores: Mapping[str, int], load: Mapping[str, int]
) -> list[Field]:
    def ticked(name: str, number: int, shaded: bool) -> Field:
        return Field(capital(name), str(number), ticks=number, shaded=shaded)

    ranked = sorted(stands.items(), key=lambda item: (-item[1], item[0]))
    held = sorted(stores.items(), key=lambda item: (not is_ammo(item[0]), item[0]))
    return [
        *(ticked(name, number, False) for name, number in ranked),
        *(ticked(spoken(name), number, True) for name, number in held),
        *(ticked(f"{spoken(name)} in vehicles", number, True) for name, number in load.items()),
    ]
