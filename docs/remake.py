"""Remakes the README's picture and the table of commands. Run: python -m docs.remake"""

import re
from pathlib import Path

from tunisgui.campaign import bundled_scenarios, example
from tunisgui.systems.tunis.grammar import GRAMMAR

DOCS = Path(__file__).parent


def commands_page() -> str:
    rows = [
        f"| `{form.usage}` | {'Staff' if form.staff_only else 'Either'} | {form.help} |"
        for form in GRAMMAR.forms
    ]
    table = "\n".join(["| Command | Staff or side | Does |", "|---|---|---|", *rows])
    page = (DOCS / "commands.md").read_text("utf-8")
    return re.sub(r"(?s)(?<=<!-- commands -->\n).*?(?=<!-- end -->)", f"{table}\n", page)


if __name__ == "__main__":
    from tunisgui.ui.app import screenshot

    (DOCS / "commands.md").write_text(commands_page(), "utf-8")
    game = example(bundled_scenarios()["race-for-tunis"])
    screenshot(game, "staff", (1760, 990), DOCS / "images" / "window.png")
