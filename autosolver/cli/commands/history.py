"""`autosolver history`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from autosolver.cli import options as opt
from autosolver.cli.output import console, printable, warn

if TYPE_CHECKING:
    from autosolver.trace.history import Standing


def history(
    url: Annotated[
        str | None, Argument(metavar="[URL]", help="One site, or `practice`. Default: all.")
    ] = None,
    report: opt.Report = None,
    as_json: opt.Json = False,
) -> None:
    """Show each site's wins, streak, pace and latest failures. --json gives every game.

    Example: autosolver history --report history.html
    """
    from autosolver.screen.address import normal_url, site_address
    from autosolver.trace.history import PRACTICE, WINDOW, lines, standings

    site = url if url is None or url in (PRACTICE, WINDOW) else site_address(normal_url(url))
    if as_json:
        sys.stdout.writelines(f"{line}\n" for line in lines(site))
    elif found := standings(site):
        console().print("\n\n".join(map(_described, found)))
    else:
        warn(f"no game has been played{f' at {site}' if site else ''} yet")
    if report:
        from autosolver.api.history import write_history_report
        from autosolver.cli.commentary import Commentary

        write_history_report(report, site, Commentary(as_json))


def _described(standing: "Standing") -> str:
    from autosolver.trace.history import local_time

    lines = [f"{standing}. Last played {local_time(standing.latest)}"] if standing.games else []
    if standing.played_out:
        lines.append(f"{local_time(standing.played_out)} the game was done already: nothing new")
    for game in standing.failures:
        reason = game["reason"].partition(". The trace is in ")[0]
        lines.append(f"{local_time(game['started'])} {game['outcome']}: {reason}")
        if advice := game.get("advice"):
            lines.append(f"  advice: {advice}")
        if game["recording"]:
            is_kept = Path(game["recording"]).is_dir()
            lines.append(f"  recording: {game['recording'] if is_kept else 'no longer kept'}")
    return "\n  ".join(map(printable, [standing.site, *lines]))
