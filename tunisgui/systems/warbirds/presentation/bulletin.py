"""Each frame's bulletin and target list, for the event's forum. They hold nothing secret."""

from collections.abc import Container, Iterator, Sequence

from tunisgui.engine.text import count, listing
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.warbirds.model.compiled import CompiledScenario
from tunisgui.systems.warbirds.model.state import Combat, Entry, FrameRecord, State
from tunisgui.systems.warbirds.rules import air, odds, score, supply


def fought(compiled: CompiledScenario, combat: Combat) -> tuple[str, str]:
    attack = combat.attack
    shift = f" {odds.signed(attack.odds.shift)}" if attack.odds and attack.odds.shift else ""
    return (
        f"Frame {combat.frame}, {compiled.name(combat.square)}: "
        f"{listing(attack.attackers)} against {attack.defender}",
        f"Rolled {combat.roll}{shift}: {odds.in_words(combat.result)}",
    )


def targets(compiled: CompiledScenario, names: Sequence[str], closed: Container[str] = ()) -> str:
    titles = (f"{compiled.title(n)} (closed)" if n in closed else compiled.title(n) for n in names)
    return ", ".join(titles) or "No location is on its route"


def target_rows(compiled: CompiledScenario, state: State) -> tuple[tuple[str, str, str], ...]:
    """Each division's side, name and targets."""
    return tuple(
        (
            compiled.names[state.divisions[name].side],
            f"{name} {compiled.divisions[name].name}".strip(),
            targets(compiled, names, state.closed),
        )
        for name, names in supply.target_list(compiled, state).items()
    )


TARGET_NOTE = "Each of these locations that is closed costs its division 1 MP in this frame."


def targets_post(compiled: CompiledScenario, state: State) -> str:
    rows = (f"{side}, {who}: {names}" for side, who, names in target_rows(compiled, state))
    head = f"{compiled.scenario.title}, frame {state.frame}: targets"
    return "\n".join((head, TARGET_NOTE, "", *rows))


def frames(state: State) -> range:
    """Those with anything to tell."""
    return range(1, state.frame + 1 if state.reported or state.step != "air" else state.frame)


def title(state: State, frame: int) -> str:
    over = frame < state.frame or state.step == "finished"
    corrected = ", corrected" if frame in state.amended else ""
    return f"Frame {frame}{'' if over else ' so far'}{corrected}"


def as_post(compiled: CompiledScenario, state: State, frame: int) -> str:
    head = f"{compiled.scenario.title}. {title(state, frame)}"
    return "\n".join((head, *lines(compiled, state, frame)))


def lines(compiled: CompiledScenario, state: State, frame: int) -> list[str]:
    found = [score.summary(compiled, state, frame)]
    if state.rommel == frame and not state.rommel_is_secret:
        found.append("Rommel was declared")
    if frame in state.amended:
        found.append("The figures were corrected afterwards. Moves and combats stand as played")
    for side in SIDES:
        found += ["", *_side(compiled, state, frame, side)]
    combats = [_combat(compiled, combat) for combat in state.combats if combat.frame == frame]
    return [*found, "", *combats] if combats else found


def _side(compiled: CompiledScenario, state: State, frame: int, side: SideId) -> Iterator[str]:
    tally = state.tally(side, frame)
    yield f"{compiled.names[side]}: {count(score.points(compiled, tally), 'point')} this frame"
    done = [f"{name.lower()} {getattr(tally, item)}" for item, name in score.ITEMS.items()]
    if tally.awarded:
        done.append(f"points from staff {tally.awarded}")
    yield ", ".join(done).capitalize()
    if frame == 1 and (lost := air.transports_lost(state, side)):
        yield f"Transports lost: {lost}"
    if record := state.record(frame):
        yield from _ground(compiled, record, side)
        for entry in record.divisions:
            if state.divisions[entry.id].side == side:
                yield _division(compiled, entry)


def _ground(compiled: CompiledScenario, record: FrameRecord, side: SideId) -> Iterator[str]:
    owners, taken = dict(record.owners), [t for t in record.takings if t.side == side]
    closed = [name for name in record.closed if owners.get(name) == ENEMY[side]]
    if closed := closed + [taking.field for taking in taken if taking.retaken]:
        yield f"They closed: {listing(map(compiled.title, closed))}"
    if taken:
        yield f"They took: {listing(compiled.title(taking.field) for taking in taken)}"
    yield f"Fields: {listing(f for f in compiled.capacity if owners.get(f) == side) or 'none'}"


def _division(compiled: CompiledScenario, entry: Entry) -> str:
    where = f"at {compiled.name(entry.square)}" if entry.square else "off the map"
    facts = [f"{entry.id}: {entry.cp} CP {where}"]
    if entry.vehicles:
        facts.append(f"{count(entry.vehicles, 'vehicle')} lost")
    if entry.slowed:
        facts.append(f"{entry.slowed} MP lost to closures")
    if names := supply.targets(compiled, entry.route):
        facts.append(f"targets were {', '.join(names)}")
    return "; ".join(facts)


def _combat(compiled: CompiledScenario, combat: Combat) -> str:
    who, result = fought(compiled, combat)
    reckoning = f" ({odds.itemised(compiled, combat.attack.odds)})" if combat.attack.odds else ""
    return f"{who}{reckoning}. {result}"
