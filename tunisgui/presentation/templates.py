"""All HTML and SVG comes from the templates in resources/templates, which escape every value."""

from functools import cache
from typing import TYPE_CHECKING

from tunisgui.storage.bundled import bundled

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "Environment":
    import jinja2  # only now, to keep start-up quick

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled("resources", "templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["kind"] = lambda value: type(value).__name__
    return environment
