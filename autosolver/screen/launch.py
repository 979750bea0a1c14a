"""Opening a screen of any kind. Each back end is imported only when it is chosen."""

import sys
from collections.abc import Callable

from autosolver.errors import MachineError
from autosolver.screen.base import Screen, ScreenKind
from autosolver.screen.browser.options import BrowserOptions
from autosolver.vision.geometry import Frame


def default_kind() -> ScreenKind:
    return ScreenKind.PRIVATE if sys.platform == "linux" else ScreenKind.DESKTOP


def open_screen(
    kind: ScreenKind, url: str, browser: BrowserOptions, alphabet: str, tell: Callable[[str], None]
) -> Screen:
    """A browser at `url`, ready to type `alphabet`. `tell` gets messages for the user.

    The browser may still be starting: the first capture waits for it, and says if it has failed.
    """
    if kind == ScreenKind.HEADLESS:
        from autosolver.screen.page import HeadlessScreen

        return HeadlessScreen(url, browser)
    if kind == ScreenKind.DESKTOP:
        from autosolver.screen.desktop import DesktopScreen

        return DesktopScreen(tell).launch(url, browser, alphabet)
    if sys.platform in ("win32", "darwin"):
        raise MachineError("the private screen needs X11. Choose --screen headless or desktop")
    from autosolver.screen.private import PrivateScreen

    return PrivateScreen(url, browser, alphabet)


def attach_screen(
    alphabet: str, tell: Callable[[str], None], shows_game: Callable[[Frame], bool]
) -> Screen:
    """The window on the desktop in which the user already has a game open."""
    from autosolver.screen.desktop import AttachedScreen

    return AttachedScreen(tell).attach(alphabet, shows_game)
