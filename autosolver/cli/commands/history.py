"""`autosolver history`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from autosolver.cli import options as opt
from autosolver.cli.output import say, warn

if TYPE_CHECKING:
    from autosolver.trace.history import Standing

LATEST_FAILURES = 3


def history(
    url: Annotated[str | None, Argument(metavar="URL", help="One site, or `practice`.")] = None,
    report: opt.Report = None,
    as_json: opt.Json = False,
) -> None:
    """Show each site's wins, streak, pace and latest failures. --json gives every game.

    Example: autosolver history --report history.html
    """
    from autosolver.screen.address import normal_url, site_address
    from autosolver.trace.history import PRACTICE, WINDOW, past_games, standings

    site = url if url is None or url in (PRACTICE, WINDOW) else site_address(normal_url(url))
    if as_json:
        sys.stdout.writelines(f"{game.line}\n" for game in past_games(site))
    elif found := standings(site):
        say("\n\n".join(_described(name, standing) for name, standing in found.items()))
    else:
        warn(f"no game has been played{f' at {site}' if site else ''} yet")
    if report:
        from autosolver.api.history import write_history_report

        write_history_report(report, site, warn)


def _described(site: str, standing: "Standing") -> str:
    from autosolver.trace.history import local_time

    lines = [f"{standing}. Last played {local_time(standing.latest)}"] if standing.games else []
    if standing.played_out:
        lines.append(f"{local_time(standing.played_out)} the game was done already: nothing new")
    for failure in reversed(standing.failures[-LATEST_FAILURES:]):
        game = failure.fields()
        reason = game["reason"].partition(". The trace is in ")[0]
        lines.append(f"{local_time(failure.started)} {failure.outcome}: {reason}")
        if advice := game.get("advice"):
            lines.append(f"  advice: {advice}")
        if folder := game["recording"]:
            lines.append(f"  recording: {folder if Path(folder).is_dir() else 'no longer kept'}")
    return "\n  ".join([site, *lines])
