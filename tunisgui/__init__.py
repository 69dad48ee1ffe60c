"""A desktop map for umpired wargame campaigns.

The names exported here are the public interface. Everything else in the package is internal.
"""

from typing import TYPE_CHECKING

from tunisgui.engine.errors import CommandError, FileError, SaveError

if TYPE_CHECKING:
    from tunisgui.campaign import Campaign
    from tunisgui.simulation import simulate

__version__ = "0.2.0"
__all__ = ["Campaign", "CommandError", "FileError", "SaveError", "simulate"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the launcher can prepare for the slow imports behind it.
    if name == "Campaign":
        from tunisgui.campaign import Campaign

        return Campaign
    if name == "simulate":
        from tunisgui.simulation import simulate

        return simulate
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
