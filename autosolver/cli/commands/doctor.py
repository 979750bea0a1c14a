"""`autosolver doctor`."""

from typer import Exit

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say, warn
from autosolver.errors import MachineError


def doctor(
    screen: opt.ScreenName = None,
    browser: opt.Browser = None,
    browser_arg: opt.BrowserArguments = None,
    allowed: opt.Allowed = None,
    lang: opt.Lang = "en",
    as_json: opt.Json = False,
) -> None:
    """Check that this machine can play, and say how to mend it.

    Example: autosolver doctor --screen headless
    """
    from autosolver.api.doctor import examine
    from autosolver.game.words.sources import WordSource
    from autosolver.screen.browser.options import BrowserOptions
    from autosolver.screen.launch import default_kind

    source = WordSource(lang, allowed)
    options = BrowserOptions(browser, tuple(browser_arg or ()))
    is_well = True
    for check in examine(screen or default_kind(), options, source, warn):
        is_well &= check.ok
        if as_json:
            emit(check._asdict())
        else:
            status = ("ok    ", "green") if check.ok else ("FAILED", "bold red")
            say(status, f" {check.check:8} {check.detail}")
    raise Exit(0 if is_well else MachineError.exit_code)
