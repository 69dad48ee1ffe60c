"""T7 to T15: the sheets on which a High Command writes its day's orders."""

from collections import Counter

from tunisgui.engine.text import capital, count, listing
from tunisgui.presentation.paper import Block, Field, Form, Heading, Note, Paper, Tabular
from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView, UnitView
from tunisgui.systems.tunis.presentation import cards
from tunisgui.systems.tunis.rules import entry
from tunisgui.systems.tunis.rules.weather import effects

_TO, _VIA = "Go to (blank: it holds)", "By way of"


def order_sheet(compiled: CompiledScenario, view: TunisView, side: SideId) -> Paper:
    own = view.own_units()
    coming = [unit for unit in own if unit.status == "waiting" or unit.entering]
    arrived = [unit for unit in own if unit.box and not unit.entering]
    standing = [unit for unit in arrived if unit.box not in view.battles]
    enemy = Counter(u.box for u in view.units.values() if u.side != side and u.box)
    seen = ", ".join(f"{box} {number}" for box, number in sorted(enemy.items()))
    facts = (
        Field("Weather", _weather(compiled, view), 38),
        Field("Enemy units known", seen or "None"),
    )
    blocks: list[Block] = [Form((facts,))]
    if coming:
        head = ("Unit", "Comes on at (blank: it waits)", "Drop, land, vehicles", _TO, _VIA)
        rows = tuple(_coming_on(compiled, view, unit) for unit in coming)
        blocks += [Heading("Coming on"), Tabular(head, rows, (15, 33, 19, 19, 14), True)]
        blocks += _limits(compiled, view, side, coming)
    if standing:
        rows = tuple(_on_the_map(view, unit) for unit in standing)
        table = Tabular(("Unit", "Now at", "Stands", _TO, _VIA), rows, (20, 19, 9, 28, 24), True)
        blocks += [Heading("On the map"), table]
    fighting = [
        f"{listing(ids)} at {box}"
        for box in view.battles
        if (ids := [unit.id for unit in arrived if unit.box == box])
    ]
    if fighting:
        blocks.append(
            Form(((Field("In battle, so no orders", "; ".join(fighting), shaded=True),),))
        )
    blocks.append(_how(compiled) if coming or arrived else "No unit has been drawn yet.")
    blocks.append(Form(((Field("Signed, for High Command"), Field("Handed in at", share=20)),)))
    return Paper(
        f"{compiled.side(side).adjective} order sheet",
        tuple(blocks),
        subtitle=view.date,
        needed=_due(view, side),
        with_map=True,
    )


def air_orders(compiled: CompiledScenario, view: TunisView, side: SideId) -> Paper:
    rows = tuple(
        (Field(squadron.aircraft, name), squadron.base or "None", squadron.mission or "", "")
        for name, squadron in view.squadrons.items()
    )
    head = ("Squadron", "Base", "Fly to one box (blank: it stays down)", "New base")
    table = Tabular(head, rows, (20, 20, 37, 23), True)
    title = f"{compiled.side(side).adjective} air orders"
    return Paper(title, (table,), subtitle=view.date, needed=_due(view, side))


def _how(compiled: CompiledScenario) -> Note:
    return Note(
        "A unit with nothing written holds. A motorised unit has "
        f"{count(len(compiled.pulses), 'pulse')}, and a road costs one; a unit on foot takes one "
        "road (T9). With no way named, it takes the quickest (T14)."
    )


def _due(view: TunisView, side: SideId) -> bool:
    return view.step == "orders" and side not in view.locked


def _weather(compiled: CompiledScenario, view: TunisView) -> str:
    roll = view.weather_today
    sky = "Not rolled yet" if roll is None else capital(compiled.weather.sky(roll.poor))
    return " ".join((f"{sky}.", *effects(compiled)[: view.poor_days]))


def _route(unit: UnitView) -> tuple[str, str]:
    return "".join(unit.route[-1:]), ", ".join(unit.route[:-1])


def _coming_on(
    compiled: CompiledScenario, view: TunisView, unit: UnitView
) -> tuple[str | Field, ...]:
    listed = unit.listed or unit.mobility
    entries = tuple(b for b in compiled.entries_of[unit.side] if b not in view.closed_entries)
    if unit.box or unit.assault:
        where = Field("", cards.whereabouts(view, unit))
    else:
        where = Field("", options=entries) if entries else Field("No entry is open", shaded=True)
    name = Field(listed.capitalize(), f"{unit.id} · {unit.short}")
    return name, where, _other_way(compiled, view, unit), *_route(unit)


def _other_way(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> Field:
    if unit.listed in entry.ASSAULT_KIND and not unit.box:
        if not view.drops_possible:
            return Field("Not in this weather", shaded=True)
        return Field("Or drop on" if unit.listed == "airborne" else "Or land at")
    if unit.commandeer_die is not None:
        return Field(
            "Found vehicles" if unit.mobility == "motorised" else "Found no vehicles", shaded=True
        )
    if needs := _commandeer_needs(compiled, view, unit):
        return Field(f"On a roll of {needs} or less", options=("Commandeer",))
    return Field("", shaded=True)


def _commandeer_needs(compiled: CompiledScenario, view: TunisView, unit: UnitView) -> int:
    """T12: the highest die that finds vehicles, or 0 for a unit that may not roll."""
    if unit.entering:
        return max(0, unit.commandeer_needs or 0)
    in_time = view.day <= len(compiled.tables.commandeer_at_most)
    allowed = unit.side in compiled.tables.may_commandeer and unit.listed == "foot"
    if allowed and in_time and _depots(compiled, view, unit.side):
        return max(0, entry.commandeer_needs(compiled, view.day, unit.nation))
    return 0


def _depots(compiled: CompiledScenario, view: TunisView, side: SideId) -> list[str]:
    entries = compiled.entries_of[side]
    return [b for b in entries if compiled.boxes[b].vehicles and b not in view.closed_entries]


def _limits(
    compiled: CompiledScenario, view: TunisView, side: SideId, coming: list[UnitView]
) -> list[Block]:
    kinds, notes = {unit.listed for unit in coming if view.drops_possible}, []
    if closed := [box for box in compiled.entries_of[side] if box in view.closed_entries]:
        notes.append(f"Closed, since only the enemy is there: {listing(closed)} (T7).")
    if "airborne" in kinds:
        barred = listing((b.name for b in compiled.boxes.values() if side in b.no_drop), "or")
        notes.append(f"Drop on any box{f' but {barred}' * bool(barred)} (T11).")
    if "amphibious" in kinds:
        beaches = listing(sorted(entry.assault_boxes(compiled, side, "landing")), "or", 20)
        notes.append(f"Land at {beaches} (T11)." if beaches else "No beach is open (T11).")
    if any(_commandeer_needs(compiled, view, unit) for unit in coming):
        ours = cards.rebuilt(compiled, "commandeer_at_most")
        depots = listing(_depots(compiled, view, side), "or")
        notes.append(f"Commandeer only at {depots} (T12). Staff roll for it{ours}.")
    return [Note(" ".join(notes))] if notes else []


def _on_the_map(view: TunisView, unit: UnitView) -> tuple[str | Field, ...]:
    pace: str = unit.mobility if unit.rides else "foot"
    pace += f", under {unit.attached_to}" * bool(unit.attached_to)
    stands = "" if unit.stands is None else str(sum(unit.stands.values()))
    known = (
        Field(capital(pace), f"{unit.id} · {unit.short}"),
        Field("Cut off" * unit.cut_off, str(unit.box)),
        f"up to {stands}" if unit.losses_due else stands,
    )
    if unit.lifting:
        return (*known, "Stay and lift mines and wire", "")
    if unit.unfinished and not unit.route:
        return (*known, Field("", options=(f"Resume, to {unit.unfinished[-1]}",)), "")
    if unit.route or not any((w.unit, w.box) == (unit.id, unit.box) for w in view.works):
        return (*known, *_route(unit))
    return (*known, Field("", options=("Lift its mines and wire",)), "")
