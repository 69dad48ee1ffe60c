"""What a table referee and a tactical commander are shown."""

from tunisgui.scenario.sides import SideId
from tunisgui.systems.tunis.model.view import TunisView


class RefereeView(TunisView, frozen=True):
    """The public's view, and all about one table."""

    table: int
    box: str | None  # of its battle today


class CommanderView(TunisView, frozen=True):
    """The public's view, and what the side knows of one player's units and table."""

    side: SideId
    own: tuple[str, ...]
    box: str | None  # of the battle at which the player sits
