"""T22: losses, ammunition spent, and regrouping."""

from tunisgui.engine.errors import IllegalError
from tunisgui.hall import roster
from tunisgui.systems.tunis.language.commands import Destroyed, Losses, Regroup
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Casualties, LastPost, State, Unit
from tunisgui.systems.tunis.rules.amounts import (
    Amounts,
    is_ammo,
    minus,
    only,
    plus,
    positive,
    spoken,
    totals,
    words,
)
from tunisgui.systems.tunis.rules.contact import resettle
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.supply import dry_weapons

RIFLE = "rifle"


def proposal(compiled: CompiledScenario, lost: Amounts) -> dict[str, int]:
    """One stand back for each two lost. Odd combat stands pair up as riflemen."""
    kinds, back, odd = compiled.scenario.stands, {}, 0
    for kind, number in lost.items():
        back[kind] = number // 2
        odd += number % 2 and not kinds[kind].support
    back[RIFLE] = back.get(RIFLE, 0) + odd // 2
    return positive(back)


def brought(unit: Unit, day: int) -> dict[str, int]:
    """The stands and ammunition that a unit now in battle had to hand before the day's slip."""
    had = unit.stands | {name: number for name, number in unit.stores.items() if is_ammo(name)}
    for slip in unit.casualties:
        if slip.day == day:
            for name, number in (*slip.lost.items(), *slip.spent.items()):
                had[name] = had.get(name, 0) + number - slip.from_load.get(name, 0)
            for name, number in (slip.regrouped or {}).items():
                had[name] = had.get(name, 0) - number
    return positive(had)


def heir(state: State, unit: Unit) -> Unit:
    """The unit that now holds this one's stands."""
    while unit.merged_into:
        unit = state.units[unit.merged_into]
    return unit


def due(state: State) -> dict[str, set[int]]:
    """For each unit on the map, the days of battle whose slips may yet come off its stands."""
    days: dict[str, set[int]] = {}
    for fight in state.fights:
        for unit in (state.units[name] for name in fight.units):
            if all(c.day != fight.day for c in unit.casualties) and (now := heir(state, unit)).box:
                days.setdefault(now.id, set()).add(fight.day)
    return days


def unregrouped(compiled: CompiledScenario, state: State, unit: Unit) -> list[Casualties]:
    """The unit's losses that still await a regrouping worth confirming."""
    if not unit.casualties or not (now := heir(state, unit)).stands or now.box is None:
        return []
    return [c for c in unit.casualties if c.regrouped is None and proposal(compiled, c.lost)]


@RULES.rule(Losses)
def losses(ctx: RuleContext, command: Losses) -> None:
    """A later slip for the same day replaces the earlier one, with its regrouping."""
    compiled, state, unit = ctx.compiled, ctx.state, ctx.own(command.unit)
    now = heir(state, unit)
    if now.status not in ("on-map", "surrendered", "destroyed") or state.entering(now):
        raise IllegalError(f"{unit.id} is not in the field, so it has nothing to lose.", "T22")
    day = command.day or _last_fought(state, unit)
    if day > state.day:
        raise IllegalError(f"Day {day} has not come yet.", "T22")
    given = totals(command.amounts)
    only(given, [*compiled.scenario.stands, *compiled.ammunition], "stands and ammunition", "T22")
    old = next((c for c in unit.casualties if c.day == day), None)
    lost = {name: number for name, number in given.items() if not is_ammo(name)}
    # A regrouping that the referee has settled stands, unless the losses behind it change.
    regrouped = old.regrouped if old and old.lost == lost else None
    stands, stores, was_wiped_out = plus(now.stands, regrouped or {}), now.stores, not now.stands
    load = now.load
    if old:
        stands = minus(plus(stands, old.lost), old.regrouped or {}, now.id, "T22")
        stores = plus(plus(stores, old.spent), old.from_load, -1)
        load = plus(load, old.from_load)
    fight = next((f for f in state.fights if f.day == day and unit.id in f.units), None)
    asked = {name: number for name, number in given.items() if is_ammo(name)}
    spent = _drawn_from(unit.id, plus(fight.units[unit.id] if fight else stores, load), asked)
    from_load = _from_load(stores, load, spent)
    stores, load = plus(stores, from_load), positive(plus(load, from_load, -1))
    if fight:
        minus(fight.units[unit.id], lost, f"On day {day}, {unit.id}", "T22")
        stands, stores = _recall(ctx, now, stands, stores, lost | spent)
    stands = positive(minus(stands, lost, now.id, "T22"))
    stores = minus(stores, spent, now.id, "T24")

    others = [c for c in unit.casualties if c.day != day]
    slips = sorted(
        [*others, Casualties(day, lost, spent, regrouped, from_load)], key=lambda c: c.day
    )
    ctx.alter(state.units[unit.id], casualties=tuple(slips))
    now = ctx.alter(state.units[now.id], stands=stands, stores=stores, load=load)
    text = _slip_words(lost, spent) + " (corrected)" * bool(old)
    ctx.record(unit.id, text, day)
    taken = f" They come off {now.id}, which absorbed it." * (now.id != unit.id)
    ctx.tell(unit.side, f"{unit.id}, day {day}: {text}.{taken}", "T22")
    if spent and (dry := dry_weapons(compiled, now.replace(stores=plus(stores, load)))):
        warning = f"{now.id} has no ammunition left for its {', '.join(dry)}, which cannot fire."
        ctx.tell(unit.side, warning, "T24", "warning")
    if lost and not stands and now.box:
        _wipe_out(ctx, now)
    elif now.status == "destroyed":
        if stands and (was_wiped_out or day >= _last_fought(state, now)):
            _bring_back(ctx, now)
    elif was_wiped_out and stands:
        ctx.alter(state.units[now.id], doomed=False)
    if state.step != "battles" and any(other.doomed for other in state.units.values()):
        remove_doomed(ctx)
        resettle(ctx)


def enter_slip(ctx: RuleContext, unit: Unit, lost: dict[str, int], spent: dict[str, int]) -> None:
    """The stand-in's slip for today's battle, with the usual regrouping already confirmed."""
    day, stands, back = ctx.state.day, unit.stands, {}
    if lost:
        left = {kind: number - lost.get(kind, 0) for kind, number in stands.items()}
        back = proposal(ctx.compiled, lost) if any(left.values()) else {}
        for kind, number in back.items():
            left[kind] = left.get(kind, 0) + number
        stands = positive(left)
    from_load = _from_load(unit.stores, unit.load, spent) if unit.load else {}
    if from_load:
        load = positive(plus(unit.load, from_load, -1))
        unit = unit.replace(stores=plus(unit.stores, from_load), load=load)
    now = ctx.alter(
        unit,
        stands=stands,
        stores=plus(unit.stores, spent, -1) if spent else unit.stores,
        casualties=(*unit.casualties, Casualties(day, lost, spent, back, from_load)),
    )
    if not ctx.quiet:
        text = _slip_words(lost, spent) + f"; regrouped {words(back)}" * bool(back)
        ctx.record(unit.id, text)
        ctx.tell(unit.side, f"{unit.id}, day {day}: {text}.", "T22")
    if lost and not now.stands:
        _wipe_out(ctx, now)


def _from_load(stores: Amounts, load: Amounts, spent: Amounts) -> dict[str, int]:
    """T24: what the stores cannot cover comes out of the unit's own vehicles."""
    short = [
        (name, n - stores.get(name, 0)) for name, n in spent.items() if n > stores.get(name, 0)
    ]
    return positive({name: min(n, load.get(name, 0)) for name, n in short}) if short else {}


def _bring_back(ctx: RuleContext, unit: Unit) -> None:
    """It stands where it would have been, with its old player if that player is still free."""
    state = ctx.state
    fought = (LastPost(f.box, None) for f in reversed(state.fights) if unit.id in f.units)
    if (post := unit.last_post or next(fought, None)) is None:
        raise IllegalError(f'Say where {unit.id} is first: "override place {unit.id} at".', "T22")
    history = tuple(event for event in unit.history if event[1] != "destroyed")
    ctx.alter(unit, status="on-map", box=post.box, last_post=None, history=history)
    ctx.show(
        unit.side, f"{unit.id} was not destroyed, and is back at {post.box}.", "T22", "warning"
    )
    for person in roster.free(state.people, unit.side, set(state.players.values())):
        if person.name == post.player:
            state.players[unit.id] = person.name
    resettle(ctx)


def _slip_words(lost: Amounts, spent: Amounts) -> str:
    text = f"lost {words(lost)}" if lost else "no stands lost"
    return f"{text}; spent {words(spent)}" if spent else text


@RULES.rule(Destroyed)
def destroyed(ctx: RuleContext, command: Destroyed) -> None:
    for unit in ctx.all_own(command.units):
        if unit.box is None or ctx.state.entering(unit):
            raise IllegalError(f"{unit.id} is not in the field.", "T22")
        _wipe_out(ctx, unit)


@RULES.rule(Regroup)
def regroup(ctx: RuleContext, command: Regroup) -> None:
    compiled, state = ctx.compiled, ctx.state
    if command.unit is None:
        due = [(u.id, c) for u in state.units.values() for c in unregrouped(compiled, state, u)]
        if not due:
            raise IllegalError("No losses await regrouping.", "T22")
        for name, slip in due:
            _regroup(ctx, state.units[name], slip, proposal(compiled, slip.lost))
        return
    unit = ctx.own(command.unit)
    now = heir(state, unit)
    waiting = [slip for slip in unit.casualties if slip.regrouped is None and slip.lost]
    waiting = [slip for slip in waiting if command.day in (None, slip.day)]
    if not waiting:
        raise IllegalError(f"{unit.id} has no losses that await regrouping.", "T22")
    if now.box is None or not now.stands:
        raise IllegalError(f"Nothing is left of {unit.id} to regroup on.", "T22")
    slip = max(waiting, key=lambda slip: (bool(proposal(compiled, slip.lost)), slip.day))
    back = proposal(compiled, slip.lost) if command.amounts is None else totals(command.amounts)
    _check_return(compiled, slip.lost, back)
    _regroup(ctx, unit, slip, back)


def remove_doomed(ctx: RuleContext) -> None:
    for unit in list(ctx.state.units.values()):
        if unit.doomed:
            ctx.show(unit.side, f"{unit.id} is destroyed.", "T22")
            ctx.record(unit.id, "destroyed")
            post = LastPost(unit.box, ctx.state.players.get(unit.id)) if unit.box else None
            ctx.take_off_map(unit.id, status="destroyed", last_post=post)


def _wipe_out(ctx: RuleContext, unit: Unit) -> None:
    ctx.alter(ctx.state.units[unit.id], doomed=True)
    if ctx.state.step == "battles":
        # Its battle still needs a result, and the slip may yet be corrected.
        ctx.tell(unit.side, f"{unit.id} will be destroyed when the battles end.", "T22", "warning")
    else:
        remove_doomed(ctx)
        resettle(ctx)


def _recall(
    ctx: RuleContext, unit: Unit, stands: dict[str, int], stores: dict[str, int], needed: Amounts
) -> tuple[dict[str, int], dict[str, int]]:
    """What a unit is short of for a late slip has gone with its detachments, so comes off them."""
    state, family = ctx.state, {unit.id}
    for other in list(state.units.values()):
        if other.split_from is None or heir(state, state.units[other.split_from]).id not in family:
            continue
        family.add(other.id)
        has, spare = stands | stores, other.stands | other.stores
        taken = positive(
            {k: max(0, min(n - has.get(k, 0), spare.get(k, 0))) for k, n in needed.items()}
        )
        if not taken or other.id == unit.id:
            continue
        ammo = {name: number for name, number in taken.items() if is_ammo(name)}
        men = {name: number for name, number in taken.items() if name not in ammo}
        stands, stores = plus(stands, men), plus(stores, ammo)
        left = positive(plus(other.stands, men, -1))
        ctx.alter(other, stands=left, stores=plus(other.stores, ammo, -1), doomed=not left)
        ctx.tell(unit.side, f"{words(taken)} come off {other.id}, which was split from it.", "T22")
    return stands, stores


def _last_fought(state: State, unit: Unit) -> int:
    """A slip that names no day is for the unit's latest battle."""
    if state.step == "battles" and unit.box in state.battles:
        return state.day
    return next((f.day for f in reversed(state.fights) if unit.id in f.units), state.day)


def _drawn_from(unit: str, stores: Amounts, asked: Amounts) -> dict[str, int]:
    """T24: a weapon uses its own ammunition first, then what serves any weapon."""
    held = [name for name, number in stores.items() if is_ammo(name) and number]
    spent: dict[str, int] = {}
    for name, number in asked.items():
        if name == "ammo" and held and "ammo" not in held:
            if len(held) > 1:
                kinds = " or ".join(map(spoken, held))
                raise IllegalError(f"Say which ammunition {unit} spent: {kinds}.", "T24")
            name = held[0]
        own = min(number, stores.get(name, 0)) if stores.get("ammo") else number
        spent = plus(spent, plus({name: own}, {"ammo": number - own}))
    minus(stores, positive(spent), unit, "T24")
    return positive(spent)


def _check_return(compiled: CompiledScenario, lost: Amounts, back: Amounts) -> None:
    kinds = compiled.scenario.stands
    only(back, kinds, "stands", "T22")
    for kind, number in back.items():
        most = lost.get(kind, 0) if kinds[kind].support else lost.get(kind, 0) // 2
        if kind != RIFLE and number > most:
            why = "were lost" if kinds[kind].support else "can return: each takes two of its kind"
            raise IllegalError(f"At most {most} {kind} {why}.", "T22")
    combat = sum(number for kind, number in lost.items() if not kinds[kind].support)
    used = sum(n * (1 if k == RIFLE else 2) for k, n in back.items() if not kinds[k].support)
    if used > combat:
        raise IllegalError(f"Losses are never replaced: only {words(lost)} were lost.", "T22")


def _regroup(ctx: RuleContext, unit: Unit, slip: Casualties, back: dict[str, int]) -> None:
    slips = tuple(c.replace(regrouped=back) if c.day == slip.day else c for c in unit.casualties)
    now = heir(ctx.state, ctx.alter(unit, casualties=slips))
    ctx.alter(now, stands=plus(now.stands, back))
    ctx.record(unit.id, f"regrouped {words(back)}", slip.day)
    ctx.tell(unit.side, f"{unit.id} regroups {words(back)} from day {slip.day}'s losses.", "T22")
