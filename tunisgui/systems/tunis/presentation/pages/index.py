"""Which pages, forms and keys each role has."""

from collections.abc import Sequence

from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.presentation.controls import Action, Focus, Open, Prompt, Shortcut, Show
from tunisgui.presentation.forms import NO_SUCH_FORM, InputForm, Typed
from tunisgui.presentation.panels import Page, Section
from tunisgui.systems.tunis.language.commands import Regroup
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.role_views import CommanderView, RefereeView
from tunisgui.systems.tunis.model.view import TunisView
from tunisgui.systems.tunis.presentation.pages import (
    air,
    battles,
    commander,
    forces,
    hall,
    orders,
    pulses,
    referee,
    reinforcements,
    result,
    victory,
    weather,
)

_PAGES = (
    (weather, Page("weather", "Weather", always=True)),
    (reinforcements, Page("reinforcements", "Reinforcements", always=True)),
    (pulses, Page("pulses", "Pulses", always=True, shows_motion=True)),
    (victory, Page("victory", "Victory points", always=True)),
    (battles, Page("battles", "Battles", follows=True)),
    (forces, Page("forces", "Forces", follows=True)),
    (air, Page("air", "Air")),
    (orders, Page("orders", "Orders", window="tabs")),
    (hall, Page("hall", "The hall", window="columns")),
)
_NEXT_RESULT = Open("result", as_staff=True)
_FORMS = {  # by name, and by the number of things that each is about
    ("draw", 0): reinforcements.draw_form,
    ("commandeer", 1): reinforcements.commandeer_form,
    ("rolloff", 1): pulses.rolloff_form,
    ("order", 1): orders.order_form,
    ("result", 0): result.result_form,
    ("result", 2): result.result_form,
    ("exits", 1): referee.exits_form,
    ("join", 0): hall.join_form,
    ("tables", 0): hall.tables_form,
}


def pages(compiled: CompiledScenario, view: TunisView) -> list[Page]:
    if isinstance(view, RefereeView):
        return [Page("brief", "Brief"), Page("result", "Result")]
    if isinstance(view, CommanderView):
        return [Page("unit", "Your unit")]
    wanted = {"air": compiled.air, "hall": view.audience == STAFF}
    wanted |= dict.fromkeys(("orders", "forces"), view.audience != PUBLIC)
    return [
        page._replace(summary=module.summary(compiled, view))
        for module, page in _PAGES
        if wanted.get(page.key, True)
    ]


def sections(
    compiled: CompiledScenario, view: TunisView, key: str, focus: Focus
) -> Sequence[Section]:
    if isinstance(view, RefereeView):
        return list((referee.brief if key == "brief" else referee.result)(compiled, view))
    if isinstance(view, CommanderView):
        return list(commander.sections(compiled, view))
    [module] = (module for module, page in _PAGES if page.key == key)
    return list(module.sections(compiled, view, focus))


def form(
    compiled: CompiledScenario, view: TunisView, request: Open, typed: Typed, focus: Focus
) -> InputForm:
    if request == _NEXT_RESULT and (fight := result.next_fight(view, focus.places)):
        request = request._replace(about=(fight.box, str(fight.day)))
    if make := _FORMS.get((request.name, len(request.about))):
        return make(compiled, view, request.about, typed)._replace(pinned=request)
    return NO_SUCH_FORM  # another device may ask for anything


def shortcuts(compiled: CompiledScenario, view: TunisView, umpire: bool) -> list[Shortcut]:
    keys = []
    if umpire:
        keys.append(Shortcut(battles.result_form(compiled, view, "Result &form…"), "F2"))
    if umpire and compiled.counting:
        keys.append(Shortcut(Action("Confirm the re&grouping", Regroup()), "F3"))
    if view.audience != PUBLIC:
        keys.append(Shortcut(Action("&Order table…", Show("orders")), "F4"))
    if view.audience == STAFF:
        keys.append(Shortcut(Action("Roster and &tables…", Show("hall")), "F10", "H&all"))
    return keys


def role_prompt(compiled: CompiledScenario, view: TunisView) -> Prompt:
    if isinstance(view, RefereeView):
        return referee.prompt(compiled, view)
    assert isinstance(view, CommanderView)
    return commander.prompt(compiled, view)
