"""Writes down the program's own errors, for whoever will mend them."""

import datetime
import platform
import traceback

from tunisgui import __version__
from tunisgui.storage.folders import log_file
from tunisgui.storage.textfile import cause

MOST_BYTES = 500_000


def details(error: BaseException) -> str:
    return "".join(traceback.format_exception(error))


def record(error: BaseException) -> str:
    """Add the error to the log. Returns a sentence that says where it went."""
    when = f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S}"
    what = f"tunisgui {__version__}, Python {platform.python_version()}, {platform.platform()}"
    try:
        path = log_file()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and path.stat().st_size > MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{when}  {what}\n{details(error)}\n")
    except OSError as failure:
        return f"The error log cannot be written: {cause(failure)}."
    return f"The details are in {path}"
