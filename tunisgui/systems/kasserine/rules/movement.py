"""Moving, entering, splitting and joining, and replacements."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ALLIES
from tunisgui.core.text import fold, listing
from tunisgui.systems.kasserine import commands as c
from tunisgui.systems.kasserine import supply
from tunisgui.systems.kasserine.costs import check_room, enemy_zones
from tunisgui.systems.kasserine.marches import March, Route, allowance, check_free
from tunisgui.systems.kasserine.rules.play import RULES, Play
from tunisgui.systems.kasserine.state import Unit
from tunisgui.systems.kasserine.words import figure


@RULES.rule(c.Move, "move")
def move(play: Play, command: c.Move) -> None:
    theatre, state, units = play.theatre, play.state, play.movers(command.units)
    for unit in units:
        if unit.status == "due":
            raise IllegalError(f"{unit.id} must first enter by road.", "HR16")
        route = March(theatre, state, unit).route((*command.via, command.hex))
        if not route.legs:
            raise IllegalError(f"{unit.id} is already at {theatre.name(command.hex)}.", "K2")
        _go(play, unit, route, f"moves from {unit.hex}", route.rule)
    check_room(theatre, state, [], command.hex)


@RULES.rule(c.Enter, "move")
def enter(play: Play, command: c.Enter) -> None:
    theatre, state, end = play.theatre, play.state, command.hex or command.entry
    for unit in play.movers(command.units):
        route = March(theatre, state, unit, command.entry).route((end,))
        _go(play, unit, route, "enters by road and goes", "HR16")
        spec = theatre.spec(unit)
        if theatre.together(spec) and fold(spec.formation) not in state.gates:
            state.gates[fold(spec.formation)] = command.entry
            play.say(f"The rest of {spec.formation} must enter at {command.entry} too.", "HR14")
    check_room(theatre, state, [], end)


def _go(play: Play, unit: Unit, route: Route, how: str, rule: str) -> None:
    whole = allowance(play.theatre, play.state, unit)
    spent = unit.spent + route.cost
    play.say(
        f"{unit.id} {how} to {play.theatre.name(route.hexes[-1])}: {route.sum()} MP. "
        f"{'; '.join(route.items())}. It has {figure(max(0, whole.points - spent))} left "
        f"of {whole}.",
        rule,
    )
    play.walk(unit, route.hexes)
    play.alter(unit, spent=spent)


@RULES.rule(c.Split, "move")
def split(play: Play, command: c.Split) -> None:
    [unit] = play.movers([command.unit])
    check_free(play.state, unit)
    names = play.theatre.companies(play.theatre.spec(unit))
    if not names or unit.id != unit.spec or unit.reduced:
        raise IllegalError("Only a German mechanised battalion at full strength splits.", "K2")
    for name in names:
        play.state.units[name] = unit.but(id=name)
    play.remove(unit, "split")
    play.say(f"{unit.id} splits into the companies {listing(names)}.", "K2")


@RULES.rule(c.Join, "move")
def join(play: Play, command: c.Join) -> None:
    theatre, state = play.theatre, play.state
    [unit] = play.movers([command.unit])
    check_free(state, unit)
    if unit.id == unit.spec:
        raise IllegalError(f"{unit.id} is not a company of a split battalion.", "K2")
    names = theatre.companies(theatre.spec(unit))
    companies = state.named(names)
    if any(company.hex != unit.hex for company in companies):
        raise IllegalError(f"{listing(names)} must all be in one hex to join.", "K2")
    for company in companies:
        check_free(state, company)
        play.remove(company, "joined")
    state.units[unit.spec] = max(companies, key=lambda company: company.spent).but(
        id=unit.spec, unsupplied=any(company.unsupplied for company in companies)
    )
    play.say(f"{listing(names)} join as {unit.spec}.", "K2")


@RULES.rule(c.Replace, "move")
def replace(play: Play, command: c.Replace) -> None:
    theatre, state = play.theatre, play.state
    [unit] = play.movers([command.unit])
    if theatre.combined and unit.side == ALLIES:
        raise IllegalError("The Allies have no replacement points in the combined game.", "CG1")
    check_free(state, unit)
    if not unit.reduced:
        raise IllegalError(f"{unit.id} is at full strength.", "K1")
    if not state.replacements[unit.side]:
        raise IllegalError("The side has no replacement point.", "K1")
    if unit.hex in enemy_zones(theatre, state, unit.side) or not supply.in_supply(
        theatre, state, unit
    ):
        raise IllegalError("Replacements need supply, and a hex outside enemy zones.", "K1")
    state.replacements[unit.side] -= 1
    play.alter(unit, reduced=False)
    play.say(f"{unit.id} returns to full strength, for one replacement point.", "K1")
