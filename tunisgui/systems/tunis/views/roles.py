"""What a table referee and a tactical commander may know, and may do."""

from collections.abc import Callable, Iterable
from typing import Any

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.engine.roles import Role
from tunisgui.engine.value import Command
from tunisgui.systems.tunis.language import commands as c
from tunisgui.systems.tunis.model.role_views import CommanderView, RefereeView
from tunisgui.systems.tunis.model.view import TunisView, UnitView

_ON_A_COUNTER = (
    "id",
    "name",
    "short",
    "side",
    "nation",
    "size",
    "type",
    "mobility",
    "status",
    "box",
)
_ON_A_TABLE = (
    *("stands", "stores", "capacity", "load", "dry", "losses_due", "doomed"),
    *("attached_to", "mixed", "foreign_guns", "cut_off", "effect"),
)


def view_for(role: Role, view_of: Callable[[str], TunisView]) -> TunisView:
    if role.kind == "referee" and role.table:
        return _referee(role.table, view_of(PUBLIC), view_of(STAFF))
    if role.kind == "commander" and role.side and role.person:
        return _commander(role.person, view_of(PUBLIC), view_of(role.side))
    return view_of(role.audience)


def _copied(unit: UnitView, *names: Iterable[str]) -> UnitView:
    return UnitView(**{name: getattr(unit, name) for some in names for name in some})


def _referee(table: int, public: TunisView, staff: TunisView) -> RefereeView:
    """A battle's slips stay with its table until the next movement."""
    day = staff.day - 1 if staff.step in ("draw", "orders") else staff.day
    fights = tuple(fight for fight in staff.fights if (fight.day, fight.table) == (day, table))
    box = next((box for box, number in staff.hall.table_of.items() if number == table), None)
    units = dict(public.units)
    for fight in fights:
        for unit in (staff.units[name] for name in fight.units):
            shown = _copied(unit, _ON_A_COUNTER, _ON_A_TABLE if box else ())
            if not box:  # where it has gone since may be a secret
                known = public.units.get(unit.id) or shown.replace(box=fight.box, status="on-map")
                shown = shown.replace(box=known.box, status=known.status)
            units[unit.id] = shown.replace(
                casualties=tuple(slip for slip in unit.casualties if slip.day == day),
                regrouping={day: unit.regrouping[day]} if day in unit.regrouping else {},
            )
    values: dict[str, Any] = vars(public) | {
        "table": table,
        "box": box,
        "units": units,
        "fights": fights,
    }
    if box and box in staff.battles:
        hall, battle = staff.hall, staff.battles[box]
        units |= {
            name: _copied(staff.units[name], _ON_A_COUNTER, _ON_A_TABLE)
            for name in battle.arrivals
            if not fights
        }
        values |= {
            "battles": public.battles | {box: battle},
            "works": tuple(works for works in staff.works if works.box == box),
            "sent_back": {b: why for b, why in staff.sent_back.items() if b == box},
            "hall": public.hall.replace(
                table_of=public.hall.table_of | {box: table},
                seats=tuple(seat for seat in hall.seats if seat.battle == box),
                terrain={b: dice for b, dice in hall.terrain.items() if b == box},
            ),
        }
    return RefereeView.model_construct(**values)


def _commander(person: str, public: TunisView, side: TunisView) -> CommanderView:
    seat = next((seat for seat in side.hall.seats if seat.name == person), None)
    own = [name for name, player in side.hall.players.items() if player == person]
    own += [name for name in (seat.units if seat else ()) if name not in own]
    box = seat.battle if seat and seat.battle in side.battles else None
    met = side.battles[box].arrivals if box else {}
    boxes = {side.units[name].box for name in own if not side.units[name].entering}
    near = {
        unit.id: _copied(unit, _ON_A_COUNTER)
        for unit in side.units.values()
        if unit.id in met
        or (unit.side == side.audience and unit.box and unit.box in boxes and not unit.entering)
    }
    values: dict[str, Any] = vars(public) | {
        "side": side.audience,
        "own": tuple(own),
        "box": box,
        "units": near | public.units | {name: side.units[name] for name in own},
        "fought": {name: seen for name, seen in side.fought.items() if name in met},
        "proposals": {name: into for name, into in side.proposals.items() if name in own},
    }
    if box:
        values["battles"] = public.battles | {box: side.battles[box].replace(withdrawals={})}
    return CommanderView.model_construct(**values)


def authority(view: TunisView, command: Command) -> str:
    """The audience in whose name the seat gives the command."""
    if isinstance(view, CommanderView):
        if isinstance(command, c.Propose) and command.unit in view.own:
            return view.side
        raise IllegalError("A commander only proposes mergers of their own units.", "T23")
    if isinstance(view, RefereeView) and _at_the_table(view, command):
        return STAFF
    raise IllegalError("A referee gives only the results of their own table.", "T19")


def _at_the_table(view: RefereeView, command: Command) -> bool:
    fought = {name: fight.day for fight in view.fights for name in fight.units}
    here = fought if view.box else {}
    match command:
        case c.Win() | c.Continues() | c.Withdraw() | c.GrantExits():
            return command.box == view.box
        case c.Regroup(unit=str(name), day=None):  # with none due here, it would take an older slip
            return name in fought and bool(view.units[name].regrouping)
        case c.Losses() | c.Regroup():
            return command.unit in fought and command.day in (None, fought[command.unit])
        case c.Motorise():
            return command.unit in fought and command.trucks_from in (None, *fought)
        case c.Lay() | c.Effect():
            return command.unit in here
        case c.Destroyed():
            return all(name in fought for name in command.units)
    return False
