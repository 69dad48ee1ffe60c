"""Tunisia's terrains, nations and stands, which loading adds to every scenario's own."""

import tomllib

from tunisgui.engine.text import fold
from tunisgui.scenario.editing.document import Doc, as_key
from tunisgui.scenario.editing.schema import plain
from tunisgui.systems.tunis.model.tables import NATIONS, STAND_KINDS
from tunisgui.systems.tunis.model.theatre import TERRAINS


def tables() -> Doc:
    return {"terrains": plain(TERRAINS), "nations": plain(NATIONS), "stands": plain(STAND_KINDS)}


def trimmed(doc: Doc, text: str) -> Doc:
    """A scenario with terrains or nations of its own lists only the defaults that it uses."""
    written = {as_key(key): value for key, value in tomllib.loads(text).items()}
    forces = (*doc.get("unit", ()), *doc.get("squadron", ()))
    used = {
        "terrains": [box.get("terrain") for box in doc.get("box", ())],
        "nations": [force.get("nation") for force in forces],
    }
    for table, names in used.items():
        listed, usual = doc.get(table, {}), tables()[table]
        own = [key for key, row in listed.items() if row != usual.get(key)]
        if own := [*own, *written.get(table, ())]:
            kept = {fold(str(name)) for name in (*own, *names)}
            rows = [row for key, row in listed.items() if fold(key) in kept]
            kept |= {fold(name) for row in rows for name in row.get("never_with", ())}
            doc = doc | {table: {key: row for key, row in listed.items() if fold(key) in kept}}
    return doc
