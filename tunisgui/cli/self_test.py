"""`tunisgui self-test`"""

import argparse

from tunisgui.cli.common import need_qt


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no arguments."""


def run(options: argparse.Namespace) -> int:
    need_qt(display=True)
    from tunisgui.ui.self_test.trial import self_test

    return self_test()
