"""One role's place at a campaign: what it sees, and the one way to give commands."""

import json
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from tunisgui.engine.errors import CommandError, IllegalError, StaleError, UnreadableError
from tunisgui.engine.grammar import Suggestion
from tunisgui.engine.report import PUBLIC, STAFF, Line, Report
from tunisgui.engine.roles import Role
from tunisgui.engine.text import fold, listing, quoted
from tunisgui.engine.value import Command
from tunisgui.engine.vocabulary import Vocabulary
from tunisgui.hall.clocks import Answer as CueAnswer
from tunisgui.host.copy_mark import copy_side
from tunisgui.host.host import Host
from tunisgui.host.journal import Journal, Marks
from tunisgui.host.receipts import Answer, first_answer, receipt_key, with_receipt
from tunisgui.host.snapshot import Snapshot
from tunisgui.host.solo import Solo
from tunisgui.host.undo import Actor
from tunisgui.presentation.controls import FormRequest, Paste
from tunisgui.presentation.picture import Picture

if TYPE_CHECKING:
    from tunisgui.presentation.forms import Typed
    from tunisgui.systems.base.computer import Decision

NO_COMPUTER = "This game has no computer players."
_NOT_ITS_CLOCK = "A clock is kept by its table's referee, and by staff."


class Seat:
    def __init__(
        self, host: Host, role: Role, *, remote: bool = False, solo: Solo | None = None
    ) -> None:
        """A `remote` seat is on another device. With `solo`, or in its own copy, a side also does
        what staff would.
        """
        self.host, self.role, self.solo = host, role, solo
        self.system = host.system
        origin = role.key if remote or not role.is_audience else ""
        alone = solo is not None or (not origin and copy_side(host.journal) == role.audience)
        self._actor = Actor(role.audience, origin, role.kind == "staff" or alone)
        self._snapshot: Snapshot | None = None

    @property
    def umpires(self) -> bool:
        return self._actor.umpire

    def snapshot(self) -> Snapshot:
        journal, last = self.host.journal, self._snapshot
        if last is None or not last.is_of(journal):
            last = self._snapshot = self.snapshot_of(journal)
        return last

    def subscribe(self, listener: Callable[[], object]) -> Callable[[], None]:
        """It hears of every change, seen or unseen: tell a device only of a new revision."""
        return self.host.subscribe(listener)

    def submit(self, lines: Sequence[str], id: str | None = None, seen: str = "") -> Future[Report]:
        return self.host.later(partial(self.do, lines, id, seen))

    def do(self, lines: Sequence[str], id: str | None = None, seen: str = "") -> Report:
        """Give lines, all or none, for one undo to take back. On return they are on disk.

        A repeated `id` gets its first answer. With the revision `seen`, they are refused if the
        game has left the step that it showed.
        """
        return self._once(id, partial(self._answer, lines, seen))

    def fill(self, request: FormRequest | Paste, typed: "Typed", id: str, seen: str) -> Report:
        """Give what a form means when it arrives, which may be long after it was filled in."""

        def answer(journal: Journal) -> tuple[Journal, Report]:
            self._check_stage(seen, journal)
            form = self.snapshot_of(journal).form(request, typed)
            if form.problem or not form.commands:
                raise UnreadableError(form.problem or "Nothing on the form has changed.")
            return self.speaking_for(form.by)._answer(list(map(str, form.commands)), "", journal)

        return self._once(id, answer)

    def speaking_for(self, side: str) -> "Seat":
        """Staff may give a side's orders with only its rights. Any other seat stays itself."""
        if self.role.kind != "staff" or all(side != each.id for each in self.system.sides):
            return self
        other = Seat(self.host, Role.of(side))
        other._actor = other._actor._replace(origin=self._actor.origin)
        return other

    def run_clock(self, key: str, running: bool) -> None:
        """With no key, every clock that this seat keeps."""
        snapshot = self.snapshot()
        chosen = [sitting for sitting in snapshot.sittings if key in ("", sitting.key)]
        if not chosen or not snapshot.keeps_time:
            raise IllegalError(_NOT_ITS_CLOCK)
        hall = Seat(self.host, Role("staff")).snapshot()
        self.host.clocks.run(chosen, running, hall.sittings, hall.schedule)

    def answer_cue(self, key: str, cue: str, answer: CueAnswer) -> None:
        snapshot, clocks = self.snapshot(), self.host.clocks
        if not snapshot.keeps_time:
            raise IllegalError(_NOT_ITS_CLOCK)
        for call in clocks.calls(snapshot.sittings):
            if (call.sitting.key, call.cue.key) == (key, cue):
                clocks.answer(call, answer)

    def rehearse(self, lines: Iterable[str]) -> list[CommandError | None]:
        """What would be said against each line in turn. Nothing is given."""
        trial, refusals = _Trial(self, self.host.journal), list[CommandError | None]()
        for line in lines:
            try:
                trial.give(line)
                refusals.append(None)
            except CommandError as error:
                refusals.append(error)
        return refusals

    def foresee(self, lines: Iterable[str]) -> Picture:
        """The map after those of the lines that fit, stopping short of any die."""
        trial = _Trial(self, journal := self.host.journal)
        for line in lines:
            with suppress(CommandError):
                trial.give(line)
                if json.loads(trial.journal.last.dice):
                    break
                journal = trial.journal
        return self.snapshot_of(journal).picture

    def complete(self, partial: str) -> list[Suggestion]:
        return self.system.options(self.snapshot().view, partial)

    def deciding(self) -> Sequence[str]:
        """The sides that this seat commands, and that have something to decide now."""
        computer = self.system.computer()
        beat = computer and computer.beat(self.host.journal.state, None)
        return [s for s in (beat.sides if beat else ()) if self.role.audience in (STAFF, s)]

    def advise(self, side: str, level: str | None = None) -> "Decision":
        """What the computer would do now, knowing only what the side knows. It may take seconds."""
        from tunisgui.systems.base.computer import Decision, player_seed

        if (computer := self.system.computer()) is None:
            raise IllegalError(NO_COMPUTER)
        if (level := level or computer.usual_level) not in computer.levels:
            known = listing(computer.levels, "or")
            raise UnreadableError(f"{quoted(level)} is not a computer player. Choose {known}.")
        journal = self.host.journal
        if side not in self.deciding():
            return Decision()
        return computer.player(level)(
            computer.brief(journal.state, side), player_seed(journal.seed, side)
        )

    def snapshot_of(self, journal: Journal) -> Snapshot:
        return Snapshot(journal, self.role, self._actor, self.host.undo, self.solo)

    def _once(self, id: str | None, give: Callable[[Journal], tuple[Journal, Report]]) -> Report:
        if self.role.kind == "public" and id is not None:  # or the room could fill the disk
            raise IllegalError("The public only watches.")
        if id is None:
            return self.host.change(give)
        key = receipt_key(self.role.key, id)

        def once(journal: Journal) -> tuple[Journal, Answer]:
            if (answer := first_answer(journal, key)) is not None:
                return journal, answer
            try:
                journal, answer = give(journal)
            except CommandError as error:
                answer = error
            return with_receipt(journal, key, answer), answer

        if isinstance(answer := self.host.change(once), CommandError):
            raise answer
        return answer

    def _check_stage(self, seen: str, journal: Journal) -> None:
        if seen and seen.partition("-")[0] != self.snapshot_of(journal).stage:
            raise StaleError("The game has moved on since then, so that was not done. Look again.")

    def _answer(self, texts: Sequence[str], seen: str, journal: Journal) -> tuple[Journal, Report]:
        self._check_stage(seen, journal)
        lines = [line for text in texts if (line := self.system.grammar.uncommented(text))]
        verb, _, target = lines[0].partition(" ") if len(lines) == 1 else ("", "", "")
        if fold(verb) in ("undo", "redo"):
            return self._retrace(journal, fold(verb), target.strip())
        if lines and self.solo and self.solo.thinking:
            raise IllegalError("The computer is thinking. Wait for it, or stop it with Ctrl+Z.")
        trial = _Trial(self, journal)
        if self.solo and len(lines) == 1 and self.solo.take(journal, trial.read(lines[0])):
            return journal, Report.of([], PUBLIC)
        heard = [each for line in lines for each in trial.give(line).lines]
        return trial.journal, Report.of(heard, PUBLIC)

    def _retrace(self, journal: Journal, verb: str, target: str) -> tuple[Journal, Report]:
        """With a `target`, only if that is what would be undone or redone."""
        if not self.role.is_audience:
            raise IllegalError(
                "This seat cannot undo. Send it again as it should be, or ask staff."
            )
        undo, actor = self.host.undo, self._actor
        if (
            self.solo
            and self.solo.thinking
            and (self.solo.stop() or not undo.next_undo(journal, actor))
        ):
            self.host.notify()
            return journal, Report.of([Line("The computer has stopped.")], PUBLIC)
        next_up = (undo.next_undo if verb == "undo" else undo.next_redo)(journal, actor)
        if target and next_up and fold(target) != fold(next_up):
            raise IllegalError(
                f'Write "{verb}" alone, once for each step. Next comes {quoted(next_up)}.'
            )
        return (undo.undo if verb == "undo" else undo.redo)(journal, actor)


class _Trial:
    """Lines given one after another on a journal that is not yet saved."""

    def __init__(self, seat: Seat, journal: Journal) -> None:
        self.journal = self._start = journal
        self._seat, self._system = seat, seat.system
        self._vocabularies: dict[Role, Vocabulary] = {}

    def read(self, line: str) -> Command:
        grammar, role = self._system.grammar, self._seat.role
        forms = grammar.forms_for(line)
        if self._seat.umpires and forms and all(form.staff_only for form in forms):
            role = Role("staff")
        # A view for each line would make a long sheet slow, and names in full need no fresh one.
        if (earlier := self._vocabularies.get(role)) is not None:
            with suppress(CommandError):
                if grammar.spell(command := grammar.parse(line, earlier)) == line:
                    return command
        view = self._system.view_for(role, self.journal.view)
        self._vocabularies[role] = self._system.vocabulary(view)
        return grammar.parse(line, self._vocabularies[role])

    def give(self, text: str) -> Report:
        seat, system, journal = self._seat, self._system, self.journal
        if not (line := system.grammar.uncommented(text)):
            return Report.of([], PUBLIC)
        command, role = self.read(line), seat.role
        if not isinstance(command, system.sheet_commands):
            self._vocabularies.clear()
        if not role.is_audience:
            by = system.authority(role, system.view_for(role, journal.view), command)
        else:
            by = (
                STAFF
                if seat.umpires and system.grammar.form_of(command).staff_only
                else role.audience
            )
        self.journal = journal.give(
            command, by, Marks(seat._actor.origin, journal is not self._start)
        )
        return self.journal.heard([self.journal.last], role.audience if role.is_audience else by)
