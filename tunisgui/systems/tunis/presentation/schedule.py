"""The day in the hall: its hours, and the battles that have clocks."""

from tunisgui.presentation.picture import Cue, Listing, Sitting
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.views.hall import compass


def sittings(compiled: CompiledScenario, view: TunisView) -> list[Sitting]:
    """T18: each seated battle, with a cue for every group that arrives after its start."""
    found = []
    for box, table in view.hall.table_of.items():
        groups: dict[tuple[int, str, str], list[str]] = {}
        for name, arrival in view.battles[box].arrivals.items():
            if arrival.minute and arrival.start:
                groups.setdefault((arrival.minute, arrival.start, arrival.manner), []).append(name)
        cues = []
        for (minute, start, manner), names in sorted(groups.items()):
            key, who = (
                f"{minute} {start}",
                f"{' '.join(names)}, {compass(compiled, box, start)} road",
            )
            later = Cue(
                f"{key} deployed", minute + compiled.tables.deploy_minutes, f"{who}, deployed"
            )
            cues.append(
                Cue(
                    f"{key} {manner} first",
                    minute,
                    f"{who}, {manner}",
                    later if manner == "travel march" else None,
                )
            )
        if table:
            fought = view.battles[box].result is not None
            found.append(Sitting(f"{view.day} {box}", table, box, () if fought else tuple(cues)))
    return sorted(found, key=lambda sitting: sitting.table or 0)


def timetable(compiled: CompiledScenario, view: TunisView) -> list[str]:
    """T5: today's hours, then the next day's."""
    times, length = compiled.tables.timetable, compiled.tables.day_minutes
    lines = []
    for day, start in list(enumerate(times, 1))[view.day - 1 : view.day + (not view.last_day)]:
        hour, minute = divmod((start.hour * 60 + start.minute + length) % (24 * 60), 60)
        lines.append(f"Day {day}: {start:%H:%M} to {hour:02}:{minute:02}")
    return lines


def find_your_table(view: TunisView) -> Listing:
    tables = view.hall.table_of
    rows = tuple(
        (
            seat.name,
            f"Table {tables[seat.battle]}" if seat.battle else seat.elsewhere,
            seat.battle or "",
        )
        for seat in sorted(view.hall.seats, key=lambda seat: seat.name.casefold())
    )
    by_table = tuple(
        (f"Table {n}", box) for n, box in sorted((n, b) for b, n in tables.items() if n)
    )
    return Listing("Find your table", rows or by_table, "Tables are given out when movement ends.")
