"""The buttons that the banner and the panels share. Each is legal when it is offered."""

from tunisgui.engine.report import STAFF
from tunisgui.presentation.controls import Action, Ask, Dial, Fill, ImportSheet, Paste, menu
from tunisgui.scenario.sides import AXIS, ENEMY, SIDES, SideId
from tunisgui.systems.warbirds import language as c
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import (
    LAUNCHES,
    LOSSES,
    Attack,
    Division,
    Flight,
    Squad,
    State,
    WargameView,
)
from tunisgui.systems.warbirds.rules import air, movement, odds, squads
from tunisgui.systems.warbirds.rules.amendments import results_are_in

MOST_LOSSES = 999
_ONCE = "Count a veteran (one of the experten) once, as a veteran."
PASTE = Paste(
    "Paste the air results",
    'One to a line, such as "close F7, Sousse", "vehicles A1 9, X2 3", "add vehicles A1 4", '
    '"capture F20 for allies" or "losses axis 12 aircraft, 4 pilots, 1 experten".',
)


def _loss_dials(state: State, side: SideId, frame: int) -> tuple[Dial, ...]:
    tally = state.tally(ENEMY[side], frame)
    items = LOSSES if frame == 1 else LOSSES[:-1]
    return tuple(Dial(item, MOST_LOSSES, getattr(tally, item)) for item in items)


def _set_or_add(label: str, question: str, line: str, dials: tuple[Dial, ...]) -> list[Action]:
    """Once there are figures, new ones are either more or instead."""
    whole = Ask(question, line, dials)
    if not any(dial.start for dial in dials):
        return [Action(f"{label}…", whole)] if dials else []
    zeros = tuple(dial._replace(start=0) for dial in dials)
    more = Ask("How many more, on top of those entered already?", f"add {line}", zeros)
    return menu(label, [Action("Add more…", more), Action("Change the totals…", whole)])


def losses(compiled: CompiledScenario, state: State, side: SideId) -> list[Action]:
    question = f"What did {compiled.side(side).the} lose this frame? {_ONCE}"
    dials = _loss_dials(state, side, state.frame)
    return _set_or_add("Air losses", question, f"losses {side}", dials)


def vehicles(state: State, side: SideId) -> list[Action]:
    dials = tuple(Dial(d.id, MOST_LOSSES, d.vehicles) for d in state.on_map(side).values())
    question = "How many vehicles did each division lose this frame?"
    return _set_or_add("Vehicles lost", question, "vehicles", dials)


def _pilots(verb: str, way: str, frame: int) -> ImportSheet:
    return ImportSheet(f"Pilots' results of frame {frame}", verb, f"{way} {frame}")


def pilot_results(state: State) -> list[Action]:
    label, whole = "Import pilots' results", _pilots("Take these results", "set", state.frame)
    if not any(getattr(t, item) for t in state.tallies[-1] for item in (*LOSSES, "vehicles")):
        return [Action(f"{label}…", whole)]
    more = _pilots("Add these results", "add", state.frame)
    return menu(label, [Action("Add to the figures…", more), Action("Replace the figures…", whole)])


def amendments(compiled: CompiledScenario, state: State, frame: int) -> list[Action]:
    if not results_are_in(state, frame):
        return []
    start, items = f"amend frame {frame}", []
    for side, name in ((side, compiled.names[side]) for side in SIDES):
        question = f"What did {compiled.side(side).the} lose in frame {frame}? {_ONCE}"
        ask = Ask(question, f"{start} losses {side}", _loss_dials(state, side, frame))
        items.append(Action(f"{name}: air losses…", ask))
    if record := state.record(frame):
        if dials := tuple(Dial(d.id, MOST_LOSSES, d.vehicles) for d in record.divisions):
            question = f"How many vehicles did each division lose in frame {frame}?"
            items.append(Action("Vehicles lost…", Ask(question, f"{start} vehicles", dials)))
        held = [name for name in compiled.locations if name in dict(record.owners)]
        for label, closed in (("It was closed", True), ("It was not closed", False)):
            names = (name for name in held if (name in record.closed) != closed)
            items += menu(
                label, (Action(compiled.title(n), c.AmendClosure(frame, n, closed)) for n in names)
            )
    items.append(Action("Import pilots' results…", _pilots("Correct the frame", "amend", frame)))
    return menu("Correct", items)


def closures(compiled: CompiledScenario, state: State, side: SideId) -> list[Action]:
    held = [name for name in compiled.locations if state.owners[name] == side]
    shut = [Action(compiled.title(n), c.Close((n,))) for n in held if n not in state.closed]
    undone = [Action(compiled.title(n), c.Reopen(n)) for n in held if n in state.closed]
    return menu("Close a location", shut) + menu("Reopen", undone)


def captures(compiled: CompiledScenario, state: State, side: SideId) -> list[Action]:
    fields = air.takeable(compiled, state, side)
    drops, lost = [], []
    for launch in LAUNCHES:
        if air.can_fly(compiled, state, Flight(side, launch, lost=False)):
            onto = [Action(compiled.title(f), c.Drop(f, side, launch)) for f in fields]
            drops += menu(f"{launch} launch drops on", onto)
        if air.can_fly(compiled, state, Flight(side, launch, lost=True)):
            lost.append(
                Action(f"One is lost from the {launch} launch", c.LoseTransport(side, launch))
            )
    taken = [Action(compiled.title(field), c.Capture(field, side)) for field in fields]
    return menu("Capture a field", taken) + menu("Transports", drops + lost)


def squad_actions(compiled: CompiledScenario, state: State, squad: Squad) -> list[Action]:
    free, steps = squads.room(compiled, state, squad), compiled.squads[squad.id].steps
    fields = [
        Action(f"{compiled.title(field)}: room for {room}", c.Base(squad.id, field))
        for field, room in free.items()
        if room >= steps and squad.bases != ((field, steps),)
    ]
    if steps > 1 and len(free) > 1 and sum(free.values()) >= steps:
        here = dict(squad.bases)
        dials = tuple(Dial(f, min(room, steps), here.get(f, 0)) for f, room in free.items())
        question = f"How many of the {steps} steps of {squad.id} go to each field?"
        fields.append(Action("Split it…", Ask(question, f"split {squad.id} between", dials)))
    types = [Action(name, c.Fly(squad.id, name)) for name in squads.choices(compiled, state, squad)]
    return menu("Base", fields) + menu("Aircraft", types)


def declaring(view: WargameView) -> SideId | None:
    """The side whose attackers this audience is choosing now."""
    state, side = view.position, view.position.declarer
    due = state.step == "declare" and side != state.leader and view.commands(side)
    return side if due else None


def toggle(division: Division, label: str = "") -> Action:
    verb = "Hold" if division.committed else "Commit"
    return Action(f"{verb} {label}".strip(), c.Commit((division.id,), not division.committed))


def declarations(state: State, side: SideId) -> list[Action]:
    divisions = list(state.on_map(side).values())
    held = tuple(division.id for division in divisions if not division.committed)
    items = [toggle(division, division.id) for division in divisions]
    items += [Action("Commit all", c.Commit(held, True))] * bool(held)
    rommel = [Action("Declare Rommel", c.Rommel())] * (side == AXIS and state.rommel is None)
    return menu("Attackers", items) + rommel


def attacks(compiled: CompiledScenario, state: State, only: Division | None = None) -> list[Action]:
    return [
        Action(f"{attacker.id} attacks {defender.id}", c.Engage(defender.id, (attacker.id,)))
        for attacker, defender in odds.openings(compiled, state)
        if only in (None, attacker)
    ]


def fight(view: WargameView, attack: Attack) -> list[Action]:
    state, defender = view.position, attack.defender
    if state.step == "attack":
        return [Action("Call it off", c.Cancel(defender))] * view.commands(state.side)
    if view.audience != STAFF or state.aftermath:
        return []
    return [
        Action("Roll", c.Roll(defender)),
        Action("Type real dice…", Fill(c.Roll, {"defender": defender})),
    ]


def aftermath(compiled: CompiledScenario, view: WargameView) -> list[Action]:
    state = view.position
    if (after := state.aftermath) is None:
        return []
    if not after.retreating:
        moves = [
            action
            for division in state.on_map(after.winner).values()
            for action in menu(
                division.id,
                [
                    Action(compiled.name(to), c.Advance(division.id, to))
                    for to in sorted(movement.owed(compiled, state, division))
                ],
            )
        ]
        return [Action("Stay", c.Stay()), *menu("Move", moves)] * view.commands(after.winner)
    division = state.divisions[after.retreating[0]]
    if not view.commands(division.side):
        return []
    squares = sorted(movement.owed(compiled, state, division))
    enemies = state.on_map(after.winner)

    def safety(square: str) -> tuple[bool, int]:
        clear = min((compiled.grid.distance(square, at) for at in enemies), default=0)
        return clear > 1 and square in compiled.on_route, clear

    safest = max(squares, key=safety)
    ways = [Action(compiled.name(to), c.Retreat(division.id, to)) for to in squares]
    return [
        Action(f"Retreat to {compiled.name(safest)}", c.Retreat(division.id, safest)),
        *menu("Elsewhere", ways),
    ]
