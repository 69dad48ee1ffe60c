"""The command line. Each command is a module with `configure` and `run`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from tunisgui import __version__
from tunisgui.cli import window
from tunisgui.cli.common import SOURCE, UsageError
from tunisgui.engine.errors import CommandError, FileError
from tunisgui.engine.text import did_you_mean
from tunisgui.storage.textfile import cause

_COMMANDS = {
    "check": ("check", "validate a scenario or campaign"),
    "recover": ("recover", "write a new campaign from the sound steps of a damaged one"),
    "run": ("run", "play a file of commands and print the situation"),
    "serve": ("serve", "share a campaign with phones, with no window"),
    "screenshot": ("screenshot", "paint the window into a PNG file"),
    "print": ("print_pack", "save an audience's print pack as a PDF"),
    "export": ("export", "save a map, a turn pack or a side's copy, to send by post"),
    "simulate": ("simulate", "let the computer play many campaigns"),
    "self-test": ("self_test", "play a campaign in the window, to show that this machine is ready"),
    "forces": ("forces", "print a force list as scenario TOML"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f'{message}. See "{self.prog} --help".')


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = _parse(list(sys.argv[1:] if argv is None else argv))
        status = int(options.action(options) or 0)
        if sys.stdout:
            sys.stdout.flush()
    except (UsageError, CommandError, FileError) as error:
        print(f"tunisgui: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"tunisgui: the output cannot be written: {cause(error)}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    if words and (words[0] in _COMMANDS or words[0].startswith("-")):
        parser = _parser()
        options = parser.parse_args(words)
        if not hasattr(options, "action"):
            parser.error("a command is missing")
        return options
    if len(words) > 1:
        hint = did_you_mean(words[0], {name: name for name in _COMMANDS})
        raise UsageError(f'"{words[0]}" is not a command.{hint} See "tunisgui --help".')
    return argparse.Namespace(action=window.run, source=words[0] if words else None)


def _parser() -> _Parser:
    """It imports every command, which the window does not wait for."""
    parser = _Parser(
        prog="tunisgui",
        usage="tunisgui [SOURCE] | tunisgui COMMAND ...",
        description=f"A map for umpired wargame campaigns. With no command it opens the window, "
        f"on SOURCE if given: {SOURCE}.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"tunisgui {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", prog="tunisgui")

    for name, (file, summary) in _COMMANDS.items():
        module = importlib.import_module(f"{__name__}.{file}")
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.configure(command)
        command.set_defaults(action=module.run)
    return parser
