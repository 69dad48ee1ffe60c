"""The selected counters or place."""

from PySide6.QtWidgets import QLayout

from tunisgui.engine.text import listing
from tunisgui.ui.docks.panel import Panel
from tunisgui.ui.inputs import pairs
from tunisgui.ui.widgets import Item, Shelf, action_rows, column, label


class SelectionPanel(Panel):
    key, title, leads = "selection", "Selection", False
    _idle = False

    def build(self) -> QLayout:
        self._shelf = Shelf()
        self.session.selected.connect(self.catch_up)
        return column(self._shelf, None, margin=10)

    def refresh(self) -> None:
        session = self.session
        presenter, view, selection = session.presenter, session.view, session.selection
        was_idle, self._idle = self._idle, not (selection or session.place)
        if was_idle and self._idle:  # new widgets would lay out every dock again
            return
        items: list[Item]
        details: list[Item] = []
        if len(selection) > 1:
            titles = (presenter.counter_card(view, name).title for name in selection)
            items = [label(f"{len(selection)} counters", "title"), label(listing(titles, most=20))]
        elif selection or session.place:
            card = (
                presenter.counter_card(view, selection[0])
                if selection
                else presenter.place_card(view, str(session.place))
            )
            items = [label(card.title, "title"), label(card.subtitle, "muted")]
            details = [pairs(card.rows)]
        else:
            hint = (
                "Click a counter or a place to read about it. Click a stack to fan it out.\n\n"
                "Ctrl+click adds a counter to the selection; Shift+drag selects an area. "
                "Right-click a place to send the selection there."
            )
            items = [label(hint, "muted")]
        rows = action_rows(session.snapshot.actions(selection), session.give)
        # The buttons come first, so that a short dock never hides them.
        self._shelf.hold(column(*items, *rows, *details, spacing=3))
