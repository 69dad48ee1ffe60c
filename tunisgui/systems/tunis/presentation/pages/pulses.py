"""T14 and T17: the ladder of phases, and head-on contests."""

from collections.abc import Iterator, Sequence

from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action, Focus, Open, menu
from tunisgui.presentation.forms import Field, Group, InputForm, Typed, filled, number
from tunisgui.presentation.panels import Ladder, Phase, Row, Section
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import ContestView, TunisView
from tunisgui.systems.tunis.model.words import DROP_PHASE, FOOT_PHASE, LANDING_PHASE
from tunisgui.systems.tunis.presentation.prompts import choices
from tunisgui.systems.tunis.presentation.questions import step
from tunisgui.systems.tunis.presentation.recaps import chances_of

_GLYPHS = {LANDING_PHASE: "amphibious", DROP_PHASE: "airborne", FOOT_PHASE: "foot"}


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    if view.step == "movement":
        return (
            f"Phase {compiled.next_phase(view.phase)}{': head-on' if view.contests else ' is next'}"
        )
    if view.step in ("draw", "orders"):
        return "Not run yet"
    return count(sum(len(unit.legs) for unit in view.units.values()), "move") + " today"


def sections(compiled: CompiledScenario, view: TunisView, _: Focus) -> Iterator[Section]:
    for contest in view.contests:
        yield _contest(compiled, view, contest)
    running = view.step in ("orders", "movement")
    if running and view.audience == STAFF and not view.contests:
        one = step(compiled, view, f"Step to phase {compiled.next_phase(view.phase)}", c.Pulse())
        yield Section("", actions=[one, step(compiled, view, "Run all", c.Move())])
    moved = [leg.phase for unit in view.units.values() for leg in unit.legs]
    phases = tuple(
        Phase(
            phase,
            compiled.phase_names[phase].capitalize(),
            _GLYPHS.get(phase, "motorised"),
            count(moved.count(phase), "move") if phase in moved else "–",
            f"table minute {compiled.table_minute(phase)}",
        )
        for phase in compiled.phases
    )
    done = compiled.phases_done(view.phase)
    alert = "head-on" if view.contests else ""
    yield Section("", figure=Ladder(phases, done, done if running else -1, alert))


def _contest(compiled: CompiledScenario, view: TunisView, contest: ContestView) -> Section:
    rows, actions = [Row(f"Head-on: {' and '.join(contest.boxes)}", tone="strong")], list[Action]()
    for index, side in enumerate(SIDES):
        text = f"{compiled.side(side).name}: {listing(contest.units[index], most=5) or 'unseen'}"
        if contest.rolls:
            text += f"; rolled {contest.rolls[-1][index]}"
        if contest.bonus == side:
            text += f" (+{compiled.tables.recon_bonus} for more recon)"
        rows.append(Row(text))
    if contest.winner:
        chosen = f", and will {contest.choice}" if contest.choice else ""
        rows.append(Row(f"{compiled.side(contest.winner).name} won{chosen}.", tone="strong"))
        if view.commands(contest.winner):
            actions += choices(contest)
            basis = "" if view.audience == STAFF else ", from what you know"
            rows.append(Row(f"Stand-in's odds (not CD3){basis}:", tone="muted"))
            for action, (win, lose) in zip(
                actions, chances_of(compiled, view, contest), strict=True
            ):
                rows.append(Row(f"{action.label}: win {win}%, lose {lose}%"))
    elif view.audience == STAFF:
        unit = contest.units[0][0]
        hint = "A tie: roll again." if contest.rolls else "Type real dice, or leave them empty."
        rows += [Row(hint, tone="muted"), Row("", form=Open("rolloff", (unit,)))]
        if not compiled.counting:
            ways = [Action(compiled.side(side).name, c.Recon(unit, side)) for side in SIDES]
            actions += menu("Who has more recon?", [*ways, Action("Neither", c.Recon(unit, None))])
    return Section("", rows, actions, boxed=True, across=1)


def rolloff_form(
    compiled: CompiledScenario, view: TunisView, about: Sequence[str], typed: Typed
) -> InputForm:
    [unit] = about
    names = (compiled.side(side).adjective for side in SIDES)
    blanks = [Field(s, "die", f"{name} die", name) for s, name in zip(SIDES, names, strict=True)]
    fields = filled(blanks, typed)
    allied, axis = (number(field) or None for field in fields)
    both = (allied is None) == (axis is None)
    return InputForm(
        "Roll off",
        (Group(fields),),
        [c.RollOff(unit, allied, axis)],
        problem="" if both else "Type both dice, or leave both for the app to roll.",
        button="Roll off",
        instead_of=c.RollOff(unit),
    )
