"""Buttons that the rules will honour. Each is first tried on a copy of what its audience knows."""

from collections.abc import Iterable

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import PUBLIC, STAFF, Line
from tunisgui.engine.rulebook import Rehearsal
from tunisgui.engine.value import Command
from tunisgui.geometry import plane as geometry
from tunisgui.geometry.plane import Point
from tunisgui.presentation.controls import Action, Fill, Question, menu
from tunisgui.scenario.sides import ALLIES, AXIS
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.language.grammar import GRAMMAR
from tunisgui.systems.crete.model.compiled import CompiledScenario, company
from tunisgui.systems.crete.model.state import (
    HQS,
    WEAPONS,
    WORKS,
    Aircraft,
    Cache,
    CreteView,
    Plan,
    Stand,
    State,
    ids,
)
from tunisgui.systems.crete.model.tabletop import HIDEOUTS
from tunisgui.systems.crete.rules.context import ALLOWED, RULES

_FOR_STAFF = {form.command for form in GRAMMAR.forms if form.staff_only}


class Offers(Rehearsal[CompiledScenario, State]):
    def __init__(self, compiled: CompiledScenario, view: CreteView) -> None:
        super().__init__(RULES, compiled, view.position, view.audience)
        self.compiled, self.view, self.state = compiled, view, view.position
        self.ground, self.clock = compiled.ground, compiled.clock
        self.staff = view.audience == STAFF

    def check(self, kind: type[Command]) -> None:
        if self.view.audience == PUBLIC or (kind in _FOR_STAFF and not self.staff):
            raise IllegalError("That is for the referee.")
        RULES.check_step(kind, self.state.step)

    def rehearse(self, command: Command) -> list[Line]:
        self.check(type(command))
        return super().rehearse(command)

    def one(self, label: str, command: Command | Fill) -> list[Action]:
        """A form counts as allowed if its command is timely."""
        try:
            if isinstance(command, Fill):
                self.check(command.command)
            else:
                self.rehearse(command)
        except IllegalError:
            return []
        return [Action(label, command)]

    def overrule(self, label: str, command: Command) -> list[Action]:
        """For staff, the way past a refusal. It first says what the rules have against it."""
        if not self.staff or self.allows(command):
            return []
        anyway = c.ANYWAY[type(command)](**vars(command))
        try:
            reasons = [line.text for line in self.rehearse(anyway) if line.tone == "override"]
        except IllegalError:
            return []
        text = "\n".join(reason.removesuffix(ALLOWED) for reason in reasons)
        return [Action(label, anyway, question=Question("Override the rules?", text, "Allow it"))]

    def or_overrule(self, label: str, command: Command) -> list[Action]:
        return self.one(label, command) or self.overrule(f"{label} anyway", command)

    def form(self, label: str, kind: type[Command], **given: object) -> list[Action]:
        return self.one(f"{label}…", Fill(kind, given))

    def roll(self, label: str, command: Command) -> list[Action]:
        """With the app's dice, or with real ones."""
        if not self.allows(command):
            return []
        given = {name: value for name, value in vars(command).items() if name != "dice"}
        real = [Action("Real dice…", Fill(type(command), given))] * self.staff
        return [Action(label, command), *real]

    def menu(self, label: str, choices: Iterable[tuple[str, Command | Fill]]) -> list[Action]:
        return menu(label, (action for choice in choices for action in self.one(*choice)))

    def small_roll(self, stand: Stand) -> list[Action]:
        if "unsteady" in stand.marks:
            return self.roll("Morale check", c.Bofors(stand.id))
        if "no-ammunition" in stand.marks:
            return self.or_overrule("Rearm", c.Rearm(stand.id))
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
        anyway = self.form("Move", c.MoveAnyway, stands=names)
        if len(stands) > 1:
            real = self.form("Hits by real dice", c.Hits, stands=names)
            return [*move, *together, *real, *menu("Override", anyway)]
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
            *self.menu(
                "Dig", ((what.capitalize(), c.Dig(lead.id, w)) for w, what in WORKS.items())
            ),
            *self.menu("Call a Stuka", self._calls(lead)),
            *menu("Override", [*anyway, *self._overrules(lead)]),
        ]

    def _overrules(self, stand: Stand) -> list[Action]:
        name = stand.id
        acts = [
            ("Fire", c.Fire(name)),
            ("Rearm", c.Rearm(name)),
            ("Regroup", c.Regroup(name)),
            ("Retrieve weapon", c.Retrieve(name)),
            *((f"Capture {what}", c.Capture(name, weapon)) for weapon, what in WEAPONS.items()),
            *((f"Dig {what}", c.Dig(name, work)) for work, what in WORKS.items()),
        ]
        actions = [action for act in acts for action in self.overrule(*act)]
        if (stand.side, stand.type) == (AXIS, "engineer"):
            actions += self.form("Lay a minefield", c.MineAnyway, engineer=name)
        return actions

    def for_cache(self, cache: Cache, at: Point) -> list[Action]:
        near = (
            stand
            for stand in self.state.on_table()
            if geometry.away(at, stand.route) <= self.compiled.charts.contact
        )
        takers = (
            (
                f"{s.id} {s.name}",
                c.Retrieve(s.id)
                if "no-weapon" in s.marks and s.weapon == cache.weapon
                else c.Capture(s.id, cache.weapon),
            )
            for s in near
        )
        return [*self.menu("Picked up by", takers), *self.for_thing(cache.id)]

    def for_thing(self, name: str) -> list[Action]:
        """A canister, a dropped gun or a field work."""
        return [*self.form("Place", c.Put, counter=name), *self.one("Remove", c.Remove(name))]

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

    def _calls(self, target: Stand) -> list[tuple[str, Command | Fill]]:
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
