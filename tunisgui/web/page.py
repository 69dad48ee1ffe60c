"""A seat's page, in parts. The browser is sent only the parts that it lacks."""

import hashlib
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple

from pydantic_core import to_json

from tunisgui.engine.report import LogEntry
from tunisgui.engine.roles import Role
from tunisgui.geometry.plane import Point
from tunisgui.hall.clocks import Call, Countdown
from tunisgui.presentation.controls import (
    ANY_COMMAND,
    Action,
    Blanks,
    FormRequest,
    Paste,
    Prompt,
    Show,
)
from tunisgui.presentation.drag import Preview
from tunisgui.presentation.forms import InputForm, Typed
from tunisgui.presentation.panels import Section
from tunisgui.presentation.picture import Card, Counter, Sitting
from tunisgui.presentation.posts import by_touch
from tunisgui.presentation.running_order import NOTICE
from tunisgui.presentation.show import Slide
from tunisgui.presentation.templates import render
from tunisgui.web import limits
from tunisgui.web import sharing as shared
from tunisgui.web.buttons import Button, buttons, compact, data_link, form_key, form_request
from tunisgui.web.card_sheet import cards_svg
from tunisgui.web.look import Hand, Look
from tunisgui.web.map_svg import MapDrawing
from tunisgui.web.sharing import Sharing

MAP, MORE, LOG, CLOCKS, PHONES = "map", "more", "log", "clocks", "phones"
_BAR_LETTERS = 41  # that fit across 360 pixels
_MOST_LOGGED = 60


class Tab(NamedTuple):
    key: str
    title: str
    summary: str = ""


class TableClock(NamedTuple):
    sitting: Sitting
    elapsed: float | None
    running: bool


class Time(NamedTuple):
    countdown: Countdown | None
    clocks: list[TableClock]
    calls: list[Call]


class ShownForm(NamedTuple):
    key: str
    form: InputForm
    touched: bool
    fixed: Typed


def _digest(value: object) -> str:
    return hashlib.blake2b(str(value).encode(errors="replace"), digest_size=6).hexdigest()


class Pages:
    """Its methods run on one thread."""

    def __init__(self, sharing: Sharing) -> None:
        self.sharing = sharing
        system = sharing.host.system
        self.map = MapDrawing(system.presenter.base_map, system.sides)
        self._drawn: dict[Role, tuple[object, str]] = {}
        self._sent: dict[Role, tuple[str, bytes]] = {}

    def stamp(self, role: Role) -> str:
        return Page(self, role, Look(), {}).stamp

    def answer(
        self,
        role: Role,
        look: Look,
        drafts: Mapping[str, Typed],
        have: Mapping[str, str],
        wide: bool,
    ) -> dict[str, object]:
        page = Page(self, role, look, drafts, wide)
        parts = {name: (_digest(html), html) for name, html in page.parts().items()}
        return {
            "stamp": page.stamp,
            "revision": page.snapshot.revision,
            "title": f"{page.name} – {self.map.base_map.title}",
            "look": page.look.model_dump(),
            "parts": {name: part for name, part in parts.items() if have.get(name) != part[0]},
        }

    def for_script(self, role: Role) -> bytes:
        snapshot = self.sharing.seat(role).snapshot()
        if self._sent.get(role, ("",))[0] != snapshot.revision:
            self._sent[role] = snapshot.revision, to_json(snapshot.as_json())
        return self._sent[role][1]

    def state_layer(self, page: "Page") -> str:
        picture, presenter = page.snapshot.picture, page.presenter
        for overlay in page.look.overlays:
            picture = presenter.overlaid(picture, page.snapshot.view, overlay)
        if self._drawn.get(page.role, (None,))[0] != picture:
            self._drawn[page.role] = picture, self.map.state(picture)
        return self._drawn[page.role][1]


class Page:
    """What the templates read."""

    most_letters = limits.SHEET_LETTERS

    def __init__(
        self, pages: Pages, role: Role, look: Look, drafts: Mapping[str, Typed], wide: bool = False
    ) -> None:
        self._pages, self.role, self._asked, self._drafts = pages, role, look, drafts
        self.sharing, self.map = pages.sharing, pages.map
        self.seat = self.sharing.seat(role)
        self.snapshot = self.seat.snapshot()
        self.presenter = self.seat.system.presenter
        self.has_map = role.kind != "referee"
        self.wide = wide and self.has_map
        self.name = self.sharing.seat_name(role) or ""

    @cached_property
    def stamp(self) -> str:
        time = self.time
        clocks = [(c.sitting.key, c.running, c.elapsed and c.elapsed // 60) for c in time.clocks]
        shown: list[object] = [
            self.snapshot.revision,
            time.countdown,
            self.notice,
            clocks,
            *map(str, time.calls),
        ]
        if self.role.kind == "staff":
            knocks = [knock.number for knock in self.sharing.door.knocks()]
            shown += [self.sharing.standings(), knocks, self.sharing.door.turned_away.copy()]
        return _digest(shown)

    def parts(self) -> dict[str, str]:
        draw = partial(
            render,
            page=self,
            buttons=self.buttons,
            json=compact,
            by_touch=by_touch,
            data_link=data_link,
        )
        names = ("head", "banner", "alerts", "tabs", "panel", "dialog")
        parts = {name: draw(f"web/{name}.html") for name in names}
        if self.has_map and (self.wide or self.look.tab == MAP):
            look, hand = self.look, self.hand
            stops = [*look.via, *filter(None, [look.target])]
            parts |= {
                "tray": draw("web/tray.html"),
                "selection": draw("web/selection.html"),
                "base": self.map.base,
                "state": self._pages.state_layer(self),
                "hand": self.map.hand(hand.focus.places[0], self.lit, stops, self.preview),
            }
        return parts

    @cached_property
    def hand(self) -> Hand:
        return Hand(self.seat, self.snapshot, self._asked)

    @cached_property
    def look(self) -> Look:
        look, keys = self.hand.look, [tab.key for tab in self.tabs]
        if self.wide and look.stage != self._asked.stage and self.prompt.panel in keys:
            look = look.model_copy(update={"tab": self.prompt.panel})  # as the window's docks do
        if look.tab not in keys and (look.tab != MORE or self.bar == self.tabs):
            look = look.model_copy(update={"tab": keys[0]})
        if look.dialog:  # from now on, the form stays on the subject that it opened with
            look = look.model_copy(update={"dialog": self.form(form_request(look.dialog)).key})
        return look

    @cached_property
    def preview(self) -> Preview | None:
        return self.hand.preview()

    @cached_property
    def lit(self) -> dict[str, str]:
        return self.hand.reach()

    @property
    def asked_by_drop(self) -> list[Action]:
        """Some moves need a form filled in first."""
        return [Action("Go on…", self.preview.commands[0])] if self.preview else []

    @cached_property
    def prompt(self) -> Prompt:
        prompt = self.snapshot.prompt
        if not self.role.is_audience:  # theirs is written for a phone, and may quote staff
            return prompt
        return self.seat.system.phone_prompt(self.snapshot.view, prompt)

    def buttons(self, actions: Iterable[Action]) -> tuple[Button, ...]:
        """Once real dice or boxes are typed, the button that would roll for them sends them."""
        found = list(buttons(actions, self.look))
        for shown in self._typed_instead:
            form, typed = shown.form, (field.value for field in shown.form.fields if field.value)
            action = Action(f"{form.button}: {', '.join(typed)}", style="primary")
            sends = Button(action, "button", {"data-fill": shown.key, "data-title": form.title})
            found = [sends if each.action.command == form.instead_of else each for each in found]
        return tuple(found)

    @cached_property
    def _typed_instead(self) -> list[ShownForm]:
        if self.role.kind != "staff" or not self._drafts:
            return []
        sections = self.snapshot.sections(self.prompt.panel) if self._has(self.prompt.panel) else ()
        forms = (self.form(row.form) for section in sections for row in section.rows if row.form)
        return [shown for shown in forms if shown.touched and shown.form.instead_of]

    @property
    def next_steps(self) -> tuple[Button, ...]:
        here = Show(self.look.tab)
        steps = self.buttons(
            a
            for a in self.prompt.actions
            if not (isinstance(a.command, Show) and a.command == here)
        )
        snapshot = self.snapshot
        if self.role.kind == "staff" and self.sharing.host.clocks.chore(
            snapshot.schedule, snapshot.sittings
        ):
            start = {"data-post": "/clock", "data-body": compact({"do": "start"})}
            return Button(Action("Start the clocks"), "button", start), *steps
        return steps

    def _has(self, key: str) -> bool:
        return any(page.key == key for page in self.snapshot.pages)

    @cached_property
    def tabs(self) -> list[Tab]:
        snapshot, staff = self.snapshot, self.role.kind == "staff"
        pages = sorted(snapshot.pages, key=lambda page: (page.always, not page.window))
        tabs = [Tab(page.key, page.title, page.summary) for page in pages]
        if self.slides:
            others = (tab for tab in tabs if tab.title not in self.slides)
            tabs = [*(Tab(title, title) for title in self.slides), *others]
        if self.has_map and not self.wide:
            tabs.insert(0 if self.role.is_audience else len(tabs), Tab(MAP, "Map"))
        if snapshot.keeps_time and self.presenter.clock_note:
            tabs.insert(1 if not staff else len(tabs), Tab(CLOCKS, "Clocks" if staff else "Clock"))
        if staff:
            tabs.append(Tab(PHONES, "Phones", shared.summary(self.sharing.standings())))
        return [*tabs, Tab(LOG, "Log")] if self.role.is_audience else tabs

    @cached_property
    def slides(self) -> dict[str, Slide]:
        """The public has the projector's pages."""
        if self.role.kind != "public":
            return {}
        programme = self.presenter.programme(self.snapshot.view)
        showing = {each.page for each in programme.order}
        slides = sorted(programme.slides, key=lambda slide: slide.title not in showing)
        return {slide.title: slide for slide in slides}

    @property
    def notice(self) -> str:
        """Everyone's, while it is on the projector."""
        host = self.sharing.host
        return str(host.metadata("notice") or "") if host.metadata("page") == NOTICE else ""

    @property
    def bar(self) -> list[Tab]:
        widths = list(accumulate(len(tab.title) + 2 for tab in self.tabs))
        if self.wide or widths[-1] <= _BAR_LETTERS:
            return self.tabs
        return [*self.tabs[: bisect(widths, _BAR_LETTERS - 6)], Tab(MORE, "More")]

    @cached_property
    def time(self) -> Time:
        snapshot, clocks = self.snapshot, self.sharing.host.clocks
        sittings = snapshot.sittings
        countdown = clocks.countdown(snapshot.schedule, sittings)
        if self.role.kind == "commander":
            sittings = [sitting for sitting in sittings if sitting.place == snapshot.prompt.focus]
        elif not snapshot.keeps_time:
            sittings = []
        shown = [TableClock(s, clocks.elapsed(s), clocks.running(s)) for s in sittings]
        return Time(countdown, shown, clocks.calls(sittings) if snapshot.keeps_time else [])

    @cached_property
    def sections(self) -> list[Section]:
        if not self._has(self.look.tab):
            return []
        return list(self.snapshot.sections(self.look.tab, self.hand.focus))

    @property
    def panes(self) -> list[str]:
        """Tabs within a page, if it has more than one."""
        tabbed = any(p.key == self.look.tab and p.window for p in self.snapshot.pages)
        panes = list(dict.fromkeys(section.pane for section in self.sections)) if tabbed else []
        return panes if len(panes) > 1 else []

    @property
    def log(self) -> Sequence[LogEntry]:
        return self.snapshot.log[::-1][:_MOST_LOGGED]

    @property
    def extras(self) -> list[Action]:
        """For whatever has no button of its own."""
        if self.role.kind not in ("staff", "high-command"):
            return []
        redo = self.snapshot.redo
        again = [Action(f"Redo: {redo}", f"redo {redo}")] if redo else []
        return [Action("Fill in any command…", Blanks(ANY_COMMAND)), *again]

    @property
    def dialog(self) -> ShownForm | None:
        return self.form(form_request(self.look.dialog)) if self.look.dialog else None

    def form(self, request: FormRequest | Paste, **fixed: str) -> ShownForm:
        typed = self._drafts.get(form_key(request), {})
        if why := limits.too_long(typed.values()):
            form = self.snapshot.form(request, fixed, self.hand.focus)._replace(problem=why)
        else:
            form = self.snapshot.form(request, {**typed, **fixed}, self.hand.focus)
        emptied = any(
            field.kind in ("tick", "count") and field.key in typed for field in form.fields
        )
        touched = emptied or any(typed.values())
        return ShownForm(form_key(form.pinned or request), form, touched, fixed)

    @property
    def asked(self) -> Point | None:
        """Where the prompt asks about."""
        return self.map.at(self.prompt.focus) if self.prompt.focus else None

    @property
    def home(self) -> Point:
        picture, view = self.snapshot.picture, self.snapshot.view
        own = [c for c in (*picture.counters, *picture.tray) if view.commands(c.side)]
        return self.asked or self.map.home(picture, own if self.role.kind == "high-command" else [])

    def tray(self, side: str = "", name: str | None = None) -> list[Counter]:
        """With no side, what is waiting to be put on the map by this seat."""
        tray, view = self.snapshot.picture.tray, self.snapshot.view
        if side:
            return [c for c in tray if (c.side, c.tray) == (side, name)]
        return [c for c in tray if view.commands(c.side) and not c.tray and not c.place]

    def card(self) -> Card | None:
        look, view = self.look, self.snapshot.view
        if len(look.counters) > 1:
            return Card(
                f"{len(look.counters)} counters", self.hand.focus.places[0] * self.map.boxes
            )
        if look.counters:
            return self.presenter.counter_card(view, look.counters[0])
        return self.presenter.place_card(view, look.place) if look.place else None

    def awaited(self) -> str:
        return shared.awaited(self.sharing.standings())

    def card_picture(self, seat: shared.Standing) -> str:
        return cards_svg(self.sharing, [seat])
