"""T27: squadrons, their bases, and missions dragged to a box."""

from PySide6.QtWidgets import QLayout

from tunisgui.engine.text import listing, runs
from tunisgui.scenario.sides import SIDES
from tunisgui.systems.tunis.model.words import WINTER
from tunisgui.ui.docks.tray import Tray
from tunisgui.ui.panels.tunis.base import TunisPanel
from tunisgui.ui.widgets import Item, column, heading, label, set_role


class AirPanel(TunisPanel):
    key, title = "air", "Air"

    def wanted(self) -> bool:
        return self.compiled.air

    def build(self) -> QLayout:
        sides = [side for side in SIDES if self.view.commands(side)]
        self.state = label("")
        self.trays = {side: Tray(self.session, self.board, side, "air") for side in sides}
        self.bases = {side: label("", "small") for side in sides}
        items: list[Item] = [self.state]
        for side, tray in self.trays.items():
            tray.setAccessibleName(f"{self.compiled.side(side).adjective} squadrons")
            items += [heading(self.compiled.side(side).name), tray, self.bases[side]]
        return column(*items, None, margin=8, spacing=3)

    def refresh(self) -> None:
        view = self.view
        grounded = view.poor_days >= WINTER
        set_role(self.state, "danger" if grounded else "muted")
        self.state.setText(
            "No air support from the third poor day (T8)."
            if grounded
            else "Drag a squadron to a box. Right-click to rebase it."
            if view.squadrons
            else "No squadrons to show."
        )
        for side, tray in self.trays.items():
            tray.refresh()
            lines = [
                f"{box}, {len(field.squadrons)} of {field.capacity}: "
                + (listing(runs(field.squadrons)) or "empty")
                if field.capacity
                else f"{box}: closed by mud (T8)"
                for box, field in view.airfields.items()
                if field.side == side
            ]
            idle = [n for n, s in view.squadrons.items() if s.side == side and s.base is None]
            lines += [f"Waiting for a base: {listing(runs(idle))}"] * bool(idle)
            self.bases[side].setText("\n".join(lines))
