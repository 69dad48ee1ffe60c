"""What passes between seats: a result sent back to its referee, and a merger proposed."""

from tunisgui.engine.errors import IllegalError
from tunisgui.engine.report import STAFF
from tunisgui.systems.tunis.language.commands import Propose, SendBack
from tunisgui.systems.tunis.model.state import Message, State
from tunisgui.systems.tunis.rules import chain, when
from tunisgui.systems.tunis.rules.battles import battle_at
from tunisgui.systems.tunis.rules.context import RULES, RuleContext


@RULES.rule(SendBack, when=when.BATTLES)
def send_back(ctx: RuleContext, command: SendBack) -> None:
    """The slips stay, and the next ones replace them."""
    box, battle = command.box, battle_at(ctx, command.box)
    if battle.result is None:
        raise IllegalError(f"There is no result at {box} to send back.", "T19")
    ctx.state.battles[box] = battle.replace(result=None, withdrawals={})
    ctx.state.sent_back[box] = Message(ctx.state.day, command.why)
    ctx.say(f"The result at {box} is sent back to its referee.", "T19")
    ctx.say(f"The reason: {command.why}", to=(STAFF,))


@RULES.rule(Propose)
def propose(ctx: RuleContext, command: Propose) -> None:
    state, unit = ctx.state, ctx.in_field(command.unit, "T23")
    if command.into is None:
        if state.proposals.pop(unit.id, None) is None:
            raise IllegalError(f"No merger of {unit.id} has been proposed.", "T23")
        ctx.tell(unit.side, f"The proposal to merge {unit.id} is dropped.", "T23")
        return
    into = ctx.in_field(command.into, "T23")
    chain.check_merge(ctx.compiled, state.units, unit, into)
    state.proposals[unit.id] = Message(state.day, into.id)
    ctx.tell(unit.side, f"The commander of {unit.id} proposes to merge it into {into.id}.", "T23")


def open_proposals(state: State) -> dict[str, str]:
    """One lapses when the units part, or when the next chance to reorganise has gone."""
    earliest = state.day - 1 if state.step == "draw" else state.day
    return {
        name: into.text
        for name, into in state.proposals.items()
        if into.day >= earliest and (box := state.units[name].box) == state.units[into.text].box
        if box
    }
