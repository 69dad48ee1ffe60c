"""The launcher behind `tunisgui` and `python -m tunisgui`."""

import gc
import os


def main() -> int:
    # Start-up makes little garbage, and hunting for it or for plugins is a tenth of the wait.
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from tunisgui import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
