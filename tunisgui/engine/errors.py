"""The errors that users see."""


class CommandError(Exception):
    """A command was refused, and nothing changed. `rule` names the rule behind it, if any."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(f"{reason} ({rule})" if rule else reason)
        self.reason, self.rule = reason, rule


class UnreadableError(CommandError):
    """The words are not a command, or name nothing known."""


class AmbiguousError(CommandError):
    """A shortened name fits more than one thing."""


class IllegalError(CommandError):
    """The command is understood, and the rules forbid it."""


class StaleError(CommandError):
    """It was meant for a step of the game that has passed."""


class FileError(Exception):
    """A scenario or campaign cannot be used."""


class SaveError(FileError):
    """The campaign's file cannot be written. The game is as it was, and can be saved elsewhere."""


class DamagedError(FileError):
    """The campaign's file is not whole. Its copies or its sound steps may serve."""


class InUseError(FileError):
    """The campaign is open in another copy of the program."""
