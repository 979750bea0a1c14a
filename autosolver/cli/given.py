"""The options that a command was given, under the names that `autosolver.play` has for them."""

from typing import Any

from typer import Context

_NOT_OPTIONS = ("url", "urls", "saved", "as_json")


def given_options(context: Context) -> dict[str, Any]:
    """Only those that were on the command line, so that a site's kept ones fill in the rest."""
    given = {
        name: value
        for name, value in context.params.items()
        if name not in _NOT_OPTIONS
        and (source := context.get_parameter_source(name))
        and source.name == "COMMANDLINE"
    }
    return given | {"learn": False} if given.pop("no_learn", False) else given
