"""Fit my hall: tries set-ups for some players, tables and hours, and recommends one."""

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import count
from tunisgui.lab.batch import Experiment, Runner, Stopped
from tunisgui.lab.intervals import Mean
from tunisgui.lab.summary import Summary
from tunisgui.lab.sweep import Finding, play
from tunisgui.systems.base.computer import Hall

MOST_HOURS = 300
MOST_CHECKED = 2
_MOST_SHORT = 0.2  # of campaigns
_MOST_WINS = 2 / 3
RULE = (
    "A set-up fits if at most one campaign in five is ever short of tables. Of those that fit, and "
    "that neither side wins more than two times in three, the one with fewest idle players is "
    "chosen. It is then played again on fresh seeds, since the best of many is partly lucky."
)


class Fit:
    def __init__(self, experiment: Experiment, players: int, tables: int, hours: float) -> None:
        """`players` are those of both sides together."""
        if experiment.position is not None:
            raise FileError("A campaign is already set up. Fit its scenario to the hall instead.")
        self._hall = f"{players} players, {count(tables, 'table')} and {hours:g} hours"
        self._experiment = experiment._replace(hall=Hall(max(1, players // 2), tables))
        computer = Runner(self._experiment).computer
        if not (set_ups := computer.set_ups(self._experiment.hall, hours)):
            raise FileError(f"{experiment.scenario.title} is not played on a hall's tables.")
        self.tried = [Finding(name, self._experiment, settings) for name, settings in set_ups]
        self.checked: list[Finding] = []  # the chosen one, then the first if that is another

    @property
    def findings(self) -> list[Finding]:
        return [*self.checked, *self.tried]

    def play(self, runs: int, jobs: int | None, stopped: Stopped = bool) -> None:
        play(self.tried, runs, jobs, stopped)
        if stopped():
            return
        fresh = self._experiment._replace(seed=self._experiment.seed + runs)
        again = dict.fromkeys((self.chosen, self.tried[0]))
        self.checked = [Finding(each.name, fresh, each.settings) for each in again]
        play(self.checked, runs, jobs, stopped)

    @property
    def chosen(self) -> Finding:
        return min(self.tried, key=lambda finding: _faults(finding.summary))

    @property
    def evidence(self) -> list[Finding]:
        """The figures from fresh seeds, where there are any yet."""
        return [finding for finding in self.checked if finding.summary.runs]

    def headline(self) -> str:
        return f"For {self._hall}: {self.chosen.name}"

    def reasons(self) -> list[str]:
        best, *usual = (finding.summary for finding in self.evidence or [self.chosen])
        if self.evidence:
            lines = [f"On {count(best.runs, 'fresh seed')}, {_in_words(best)}."]
        else:
            lines = [f"Stopped before the check on fresh seeds. So far, {_in_words(best)}."]
        lines += [f"With only the length fitted, {_in_words(each)}." for each in usual]
        if _faults(self.chosen.summary)[0]:
            lines.append("No set-up fits. This one comes nearest: find more tables if you can.")
        elif _faults(best)[0]:
            lines.append("It fitted in the trial but not in the check. Play more campaigns.")
        if _faults(best)[1]:
            lines.append("It favours one side. A sweep of the band values may even it up.")
        return lines


def _faults(summary: Summary) -> tuple[float, float, float]:
    """Too often short of tables, one-sided, and idle players: each the less the better."""
    short = summary.short_of_tables() / summary.runs
    wins = max(summary.wins(side.id) for side in summary.system.sides) / summary.runs
    return max(0, short - _MOST_SHORT), max(0, wins - _MOST_WINS), Mean.of(summary.idle).value


def _in_words(summary: Summary) -> str:
    wins = " and ".join(
        f"{side.the} {summary.wins(side.id) / summary.runs:.0%}" for side in summary.system.sides
    )
    return (
        f"{summary.short_of_tables() / summary.runs:.0%} of campaigns were short of tables on "
        f"some day, {Mean.of(summary.idle).value:.0f}% of players were idle on an average day, "
        f"and wins went to {wins}"
    )
