"""The panels."""

from collections.abc import Iterator

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action, Fill, as_command, menu
from tunisgui.presentation.panels import Page, Row, Section
from tunisgui.scenario.sides import ALLIES, ENEMY, SIDES, SideId
from tunisgui.systems.kasserine import language as c
from tunisgui.systems.kasserine.model.compiled import CompiledScenario
from tunisgui.systems.kasserine.model.results import read_result
from tunisgui.systems.kasserine.model.state import Attack, KasserineView
from tunisgui.systems.kasserine.model.words import ON_THE_TABLE, figure
from tunisgui.systems.kasserine.presentation import cards
from tunisgui.systems.kasserine.presentation.offers import Offers
from tunisgui.systems.kasserine.rules import turn
from tunisgui.systems.kasserine.rules.attacks import odds

PAGES = (
    Page("forces", "Forces"),
    Page("combat", "Combat"),
    Page("air", "Air"),
    Page("standing", "Score", False),
    Page("table", "At the table", False),
)


def sections(offers: Offers, page: str) -> list[Section]:
    build = {"forces": _forces, "combat": _combat, "air": _air, "standing": _score, "table": _table}
    return list(build[page](offers))


def _forces(offers: Offers) -> Iterator[Section]:
    compiled, state, side = offers.compiled, offers.state, offers.state.side
    title = f"{compiled.sides.of(side).adjective} reinforcements"
    if due := turn.arrivals(compiled, state, side):
        ways: dict[str, list[str]] = {}
        for unit in due:
            spec = compiled.spec(unit)
            together = f"; {spec.formation} by one hex (HR14)" * compiled.together(spec)
            ways.setdefault(cards.whereabouts(compiled, state, unit) + together, []).append(unit.id)
        rows = [Row(listing(ids), how) for how, ids in ways.items()]
        entries = [action for unit in due for action in offers.for_unit(unit)]
        yield Section(title, rows, menu("Bring on", entries), tray=(side, ""))
    else:
        yield Section(title, [Row("None is due now.", tone="muted")])
    if works := list(_bridges(offers)):
        yield Section("Bridges", works)
    yield _replacements(offers)
    later: dict[tuple[int, str], list[str]] = {}
    for unit in state.units.values():
        if unit.status == "due" and unit not in due:
            key = compiled.spec(unit).turn, compiled.side_name(unit.side)
            later.setdefault(key, []).append(unit.id)
    if later:
        rows = [Row(f"Turn {n}, {who}: {listing(ids)}") for (n, who), ids in sorted(later.items())]
        yield Section("Still to come", rows)


def _bridges(offers: Offers) -> Iterator[Row]:
    """Those that are blown, or where the moving side has engineers."""
    compiled, state = offers.compiled, offers.state
    for cell in compiled.bridges:
        actions, notes = [], []
        for unit in (unit for unit in state.stack(cell) if unit.side == state.side):
            for action in offers.bridge_work(unit) if state.step == "move" else ():
                try:
                    offers.rehearse(as_command(action.command))
                    actions.append(action._replace(label=f"{unit.id}: {action.label.lower()}"))
                except IllegalError as error:
                    notes += [str(error)] * offers.view.commands(unit.side)
        if actions or notes or cell in state.blown:
            text = f"{compiled.name(cell)}: {'blown' if cell in state.blown else 'standing'}"
            yield Row(text, " ".join(notes), actions, place=cell)


def _replacements(offers: Offers) -> Section:
    compiled, state = offers.compiled, offers.state
    text = f"{count(state.replacements[state.side], 'point')} in hand."
    if compiled.combined and state.side == ALLIES:
        text = "None for the Allies in the combined game (CG1)."
    reduced = (unit for unit in state.on_map(state.side) if unit.reduced)
    choices = offers.legal(
        Action(f"{u.id} {compiled.spec(u).name}", c.Replace(u.id)) for u in reduced
    )
    return Section("Replacements", [Row(text, tone="muted")], menu("Restore a unit", choices))


def _combat(offers: Offers) -> Iterator[Section]:
    compiled, state = offers.compiled, offers.state
    rows = [_attack(offers, attack) for attack in state.attacks]
    declaring = state.step == "attack" and offers.view.commands(state.side)
    if state.step == "attack" and (owed := turn.debts(compiled, state)):
        rows.insert(0, Row(f"{owed} (K2)", tone="warning"))
    yield Section(
        "Attacks",
        rows or [Row("None is declared.", tone="muted")],
        [Action("Declare an attack…", Fill(c.Declare))] * declaring,
    )
    pairs: dict[str, list[str]] = {}
    for each in state.engaged:
        pairs.setdefault(each.defender, []).append(each.attacker)
    if pairs:
        rows = [Row(f"{a} with {listing(b)}", place=state.units[a].at) for a, b in pairs.items()]
        yield Section("Engaged", rows)
    if past := state.fought[::-1][:8]:
        rows = [Row(f"Turn {each.turn}, {cards.outcome(compiled, each)}") for each in past]
        yield Section("Results", rows)


def _attack(offers: Offers, attack: Attack) -> Row:
    compiled, state = offers.compiled, offers.state
    text = (
        f"{attack.number}. {listing((*attack.attackers, *attack.air))} against "
        f"{listing(attack.defenders)}"
    )
    if attack.result:
        words = read_result(attack.result).in_words()
        detail = f"{attack.result}: {words}. {cards.fallen(state, attack)}".strip()
    else:
        now = odds(compiled, state, attack)
        text, detail = f"{text}: {now}", now.items()
    return Row(text, detail, offers.for_attack(attack), "strong", attack.hexes[0])


def _air(offers: Offers) -> Iterator[Section]:
    compiled, state = offers.compiled, offers.state
    for side in (state.side, ENEMY[state.side]):
        rows = [
            Row(
                f"{spec.id} {spec.name}, strength {figure(spec.strength)}",
                cards.air_status(compiled, state, plane),
                offers.for_air(plane),
                place=plane.over or "",
            )
            for spec in compiled.air.values()
            if (plane := state.air[spec.id]).side == side
        ]
        yield Section(compiled.side_name(side), rows or [Row("No air units.", tone="muted")])


def standing(
    compiled: CompiledScenario, view: KasserineView, side: SideId
) -> list[tuple[str, str]]:
    state, places = view.position, compiled.scenario.place
    units = [unit for unit in state.units.values() if unit.side == side]
    rows = (
        (
            "Holds",
            [f"{p.name} {p.points}" for p in places if p.points and state.control[p.at] == side],
        ),
        ("Out of supply", [unit.id for unit in units if unit.id in view.unsupplied]),
        ("Eliminated", [unit.id for unit in units if unit.status == "eliminated"]),
    )
    return [("Points", str(view.score[side])), *((a, listing(b)) for a, b in rows if b)]


def _score(offers: Offers) -> Iterator[Section]:
    for side in SIDES:
        rows = [Row(f"{a}: {b}") for a, b in standing(offers.compiled, offers.view, side)]
        yield Section(offers.compiled.side_name(side), rows)


def _table(offers: Offers) -> Iterator[Section]:
    rows = [Row(title, text, tone="strong") for title, text in ON_THE_TABLE]
    if ours := offers.compiled.scenario.rebuilt:
        why = f"This scenario's {listing(ours)}. Enter your own in the editor."
        rows.insert(0, Row("Ours, not the published ones", why, tone="warning"))
    rulings = [
        Action("Remove or place…", Fill(c.Put)),
        Action("Set the weather…", Fill(c.SetWeather)),
    ]
    yield Section("What stays on the table", rows, rulings * (offers.view.audience == STAFF))
