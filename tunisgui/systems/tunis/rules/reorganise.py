"""T13 and T23: attaching, merging, splitting, and finding vehicles."""

import itertools
import string

from tunisgui.core.errors import IllegalError
from tunisgui.core.scenario import MAX_UNITS
from tunisgui.core.text import fold, listing
from tunisgui.systems.tunis.commands import Attach, Detach, Merge, Motorise, Split
from tunisgui.systems.tunis.rules import chain
from tunisgui.systems.tunis.rules.amounts import minus, plus, positive, totals, words
from tunisgui.systems.tunis.rules.play import Play
from tunisgui.systems.tunis.rules.supply import dry_weapons, give_up_trucks
from tunisgui.systems.tunis.state import State, Unit
from tunisgui.systems.tunis.words import Mobility

_SLOWEST_FIRST: tuple[Mobility, ...] = ("foot", "semi-motorised", "motorised")
_BATTALION_STANDS = 6  # a regiment's detachment of fewer is a company


def attach(play: Play, command: Attach) -> None:
    units = play.state.units
    for name in dict.fromkeys(command.units):
        unit, commander = play.in_field(name, "T23"), play.in_field(command.to, "T23")
        chain.check_attach(play.theatre, units, unit, commander)
        play.alter(unit, attached_to=commander.id)
        play.record(name, f"attached to {commander.id}")
        play.tell(unit.side, f"{name} is attached to {commander.id}.", "T23")
    whole = chain.commands(units)[command.to]
    if not chain.all_ride(whole) and any(unit.mobility != "foot" for unit in whole):
        text = f"{whole[0].id}'s command moves on foot, as its slowest part."
        play.tell(whole[0].side, text, "T23", "warning")
    _mention_fire_calls(play, whole)


def detach(play: Play, command: Detach) -> None:
    for unit in play.all_own(command.units):
        if unit.attached_to is None:
            raise IllegalError(f"{unit.id} is not attached to any unit.", "T23")
        play.alter(unit, attached_to=None)
        play.record(unit.id, f"detached from {unit.attached_to}")
        play.tell(unit.side, f"{unit.id} is detached from {unit.attached_to}.", "T23")


def merge(play: Play, command: Merge) -> None:
    state = play.state
    for name in dict.fromkeys(command.units):
        unit, into = play.in_field(name, "T23"), play.in_field(command.into, "T23")
        chain.check_merge(play.theatre, state.units, unit, into)
        for other in list(state.units.values()):
            if other.attached_to == name:
                play.alter(other, attached_to=into.id)
        mobility = min(unit.mobility, into.mobility, key=_SLOWEST_FIRST.index)
        play.alter(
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
        play.record(into.id, f"absorbed {name} {unit.name}")
        play.record(name, f"merged into {into.id}")
        play.take_off_map(name, status="merged", merged_into=into.id, stands={}, stores={}, load={})
        state.works = tuple(w.but(unit=into.id) if w.unit == name else w for w in state.works)
        play.show(unit.side, f"{name} merges into {into.id}, which frees its player.", "T23")
        if mobility != into.mobility:
            play.tell(
                unit.side, f"{into.id} is now {mobility}, as its slowest part.", "T23", "warning"
            )
    _mention_fire_calls(play, [state.units[command.into]])


def split(play: Play, command: Split) -> None:
    theatre, state, unit = play.theatre, play.state, play.in_field(command.unit, "T23")
    given = totals(command.amounts)
    stands = {name: number for name, number in given.items() if name in theatre.scenario.stands}
    stores = {name: number for name, number in given.items() if name not in stands}
    left = positive(minus(unit.stands, stands, unit.id, "T23"))
    if not theatre.counting and given:
        raise IllegalError(f'Stands are kept on the unit cards: just "split {unit.id}".', "T23")
    if theatre.counting and not (stands and left):
        raise IllegalError(
            f"Name the stands that leave {unit.id}. Each part needs at least one.", "T23"
        )
    if len(state.units) >= MAX_UNITS:
        raise IllegalError(f"A campaign is limited to {MAX_UNITS:,} units.")
    kept = minus(unit.stores, stores, unit.id, "T23")
    if stores.get("tons") and kept.pop("tons"):
        raise IllegalError(f"The supply column goes whole, or stays with {unit.id}.", "T24")
    # Weapons that leave without their ammunition must show as having none.
    stores = {name: 0 for name in unit.stores if name in theatre.ammunition} | stores
    large = unit.size == "regiment" and sum(stands.values()) >= _BATTALION_STANDS
    name = _fresh_id(state, unit)
    play.alter(unit, stands=left, stores=kept)
    state.units[name] = unit.but(
        id=name,
        name=unit.name.removesuffix(" detachment") + " detachment",
        size="battalion" if large else "company",
        listed=unit.mobility,
        stands=stands,
        stores=plus(stores, {}),
        load={},
        capacity=0,
        attached_to=None,
        split_from=unit.id,
        lifting=False,
        drawn_on=None,
        casualties=(),
        history=(),
    )
    play.record(unit.id, f"split off {name}")
    play.record(name, f"split from {unit.id} {unit.name}")
    play.show(unit.side, f"{name} splits from {unit.id}, as a {state.units[name].size}.", "T23")
    if given:
        play.tell(unit.side, f"{name} takes {words(given)}.")
    if dry := dry_weapons(theatre, state.units[name]):
        play.tell(unit.side, f"{name} has no ammunition for its {listing(dry)}.", "T24", "warning")


def motorise(play: Play, command: Motorise) -> None:
    unit = play.in_field(command.unit, "T13")
    if unit.mobility == "motorised":
        raise IllegalError(f"{unit.id} is already motorised.", "T13")
    vehicles = "captured vehicles"
    if command.trucks_from:
        donor = play.in_field(command.trucks_from, "T13")
        if (donor.side, donor.box) != (unit.side, unit.box) or donor.stores.get("tons") != 0:
            raise IllegalError(f"{donor.id} has no empty trucks in {unit.box}.", "T24")
        give_up_trucks(play, donor)
        vehicles = f"the empty trucks of {donor.id}"
    play.alter(play.state.units[unit.id], mobility="motorised", listed="motorised")
    play.record(unit.id, f"motorised with {vehicles}")
    play.tell(unit.side, f"{unit.id} is motorised with {vehicles}, from its next move.", "T13")


def _mention_fire_calls(play: Play, whole: list[Unit]) -> None:
    head = whole[0]
    if others := chain.foreign_guns(head, whole):
        nations = listing(nation.title() for nation in (head.nation, *others))
        text = f"{head.id}'s command is {nations}: across nations, fire is called one level lower."
        play.tell(head.side, text, "T23")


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
