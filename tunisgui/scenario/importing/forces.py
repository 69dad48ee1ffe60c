"""A force list, read for a scenario that is not being edited."""

from collections.abc import Iterable
from pathlib import Path

from tunisgui.engine.errors import FileError
from tunisgui.engine.text import fold, quoted
from tunisgui.scenario.editing.document import doc_of
from tunisgui.scenario.editing.schema import parts_of
from tunisgui.scenario.importing.headings import column_for, known_headings
from tunisgui.scenario.importing.importer import Import
from tunisgui.scenario.importing.layouts import Row, table_layout
from tunisgui.scenario.importing.spreadsheet import read_file
from tunisgui.scenario.loading import Playable

Pairs = Iterable[tuple[str, str]]
_MOST_FAULTS = 20


def read_forces(
    system: Playable,
    path: Path,
    columns: Pairs = (),
    values: Pairs = (),
    alphabet: str = "",
) -> tuple[list[Row], list[str]]:
    """The units, with every word that describes them even where it is the default, and notes.

    `columns` pairs a heading with what it is taken for, or with nothing. `values` pairs
    "mobility" with the value for rows that have none, or "size:brigade" with what that word means.
    """
    if (part := parts_of(system.scenario_model).get("unit")) is None:
        raise FileError(f"{system.scenario.title} has no list of units.")
    # The units may be for another map, so their starting boxes are not checked against this one.
    layout = table_layout(doc_of(system) | {"box": []}, part, system.support())
    job, known = Import(read_file(path, alphabet), layout), known_headings(layout)

    def column(name: str) -> str:
        if not (found := column_for(name, known)):
            raise FileError(f"A force list has no column such as {quoted(name)}.")
        return found

    for heading, name in columns:
        cells = (
            (table, n, cell) for table in job.tables for n, cell in enumerate(table.head.cells)
        )
        if not (places := [(table, n) for table, n, cell in cells if fold(cell) == fold(heading)]):
            raise FileError(f"{path}: has no heading {quoted(heading)}.")
        for table, index in places:
            table.matched[index] = name and column(name)
    for key, value in values:
        name, _, word = key.partition(":")
        job.answer(column(name), word, value.strip())
    reading = job.read()
    if faults := reading.faults:
        more = [f"And {len(faults) - _MOST_FAULTS} more."] * (len(faults) > _MOST_FAULTS)
        raise FileError(f"{path}: " + "\n".join([*faults[:_MOST_FAULTS], *more]))
    order = [column.path[0] for column in part.columns]
    words = {c.key: c.default for c in part.columns if c.choices and c.default}
    whole = (words | row for row in reading.results)
    return [{key: row[key] for key in order if key in row} for row in whole], list(reading.notes)
