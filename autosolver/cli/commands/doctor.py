"""`autosolver doctor`."""

from typer import Exit

from autosolver.cli import options as opt
from autosolver.cli.output import console, emit, warn
from autosolver.errors import MachineError


def doctor(
    screen: opt.ScreenName = None,
    browser: opt.Browser = None,
    browser_arg: opt.BrowserArguments = None,
    allowed: opt.Allowed = None,
    lang: opt.Lang = "en",
    as_json: opt.Json = False,
) -> None:
    """Check a real round trip from key to pixel, and say how to mend what fails.

    Example: autosolver doctor --screen headless
    """
    from rich.text import Text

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
            console().print(Text.assemble(status, f" {check.check:8} {check.detail}"))
    raise Exit(0 if is_well else MachineError.exit_code)
