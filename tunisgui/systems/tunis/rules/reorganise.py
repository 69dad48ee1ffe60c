"""T13 and T23: attaching, merging, splitting, and finding vehicles."""

import itertools
import string

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.engine.text import fold, listing
from tunisgui.scenario.model import MAX_UNITS
from tunisgui.systems.tunis.language.commands import Attach, Detach, Merge, Motorise, Split
from tunisgui.systems.tunis.model.state import State, Unit
from tunisgui.systems.tunis.model.words import Mobility
from tunisgui.systems.tunis.rules import chain, parts, when
from tunisgui.systems.tunis.rules.amounts import minus, plus, positive, totals, words
from tunisgui.systems.tunis.rules.context import RULES, RuleContext
from tunisgui.systems.tunis.rules.supply import dry_weapons, give_up_trucks

_SLOWEST_FIRST: tuple[Mobility, ...] = ("foot", "semi-motorised", "motorised")
_BATTALION_STANDS = 6  # a regiment's detachment of fewer is a company


@RULES.rule(Attach, when=when.REORGANISE)
def attach(ctx: RuleContext, command: Attach) -> None:
    units = ctx.state.units
    for name in dict.fromkeys(command.units):
        unit, commander = ctx.in_field(name, "T23"), ctx.in_field(command.to, "T23")
        chain.check_attach(ctx.compiled, units, unit, commander)
        ctx.alter(unit, attached_to=commander.id)
        ctx.record(name, f"attached to {commander.id}")
        ctx.tell(unit.side, f"{name} is attached to {commander.id}.", "T23")
    whole = chain.commands(units)[command.to]
    if not chain.all_ride(whole) and any(unit.mobility != "foot" for unit in whole):
        text = f"{whole[0].id}'s command moves on foot, as its slowest part."
        ctx.tell(whole[0].side, text, "T23", "warning")
    _mention_fire_calls(ctx, whole)


@RULES.rule(Detach, when=when.REORGANISE)
def detach(ctx: RuleContext, command: Detach) -> None:
    for unit in ctx.all_own(command.units):
        if unit.attached_to is None:
            raise IllegalError(f"{unit.id} is not attached to any unit.", "T23")
        parts.detach(ctx, unit)


@RULES.rule(Merge, when=when.REORGANISE)
def merge(ctx: RuleContext, command: Merge) -> None:
    state = ctx.state
    for name in dict.fromkeys(command.units):
        unit, into = ctx.in_field(name, "T23"), ctx.in_field(command.into, "T23")
        chain.check_merge(ctx.compiled, state.linked(), unit, into)
        if any(above.id == name for above in chain.upward(state.units, into)):
            into = ctx.alter(into, attached_to=unit.attached_to)  # a part takes its parent's place
        for other in state.linked().values():
            if other.attached_to == name:
                ctx.alter(other, attached_to=into.id)
        mobility = min(unit.mobility, into.mobility, key=_SLOWEST_FIRST.index)
        ctx.alter(
            into,
            stands=plus(into.stands, unit.stands),
            stores=plus(into.stores, unit.stores),
            load=plus(into.load, unit.load),
            mixed=chain.foreign_guns(into, [into, unit]),
            mobility=mobility,
            cut_off_days=max(into.cut_off_days, unit.cut_off_days),
            lifting=into.lifting or unit.lifting,
            effect=into.effect or unit.effect,
        )
        ctx.record(into.id, f"absorbed {name} {unit.name}")
        ctx.record(name, f"merged into {into.id}")
        ctx.take_off_map(name, status="merged", merged_into=into.id, stands={}, stores={}, load={})
        state.works = tuple(w.replace(unit=into.id) if w.unit == name else w for w in state.works)
        ctx.show(unit.side, f"{name} merges into {into.id}, which frees its player.", "T23")
        if mobility != into.mobility:
            ctx.tell(
                unit.side, f"{into.id} is now {mobility}, as its slowest part.", "T23", "warning"
            )
    if not ctx.quiet:
        _mention_fire_calls(ctx, [state.units[command.into]])


@RULES.rule(Split, when=when.REORGANISE)
def split(ctx: RuleContext, command: Split) -> None:
    compiled, state, unit = ctx.compiled, ctx.state, ctx.in_field(command.unit, "T23")
    given = totals(command.amounts)
    stands = {name: number for name, number in given.items() if name in compiled.scenario.stands}
    stores = {name: number for name, number in given.items() if name not in stands}
    left = positive(minus(unit.stands, stands, unit.id, "T23"))
    if not compiled.counting and given:
        raise IllegalError(f'Stands are kept on the unit cards: just "split {unit.id}".', "T23")
    if compiled.counting and not (stands and left):
        raise IllegalError(
            f"Name the stands that leave {unit.id}. Each part needs at least one.", "T23"
        )
    if len(state.units) >= MAX_UNITS:
        raise IllegalError(f"A campaign is limited to {MAX_UNITS:,} units.")
    kept = minus(unit.stores, stores, unit.id, "T23")
    if stores.get("tons") and kept.pop("tons"):
        raise IllegalError(f"The supply column goes whole, or stays with {unit.id}.", "T24")
    # Weapons that leave without their ammunition must show as having none.
    stores = {name: 0 for name in unit.stores if name in compiled.ammunition} | stores
    large = unit.size not in ("company", "battalion") and sum(stands.values()) >= _BATTALION_STANDS
    name = _fresh_id(state, unit)
    ctx.alter(unit, stands=left, stores=kept)
    state.units[name] = unit.replace(
        id=name,
        name=unit.name.removesuffix(" detachment") + " detachment",
        size="battalion" if large else "company",
        listed=unit.mobility,
        stands=stands,
        stores=plus(stores, {}),
        load={},
        capacity=0,
        attached_to=None if ctx.by == STAFF else unit.id,
        split_from=unit.id,
        lifting=False,
        drawn_on=None,
        casualties=(),
        history=(),
    )
    state.relink()
    ctx.record(unit.id, f"split off {name}")
    ctx.record(name, f"split from {unit.id} {unit.name}")
    ctx.show(unit.side, f"{name} splits from {unit.id}, as a {state.units[name].size}.", "T23")
    if given:
        ctx.tell(unit.side, f"{name} takes {words(given)}.")
    if ctx.by != STAFF:
        text = f"{name} stays with {unit.id} until it is cross-attached or goes its own way."
        ctx.tell(unit.side, text, "T23")
    if dry := dry_weapons(compiled, state.units[name]):
        ctx.tell(unit.side, f"{name} has no ammunition for its {listing(dry)}.", "T24", "warning")


@RULES.rule(Motorise, when=when.AT_REST._replace(rule="T13"))
def motorise(ctx: RuleContext, command: Motorise) -> None:
    unit = ctx.in_field(command.unit, "T13")
    if unit.mobility == "motorised":
        raise IllegalError(f"{unit.id} is already motorised.", "T13")
    vehicles = "captured vehicles"
    if command.trucks_from:
        donor = ctx.in_field(command.trucks_from, "T13")
        if (donor.side, donor.box) != (unit.side, unit.box) or donor.stores.get("tons") != 0:
            raise IllegalError(f"{donor.id} has no empty trucks in {unit.box}.", "T24")
        give_up_trucks(ctx, donor)
        vehicles = f"the empty trucks of {donor.id}"
    ctx.alter(ctx.state.units[unit.id], mobility="motorised", listed="motorised")
    ctx.record(unit.id, f"motorised with {vehicles}")
    ctx.tell(unit.side, f"{unit.id} is motorised with {vehicles}, from its next move.", "T13")


def _mention_fire_calls(ctx: RuleContext, whole: list[Unit]) -> None:
    head = whole[0]
    if others := chain.foreign_guns(head, whole):
        nations = listing(nation.title() for nation in (head.nation, *others))
        text = f"{head.id}'s command is {nations}: across nations, fire is called one level lower."
        ctx.tell(head.side, text, "T23")


def _fresh_id(state: State, unit: Unit) -> str:
    """A1 gives A1a, A1b and so on; so does A1a."""
    stem = unit.id.rstrip(string.ascii_lowercase) if unit.drawn_on is None else unit.id
    taken = {fold(name) for name in (*state.units, *state.bases)}
    endings = (
        "".join(letters)
        for length in itertools.count(1)
        for letters in itertools.product(string.ascii_lowercase, repeat=length)
    )
    return next(name for end in endings if fold(name := (stem or unit.id) + end) not in taken)
