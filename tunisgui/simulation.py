"""`simulate`: the lab, as scripts use it."""

from collections.abc import Mapping
from typing import Any

from tunisgui.campaign import Campaign, PathLike, host_of, is_campaign, load_scenario
from tunisgui.engine.errors import FileError
from tunisgui.lab.batch import MAX_JOBS, MAX_RUNS, Experiment, run_batch
from tunisgui.lab.export import as_json
from tunisgui.lab.own_player import OwnPlayer
from tunisgui.lab.variables import varied


def experiment_on(source: PathLike, settings: Mapping[str, object] | None) -> Experiment:
    """A scenario from its start, or a campaign from where it stands."""
    if not is_campaign(source):
        return varied(Experiment(load_scenario(source).scenario), settings or {})
    with Campaign.open(source, copy=True) as game:
        host = host_of(game)
        experiment = Experiment(host.system.scenario, position=host.journal.state)
    try:
        return varied(experiment, settings or {})
    except FileError as error:
        raise FileError(f"{source}: {error}") from None


def simulate(
    source: PathLike,
    runs: int,
    *,
    seed: int = 1,
    jobs: int | None = None,
    players: Mapping[str, str | OwnPlayer] | None = None,
    settings: Mapping[str, object] | None = None,
) -> dict[str, Any]:
    """Play `runs` campaigns, and return what `tunisgui simulate --json` prints.

    `players` maps a side to a level's name, or to a function from its view to command lines.
    With a function, every campaign is played in this process, whatever `jobs` says.
    """
    if type(seed) is not int:
        raise TypeError(f"The seed must be a whole number, not {seed!r}.")
    _check("runs", runs, MAX_RUNS)
    if jobs is not None:
        _check("jobs", jobs, MAX_JOBS)
    experiment = experiment_on(source, settings)._replace(seed=seed, levels=players)
    return as_json(run_batch(experiment, runs, jobs))


def _check(name: str, number: object, most: int) -> None:
    if type(number) is not int:
        raise TypeError(f"{name} must be a whole number, not {number!r}.")
    if not 1 <= number <= most:
        raise ValueError(f"{name} must be from 1 to {most:,}, not {number}.")
