"""A desktop map for umpired wargame campaigns.

The names exported here are the public interface. Everything else in the package is internal.
"""

from tunisgui.campaign import Campaign
from tunisgui.core.errors import CommandError, FileError, SaveError

__version__ = "0.1.0"
__all__ = ["Campaign", "CommandError", "FileError", "SaveError"]
