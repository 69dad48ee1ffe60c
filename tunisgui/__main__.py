"""The launcher behind `tunisgui`, `python -m tunisgui` and the packaged programs."""

import gc
import os
import sys


def main() -> int:
    gc.set_threshold(100_000)  # imports and games make many objects, and few cycles
    # Or pydantic searches every installed package, and shows our data to the plugins it finds.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    frozen = getattr(sys, "frozen", False)
    if frozen and len(sys.argv) > 2:
        # The lab's workers are this same program, started again with arguments of their own.
        import multiprocessing

        multiprocessing.freeze_support()
    # Windows gives a windowed program no streams; elsewhere the menu entry sets the variable.
    from_menu = os.environ.pop("TUNISGUI_NO_TERMINAL", "")
    return _run_without_terminal() if from_menu or (frozen and sys.stderr is None) else _run()


def _run() -> int:
    try:
        from tunisgui import cli

        return cli.main()
    except Exception as error:
        from tunisgui.error_log import record

        what = f"{type(error).__name__}: {error}"
        print(f"tunisgui: met an error of its own ({what}).\n{record(error)}", file=sys.stderr)
        return 1


def _run_without_terminal() -> int:
    """Nobody would see what is printed, such as why a file did not open, so it goes in a box."""
    import contextlib
    import io

    output, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        try:
            status = _run()
        except SystemExit as leaving:  # --help and --version
            status = int(leaving.code or 0)
    if text := (output.getvalue() + errors.getvalue() * bool(status)).strip():
        print(text, file=sys.stderr if status else sys.stdout)
        from tunisgui.ui.failures.notice import show_notice

        show_notice(text.removeprefix("tunisgui: "), failed=bool(status))
    return status


if __name__ == "__main__":
    raise SystemExit(main())
