"""T19 and T22: the referee's result slip, whose boxes are the result form's, in its order."""

from collections.abc import Iterator

from tunisgui.presentation.paper import Block, Field, Form, Note
from tunisgui.scenario.sides import SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Fight
from tunisgui.systems.tunis.model.view import BattleView, TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.rules.amounts import spoken
from tunisgui.systems.tunis.rules.engineers import ENGINEER_STORES

_MOST_ACROSS, _COUNT, _NAME, _VEHICLES = 7, 12, 13, 11  # boxes, then per cent of the page


def slip(compiled: CompiledScenario, view: TunisView, fight: Fight) -> list[Block]:
    battle = view.battles[fight.box]
    wins = (compiled.side(side).does("win") for side in SIDES)
    outcome = (
        Field("", "Result", _NAME, shaded=True),
        Field("", options=(*wins, "Continues")),
        Field("Referee", share=30),
    )
    units = [
        view.units[name] for side in SIDES for name in fight.units if view.units[name].side == side
    ]
    rows = [outcome, *(_leaving(compiled, battle, side) for side in SIDES)]
    note = "* An exit that the side holds, unless you grant others (T19)."
    if compiled.counting:
        lines = [
            row for unit in units for row in _losses(unit, cards.slip_lines(view, unit, fight))
        ]
        note += (
            " Write the stands lost and the ammunition spent, with what its own vehicles carry."
            " As usual, one stand regroups for each two lost (T22)."
        )
    else:
        note += " Cross losses off the unit cards."
        fate = Field("", options=("Destroyed",))
        lines = [(_name(unit), fate, _vehicles(unit)) for unit in units]
    return [Form(tuple(rows)), Form(tuple(lines)), Note(note)]


def _leaving(compiled: CompiledScenario, battle: BattleView, side: SideId) -> tuple[Field, ...]:
    ways = [way.box + "*" * way.held for way in battle.exits[side] if not way.blocked]
    return (
        Field("", compiled.side(side).name, _NAME, shaded=True),
        Field("If beaten", share=24, options=("retreat", "surrender")),
        Field("If it continues", share=12, options=("withdraw",)),
        Field("To", options=tuple(ways)) if ways else Field("To", "No road is open"),
    )


def _name(unit: UnitView) -> Field:
    return Field(unit.short, unit.id, _NAME, shaded=True)


def _vehicles(unit: UnitView) -> Field:
    if unit.mobility == "motorised":
        return Field("Vehicles", "Has its own", _VEHICLES)
    return Field("Vehicles", share=_VEHICLES, options=("captured",))


def _losses(unit: UnitView, lines: dict[str, int]) -> Iterator[tuple[Field, ...]]:
    counts = [
        Field(spoken(name) + " laid" * (name in ENGINEER_STORES), share=_COUNT, most=most)
        for name, most in lines.items()
    ]
    rows = [counts[start : start + _MOST_ACROSS] for start in range(0, len(counts), _MOST_ACROSS)]
    if not rows or len(rows[-1]) > _MOST_ACROSS - 2:
        rows.append([])
    name = _name(unit)
    for row in rows[:-1]:
        yield (name, *row[:-1], row[-1]._replace(share=0))
        name = Field(f"{unit.id}, continued", share=_NAME, shaded=True)
    yield (name, *rows[-1], Field("Regrouped", options=("as usual, or",)), _vehicles(unit))
