"""The cards as they are printed, and shown on the laptop."""

from collections.abc import Sequence

import segno

from tunisgui.presentation.paper import Drawing, Note, Paper
from tunisgui.presentation.templates import render
from tunisgui.web.sharing import Sharing, Standing

_TO_A_SHEET = 8


def cards_svg(sharing: Sharing, seats: Sequence[Standing], across: int = 1, down: int = 1) -> str:
    system = sharing.host.system
    sides = {side.id: side.name for side in system.sides}
    cards = [
        {
            "name": seat.post.name,
            "duty": f"Commander, {sides[role.side]}" if role.person and role.side else "",
            "code": seat.card.printed_code,
            "qr": segno.make_qr(sharing.link(seat.card), error="m").matrix,
            "open": role.kind == "public",
        }
        for seat in seats
        if seat.card and (role := seat.post.role)
    ]
    address, title = sharing.url.removeprefix("http://"), system.scenario.title
    return render(
        "web/cards.svg", cards=cards, across=across, down=down, address=address, title=title
    )


def card_sheets(sharing: Sharing, seats: Sequence[Standing]) -> list[Paper]:
    note = Note("Cut them apart, and hand each to its owner. Whoever scans a card takes its seat.")
    seats = [seat for seat in seats if seat.card]
    return [
        Paper(
            f"Cards: {some[0].post.name}" + f" to {some[-1].post.name}" * (len(some) > 1),
            (note, Drawing(cards_svg(sharing, some, 2, _TO_A_SHEET // 2), "Cards")),
            one_page=True,
        )
        for start in range(0, len(seats), _TO_A_SHEET)
        if (some := seats[start : start + _TO_A_SHEET])
    ]
