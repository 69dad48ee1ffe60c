"""A force list, read for a scenario that is not being edited."""

from pathlib import Path

from tunisgui.core.editing.document import doc_of
from tunisgui.core.editing.importing import Imported, read_strictly, table_layout
from tunisgui.core.editing.schema import parts_of
from tunisgui.core.editing.spreadsheet import read_file
from tunisgui.core.errors import FileError
from tunisgui.core.system import AnySystem


def read_forces(system: AnySystem, path: Path) -> Imported:
    """Each unit has every word that describes it, even where that is the default."""
    if (part := parts_of(system.scenario_model).get("unit")) is None:
        raise FileError(f"{system.scenario.title} has no list of units.")
    layout = table_layout(doc_of(system), part, system.drafting())
    found = read_strictly(read_file(path), layout, str(path))
    order = [column.path[0] for column in part.columns]
    words = {
        column.key: column.default for column in part.columns if column.choices and column.default
    }
    whole = [words | row for row in found.rows]
    return found._replace(rows=[{key: row[key] for key in order if key in row} for row in whole])
