"""HTML from the templates beside this file. Whatever is put into them is escaped."""

from pathlib import Path

import jinja2


def render(template: str, **values: object) -> str:
    """Fill in a template, by its file name."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(values)
