"""A campaign for one side to play its turn in, at home. It is built from that side's view."""

import json
from pathlib import Path
from typing import NamedTuple

from tunisgui.engine.errors import CommandError, IllegalError
from tunisgui.engine.report import PUBLIC, STAFF, CommandContext
from tunisgui.engine.text import count, listing
from tunisgui.host.copy_mark import HEADING, copy_side
from tunisgui.host.host import Host, new_seed
from tunisgui.host.journal import Journal, lines_of
from tunisgui.host.posted_orders import as_sheet, heading_now
from tunisgui.presentation.controls import Action, Copy, Prompt
from tunisgui.storage.campaign_file import CampaignFile
from tunisgui.storage.record import Step


class Orders(NamedTuple):
    lines: list[str]
    whole: bool  # nothing has been tried out beyond them


def obstacle(host: Host, side: str) -> str:
    """Why there can be no copy for this audience, if there cannot."""
    system = host.system
    if not system.has_side_copies:
        return "This game has no copies for a side. Send the turn pack."
    if side not in (sides := [each.id for each in system.sides]):
        return f"A copy is for one side: choose {listing(sides, 'or')}."
    if copy_side(host.journal):
        return "This is a side's copy already. Only staff's campaign can make another."
    return ""


def write_copy(host: Host, side: str, path: Path) -> None:
    if why := obstacle(host, side):
        raise IllegalError(why)
    journal, system = host.journal, host.system
    known = type(system)(system.scenario_for(side))
    copy = Journal.opening(known, new_seed(), system.position(journal.view(side)))
    steps = [copy.last]
    for step in journal.line():
        if journal.entry(step, side).report:
            steps.append(_as_heard(step, side, len(steps)))
    copy = copy.replace(steps=tuple(steps), head=steps[-1].id, tip=steps[-1].id)
    copy = copy.remembering(HEADING, str(heading_now(journal, side)))
    CampaignFile.create(path, copy.record).close()


def _as_heard(step: Step, side: str, id: int) -> Step:
    """For the log alone. It changes nothing, and is joined to the opening, out of undo's reach."""
    lines = [
        line._replace(to=None if line.reaches(PUBLIC) else (STAFF, side))
        for line in lines_of(step)
        if line.reaches(side)
    ]
    return Step(id, id - 1, STAFF, "", step.turn, "[]", json.dumps(lines), "{}", None, joined=True)


def orders_in(journal: Journal) -> Orders:
    """What has been played in a copy, up to the first command that was not its side's to give."""
    side, lines = copy_side(journal), list[str]()
    for step in journal.line():
        if not step.command or step.command.startswith("note "):
            continue
        if step.by != side and not _could_give(journal.at(step.parent or 0), step.command, side):
            return Orders(lines, whole=False)
        lines.append(step.command)
    return Orders(lines, whole=True)


def _could_give(journal: Journal, line: str, side: str) -> bool:
    try:
        journal.system.apply(journal.state, journal.parse(line, side), CommandContext(side, seed=0))
    except CommandError:
        return False
    return True


def order_sheet(journal: Journal, side: str) -> list[str]:
    """Filled in if this is the side's copy, and otherwise blank."""
    if copy_side(journal) == side:
        return as_sheet(journal.metadata(HEADING), orders_in(journal).lines)
    return as_sheet(heading_now(journal, side), [""])


def copy_prompt(journal: Journal, usual: Prompt) -> Prompt:
    """The banner, with the way to send what has been played."""
    orders = orders_in(journal)
    if not orders.whole:
        usual = usual._replace(text=f"Trying it out: from here on nothing is sent. {usual.text}")
    if not orders.lines:
        return usual
    sheet = "\n".join(as_sheet(journal.metadata(HEADING), orders.lines))
    send = Action(f"Copy {count(len(orders.lines), 'order')}", Copy(sheet + "\n"))
    if usual.actions or not orders.whole:
        return usual._replace(actions=(*usual.actions, send))
    text = "Copy them, and paste them into a message. Staff roll the real dice."
    return usual._replace(title="Send your orders to staff", text=text, actions=(send,))
