"""`autosolver sites`."""

import inspect
import shlex
from typing import Annotated

from typer import Argument, Context, Typer

from autosolver.cli import options as opt
from autosolver.cli.commands.play import play
from autosolver.cli.output import emit, say, warn

sites = Typer(rich_markup_mode=None)
Url = Annotated[str, Argument(metavar="URL", help="The site.")]


@sites.callback(invoke_without_command=True)
def _list(context: Context, as_json: opt.Json = False) -> None:
    """List the known sites, or add, show or forget one.

    Example: autosolver sites add example.org/game --allowed words.txt
    """
    if context.invoked_subcommand:
        return
    from autosolver.api.known_sites import known_sites

    if not (known := known_sites()):
        warn("no site has been added or played yet")
    for site in known:
        if as_json:
            emit(site.to_json())
        else:
            say(site.url, "  added" if site.added else "", site.flags and f" with {site.flags}")


@sites.command()
def add(context: Context, url: Url, **_: object) -> None:
    """Keep a site and its options, for `play --saved`. They replace any that it had.

    Example: autosolver sites add example.org/game --step "click Practice" --lang de
    """
    from autosolver.api.sites import add_site

    former = add_site(url, opt.given_options(context))
    kept = f"kept, in place of {former}" if former else "kept"
    warn(f"{kept}. Play it with: autosolver play {shlex.quote(url)} (or --saved)")


# In place of `**_`, Typer is shown those of play's options that can be kept for a site.
_parameters = {**inspect.signature(add).parameters, **inspect.signature(play).parameters}
_NOT_KEPT = ("_", "urls", "saved", "watch", "attach")
add.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [parameter for name, parameter in _parameters.items() if name not in _NOT_KEPT]
)


@sites.command()
def show(url: Url, as_json: opt.Json = False) -> None:
    """Show what is kept and was learned of a site, and in which files.

    Example: autosolver sites show example.org/game
    """
    from autosolver.api.known_sites import known_site

    site = known_site(url)
    if as_json:
        emit(site.to_json())
    else:
        say((site.url, "bold"))
        for line in site.description():
            say(f"  {line}")


@sites.command()
def forget(url: Url) -> None:
    """Delete what is kept and was learned of a site. Its history stays.

    Example: autosolver sites forget example.org/game
    """
    from autosolver.api.known_sites import known_site

    site = known_site(url)
    site.forget()
    warn(f"forgot {site.address}")
