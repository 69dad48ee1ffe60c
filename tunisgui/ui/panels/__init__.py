"""Each system's own panels. A folder named for the system lists them as `PANELS`."""

import importlib
import importlib.util

from tunisgui.ui.docks.panel import Panel


def panels_of(system: str) -> tuple[type[Panel], ...]:
    module = f"{__name__}.{system}"
    return tuple(importlib.import_module(module).PANELS) if importlib.util.find_spec(module) else ()
