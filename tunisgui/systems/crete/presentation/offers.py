"""Buttons that the rules will honour. Each is first tried on a copy of what its audience knows."""

from collections.abc import Iterable

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import PUBLIC, STAFF, Line
from tunisgui.engine.rulebook import Rehearsal
from tunisgui.geometry.plane import Point
from tunisgui.presentation.controls import Action, Fill, menu
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.language.grammar import GRAMMAR
from tunisgui.systems.crete.model.compiled import CompiledScenario, company
from tunisgui.systems.crete.model.state import HQS, WEAPONS, Aircraft, CreteView, Plan, Stand, ids
from tunisgui.systems.crete.model.tabletop import HIDEOUTS
from tunisgui.systems.crete.rules.context import RULES

_FOR_STAFF = {form.command for form in GRAMMAR.forms if form.staff_only}


class Offers(Rehearsal):
    def __init__(self, compiled: CompiledScenario, view: CreteView) -> None:
        super().__init__(RULES, compiled, view.position, view.audience)
        self.compiled, self.view, self.state = compiled, view, view.position
        self.ground, self.clock = compiled.ground, compiled.clock
        self.staff = view.audience == STAFF

    def check(self, kind: type) -> None:
        if self.view.audience == PUBLIC or (kind in _FOR_STAFF and not self.staff):
            raise IllegalError("That is for the referee.")
        RULES.check_step(kind, self.state.step)

    def rehearse(self, command: object) -> list[Line]:
        """A form counts as allowed if its command is timely."""
        self.check(command.command if isinstance(command, Fill) else type(command))
        return [] if isinstance(command, Fill) else super().rehearse(command)

    def one(self, label: str, command: object) -> list[Action]:
        return [Action(label, command)] if self.allows(command) else []

    def form(self, label: str, kind: type, **given: object) -> list[Action]:
        return self.one(f"{label}…", Fill(kind, given))

    def roll(self, label: str, command: object) -> list[Action]:
        """With the app's dice, or with real ones."""
        if not self.allows(command):
            return []
        given = {name: value for name, value in vars(command).items() if name != "dice"}
        real = [Action("Real dice…", Fill(type(command), given))] * self.staff
        return [Action(label, command), *real]

    def menu(self, label: str, choices: Iterable[tuple[str, object]]) -> list[Action]:
        return menu(label, (action for choice in choices for action in self.one(*choice)))

    def small_roll(self, stand: Stand) -> list[Action]:
        if "unsteady" in stand.marks:
            return self.roll("Morale check", c.Bofors(stand.id))
        if "no-ammunition" in stand.marks:
            return self.one("Rearm", c.Rearm(stand.id))
        if stand.may_run_dry:
            return self.roll("Direct fire", c.Fire(stand.id))
        fire = self.one("Fire", c.Fire(stand.id)) if stand.side == ALLIES else []
        return [*self.roll("Breakdown roll", c.Matilda(stand.id)), *fire]

    def for_stands(self, stands: list[Stand]) -> list[Action]:
        lead, names = stands[0], ids(stands)
        hits = range(1, 7)
        together = [
            *self.menu("Hits", ((str(n), c.Hits(n, names)) for n in hits)),
            *self.menu(
                "Opportunity fire", ((f"{n}, doubled", c.Opportunity(n, names)) for n in hits)
            ),
            *self.one("Eliminate", c.Eliminate(names)),
        ]
        move = self.form("Move", c.Move, stands=names) * self.allows(c.Move(names, *lead.spot))
        if len(stands) > 1:
            return [*move, *together, *self.form("Hits by real dice", c.Hits, stands=names)]
        pins = ((f"P{n}" if n else "Not pinned", c.Pin(lead.id, n)) for n in range(4))
        weapons = self.compiled.profiles[lead.type].may_use
        return [
            *self.small_roll(lead),
            *move,
            *together,
            *self.menu("Pin", pins),
            *self.one("Force back", c.ForceBack(lead.id)),
            *self.one("Regroup", c.Regroup(lead.id)),
            *self.one("Retrieve weapon", c.Retrieve(lead.id)),
            *self.menu(
                "Capture", ((WEAPONS[w].capitalize(), c.Capture(lead.id, w)) for w in weapons)
            ),
            *self.menu("Call a Stuka", self._calls(lead)),
        ]

    def for_reserve(self, stands: list[Stand]) -> list[Action]:
        lead, party = stands[0], self.party(stands)
        if lead.convoy:
            shores = self.ground.all("beach", "port")
            return self.menu("Unload at", ((str(f), self.unloading(stands, f.at)) for f in shores))
        if lead.plan:
            return self.for_landing(lead.plan, party)
        return self.form("Commit", c.Commit, stands=ids(party))

    def for_landing(self, plan: Plan, stands: list[Stand]) -> list[Action]:
        land = c.Land(ids(stands))
        if plan.method == "glider":
            return self.roll("Roll the landing", land)
        if plan.method == "parachute":
            real = self.form("Real counter", c.Drop, stand=stands[0].id) * self.allows(land)
            return [*self.one("Draw the pins", land), *real]
        crashes = (c.Crash(ids(stands), *beach.at) for beach in self.ground.all("beach")[:1])
        return [*self.one("Land", land), *(a for n in crashes for a in self.one("Crash-land", n))]

    def party(self, stands: list[Stand]) -> list[Stand]:
        """An HQ that is picked alone brings its platoons."""
        return company(self.state.stands, stands[0]) if len(stands) == 1 else stands

    def unloading(self, stands: list[Stand], at: Point) -> c.Unload:
        """An HQ leaves aboard those of its platoons that cannot land there."""
        fit = (s for s in self.party(stands) if s in stands or self.allows(c.Unload((s.id,), *at)))
        return c.Unload(ids(fit), *at)

    def _calls(self, target: Stand) -> list[tuple[str, object]]:
        planes = self.state.aircraft.values()
        callers = [p.id for p in planes if p.type == "spotter"]
        callers += [s.id for s in self.state.on_table(AXIS) if s.type in HQS]
        return [
            (f"{p.id}, called by {caller}", c.Call(p.id, target.id, caller))
            for p in planes
            if p.mission == "direct"
            for caller in callers
        ]

    def for_aircraft(self, plane: Aircraft) -> list[Action]:
        if plane.at is None:
            ready = plane.status == "ready" and self.compiled.flying(self.state.turn)
            return self.form("Fly", c.Fly, aircraft=plane.id) * ready
        x, y = plane.at
        missions = (
            ("Interdict a circle", c.Fly(plane.id, x, y, "interdiction")),
            ("Interdict the road", c.Fly(plane.id, x, y, "interdiction", True)),
            ("General support", c.Fly(plane.id, x, y, "general")),
            ("Direct support", c.Fly(plane.id, x, y, "direct")),
            ("None", c.Recall(plane.id)),
        )
        free = self.allows(c.Fly(plane.id, x, y, "general"))
        loiters = plane.mission == "direct" and self.view.commands(AXIS)
        return [
            *self.menu("Mission", missions),
            *self.form("Fly elsewhere", c.Fly, aircraft=plane.id) * free,
            *self.form("Call it in", c.Call, stuka=plane.id) * loiters,
            *self.one("Leaves play", c.Dismiss(plane.id)),
        ]

    def for_partisan(self, name: str) -> list[Action]:
        places = ((str(f), c.Hide(name, *f.at)) for f in self.ground.all(*HIDEOUTS))
        return [*self.menu("Hide in", places), *self.roll("Attack", c.Reveal(name))]
