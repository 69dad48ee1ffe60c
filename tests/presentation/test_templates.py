"""HTML is written in the templates, which escape, and nowhere in the source."""

import re
from pathlib import Path

import tunisgui
from tunisgui.presentation.picture import Card
from tunisgui.presentation.templates import render

TAG = re.compile(r"</?(a|b|i|p|br|div|span|table|tr|td|h[1-6]|qt|pre|html|text)[ >/]")


def test_no_source_file_writes_html():
    files = list(Path(tunisgui.__file__).parent.rglob("*.py"))
    assert files and [f.name for f in files if TAG.search(f.read_text("utf-8"))] == []


def test_values_are_escaped():
    made = render("card.html", card=Card("<i>", "&", (("<u>", '"'),)), muted="#000")
    assert "&lt;i&gt;" in made and "<i>" not in made and "<u>" not in made
