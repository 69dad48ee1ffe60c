"""What it means to let a counter go at a point."""

import math

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import CommandContext
from tunisgui.engine.value import Command
from tunisgui.geometry.plane import Point
from tunisgui.presentation.controls import Fill
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import Shape
from tunisgui.scenario.sides import AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.model.scenario import Method
from tunisgui.systems.crete.model.state import Stand, ids
from tunisgui.systems.crete.presentation import drawing
from tunisgui.systems.crete.presentation.due import names
from tunisgui.systems.crete.presentation.offers import Offers
from tunisgui.systems.crete.rules import commitments, marches
from tunisgui.systems.crete.rules.context import RULES, ForbiddenError

_MOST_LINES = 4


def preview(offers: Offers, grab: Grab, at: Point) -> Preview:
    state, lead = offers.state, grab.counters[0]
    try:
        if lead in (drawing.STORES, drawing.MINES):
            return _stores(offers, at) if lead == drawing.STORES else _mine(offers, at)
        if grab.override:
            text = f"Staff override: place at {offers.ground.where(at)}"
            return Preview(text, tuple(c.Put(name, *at) for name in grab.counters), warning=True)
        # A stack may hold all sorts. Its stands move, and aircraft and hidden partisans stay.
        stands = [state.stands[name] for name in grab.counters if name in state.stands]
        if stands:
            return _move(offers, stands, at) if stands[0].at else _bring_on(offers, stands, at)
        if lead in state.caches:
            return _said(offers, c.Put(lead, *at))
        if lead in state.hidden:
            return _said(offers, c.Hide(lead, *at))
        return _fly(offers, lead, at)
    except IllegalError as error:
        return Preview(str(error), rule=error.rule)


def _said(offers: Offers, command: Command, *shapes: Shape) -> Preview:
    """The rule's own words, for a command that rolls no dice."""
    try:
        first, *rest = offers.rehearse(command)
    except ForbiddenError as error:
        anyway = c.ANYWAY[type(command)]
        if not offers.allows(anyway(**vars(command))):
            return Preview(str(error), rule=error.rule, shapes=shapes)
        text = f"{error}\nLet go, and you are asked whether to allow it."
        form = Fill(anyway, vars(command), str(error))
        return Preview(text, (form,), rule=error.rule, warning=True, shapes=shapes)
    lines = [first, *sorted(rest, key=lambda line: line.tone != "warning")]
    more = [f"and {len(lines) - _MOST_LINES} more"] * (len(lines) > _MOST_LINES)
    text = "\n".join([*(line.text for line in lines[:_MOST_LINES]), *more])
    warned = any(line.tone == "warning" for line in lines)
    return Preview(text, (command,), warning=warned, shapes=shapes)


def _move(offers: Offers, stands: list[Stand], at: Point) -> Preview:
    lead, command = stands[0], c.Move(ids(stands), *at)
    if offers.state.step == "setup":
        return _said(offers, command, Shape("line", (lead.spot, at), "arrow"))
    march = marches.plan(offers.compiled, offers.state, lead, at)
    ink = "alarm" if march.barred or march.too_far else "ink"
    return _said(
        offers,
        command,
        Shape("line", march.route, "arrow", colour=ink),
        Shape("circle", march.route[:1], radius=march.allowed.cm, colour="accent"),
    )


def _fly(offers: Offers, name: str, at: Point) -> Preview:
    """It keeps the kind of mission that it has. Let go on a road, it interdicts the road."""
    plane = offers.state.aircraft[name]
    mission = plane.mission or ("general" if plane.type == "spotter" else "interdiction")
    along = mission == "interdiction" and bool(offers.ground.way_near(at))
    command = c.Fly(name, *at, mission, along)
    said = _said(offers, command)
    after = RULES.apply(
        offers.compiled, offers.state, command, CommandContext(offers.view.audience, 0, True)
    )
    return said._replace(shapes=tuple(drawing.zone(offers.compiled, after.aircraft[name])))


def _bring_on(offers: Offers, stands: list[Stand], at: Point) -> Preview:
    lead, (x, y) = stands[0], at
    if lead.convoy:
        return _said(offers, offers.unloading(stands, at))
    stands, where = offers.party(stands), offers.ground.where(at)
    party = ids(stands)
    if lead.plan and lead.plan.method == "parachute":
        offers.rehearse(c.Drop(lead.id, 1, x, y))
        given = {"stand": lead.id, "x": x, "y": y}
        return Preview(f"{lead.id}'s drop counter fell at {where}", (Fill(c.Drop, given),))
    if lead.plan and lead.plan.method == "transport":
        offers.rehearse(c.Crash(party, x, y))
        crash = Fill(c.Crash, {"stands": party, "x": x, "y": y})
        return Preview(f"{names(stands)}: crash-land at {where}", (crash,), warning=True)
    if lead.plan:
        raise IllegalError("A glider comes down where the dice put it. Roll its landing.", "C4")
    method, when = _method(offers, at), _soonest(offers)
    offers.rehearse(c.Commit(party, method, x, y, when))
    commit = Fill(c.Commit, {"stands": party, "method": method, "x": x, "y": y, "when": when})
    zone = drawing.landing_zone(offers.compiled, offers.compiled.line_up(len(party), at))
    return Preview(f"Commit {names(stands)} to {where}, from {when}", (commit,), shapes=(zone,))


def _method(offers: Offers, at: Point) -> Method:
    return "transport" if offers.ground.find(at, ("airfield",)) else "parachute"


def _soonest(offers: Offers) -> str:
    if not (turns := commitments.open_turns(offers.compiled, offers.state)):
        raise IllegalError("The game ends before anything committed now could come.", "C3")
    return offers.clock.when(turns[0])


def _stores(offers: Offers, at: Point) -> Preview:
    order = c.Resupply(1, _method(offers, at), *at, _soonest(offers))
    offers.rehearse(order)
    return Preview(
        f"Commit stores to {offers.ground.where(at)}, from {order.when}",
        (Fill(c.Resupply, vars(order)),),
        shapes=(drawing.landing_zone(offers.compiled, [at]),),
    )


def _mine(offers: Offers, at: Point) -> Preview:
    engineers = [stand for stand in offers.state.on_table(AXIS) if stand.type == "engineer"]
    if not engineers:
        raise IllegalError("No German engineer is on the table to lay mines.", "C3")
    engineers.sort(key=lambda stand: math.dist(stand.spot, at))
    engineer = next((s for s in engineers if offers.allows(c.Mine(s.id, *at))), engineers[0])
    return _said(offers, c.Mine(engineer.id, *at))
