"""T27: squadrons, their bases, and their missions."""

from collections.abc import Iterator

from tunisgui.engine.text import count, listing, runs
from tunisgui.presentation.controls import Focus
from tunisgui.presentation.panels import Row, Section
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.rules.air import grounded


def summary(compiled: CompiledScenario, view: TunisView) -> str:
    return count(sum(bool(squadron.mission) for squadron in view.squadrons.values()), "mission")


def sections(compiled: CompiledScenario, view: TunisView, _: Focus) -> Iterator[Section]:
    if compiled.weather.stops_air(view.poor_days):
        yield Section("", [Row(f"There is {grounded(compiled)} (T8).", tone="danger")])
    elif view.squadrons:
        hint = "Send a squadron to a box, or select it to rebase it."
        yield Section("", [Row(hint, tone="muted")])
    for side in filter(view.commands, SIDES):
        lines = [
            f"{box}, {len(field.squadrons)} of {field.capacity}: "
            + (listing(runs(field.squadrons)) or "empty")
            if field.capacity
            else f"{box}: closed by the weather (T8)"
            for box, field in view.airfields.items()
            if field.side == side
        ]
        if idle := [n for n, s in view.squadrons.items() if s.side == side and s.base is None]:
            lines.append(f"Waiting for a base: {listing(runs(idle))}")
        rows = [Row("\n".join(lines), tone="small")]
        yield Section(compiled.side(side).name, rows, tray=(side, "air"))
