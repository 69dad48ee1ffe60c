"""The day in the hall: its hours, and the battles that have clocks."""

from tunisgui.engine.text import count, listing
from tunisgui.presentation.controls import Action, Show
from tunisgui.presentation.picture import Cue, Sitting
from tunisgui.presentation.schedule import Chore, Hours, Schedule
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


def schedule(compiled: CompiledScenario, view: TunisView) -> Schedule:
    """T5. Once a day's battles are over, the hall waits for the next day's orders."""
    fighting = view.step == "battles" and any(b.result is None for b in view.battles.values())
    over = view.step in ("battles", "reorganise", "finished") and not fighting
    last = view.day if view.last_day else view.days
    hours = tuple(_hours(compiled, day) for day in range(view.day + over, last + 1))
    attended = bool(view.hall.people)
    if fighting:
        return Schedule(hours, "results", attended, _chores(view))
    return Schedule(hours, "start" if view.step == "movement" else "orders", attended)


def _hours(compiled: CompiledScenario, day: int) -> Hours:
    """A day beyond the timetable follows the one before, with an hour between."""
    times, length = compiled.tables.timetable, compiled.tables.day_minutes
    starts = [time.hour * 60 + time.minute for time in times[:day]] or [0]
    return Hours(f"Day {day}", starts[-1] + (day - len(starts)) * (length + 60), length)


def before_play(view: TunisView) -> bool:
    """A battle with no table may be held over or settled before the others begin."""
    return not any(table and view.battles[box].result for box, table in view.hall.table_of.items())


def _chores(view: TunisView) -> tuple[Chore, ...]:
    hall = view.hall
    tables = sum(table is not None for table in hall.table_of.values())
    if not (hall.people and tables and before_play(view)):
        return ()
    left = [b for b, table in hall.table_of.items() if not (table or view.battles[b].result)]
    unseated = [f"No table for {listing(left)}: hold over or settle, with F10."] if left else []
    return (
        Chore(
            f"{view.day} seating",
            "seating",
            f"Seat the players at {count(tables, 'table')}",
            " ".join((*unseated, *hall.warnings)) or "The projector shows each player's table.",
            "Seating is right",
            (Action("Change it", Show("hall")),),
        ),
        Chore(
            f"{view.day} briefs",
            "briefs",
            "Print the briefs",
            "Each table needs its referee's sheets and a brief for each side.",
            "Print them",
        ),
        Chore(
            f"{view.day} clocks",
            "clocks",
            "Start the clocks",
            "Late arrivals are cued from the moment that play starts.",
            "Start the clocks",
        ),
    )
