"""`autosolver sites`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from autosolver.cli import options as opt
from autosolver.cli.commands.play import play
from autosolver.cli.given import given_options
from autosolver.cli.output import console, emit, printable, warn
from autosolver.errors import InputError

if TYPE_CHECKING:
    from autosolver.api.known_sites import KnownSite

sites = typer.Typer(rich_markup_mode=None)
Url = Annotated[str, typer.Argument(metavar="URL")]


@sites.callback(invoke_without_command=True)
def _list(context: typer.Context, as_json: opt.Json = False) -> None:
    """List the sites that were added or played; or add, show or forget one.

    Example: autosolver sites add example.org/game --allowed words.txt
    """
    if context.invoked_subcommand:
        return
    from autosolver.api.known_sites import known_sites

    known = known_sites()
    for site in known:
        if as_json:
            emit(site.to_json())
        else:
            kept = f"  added{site.flags and ' with '}{site.flags}" if site.kept else ""
            console().print(printable(f"{site.url}{kept}"), soft_wrap=True)
    if not known:
        warn("no site has been added or played yet")


@sites.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def add(context: typer.Context, url: Url) -> None:
    """Keep a site for `play --saved`, with any of play's options, in place of those it had.

    Example: autosolver sites add example.org/game --step "click Practice" --lang de
    """
    from autosolver.api.sites import add_site
    from autosolver.screen.address import normal_url

    app = typer.Typer(add_completion=False)
    app.command()(play)
    parsed = typer.main.get_command(app).make_context("sites add", [url, *context.args])
    if len(parsed.params["urls"]) != 1 or parsed.params["saved"]:
        raise InputError("`sites add` takes one URL, and play's options for it")
    url = normal_url(parsed.params["urls"][0])
    former = add_site(url, given_options(parsed))  # type: ignore[arg-type]
    kept = f"kept, in place of {former}" if former else "kept"
    warn(f"{kept}. Play it with: autosolver play {shlex.quote(url)} (or --saved)")


@sites.command()
def show(url: Url, as_json: opt.Json = False) -> None:
    """Show a site's kept options, what was learned of it, and the files that hold both.

    Example: autosolver sites show example.org/game
    """
    site = _known(url)
    if as_json:
        emit(site.to_json())
    else:
        console().print(printable(site.url), style="bold", soft_wrap=True)
        for line in site.description():
            console().print(f"  {printable(line)}", soft_wrap=True)


@sites.command()
def forget(url: Url) -> None:
    """Delete a site's kept options and what was learned of it. Its history stays.

    Example: autosolver sites forget example.org/game
    """
    site = _known(url)
    site.forget()
    warn(f"forgot {site.address}")


def _known(url: str) -> "KnownSite":
    from autosolver.api.known_sites import known_sites
    from autosolver.screen.address import normal_url, site_address

    address = site_address(normal_url(url))
    if site := next((each for each in known_sites() if each.address == address), None):
        return site
    raise InputError(
        f"{address} has been neither added nor played: `autosolver sites` lists those that have"
    )
