"""Legal commands chosen at random from what the window would offer."""

from collections.abc import Iterator
from random import Random

from tunisgui.engine.value import Command
from tunisgui.geometry import plane as geometry
from tunisgui.presentation.controls import Fill, as_command, commands_in
from tunisgui.presentation.drag import Grab
from tunisgui.presentation.picture import spot_point
from tunisgui.systems.crete.language import commands as c
from tunisgui.systems.crete.presentation import dragging, due, panels
from tunisgui.systems.crete.presentation.offers import Offers
from tunisgui.systems.crete.presentation.presenter import CretePresenter

_MOVE_ON = 0.45
_TRIES = 4


def random_command(presenter: CretePresenter, offers: Offers, rng: Random) -> Command | None:
    if offers.state.step == "finished":
        return None
    for _ in range(_TRIES * (not offers.staff or rng.random() > _MOVE_ON)):
        if found := [each for each in _some(presenter, offers, rng) if not isinstance(each, c.End)]:
            return rng.choice(found)
    actions = due.prompt(offers).actions
    return as_command(actions[0].command) if actions else None


def _some(presenter: CretePresenter, offers: Offers, rng: Random) -> Iterator[Command]:
    picture = presenter.picture(offers.view)
    counters = rng.choice((picture.counters, picture.tray))
    if not counters or rng.random() < 0.3:
        for section in rng.choice(list(panels.PAGES.values()))(offers):
            yield from commands_in(
                [*section.actions, *(a for r in section.rows for a in r.actions)]
            )
        return
    counter = rng.choice(counters)
    if rng.random() < 0.4:
        yield from commands_in(presenter.actions(offers.view, [counter.id]))
        return
    width, depth = offers.ground.size
    anywhere = geometry.rounded((rng.uniform(0, width), rng.uniform(0, depth)))
    at = rng.choice([anywhere, *(feature.at for feature in offers.ground.named.values())])
    if counter.place and counter.id in offers.state.stands:
        step = geometry.toward(spot_point(counter.place), rng.uniform(0, 360), rng.uniform(1, 12))
        at = offers.ground.clamped(step)
    for command in dragging.preview(offers, Grab((counter.id,)), at).commands:
        if not isinstance(command, Fill):
            yield as_command(command)
        elif command.command not in (c.Drop, c.MoveAnyway):  # a drop's form still lacks its pin
            yield command.command(**command.given or {})
