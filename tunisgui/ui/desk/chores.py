"""What the banner asks of staff between the movement and the first result."""

from PySide6.QtGui import QAction

from tunisgui.presentation.controls import Action, Intent, Prompt
from tunisgui.ui.projector.timekeeper import Timekeeper
from tunisgui.ui.widgets import Give

# What these buttons give in place of commands.
_DO, _PASS, _SLIP, _SKIP = _WAYS = "do", "pass", "slip", "skip"


class Chores:
    def __init__(self, timekeeper: Timekeeper, printing: QAction, give: Give) -> None:
        self._timekeeper, self._printing, self._give = timekeeper, printing, give
        self.changed = timekeeper.ticked

    def prompt(self) -> Prompt | None:
        keeper = self._timekeeper
        if (chore := keeper.chore) is None:
            return None
        text, actions = chore.text, [Action(chore.button, _DO), *chore.others]
        if chore.kind == "briefs":
            actions.append(Action("Go on", _PASS))
        elif chore.kind == "clocks" and (late := keeper.clocks.lateness(keeper.schedule)):
            text = f"Play is {late} min late. End it on time, or slip the timetable."
            actions.append(Action(f"Start, and end {late} min later", _SLIP))
        return Prompt(chore.title, text, (*actions, Action("Skip to results", _SKIP)))

    def give(self, way: Intent) -> None:
        """For the buttons of that prompt."""
        keeper = self._timekeeper
        if way not in _WAYS:
            self._give(way)
        elif chore := keeper.chore:
            keeper.clocks.tick_off(keeper.schedule.chores if way == _SKIP else [chore])
            if way == _SLIP:
                keeper.clocks.slip(keeper.clocks.lateness(keeper.schedule))
            if chore.kind == "clocks" and way != _SKIP:
                keeper.run(keeper.sittings, True)
            keeper.tick()
            if (chore.kind, way) == ("briefs", _DO):
                self._printing.trigger()
