"""What one page is looking at. The page keeps it and sends it; a tap is worked out here."""

import math
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from tunisgui.geometry.plane import Point
from tunisgui.host.seat import Seat
from tunisgui.host.snapshot import Snapshot
from tunisgui.presentation.controls import Focus
from tunisgui.presentation.drag import Grab, Preview
from tunisgui.presentation.picture import BaseMap, Counter, spot_name, spot_point

Name = Annotated[str, Field(max_length=200)]
Draft = dict[Name, str]
_MOST_VIA = 20


class Look(BaseModel, frozen=True):
    tab: Name = ""
    pane: Name = ""
    row: Name = ""
    counters: tuple[Name, ...] = Field((), max_length=200)
    tray: bool = False  # whether they were picked from the tray
    place: Name = ""
    via: tuple[Name, ...] = Field((), max_length=_MOST_VIA)
    target: Name = ""
    overlays: tuple[Name, ...] = Field((), max_length=5)
    dialog: str = ""  # a form's key
    tap: tuple[FiniteFloat, FiniteFloat] | None = None  # on the sheet
    stage: Name = ""


class Hand:
    """A look, checked against what its seat sees now: counters in hand, and where they may go."""

    def __init__(self, seat: Seat, snapshot: Snapshot, look: Look) -> None:
        self._presenter, self._snapshot = seat.system.presenter, snapshot
        self._map = self._presenter.base_map
        picture = snapshot.picture
        self.counters = {c.id: c for c in (*picture.tray, *picture.counters)}
        self.look = self._checked(look)
        if look.tap:
            self.look = self._tapped(look.tap)

    @property
    def focus(self) -> Focus:
        look = self.look
        place = self.counters[look.counters[0]].place if look.counters else look.place
        return Focus(look.counters, (place or "",), look.overlays)

    @property
    def holding(self) -> bool:
        return bool(self.look.counters) and all(map(self._is_own, self.look.counters))

    @property
    def neighbours(self) -> list[Counter]:
        """The stack that was tapped, from which some may be picked."""
        place = self.focus.places[0]
        on_map = self._snapshot.picture.counters
        return [] if self.look.tray else [c for c in on_map if c.place == place]

    def reach(self) -> dict[str, str]:
        if not self.holding:
            return {}
        return dict(self._presenter.reach(self._snapshot.view, self._grab))

    def goes_on(self, lit: dict[str, str]) -> bool:
        """Whether the target can be a waypoint: only some moves heed one."""
        grab = self._grab._replace(via=(*self.look.via, self.look.target))
        onward = dict(self._presenter.reach(self._snapshot.view, grab))
        return len(grab.via) <= _MOST_VIA and bool(onward) and onward != lit

    def preview(self) -> Preview | None:
        if not (self.holding and self.look.target):
            return None
        preview = self._presenter.preview(self._snapshot.view, self._grab, self.look.target)
        return self._snapshot.spelled(preview)

    def picking(self, counter: Counter, tray: bool = False) -> dict[str, object]:
        """The look after a tap on one counter of the stack or the tray."""
        held = self.look.counters if tray == self.look.tray else ()
        alike = [
            name
            for name in held
            if (self.counters[name].side, self.counters[name].tray) == (counter.side, counter.tray)
        ]
        stack = [c for c in self.neighbours if c.side == counter.side]
        if not tray and len(alike) == len(stack) > 1:
            chosen = [counter.id]
        elif counter.id in alike:
            chosen = [name for name in alike if name != counter.id]
        else:
            chosen = [*alike, counter.id]
        place = "" if tray else counter.place
        return {"counters": chosen, "tray": tray, "place": place, "target": "", "via": []}

    @property
    def _grab(self) -> Grab:
        return Grab(self.look.counters, self.look.tray, self.look.via)

    def _is_own(self, name: str) -> bool:
        return self._snapshot.view.commands(self.counters[name].side)

    def _checked(self, look: Look) -> Look:
        """A move that was half chosen in one step is not offered in the next."""
        picture, stage = self._snapshot.picture, self._snapshot.stage
        there = {c.id for c in (picture.tray if look.tray else picture.counters)}
        counters = tuple(name for name in dict.fromkeys(look.counters) if name in there)
        if look.stage != stage:
            look, counters = Look(tab=look.tab, overlays=look.overlays, dialog=look.dialog), ()
        return look.model_copy(
            update={
                "counters": counters,
                "tray": look.tray and bool(counters),
                "place": look.place * self._is_place(look.place),
                "target": look.target * (bool(counters) and self._is_place(look.target)),
                "via": tuple(filter(self._is_place, look.via)) if counters else (),
                "overlays": tuple(o for o in self._presenter.overlays if o in look.overlays),
                "tap": None,
                "stage": stage,
            }
        )

    def _is_place(self, name: str) -> bool:
        if self._map.places:
            return any(place.name == name for place in self._map.places)
        try:
            return _on_sheet(self._map, spot_point(name))
        except ValueError:
            return False

    def _tapped(self, point: Point) -> Look:
        look, base_map, counters = self.look, self._map, self._snapshot.picture.counters
        if base_map.places:
            spots = {place.name: (place.x, place.y) for place in base_map.places}
        else:
            spots = {c.place: spot_point(c.place) for c in counters if c.place}
        near = min(spots, key=lambda name: math.dist(spots[name], point), default="")
        if not near or math.dist(spots[near], point) > max(base_map.place_size) * 0.7:
            free = not base_map.places and _on_sheet(base_map, point)
            near = spot_name((round(point[0], 1), round(point[1], 1))) if free else ""
        there = [c for c in counters if c.place == near]
        own = [c for c in there if self._is_own(c.id)]
        if near and self.holding:
            aimed = self._presenter.preview(self._snapshot.view, self._grab, near)
            # A refusal is worth showing, unless the tap plainly picks up another stack.
            if (
                aimed.commands
                or not own
                or (look.tray and not self.counters[look.counters[0]].place)
            ):
                return look.model_copy(update={"target": near})
        chosen = tuple(c.id for c in own if c.side == own[0].side)
        update = {"counters": chosen, "tray": False, "place": near, "target": "", "via": ()}
        return look.model_copy(update=update)


def _on_sheet(base_map: BaseMap, point: Point) -> bool:
    return all(0 <= at <= most for at, most in zip(point, base_map.size, strict=True))
