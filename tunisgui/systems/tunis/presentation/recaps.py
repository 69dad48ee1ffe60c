"""T20: the stand-in's odds in words, and each battle that it has settled."""

from collections.abc import Iterator, Mapping

from tunisgui.engine.text import count, listing
from tunisgui.presentation.recap import Recap, Share
from tunisgui.scenario.sides import ALLIES, AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Force, Settlement
from tunisgui.systems.tunis.model.view import ContestView, TunisView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.rules import amounts, estimates, odds

_MOST_UNITS = 4
_UNSEEN = 0.05  # it would be printed as nothing
_ADDED = {
    "dry": "No ammunition",
    "cut_off": "Cut off",
    "late": "Arriving late",
    "air": "Aircraft",
    "laid": "Mines and wire",
}


def recaps(compiled: CompiledScenario, view: TunisView) -> list[Recap]:
    return [
        _recap(compiled, view, box, battle.settlement)
        for box, battle in view.battles.items()
        if battle.settlement
    ]


def factors(
    compiled: CompiledScenario,
    box: str,
    defender: SideId | None,
    poor_days: int,
    forces: Mapping[SideId, Force],
) -> Iterator[tuple[str, str, str]]:
    """Each step from the stands to the strengths that are compared, for the Allies and the Axis."""
    allied, axis = (forces[side] for side in SIDES)
    yield "Strength", f"{allied.strength:.1f}", f"{axis.strength:.1f}"
    for key, name in _ADDED.items():
        first, second = (_signed(getattr(force, key)) for force in (allied, axis))
        if first or second:
            yield name, first, second
    edge = {
        side: odds.defence(compiled, box, poor_days) if side == defender else 1 for side in SIDES
    }
    if defender:
        ground = odds.defence(compiled, box, 0)
        terrain = compiled.terrain(box).name
        steps = {
            f"Defence ({terrain})": ground,
            f"Attackers in {compiled.weather.going}": edge[defender] / (ground or 1),
        }
        for name, times in steps.items():
            if times != 1:
                first, second = (f"×{round(times, 2):g}" * (side == defender) for side in SIDES)
                yield name, first, second
    yield "In all", f"{allied.total * edge[ALLIES]:.1f}", f"{axis.total * edge[AXIS]:.1f}"


def chances_of(
    compiled: CompiledScenario, view: TunisView, contest: ContestView
) -> Iterator[tuple[int, int]]:
    """T17: the winner's chances of winning and of losing, if it attacks and if it receives."""
    winner = contest.winner or ALLIES
    for defender in (ENEMY[winner], winner):
        allied, _, axis = estimates.head_on(compiled, view, contest, defender).percentages()
        yield (allied, axis) if winner == ALLIES else (axis, allied)


def _signed(figure: float) -> str:
    return "" if abs(figure) < _UNSEEN else f"{'+' if figure > 0 else '−'}{abs(figure):.1f}"


def _recap(compiled: CompiledScenario, view: TunisView, box: str, settled: Settlement) -> Recap:
    battle = view.battles[box]
    assert battle.result is not None
    winner, (allied, undecided, axis) = battle.result.winner, settled.percentages
    result, retreat = cards.result_words(compiled, view, box), battle.result.retreat
    units = (view.units[name] for name in battle.arrivals)
    if winner is None:
        result = "The battle continues"
    elif all(unit.doomed for unit in units if unit.side != winner):
        victors, beaten = compiled.side(winner), compiled.side(ENEMY[winner])
        result, retreat = f"{victors.does('win')}; {beaten.does('are')} destroyed", None
    return Recap(
        place=box,
        setting=f"{cards.setting_words(compiled, view, box)}. Stand-in, not CD3.",
        units=(_units(view, box, ALLIES, settled), _units(view, box, AXIS, settled)),
        factors=tuple(factors(compiled, box, battle.defender, settled.poor_days, settled.forces)),
        shares=(
            Share(compiled.side(ALLIES).name, ALLIES, allied),
            Share("Continues", None, undecided),
            Share(compiled.side(AXIS).name, AXIS, axis),
        ),
        die=settled.die,
        winner=winner,
        result=result,
        losses=(_losses(compiled, view, box, ALLIES), _losses(compiled, view, box, AXIS)),
        retreat=retreat,
    )


def _units(view: TunisView, box: str, side: SideId, settled: Settlement) -> tuple[str, ...]:
    stands = settled.forces[side].stands
    names = [name for name in view.battles[box].arrivals if view.units[name].side == side]
    names.sort(key=lambda name: -stands.get(name, 0))
    shown = names if len(names) <= _MOST_UNITS else names[: _MOST_UNITS - 1]
    lines = [(f"{name} {view.units[name].short}", stands.get(name, 0)) for name in shown]
    if rest := names[len(shown) :]:
        lines.append((f"{len(rest)} more", sum(stands.get(name, 0) for name in rest)))
    return tuple(f"{who}, {count(number, 'stand')}" if number else who for who, number in lines)


def _losses(compiled: CompiledScenario, view: TunisView, box: str, side: SideId) -> str:
    battle = view.battles[box]
    if not compiled.counting:
        return "The log says what to mark on the cards."
    units = [unit for name in battle.arrivals if (unit := view.units[name]).side == side]
    beaten = battle.surrender and battle.result and battle.result.winner != side
    if beaten and not all(unit.doomed for unit in units):
        return "All are taken prisoner."
    lost: dict[str, int] = {}
    back = 0
    for slip in (slip for unit in units for slip in unit.casualties if slip.day == view.day):
        lost, back = amounts.plus(lost, slip.lost), back + sum((slip.regrouped or {}).values())
    if not lost:
        return "No losses."
    destroyed = listing((unit.id for unit in units if unit.doomed), most=_MOST_UNITS)
    return (
        f"Lost {amounts.words(lost)}."
        + f" {count(back, 'stand regroups', 'stands regroup')}." * bool(back)
        + f" {destroyed} destroyed." * bool(destroyed)
    )
