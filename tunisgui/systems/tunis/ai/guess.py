"""A whole state that fits a briefing, with everything secret made up."""

from random import Random

from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.ai.survey import Survey
from tunisgui.systems.tunis.model.state import Battle, State, Unit, WeatherRoll
from tunisgui.systems.tunis.model.words import Mobility, Size
from tunisgui.systems.tunis.rules import air, draw, victory

# What it assumes of units that it has not seen. It never reads the scenario's force list.
_MOBILITIES: tuple[Mobility, ...] = ("motorised", "semi-motorised", "foot", "airborne")
_SHARES = (42, 18, 32, 8)


def guess(survey: Survey, rng: Random) -> State:
    brief, compiled = survey.brief, survey.ground.compiled
    nations = {nation.side: name for name, nation in reversed(compiled.scenario.nations.items())}
    units = {unit.id: unit for unit in brief.units}

    def invent(
        side: SideId, strength: float, mobility: Mobility | None, size: Size = "battalion"
    ) -> Unit:
        how = mobility or rng.choices(_MOBILITIES, _SHARES)[0]
        stands = {
            "rifle": max(1, round(strength * rng.uniform(0.7, 1.3))),
            "recon": rng.randrange(3),
        }
        name = f"#{len(units)}"  # no real id has this sign
        return Unit(
            name, name, "", side, nations[side], size, "infantry", how, how, stands, {}, "pool"
        )

    def add(unit: Unit, **changes: object) -> None:
        units[unit.id] = unit.replace(**changes)

    for seen in brief.enemy:
        add(
            invent(survey.foe, seen.strength, "motorised" if seen.rides else "foot", seen.size),
            status="on-map",
            box=seen.box,
        )
    unseen = [box for box in brief.contested if all(seen.box != box for seen in brief.enemy)]
    if compiled.hidden:
        own, their = compiled.depth[survey.side], compiled.depth[survey.foe]
        likely = [b for b in their if -3 <= their[b] - own.get(b, 0) <= 0 and b not in survey.own]
        missing = len(brief.units) - len(brief.enemy) - brief.enemy_drawn
        unseen += rng.choices(likely, k=max(0, missing)) if likely else []
    for box in unseen:
        add(
            invent(survey.foe, survey.usual, rng.choice(_MOBILITIES[::2])), status="on-map", box=box
        )
    for _ in range(brief.enemy_drawn):
        add(invent(survey.foe, survey.usual, None), status="waiting", drawn_on=brief.day)
    quotas = {s: draw.quota(compiled, brief.day + 1, s) for s in (survey.side, survey.foe)}
    for number in range(max(quotas.values())):
        for side in (side for side, most in quotas.items() if number < most):
            add(invent(side, survey.usual, None))
    busy = sum(unit.needs_commander for unit in brief.units)
    state = State(
        days=brief.days,
        units=units,
        control=dict(brief.control),
        day=brief.day,
        step="orders",
        poor_days=brief.poor_days,
        weather=(WeatherRoll(brief.day, 1, not brief.drops_possible),),
        assaults=dict(brief.assaults),
        battles={box: Battle(brief.day, brief.defenders[box], {}) for box in brief.contested},
        bases=dict.fromkeys(compiled.squadrons),
        tables=brief.tables,
        head_count=None if brief.free_players is None else busy + brief.free_players,
    )
    air.settle_squadrons(compiled, state)
    state.published = victory.standing(compiled, state) if compiled.hidden else None
    return state
